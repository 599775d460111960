//! The setting `guard`: the documents that another tool publishes, and whose quotes we pin.

use crate::base::disk::Glob;
use crate::base::text::Written;

#[derive(Debug, Default)]
pub struct Guard {
    pub patterns: Vec<Written<Glob>>,
    /// The patterns that were written with `!` before them.
    pub exceptions: Vec<Glob>,
}

impl Guard {
    pub fn excepts(&self, name: &str) -> bool {
        self.exceptions.iter().any(|glob| glob.is_match(name))
    }

    /// Whether a pattern points into the chapters' folder for this file, as for a Hugo site's `content/`. The file
    /// is then no chapter. A wider pattern, such as `**/*.md`, takes no chapter away.
    pub fn claims(&self, folder: &str, file: &str) -> bool {
        let mut inside = self.patterns.iter().filter(|it| it.value.text.starts_with(&format!("{folder}/")));
        inside.any(|it| it.value.is_match(&format!("{folder}/{file}")))
    }
}
