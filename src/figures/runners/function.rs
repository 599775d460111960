//! A function that is ready to run, and where its code came from.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use kaisetsu_calc::trace::Outline;
use serde_json::json;

use super::wasm::Module;
use crate::base::text::{Lines, Place};
use crate::sources::files::Source;

pub struct Function {
    /// Where the chapter names it.
    pub place: Place,
    /// The files that it is made from, in the order that a [`Position`] counts them.
    pub parts: Vec<UsedFile>,
    pub(super) code: Code,
    pub(super) causes: Causes,
}

/// Why a top-level line is run although the function does not use it directly. Maps the line to the statement
/// that brought it in, and to the needed variable which that statement may change. If the line fails, the
/// error points at the statement.
pub(super) type Causes = BTreeMap<Position, (Position, Option<String>)>;

pub(super) enum Code {
    /// The text of a JavaScript array. For each part, it holds a function that loads that part.
    Script(String),
    Module(Module),
}

/// The code that a function takes from one file.
pub struct UsedFile {
    pub source: Arc<Source>,
    /// The names of the definitions that run, and `line 7` for any other statement.
    pub definitions: Vec<String>,
    pub lines: Lines,
    /// The shape of the traced code among those lines.
    pub outline: Outline,
}

/// A part's index and a line number, packed into one number for running code to report. Line 7 of the third
/// part is 2,000,007.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub struct Position(usize);

impl Position {
    /// More than any source has lines.
    pub const PER_FILE: usize = 1_000_000;

    pub fn new(file: usize, line: usize) -> Self {
        Self(file * Self::PER_FILE + line)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Function {
    pub(super) fn script(place: Place, parts: Vec<UsedFile>, modules: String, causes: Causes) -> Self {
        Self { place, parts, code: Code::Script(modules), causes }
    }

    pub(super) fn module(place: Place, parts: Vec<UsedFile>, module: Module) -> Self {
        Self { place, parts, code: Code::Module(module), causes: Causes::new() }
    }

    /// How many numbers a wasm function takes. `None` for JavaScript, which takes any number of them.
    pub fn arity(&self) -> Option<usize> {
        if let Code::Module(module) = &self.code { Some(module.parameters.len()) } else { None }
    }

    /// The index of the part that runs some of these `lines` of `source`. `None` for wasm, which cannot be
    /// traced.
    pub fn traceable_part(&self, source: &Source, lines: &Lines) -> Option<usize> {
        let runs_them = |part: &UsedFile| {
            part.source.is_same(source) && lines.numbers().any(|it| part.lines.contains(it))
        };
        self.parts.iter().position(runs_them).filter(|_| matches!(self.code, Code::Script(_)))
    }

    /// The place of the code on a line. `None` for a line past the end of its file, which is where the
    /// chapter's own `run` is appended.
    pub(super) fn line_at(&self, position: Position) -> Option<Place> {
        let (text, line) =
            (&self.parts.get(position.0 / Position::PER_FILE)?.source.text, position.0 % Position::PER_FILE);
        let span = (1..=text.line_count()).contains(&line).then(|| text.line_span(line))?;
        let code = text.line(line).trim_start();
        Some(text.place(span.end - code.len()..span.end))
    }

    /// The function as a JavaScript object, for `runtime/main.js`. Only a browser needs it `with_bytes`,
    /// since the build runs wasm in Rust.
    pub(super) fn definition(&self, with_bytes: bool) -> String {
        match &self.code {
            Code::Script(modules) => format!("{{modules:{modules}}}"),
            Code::Module(module) => json!({
                "bytes": if with_bytes { BASE64_STANDARD.encode(&module.bytes) } else { String::new() },
                "name": module.export,
                "parameters": module.parameters,
                "results": module.results,
                "isUnsigned": module.is_unsigned,
                "answersInText": module.answers_in_text,
            })
            .to_string(),
        }
    }
}
