//! Limits the work that one update of a figure may do, so that no input can freeze the page or the build. The budget
//! also carries the way to the author's `[code]`, since calls of that count as work.

use alloc::rc::Rc;
use core::cell::{Cell, RefCell};

use super::{Failure, Fault, MOST_WORK, Mark};
use crate::prelude::*;
use crate::value::{Computed, Value};

/// How many formulas may wait for one another, as when `a` needs `b`, which needs `c`. It keeps a long chain of them
/// from overflowing the stack.
const MOST_NESTED: u32 = 400;

/// Runs the functions under `[code]`. The builder has an embedded engine for that, and a page has the browser.
pub trait Code {
    /// Calls a function. `site` says which call in the page's formulas this is: `f(x).y` and `f(x).z` are two sites.
    /// From it the other side knows the function, and which part of its result is wanted.
    fn call(&self, site: u32, arguments: &[Value]) -> Reply;
}

pub struct Reply {
    /// How many operations the call counts as.
    pub work: usize,
    /// The result, or the fault and what the code said of it.
    pub value: Result<Value, (Fault, String)>,
}

pub struct Budget {
    left: Cell<usize>,
    nested: Cell<u32>,
    code: Option<Rc<dyn Code>>,
    /// The latest call, which a plot of `f(n)[i]` makes again for each point: its site, arguments and result.
    latest: Cell<Option<(u32, Value, Value)>>,
    is_waiting: Cell<bool>,
    blamed: RefCell<[Value; 2]>,
}

/// For a calculator that calls no code.
impl Default for Budget {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Budget {
    /// Enough for one drawing of a calculator, or for one span.
    pub fn new(code: Option<Rc<dyn Code>>) -> Self {
        Self {
            left: Cell::new(MOST_WORK),
            nested: Cell::new(0),
            code,
            latest: Cell::new(None),
            is_waiting: Cell::new(false),
            blamed: RefCell::default(),
        }
    }

    /// Whether a call has yet to be answered. The results then count for nothing, and must be worked out again.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting.get()
    }

    /// What the latest failure was about: the value and the key that did not fit, or the message of the code.
    pub fn blamed(&self) -> [Value; 2] {
        self.blamed.borrow().clone()
    }

    pub(crate) fn blame(&self, fault: Fault, mark: Option<Mark>, value: &Value, key: &Value) -> Failure {
        self.blamed.replace([value.clone(), key.clone()]);
        Failure { fault, mark }
    }

    pub(crate) fn number(&self, value: &Computed, mark: Option<Mark>) -> Result<f64, Failure> {
        let fault = if matches!(value.held, Value::Nothing) { Fault::Empty } else { Fault::NotNumber };
        value.number().ok_or_else(|| self.blame(fault, mark, &value.held, &Value::Nothing))
    }

    pub(super) fn call(&self, site: u32, mark: Mark, arguments: Vec<Value>) -> Result<Value, Failure> {
        let code = self.code.as_ref().ok_or(Failure { fault: Fault::Undefined, mark: Some(mark) })?;
        let arguments = Value::from(arguments);
        self.spend(arguments.size())?;
        let result = match self.latest.take() {
            Some((known, given, result)) if known == site && given == arguments => result,
            _ => {
                let reply = code.call(site, arguments.items().unwrap_or_default());
                let spent = self.spend(reply.work);
                let result = reply.value.map_err(|(fault, message)| {
                    self.is_waiting.set(self.is_waiting() || fault == Fault::Pending);
                    self.blame(fault, Some(mark), &message.into(), &Value::Nothing)
                })?;
                spent.and_then(|()| self.spend(result.size() / 4))?;
                result
            }
        };
        self.latest.set(Some((site, arguments, result.clone())));
        Ok(result)
    }

    pub fn spent(&self) -> usize {
        MOST_WORK - self.left.get()
    }

    pub fn spend(&self, operations: usize) -> Result<(), Failure> {
        let left = self.left.get().checked_sub(operations);
        self.left.set(left.unwrap_or(0));
        match left {
            Some(_) if self.nested.get() < MOST_NESTED => Ok(()),
            _ => Err(Failure { fault: Fault::TooMuchWork, mark: None }),
        }
    }

    /// Counts `work` as one operation, one level deeper.
    pub(super) fn nested<T>(&self, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        self.spend(1)?;
        let outer = self.nested.replace(self.nested.get() + 1);
        let result = work();
        self.nested.set(outer);
        result
    }
}
