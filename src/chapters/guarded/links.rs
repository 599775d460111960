//! Reads links to lines of a source, such as `src/a.py#L10-L20`. A link to a commit or a tag cannot go out of
//! date, and one to another repository is not ours to check, so those are left alone.

use std::ops::Range;

use super::document::{Document, Quote, unread};
use super::layout::{Kind, Layout, Syntax};
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;
use crate::base::text::{LineRange, pattern};
use crate::sources::excerpt::{Escape, ExcerptBlock, Form, PathStyle, Request, Scope, WrittenRange};

/// The most bytes that `lines 100000-100010` takes.
const LONGEST_ECHO: usize = 32;

pub fn read(document: &Document) -> Vec<Quote> {
    let layout = &document.layout;
    let lines = layout.lines().filter(|(_, line)| line.contains("#L") || line.contains("#lines-"));
    let quotes = |(number, line)| {
        let lines = LineRange::new(number, number);
        let readings = targets(layout, number, line).into_iter().filter_map(|url| link(document, url));
        readings.map(move |reading| Quote { lines, reading })
    };
    lines.flat_map(quotes).collect()
}

/// The URLs on a line: the targets of Markdown's, HTML's and reStructuredText's links, and bare addresses.
fn targets<'a>(layout: &Layout, number: usize, line: &'a str) -> Vec<&'a str> {
    // Docusaurus' theme for GitHub fills a fence that says `reference` from the address in it.
    let is_reference = || layout.fence_around(number).is_some_and(|it| it.info.value.contains(" reference"));
    if matches!(layout.kind(number), Kind::Verbatim | Kind::Comment) && !is_reference() {
        return Vec::new();
    }
    let code = match Syntax::of(&layout.text.name) {
        Some(Syntax::Rst) => pattern!("``.+?``"),
        _ => pattern!("``.+?``|`[^`]+`|<!--.*?-->"),
    };
    let code: Vec<Range<usize>> = code.find_iter(line).map(|it| it.range()).collect();
    let is_code =
        |at: usize| code.get(code.partition_point(|it| it.end <= at)).is_some_and(|it| it.start <= at);
    let forms = pattern!(
        r#"(?x)
        \]\(\s*<([^<>]+)> | \]\(\s*((?:[^\s()]|\([^\s()]*\))+)
        | ^[\s>]*\[[^\]^][^\]]*\]:\s*<([^<>]+)> | ^[\s>]*(?:\[[^\]^][^\]]*\]:|\.\.\s+_[^:]*:|__)\s+(\S+)
        | (?-u:\b)(?:href|to)\s*=\s*(?:"([^"]+)"|'([^']+)') | <([^<>\s]+)>`_
        | (https?://[!\#-&*-;=?-Z\\^_a-~]*[0-9])"#
    );
    let urls = forms.captures_iter(line).filter_map(|parts| parts.iter().skip(1).flatten().next());
    urls.filter(|url| !is_code(url.start())).map(|url| url.as_str()).collect()
}

/// `None` for a URL that is no link to lines of our sources.
fn link(document: &Document, url: &str) -> Option<Result<(ExcerptBlock, Form), Diagnostic>> {
    let parts = pattern!(
        r"^([^?#]+)(?:\?[^#]*)?#(L|lines-)(([0-9]+)(?:((?:C[0-9]+)?(?:-L?|:))([0-9]+))?)(?:C[0-9]+)?$"
    )
    .captures(url)?;
    let (file, place) = (parts.get(1)?.as_str(), document.layout.place(url));
    let (path, style) = match file {
        _ if pattern!(r"^([A-Za-z][[:word:]+.-]*:|//)").is_match(file) => match on_branch(document, file) {
            Some(path) => (path, from_top(document, "")),
            None => return maybe_ours(document, file).map(|problem| Err(problem.at(&place))),
        },
        _ if file.starts_with('/') => (file, from_top(document, "/")),
        _ => {
            let prefix = if file.starts_with("./") { "./" } else { "" };
            (file, PathStyle::from_folder(document.folder(), prefix, Escape::Url))
        }
    };
    let number = |group| Some(parts.get(group)?.as_str().parse::<u32>().unwrap_or(0) as usize);
    let (first, last) = (number(4)?, number(6));
    if first == 0 || last.is_some_and(|last| last < first) {
        return Some(Err(unread(&place, "its lines are no range, counted from 1")));
    }
    let usual = if &parts[2] == "L" { "-L" } else { ":" };
    let range = WrittenRange {
        first: Some(first),
        last: last.or(Some(first)),
        separator: parts.get(5).map_or(usual, |it| it.as_str()).into(),
        is_single: last.is_none(),
        may_overrun: false,
        place: document.layout.place(parts.get(3)?.as_str()),
    };
    Some(Ok(document.reference(place, path, style, Scope::Lines(vec![range]))))
}

