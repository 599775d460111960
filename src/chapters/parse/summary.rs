//! Parses `SUMMARY.md`. Takes its text, and returns the order and nesting of the chapters.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, HeadingLevel, Options, Tag, TagEnd};

use super::cjk;
use crate::base::diagnostic::{Diagnostic, Report, nearest, nested_too_deep, odd_space, shorten, suggest};
use crate::base::text::{Place, Text, Written};
use crate::base::{limits, site_path};

#[derive(Debug)]
pub struct Summary {
    pub name: String,
    pub entries: Vec<SummaryEntry>,
}

#[derive(Clone, Debug)]
pub enum SummaryEntry {
    /// A draft has no path. Only chapters in a list have a depth, from 0, and so a number.
    Chapter {
        label: String,
        path: Option<Written<String>>,
        depth: Option<usize>,
    },
    Part(String),
    Separator,
}

/// The error for an entry whose chapter is not among those at the `known` paths.
pub fn chapter_missing<'a>(path: &Written<String>, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    let hint = suggest(nearest(&path.value, known), "create it, or leave the link empty for a draft");
    let message = format!("there is no chapter `{}`", shorten(&path.value));
    Diagnostic::error("chapter-missing", message).at(&path.place).hint(hint)
}

pub fn parse_summary(file: &Arc<Text>, report: &Report) -> Summary {
    let mut entries = Vec::new();
    let mut events = cjk::events(&file.body, Options::empty()).into_iter();
    let mut lists = 0_usize;
    let mut has_title = false;
    // The list item that has yet to show its link.
    let mut waiting: Option<Range<usize>> = None;
    // A further link on an entry's own line is a remark.
    let mut entry_line = 0;
    while let Some((event, span)) = events.next() {
        if matches!(event, Event::Start(Tag::List(_)) | Event::End(TagEnd::Item))
            && let Some(item) = waiting.take()
        {
            report.add(no_link(&file.place(item)));
        }
        match event {
            Event::Start(Tag::Heading { level, .. }) => {
                let title = text_until(&mut events, TagEnd::Heading(level));
                if level == HeadingLevel::H1 && (has_title || !entries.is_empty()) {
                    entries.push(SummaryEntry::Part(title));
                }
                has_title = true;
            }
            Event::Rule => entries.push(SummaryEntry::Separator),
            Event::Start(Tag::List(_)) if lists == limits::NESTING => {
                report.add(nested_too_deep().at(&file.place(span)));
                break;
            }
            Event::Start(Tag::List(_)) => lists += 1,
            Event::End(TagEnd::List(_)) => lists -= 1,
            Event::Start(Tag::Item) => waiting = Some(span),
            Event::Start(Tag::Link { dest_url, .. }) if lists == 0 || waiting.take().is_some() => {
                entry_line = file.line_at(span.end - 1);
                let value = site_path::join("", &site_path::decode(&dest_url));
                let path = Written { value, place: file.place(span) };
                let label = text_until(&mut events, TagEnd::Link);
                let path = if dest_url.is_empty() { None } else { report.keep(in_folder(&dest_url, path)) };
                entries.push(SummaryEntry::Chapter { label, path, depth: lists.checked_sub(1) });
            }
            Event::Start(Tag::Link { .. }) if file.line_at(span.start) > entry_line => {
                report.add(left_out(&file.place(span)));
            }
            Event::Text(text)
                if lists == 0 && text.starts_with('(') && file.body[..span.start].ends_with(']') =>
            {
                report.add(no_link(&file.place(span)));
            }
            _ => {}
        }
    }
    Summary { name: file.name.clone(), entries }
}

fn in_folder(url: &str, path: Written<String>) -> Result<Written<String>, Diagnostic> {
    let (fault, hint) = if url.contains("://") {
        ("is a URL, and the contents list only chapters", "link to it from a chapter")
    } else if site_path::leaves_root(&path.value) {
        (
            "is outside the folder of this summary, so its page would be outside the site",
            "move it into this folder, or list a symbolic link to it",
        )
    } else {
        return Ok(path);
    };
    let message = format!("`{}` {fault}", shorten(url));
    Err(Diagnostic::error("summary-invalid", message).at(&path.place).hint(hint))
}

fn text_until(events: &mut impl Iterator<Item = cjk::Spanned>, end: TagEnd) -> String {
    let inside = events.take_while(|(event, _)| *event != Event::End(end));
    let texts = inside.filter_map(|(event, _)| match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        Event::SoftBreak => Some(" ".into()),
        _ => None,
    });
    texts.collect()
}

fn no_link(place: &Place) -> Diagnostic {
    Diagnostic::error("summary-invalid", "this entry is not a link")
        .at(place)
        .detail(odd_space(place))
        .hint("write `- [Title](file.md)`; put a path with spaces in `<…>`, and leave it empty for a draft")
}

fn left_out(place: &Place) -> Diagnostic {
    Diagnostic::warning("summary-invalid", "this link continues the entry above, so it is left out")
        .at(place)
        .detail(odd_space(place))
        .hint("start its line with `- `, and indent it with plain spaces")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded::seeded;

    fn outline(markdown: &str) -> Vec<String> {
        let entries = parse_summary(&Text::new("SUMMARY.md", markdown), &Report::default()).entries;
        let describe = |entry| match entry {
            SummaryEntry::Chapter { label, path, depth } => {
                format!("{label} {:?} {depth:?}", path.map(|path| path.value))
            }
            other => format!("{other:?}"),
        };
        entries.into_iter().map(describe).collect()
    }

    #[test]
    fn reads_every_form() {
        let summary = "<!-- c -->\n# Summary\n[Pre](./p.md)\n# One\n- [`A`](<a b.md>)\n\t- [B](x/b%20c.md)\n\n---\n\n* [Draft]()\n\n[Post](z.md)";
        let expected = [
            r#"Pre Some("p.md") None"#,
            r#"Part("One")"#,
            r#"A Some("a b.md") Some(0)"#,
            r#"B Some("x/b c.md") Some(1)"#,
            "Separator",
            "Draft None Some(0)",
            r#"Post Some("z.md") None"#,
        ];
        assert_eq!(outline(summary), expected);
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn any_text_gives_at_most_an_entry_for_each_link_heading_and_rule(
            pieces in prop::collection::vec(prop::sample::select(&["- ", "  ", "\n", "# ", "[a](b.md)", "[d]()", "---", "速", "(", "]", "> "][..]), 0..24),
        ) {
            let most = pieces.iter().filter(|piece| piece.contains(['[', '#', '-'])).count();
            prop_assert!(outline(&pieces.concat()).len() <= most);
        }
    }
}
