//! Regions. A source and a name in; the lines between each pair of markers, without any marker lines, out.

use super::Region;
use crate::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::source::Source;
use crate::text::Lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Marker<'a> {
    Anchor(&'a str),
    AnchorEnd(&'a str),
    Region(&'a str),
    /// Closes the innermost open `#region` when it has no name.
    RegionEnd(&'a str),
}

pub fn region_lines(region: &Region, source: &Source) -> Result<Vec<Lines>, Diagnostic> {
    let name = region.name.value.as_str();
    let is_wanted = |other: &str| other == name || other.split_whitespace().next() == Some(name);
    let mut parts = Vec::new();
    let mut names = Vec::new();
    let mut nesting: Vec<&str> = Vec::new();
    // Where the wanted region opened, how deep if by `#region`, and its lines so far.
    let mut open: Option<(usize, Option<usize>, Vec<usize>)> = None;
    for number in 1..=source.text.line_count() {
        let line = source.text.line(number);
        let marker = if region.is_lenient { lenient_marker(line) } else { marker(line) };
        let closes = match marker {
            Some(found @ (Marker::Anchor(other) | Marker::Region(other))) => {
                names.extend(Some(other).filter(|other| !other.is_empty()));
                let depth = matches!(found, Marker::Region(_)).then(|| {
                    nesting.push(other);
                    nesting.len()
                });
                open = open.or_else(|| is_wanted(other).then(|| (number, depth, Vec::new())));
                false
            }
            Some(Marker::AnchorEnd(other)) => other == name,
            Some(Marker::RegionEnd(other)) => {
                let innermost = nesting.len().saturating_sub(1);
                let named = nesting.iter().rev().take(crate::limits::NESTING).position(|open| *open == other);
                // Regions may overlap, so one closed from under others keeps its slot, nameless.
                match named.filter(|_| !other.is_empty()) {
                    Some(up) if up > 0 => nesting[innermost - up] = CLOSED,
                    _ => drop(nesting.pop()),
                }
                while nesting.pop_if(|open| *open == CLOSED).is_some() {}
                let depth = open.as_ref().and_then(|(_, depth, _)| *depth);
                depth.is_some_and(|depth| nesting.get(depth - 1).is_none_or(|open| *open == CLOSED))
            }
            None => {
                open.iter_mut().for_each(|(_, _, lines)| lines.push(number));
                false
            }
        };
        if closes && let Some((_, _, lines)) = open.take() {
            parts.push(lines.into_iter().collect());
            if region.is_first_only {
                break;
            }
        }
    }
    match open {
        Some((_, _, lines)) if region.is_lenient => parts.push(lines.into_iter().collect()),
        Some((line, depth, _)) => {
            let end = if depth.is_some() { "#endregion".into() } else { format!("ANCHOR_END: {name}") };
            let message =
                format!("the region `{name}` opens at line {line} of `{}` and never ends", source.path);
            let problem = Diagnostic::error("region-unclosed", message).at(&region.name.place);
            return Err(problem.hint(format!("close it with a comment that says `{end}`")));
        }
        None => {}
    }
    if parts.is_empty() { Err(missing(region, source, names)) } else { Ok(parts) }
}

pub fn is_marker(line: &str) -> bool {
    marker(line).is_some()
}

/// No line holds a line break, so no region has this name.
const CLOSED: &str = "\n";

fn missing(region: &Region, source: &Source, mut names: Vec<&str>) -> Diagnostic {
    let name = shorten(&region.name.value);
    names.sort_unstable();
    names.dedup();
    let hint = if names.is_empty() {
        format!("mark one with the comments `ANCHOR: {name}` and `ANCHOR_END: {name}`")
    } else {
        did_you_mean(&name, names)
    };
    Diagnostic::error("region-missing", format!("`{}` has no region `{name}`", source.path))
        .at(&region.name.place)
        .hint(hint)
}

/// Code such as `const ANCHOR: u8` or `this.#region` is no marker, since a marker's line is hidden.
fn marker(line: &str) -> Option<Marker<'_>> {
    if let Some(anchor) = lenient_marker(line) {
        let before = line[..line.find("ANCHOR")?].trim_end();
        let is_comment = before.ends_with(['/', '#', '*', '-', ';', '%', '!', '\''])
            || before.trim().eq_ignore_ascii_case("rem");
        return is_comment.then_some(anchor);
    }
    let at = line.find("region")?;
    let (before, name) = (&line[..at], &line[at + "region".len()..]);
    let (before, is_end) = before.strip_suffix("end").map_or((before, false), |before| (before, true));
    let leader = before.trim_end().trim_end_matches("pragma").trim_end().strip_suffix('#')?;
    let is_comment = leader.chars().all(|sign| sign.is_whitespace() || "/*#<!-;%{('".contains(sign));
    let is_apart = name.is_empty() || name.starts_with([' ', '\t', '*', '-', '\u{3000}']);
    let name =
        name.trim_end_matches(|sign: char| sign.is_whitespace() || "*/->})".contains(sign)).trim_start();
    // `# region is where we deploy` is a sentence, but `#region Public methods` is a marker.
    let is_sentence = before.ends_with("# ") && name.contains(' ');
    let is_name = name.is_empty() || name.starts_with(|first: char| first.is_alphanumeric() || first == '_');
    (is_comment && is_apart && is_name && !is_sentence).then_some(if is_end {
        Marker::RegionEnd(name)
    } else {
        Marker::Region(name)
    })
}

fn lenient_marker(line: &str) -> Option<Marker<'_>> {
    let name_after = |word: &str| {
        let rest = line.split_once(word)?.1.trim_start();
        let end = rest
            .find(|sign: char| !sign.is_alphanumeric() && !matches!(sign, '_' | '-'))
            .unwrap_or(rest.len());
        let name =
            if rest[end..].starts_with('>') { rest[..end].trim_end_matches("--") } else { &rest[..end] };
        (!name.is_empty()).then_some(name)
    };
    line.contains("ANCHOR").then_some(())?;
    name_after("ANCHOR_END:").map(Marker::AnchorEnd).or_else(|| name_after("ANCHOR:").map(Marker::Anchor))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Text, Written};

    fn lines(name: &str, code: &str) -> Result<String, &'static str> {
        let source = Source::new("g", Text::new("g", code));
        let name = Written { value: name.into(), place: source.text.place(0..0) };
        let parts = region_lines(&Region { name, is_first_only: false, is_lenient: false }, &source);
        Ok(parts.map_err(|problem| problem.code)?.iter().map(Lines::to_string).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn markers_work_in_any_kind_of_comment() {
        for (start, end) in [
            ("<!-- #region a -->", "<!--#endregion-->"),
            ("/* ANCHOR: a */", "# ANCHOR_END: a"),
            ("#pragma region a", "#pragma endregion"),
            ("# region a", "# endregion"),
            ("\t#region a and more", "#endregion"),
            ("<!--ANCHOR: a-->", "-- ANCHOR_END:a"),
        ] {
            assert_eq!(lines("a", &format!("{start}\nx\n{end}\n")), Ok("2".into()), "{start}");
        }
    }

    #[test]
    fn nested_and_overlapping_regions_hide_each_others_markers() {
        assert_eq!(
            lines("a", "//#region a\n1\n//#region b\n2\n//#endregion\n3\n//#endregion\n4"),
            Ok("2,4,6".into())
        );
        let overlapping = "//#region a\n1\n//#region b\n2\n//#endregion a\n3\n//#endregion\n4";
        assert_eq!((lines("a", overlapping), lines("b", overlapping)), (Ok("2,4".into()), Ok("4,6".into())));
    }

    #[test]
    fn code_that_resembles_a_marker_is_shown() {
        let code = "// ANCHOR: a\nconst ANCHOR: u8 = 1;\nthis.#region = 1;\n#region { top: 0 }\n# region is far\n// ANCHOR_END: a";
        assert_eq!(lines("a", code), Ok("2-5".into()));
    }

    #[test]
    fn a_name_matches_whole_and_a_region_must_end() {
        assert_eq!(lines("a", "// ANCHOR: ab\nx\n// ANCHOR_END: ab"), Err("region-missing"));
        assert_eq!(lines("a", "// ANCHOR: a\nx\n// ANCHOR_END: ab"), Err("region-unclosed"));
    }
}
