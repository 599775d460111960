//! C#'s grammar reads only the first branch of an `#if`. Takes a file, and returns copies in which the
//! grammar reads the other branches.
//!
//! In each copy some first branches are overwritten with spaces, so every byte keeps its place.

use std::ops::Range;

/// Each copy is parsed whole, so a long chain of `#elif` must not multiply the work.
const MOST_COPIES: usize = 8;

pub struct Variant {
    pub text: String,
    /// The lines, counted from 1, of the branches that no earlier copy had first.
    pub uncovered: Vec<Range<usize>>,
}

/// An `#if` whose `#endif` is still to come.
struct Open {
    /// The indices of its `#if`, `#elif` and `#else` lines.
    directives: Vec<usize>,
    /// An `#if` in its first branch has further branches, which must be read while this one still stands.
    must_wait: bool,
}

pub fn variants(text: &str) -> Vec<Variant> {
    std::iter::successors(next(text), |last| next(&last.text)).take(MOST_COPIES).collect()
}

/// The next copy, with one more branch of each `#if` uncovered. `None` once every `#if` has a single branch.
fn next(text: &str) -> Option<Variant> {
    let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
    let (mut open, mut uncovered) = (Vec::<Open>::new(), Vec::new());
    // How many of the open `#if`s are past their first branch.
    let mut unread = 0;
    for index in 0..lines.len() {
        let directive = lines[index].trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        match directive.split(|letter: char| !letter.is_alphabetic()).next() {
            Some("if") => open.push(Open { directives: vec![index], must_wait: false }),
            Some("elif" | "else") if let Some(last) = open.last_mut() => {
                unread += usize::from(last.directives.len() == 1);
                last.directives.push(index);
            }
            Some("endif") if let Some(Open { directives, must_wait }) = open.pop() => {
                unread -= usize::from(directives.len() > 1);
                if let Some(outer) = open.last_mut().filter(|_| unread == 0) {
                    outer.must_wait |= must_wait || directives.len() > 1;
                }
                if let [first, second, rest @ ..] = &directives[..]
                    && unread == 0
                    && !must_wait
                {
                    lines[first + 1..=*second].iter_mut().for_each(|line| *line = " ".repeat(line.len()));
                    uncovered.push(second + 2..rest.first().unwrap_or(&index) + 1);
                }
            }
            _ => {}
        }
    }
    (!uncovered.is_empty()).then(|| Variant { text: lines.join("\n"), uncovered })
}
