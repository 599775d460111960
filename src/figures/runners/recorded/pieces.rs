//! Cuts a function's answers into small scripts, so that a page loads only those near the reader's values. Takes
//! the recording and what the page may ask, and returns the scripts with their index. `runtime/recorded.js` reads
//! both.

use std::collections::BTreeMap;

use kaisetsu_calc::value::Value;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use super::question::Question;
use super::recording::{Raised, Recording};
use crate::base::site_path;

/// A piece ends with the first answer that takes it past this size.
const PIECE_BYTES: usize = 24 << 10;

/// A script, by its file's name. It lies beside the page's other scripts.
pub type Piece = (String, String);

/// The index has a list for the answers, and then one for the traces of each of `views`.
pub fn cut(
    recording: &Recording,
    needed: &BTreeMap<Question, Vec<Value>>,
    views: &[u32],
    read_of: &dyn Fn(&Value) -> Value,
) -> (String, Vec<Piece>) {
    let mut pieces = Vec::new();
    let mut list = |view: Option<u32>| {
        let row = |(question, arguments): (&Question, &Vec<Value>)| {
            let answer = recording.answers.get(&question.arguments).filter(|_| question.view == view)?;
            let reply = match (view, &answer.outcome) {
                (Some(view), _) => answer.traces.get(&view)?.clone(),
                (None, Ok(json)) => json!([read_of(&serde_json::from_str(json).ok()?)]).to_string(),
                (None, Err(raised)) => json!([null, message(raised)]).to_string(),
            };
            let ranks: Vec<_> = arguments.iter().map(rank).collect();
            Some((ranks, format!("{}\t{reply}", json!(arguments))))
        };
        let mut rows: Vec<_> = needed.iter().filter_map(row).collect();
        rows.sort_by(|a, b| a.partial_cmp(b).expect("a rank is finite"));
        // A page finds a piece by the ranks alone, so rows of equal ranks stay together.
        let mut groups = rows.chunk_by(|a, b| a.0 == b.0).peekable();
        let mut index = Vec::new();
        while let Some(first) = groups.peek().map(|group| &group[0].0) {
            let mut text = String::new();
            while let Some(group) = groups.next_if(|_| text.len() < PIECE_BYTES) {
                text.extend(group.iter().flat_map(|(_, row)| [row, "\n"]));
            }
            let name = format!("answers-{:010x}.js", xxh3_64(text.as_bytes()) >> 24);
            index.push(json!([name, first.iter().copied().map(Value::Number).collect::<Vec<_>>()]));
            let script = format!("kaisetsuAnswers({},{});\n", json!(name), json!(text.trim_end()));
            pieces.push((name, script));
        }
        index
    };
    let lists: Vec<_> = [None].into_iter().chain(views.iter().copied().map(Some)).map(&mut list).collect();
    (json!({ "lists": lists }).to_string(), pieces)
}

fn message(Raised { message, file, line }: &Raised) -> String {
    match file.as_ref().zip(*line) {
        Some((file, line)) => format!("{message} ({}:{line})", site_path::file_name(file)),
        None => message.clone(),
    }
}

/// A number to sort an argument by. `runtime/recorded.js` works out the same.
fn rank(value: &Value) -> f64 {
    let mix = |sum: f64, part: f64| (sum * 31.0 + part) % 1_000_003.0;
    match value {
        Value::Number(number) if number.abs() <= kaisetsu_calc::value::MOST_EXACT => *number,
        Value::Text(text) => text.chars().map(|it| f64::from(u32::from(it))).fold(0.0, mix),
        Value::List(items) => items.iter().map(rank).fold(0.0, mix),
        _ => 0.0,
    }
}
