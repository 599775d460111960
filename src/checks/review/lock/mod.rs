//! The format of `kaisetsu.lock`. Turns its text into pins, and pins into its text.
//!
//! Git merges line by line, so each pin is one line. A merge can then keep a pin or lose it, but never join
//! half of one to half of another.

mod merge;
mod pin;
mod version_1;

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use pin::{Hashes, Part, Pin, Repeated, Spelling, Surroundings};
pub use version_1::{SharedPin, line_above};

use crate::base::cache::Cache;
use crate::base::diagnostic::Diagnostic;
use crate::base::disk::Disk;
use crate::base::limits;
use crate::base::text::Text;
use crate::chapters::load::{LOCK_FILE, toml_problem};

const VERSION: i64 = 2;
const HEADER: &str =
    "# What each excerpt quoted when its prose was last read. Written by `kaisetsu pin`; commit it.\n";

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    /// Grouped by chapter, in the order of its excerpts. After a merge, a pin that both branches changed is
    /// here twice with the same id. We call those the versions of the pin.
    pub pins: Vec<Pin>,
    /// The pins of a version 1 lock, which belong to no one chapter.
    pub shared_pins: Vec<SharedPin>,
    pub values: Vec<ValuePin>,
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: i64,
    excerpts: Vec<Pin>,
    #[serde(default)]
    values: Vec<ValuePin>,
    #[serde(default)]
    modules: Vec<ModulePin>,
}

impl Lock {
    /// Reads the lock for a build, and refuses one that a merge left unsettled. `None` if the site has no
    /// lock.
    pub fn read(disk: &Disk, cache: &Cache) -> Result<Option<Self>, Diagnostic> {
        let Some(file) = file(disk)? else { return Ok(None) };
        // Cache the lock as JSON, which parses far faster than TOML. The cache's own format would not do,
        // because it cannot leave out keys as a pin does.
        let as_json = || serde_json::to_string(&Self::settled(&file).ok()?).ok();
        let cached = cache.remember(("lock", &file.body), as_json);
        cached
            .and_then(|it| serde_json::from_str(&it).ok())
            .map_or_else(|| Self::settled(&file), Ok)
            .map(Some)
    }

    /// Reads the lock for `pin`. If it has a merge conflict, the result has the pins of both sides.
    pub fn read_for_pinning(disk: &Disk) -> Result<Self, Diagnostic> {
        let Some(file) = file(disk)? else { return Ok(Self::default()) };
        let Some([ours, theirs]) = merge::sides(&file) else { return Self::parse(&file) };
        match Self::parse(&ours).and_then(|ours| Ok(merge::union(ours, Self::parse(&theirs)?))) {
            // If the file also parses with its markers, they are inside the text of a version 1 pin, and may
            // be quoted code. Keep that reading too.
            Ok(both) => Ok(merge::union(both, Self::parse(&file).unwrap_or_default())),
            Err(problem) => Self::parse(&file).map_err(|_| problem),
        }
    }

    fn settled(file: &Arc<Text>) -> Result<Self, Diagnostic> {
        let hint = "run `kaisetsu pin`, which settles this and keeps the pins of both branches";
        let lock = Self::parse(file).map_err(|problem| match file.conflicts().first() {
            Some(conflict) => invalid("kaisetsu.lock has a merge conflict")
                .at(&file.place(file.line_span(conflict.start)))
                .hint(hint),
            None => problem,
        })?;
        let mut seen = HashSet::new();
        match lock.pins.iter().find(|pin| !seen.insert((&pin.chapter, &pin.id))) {
            None => Ok(lock),
            Some(pin) => {
                let at = file.body.rfind(&format!("\"{}\"", pin.id)).unwrap_or(0);
                let message =
                    format!("kaisetsu.lock has duplicate entries for an excerpt of `{}`", pin.chapter);
                Err(invalid(message).at(&file.place(at..at + pin.id.len() + 2)).hint(hint))
            }
        }
    }

    fn parse(file: &Arc<Text>) -> Result<Self, Diagnostic> {
        let stored = toml::from_str::<Stored>(&file.body);
        let version = stored.as_ref().map_or_else(
            |_| file.body.parse::<toml::Table>().ok()?.get("version")?.as_integer(),
            |stored| Some(stored.version),
        );
        match version {
            Some(1) => Ok(Self { shared_pins: version_1::parse(file)?, ..Self::default() }),
            Some(VERSION) | None => {
                let Stored { excerpts, values, modules, .. } =
                    stored.map_err(|error| damaged(file, &error))?;
                Ok(Self { pins: excerpts, values, modules, ..Self::default() })
            }
            Some(version) => {
                let message = format!(
                    "this lock has version {version}, and this kaisetsu reads versions 1 and {VERSION}"
                );
                Err(Diagnostic::error("lock-version", message).in_file(LOCK_FILE).hint("upgrade kaisetsu"))
            }
        }
    }

    /// Git sees changes to neighbouring lines as a conflict, so a `#` line separates any two pins. An empty
    /// line would not do: git would pair it with one in a version 1 lock, and mix the two formats.
    pub fn to_text(&self) -> String {
        let mut text = format!("{HEADER}version = {VERSION}\nexcerpts = [\n");
        for pins in self.pins.chunk_by(|a, b| a.chapter == b.chapter) {
            text += &format!("# {}\n", pins[0].chapter.replace(char::is_control, " "));
            text.extend(pins.iter().map(entry));
        }
        if !self.values.is_empty() {
            text += "]\nvalues = [\n";
            text.extend(self.values.iter().map(entry));
        }
        if !self.modules.is_empty() {
            text += "]\nmodules = [\n";
            text.extend(self.modules.iter().map(entry));
        }
        text + "]\n"
    }
}

fn file(disk: &Disk) -> Result<Option<Arc<Text>>, Diagnostic> {
    disk.is_file(LOCK_FILE).then(|| disk.text_within(LOCK_FILE, limits::LOCK_BYTES)).transpose()
}

fn invalid(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("lock-invalid", message)
}

fn damaged(file: &Arc<Text>, error: &toml::de::Error) -> Diagnostic {
    toml_problem("lock-invalid", file, error)
        .hint("restore the lock from version control, then run `kaisetsu pin`")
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

    use super::*;
    use crate::base::seeded::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_text_is_read_back_whole_even_from_a_crlf_checkout(
            text in "[a \"'\\\\/\t\r\n\u{1}\u{8}\u{7f}\u{feff}速😀]{0,20}",
        ) {
            let parts = vec![Part { text: text.clone(), ..Part::default() }];
            let lock = Lock { pins: vec![Pin { chapter: text, parts, ..Pin::default() }], ..Lock::default() };
            let saved = Text::new(LOCK_FILE, &lock.to_text().replace('\n', "\r\n"));
            prop_assert_eq!(saved.line_count(), 7);
            prop_assert_eq!(Lock::parse(&saved).unwrap(), lock);
        }
    }
}
