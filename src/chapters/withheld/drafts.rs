//! Takes a site, and removes each chapter with `draft: true`: its translations, its entries in the contents, the
//! files that it alone uses, and its problems.

use std::collections::HashSet;
use std::sync::Arc;

use super::linked::{linked_files, seen_from};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::disk::Disk;
use crate::base::site_path::{self, composed};
use crate::chapters::load::{CopiedFile, LoadedSite};
use crate::chapters::parse::{ParsedChapter, ParsedEdition, SummaryEntry};

pub fn leave_out_drafts(site: &mut LoadedSite, editions: &mut [ParsedEdition], disk: &Disk, report: &Report) {
    if !editions.iter().flat_map(|edition| &edition.chapters).any(|chapter| chapter.front.is_draft) {
        return;
    }
    let page = |path: &str| composed(&site_path::page_of(path));
    let pages = |is_draft: bool| -> HashSet<_> {
        editions[0]
            .chapters
            .iter()
            .filter(|it| it.front.is_draft == is_draft)
            .map(|it| page(&it.path))
            .collect()
    };
    let (withheld, published) = (pages(true), pages(false));
    let mut drafts = Vec::new();
    for edition in &mut *editions {
        let is_draft = |it: &mut Arc<ParsedChapter>| it.front.is_draft || withheld.contains(&page(&it.path));
        let own: Vec<_> = edition.chapters.extract_if(.., is_draft).collect();
        // Where only the translation is a draft, the original takes its place.
        let is_gone = |path: &str| {
            let page_of_entry = page(path);
            withheld.contains(&page_of_entry)
                || !published.contains(&page_of_entry) && own.iter().any(|it| page(&it.path) == page_of_entry)
        };
        edition.summary.iter_mut().for_each(|summary| remove_entries(&mut summary.entries, is_gone));
        drafts.extend(own);
    }
    remove_their_files(site, &drafts, editions, disk);
    for draft in drafts {
        report.forget(&draft.name);
        let problem =
            Diagnostic::notice("chapter-draft", "this chapter is a draft, so only `kaisetsu serve` shows it");
        report.add(
            problem
                .in_file(&draft.name)
                .hint("to publish it, remove `draft: true` from its front matter and its original's"),
        );
    }
}

/// The entries below a removed one move up a level, and a part goes with its last entry.
fn remove_entries(entries: &mut Vec<SummaryEntry>, is_gone: impl Fn(&str) -> bool) {
    let mut kept = Vec::new();
    let (mut removed_depths, mut has_part_lost_entries) = (Vec::new(), false);
    for mut entry in entries.drain(..).map(Some).chain([None]) {
        if let Some(SummaryEntry::Chapter { path, depth, .. }) = &mut entry {
            removed_depths.retain(|removed| Some(*removed) < *depth);
            if path.as_ref().is_some_and(|path| is_gone(&path.value)) {
                removed_depths.extend(*depth);
                has_part_lost_entries = true;
                continue;
            }
            *depth = depth.map(|depth| depth - removed_depths.len());
        } else if std::mem::take(&mut has_part_lost_entries) {
            kept.pop_if(|last| matches!(last, SummaryEntry::Part(_)));
        }
        kept.extend(entry);
    }
    *entries = kept;
}

fn remove_their_files(
    site: &mut LoadedSite,
    drafts: &[Arc<ParsedChapter>],
    editions: &[ParsedEdition],
    disk: &Disk,
) {
    let used_by = |chapter: &Arc<ParsedChapter>| {
        let words = chapter.calculators.iter().flat_map(|block| &block.options).filter(|it| it.key.is_none());
        let files = words.flat_map(|word| seen_from(chapter, &word.value.value, site));
        let files: Vec<_> = files.chain(linked_files(chapter, site)).collect();
        files.into_iter().map(|file| composed(&site_path::join(&site.folder, &file)))
    };
    let mut names: HashSet<_> = drafts.iter().flat_map(used_by).collect();
    editions
        .iter()
        .flat_map(|edition| &edition.chapters)
        .flat_map(used_by)
        .for_each(|name| _ = names.remove(&name));
    let (mut unused, kept): (Vec<CopiedFile>, Vec<_>) =
        site.copied_files.drain(..).partition(|file| names.contains(&composed(&file.name)));
    site.copied_files = kept;
    // A page, stylesheet or script of the author's may load such a file too.
    let templates = site.theme.templates.values().map(|template| template.body.clone());
    let texts: Vec<_> =
        site.copied_files.iter().filter_map(|file| file.text_that_loads(disk)).chain(templates).collect();
    unused.retain(|file| texts.iter().any(|text| file.is_mentioned_in(text)));
    site.copied_files.extend(unused);
}
