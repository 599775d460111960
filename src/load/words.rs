//! The interface's own words. Files under `templates/words/` in; one table for each language out.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Report};
use crate::text::Text;

/// Texts by dotted key: `[nav] next = "…"` is `nav.next`.
#[derive(Clone, Debug, Default)]
pub struct Words(pub BTreeMap<String, String>);

impl Words {
    /// English, overlaid by the language (`pt`), then by its variant (`pt-BR`). A language's files are
    /// `words/LANG.toml` and all in `words/LANG/`; where two give one key, the later in `files` wins.
    pub fn gather(language: &str, files: &[(String, Arc<Text>)], report: &Report) -> Self {
        let mut words = Self::default();
        let base = language.split('-').next().unwrap_or(language);
        let mut layers = vec!["en", base, language];
        layers.dedup();
        if !files
            .iter()
            .any(|(path, _)| [base, language].iter().any(|tag| language_of(path).eq_ignore_ascii_case(tag)))
        {
            let problem = Diagnostic::notice(
                "words-missing",
                format!("the interface has no words in \"{language}\", and uses English"),
            );
            let hint =
                format!("check the language tag, or translate them in templates/words/{language}.toml");
            report.add(problem.in_file("templates/words").hint(hint));
        }
        for layer in layers {
            for (_, file) in files.iter().filter(|(path, _)| language_of(path).eq_ignore_ascii_case(layer)) {
                match file.body.parse() {
                    Ok(table) => words.add("", table, file, report),
                    Err(error) => {
                        report.add(super::settings_file::toml_problem("words-invalid", file, &error))
                    }
                }
            }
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

    fn add(&mut self, prefix: &str, table: toml::Table, file: &Text, report: &Report) {
        for (key, value) in table {
            match value {
                toml::Value::String(text) => drop(self.0.insert(format!("{prefix}{key}"), text)),
                toml::Value::Table(inner) => self.add(&format!("{prefix}{key}."), inner, file, report),
                _ => report.add(
                    Diagnostic::error("words-invalid", format!("`{prefix}{key}` is not text"))
                        .in_file(&file.name)
                        .hint("put the value in double quotes"),
                ),
            }
        }
    }
}

fn language_of(path: &str) -> &str {
    path.trim_start_matches("words/").split(['/', '.']).next().unwrap_or_default()
}
