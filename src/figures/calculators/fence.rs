//! Reads a `calc` fence. Takes the fence, and returns its calculator with the results at its default inputs.

use std::ops::Range;
use std::sync::Arc;

use kaisetsu_calc::built_in;
use kaisetsu_calc::formula::Budget;
use kaisetsu_calc::model::{Calculator, Chart, Gaps, Results, Stop};

use super::authored::{self, inputs, plot};
use super::bind::position;
use super::code::{self, Named};
use super::constant::Origin;
use super::data::DataFile;
use super::entry::{Entry, normal};
use super::reader::Reader;
use super::wording::ENGLISH;
use super::{shared_file, substance};
use crate::base::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::base::text::{Place, Written};
use crate::chapters::parse::{CalcBlock, FenceOption};

/// What a fence may add to a calculator that is defined elsewhere.
const ADDED_KEYS: [&str; 7] = ["title", "caption", "claims", "code", "data", "inputs", "preset"];

/// What reading a fence costs of the page's budget, in operations. That allows a page a thousand fences.
const FENCE_WORK: usize = 50_000;

const MOST_DATA_FILES: usize = 20;

/// A fence that has been read, with or without problems.
pub struct Fence {
    pub place: Place,
    pub id: Option<Written<String>>,
    /// The TOML of the file that the fence names, if any, and then that of its own body.
    pub bodies: Vec<Entry>,
    pub origins: Vec<Origin>,
    pub functions: Vec<Named>,
    /// Each name under `[data]`, and the index of its file in the page's pool.
    pub data: Vec<Named>,
    /// The call sites in the page's library that belong to this fence's formulas.
    pub sites: Range<u32>,
    pub substance: String,
    /// `None` if the fence has a problem.
    pub figure: Option<Figure>,
}

pub struct Figure {
    pub calculator: Arc<Calculator>,
    pub results: Results,
}

impl Figure {
    /// A fence of `[let]` and claims alone shows nothing.
    pub fn is_shown(&self) -> bool {
        let (calculator, results) = (&self.calculator, &self.results);
        !(calculator.inputs.is_empty() && results.charts.is_empty() && results.tables.is_empty())
            || calculator.outputs.iter().any(|output| !output.is_hidden)
    }

    /// Without controls, a figure is only HTML and needs no script.
    pub fn is_live(&self) -> bool {
        !self.calculator.inputs.is_empty()
    }
}

pub fn read(reader: &Reader, block: &CalcBlock) -> Fence {
    let id = option(block, "id").map(|id| Written { value: normal(&id.value), place: id.place.clone() });
    let mut fence = Fence {
        place: block.place.clone(),
        id,
        bodies: Vec::new(),
        origins: Vec::new(),
        functions: Vec::new(),
        data: Vec::new(),
        sites: reader.library.site_count()..0,
        substance: String::new(),
        figure: None,
    };
    let calculator = reader.flawless(|| define(reader, block, &mut fence));
    fence.sites.end = reader.library.site_count();
    fence.figure = calculator.and_then(|mut calculator| {
        let functions: Vec<_> = fence.functions.iter().filter_map(|(_, index)| *index).collect();
        super::recorded::cover::figure(reader, &mut calculator, &functions, &fence.bodies, &block.place)?;
        work_out(reader, calculator, block)
    });
    let plots = fence.bodies.iter().take(1).flat_map(|body| body.list("plot"));
    for (table, chart) in plots.zip(fence.figure.iter().flat_map(|figure| &figure.results.charts)) {
        if let Chart::Plot(drawn) = chart {
            plot::check_ends(reader, table, drawn);
        }
    }
    fence.substance = substance::of_fence(&block.options, &fence.bodies);
    fence
}

fn option<'a>(block: &'a CalcBlock, key: &str) -> Option<&'a Written<String>> {
    let is_it =
        |option: &&FenceOption| option.key.as_ref().is_some_and(|written| normal(&written.value) == key);
    block.options.iter().find(is_it).map(|option| &option.value)
}

