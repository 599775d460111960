//! Guards the comments that matter although `review = "code"` lets comments change. Takes an excerpt whose code is
//! the same, and returns a pinned comment that is gone although a note or a mark points at it, or a tool obeys it.

use std::ops::Range;

use super::locate::Located;
use super::lock::Pin;
use super::marks::marked_indexes;
use super::usage::Use;
use crate::base::cache::Cache;
use crate::base::text::Text;
use crate::sources::excerpt::{Mark, Needle};
use crate::sources::files::{Liveness, Obeyed, Source};
use crate::sources::languages::Facts;

/// Comment lines that follow each other, or a comment at the end of a line of code.
struct Comment {
    /// Indexes of the excerpt's lines.
    lines: Range<usize>,
    /// Where it starts in its first line. 0 unless code stands before it.
    column: usize,
    /// Without the signs of the comment, so that it may be wrapped anew.
    words: String,
}

pub fn lost_comment(usage: &Use, pin: &Pin, located: &Located, cache: &Cache) -> Option<String> {
    let (path, old, new) = (&located.source.path, pin.text(), located.text());
    let lines: Vec<_> = old.lines().collect();
    // A line, and how far into it the needle reaches.
    let find = |needle: &Needle, from: usize| {
        let mut found =
            (from..lines.len()).filter_map(|index| Some((index, lines[index].find(&needle.text)?)));
        found
            .nth(needle.occurrence.unwrap_or(1).saturating_sub(1))
            .map(|(index, at)| (index, at + needle.text.len()))
    };
    let mut targets: Vec<_> = marked_indexes(pin).map(|index| (index, 1)).collect();
    for mark in &usage.block.marks {
        targets.extend(if let Mark::Text(needle) = mark { find(needle, 0) } else { None });
    }
    for note in &usage.block.notes {
        let Some(first) = find(&note.from, 0) else { continue };
        let last = note.to.as_ref().and_then(|to| find(to, first.0 + 1)).unwrap_or(first);
        targets.extend((first.0..last.0).map(|index| (index, 1)).chain([first, last]));
    }
    let is_pointed_at =
        |it: &&Comment| targets.iter().any(|(index, reach)| it.lines.contains(index) && *reach > it.column);
    let (was, now) = (comments(path, &old, cache), comments(path, &new, cache));
    let pointed_at = was.iter().filter(is_pointed_at).find(|it| now.iter().all(|now| now.words != it.words));

    // The hash of the code covers these too, but not in a pin from a lock of version 2.
    let mut obeyed = Obeyed::new(Facts::of_path(path).name);
    let mut pieces =
        was.iter().flat_map(|it| it.lines.clone().map(|index| (index, lines[index][it.column..].trim())));
    let dropped = pieces.find(|&(index, text)| obeyed.is_obeyed(index + 1, text) && !new.contains(text));
    pointed_at.map(|it| it.words.clone()).or(dropped.map(|(_, text)| text.into()))
}

/// The text is read without its file, so it may be misread, as PHP is without its `<?php`. So the signs that open a
/// comment count too, beside the colours.
fn comments(path: &str, text: &str, cache: &Cache) -> Vec<Comment> {
    let alone = Source::new(path, Text::new("", text));
    let openers: Vec<_> = Facts::of_path(path).line_comments().chain(["/*", "<!--"]).collect();
    let mut found: Vec<Comment> = Vec::new();
    for (index, (line, liveness)) in text.lines().zip(alone.liveness(cache)).enumerate() {
        let opener = openers.iter().filter_map(|signs| line.find(signs)).min();
        let is_whole = *liveness == Liveness::Comment
            || line.trim_start().starts_with("* ")
            || opener.is_some_and(|at| line[..at].trim().is_empty());
        let Some(column) = is_whole.then_some(0).or(opener) else { continue };
        let is_sign =
            |sign: char| sign.is_whitespace() || "/*#;!".contains(sign) || openers.concat().contains(sign);
        let words = line[column..].trim_matches(is_sign).split_whitespace().collect::<Vec<_>>().join(" ");
        match found.last_mut().filter(|last| is_whole && last.column == 0 && last.lines.end == index) {
            Some(last) => {
                (last.lines.end, last.words) = (index + 1, format!("{} {words}", last.words).trim().into())
            }
            None => found.push(Comment { lines: index..index + 1, column, words }),
        }
    }
    found
}
