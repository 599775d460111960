//! The format of `kaisetsu.lock`. Turns its text into pins, and pins into its text.
//!
//! Git merges line by line, so each pin is one line. A merge can then keep a pin or lose it, but never join
//! half of one to half of another.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::figure::FigurePin;
use super::pin::Pin;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Text;
use crate::chapters::load::{LOCK_FILE, toml_problem};

const VERSION: i64 = 3;
pub const UPGRADED_LOCK: &str =
    "kaisetsu.lock now has version 3. Everyone who builds this site needs a kaisetsu that reads it";
const HEADER: &str =
    "# What each excerpt quoted when its prose was last read. Written by `kaisetsu pin`; commit it.\n";

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    /// That of the file which it was read from.
    pub version: i64,
    /// Grouped by chapter, in the order of its excerpts. After a merge, a pin that both branches changed is
    /// here twice with the same id. We call those the versions of the pin.
    #[serde(rename = "excerpts")]
    pub pins: Vec<Pin>,
    #[serde(default)]
    pub figures: Vec<FigurePin>,
    #[serde(default)]
    pub values: Vec<ValuePin>,
    #[serde(default)]
    pub modules: Vec<ModulePin>,
}

/// Where a value stood that a calculator picks by counting, as in `occurrence = 2`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValuePin {
    /// The chapter, or the calculator's own file.
    pub chapter: String,
    pub file: String,
    pub selector: String,
    /// A hash of its line, the one above, and the symbol and blocks around them.
    pub place: String,
    /// `[2, 3]` is the second of three occurrences with that hash.
    pub copy: [usize; 2],
    /// How many occurrences the file had in all.
    pub occurrences: usize,
}

/// A wasm module that the author built: its path and hash, and those of each file that it was built from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModulePin {
    pub wasm: String,
    pub hash: String,
    pub sources: Vec<(String, String)>,
}

impl Lock {
    /// `None` for a lock of version 1. Version 2 is version 3 without some keys.
    pub fn parse(file: &Arc<Text>) -> Result<Option<Self>, Diagnostic> {
        let stored = toml::from_str::<Self>(&file.body);
        let version = stored.as_ref().map_or_else(
            |_| file.body.parse::<toml::Table>().ok()?.get("version")?.as_integer(),
            |stored| Some(stored.version),
        );
        match version.unwrap_or(VERSION) {
            1 => Ok(None),
            version @ (2 | VERSION) => {
                let mut lock = stored.map_err(|error| damaged(file, &error))?;
                lock.pins.iter_mut().for_each(|pin| pin.partial |= version < VERSION);
                Ok(Some(lock))
            }
            version => {
                let message = format!(
                    "this lock has version {version}, and this kaisetsu reads versions 1 to {VERSION}"
                );
                Err(Diagnostic::error("lock-version", message).in_file(LOCK_FILE).hint("upgrade kaisetsu"))
            }
        }
    }

    /// Whether a lock that can be read has an earlier version.
    pub fn is_outdated(file: &Text) -> bool {
        let version = file.body.lines().find_map(|line| line.strip_prefix("version")?.split_once('='));
        version.is_some_and(|(_, number)| number.trim().parse().is_ok_and(|it: i64| it < VERSION))
    }

    /// Git sees changes to neighbouring lines as a conflict, so a `#` line separates any two pins. An empty
    /// line would not do: git would pair it with one in a version 1 lock, and mix the two formats.
    pub fn to_text(&self) -> String {
        let mut text = format!("{HEADER}version = {VERSION}\nexcerpts = [\n");
        for pins in self.pins.chunk_by(|a, b| a.chapter == b.chapter) {
            text += &format!("# {}\n", pins[0].chapter.replace(char::is_control, " "));
            text.extend(pins.iter().map(entry));
        }
        text + &list("figures", &self.figures)
            + &list("values", &self.values)
            + &list("modules", &self.modules)
            + "]\n"
    }
}

pub fn invalid(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("lock-invalid", message)
}

pub fn damaged(file: &Arc<Text>, error: &toml::de::Error) -> Diagnostic {
    toml_problem("lock-invalid", file, error)
        .hint("restore the lock from version control, then run `kaisetsu pin`")
}

/// Closes the list before it, and leaves its own open.
fn list(name: &str, entries: &[impl Serialize]) -> String {
    let head = (!entries.is_empty()).then(|| format!("]\n{name} = [\n"));
    head.into_iter().chain(entries.iter().map(entry)).collect()
}

fn entry(entry: &impl Serialize) -> String {
    format!("{},\n#\n", one_line(entry))
}

/// Writes an entry as a TOML inline table on one line. The `toml` crate would spread a multi-line text over
/// several lines, so we use the JSON writer with TOML's punctuation. Both formats spell strings, numbers and
/// lists alike.
fn one_line(entry: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let mut writer = serde_json::Serializer::with_formatter(&mut bytes, InlineToml { is_in_key: false });
    entry.serialize(&mut writer).expect("strings, numbers and lists of them can all be written");
    // JSON leaves this control character as it is, and TOML forbids that.
    String::from_utf8_lossy(&bytes).replace('\u{7f}', "\\u007f")
}

struct InlineToml {
    is_in_key: bool,
}

impl serde_json::ser::Formatter for InlineToml {
    fn begin_object_key<W: ?Sized + std::io::Write>(
        &mut self,
        to: &mut W,
        first: bool,
    ) -> std::io::Result<()> {
        self.is_in_key = true;
        to.write_all(if first { b" " } else { b", " })
    }

    fn begin_object_value<W: ?Sized + std::io::Write>(&mut self, to: &mut W) -> std::io::Result<()> {
        self.is_in_key = false;
        to.write_all(b" = ")
    }

    fn end_object<W: ?Sized + std::io::Write>(&mut self, to: &mut W) -> std::io::Result<()> {
        to.write_all(b" }")
    }

    fn begin_string<W: ?Sized + std::io::Write>(&mut self, to: &mut W) -> std::io::Result<()> {
        to.write_all(if self.is_in_key { b"" } else { b"\"" })
    }

    fn end_string<W: ?Sized + std::io::Write>(&mut self, to: &mut W) -> std::io::Result<()> {
        self.begin_string(to)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::PinnedPart;
    use super::*;
    use crate::base::seeded::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_text_is_read_back_whole_even_from_a_crlf_checkout(
            text in "[a \"'\\\\/\t\r\n\u{1}\u{8}\u{7f}\u{feff}速😀]{0,20}",
        ) {
            let parts = vec![PinnedPart { text: text.clone(), ..PinnedPart::default() }];
            let lock = Lock { pins: vec![Pin { chapter: text, parts, ..Pin::default() }], ..Lock::default() };
            let saved = Text::new(LOCK_FILE, &lock.to_text().replace('\n', "\r\n"));
            prop_assert_eq!(saved.line_count(), 7);
            prop_assert_eq!(Lock::parse(&saved).unwrap().unwrap().pins, lock.pins);
        }
    }
}
