//! The format of `kaisetsu.lock`. Its text in and pins out, and the reverse.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::surroundings::Surroundings;
use crate::cache::Cache;
use crate::diagnostic::Diagnostic;
use crate::excerpt::{Request, reads_as};
use crate::load::{Disk, toml_problem};
use crate::text::{LineRange, Lines, Text};
use crate::{limits, site_path};

pub const LOCK_FILE: &str = "kaisetsu.lock";
const VERSION: i64 = 1;
const HEADER: &str =
    "# What each excerpt quoted when its prose was last read. Written by `kaisetsu pin`; commit it.\n";

/// A source's path, and the spelling of a selector.
pub type Key = (String, String);

pub fn key_of(request: &Request) -> Key {
    (site_path::join("", &request.path.value), request.selector.to_string())
}

#[derive(Debug, Default)]
pub struct Lock(pub BTreeMap<Key, Pin>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub file: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub selector: String,
    /// The numbered marks of a selector that has no numbers itself. Only these move with the code.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub marks: BTreeSet<String>,
    /// For `lines=`: what led up to each excerpt when it was pinned. It tells whose numbers are whose.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leads: Vec<String>,
    #[serde(rename = "part")]
    pub parts: Vec<PinnedPart>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PinnedPart {
    /// Where the text stood, for `marks`.
    #[serde(default, with = "ranges", skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<LineRange>,
    /// For `lines=`, which has only the text to go by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub around: Option<Surroundings>,
    /// When the file held the text again: how much of `around` the most similar copy had too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub twin: Option<usize>,
    /// For `lines=`: how much deeper the part is indented than the whole excerpt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub indent: Option<NonZeroUsize>,
    /// Without common indentation.
    pub text: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<P> {
    version: i64,
    #[serde(rename = "excerpt", default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pins: Vec<P>,
}

impl Lock {
    /// Nothing for a site that has none.
    pub fn read(disk: &Disk, cache: &Cache) -> Result<Option<Self>, Diagnostic> {
        if !disk.is_file(LOCK_FILE) {
            return Ok(None);
        }
        let file = disk.text_within(LOCK_FILE, limits::LOCK_BYTES)?;
        // JSON is read far faster than TOML and, unlike the cache's own format, lets a pin leave keys out.
        let as_json = || serde_json::to_string(&Self::parse(&file).ok()?.0.values().collect::<Vec<_>>()).ok();
        let pins =
            cache.remember(("lock", &file.body), as_json).and_then(|it| serde_json::from_str(&it).ok());
        pins.map_or_else(|| Self::parse(&file), |pins| Ok(Self::of(pins))).map(Some)
    }

    fn of(pins: Vec<Pin>) -> Self {
        Self(pins.into_iter().map(|pin| (pin.key(), pin)).collect())
    }

    pub fn parse(file: &Arc<Text>) -> Result<Self, Diagnostic> {
        let stored = toml::from_str::<Stored<Pin>>(&file.body);
        let version = stored.as_ref().map_or_else(
            |_| file.body.parse::<toml::Table>().ok()?.get("version")?.as_integer(),
            |stored| Some(stored.version),
        );
        if let Some(version) = version.filter(|version| *version != VERSION) {
            let message =
                format!("this lock has version {version}, and this kaisetsu reads version {VERSION}");
            return Err(Diagnostic::error("lock-version", message)
                .in_file(LOCK_FILE)
                .hint("upgrade kaisetsu"));
        }
        let stored = stored.map_err(|error| {
            let hint = "restore it from version control; in a merge conflict, take each `lines=` in the lock and in its chapter from the same side";
            toml_problem("lock-invalid", file, &error).hint(hint)
        })?;
        Ok(Self::of(stored.pins))
    }

    pub fn to_text(&self) -> String {
        let mut pins: Vec<_> = self.0.values().collect();
        pins.sort_by(|a, b| a.order().cmp(&b.order()));
        let body = toml::to_string(&Stored { version: VERSION, pins });
        HEADER.to_owned() + &body.expect("strings, numbers and lists of them are all TOML")
    }
}

impl Pin {
    pub fn key(&self) -> Key {
        (self.file.clone(), self.selector.clone())
    }

    pub fn has_text_of(&self, parts: &[Lines], text: &Text) -> bool {
        self.parts.len() == parts.len()
            && self.parts.iter().zip(parts).all(|(pinned, part)| reads_as(text, part, &pinned.text))
    }

    /// Line ranges go by their text, so that a pin keeps its place in the lock when its code moves.
    fn order(&self) -> impl Ord + '_ {
        let name = if self.selector.starts_with("lines=") { "lines=" } else { &self.selector };
        let parts: Vec<_> = self.parts.iter().map(|part| (&part.text, &part.around)).collect();
        (&self.file, name, parts, &self.selector)
    }
}

/// `10-24,30`
mod ranges {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::text::{LineRange, Lines};

    pub fn serialize<S: Serializer>(ranges: &[LineRange], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&ranges.iter().copied().collect::<Lines>())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<LineRange>, D::Error> {
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let range = LineRange::new(first.parse().ok()?, last.parse().ok()?);
            (0 < range.first && range.first <= range.last && range.last <= crate::limits::SOURCE_LINES)
                .then_some(range)
        };
        let ranges: Option<_> = String::deserialize(deserializer)?.split(',').map(range).collect();
        ranges.ok_or_else(|| D::Error::custom("these are not line ranges"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_text_is_read_back_whole_even_from_a_crlf_checkout(text in "[a \"'\\\\\t\r\n\u{1}\u{feff}速]{0,20}") {
            let parts = vec![PinnedPart { text, lines: vec![LineRange::new(2, 4)], ..PinnedPart::default() }];
            let pin = Pin { file: "g".into(), parts, ..Pin::default() };
            let lock = Lock([(("g".into(), String::new()), pin)].into());
            let saved = Text::new(LOCK_FILE, &lock.to_text().replace('\n', "\r\n"));
            prop_assert_eq!(Lock::parse(&saved).unwrap().0, lock.0);
        }
    }
}
