//! Splits a CSV or TSV file as a spreadsheet saves it. Takes its text, and returns its header and rows, without a
//! title above them, empty rows or empty columns.

use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord};
use kaisetsu_calc::number;

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::{Place, Text};

/// In order of preference, since a comma may also be a decimal point.
const SEPARATORS: [u8; 3] = *b"\t;,";
/// How many rows tell which separator a file has.
const SAMPLE: usize = 50;

pub struct Sheet<'a> {
    text: &'a Arc<Text>,
    pub separator: u8,
    /// Each column's name, and its place in a row.
    pub columns: Vec<(Arc<str>, usize)>,
    pub rows: Vec<StringRecord>,
}

impl<'a> Sheet<'a> {
    pub fn read(text: &'a Arc<Text>, most_columns: usize) -> Result<Self, Diagnostic> {
        let separator = separator(&text.body);
        let mut sheet =
            Self { text, separator, columns: Vec::new(), rows: rows(&text.body, separator).collect() };
        if let Some(last) = sheet.rows.last().filter(|last| is_unclosed(last, &text.body)) {
            return Err(sheet
                .problem(last, "a quotation mark in this row is never closed")
                .hint("close it; inside a cell, write it twice"));
        }
        let Some(start) = header_of(&sheet.rows) else {
            return Err(Diagnostic::error("calc-data", "the file is empty")
                .at(&text.place(0..0))
                .hint("it needs a row of names, and then its rows"));
        };
        let titles =
            sheet.rows[start..].windows(2).take(SAMPLE).take_while(|pair| sheet.is_title(&pair[0], &pair[1]));
        let start = start + titles.count();
        if let Some(doubt) = sheet.doubtful_title(start) {
            return Err(doubt);
        }
        let header = sheet.rows.drain(..=start).next_back().unwrap_or_default();
        let width = sheet.rows.iter().map(StringRecord::len).fold(header.len(), usize::max);
        if width > most_columns {
            return Err(sheet
                .problem(&header, format!("the table has over {most_columns} columns"))
                .hint("keep those that you need"));
        }
        if filled(&header).all(|(_, name)| number::parse(name).is_some()) {
            let hint =
                "add a row of names above it; if the commas are decimal points, put each number in quotes";
            return Err(sheet
                .problem(&header, "this row should name the columns, but holds only numbers")
                .hint(hint));
        }
        for index in 0..width {
            let name =
                match (cell(&header, index), sheet.rows.iter().find(|row| !cell(row, index).is_empty())) {
                    ("", None) => continue,
                    // The column of the rows' own names often has none.
                    ("", Some(_)) if index == 0 => "column1",
                    ("", Some(row)) => return Err(sheet.beyond(&header, row, index)),
                    (name, _) => name,
                };
            if sheet.columns.iter().any(|(known, _)| **known == *name) {
                return Err(sheet
                    .problem(&header, format!("two columns are called `{}`", shorten(name)))
                    .hint("rename one"));
            }
            sheet.columns.push((name.into(), index));
        }
        Ok(sheet)
    }

    pub fn problem(&self, row: &StringRecord, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error("calc-data", message).at(&self.place(row))
    }

    fn place(&self, row: &StringRecord) -> Place {
        // A row's position is that of the empty lines before it.
        let rest = &self.text.body[row.position().map_or(0, |position| position.byte() as usize)..];
        let start = self.text.body.len() - rest.trim_start_matches(['\r', '\n']).len();
        self.text.place(self.text.line_span(self.text.line_at(start)))
    }

    /// Whether a row of several cells is a title. The row below must look like a header, and be wider or set apart.
    fn is_title(&self, row: &StringRecord, below: &StringRecord) -> bool {
        let end = |row| filled(row).last().map(|(index, _)| index);
        let tops_numbers = || self.rows.iter().rev().take(SAMPLE).any(has_numbers);
        !has_numbers(below)
            && filled(below).count() >= filled(row).count()
            && (end(below) > end(row) || self.are_apart(row, below) && tops_numbers())
    }

