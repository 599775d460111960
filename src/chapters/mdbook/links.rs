//! Mends the links and images in Markdown that is included from another folder. Takes a parsed chapter, and
//! rewrites those that would lead nowhere.
//!
//! mdBook reads every link from the chapter's folder, and so do we at first. If nothing is there, we read it
//! from the folder of its own file, as an editor or a code host does.

use std::collections::{BTreeMap, HashSet};

use crate::base::disk::Disk;
use crate::base::site_path;
use crate::base::sync::Mutex;
use crate::chapters::load::{CopiedFile, Settings};
use crate::chapters::parse::ParsedChapter;

/// Where images from outside `src` are published, by their path from `source_root`.
const IMAGE_FOLDER: &str = "included";

pub struct Links<'a> {
    pub settings: &'a Settings,
    src: &'a str,
    disk: &'a Disk,
    /// The pages and files that the book publishes.
    published: HashSet<String>,
    /// The name of each image from outside `src`, by its output path.
    images: Mutex<BTreeMap<String, String>>,
}

/// The output paths of a book's pages and files, from the paths of its chapters.
pub fn published<'a>(
    chapters: impl Iterator<Item = &'a str>,
    copied_files: &[CopiedFile],
    settings: &Settings,
) -> HashSet<String> {
    let published = chapters
        .map(site_path::page_of)
        .chain(copied_files.iter().map(|file| file.path.clone()))
        .chain(settings.redirects.iter().map(|(from, _)| from.value.clone()))
        .chain(["index.html".into(), "print.html".into()]);
    published.map(|path| site_path::composed(&path)).collect()
}

impl<'a> Links<'a> {
    pub fn new(published: HashSet<String>, settings: &'a Settings, src: &'a str, disk: &'a Disk) -> Self {
        Self { settings, src, disk, published, images: Mutex::default() }
    }

    /// The images from outside `src` that the mended links lead to.
    pub fn into_images(self) -> Vec<CopiedFile> {
        self.images.into_inner().into_iter().map(|(path, name)| CopiedFile { name, path }).collect()
    }

    pub fn mend(&self, chapter: &mut ParsedChapter) {
        let own_folder = site_path::folder(&chapter.name);
        for index in 0..chapter.links.len() {
            let link = &chapter.links[index];
            let folder = site_path::folder(&link.place.text.name);
            let (written, rest) = site_path::split_url(&link.value);
            if folder == own_folder || written.is_empty() || written.starts_with('/') || written.contains(':')
            {
                continue;
            }
            let written = site_path::decode(written);
            if self.is_published(&site_path::join(site_path::folder(&chapter.path), &written)) {
                continue;
            }
            if let Some(url) = self.url_of(&site_path::join(folder, &written), &chapter.path) {
                chapter.links[index].value = url + rest;
            }
        }
    }

    /// The URL, from a chapter, of a file that is named from the book's folder.
    fn url_of(&self, name: &str, chapter: &str) -> Option<String> {
        let path = self.disk.path_between(self.src, name);
        if self.is_published(&path) {
            return Some(site_path::url(chapter, &path));
        }
        let settings = self.settings;
        let (file, root) =
            (self.disk.real_path(name).ok()?, self.disk.real_path(&settings.source_root).ok()?);
        if !file.starts_with(&root) {
            return None;
        }
        let is_image = mime_guess::from_path(name).first().is_some_and(|kind| kind.type_() == "image");
        if !is_image || !file.is_file() {
            return settings.repository.as_ref()?.file_url(name, None, None);
        }
        let path = format!("{IMAGE_FOLDER}/{}", site_path::relative_name(&file, &root));
        self.images.lock().insert(path.clone(), name.into());
        Some(site_path::url(chapter, &path))
    }

    fn is_published(&self, path: &str) -> bool {
        let is_page = site_path::is_markdown(path) || path.ends_with(".html");
        let page = if is_page { site_path::page_of(path) } else { site_path::join(path, "index.html") };
        [path, &page].into_iter().any(|path| self.published.contains(&site_path::composed(path)))
    }
}
