//! Gives each name one spelling. Takes a name as code or an author writes it, such as `Stack<T>::push`, and
//! returns its plain form, `Stack.push`.

use unicode_normalization::UnicodeNormalization;

use crate::base::text::diff::is_in_word;

/// Bytes in a name with its owners. Members repeat their owner's name, so without a limit a file's names
/// could be far larger than the file.
pub const LONGEST: usize = 400;

pub fn plain(written: &str) -> String {
    if written.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return written.into();
    }
    let written = written.nfkc().collect::<String>().replace("::", ".").replace("r#", "").replace('\\', ".");
    let (path, operator) = written.split_at(operator_start(&written).unwrap_or(written.len()));
    let name = squeeze(&(without_type_arguments(path) + operator));
    let segments = name.split('.').map(|segment| segment.trim_matches(['"', '\'']).trim_start_matches(':'));
    let kept =
        segments.enumerate().filter(|&(index, text)| !text.is_empty() && (index == 0 || text != "prototype"));
    kept.map(|(_, segment)| segment).collect::<Vec<_>>().join(".")
}

pub fn join(owner: &str, name: &str) -> String {
    if owner.is_empty() { name.into() } else { [owner, name].join(".") }
}

/// The plain form of `Clock#tick`, `Clock:tick`, `Clock->tick` or `Clock::$tick`, as the manuals of Ruby, Lua
/// and PHP write them. A real name may hold those signs too, so try `plain` first.
pub fn plain_from_notation(written: &str) -> String {
    let written = written.nfkc().collect::<String>().replace("->", ".").replace(['#', ':'], ".");
    plain(&written.replace('$', ""))
}

/// Where an operator's name starts, since the `<` of C++'s `operator<` or Ruby's `Stack.<<` opens no type
/// arguments.
fn operator_start(name: &str) -> Option<usize> {
    let stands_alone = |&(at, word): &(usize, &str)| {
        !name[..at].ends_with(is_in_word) && !name[at + word.len()..].starts_with(is_in_word)
    };
    let last = name.rfind('.').map_or(0, |dot| dot + 1);
    let is_bare = name[last..].starts_with('<') && !name[last..].contains(char::is_alphabetic);
    name.match_indices("operator").find(stands_alone).map(|(at, _)| at).or(is_bare.then_some(last))
}

fn without_type_arguments(path: &str) -> String {
    let mut depth = 0_usize;
    let is_outside = |&letter: &char| {
        let was_inside = depth > 0;
        match letter {
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            _ => {}
        }
        !was_inside && depth == 0
    };
    path.chars().filter(is_outside).collect()
}

/// Keeps a space only between words, as in `operator bool`.
fn squeeze(name: &str) -> String {
    name.split_whitespace().fold(String::new(), |mut joined, piece| {
        if joined.ends_with(is_in_word) && piece.starts_with(is_in_word) {
            joined.push(' ');
        }
        joined + piece
    })
}
