//! Parses `excerpt` and `excerpt-diff` fences. Takes one, and returns an `ExcerptBlock` that has no notes
//! yet.

use unicode_normalization::UnicodeNormalization;

use super::fence::{RawFence, language};
use super::line_numbers::parse_ranges;
use super::options::{FenceOption, occurrence, parse_options, unknown_option};
use super::watch::watch;
use crate::base::diagnostic::{Diagnostic, Report, Severity, shorten};
use crate::base::text::{Passage, Place, Written};
use crate::sources::excerpt::{ExcerptBlock, Mark, Needle, Region, Request, Scope, Selector};

const SELECTORS: [&str; 6] = ["lines", "region", "symbol", "block", "from", "to"];
const LOOKS: [&str; 6] = ["mark", "title", "lang", "trace", "watch", "context"];
const REVISIONS: [&str; 2] = ["at", "commit"];

/// The block, and the part of the body that holds its notes.
pub fn excerpt(fence: &RawFence, report: &Report) -> Result<(ExcerptBlock, Passage), Diagnostic> {
    let (request, looks) = request(fence.options()?, &fence.place)?;
    if let Some(option) = looks.iter().find(|option| option.has_key("context")) {
        return Err(
            invalid("only a diff has unchanged lines to fold", &option.value.place).hint("remove `context`")
        );
    }
    Ok((block(request, looks, report)?, fence.body.clone()))
}

pub fn excerpt_diff(fence: &RawFence, report: &Report) -> Result<(ExcerptBlock, Passage), Diagnostic> {
    let (commits, options): (Vec<_>, _) =
        fence.options()?.into_iter().partition(|option| option.has_key("commit"));
    if let Some(commit) = commits.last() {
        key_of(commit)?;
        return Ok((commit_diff(&commit.value, options, &fence.place, report)?, fence.body.clone()));
    }
    let (body, mut at) = (&fence.body, 0);
    let mut side = |word: &str| {
        let rest = &body.as_str()[at..];
        let start = at + rest.len() - rest.trim_start().len();
        at = body.as_str()[start..].find('\n').map_or(body.as_str().len(), |end| start + end);
        let line = body.slice(start..at);
        let mut options = parse_options(&line)?;
        let first = options.first().map_or("", |first| first.value.value.trim_end_matches(':'));
        if !first.eq_ignore_ascii_case(word) {
            return Err(invalid(format!("this diff needs a line that starts with `{word}`"), &fence.place)
                .hint("its body is two lines such as `before old.js symbol=tick` and `after new.js symbol=tick`; or write `commit=REV` on its first line"));
        }
        options.remove(0);
        request(options, &line.whole_place())
    };
    let ((before, misplaced), (after, mut looks)) = (side("before")?, side("after")?);
    if let Some(option) = misplaced.first() {
        let problem =
            invalid("the `before` line takes only a file, a selector and a revision", &option.value.place);
        return Err(problem.hint("move this to the `after` line"));
    }
    looks.extend(options);
    let block = ExcerptBlock { before: Some(before), ..block(after, looks, report)? };
    Ok((block, body.slice(at..body.as_str().len())))
}

/// Parses `excerpt-diff commit=REV src/a.js`. The options without a key are the paths to show.
fn commit_diff(
    revision: &Written<String>,
    options: Vec<FenceOption>,
    place: &Place,
    report: &Report,
) -> Result<ExcerptBlock, Diagnostic> {
    let (paths, looks): (Vec<_>, Vec<_>) = options.into_iter().partition(|option| option.key.is_none());
    let (path, at) = (revision.clone(), Some(revision.clone()));
    let request = Request { place: place.clone(), path, selector: Selector::default(), at };
    if let Some(option) =
        looks.iter().find(|option| SELECTORS.iter().chain(&["at", "trace"]).any(|key| option.has_key(key)))
    {
        return Err(invalid("the diff of a commit shows whole files", &option.value.place)
            .hint("for a part of one, write `before` and `after` lines, each with a selector and `at=`"));
    }
    let commit_paths = Some(paths.into_iter().map(|it| it.value).collect());
    Ok(ExcerptBlock { commit_paths, ..block(request, looks, report)? })
}

/// What to quote, and the options that are left.
fn request(options: Vec<FenceOption>, place: &Place) -> Result<(Request, Vec<FenceOption>), Diagnostic> {
    let mut options = options.into_iter();
    let path = options.next().filter(|first| first.key.is_none() && !first.value.value.is_empty());
    let path = path.ok_or_else(|| {
        invalid("this excerpt names no file", place)
            .hint("put the path first: `excerpt src/main.rs symbol=main`")
    })?;
    let mut selector = Selector::default();
    let (mut rest, mut at) = (Vec::new(), None);
    for option in options {
        match key_of(&option)?.as_str() {
            "at" if at.is_none() => at = Some(option.value),
            "from" if selector.from.is_none() => selector.from = Some(needle(option)?),
            "block" if selector.from.is_none() && selector.to.is_none() => {
                (selector.from, selector.is_block) = (Some(needle(option)?), true)
            }
            key @ ("block" | "from" | "to") if key == "block" || selector.is_block => {
                let problem =
                    invalid("`block` goes with no `from`, `to` or second `block`", &option.value.place);
                return Err(problem.hint("`block` names the first line and finds the last one itself"));
            }
            "to" if selector.to.is_none() => selector.to = Some(needle(option)?),
            key @ ("lines" | "region" | "symbol") if matches!(selector.scope, Scope::File) => {
                selector.scope = scope(key, option)?
            }
            key if SELECTORS.contains(&key) => {
                return Err(invalid(format!("`{key}` comes after another selector"), &option.value.place)
                    .hint("use one of `lines`, `region` and `symbol`, once; a comma joins several lines or symbols"));
            }
            _ => rest.push(option),
        }
    }
    if let (Scope::Lines(_), Some(needle)) =
        (&selector.scope, selector.from.as_ref().or(selector.to.as_ref()))
    {
        return Err(invalid("`block`, `from` and `to` do not go with `lines`", &needle.place)
            .hint("use them alone, or inside a `symbol` or `region`"));
    }
    Ok((Request { place: place.clone(), path: path.value, selector, at }, rest))
}

