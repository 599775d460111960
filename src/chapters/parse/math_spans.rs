//! Keeps Markdown out of maths. Takes a chapter's text, and returns its events, with each formula as one
//! event.
//!
//! The parser finds blocks before it finds maths. So in a formula of several lines, it would take a line of
//! `=` for the underline of a heading, and `+ q` for an item of a list. We therefore find the formulas first,
//! and give the parser a copy of the text in which each is a code span of the same length.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::cjk::{self, Spanned};

/// A way to write a formula.
pub struct MathNotation {
    pub open: &'static str,
    pub close: &'static str,
    pub is_block: bool,
    /// The LaTeX for the text between the two signs.
    pub latex: fn(&str) -> String,
}

const DOLLARS: MathNotation = MathNotation { open: "$$", close: "$$", is_block: true, latex: str::to_owned };

/// How many bytes we read at the start of a line, and after a closing sign, to see what stands around a
/// formula.
const NEAR: usize = 200;

struct Formula {
    span: Range<usize>,
    event: Event<'static>,
}

/// `others` are the notations beside `$…$` and `$$…$$`, which `options` switches on.
pub fn events(markdown: &str, options: Options, others: &[MathNotation]) -> Vec<Spanned> {
    let own = options.contains(Options::ENABLE_MATH).then_some(&DOLLARS);
    let notations: Vec<_> = own.into_iter().chain(others).filter(|it| markdown.contains(it.open)).collect();
    let mut formulas =
        if notations.is_empty() { Vec::new() } else { formulas(markdown, options, &notations) };
    // Our code span does not parse as one everywhere, such as in a link's title. Drop those formulas and try
    // again.
    for _ in 0..2 {
        if formulas.is_empty() {
            break;
        }
        let mut events = cjk::events(&with_stand_ins(markdown, &formulas), options);
        let mut is_placed = vec![false; formulas.len()];
        for (event, span) in events.iter_mut().filter(|(event, _)| matches!(event, Event::Code(_))) {
            if let Ok(index) =
                formulas.binary_search_by_key(&(span.start, span.end), |it| (it.span.start, it.span.end))
            {
                (*event, is_placed[index]) = (formulas[index].event.clone(), true);
            }
        }
        if !is_placed.contains(&false) {
            return events;
        }
        let mut is_placed = is_placed.into_iter();
        formulas.retain(|_| is_placed.next() == Some(true));
    }
    cjk::events(markdown, options)
}

/// Whether the Markdown parser would find the formula at `span` without our help.
pub fn is_plainly_math(markdown: &str, span: &Range<usize>) -> bool {
    // The start of its line says whether it is in a quote or a list.
    let near = markdown.floor_char_boundary(span.start.saturating_sub(NEAR));
    let start = markdown[near..span.start].rfind('\n').map_or(near, |at| near + at + 1);
    let lines = markdown[start..span.end].trim_start();
    let mut events = Parser::new_ext(lines, Options::ENABLE_MATH).into_offset_iter();
    events.any(|(event, found)| matches!(event, Event::DisplayMath(_)) && found.end == lines.len())
}

fn with_stand_ins(markdown: &str, formulas: &[Formula]) -> String {
    let (mut copy, mut done) = (String::with_capacity(markdown.len()), 0);
    for Formula { span, .. } in formulas {
        copy.extend([&markdown[done..span.start], "`", &"x".repeat(span.len() - 2), "`"]);
        done = span.end;
    }
    copy + &markdown[done..]
}

