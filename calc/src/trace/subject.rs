//! What a trace is shown on: an excerpt's lines, the shape of their code, and the variables to draw. The builder
//! writes this as JSON, and the viewer reads the same text in the build and in the page.

use serde::{Deserialize, Serialize};

use super::datum::Datum;
use crate::model::filled;
use crate::prelude::*;

/// The shape of a file's traced code, which no single run reveals. Each pair is a first and a last line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// All that would report its first line if it ran. What never does is shown as skipped.
    pub statements: Vec<(u32, u32)>,
    /// From the head to the end of the body. Each run of the first line may start a turn.
    pub loops: Vec<(u32, u32)>,
}

/// `watch="items[low,high]"`: a variable to draw, and those that index it.
#[derive(Clone, Debug, PartialEq)]
pub struct Watch {
    pub name: String,
    pub pointers: Vec<String>,
}

pub struct Subject {
    /// In rising order.
    pub lines: Vec<usize>,
    pub statements: Vec<(usize, usize)>,
    pub loops: Vec<(usize, usize)>,
    /// Each is a [`Watch`] as a pair.
    watches: Datum,
    words: Datum,
    pub language: Language,
}

/// Decides how `true` and `null` are spelled, and what an index into a text counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    JavaScript,
    Python,
    Rust,
}

impl Subject {
    pub fn of(json: &Datum) -> Option<Self> {
        let mut lines = Vec::new();
        for (first, last) in ranges(json.field("lines")?)? {
            (first..last + 1).for_each(|line| lines.push(line));
        }
        let outline = json.field("outline")?;
        Some(Self {
            lines,
            statements: ranges(outline.field("statements")?)?,
            loops: ranges(outline.field("loops")?)?,
            watches: json.field("watches")?.clone(),
            words: json.field("words")?.clone(),
            language: match json.field("extension")?.as_str() {
                "py" => Language::Python,
                "rs" => Language::Rust,
                _ => Language::JavaScript,
            },
        })
    }

    /// Where a line is among the excerpt's.
    pub fn row(&self, line: usize) -> Option<usize> {
        self.lines.binary_search(&line).ok()
    }

    /// The first line of the innermost statement that covers a line.
    pub fn statement_at(&self, line: usize) -> Option<usize> {
        self.statements.iter().filter(|(first, last)| *first <= line && line <= *last).map(|it| it.0).max()
    }

    /// The name of each watched variable, with the list of its pointers' names.
    pub fn watches(&self) -> impl Iterator<Item = (&str, &Datum)> {
        self.watches.entries().iter().filter_map(|(_, it)| Some((it.at(0)?.as_str(), it.at(1)?)))
    }

    pub fn word(&self, key: &str, values: &[&str]) -> String {
        filled(self.words.field(key).map_or(key, Datum::as_str), values)
    }
}

fn ranges(list: &Datum) -> Option<Vec<(usize, usize)>> {
    let mut ranges = Vec::new();
    for (_, pair) in list.entries() {
        ranges.push((pair.at(0)?.as_index()?, pair.at(1)?.as_index()?));
    }
    Some(ranges)
}
