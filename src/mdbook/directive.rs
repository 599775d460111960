//! mdBook's `{{#…}}` syntax. Text in; each directive in it, with its span, out.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::excerpt::{Region, Scope, WrittenRange};
use crate::text::{Passage, Written};

/// An escape reaches to the last `}}` of its line, as it does in mdBook.
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\\{\{#.*\}\}|\{\{\s*#(?<word>\w+)\s+(?<rest>[^}]+)\}\}").expect("the pattern is valid")
});

pub enum Directive {
    /// Shown without its backslash.
    Escaped,
    Title(String),
    Include(Include),
    /// An include with a Rust fence around it.
    Playground(Include),
}

#[derive(Clone)]
pub struct Include {
    /// Relative to the file that it is written in.
    pub path: Written<String>,
    pub scope: Scope,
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
        let length = rest.as_str().find(char::is_whitespace).unwrap_or(rest.len());
        let target = || (length > 0).then(|| text.slice(rest.start()..rest.start() + length));
        let directive = match word.as_str() {
            "title" => Directive::Title(rest.as_str().trim().into()),
            "include" => Directive::Include(include(&target()?, true)),
            "rustdoc_include" => Directive::Include(include(&target()?, false)),
            "playground" | "playpen" => Directive::Playground(include(&target()?, true)),
            _ => return None,
        };
        Some((span, directive))
    };
    DIRECTIVE.captures_iter(text.as_str()).filter_map(read).collect()
}

/// `file`, `file:name`, `file:3` (that line alone), `file:3:`, `file::9` or `file:3:9`.
fn include(target: &Passage, is_first_only: bool) -> Include {
    let text = target.as_str();
    let (path, selector) = text.split_once(':').unwrap_or((text, ""));
    let place = target.place(text.len() - selector.len()..text.len());
    let (start, end) = selector.split_once(':').map_or((selector, None), |(start, end)| (start, Some(end)));
    let number = |text: &str| text.parse::<usize>().ok().map(|number| number.min(u32::MAX as usize));
    let first = number(start).map(|first| first.max(1));
    let last = end.map_or(first, number);
    let scope = match (first, last) {
        (None, _) if !start.is_empty() => Scope::Region(Region {
            name: Written { value: start.into(), place },
            is_first_only,
            is_lenient: true,
        }),
        (None, None) => Scope::File,
        _ => Scope::Lines(vec![WrittenRange {
            first,
            last,
            separator: ':',
            is_single: end.is_none(),
            may_overrun: true,
            place,
        }]),
    };
    Include { path: Written { value: path.into(), place: target.place(0..path.len()) }, scope }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::seeded;
    use crate::text::Text;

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
            pieces in prop::collection::vec(prop::sample::select(&["{{#include ", "{{#title ", "}}", "}", "\\", ":", "0", "99999999999999999999", "速", "　", "\n"][..]), 0..16),
        ) {
            let text = pieces.concat();
            let spans: Vec<_> = found(&text).into_iter().map(|(span, _)| span).collect();
            prop_assert!(spans.iter().all(|span| text[span.clone()].ends_with("}}")));
            prop_assert!(spans.is_sorted_by(|a, b| a.end <= b.start));
        }
    }
}
