//! Carries includes of code through the preprocessors. `fill` puts the code into each fence before they run,
//! and `restore` puts the includes back afterwards.
//!
//! Preprocessors that run after `links` expect the code itself, and may act on it. A fence that comes back
//! unchanged gets its includes back, and they become excerpts as usual. Any other stays as the preprocessors
//! left it, and its includes are pinned as pasted text.

use std::collections::{HashMap, VecDeque};

use crate::base::text::{Lines, Passage};
use crate::chapters::mdbook::directive::directives;
use crate::chapters::mdbook::fenced::{fences, with_bodies};
use crate::chapters::mdbook::includes::{Includer, Pasted};
use crate::chapters::mdbook::rewritten::next_or_last;
use crate::sources::files::Source;

/// A fence as it was before it was filled in.
pub struct Original {
    body: Passage,
    filled: Passage,
    includes: Vec<Pasted>,
}

/// Fills in each fence, and returns how all of them were. Those without an include are recorded too, so that
/// `restore` does not mistake one for a filled fence that reads the same.
pub fn fill(text: &mut Passage, includer: &Includer) -> Vec<Original> {
    let fences = fences(text);
    let originals: Vec<_> = fences.iter().map(|fence| filled(&fence.body, includer)).collect();
    let changed = fences.iter().zip(&originals).filter(|(_, original)| !original.includes.is_empty());
    *text = with_bodies(text, changed.map(|(fence, original)| (fence, &original.filled)));
    originals
}

/// Puts the includes back into unchanged fences, and returns those that could not be put back.
pub fn restore(text: &mut Passage, originals: &[Original]) -> Vec<Pasted> {
    let mut by_body: HashMap<&str, VecDeque<usize>> = HashMap::new();
    for (index, original) in originals.iter().enumerate() {
        by_body.entry(original.filled.as_str().trim_end()).or_default().push_back(index);
    }
    let (fences, mut is_back) = (fences(text), vec![false; originals.len()]);
    let bodies = fences.iter().filter(|fence| fence.shows_code).filter_map(|fence| {
        let index = next_or_last(by_body.get_mut(fence.body.as_str().trim_end())?)?;
        is_back[index] = true;
        (!originals[index].includes.is_empty()).then_some((fence, &originals[index].body))
    });
    *text = with_bodies(text, bodies);
    let lost = originals.iter().zip(is_back).filter(|(_, is_back)| !is_back);
    lost.flat_map(|(original, _)| original.includes.clone()).collect()
}

fn filled(body: &Passage, includer: &Includer) -> Original {
    let (mut filled, mut includes, mut done) = (body.slice(0..0), Vec::new(), 0);
    for (span, _) in directives(body) {
        let Some(include) = includer.left_at(&body.place(span.clone())) else { continue };
        // One that cannot be read stays as it is written. Its pin may still find the code.
        let Ok((source, lines)) = includer.lines_of(&include) else {
            includes.push(Pasted { include, lines: Lines::default() });
            continue;
        };
        filled.push(body, done..span.start);
        push_code(&mut filled, &source, &lines, include.brings_whole_file);
        includes.push(Pasted { include, lines });
        done = span.end;
    }
    filled.push(body, done..body.as_str().len());
    Original { body: body.clone(), filled, includes }
}

/// Appends the included lines, without a final line break. For `rustdoc_include`, the rest of the file comes
/// too, hidden by `# `.
fn push_code(filled: &mut Passage, source: &Source, lines: &Lines, brings_whole_file: bool) {
    let text = &source.text;
    let is_brought = |number| brings_whole_file && !source.regions(true).is_marker(number);
    let numbers = (1..=text.line_count()).filter(|&number| lines.contains(number) || is_brought(number));
    for (index, number) in numbers.enumerate() {
        let place = text.place(text.line_span(number));
        let lead = [if index > 0 { "\n" } else { "" }, if lines.contains(number) { "" } else { "# " }];
        filled.push_at(&place, &lead.concat());
        filled.push_at(&place, text.line(number));
    }
}
