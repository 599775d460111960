//! Takes an HTML page, and returns the scripts that a browser would run for it, in their order.

use std::collections::BTreeMap;
use std::sync::Arc;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::parse::{Dialect, Script};
use crate::base::site_path;
use crate::sources::files::{Source, Sources};
use crate::sources::languages;

/// A script, and where its text stands.
#[derive(Clone)]
pub struct Placed {
    pub source: Arc<Source>,
    pub start: usize,
    pub script: Script,
}

pub struct Page {
    pub scripts: Vec<Placed>,
    /// It also loads a script that we cannot read, such as one from another site.
    pub has_unread: bool,
}

/// A tag's name, and its attributes.
type Tag = (Vec<u8>, BTreeMap<String, String>);

pub fn is_page(path: &str) -> bool {
    path.rsplit('.')
        .next()
        .is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"))
}

pub fn read(page: &Arc<Source>, sources: &Sources) -> Page {
    let html = &page.text.body;
    let inline: BTreeMap<_, _> =
        languages::scripts(html).iter().map(|it| (it.start_byte, it.end_byte)).collect();
    let (mut scripts, mut has_unread) = (Vec::new(), false);
    for (end, (name, attributes)) in tags(html) {
        let placed = |source: &Arc<Source>, start, text: &str, is_module| {
            let dialect = Script::of_file(&source.path, "").map_or(Dialect::JavaScript, |it| it.dialect);
            Placed {
                source: Arc::clone(source),
                start,
                script: Script { text: text.into(), dialect, is_module },
            }
        };
        // `onload="start()"` is a listener like any other. One with a mistake is skipped, as in a browser.
        for (event, code) in attributes.iter().filter_map(|(key, code)| Some((key.strip_prefix("on")?, code)))
        {
            let text =
                format!("addEventListener({event:?},function(event){{{}\r}})", code.replace('\n', "\r"));
            let listener = placed(page, end - 1, &text, false);
            scripts.extend(listener.script.parse(|_| ()).is_ok().then_some((true, listener)));
        }
        let kind = attributes.get("type").map(|it| it.trim().to_ascii_lowercase()).unwrap_or_default();
        let is_module = kind == "module";
        let is_script =
            kind.is_empty() || is_module || kind.ends_with("javascript") || kind.ends_with("ecmascript");
        if name != b"script" || !is_script || attributes.contains_key("nomodule") {
            continue;
        }
        match attributes.get("src").map(|url| linked(page, url, sources)) {
            None => scripts.extend(
                inline.get(&end).map(|last| (is_module, placed(page, end, &html[end..*last], is_module))),
            ),
            Some(Some(source)) => {
                let is_late =
                    is_module || attributes.contains_key("defer") || attributes.contains_key("async");
                scripts.push((is_late, placed(&source, 0, &source.text.body, is_module)));
            }
            Some(None) => has_unread = true,
        }
    }
    scripts.sort_by_key(|(is_late, _)| *is_late);
    Page { scripts: scripts.into_iter().map(|(_, script)| script).collect(), has_unread }
}

/// A path that starts with `/` is looked for in each folder that may be the site's top, the nearest first.
fn linked(page: &Source, url: &str, sources: &Sources) -> Option<Arc<Source>> {
    let path = site_path::decode(site_path::split_url(url.trim()).0);
    let get = |folder: &str| {
        sources.get(&site_path::join(folder, path.trim_start_matches('/')), &page.text.place(0..0)).ok()
    };
    match path.starts_with('/') {
        _ if path.starts_with("//") || path.contains(':') => None,
        true => site_path::folders_of(&page.path).rev().chain([""]).find_map(get),
        false => get(site_path::folder(&page.path)),
    }
}

/// Each start tag by the offset after it, except those in a template.
fn tags(page: &str) -> BTreeMap<usize, Tag> {
    let (mut tags, mut tag, mut attribute, mut inert) =
        (BTreeMap::new(), None::<Tag>, String::new(), 0_usize);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        match (event, &mut tag) {
            (CallbackEvent::OpenStartTag { name }, _) => {
                inert += usize::from(name == b"template");
                tag = (inert == 0).then(|| (name.to_vec(), BTreeMap::new()));
            }
            (CallbackEvent::EndTag { name: b"template" }, _) => inert = inert.saturating_sub(1),
            (CallbackEvent::AttributeName { name }, Some((_, attributes))) => {
                attribute = String::from_utf8_lossy(name).into();
                attributes.insert(attribute.clone(), String::new());
            }
            (CallbackEvent::AttributeValue { value }, Some((_, attributes))) => {
                attributes.insert(attribute.clone(), String::from_utf8_lossy(value).into());
            }
            (CallbackEvent::CloseStartTag { .. }, _) => tags.extend(tag.take().map(|tag| (span.end, tag))),
            _ => {}
        }
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(page, emitter).for_each(drop);
    tags
}
