//! The words of the interface, such as "Next". Takes the files under `templates/words/`, and returns one
//! table for each language.

mod checks;

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::language::{self, has_right_to_left};
use super::settings_file::toml_problem;

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::text::Text;
use checks::WordChecks;

/// Texts by dotted key: `[nav] next = "…"` is `nav.next`.
#[derive(Clone, Debug, Default)]
pub struct Words(pub BTreeMap<String, String>);

/// A file with its path below `templates/`: `words/LANG.toml`, or any file in `words/LANG/`.
pub type WordFile = (String, Arc<Text>);

fn in_language<'a>(files: &'a [WordFile], language: &'a str) -> impl Iterator<Item = &'a Arc<Text>> {
    let is_wanted = move |path: &str| {
        let own = path.trim_start_matches("words/").split(['/', '.']).next().unwrap_or_default();
        own.eq_ignore_ascii_case(language)
    };
    files.iter().filter(move |(path, _)| is_wanted(path)).map(|(_, text)| text)
}

impl Words {
    /// From built-in files alone.
    pub fn gather(language: &str, built_in: &[WordFile], report: &Report) -> Self {
        Self::gather_with_own(language, built_in, &[], &BTreeMap::new(), report)
    }

    /// Starts from English, and lays the language (`pt`) over it, then its variant (`pt-BR`). In each of
    /// these layers, the site's `own` files override the built-in ones. `templates` is searched for the
    /// site's own keys.
    pub fn gather_with_own(
        language: &str,
        built_in: &[WordFile],
        own: &[WordFile],
        templates: &BTreeMap<String, Arc<Text>>,
        report: &Report,
    ) -> Self {
        let base = language.split('-').next().unwrap_or(language);
        let has_files = |tag| in_language(built_in, tag).chain(in_language(own, tag)).next().is_some();
        if !has_files(base) && !has_files(language) {
            report.add(missing(language));
        }
        let mut english = Self::default();
        in_language(built_in, "en").for_each(|file| english.read(file, None, report));
        let checks = WordChecks { english: &english.0, templates };
        let mut words = english.clone();
        in_language(own, "en").for_each(|file| words.read(file, Some(&checks), report));
        if !base.eq_ignore_ascii_case("en") {
            words.0.insert("language.name".into(), language::own_name(language));
            words.0.insert("language.direction".into(), language::direction(language).into());
        }
        let mut layers = vec!["en", base, language];
        layers.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
        for layer in &layers[1..] {
            in_language(built_in, layer).for_each(|file| words.read(file, None, report));
            in_language(own, layer).for_each(|file| words.read(file, Some(&checks), report));
        }
        if words.is_right_to_left() {
            let shown = words.0.iter_mut().filter(|(key, _)| !key.starts_with("language."));
            shown.for_each(|(_, text)| isolate(text));
        }
        words
    }

    pub fn is_right_to_left(&self) -> bool {
        self.get("language.direction").eq_ignore_ascii_case("rtl")
    }

    /// A missing key shows as itself.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.get(key).map_or(key, String::as_str)
    }

    fn read(&mut self, file: &Arc<Text>, checks: Option<&WordChecks>, report: &Report) {
        match DeTable::parse(&file.body) {
            Ok(table) => self.add("", table.get_ref(), file, checks, report),
            Err(error) => report.add(toml_problem("words-invalid", file, &error)),
        }
    }

    fn add(
        &mut self,
        prefix: &str,
        table: &DeTable,
        file: &Arc<Text>,
        checks: Option<&WordChecks>,
        report: &Report,
    ) {
        for (name, value) in table {
            let key = format!("{prefix}{}", name.get_ref());
            if let Some(Err(problem)) = checks.map(|checks| checks.key(&key)) {
                report.add(problem.at(&file.place(name.span())));
            }
            let complain = |problem: Diagnostic| report.add(problem.at(&file.place(value.span())));
            match value.get_ref() {
                DeValue::String(text) => match checks.map(|checks| checks.value(&key, text)) {
                    Some(Err(problem)) => complain(problem),
                    _ => drop(self.0.insert(key, text.to_string())),
                },
                DeValue::Table(inner) => self.add(&format!("{key}."), inner, file, checks, report),
                _ => {
                    let problem = Diagnostic::error("words-invalid", format!("`{key}` is not text"));
                    complain(problem.hint("put the value in double quotes"));
                }
            }
        }
    }
}

fn missing(language: &str) -> Diagnostic {
    let message = format!("the interface has no words in \"{language}\", and uses English");
    Diagnostic::notice("words-missing", message)
        .in_file("templates/words")
        .hint(format!("check the language tag, or translate them in templates/words/{language}.toml"))
}

/// On a right-to-left page, an English `Searching…` would read `…Searching`, and a value of -5 would read `5-`.
/// Unicode's invisible isolates keep them in order, in text, attributes and charts alike.
fn isolate(text: &mut String) {
    const START: char = '\u{2068}';
    const END: char = '\u{2069}';
    if has_right_to_left(text) {
        for placeholder in (0..10).map(|index| format!("{{{index}}}")) {
            *text = text.replace(&placeholder, &format!("{START}{placeholder}{END}"));
        }
    } else if text.contains(char::is_alphabetic)
        && !(text.starts_with(char::is_alphabetic) && text.ends_with(char::is_alphabetic))
    {
        *text = format!("{START}{text}{END}");
    }
}
