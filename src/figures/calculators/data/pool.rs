//! What formulas take from data files. Takes each mention of a file as it is bound, and returns the values for
//! the page, cut down to the parts that are read.
//!
//! A part that no control can change, such as `min(bench.ns)`, is worked out here, so the page holds only its result.

use std::collections::BTreeSet;

use kaisetsu_calc::formula::{Budget, Case, Formula, Operation, Sheet, parts};
use kaisetsu_calc::value::{Computed, Value};

use super::file::DataFile;
use crate::base::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::base::text::Place;
use crate::figures::calculators::path::{self, Path, Step};

#[derive(Default)]
pub struct Pool {
    pub files: Vec<DataFile>,
    /// Each file's index, and a part of it that some formula reads.
    pub reads: Vec<(usize, Path)>,
    /// The values of [`Formula::Data`] in the calculator, span or claim that is being bound.
    taken: Vec<Taken>,
}

struct Taken {
    value: Computed,
    /// The file and the way to the value in it, unless it was worked out.
    origin: Option<(usize, Path)>,
    place: Place,
}

impl Pool {
    pub fn whole_file(&mut self, file: usize, place: &Place) -> Formula {
        self.take(self.files[file].value.clone().into(), Some((file, Vec::new())), place)
    }

    /// A value that is known in the build, of which a formula may read only a part.
    pub fn constant(&mut self, value: Computed, place: &Place) -> Formula {
        self.take(value, None, place)
    }

    fn take(&mut self, value: Computed, origin: Option<(usize, Path)>, place: &Place) -> Formula {
        self.taken.push(Taken { value, origin, place: place.clone() });
        Formula::Data(self.taken.len() - 1)
    }

    /// The result of a formula that only takes a fixed part or a total of data. Any other stays as it is.
    pub fn folded(&mut self, formula: Formula, place: &Place) -> Result<Formula, Diagnostic> {
        let Formula::Apply(operation, _, arguments) = &formula else { return Ok(formula) };
        let [Formula::Data(index), rest @ ..] = &arguments[..] else { return Ok(formula) };
        let step = match (operation, rest) {
            (Operation::Field | Operation::Item, [key]) if let Some(key) = path::fixed_key(key) => {
                Some(Step::Key(key))
            }
            (Operation::Length, []) => Some(Step::Length),
            (Operation::Sum | Operation::Mean | Operation::Least | Operation::Most, []) => None,
            _ => return Ok(formula),
        };
        if let Some((file, path)) = &self.taken[*index].origin
            && matches!(operation, Operation::Sum | Operation::Mean | Operation::Most)
            && path.len() == 1
            && let Some(total) = self.files[*file].total()
        {
            let message =
                format!("this would count the row `{total}` of `{}`", shorten(&self.files[*file].path));
            let hint = "it holds the totals of the other rows, so delete it from the file";
            return Err(Diagnostic::error("calc-data", message).at(place).hint(hint));
        }
        let sheet =
            Sheet { data: self.taken.iter().map(|taken| taken.value.clone()).collect(), ..Sheet::default() };
        let Ok(value) = Case::new(&sheet, Vec::new(), &Budget::default()).evaluate(&formula, &[]) else {
            return Ok(formula);
        };
        let is_part = matches!(step, Some(Step::Key(_)));
        let origin = self.taken[*index]
            .origin
            .clone()
            .map(|(file, path)| (file, path.into_iter().chain(step).collect()));
        if !is_part {
            self.reads.extend(origin.clone());
        }
        Ok(self.take(value, origin.filter(|_| is_part), place))
    }

