//! What the lock guards of a calculator. Takes its fence and its questions, and returns them with all that identifies
//! it. It can also ask a calculator's code and data the questions of an earlier day.

use kaisetsu_calc::value::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::context::Context;
use super::fence::{self, Fence};
use super::path;
use super::questions::{Question, find};
use super::reader::Reader;
use super::substance;
use crate::base::diagnostic::Report;
use crate::base::site_path;
use crate::base::text::Place;
use crate::chapters::load::{Settings, Words};
use crate::chapters::parse::ParsedChapter;
use crate::figures::runners::recorded::Recorder;
use crate::figures::runners::runner::Kind;
use crate::sources::files::Sources;

/// A calculator that has `[code]` or `[data]`.
pub struct Asked {
    /// Which of the chapter's `calc` fences it is.
    pub index: usize,
    pub place: Place,
    /// Its `id=`, or empty.
    pub id: String,
    /// Each name under `[code]` and `[data]`, with a hash of what its entry says.
    pub entries: Vec<(String, String)>,
    /// The paths of the files that its answers come from.
    pub files: Vec<String>,
    /// False if it has a problem, and so may lack some of its questions.
    pub is_sound: bool,
    pub questions: Vec<Question>,
}

/// The answer, or why the code now fails. `None` if the figure no longer has that function or data.
pub type Reply = Option<Result<Value, String>>;

impl Asked {
    pub(super) fn new(
        reader: &Reader,
        index: usize,
        fence: &Fence,
        questions: Vec<Question>,
    ) -> Option<Self> {
        let tables = fence.bodies.iter().flat_map(|body| ["code", "data"].map(|key| body.get(key))).flatten();
        let entries: Vec<_> =
            tables.filter(|table| table.is_table()).flat_map(|it| reader.entries(Some(it))).collect();
        let hash = |entry| format!("{:08x}", xxh3_64(substance::of_entry(entry).as_bytes()) as u32);

        let named = entries.iter().filter_map(|it| it.get("file").or(it.get("wasm")));
        let mut files: Vec<_> = named.filter_map(|it| Some(site_path::join("", reader.text(it)?))).collect();
        for function in fence.functions.iter().filter_map(|(_, index)| *index) {
            files.extend(reader.library.function(function).parts.iter().map(|part| part.source.path.clone()));
        }
        let data = reader.data.borrow();
        files.extend(fence.data.iter().filter_map(|(_, index)| Some(data.files[(*index)?].path.clone())));
        (!entries.is_empty()).then(|| Self {
            index,
            place: fence.place.clone(),
            id: fence.id.as_ref().map(|id| id.value.clone()).unwrap_or_default(),
            entries: entries.iter().map(|entry| (entry.key.clone(), hash(entry))).collect(),
            files,
            is_sound: fence.figure.is_some(),
            questions,
        })
    }

    /// The hash of the entry with this name.
    pub fn entry(&self, name: &str) -> &str {
        self.entries.iter().find(|(known, _)| known == name).map_or("", |(_, hash)| hash)
    }
}

/// Reads the chapter's fence at `index` once more, and asks it. The replies end at the first failure, since an endless
/// loop would take its whole limit for each question.
pub fn ask_again(
    chapter: &ParsedChapter,
    index: usize,
    questions: &[&Question],
    settings: &Settings,
    sources: &Sources,
) -> Vec<Reply> {
    let (words, report) = (&Words::default(), &Report::default());
    let context = &Context { settings, sources, language: &settings.language, words, report };
    let reader = &Reader::new(chapter, &[], context);
    let fence = &fence::read(reader, &chapter.calculators[index]);
    let mut has_failed = false;
    let replies = questions.iter().map_while(|question| {
        let reply = (!has_failed).then(|| ask(reader, fence, question))?;
        has_failed = matches!(reply, Some(Err(_)));
        Some(reply)
    });
    replies.collect()
}

fn ask(reader: &Reader, fence: &Fence, Question { name, arguments, path, .. }: &Question) -> Reply {
    let Some(arguments) = arguments else {
        return Some(Ok(path::part(&reader.data.borrow().files[find(&fence.data, name)?].value, path)));
    };
    let function = find(&fence.functions, name)?;
    if let Some(arity) = reader.library.function(function).runner.arity().filter(|it| *it != arguments.len())
    {
        return Some(Err(format!("the number of its arguments is now {arity}")));
    }
    Some(match reader.library.outcome(function, arguments, &[path::for_runner(path)]).result {
        Ok(whole) => Ok(path::part(&whole, path)),
        Err(failure) if failure.kind == Kind::Pending => {
            Err("it is not recorded, and `kaisetsu compile` tries to record it".into())
        }
        Err(failure) => Err(failure.problem.map_or(failure.message, |problem| problem.message.clone())),
    })
}

/// In `compile`: also records the answers to a fence's pinned questions, so that `ask_again` finds them.
pub(super) fn record_pinned(reader: &Reader, recorder: &Recorder, fence: &Fence, pinned: &[Question]) {
    for (name, index) in &fence.functions {
        let Some(function) = index.and_then(|it| reader.recorded.borrow().get(&it).cloned()) else {
            continue;
        };
        let calls = pinned.iter().filter(|it| it.name == *name).filter_map(|it| it.arguments.as_ref());
        let questions = calls.map(|arguments| function.question(arguments, None)).collect();
        reader.keep(recorder.record_if_possible(&function, questions, reader.context.sources));
    }
}
