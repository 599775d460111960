//! Lets a diff show a file or a symbol as added or deleted. Takes one side of the diff, and returns its
//! lines, with no lines for what only the other side has.
//!
//! Both sides must name the same thing, and the other side must have it, so a typo on one side stays an
//! error.

use super::locate::{Located, State, one_by_one};
use super::usage::Use;
use crate::base::site_path;
use crate::base::text::Lines;
use crate::sources::excerpt::{Request, Selector, select};
use crate::sources::files::{Source, Sources};

/// Returns `None` unless this side lacks a file, symbol or region that the other side has.
pub fn side(usage: &Use, sources: &Sources) -> Option<Located> {
    let own = usage.request;
    let other = usage.block.requests().find(|it| !std::ptr::eq(*it, own))?;
    (own.selector.to_string() == other.selector.to_string()).then_some(())?;
    let [ours, theirs] = [own, other].map(|side| sources.at(side.at.as_ref()).ok());
    let (ours, theirs) = (ours?, theirs?);
    let there = theirs.get(&other.path.value, &other.place).ok()?;
    let source = match usage.source(sources) {
        Err(problem) if problem.code == "source-missing" && is_counterpart(own, other, &ours) => {
            ours.stand_in(&own.path.value)
        }
        found => found.ok()?,
    };
    let (mut parts, mut is_absent) = (Vec::new(), false);
    for selector in one_by_one(&own.selector) {
        match lines(&selector, &source, sources)? {
            Some(lines) => parts.extend(lines),
            None => {
                lines(&selector, &there, sources)??;
                is_absent = true;
                parts.push(Lines::default());
            }
        }
    }
    is_absent.then(|| Located::new(source, parts, State::New))
}

/// The lines that `selector` picks. `Some(None)` means that the file, symbol or region is missing, and `None`
/// that there is some other problem.
fn lines(selector: &Selector, source: &Source, sources: &Sources) -> Option<Option<Vec<Lines>>> {
    match select(selector, source, sources.cache) {
        _ if source.is_stand_in => Some(None),
        Err(problem) => matches!(problem.code, "symbol-missing" | "region-missing").then_some(None),
        Ok(parts) => Some(Some(parts)),
    }
}

/// Whether a missing file is just the other side's file at another step: the same path at another revision,
/// or in another folder that exists, like `steps/2/a.js` for `steps/3/a.js`.
fn is_counterpart(own: &Request, other: &Request, sources: &Sources) -> bool {
    let [own, other] = [own, other].map(|side| site_path::join("", &side.path.value));
    let shared = own.rsplit('/').zip(other.rsplit('/')).take_while(|(a, b)| a == b).count();
    let folder = own.rsplitn(shared + 1, '/').nth(shared).unwrap_or_default();
    shared > 0 && sources.is_folder(folder)
}
