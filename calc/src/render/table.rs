//! Writes a table of results. The keyboard can scroll it sideways, and it may start folded under its title.

use super::html::{put, when};
use crate::model::{Cell, Table};
use crate::number;
use crate::prelude::*;

pub fn draw(html: &mut String, table: &Table) {
    if table.is_folded {
        put!(html, "<details class='calc-fold'><summary>{}</summary>", table.title);
    } else if !table.title.is_empty() {
        put!(html, "<p class='calc-title'>{}</p>", table.title);
    }
    let labels: Vec<&str> = table.columns.iter().map(|column| column.label.as_str()).collect();
    let name = if table.title.is_empty() { labels.join(", ") } else { table.title.clone() };
    put!(html, "<div class='calc-table' tabindex='0' role='group' aria-label='{}'><table><thead><tr>", name);
    let holds_text = |index| table.rows.iter().all(|row| matches!(row.get(index), Some(Cell::Text(_))));
    let classes: Vec<&str> = (0..labels.len()).map(|index| when(holds_text(index), "calc-words")).collect();
    for (column, class) in table.columns.iter().zip(&classes) {
        put!(html, "<th scope='col' class='{}'>{}", *class, column.label);
        if !column.unit.is_empty() {
            put!(html, " <span class='calc-unit'>({})</span>", column.unit);
        }
        put!(html, "</th>");
    }
    put!(html, "</tr></thead><tbody>");
    for (index, row) in table.rows.iter().enumerate() {
        html.push_str(if table.current == Some(index) { "<tr aria-current=\"true\">" } else { "<tr>" });
        for (place, ((cell, column), class)) in row.iter().zip(&table.columns).zip(&classes).enumerate() {
            let tag = if place == 0 { "th" } else { "td" };
            html.push_str(if place == 0 { "<th scope=\"row\"" } else { "<td" });
            if !class.is_empty() {
                put!(html, " class='{}'", *class);
            }
            let text = match cell {
                Cell::Number(value) => number::grouped(*value, column.style.digits),
                Cell::Text(text) => text.clone(),
                Cell::Empty => number::NONE.into(),
            };
            put!(html, ">{}</{}>", text, tag);
        }
        put!(html, "</tr>");
    }
    put!(html, "</tbody></table></div>");
    if table.is_folded {
        put!(html, "</details>");
    }
}
