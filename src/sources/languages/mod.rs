//! The one table of languages. Takes a file's path or a fence's word, and returns what we know of the
//! language: its grammars, how it writes comments, what its layout means and how it computes with numbers.

mod facts;
mod grammars;
mod magics;
mod numbers;
mod scripts;
mod table;
mod trees;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use facts::{Blocks, Facts, Layout};
pub use grammars::{Definitions, Flaw, Grammar};
pub use magics::without_magics;
pub use numbers::{Division, LeadingZero, Numbers, Power};
pub use scripts::scripts;
pub use table::{LANGUAGES, PLAIN_TEXT, SESSION, SHELL};
pub use trees::read_trees;

impl Facts {
    /// By the file's name, in any letter case. A language that is not in the table has the facts of plain text.
    pub fn of_path(path: &str) -> &'static Self {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let extension = match name.rsplit_once('.') {
            Some((_, extension)) => extension,
            // A script named `go` or `c` is not in that language, but a `Makefile` is.
            None if name.to_ascii_lowercase().ends_with("file") => name,
            None => return &PLAIN_TEXT,
        };
        let is_its = |facts: &&Self| facts.extensions.split(' ').any(|it| it.eq_ignore_ascii_case(extension));
        Self::named(extension).filter(is_its).unwrap_or(&PLAIN_TEXT)
    }

    /// By a fence's word, in any letter case.
    pub fn named(word: &str) -> Option<&'static Self> {
        static BY_WORD: LazyLock<HashMap<&str, &Facts>> = LazyLock::new(|| {
            LANGUAGES.iter().flat_map(|&facts| facts.words().map(move |word| (word, facts))).collect()
        });
        BY_WORD.get(&*word.to_ascii_lowercase()).copied()
    }
}

/// The group of files that share code, which is usually one language. JavaScript, TypeScript and HTML form one
/// group, and so do C and C++.
pub fn family(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    match Facts::of_path(path).name {
        "JavaScript" | "TypeScript" | "TSX" | "HTML" => "JavaScript".into(),
        "C" | "C++" => "C".into(),
        "Plain Text" => name.rsplit_once('.').map_or("", |(_, it)| it).to_lowercase(),
        language => language.into(),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_word_is_in_lower_case_and_names_one_language() {
        let mut seen = HashSet::new();
        for word in LANGUAGES.iter().flat_map(|facts| facts.words()) {
            assert!(word == word.to_ascii_lowercase() && seen.insert(word), "{word}");
        }
    }

    #[test]
    fn a_file_is_known_by_its_extension_or_its_whole_name() {
        for (path, name, layout) in [
            ("a.b/Blink.INO", "C++", Layout::Free),
            ("lib/Rakefile", "Ruby", Layout::Lines),
            ("player.gd", "GDScript", Layout::Indented),
            ("bin/go", "Plain Text", Layout::Exact),
            ("a.unheard-of", "Plain Text", Layout::Exact),
        ] {
            let facts = Facts::of_path(path);
            assert_eq!((facts.name, facts.layout), (name, layout), "{path}");
        }
    }
}
