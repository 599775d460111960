//! Reads region markers such as `ANCHOR: loop` and `#region loop`. Takes a source's text, and returns where
//! each region opens and closes.

use std::collections::BTreeMap;

use crate::base::limits;
use crate::base::text::diff::is_in_word;
use crate::base::text::{Lines, Text, pattern};

#[derive(Debug, Default)]
pub struct Regions {
    pub by_name: BTreeMap<String, Vec<Extent>>,
    /// The numbers of all marker lines, ascending.
    markers: Vec<usize>,
}

/// The lines of a region's two markers.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub start: usize,
    pub end: Option<usize>,
    pub is_anchor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Marker<'a> {
    Anchor(&'a str),
    AnchorEnd(&'a str),
    Region(&'a str),
    /// Closes the innermost open `#region` when it has no name.
    RegionEnd(&'a str),
}

impl Regions {
    /// `is_lenient` reads markers as mdBook does: only `ANCHOR` is one, and it need not be in a comment.
    pub fn of(text: &Text, is_lenient: bool) -> Self {
        let mut regions = Self::default();
        let mut nesting: Vec<(&str, usize)> = Vec::new();
        for number in 1..=text.line_count() {
            let line = text.line(number);
            let Some(marker) = (if is_lenient { lenient_marker(line) } else { marker(line) }) else {
                continue;
            };
            regions.markers.push(number);
            match marker {
                Marker::Anchor(name) => regions.open(name, number, true),
                Marker::AnchorEnd(name) => regions.close(name, number, |open| open.is_anchor),
                Marker::Region(name) => {
                    nesting.push((name, number));
                    regions.open(name, number, false);
                }
                Marker::RegionEnd(name) => {
                    // Regions may overlap, so a named end need not close the innermost.
                    let mut inside_out = nesting.iter().rev().take(limits::NESTING);
                    let up =
                        inside_out.position(|(open, _)| names(open).any(|open| open == name)).unwrap_or(0);
                    let Some(index) = nesting.len().checked_sub(up + 1) else { continue };
                    let (name, start) = nesting.remove(index);
                    regions.close(name, number, |open| open.start == start);
                }
            }
        }
        regions
    }

    /// The titles that a name may mean: itself, or else each title whose first word it is.
    pub fn titles_for(&self, name: &str) -> Vec<&str> {
        let titles = self.by_name.keys().map(String::as_str);
        let is_exact = self.by_name.contains_key(name);
        let is_meant =
            |title: &&str| if is_exact { *title == name } else { names(title).any(|it| it == name) };
        titles.filter(is_meant).collect()
    }

    /// The lines after `start` and before `end` that are no markers.
    pub fn lines_between(&self, start: usize, end: usize) -> Lines {
        (start + 1..end).filter(|number| !self.is_marker(*number)).collect()
    }

    pub fn is_marker(&self, number: usize) -> bool {
        self.markers.binary_search(&number).is_ok()
    }

    /// A region inside another of the same name adds nothing.
    fn open(&mut self, name: &str, start: usize, is_anchor: bool) {
        if name.is_empty() {
            return;
        }
        let extents = self.by_name.entry(name.into()).or_default();
        if extents.last().is_none_or(|last| last.end.is_some()) {
            extents.push(Extent { start, end: None, is_anchor });
        }
    }

    fn close(&mut self, name: &str, end: usize, is_its_start: impl Fn(&Extent) -> bool) {
        let last = self.by_name.get_mut(name).and_then(|extents| extents.last_mut());
        if let Some(open) = last.filter(|last| last.end.is_none() && is_its_start(last)) {
            open.end = Some(end);
        }
    }
}

/// `#region setup and more` answers to its whole title and to its first word.
fn names(title: &str) -> impl Iterator<Item = &str> {
    [title].into_iter().chain(title.split_whitespace().next()).filter(|name| !name.is_empty())
}

/// The marker on a line, if it is in a comment. Marker lines are hidden, so code such as `const ANCHOR: u8`
/// or `this.#region` must not pass for one.
fn marker(line: &str) -> Option<Marker<'_>> {
    if let Some(anchor) = lenient_marker(line) {
        let before = line[..line.find("ANCHOR")?].trim_end();
        let is_comment = before.ends_with(['/', '#', '*', '-', ';', '%', '!', '\''])
            || before.trim().eq_ignore_ascii_case("rem");
        return is_comment.then_some(anchor);
    }
    // Visual Basic writes `#Region "Title"` and `#End Region`.
    if line.contains('#')
        && let Some(found) =
            pattern!(r#"^\s*#(?i-u:region\s*"(?u:([^"]*))"|end\s+region)\s*(?:'.*)?$"#).captures(line)
    {
        return Some(found.get(1).map_or(Marker::RegionEnd(""), |title| Marker::Region(title.as_str())));
    }
    let at = line.find("region")?;
    let (before, name) = (&line[..at], &line[at + "region".len()..]);
    let (before, is_end) = before.strip_suffix("end").map_or((before, false), |before| (before, true));
    let leader = before.trim_end().trim_end_matches("pragma").trim_end().strip_suffix('#')?;
    let is_comment = leader.chars().all(|sign| sign.is_whitespace() || "/*#<!-;%{('".contains(sign));
    let is_apart = name.is_empty() || name.starts_with([' ', '\t', '*', '-', '\u{3000}']);
    let name =
        name.trim_end_matches(|sign: char| sign.is_whitespace() || "*/->})".contains(sign)).trim_start();
    // `# region is where we deploy` is a sentence, but `#region Public methods` is a marker.
    let is_sentence = before.ends_with("# ") && name.contains(' ');
    let is_name = name.is_empty() || name.starts_with(is_in_word);
    let marker = if is_end { Marker::RegionEnd(name) } else { Marker::Region(name) };
    (is_comment && is_apart && is_name && !is_sentence).then_some(marker)
}

fn lenient_marker(line: &str) -> Option<Marker<'_>> {
    let name_after = |word: &str| {
        let rest = line.split_once(word)?.1.trim_start();
        let end = rest.find(|sign| !is_in_word(sign) && sign != '-').unwrap_or(rest.len());
        let name =
            if rest[end..].starts_with('>') { rest[..end].trim_end_matches("--") } else { &rest[..end] };
        (!name.is_empty()).then_some(name)
    };
    line.contains("ANCHOR").then_some(())?;
    name_after("ANCHOR_END:").map(Marker::AnchorEnd).or_else(|| name_after("ANCHOR:").map(Marker::Anchor))
}
