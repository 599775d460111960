//! Finds the copies of pinned code. Takes a pinned text and a source, and returns every place in that source
//! with the same text, or with the same code in another layout.

use super::spot::is_code;
use crate::base::cache::Cache;
use crate::base::text::{LineRange, Text};
use crate::checks::review::lock::PinnedPart;
use crate::sources::excerpt::reads_as;
use crate::sources::files::{Liveness, Source};

// We compare as many copies as fit in the budget of bytes, but stay between these two counts.
const FEWEST_COPIES: usize = 8;
const MOST_COPIES: usize = 2_000;
const MOST_COMPARED_BYTES: usize = 256 << 10;

pub fn holds(text: &Text, range: LineRange, quoted: &str) -> bool {
    range.last <= text.line_count() && reads_as(text, &range.into(), quoted)
}

/// Every place that holds `quoted`, at any indentation. Returns `None` if there are too many to compare.
pub fn exact_copies(quoted: &str, source: &Source) -> Option<Vec<LineRange>> {
    let most = most_copies(quoted, &source.text);
    let alike: Vec<_> = source.line_index().ranges_like(quoted).take(most + 1).collect();
    (alike.len() <= most)
        .then(|| alike.into_iter().filter(|&range| holds(&source.text, range, quoted)).collect())
}

/// Every place that holds the part's code, whatever its layout and comments. If the pinned text began or
/// ended with comments, each place is widened to the comments on that side.
pub fn restyled_copies(part: &PinnedPart, source: &Source, cache: &Cache) -> Vec<LineRange> {
    let pinned = Source::new(&*source.path, Text::new("", &part.text));
    let Some(code) = part.code else { return Vec::new() };
    let (was, now) = (pinned.liveness(cache), source.liveness(cache));
    let has_comment = |edge: &mut dyn Iterator<Item = &Liveness>| {
        edge.take_while(|it| !is_code(**it)).any(|it| *it == Liveness::Comment)
    };
    let comments =
        |edge: &mut dyn Iterator<Item = &Liveness>| edge.take_while(|it| **it == Liveness::Comment).count();
    let (is_led, is_trailed) = (has_comment(&mut was.iter()), has_comment(&mut was.iter().rev()));
    let widened = |range: LineRange| {
        let above = if is_led { comments(&mut now[..range.first - 1].iter().rev()) } else { 0 };
        LineRange::new(
            range.first - above,
            range.last + if is_trailed { comments(&mut now[range.last..].iter()) } else { 0 },
        )
    };
    let most = most_copies(&part.text, &source.text);
    let copies: Vec<_> = source.tokens(cache).places_of(code).take(most + 1).map(widened).collect();
    if copies.len() > most { Vec::new() } else { copies }
}

fn most_copies(quoted: &str, text: &Text) -> usize {
    // Comparing a copy reads its indentation and the lines around it too.
    const LINES_AROUND: usize = 12;
    let line_bytes = text.body.len() / text.line_count().max(1) + 1;
    let bytes = quoted.len() + line_bytes * (quoted.lines().count() + LINES_AROUND);
    (MOST_COMPARED_BYTES / bytes).clamp(FEWEST_COPIES, MOST_COPIES)
}
