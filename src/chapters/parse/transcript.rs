//! Recognises transcripts. Takes a fence, and returns a `Transcript` if its first line says `console test`.

use super::RawFence;
use crate::base::text::{Passage, Place, Written};
use crate::sources::languages::{Facts, SESSION, SHELL};

/// Only `kaisetsu test` reads it. On the page it is an ordinary fence.
#[derive(Clone, Debug)]
pub struct Transcript {
    /// The fence's first line.
    pub place: Place,
    pub timeout: Option<Written<String>>,
    pub body: Passage,
}

pub fn transcript(fence: &RawFence) -> Option<Transcript> {
    Facts::named(fence.word()).filter(|facts| [SESSION.name, SHELL.name].contains(&facts.name))?;
    let options = fence.options().ok()?;
    let says_test = |words: &str| words.split(',').any(|word| word.eq_ignore_ascii_case("test"));
    options.iter().find(|option| option.key.is_none() && says_test(&option.value.value))?;
    let timeout = options.into_iter().find(|option| option.has_key("timeout")).map(|option| option.value);
    Some(Transcript { place: fence.place.clone(), timeout, body: fence.body.clone() })
}
