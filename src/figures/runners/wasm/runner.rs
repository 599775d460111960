//! Calls a wasm module with values, as `runtime/wasm.js` does in a page.

use base64::prelude::{BASE64_STANDARD, Engine};
use kaisetsu_calc::value::Value;
use serde_json::json;
use wasmi::{TrapCode, Val};

use super::arguments;
use super::module::{Given, Module, Passing, Run};
use crate::figures::runners::limits::{MOST_TRACED_WASM_STEPS, MOST_WASM_DEPTH, MOST_WASM_STEPS};
use crate::figures::runners::runner::{Failure, Kind, Outcome, PageCode, Reads, Runner};

impl Runner for Module {
    fn call(&self, arguments: &[Value], _: &Reads) -> Outcome {
        let given = match self.passing {
            Passing::Values(_) => Ok(Given::Bytes(arguments::encoded(arguments), -1)),
            _ => arguments
                .iter()
                .enumerate()
                .map(|it| self.number(it))
                .collect::<Result<_, _>>()
                .map(Given::Numbers),
        };
        match given.map(|given| self.run(given, MOST_WASM_STEPS)) {
            // A step of wasm is a call or a turn, which is about two statements.
            Ok(run) => Outcome { steps: 2 * run.steps as usize, result: self.result(run) },
            Err(failure) => Outcome { steps: 0, result: Err(failure) },
        }
    }

    fn arity(&self) -> Option<usize> {
        Some(if let Passing::Values(count) = self.passing { count } else { self.parameters.len() })
    }

    fn can_trace(&self) -> bool {
        matches!(self.passing, Passing::Values(_))
    }

    fn trace(&self, arguments: &[Value], part: usize) -> Result<String, String> {
        let text =
            self.run(Given::Bytes(arguments::encoded(arguments), part as i32), MOST_TRACED_WASM_STEPS).text;
        // The glue closes the list, unless the call was stopped.
        match text {
            _ if text.ends_with("\n]") => Ok(text),
            _ if text.starts_with('[') => Ok(text + "[\"cut\"]]"),
            _ => Err(text),
        }
    }

    fn page(&self) -> PageCode {
        let definition = json!({
            "bytes": BASE64_STANDARD.encode(&self.bytes),
            "name": self.export,
            "parameters": self.parameters,
            "results": self.results,
            "passing": self.passing,
        });
        PageCode { runtime: "wasm.js", definition: definition.to_string() }
    }
}

impl Module {
    fn number(&self, (index, argument): (usize, &Value)) -> Result<Val, Failure> {
        let (kind, is_unsigned) = (self.parameters[index], self.passing == Passing::Unsigned);
        let size = if kind == "i32" { 1_i128 << 32 } else { 1 << 64 };
        let range = if is_unsigned { 0..size } else { -size / 2..size / 2 };
        let whole = argument.whole().filter(|whole| range.contains(whole));
        let (number, wanted) = match kind {
            "f32" => (argument.number().map(|it| (it as f32).into()), "a number".into()),
            "f64" => (argument.number().map(Val::from), "a number".into()),
            _ => (
                whole
                    .map(|whole| if kind == "i32" { Val::I32(whole as i32) } else { Val::I64(whole as i64) }),
                format!("a whole number that fits {}{}", if is_unsigned { "u" } else { "i" }, &kind[1..]),
            ),
        };
        let message = || format!("argument {} must be {wanted}, not {}", index + 1, argument.brief(40));
        number.ok_or_else(|| Failure::new(Kind::Thrown, message()))
    }

    fn result(&self, Run { results, text, steps }: Run) -> Result<Value, Failure> {
        let thrown = |message: String| Err(Failure::new(Kind::Thrown, message));
        let json = match (results, self.passing) {
            (Err(_), _) if steps == MOST_WASM_STEPS => {
                return Err(Failure::endless(MOST_WASM_STEPS as usize));
            }
            (Err(_), _) if !text.is_empty() => return thrown(text),
            (Err(trap), _) => {
                return thrown(match (trap.as_trap_code(), self.passing) {
                    (Some(TrapCode::StackOverflow), _) => {
                        format!("its calls are nested more than {MOST_WASM_DEPTH} deep")
                    }
                    // Rust keeps its stack at the start of the memory, so that it overflows in this way.
                    (Some(TrapCode::MemoryOutOfBounds), Passing::Values(_)) => {
                        format!("{trap}, which usually means that its stack of 1 MiB is full")
                    }
                    _ => trap.to_string(),
                });
            }
            (Ok(_), Passing::Values(_) | Passing::NumbersToJson) => text,
            (Ok(results), _) => {
                return Ok(match &results[..] {
                    [] => Value::Nothing,
                    [only] => self.value(only),
                    _ => results.iter().map(|result| self.value(result)).collect(),
                });
            }
        };
        serde_json::from_str(&json)
            .map_err(|error| Failure::new(Kind::Mismatch, format!("gives what no value can hold: {error}")))
    }

    fn value(&self, result: &Val) -> Value {
        match (result, self.passing == Passing::Unsigned) {
            (Val::I32(whole), true) => Value::integer((*whole as u32).into()),
            (Val::I32(whole), false) => Value::integer((*whole).into()),
            (Val::I64(whole), true) => Value::integer((*whole as u64).into()),
            (Val::I64(whole), false) => Value::integer((*whole).into()),
            (Val::F32(number), _) => f64::from(f32::from(*number)).into(),
            _ => result.f64().map_or(f64::NAN, f64::from).into(),
        }
    }
}
