//! Takes nested records, and returns them as a tree of boxes in HTML. A record is a box of its plain fields. The
//! records in its other fields, alone or in lists, hang below it.

use super::changes::Changed;
use super::datum::{Datum, Kind};
use super::spelling::Speller;
use crate::prelude::*;
use crate::render::html::{put, when};

/// Python's records are often dicts.
fn is_node(datum: &Datum) -> bool {
    datum.is(Kind::Record) || datum.is(Kind::Map)
}

fn is_branch(field: &Datum) -> bool {
    is_node(field) || !field.entries().is_empty() && field.entries().iter().all(|(_, item)| is_node(item))
}

/// A map whose values are records stays rows, unless they nest further, as in a trie. A list of trees is drawn side by side.
pub fn is_tree(datum: &Datum) -> bool {
    if datum.is(Kind::List) {
        return is_branch(datum) && datum.entries().iter().any(|(_, item)| is_tree(item));
    }
    let branches = |node: &Datum| is_node(node) && node.entries().iter().any(|(_, field)| is_branch(field));
    let is_mixed = datum.entries().iter().any(|(_, field)| !is_branch(field) || branches(field));
    branches(datum) && (datum.is(Kind::Record) || is_mixed)
}

pub fn write(html: &mut String, root: Changed, speller: &Speller) {
    put!(html, "<ul class='trace-tree'>");
    match root.new.is(Kind::List) {
        true => root.items().into_iter().for_each(|(_, item)| write_node(html, "", item, speller)),
        false => write_node(html, "", root, speller),
    }
    html.push_str("</ul>");
}

fn write_node(html: &mut String, edge: &str, node: Changed, speller: &Speller) {
    let fields = node.items();
    let is_inner = fields.iter().any(|(_, field)| is_branch(field.new));
    let is_new = node.old.is_none_or(|old| !is_node(old));
    put!(html, "<li><i>{}</i><div class='trace-value{}'>", edge, when(is_new, " trace-fresh"));
    let (start, mut below) = (html.len(), String::new());
    for (key, field) in fields {
        let name = if key.as_group().is_some() { speller.whole(key) } else { key.as_str().into() };
        if is_node(field.new) {
            write_node(&mut below, &name, field, speller);
        } else if is_branch(field.new) {
            // Rust wraps a child that may be missing.
            let edge = when(field.new.as_group().is_some_and(|it| &*it.name == "Some"), &name);
            field.items().into_iter().for_each(|(_, child)| write_node(&mut below, edge, child, speller));
        } else if field.new.is_nothing() {
            // An empty branch keeps its place, so that a lone right child is seen to be on the right.
            if is_inner {
                put!(&mut below, "<li class='trace-outside'><i>{}</i><div></div></li>", name);
            }
        } else {
            let class = when(field.is_fresh(), "trace-fresh");
            put!(html, "<span class='{}'><i>{}</i> {}</span>", class, name, speller.whole(field.new));
        }
    }
    if html.len() == start {
        put!(html, "<i>{}</i>", node.new.as_group().map_or("", |group| &group.name));
    }
    html.push_str("</div>");
    if is_inner {
        html.push_str("<ul>");
        html.push_str(&below);
        html.push_str("</ul>");
    }
    html.push_str("</li>");
}
