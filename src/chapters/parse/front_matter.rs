//! Reads front matter: the YAML between `---` lines at the top of a chapter, or the TOML between `+++` lines. Takes
//! the chapter's text, and returns its fields.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::base::diagnostic::{Diagnostic, Report, did_you_mean, odd_space, shorten};
use crate::base::limits;
use crate::base::text::{Passage, Written};

const KEYS: [&str; 7] = ["title", "summary", "description", "draft", "source", "at", "references"];
const END_IT: &str = "end it with a line like the one that opens it";

#[derive(Debug, Default)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub summary: Option<String>,
    /// For search engines, in place of the summary.
    pub description: Option<String>,
    /// Only the preview shows the chapter.
    pub is_draft: bool,
    /// The file that symbol links and references mean when they name none.
    pub source: Option<Written<String>>,
    /// The revision of all that the chapter takes from the sources, where it names no other.
    pub at: Option<Written<String>>,
    pub references: Vec<Written<String>>,
    /// Where the Markdown starts.
    pub end: usize,
}

#[derive(Deserialize)]
struct Fields {
    title: Option<String>,
    summary: Option<String>,
    description: Option<String>,
    /// Any other key in the wrong case is only a warning, but this one would publish the chapter.
    #[serde(alias = "Draft", alias = "DRAFT")]
    draft: Option<bool>,
    source: Option<String>,
    at: Option<String>,
    references: Option<Vec<String>>,
}

struct Block {
    /// It starts with a line break.
    text: Passage,
    is_toml: bool,
    /// The offset after its closing line.
    end: usize,
}

pub fn front_matter(text: &Passage, report: &Report) -> FrontMatter {
    let Some(block) = report.keep(find_block(text).transpose()).flatten() else {
        return FrontMatter::default();
    };
    let (text, end) = (&block.text, block.end);
    let read = block.read::<Fields>().and_then(|it| Ok((it, block.read::<BTreeMap<String, IgnoredAny>>()?)));
    let Some((fields, keys)) = report.keep(read) else {
        return FrontMatter { end, ..FrontMatter::default() };
    };
    let key_at = |key: &str| text.as_str().find(&format!("\n{key}")).map_or(0, |at| at + 1);
    let written = |key: &str, value: String| {
        let from = key_at(key);
        let start = from + text.as_str()[from..].find(&value).unwrap_or(0);
        Written { place: text.place(start..start + value.len()), value }
    };
    for key in keys.into_keys().filter(|key| !KEYS.contains(&key.as_str())) {
        let message = format!("`{}` means nothing in front matter", shorten(&key));
        let problem = Diagnostic::warning("front-matter-unknown-key", message);
        report.add(problem.hint(did_you_mean(&key, KEYS)).at(&written(&key.clone(), key).place));
    }
    FrontMatter {
        title: fields.title,
        summary: fields.summary.map(|summary| summary.trim().into()),
        description: fields.description.map(|description| description.trim().into()),
        is_draft: fields.draft == Some(true),
        at: fields.at.map(|at| written("at", at)),
        source: fields.source.map(|source| written("source", source)),
        references: fields.references.into_iter().flatten().map(|name| written("references", name)).collect(),
        end,
    }
}

/// A `---` with prose under it is just a rule. But one of our keys is never taken for prose, or a draft would be
/// published.
fn find_block(text: &Passage) -> Option<Result<Block, Diagnostic>> {
    let is_blank = |line: &&str| line.trim().is_empty();
    let above: usize = text.as_str().split_inclusive('\n').take_while(is_blank).map(str::len).sum();
    let mut lines = text.as_str()[above..].split_inclusive('\n');
    let opening = lines.next().filter(|line| matches!(line.trim_end(), "---" | "+++"))?;
    let is_toml = opening.starts_with('+');
    let mut keys = lines.clone().filter(|line| !line.starts_with('#')).skip_while(is_blank);
    let is_ours = |line: &str| {
        line.split_once([':', '=']).is_some_and(|(key, _)| KEYS.contains(&key.trim_matches([' ', '"', '\''])))
    };
    let is_in_opening = |line: &&str| !is_blank(line) && line.trim_end() != opening.trim_end();
    let has_our_key = keys.clone().take_while(is_in_opening).any(is_ours);
    let is_key = |key: &str| key.trim().chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '-'));
    if !is_toml && !has_our_key && !keys.next()?.split_once([':', '：']).is_some_and(|(key, _)| is_key(key))
    {
        return None;
    }
    let start = above + opening.len();
    let mut end = start;
    for line in lines {
        if line.trim_end() == opening.trim_end() || !is_toml && line.trim_end() == "..." {
            return Some(Ok(Block { text: text.slice(start - 1..end), is_toml, end: end + line.len() }));
        }
        end += line.len();
    }
    let problem = Diagnostic::error("front-matter-invalid", "this front matter never ends");
    has_our_key.then(|| Err(problem.at(&text.place(above..above + 3)).hint(END_IT)))
}

impl Block {
    fn read<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let text = self.text.as_str();
        if text.len() > limits::FRONT_MATTER_BYTES {
            let limit = limits::FRONT_MATTER_BYTES >> 10;
            let message = format!("this front matter is longer than the limit of {limit} KiB");
            let problem = Diagnostic::error("front-matter-invalid", message).at(&self.text.place(0..0));
            return Err(problem.hint(END_IT));
        }
        let invalid = |cause: &str, at: usize, hint: &str| {
            let place = self.text.place(at..at + 1);
            let message = format!("cannot read the front matter: {}", shorten(cause));
            Diagnostic::error("front-matter-invalid", message).at(&place).detail(odd_space(&place)).hint(hint)
        };
        if self.is_toml {
            let hint = r#"it is TOML: write `title = "Text"` and `references = ["a", "b"]`"#;
            return toml::from_str(text)
                .map_err(|it| invalid(it.message(), it.span().map_or(1, |it| it.start), hint));
        }
        serde_saphyr::from_str(text).map_err(|error| {
            let at = error.location().and_then(|location| location.span().byte_offset()).unwrap_or(1) as usize;
            let cause = error.without_snippet().to_string();
            let hint = "it is YAML: write `title: Text` and `references: [a, b]`, and quote text that has `: ` in it";
            invalid(cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause), at, hint)
        })
    }
}
