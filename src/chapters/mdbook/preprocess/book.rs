//! One language's chapters while the preprocessors work on them: as mdBook's tree, and as our `LoadedChapter`s.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::order::Preprocessor;
use super::protocol::{Chapter, Item, each_chapter, items_of};
use crate::base::diagnostic::{Diagnostic, Report, shorten};
use crate::base::text::{Passage, Text};
use crate::base::{limits, site_path};
use crate::chapters::load::{LoadedChapter, LoadedEdition, SUMMARY_FILE};
use crate::chapters::mdbook::fenced::literal;
use crate::chapters::mdbook::rewritten;
use crate::chapters::parse::parse_summary;

pub struct Tree<'a> {
    items: Vec<Item>,
    src: &'a str,
    /// The pages that this language lacks. They are sent empty, and the original is published for them.
    untranslated: HashSet<String>,
}

impl<'a> Tree<'a> {
    pub fn new(summary: &Arc<Text>, edition: &LoadedEdition, src: &'a str) -> Self {
        // The summary's problems are reported when it is parsed for the site.
        let mut items = items_of(&parse_summary(summary, &Report::default()).entries);
        let mut untranslated: HashSet<_> = pages(&mut items).into_iter().collect();
        for loaded in &edition.chapters {
            untranslated.remove(&page(&loaded.path));
        }
        Self { items, src, untranslated }
    }

    /// What mdBook's `index` does.
    pub fn rename_readmes(&mut self) {
        each_chapter(&mut self.items, &mut |chapter| {
            if let Some(path) = &mut chapter.path
                && let Some(stem) = site_path::file_name(path).split('.').next()
                && stem.eq_ignore_ascii_case("readme")
            {
                *path = site_path::join(site_path::folder(path), "index.md");
            }
        });
    }

    /// The tree to send to a preprocessor, filled with the current text of each chapter.
    pub fn items(&mut self, edition: &LoadedEdition) -> &[Item] {
        let texts: HashMap<_, _> =
            edition.chapters.iter().map(|it| (page(&it.path), it.text.as_str())).collect();
        each_chapter(&mut self.items, &mut |chapter| {
            let text = chapter.path.as_ref().and_then(|path| texts.get(&page(path)));
            chapter.content = text.copied().unwrap_or_default().into();
        });
        &self.items
    }

    /// Takes over what a preprocessor returned: changed text, and chapters that it added, moved or removed.
    pub fn adopt(
        &mut self,
        mut items: Vec<Item>,
        by: &Preprocessor,
        edition: &mut LoadedEdition,
    ) -> Result<(), Diagnostic> {
        let listed: HashSet<_> = pages(&mut self.items).into_iter().collect();
        let is_listed = |loaded: &LoadedChapter| listed.contains(&page(&loaded.path));
        let (sent, mut chapters): (Vec<_>, Vec<_>) = edition.chapters.drain(..).partition(is_listed);
        let sent: HashMap<_, _> = sent.iter().map(|loaded| (page(&loaded.path), loaded)).collect();
        let mut made = Vec::new();
        each_chapter(&mut items, &mut |chapter| made.extend(self.read_back(chapter, &sent, by)));
        let made = made.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut seen = HashSet::new();
        chapters.splice(0..0, made);
        chapters.retain(|loaded| seen.insert(page(&loaded.path)));
        chapters.sort_by(|a, b| a.path.cmp(&b.path));
        edition.chapters = chapters;

        let summary = summary_of(&items, 0);
        if summary != summary_of(&self.items, 0) {
            let name = site_path::join(self.src, SUMMARY_FILE);
            edition.summary = Some(rewritten::made_up(&name, &by.name, &format!("# Summary\n{summary}")));
        }
        self.items = items;
        Ok(())
    }

    fn read_back(
        &self,
        chapter: &Chapter,
        sent: &HashMap<String, &LoadedChapter>,
        by: &Preprocessor,
    ) -> Option<Result<LoadedChapter, Diagnostic>> {
        let path = site_path::join("", chapter.path.as_ref()?);
        let (failed, limit) = (|how: String| Some(Err(by.failed(&how))), limits::TEXT_BYTES >> 20);
        if path.is_empty() || site_path::leaves_root(&path) {
            return failed(format!("made a chapter at `{}`, outside the book", shorten(&path)));
        }
        if chapter.content.len() as u64 > limits::TEXT_BYTES {
            return failed(format!("made `{}` longer than the limit of {limit} MiB", shorten(&path)));
        }
        if self.untranslated.contains(&page(&path)) {
            return None;
        }
        let earlier = sent.get(&page(&path)).or_else(|| sent.get(&page(chapter.source_path.as_ref()?)));
        Some(Ok(match earlier {
            Some(earlier) => LoadedChapter {
                path: if page(&earlier.path) == page(&path) { earlier.path.clone() } else { path },
                name: earlier.name.clone(),
                text: rewritten::placed(&earlier.text, &chapter.content, &earlier.name, &by.name),
                title: earlier.title.clone(),
            },
            None => {
                let name = site_path::join(self.src, &path);
                let text = Passage::whole(&rewritten::made_up(&name, &by.name, &chapter.content));
                LoadedChapter { path, name, text, title: None }
            }
        }))
    }
}

/// One spelling for all the paths that lead to the same page.
fn page(path: &str) -> String {
    site_path::composed(&site_path::page_of(&site_path::join("", path)))
}

fn pages(items: &mut [Item]) -> Vec<String> {
    let mut pages = Vec::new();
    each_chapter(items, &mut |chapter| pages.extend(chapter.path.as_deref().map(page)));
    pages
}

/// A `SUMMARY.md` for these items. Only numbered chapters can nest there, so a parent always gets a number.
fn summary_of(items: &[Item], depth: usize) -> String {
    let line = |item: &Item| match item {
        Item::Chapter(chapter) => {
            let path = site_path::encode(&site_path::join("", chapter.path.as_deref().unwrap_or_default()));
            let link = format!("[{}](<{path}>)", literal(&chapter.name));
            if depth == 0 && chapter.number.is_none() && chapter.sub_items.is_empty() {
                return format!("\n{link}\n\n");
            }
            format!("{}- {link}\n{}", "  ".repeat(depth), summary_of(&chapter.sub_items, depth + 1))
        }
        _ if depth > 0 => String::new(),
        Item::Separator => "\n---\n\n".into(),
        Item::PartTitle(title) => format!("\n# {}\n\n", literal(title)),
    };
    items.iter().map(line).collect()
}
