//! An entry of `[code]` whose answers are recorded, and the name of the file that holds them.

use std::sync::Arc;

use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::site_path;
use crate::base::text::{Place, Written};
use crate::sources::files::Source;

/// Where the recordings are kept, below the site's folder.
pub const FOLDER: &str = "kaisetsu-recorded";

#[derive(Clone)]
pub struct Wanted {
    /// Its name in formulas.
    pub name: String,
    pub place: Place,
    pub code: Code,
    /// Patterns for the files that the answers depend on. For Python they add to those that it opens.
    pub sources: Vec<Written<String>>,
    /// The revision as it was written, which stays the same through a rebase.
    pub at: Option<Written<String>>,
    /// The time limit, if the author gave one.
    pub seconds: Option<u64>,
}

#[derive(Clone)]
pub enum Code {
    /// A Python function, by its full name.
    Symbol(Arc<Source>, String),
    /// A Python expression that gives a function.
    Run(Arc<Source>, String),
    Command(String),
}

pub fn is_python(path: &str) -> bool {
    site_path::is_notebook(path) || path.rsplit_once('.').is_some_and(|(_, it)| it.eq_ignore_ascii_case("py"))
}

impl Wanted {
    pub fn source(&self) -> Option<&Arc<Source>> {
        match &self.code {
            Code::Symbol(source, _) | Code::Run(source, _) => Some(source),
            Code::Command(_) => None,
        }
    }

    /// All that decides which code answers. Entries that are alike in it share a recording.
    pub(super) fn identity(&self) -> serde_json::Value {
        let mut identity = match &self.code {
            Code::Symbol(source, symbol) => json!({ "file": source.path, "symbol": symbol }),
            Code::Run(source, run) => json!({ "file": source.path, "run": run }),
            Code::Command(command) => json!({ "command": command }),
        };
        if !self.sources.is_empty() {
            identity["sources"] = self.sources.iter().map(|pattern| &*pattern.value).collect();
        }
        if let Some(at) = self.at.as_ref().filter(|at| at.value != ".") {
            identity["at"] = at.value.as_str().into();
        }
        identity
    }

    /// The file that holds its recording, named from the site's folder.
    pub fn stored_name(&self) -> String {
        let about = match &self.code {
            Code::Symbol(_, text) | Code::Command(text) => text,
            Code::Run(source, _) => site_path::file_name(&source.path),
        };
        let words =
            about.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').filter(|it| !it.is_empty());
        let stem: String = words.take(3).map(|word| format!("{word:.20}-")).collect();
        format!("{FOLDER}/{stem}{:08x}.txt", xxh3_64(self.identity().to_string().as_bytes()) >> 32)
    }

    /// `what` goes on from the function's name.
    pub(super) fn problem(&self, code: &'static str, what: &str) -> Diagnostic {
        Diagnostic::error(code, format!("`{}` {what}", shorten(&self.name))).at(&self.place)
    }

    pub(super) fn stale(&self, what: &str) -> Diagnostic {
        self.problem("code-stale", what).hint(format!("run `kaisetsu compile`, and commit `{FOLDER}/`"))
    }

    /// Such as `` `delay(3)` ``, from the arguments as a JSON list.
    pub(super) fn call(&self, arguments: &str) -> String {
        format!("`{}({})`", shorten(&self.name), shorten(&arguments[1..arguments.len() - 1]))
    }
}
