//! Lets a figure run the scripts of an HTML page. Takes the page, and returns its scripts as one text.
//! `check` reports where that text would behave otherwise than the page does in a browser.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::files::{self, File};
use super::keep::{self, Kept};
use super::parse::{Script, blank};
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;
use crate::sources::files::{Source, Sources};
use crate::sources::languages;

/// A script that stands in the page itself, and that a browser runs.
#[derive(Clone, Hash)]
pub struct Inline {
    bytes: Range<usize>,
    pub is_module: bool,
}

/// The attributes of a tag, and an empty one that is named after the tag itself.
type Tag = BTreeMap<Vec<u8>, String>;
const BODY: &[u8] = b"<body";

pub fn inline_scripts(page: &str) -> Vec<Inline> {
    let tags = running_tags(page);
    let inline = languages::scripts(page).into_iter().filter_map(|script| {
        let tag = tags.get(&script.start_byte).filter(|tag| !tag.contains_key(&b"src"[..]))?;
        Some(Inline { bytes: script.start_byte..script.end_byte, is_module: is_module(tag) })
    });
    inline.collect()
}

/// The index of the script that an offset lies in. The figure's own last statement lies in none.
pub fn script_at(scripts: &[Inline], offset: usize) -> Option<usize> {
    scripts.iter().position(|script| script.bytes.contains(&offset))
}

/// The page with all but its scripts blanked.
pub fn joined(page: &str, scripts: &[Inline]) -> String {
    let mut text = String::new();
    for Inline { bytes, .. } in scripts {
        text += &blank(&page[text.len()..bytes.start]);
        // A `;` replaces the tag's `>`, so that the last statement of the script before cannot run on into
        // this one.
        if !text.trim_start().is_empty() && text.pop().is_some() {
            text.push(';');
        }
        text += &page[bytes.clone()];
        // A line break replaces the `<` of the closing tag, to end a last `//` comment. `\r` does that
        // without adding a line.
        text.push(if bytes.end < page.len() { '\r' } else { '\n' });
    }
    let rest = blank(page.get(text.len()..).unwrap_or_default());
    text + &rest
}

/// If the first file is an HTML page, checks that running its scripts as one gives the needed variables the
/// values that they have in a browser.
pub fn check(files: &[File], kept: &Kept, sources: &Sources) -> Result<(), Diagnostic> {
    let (page, needed) = (&files[0], &kept.variables[0]);
    let scripts = &page.script.inline;
    if scripts.is_empty() {
        return Ok(());
    }
    for (name, starts) in page.outline.redeclared.iter().filter(|(name, _)| needed.contains(name)) {
        let (last, indexes) =
            (starts[starts.len() - 1], starts.iter().filter_map(|it| script_at(scripts, *it)));
        if indexes.clone().min() != indexes.clone().max() && indexes.clone().any(|it| scripts[it].is_module) {
            return Err(Diagnostic::error(
                "code-invalid",
                format!("two scripts of this page each have their own `{name}`"),
            )
            .at(&page.source.text.place(last..last + name.len()))
            .hint("a figure runs a page's scripts as one; rename one of the two"));
        }
    }
    let text = &page.source.text;
    for (end, tag) in running_tags(&text.body) {
        let place = if let Some(handler) = tag.get(&b"onload"[..]).filter(|_| tag.contains_key(BODY)) {
            first_change(page, kept, handler, sources).map(|_| text.place(end - 1..end))
        } else {
            let linked =
                tag.get(&b"src"[..]).filter(|_| !is_module(&tag)).and_then(|url| linked(page, url, sources));
            linked.and_then(|it| {
                first_change(page, kept, &it.text.body, sources).map(|span| it.text.place(span))
            })
        };
        if let Some(place) = place {
            let message =
                format!("this may change a variable of `{}` that the figure needs", page.source.path);
            return Err(Diagnostic::error("code-invalid", message).at(&place).hint(
                "a figure runs neither a `<script src>` nor `onload`; set the variable at the start of `run`",
            ));
        }
    }
    Ok(())
}

/// `None` for a script from another site, or one that cannot be read. It is taken to know nothing of this page.
fn linked(page: &File, url: &str, sources: &Sources) -> Option<Arc<Source>> {
    let path = site_path::join(site_path::folder(&page.source.path), url.split(['?', '#']).next()?);
    sources.get(&path, &page.source.text.place(0..0)).ok()
}

/// The first statement of `code` that may change a needed variable, if it ran among the page's scripts.
fn first_change(page: &File, kept: &Kept, code: &str, sources: &Sources) -> Option<Range<usize>> {
    let read = |text| {
        File::new(&page.source, Script { text, inline: Vec::new(), ..page.script.clone() }, sources).ok()
    };
    let (alone, declared) = (read(code.into())?.outline, &page.outline.declared);
    // This spares us from following a whole library.
    if alone.declared.is_disjoint(declared) && alone.bodies.iter().all(|body| body.uses.is_disjoint(declared))
    {
        return None;
    }
    let both = files::with_imports(read(format!("{code}\n;{}", page.script.text))?, sources).ok()?;
    let changers =
        keep::changers_of(&both, |name| kept.variables[0].contains(name) && declared.contains(name));
    changers
        .into_iter()
        .map(|unit| both[0].outline.units[unit].span.clone())
        .find(|span| span.start < code.len())
}

fn is_module(tag: &Tag) -> bool {
    tag.get(&b"type"[..]).is_some_and(|kind| kind.trim().eq_ignore_ascii_case("module"))
}

/// Each `<script>` and `<body>` by the offset after it, except those that are meant for old browsers or stand in a template.
fn running_tags(page: &str) -> BTreeMap<usize, Tag> {
    let (mut tags, mut tag, mut attribute, mut inert) = (BTreeMap::new(), None::<Tag>, Vec::new(), 0_usize);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        match (event, &mut tag) {
            (CallbackEvent::OpenStartTag { name }, _) => {
                inert += usize::from(name == b"template");
                let own = || Tag::from([([b"<", name].concat(), String::new())]);
                tag = (matches!(name, b"script" | b"body") && inert == 0).then(own);
            }
            (CallbackEvent::EndTag { name: b"template" }, _) => inert = inert.saturating_sub(1),
            (CallbackEvent::AttributeName { name }, Some(tag)) => {
                attribute = name.to_vec();
                tag.insert(attribute.clone(), String::new());
            }
            (CallbackEvent::AttributeValue { value }, Some(tag)) => {
                tag.insert(attribute.clone(), String::from_utf8_lossy(value).into());
            }
            (CallbackEvent::CloseStartTag { .. }, _) => {
                tags.extend(
                    tag.take().filter(|tag| !tag.contains_key(&b"nomodule"[..])).map(|tag| (span.end, tag)),
                );
            }
            _ => {}
        }
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(page, emitter).for_each(drop);
    tags
}
