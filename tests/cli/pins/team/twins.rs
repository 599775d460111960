//! Where equal lines meet, other edits would have left the very same bytes: nothing says which of two equal lines is
//! the new one. A page cannot be false after one history and true after the other, so either is right.

use super::project::{Excerpt, Line, Project};

/// The excerpt on each other run of lines that a shortest diff from an `earlier` state takes its own lines for.
pub fn twins(excerpt: &Excerpt, earlier: &[Project], now: &Project) -> Vec<Excerpt> {
    let (own, mut found) = (&excerpt.lines[..], Vec::new());
    for old in earlier.iter().flat_map(Project::functions).map(|it| &it.0) {
        let Some(from) = old.windows(own.len()).position(|it| it == own) else { continue };
        let Some(new) = now.functions().into_iter().map(|it| &it.0).find(|it| it[0] == old[0]) else {
            continue;
        };
        for (to, twin) in new.windows(own.len()).enumerate().filter(|(_, it)| kept(own, it) == own.len()) {
            let around =
                kept(&old[..from], &new[..to]) + kept(&old[from + own.len()..], &new[to + own.len()..]);
            if twin != own && around + own.len() == kept(old, new) {
                let mark = own.iter().position(|it| Some(it.id) == excerpt.mark).map(|at| twin[at].id);
                found.push(Excerpt { lines: twin.to_vec(), mark, ..excerpt.clone() });
            }
        }
    }
    found
}

/// How many lines a shortest diff keeps.
fn kept(old: &[Line], new: &[Line]) -> usize {
    match (old, new) {
        ([a, old @ ..], [b, new @ ..]) if a.text == b.text => 1 + kept(old, new),
        ([_, old_rest @ ..], [_, new_rest @ ..]) => kept(old_rest, new).max(kept(old, new_rest)),
        _ => 0,
    }
}
