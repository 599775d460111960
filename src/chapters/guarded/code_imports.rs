//! Reads the includes of Docusaurus and other sites made with remark: a fence's `file=./a.js#L1-L2`, as
//! `remark-code-import` does, and `import code from '!!raw-loader!./a.js'`.

use super::document::{Document, Quote, unread};
use super::layout::{Fence, Kind, Layout};
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;
use crate::base::text::{LineRange, pattern};
use crate::sources::excerpt::{Escape, ExcerptBlock, Form, PathStyle, Scope, WrittenRange};

/// A file in the folder where the site's generator is run.
const PROJECT_FILES: [&str; 4] =
    ["docusaurus.config.js", "docusaurus.config.ts", "docusaurus.config.mjs", "package.json"];

pub fn read(document: &Document) -> Vec<Quote> {
    let layout = &document.layout;
    let fences =
        layout.fences.iter().filter_map(|it| Some(Quote { lines: it.lines, reading: fence(document, it)? }));
    let imports = layout.lines().filter(|(number, _)| layout.kind(*number) == Kind::Markup);
    let imports = imports.filter_map(|(number, line)| {
        let [path] =
            pattern!(r#"^\s*import .* from ['"]!*raw-loader!([^'"]+)['"]"#).captures(line)?.extract().1;
        let place = layout.place(line.trim());
        let reading = match path.starts_with('.') || path.starts_with("@site/") {
            true => Ok(document.reference(place, path, style(document, path), Scope::File)),
            false => Err(unread(&place, "its path starts at a package or an alias")),
        };
        Some(Quote { lines: LineRange::new(number, number), reading })
    });
    fences.chain(imports).collect()
}

/// What follows `file=`, if the fence is an include for sure. Some themes only take that for a title, so a fence
/// that has code of its own must name lines, or a path that starts with a sign.
pub fn sure_target<'a>(layout: &'a Layout, fence: &Fence) -> Option<&'a str> {
    let is_empty = || fence.body().all(|line| layout.content(line).is_empty());
    target(layout, fence)
        .filter(|it| it.starts_with(['.', '<']) && it.contains('/') || it.contains("#L") || is_empty())
}

fn target<'a>(layout: &'a Layout, fence: &Fence) -> Option<&'a str> {
    let info = &layout.text.body[fence.info.place.span.clone()];
    let option = pattern!(r#"(?:^|\s)file=(?:"([^"]+)"|'([^']+)'|((?:\\ |\S)+))"#);
    Some(option.captures(info)?.extract::<1>().1[0])
}

fn fence(document: &Document, fence: &Fence) -> Option<Result<(ExcerptBlock, Form), Diagnostic>> {
    let (layout, disk) = (&document.layout, document.sources.disk);
    let exists = |path: &&str| disk.is_file(&style(document, path).read(path, disk));
    let target = sure_target(layout, fence).or_else(|| target(layout, fence).filter(exists))?;
    let place = layout.text.place(fence.opening.start..fence.info.place.span.end);
    let (path, lines) = target.split_once('#').unwrap_or((target, ""));
    let scope = match lines {
        "" => Some(Scope::File),
        _ => range(layout, lines).map(|range| Scope::Lines(vec![range])),
    };
    Some(match scope {
        _ if target.contains("://") => Err(unread(&place, "it comes from the web")),
        Some(scope) => Ok(document.reference(place, path, style(document, path), scope)),
        None => Err(unread(&place, "only lines can follow its `#`, as in `#L3`, `#L3-` or `#L3-L9`")),
    })
}

fn range(layout: &Layout, fragment: &str) -> Option<WrittenRange> {
    let parts = pattern!(r"^L(([0-9]+)(-(?:L([0-9]+))?)?)$").captures(fragment)?;
    let number = |group| parts.get(group).map(|it| it.as_str().parse::<u32>().unwrap_or(0) as usize);
    let (first, is_single) = (number(2).filter(|first| *first > 0), parts.get(3).is_none());
    let last = if is_single { first } else { number(4) };
    Some(WrittenRange {
        first: Some(first?),
        last,
        separator: if last.is_some() { "-L" } else { "-" }.into(),
        is_single,
        may_overrun: true,
        place: layout.place(parts.get(1)?.as_str()),
    })
}

fn style(document: &Document, path: &str) -> PathStyle {
    let Some(prefix) = ["<rootDir>/", "@site/"].into_iter().find(|it| path.starts_with(it)) else {
        return PathStyle::from_folder(
            document.folder(),
            if path.starts_with('.') { "./" } else { "" },
            Escape::Spaces,
        );
    };
    // A configuration may set `rootDir` by any JavaScript. If it does, that is nearly always to the top.
    let project = document.nearest(&PROJECT_FILES).unwrap_or_default();
    let bases = vec![site_path::folder(&project).into(), document.top()];
    PathStyle { bases, prefix, may_climb: true, escape: Escape::Spaces }
}
