//! Keeps the reader's place when they switch language. Takes a chapter in two languages, and returns which
//! section of one matches which of the other.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::chapters::parse::ParsedChapter;

/// As a JSON table, from the id of a heading in `here` to that in `there`. It leaves out ids that both have.
pub fn renamed(here: &ParsedChapter, there: &ParsedChapter) -> Option<String> {
    let renamed = pair(&ids(here), &ids(there));
    serde_json::to_string(&renamed).ok().filter(|_| !renamed.is_empty())
}

fn ids(chapter: &ParsedChapter) -> Vec<&str> {
    let sections = chapter.headings.iter().enumerate().filter(|(index, _)| Some(*index) != chapter.opening);
    sections.map(|(_, heading)| heading.id.as_str()).collect()
}

/// Headings pair up in order, and an id that both have brings them back in step. A section that the other
/// language lacks leads to the one before it, or to the top of the page.
fn pair<'a>(here: &[&'a str], there: &[&'a str]) -> BTreeMap<&'a str, &'a str> {
    let positions: HashMap<_, _> = there.iter().zip(0..).collect();
    let ours: HashSet<_> = here.iter().collect();
    let (mut renamed, mut paired) = (BTreeMap::new(), 0);
    for id in here {
        if let Some(position) = positions.get(id) {
            paired = position + 1;
            continue;
        }
        paired += usize::from(there.get(paired).is_some_and(|next| !ours.contains(next)));
        renamed.insert(*id, there[..paired].last().copied().unwrap_or_default());
    }
    renamed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_section_that_one_language_lacks_shifts_no_other_past_a_shared_id() {
        let renamed = pair(&["one", "extra", "api", "two"], &["eins", "api", "zwei"]);
        assert_eq!(Vec::from_iter(renamed), [("extra", "eins"), ("one", "eins"), ("two", "zwei")]);
        assert_eq!(Vec::from_iter(pair(&["one"], &[])), [("one", "")]);
    }
}
