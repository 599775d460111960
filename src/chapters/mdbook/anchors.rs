//! Checks that an included anchor ends. Takes the anchor and its source, and returns a message if it does
//! not.
//!
//! mdBook then includes the rest of the file. Many books want that, so it is only a notice, unless a later
//! line looks like an attempt to end the anchor.

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::sources::excerpt::Region;
use crate::sources::files::{Regions, Source};

const END: &str = "ANCHOR_END";

pub fn unended(region: &Region, source: &Source) -> Option<Diagnostic> {
    let (name, regions) = (&region.name.value, source.regions(true));
    let extents = regions.by_name.get(name)?;
    let used = if region.is_first_only { extents.first() } else { extents.last() };
    let start = used.filter(|extent| extent.end.is_none())?.start;
    let suspect = (start + 1..=source.text.line_count())
        .find(|&number| looks_like_end(source.text.line(number), number, name, regions));
    let Some(number) = suspect else {
        let message = "this anchor has no end, so it runs to the end of its file";
        let hint = format!("if less is meant, end it with a comment that says `{END}:` and its name");
        return Some(Diagnostic::notice("region-open", message).at(&region.name.place).hint(hint));
    };
    let (name, path, line) = (shorten(name), &source.path, shorten(source.text.line(number).trim()));
    let message = format!("the anchor `{name}` of `{path}` never ends, so the rest of the file is shown");
    let problem = Diagnostic::warning("region-unclosed", message).at(&region.name.place);
    let problem = problem.detail([format!("line {number} may be meant to end it: `{line}`")]);
    Some(problem.hint(format!("end it with a comment that says `{END}: {name}`")))
}

/// Whether a line looks like a failed attempt to end the anchor: a second start of the same name, an end that
/// closes nothing, or a misspelt `ANCHOR_END`.
fn looks_like_end(line: &str, number: usize, name: &str, regions: &Regions) -> bool {
    if regions.is_marker(number) {
        let mut extents = regions.by_name.values().flatten();
        let is_used = extents.any(|extent| extent.start == number || extent.end == Some(number));
        // A spare end that names another anchor is no attempt to end this one.
        let names_other = |other: &String| other != name && words(line).any(|word| word == other);
        return !is_used && !regions.by_name.keys().any(names_other);
    }
    let mut words: Vec<_> = words(line).collect();
    if words.last() == Some(&name) {
        words.pop();
    }
    let is_comment = line.trim_start().starts_with(|first: char| !first.is_alphanumeric());
    let letters = words.concat().replace(['_', '-'], "").to_uppercase();
    let is_near =
        |meant: &str| letters.len() <= meant.len() + 2 && strsim::osa_distance(&letters, meant) <= 2;
    is_comment && (is_near("ANCHOREND") || is_near("ENDANCHOR"))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|sign: char| !sign.is_alphanumeric() && !matches!(sign, '_' | '-'));
    words.map(|word| word.trim_matches('-')).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::{Text, Written};

    fn code_for(end: &str) -> Option<&'static str> {
        let source = Source::new("g", Text::new("g", &format!("// ANCHOR: one\na();\n{end}\nb();\n")));
        let name = Written { value: "one".into(), place: source.text.place(0..0) };
        unended(&Region { name, is_first_only: true, is_lenient: true }, &source).map(|problem| problem.code)
    }

    #[test]
    fn a_mistyped_end_is_told_from_none() {
        for end in [
            "// ANCHOR: one",
            "// ANCHOR_END: onee",
            "// ANCHOR_END: One",
            "// ANCHOR_END one",
            "// ANCHOR END: one",
            "# anchor_end: one",
            "<!-- ANCHOR-END: one -->",
            "// END_ANCHOR: one",
            "// ANCOHR_END: one",
            "// ANCHOR_END",
            "// ANCHOR_END：one",
        ] {
            assert_eq!(code_for(end), Some("region-unclosed"), "{end}");
        }
        for other in ["", "// ANCHOR: two\n// ANCHOR_END: two", "let anchor_end = one;", "// one more"] {
            assert_eq!(code_for(other), Some("region-open"), "{other}");
        }
        assert_eq!(code_for("// ANCHOR_END: one"), None);
    }
}
