//! Live values. Takes an excerpt with `trace=ID.NAME`, and returns what each of its lines shows at the
//! default inputs.

use std::collections::BTreeMap;

use kaisetsu_calc::model::Words;
use serde_json::json;

use super::bind::position;
use super::entry::normal;
use super::fence::Fence;
use super::prose::Figures;
use super::reader::Reader;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Written;
use crate::figures::runners::{Call, Values};
use crate::sources::excerpt::Excerpt;

pub struct Trace {
    /// The index of the calculator's fence.
    pub(super) fence: usize,
    pub values: Values,
    /// What stands beside a line that did not run.
    pub skipped_label: String,
    /// JSON from which `static/js/trace` makes the call again, with other values or one turn at a time.
    pub definition: String,
}

pub fn resolve(reader: &Reader, page: &Figures, fences: &[Fence], excerpt: &Excerpt) -> Option<Trace> {
    let Written { value, place } = excerpt.trace.as_ref()?;
    let problem = |message: String, hint: &str| {
        reader.report(Diagnostic::error("trace-invalid", message).at(place).hint(hint));
    };
    let target = normal(value);
    let Some((id, name)) = target.split_once('.') else {
        problem(
            format!("`{}` names no value of a calculator", shorten(value)),
            "write a calculator's id and one of its outputs: `trace=backoff.wait`",
        );
        return None;
    };
    let written = |text: &str| Written { value: text.to_owned(), place: place.clone() };
    let fence = reader.keep(page.fence(&written(id)))?;
    let calculator = &fences[fence].figure.as_ref()?.calculator;
    let slot =
        reader.keep(position(&written(name), "name", calculator.names().collect::<Vec<_>>().into_iter()))?;

    let (library, quote) = (&reader.library, &excerpt.quote);
    let functions = fences[fence].functions.iter().filter_map(|(_, index)| *index);
    let part = |index| Some((index, library.function(index).traceable_part(&quote.source, &quote.lines)?));
    let parts: BTreeMap<usize, usize> = functions.filter_map(part).collect();
    let inputs = calculator.numbers(&calculator.defaults());
    reader.evaluate(place, |budget| calculator.engine.value(calculator, inputs, slot, budget))?;

    // The last call that can run these lines.
    let with_part = |call: Call| Some((*parts.get(&library.function_at(call.0))?, call));
    let Some((file, call)) = library.take_calls().into_iter().rev().find_map(with_part) else {
        let hint = if crate::figures::runners::javascript::is_script(&quote.source.path) {
            "at the default inputs, its formula must call a function under [code] that is, or uses, the quoted code"
        } else {
            "only JavaScript and TypeScript have live values; remove `trace`"
        };
        problem(format!("`{}` does not run the lines of this excerpt", shorten(value)), hint);
        return None;
    };
    let lines: Vec<_> = quote.lines.numbers().collect();
    let values = library.trace(&call, file, &lines).map_err(|error| {
        problem(format!("this call cannot be traced: {error}"), "trace a call with fewer steps");
    });
    let table = Words::pick(&reader.context.words.0, "trace");
    let keys = ["turn", "all_turns", "step", "previous", "next", "skipped", "no_call"];
    let words: BTreeMap<_, _> = keys.into_iter().map(|key| (key, table.get(key))).collect();
    let definition =
        json!({ "figure": fence, "slot": slot, "files": parts, "call": call, "words": words }).to_string();
    Some(Trace { fence, values: values.ok()?, skipped_label: table.get("skipped").into(), definition })
}
