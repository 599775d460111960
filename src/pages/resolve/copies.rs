//! Decides which files are copied to the output. Takes a site with its links resolved. Drops the backups,
//! calculator files and data that nothing links to, and adds the site's own stylesheets and scripts to its theme.

use std::collections::HashSet;

use pulldown_cmark::Event;

use super::{Chapter, Site, Target};
use crate::base::diagnostic::Report;
use crate::base::disk::{Disk, is_backup};
use crate::base::{limits, site_path};
use crate::chapters::load::{CopiedFile, ExtraFile};
use crate::chapters::parse::Node;
use crate::sources::files::Sources;

pub fn settle(site: &mut Site, sources: &Sources, report: &Report) {
    let disk = sources.disk;
    let data = site.chapters().flat_map(|chapter| &chapter.calculators.data_files);
    let data: HashSet<_> = data.map(|(path, _)| site_path::composed(&sources.name_of(path))).collect();
    let linked: HashSet<_> = site.chapters().flat_map(|it| &it.links).filter_map(path_of).collect();
    let mut inputs = HashSet::new();
    for edition in &site.editions {
        inputs.extend(edition.chapters.iter().flat_map(|it| calculator_files(&edition.prefix, it)));
    }
    let is_published = |file: &&CopiedFile| {
        let is_input = inputs.contains(&site_path::composed(&file.path))
            || data.contains(&site_path::composed(&file.name));
        let is_input = is_input && !file.name.starts_with("static/");
        linked.contains(file.path.as_str()) || !is_input && !file.path.split('/').any(is_backup)
    };
    site.copied_files = site.copied_files.iter().filter(is_published).cloned().collect();
    let named = site.settings.theme_files.all().map(|file| &file.value);
    for name in site.copied_files.iter().map(|file| &file.name).chain(named) {
        report.keep(disk.refuse_lfs_pointer(name));
    }

    let [styles, scripts] = ["css", "js"].map(|kind| additions(site, kind, disk, report));
    site.theme.extra_css.splice(..0, styles);
    site.theme.extra_js.splice(..0, scripts);
}

fn path_of(target: &Target) -> Option<&str> {
    if let Target::Internal { path, .. } = target { Some(path) } else { None }
}

/// The output paths that the files named by `calc` fences would have: the translation's copy, and the original's.
fn calculator_files<'a>(prefix: &'a str, chapter: &'a Chapter) -> impl Iterator<Item = String> {
    let words =
        chapter.parsed.calculators.iter().flat_map(|block| &block.options).filter(|it| it.key.is_none());
    let names = words.map(|word| &word.value.value).filter(|name| name.to_lowercase().ends_with(".toml"));
    names.flat_map(move |name| {
        let folder = if name.starts_with('/') { "" } else { site_path::folder(&chapter.path) };
        [prefix, ""].map(|prefix| site_path::composed(&site_path::join(&format!("{prefix}{folder}"), name)))
    })
}

/// The site's new files directly in `static/css/` or `static/js/`, which every page loads like the theme's
/// own. One that the site already loads itself, perhaps in a single chapter, is left out.
fn additions(site: &Site, kind: &str, disk: &Disk, report: &Report) -> Vec<ExtraFile> {
    let (folder, extension) = (format!("static/{kind}"), format!(".{kind}"));
    let is_addition =
        |file: &&CopiedFile| site_path::folder(&file.name) == folder && file.name.ends_with(&extension);
    let mut files: Vec<_> = site.copied_files.iter().filter(is_addition).collect();
    files.retain(|file| site.settings.theme_files.all().all(|named| named.value != file.name));
    files.retain(|file| !site.chapters().flat_map(|it| &it.links).any(|it| path_of(it) == Some(&file.path)));
    let has_files = !files.is_empty();
    let mut leave_those_in = |text: &str, own_name: &str| {
        files.retain(|file| file.name == own_name || !file.is_mentioned_in(text));
        files.is_empty()
    };
    let raw_html = site.chapters().flat_map(|chapter| &chapter.parsed.body).filter_map(|node| match node {
        Node::Markdown(Event::Html(html) | Event::InlineHtml(html)) => Some(&**html),
        _ => None,
    });
    let mut texts = site.theme.templates.values().map(|template| template.body.as_str()).chain(raw_html);
    if has_files && !texts.any(|text| leave_those_in(text, "")) {
        for other in &site.copied_files {
            leave_those_in(&other.text_that_loads(disk).unwrap_or_default(), &other.name);
        }
    }
    let read = |file: &CopiedFile| {
        let bytes = report.keep(disk.bytes(&file.name, limits::TEXT_BYTES))?;
        Some(ExtraFile { path: file.path.clone(), bytes })
    };
    files.into_iter().filter_map(read).collect()
}
