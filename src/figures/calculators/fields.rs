//! Reads the fields that many of a calculator's tables share, such as `label`. Each method takes an entry and
//! returns a checked value, or reports the problem and returns a placeholder.

use kaisetsu_calc::formula::is_name;
use kaisetsu_calc::model::Output;
use kaisetsu_calc::value::Style;

use super::entry::{Entry, Value};
use super::reader::Reader;
use super::style::{self, MOST_DIGITS};
use crate::base::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::base::text::Place;

pub const COLOURS: u8 = 5;

impl Reader<'_> {
    /// The entries of a table.
    pub fn entries<'e>(&self, table: Option<&'e Entry>) -> &'e [Entry] {
        match table.map(|table| (table, &table.value)) {
            Some((_, Value::Table(entries))) => return entries,
            Some((table, _)) => self.report(table.should_be("a table", "{ name = value }")),
            None => {}
        }
        &[]
    }

    /// Reports each key of `table` that is not one of `keys`.
    pub fn allow(&self, table: &Entry, keys: &[&str]) {
        for entry in self.entries(Some(table)).iter().filter(|entry| !keys.contains(&&*entry.key)) {
            let hint = match &*entry.key {
                "claims" | "caption" if !keys.contains(&"inputs") => "move it above the first [table]".into(),
                key => did_you_mean(key, keys.iter().copied()),
            };
            let message = format!("`{}` takes no `{}`", shorten(&table.key), shorten(&entry.key));
            self.report(Diagnostic::error("calc-invalid", message).at(&entry.key_place).hint(hint));
        }
    }

    pub fn need<'e>(&self, table: &'e Entry, key: &str, example: &str) -> Option<&'e Entry> {
        let found = table.get(key).filter(|entry| !entry.items().is_empty());
        if table.is_table() && found.is_none() {
            let problem = table.problem(format!("`{}` needs `{key}`", shorten(&table.key)));
            self.report(problem.hint(format!("for example, `{key} = {example}`")));
        }
        found
    }

    /// Finds the formula in an entry that is either `"a + b"` or a table with `formula` and these other
    /// `keys`.
    pub fn formula_entry<'e>(&self, entry: &'e Entry, keys: &[&str]) -> Option<&'e Entry> {
        if !entry.is_table() {
            return Some(entry);
        }
        self.allow(entry, &[&["formula"], keys].concat());
        self.need(entry, "formula", "\"2 * speed\"")
    }

    /// The first `most` items. Any more are reported.
    pub fn at_most<'e>(&self, items: &'e [Entry], most: usize, what: &str) -> &'e [Entry] {
        if let Some(extra) = items.get(most) {
            let problem = Diagnostic::error("calc-limit", format!("there are more than {most} {what}"));
            self.report(problem.at(&extra.key_place).hint("split the calculator"));
        }
        &items[..most.min(items.len())]
    }

    pub fn number(&self, entry: &Entry) -> Option<f64> {
        match &entry.value {
            Value::Number(number) => number.number(),
            _ => self.keep(Err(entry.should_be("a number", &format!("{} = 10", shorten(&entry.key))))),
        }
    }

    pub fn whole_number(&self, entry: &Entry, least: u8, most: u8) -> Option<u8> {
        let number = self.number(entry)?;
        let found = (least..=most).find(|whole| f64::from(*whole) == number);
        let kind = format!("a whole number from {least} to {most}");
        self.keep(found.ok_or_else(|| entry.should_be(&kind, &format!("{} = 2", entry.key))))
    }

    pub fn switch(&self, table: &Entry, key: &str) -> bool {
        match table.get(key).map(|entry| (entry, &entry.value)) {
            Some((_, Value::Switch(switch))) => return *switch,
            Some((entry, _)) => self.report(entry.should_be("true or false", &format!("{key} = true"))),
            None => {}
        }
        false
    }

    pub fn text<'e>(&self, entry: &'e Entry) -> Option<&'e str> {
        match &entry.value {
            Value::Text(text) => Some(text.as_str()),
            _ => {
                self.keep(Err(entry.should_be("text in quotes", &format!("{} = \"…\"", shorten(&entry.key)))))
            }
        }
    }

    /// Reads a text for the reader, such as a label. From a table by language, it takes the page's language,
    /// or else the site's, or else the first.
    pub fn words(&self, table: &Entry, key: &str) -> Option<String> {
        let entry = table.get(key)?;
        let Value::Table(versions) = &entry.value else { return self.text(entry).map(String::from) };
        let texts: Vec<_> =
            versions.iter().filter_map(|version| Some((&version.key, self.text(version)?))).collect();
        let page = self.context.language;
        let wanted = [page, page.split('-').next().unwrap_or(page), &self.context.settings.language];
        let best =
            wanted.iter().find_map(|wanted| texts.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted)));
        best.or(texts.first()).map(|(_, text)| String::from(*text))
    }

    /// `plain`, with the label, unit, style and colour that `table` gives it.
    pub fn dress(&self, plain: Output, table: &Entry) -> Output {
        let small = |key, least, most| self.whole_number(table.get(key)?, least, most);
        let radix =
            table.get("format").and_then(|name| self.keep(style::radix(self.text(name)?, &name.place)));
        Output {
            label: self.words(table, "label").unwrap_or(plain.label),
            unit: self.words(table, "unit").unwrap_or(plain.unit),
            style: Style {
                digits: small("digits", 0, MOST_DIGITS).or(plain.style.digits),
                radix: radix.or(plain.style.radix),
            },
            series: small("series", 1, COLOURS).unwrap_or(plain.series),
            ..plain
        }
    }

    pub fn check_name(&self, name: &str, place: &Place) {
        if !is_name(name) {
            let hint = "use letters of any script, digits and `_`; not a digit first, nor `and`, `or`, `not`, \
                        `true` or `false`";
            let problem = Diagnostic::error("calc-name", format!("`{}` cannot be a name", shorten(name)));
            self.report(problem.at(place).hint(hint));
        }
    }
}
