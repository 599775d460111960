//! Calls a wasm module with values, as `runtime/wasm.js` does in a page.

use base64::prelude::{BASE64_STANDARD, Engine};
use kaisetsu_calc::value::Value;
use serde_json::json;

use super::module::Module;
use crate::figures::runners::limits::MOST_WASM_STEPS;
use crate::figures::runners::runner::{Failure, Kind, Outcome, PageCode, Reads, Runner};

impl Module {
    fn number(&self, place: usize, argument: &Value) -> Result<f64, Failure> {
        let (kind, sign) = (self.parameters[place], if self.is_unsigned { "u" } else { "i" });
        let half = if kind == "i32" { 1_i128 << 31 } else { 1 << 53 };
        let range = if self.is_unsigned { 0..(2 * half).min(1 << 53) } else { -half..half };
        let fits = kind.starts_with('f') || argument.whole().is_some_and(|whole| range.contains(&whole));
        argument.number().filter(|_| fits).ok_or_else(|| {
            let wanted = if fits {
                "a number".into()
            } else {
                format!("a whole number that fits {sign}{}", &kind[1..])
            };
            Failure::new(
                Kind::Thrown,
                format!("argument {} must be {wanted}, not {}", place + 1, argument.brief(40)),
            )
        })
    }

    fn value(&self, (kind, digits): &(&str, String)) -> Value {
        match digits.parse::<i128>() {
            Ok(whole) if self.is_unsigned => {
                Value::integer(whole.rem_euclid(if *kind == "i32" { 1 << 32 } else { 1 << 64 }))
            }
            Ok(whole) => Value::integer(whole),
            Err(_) => digits.parse().unwrap_or(f64::NAN).into(),
        }
    }
}

impl Runner for Module {
    fn call(&self, arguments: &[Value], _: &Reads) -> Outcome {
        let numbers = arguments.iter().enumerate().map(|(place, argument)| self.number(place, argument));
        let run = match numbers.collect::<Result<Vec<_>, _>>() {
            Ok(numbers) => self.run(&numbers),
            Err(failure) => return Outcome { steps: 0, result: Err(failure) },
        };
        let result = match (run.trap, &run.results[..]) {
            (Some(_), _) if run.steps_left == 0 => Err(Failure::endless(MOST_WASM_STEPS as usize)),
            (Some(trap), _) => {
                Err(Failure::new(Kind::Thrown, if run.text.is_empty() { trap } else { run.text }))
            }
            _ if self.answers_in_text => {
                serde_json::from_str(&run.text.replace("null", r#"{"$number":"NaN"}"#)).map_err(|error| {
                    Failure::new(Kind::Mismatch, format!("gives what no value can hold: {error}"))
                })
            }
            (_, []) => Ok(Value::Nothing),
            (_, [only]) => Ok(self.value(only)),
            (_, results) => Ok(results.iter().map(|result| self.value(result)).collect()),
        };
        Outcome { steps: 2 * (MOST_WASM_STEPS as usize - run.steps_left as usize), result }
    }

    fn arity(&self) -> Option<usize> {
        Some(self.parameters.len())
    }

    fn page(&self) -> PageCode {
        let definition = json!({
            "bytes": BASE64_STANDARD.encode(&self.bytes),
            "name": self.export,
            "parameters": self.parameters,
            "results": self.results,
            "isUnsigned": self.is_unsigned,
            "answersInText": self.answers_in_text,
        });
        PageCode { runtime: "wasm.js", definition: definition.to_string() }
    }
}
