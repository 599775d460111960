//! Runs one preprocessor. Takes its command and its input, and returns what it printed, or an error that
//! names it.

use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::order::Preprocessor;
use crate::base::diagnostic::{Diagnostic, Report, shorten};
use crate::base::disk::Disk;
use crate::base::limits;

/// How many of the last lines of standard error a message shows.
const SHOWN_LINES: usize = 20;

pub struct Runner<'a> {
    pub disk: &'a Disk,
    /// How long a program may go without printing anything.
    pub patience: Duration,
    pub report: &'a Report,
}

#[derive(Default)]
struct Printed {
    output: Vec<u8>,
    errors: Vec<u8>,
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
                let message = format!(
                    "the preprocessor `{}` is skipped: `supports html` ended with {status}",
                    preprocessor.name
                );
                let problem = Diagnostic::warning("preprocessor-skipped", message).at(&preprocessor.place);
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
            let problem = Diagnostic::notice(
                "preprocessor-said",
                format!("the preprocessor `{}` said this", preprocessor.name),
            );
            self.report.add(problem.at(&preprocessor.place).detail(printed.last_errors()));
        }
        Ok(Some(printed.output))
    }

    fn call(
        &self,
        preprocessor: &Preprocessor,
        arguments: &[&str],
        input: String,
    ) -> Result<Option<(ExitStatus, Printed)>, Diagnostic> {
        let mut child = match self.command(preprocessor)?.args(arguments).spawn() {
            Ok(child) => child,
            Err(error) if error.kind() == ErrorKind::NotFound && preprocessor.is_optional => {
                let message = format!(
                    "the optional preprocessor `{}` is not installed, and is skipped",
                    preprocessor.name
                );
                self.report.add(Diagnostic::notice("preprocessor-missing", message).at(&preprocessor.place));
                return Ok(None);
            }
            Err(error) if error.kind() == ErrorKind::NotFound => return Err(missing(preprocessor)),
            Err(error) => return Err(preprocessor.failed(&format!("cannot start: {error}"))),
        };
        let mut printed = Printed::default();
        let status = self.wait(&mut child, input, &mut printed).map_err(|reason| {
            // It may have ended just now, and then there is nothing to stop.
            let _ = child.kill().and_then(|()| child.wait());
            let hint =
                "if it is only slow, build it beforehand, or raise `preprocess_timeout` in kaisetsu.toml";
            preprocessor.failed(&format!("was stopped: {reason}")).detail(printed.last_errors()).hint(hint)
        })?;
        Ok(Some((status, printed)))
    }

    /// As in mdBook, no shell reads the command, and a path to the program starts at the book's folder.
    fn command(&self, preprocessor: &Preprocessor) -> Result<Command, Diagnostic> {
        let words = shlex::split(&preprocessor.command).unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else {
            return Err(preprocessor
                .failed("has no command that can be read")
                .hint("check the quotes in `command`"));
        };
        // Look at each word as a file, so that `serve` watches the preprocessor's script.
        for word in &words {
            self.disk.is_file(word);
        }
        let is_path = Path::new(program).components().count() > 1;
        let mut command = Command::new(if is_path { self.disk.root().join(program) } else { program.into() });
        command.args(arguments).current_dir(self.disk.root());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(command)
    }

    /// Feeds the child and collects its output. The threads are not joined, because a program that the child
    /// started may hold the pipes open for ever.
    fn wait(&self, child: &mut Child, input: String, printed: &mut Printed) -> Result<ExitStatus, String> {
        let (sender, chunks) = mpsc::sync_channel(16);
        if let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        {
            // A program may well end without reading its input.
            thread::spawn(move || stdin.write_all(input.as_bytes()));
            forward(stdout, false, sender.clone());
            forward(stderr, true, sender.clone());
        }
        drop(sender);
        let silent = || format!("it printed nothing for {} s", self.patience.as_secs());
        let (start, longest) = (Instant::now(), self.patience * limits::PREPROCESSOR_TIMEOUTS);
        loop {
            match chunks.recv_timeout(self.patience) {
                Ok((true, chunk)) => printed.errors.extend(chunk),
                Ok((false, chunk)) => printed.output.extend(chunk),
                Err(RecvTimeoutError::Timeout) => return Err(silent()),
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if printed.output.len() + printed.errors.len() > limits::PREPROCESSOR_BYTES {
                return Err(format!(
                    "it printed more than the limit of {} MiB",
                    limits::PREPROCESSOR_BYTES >> 20
                ));
            }
            if start.elapsed() > longest {
                return Err(format!("it ran for more than {} s", longest.as_secs()));
            }
        }
        let closed = Instant::now();
        while closed.elapsed() < self.patience {
            match child.try_wait().map_err(|error| error.to_string())? {
                Some(status) => return Ok(status),
                None => thread::sleep(Duration::from_millis(2)),
            }
        }
        Err(silent())
    }
}

fn forward(mut stream: impl Read + Send + 'static, is_errors: bool, sender: SyncSender<(bool, Vec<u8>)>) {
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = stream.read(&mut buffer)
            && sender.send((is_errors, buffer[..length].to_vec())).is_ok()
        {}
    });
}

impl Printed {
    fn last_errors(&self) -> Vec<String> {
        let tail = String::from_utf8_lossy(&self.errors[self.errors.len().saturating_sub(8 << 10)..]);
        let text = anstream::adapter::strip_str(&tail).to_string();
        let lines: Vec<_> = text.trim_end().lines().map(|line| format!("| {line}")).collect();
        lines[lines.len().saturating_sub(SHOWN_LINES)..].to_vec()
    }
}

impl Preprocessor {
    pub fn failed(&self, how: &str) -> Diagnostic {
        Diagnostic::error("preprocessor-failed", format!("the preprocessor `{}` {how}", self.name))
            .at(&self.place)
            .hint(format!("its command is `{}`", shorten(&self.command)))
    }
}

fn missing(preprocessor: &Preprocessor) -> Diagnostic {
    let (name, command) = (&preprocessor.name, shorten(&preprocessor.command));
    Diagnostic::error(
        "preprocessor-missing",
        format!("the preprocessor `{name}` is not installed: `{command}` was not found"),
    )
    .at(&preprocessor.place)
    .hint("install it, or write `optional = true` in its table to build without it")
}
