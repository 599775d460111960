//! Runs a transcript's commands, and returns what each printed. They run in one `sh`, so that `cd` and
//! variables carry over.

use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::process::{self, Limits, Passed, Run};

/// Follows each command's output. No program prints these control characters in a row.
const SEPARATOR: &str = "\u{1e}\u{1f}\u{1e}";
const PRINT_SEPARATOR: &str = r"command printf '\036\037\036' >&8";

pub struct Stop {
    /// The index of the command that was running.
    pub command: usize,
    pub problem: Diagnostic,
}

/// Standard output and standard error come together, as in a terminal.
pub fn run(commands: &[&str], folder: &Path, time: Duration) -> Result<Vec<String>, Stop> {
    let (printed, is_late) = capture(script(commands), folder, time).map_err(|error| Stop {
        command: 0,
        problem: Diagnostic::error(
            "command-failed",
            format!("cannot start `sh` in `{}`: {error}", folder.display()),
        )
        .hint("transcripts need a POSIX shell on PATH; on Windows, Git's will do"),
    })?;
    let mut outputs: Vec<_> = printed.split(SEPARATOR).map(String::from).collect();
    let command = (outputs.len() - 1).min(commands.len() - 1);
    let is_long = |output: &String| output.lines().count() > limits::TRANSCRIPT_LINES;
    let stop = |command, message: String, hint: &str| {
        let tail: Vec<_> = outputs
            .get(command)
            .into_iter()
            .flat_map(|output: &String| output.lines().rev().take(3))
            .collect();
        let tail = tail.into_iter().rev().map(|line| {
            format!("printed: {}", crate::base::diagnostic::shorten(&super::printed::clean(line)))
        });
        Err(Stop { command, problem: Diagnostic::error("command-failed", message).detail(tail).hint(hint) })
    };
    if let Some(long) =
        outputs.iter().position(is_long).or((printed.len() > limits::TRANSCRIPT_BYTES).then_some(command))
    {
        let (lines, bytes) = (limits::TRANSCRIPT_LINES, limits::TRANSCRIPT_BYTES);
        let message = format!("this command prints more than the limit of {lines} lines or {bytes} bytes");
        return stop(long, message, "cut its output short, as with `| head`");
    }
    if is_late {
        let message = format!("this command was still running at the time limit of {} s", time.as_secs());
        return stop(command, message, "give the fence more seconds, as in `console test timeout=600`");
    }
    if outputs.len() < commands.len() {
        let message = "the shell ended at this command, so those after it did not run".into();
        return stop(command, message, "run `exit` or `set -e` in brackets, so that it ends only a subshell");
    }
    outputs.truncate(commands.len());
    Ok(outputs)
}

/// Whether a quote, a loop or a pipe is still open. With `-n`, the shell reads the command and runs nothing.
pub fn is_unfinished(command: &str) -> bool {
    Command::new("sh").args(["-n", "-c", command]).output().is_ok_and(|it| !it.status.success())
}

/// `command eval` survives a syntax error. `$?` and `set -x` are put aside while our own commands run, and handed
/// on to the author's next one.
fn script(commands: &[&str]) -> String {
    const RESUME: &str = "{ set $kaisetsu_trace; (exit $kaisetsu_status) && :; } 2>/dev/null";
    const PAUSE: &str =
        "kaisetsu_status=$?; case $- in *x*) kaisetsu_trace=-x;; *) kaisetsu_trace=+x;; esac; set +x";
    let step = |command: &&str| {
        let quoted = command.replace('\'', r"'\''");
        format!("command eval '{RESUME}; {quoted}' 8>&-; {{ {PAUSE}; {PRINT_SEPARATOR}; }} 2>/dev/null; ")
    };
    format!("exec </dev/null 2>&1 8>&1; {PAUSE}; {}", commands.iter().map(step).collect::<String>())
}

/// What the script printed, and whether time ran out. It goes in as input, since an argument's size is limited.
fn capture(script: String, folder: &Path, time: Duration) -> io::Result<(String, bool)> {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"eval "$(cat)""#]).current_dir(folder);
    shell.env("NO_COLOR", "1").env("TERM", "dumb").envs(path_with_kaisetsu().map(|path| ("PATH", path)));
    let limits = Limits { silence: Duration::MAX, time, bytes: limits::TRANSCRIPT_BYTES };
    let Run { end, printed } = process::run(shell, script.into(), limits)?;
    Ok((String::from_utf8_lossy(&printed.output).into_owned(), end == Err(Passed::Time)))
}

/// So that a transcript can say `kaisetsu` where it is not installed, as under `cargo run`.
fn path_with_kaisetsu() -> Option<std::ffi::OsString> {
    let own = std::env::current_exe().ok()?.parent()?.to_owned();
    std::env::join_paths(std::env::split_paths(&std::env::var_os("PATH")?).chain([own])).ok()
}
