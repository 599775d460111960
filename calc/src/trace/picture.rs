//! Takes a watched variable at one step, and returns its picture as HTML: a list or text as cells, a list of lists
//! as a grid, a list of records as a table, a map or record as rows, and nested records as a tree.

use super::changes::Changed;
use super::datum::{Datum, Kind, decimal};
use super::spelling::Speller;
use super::subject::{Language, Subject};
use super::tree;
use crate::prelude::*;
use crate::render::html::{put, when};
use crate::value::escape;

/// A variable that indexes the watched one.
pub struct Pointer<'a> {
    pub name: &'a str,
    pub value: Option<&'a Datum>,
    pub has_moved: bool,
}

struct Painter<'a> {
    html: &'a mut String,
    pointers: &'a [Pointer<'a>],
    speller: Speller,
}

pub fn write(
    html: &mut String,
    name: &str,
    value: Option<Changed>,
    is_node: bool,
    pointers: &[Pointer],
    subject: &Subject,
) {
    let speller = Speller::new(subject.language, false);
    let unset = subject.word("unset", &[]);
    let mut said = [name, " = ", &value.map_or(unset.clone(), |it| speller.within(it.new, 600))].concat();
    for pointer in pointers {
        if let Some(value) = pointer.value {
            said = [&said, ", ", pointer.name, " = ", &speller.spell(value)].concat();
        }
    }
    let template = "<div data-watch='{}' role='img' tabindex='0' aria-label='{}' data-pointers='{}'>";
    put!(html, template, name, said, decimal(pointers.len()));
    let mut painter = Painter { html, pointers, speller };
    match value {
        None => put!(painter.html, "<span class='trace-note'>{}</span>", unset),
        Some(value) if is_node || tree::is_tree(value.new) => {
            tree::write(painter.html, value, &painter.speller)
        }
        Some(value) => painter.value(value),
    }
    if value.and_then(|it| it.new.as_group()).is_some_and(|group| group.has_more) {
        html.push('…');
    }
    html.push_str("</div>");
}

/// Whether each item is a group of this kind that holds no group. Rows that are not there yet, such as `null`, pass.
fn holds_only_flat(list: &Datum, kind: Kind) -> bool {
    let is_flat = |item: &Datum| item.is(kind) && item.entries().iter().all(|it| it.1.as_group().is_none());
    let items = || list.entries().iter().map(|entry| &entry.1);
    items().any(is_flat) && items().all(|item| is_flat(item) || item.is_nothing())
}

fn has_same_keys(list: &Datum) -> bool {
    let first = list.at(0).map_or(&[][..], Datum::entries);
    list.entries().iter().all(|(_, item)| {
        item.entries().len() == first.len() && item.entries().iter().zip(first).all(|(a, b)| a.0 == b.0)
    })
}

