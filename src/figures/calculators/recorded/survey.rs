//! Gathers the calls of recorded code that some formulas make. Takes the work to do at each position, and does it
//! until every call has its answer.
//!
//! A call without an answer does not stop the work, so one round finds all the calls that do not depend on each
//! other. `g(f(x))` takes a second round, once the answers of `f` are there.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use kaisetsu_calc::formula::{Budget, Code, Reply};
use kaisetsu_calc::value::Value;

use super::positions::grouped;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Place;
use crate::figures::calculators::reader::Reader;
use crate::figures::runners::Library;
use crate::figures::runners::recorded::{Question, Recorded};
use crate::figures::runners::runner::Outcome;

const MOST_QUESTIONS: usize = 200_000;
const MOST_ROUNDS: usize = 2_000;
/// Operations in all, which take about a minute.
const MOST_WORK: usize = 10_000_000_000;

pub struct Survey<'a> {
    reader: &'a Reader<'a>,
    /// The page can make these calls too.
    is_live: bool,
    calls: Rc<Calls>,
}

/// Stands in for the library, and notes what is asked.
#[derive(Default)]
struct Calls {
    library: Rc<Library>,
    recorded: BTreeMap<usize, Rc<Recorded>>,
    /// Each different question so far, and its index by the function and the question.
    asked: RefCell<Vec<Asked>>,
    indexes: RefCell<HashMap<(usize, Question), usize>>,
    /// The questions of the position at hand, in order.
    latest: RefCell<Vec<usize>>,
    work: Cell<usize>,
}

struct Asked {
    function: usize,
    question: Question,
    arguments: Vec<Value>,
    /// `None` while the recording lacks it.
    outcome: Option<Outcome>,
    is_kept: bool,
}

impl Calls {
    /// With a `part`, it asks for the trace in that file.
    fn ask(&self, function: usize, arguments: &[Value], part: Option<usize>) -> Outcome {
        let (recorded, mut asked) = (&self.recorded[&function], self.asked.borrow_mut());
        let key = (function, recorded.question(arguments, part));
        let index = *self.indexes.borrow_mut().entry(key).or_insert_with_key(|(_, question)| {
            let (question, arguments) = (question.clone(), arguments.to_vec());
            asked.push(Asked { function, question, arguments, outcome: None, is_kept: false });
            asked.len() - 1
        });
        self.latest.borrow_mut().push(index);
        let Asked { question, outcome, .. } = &mut asked[index];
        if outcome.is_none() {
            *outcome = recorded.outcome(question);
        }
        outcome.clone().unwrap_or_else(Outcome::pending)
    }
}

impl Code for Calls {
    fn call(&self, site: u32, arguments: &[Value]) -> Reply {
        let function = self.library.function_at(site);
        let reply = Library::reply(match self.recorded.contains_key(&function) {
            true => self.ask(function, arguments, None),
            false => self.library.outcome(function, arguments, &self.library.site(site).reads),
        });
        self.work.set(self.work.get().saturating_add(reply.work));
        reply
    }
}

impl<'a> Survey<'a> {
    pub fn new(reader: &'a Reader<'a>, is_live: bool) -> Self {
        let (library, recorded) = (Rc::clone(&reader.library), reader.recorded.borrow().clone());
        Self { reader, is_live, calls: Rc::new(Calls { library, recorded, ..Calls::default() }) }
    }

    pub fn budget(&self) -> Budget {
        Budget::new(Some(Rc::clone(&self.calls) as _))
    }

    /// Does the work behind a traced value. An excerpt shows the last call of a function, so that needs its traces.
    pub fn trace(&self, work: impl FnOnce(&Budget)) {
        let (calls, start) = (&self.calls, self.calls.latest.borrow().len());
        work(&self.budget());
        let call = |index: &usize| {
            let asked = &calls.asked.borrow()[*index];
            (asked.function, asked.arguments.clone())
        };
        let last: BTreeMap<_, _> = calls.latest.borrow()[start..].iter().map(call).collect();
        for (function, arguments) in last {
            (0..calls.recorded[&function].views.len())
                .for_each(|part| drop(calls.ask(function, &arguments, Some(part))));
        }
    }

    /// `work` gets the number of each position.
    pub fn run(&self, count: usize, place: &Place, work: impl Fn(usize)) -> Option<()> {
        let (reader, calls) = (self.reader, &self.calls);
        let refuse = |what: String| {
            let hint = "give the controls fewer positions, a plot a larger `step`, or a simulation fewer steps; or \
                        let one call return the whole list";
            reader.keep(Err(Diagnostic::error("calc-limit", format!("recording this needs {what}"))
                .at(place)
                .hint(hint)))
        };
        let mut waiting: Vec<_> = (0..count).collect();
        for _ in 0..=MOST_ROUNDS {
            let mut missing = BTreeSet::new();
            for position in std::mem::take(&mut waiting) {
                work(position);
                waiting.extend((!self.settle(&mut missing)).then_some(position));
                if calls.asked.borrow().len() > MOST_QUESTIONS || calls.work.get() > MOST_WORK {
                    return refuse(format!(
                        "over {} different calls, or too much work",
                        grouped(MOST_QUESTIONS as f64)
                    ));
                }
                if reader.recorder.is_none()
                    && let Some(first) = missing.first()
                {
                    let Asked { function, question, .. } = &calls.asked.borrow()[*first];
                    return reader.keep(Err(calls.recorded[function].stale(question)));
                }
            }
            let Some(recorder) = reader.recorder.filter(|_| !missing.is_empty()) else { return Some(()) };
            let mut questions: BTreeMap<usize, BTreeSet<Question>> = BTreeMap::new();
            for index in missing {
                let Asked { function, question, .. } = &calls.asked.borrow()[index];
                questions.entry(*function).or_default().insert(question.clone());
            }
            for (function, questions) in questions {
                reader.keep(recorder.record(
                    &calls.recorded[&function],
                    questions,
                    reader.context.sources,
                ))?;
            }
        }
        refuse(format!(
            "over {} calls in a row that each wait for the one before",
            grouped(MOST_ROUNDS as f64)
        ))
    }

    /// Whether all the questions of the position at hand had answers. Only then are they sure to be needed.
    fn settle(&self, missing: &mut BTreeSet<usize>) -> bool {
        let (latest, mut asked) = (self.calls.latest.take(), self.calls.asked.borrow_mut());
        let open: Vec<_> = latest.iter().copied().filter(|index| asked[*index].outcome.is_none()).collect();
        for index in latest.into_iter().filter(|_| open.is_empty()) {
            let Asked { function, question, arguments, is_kept, .. } = &mut asked[index];
            if !std::mem::replace(is_kept, true) {
                self.calls.recorded[function].keep(question, self.is_live.then_some(arguments));
            }
        }
        missing.extend(&open);
        open.is_empty()
    }
}
