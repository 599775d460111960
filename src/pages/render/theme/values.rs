//! Turns our data into the values that templates see.

use std::collections::BTreeMap;

use tera::Value;

use crate::chapters::load::Words;

pub fn record<const N: usize>(fields: [(&'static str, Value); N]) -> Value {
    BTreeMap::from(fields).into()
}

/// Finished HTML, which a template writes without escaping it.
pub fn html(html: &str) -> Value {
    Value::safe_string(html)
}

/// Dotted keys as tables within tables, so that a template can say `words.nav.next`.
pub fn nested(words: &Words) -> Value {
    nest(words.0.iter().map(|(key, text)| (key.as_str(), text.as_str())).collect())
}

fn nest(words: Vec<(&str, &str)>) -> Value {
    let mut table: BTreeMap<String, Value> = BTreeMap::new();
    let mut groups: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (key, text) in words {
        match key.split_once('.') {
            Some((group, rest)) => groups.entry(group).or_default().push((rest, text)),
            None => drop(table.insert(key.into(), text.into())),
        }
    }
    table.extend(groups.into_iter().map(|(group, words)| (group.into(), nest(words))));
    table.into()
}
