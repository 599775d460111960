//! Blocks in documents and settings files: a Markdown heading, a `[section]` or an HTML element. Takes a
//! line, and returns the last line of its block, or `None` if it starts none of these.

use super::code::Code;
use crate::sources::languages::Blocks;

pub fn end_of(code: &Code, first: usize) -> Option<usize> {
    match code.facts.blocks {
        Blocks::Headings => heading_end(code, first),
        Blocks::Sections => section_end(code, first),
        Blocks::Tags => element_end(code, first),
        _ => None,
    }
}

fn heading_end(code: &Code, first: usize) -> Option<usize> {
    let level = |number| {
        let (signs, _) = code.text.line(number).split_once(' ')?;
        (!signs.is_empty() && signs.bytes().all(|sign| sign == b'#')).then_some(signs.len())
    };
    let (own, mut last, mut fence) = (level(first)?, first, None);
    for number in code.after(first) {
        let line = code.text.line(number).trim();
        let signs = &line[..line.len() - line.trim_start_matches(['`', '~']).len()];
        match fence {
            Some(open) if signs == line && signs.starts_with(open) => fence = None,
            None if signs.len() >= 3 => fence = Some(signs),
            None if level(number).is_some_and(|level| level <= own) => break,
            _ => {}
        }
        last = if line.is_empty() { last } else { number };
    }
    Some(last)
}

fn section_end(code: &Code, first: usize) -> Option<usize> {
    if !code.text.line(first).trim_start().starts_with('[') {
        return None;
    }
    let mut last = first;
    for number in code.after(first) {
        let line = code.line(number);
        if number <= last || line.is_empty() {
            continue;
        }
        if code.text.line(number).trim_start().starts_with('[') {
            break;
        }
        // A value may span lines that start with a bracket.
        last = super::nested::end_of(code, number).unwrap_or(number);
    }
    Some(last)
}

fn element_end(code: &Code, first: usize) -> Option<usize> {
    let head = code.line(first).to_ascii_lowercase();
    let is_in_name = |letter: char| letter.is_alphanumeric() || "-_:.".contains(letter);
    let name =
        head.strip_prefix('<')?.split(|letter| !is_in_name(letter)).next().filter(|it| !it.is_empty())?;
    let (mut depth, mut is_in_tag) = (0_usize, false);
    for number in std::iter::once(first).chain(code.after(first)) {
        let line = code.line(number).to_ascii_lowercase();
        // An element without an end tag, such as `<img>`, does not reach past its parent.
        if line.starts_with("</")
            && code.indentation(number) < code.indentation(first)
            && !line.contains(name)
        {
            return None;
        }
        for (at, sign) in line.match_indices(['<', '>']) {
            let names_it =
                |rest: &str| rest.strip_prefix(name).is_some_and(|rest| !rest.starts_with(is_in_name));
            let rest = &line[at + 1..];
            if sign == ">" {
                depth -= usize::from(std::mem::take(&mut is_in_tag) && line[..at].ends_with('/'));
            } else if names_it(rest) {
                (depth, is_in_tag) = (depth + 1, true);
            } else if rest.strip_prefix('/').is_some_and(names_it) {
                (depth, is_in_tag) = (depth.saturating_sub(1), false);
            }
        }
        if depth == 0 {
            return Some(number);
        }
    }
    None
}
