//! All that is printed: results on stdout, and problems, progress and summaries on stderr.

use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::base::diagnostic::{Diagnostic, Severity, folded, print};
use crate::base::disk::Disk;
use crate::base::progress::Progress;

/// How long a build runs before a progress bar appears.
const PATIENCE: Duration = Duration::from_millis(400);

/// The prefix that makes a site's file names right from the current folder: `docs/`, or nothing for `.`.
pub fn folder_prefix(dir: &Path) -> String {
    match dir.to_string_lossy().trim_end_matches(['/', '\\']) {
        "" | "." => String::new(),
        dir => format!("{dir}/"),
    }
}

/// How a command that looks for problems hands them to another program.
#[derive(clap::Args)]
pub struct Format {
    /// Print the problems as a JSON array
    #[arg(long)]
    pub json: bool,
    /// Also print the problems as GitHub Actions annotations
    #[arg(long, conflicts_with = "json")]
    pub github: bool,
}

/// A closed pipe is no reason to stop, so failed writes are ignored.
pub struct Terminal {
    pub is_quiet: bool,
}

impl Terminal {
    pub fn answer(&self, text: &str) {
        let _ = anstream::stdout().write_all(text.as_bytes());
    }

    /// Prints the problems of the site in `dir` for another program, if `--json` or `--github` asks for that.
    pub fn hand_over(&self, problems: &[Diagnostic], format: &Format, disk: Option<&Disk>, dir: &Path) {
        if format.json {
            self.answer(&print::json(problems));
        } else if format.github {
            let folder = disk.and_then(Disk::folder_in_repository).unwrap_or(dir.to_string_lossy().into());
            self.answer(&problems.iter().map(|it| print::github(it, &folder)).collect::<String>());
        }
    }

    /// A line such as `Built 12 pages`.
    pub fn status(&self, verb: &str, rest: &str) {
        let style = AnsiColor::Green.on_default().bold();
        self.remark(&format!("{style}{verb}{style:#} {rest}"));
    }

    pub fn remark(&self, line: &str) {
        if !self.is_quiet {
            let _ = writeln!(anstream::stderr(), "{line}");
        }
    }

    /// Prints the problems of the site in `dir`, and says whether the command has succeeded.
    pub fn conclude(&self, problems: &[Diagnostic], dir: &Path, is_strict: bool) -> bool {
        let folder = folder_prefix(dir);
        let shown = problems.iter().filter(|problem| !self.is_quiet || problem.severity != Severity::Notice);
        let mut text: String =
            folded(shown, &folder).par_iter().map(|problem| print::text(problem, &folder) + "\n").collect();
        let count = |severity| problems.iter().filter(|problem| problem.severity == severity).count();
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        let style = AnsiColor::Red.on_default().bold();
        if errors > 0 {
            text += &format!("{style}Stopped{style:#} by {}\n", counted(errors, "error"));
        } else if is_strict && warnings > 0 {
            let warnings = counted(warnings, "warning");
            text += &format!("{style}Stopped{style:#} by {warnings}, because of --strict\n");
        }
        let _ = anstream::stderr().write_all(text.as_bytes());
        errors == 0 && !(is_strict && warnings > 0)
    }

    pub fn with_progress<T>(&self, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = &Progress::default();
        let (still_working, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            if !self.is_quiet {
                scope.spawn(move || show_progress(progress, &finished));
            }
            let result = work(progress);
            drop(still_working);
            result
        })
    }
}

/// The bar hides itself when stderr is not a terminal.
fn show_progress(progress: &Progress, finished: &mpsc::Receiver<()>) {
    let style = ProgressStyle::with_template("Building [{bar:30}] {pos}/{len}")
        .map(|style| style.progress_chars("=> "));
    let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mut wait = PATIENCE;
    while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let (done, total) = progress.done_of_total();
        bar.set_length(total.max(1));
        bar.set_position(done);
        wait = Duration::from_millis(80);
    }
    bar.finish_and_clear();
}

/// `1 page`, `2 pages`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
