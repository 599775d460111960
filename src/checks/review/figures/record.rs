//! Makes a figure's pin, and reads one back. Takes a calculator's questions with their answers.
//!
//! A simulation asks many thousands. The pin keeps a few hundred, so that it can ask them again and show both
//! answers, and one hash stands for all.

use kaisetsu_calc::value::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::sameness;
use crate::base::diagnostic::shorten;
use crate::checks::review::lock::{Answers, FigurePin};
use crate::checks::review::usage::prose_above;
use crate::figures::calculators::{Asked, Question};

const MOST_KEPT: usize = 400;
/// The most bytes of JSON for one answer or list of arguments, and for all of a figure's answers.
const LONGEST_VALUE: usize = 8 << 10;
const MOST_BYTES: usize = 48 << 10;
/// An answer of at most this many bytes is always kept whole.
const SHORT_VALUE: usize = 160;

/// The pin has no id yet.
pub fn record(chapter: &str, asked: &Asked) -> FigurePin {
    let (kept, mut answers, mut bytes) = (kept(&asked.questions), Vec::<Answers>::new(), 0);
    for (question, arguments) in &kept {
        let (name, part) =
            (&question.name, if question.path.is_empty() { String::new() } else { json(&question.path) });
        let index = answers.iter().position(|it| it.name == *name && it.part == part).unwrap_or_else(|| {
            answers.push(Answers {
                name: name.clone(),
                entry: asked.entry(name).into(),
                part,
                given: Vec::new(),
            });
            answers.len() - 1
        });
        let whole = json(&question.answer);
        let fits =
            whole.len() <= SHORT_VALUE || whole.len() <= LONGEST_VALUE && bytes + whole.len() <= MOST_BYTES;
        let answer = if fits { whole } else { summary(&question.answer) };
        bytes += answer.len();
        answers[index].given.push([arguments.clone(), answer]);
    }
    let total = |hash: fn(&Question) -> u64| {
        format!("{:016x}", asked.questions.iter().map(hash).fold(0, u64::wrapping_add))
    };
    let with_answer =
        |it: &Question| xxh3_64([key(it), sameness::hash(&it.answer)].map(u64::to_le_bytes).as_flattened());
    FigurePin {
        chapter: chapter.into(),
        id: String::new(),
        calculator: asked.id.clone(),
        prose: prose_above(&asked.place),
        asked: total(key),
        answered: if kept.len() < asked.questions.len() { total(with_answer) } else { String::new() },
        answers,
    }
}

/// The questions to keep, in their order, each with its arguments as JSON. Those that a person typed, as defaults or
/// presets, tend to be the shortest. The others are spread evenly.
fn kept(questions: &[Question]) -> Vec<(&Question, String)> {
    let spelled = |question: &Question| question.arguments.as_ref().map(json).unwrap_or_default();
    let mut all: Vec<_> = questions.iter().map(|it| (it, spelled(it))).enumerate().collect();
    all.retain(|(_, (_, arguments))| arguments.len() <= LONGEST_VALUE);
    all.sort_by_key(|(index, (_, arguments))| (*index >= MOST_KEPT / 8, arguments.len()));
    let mut rest = all.split_off(all.len().min(MOST_KEPT * 3 / 4));
    rest.sort_by_key(|(index, _)| *index);
    let step = rest.len().div_ceil(MOST_KEPT / 4).max(1);
    all.extend(rest.into_iter().rev().step_by(step));
    let mut bytes = 0;
    all.retain(|(_, (_, arguments))| {
        bytes += arguments.len();
        bytes <= MOST_BYTES
    });
    all.sort_by_key(|(index, _)| *index);
    all.into_iter().map(|(_, kept)| kept).collect()
}

/// Identifies a question, even if its arguments are another function's floats and their last digits change.
pub fn key(Question { name, arguments, path, .. }: &Question) -> u64 {
    let arguments = arguments.clone().map(|it| sameness::hash(&it.into()));
    xxh3_64(json(&(name, arguments, path)).as_bytes())
}

/// What the lock has in place of a large answer.
pub fn summary(answer: &Value) -> String {
    format!("#{:016x} {}", sameness::hash(answer), shorten(&answer.literal()))
}

pub struct Pinned<'p> {
    /// Its answer is nothing if `summary` is set.
    pub question: Question,
    pub summary: Option<&'p str>,
}

/// The pin's questions, under the names that their entries have in `asked` today.
pub fn questions_of<'p>(pin: &'p FigurePin, asked: &Asked) -> Vec<Pinned<'p>> {
    let of_entry = |answers: &'p Answers| {
        let is_named = asked.entries.iter().any(|(name, _)| *name == answers.name);
        let renamed = asked.entries.iter().find(|(_, entry)| !is_named && *entry == answers.entry);
        let name = renamed.map_or(&answers.name, |(name, _)| name).clone();
        // What cannot be read gets an answer that nothing equals, and so counts as changed.
        answers.given.iter().map(move |[arguments, answer]| {
            let value = serde_json::from_str(answer).ok();
            let summary = value.is_none().then_some(&**answer);
            let (arguments, path) =
                (serde_json::from_str(arguments).ok(), serde_json::from_str(&answers.part));
            let (path, answer) = (path.unwrap_or_default(), value.unwrap_or_default());
            Pinned { question: Question { name: name.clone(), arguments, path, answer }, summary }
        })
    };
    pin.answers.iter().flat_map(of_entry).collect()
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("values are plain data")
}
