//! The state that is shared while one page's calculators are read: the context, the count of problems, and
//! the operations left in the page's budget.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use kaisetsu_calc::formula::{Budget, Failure, Fault, MOST_WORK, Mark};

use super::data::pool::Pool;
use super::path::Path;
use super::{Context, CountedValue, wording};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{Lines, Place};
use crate::chapters::parse::ParsedChapter;
use crate::figures::runners::recorded::{Recorded, Recorder};
use crate::figures::runners::{Library, wasm};
use crate::sources::excerpt::Excerpt;
use crate::sources::files::Source;

/// Operations in all the calculators, spans and claims of one page.
const MOST_PAGE_WORK: usize = 10 * MOST_WORK;

pub struct Reader<'a> {
    pub chapter: &'a ParsedChapter,
    pub context: &'a Context<'a>,
    pub excerpts: &'a [Excerpt],
    pub library: Rc<Library>,
    /// The parts that are read of each call site's result.
    pub site_paths: RefCell<BTreeMap<u32, Vec<Path>>>,
    /// The recorded functions, by their indexes in the library.
    pub recorded: RefCell<BTreeMap<usize, Rc<Recorded>>>,
    /// Only in `compile`.
    pub recorder: Option<&'a Recorder<'a>>,
    pub data: RefCell<Pool>,
    pub modules: RefCell<Vec<wasm::Wanted>>,
    pub counted: RefCell<Vec<CountedValue>>,
    problems: Cell<usize>,
    marks: RefCell<Vec<Place>>,
    /// `None` once the budget is spent and that has been reported.
    work_left: Cell<Option<usize>>,
}

impl<'a> Reader<'a> {
    pub fn new(chapter: &'a ParsedChapter, excerpts: &'a [Excerpt], context: &'a Context<'a>) -> Self {
        let work_left = Cell::new(Some(MOST_PAGE_WORK));
        Self {
            chapter,
            context,
            excerpts,
            library: Rc::default(),
            site_paths: RefCell::default(),
            recorded: RefCell::default(),
            recorder: None,
            data: RefCell::default(),
            modules: RefCell::default(),
            counted: RefCell::default(),
            problems: Cell::new(0),
            marks: RefCell::default(),
            work_left,
        }
    }

    /// The lines of a source that the page's excerpts show live values for.
    pub fn traced_lines(&self, source: &Source) -> Lines {
        let traced = self.excerpts.iter().filter(|it| it.trace.is_some() && it.quote.source.is_same(source));
        Lines::union(traced.map(|excerpt| &excerpt.quote.lines))
    }

    /// The lines of each traced excerpt that shows some of these lines of a source.
    pub fn traced_lines_beside(&self, source: &Source, lines: &Lines) -> Lines {
        let overlaps = |shown: &Lines| {
            shown
                .ranges()
                .iter()
                .any(|it| lines.ranges().iter().any(|own| own.first <= it.last && it.first <= own.last))
        };
        let quotes = self.excerpts.iter().filter(|it| it.trace.is_some()).map(|it| &it.quote);
        Lines::union(quotes.filter(|it| overlaps(&it.lines) && it.source.is_same(source)).map(|it| &it.lines))
    }

    pub fn report(&self, problem: Diagnostic) {
        self.problems.set(self.problems.get() + 1);
        self.context.report.add(problem);
    }

    /// Unwraps a result. An error is reported, and gives `None`.
    pub fn keep<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    /// The result of `read`, or `None` if it reported a problem. Reading goes on past a problem with
    /// placeholders, so that one run finds them all; this keeps those placeholders from being used.
    pub fn flawless<T>(&self, read: impl FnOnce() -> Option<T>) -> Option<T> {
        let before = self.problems.get();
        read().filter(|_| self.problems.get() == before)
    }

    pub fn mark(&self, place: Place) -> Mark {
        let mut marks = self.marks.borrow_mut();
        marks.push(place);
        (marks.len() - 1) as Mark
    }

    pub fn marked(&self, mark: Mark) -> Place {
        self.marks.borrow()[mark as usize].clone()
    }

    /// Runs the formulas written within `extent`, and reports where they fail.
    pub fn evaluate<T>(&self, extent: &Place, run: impl FnOnce(&Budget) -> Result<T, Failure>) -> Option<T> {
        self.work_left.get()?;
        let (budget, file) = (Budget::new(Some(Rc::clone(&self.library) as _)), &extent.text);
        let place = &file.place(extent.span.start..extent.span.end.min(file.line_span(extent.line()).end));
        self.library.take_calls();
        let result = run(&budget).map_err(|failure| {
            let problem = wording::fault(failure.fault, &budget.blamed());
            match failure.mark.map(|mark| self.marked(mark)) {
                Some(marked)
                    if matches!(
                        failure.fault,
                        Fault::CodeFailed | Fault::CodeEndless | Fault::CodeNotFinite | Fault::Pending
                    ) =>
                {
                    self.library.problem(&marked)
                }
                Some(marked) if marked.text.name == file.name && extent.span.contains(&marked.span.start) => {
                    problem.at(&marked)
                }
                Some(marked) => problem.at(&marked).detail([format!("with the values given at {place}")]),
                None => problem.at(place),
            }
        });
        self.spend(budget.spent(), place)?;
        self.keep(result)
    }

    pub fn spend(&self, operations: usize, place: &Place) -> Option<()> {
        let left = self.work_left.get()?.checked_sub(operations);
        self.work_left.set(left);
        if left.is_none() {
            let message = format!("the calculators of this page need over {MOST_PAGE_WORK} operations");
            self.report(Diagnostic::error("calc-limit", message).at(place).hint("split the chapter"));
        }
        left.map(drop)
    }
}
