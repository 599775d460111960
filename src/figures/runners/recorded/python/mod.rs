//! Asks the author's Python. Takes a function and its questions, and returns the answers with what they depend on.
//!
//! The work is done by `kaisetsu_recorder/`, which is copied to a temporary folder and run there. Its `main.py`
//! describes the lines that are read here.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use serde_json::json;

use super::entry::{Code, Wanted};
use super::question::View;
use super::recording::{self, Answer, Raised};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::{self, Limits, Passed};
use crate::base::site_path;
use crate::sources::files::Source;
use crate::sources::languages::without_magics;

/// How long one call may take, and how long loading the file may.
const SECONDS: u64 = 10;
const LOADING_SECONDS: u64 = 30;

macro_rules! files {
    ($($name:literal)*) => { [$(($name, include_str!($name))),*] };
}
const RECORDER: [(&str, &str); 12] = files!(
    "__main__.py" "kaisetsu_recorder/__init__.py" "kaisetsu_recorder/answers.py" "kaisetsu_recorder/loading.py"
    "kaisetsu_recorder/main.py" "kaisetsu_recorder/outline.py" "kaisetsu_recorder/project.py"
    "kaisetsu_recorder/scratch.py" "kaisetsu_recorder/shown.py" "kaisetsu_recorder/sides.py"
    "kaisetsu_recorder/steps.py" "kaisetsu_recorder/purity.py"
);

pub struct Job<'a> {
    pub wanted: &'a Wanted,
    /// The program, and any arguments of its own.
    pub python: &'a [String],
    /// `source_root`, and the folder of the whole project.
    pub root: &'a Path,
    pub project: &'a Path,
    pub views: &'a [&'a View],
}

#[derive(Default)]
pub struct Replies {
    pub tools: BTreeSet<String>,
    pub files: BTreeSet<String>,
    /// One for each view.
    pub outlines: Vec<String>,
    pub answers: Vec<Answer>,
}

pub enum Stop {
    /// The file cannot be loaded.
    Unloaded(Raised),
    /// The call with these arguments hangs, or ends the process.
    Endless(String, Raised),
    Other(Diagnostic),
}

