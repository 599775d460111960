//! Takes the theme's JavaScript files, with any that the site replaced, and returns one plain script for each
//! folder.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::site_path;
use crate::base::text::Text;
use crate::chapters::load::Theme;
use crate::figures::runners::javascript::bundle::{Files, Mistake, bundle};

/// What wasm-bindgen generates to load the wasm and call it.
const GLUE: &str = "wasm/calc.js";
const TRACE_GLUE: &str = "wasm/trace.js";

pub struct Scripts<'a> {
    /// By path below `static/`.
    texts: BTreeMap<&'a str, Arc<Text>>,
    cache: &'a Cache,
    report: &'a Report,
}

impl<'a> Scripts<'a> {
    pub fn new(theme: &'a Theme, cache: &'a Cache, report: &'a Report) -> Self {
        let files = theme.assets.iter().filter(|(path, _)| path.ends_with(".js"));
        let text = |path, bytes| Text::new(format!("static/{path}"), &String::from_utf8_lossy(bytes));
        let texts = files.map(|(path, bytes)| (path.as_str(), text(path, bytes))).collect();
        Self { texts, cache, report }
    }

    /// The script of every page.
    pub fn site(&self) -> Vec<u8> {
        self.of_folder("js", None)
    }

    pub fn search(&self) -> Vec<u8> {
        self.of_folder("js/search", None)
    }

    /// A small script that fetches the search script, published at `path`, once the reader wants it.
    pub fn search_opener(&self, path: &str) -> Vec<u8> {
        let address = format!("export const SEARCH_SCRIPT = {};", json!(site_path::file_name(path)));
        self.of_folder("js/search/opener", Some(("js/search/opener/address.js", &address)))
    }

    pub fn calculators(&self) -> Vec<u8> {
        // It is generated as a plain script that declares `wasm_bindgen`.
        self.of_folder("js/calc", Some((GLUE, &format!("export {}", self.texts[GLUE].body))))
    }

    /// `wasm` has the paths of the viewer's wasm, and of the same as a script.
    pub fn traces(&self, wasm: &[String; 2]) -> Vec<u8> {
        let names = json!(wasm.each_ref().map(|path| site_path::file_name(path)));
        let glue = format!("export const FILES = {names}; export {}", self.texts[TRACE_GLUE].body);
        self.of_folder("js/trace", Some((TRACE_GLUE, &glue)))
    }

    /// A small script that fetches the script of traces, published at `path`, once the reader uses one.
    pub fn trace_opener(&self, path: &str) -> Vec<u8> {
        let address = format!("export const TRACE_SCRIPT = {};", json!(site_path::file_name(path)));
        self.of_folder("js/trace/opener", Some(("js/trace/opener/address.js", &address)))
    }

    /// The script of the `generated` file, which is a path and a text, and then of the `main.js` in `folder`.
    fn of_folder(&self, folder: &str, generated: Option<(&str, &str)>) -> Vec<u8> {
        let mut files: Files = self.texts.iter().map(|(path, text)| (*path, text.body.as_str())).collect();
        files.extend(generated);
        let main = format!("{folder}/main.js");
        let entries: Vec<_> = generated.map(|(path, _)| path).into_iter().chain([&*main]).collect();
        let script = self.cache.remember(("theme script", &entries, &files), || bundle(&entries, &files));
        script.map_err(|mistake| self.report.add(self.problem(mistake))).unwrap_or_default().into()
    }

    /// A warning and not an error, because every page can be read without its scripts.
    fn problem(&self, Mistake { path, span, message }: Mistake) -> Diagnostic {
        Diagnostic::warning("script-invalid", format!("cannot read this script: {message}"))
            .at(&self.texts[path.as_str()].place(span))
            .hint("correct it, or delete it to get the built-in one; until then, pages lack all the scripts of its folder")
    }
}
