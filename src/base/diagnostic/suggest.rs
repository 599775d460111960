//! Wording that many messages share: the nearest name, and text cut to a readable length.

const LONGEST_QUOTE: usize = 120;
const MOST_LISTED: usize = 12;
/// Keeps thousands of mistakes among thousands of names from taking quadratic time.
const MOST_COMPARED: usize = 200;

/// The known name that `wrong` is most likely a slip for: one that differs in a single character, or in at most
/// a third of them.
pub fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if wrong.len() > LONGEST_QUOTE {
        return None;
    }
    let wrong = wrong.to_lowercase();
    let likeness = |name: &str| {
        let longer = wrong.chars().count().max(name.chars().count()).max(1);
        let distance = strsim::osa_distance(&wrong, &name.to_lowercase());
        (distance <= (longer / 3).max(1) && distance < longer).then(|| 1.0 - distance as f64 / longer as f64)
    };
    known
        .into_iter()
        .take(MOST_COMPARED)
        .filter(|name| name.len().abs_diff(wrong.len()) <= wrong.len())
        .filter_map(|name| Some((likeness(name)?, name)))
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, name)| name)
}

/// A hint that names the nearest known name, or else lists them.
pub fn did_you_mean<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().take(MOST_COMPARED).collect();
    match nearest(wrong, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none to choose from".into(),
        None => format!("choose from {}", list_some(known.iter().map(|name| format!("`{}`", shorten(name))))),
    }
}

/// A hint that names what was most likely meant, or else is `otherwise`.
pub fn suggest(near: Option<impl std::fmt::Display>, otherwise: &str) -> String {
    near.map_or(otherwise.into(), |near| format!("did you mean `{near}`?"))
}

/// The first few items, joined by commas.
pub fn list_some(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().take(MOST_LISTED + 1).collect();
    if let Some(extra) = items.get_mut(MOST_LISTED) {
        *extra = "…".into();
    }
    items.join(", ")
}

/// Keeps a minified line from flooding a message.
pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}

/// A word of a command, in quotes if it needs them.
pub fn for_shell(word: &str) -> String {
    let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "/\\:._-@".contains(letter));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
