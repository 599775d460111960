//! The embedded JavaScript engine, in which the build runs the author's code. Takes scripts and calls, and
//! returns their results.
//!
//! The engine is QuickJS, which has no files, network or DOM. Its clock is taken away here, so that every
//! build gives the same numbers.

use std::cell::Cell;
use std::rc::Rc;

use rquickjs::context::EvalOptions;
use rquickjs::{CatchResultExt, Context, Ctx, Function, Object, Runtime};

use super::limits::MOST_BYTES;

/// The engine's stack limit. It cannot be raised: QuickJS takes anything larger to mean no limit at all.
const STACK_BYTES: usize = 16 << 20;
/// How often the engine may ask whether to go on, which it does after every 10,000 jumps. An ordinary loop
/// reaches `MOST_STEPS` long before this. This stops what counts no steps, such as a slow regular expression.
const MOST_CHECKS: usize = 10_000;

type Unary = fn(f64) -> f64;

/// Replacements for the engine's `Math` functions, which use the C library, whose last digits differ between
/// systems. These come from the same source as Node's and Chrome's.
const MATH: [(&str, Unary); 19] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("atanh", libm::atanh),
    ("exp", libm::exp),
    ("expm1", libm::expm1),
    ("log", libm::log),
    ("log1p", libm::log1p),
    ("log2", libm::log2),
    ("log10", libm::log10),
    ("cbrt", libm::cbrt),
];

/// Runs `work` with a large stack. A `Machine` must be made and used inside this, since an
/// ordinary thread's stack is too small for it.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    crate::base::stack::with_room(STACK_BYTES + (16 << 20), work)
}

pub struct Machine {
    context: Context,
    checks: Rc<Cell<usize>>,
}

impl Machine {
    pub fn new() -> Result<Self, String> {
        let runtime = Runtime::new().map_err(|error| error.to_string())?;
        runtime.set_memory_limit(MOST_BYTES);
        runtime.set_max_stack_size(STACK_BYTES);
        let checks = Rc::new(Cell::new(0));
        let counted = Rc::clone(&checks);
        runtime
            .set_interrupt_handler(Some(Box::new(move || counted.replace(counted.get() + 1) > MOST_CHECKS)));
        let machine = Self { context: Context::full(&runtime).map_err(|error| error.to_string())?, checks };
        machine.with(|context| {
            let (globals, exact) = (context.globals(), Object::new(context.clone())?);
            for (name, function) in MATH {
                exact.set(name, Function::new(context.clone(), function)?)?;
            }
            exact.set("atan2", Function::new(context.clone(), libm::atan2)?)?;
            let install = "(exact) => { for (const name in exact) Math[name] = \
                name === 'atan2' ? (y, x) => exact.atan2(+y, +x) : (x) => exact[name](+x); }";
            context.eval::<Function, _>(install)?.call::<_, ()>((exact,))?;
            ["Date", "performance"].into_iter().try_for_each(|name| globals.remove(name))
        })?;
        Ok(machine)
    }

    /// Runs statements as a browser runs a script: not in strict mode, unless they ask for it.
    pub fn run(&self, script: &str) -> Result<(), String> {
        let mut options = EvalOptions::default();
        options.strict = false;
        self.with(|context| context.eval_with_options(script, options))
    }

    /// The value of an expression that gives a string.
    pub fn text(&self, expression: &str) -> Result<String, String> {
        self.with(|context| context.eval(expression))
    }

    fn with<T>(&self, work: impl FnOnce(&Ctx) -> rquickjs::Result<T>) -> Result<T, String> {
        self.checks.set(0);
        self.context.with(|context| {
            work(&context)
                .catch(&context)
                .map_err(|error| error.to_string().lines().next().unwrap_or_default().into())
        })
    }
}
