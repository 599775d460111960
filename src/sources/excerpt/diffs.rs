//! Makes the rows of a diff. Takes two versions of some code, and returns rows with the changed words marked
//! and distant unchanged lines folded.

use similar::{DiffOp, DiffTag};

use super::{Change, Excerpt, FileStatus, Fold, Line, Quote, Row};
use crate::base::cache::Cache;
use crate::base::diagnostic::shorten;
use crate::base::text::diff::{changed_words, diff};
use crate::base::text::{LineRange, Lines, Text};
use crate::sources::files::{FileChange, Source};
use crate::sources::highlight::Language;
use crate::sources::symbols::Kind;

/// `old` and `new` are the rows that each side would have as a plain excerpt.
pub fn diff_rows((before, old): (&Text, Vec<Row>), (after, new): (&Text, Vec<Row>)) -> Vec<Row> {
    let (old_texts, new_texts) = (texts(before, &old), texts(after, &new));
    let mut rows = Vec::new();
    for (tag, was, now) in diff(&old_texts, &new_texts).iter().map(DiffOp::as_tag_tuple) {
        if tag == DiffTag::Equal {
            rows.extend_from_slice(&new[now]);
            continue;
        }
        let [was_texts, now_texts] = [&old_texts[was.clone()], &new_texts[now.clone()]]
            .map(|texts| texts.iter().map(|it| it.unwrap_or_default()).collect::<Vec<_>>());
        let [gone, came] = changed_words(&was_texts, &now_texts);
        for (side, words, change) in [(&old[was], gone, Change::Removed), (&new[now], came, Change::Added)] {
            rows.extend(side.iter().zip(words).filter_map(|(row, words)| match row {
                Row::Line(line) => {
                    let words =
                        words.into_iter().map(|it| it.start + line.indent..it.end + line.indent).collect();
                    Some(Row::Line(Line { change: Some(change), words, ..*line }))
                }
                _ => (change == Change::Added).then_some(Row::Gap),
            }));
        }
    }
    rows
}

fn texts<'a>(text: &'a Text, rows: &[Row]) -> Vec<Option<&'a str>> {
    let shown = |row: &Row| {
        if let Row::Line(line) = row { Some(&text.line(line.number)[line.indent..]) } else { None }
    };
    rows.iter().map(shown).collect()
}

/// The diff of a whole file. It keeps its indentation, so that a reader can type the lines in. `absent` gives
/// an empty source for a side that lacks the file (0 before, 1 after), and `revisions` names both sides.
pub fn file_diff(
    file: &FileChange,
    absent: impl Fn(usize) -> std::sync::Arc<Source>,
    revisions: &[Option<String>; 2],
    language: Option<Language>,
) -> Excerpt {
    let unshown = file.unshown();
    let [before, after] = [(0, &file.before), (1, &file.after)].map(|(side, version)| {
        let source = version.as_ref().map_or_else(|| absent(side), |it| it.source.clone());
        let count = if unshown.is_some() { 0 } else { source.text.line_count() };
        let language = language.unwrap_or_else(|| Language::of_file(&source.path, &source.text.body));
        Quote { language, lines: (1..=count).collect(), ..Quote::of(&source, revisions[side].clone()) }
    });
    let rows = |quote: &Quote| quote.lines.numbers().map(|number| Row::Line(Line::new(number, 0))).collect();
    let rows = diff_rows((&before.source.text, rows(&before)), (&after.source.text, rows(&after)));
    let status = match (&file.before, &file.after) {
        (None, _) => FileStatus::Added,
        (_, None) => FileStatus::Deleted,
        _ if file.is_renamed() => FileStatus::Renamed,
        _ => FileStatus::Edited,
    };
    Excerpt { before: Some(before), rows, status: Some(status), unshown, ..Excerpt::of(after) }
}

impl Excerpt {
    /// Folds the unchanged lines that are more than `context` rows from any change, note or mark.
    pub fn fold(&mut self, context: usize, cache: &Cache) {
        let noted: Lines = self.notes.iter().filter(|it| !it.is_on_removed).map(|it| it.lines).collect();
        let is_shown = |line: &Line| line.change.is_some() || line.is_marked || noted.contains(line.number);
        let around = |(row, at): (&Row, usize)| {
            let near = LineRange::new(at.saturating_sub(context), at.saturating_add(context));
            matches!(row, Row::Line(line) if is_shown(line)).then_some(near)
        };
        let near: Lines = self.rows.iter().zip(1..).filter_map(around).collect();
        let mut rows: Vec<Row> = Vec::new();
        for (row, at) in std::mem::take(&mut self.rows).into_iter().zip(1..) {
            match (row, rows.last_mut()) {
                (Row::Line(line), Some(Row::Fold(fold))) if !near.contains(at) => fold.lines.push(line),
                (Row::Line(line), _) if !near.contains(at) => {
                    rows.push(Row::Fold(Fold { lines: vec![line], next_symbol: None, opens: false }))
                }
                (row, _) => rows.push(row),
            }
        }
        for index in 0..rows.len() {
            let (above, below) = rows.split_at_mut(index + 1);
            let Row::Fold(fold) = &mut above[index] else { continue };
            let part =
                below.iter().map_while(|row| if let Row::Line(line) = row { Some(line) } else { None });
            let mut changed = part
                .filter(|line| line.change.is_some())
                .map(|line| (&self.side(line.is_removed()).source, line.number));
            let first = changed.find(|(source, number)| !source.text.line(*number).trim().is_empty());
            fold.next_symbol = first.and_then(|(source, number)| enclosing_name(source, number, cache));
        }
        self.rows = rows;
    }
}

/// The innermost function or type that holds a line. In a language without symbols, the outermost block.
fn enclosing_name(source: &Source, line: usize, cache: &Cache) -> Option<String> {
    let Some(symbols) = source.symbols(cache) else {
        let heading = source.text.line(source.nesting().enclosing(line).last()?);
        return Some(shorten(heading.trim().trim_end_matches(['{', ':']).trim_end()));
    };
    let mut holders = symbols.iter().filter(|it| it.lines.contains(line));
    let holder = holders.rfind(|it| it.kind != Kind::Constant || !it.is_local && it.lines.count() > 1)?;
    Some(holder.name.clone())
}
