//! The files of the content folder in; chapters by language, and the files to copy, out.

use rayon::prelude::*;

use super::{CopiedFile, Disk, Manuscript, Project, SETTINGS_FILE, Settings, Shelf};
use crate::diagnostic::{Diagnostic, Report};
use crate::site_path;
use crate::text::Passage;

/// `files` are relative to `folder`.
pub fn split_by_language(
    folder: &str,
    files: &[String],
    settings: &Settings,
    disk: &Disk,
    report: &Report,
) -> (Vec<Shelf>, Vec<CopiedFile>) {
    let languages = std::iter::once(&settings.language).chain(&settings.translations);
    let mut shelves: Vec<_> = languages
        .map(|language| Shelf { language: language.clone(), summary: None, manuscripts: Vec::new() })
        .collect();
    let (markdown, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| site_path::is_markdown(file));
    let texts: Vec<_> =
        markdown.par_iter().map(|file| report.keep(disk.text(&site_path::join(folder, file)))).collect();
    for (file, text) in markdown.into_iter().zip(texts) {
        let Some(text) = text else { continue };
        let (shelf, path) =
            translation_of(file, settings).map_or((0, &**file), |(index, path)| (index + 1, path));
        if path.eq_ignore_ascii_case("SUMMARY.md") {
            shelves[shelf].summary = Some(text);
        } else {
            let name = text.name.clone();
            let manuscript = Manuscript { path: path.into(), name, text: Passage::whole(&text), title: None };
            shelves[shelf].manuscripts.push(manuscript);
        }
    }
    for Shelf { language, .. } in shelves[1..].iter().filter(|shelf| shelf.manuscripts.is_empty()) {
        let message =
            format!("`{folder}/{language}/` has no chapter, so that whole translation shows the original");
        let hint = "`translations` names folders, by language tags such as \"ja\"";
        report.add(Diagnostic::notice("translation-empty", message).in_file(SETTINGS_FILE).hint(hint));
    }
    let copy = |file: &String| {
        let path = translation_of(file, settings)
            .map_or_else(|| file.clone(), |(index, path)| format!("{}/{path}", settings.translations[index]));
        CopiedFile { name: site_path::join(folder, file), path }
    };
    (shelves, others.into_iter().map(copy).collect())
}

/// Which translation a file belongs to, and its path there.
fn translation_of<'a>(file: &'a str, settings: &Settings) -> Option<(usize, &'a str)> {
    let (top, rest) = file.split_once('/')?;
    Some((settings.translations.iter().position(|language| language.eq_ignore_ascii_case(top))?, rest))
}

/// A symbolic link must not publish a file from elsewhere on the machine.
pub fn check_links_stay_inside(project: &Project, disk: &Disk, report: &Report) {
    let source_root = disk.real_path(&project.settings.source_root).unwrap_or_else(|_| disk.root().into());
    let chapters = project.shelves.iter().flat_map(|shelf| &shelf.manuscripts).map(|chapter| &chapter.name);
    let theme_files = project.settings.theme_files.all().map(|file| &file.value);
    for name in chapters.chain(project.copied_files.iter().map(|file| &file.name)).chain(theme_files) {
        if disk
            .real_path(name)
            .is_ok_and(|real| !real.starts_with(disk.root()) && !real.starts_with(&source_root))
        {
            let message = format!("`{name}` leads outside the site's folder and `source_root`");
            let hint = "copy the file here, or set `source_root` to a folder that holds it";
            report.add(Diagnostic::error("source-outside-root", message).in_file(name).hint(hint));
        }
    }
}
