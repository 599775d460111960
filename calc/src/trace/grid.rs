//! Takes a list of lists or of records, and returns it as a table in HTML.
//!
//! With lists as rows, pointers alternate between rows and columns, as in `d[i,j]`. With records, all mean rows.

use super::changes::Changed;
use super::datum::{Datum, Kind};
use super::pointer::Pointer;
use super::spelling::Speller;
use crate::prelude::*;
use crate::render::html::{put, when};

/// A browser cannot redraw many more cells within a frame. In a larger grid, each row is one line of text.
const MOST_CELLS: usize = 150;

struct Cell<'a> {
    key: &'a str,
    text: String,
    is_fresh: bool,
    /// The HTML of its pointers.
    marks: String,
}

/// Whether each item is a flat list, or each a flat record with the same fields.
pub fn is_grid(list: &Datum) -> bool {
    let first = list.at(0).map_or(&[][..], Datum::entries);
    let has_same_keys = |row: &Datum| row.entries().iter().map(|it| &it.0).eq(first.iter().map(|it| &it.0));
    has_rows_of(list, Kind::List)
        || has_rows_of(list, Kind::Record) && list.entries().iter().all(|(_, row)| has_same_keys(row))
}

/// Rows that are not there yet, such as `null`, pass.
fn has_rows_of(list: &Datum, kind: Kind) -> bool {
    let is_flat = |item: &Datum| item.is(kind) && item.entries().iter().all(|it| it.1.as_group().is_none());
    let items = || list.entries().iter().map(|entry| &entry.1);
    items().any(is_flat) && items().all(|item| is_flat(item) || item.is_nothing())
}

pub fn is_large(grid: &Datum) -> bool {
    grid.entries().iter().map(|(_, row)| row.entries().len()).sum::<usize>() > MOST_CELLS
}

pub fn write(html: &mut String, grid: Changed, is_large: bool, pointers: &[Pointer], speller: &Speller) {
    let has_records = has_rows_of(grid.new, Kind::Record);
    // Each is a row's pointer, and then any column's.
    let pairs = pointers.chunks(if has_records { 1 } else { 2 });
    let on_axis = |side: usize, key: &Datum| {
        let mut marks = String::new();
        let here = pairs.clone().filter_map(|pair| pair.get(side)).filter(|it| it.value == Some(key));
        here.for_each(|pointer| pointer.write(&mut marks, "data-axis"));
        marks
    };
    // A pair of pointers rings one cell, and a row's pointer that has no partner rings the row.
    let in_cell = |row: &Datum, column: &Datum| {
        let mut marks = String::new();
        for pair in pairs.clone().filter(|pair| pair[0].value == Some(row)) {
            if pair.get(1).and_then(|it| it.value).is_none_or(|it| it == column) {
                let known = pair.iter().filter(|it| it.value.is_some());
                known.for_each(|pointer| pointer.write(&mut marks, "data-pointer"));
            }
        }
        marks
    };

    let widest = grid.new.entries().iter().map(|(_, row)| row.entries()).max_by_key(|it| it.len());
    let (mut headings, mut rows) = (Vec::new(), Vec::new());
    for (key, _) in widest.unwrap_or_default() {
        headings.push(Cell { key: "", text: key.as_str().into(), is_fresh: false, marks: on_axis(1, key) });
    }
    for (row_key, row) in grid.items() {
        let mut cells = Vec::new();
        for (key, item) in row.items() {
            let (text, marks) = (speller.whole(item.new), in_cell(row_key, key));
            cells.push(Cell { key: key.as_str(), text, is_fresh: item.is_fresh(), marks });
        }
        rows.push((row_key, cells));
    }
    let texts = || rows.iter().flat_map(|(_, cells)| cells).chain(&headings).map(|cell| &cell.text);
    // Only ASCII is sure to line up.
    let is_dense = is_large && !has_records && texts().all(|text| text.is_ascii());
    let width = texts().map(String::len).max().filter(|_| is_dense);

    let class = if has_records { "trace-rows" } else { "trace-grid" };
    put!(html, "<table class='{}{}'><tr><td></td>", class, when(is_dense, " trace-dense"));
    write_cells(html, "th", "", &headings, width);
    for (key, cells) in &rows {
        html.extend(["</tr><tr><th>", &on_axis(0, key)]);
        put!(html, "{}</th>", key.as_str());
        write_cells(html, "td", key.as_str(), cells, width);
    }
    html.push_str("</tr></table>");
}

/// With a `width`, the cells share one `tag` as padded text, and only a marked one has an element of its own.
fn write_cells(html: &mut String, tag: &str, row: &str, cells: &[Cell], width: Option<usize>) {
    let Some(width) = width else { return cells.iter().for_each(|cell| write_cell(html, tag, row, cell)) };
    put!(html, "<{}>", tag);
    for cell in cells {
        (cell.text.len()..=width).for_each(|_| html.push(' '));
        if cell.is_fresh || !cell.marks.is_empty() {
            write_cell(html, "span", row, cell);
        } else {
            put!(html, "{}", cell.text);
        }
    }
    put!(html, "</{}>", tag);
}

/// A heading has no `row`.
fn write_cell(html: &mut String, tag: &str, row: &str, cell: &Cell) {
    put!(html, "<{}", tag);
    if !row.is_empty() {
        put!(
            html,
            " data-cell='{},{}' class='trace-value{}'",
            row,
            cell.key,
            when(cell.is_fresh, " trace-fresh")
        );
    }
    html.extend([">", &cell.marks]);
    put!(html, "{}</{}>", cell.text, tag);
}
