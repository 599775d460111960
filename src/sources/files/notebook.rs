//! Reads a Jupyter notebook. Takes its JSON, and returns the code of its cells as one text, with an empty line
//! between two cells. Prose, outputs and run counts are left out, so running a notebook again changes no pin.

use std::sync::Arc;

use serde::Deserialize;

use crate::base::diagnostic::Diagnostic;
use crate::base::text::Text;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: CellText,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellText {
    Whole(String),
    Lines(Vec<String>),
}

pub fn code(saved: &Arc<Text>) -> Result<Arc<Text>, Diagnostic> {
    let notebook: Notebook = serde_json::from_str(&saved.body).map_err(|error| {
        Diagnostic::error("file-unreadable", format!("`{}` is not a notebook: {error}", saved.name))
            .hint("open it in Jupyter and save it again; if a merge left conflicts in it, settle those first")
    })?;
    let cells =
        notebook.cells.into_iter().filter(|cell| cell.cell_type == "code").map(|cell| match cell.source {
            CellText::Whole(text) => text,
            CellText::Lines(lines) => lines.concat(),
        });
    let cells = cells.map(|text| format!("{}\n", text.trim_start_matches(['\r', '\n']).trim_end()));
    Ok(Text::new(&saved.name, &cells.filter(|text| text != "\n").collect::<Vec<_>>().join("\n")))
}
