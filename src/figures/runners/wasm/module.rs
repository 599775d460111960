//! A wasm module that is ready to run. Takes its bytes and an export's name, and calls that export.

use wasmi::{Config, Engine, ExternType, Instance, Store, Val, ValType};

use super::meter;
use crate::base::diagnostic::{Diagnostic, did_you_mean, list_some, shorten};
use crate::base::text::Written;
use crate::figures::runners::limits::{MOST_BYTES, MOST_MODULE_BYTES, MOST_WASM_DEPTH};

/// Room for the locals of calls that are nested as deeply as we allow.
const STACK_BYTES: usize = 16 << 20;

pub struct Module {
    /// The module after `meter` has added the limits.
    pub bytes: Vec<u8>,
    pub export: String,
    pub parameters: Vec<&'static str>,
    pub results: Vec<&'static str>,
    pub passing: Passing,
    compiled: wasmi::Module,
}

/// How the export takes its arguments and gives its result.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Passing {
    /// As wasm's own numbers, whose integers do not say whether they have a sign.
    Signed,
    Unsigned,
    /// It takes numbers, and leaves its result as JSON, or its panic's message, in its memory. `compile` made such
    /// modules while its record was at version 1.
    NumbersToJson,
    /// It takes this many values of any kind, as bytes in its memory, and leaves a text there too. See `rust/glue/`.
    Values(usize),
}

pub enum Given {
    Numbers(Vec<Val>),
    /// The arguments, and the number of the file to trace. With -1, there is no trace.
    Bytes(Vec<u8>, i32),
}

pub struct Run {
    pub results: Result<Vec<Val>, wasmi::Error>,
    /// What a module of `compile` left in its memory.
    pub text: String,
    pub steps: u32,
}

impl Module {
    pub fn new(
        bytes: &[u8],
        path: &Written<String>,
        export: &Written<String>,
        passing: Passing,
    ) -> Result<Self, Diagnostic> {
        let problem = |message: String| {
            Diagnostic::error("code-invalid", format!("`{}` {message}", shorten(&path.value))).at(&path.place)
        };
        let invalid = |error: &dyn std::fmt::Display| {
            let cause = if bytes.starts_with(b"\0asm") {
                error.to_string()
            } else {
                "it does not start as one".into()
            };
            problem(format!("is not a wasm module that can run here: {cause}")).hint(
                "it must be a binary core module, with no threads, SIMD, exceptions or garbage collection",
            )
        };
        let engine = Engine::new(
            Config::default().set_max_recursion_depth(MOST_WASM_DEPTH).set_max_stack_height(STACK_BYTES),
        );
        let original = wasmi::Module::new(&engine, bytes).map_err(|error| invalid(&error))?;
        if original.imports().next().is_some() {
            let names = original.imports().map(|import| format!("`{}.{}`", import.module(), import.name()));
            return Err(problem(format!("imports {}, which a figure does not supply", list_some(names)))
                .hint("build it to stand alone: with its own memory and maths, and without WASI or JavaScript glue"));
        }
        let functions: Vec<_> =
            original.exports().filter(|it| it.ty().func().is_some()).map(|it| it.name()).collect();
        let Some(ExternType::Func(signature)) = original.get_export(&export.value) else {
            let hint = did_you_mean(&export.value, functions.iter().copied());
            return Err(problem(format!("exports no function `{}`", shorten(&export.value)))
                .at(&export.place)
                .hint(hint));
        };
        let names = |types: &[ValType]| types.iter().map(|it| type_name(*it)).collect::<Option<Vec<_>>>();
        let (Some(parameters), Some(results)) = (names(signature.params()), names(signature.results()))
        else {
            return Err(problem(format!(
                "exports `{}` with a type that is not a number",
                shorten(&export.value)
            ))
            .hint("a figure passes and takes i32, i64, f32 and f64"));
        };
        let bytes = meter::metered(bytes).map_err(|error| invalid(&error))?;
        if bytes.len() > MOST_MODULE_BYTES {
            let message = format!(
                "has {} bytes of code and data, and the limit is {} MiB",
                bytes.len(),
                MOST_MODULE_BYTES >> 20
            );
            return Err(problem(message).hint("export only what the figure needs, and optimise for size"));
        }
        let compiled = wasmi::Module::new(&engine, &bytes).map_err(|error| {
            invalid(&error).hint(format!("its memory may start at {} MiB at most", MOST_BYTES >> 20))
        })?;
        let export = export.value.clone();
        Ok(Self { bytes, export, parameters, results, passing, compiled })
    }

    /// Each call gets a new instance, and so starts from the module's first state.
    pub fn run(&self, given: Given, most_steps: u32) -> Run {
        let store = &mut Store::new(self.compiled.engine(), ());
        let instance = match Instance::new(&mut *store, &self.compiled, &[]) {
            Ok(instance) => instance,
            Err(error) => return Run { results: Err(error), text: String::new(), steps: 0 },
        };
        let (counter, memory) =
            (instance.get_global(&*store, meter::STEPS), instance.get_memory(&*store, "memory"));
        // Gives the steps that were left.
        let refill = |store: &mut Store<()>| {
            let left = counter?.get(&*store).i32();
            counter?.set(store, Val::I32(most_steps as i32)).ok().and(left)
        };
        let call = |store: &mut Store<()>, name: &str, arguments: &[Val]| {
            let Some(function) = instance.get_func(&*store, name) else { return Ok(Vec::new()) };
            let mut results = vec![Val::I32(0); function.ty(&*store).results().len()];
            function.call(store, arguments, &mut results).map(|()| results)
        };
        refill(store);
        let results = call(store, "_initialize", &[]).and_then(|_| match given {
            Given::Numbers(numbers) => call(store, &self.export, &numbers),
            Given::Bytes(bytes, traced) => {
                let length = || Val::I32(bytes.len() as i32);
                let start =
                    call(store, "kaisetsu_room", &[length()])?.first().and_then(Val::i32).unwrap_or(0);
                memory.map_or(Ok(()), |memory| memory.write(&mut *store, start as usize, &bytes))?;
                call(store, &self.export, &[Val::I32(start), length(), Val::I32(traced)])
            }
        });
        let steps = most_steps.saturating_sub(refill(store).unwrap_or(0) as u32);
        let mut text = || {
            let [start, length] =
                ["kaisetsu_text", "kaisetsu_length"].map(|name| call(store, name, &[]).ok()?.first()?.i32());
            let bytes = memory?.data(&*store).get(start? as usize..)?.get(..length? as usize)?;
            Some(String::from_utf8_lossy(bytes).into_owned())
        };
        let has_text = !matches!(self.passing, Passing::Signed | Passing::Unsigned);
        Run { results, text: if has_text { text().unwrap_or_default() } else { String::new() }, steps }
    }
}

fn type_name(kind: ValType) -> Option<&'static str> {
    let names = [(ValType::I32, "i32"), (ValType::I64, "i64"), (ValType::F32, "f32"), (ValType::F64, "f64")];
    names.into_iter().find(|(known, _)| *known == kind).map(|(_, name)| name)
}
