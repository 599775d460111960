//! One use of quoted code: an excerpt, or one side of a diff. Takes it as parsed, and returns what the lock
//! knows it by, which is its file, selector, marks and the prose above it.

use std::sync::Arc;

use super::lock::Pin;
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;
use crate::base::text::Place;
use crate::chapters::parse::ParsedChapter;
use crate::sources::excerpt::{ExcerptBlock, Request, Selector, WrittenRange};
use crate::sources::files::{Source, Sources};

/// How many characters of the introducing paragraph a pin keeps. They come from its end, which is the part
/// that speaks of the code.
const PROSE_CHARACTERS: usize = 60;
/// How many lines above an excerpt we look for its paragraph.
const FURTHEST_PROSE: usize = 200;

pub struct Use<'a> {
    pub chapter: &'a ParsedChapter,
    pub block: &'a ExcerptBlock,
    pub request: &'a Request,
    pub marks: Vec<&'a WrittenRange>,
    pub file: String,
    /// The selector as the lock spells it, with any `at=`.
    pub selector: String,
    /// The end of the paragraph that introduces it.
    pub prose: String,
}

impl<'a> Use<'a> {
    /// The one use of an excerpt, or one for each side of a diff, in the order of `ExcerptBlock::requests`.
    pub fn all_of(chapter: &'a ParsedChapter, block: &'a ExcerptBlock) -> impl Iterator<Item = Self> {
        block.requests().map(move |request| Self {
            chapter,
            block,
            request,
            marks: block.numbered_marks().filter(|_| std::ptr::eq(request, &block.quote)).collect(),
            file: block
                .patch()
                .map_or_else(|| site_path::join("", &request.path.value), |it| it.source.path.clone()),
            selector: spelling(&request.selector, request),
            prose: match &block.guest {
                Some(guest) => ending(&guest.prose),
                None => prose_above(&request.place),
            },
        })
    }

    /// The file that it names.
    pub fn source(&self, sources: &Sources) -> Result<Arc<Source>, Diagnostic> {
        let Request { path, at, .. } = self.request;
        self.block.patch().map_or_else(
            || sources.at(at.as_ref())?.get(&path.value, &path.place),
            |it| Ok(it.source.clone()),
        )
    }

    /// Whether the chapter still has the file and selector that are in the pin.
    pub fn is_spelled_like(&self, pin: &Pin) -> bool {
        self.file == pin.file && self.selector == pin.selector
    }

    /// The numbered marks, as a pin has them.
    pub fn spelled_marks(&self) -> Vec<String> {
        self.marks.iter().map(ToString::to_string).collect()
    }

    pub fn highlights_by_number(&self) -> bool {
        self.block.guest.as_ref().is_some_and(|guest| guest.highlights_by_number)
    }

    /// `content/a.md:12`, as `--accept` takes it. The second link on a line is `README.md:12.2`.
    pub fn line(&self) -> String {
        let earlier = self.block.guest.as_ref().map_or(0, |guest| guest.earlier_on_line);
        let count = if earlier > 0 { format!(".{}", earlier + 1) } else { String::new() };
        format!("{}:{}{count}", self.request.place.text.name, self.request.place.line())
    }

    /// The name to print for `--accept`. Where new prose could push something else onto the excerpt's line, the
    /// name has the id of its pin too: `content/a.md:12@d73c9da7`.
    pub fn lasting_name(&self, pin: Option<&Pin>) -> String {
        let is_alone = self.chapter.excerpts.len() + self.chapter.calculators.len() == 1;
        pin.filter(|_| !is_alone).map_or_else(|| self.line(), |pin| format!("{}@{}", self.line(), pin.id))
    }
}

/// A selector as the lock spells it, with the request's revision: `symbol=draw at=v0.3`.
pub fn spelling(selector: &Selector, request: &Request) -> String {
    request
        .revision()
        .map_or_else(|| selector.to_string(), |at| format!("{selector} at={at}").trim_start().into())
}

/// The end of the paragraph that introduces a fence.
pub fn prose_above(place: &Place) -> String {
    ending(&paragraph_above(place).join(" "))
}

/// The lines of the nearest paragraph above an excerpt. Fences that follow each other share one.
fn paragraph_above(place: &Place) -> Vec<&str> {
    let text = &place.text;
    let line = |number| text.line(number).trim_start_matches([' ', '\t', '>']).trim_end();
    let is_fence = |line: &&str| line.contains("```") || line.starts_with("~~~");
    let mut above = (1..place.line()).rev().take(FURTHEST_PROSE).map(line).peekable();
    // An include, or a side of a diff, stands inside its fence.
    if !is_fence(&line(place.line())) && above.clone().take_while(|it| !it.is_empty()).any(|it| is_fence(&it))
    {
        above.find(is_fence);
    }
    while let Some(skipped) = above.next_if(|line| line.is_empty() || is_fence(line)) {
        // The first line of a live example has its partner below the excerpt.
        if !skipped.is_empty() && !skipped.split_whitespace().any(|word| word == "live") {
            above.find(is_fence);
        }
    }
    let mut paragraph: Vec<_> = above.take_while(|line| !line.is_empty() && !is_fence(line)).collect();
    paragraph.reverse();
    paragraph
}

fn ending(paragraph: &str) -> String {
    let start = paragraph.char_indices().rev().nth(PROSE_CHARACTERS - 1).map_or(0, |(at, _)| at);
    paragraph[start..].trim_start().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::Text;

    fn above(markdown: &str) -> String {
        let at = markdown.find("HERE").unwrap();
        paragraph_above(&Text::new("a.md", markdown).place(at..at)).join(" ")
    }

    #[test]
    fn the_paragraph_is_found_past_the_own_fence_and_those_beside_it() {
        assert_eq!(above("No.\n\nOne\ntwo.\n\n```excerpt HERE\n```"), "One two.");
        assert_eq!(above("> One.\n> ```rust\n> a();\n> HERE\n> ```"), "One.");
        assert_eq!(above("One.\n\n```excerpt a\n- `x`: No.\n\n```\n\n```excerpt HERE\n```"), "One.");
        assert_eq!(above("```excerpt HERE\n```"), "");
    }
}
