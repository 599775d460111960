//! Takes a watched variable at one step, and returns its picture as HTML: a list or text as cells, a list of lists
//! as a grid, a list of records as a table, a map or record as rows, and nested records as a tree.

use super::changes::Changed;
use super::datum::{Datum, Kind, decimal};
use super::pointer::Pointer;
use super::spelling::Speller;
use super::subject::{Language, Subject};
use super::{grid, tree};
use crate::prelude::*;
use crate::render::html::{put, when};
use crate::value::escape;

/// Whether the variable passes a test at any step. By this a picture keeps one form, so that a tree is one even while
/// it is a lone node.
type IsEver<'a> = &'a dyn Fn(fn(&Datum) -> bool) -> bool;

struct Painter<'a> {
    html: &'a mut String,
    pointers: &'a [Pointer<'a>],
    speller: Speller,
}

pub fn write(
    html: &mut String,
    name: &str,
    value: Option<Changed>,
    is_ever: IsEver,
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
        Some(value) => painter.value(value, is_ever),
    }
    if value.and_then(|it| it.new.as_group()).is_some_and(|group| group.has_more) {
        html.push('…');
    }
    html.push_str("</div>");
}

impl Painter<'_> {
    fn value(&mut self, value: Changed, is_ever: IsEver) {
        match value.new {
            Datum::Text(text) => self.characters(text, value.old),
            group if tree::is_tree(group) || group.is(Kind::Record) && is_ever(tree::is_tree) => {
                tree::write(self.html, value, &self.speller)
            }
            Datum::Group(group) if group.kind != Kind::List => self.rows(value, group.kind),
            list if grid::is_grid(list) => {
                grid::write(self.html, value, is_ever(grid::is_large), self.pointers, &self.speller)
            }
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
        let here = self.pointers.iter().filter(|pointer| pointer.value.is_some_and(is_here));
        here.for_each(|pointer| pointer.write(self.html, "data-pointer"));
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
