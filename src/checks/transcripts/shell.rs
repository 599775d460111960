//! Runs a transcript's commands, and returns what each printed. They run in one `sh`, so that `cd` and
//! variables carry over.

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::base::diagnostic::Diagnostic;
use crate::base::limits;

/// Follows each command's output. No program prints these control characters in a row.
const SEPARATOR: &str = "\u{1e}\u{1f}\u{1e}";
const PRINT_SEPARATOR: &str = r"command printf '\036\037\036' >&8";

/// Starts a background process that waits on the pipe from kaisetsu, and gives the commands no input. When
/// the pipe closes, even because kaisetsu was killed, that process kills the shell's group, and so all that
/// the commands started.
#[cfg(unix)]
const PROLOGUE: &str =
    "exec 9<&0 </dev/null 8>&1; ( (trap '' INT TERM; read -r line <&9; kill -s KILL 0) & ); exec 9<&-; ";
#[cfg(not(unix))]
const PROLOGUE: &str = "exec </dev/null 8>&1; ";

pub struct Stop {
    /// The index of the command that was running.
    pub command: usize,
    pub problem: Diagnostic,
}

/// Standard output and standard error come together, as in a terminal.
pub fn run(commands: &[&str], folder: &Path, time: Duration) -> Result<Vec<String>, Stop> {
    let (printed, is_late) = capture(&script(commands), folder, time).map_err(|error| Stop {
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
        let tail = tail
            .into_iter()
            .rev()
            .map(|line| format!("printed: {}", crate::base::diagnostic::shorten(&super::clean(line))));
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

/// `command eval` survives a syntax error, and `$?` is handed on for the next command to read.
fn script(commands: &[&str]) -> String {
    let step = |command: &&str| {
        let quoted = command.replace('\'', r"'\''");
        format!(
            "command eval '{quoted}' 8>&-; {{ kaisetsu_status=$?; {PRINT_SEPARATOR}; (exit $kaisetsu_status) && :; }} 2>/dev/null; "
        )
    };
    PROLOGUE.to_owned() + &commands.iter().map(step).collect::<String>()
}

/// What the script printed, and whether time ran out. A file takes the output, since a pipe would stay open
/// for as long as a command left something running in the background.
fn capture(script: &str, folder: &Path, time: Duration) -> io::Result<(String, bool)> {
    let output = tempfile::NamedTempFile::new()?;
    let appender = || std::fs::File::options().append(true).open(output.path());
    let mut shell = Command::new("sh");
    shell
        .args(["-c", script])
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(appender()?)
        .stderr(appender()?);
    shell.env("NO_COLOR", "1").env("TERM", "dumb").envs(path_with_kaisetsu().map(|path| ("PATH", path)));
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    let (mut child, start) = (shell.spawn()?, Instant::now());
    let is_flooded =
        || output.as_file().metadata().is_ok_and(|it| it.len() > limits::TRANSCRIPT_BYTES as u64);
    while child.try_wait()?.is_none() && start.elapsed() < time && !is_flooded() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let is_late = child.try_wait()?.is_none();
    end(child);
    let mut bytes = Vec::new();
    io::Read::read_to_end(
        &mut io::Read::take(output.as_file(), limits::TRANSCRIPT_BYTES as u64 + 1),
        &mut bytes,
    )?;
    Ok((String::from_utf8_lossy(&bytes).into_owned(), is_late))
}

fn end(mut shell: Child) {
    let _ = shell.kill();
    // This closes the pipe, so that the `PROLOGUE` kills what the commands left running.
    let _ = shell.wait();
}

/// So that a transcript can say `kaisetsu` where it is not installed, as under `cargo run`.
fn path_with_kaisetsu() -> Option<std::ffi::OsString> {
    let own = std::env::current_exe().ok()?.parent()?.to_owned();
    std::env::join_paths(std::env::split_paths(&std::env::var_os("PATH")?).chain([own])).ok()
}
