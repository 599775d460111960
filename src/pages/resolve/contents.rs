//! Orders an edition. Takes its chapters and the original's, which fill in for missing translations. Returns
//! its contents list, and its chapters in reading order.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Chapter, Entry};
use crate::base::diagnostic::{Diagnostic, Report, shorten};
use crate::base::site_path;
use crate::base::text::Written;
use crate::chapters::load::CopiedFile;
use crate::chapters::parse::{ParsedChapter, ParsedEdition, SummaryEntry, chapter_missing};

/// The chapters that it returns still lack their links, excerpts and calculators.
pub fn arrange(
    parsed_edition: &ParsedEdition,
    original: &ParsedEdition,
    copied: &[CopiedFile],
    report: &Report,
) -> (Vec<Entry>, Vec<Chapter>) {
    let translated: HashSet<_> =
        parsed_edition.chapters.iter().map(|parsed| site_path::page_of(&parsed.path)).collect();
    let missing =
        original.chapters.iter().filter(|parsed| !translated.contains(&site_path::page_of(&parsed.path)));
    let mut chapters: Vec<_> = parsed_edition.chapters.iter().map(|own| chapter(own, false)).collect();
    chapters.extend(missing.map(|other| chapter(other, true)));
    chapters.sort_by_cached_key(|chapter| path_order(&chapter.path));

    let mut list = List { entries: Vec::new(), order: Vec::new(), counters: Vec::new(), chapters };
    match parsed_edition.summary.as_ref().or(original.summary.as_ref()) {
        Some(summary) => {
            list.follow(&summary.entries, parsed_edition.summary.is_some(), copied, report);
            let is_lost = |it: &&Chapter| !it.is_listed && !["index.html", "404.html"].contains(&&*it.path);
            for chapter in list.chapters.iter().filter(is_lost) {
                let message = format!("this chapter is not in {}", summary.name);
                let problem = Diagnostic::notice("chapter-unlisted", message).in_file(&chapter.parsed.name);
                report.add(problem.hint("it is published, but the contents do not lead to it"));
            }
        }
        None => list.follow_paths(),
    }
    list.finish()
}

fn chapter(parsed: &Arc<ParsedChapter>, is_fallback: bool) -> Chapter {
    let (path, title) = (site_path::page_of(&parsed.path), parsed.title.clone().unwrap_or_default());
    Chapter { path, title, is_fallback, parsed: Arc::clone(parsed), ..Chapter::default() }
}

/// A folder's index comes before the rest of it.
fn path_order(path: &str) -> Vec<String> {
    path.split('/')
        .map(|part| if part == "index.html" { "" } else { part.trim_end_matches(".html") }.into())
        .collect()
}

struct List {
    entries: Vec<Entry>,
    /// The listed chapters, as indexes into `chapters`.
    order: Vec<usize>,
    counters: Vec<usize>,
    chapters: Vec<Chapter>,
}

impl List {
    /// Lists the chapters in a summary's order. If that is the original's summary, translated titles replace
    /// its labels.
    fn follow(&mut self, entries: &[SummaryEntry], is_own: bool, copied: &[CopiedFile], report: &Report) {
        let by_path = self.chapters.iter().map(|it| site_path::composed(&it.path)).zip(0..).collect();
        for entry in entries {
            match entry {
                SummaryEntry::Part(title) => self.entries.push(Entry::Part(title.clone())),
                SummaryEntry::Separator => self.entries.push(Entry::Separator),
                SummaryEntry::Chapter { label, path: None, depth } => self.push(label.clone(), *depth, None),
                SummaryEntry::Chapter { label, path: Some(path), depth } => {
                    let Some(index) = report.keep(self.find(path, &by_path, copied)) else { continue };
                    let chapter = &self.chapters[index];
                    let keeps_label = is_own || chapter.is_fallback || chapter.title.is_empty();
                    self.push(if keeps_label { label } else { &chapter.title }.clone(), *depth, Some(index));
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
        let problem = match index {
            Some(index) if !self.chapters[index].is_listed => return Ok(index),
            Some(_) => Diagnostic::error("summary-repeated", format!("`{}` is already listed", path.value))
                .hint("list each chapter once"),
            None if copied.iter().any(|file| file.path == path.value) => {
                let message = format!("`{}` is copied as it is, and is no chapter", shorten(&path.value));
                Diagnostic::error("chapter-missing", message).hint("a chapter's name ends in `.md`")
            }
            None => chapter_missing(path, self.chapters.iter().map(|chapter| &*chapter.parsed.path)),
        };
        Err(problem.at(&path.place))
    }

    /// Without a summary, lists the chapters in path order. Those of a folder with an index go one level
    /// below it.
    fn follow_paths(&mut self) {
        let parents = self.chapters.iter().filter_map(|chapter| chapter.path.strip_suffix("/index.html"));
        let parents: HashSet<_> = parents.map(String::from).collect();
        for index in 0..self.chapters.len() {
            let path = &self.chapters[index].path;
            let own = path.strip_suffix("/index.html").unwrap_or(path);
            let depth = site_path::folders_of(own).filter(|folder| parents.contains(*folder)).count();
            match path.as_str() {
                "404.html" => {}
                "index.html" => self.push(title_of(&self.chapters[index]), None, Some(index)),
                _ => self.push(title_of(&self.chapters[index]), Some(depth), Some(index)),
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
            let chapter = &mut self.chapters[index];
            (chapter.number, chapter.is_listed) = (number.clone(), true);
            if chapter.title.is_empty() {
                chapter.title = label.clone();
            }
            self.order.push(index);
            self.order.len() - 1
        });
        self.entries.push(Entry::Chapter { label, number, depth: depth.unwrap_or(0), chapter: position });
    }

    fn finish(self) -> (Vec<Entry>, Vec<Chapter>) {
        let titled = self.chapters.into_iter().map(|it| Chapter { title: title_of(&it), ..it });
        let mut rest: Vec<_> = titled.map(Some).collect();
        let mut chapters: Vec<_> = self.order.iter().filter_map(|&index| rest[index].take()).collect();
        chapters.extend(rest.into_iter().flatten());
        (self.entries, chapters)
    }
}

/// A chapter without a title goes by its first heading, or else by its file's name.
fn title_of(chapter: &Chapter) -> String {
    let heading = chapter.parsed.headings.first().map_or("", |heading| &heading.text);
    let file = chapter.path.trim_end_matches(".html").trim_end_matches("/index");
    let title = [&chapter.title, heading].into_iter().find(|title| !title.is_empty());
    title.unwrap_or(site_path::file_name(file)).into()
}
