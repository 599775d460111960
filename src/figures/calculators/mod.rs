//! Calculators at build time. Takes a chapter's `calc` fences and `{calc}` spans, and returns its figures and
//! numbers.
//!
//! ```text
//! fence          Reads a fence. `entry` parses its TOML, and `authored` makes a calculator of that.
//! constant       Takes a value from the source.
//! code           Prepares the functions of `[code]`.
//! data           Reads the files of `[data]`.
//! bind           Looks up the names in a formula.
//! usage          Finds which parts of data and results are read, each as a `path`.
//! questions      Lists what is asked of code and data, for the lock.
//! recorded       Makes sure that Python and other programs have answered all that a page can ask.
//! prose          Works out spans and checks claims.
//! trace          Gets the trace of the call that an excerpt shows.
//! ```

mod asked;
mod authored;
mod basis;
mod bind;
mod code;
mod constant;
mod context;
mod data;
mod entry;
mod fence;
mod fields;
mod path;
mod prose;
mod questions;
mod reader;
mod recorded;
mod rust_entry;
mod shared_file;
mod style;
mod substance;
mod trace;
mod usage;
mod wording;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

pub use context::Context;
use kaisetsu_calc::builds;
use kaisetsu_calc::model::{Calculator, SourceLink};
use kaisetsu_calc::render::{self, Placement};

pub use asked::{Asked, Reply, ask_again};
pub use authored::inputs::{conflict, refusal};
pub use basis::Basis;
pub use constant::CountedValue;
pub use fence::find_built_in;
pub use questions::Question;
pub use trace::Trace;
pub use wording::ENGLISH;

use crate::base::diagnostic::Report;
use crate::base::text::{LineRange, Place};
use crate::chapters::load::Words;
use crate::chapters::parse::ParsedChapter;
use crate::figures::runners::recorded::Recorder;
use crate::figures::runners::{rust, wasm};
use crate::sources::excerpt::Excerpt;
use crate::sources::files::Source;

/// All the calculators and spans of one page.
#[derive(Default)]
pub struct PageCalculators {
    fences: Vec<fence::Fence>,
    numbers: Vec<prose::Number>,
    span_substance: Vec<(Place, String)>,
    /// The interface's words for calculators, if there is a fence.
    words: Words,
    /// One for each of the page's excerpts.
    traces: Vec<Option<Trace>>,
    /// The author's code that the page's controls and traces run, if there is any.
    pub code_script: Option<String>,
    /// The name and text of each script of recorded answers. `code_script` loads them from its own folder.
    pub answer_scripts: Vec<(String, String)>,
    /// The author's own wasm modules. The review checks them against the lock.
    pub modules: Vec<wasm::Wanted>,
    /// One for each fence.
    pub bases: Vec<Basis>,
    pub counted: Vec<CountedValue>,
    /// Each definition that `code_script` holds, with the path of its file.
    pub definitions: Vec<(String, String)>,
    /// The path of each file under `[data]`, and the columns that are read of it.
    pub data_files: Vec<(String, Vec<String>)>,
    /// What each fence asks of its code and data, if it has any.
    pub asked: Vec<Asked>,
}

/// Works out a chapter's calculators, and reports every problem in them. After an error, nothing is rendered.
pub fn resolve(chapter: &ParsedChapter, excerpts: &[Excerpt], context: &Context) -> PageCalculators {
    read(&reader::Reader::new(chapter, excerpts, context))
}

/// The entries of a chapter's `[code]` that name a Rust function, and whether any is recorded. Nothing is run, and
/// nothing else in the calculators is checked.
pub fn compiled_code(
    chapter: &ParsedChapter,
    excerpts: &[Excerpt],
    context: &Context,
) -> (Vec<rust::Wanted>, bool) {
    let (reader, mut found, mut has_recorded) =
        (&reader::Reader::new(chapter, excerpts, context), Vec::new(), false);
    for block in &chapter.calculators {
        let bodies = fence::read_bodies(reader, block, fence::name(reader, block)).unwrap_or_default();
        for request in code::entries(reader, &bodies).filter_map(|entry| code::request(reader, entry)) {
            match request {
                code::Request::Rust(wanted) => found.push(wanted),
                other => has_recorded |= matches!(other, code::Request::Recorded(_)),
            }
        }
    }
    (found, has_recorded)
}