fn formulas(markdown: &str, options: Options, notations: &[&MathNotation]) -> Vec<Formula> {
    let mut verbatim = verbatim_spans(markdown, options).into_iter().peekable();
    let (mut found, mut at) = (Vec::new(), 0);
    // These are kept from one formula to the next, so that no text is searched again for each.
    let (mut line_start, mut searched) = (0, 0);
    let mut closings = vec![0; notations.len()];
    let mut hopeless_until = vec![0; notations.len()];
    while let Some(start) = markdown[at..].find(['$', '\\']).map(|next| at + next) {
        while verbatim.next_if(|span| span.end <= start).is_some() {}
        if let Some(span) = verbatim.peek().filter(|span| span.start <= start) {
            at = span.end;
            continue;
        }
        let Some(index) = notations.iter().position(|it| markdown[start..].starts_with(it.open)) else {
            at = markdown.ceil_char_boundary(start + if markdown[start..].starts_with('\\') { 2 } else { 1 });
            continue;
        };
        at = start + notations[index].open.len();
        if start < hopeless_until[index] {
            continue;
        }
        line_start = markdown[searched..start].rfind('\n').map_or(line_start, |found| searched + found + 1);
        searched = start;
        if closings[index] < at {
            let found = closing(&markdown[at..], notations[index].close);
            closings[index] = found.map_or(markdown.len(), |found| at + found);
        }
        let container =
            Container::of(&markdown[line_start..markdown.floor_char_boundary(start.min(line_start + NEAR))]);
        let within = &markdown[..markdown.floor_char_boundary(closings[index] + NEAR)];
        match formula_at(within, start, notations[index], &container) {
            Ok(formula) => {
                at = formula.span.end;
                found.push(formula);
            }
            Err(reached) => hopeless_until[index] = reached,
        }
    }
    found
}

/// Code and HTML, where no formula starts. In order.
fn verbatim_spans(markdown: &str, options: Options) -> Vec<Range<usize>> {
    let spans =
        Parser::new_ext(markdown, options).into_offset_iter().filter_map(|(event, span)| match event {
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock)
            | Event::Code(_)
            | Event::InlineHtml(_)
            | Event::InlineMath(_) => Some(span),
            _ => None,
        });
    spans.collect()
}

/// Reads the formula that opens at `start`. It must stay in its quote or list item, and may hold a blank line
/// only if both its signs stand alone. The error is the offset that the search reached.
fn formula_at(
    markdown: &str,
    start: usize,
    notation: &MathNotation,
    container: &Container,
) -> Result<Formula, usize> {
    let from = start + notation.open.len();
    let (mut written, mut at) = (String::new(), from);
    let (mut may_have_blanks, mut has_blank) = (false, false);
    for (index, line) in markdown[from..].split_inclusive('\n').enumerate() {
        let margin = if index == 0 { 0 } else { container.margin_of(line).ok_or(at)? };
        let (text, end) = (&line[margin..], closing(&line[margin..], notation.close));
        let inside = &text[..end.unwrap_or(text.len())];
        // A backtick starts code, whose signs close nothing.
        if let Some(tick) = inside.find('`') {
            return Err(at + margin + tick);
        }
        // Spaces stand in for the margin, so that a mistake in the LaTeX is shown at its own column.
        written.extend([&" ".repeat(margin), inside]);
        if let Some(end) = end {
            if written.trim().is_empty() || has_blank && text.trim() != notation.close {
                return Err(at);
            }
            let latex = (notation.latex)(&written).into();
            let event = if notation.is_block { Event::DisplayMath(latex) } else { Event::InlineMath(latex) };
            return Ok(Formula { span: start..at + margin + end + notation.close.len(), event });
        }
        if index == 0 {
            may_have_blanks = notation.is_block && container.is_whole_lead && text.trim().is_empty();
        } else {
            has_blank |= text.trim().is_empty();
        }
        at += line.len();
        if container.is_one_line || has_blank && !may_have_blanks {
            break;
        }
    }
    Err(at)
}

/// Where the closing sign stands in a line, if not after a backslash.
fn closing(line: &str, sign: &str) -> Option<usize> {
    let is_escaped = |at: usize| line[..at].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1;
    line.match_indices(sign).map(|(at, _)| at).find(|&at| !is_escaped(at))
}

