//! What the lock records of one excerpt. `docs/pins.md` describes each key for authors.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::base::text::{LineRange, Lines};
use crate::checks::review::groups::Groups;
use crate::sources::files::{CodeHash, Fingerprint};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub chapter: String,
    /// Stays with the excerpt, so that after a merge two versions of one pin are known as such.
    pub id: String,
    /// The end of the paragraph that introduces the excerpt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prose: String,
    pub file: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub selector: String,
    /// The marks that are written as line numbers, such as `3-4`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<String>,
    /// What the chapter said before `pin` last rewrote it. An editor that had it open may save that back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub was: Option<Spelling>,
    /// The excerpt was ambiguous when `pin` last ran, and the author has not yet said which code it means.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unconfirmed: bool,
    /// The pin comes from a lock of version 1 or 2, and so says nothing of the conditions above its code.
    #[serde(default, skip_serializing_if = "is_default")]
    pub partial: bool,
    /// Other files that had the same code already. Finding it in one of them does not mean that it moved
    /// there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub copies_in: Vec<String>,
    /// One for each range, symbol or region of the selector.
    pub parts: Vec<PinnedPart>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spelling {
    pub selector: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PinnedPart {
    /// The code as the page shows it, without the indentation that its lines share.
    pub text: String,
    /// How many bytes of indentation were taken off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub indent: usize,
    /// Where the text stood. Only numbered marks need it.
    #[serde(default, with = "ranges", skip_serializing_if = "is_default")]
    pub lines: Lines,
    /// A hash of the text without comments and layout.
    #[serde(default, skip_serializing_if = "is_default")]
    pub code: Option<CodeHash>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub around: Surroundings,
}

/// What tells a piece of code from another with the same text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Surroundings {
    /// The innermost symbol that holds the code, or `""` at the top level. `None` if the file's symbols are
    /// unknown.
    #[serde(skip_serializing_if = "is_default")]
    pub symbol: Option<String>,
    /// The code is all of that symbol.
    #[serde(skip_serializing_if = "is_default")]
    pub whole: bool,
    /// The first line of each block around the code, such as an `if`, from the innermost out to the symbol.
    #[serde(skip_serializing_if = "is_default")]
    pub blocks: Hashes,
    /// The neighbouring lines, nearest first.
    #[serde(skip_serializing_if = "is_default")]
    pub above: Hashes,
    #[serde(skip_serializing_if = "is_default")]
    pub below: Hashes,
    /// Each test that the code stands in a branch of, such as `if (hp < 0)`, innermost first.
    #[serde(skip_serializing_if = "is_default")]
    pub conditions: Vec<String>,
    /// The tests of earlier ways out, such as `if (!user) return`, and the heads of loops.
    #[serde(skip_serializing_if = "is_default")]
    pub guards: Hashes,
    /// At the top level of a script: the statements that the code runs after, and those that it runs before.
    #[serde(skip_serializing_if = "is_default")]
    pub after: Hashes,
    #[serde(skip_serializing_if = "is_default")]
    pub before: Hashes,
    /// The code could not run, as in a comment, or that is unknown. Otherwise it is a change if it stops
    /// running.
    #[serde(skip_serializing_if = "is_default")]
    pub inert: bool,
    /// If the file had the same text elsewhere: how close the most similar copy was.
    #[serde(skip_serializing_if = "is_default")]
    pub repeated: Option<Repeated>,
    /// For text that its own block repeats: `[2, 3]` is the second of three copies.
    #[serde(skip_serializing_if = "is_default")]
    pub copy: Option<[usize; 2]>,
}

/// What a copy of the pinned text shared with it. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Repeated {
    InFile,
    InSymbol,
    InBlock,
    WithNeighbours,
}

/// Hashes of lines, stored with spaces between them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hashes(pub Vec<Fingerprint>);

impl Pin {
    /// The most files that `copies_in` lists.
    pub const MOST_COPIES: usize = 16;

