//! A language's chapters and the original's in; its contents list, and its pages in reading order, out.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Entry, Page};
use crate::diagnostic::{Diagnostic, Report, nearest, shorten};
use crate::load::CopiedFile;
use crate::parse::{Chapter, SummaryEntry, Volume};
use crate::site_path;
use crate::text::Written;

/// The pages still lack their links, excerpts and calculators.
pub fn arrange(
    volume: &Volume,
    original: &Volume,
    copied: &[CopiedFile],
    report: &Report,
) -> (Vec<Entry>, Vec<Page>) {
    let translated: HashSet<_> =
        volume.chapters.iter().map(|chapter| site_path::page_of(&chapter.path)).collect();
    let missing =
        original.chapters.iter().filter(|chapter| !translated.contains(&site_path::page_of(&chapter.path)));
    let mut pages: Vec<_> = volume
        .chapters
        .iter()
        .map(|own| page(own, false))
        .chain(missing.map(|other| page(other, true)))
        .collect();
    pages.sort_by_cached_key(|page| path_order(&page.path));

    let mut list = List { entries: Vec::new(), order: Vec::new(), counters: Vec::new(), pages };
    match volume.summary.as_ref().or(original.summary.as_ref()) {
        Some(summary) => {
            list.follow(&summary.entries, volume.summary.is_some(), copied, report);
            for page in list
                .pages
                .iter()
                .filter(|page| !page.is_listed && !["index.html", "404.html"].contains(&&*page.path))
            {
                let problem = Diagnostic::notice(
                    "chapter-unlisted",
                    format!("this chapter is not in {}", summary.name),
                );
                report.add(
                    problem
                        .in_file(&page.chapter.name)
                        .hint("it is published, but the contents do not lead to it"),
                );
            }
        }
        None => list.follow_paths(),
    }
    list.finish()
}

fn page(chapter: &Arc<Chapter>, is_fallback: bool) -> Page {
    Page {
        path: site_path::page_of(&chapter.path),
        title: chapter.title.clone().unwrap_or_default(),
        number: None,
        is_listed: false,
        is_fallback,
        chapter: Arc::clone(chapter),
        links: Vec::new(),
        excerpts: Vec::new(),
        calculators: Default::default(),
        tour: Default::default(),
    }
}

/// A folder's index comes before the rest of it.
fn path_order(path: &str) -> Vec<String> {
    path.split('/')
        .map(|part| if part == "index.html" { "" } else { part.trim_end_matches(".html") }.into())
        .collect()
}

struct List {
    entries: Vec<Entry>,
    /// The listed pages, as indexes into `pages`.
    order: Vec<usize>,
    counters: Vec<usize>,
    pages: Vec<Page>,
}

impl List {
    /// The labels of another language's summary give way to translated titles.
    fn follow(&mut self, entries: &[SummaryEntry], is_own: bool, copied: &[CopiedFile], report: &Report) {
        let by_path: HashMap<_, _> = self
            .pages
            .iter()
            .enumerate()
            .map(|(index, page)| (site_path::composed(&page.path), index))
            .collect();
        for entry in entries {
            match entry {
                SummaryEntry::Part(title) => self.entries.push(Entry::Part(title.clone())),
                SummaryEntry::Separator => self.entries.push(Entry::Separator),
                SummaryEntry::Chapter { label, path: None, depth } => self.push(label.clone(), *depth, None),
                SummaryEntry::Chapter { label, path: Some(path), depth } => {
                    let Some(index) = report.keep(self.find(path, &by_path, copied)) else { continue };
                    let page = &self.pages[index];
                    let keeps_label = is_own || page.is_fallback || page.title.is_empty();
                    self.push(if keeps_label { label } else { &page.title }.clone(), *depth, Some(index));
                }
            }
        }
    }

    fn find(
        &self,
        path: &Written<String>,
        by_path: &HashMap<String, usize>,
        copied: &[CopiedFile],
    ) -> Result<usize, Diagnostic> {
        let index = by_path.get(&site_path::composed(&site_path::page_of(&path.value))).copied();
        let (code, message, hint) = match index {
            Some(index) if !self.pages[index].is_listed => return Ok(index),
            Some(_) => (
                "summary-repeated",
                format!("`{}` is already listed", path.value),
                "list each chapter once".into(),
            ),
            None if copied.iter().any(|file| file.path == path.value) => (
                "chapter-missing",
                format!("`{}` is copied as it is, and is no chapter", shorten(&path.value)),
                "a chapter's name ends in `.md`".into(),
            ),
            None => {
                let near = nearest(&path.value, self.pages.iter().map(|page| &*page.chapter.path));
                let hint = near.map_or("create it, or leave the link empty for a draft".into(), |near| {
                    format!("did you mean `{near}`?")
                });
                ("chapter-missing", format!("there is no chapter `{}`", shorten(&path.value)), hint)
            }
        };
        Err(Diagnostic::error(code, message).at(&path.place).hint(hint))
    }

    /// A folder with an index holds its other chapters one level down.
    fn follow_paths(&mut self) {
        let parents: HashSet<_> = self
            .pages
            .iter()
            .filter_map(|page| page.path.strip_suffix("/index.html"))
            .map(String::from)
            .collect();
        for index in 0..self.pages.len() {
            let path = &self.pages[index].path;
            let own = path.strip_suffix("/index.html").unwrap_or(path);
            let depth = site_path::folders_of(own).filter(|folder| parents.contains(*folder)).count();
            match path.as_str() {
                "404.html" => {}
                "index.html" => self.push(title_of(&self.pages[index]), None, Some(index)),
                _ => self.push(title_of(&self.pages[index]), Some(depth), Some(index)),
            }
        }
    }

    fn push(&mut self, label: String, depth: Option<usize>, index: Option<usize>) {
        let number = depth.map(|depth| {
            self.counters.resize(depth + 1, 0);
            self.counters[depth] += 1;
            self.counters.iter().map(usize::to_string).collect::<Vec<_>>().join(".")
        });
        let position = index.map(|index| {
            let page = &mut self.pages[index];
            (page.number, page.is_listed) = (number.clone(), true);
            if page.title.is_empty() {
                page.title = label.clone();
            }
            self.order.push(index);
            self.order.len() - 1
        });
        self.entries.push(Entry::Chapter { label, number, depth: depth.unwrap_or(0), page: position });
    }

    fn finish(self) -> (Vec<Entry>, Vec<Page>) {
        let mut rest: Vec<_> =
            self.pages.into_iter().map(|page| Some(Page { title: title_of(&page), ..page })).collect();
        let mut pages: Vec<_> = self.order.iter().filter_map(|&index| rest[index].take()).collect();
        pages.extend(rest.into_iter().flatten());
        (self.entries, pages)
    }
}

/// Without a title of its own, a page goes by its first heading or its file.
fn title_of(page: &Page) -> String {
    let heading = page.chapter.headings.first().map_or("", |heading| &heading.text);
    let file = page.path.trim_end_matches(".html").trim_end_matches("/index");
    [&page.title, heading]
        .into_iter()
        .find(|title| !title.is_empty())
        .unwrap_or(site_path::file_name(file))
        .into()
}
