//! Folds repeated problems for the terminal. Takes all the problems of a run, and returns the messages to
//! show.
//!
//! A mistake that is made two hundred times must not bury the one error. So problems with one cause become
//! one message with a count, and errors come last, next to the prompt.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::{Diagnostic, Severity};

/// How many other places a warning or a notice names. An error names all, since each stops the build.
const OTHER_PLACES: usize = 5;
/// How many different warnings or notices of one code are shown in full. One more message counts the rest.
const MESSAGES_OF_A_CODE: usize = 10;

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
    let (mut shown, mut counts, mut rests) = (Vec::new(), HashMap::new(), BTreeMap::<_, Vec<_>>::new());
    for group in groups {
        let kind = (group[0].severity, group[0].code);
        let count = counts.entry((kind.0 as u8, kind.1)).and_modify(|count| *count += 1).or_insert(1);
        if kind.0 == Severity::Error || *count <= MESSAGES_OF_A_CODE {
            shown.push(with_repeats(group[0], &group[1..], folder));
        } else {
            rests.entry(kind).or_default().extend(group);
        }
    }
    shown.extend(rests.into_iter().map(|((severity, code), rest)| {
        let message = format!("and {} more of this kind", rest.len());
        Diagnostic::new(severity, code, message).detail(places(&rest, "", folder))
    }));
    shown.sort_by_key(|problem| Reverse(problem.severity));
    shown
}

fn with_repeats(first: &Diagnostic, others: &[&Diagnostic], folder: &str) -> Diagnostic {
    let mut shown = first.clone();
    if others.is_empty() {
        return shown;
    }
    shown.0.message = format!("{} ({} times)", first.cause.unwrap_or(&first.message), others.len() + 1);
    shown.detail(places(others, &first.message, folder))
}

/// An "also at" line for each of the first few problems. It repeats the message only if that differs from
/// `said`.
fn places(problems: &[&Diagnostic], said: &str, folder: &str) -> Vec<String> {
    let is_error = problems.iter().any(|problem| problem.severity == Severity::Error);
    let named = if is_error { problems.len() } else { problems.len().min(OTHER_PLACES) };
    let place = |problem: &&Diagnostic| {
        let place = problem.place().map(ToString::to_string).or(problem.file().map(String::from))?;
        let own = if problem.message == said { String::new() } else { format!(": {}", problem.message) };
        Some(format!("also at {folder}{place}{own}"))
    };
    let rest = problems.len() - named;
    let rest = (rest > 0).then(|| format!("and {rest} more, which `kaisetsu check --json` lists"));
    problems[..named].iter().filter_map(place).chain(rest).collect()
}
