//! The pins that may belong to one excerpt, and the evidence that both kinds of matching use.

use xxhash_rust::xxh3::xxh3_64;

use super::super::lock::Pin;
use super::super::usage::Use;
use crate::sources::excerpt::{dedented, select};
use crate::sources::files::Sources;

/// The most pins that one excerpt is offered. With this many it is in doubt anyway.
pub const MOST_CANDIDATES: usize = 8;

/// The pins that may belong to an excerpt. If there are several, or if it may be new, the review tries each,
/// and asks the author if they show different lines.
#[derive(Clone, Default)]
pub struct Pairing<'a> {
    /// Empty for a new excerpt.
    pub pins: Vec<&'a Pin>,
    pub may_be_new: bool,
    /// The pins are those of another excerpt, which this one copies or translates.
    pub is_copy: bool,
}

impl<'a> Pairing<'a> {
    pub fn sure(pins: Vec<&'a Pin>) -> Self {
        Self { pins, ..Self::default() }
    }
}

/// What may show that a pin is an excerpt's. Each is compared many times, so it is kept as a hash.
pub struct Evidence {
    pub spelling: Option<u64>,
    /// A pin's spelling before `pin` last rewrote it. An excerpt's is the one that it has.
    pub earlier_spelling: Option<u64>,
    pub prose: Option<u64>,
    pub text: Option<u64>,
}

impl Evidence {
    pub fn of_use(usage: &Use, sources: &Sources) -> Self {
        Self::new(&usage.file, [Some(&usage.selector); 2], &usage.prose, text_as_written(usage, sources))
    }

    pub fn of_pin(pin: &Pin) -> Self {
        let selectors = [Some(&pin.selector), pin.was.as_ref().map(|was| &was.selector)];
        Self::new(&pin.file, selectors, &pin.prose, Some(pin.text()))
    }

    fn new(file: &str, selectors: [Option<&String>; 2], prose: &str, text: Option<String>) -> Self {
        let hash = |text: &str| xxh3_64(text.as_bytes());
        let [spelling, earlier_spelling] = selectors.map(|it| Some(hash(&format!("{file}\n{}", it?))));
        let prose = (!prose.is_empty()).then(|| hash(prose));
        Self { spelling, earlier_spelling, prose, text: text.as_deref().map(hash) }
    }
}

/// What a selector names if it is taken as written, in the form of `Pin::text`.
pub fn text_as_written(usage: &Use, sources: &Sources) -> Option<String> {
    let source = usage.source(sources).ok()?;
    let parts = select(&usage.request.selector, &source, sources.cache).ok()?;
    Some(parts.iter().map(|part| dedented(&source.text, part)).collect())
}

/// Whether one is the other after a small edit, such as a mended typo.
pub fn is_similar_prose(a: &str, b: &str) -> bool {
    const SLIP: usize = 3;
    a == b
        || strsim::osa_distance(a, b)
            <= SLIP.max(a.chars().count() * 3 / 10).min(a.chars().count().min(b.chars().count()) / 2)
}
