//! Runs one preprocessor. Takes its command and its input, and returns what it printed, or an error that
//! names it.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use super::order::Preprocessor;
use crate::base::diagnostic::{Diagnostic, Report, Severity, shorten};
use crate::base::disk::Disk;
use crate::base::limits;
use crate::base::process::{self, Limits, Passed, Printed, Run};

pub struct Runner<'a> {
    pub disk: &'a Disk,
    /// How long a program may go without printing anything.
    pub patience: Duration,
    pub report: &'a Report,
}

impl Runner<'_> {
    /// Returns `None` if the preprocessor is not for HTML, or is optional and not installed.
    pub fn run(&self, preprocessor: &Preprocessor, input: String) -> Result<Option<Vec<u8>>, Diagnostic> {
        if !preprocessor.is_for_html {
            let Some((status, printed)) = self.call(preprocessor, &["supports", "html"], String::new())?
            else {
                return Ok(None);
            };
            // Any failure means "no" to mdBook. But one that also complains has more likely crashed.
            if !status.success() && !printed.errors.trim_ascii().is_empty() {
                let how = format!("is skipped: `supports html` ended with {status}");
                let problem = preprocessor.problem(Severity::Warning, "preprocessor-skipped", &how);
                let hint = "mend what it complains of, or list its `renderers` if it is not meant for HTML";
                self.report.add(problem.detail(printed.last_errors()).hint(hint));
            }
            if !status.success() {
                return Ok(None);
            }
        }
        let Some((status, printed)) = self.call(preprocessor, &[], input)? else { return Ok(None) };
        if !status.success() {
            return Err(preprocessor.failed(&format!("ended with {status}")).detail(printed.last_errors()));
        }
        if !printed.errors.trim_ascii().is_empty() {
            let problem = preprocessor.problem(Severity::Notice, "preprocessor-said", "said this");
            self.report.add(problem.detail(printed.last_errors()));
        }
        Ok(Some(printed.output))
    }

    fn call(
        &self,
        preprocessor: &Preprocessor,
        arguments: &[&str],
        input: String,
    ) -> Result<Option<(ExitStatus, Printed)>, Diagnostic> {
        let mut command = self.command(preprocessor)?;
        command.args(arguments);
        let (silence, bytes) = (self.patience, limits::PREPROCESSOR_BYTES);
        let time = silence * limits::PREPROCESSOR_TIMEOUTS;
        let Run { end, printed } = match process::run(command, input.into(), Limits { silence, time, bytes })
        {
            Ok(run) => run,
            Err(error) if error.kind() == ErrorKind::NotFound && preprocessor.is_optional => {
                let name = &preprocessor.name;
                let message = format!("the optional preprocessor `{name}` is not installed, and is skipped");
                self.report.add(Diagnostic::notice("preprocessor-missing", message).at(&preprocessor.place));
                return Ok(None);
            }
            Err(error) if error.kind() == ErrorKind::NotFound => return Err(missing(preprocessor)),
            Err(error) => return Err(preprocessor.failed(&format!("cannot start: {error}"))),
        };
        let reason = match end {
            Ok(status) => return Ok(Some((status, printed))),
            Err(Passed::Silence) => format!("it printed nothing for {} s", silence.as_secs()),
            Err(Passed::Time) => format!("it ran for more than {} s", time.as_secs()),
            Err(Passed::Bytes) => format!("it printed more than the limit of {} MiB", bytes >> 20),
        };
        let hint = "if it is only slow, build it beforehand, or raise `preprocess_timeout` in kaisetsu.toml";
        Err(preprocessor.failed(&format!("was stopped: {reason}")).detail(printed.last_errors()).hint(hint))
    }

    /// As in mdBook, no shell reads the command, and a path to the program starts at the book's folder.
    fn command(&self, preprocessor: &Preprocessor) -> Result<Command, Diagnostic> {
        let words = shlex::split(&preprocessor.command).unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else {
            let problem = preprocessor.failed("has no command that can be read");
            return Err(problem.hint("check the quotes in `command`"));
        };
        // Look at each word as a file, so that `serve` watches the preprocessor's script.
        for word in &words {
            self.disk.is_file(word);
        }
        let is_path = Path::new(program).components().count() > 1;
        let mut command = Command::new(if is_path { self.disk.root().join(program) } else { program.into() });
        command.args(arguments).current_dir(self.disk.root());
        Ok(command)
    }
}

impl Preprocessor {
    pub fn failed(&self, how: &str) -> Diagnostic {
        let hint = format!("its command is `{}`", shorten(&self.command));
        self.problem(Severity::Error, "preprocessor-failed", how).hint(hint)
    }

    fn problem(&self, severity: Severity, code: &'static str, how: &str) -> Diagnostic {
        Diagnostic::new(severity, code, format!("the preprocessor `{}` {how}", self.name)).at(&self.place)
    }
}

fn missing(preprocessor: &Preprocessor) -> Diagnostic {
    let how = format!("is not installed: `{}` was not found", shorten(&preprocessor.command));
    let problem = preprocessor.problem(Severity::Error, "preprocessor-missing", &how);
    problem.hint("install it, or write `optional = true` in its table to build without it")
}
