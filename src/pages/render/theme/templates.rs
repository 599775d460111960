//! Runs Tera. Takes a template's name and its variables, and returns a page's bytes. A mistake is reported at
//! the template's line and column.

use tera::{Context, ErrorKind, Tera};

use crate::base::diagnostic::{Diagnostic, Report, shorten};
use crate::base::text::Place;
use crate::chapters::load::Theme;

const CODE: &str = "template-invalid";
const HINT: &str = "docs/theming.md lists the templates, their blocks and their variables";

pub struct Templates<'a> {
    tera: Tera,
    theme: &'a Theme,
    report: &'a Report,
}

impl<'a> Templates<'a> {
    pub fn new(theme: &'a Theme, report: &'a Report) -> Option<Self> {
        let mut templates = Self { tera: Tera::new(), theme, report };
        let compiled =
            templates.tera.add_raw_templates(theme.templates.iter().map(|(name, it)| (name, &it.body)));
        compiled.map_err(|error| templates.complain(&error)).ok().map(|()| templates)
    }

    /// `size` is about how many bytes of finished HTML the context holds.
    pub fn render(&self, name: &str, variables: &Context, size: usize) -> Vec<u8> {
        let mut page = Vec::with_capacity(size + size / 16 + 8192);
        if let Err(error) = self.tera.render_to(name, variables, &mut page) {
            self.complain(&error);
        }
        page.shrink_to_fit();
        page
    }

    fn complain(&self, error: &tera::Error) {
        let add = |message: &str, place: Option<Place>| {
            let problem = Diagnostic::error(CODE, message).hint(HINT);
            self.report.add(match place {
                Some(place) => problem.at(&place),
                None => problem.in_file("templates"),
            });
        };
        match error.kind() {
            ErrorKind::SyntaxError(it) | ErrorKind::RenderingError(it) => {
                let template = self.theme.templates.get(it.filename());
                add(it.message(), template.map(|text| text.place(it.span().range.clone())));
            }
            ErrorKind::MissingParent { current, parent } => {
                add(
                    &format!("there is no template `{}` to extend", shorten(parent)),
                    self.mention(current, parent),
                );
            }
            ErrorKind::CircularExtend { tpl, .. } => add(&error.to_string(), self.mention(tpl, "extends")),
            ErrorKind::CircularInclude { tpl, .. } => add(&error.to_string(), self.mention(tpl, "include")),
            // Tera gives unknown filters, blocks and includes only as its own printed reports.
            ErrorKind::Msg(reports) if reports.starts_with("error: ") => {
                for report in reports.split("\n\n") {
                    let mut lines = report.lines();
                    let message = lines.next().unwrap_or_default().trim_start_matches("error: ");
                    add(message, lines.next().and_then(|line| self.printed_place(line)));
                }
            }
            _ => add(&error.to_string(), None),
        }
    }

    fn mention(&self, template: &str, word: &str) -> Option<Place> {
        let text = self.theme.templates.get(template)?;
        let start = text.body.find(word)?;
        Some(text.place(start..start + word.len()))
    }

    /// Reads ` --> name:line:column`.
    fn printed_place(&self, line: &str) -> Option<Place> {
        let mut parts = line.trim_start().strip_prefix("--> ")?.rsplitn(3, ':');
        let (column, line): (usize, usize) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let text = self.theme.templates.get(parts.next()?).filter(|text| line <= text.line_count())?;
        let (offset, _) = text.line(line).char_indices().nth(column - 1)?;
        let start = text.line_span(line).start + offset;
        Some(text.place(start..start))
    }
}
