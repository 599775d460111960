//! A pin and the code that stands there now in; their differences, short enough for a message, out.

use std::num::NonZeroUsize;

use similar::{ChangeTag, DiffTag};

use super::file::Pin;
use super::likely::diff;
use super::review::{Finding, indents};
use crate::diagnostic::shorten;
use crate::excerpt::dedented;

const MOST_DIFF_LINES: usize = 60;
const MOST_INDENT: usize = 80;

pub fn diff_lines(pin: &Pin, Finding { request, found, .. }: &Finding) -> Vec<String> {
    let indented = |text: &str, indent: Option<NonZeroUsize>| {
        let margin = " ".repeat(indent.map_or(0, NonZeroUsize::get).min(MOST_INDENT));
        text.lines().map(|line| format!("{margin}{line}")).collect::<Vec<_>>()
    };
    let old: Vec<_> = pin.parts.iter().flat_map(|part| indented(&part.text, part.indent)).collect();
    let parts = found.parts.iter().zip(indents(&request.selector, &found.parts, &found.source));
    let new: Vec<_> =
        parts.flat_map(|(part, by)| indented(&dedented(&found.source.text, part), by)).collect();
    let mut lines =
        vec![format!("pinned (-) and now (+), at lines {}:", shorten(&found.lines().to_string()))];
    for (index, hunk) in similar::group_diff_ops(diff(&old, &new), 2).iter().enumerate() {
        lines.extend((index > 0).then(|| "  …".into()));
        for operation in hunk {
            let (_, removed, added) = operation.as_tag_tuple();
            let skipped = if operation.tag() == DiffTag::Replace {
                hidden_lead(&old[removed.start], &new[added.start])
            } else {
                0
            };
            lines.extend(operation.iter_changes(&old, &new).map(|change| {
                let sign = match change.tag() {
                    ChangeTag::Equal => ' ',
                    ChangeTag::Delete => '-',
                    ChangeTag::Insert => '+',
                };
                match change.value_ref().get(skipped..).filter(|rest| skipped > 0 && !rest.is_empty()) {
                    Some(rest) => format!("{sign} …{}", shorten(rest)),
                    None => format!("{sign} {}", shorten(change.value_ref())),
                }
            }));
        }
    }
    let is_unseen = old != new && old.iter().map(|it| it.trim_end()).eq(new.iter().map(|it| it.trim_end()));
    let mut lines = cut(lines);
    lines.extend(is_unseen.then(|| "only spaces at the ends of lines differ".into()));
    lines
}

/// The bytes to leave off two long lines, so that their first difference is not cut away.
fn hidden_lead(old: &str, new: &str) -> usize {
    let shared = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    if shared < 90 { 0 } else { old.floor_char_boundary(shared - 40) }
}

pub fn removed_lines(pinned: &str) -> Vec<String> {
    cut(pinned.lines().map(|line| format!("- {}", shorten(line))).collect())
}

fn cut(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_DIFF_LINES {
        let more = lines.split_off(MOST_DIFF_LINES).len();
        lines.push(format!("  … and {more} more lines"));
    }
    lines
}
