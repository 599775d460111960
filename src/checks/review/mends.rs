//! Works out what `pin` rewrites in a chapter, such as `10-14` to `12-16`. Takes an excerpt and where its
//! code is today, and returns each piece of text to replace.

use super::locate::{Located, split_count};
use super::usage::Use;
use crate::base::site_path;
use crate::base::text::{LineRange, Place};
use crate::sources::excerpt::{Form, Request, Scope, Selector, WrittenRange};
use crate::sources::files::Sources;

#[derive(Clone)]
pub struct Mend {
    pub place: Place,
    pub spelling: String,
}

/// The selector that names the located lines, in the form that the author chose.
pub fn selector_now(request: &Request, located: &Located) -> Selector {
    let mut selector = located.selector.as_ref().unwrap_or(&request.selector).clone();
    if let Scope::Lines(ranges) = &mut selector.scope {
        for (written, now) in ranges.iter_mut().zip(located.parts.iter().filter_map(|part| part.extent())) {
            if !written.within(located.source.text.line_count(), "").is_ok_and(|range| range == now) {
                *written = written.moved_to(now);
            }
        }
    }
    selector
}

/// The replacements for one excerpt: its path, then its selector, then its marks. A notice names only the
/// first.
pub fn mends(usage: &Use, located: &Located, marks: &[LineRange], sources: &Sources) -> Vec<Mend> {
    let (request, now) = (usage.request, selector_now(usage.request, located));
    let mut mends = Vec::new();
    if located.is_in_another_file {
        mends.extend(path(usage, located, sources));
    }
    match (&request.selector.scope, &now.scope) {
        (Scope::Lines(was), Scope::Lines(now)) => {
            mends.extend(was.iter().zip(now).filter_map(|(was, now)| range(was, now)));
            let echo = usage.block.guest.as_ref().and_then(|guest| guest.echo.as_ref());
            let lines = located.parts.first().and_then(|part| part.extent());
            mends.extend(echo.zip(lines).and_then(|(echo, lines)| range(echo, &echo.moved_to(lines))));
        }
        (Scope::Include(was), Scope::Include(now)) => {
            mends.extend(was.ranges().iter().zip(now.ranges()).filter_map(|(was, now)| range(was, now)))
        }
        (Scope::Symbols(was), Scope::Symbols(now)) => {
            for ((was, now), place) in
                was.iter().zip(now).zip(was.first().into_iter().flat_map(|it| name_places(&it.place)))
            {
                mends.extend(name(&was.value, &now.value, &place));
            }
        }
        _ => {}
    }
    if let Some((was, now)) = request.selector.from.as_ref().zip(now.from.as_ref())
        && was.occurrence != now.occurrence
        && let Some((place, number)) = count_after(&was.place).zip(now.occurrence)
    {
        mends.push(Mend { place, spelling: number.to_string() });
    }
    mends.extend(usage.marks.iter().zip(marks).filter_map(|(was, &now)| range(was, &was.moved_to(now))));
    mends
}

fn range(was: &WrittenRange, now: &WrittenRange) -> Option<Mend> {
    (was.spelling() != now.spelling()).then(|| Mend { place: was.place.clone(), spelling: now.spelling() })
}

/// `None` if another tool's path cannot lead to the file.
fn path(Use { request, block, .. }: &Use, located: &Located, sources: &Sources) -> Option<Mend> {
    let place = &request.path.place;
    if let Some(Form::Reference(style)) = block.guest.as_ref().map(|guest| &guest.form) {
        return Some(Mend {
            place: place.clone(),
            spelling: style.spell(&located.source.text.name, sources.disk)?,
        });
    }
    let (body, span) = (&place.text.body, &place.span);
    // An excerpt's path starts at `source_root`, but that of an mdBook include starts at the file it is
    // written in.
    let is_include = request.place.text.body[request.place.span.clone()].starts_with("{{");
    let path = if is_include {
        sources.disk.path_between(site_path::folder(&place.text.name), &located.source.text.name)
    } else {
        located.source.path.clone()
    };
    let quote = body[..span.start].chars().next_back().filter(|it| matches!(it, '"' | '\''));
    let spelling = match quote {
        Some(quote) => path.replace(quote, &format!("\\{quote}")),
        None if path.contains(|it: char| it.is_whitespace() || "\"'=＝{".contains(it)) => {
            format!("\"{}\"", path.replace('"', "\\\""))
        }
        None => path,
    };
    Some(Mend { place: place.clone(), spelling })
}

/// The place of each name in a list such as `hit,run@2`.
fn name_places(list: &Place) -> Vec<Place> {
    let text = &list.text.body[list.span.clone()];
    let place = |name: &str| {
        let start = list.span.start + (name.as_ptr().addr() - text.as_ptr().addr());
        list.text.place(start..start + name.len())
    };
    text.split([',', '，', '、']).map(str::trim).map(place).collect()
}

/// Replaces a name and its count separately, since a quotation mark may stand between them, as in `"run"@2`.
fn name(was: &str, now: &str, place: &Place) -> Vec<Mend> {
    let ((old_name, old_count), (new_name, new_count)) = (split_count(was), split_count(now));
    let written = split_count(&place.text.body[place.span.clone()]).0;
    let place = place.text.place(place.span.start..place.span.start + written.len());
    let respelled = if old_count.is_none() { now } else { new_name };
    let renamed = (old_name != respelled).then(|| Mend { place: place.clone(), spelling: respelled.into() });
    let count = count_after(&place).filter(|_| old_count.is_some() && old_count != new_count);
    renamed
        .into_iter()
        .chain(count.map(|place| Mend { place, spelling: new_count.unwrap_or("1").into() }))
        .collect()
}

/// The digits of the `@2` or `"@2` that follows a place.
fn count_after(place: &Place) -> Option<Place> {
    let body = &place.text.body;
    let digits = body[place.span.end..].trim_start_matches(['"', '\'']).strip_prefix(['@', '＠'])?;
    let end = body.len() - digits.trim_start_matches(char::is_numeric).len();
    Some(place.text.place(body.len() - digits.len()..end))
}
