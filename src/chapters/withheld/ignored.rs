//! Takes a site that was read without what git ignores. Adds the ignored files that a chapter or the contents link
//! to, and names the others in a notice.

use std::collections::HashSet;
use std::sync::Arc;

use super::linked::linked_files;
use crate::base::diagnostic::{Diagnostic, Report, list_some};
use crate::base::disk::{Disk, is_backup, is_visible};
use crate::base::site_path::{self, composed};
use crate::chapters::load::{self, LoadedSite};
use crate::chapters::parse::{OwnDialect, ParsedEdition, SummaryEntry, parse_chapter};

/// Without `adds_chapters`, as for a book, whose contents have named all its chapters, Markdown is left alone.
pub fn add_linked_files(
    site: &mut LoadedSite,
    editions: &mut [ParsedEdition],
    adds_chapters: bool,
    disk: &Disk,
    report: &Report,
) {
    if site.ignored.is_empty() {
        return;
    }
    let ignored: HashSet<_> = site.ignored.iter().map(|name| composed(name)).collect();
    let is_ignored = |file: &str| site_path::folders_of(file).chain([file]).any(|it| ignored.contains(it));
    // A draft's links publish nothing.
    let chapters =
        editions.iter().flat_map(|edition| &edition.chapters).filter(|chapter| !chapter.front.is_draft);
    let mut wanted: Vec<_> = chapters.flat_map(|chapter| linked_files(chapter, site)).collect();
    wanted.extend(listed_chapters(editions, site));
    let mut added = HashSet::new();
    while let Some(file) = wanted.pop() {
        let name = site_path::join(&site.folder, &file);
        let is_there = is_ignored(&file) && file.split('/').all(is_visible) && disk.is_file(&name);
        if !is_there || !added.insert(file.clone()) {
            continue;
        }
        let (edition, path) = load::edition_of(&file, &site.settings);
        if !site_path::is_markdown(&file) {
            site.copied_files.push(load::copied_file(&site.folder, &file, &site.settings));
        } else if adds_chapters && let Some(loaded) = load::chapter(&name, path, &site.settings, disk, report)
        {
            let chapter = parse_chapter(&loaded, &site.settings, &OwnDialect, report);
            wanted.extend(linked_files(&chapter, site).into_iter().filter(|_| !chapter.front.is_draft));
            editions[edition].chapters.push(Arc::new(chapter));
            site.editions[edition].chapters.push(loaded);
        }
    }
    load::check_links_stay_inside(site, disk, report);

    let is_left = |file: &&String| !added.contains(&composed(file)) && !is_backup(site_path::file_name(file));
    let left: Vec<_> =
        site.ignored.iter().filter(is_left).map(|it| site_path::join(&site.folder, it)).collect();
    if let Some(first) = left.first() {
        let names = list_some(left.iter().map(|name| format!("`{name}`")));
        let problem =
            Diagnostic::notice("file-ignored", format!("what git ignores is not published: {names}"));
        report.add(
            problem
                .in_file(first)
                .hint("to publish such a file, link to it from a chapter, or put it in static/"),
        );
    }
}

/// Each entry of the contents, in every language.
fn listed_chapters(editions: &[ParsedEdition], site: &LoadedSite) -> Vec<String> {
    let entries = editions.iter().flat_map(|edition| &edition.summary).flat_map(|summary| &summary.entries);
    let paths = entries.filter_map(|entry| match entry {
        SummaryEntry::Chapter { path, .. } => path.as_ref(),
        _ => None,
    });
    let folders = || site.settings.translations.iter().map(String::as_str).chain([""]);
    paths.flat_map(|path| folders().map(|folder| composed(&site_path::join(folder, &path.value)))).collect()
}