/// What the line of an opening sign says about the blocks around it.
struct Container {
    quotes: usize,
    /// The line starts an item of a list, so the formula's other lines are indented.
    is_item: bool,
    /// It is a heading or a row of a table.
    is_one_line: bool,
    /// No text stands before the sign.
    is_whole_lead: bool,
}

impl Container {
    fn of(lead: &str) -> Self {
        let is_marker = |word: &str| {
            matches!(word, "-" | "+" | "*")
                || word.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok())
        };
        let text = lead.trim_start_matches([' ', '\t', '>']);
        let (is_item, text) = match text.split_once([' ', '\t']) {
            Some((word, rest)) if is_marker(word) => (true, rest.trim_start_matches([' ', '\t', '>'])),
            _ => (false, text),
        };
        let quotes = lead[..lead.len() - text.len()].matches('>').count();
        Self { quotes, is_item, is_one_line: text.starts_with(['#', '|']), is_whole_lead: text.is_empty() }
    }

    /// How many bytes of a later line are the `>` of these quotes. `None` if the line has left the quotes or
    /// the item.
    fn margin_of(&self, line: &str) -> Option<usize> {
        let mut rest = line;
        for _ in 0..self.quotes {
            rest = rest.trim_start_matches([' ', '\t']).strip_prefix('>')?;
        }
        let text = if self.quotes > 0 { rest.strip_prefix(' ').unwrap_or(rest) } else { rest };
        let is_inside = !self.is_item || text.starts_with([' ', '\t', '\n']) || line.starts_with([' ', '\t']);
        is_inside.then_some(line.len() - rest.len())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded::seeded;

    const OPTIONS: Options =
        Options::ENABLE_MATH.union(Options::ENABLE_TABLES).union(Options::ENABLE_DEFINITION_LIST);

    fn displayed(markdown: &str) -> Vec<String> {
        let latex = |(event, _)| match event {
            Event::DisplayMath(latex) => Some(latex.split_whitespace().collect::<Vec<_>>().join(" ")),
            _ => None,
        };
        events(markdown, OPTIONS, &[]).into_iter().filter_map(latex).collect()
    }

    #[test]
    fn no_block_syntax_cuts_a_formula() {
        for line in
            ["=", "---", "+ q", "- q", "* q", "1. q", "> q", "# q", "", ": q", "~~~", "<div", "|-|", "[q]: r"]
        {
            let expected = [format!("u {line} v").replace("  ", " ")];
            assert_eq!(displayed(&format!("Text\n$$\nu\n{line}\nv\n$$\n")), expected, "{line}");
            assert_eq!(displayed(&format!("> $$\n> u\n> {line}\n> v\n> $$\n")), expected, "{line}");
            assert_eq!(displayed(&format!("- $$\n  u\n  {line}\n  v\n  $$\n")), expected, "{line}");
        }
        assert_eq!(displayed("So $$a\n+ b$$ and\n\n| h |\n|-|\n| $$|x|$$ |"), ["a + b", "|x|"]);
    }

    #[test]
    fn dollars_that_are_no_formula_stay_text() {
        for markdown in [
            "```\n$$\na\n$$\n```",
            "- costs $$\n- costs $$",
            "$$ is the PID.\n\nAnd so is $$",
            "\\$$\na\n=\n\\$$",
            "A $$ sign\n- and `$$`",
        ] {
            assert_eq!(displayed(markdown), [""; 0], "{markdown}");
        }
    }

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn no_stand_in_reaches_the_page(
            pieces in prop::collection::vec(prop::sample::select(&["$$", "$", "\n", "\\", "`", "> ", "- ", "速", "a", "[a](b \"", "\")", "<i a='", "'>", "|", "="][..]), 0..16),
        ) {
            let markdown = pieces.concat();
            for (event, span) in events(&markdown, OPTIONS, &[]) {
                let shown = format!("{event:?}");
                prop_assert!(markdown.get(span).is_some() && !shown.contains("xx"));
            }
        }
    }
}
