//! The embedded JavaScript engine, in which the build runs the author's code. Takes a function's definition and
//! a call of `runtime/build.js`, and returns the answer as JSON.
//!
//! The engine is QuickJS, which has no files, network or DOM. It has a thread of its own, as a page has a worker,
//! because nothing can interrupt a built-in such as `includes`. One that takes too long is left behind, and the
//! next call starts another.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use rquickjs::context::EvalOptions;
use rquickjs::{CatchResultExt, Context, Function, Object, Runtime};
use xxhash_rust::xxh3::xxh3_128;

use super::limits::{MOST_BYTES, MOST_SECONDS};
use super::{runtime, web};

/// The engine's stack limit. It cannot be raised: QuickJS takes anything larger to mean no limit at all.
const STACK_BYTES: usize = 16 << 20;

/// How often the engine may ask whether to go on, which it does after every 10,000 jumps. An ordinary loop reaches
/// its limit of steps long before this. This stops what counts no steps, such as a pattern that backtracks.
const MOST_CHECKS: u64 = 10_000;
/// An engine that still asks this often is on its way to one of those limits, and only the machine is busy. It gets
/// more time, so that a busy machine does not fail a build.
const BRISK_CHECKS_PER_SECOND: u64 = 25;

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

/// The first call starts the engine, so a chapter without code does not pay for it.
#[derive(Default)]
pub struct Machine(RefCell<Option<Engine>>);

/// The text of a JavaScript expression, with its hash.
pub struct Definition {
    pub text: String,
    pub hash: u128,
}

/// Why the engine itself gave no answer. The script catches every other error.
pub enum Halt {
    Syntax(String),
    Time,
    Memory,
}

struct Engine {
    scripts: Sender<String>,
    answers: Receiver<Result<String, String>>,
    pulse: Arc<Pulse>,
    defined: HashSet<u128>,
}

/// What the engine's thread and its caller share.
#[derive(Default)]
struct Pulse {
    checks: AtomicU64,
    is_left: AtomicBool,
}

impl Definition {
    pub fn new(text: String) -> Self {
        Self { hash: xxh3_128(text.as_bytes()), text }
    }
}

impl Machine {
    /// Calls `kaisetsu[method](definition, ...arguments)`, where `arguments` is a JSON array.
    pub fn ask(
        &self,
        Definition { text, hash }: &Definition,
        method: &str,
        arguments: &str,
    ) -> Result<String, Halt> {
        let mut engine = self.0.take().map_or_else(Engine::start, Ok)?;
        let name = format!("kaisetsu.definitions['{hash}']");
        if engine.defined.insert(*hash) {
            engine.run(format!("{name}={text},''"))?.map_err(Halt::Syntax)?;
        }
        // As an object literal, a key `__proto__` would be lost.
        let call = format!("kaisetsu.{method}({name},...kaisetsu.parse({}))", serde_json::json!(arguments));
        let answer = engine.run(format!("kaisetsu.stringify({call})"))?.map_err(|_| Halt::Memory)?;
        self.0.replace(Some(engine));
        Ok(answer)
    }
}

impl Engine {
    fn start() -> Result<Self, Halt> {
        static SCRIPT: LazyLock<String> = LazyLock::new(|| runtime::script("build.js") + ";''");
        let ((scripts, to_run), (answer, answers)) = (channel::<String>(), channel());
        let pulse = Arc::new(Pulse::default());
        let own_pulse = Arc::clone(&pulse);
        let serve = move || -> rquickjs::Result<()> {
            let context = context(own_pulse)?;
            for script in to_run {
                // As in a browser, a script is not in strict mode unless it asks to be.
                let mut options = EvalOptions::default();
                options.strict = false;
                let result = context.with(|context| {
                    let result = context.eval_with_options::<String, _>(script, options).catch(&context);
                    result.map_err(|error| error.to_string().lines().next().unwrap_or_default().into())
                });
                drop(answer.send(result));
            }
            Ok(())
        };
        std::thread::Builder::new().stack_size(2 * STACK_BYTES).spawn(serve).map_err(|_| Halt::Memory)?;
        let engine = Self { scripts, answers, pulse, defined: HashSet::new() };
        engine.run(SCRIPT.clone())?.map_err(Halt::Syntax)?;
        Ok(engine)
    }

    fn run(&self, script: String) -> Result<Result<String, String>, Halt> {
        let checks = &self.pulse.checks;
        checks.store(0, Ordering::Relaxed);
        self.scripts.send(script).map_err(|_| Halt::Memory)?;
        for seconds in (1..=4).map(|round| round * MOST_SECONDS) {
            match self.answers.recv_timeout(Duration::from_secs(MOST_SECONDS)) {
                Ok(answer) if checks.load(Ordering::Relaxed) <= MOST_CHECKS => return Ok(answer),
                Err(RecvTimeoutError::Disconnected) => return Err(Halt::Memory),
                Err(_) if checks.load(Ordering::Relaxed) >= seconds * BRISK_CHECKS_PER_SECOND => {}
                _ => break,
            }
        }
        Err(Halt::Time)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.pulse.is_left.store(true, Ordering::Relaxed);
    }
}

fn context(pulse: Arc<Pulse>) -> rquickjs::Result<Context> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MOST_BYTES);
    runtime.set_max_stack_size(STACK_BYTES);
    runtime.set_interrupt_handler(Some(Box::new(move || {
        pulse.checks.fetch_add(1, Ordering::Relaxed) > MOST_CHECKS || pulse.is_left.load(Ordering::Relaxed)
    })));
    let context = Context::full(&runtime)?;
    context.with(|context| {
        let exact = Object::new(context.clone())?;
        for (name, function) in MATH {
            exact.set(name, Function::new(context.clone(), function)?)?;
        }
        exact.set("atan2", Function::new(context.clone(), libm::atan2)?)?;
        let install = "(exact) => { for (const name in exact) Math[name] = \
            name === 'atan2' ? (y, x) => exact.atan2(+y, +x) : (x) => exact[name](+x); }";
        context.eval::<Function, _>(install)?.call::<_, ()>((exact,))?;
        context
            .globals()
            .set("kaisetsuNative", Function::new(context.clone(), |it: String| web::answer(&it))?)
    })?;
    Ok(context)
}
