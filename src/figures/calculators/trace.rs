//! Takes an excerpt with `trace=ID.NAME`, and returns the trace of its call at the default inputs.

use std::collections::BTreeMap;

use kaisetsu_calc::model::Words;
use kaisetsu_calc::trace::{Viewer, Watch};
use serde_json::json;

use super::bind::position;
use super::entry::normal;
use super::fence::Fence;
use super::prose::Figures;
use super::reader::Reader;
use crate::base::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::base::text::{Place, Written};
use crate::figures::runners::Call;
use crate::sources::excerpt::Excerpt;

/// The words that the viewer needs in the page.
const WORDS: [&str; 8] = ["whole", "first_steps", "step", "turn", "cut", "skipped", "no_call", "unset"];
const FEWER_STEPS: &str = "trace a call with fewer steps";

pub struct Trace {
    /// The index of the calculator's fence.
    pub(super) fence: usize,
    pub(super) has_pictures: bool,
    subject: String,
    events: String,
    /// JSON from which `static/js/trace` finds the call for the reader's inputs, and shows its trace.
    pub definition: String,
}

impl Trace {
    /// Shows the whole call.
    pub fn viewer(&self) -> Viewer {
        Viewer::new(&self.subject, &self.events).expect("`resolve` has read this trace")
    }
}

pub fn resolve(reader: &Reader, page: &Figures, fences: &[Fence], excerpt: &Excerpt) -> Option<Trace> {
    let Written { value, place } = excerpt.trace.as_ref()?;
    let refuse = |message: &str, hint: &str| {
        reader.report(invalid(message, place).hint(hint));
        None
    };
    let (target, short) = (normal(value), shorten(value));
    let Some((id, name)) = target.split_once('.') else {
        let hint = "write a calculator's id and one of its outputs: `trace=backoff.wait`";
        return refuse(&format!("`{short}` names no value of a calculator"), hint);
    };
    let written = |text: &str| Written { value: text.to_owned(), place: place.clone() };
    let fence = reader.keep(page.fence(&written(id)))?;
    let calculator = &fences[fence].figure.as_ref()?.calculator;
    let slot = reader.keep(position(&written(name), "name", calculator.names()))?;

    let (library, quote) = (&reader.library, &excerpt.quote);
    let functions = fences[fence].functions.iter().filter_map(|(_, index)| *index);
    let part = |index| Some((index, library.function(index).traceable_part(&quote.source, &quote.lines)?));
    let parts: BTreeMap<usize, usize> = functions.filter_map(part).collect();
    let inputs = kaisetsu_calc::model::given(&calculator.defaults());
    reader.evaluate(place, |budget| calculator.engine.value(calculator, inputs, slot, budget))?;

    // The last call that can run these lines.
    let with_part = |call: Call| Some((*parts.get(&library.function_at(call.0))?, call));
    let Some((part, call)) = library.take_calls().into_iter().rev().find_map(with_part) else {
        let hint = "at the default inputs, its formula must call a function under [code] that is, or uses, the quoted code; that takes JavaScript, TypeScript, Python or Rust";
        return refuse(&format!("`{short}` does not run the lines of this excerpt"), hint);
    };
    let events = match library.trace(&call, part) {
        Ok(events) => events,
        Err(error) => return refuse(&format!("this call cannot be traced: {error}"), FEWER_STEPS),
    };
    let table = Words::pick(&reader.context.words.0, "trace");
    let subject = json!({
        "lines": quote.lines.ranges().iter().map(|it| (it.first, it.last)).collect::<Vec<_>>(),
        "outline": library.function(library.function_at(call.0)).parts[part].outline,
        "watches": excerpt.watches.iter().map(|it| (&it.value.name, &it.value.pointers)).collect::<Vec<_>>(),
        "extension": quote.source.path.rsplit('.').next().map(str::to_lowercase),
        "words": WORDS.into_iter().map(|key| (key, table.get(key))).collect::<BTreeMap<_, _>>(),
    });
    let definition =
        json!({ "figure": fence, "slot": slot, "parts": parts, "call": call, "subject": subject });
    let subject = subject.to_string();
    let Some(viewer) = Viewer::new(&subject, &events) else {
        return refuse(
            "the trace of this call cannot be read",
            "if it is recorded, run `kaisetsu compile` again",
        );
    };
    if viewer.is_cut() && viewer.step_count() == 0 {
        return refuse("the trace is full before it reaches these lines", FEWER_STEPS);
    }
    check_watches(reader, excerpt, &viewer);
    let has_pictures = !excerpt.watches.is_empty();
    Some(Trace { fence, has_pictures, subject, events, definition: definition.to_string() })
}

/// A watched variable must have a picture at the defaults. A pointer may exist only for other inputs, so it is
/// enough that the excerpt mentions it.
fn check_watches(reader: &Reader, excerpt: &Excerpt, viewer: &Viewer) {
    let quote = &excerpt.quote;
    let is_mentioned = |name: &str| {
        let is_break = |it: char| !it.is_alphanumeric() && !matches!(it, '_' | '$');
        let has_word = |line| quote.source.text.line(line).split(is_break).any(|word| word == name);
        quote.lines.numbers().any(has_word)
    };
    let mut slots = 0..;
    for Written { value: Watch { name, pointers }, place } in &excerpt.watches {
        let names = [(name, false)].into_iter().chain(pointers.iter().map(|it| (it, is_mentioned(it))));
        for ((name, is_excused), slot) in names.zip(&mut slots) {
            if !is_excused && !viewer.has_watched(slot) {
                let message =
                    format!("at the default inputs, these lines have no variable `{}`", shorten(name));
                reader.report(invalid(&message, place).hint(did_you_mean(name, viewer.names())));
            }
        }
    }
}

fn invalid(message: &str, place: &Place) -> Diagnostic {
    Diagnostic::error("trace-invalid", message).at(place)
}
