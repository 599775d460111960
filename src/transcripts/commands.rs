//! A transcript's text in; its commands, each with the lines of output written below it, out.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, odd_space};
use crate::limits;
use crate::parse::Transcript;

/// Its ranges are bytes of the fence's body, without line breaks.
pub struct Command {
    /// Without prompts.
    pub text: String,
    pub first_line: Range<usize>,
    pub last_line: Range<usize>,
    /// Without the blank lines that set the next command apart.
    pub output: Vec<Range<usize>>,
}

pub fn read(transcript: &Transcript) -> Result<Vec<Command>, Diagnostic> {
    let body = &transcript.body;
    let invalid = |message: &str, place| {
        Diagnostic::error("transcript-invalid", message)
            .at(place)
            .hint("start each command with `$` and a space")
    };
    if body.as_str().lines().count() > limits::TRANSCRIPT_LINES {
        let message = format!("this transcript has more than {} lines", limits::TRANSCRIPT_LINES);
        return Err(invalid(&message, &transcript.place).hint("write `...` for output that does not matter"));
    }
    let (mut commands, mut start) = (Vec::<Command>::new(), 0);
    for line in body.as_str().split_terminator('\n') {
        let span = start..start + line.len();
        start = span.end + 1;
        match commands.last_mut() {
            Some(command) if let Some(more) = continuation(command, line) => {
                command.text.extend(["\n", more]);
                command.last_line = span;
            }
            _ if let Some(text) = line.strip_prefix("$ ").or((line == "$").then_some("")) => {
                commands.push(Command {
                    text: text.into(),
                    first_line: span.clone(),
                    last_line: span,
                    output: Vec::new(),
                })
            }
            Some(command) => command.output.push(span),
            None if line.trim().is_empty() || line.starts_with('#') => {}
            None => {
                let place = body.place(span);
                let problem =
                    Diagnostic::error("transcript-invalid", "this line is no command, and follows none");
                return Err(problem
                    .at(&place)
                    .detail(odd_space(&place))
                    .hint("start each command with `$` and a space"));
            }
        }
    }
    for command in &mut commands {
        while command.output.pop_if(|line| body.as_str()[line.clone()].trim().is_empty()).is_some() {}
    }
    if commands.is_empty() {
        Err(invalid("this transcript has no command", &transcript.place))
    } else {
        Ok(commands)
    }
}

/// A shell shows `> ` before each further line of a command. After a whole command, such a line is output.
fn continuation<'a>(command: &Command, line: &'a str) -> Option<&'a str> {
    let prompted = line.strip_prefix("> ").or((line == ">").then_some(""));
    let first = command.text.lines().next().unwrap_or_default().trim_end();
    let heredoc = first.split_once("<<").and_then(|(_, rest)| {
        rest.trim_start_matches(['-', ' ', '\'', '"', '\\']).split([' ', '\'', '"']).next()
    });
    let heredoc = heredoc.filter(|word| word.starts_with(char::is_alphabetic));
    let is_open = first
        .rsplit([' ', ';'])
        .next()
        .is_some_and(|word| ["do", "then", "in", "{", "(", "|", "&&", "||"].contains(&word))
        || ['"', '\''].iter().any(|&quote| first.matches(quote).count() % 2 == 1);
    match heredoc {
        _ if !command.output.is_empty() => None,
        _ if command.text.ends_with('\\') => prompted.or(Some(line)),
        Some(word) => {
            prompted.or(Some(line)).filter(|_| command.text.lines().last().map(str::trim) != Some(word))
        }
        None => prompted.filter(|_| is_open),
    }
}
