//! Headings or symbols in; nested lists of links out.

use crate::render::book::Book;
use crate::render::html::{Escaped, attribute, put};
use crate::render::urls;
use crate::resolve::Page;
use crate::site_path;
use crate::symbols::{Kind, Symbol};

/// Items with depths in; well-formed `<ol>`s out, even where a depth is skipped.
pub struct NestedList {
    html: String,
    open_depths: Vec<usize>,
}

impl NestedList {
    /// `attributes` are those of the outermost list.
    pub fn new(attributes: &str) -> Self {
        Self { html: format!("<ol{attributes}>"), open_depths: Vec::new() }
    }

    /// Opens an item, and gives the HTML to which its content is to be added.
    pub fn item(&mut self, depth: usize, attributes: &str) -> &mut String {
        while matches!(self.open_depths[..], [.., outer, _] if depth <= outer) {
            self.html.push_str("</li></ol>");
            self.open_depths.pop();
        }
        match self.open_depths.last() {
            Some(&open) if depth > open => self.html.push_str("<ol>"),
            Some(_) => {
                self.html.push_str("</li>\n");
                self.open_depths.pop();
            }
            None => {}
        }
        self.open_depths.push(depth);
        self.html.extend(["<li", attributes, ">"]);
        &mut self.html
    }

    /// Empty if there were no items.
    pub fn finish(self) -> String {
        match self.open_depths.len() {
            0 => String::new(),
            open => self.html + &"</li></ol>".repeat(open),
        }
    }
}

/// The headings down to level 3, without the one that names the chapter.
pub fn of_chapter(book: &Book, page: &Page) -> String {
    let label = attribute("aria-label", book.word("nav.outline"));
    let language = attribute("lang", book.foreign_language(page).unwrap_or_default());
    let mut list = NestedList::new(&format!(" class=\"outline\"{label}{language}"));
    for (index, heading) in page.chapter.headings.iter().enumerate() {
        let is_linkable = !heading.id.is_empty() && !heading.text.trim().is_empty();
        if heading.level <= 3 && is_linkable && Some(index) != page.chapter.opening {
            let (id, text) = (site_path::encode(&heading.id), Escaped(&heading.text));
            put!(list.item(heading.level.into(), ""), "<a href=\"#{}\">{text}</a>", Escaped(&id));
        }
    }
    list.finish()
}

pub fn of_source(symbols: &[&Symbol]) -> String {
    let mut list = NestedList::new(" class=\"outline symbols\"");
    let mut owners: Vec<&str> = Vec::new();
    for symbol in symbols {
        owners.truncate(symbol.depth);
        // Under `Clock`, `Clock.tick` needs only its last part.
        let own_part = owners.last().and_then(|owner| symbol.name.strip_prefix(owner)?.strip_prefix('.'));
        let (fragment, name) = (urls::lines_fragment(&[symbol.lines]), own_part.unwrap_or(&symbol.name));
        let class = if symbol.kind == Kind::Constant { " class=\"constant\"" } else { "" };
        put!(list.item(symbol.depth, class), "<a href=\"#{fragment}\">{}</a>", Escaped(name));
        owners.push(&symbol.name);
    }
    list.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_stay_well_formed_when_depths_jump() {
        let mut list = NestedList::new("");
        for depth in [3, 2, 5, 4, 6, 1] {
            put!(list.item(depth, ""), "{depth}");
        }
        let expected =
            "<ol><li>3</li><li>2<ol><li>5</li><li>4<ol><li>6</li></ol></li></ol></li><li>1</li></ol>";
        assert_eq!(list.finish().replace('\n', ""), expected);
    }
}
