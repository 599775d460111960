//! Reads front matter, the YAML between `---` lines at the top of a chapter. Takes the chapter's text, and
//! returns its fields.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::base::diagnostic::{Diagnostic, Report, did_you_mean, odd_space, shorten};
use crate::base::limits;
use crate::base::text::{Passage, Written};

const KEYS: [&str; 5] = ["title", "summary", "source", "at", "references"];

#[derive(Default)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub summary: Option<String>,
    pub source: Option<Written<String>>,
    pub at: Option<Written<String>>,
    pub references: Vec<Written<String>>,
    /// Where the Markdown starts.
    pub end: usize,
}

#[derive(Deserialize)]
struct Fields {
    title: Option<String>,
    summary: Option<String>,
    source: Option<String>,
    references: Option<Vec<String>>,
}

/// Read apart from the other fields, since a chapter may have an `at` that means something else.
#[derive(Deserialize)]
struct Revision {
    at: Option<String>,
}

pub fn front_matter(text: &Passage, report: &Report) -> FrontMatter {
    let Some((yaml, end)) = find_block(text) else { return FrontMatter::default() };
    let Some((fields, keys)) = report.keep(
        read::<Fields>(&yaml).and_then(|fields| Ok((fields, read::<BTreeMap<String, IgnoredAny>>(&yaml)?))),
    ) else {
        return FrontMatter { end, ..FrontMatter::default() };
    };
    let key_at = |key: &str| yaml.as_str().find(&format!("\n{key}")).map_or(0, |at| at + 1);
    let written = |key: &str, value: String| {
        let from = key_at(key);
        let start = from + yaml.as_str()[from..].find(&value).unwrap_or(0);
        Written { place: yaml.place(start..start + value.len()), value }
    };
    for key in keys.into_keys().filter(|key| !KEYS.contains(&key.as_str())) {
        let problem = Diagnostic::warning(
            "front-matter-unknown-key",
            format!("`{}` means nothing in front matter", shorten(&key)),
        );
        report.add(problem.hint(did_you_mean(&key, KEYS)).at(&written(&key.clone(), key).place));
    }
    let at = read::<Revision>(&yaml)
        .map_err(|problem| problem.hint("`at` names one git revision, as in `at: v0.3`"));
    FrontMatter {
        title: fields.title,
        summary: fields.summary.map(|summary| summary.trim().into()),
        at: report.keep(at).and_then(|it| it.at).map(|at| written("at", at)),
        source: fields.source.map(|source| written("source", source)),
        references: fields.references.into_iter().flatten().map(|name| written("references", name)).collect(),
        end,
    }
}

/// The YAML, starting with a line break, and the offset after the block. A `---` with prose under it is just
/// a rule.
fn find_block(text: &Passage) -> Option<(Passage, usize)> {
    let is_blank = |line: &&str| line.trim().is_empty();
    let above: usize = text.as_str().split_inclusive('\n').take_while(is_blank).map(str::len).sum();
    let mut lines = text.as_str()[above..].split_inclusive('\n');
    let opening = lines.next().filter(|line| line.trim_end() == "---")?;
    let first = lines.clone().find(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
    let (key, _) = first.split_once([':', '：'])?;
    if !key.trim().chars().all(|character| character.is_alphanumeric() || matches!(character, '_' | '-')) {
        return None;
    }
    let start = above + opening.len();
    let mut end = start;
    for line in lines {
        if line.trim_end() == "---" {
            return Some((text.slice(start - 1..end), end + line.len()));
        }
        end += line.len();
    }
    None
}

fn read<T: serde::de::DeserializeOwned>(yaml: &Passage) -> Result<T, Diagnostic> {
    if yaml.as_str().len() > limits::FRONT_MATTER_BYTES {
        let message =
            format!("this front matter is longer than the limit of {} KiB", limits::FRONT_MATTER_BYTES >> 10);
        return Err(Diagnostic::error("front-matter-invalid", message)
            .at(&yaml.place(0..0))
            .hint("end it with a line of `---`"));
    }
    serde_saphyr::from_str(yaml.as_str()).map_err(|error| {
        let at = error.location().and_then(|location| location.span().byte_offset()).unwrap_or(1) as usize;
        let cause = error.without_snippet().to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        let place = yaml.place(at..at + 1);
        Diagnostic::error("front-matter-invalid", format!("cannot read the front matter: {}", shorten(cause)))
            .at(&place).detail(odd_space(&place))
            .hint("it is YAML: write `title: Text` and `references: [a, b]`, and quote text that has `: ` in it")
    })
}
