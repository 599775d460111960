//! Reads a fence of an mdBook book. Takes the fence, and returns a listing: its code, with its includes as
//! excerpts, its hidden lines, its classes and its Run button.

use super::config::Book;
use super::directive::{Include, directives};
use super::includes::CodeIncludes;
use crate::base::diagnostic::Report;
use crate::base::text::Passage;
use crate::chapters::parse::{Block, Fence, Hiding, Insertion, Listing, RawFence, ordinary_fence};
use crate::sources::excerpt::ExcerptBlock;

/// Words that tell rustdoc or mdBook what to do with code. They may stand where its language would.
const INSTRUCTIONS: [&str; 9] = [
    "ignore",
    "no_run",
    "compile_fail",
    "should_panic",
    "test_harness",
    "standalone_crate",
    "noplayground",
    "noplaypen",
    "editable",
];

/// A line of a fence with its includes taken out. Each is kept with the column where it stood.
#[derive(Default)]
struct TypedLine<'a> {
    text: String,
    includes: Vec<(usize, &'a Include)>,
}

pub fn read(
    raw: &RawFence,
    book: &Book,
    playground_url: &str,
    includes: &CodeIncludes,
    report: &Report,
) -> Block {
    let words: Vec<_> = raw.info.as_str().split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
    let (plain, hiding) = (without_instructions(raw, report), hiding(raw, &words, book));
    let language = (!plain.word.is_empty()).then_some(plain.language);
    let (mut code, mut hidden, mut insertions, mut blocks) =
        (String::new(), Vec::new(), Vec::new(), Vec::new());
    for (mut typed, line) in typed_lines(&raw.body, includes).into_iter().zip(1..) {
        if hiding.as_ref().is_some_and(|hiding| typed.remove_sign(hiding)) {
            hidden.push(line);
        }
        code.extend([&typed.text, "\n"]);
        for (column, include) in typed.includes {
            let brings_whole_file = include.brings_whole_file;
            insertions.push(Insertion { line, column, excerpt: blocks.len(), brings_whole_file });
            blocks.push(ExcerptBlock { language, ..include.excerpt() });
        }
    }
    let is_editable = book.playground.editable && words.contains(&"editable");
    let is_class = |word: &&&str| !word.contains(['"', '\'', '{', '}']);
    let further = words.iter().skip(usize::from(!raw.word().is_empty()));
    let listing = Listing {
        fence: Fence { code, word: raw.word().into(), ..plain },
        hidden: hidden.into_iter().collect(),
        insertions,
        hiding,
        classes: outside_quotes(further).filter(is_class).map(|word| word.to_string()).collect(),
        attributes: attributes(raw.word(), &words, book, playground_url),
        has_rows: is_editable,
    };
    let Listing { hidden, classes, attributes, .. } = &listing;
    if blocks.is_empty() && hidden.count() == 0 && classes.is_empty() && attributes.is_empty() {
        return Block::Code(listing.fence);
    }
    Block::Listing(Box::new(listing), blocks)
}

fn hiding(raw: &RawFence, words: &[&str], book: &Book) -> Option<Hiding> {
    if raw.word() == "rust" {
        return Some(Hiding { prefix: "#".into(), is_whole_word: true });
    }
    let own = words.iter().find_map(|word| word.strip_prefix("hidelines="));
    let prefix = own.or(book.html.code.hidelines.get(raw.word()).map(String::as_str))?;
    Some(Hiding { prefix: prefix.into(), is_whole_word: false })
}

/// The HTML attributes for the Run button and the editor, which the scripts in `theme/` read.
fn attributes(language: &str, words: &[&str], book: &Book, url: &str) -> Vec<(&'static str, String)> {
    let has = |word| words.contains(&word);
    let is_playground = language == "rust"
        && book.playground.runnable
        && !["ignore", "noplayground", "noplaypen"].into_iter().any(has)
        || has("mdbook-runnable");
    let mut attributes = Vec::new();
    if is_playground {
        attributes.push(("class", "playground".into()));
    }
    if is_playground && !has("no_run") {
        let own = words.iter().rev().find_map(|word| edition(word));
        attributes.push(("data-run", url.into()));
        attributes.push(("data-edition", own.or(book.edition.as_deref()).unwrap_or("2015").into()));
    }
    if book.playground.editable && has("editable") {
        attributes.push(("data-editable", if book.playground.line_numbers { "numbered" } else { "" }.into()));
    }
    attributes
}

fn edition(word: &str) -> Option<&str> {
    word.strip_prefix("edition").filter(|year| year.parse::<u16>().is_ok())
}

/// Skips quoted words, so that those of `title="A short one"` do not become classes.
fn outside_quotes<'a>(words: impl Iterator<Item = &'a &'a str>) -> impl Iterator<Item = &'a &'a str> {
    let mut is_inside = false;
    words.filter(move |word| {
        is_inside ^= word.matches('"').count() % 2 == 1;
        !is_inside
    })
}

/// Reads the fence as an ordinary one, from its first word that is no instruction.
fn without_instructions(raw: &RawFence, report: &Report) -> Fence {
    let is_instruction = |word: &&str| {
        let word = word.trim_end_matches([' ', '\t', ',']);
        word.is_empty() || INSTRUCTIONS.contains(&word) || edition(word).is_some()
    };
    let info = raw.info.as_str();
    let skipped = info.split_inclusive([' ', '\t', ',']).take_while(is_instruction).map(str::len).sum();
    if skipped == 0 {
        return ordinary_fence(raw, report);
    }
    let info = raw.info.slice(skipped..info.len());
    let rest = RawFence { place: raw.place.clone(), info, body: raw.body.clone() };
    // Drop any problem: what follows is more often an error code than a language, as in `compile_fail,E0277`.
    ordinary_fence(&rest, &Report::default())
}

fn typed_lines<'a>(body: &Passage, includes: &'a CodeIncludes) -> Vec<TypedLine<'a>> {
    let text = body.as_str();
    let left = directives(body).into_iter().filter_map(|(span, _)| {
        includes.left_at(&body.place(span.clone())).map(|include| (span, Some(include)))
    });
    let (mut lines, mut line, mut done) = (Vec::new(), TypedLine::default(), 0);
    for (span, include) in left.chain([(text.len()..text.len(), None)]) {
        for (index, part) in text[done..span.start].split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            line.text.push_str(part);
        }
        line.includes.extend(include.map(|include| (line.text.len(), include)));
        done = span.end;
    }
    lines.extend((!line.text.is_empty() || !line.includes.is_empty()).then_some(line));
    lines
}

impl TypedLine<'_> {
    /// Removes the prefix that hides the line, and returns whether it had one. In Rust, `##` stands for a
    /// shown `#`.
    fn remove_sign(&mut self, hiding: &Hiding) -> bool {
        let lead = &self.text[..self.includes.first().map_or(self.text.len(), |(column, _)| *column)];
        let sign = hiding.sign(lead);
        let escape = lead.find("##").filter(|&at| hiding.is_whole_word && lead[..at].trim().is_empty());
        if let Some(span) = sign.clone().or(escape.map(|at| at..at + 1)) {
            self.includes.iter_mut().for_each(|(column, _)| *column -= span.len());
            self.text.replace_range(span, "");
        }
        sign.is_some()
    }
}
