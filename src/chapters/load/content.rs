//! Sorts the content folder by language. Takes its files, and returns each edition's chapters and the files
//! to copy.

use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::conflicts::check_conflict_markers;
use super::{
    CopiedFile, LOCK_FILE, LoadedChapter, LoadedEdition, LoadedSite, SETTINGS_FILE, SUMMARY_FILE, Settings,
};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::disk::{Disk, is_visible};
use crate::base::site_path;
use crate::base::text::Text;

/// Relative to the content folder, in all languages.
pub struct ContentFiles {
    pub summaries: Vec<String>,
    pub chapters: Vec<String>,
    pub copied: Vec<String>,
}

impl ContentFiles {
    /// Sorts files by their names. A `summary.md` counts as the summary too, unless `SUMMARY.md` stands
    /// beside it.
    pub fn by_name(files: Vec<String>, settings: &Settings) -> Self {
        let (markdown, copied): (Vec<_>, _) =
            files.into_iter().partition(|file| site_path::is_markdown(file));
        let is_summary = |file: &String| {
            let in_capitals = site_path::join(site_path::folder(file), SUMMARY_FILE);
            edition_of(file, settings).1.eq_ignore_ascii_case(SUMMARY_FILE)
                && (*file == in_capitals || !markdown.contains(&in_capitals))
        };
        let (summaries, chapters) = markdown.iter().cloned().partition(is_summary);
        Self { summaries, chapters, copied }
    }
}

/// The files of the chapters' folder, and then the files and folders that were left out because git ignores them.
/// `is_wanted` is asked about each name, and `others` are left out if that folder is the site's own.
pub fn list_content(
    folder: &str,
    others: &[&str],
    is_wanted: fn(&str) -> bool,
    disk: &Disk,
    report: &Report,
) -> (Vec<String>, Vec<String>) {
    let ignored = disk.ignored_below(folder);
    let list = |folder: &str| disk.chosen_files_below(folder, is_wanted, &ignored, report);
    let files_of = |name: String| match disk.is_folder(&name) {
        is_folder if ignored.has(&disk.root().join(&name), is_folder) => Vec::new(),
        true => list(&name).iter().map(|file| format!("{name}/{file}")).collect(),
        false => vec![name],
    };
    let files = match folder {
        "" => names_beside_settings(disk, others).into_iter().flat_map(files_of).collect(),
        _ => list(folder),
    };
    // The contents say what is published, so they count even if a script writes them.
    let is_summary = |name: &String| site_path::file_name(name) == SUMMARY_FILE;
    let (summaries, ignored): (Vec<_>, _) = ignored.into_found().into_iter().partition(is_summary);
    ([files, summaries].concat(), ignored)
}

/// This leaves out what is no content: the settings, the lock, the theme, hidden files and any output folder.
fn names_beside_settings(disk: &Disk, others: &[&str]) -> Vec<String> {
    let ours =
        ["public", "static", "templates", "kaisetsu-recorded", "kaisetsu-wasm", SETTINGS_FILE, LOCK_FILE];
    let is_output = |name: &str| disk.names_in(name).iter().any(|inside| inside.starts_with(".kaisetsu-"));
    let is_content =
        |name: &str| is_visible(name) && !ours.contains(&name) && !others.contains(&name) && !is_output(name);
    disk.names_at_top().into_iter().filter(|name| is_content(name)).collect()
}

