//! The load stage. It reads a site's folder into a `LoadedSite`, and parses nothing but the settings.

mod conflicts;
mod content;
mod host;
mod language;
mod repository;
mod settings;
mod settings_file;
mod submodule;
mod theme;
mod words;

use std::sync::Arc;

pub use content::{ContentFiles, chapter, check_links_stay_inside, files_beside_settings, split_by_language};
pub use language::has_right_to_left;
pub use repository::Repository;
pub use settings::{CONTENT_FOLDER, Localized, Review, Settings, ThemeFiles};
pub use settings_file::{SETTINGS_FILE, apply_settings_file, is_language_tag, toml_problem};
pub use theme::{ExtraFile, MadeFile, Theme};
pub use words::Words;

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::disk::{Disk, is_visible};
use crate::base::text::{Passage, Text};

pub const LOCK_FILE: &str = "kaisetsu.lock";
pub const SUMMARY_FILE: &str = "SUMMARY.md";

pub struct LoadedSite {
    pub settings: Settings,
    pub theme: Theme,
    /// The original language first.
    pub editions: Vec<LoadedEdition>,
    pub copied_files: Vec<CopiedFile>,
}

/// An edition is the site in one language. At this stage it is only the text of its files.
pub struct LoadedEdition {
    pub language: String,
    pub summary: Option<Arc<Text>>,
    pub chapters: Vec<LoadedChapter>,
}

/// A chapter's Markdown.
pub struct LoadedChapter {
    /// Relative to its language's folder.
    pub path: String,
    /// Relative to the site's folder.
    pub name: String,
    pub text: Passage,
    /// Overrides the title that the text gives.
    pub title: Option<String>,
}

/// A file that is published as it is.
#[derive(Clone, Debug)]
pub struct CopiedFile {
    /// Relative to the site's folder.
    pub name: String,
    /// Relative to the output folder.
    pub path: String,
}

pub fn load(disk: &Disk, report: &Report) -> Option<LoadedSite> {
    let mut settings = Settings::default();
    apply_settings_file(&mut settings, disk, report)?;
    let folder = &settings.content;
    let names = match folder.is_empty() {
        true => files_beside_settings(disk, &[], is_visible, report),
        false => disk.files_below(folder, report),
    };
    let files = ContentFiles::by_name(names, &settings);
    let (editions, mut copied_files) = split_by_language(folder, &files, &settings, disk, report);
    if editions[0].chapters.is_empty() && !report.has(crate::base::diagnostic::Severity::Error) {
        let message = format!("there is no chapter in `{}`", disk.root().join(folder).display());
        let first = crate::base::site_path::join(folder, "index.md");
        let hint = format!("write {first}, name the site's folder, or start a site with `kaisetsu init`");
        let place = if folder.is_empty() { SETTINGS_FILE } else { folder };
        report.add(Diagnostic::error("site-empty", message).in_file(place).hint(hint));
        return None;
    }
    let mut theme = Theme::built_in();
    copied_files.extend(theme.overlay(disk, report));
    theme.add_extras(&settings.theme_files, &copied_files, disk, report);
    let loaded_site = LoadedSite { settings, theme, editions, copied_files };
    check_links_stay_inside(&loaded_site, disk, report);
    Some(loaded_site)
}
