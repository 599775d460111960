//! Splits a transcript. Takes its text, and returns its commands, each with the lines of output written below
//! it.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::shell;
use crate::base::diagnostic::{Diagnostic, odd_space};
use crate::base::limits;
use crate::chapters::parse::Transcript;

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
            Some(command) if let Some(more) = continuation(command, line, &body.as_str()[span.start..]) => {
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

/// A shell shows `> ` before each further line of a command. After a whole command, such a line is output, as
/// npm's is. `rest` is the fence from `line` on.
fn continuation<'a>(command: &Command, line: &'a str, rest: &str) -> Option<&'a str> {
    if !command.output.is_empty() {
        return None;
    }
    let is_escaped = command.text.bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1;
    if is_escaped || is_in_heredoc(&command.text, rest) {
        return after_prompt(line).or(Some(line));
    }
    after_prompt(line).filter(|_| shell::is_unfinished(&command.text))
}

fn after_prompt(line: &str) -> Option<&str> {
    line.strip_prefix("> ").or((line == ">").then_some(""))
}

/// `<<END` opens one only if a line says `END`, so that a slip cannot turn all the output into commands.
fn is_in_heredoc(command: &str, rest: &str) -> bool {
    // All but the last alternative pass over quotes, arithmetic and comments, where `<<` means something else.
    static OPENER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\\.|'[^']*'|"(?:\\.|[^"\\])*"|\(\(.*?\)\)|\s#.*|<<<|<<-?\s*['"\\]?([\w-]+)"#)
            .expect("a valid expression")
    });
    let mut open = None;
    for line in command.lines() {
        open = match open {
            Some(word) => (line.trim() != word).then_some(word),
            None => OPENER.captures_iter(line).find_map(|found| Some(found.get(1)?.as_str())),
        };
    }
    open.is_some_and(|word| rest.lines().any(|line| after_prompt(line).unwrap_or(line).trim() == word))
}
