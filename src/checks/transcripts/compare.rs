//! Compares a command's output. Takes the lines written in the chapter and those really printed, and says
//! which to keep, remove and add.
//!
//! `...` within a line matches any text of that line. On a line of its own, it matches any number of lines.

const ANY: &str = "...";

/// With the index of a written line, or for `Add` of a printed one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Keep(usize),
    Remove(usize),
    /// The second index is that of the written line which it replaces, if any.
    Add(usize, Option<usize>),
}

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Match,
    Replace,
    /// A lone `...` takes a printed line.
    Absorb,
    /// Skips a written line.
    Pass,
    Insert,
}

/// Keeps as many written lines as can be kept. Of the rest, pairs those that are most alike.
pub fn align(written: &[String], printed: &[String]) -> Vec<Step> {
    const ADDED: u64 = 1_000;
    const LOST: u64 = 1 << 32;
    let width = printed.len() + 1;
    let mut moves = vec![Move::Insert; (written.len() + 1) * width];
    // `here[n]` is the cost of aligning the written lines from this one on with the printed lines from `n`
    // on. `below` is the same for the next written line.
    let mut below: Vec<u64> = (0..width).rev().map(|left| left as u64 * ADDED).collect();
    for (old, pattern) in written.iter().enumerate().rev() {
        let (is_any, mut here) = (pattern.trim() == ANY, vec![0; width]);
        let pieces: Vec<_> = pattern.split(ANY).collect();
        for new in (0..width).rev() {
            let mut best = (below[new] + if is_any { 0 } else { LOST + ADDED }, Move::Pass);
            if let Some(line) = printed.get(new) {
                let paired = match () {
                    _ if is_any => (here[new + 1], Move::Absorb),
                    _ if matches(&pieces, line) => (below[new + 1], Move::Match),
                    _ => (below[new + 1] + LOST + ADDED / 2 - likeness(pattern, line) * ADDED, Move::Replace),
                };
                let inserted = (here[new + 1] + ADDED, Move::Insert);
                best = [paired, best, inserted].into_iter().min_by_key(|(cost, _)| *cost).unwrap_or(best);
            }
            (here[new], moves[old * width + new]) = best;
        }
        below = here;
    }

    let (mut steps, mut old, mut new) = (Vec::new(), 0, 0);
    while old < written.len() || new < printed.len() {
        let next = moves[old * width + new];
        match next {
            Move::Match => steps.push(Step::Keep(old)),
            Move::Pass if written[old].trim() == ANY => steps.push(Step::Keep(old)),
            Move::Pass => steps.push(Step::Remove(old)),
            Move::Replace => steps.extend([Step::Remove(old), Step::Add(new, Some(old))]),
            Move::Insert => steps.push(Step::Add(new, None)),
            Move::Absorb => {}
        }
        old += usize::from(matches!(next, Move::Match | Move::Replace | Move::Pass));
        new += usize::from(next != Move::Pass);
    }
    steps
}

/// `pieces` is a written line, split at each `...`.
fn matches(pieces: &[&str], line: &str) -> bool {
    let [first, middle @ .., last] = pieces else { return pieces == [line] };
    let rest = line.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    // `Done ...` also matches `Done`, whose trailing space was trimmed.
    rest.and_then(|rest| middle.iter().try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
        || middle.is_empty() && last.is_empty() && first.trim_end() == line
}

/// How many bytes two lines share at their start and end, or 0 if that is less than half.
fn likeness(a: &str, b: &str) -> u64 {
    let start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let end = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    if 2 * (start + end) >= a.len() { (start + end).min(1_000) as u64 } else { 0 }
}

/// A printed line as it is to stand in the chapter, in place of `old`.
pub fn to_write(line: &str, old: Option<&str>) -> String {
    // This would read as a command.
    if line == "$" || line.starts_with("$ ") {
        return format!("{ANY}{}", &line[1..]);
    }
    old.map_or_else(|| line.into(), |old| with_wildcards_of(old, line))
}

/// Keeps each `...` whose neighbouring words are still there: `Took ... s, 3 files` becomes `Took ... s, 4 files`.
fn with_wildcards_of(old: &str, line: &str) -> String {
    let pieces: Vec<_> = old.split(ANY).collect();
    let (mut kept, mut rest) = (String::new(), line);
    for pair in pieces.windows(2) {
        let [before, after] = [pair[0], pair[1]];
        let word = before.split_whitespace().next_back().unwrap_or_default();
        let before = &before[before.trim_end().len() - word.len()..];
        let word = after.split_whitespace().next().unwrap_or_default();
        let after = &after[..after.len() - after.trim_start().len() + word.len()];
        let Some(start) = rest.find(before).map(|at| at + before.len()) else { continue };
        let Some(length) =
            (if after.is_empty() { Some(rest.len() - start) } else { rest[start..].find(after) })
        else {
            continue;
        };
        kept.extend([&rest[..start], ANY]);
        rest = &rest[start + length..];
    }
    kept += rest;
    if kept.trim() == ANY { line.into() } else { kept }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded::seeded;

    fn lines(text: &str) -> Vec<String> {
        text.split_terminator('|').map(String::from).collect()
    }

    fn accepted(written: &[String], printed: &[String]) -> Vec<String> {
        let line = |step| match step {
            Step::Keep(old) => Some(written[old].clone()),
            Step::Remove(_) => None,
            Step::Add(new, old) => Some(to_write(&printed[new], old.map(|old| written[old].as_str()))),
        };
        align(written, printed).into_iter().filter_map(line).collect()
    }

    #[test]
    fn accepting_changes_only_what_differs_and_keeps_the_wildcards() {
        for (written, printed, expected) in [
            ("a|...|z", "a|b|c|z", "a|...|z"),
            ("a|...|z", "a|z", "a|...|z"),
            ("a|...|Bye", "a|b|c|Later", "a|...|Later"),
            ("pid ...|Bye", "new|pid 7|Bye", "new|pid ...|Bye"),
            ("pid ...|Bye", "pid 7|extra|Bye", "pid ...|extra|Bye"),
            ("Took ... s, 3 files", "Took 0.2 s, 4 files", "Took ... s, 4 files"),
            ("pid ...", "no such file", "no such file"),
            ("...|3 passed|...", "x|4 passed|y|z", "...|4 passed|..."),
            ("a|b", "", ""),
            ("", "$ ls", "... ls"),
        ] {
            assert_eq!(
                accepted(&lines(written), &lines(printed)),
                lines(expected),
                "{written} and {printed}"
            );
        }
    }

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn what_was_accepted_passes(written in r"(a|b|速| |\.\.\.|\||\$){0,12}", printed in r"(a|b|速| |\.|\||\$){0,12}") {
            let (accepted, printed) = (accepted(&lines(&written), &lines(&printed)), lines(&printed));
            prop_assert!(align(&accepted, &printed).iter().all(|step| matches!(step, Step::Keep(_))), "{accepted:?}");
        }
    }
}