impl Painter<'_> {
    fn value(&mut self, value: Changed) {
        match value.new {
            Datum::Text(text) => self.characters(text, value.old),
            Datum::Group(group) if group.kind != Kind::List => self.rows(value, group.kind),
            list if holds_only_flat(list, Kind::List) => self.grid(value),
            list if holds_only_flat(list, Kind::Record) && has_same_keys(list) => self.grid(value),
            Datum::Group(group) => {
                put!(self.html, "<ol class='trace-cells{}'>", when(group.is_set(), " trace-set"));
                self.outside(&|at| at.is_none());
                for (key, item) in value.items() {
                    self.cell(key, &self.speller.whole(item.new), item.is_fresh());
                }
                self.end_cells(group.entries.len());
            }
            plain => {
                put!(
                    self.html,
                    "<span class='trace-value{}'>{}</span>",
                    mark(value),
                    self.speller.whole(plain)
                )
            }
        }
    }

    fn characters(&mut self, text: &str, old: Option<&Datum>) {
        put!(self.html, "<ol class='trace-cells trace-text'>");
        self.outside(&|at| at.is_none());
        let (mut index, mut old) = (0, old.map_or("", Datum::as_str).chars());
        for character in text.chars() {
            let mut shown = String::new();
            if character < ' ' {
                escape(&mut shown, character)
            } else {
                shown.push(character)
            }
            let length = match self.speller.language {
                Language::JavaScript => character.len_utf16(),
                Language::Python => 1,
                Language::Rust => character.len_utf8(),
            };
            self.open_cell(&decimal(index), &shown, old.next() != Some(character));
            self.pointers_where(&|it| it.as_index().is_some_and(|at| index <= at && at < index + length));
            self.html.push_str("</li>");
            index += length;
        }
        self.end_cells(index);
    }

    fn open_cell(&mut self, index: &str, text: &str, is_fresh: bool) {
        let class = when(is_fresh, " trace-fresh");
        put!(self.html, "<li data-cell='{}'><span class='trace-value{}'>{}</span>", index, class, text);
    }

    fn cell(&mut self, key: &Datum, text: &str, is_fresh: bool) {
        self.open_cell(key.as_str(), text, is_fresh);
        self.pointers_where(&|it| it == key);
        self.html.push_str("</li>");
    }

    fn end_cells(&mut self, length: usize) {
        if !self.outside(&|at| at.is_some_and(|at| at >= length)) && length == 0 {
            put!(self.html, "<li class='trace-outside'><span class='trace-value'></span></li>");
        }
        self.html.push_str("</ol>");
    }

    /// A dashed cell for each place before or after the items that a pointer has run to. Returns whether there is one.
    fn outside(&mut self, is_here: &dyn Fn(Option<usize>) -> bool) -> bool {
        let before = self.html.len();
        for (index, pointer) in self.pointers.iter().enumerate() {
            let Some(at @ Datum::Number(_)) = pointer.value else { continue };
            if is_here(at.as_index()) && self.pointers[..index].iter().all(|it| it.value != pointer.value) {
                let template = "<li class='trace-outside' data-index='{}'><span class='trace-value'></span>";
                put!(self.html, template, self.speller.spell(at));
                self.pointers_where(&|it| it == at);
                self.html.push_str("</li>");
            }
        }
        self.html.len() > before
    }

    fn pointers_where(&mut self, is_here: &dyn Fn(&Datum) -> bool) {
        (0..self.pointers.len()).for_each(|index| self.pointer(index, "data-pointer", is_here));
    }

    /// Its name is generated by the stylesheet, so that a cell's text is its value alone.
    fn pointer(&mut self, index: usize, attribute: &str, is_here: &dyn Fn(&Datum) -> bool) {
        let Pointer { name, value, has_moved } = self.pointers[index];
        if value.is_some_and(is_here) {
            let (colour, moved) = (decimal(index + 1), when(has_moved, " trace-moved"));
            put!(self.html, "<b {}='{}' class='trace-{}{}'></b>", attribute, name, colour, moved);
        }
    }

    /// With lists as rows, pointers alternate between rows and columns, as in `d[i,j]`. With records, all mean rows.
    fn grid(&mut self, value: Changed) {
        let rows = value.items();
        let is_table = holds_only_flat(value.new, Kind::Record);
        let Some(widest) = rows.iter().map(|(_, row)| row.new.entries()).max_by_key(|it| it.len()) else {
            return;
        };
        let (count, stride) = (self.pointers.len(), if is_table { 1 } else { 2 });
        let class = if is_table { "trace-rows" } else { "trace-grid" };
        put!(self.html, "<table class='{}'><tr><td></td>", class);
        for (key, _) in widest {
            self.html.push_str("<th>");
            for index in (0..count).filter(|index| index % stride == 1) {
                self.pointer(index, "data-axis", &|it| it == key);
            }
            put!(self.html, "{}</th>", key.as_str());
        }
        for (row_key, row) in rows {
            put!(self.html, "</tr><tr><th>");
            for index in (0..count).filter(|index| index % stride == 0) {
                self.pointer(index, "data-axis", &|it| it == row_key);
            }
            put!(self.html, "{}</th>", row_key.as_str());
            for (key, item) in row.items() {
                put!(self.html, "<td data-cell='{},{}'", row_key.as_str(), key.as_str());
                put!(self.html, " class='trace-value{}'>{}", mark(item), self.speller.whole(item.new));
                for index in (0..count).filter(|index| index % stride == 0) {
                    // A pair of pointers rings one cell, and a row's pointer that has no partner rings the row.
                    let column = self.pointers.get(index + 1).and_then(|it| it.value).filter(|_| !is_table);
                    if self.pointers[index].value == Some(row_key) && column.is_none_or(|it| it == key) {
                        let last = index + usize::from(column.is_some());
                        (index..last + 1).for_each(|it| self.pointer(it, "data-pointer", &|_| true));
                    }
                }
                self.html.push_str("</td>");
            }
        }
        self.html.push_str("</tr></table>");
    }

    fn rows(&mut self, value: Changed, kind: Kind) {
        if value.new.entries().is_empty() {
            return put!(self.html, "<span class='trace-value'>{}</span>", self.speller.spell(value.new));
        }
        put!(self.html, "<table class='trace-rows'>");
        for (key, item) in value.items() {
            let name = if kind == Kind::Record { key.as_str().into() } else { self.speller.whole(key) };
            let template = "<tr data-cell='{}'><th>{}</th><td class='trace-value{}'>{}</td><td>";
            let hook = if key.as_group().is_some() { &name } else { key.as_str() };
            put!(self.html, template, hook, name, mark(item), self.speller.whole(item.new));
            self.pointers_where(&|it| it.is_key(key, kind));
            self.html.push_str("</td></tr>");
        }
        self.html.push_str("</table>");
    }
}

fn mark(value: Changed) -> &'static str {
    when(value.is_fresh(), " trace-fresh")
}
