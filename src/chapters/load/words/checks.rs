//! Checks a site's own words for the interface. Takes one key or text, and returns a problem if it cannot
//! have the effect that its author meant.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, did_you_mean, nearest, shorten, suggest};
use crate::base::text::Text;

pub struct WordChecks<'a> {
    /// The built-in English, which has every key.
    pub english: &'a BTreeMap<String, String>,
    pub templates: &'a BTreeMap<String, Arc<Text>>,
}

impl WordChecks<'_> {
    /// Checks that something uses a key such as `nav.next`. A site may add tables and keys for its own
    /// templates.
    pub fn key(&self, key: &str) -> Result<(), Diagnostic> {
        let (table, name) = key.rsplit_once('.').unwrap_or(("", key));
        let prefix = if table.is_empty() { String::new() } else { format!("{table}.") };
        let below = self.english.keys().filter_map(|known| known.strip_prefix(&prefix));
        let mut siblings: Vec<_> = below.filter_map(|rest| rest.split('.').next()).collect();
        siblings.dedup();
        let usage = format!("words.{key}");
        // Without siblings, the table is the site's own or has been reported already.
        if siblings.is_empty()
            || siblings.contains(&name)
            || self.templates.values().any(|it| it.body.contains(&usage))
        {
            return Ok(());
        }
        let elsewhere = self.english.keys().find(|known| known.rsplit('.').next() == Some(name));
        let elsewhere = elsewhere.filter(|_| nearest(name, siblings.iter().copied()).is_none());
        let hint = suggest(elsewhere, &did_you_mean(name, siblings));
        Err(Diagnostic::notice("words-unknown-key", format!("nothing uses the words `{}`", shorten(key)))
            .hint(hint))
    }

    pub fn value(&self, key: &str, text: &str) -> Result<(), Diagnostic> {
        if key == "language.direction" && !["ltr", "rtl", "auto"].contains(&&*text.to_lowercase()) {
            let message = format!("`{}` is not a direction", shorten(text));
            let hint = "write \"ltr\" or \"rtl\", or leave it out to go by the language's code";
            return Err(Diagnostic::warning("words-invalid", message).hint(hint));
        }
        let known: Vec<_> =
            self.english.get(key).into_iter().flat_map(|english| placeholders(english)).collect();
        let Some(name) = placeholders(text).find(|name| !known.is_empty() && !known.contains(name)) else {
            return Ok(());
        };
        let message = format!("`{}` stands for nothing in `{key}`", shorten(name));
        Err(Diagnostic::warning("words-invalid", message).hint(did_you_mean(name, known)))
    }
}

/// `{number}` and `{0}`, with their braces.
fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('{').filter_map(|(start, _)| Some(&text[start..=start + text[start..].find('}')?]))
}
