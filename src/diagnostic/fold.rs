//! The problems of a run in; the messages to show a person out.
//!
//! A mistake that is made two hundred times must not bury the one error. So problems of one cause become one
//! message with a count, and errors come last, where the eye rests.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Diagnostic, Severity};

/// How many other places a warning or a notice names. An error names all, since each stops the build.
const OTHER_PLACES: usize = 5;

/// `folder` goes before each file's name.
pub fn folded<'a>(problems: impl IntoIterator<Item = &'a Diagnostic>, folder: &str) -> Vec<Diagnostic> {
    let (mut groups, mut positions) = (Vec::<Vec<&Diagnostic>>::new(), HashMap::new());
    for problem in problems {
        let cause = match problem.cause {
            Some(cause) => (cause, None),
            None => (problem.message.as_str(), Some((&problem.detail, &problem.hint))),
        };
        let position =
            *positions.entry((problem.severity as u8, problem.code, cause)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(problem);
    }
    groups.sort_by_key(|group| Reverse(group[0].severity));
    groups.iter().map(|group| with_repeats(group[0], &group[1..], folder)).collect()
}

fn with_repeats(first: &Diagnostic, others: &[&Diagnostic], folder: &str) -> Diagnostic {
    let mut shown = first.clone();
    if others.is_empty() {
        return shown;
    }
    shown.0.message = format!("{} ({} times)", first.cause.unwrap_or(&first.message), others.len() + 1);
    let named = if first.severity == Severity::Error { others.len() } else { others.len().min(OTHER_PLACES) };
    let place = |other: &&Diagnostic| {
        let place = other.place().map(ToString::to_string).or(other.file().map(String::from))?;
        let own = if other.message == first.message { String::new() } else { format!(": {}", other.message) };
        Some(format!("also at {folder}{place}{own}"))
    };
    let rest = others.len() - named;
    let rest = (rest > 0).then(|| format!("and {rest} more, which `kaisetsu check --json` lists"));
    shown.detail(others[..named].iter().filter_map(place)).detail(rest)
}