fn define(reader: &Reader, block: &CalcBlock, fence: &mut Fence) -> Option<Calculator> {
    let Fence { id, bodies, origins, functions, data, .. } = fence;
    reader.spend(FENCE_WORK, &block.place)?;
    let name = name(reader, block);
    *bodies = read_bodies(reader, block, name)?;
    *functions = code::functions(reader, bodies);
    *data = data_files(reader, bodies);
    let own = &bodies[bodies.len() - 1];
    let mut calculator = match name {
        Some(_) if bodies.len() > 1 => {
            reader.allow(&bodies[0], &authored::KEYS);
            authored::read(reader, bodies, functions, data, origins)
        }
        Some(name) => {
            reader.keep(find_built_in(&name.value, reader.context.words).map_err(|p| p.at(&name.place)))?
        }
        None if reader.entries(Some(own)).is_empty() => {
            let hint =
                format!("write [inputs] and [outputs] in it, or name one of {}", built_in::NAMES.join(", "));
            let problem = Diagnostic::error("calc-invalid", "the calculator is empty");
            return reader.keep(Err(problem.at(&block.place).hint(hint)));
        }
        None => authored::read(reader, bodies, functions, data, origins),
    };
    reader.allow(own, if name.is_some() { &ADDED_KEYS } else { &authored::KEYS });
    if name.is_some() {
        override_inputs(reader, own, &mut calculator, origins);
    }
    for body in bodies {
        calculator.title = reader.words(body, "title").unwrap_or(calculator.title);
        calculator.caption = reader.words(body, "caption").unwrap_or(calculator.caption);
        if body.get("preset").is_some() {
            calculator.presets = inputs::presets(reader, body, &calculator.inputs, origins);
        }
    }
    apply_options(reader, block, &mut calculator, origins);
    if let Some(id) = id {
        reader.check_name(&id.value, &id.place);
        calculator.id.clone_from(&id.value);
        if calculator.name.is_empty() {
            calculator.name.clone_from(&id.value);
        }
    }
    Some(calculator)
}

fn data_files(reader: &Reader, bodies: &[Entry]) -> Vec<Named> {
    let read = |entry: &Entry| {
        let sources = reader.keep(reader.context.sources.at(reader.chapter.front.at.as_ref()))?;
        let source = reader.keep(sources.get(reader.text(entry)?, &entry.place))?;
        reader.spend(source.text.body.len() / 4, &entry.place)?;
        let file = reader.keep(DataFile::read(&source, &entry.place))?;
        let files = &mut reader.data.borrow_mut().files;
        files.push(file);
        Some(files.len() - 1)
    };
    let entries = bodies
        .iter()
        .flat_map(|body| reader.at_most(reader.entries(body.get("data")), MOST_DATA_FILES, "data files"));
    entries.map(|entry| (entry.key.clone(), read(entry))).collect()
}

/// The TOML of the file that the fence names, if it names one, then its own.
pub fn read_bodies(reader: &Reader, block: &CalcBlock, name: Option<&Written<String>>) -> Option<Vec<Entry>> {
    let own = reader.keep(Entry::parse(&block.body))?;
    match name.filter(|name| name.value.to_ascii_lowercase().ends_with(".toml")) {
        Some(name) => Some(vec![
            reader.keep(shared_file::read(reader, name).and_then(|file| Entry::parse(&file)))?,
            own,
        ]),
        None => Some(vec![own]),
    }
}

/// The word without a key on the fence's first line. It names a built-in calculator or a file.
pub fn name<'a>(reader: &Reader, block: &'a CalcBlock) -> Option<&'a Written<String>> {
    let mut words = block.options.iter().filter(|option| option.key.is_none()).map(|option| &option.value);
    let name = words.next();
    for extra in words {
        let problem = Diagnostic::error("calc-invalid", format!("`{}` has no key", shorten(&extra.value)));
        reader.report(
            problem.at(&extra.place).hint("write `key=value`, in double quotes if the value has spaces"),
        );
    }
    name
}

pub fn find_built_in(name: &str, words: &crate::chapters::load::Words) -> Result<Calculator, Diagnostic> {
    built_in::calculator(&normal(name).to_lowercase(), &words.0).ok_or_else(|| {
        let message = format!("there is no built-in calculator `{}`", shorten(name));
        Diagnostic::error("calc-name", message).hint(did_you_mean(name, built_in::NAMES))
    })
}

