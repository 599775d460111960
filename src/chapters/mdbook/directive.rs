//! Parses mdBook's directives, such as `{{#include a.rs:3:9}}`. Takes a text, and returns each directive with
//! its span.

use std::ops::Range;

use crate::base::text::{Passage, Place, Written, pattern};
use crate::sources::excerpt::{ExcerptBlock, Region, Request, Scope, Selector, WrittenRange};

pub enum Directive {
    /// `\{{#…}}`, which is shown without its backslash.
    Escaped,
    Title(String),
    Include(Include),
    /// `{{#playground a.rs editable}}`: an include inside a Rust fence. The text is for its first line:
    /// `,editable`.
    Playground(Include, String),
}

#[derive(Clone)]
pub struct Include {
    /// The whole directive.
    pub place: Place,
    /// Relative to the file that it is written in.
    pub path: Written<String>,
    pub scope: Scope,
    /// It is a `rustdoc_include`: the rest of the file comes along, as hidden lines.
    pub brings_whole_file: bool,
}

impl Include {
    pub fn selector(&self) -> Selector {
        Selector { scope: self.scope.clone(), ..Selector::default() }
    }

    pub fn excerpt(&self) -> ExcerptBlock {
        let (place, path) = (self.place.clone(), self.path.clone());
        ExcerptBlock::new(Request { place, path, selector: self.selector(), at: None })
    }
}

pub fn directives(text: &Passage) -> Vec<(Range<usize>, Directive)> {
    if !text.as_str().contains("{{") {
        return Vec::new();
    }
    let read = |found: regex::Captures| {
        let span = found.get_match().range();
        let Some((word, rest)) = found.name("word").zip(found.name("rest")) else {
            return Some((span, Directive::Escaped));
        };
        let length = target_length(rest.as_str());
        let include = |brings_whole_file| {
            let target = (length > 0).then(|| text.slice(rest.start()..rest.start() + length))?;
            Some(include(text.place(span.clone()), &target, brings_whole_file))
        };
        let directive = match word.as_str() {
            "title" => Directive::Title(rest.as_str().trim().into()),
            "include" => Directive::Include(include(false)?),
            "rustdoc_include" => Directive::Include(include(true)?),
            "playground" | "playpen" => {
                let words = rest.as_str()[length..].split_whitespace().flat_map(|word| [",", word]);
                Directive::Playground(include(false)?, words.collect::<String>().replace('`', ""))
            }
            _ => return None,
        };
        Some((span, directive))
    };
    // An escape reaches to the last `}}` of its line, as it does in mdBook.
    let directive = pattern!(r"\\\{\{#.*\}\}|\{\{\s*#(?<word>\w+)\s+(?<rest>[^}]+)\}\}");
    directive.captures_iter(text.as_str()).filter_map(read).collect()
}

/// The text between the quotes that open `text`, if it has any.
fn quoted(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|first| matches!(first, '"' | '\''))?;
    text[1..].split_once(quote).map(|(inside, _)| inside)
}

/// The length of the `file:selector` that starts `text`. It ends at the first space outside its quotes.
fn target_length(text: &str) -> usize {
    let from = quoted(text).map_or(0, |inside| inside.len() + 2);
    text[from..].find(char::is_whitespace).map_or(text.len(), |at| from + at)
}

/// `file`, `file:name`, `file:3` (that line alone), `file:3:`, `file::9` or `file:3:9`.
/// Quotes may stand around the file, or around all of it.
fn include(whole: Place, target: &Passage, brings_whole_file: bool) -> Include {
    let text = target.as_str();
    let (from, inside) = quoted(text).map_or((0, text), |inside| (1, inside));
    let (path, selector) = match inside.split_once(':') {
        Some((path, selector)) => (path, from + path.len() + 1..from + path.len() + 1 + selector.len()),
        None => (inside, text.find(':').map_or(text.len(), |colon| colon + 1)..text.len()),
    };
    let (place, selector) = (target.place(selector.clone()), &text[selector]);
    let (start, end) = selector.split_once(':').map_or((selector, None), |(start, end)| (start, Some(end)));
    let number = |text: &str| text.parse::<usize>().ok().map(|number| number.min(u32::MAX as usize));
    let first = number(start).map(|first| first.max(1));
    let last = end.map_or(first, number);
    let scope = match (first, last) {
        (None, _) if !start.is_empty() => Scope::Region(Region {
            name: Written { value: start.into(), place },
            is_first_only: !brings_whole_file,
            is_lenient: true,
        }),
        (None, None) => Scope::File,
        _ => {
            let (separator, is_single) = (":".into(), end.is_none());
            Scope::Lines(vec![WrittenRange { first, last, separator, is_single, may_overrun: true, place }])
        }
    };
    let path = Written { value: path.into(), place: target.place(from..from + path.len()) };
    Include { place: whole, path, scope, brings_whole_file }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded::seeded;
    use crate::base::text::Text;

    fn found(text: &str) -> Vec<(Range<usize>, Directive)> {
        directives(&Passage::whole(&Text::new("a.md", text)))
    }

    #[test]
    fn every_form_of_range_and_anchor_is_read() {
        let forms = [
            ("g", ""),
            ("g:", ""),
            ("g::", ""),
            ("g:3", "lines=3"),
            ("g:3:", "lines=3-"),
            ("g::9", "lines=-9"),
            ("g:3:9", "lines=3-9"),
            ("g:0:9", "lines=1-9"),
            ("g:3:x", "lines=3-"),
            ("g:x", "first-region=x"),
            ("g:x:9", "first-region=x"),
            ("\"g\"", ""),
            ("\"g\":3:9", "lines=3-9"),
            ("'g:x'", "first-region=x"),
        ];
        for (target, expected) in forms {
            let [(_, Directive::Include(include))] = &found(&format!("{{{{ #include\n{target} more}}}}"))[..]
            else {
                panic!("{target}")
            };
            assert_eq!((&*include.path.value, &*include.scope.to_string()), ("g", expected));
        }
    }

    #[test]
    fn other_templates_are_left_alone() {
        assert!(found("{{#each x}} {{#include}} {{#include  }} {{include x}} {{#include x}").is_empty());
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn directives_never_overlap(
            pieces in prop::collection::vec(prop::sample::select(&["{{#include ", "{{#title ", "}}", "}", "\\", "\"", ":", "0", "99999999999999999999", "速", "　", "\n"][..]), 0..16),
        ) {
            let text = pieces.concat();
            let spans: Vec<_> = found(&text).into_iter().map(|(span, _)| span).collect();
            prop_assert!(spans.iter().all(|span| text[span.clone()].ends_with("}}")));
            prop_assert!(spans.is_sorted_by(|a, b| a.end <= b.start));
        }
    }
}
