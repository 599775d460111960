//! Facts about a human language. Takes a tag such as `he` or `zh-Hant`, and returns the language's name for
//! itself and its direction of writing.

/// One language a line: its ISO 639 code, a space, and its name for itself.
const NAMES: &str = include_str!("language_names.txt");

/// The scripts that run right to left, as a tag names them.
const RIGHT_TO_LEFT: [&str; 10] =
    ["adlm", "arab", "aran", "hebr", "mand", "nkoo", "rohg", "samr", "syrc", "thaa"];

/// As its speakers would look for it: `Français`, `Português (BR)`. An unknown language keeps its tag.
pub fn own_name(tag: &str) -> String {
    let (code, variant) = tag.split_once('-').unwrap_or((tag, ""));
    match (&*tag.to_lowercase(), autonym(code)) {
        ("zh-hans" | "zh-cn", _) => "简体中文".into(),
        ("zh-hant" | "zh-tw", _) => "繁體中文".into(),
        (_, None) => tag.into(),
        (_, Some(name)) if variant.is_empty() => name.into(),
        (_, Some(name)) => format!("{name} ({variant})"),
    }
}

/// `rtl` or `ltr`. It goes by the script in the tag, as in `az-Arab`, or else by that of the language's own
/// name.
pub fn direction(tag: &str) -> &'static str {
    let tag = tag.to_lowercase();
    let mut parts = tag.split('-');
    let code = parts.next().unwrap_or_default();
    let is_right_to_left =
        match parts.next().filter(|part| part.len() == 4 && part.starts_with(char::is_alphabetic)) {
            Some(script) => RIGHT_TO_LEFT.contains(&script),
            None => autonym(code).is_some_and(has_right_to_left),
        };
    if is_right_to_left { "rtl" } else { "ltr" }
}

fn autonym(code: &str) -> Option<&'static str> {
    let mut names = NAMES.lines().filter_map(|line| line.split_once(' '));
    names.find(|(known, _)| known.eq_ignore_ascii_case(code)).map(|(_, name)| name)
}

/// Whether a text has a letter of Hebrew, Arabic or another script that runs right to left.
pub fn has_right_to_left(text: &str) -> bool {
    let is_in_such_a_block = |letter| {
        matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
            || matches!(letter, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
    };
    text.chars().any(is_in_such_a_block)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_gives_a_name_and_a_direction() {
        let names = ["fr", "pt-BR", "he", "ka", "zh-Hant", "arz", "x-elvish"].map(own_name);
        assert_eq!(names, ["Français", "Português (BR)", "עברית", "ქართული", "繁體中文", "مصري", "x-elvish"]);
        for tag in ["he", "AR-eg", "fa", "ur", "yi", "ps", "dv", "ckb", "az-Arab"] {
            assert_eq!(direction(tag), "rtl", "{tag}");
        }
        for tag in ["fr", "ja", "ku", "ug-Latn", "de-1996", "x-elvish"] {
            assert_eq!(direction(tag), "ltr", "{tag}");
        }
    }
}
