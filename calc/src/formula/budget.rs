//! Limits the work that one update of a figure may do, so that no input can freeze the page or the build. The budget
//! also carries the way to the author's `[code]`, since calls of that count as work.

use alloc::rc::Rc;
use core::cell::Cell;

use super::{Failure, Fault, MOST_WORK};
use crate::prelude::*;

/// How many formulas may wait for one another, as when `a` needs `b`, which needs `c`. It keeps a long chain of them
/// from overflowing the stack.
const MOST_NESTED: u32 = 400;

/// Runs the functions under `[code]`. The builder has an embedded engine for that, and a page has the browser.
pub trait Code {
    /// Calls a function. `site` says which call in the page's formulas this is: `f(x).y` and `f(x).z` are two sites.
    /// From it the other side knows the function, and which part of its result is wanted.
    fn call(&self, site: u32, arguments: &[f64]) -> Reply;

    /// What went wrong in the latest call that failed.
    fn failure(&self) -> String;
}

pub struct Reply {
    /// How many operations the call counts as.
    pub work: usize,
    /// One number, or for a function that gives an array, its rows one after another.
    pub numbers: Result<Vec<f64>, Fault>,
}

impl Reply {
    /// Reads the answer of `call` in `src/figures/runners/runtime/main.js`: a status, the work, and then the numbers. The status
    /// is 0 for success, and 2 if the code passed its limit of steps.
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
