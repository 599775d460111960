//! Sets of bytes. Takes a character class such as `[a-f]`, and returns the bytes that its characters can
//! start with.

use std::collections::HashMap;
use std::ops::{BitAnd, BitOr};
use std::sync::{LazyLock, Mutex};

/// Stands for the end of the line. UTF-8 never holds it.
pub const END: u8 = 0xff;

/// A bit for each byte. It is exact for ASCII; any other byte means only that such a character may belong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes([u64; 4]);

impl Bytes {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([!0; 4]);
    pub const ASCII: Self = Self([!0, !0, 0, 0]);
    pub const WIDE: Self = Self([0, 0, !0, !0 >> 1]);

    pub fn of(byte: u8) -> Self {
        let mut words = [0; 4];
        words[usize::from(byte / 64)] = 1 << (byte % 64);
        Self(words)
    }

    #[inline]
    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }

    /// The set for a class such as `[a-f]`, `\s` or `(?i)[[:alpha:]]`. We ask Oniguruma about each ASCII
    /// character, so that the two cannot disagree. `None` if the class can match more than one character.
    pub fn of_class(class: &str) -> Option<Self> {
        static KNOWN: LazyLock<Mutex<HashMap<String, Option<Bytes>>>> = LazyLock::new(Mutex::default);
        *KNOWN.lock().ok()?.entry(class.to_owned()).or_insert_with(|| Self::ask_oniguruma(class))
    }

    fn ask_oniguruma(class: &str) -> Option<Self> {
        let regex = onig::Regex::new(&format!(r"{class}\z")).ok()?;
        // Where case is ignored, a class that holds ß also takes these two letters.
        if regex.is_match("ss") {
            return None;
        }
        let is_wide = |c: char| !c.is_ascii() || "^.:(".contains(c);
        let names_a_class =
            |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() && !"nrt".contains(c));
        let may_be_wide = class.contains(is_wide) || class.split('\\').skip(1).any(names_a_class);
        let members = (0..128).filter(|&byte| regex.is_match(char::from(byte).encode_utf8(&mut [0])));
        Some(members.map(Self::of).fold(if may_be_wide { Self::WIDE } else { Self::NONE }, BitOr::bitor))
    }
}

impl BitOr for Bytes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Bytes {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}
