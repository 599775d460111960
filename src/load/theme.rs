//! The built-in `templates/` and `static/`, with a site's own files laid over them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::Words;
use crate::diagnostic::Report;
use crate::text::Text;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static STATIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/static");

#[derive(Debug, Default)]
pub struct Theme {
    /// By path below `templates/`.
    pub templates: BTreeMap<String, Arc<Text>>,
    /// By path below `static/`. Only the built-in names: a site's other files there are simply copied.
    pub assets: BTreeMap<String, Cow<'static, [u8]>>,
    pub extra_css: Vec<ExtraFile>,
    pub extra_js: Vec<ExtraFile>,
    pub logo: Option<ExtraFile>,
    pub favicon: Option<ExtraFile>,
    /// By path below `templates/`, the built-in ones first.
    word_files: Vec<(String, Arc<Text>)>,
}

/// A file that a setting names.
#[derive(Debug)]
pub struct ExtraFile {
    /// Where a plain copy would be published. A stylesheet must stay in that folder, for its relative URLs.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Theme {
    pub fn built_in() -> Self {
        let mut theme = Self::default();
        for (path, bytes) in embedded(&TEMPLATES) {
            let text = Text::new(format!("templates/{path}"), &String::from_utf8_lossy(bytes));
            theme.add_template(path, text);
        }
        theme.assets = embedded(&STATIC).into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
        theme
    }

    pub fn words(&self, language: &str, report: &Report) -> Words {
        Words::gather(language, &self.word_files, report)
    }

    fn add_template(&mut self, path: String, text: Arc<Text>) {
        if path.starts_with("words/") {
            self.word_files.push((path, text));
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