/// The line numbers at the end of a link's words, if they are those of its address.
pub fn echo(layout: &Layout, Request { place, selector, .. }: &Request) -> Option<WrittenRange> {
    let (Scope::Lines(ranges), text) = (&selector.scope, &layout.text) else { return None };
    let words = text.body[..place.span.start].strip_suffix("](")?.trim_end_matches('`');
    let ending = &words[words.ceil_char_boundary(words.len().saturating_sub(LONGEST_ECHO))..];
    let parts = pattern!(r"(?:[#\[` ]L|:|[Ll]ines? )(([0-9]+)(?:(-L?|–)([0-9]+))?)$").captures(ending)?;
    let echo = WrittenRange {
        first: parts[2].parse().ok(),
        last: parts.get(4).or(parts.get(2))?.as_str().parse().ok(),
        separator: parts.get(3).map_or("-", |it| it.as_str()).into(),
        is_single: parts.get(3).is_none(),
        may_overrun: false,
        place: layout.place(parts.get(1)?.as_str()),
    };
    ranges.first().is_some_and(|it| (it.first, it.last) == (echo.first, echo.last)).then_some(echo)
}

fn from_top(document: &Document, prefix: &'static str) -> PathStyle {
    PathStyle { may_climb: false, ..PathStyle::from_folder(&document.top(), prefix, Escape::Url) }
}

/// Splits a host's address of a file into the repository, and the revision with the path after it.
fn split_address(url: &str) -> Option<[&str; 2]> {
    let address =
        pattern!(r"^(https?://[^/]+/[^/]+/.+?)/(?:-/)?(?:blob|blame|tree|annotate|src/branch|src)/(.+)$");
    Some(address.captures(url)?.extract().1)
}

/// The path in an address on the branch of the setting `repository`.
fn on_branch<'a>(document: &Document, url: &'a str) -> Option<&'a str> {
    let (ours, [repository, rest]) = (document.settings.repository.as_ref()?, split_address(url)?);
    is_same_repository(repository, &ours.url).then_some(())?;
    let branches = [&*ours.branch, &site_path::encode(&ours.branch), "HEAD"].map(|it| format!("{it}/"));
    let rest = rest.strip_prefix("refs/heads/").unwrap_or(rest);
    let path = branches.iter().find_map(|branch| rest.strip_prefix(branch))?;
    Some(path.strip_prefix("item/").filter(|_| repository.contains("sr.ht/")).unwrap_or(path))
}

fn is_same_repository(a: &str, b: &str) -> bool {
    let plain = |url: &str| url.to_lowercase().replace("http://", "https://").replace("://www.", "://");
    plain(a) == plain(b)
}

/// A notice for a link to a main branch whose file we have, since only a setting keeps it from being guarded.
fn maybe_ours(document: &Document, url: &str) -> Option<Diagnostic> {
    let [repository, rest] = split_address(url)?;
    let (branch, path) = rest.split_once('/').filter(|(branch, _)| ["main", "master"].contains(branch))?;
    let disk = document.sources.disk;
    disk.is_file(&from_top(document, "").read(path, disk)).then_some(())?;
    let mut wanted =
        vec![format!("`repository = \"{repository}\"`"), format!("`repository_branch = \"{branch}\"`")];
    if let Some(ours) = &document.settings.repository {
        is_same_repository(repository, &ours.url).then(|| wanted.remove(0))?;
    }
    let hint = format!("if it means these sources, set {} in kaisetsu.toml", wanted.join(" and "));
    Some(
        Diagnostic::notice("link-unguarded", format!("a link to `{branch}` of {repository} is not guarded"))
            .hint(hint),
    )
}
