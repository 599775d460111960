//! Tests transcripts, which are `console test` fences. Takes one, runs it, and returns each command whose
//! output differs from the written one.
//!
//! Only `kaisetsu test` comes here, since this runs what a chapter says.

mod commands;
mod compare;
mod fence;
mod printed;
mod shell;

use std::path::Path;
use std::time::Duration;

use printed::clean;
use unicode_normalization::UnicodeNormalization;

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::limits;
use crate::base::text::Written;
use crate::chapters::parse::Transcript;
use commands::Command;
use compare::Step;
use fence::Edit;

/// Lines of a difference that a message shows.
const MOST_SHOWN: usize = 60;

pub struct Outcome {
    pub command_count: usize,
    pub changes: Vec<Change>,
}

/// A command whose output has changed.
pub struct Change {
    pub problem: Diagnostic,
    /// What would make the chapter true again.
    pub edits: Vec<Edit>,
}

pub fn run(transcript: &Transcript, folder: &Path) -> Result<Outcome, Diagnostic> {
    let body = &transcript.body;
    let commands = commands::read(transcript)?;
    let lines: Vec<_> = commands.iter().map(|command| command.text.as_str()).collect();
    let outputs = shell::run(&lines, folder, time_limit(transcript)?).map_err(|stop| {
        let place = commands.get(stop.command).map(|command| body.place(command.first_line.clone()));
        stop.problem.at(place.as_ref().unwrap_or(&transcript.place))
    })?;
    let changes =
        commands.iter().zip(&outputs).filter_map(|(command, output)| change(transcript, command, output));
    Ok(Outcome { command_count: commands.len(), changes: changes.collect() })
}

fn time_limit(transcript: &Transcript) -> Result<Duration, Diagnostic> {
    let Some(Written { value, place }) = &transcript.timeout else {
        return Ok(Duration::from_secs(limits::TRANSCRIPT_SECONDS.into()));
    };
    let seconds = value.nfkc().collect::<String>().parse::<u32>().ok().filter(|seconds| *seconds > 0);
    seconds.map(|seconds| Duration::from_secs(seconds.into())).ok_or_else(|| {
        Diagnostic::error("option-invalid", format!("`{}` is not a number of seconds", shorten(value)))
            .at(place)
            .hint("write a whole number, as in `timeout=600`")
    })
}

fn change(transcript: &Transcript, command: &Command, output: &str) -> Option<Change> {
    let body = &transcript.body;
    let written: Vec<_> = command.output.iter().map(|line| clean(&body.as_str()[line.clone()])).collect();
    let mut printed: Vec<_> = output.lines().map(clean).collect();
    while printed.pop_if(|line| line.is_empty()).is_some() {}
    let steps = compare::align(&written, &printed);
    if steps.iter().all(|step| matches!(step, Step::Keep(_))) {
        return None;
    }

    let first = body.place(command.first_line.clone());
    let margin = fence::margin(&transcript.place, &first);
    let end_of = |line: &std::ops::Range<usize>| body.place(line.end..line.end);
    let (mut edits, mut diff, mut previous) = (Vec::new(), Vec::new(), &command.last_line);
    let added = steps
        .iter()
        .filter_map(|step| if let Step::Add(new, _) = step { Some(&*printed[*new]) } else { None });
    let lengthenings = fence::make_room(&transcript.place, added);
    for step in steps {
        match step {
            Step::Keep(old) => {
                diff.push(format!(" {}", shorten(&written[old])));
                previous = &command.output[old];
            }
            Step::Remove(old) => {
                diff.push(format!("-{}", shorten(&written[old])));
                // Remove the line break before it, not after, so that this edit cannot overlap one that adds
                // a line.
                let end = end_of(&command.output[old]);
                let start = end.text.line_span(end.line()).start - 1;
                edits.push(Edit { place: end.text.place(start..end.span.end), text: String::new() });
                previous = &command.output[old];
            }
            Step::Add(new, like) => {
                diff.push(format!("+{}", shorten(&printed[new])));
                if let Some(old) = like.filter(|&old| shorten(&written[old]) == shorten(&printed[new])) {
                    diff.truncate(diff.len() - 2);
                    diff.extend(from_their_difference(&written[old], &printed[new]));
                }
                let line = compare::to_write(&printed[new], like.map(|old| written[old].as_str()));
                edits.push(Edit {
                    place: end_of(previous),
                    text: format!("\n{}", format!("{margin}{line}").trim_end()),
                });
            }
        }
    }
    edits.extend(lengthenings);
    let name = shorten(command.text.lines().next().unwrap_or_default());
    let unshown = diff.len().saturating_sub(MOST_SHOWN);
    let skipped = diff.iter().take_while(|line| line.starts_with(' ')).count().saturating_sub(3).min(unshown);
    let problem = Diagnostic::error("output-changed", format!("`{name}` prints something else"))
        .at(&first)
        .detail(diff.into_iter().skip(skipped).take(MOST_SHOWN))
        .detail((unshown > skipped).then(|| format!("and {} more lines", unshown - skipped)))
        .hint("if the new output is right, run `kaisetsu test --accept`; write `...` for text that varies");
    Some(Change { problem, edits })
}

/// The rows of a diff for two lines that are alike for longer than a message shows.
fn from_their_difference(old: &str, new: &str) -> [String; 2] {
    const BYTES_BEFORE: usize = 40;
    let shared = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let start = old.floor_char_boundary(shared.saturating_sub(BYTES_BEFORE));
    [('-', old), ('+', new)].map(|(sign, line)| format!("{sign}…{}", shorten(&line[start..])))
}
