//! One file of `[data]`. Takes its source, and returns what it holds as a value.

use std::sync::Arc;

use kaisetsu_calc::value::Value;

use super::cells;
use super::sheet::Sheet;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Place;
use crate::sources::files::Source;

/// The most columns of a table.
const MOST_COLUMNS: usize = 1_000;
/// What a spreadsheet calls its row of totals.
const TOTALS: [&str; 7] = ["total", "totals", "grand total", "sum", "合計", "総計", "計"];

pub struct DataFile {
    /// From `source_root`.
    pub path: String,
    pub value: Value,
    /// The columns whose numbers could be read in two ways. Each is an error only if a formula uses it.
    pub doubts: Vec<(Arc<str>, Diagnostic)>,
}

impl DataFile {
    pub fn read(source: &Source, place: &Place) -> Result<Self, Diagnostic> {
        let path = source.path.clone();
        let (value, doubts) = match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str()
        {
            "json" => (json(source)?, Vec::new()),
            "csv" | "tsv" => cells::table(&Sheet::read(&source.text, MOST_COLUMNS)?),
            _ => {
                let problem = Diagnostic::error(
                    "calc-data",
                    format!("`{}` is no kind of data that can be read", shorten(&path)),
                );
                return Err(problem.at(place).hint("save it as a .csv, .tsv or .json file"));
            }
        };
        Ok(Self { path, value, doubts })
    }

    /// The name of the last row, if that holds totals.
    pub fn total(&self) -> Option<&str> {
        let Value::Record(fields) = self.value.items()?.last()? else { return None };
        fields.first()?.1.text().filter(|name| TOTALS.contains(&name.to_lowercase().trim_end_matches(':')))
    }
}

fn json(source: &Source) -> Result<Value, Diagnostic> {
    let text = &source.text;
    let value = serde_json::from_str(&text.body).map_err(|error| {
        let line = text.line_span(error.line().clamp(1, text.line_count().max(1)));
        let at = text.body.floor_char_boundary((line.start + error.column().saturating_sub(1)).min(line.end));
        let cause = error.to_string();
        Diagnostic::error(
            "calc-data",
            format!("this is not JSON: {}", cause.split(" at line ").next().unwrap_or_default()),
        )
        .at(&text.place(at..at))
        .hint("JSON has one value, with keys in double quotes, and no comments or comma after the last item")
    })?;
    Ok(with_every_column(&value).unwrap_or(value))
}

/// A list of records as a table, in which a field that some record leaves out is an empty cell.
fn with_every_column(list: &Value) -> Option<Value> {
    let mut columns: Vec<&Arc<str>> = Vec::new();
    for row in list.items()? {
        let Value::Record(fields) = row else { return None };
        for (name, _) in fields.iter() {
            if !columns.contains(&name) {
                columns.push(name);
            }
            if columns.len() > MOST_COLUMNS {
                return None;
            }
        }
    }
    let filled = |row: &Value| {
        Value::record(
            columns.iter().map(|name| (Arc::clone(name), row.field(name).cloned().unwrap_or_default())),
        )
    };
    Some(list.items()?.iter().map(filled).collect())
}
