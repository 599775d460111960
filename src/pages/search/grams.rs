//! Cuts a word into grams, the short runs of characters that the index lists. Takes a folded word, and gives
//! the hash of each gram. `static/js/search/grams.js` must do the same.

/// A gram is any run of characters up to this wide: four letters, or two kana or kanji.
const WIDTH: u32 = 4;

pub fn each(word: &[char], mut visit: impl FnMut(u32)) {
    for start in 0..word.len() {
        let (mut hash, mut width) = (0_u32, 0);
        for &character in &word[start..] {
            width += if character < '\u{2e80}' { 1 } else { 2 };
            if width > WIDTH {
                break;
            }
            hash = (hash ^ u32::from(character)).wrapping_mul(0x9e37_79b1);
            visit(hash);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(word: &str) -> Vec<u32> {
        let mut grams = Vec::new();
        each(&word.chars().collect::<Vec<_>>(), |gram| grams.push(gram));
        grams
    }

    #[test]
    fn a_word_has_the_grams_of_all_its_parts() {
        for (word, part) in [("framerate", "merat"), ("固定時間刻み", "間"), ("60fps以下", "s以")] {
            assert!(of(part).iter().all(|gram| of(word).contains(gram)), "{part} in {word}");
        }
    }

    #[test]
    fn grams_are_four_letters_or_two_kanji_at_most() {
        assert_eq!(of("frame").len(), 5 + 4 + 3 + 2);
        assert_eq!(of("時間差").len(), 3 + 2);
    }
}
