//! Selects for `region=`. Takes a name and a source, and returns the lines of each region of that name.

use super::Region;
use crate::base::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::base::text::Lines;
use crate::sources::files::{Extent, Regions, Source};

pub fn region_lines(region: &Region, source: &Source) -> Result<Vec<Lines>, Diagnostic> {
    let regions = source.regions(region.is_lenient);
    let extents = match regions.titles_for(&region.name.value)[..] {
        [] => return Err(missing(region, regions, source)),
        [title] => &regions.by_name[title],
        ref titles => return Err(ambiguous(region, titles, regions, source)),
    };
    let lines = |extent: &Extent| match extent.end {
        Some(end) => Ok(regions.lines_between(extent.start, end)),
        None if region.is_lenient => Ok(regions.lines_between(extent.start, source.text.line_count() + 1)),
        None => Err(unclosed(region, extent, source)),
    };
    extents.iter().take(if region.is_first_only { 1 } else { extents.len() }).map(lines).collect()
}

fn missing(region: &Region, regions: &Regions, source: &Source) -> Diagnostic {
    let name = shorten(&region.name.value);
    let hint = if regions.by_name.is_empty() {
        format!("mark one with the comments `ANCHOR: {name}` and `ANCHOR_END: {name}`")
    } else {
        did_you_mean(&name, regions.by_name.keys().map(String::as_str))
    };
    Diagnostic::error("region-missing", format!("`{}` has no region `{name}`", source.path))
        .at(&region.name.place)
        .hint(hint)
}

fn ambiguous(region: &Region, titles: &[&str], regions: &Regions, source: &Source) -> Diagnostic {
    const MOST_LISTED: usize = 10;
    let message =
        format!("{} regions of `{}` start with `{}`", titles.len(), source.path, shorten(&region.name.value));
    let describe = |title: &&str| format!("line {}: {}", regions.by_name[*title][0].start, shorten(title));
    Diagnostic::error("region-ambiguous", message)
        .at(&region.name.place)
        .detail(titles.iter().take(MOST_LISTED).map(describe))
        .hint(format!("write the whole title, as in `region=\"{}\"`", shorten(titles[0])))
}

fn unclosed(region: &Region, extent: &Extent, source: &Source) -> Diagnostic {
    let name = shorten(&region.name.value);
    let end = if extent.is_anchor { format!("ANCHOR_END: {name}") } else { "#endregion".into() };
    let message =
        format!("the region `{name}` opens at line {} of `{}` and never ends", extent.start, source.path);
    Diagnostic::error("region-unclosed", message)
        .at(&region.name.place)
        .hint(format!("close it with a comment that says `{end}`"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::{Text, Written};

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
    fn a_first_word_names_a_region_only_if_no_other_title_starts_with_it() {
        let code = "#region Load the map\n1\n#endregion\n#region Load the sounds\n2\n#endregion Load\n";
        assert_eq!(lines("Load", code), Err("region-ambiguous"));
        assert_eq!(lines("Load the sounds", code), Ok("5".into()));
        assert_eq!(lines("Load", &code.replace("sounds", "map")), Ok("2 5".into()));
        assert_eq!(lines("Load", &code.replace(" the sounds", "")), Ok("5".into()));
    }

    #[test]
    fn a_name_matches_whole_and_a_region_must_end() {
        assert_eq!(lines("a", "// ANCHOR: ab\nx\n// ANCHOR_END: ab"), Err("region-missing"));
        assert_eq!(lines("a", "// ANCHOR: a\nx\n// ANCHOR_END: ab"), Err("region-unclosed"));
    }
}
