//! The types that `locate` returns: where an excerpt's lines are, and how they compare with its pin.

use std::sync::Arc;

use super::likeness::resembles;
use crate::base::cache::Cache;
use crate::base::text::Lines;
use crate::checks::review::lock::{Pin, PinnedPart};
use crate::sources::excerpt::{Selector, dedented};
use crate::sources::files::Source;

pub struct Located {
    pub source: Arc<Source>,
    /// `source` is not the file that the chapter names.
    pub is_in_another_file: bool,
    /// The lines of each range, symbol or region of the selector.
    pub parts: Vec<Lines>,
    /// The corrected selector, if a name or a count in the chapter's is out of date.
    pub selector: Option<Selector>,
    pub state: State,
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    /// The excerpt has no pin.
    New,
    Same,
    /// Only layout and comments differ.
    Restyled,
    /// The lines are our best guess at what the pinned code became.
    Changed(Cause),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Text,
    /// Only layout and comments differ, but `review = "text"` makes that a change.
    Style,
    /// Only layout and comments differ, but that moves a note or a mark to another line.
    Note,
    /// Only layout and comments differ, but this comment mattered.
    Comment(String),
    /// The selector was edited. The pinned code stands at these lines, if it was found.
    Edited(Option<Lines>),
    // For the causes below, the text is the same but its place is not.
    Symbol {
        was: String,
        now: String,
    },
    Block,
    /// A condition above the code changed, as this sentence says.
    Condition(String),
    Inert,
    Order,
    /// The file has this text several times, and these lines seem to be another copy.
    LookAlike,
    /// The text was found in another file, but that looks like a backup that had it all along.
    CopiedFile,
}

impl State {
    /// The state of an excerpt is the worst of its parts'.
    pub fn worst(states: impl IntoIterator<Item = Self>) -> Self {
        let gravity = |state: &Self| match state {
            Self::New | Self::Same => 0,
            Self::Restyled => 1,
            Self::Changed(Cause::Text) => 3,
            Self::Changed(_) => 2,
        };
        states.into_iter().max_by_key(gravity).unwrap_or(Self::Same)
    }

    pub fn is_changed(&self) -> bool {
        matches!(self, Self::Changed(_))
    }
}

impl Located {
    /// In the file and by the selector that the chapter has.
    pub fn new(source: Arc<Source>, parts: Vec<Lines>, state: State) -> Self {
        Self { source, is_in_another_file: false, parts, selector: None, state }
    }

    pub fn text(&self) -> String {
        self.parts.iter().map(|part| dedented(&self.source.text, part)).collect()
    }

    /// Whether the file no longer has the pinned code in any form, so that it may be in another.
    pub(super) fn has_lost(&self, pin: &Pin, cache: &Cache) -> bool {
        let symbols = || self.source.symbols(cache).unwrap_or_default();
        let is_defined = |name: &&str| symbols().iter().any(|it| it.name == *name && !it.is_declaration);
        let names: Vec<_> = pin.parts.iter().filter_map(PinnedPart::symbol).collect();
        let is_there = || {
            if names.is_empty() { resembles(&pin.text(), &self.text()) } else { names.iter().all(is_defined) }
        };
        self.state.is_changed() && !is_there()
    }
}
