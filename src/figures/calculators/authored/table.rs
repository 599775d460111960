//! Reads a table. Takes a `[[table]]`, and returns the `TablePlan` from which its rows are computed.

use kaisetsu_calc::authored::{MOST_ROWS, TablePlan};
use kaisetsu_calc::formula::Formula;

use super::names::{Names, titled};
use crate::base::diagnostic::shorten;
use crate::figures::calculators::entry::Entry;
use crate::figures::calculators::reader::Reader;

const MOST_COLUMNS: usize = 20;

pub fn read(reader: &Reader, table: &Entry, names: &Names) -> TablePlan {
    reader.allow(table, &["title", "vary", "rows", "show"]);
    reader.need(table, "show", "[\"peak\"]");
    let list = table.get("rows").map(|rows| reader.formula(rows, &names.scope(&[])));
    if let Some(vary) = table.get("vary").filter(|_| list.is_some()) {
        reader.report(vary.problem("a table has `rows` or `vary`, not both").hint("remove one"));
    }
    let lists = reader.at_most(reader.entries(table.get("vary")), MOST_COLUMNS, "columns");
    if list.is_none() && lists.is_empty() && names.state.is_empty() && table.is_table() {
        let hint = "add `vary = { speed = [300, 600] }`, or a [simulation] whose steps it can list";
        reader.report(table.problem("the table has no rows").hint(hint));
    }
    let varied: Vec<_> = lists.iter().map(|list| names.varied(reader, &list.name())).collect();
    // An input is read from its slot, so only a new name needs its column.
    let own =
        lists.iter().zip(&varied).map(|(list, input)| input.map_or(list.key.clone(), |_| String::new()));
    let row_names = match (&list, lists) {
        (Some(_), _) => Names::row_columns(),
        (None, []) => names.state.clone(),
        (None, _) => own.collect(),
    };

    let shown: Vec<_> = (reader.at_most(table.list("show"), MOST_COLUMNS, "columns").iter())
        .map(|entry| names.shown(reader, entry, &row_names, &["label", "unit", "digits", "format"]))
        .collect();
    let mut columns: Vec<_> = (lists.iter().zip(&varied).enumerate())
        .map(|(column, (list, input))| match *input {
            Some(slot) => (names.heading(slot), Formula::Slot(slot)),
            None => (titled(&list.key), Formula::Column(column)),
        })
        .filter(|(_, formula)| shown.iter().all(|(_, other)| other != formula))
        .collect();
    columns.extend(shown);
    let title = reader.words(table, "title").unwrap_or_default();
    TablePlan { title, rows: rows(reader, lists, &varied, names), varied, list, columns }
}

/// The rows of `vary`: the nth has the nth value of each list.
fn rows(reader: &Reader, lists: &[Entry], varied: &[Option<usize>], names: &Names) -> Vec<Vec<Formula>> {
    let Some(first) = lists.first() else { return Vec::new() };
    let mut rows = vec![Vec::new(); reader.at_most(first.items(), MOST_ROWS, "rows").len()];
    for (list, slot) in lists.iter().zip(varied) {
        if list.items().is_empty() || list.items().len() != first.items().len() {
            let problem = list.problem(format!("`{}` has {} values", shorten(&list.key), list.items().len()));
            reader.report(problem.hint("each list under `vary` needs one value for every row"));
        }
        for (row, item) in rows.iter_mut().zip(list.items()) {
            row.push(names.setting(reader, *slot, item));
        }
    }
    rows
}
