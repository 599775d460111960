//! Takes an HTML page, and returns the scripts that a browser would run for it, in their order.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::parse::{Dialect, Script};
use crate::base::site_path;
use crate::base::text::html::{self, Tag, Token};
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
    for tag @ Tag { name, attributes, end, .. } in &tags(html) {
        let end = *end;
        let placed = |source: &Arc<Source>, start, text: &str, is_module| {
            let dialect = Script::of_file(&source.path, "").map_or(Dialect::JavaScript, |it| it.dialect);
            Placed {
                source: Arc::clone(source),
                start,
                script: Script { text: text.into(), dialect, is_module },
            }
        };
        // `onload="start()"` is a listener like any other. One with a mistake is skipped, as in a browser.
        for (event, code) in attributes.iter().filter_map(|it| Some((it.name.strip_prefix("on")?, &it.value)))
        {
            let text =
                format!("addEventListener({event:?},function(event){{{}\r}})", code.replace('\n', "\r"));
            let listener = placed(page, end - 1, &text, false);
            scripts.extend(listener.script.parse(|_| ()).is_ok().then_some((true, listener)));
        }
        let kind = tag.get("type").map(|it| it.trim().to_ascii_lowercase()).unwrap_or_default();
        let is_module = kind == "module";
        let is_script =
            kind.is_empty() || is_module || kind.ends_with("javascript") || kind.ends_with("ecmascript");
        if name != "script" || !is_script || tag.get("nomodule").is_some() {
            continue;
        }
        match tag.get("src").map(|url| linked(page, url, sources)) {
            None => scripts.extend(
                inline.get(&end).map(|last| (is_module, placed(page, end, &html[end..*last], is_module))),
            ),
            Some(Some(source)) => {
                let is_late = is_module || tag.get("defer").is_some() || tag.get("async").is_some();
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

/// The start tags, except those in a template.
fn tags(page: &str) -> Vec<Tag> {
    let (mut tags, mut open_templates) = (Vec::new(), 0_usize);
    for token in html::tokens(page) {
        match token {
            Token::Start(tag) if tag.name == "template" => open_templates += 1,
            Token::End(name, _) if name == "template" => open_templates = open_templates.saturating_sub(1),
            Token::Start(tag) if open_templates == 0 => tags.push(tag),
            _ => {}
        }
    }
    tags
}
