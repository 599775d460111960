//! Asks the author's code each question twice. Takes a batch of questions, and returns both sets of answers, or the
//! error that says why there are none.

use super::command;
use super::entry::{Code, Wanted};
use super::python::{self, Replies, Stop};
use super::recording::Answer;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::figures::runners::function::line_of;
use crate::sources::files::Sources;

/// Asks two processes, to learn whether the answers depend on anything but the questions. The second is asked
/// backwards, which reveals state that calls share.
pub fn ask(
    job: &python::Job,
    batch: &[&str],
    sources: &Sources,
) -> Result<(Replies, Vec<Answer>), Diagnostic> {
    let (wanted, backwards) = (job.wanted, &batch.iter().rev().copied().collect::<Vec<_>>());
    let forwards = |answers: Vec<Answer>| answers.into_iter().rev().collect();
    if let Code::Command(line) = &wanted.code {
        // One after the other, since a command may build its program.
        let answers = command::ask(wanted, line, job.root, batch)?;
        let again = forwards(command::ask(wanted, line, job.root, backwards)?);
        return Ok((Replies { answers, ..Replies::default() }, again));
    }
    let both = std::thread::scope(|scope| {
        let second = scope.spawn(|| job.ask(backwards));
        let (first, second) = (job.ask(batch), second.join().expect("asking does not panic"));
        Ok((first?, forwards(second?.answers)))
    });
    both.map_err(|stop| {
        let (message, raised, hint) = match stop {
            Stop::Other(problem) => return problem,
            Stop::Unloaded(raised) => (
                format!("`{}` cannot be loaded: {}", shorten(&wanted.name), raised.message),
                raised,
                "the file must load in your Python; to use one that has your packages, write \
                 `python = \".venv/bin/python\"` in kaisetsu.toml",
            ),
            Stop::Endless(arguments, raised) => (
                format!("{} {}", wanted.call(&arguments), raised.message),
                raised,
                "look for a loop that never ends, or give the controls a smaller range; for slow code, give the \
                 entry more seconds with `timeout = 60`",
            ),
        };
        let source = raised.file.as_ref().and_then(|path| sources.get(path, &wanted.place).ok());
        let problem = Diagnostic::error("code-failed", message).hint(hint);
        match source.and_then(|source| line_of(&source, raised.line?)) {
            Some(place) => problem.at(&place).detail([format!("named at {}", wanted.place)]),
            None => problem.at(&wanted.place),
        }
    })
}

pub fn agree(wanted: &Wanted, arguments: &str, one: &Answer, other: &Answer) -> Result<(), Diagnostic> {
    if one.outcome == other.outcome {
        return Ok(());
    }
    let text = |answer: &Answer| shorten(answer.outcome.as_ref().unwrap_or_else(|raised| &raised.message));
    let hint = "a figure needs the same answer each time: seed random numbers, as in \
                `run = \"lambda n: roll(n, random.Random(1))\"`, pass the time as an argument, and keep nothing \
                from one call to the next";
    let message = format!("{} gives two different answers to one question", wanted.call(arguments));
    Err(Diagnostic::error("code-failed", message)
        .at(&wanted.place)
        .detail([format!("first {}", text(one)), format!("then {}", text(other))])
        .hint(hint))
}

pub fn restless_trace(wanted: &Wanted) -> Diagnostic {
    let what = "gives the same answers each time, but different values on its traced lines";
    let hint =
        "the page shows those of one run; leave the lines that read the clock or chance out of the excerpt";
    wanted.problem("code-failed", what).hint(hint).into_warning()
}