pub fn split_by_language(
    folder: &str,
    files: &ContentFiles,
    settings: &Settings,
    disk: &Disk,
    report: &Report,
) -> (Vec<LoadedEdition>, Vec<CopiedFile>) {
    let languages = std::iter::once(&settings.language).chain(&settings.translations);
    let mut editions: Vec<_> = languages
        .map(|language| LoadedEdition { language: language.clone(), summary: None, chapters: Vec::new() })
        .collect();
    let bounds = Bounds::of(settings, disk);
    let read = |file: &String| bounds.read(&site_path::join(folder, file), report);
    for file in &files.summaries {
        editions[edition_of(file, settings).0].summary = read(file);
    }
    let texts: Vec<_> = files.chapters.par_iter().filter_map(|file| Some((file, read(file)?))).collect();
    for (file, text) in texts {
        let (edition, path) = edition_of(file, settings);
        editions[edition].chapters.push(LoadedChapter::new(path, &text));
    }
    for LoadedEdition { language, .. } in editions[1..].iter().filter(|edition| edition.chapters.is_empty()) {
        let message =
            format!("`{folder}/{language}/` has no chapter, so that whole translation shows the original");
        let hint = "`translations` names folders, by language tags such as \"ja\"";
        report.add(Diagnostic::notice("translation-empty", message).in_file(SETTINGS_FILE).hint(hint));
    }
    (editions, files.copied.iter().map(|file| copied_file(folder, file, settings)).collect())
}

pub fn copied_file(folder: &str, file: &str, settings: &Settings) -> CopiedFile {
    let path = match edition_of(file, settings) {
        (0, _) => file.into(),
        (edition, path) => format!("{}/{path}", settings.translations[edition - 1]),
    };
    CopiedFile { name: site_path::join(folder, file), path }
}

/// Reads one chapter. `name` starts at the site's folder, and `path` at the folder of its language.
pub fn chapter(
    name: &str,
    path: &str,
    settings: &Settings,
    disk: &Disk,
    report: &Report,
) -> Option<LoadedChapter> {
    Some(LoadedChapter::new(path, &Bounds::of(settings, disk).read(name, report)?))
}

/// The index of a file's edition, and its path there.
pub fn edition_of<'a>(file: &'a str, settings: &Settings) -> (usize, &'a str) {
    let (top, rest) = file.split_once('/').unwrap_or_default();
    let translation = settings.translations.iter().position(|language| language.eq_ignore_ascii_case(top));
    translation.map_or((0, file), |index| (index + 1, rest))
}

/// Reports each copied file, and each file that a setting names, which is a link out of the site. Chapters
/// are checked earlier, before they are read.
pub fn check_links_stay_inside(loaded_site: &LoadedSite, disk: &Disk, report: &Report) {
    let bounds = Bounds::of(&loaded_site.settings, disk);
    let theme_files = loaded_site.settings.theme_files.all().map(|file| &file.value);
    for name in loaded_site.copied_files.iter().map(|file| &file.name).chain(theme_files) {
        report.keep(bounds.check(name));
    }
}

/// A symbolic link must not publish a file from elsewhere on the machine.
struct Bounds<'a> {
    disk: &'a Disk,
    source_root: PathBuf,
}

impl<'a> Bounds<'a> {
    fn of(settings: &Settings, disk: &'a Disk) -> Self {
        let source_root = disk.real_path(&settings.source_root).unwrap_or_else(|_| disk.root().into());
        Self { disk, source_root }
    }

    /// A file that may not be read gives an empty text, or it would be reported as missing as well.
    fn read(&self, name: &str, report: &Report) -> Option<Arc<Text>> {
        match report.keep(self.check(name)) {
            Some(()) => report.keep(self.disk.text(name)).inspect(|text| {
                report.keep(check_conflict_markers(text));
            }),
            None => Some(Text::new(name, "")),
        }
    }

    fn check(&self, name: &str) -> Result<(), Diagnostic> {
        let is_outside =
            |real: PathBuf| !real.starts_with(self.disk.root()) && !real.starts_with(&self.source_root);
        if !self.disk.real_path(name).is_ok_and(is_outside) {
            return Ok(());
        }
        let message = format!("`{name}` leads outside the site's folder and `source_root`");
        let hint = "copy the file here, or set `source_root` to a folder that holds it";
        Err(Diagnostic::error("source-outside-root", message).in_file(name).hint(hint))
    }
}