    /// Ends one calculator, span or claim. `paths` gives the parts that are read of each [`Formula::Data`].
    pub fn finish<'a>(
        &mut self,
        paths: impl Fn(usize) -> &'a [Path],
        report: impl Fn(Diagnostic),
    ) -> Vec<Computed> {
        let mut kept = Vec::new();
        for (index, Taken { value, origin, place }) in std::mem::take(&mut self.taken).into_iter().enumerate()
        {
            let (whole, paths) = (value.value(), paths(index));
            if let Some((file, start)) = origin {
                let problems = paths.iter().filter_map(|path| missing(&whole, path, &self.files[file].path));
                problems.take(1).for_each(|problem| report(problem.at(&place)));
                self.reads.extend(paths.iter().map(|path| (file, [&start[..], path].concat())));
            }
            let is_used_whole = paths.iter().any(Vec::is_empty);
            kept.push(if is_used_whole {
                value
            } else {
                path::pruned(&whole, &paths.iter().map(|it| &it[..]).collect::<Vec<_>>()).into()
            });
        }
        for index in 0..self.files.len() {
            if !self.files[index].doubts.is_empty() {
                let used = self.columns(index);
                let doubts = self.files[index].doubts.extract_if(.., |(name, _)| used.contains(&**name));
                doubts.for_each(|(_, problem)| report(problem));
            }
        }
        kept
    }

    /// The names of the columns, or of a record's fields, that are read of a file.
    pub fn columns(&self, file: usize) -> BTreeSet<String> {
        let paths: Vec<_> =
            self.reads.iter().filter(|(of, _)| *of == file).map(|(_, path)| &path[..]).collect();
        let kept = path::pruned(&self.files[file].value, &paths);
        let names: BTreeSet<_> =
            kept.items().unwrap_or(std::slice::from_ref(&kept)).iter().flat_map(names).collect();
        names.into_iter().map(String::from).collect()
    }
}

fn names(record: &Value) -> impl Iterator<Item = &str> {
    let fields = if let Value::Record(fields) = record { &fields[..] } else { &[] };
    fields.iter().map(|(name, _)| &**name)
}

/// The error for a name that the data does not have. It is found here, while all the names are still there.
fn missing(value: &Value, path: &[Step], file: &str) -> Option<Diagnostic> {
    let (step, rest) = path.split_first()?;
    let key = match step {
        Step::Key(key) => key,
        Step::Each | Step::Any => return missing(value.items()?.first()?, rest, file),
        Step::Length | Step::Presence => return None,
    };
    if let Some(problem) =
        key.text().filter(|_| rest.is_empty()).and_then(|name| below_title(value, name, file))
    {
        return Some(problem);
    }
    if let Some(part) = parts::item(value, key).or_else(|| parts::field(value, key.text()?)) {
        return missing(&part, rest, file);
    }
    if key.text().is_none() && !parts::rows_named(value.items()?, &key.literal()).is_empty() {
        let problem = Diagnostic::error(
            "calc-name",
            format!("`{}` has no row at place {}", shorten(file), key.literal()),
        );
        return Some(problem.hint(format!(
            "a number counts rows from 0; for the row that starts so, write `['{}']`",
            key.literal()
        )));
    }
    let (name, rows) = (key.text()?, value.items().unwrap_or_default());
    let (short, file) = (shorten(name), shorten(file));
    if parts::rows_named(rows, name).len() > 1 {
        let problem =
            Diagnostic::error("calc-data", format!("several rows of `{file}` start with `{short}`"));
        return Some(problem.hint("take a row by its place, as in `[0]`, or give each a name of its own"));
    }
    let firsts = rows.iter().take(1_000).filter_map(|row| row.field(names(row).next()?)?.text());
    let columns = || names(rows.first().unwrap_or(value));
    let known = crate::base::diagnostic::nearest(name, firsts).into_iter().chain(columns());
    let kind = if rows.is_empty() { "column or field" } else { "column or row" };
    let first = rows.first().and_then(|row| names(row).next());
    Some(
        Diagnostic::error("calc-name", format!("`{file}` has no {kind} `{short}`"))
            .detail(first.map(|first| format!("rows go by their first column, `{}`", shorten(first))))
            .hint(did_you_mean(name, known)),
    )
}

/// The error for a column that is asked for by the first cell of a table's only column. Its header was a title.
fn below_title(table: &Value, name: &str, file: &str) -> Option<Diagnostic> {
    let Value::Record(fields) = table.items().and_then(<[_]>::first).unwrap_or(table) else { return None };
    let [(header, cell)] = &fields[..] else { return None };
    (cell.text() == Some(name) && **header != *name).then(|| {
        let message = format!("`{}` has no column `{}`", shorten(file), shorten(name));
        let hint = format!("`{}` was taken for its header; if that is a title, delete it", shorten(header));
        Diagnostic::error("calc-name", message).hint(hint)
    })
}