fn scope(key: &str, option: FenceOption) -> Result<Scope, Diagnostic> {
    let Written { value, place } = option.value;
    Ok(match key {
        "lines" => Scope::Lines(parse_ranges(&place)?),
        "region" if option.occurrence.is_some() => {
            return Err(invalid("a region has no occurrences to choose from", &place)
                .hint("every region of a name is shown; narrow it with `from` and `to`"));
        }
        "region" => {
            Scope::Region(Region { name: Written { value, place }, is_first_only: false, is_lenient: false })
        }
        _ => {
            let value = option.occurrence.map_or(value.clone(), |number| format!("{value}@{number}"));
            let name = |name: &str| Written { value: name.trim().into(), place: place.clone() };
            Scope::Symbols(value.split([',', '，', '、']).map(name).collect())
        }
    })
}

fn block(quote: Request, looks: Vec<FenceOption>, report: &Report) -> Result<ExcerptBlock, Diagnostic> {
    let mut block = ExcerptBlock::new(quote);
    for option in looks {
        let Written { value, place } = &option.value;
        match key_of(&option)?.as_str() {
            "trace" => block.trace = Some(option.value.clone()),
            "watch" => block.watches.push(watch(&option.value)?),
            "context" => {
                let Ok(count) = value.nfkc().collect::<String>().parse::<u32>() else {
                    let problem = invalid(format!("`{}` is not a number of lines", shorten(value)), place);
                    return Err(problem.hint("write `context=3`"));
                };
                block.context = Some(count as usize);
            }
            "at" | "commit" => {
                return Err(invalid("a revision does not belong here", place)
                    .hint("write `at=` once on an excerpt or on each side of a diff, or `commit=` on the first line of an `excerpt-diff`"));
            }
            "title" => block.title = Some(value.clone()),
            "lang" => block.language = Some(language(value, place, Severity::Warning, report)),
            "mark" if option.is_quoted || !value.starts_with(char::is_numeric) => {
                block.marks.push(Mark::Text(needle(option)?))
            }
            "mark" => block.marks.extend(parse_ranges(place)?.into_iter().map(Mark::Numbers)),
            _ => {
                return Err(invalid("a selector does not belong here", place)
                    .hint("put it on the `before` or `after` line"));
            }
        }
    }
    if let Some(first) = block.watches.first().filter(|_| block.trace.is_none()) {
        return Err(invalid("`watch` draws a variable of a trace, and this excerpt has none", &first.place)
            .hint("add `trace=ID.NAME`: a calculator's id, and the output whose call to show"));
    }
    Ok(block)
}

/// The option's key in lower case, or an error if excerpts have no such option.
fn key_of(option: &FenceOption) -> Result<String, Diagnostic> {
    let Written { value, place } = &option.value;
    let Some(key) = &option.key else {
        return Err(invalid(format!("`{}` is not an option", shorten(value)), place)
            .hint("options look like `lines=3-9`; a path or text with spaces needs double quotes"));
    };
    let known = [&SELECTORS[..], &LOOKS, &REVISIONS].concat();
    let name = key.value.to_lowercase();
    if !known.contains(&name.as_str()) {
        return Err(unknown_option(key, &known));
    }
    if value.trim().is_empty() {
        let problem = invalid(format!("`{name}` has no value"), &key.place);
        return Err(problem.hint("write it directly after the `=`"));
    }
    Ok(name)
}

fn needle(option: FenceOption) -> Result<Needle, Diagnostic> {
    let Written { value, place } = option.value;
    if !option.is_quoted
        && let Some(at) = value.rfind(['@', '＠']).filter(|at| *at > 0)
        && let Some((number, length)) = occurrence(&value[at..])
        && at + length == value.len()
    {
        let (text, whole) = (shorten(&value[..at]), shorten(&value));
        let message = format!("`@{number}` needs quotes to show whether it is part of the text");
        let hint = format!(
            "write `\"{text}\"@{number}` to choose an occurrence, or `\"{whole}\"` to look for all of it"
        );
        return Err(invalid(message, &place).hint(hint));
    }
    Ok(Needle { text: value, occurrence: option.occurrence, place })
}

fn invalid(message: impl Into<String>, place: &Place) -> Diagnostic {
    Diagnostic::error("excerpt-invalid", message).at(place)
}
