//! Keeps places right after a preprocessor. Takes a chapter and the preprocessor's output, and returns that
//! output as a `Passage` that knows where each piece was written.
//!
//! Messages and `pin` need those places. A line that came through unchanged keeps its place, and so does all
//! that `pin` may edit: `{{#…}}` directives and the first lines of `excerpt` fences. All else is placed in a
//! made-up file that holds the preprocessor's output, so that it is never mistaken for the author's text.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use similar::{DiffOp, DiffTag};

use super::directive::directives;
use crate::base::text::diff::diff_of_any_size;
use crate::base::text::{Passage, Place, Text, pattern};

const SIGN: &str = " (after the preprocessor ";

pub fn is_made_up(place: &Place) -> bool {
    place.text.name.contains(SIGN)
}

/// The made-up file for a preprocessor's output, named like `src/a.md (after the preprocessor toc)`.
pub fn made_up(name: &str, preprocessor: &str, text: &str) -> Arc<Text> {
    Text::new(format!("{name}{SIGN}{})", preprocessor.replace('/', "-")), text)
}

pub fn placed(before: &Passage, after: &str, name: &str, preprocessor: &str) -> Passage {
    if before.as_str() == after {
        return before.clone();
    }
    let after = Passage::whole(&made_up(name, preprocessor, after));
    let by_line = with_origins(&after, before, same_lines(before.as_str(), after.as_str()));
    with_origins(&by_line, before, same_requests(before, &after))
}

/// Each pair is a span of the new text, and the span of the old text that reads the same. In order.
type Pairs = Vec<(Range<usize>, Range<usize>)>;

fn with_origins(new: &Passage, old: &Passage, pairs: Pairs) -> Passage {
    let (mut text, mut done) = (new.slice(0..0), 0);
    for (in_new, in_old) in pairs {
        text.push(new, done..in_new.start);
        text.push(old, in_old);
        done = in_new.end;
    }
    text.push(new, done..new.as_str().len());
    text
}

fn same_lines(old: &str, new: &str) -> Pairs {
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let [old_starts, new_starts] = [&old, &new].map(|lines| {
        let mut starts = vec![0];
        lines.iter().for_each(|line| starts.push(starts[starts.len() - 1] + line.len()));
        starts
    });
    let pair = |operation: DiffOp| {
        let (tag, old, new) = operation.as_tag_tuple();
        let bytes = |starts: &[usize], lines: Range<usize>| starts[lines.start]..starts[lines.end];
        (tag == DiffTag::Equal).then(|| (bytes(&new_starts, new), bytes(&old_starts, old)))
    };
    diff_of_any_size(&old, &new).into_iter().filter_map(pair).collect()
}

/// The spans of directives and of `excerpt` lines, in order. The backticks are left out, since many
/// preprocessors write each fence again with more of them.
fn requests(text: &Passage) -> Vec<Range<usize>> {
    let fences = pattern!(r"(?:```|~~~) *(excerpt[^\n]*\S)").captures_iter(text.as_str());
    let options = fences.filter_map(|found| Some(found.get(1)?.range()));
    let mut spans: Vec<_> = directives(text).into_iter().map(|(span, _)| span).chain(options).collect();
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| next.start < kept.end);
    spans
}

/// Requests that read the same are paired in order. Any further copy belongs to the last of them.
fn same_requests(old: &Passage, new: &Passage) -> Pairs {
    let mut spans: HashMap<&str, VecDeque<Range<usize>>> = HashMap::new();
    for span in requests(old) {
        spans.entry(&old.as_str()[span.clone()]).or_default().push_back(span);
    }
    let pair = |span: Range<usize>| {
        let origin = next_or_last(spans.get_mut(&new.as_str()[span.clone()])?)?;
        Some((span, origin))
    };
    requests(new).into_iter().filter_map(pair).collect()
}

pub fn next_or_last<T: Clone>(queue: &mut VecDeque<T>) -> Option<T> {
    if queue.len() > 1 { queue.pop_front() } else { queue.front().cloned() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded::seeded;

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn every_character_stands_at_its_place(
            texts in prop::array::uniform2(prop::collection::vec(prop::sample::select(&["a\n", "速", "\n", "> ", "{{#include x:1}}", "{{#include y}}"][..]), 0..12)),
        ) {
            let [old, new] = texts.map(|pieces| pieces.concat());
            let text = placed(&Passage::whole(&Text::new("a.md", &old)), &new, "a.md", "p");
            prop_assert_eq!(text.as_str(), &new);
            for (at, character) in new.char_indices() {
                let place = text.place(at..at + character.len_utf8());
                prop_assert_eq!(&place.text.body[place.span.clone()], character.to_string());
            }
            for (span, _) in directives(&text) {
                prop_assert_eq!(is_made_up(&text.place(span.clone())), !old.contains(&new[span]));
            }
        }
    }
}
