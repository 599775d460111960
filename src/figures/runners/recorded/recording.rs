//! The file that keeps one function's answers. Each line is a word and some fields, between tabs:
//!
//! ```text
//! kaisetsu recording 1
//! of      {"file":"retry.py","symbol":"delay"}
//! with    Python 3.11.7
//! file    "retry.py"    HASH
//! view    ID    {"file":"retry.py","lines":[[4,8]],"watch":[]}    OUTLINE
//! answer  [3]   4000
//! trace   [3]   ID    STEPS
//! error   [-1]  {"message":"ValueError: negative","file":"retry.py","line":5}
//! end     HASH
//! ```
//!
//! The last hash covers all the rest. Without it, git could merge two recordings into answers that no code gave.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

const HEAD: &str = "kaisetsu recording ";
const VERSION: &str = "1";
/// Git hosts refuse a file that is much larger.
pub const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Recording {
    /// The versions of Python and of the packages that it loaded.
    pub tools: BTreeSet<String>,
    /// By their paths from `source_root`. A folder that the code listed is here too, with a `/` at its end.
    pub files: BTreeMap<String, FileState>,
    /// By id: the view, and its statements and loops.
    pub views: BTreeMap<u32, (String, String)>,
    /// By the arguments.
    pub answers: BTreeMap<String, Answer>,
}

#[derive(Clone, PartialEq)]
pub struct FileState {
    /// `None` for a file that the code looked for and did not find.
    pub hash: Option<String>,
    /// Git ignores it, so another checkout may well lack it.
    pub is_ignored: bool,
}

#[derive(Clone)]
pub struct Answer {
    /// A value's JSON, or what was raised.
    pub outcome: Result<String, Raised>,
    /// By the view's id.
    pub traces: BTreeMap<u32, String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Raised {
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

/// Whether `compile` wrote these bytes, in any version.
pub fn is_recording(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).starts_with(HEAD.as_bytes())
}

impl Recording {
    /// The error goes on from "the file".
    pub fn read(text: &str) -> Result<Self, &'static str> {
        const DAMAGED: &str = "was edited, merged or cut short";
        if text.lines().next().and_then(|line| line.strip_prefix(HEAD)).is_some_and(|it| it != VERSION) {
            return Err("is from a later kaisetsu");
        }
        let (body, end) = text.trim_end().rsplit_once("end\t").ok_or(DAMAGED)?;
        if end != checksum(body) {
            return Err(DAMAGED);
        }
        let mut recording = Self::default();
        body.lines().skip(1).try_for_each(|line| recording.read_line(line)).ok_or(DAMAGED)?;
        Ok(recording)
    }

    fn read_line(&mut self, line: &str) -> Option<()> {
        let id = |text| u32::from_str_radix(text, 16).ok();
        let answer = |outcome| Answer { outcome, traces: BTreeMap::new() };
        match line.split('\t').collect::<Vec<_>>()[..] {
            ["of", _] => {}
            ["with", tool] => drop(self.tools.insert(tool.into())),
            ["file", path, hash, ref rest @ ..] => {
                let hash = (hash != "absent").then(|| hash.into());
                self.files.insert(
                    serde_json::from_str(path).ok()?,
                    FileState { hash, is_ignored: rest == ["ignored"] },
                );
            }
            ["view", view, shown, outline] => {
                drop(self.views.insert(id(view)?, (shown.into(), outline.into())))
            }
            ["answer", arguments, value] => {
                drop(self.answers.insert(arguments.into(), answer(Ok(value.into()))))
            }
            ["error", arguments, raised] => {
                self.answers.insert(arguments.into(), answer(Err(serde_json::from_str(raised).ok()?)));
            }
            ["trace", arguments, view, steps] => {
                self.answers.get_mut(arguments)?.traces.insert(id(view)?, steps.into());
            }
            _ => return None,
        }
        Some(())
    }

    pub fn write(&self, identity: &serde_json::Value) -> String {
        let mut text = format!("{HEAD}{VERSION}\n");
        let mut line = |fields: &[&str]| text.extend([&fields.join("\t"), "\n"]);
        line(&["of", &identity.to_string()]);
        self.tools.iter().for_each(|tool| line(&["with", tool]));
        for (path, FileState { hash, is_ignored }) in &self.files {
            let fields = ["file", &json!(path).to_string(), hash.as_deref().unwrap_or("absent"), "ignored"];
            line(&fields[..3 + usize::from(*is_ignored)]);
        }
        for (id, (view, outline)) in &self.views {
            line(&["view", &format!("{id:08x}"), view, outline]);
        }
        let mut answers: Vec<_> = self.answers.iter().collect();
        answers.sort_by_cached_key(|(arguments, _)| reading_order(arguments));
        for (arguments, Answer { outcome, traces }) in answers {
            match outcome {
                Ok(value) => line(&["answer", arguments, value]),
                Err(raised) => line(&["error", arguments, &json!(raised).to_string()]),
            }
            traces.iter().for_each(|(id, steps)| line(&["trace", arguments, &format!("{id:08x}"), steps]));
        }
        format!("{text}end\t{}\n", checksum(&text))
    }

    pub fn size(&self) -> usize {
        let size = |(arguments, answer): (&String, &Answer)| {
            let traces = answer.traces.values().map(|steps| arguments.len() + steps.len() + 17);
            arguments.len() + answer.outcome.as_ref().map_or(100, String::len) + 9 + traces.sum::<usize>()
        };
        self.answers.iter().map(size).sum()
    }
}

fn checksum(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

/// Puts `[2]` before `[10]`. Texts come after numbers, and keep their order.
fn reading_order(arguments: &str) -> Vec<i64> {
    let order = |piece: &str| match piece.parse::<f64>() {
        Ok(number) => number.abs().to_bits().cast_signed() * if number < 0.0 { -1 } else { 1 },
        Err(_) => i64::MAX,
    };
    arguments.trim_matches(['[', ']']).split(',').map(order).collect()
}
