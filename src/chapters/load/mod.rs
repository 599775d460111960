//! The load stage. It reads a site's folder into a `LoadedSite`, and parses nothing but the settings.

mod conflicts;
mod content;
mod guard;
mod host;
mod language;
mod loaded;
mod repository;
mod settings;
mod settings_file;
mod site;
mod submodule;
mod theme;
mod words;

pub use content::{
    ContentFiles, chapter, check_links_stay_inside, copied_file, edition_of, list_content, split_by_language,
};
pub use language::has_right_to_left;
pub use loaded::{CopiedFile, LOCK_FILE, LoadedChapter, LoadedEdition, SUMMARY_FILE};
pub use repository::Repository;
pub use settings::{CONTENT_FOLDER, Localized, Review, Settings, ThemeFiles};
pub use settings_file::{SETTINGS_FILE, apply_settings_file, is_language_tag, toml_problem};
pub use site::LoadedSite;
pub use theme::{ExtraFile, MadeFile, Theme};
pub use words::Words;

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::disk::{Disk, is_visible};

pub fn load(disk: &Disk, report: &Report) -> Option<LoadedSite> {
    let mut settings = Settings::default();
    apply_settings_file(&mut settings, disk, report)?;
    let folder = &settings.content;
    let (names, ignored) = list_content(folder, &[], is_visible, disk, report);
    let names = names.into_iter().filter(|name| !settings.guard.claims(folder, name)).collect();
    let files = ContentFiles::by_name(names, &settings);
    let (editions, mut copied_files) = split_by_language(folder, &files, &settings, disk, report);
    if editions[0].chapters.is_empty() && !settings.guard.patterns.is_empty() {
        // Nothing is published, and any `templates/` or `static/` here belongs to another program.
        return Some(LoadedSite {
            folder: folder.clone(),
            settings,
            theme: Theme::built_in(),
            editions,
            ignored: Default::default(),
            copied_files: Vec::new(),
        });
    }
    if editions[0].chapters.is_empty()
        && editions[0].summary.as_ref().is_none_or(|_| ignored.is_empty())
        && !report.has(crate::base::diagnostic::Severity::Error)
    {
        let message = format!("there is no chapter in `{}`", disk.root().join(folder).display());
        let first = crate::base::site_path::join(folder, "index.md");
        let hint = format!("write {first}, name the site's folder, or start a site with `kaisetsu init`");
        let place = if folder.is_empty() { SETTINGS_FILE } else { folder };
        let ignored = ignored.first().map(|name| format!("git ignores `{name}`, so that is left out"));
        report.add(Diagnostic::error("site-empty", message).detail(ignored).in_file(place).hint(hint));
        return None;
    }
    let mut theme = Theme::built_in();
    copied_files.extend(theme.overlay(disk, report));
    theme.add_extras(&settings.theme_files, &copied_files, disk, report);
    let loaded_site = LoadedSite { folder: folder.clone(), settings, theme, editions, copied_files, ignored };
    check_links_stay_inside(&loaded_site, disk, report);
    Some(loaded_site)
}