    /// The ranges of a `lines=` selector: `3-4` and `9` for `lines=3-4,9`.
    pub fn ranges(&self) -> impl Iterator<Item = &str> {
        let list = self.selector.strip_prefix("lines=").and_then(|rest| rest.split(' ').next());
        list.into_iter().flat_map(|list| list.split(','))
    }

    /// Fills in `copies_in` from each other, for pins that were all made at one time.
    pub fn note_copies<'a>(pins: impl Iterator<Item = &'a mut Self>) {
        for pins in Groups::of(pins.map(|pin| (pin.text(), pin))).0.into_values() {
            let files: BTreeSet<_> = pins.iter().map(|pin| pin.file.clone()).collect();
            for pin in pins {
                pin.copies_in =
                    files.iter().filter(|file| **file != pin.file).take(Self::MOST_COPIES).cloned().collect();
            }
        }
    }

    /// Gives an id to each pin that has none or repeats one. The id is a hash of the pin's content, so two
    /// branches that add the same excerpt write the same line.
    pub fn with_unique_ids(mut pins: Vec<Self>) -> Vec<Self> {
        let mut taken = HashSet::new();
        let lacking: Vec<_> =
            pins.iter_mut().filter(|pin| pin.id.is_empty() || !taken.insert(pin.id.clone())).collect();
        let mut repeats = BTreeMap::new();
        for pin in lacking {
            let hash = xxh3_64(
                [&*pin.chapter, &pin.prose, &pin.file, &pin.selector, &pin.text()].join("\n").as_bytes(),
            ) as u32;
            let attempts = repeats.entry(hash).or_insert(0..u32::MAX);
            let mut ids = attempts.map(|attempt| format!("{:08x}", hash.wrapping_add(attempt)));
            pin.id = ids.find(|id| taken.insert(id.clone())).unwrap_or_default();
        }
        pins
    }

    /// Whether a file may have had the code all along. A full list may lack some that did.
    pub fn had_copy_in(&self, path: &str) -> bool {
        self.copies_in.len() >= Self::MOST_COPIES || self.copies_in.iter().any(|it| it == path)
    }

    /// Whether the two differ in no more than layout and comments.
    pub fn has_code_of(&self, other: &Self) -> bool {
        let is_same =
            |(a, b): (&PinnedPart, &PinnedPart)| a.text == b.text || a.code.is_some() && a.code == b.code;
        self.parts.len() == other.parts.len() && self.parts.iter().zip(&other.parts).all(is_same)
    }

    pub fn text(&self) -> String {
        self.parts.iter().map(|part| part.text.as_str()).collect()
    }
}

impl PinnedPart {
    /// The name of the definition that is known to hold the code.
    pub fn symbol(&self) -> Option<&str> {
        self.around.symbol.as_deref().filter(|name| !name.is_empty())
    }
}

impl From<Hashes> for String {
    fn from(Hashes(hashes): Hashes) -> Self {
        hashes.iter().map(Fingerprint::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Hashes {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let read = |hash| u32::from_str_radix(hash, 16).ok().map(Fingerprint);
        text.split_whitespace()
            .map(read)
            .collect::<Option<_>>()
            .map(Self)
            .ok_or("these are not hashes of lines")
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Stores `Lines` as a text such as `10-24,30`.
pub mod ranges {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{LineRange, Lines};

    pub fn serialize<S: Serializer>(lines: &Lines, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(lines)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Lines, D::Error> {
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let range = LineRange::new(first.parse().ok()?, last.parse().ok()?);
            (0 < range.first && range.first <= range.last && range.last <= crate::base::limits::SOURCE_LINES)
                .then_some(range)
        };
        let lines: Option<_> = String::deserialize(deserializer)?.split(',').map(range).collect();
        lines.ok_or_else(|| D::Error::custom("these are not line ranges"))
    }
}
