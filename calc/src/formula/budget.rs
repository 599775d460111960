//! What one run of a calculator may use: a number of operations, and the author's code.

use std::cell::Cell;
use std::rc::Rc;

use super::{Failure, Fault, MOST_WORK};

/// Formulas in progress. It keeps a long chain of values within the stack of a thread, and of the wasm.
const MOST_NESTED: u32 = 400;

/// Runs the functions under `[code]`. The builder has an embedded engine for that, and a page has the browser.
pub trait Code {
    /// `site` numbers the places in a page's formulas that call a function, and says which part of the
    /// result each one takes.
    fn call(&self, site: u32, arguments: &[f64]) -> Reply;

    /// What went wrong in the latest call that failed.
    fn failure(&self) -> String;
}

pub struct Reply {
    /// How many operations the call counts as.
    pub work: usize,
    /// One number, or rows of them end to end.
    pub numbers: Result<Vec<f64>, Fault>,
}

impl Reply {
    /// From the list that the runtime for code answers with: a status, the work, then the numbers.
    pub fn unpack(list: &[f64]) -> Self {
        match list {
            [0.0, work, numbers @ ..] => Self { work: *work as usize, numbers: Ok(numbers.to_vec()) },
            [2.0, work, ..] => Self { work: *work as usize, numbers: Err(Fault::CodeEndless) },
            _ => Self { work: 0, numbers: Err(Fault::CodeFailed) },
        }
    }
}

pub struct Budget {
    left: Cell<usize>,
    nested: Cell<u32>,
    pub(crate) code: Option<Rc<dyn Code>>,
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
        Self { left: Cell::new(MOST_WORK), nested: Cell::new(0), code }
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
