//! `--json` and `--github`. Takes a command's problems, and prints them to standard output for another
//! program.

use std::path::Path;

use super::arguments::Format;
use super::terminal::Terminal;
use crate::base::diagnostic::{Diagnostic, print};
use crate::base::disk::Disk;

impl Format {
    pub fn answer(&self, problems: &[Diagnostic], disk: Option<&Disk>, dir: &Path, terminal: &Terminal) {
        if self.json {
            terminal.answer(&print::json(problems));
        } else if self.github {
            let folder = disk.and_then(Disk::folder_in_repository);
            let folder = folder.unwrap_or_else(|| dir.to_string_lossy().into_owned());
            terminal
                .answer(&problems.iter().map(|problem| print::github(problem, &folder)).collect::<String>());
        }
    }
}
