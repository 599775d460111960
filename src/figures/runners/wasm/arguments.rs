//! Hands values to a module that `compile` made. Takes a call's arguments, and returns the bytes that
//! `rust/glue/arguments.rs` reads. `runtime/wasm.js` writes the same.
//!
//! Each value starts with a byte for its kind. Numbers are little-endian, and a count has 32 bits.
//!
//! ```text
//! 0 nothing      2 integer: 128 bits         4 list: count, items
//! 1 number: f64  3 text: count, UTF-8 bytes  5 record: count, then a text and a value for each field
//! ```

use kaisetsu_calc::value::Value;

pub fn encoded(arguments: &[Value]) -> Vec<u8> {
    let mut bytes = Vec::new();
    arguments.iter().for_each(|value| encode(value, &mut bytes));
    bytes
}

fn encode(value: &Value, bytes: &mut Vec<u8>) {
    let mut start = |kind: u8, head: &[u8]| bytes.extend([kind].iter().chain(head));
    let count = |count: usize| (count as u32).to_le_bytes();
    match value {
        Value::Nothing => start(0, &[]),
        Value::Boolean(truth) => start(1, &f64::from(*truth).to_le_bytes()),
        Value::Number(number) => start(1, &number.to_le_bytes()),
        Value::Integer(whole) => start(2, &whole.to_le_bytes()),
        Value::Text(text) => start(3, &[&count(text.len()), text.as_bytes()].concat()),
        Value::List(items) => {
            start(4, &count(items.len()));
            items.iter().for_each(|item| encode(item, bytes));
        }
        Value::Record(fields) => {
            start(5, &count(fields.len()));
            for (key, field) in fields.iter() {
                encode(&Value::Text(key.clone()), bytes);
                encode(field, bytes);
            }
        }
    }
}
