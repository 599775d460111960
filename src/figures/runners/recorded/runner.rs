//! One recorded function of a page. Takes the arguments of a call, and looks up its answer or its trace.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use kaisetsu_calc::value::Value;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::entry::Wanted;
use super::pieces::{self, Piece};
use super::question::{Question, View, arguments_json};
use super::tape::Tape;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Lines;
use crate::figures::runners::function::{Function, UsedFile, line_of};
use crate::figures::runners::runner::{Failure, Kind, Outcome, PageCode, Reads, Runner};

pub struct Recorded {
    pub wanted: Wanted,
    /// The traced files of the page. A trace's `part` is an index into them.
    pub views: Vec<View>,
    tape: Rc<RefCell<Tape>>,
    /// The arguments that come from a control with fractions. They are floats even where they are whole.
    pub floats: RefCell<Vec<usize>>,
    /// The questions that the page can ask, with their arguments.
    published: RefCell<BTreeMap<Question, Vec<Value>>>,
    /// Tells the page which piece has which answers.
    index: RefCell<String>,
}

impl Recorded {
    pub fn new(wanted: Wanted, views: Vec<View>, tape: Rc<RefCell<Tape>>) -> Self {
        let (floats, published, index) = Default::default();
        Self { wanted, views, tape, floats, published, index }
    }

    pub fn function(self: &Rc<Self>) -> Function {
        let part = |view: &View| {
            let tape = self.tape.borrow();
            let outline =
                tape.recording.views.get(&view.id).and_then(|(_, json)| serde_json::from_str(json).ok());
            let (source, outline) = (Arc::clone(&view.source), outline.unwrap_or_default());
            UsedFile { source, definitions: Vec::new(), lines: self.lines_run(view), outline }
        };
        Function::new(self.wanted.place.clone(), self.views.iter().map(part).collect(), Rc::clone(self))
    }

    /// The stretches of the view in which some call ran a line.
    fn lines_run(&self, view: &View) -> Lines {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Event {
            Line(usize),
            Other(IgnoredAny),
        }
        let (tape, mut run) = (self.tape.borrow(), Vec::new());
        for trace in tape.recording.answers.values().filter_map(|answer| answer.traces.get(&view.id)) {
            for event in serde_json::from_str::<Vec<Event>>(trace).unwrap_or_default() {
                let Event::Line(line) = event else { continue };
                let range = view.lines.ranges().iter().find(|range| range.contains(line));
                run.extend(range.filter(|range| !run.contains(*range)).copied());
            }
            if run.len() == view.lines.ranges().len() {
                break;
            }
        }
        run.into_iter().collect()
    }

    /// With a `part`, it asks for the trace in that file.
    pub fn question(&self, arguments: &[Value], part: Option<usize>) -> Question {
        let arguments = arguments_json(arguments, &self.floats.borrow());
        Question { arguments, view: part.map(|part| self.views[part].id) }
    }

    /// `None` if the recording lacks the answer, or the trace that is asked for.
    pub fn outcome(&self, Question { arguments, view }: &Question) -> Option<Outcome> {
        let tape = self.tape.borrow();
        let answer = tape.recording.answers.get(arguments);
        let result = match &answer.filter(|it| view.is_none_or(|view| it.traces.contains_key(&view)))?.outcome
        {
            Ok(json) => serde_json::from_str(json).map_err(|it| Failure::new(Kind::Thrown, it.to_string())),
            Err(raised) => {
                let source = raised.file.as_ref().and_then(|path| tape.sources.get(path));
                let place = source.and_then(|source| line_of(source, raised.line?));
                let place = place.or_else(|| Some(self.wanted.place.clone()));
                Err(Failure { place, ..Failure::new(Kind::Thrown, &raised.message) })
            }
        };
        Some(Outcome { steps: 0, result })
    }

    /// The error for a question that has no answer.
    pub fn stale(&self, Question { arguments, view }: &Question) -> Diagnostic {
        let tape = self.tape.borrow();
        let is_answered = view.is_some() && tape.recording.answers.contains_key(arguments);
        let what = if is_answered { "trace of these lines" } else { "answer" };
        let lacks = format!("has no recorded {what} for {}", self.wanted.call(arguments));
        self.wanted.stale(tape.stale.as_ref().unwrap_or(&lacks))
    }

    /// Keeps an answer in the recording. With the values of its arguments, the page gets it too.
    pub fn keep(&self, question: &Question, published: Option<&[Value]>) {
        self.tape.borrow_mut().used.insert(question.clone());
        self.published.borrow_mut().extend(published.map(|arguments| (question.clone(), arguments.to_vec())));
    }

    /// The scripts that hold the page's answers, each as far as `read_of` leaves it. The page's own script must be
    /// made after this.
    pub fn publish(&self, read_of: &dyn Fn(&Value) -> Value) -> Vec<Piece> {
        let views: Vec<_> = self.views.iter().map(|view| view.id).collect();
        let (index, pieces) =
            pieces::cut(&self.tape.borrow().recording, &self.published.borrow(), &views, read_of);
        self.index.replace(index);
        pieces
    }
}

impl Runner for Rc<Recorded> {
    fn call(&self, arguments: &[Value], _: &Reads) -> Outcome {
        let question = self.question(arguments, None);
        self.outcome(&question).unwrap_or_else(|| {
            let problem = Some(self.stale(&question).into());
            Outcome { steps: 0, result: Err(Failure { problem, ..Failure::new(Kind::Pending, "") }) }
        })
    }

    fn can_trace(&self) -> bool {
        !self.views.is_empty()
    }

    fn trace(&self, arguments: &[Value], part: usize) -> Result<String, String> {
        let (tape, question) = (self.tape.borrow(), self.question(arguments, None));
        let answer = tape.recording.answers.get(&question.arguments);
        answer.and_then(|it| it.traces.get(&self.views[part].id)).cloned().ok_or("it was not recorded".into())
    }

    fn page(&self) -> PageCode {
        PageCode { runtime: "recorded.js", definition: self.index.borrow().clone() }
    }

    fn is_published(&self) -> bool {
        false
    }
}