/// Works out a chapter's calculators, while the recorder fetches the answers that they lack. `pinned` gives the
/// questions that the lock has for each figure.
pub fn record(
    chapter: &ParsedChapter,
    excerpts: &[Excerpt],
    context: &Context,
    recorder: &Recorder,
    pinned: &dyn Fn(&[Asked]) -> Vec<Vec<Question>>,
) {
    let report = Report::default();
    let quiet = Context { report: &report, ..*context };
    let mut reader = reader::Reader::new(chapter, excerpts, &quiet);
    reader.recorder = Some(recorder);
    let page = read(&reader);
    for (figure, questions) in page.asked.iter().zip(pinned(&page.asked)).filter(|(it, _)| it.is_sound) {
        asked::record_pinned(&reader, recorder, &page.fences[figure.index], &questions);
    }
    // A false claim is a fault of the prose, and what a trace shows is known only from the finished recording. Both
    // are for a build to report.
    let problems = report.into_sorted().into_iter();
    problems
        .filter(|it| !matches!(it.code, "calc-claim" | "trace-invalid"))
        .for_each(|it| context.report.add(it));
}

fn read(reader: &reader::Reader) -> PageCalculators {
    let (chapter, context) = (reader.chapter, reader.context);
    let fences: Vec<_> = chapter.calculators.iter().map(|block| fence::read(reader, block)).collect();
    let page = &prose::Figures::new(reader, &fences);
    for (index, fence) in fences.iter().enumerate() {
        for claim in fence.bodies.iter().flat_map(|body| body.list("claims")) {
            prose::check_claim(reader, page, claim, index);
        }
    }
    let spans = chapter.calc_spans.iter();
    let mut read = PageCalculators {
        bases: fences.iter().map(|fence| basis::of(reader, fence)).collect(),
        modules: reader.modules.take(),
        counted: reader.counted.take(),
        traces: reader
            .excerpts
            .iter()
            .map(|excerpt| trace::resolve(reader, page, &fences, excerpt))
            .collect(),
        numbers: spans.clone().map(|span| prose::span(reader, page, span).unwrap_or_default()).collect(),
        span_substance: spans
            .map(|span| (span.whole_place(), substance::of_formula(span.as_str())))
            .collect(),
        words: if fences.is_empty() { Words::default() } else { context.words.clone() },
        fences,
        ..PageCalculators::default()
    };
    let sites = read.live_sites();
    read.answer_scripts = recorded::entry::publish(reader, &sites);
    let may_simulate = builds::BUILDS[read.wasm_build()].has_full_formulas;
    read.code_script =
        (!sites.is_empty()).then(|| reader.library.script(&sites, read.has_trace(), may_simulate));
    read.definitions = reader.library.definitions(&sites);
    let asking = read.fences.iter().zip(questions::of_page(reader, &read.fences)).enumerate();
    read.asked = asking.filter_map(|(index, (fence, all))| Asked::new(reader, index, fence, all)).collect();
    let data = reader.data.borrow();
    let files = data.files.iter().enumerate();
    read.data_files =
        files.map(|(index, file)| (file.path.clone(), data.columns(index).into_iter().collect())).collect();
    read
}

impl PageCalculators {
    /// Whether the page shows a calculator, and so needs their styles.
    pub fn has_figure(&self) -> bool {
        self.figure_count() > 0
    }

    /// Whether a figure has controls, and so needs the script and the wasm.
    pub fn has_controls(&self) -> bool {
        self.fences.iter().any(|fence| fence.figure.as_ref().is_some_and(fence::Figure::is_live))
    }

