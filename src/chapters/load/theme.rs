//! The built-in `templates/` and `static/`, with a site's own files laid over them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::words::WordFile;
use super::{CopiedFile, ThemeFiles, Words};
use crate::base::diagnostic::Report;
use crate::base::disk::{Disk, is_backup};
use crate::base::text::{Text, Written};
use crate::base::{limits, site_path};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static STATIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/static");

#[derive(Debug, Default)]
pub struct Theme {
    /// By path below `templates/`.
    pub templates: BTreeMap<String, Arc<Text>>,
    /// The built-in files, by path below `static/`, which a site may replace. Its other files there are just
    /// copied.
    pub assets: BTreeMap<String, Cow<'static, [u8]>>,
    pub extra_css: Vec<ExtraFile>,
    pub extra_js: Vec<ExtraFile>,
    pub logo: Option<ExtraFile>,
    pub favicon: Option<ExtraFile>,
    pub made_files: Vec<MadeFile>,
    built_in_words: Vec<WordFile>,
    own_words: Vec<WordFile>,
}

/// A file that a setting names.
#[derive(Debug)]
pub struct ExtraFile {
    /// Where a plain copy would be published. A stylesheet must stay in that folder, for its relative URLs.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// A file whose content a setting gives, such as a book's `CNAME`.
#[derive(Debug)]
pub struct MadeFile {
    pub path: String,
    pub bytes: Vec<u8>,
    /// The name of the settings file.
    pub origin: String,
}

impl Theme {
    pub fn built_in() -> Self {
        let mut theme = Self::default();
        for (path, bytes) in embedded(&TEMPLATES) {
            let text = Text::new(format!("templates/{path}"), &String::from_utf8_lossy(bytes));
            theme.add_template(path, text, true);
        }
        theme.assets = embedded(&STATIC).into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
        theme
    }

    /// Lays the site's `templates/` and `static/` over the theme, and returns the files that replace nothing.
    pub fn overlay(&mut self, disk: &Disk, report: &Report) -> Vec<CopiedFile> {
        for path in disk.files_below("templates", report).into_iter().filter(|path| !is_backup(path)) {
            if let Some(text) = report.keep(disk.text(&format!("templates/{path}"))) {
                self.add_template(path, text, false);
            }
        }
        let mut others = Vec::new();
        for path in disk.files_below("static", report) {
            let name = format!("static/{path}");
            match self.assets.get_mut(&path) {
                Some(asset) => {
                    report.keep(disk.refuse_lfs_pointer(&name));
                    let own = report.keep(disk.bytes(&name, limits::TEXT_BYTES)).unwrap_or_default();
                    if **asset != *own {
                        *asset = own.into();
                    }
                }
                None => others.push(CopiedFile { name, path }),
            }
        }
        others
    }

    pub fn add_extras(&mut self, named: &ThemeFiles, copied: &[CopiedFile], disk: &Disk, report: &Report) {
        let read = |name: &Written<String>| {
            let bytes = disk.bytes(&name.value, limits::TEXT_BYTES).map_err(|problem| {
                problem.at(&name.place).hint("the path starts at the folder that holds this file")
            });
            let path = match copied.iter().find(|file| file.name == name.value) {
                Some(file) => &file.path,
                None if site_path::leaves_root(&name.value) => site_path::file_name(&name.value),
                None => &name.value,
            };
            Some(ExtraFile { path: path.into(), bytes: report.keep(bytes)? })
        };
        self.extra_css = named.extra_css.iter().filter_map(read).collect();
        self.extra_js = named.extra_js.iter().filter_map(read).collect();
        self.logo = named.logo.as_ref().and_then(read);
        self.favicon = named.favicon.as_ref().and_then(read);
    }

    pub fn words(&self, language: &str, report: &Report) -> Words {
        Words::gather_with_own(language, &self.built_in_words, &self.own_words, &self.templates, report)
    }

    fn add_template(&mut self, path: String, text: Arc<Text>, is_built_in: bool) {
        if path.starts_with("words/") {
            let files = if is_built_in { &mut self.built_in_words } else { &mut self.own_words };
            files.push((path, text));
        } else {
            self.templates.insert(path, text);
        }
    }
}

fn embedded(folder: &'static Dir) -> BTreeMap<String, &'static [u8]> {
    let files =
        folder.files().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    files.chain(folder.dirs().flat_map(embedded)).collect()
}
