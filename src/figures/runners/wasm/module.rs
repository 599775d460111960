//! A wasm module that is ready to run. Takes its bytes and an export's name, and calls that export.

use wasmi::{Engine, ExternType, Instance, Store, Val, ValType};

use super::meter;
use crate::base::diagnostic::{Diagnostic, did_you_mean, list_some, shorten};
use crate::base::text::Written;
use crate::figures::runners::limits::{MOST_BYTES, MOST_MODULE_BYTES, MOST_WASM_STEPS};

pub struct Module {
    /// The module after `meter` has added the limits.
    pub bytes: Vec<u8>,
    pub export: String,
    pub parameters: Vec<&'static str>,
    pub results: Vec<&'static str>,
    /// Wasm's integers do not say whether they have a sign.
    pub is_unsigned: bool,
    /// It leaves its result as JSON, or its panic's message, in its memory. `compile` makes such modules.
    pub answers_in_text: bool,
    compiled: wasmi::Module,
}

/// The result of one call.
#[derive(Default)]
pub struct Run {
    pub results: Vec<(&'static str, String)>,
    pub text: String,
    pub steps_left: i32,
    pub trap: Option<String>,
}

impl Module {
    pub fn new(bytes: &[u8], path: &Written<String>, export: &Written<String>) -> Result<Self, Diagnostic> {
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
        let engine = Engine::default();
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
        Ok(Self { bytes, export, parameters, results, is_unsigned: false, answers_in_text: false, compiled })
    }

    /// Each call gets a new instance, and so starts from the module's first state.
    pub fn run(&self, numbers: &[f64]) -> Run {
        let mut store = Store::new(self.compiled.engine(), ());
        let instance = match Instance::new(&mut store, &self.compiled, &[]) {
            Ok(instance) => instance,
            Err(error) => {
                return Run {
                    trap: Some(format!("the module does not start: {error}")),
                    steps_left: MOST_WASM_STEPS as i32,
                    ..Run::default()
                };
            }
        };
        let call = |store: &mut Store<()>, name: &str, arguments: &[Val]| {
            let Some(function) = instance.get_func(&*store, name) else { return Ok(Vec::new()) };
            let mut results = vec![Val::I32(0); function.ty(&*store).results().len()];
            function.call(store, arguments, &mut results).map(|()| results)
        };
        let arguments: Vec<_> =
            self.parameters.iter().zip(numbers).map(|(kind, number)| value(kind, *number)).collect();
        let answer =
            call(&mut store, "_initialize", &[]).and_then(|_| call(&mut store, &self.export, &arguments));
        let steps = instance.get_global(&store, meter::STEPS).and_then(|global| global.get(&store).i32());
        let mut run = Run { steps_left: steps.unwrap_or_default(), ..Run::default() };
        match answer {
            Ok(results) => {
                run.results = self.results.iter().copied().zip(results.iter().map(digits)).collect()
            }
            Err(error) => run.trap = Some(error.to_string()),
        }
        let mut text = || {
            let [start, length] = ["kaisetsu_text", "kaisetsu_length"]
                .map(|name| call(&mut store, name, &[]).ok()?.first()?.i32());
            let memory = instance.get_memory(&store, "memory")?.data(&store);
            Some(
                String::from_utf8_lossy(memory.get(start? as usize..)?.get(..length? as usize)?).into_owned(),
            )
        };
        if self.answers_in_text {
            run.text = text().unwrap_or_default();
        }
        run
    }
}

fn type_name(kind: ValType) -> Option<&'static str> {
    let names = [(ValType::I32, "i32"), (ValType::I64, "i64"), (ValType::F32, "f32"), (ValType::F64, "f64")];
    names.into_iter().find(|(known, _)| *known == kind).map(|(_, name)| name)
}

/// The runtime has checked that an integer is whole and fits.
fn value(kind: &str, number: f64) -> Val {
    match kind {
        "i32" => Val::I32(number as i64 as i32),
        "i64" => Val::I64(number as i64),
        "f32" => (number as f32).into(),
        _ => number.into(),
    }
}

/// A result as text that JavaScript can parse as a number.
fn digits(value: &Val) -> String {
    let float = value.f64().map(f64::from).or_else(|| Some(f32::from(value.f32()?).into()));
    match float {
        Some(float) => format!("{float:e}").replace("inf", "Infinity"),
        None => value.i64().or_else(|| value.i32().map(i64::from)).unwrap_or_default().to_string(),
    }
}