    fn are_apart(&self, row: &StringRecord, below: &StringRecord) -> bool {
        self.place(below).line() > self.place(row).line() + 1 + row.as_slice().matches('\n').count()
    }

    /// In a single column, a title is no narrower than the header. So there may be one above a text that heads
    /// numbers, or above the only empty row. But that text or that row could also be the column's first cell.
    fn doubtful_title(&self, start: usize) -> Option<Diagnostic> {
        let sample = &self.rows[start..self.rows.len().min(start + SAMPLE)];
        let [first, second, rest @ ..] = sample else { return None };
        let texts = rest.iter().take_while(|row| !has_numbers(row)).count();
        let heads_numbers = texts * 2 < rest.len() && rest[texts..].iter().all(has_numbers);
        let gaps = sample.windows(2).filter(|pair| self.are_apart(&pair[0], &pair[1])).count();
        let is_doubtful = sample.iter().all(|row| filled(row).count() == 1)
            && !has_numbers(second)
            && (heads_numbers || gaps == 1 && !rest.is_empty() && self.are_apart(first, second));
        let message =
            format!("`{}` could be the column's header, or a title above it", shorten(first.as_slice()));
        let hint =
            "delete any title; if this is the header, delete the row below it that is empty or has no number";
        is_doubtful.then(|| self.problem(first, message).hint(hint))
    }

    fn beyond(&self, header: &StringRecord, row: &StringRecord, index: usize) -> Diagnostic {
        let message =
            format!("`{}` stands in column {}, which has no name", shorten(cell(row, index)), index + 1);
        self.problem(row, message)
            .detail([format!("the names were taken from line {}", self.place(header).line())])
            .hint("name the column, or put a cell that holds a decimal comma in quotes")
    }
}

pub fn cell(row: &StringRecord, index: usize) -> &str {
    let text = row.get(index).unwrap_or_default();
    // After `, ` the quotation marks are not taken off.
    text.strip_prefix(" \"").and_then(|rest| rest.trim_end().strip_suffix('"')).unwrap_or(text).trim()
}

fn filled(row: &StringRecord) -> impl Iterator<Item = (usize, &str)> {
    row.iter().map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty())
}

fn has_numbers(row: &StringRecord) -> bool {
    let starts_number = |cell: &str| {
        cell.trim_start_matches(['-', '+', '.']).starts_with(|first| number::narrow(first).is_ascii_digit())
    };
    filled(row).any(|(_, cell)| starts_number(cell))
}

/// The rows that are not empty. Excel's line `sep=;` does not count.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let rows = reader.into_records().map_while(Result::ok).filter(|row| filled(row).next().is_some());
    rows.skip_while(|row| cell(row, 0).starts_with("sep="))
}

/// The first row with more than a title, which is one cell at the table's left edge.
fn header_of(rows: &[StringRecord]) -> Option<usize> {
    let edge = rows.iter().filter_map(|row| Some(filled(row).next()?.0)).min()?;
    rows.iter().position(|row| filled(row).any(|(index, _)| index > edge)).or(Some(0))
}

/// The separator with which the most rows are as wide as the header.
fn separator(text: &str) -> u8 {
    let regular_rows = |separator: &u8| {
        let sample: Vec<_> = rows(text, *separator).take(SAMPLE).collect();
        let table = &sample[header_of(&sample).unwrap_or(0)..];
        table.iter().filter(|row| row.len() > 1 && row.len() == table[0].len()).count()
    };
    SEPARATORS
        .into_iter()
        .rev()
        .max_by_key(regular_rows)
        .filter(|best| regular_rows(best) > 0)
        .unwrap_or(b',')
}

/// An open quotation mark takes all the rest of the file into one cell.
fn is_unclosed(last: &StringRecord, text: &str) -> bool {
    last.iter().next_back().is_some_and(|cell| cell.contains('\n')) && !text.trim_end().ends_with('"')
}
