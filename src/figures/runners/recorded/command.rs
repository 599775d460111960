//! Asks the program that `command` names. It gets one JSON list of arguments a line, and prints one JSON value a
//! line.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use kaisetsu_calc::value::Value;
use serde::Deserialize;

use super::entry::Wanted;
use super::recording::{self, Answer, Raised};
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::process::{self, Limits, Passed};

/// How long a program may print nothing. It may first have to be compiled.
const SECONDS: u64 = 30;
const PROTOCOL: &str = "for each line of its input, the program must print one JSON value on one line, and it \
                        must end when its input does; print anything else to standard error";

/// How a program says that a call fails.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Refusal {
    #[serde(rename = "$error")]
    message: String,
}

pub fn ask(wanted: &Wanted, line: &str, root: &Path, questions: &[&str]) -> Result<Vec<Answer>, Diagnostic> {
    let mut command = shell(line);
    command.current_dir(root);
    let seconds = wanted.seconds.unwrap_or(SECONDS);
    let silence = Duration::from_secs(seconds);
    // A program that only logs must be stopped too.
    let time = silence * 2 + silence / 30 * questions.len() as u32;
    let input = questions.iter().flat_map(|question| [question, "\n"]).collect::<String>();
    let run = process::run(command, input.into(), Limits { silence, time, bytes: recording::MOST_BYTES })
        .map_err(|error| wanted.problem("compile-failed", &format!("cannot be started: {error}")))?;

    let failed = |what: String, hint: &str| {
        Err(wanted.problem("compile-failed", &what).detail(run.printed.last_errors()).hint(hint))
    };
    let Ok(output) = std::str::from_utf8(&run.printed.output) else {
        return failed("printed text that is not UTF-8".into(), "make the program print UTF-8");
    };
    let lines: Vec<_> =
        output.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty()).collect();
    let at = questions
        .get(lines.len())
        .map_or("after its last answer".into(), |it| format!("at {}", wanted.call(it)));
    match run.end {
        Err(Passed::Bytes) => {
            return failed(format!("printed over {} MiB", recording::MOST_BYTES >> 20), "ask for less");
        }
        Err(_) => {
            let hint = "look for a loop that never ends, and end the program when its input ends; if it is only \
                        slow, flush each answer, or give the entry more seconds with `timeout = 120`";
            return failed(format!("did not finish in time: it was stopped {at}"), hint);
        }
        Ok(status) if !status.success() => {
            let hint = "run the command yourself, in `source_root`; to refuse one call, print `{\"$error\": \"why\"}`";
            return failed(format!("ended {at}, with {status}"), hint);
        }
        Ok(_) => {}
    }
    let answers = lines.iter().map(|line| answer(line).ok_or(line)).collect::<Result<Vec<_>, _>>();
    match answers {
        Err(line) => failed(format!("printed `{}`, which is not JSON", shorten(line)), PROTOCOL),
        Ok(answers) if answers.len() != questions.len() => failed(
            format!("was asked {} times, and answered {} times", questions.len(), answers.len()),
            PROTOCOL,
        ),
        Ok(answers) => Ok(answers),
    }
}

fn answer(line: &str) -> Option<Answer> {
    let outcome = match serde_json::from_str::<Refusal>(line) {
        Ok(Refusal { message }) if line.contains("$error") => Err(Raised { message, file: None, line: None }),
        // In JSON, a tab or a CR can only be white space.
        _ => Ok(serde_json::from_str::<Value>(line).map(|_| line.trim().replace(['\t', '\r'], " ")).ok()?),
    };
    Some(Answer { outcome, traces: BTreeMap::new() })
}

#[cfg(not(windows))]
fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", line]);
    command
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    let mut command = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/S /C \"{line}\""));
    command
}