/// Sets the defaults from `[inputs]`, in a fence that names a file or a built-in calculator.
fn override_inputs(reader: &Reader, body: &Entry, calculator: &mut Calculator, origins: &mut Vec<Origin>) {
    for entry in reader.entries(body.get("inputs")) {
        let known = calculator.inputs.iter().map(|input| &*input.name);
        let Some(slot) = reader.keep(position(&entry.name(), "input", known)) else { continue };
        let key = inputs::value_key(entry);
        if entry.get(key).is_some() {
            reader.allow(entry, &[key]);
        }
        origins.retain(|origin| origin.input != Some(slot));
        let (input, written) = (&mut calculator.inputs[slot], entry.get(key).unwrap_or(entry));
        if let Some(value) = inputs::value(reader, input, written, Some(slot), origins) {
            input.default = value;
        }
    }
}

fn apply_options(reader: &Reader, block: &CalcBlock, calculator: &mut Calculator, origins: &mut Vec<Origin>) {
    let mut seen = std::collections::HashSet::new();
    for FenceOption { key, value, .. } in &block.options {
        let Some(key) = key else { continue };
        let key = Written { value: normal(&key.value), place: key.place.clone() };
        if !seen.insert(key.value.clone()) {
            let problem =
                Diagnostic::error("calc-invalid", format!("`{}` is given twice", shorten(&key.value)));
            reader.report(problem.at(&key.place).hint("remove one"));
            continue;
        }
        let slot = calculator.inputs.iter().position(|input| input.name == key.value);
        match (&*key.value, slot) {
            ("id", _) => {}
            ("title", _) => calculator.title.clone_from(&value.value),
            (_, Some(slot)) => {
                origins.retain(|origin| origin.input != Some(slot));
                let input = &mut calculator.inputs[slot];
                if let Some(value) = inputs::typed(reader, input, &value.value, &value.place) {
                    input.default = value;
                }
            }
            (_, None) => drop(reader.keep(other_option(calculator, &key, value))),
        }
    }
}

/// An option that sets no input, which only a built-in calculator can have.
fn other_option(
    calculator: &mut Calculator,
    key: &Written<String>,
    value: &Written<String>,
) -> Result<(), Diagnostic> {
    let known = built_in::option_names(calculator);
    position(key, "input", known.iter().copied().chain(["id", "title"]))?;
    built_in::set_option(calculator, &key.value, &value.value)
        .map_err(|message| inputs::refusal(&key.value, &value.value, &message).at(&value.place))
}

fn work_out(reader: &Reader, calculator: Calculator, block: &CalcBlock) -> Option<Figure> {
    let end = block.body.as_str().len();
    let extent = block.place.span.start..block.body.place(end..end).span.end.max(block.place.span.end);
    let results = reader.evaluate(&block.place.text.place(extent), |budget| {
        match calculator.engine.compute(&calculator, &calculator.defaults(), budget, Gaps::Refused) {
            Ok(results) => Ok(Some(results)),
            Err(Stop::Refused(_)) => Ok(None),
            Err(Stop::Failed(failure)) => Err(failure),
        }
    })?;
    if results.is_none() {
        refuse(reader, &calculator, block);
    }
    Some(Figure { results: results?, calculator: Arc::new(calculator) })
}

/// Reports why a built-in calculator refuses its inputs. It runs again in English, the language of our
/// messages.
fn refuse(reader: &Reader, calculator: &Calculator, block: &CalcBlock) {
    let Ok(mut english) = find_built_in(&calculator.name, &ENGLISH) else { return };
    for (input, given) in english.inputs.iter_mut().zip(&calculator.inputs) {
        input.default = given.default.clone();
    }
    if let Err(problem) = english.compute(&english.defaults(), &Budget::default()) {
        let written = [problem.input, problem.other_input]
            .into_iter()
            .find_map(|slot| option(block, &english.inputs[slot?].name));
        reader.report(
            inputs::conflict(&english, &problem).at(written.map_or(&block.place, |value| &value.place)),
        );
    }
}
