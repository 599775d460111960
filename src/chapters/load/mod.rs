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
pub use settings_file::{SETTINGS_FILE, apply_settings_file, encoded_base, language_tag, toml_problem};
pub use site::LoadedSite;
pub use theme::{ExtraFile, MadeFile, Theme};
pub use words::Words;

use crate::base::diagnostic::{Diagnostic, Report, Severity};
use crate::base::disk::{Disk, is_visible};
use crate::base::site_path;

pub fn load(disk: &Disk, report: &Report) -> Option<LoadedSite> {
    let mut settings = Settings::default();
    apply_settings_file(&mut settings, disk, report)?;
    let folder = settings.content.clone();
    let (mut names, ignored) = list_content(&folder, &[], is_visible, disk, report);
    names.retain(|name| !settings.guard.claims(&folder, name));
    let files = ContentFiles::by_name(names, &settings);
    let (editions, copied_files) = split_by_language(&folder, &files, &settings, disk, report);
    let mut site = LoadedSite { settings, theme: Theme::built_in(), editions, copied_files, folder, ignored };
    let LoadedEdition { chapters, summary, .. } = &site.editions[0];
    if chapters.is_empty() && !site.settings.guard.patterns.is_empty() {
        // Nothing is published, and any `templates/` or `static/` here belongs to another program.
        return Some(LoadedSite { ignored: Vec::new(), copied_files: Vec::new(), ..site });
    }
    if chapters.is_empty() && (summary.is_none() || site.ignored.is_empty()) && !report.has(Severity::Error) {
        report.add(no_chapter(&site, disk));
        return None;
    }
    site.copied_files.extend(site.theme.overlay(disk, report));
    site.theme.add_extras(&site.settings.theme_files, &site.copied_files, disk, report);
    check_links_stay_inside(&site, disk, report);
    Some(site)
}

fn no_chapter(LoadedSite { folder, ignored, .. }: &LoadedSite, disk: &Disk) -> Diagnostic {
    let first = site_path::join(folder, "index.md");
    Diagnostic::error(
        "site-empty",
        format!("there is no chapter in `{}`", disk.root().join(folder).display()),
    )
    .detail(ignored.first().map(|name| format!("git ignores `{name}`, so that is left out")))
    .in_file(if folder.is_empty() { SETTINGS_FILE } else { folder })
    .hint(format!("write {first}, name the site's folder, or start a site with `kaisetsu init`"))
}
