//! The parts of a table that differ from pulldown-cmark's: a frame that scrolls by keyboard, and alignment
//! by class, since a strict Content-Security-Policy forbids `style`.

use pulldown_cmark::{Alignment, Event, Tag, TagEnd};

use crate::pages::render::html::Escaped;

pub struct Table<'a> {
    label: &'a str,
    alignments: Vec<Alignment>,
    column: usize,
    cell: &'static str,
}

impl<'a> Table<'a> {
    pub fn new(label: &'a str) -> Self {
        Self { label, alignments: Vec::new(), column: 0, cell: "th" }
    }

    /// `None` for an event that pulldown-cmark's writer gets right.
    pub fn html(&mut self, event: &Event) -> Option<String> {
        match event {
            Event::Start(Tag::Table(alignments)) => {
                self.alignments.clone_from(alignments);
                let label = Escaped(self.label);
                Some(format!(
                    "<div class=\"table\" tabindex=\"0\" role=\"group\" aria-label=\"{label}\"><table>"
                ))
            }
            Event::End(TagEnd::Table) => Some("</tbody></table></div>\n".into()),
            Event::Start(row @ (Tag::TableHead | Tag::TableRow)) => {
                (self.column, self.cell) = (0, if *row == Tag::TableHead { "th" } else { "td" });
                None
            }
            Event::Start(Tag::TableCell) => {
                let class = match self.alignments.get(self.column) {
                    Some(Alignment::Left) => " class=\"left\"",
                    Some(Alignment::Center) => " class=\"center\"",
                    Some(Alignment::Right) => " class=\"right\"",
                    _ => "",
                };
                self.column += 1;
                Some(format!("<{}{class}>", self.cell))
            }
            Event::End(TagEnd::TableCell) => Some(format!("</{}>", self.cell)),
            _ => None,
        }
    }
}