impl Job<'_> {
    pub fn ask(&self, questions: &[&str]) -> Result<Replies, Stop> {
        let mut replies = Replies::default();
        self.run(questions, &mut replies)?;
        // Where Python cannot fork, it answers only one question.
        while let Some(question) = questions.get(replies.answers.len()) {
            self.run(&[question], &mut replies)?;
        }
        Ok(replies)
    }

    /// Adds at least one answer.
    fn run(&self, questions: &[&str], replies: &mut Replies) -> Result<(), Stop> {
        let failed = |what: String| self.wanted.problem("compile-failed", &what);
        let run = self.start(questions).map_err(|error| {
            let hint = "install Python 3.9 or later, or name yours in kaisetsu.toml: `python = \".venv/bin/python\"`";
            Stop::Other(failed(format!("needs Python, but `{}` cannot be started: {error}", self.python[0])).hint(hint))
        })?;
        let (before, mut traces) = (replies.answers.len(), Vec::new());
        replies.outlines.clear();
        let output = String::from_utf8_lossy(&run.printed.output);
        let lines = output.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')?.split_once('\t'));
        let next =
            |replies: &Replies| questions[(replies.answers.len() - before).min(questions.len() - 1)].into();
        for (word, json) in lines {
            let text = || serde_json::from_str::<String>(json).ok();
            let raised = || {
                serde_json::from_str(json).unwrap_or(Raised { message: json.into(), file: None, line: None })
            };
            match word {
                "python" => replies.tools.extend(text().map(|version| format!("Python {version}"))),
                "package" => replies.tools.extend(text()),
                "file" => replies.files.extend(text().map(|path| site_path::composed(&path))),
                "outline" => replies.outlines.push(json.into()),
                "trace" => traces.push(json.to_owned()),
                "answer" | "error" => {
                    let outcome = if word == "answer" { Ok(json.into()) } else { Err(raised()) };
                    let traces: BTreeMap<_, _> =
                        self.views.iter().map(|view| view.id).zip(traces.drain(..)).collect();
                    replies.answers.push(Answer { outcome, traces });
                }
                "unloaded" => return Err(Stop::Unloaded(raised())),
                "endless" => return Err(Stop::Endless(next(replies), raised())),
                // Something printed this while Python started.
                _ => {}
            }
        }
        match run.end {
            Ok(status) if status.success() && replies.answers.len() > before => Ok(()),
            Ok(status) => Err(Stop::Other(
                failed(format!("was not recorded: Python ended with {status}"))
                    .detail(run.printed.last_errors())
                    .hint("check that your Python can import the file; the setting `python` names another"),
            )),
            Err(Passed::Bytes) => Err(Stop::Other(too_large(self.wanted))),
            Err(_) => {
                let message = format!("does not finish within {} s", self.seconds().0);
                Err(Stop::Endless(next(replies), Raised { message, file: None, line: None }))
            }
        }
    }

    fn seconds(&self) -> (u64, u64) {
        let seconds = self.wanted.seconds.unwrap_or(SECONDS);
        (seconds, seconds.max(LOADING_SECONDS))
    }

    fn start(&self, questions: &[&str]) -> io::Result<process::Run> {
        let folder = tempfile::tempdir()?;
        let scratch = dunce::canonicalize(folder.path())?;
        fs::create_dir(scratch.join("kaisetsu_recorder"))?;
        RECORDER.iter().try_for_each(|(name, text)| fs::write(scratch.join(name), text))?;

        let mut command = Command::new(&self.python[0]);
        command.args(&self.python[1..]).arg(&scratch).current_dir(self.root).envs([
            ("PYTHONDONTWRITEBYTECODE", "1"),
            // The order of a set of texts would else differ from run to run.
            ("PYTHONHASHSEED", "0"),
            // Each call runs in a fork, which threads and windows do not survive.
            ("OMP_NUM_THREADS", "1"),
            ("OPENBLAS_NUM_THREADS", "1"),
            ("MPLBACKEND", "Agg"),
            ("OBJC_DISABLE_INITIALIZE_FORK_SAFETY", "YES"),
        ]);
        let input = format!("{}\n{}\n", self.json(&scratch), questions.join("\n"));
        // The recorder keeps the time itself, so that it can name the line. This is for code that it cannot stop.
        let silence = Duration::from_secs(self.seconds().1 + 5);
        process::run(
            command,
            input.into(),
            Limits { silence, time: Duration::MAX, bytes: recording::MOST_BYTES },
        )
    }

    fn json(&self, scratch: &Path) -> serde_json::Value {
        let notebook = |source: &Source| {
            json!(site_path::is_notebook(&source.path).then(|| without_magics(&source.text.body)))
        };
        let view = |view: &&View| {
            let mut json = view.json();
            json["notebook"] = notebook(&view.source);
            json
        };
        let (seconds, loading_seconds) = self.seconds();
        let mut job = json!({
            "root": self.root.to_string_lossy(),
            "project": self.project.to_string_lossy(),
            "scratch": scratch.to_string_lossy(),
            "seconds": seconds,
            "loading_seconds": loading_seconds,
            "views": self.views.iter().map(view).collect::<Vec<_>>(),
        });
        if let Code::Symbol(source, text) | Code::Run(source, text) = &self.wanted.code {
            job[if matches!(self.wanted.code, Code::Run(..)) { "run" } else { "symbol" }] = json!(text);
            (job["file"], job["notebook"]) = (json!(source.path), notebook(source));
        }
        job
    }
}

pub fn too_large(wanted: &Wanted) -> Diagnostic {
    wanted
        .problem("code-limit", &format!("has over {} MiB of answers and traces", recording::MOST_BYTES >> 20))
        .hint("give the controls fewer positions, return less, or trace a call with fewer steps")
}
