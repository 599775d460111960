//! Outlines. Takes a chapter's headings or a source's symbols, and returns nested lists of links.

use crate::base::site_path;
use crate::pages::render::context::EditionContext;
use crate::pages::render::html::{Escaped, attribute, put};
use crate::pages::render::urls;
use crate::pages::resolve::Chapter;
use crate::sources::symbols::{Kind, Symbol};

/// Builds well-formed nested `<ol>`s from items with depths, even where a depth is skipped.
pub struct NestedList {
    html: String,
    /// The depth of each open list, and whether it folds.
    open_lists: Vec<(usize, bool)>,
    /// What starts a fold, if the next item turns out to be nested.
    fold: Option<String>,
}

impl NestedList {
    /// `attributes` are those of the outermost list.
    pub fn new(attributes: &str) -> Self {
        Self { html: format!("<ol{attributes}>"), open_lists: Vec::new(), fold: None }
    }

    /// Opens an item, and gives the HTML to which its content is to be added.
    pub fn item(&mut self, depth: usize, attributes: &str) -> &mut String {
        while matches!(self.open_lists[..], [.., (outer, _), _] if depth <= outer) {
            self.close_list();
        }
        match (self.open_lists.last_mut(), self.fold.take()) {
            (Some((open, _)), _) if depth <= *open => {
                self.html.push_str("</li>\n");
                *open = depth;
            }
            (Some(_), fold) => {
                self.html.extend([fold.as_deref().unwrap_or_default(), "<ol>"]);
                self.open_lists.push((depth, fold.is_some()));
            }
            (None, _) => self.open_lists.push((depth, false)),
        }
        self.html.extend(["<li", attributes, ">"]);
        &mut self.html
    }

    /// Lets the reader fold away whatever is nested in the last item, which has this `label`.
    pub fn fold(&mut self, label: &str, is_open: bool) {
        let state = if is_open { " open" } else { "" };
        self.fold = Some(format!("<details{state}><summary aria-label=\"{}\"></summary>", Escaped(label)));
    }

    /// Empty if there were no items.
    pub fn finish(mut self) -> String {
        if self.open_lists.is_empty() {
            return String::new();
        }
        while !self.open_lists.is_empty() {
            self.close_list();
        }
        self.html
    }

    fn close_list(&mut self) {
        let folds = self.open_lists.pop().is_some_and(|(_, folds)| folds);
        self.html.push_str(if folds { "</li></ol></details>" } else { "</li></ol>" });
    }
}

/// The headings down to level 3, without the one that names the chapter.
pub fn of_chapter(context: &EditionContext, chapter: &Chapter) -> String {
    let label = attribute("aria-label", context.word("nav.outline"));
    let language = attribute("lang", context.foreign_language(chapter).unwrap_or_default());
    let mut list = NestedList::new(&format!(" class=\"outline\"{label}{language}"));
    for (index, heading) in chapter.parsed.headings.iter().enumerate() {
        let is_linkable = !heading.id.is_empty() && !heading.text.trim().is_empty();
        if heading.level <= 3 && is_linkable && Some(index) != chapter.parsed.opening {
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
