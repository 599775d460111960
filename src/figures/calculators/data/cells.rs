//! Reads the cells of a table. Takes its rows of text, and returns a list of records, in which a number is a number
//! however its country writes it, and an empty cell is nothing.

use std::sync::Arc;

use kaisetsu_calc::number;
use kaisetsu_calc::value::{Computed, Value};

use super::sheet::{Sheet, cell};
use crate::base::diagnostic::{Diagnostic, shorten};

/// The two signs for a decimal point. Each may also group thousands where the other is the point.
const POINTS: [char; 2] = ['.', ','];

/// What a cell is worth with each of `POINTS`.
type Readings = [Option<Value>; 2];

/// Also gives the error for each column whose numbers could be read in two ways.
pub fn table(sheet: &Sheet) -> (Value, Vec<(Arc<str>, Diagnostic)>) {
    let readings: Vec<_> = sheet.columns.iter().map(|(_, index)| column(sheet, *index)).collect();
    let of_file = points_shown(readings.iter().flatten());
    let (mut columns, mut doubts) = (Vec::new(), Vec::new());
    for ((name, index), readings) in sheet.columns.iter().zip(&readings) {
        let own = points_shown(readings.iter());
        let shown = if own == [false; 2] { of_file } else { own };
        let point = usize::from(shown == [false, true]);
        let is_doubtful = |(row, [a, b]): &(&csv::StringRecord, &Readings)| match shown {
            [true, false] | [false, true] => false,
            // With commas or tabs between the cells and no other sign of a decimal comma, 1.234 is what it seems.
            [false, false] if sheet.separator != b';' && !cell(row, *index).contains(',') => false,
            _ => a != b && (b.is_some() || a.is_none()),
        };
        if let Some((row, _)) = sheet.rows.iter().zip(readings).find(is_doubtful) {
            let message = format!(
                "`{}` under `{}` could be read in two ways",
                shorten(cell(row, *index)),
                shorten(name)
            );
            let hint = "its `,` or `.` may be a decimal point or a mark between thousands; save the file with a point for decimals and no such marks, and with commas between its cells";
            doubts.push((Arc::clone(name), sheet.problem(row, message).hint(hint)));
        }
        columns.push((name, *index, readings, point));
    }
    let record = |(place, row)| {
        Value::record(columns.iter().map(|(name, index, readings, point)| {
            let number = readings.get(place).and_then(|both: &Readings| both[*point].clone());
            let text = Some(cell(row, *index)).filter(|text| !text.is_empty());
            (Arc::clone(name), number.or_else(|| text.map(Value::from)).unwrap_or_default())
        }))
    };
    (sheet.rows.iter().enumerate().map(record).collect(), doubts)
}

/// No readings for a column of names: one that is mostly text, or a first column of versions such as 1.9 and 1.10.
fn column(sheet: &Sheet, index: usize) -> Vec<Readings> {
    let texts = || sheet.rows.iter().map(|row| cell(row, index));
    let readings: Vec<_> = texts().map(|text| POINTS.map(|point| read(text, point))).collect();
    let numbers = readings.iter().filter(|both| both.iter().any(Option::is_some)).count();
    let fractions = || texts().filter_map(|text| Some(text.split_once('.')?.1));
    let has_versions = index == sheet.columns[0].1
        && fractions().any(|it| it.len() == 1)
        && fractions().any(|it| it.len() == 2 && it.ends_with('0'));
    if !has_versions && numbers * 2 >= texts().filter(|text| !text.is_empty()).count() {
        readings
    } else {
        Vec::new()
    }
}

/// For each of `POINTS`, whether some cell is a number only with that one.
fn points_shown<'a>(cells: impl Iterator<Item = &'a Readings>) -> [bool; 2] {
    cells.fold([false; 2], |[by_point, by_comma], [a, b]| {
        [by_point || a.is_some() && b.is_none(), by_comma || a.is_none() && b.is_some()]
    })
}

fn read(text: &str, point: char) -> Option<Value> {
    let plain: String = text.chars().map(number::narrow).collect();
    let unsigned = plain.strip_prefix(['-', '+']).unwrap_or(&plain);
    let (whole, fraction) =
        unsigned.split_once(point).map_or((unsigned, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<_> = whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let is_grouped = |first: &str| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3)
    };
    // A code such as 007 keeps its zeros.
    let is_code = matches!(whole.as_bytes(), [b'0', b'0'..=b'9', ..]);
    if is_code || groups.len() > 1 && !is_grouped(groups[0]) {
        return None;
    }
    let sign = if plain.starts_with('-') { "-" } else { "" };
    let fraction = fraction.map(|digits| format!(".{digits}")).unwrap_or_default();
    Some(Computed::written(&[sign, &groups.concat(), &fraction].concat())?.value())
}