    /// The index in `BUILDS` of the smallest wasm that can run the page's figures and spans.
    pub fn wasm_build(&self) -> usize {
        let figures = self.fences.iter().filter_map(|fence| fence.figure.as_ref());
        let figures = figures.filter(|figure| figure.is_live()).map(|figure| &*figure.calculator);
        let spans = || self.numbers.iter().filter_map(|number| number.live.as_ref());
        let references = spans().flat_map(|span| &span.references);
        let carried = references.filter_map(|reference| Some(&reference.what_if.as_ref()?.0));
        builds::smallest_for(&figures.chain(carried).collect::<Vec<_>>(), &spans().collect::<Vec<_>>())
    }

    pub fn trace(&self, excerpt: usize) -> Option<&Trace> {
        self.traces.get(excerpt)?.as_ref()
    }

    fn has_trace(&self) -> bool {
        self.traces.iter().any(Option::is_some)
    }

    /// The name of the wasm that shows the page's traces, if it has any.
    pub fn trace_wasm(&self) -> Option<&'static str> {
        let has_pictures = self.traces.iter().flatten().map(|trace| trace.has_pictures).max()?;
        Some(kaisetsu_calc::trace::BUILDS[usize::from(has_pictures)].0)
    }

    /// The call sites that a browser may run again. Code that only a claim or a fixed number needs is not
    /// published.
    fn live_sites(&self) -> BTreeSet<u32> {
        let is_live = |(index, fence): &(usize, &fence::Fence)| {
            fence.figure.as_ref().is_some_and(fence::Figure::is_live)
                || self.traces.iter().flatten().any(|trace| trace.fence == *index)
        };
        let of_fences = self.fences.iter().enumerate().filter(is_live).map(|(_, fence)| fence.sites.clone());
        let of_spans =
            self.numbers.iter().filter(|number| number.live.is_some()).map(|number| number.sites.clone());
        of_fences.chain(of_spans).flatten().collect()
    }

    /// Fences that only hold values or claims show nothing, and do not count.
    pub fn figure_count(&self) -> usize {
        self.fences.iter().filter(|fence| fence.figure.as_ref().is_some_and(fence::Figure::is_shown)).count()
    }

    /// The HTML of the chapter's fence at `index`. Every id in it starts with `id_prefix`.
    /// Unless `is_live`, it is a still figure that needs no script, for the print page.
    pub fn figure_html(
        &self,
        index: usize,
        id_prefix: &str,
        is_live: bool,
        source_url: &dyn Fn(&Source, LineRange) -> Option<String>,
    ) -> String {
        let fence = &self.fences[index];
        let Some(figure) = fence.figure.as_ref().filter(|figure| figure.is_shown()) else {
            return String::new();
        };
        let mut calculator = Calculator::clone(&figure.calculator);
        for constant::Origin { input, source, lines } in &fence.origins {
            if let Some(slot) = *input {
                let label = format!("{} · L{}", source.path, lines.first);
                calculator.inputs[slot].source = Some(SourceLink { label, url: source_url(source, *lines) });
            }
        }
        render::figure(
            &calculator,
            &figure.results,
            &Placement { index, id_prefix, is_live, words: &self.words.0 },
        )
    }

    pub fn span_html(&self, index: usize) -> String {
        render::span(&self.numbers[index].text, self.numbers[index].live.as_ref())
    }

    /// The span's number as plain text, for search.
    pub fn span_text(&self, index: usize) -> &str {
        &self.numbers[index].text
    }

    /// The lines that the fence at `index` takes values from.
    pub fn constants(&self, index: usize) -> Vec<(Arc<Source>, LineRange)> {
        self.fences[index].origins.iter().map(|origin| (Arc::clone(&origin.source), origin.lines)).collect()
    }

    /// The place of each fence and span, with its values and formulas but no labels. A translation must have
    /// the same.
    pub fn substance(&self) -> Vec<(Place, String)> {
        let fences = self.fences.iter().map(|fence| (fence.place.clone(), fence.substance.clone()));
        fences.chain(self.span_substance.iter().cloned()).collect()
    }
}

impl fmt::Debug for PageCalculators {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.substance()).finish()
    }
}
