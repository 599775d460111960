//! Folds text for search. Takes a text, and returns a form without differences of width, letter case, accents
//! or the shape of quotes. `static/js/search/fold.js` must do the same.

use unicode_normalization::UnicodeNormalization;

/// Replaces the content of `folded`.
pub fn fold(text: &str, folded: &mut Vec<char>) {
    folded.clear();
    // Only what lies between plain characters needs the Unicode tables, which are slow.
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let (piece, next) = rest.split_at(first.len_utf8() + after.find(is_plain).unwrap_or(after.len()));
        if piece.len() == first.len_utf8() && is_plain(first) {
            folded.push(first.to_ascii_lowercase());
        } else {
            folded.extend(fold_fully(piece));
        }
        rest = next;
    }
}

/// ASCII, kana and common kanji. NFKC leaves them as they are, and never joins them with what precedes them.
fn is_plain(character: char) -> bool {
    character.is_ascii() || matches!(character, '、' | '。' | 'ぁ'..='ゖ' | 'ァ'..='ヾ' | '一'..='\u{9fff}')
}

/// Browsers offer no case folding, so both sides go through upper case, which also makes `ẞ`, `ß` and `ss`
/// equal.
fn fold_fully(text: &str) -> impl Iterator<Item = char> {
    let lower = text.nfkc().flat_map(char::to_lowercase);
    let mut drops_accents = false;
    // The marks on a Latin or Greek letter. Those on `й` or `が` make another letter.
    let is_kept = move |character: &char| {
        let is_accent = matches!(character, '\u{300}'..='\u{36f}');
        drops_accents =
            if is_accent { drops_accents } else { character.is_lowercase() && *character < '\u{400}' };
        !(is_accent && drops_accents)
    };
    lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfkd().filter(is_kept).nfc().map(as_typed)
}

/// Pages have curly quotes and long dashes where keyboards have plain ones.
fn as_typed(character: char) -> char {
    match character {
        '‘' | '’' | '‚' | '‛' | 'ʼ' => '\'',
        '“' | '”' | '„' | '‟' => '"',
        '‐' | '‒' | '–' | '—' | '−' => '-',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn folded(text: &str) -> String {
        let mut characters = Vec::new();
        fold(text, &mut characters);
        characters.into_iter().collect()
    }

    #[test]
    fn width_case_and_composition_are_ignored() {
        assert_eq!(folded("ＦＰＳ６０ ｹﾞｰﾑ は\u{309a} ㍉"), "fps60 ゲーム ぱ ミリ");
        assert_eq!(folded("STRAẞE Straße ΟΔΟΣ οδος CAFE\u{301}"), "strasse strasse οδοσ οδοσ cafe");
        assert_eq!(folded("Colisión Tiếng λόγος が й ≠"), "colision tieng λογοσ が й ≠");
    }

    #[test]
    fn quotes_and_dashes_are_the_keyboards() {
        assert_eq!(folded("“The game’s” 1–2 −5"), "\"the game's\" 1-2 -5");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_short_cut_changes_nothing(text in "([ -~À-ͯ、。ぁ-ヿｦ-ﾟ一-丐ᄀ-ᅵ]|\\PC){0,40}") {
            prop_assert_eq!(folded(&text), fold_fully(&text).collect::<String>());
        }
    }
}
