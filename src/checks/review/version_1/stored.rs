//! The format of a version 1 lock. Takes its text, and returns its pins, each of which serves all the excerpts with
//! its file and selector.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::{Lines, Place, Text};
use crate::checks::review::lock::{
    Hashes, Pin, PinnedPart, Repeated, Surroundings, damaged, invalid, ranges,
};
use crate::sources::files::Fingerprint;

/// A version 1 pin. It has no chapter, id or prose.
pub struct SharedPin {
    pub pin: Pin,
    /// For `lines=`: the `line_above` of each excerpt that used the pin.
    pub lines_above: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(default)]
    excerpt: Vec<StoredPin>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPin {
    file: Spanned<String>,
    #[serde(default)]
    selector: String,
    #[serde(default)]
    marks: Vec<String>,
    #[serde(default, rename = "leads")]
    lines_above: Vec<String>,
    part: Vec<StoredPart>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPart {
    #[serde(default, with = "ranges")]
    lines: Lines,
    around: Option<StoredSurroundings>,
    /// For text that stood twice, how well its most similar copy agreed with `around`: one point for each
    /// neighbouring line, and `BLOCK_POINTS` for each enclosing one.
    #[serde(rename = "twin")]
    best_copy: Option<usize>,
    #[serde(default)]
    indent: usize,
    text: String,
}

const BLOCK_POINTS: usize = 10;

/// Three lists of line hashes, stored as `ABOVE | BELOW in ENCLOSING`.
#[derive(Default, Deserialize)]
#[serde(try_from = "String")]
struct StoredSurroundings([Hashes; 3]);

impl TryFrom<String> for StoredSurroundings {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (sides, enclosing) = text.split_once("in").unwrap_or((&text, ""));
        let (above, below) = sides.split_once('|').ok_or("these are not the hashes of surrounding lines")?;
        let read = |side: &str| {
            let Hashes(hashes) = side.to_owned().try_into()?;
            Ok::<_, Self::Error>(Hashes(hashes.into_iter().filter(|hash| hash.has_word()).collect()))
        };
        Ok(Self([read(above)?, read(below)?, read(enclosing)?]))
    }
}

pub fn parse(file: &Arc<Text>) -> Result<Vec<SharedPin>, Diagnostic> {
    let stored: Stored = toml::from_str(&file.body).map_err(|error| damaged(file, &error))?;
    let mut seen = HashSet::new();
    if let Some(pin) = stored.excerpt.iter().find(|pin| !seen.insert((pin.file.get_ref(), &pin.selector))) {
        let excerpt = shorten(format!("{} {}", pin.file.get_ref(), pin.selector).trim_end());
        return Err(invalid(format!("kaisetsu.lock has duplicate entries for `{excerpt}`"))
            .at(&file.place(pin.file.span()))
            .hint("delete the `[[excerpt]]` whose text the chapters do not mean, then run `kaisetsu pin`"));
    }
    let mut pins: Vec<_> = stored.excerpt.into_iter().map(convert).collect();
    Pin::note_copies(pins.iter_mut().map(|it| &mut it.pin));
    Ok(pins)
}

fn convert(StoredPin { file, selector, marks, lines_above, part }: StoredPin) -> SharedPin {
    let parts = part.into_iter().map(convert_part).collect();
    let pin = Pin { file: file.into_inner(), selector, marks, partial: true, parts, ..Pin::default() };
    SharedPin { pin, lines_above }
}

fn convert_part(StoredPart { lines, around, best_copy, indent, text }: StoredPart) -> PinnedPart {
    let StoredSurroundings([above, below, blocks]) = around.unwrap_or_default();
    let in_block = blocks.0.len() * BLOCK_POINTS;
    let repeated = best_copy.map(|points| match points {
        _ if points >= in_block + above.0.len() + below.0.len() => Repeated::WithNeighbours,
        _ if points >= in_block => Repeated::InBlock,
        _ => Repeated::InFile,
    });
    let around = Surroundings { above, below, blocks, repeated, inert: true, ..Surroundings::default() };
    PinnedPart { text, indent, lines, code: None, around }
}

/// How version 1 told the excerpts of one pin apart: a hash of the nearest line of the chapter above each.
pub fn line_above(place: &Place) -> String {
    let opens_a_fence = |line: &str| line.starts_with(['`', '~']) && line.contains(char::is_alphanumeric);
    let above = (1..place.line()).rev().map(|number| place.text.line(number).trim());
    let line = above.take(3).find(|line| !line.is_empty() && !opens_a_fence(line));
    Fingerprint::of(line.unwrap_or_default()).to_string()
}
