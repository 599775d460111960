//! Publishes the theme's static files as bundles. Each is named by its content, so that browsers may keep it
//! for ever.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use base64::prelude::{BASE64_STANDARD, Engine};
use kaisetsu_calc::builds::BUILDS;
use xxhash_rust::xxh3::xxh3_64;

use super::scripts::Scripts;
use super::{accent, styles};
use crate::base::cache::Cache;
use crate::base::diagnostic::Report;
use crate::base::site_path;
use crate::chapters::load::{ExtraFile, Theme};
use crate::pages::output::{OutputFile, generated};
use crate::pages::resolve::{Chapter, Site};

/// Output paths.
pub struct Assets {
    pub style: String,
    /// The same without [`styles::SELDOM_USED`].
    short_style: String,
    pub script: String,
    pub extra_styles: Vec<String>,
    pub extra_scripts: Vec<String>,
    pub logo: Option<String>,
    pub favicon: String,
    pub search_script: Option<String>,
    pub calculators: Option<CalculatorAssets>,
    /// Like `trace_scripts`, by the name of the wasm that shows a page's traces.
    pub trace_styles: BTreeMap<&'static str, String>,
    trace_scripts: BTreeMap<&'static str, String>,
    /// By the script's text, which translations and other pages may share.
    code_scripts: HashMap<String, String>,
}

pub struct CalculatorAssets {
    pub style: String,
    pub script: String,
    /// By index in `BUILDS`: the wasm, and the same as a script, since a page at `file://` cannot fetch.
    pub builds: BTreeMap<usize, [String; 2]>,
}

impl Assets {
    /// Adds to `files` those that the site uses.
    pub fn new(site: &Site, files: &mut Vec<OutputFile>, cache: &Cache, report: &Report) -> Self {
        let theme = &site.theme;
        let scripts = Scripts::new(theme, cache, report);
        let mut publisher = Publisher(files);
        let chapters =
            || site.editions.iter().flat_map(|edition| &edition.chapters).map(|chapter| &chapter.calculators);
        let builds: Vec<_> =
            chapters().filter(|chapter| chapter.has_controls()).map(|chapter| chapter.wasm_build()).collect();
        let trace_builds: BTreeSet<_> = chapters().filter_map(|chapter| chapter.trace_wasm()).collect();
        for (name, script) in
            chapters().flat_map(|chapter| &chapter.answer_scripts).collect::<std::collections::BTreeSet<_>>()
        {
            publisher.0.push(generated(format!("assets/{name}"), script.as_bytes().to_vec(), "a recording"));
        }
        let accent = site.settings.accent.map(accent::css).unwrap_or_default();
        let math: BTreeSet<_> = site.chapters().flat_map(|chapter| &chapter.parsed.math_rules).collect();
        let own = math.into_iter().fold(accent, |css, rule| css + rule);
        let sheet = |left_out| [&styles::of_folder(theme, "css", left_out), own.as_bytes()].concat();
        Self {
            style: publisher.add("assets/site.css", sheet(&[])),
            short_style: publisher.add("assets/chapter.css", sheet(&styles::SELDOM_USED)),
            script: publisher.add("assets/site.js", scripts.site()),
            extra_styles: theme.extra_css.iter().map(|file| publisher.add_extra(file)).collect(),
            extra_scripts: theme.extra_js.iter().map(|file| publisher.add_extra(file)).collect(),
            logo: theme.logo.as_ref().map(|file| publisher.add_extra(file)),
            favicon: match &theme.favicon {
                Some(file) => publisher.add_extra(file),
                None => publisher.add("assets/favicon.svg", asset(theme, "favicon.svg").into()),
            },
            search_script: site.settings.search.then(|| {
                let search = publisher.add("assets/search.js", scripts.search());
                publisher.add("assets/open-search.js", scripts.search_opener(&search))
            }),
            calculators: (chapters().any(|chapter| chapter.has_figure()))
                .then(|| CalculatorAssets::new(theme, &scripts, &builds, &mut publisher)),
            trace_styles: (trace_builds.iter())
                .map(|&name| {
                    let left_out: &[_] = if name == "trace" { &["css/trace/pictures.css"] } else { &[] };
                    let style = styles::of_folder(theme, "css/trace", left_out);
                    (name, publisher.add(&format!("assets/{name}.css"), style))
                })
                .collect(),
            trace_scripts: (trace_builds.into_iter())
                .map(|name| {
                    let wasm = publisher.add_wasm(theme, name, "kaisetsuTraceWasm");
                    let script = publisher.add("assets/trace.js", scripts.traces(&wasm));
                    (name, publisher.add("assets/open-trace.js", scripts.trace_opener(&script)))
                })
                .collect(),
            code_scripts: (chapters().filter_map(|chapter| chapter.code_script.as_ref()))
                .map(|script| (script.clone(), publisher.add("assets/code.js", script.as_bytes().into())))
                .collect(),
        }
    }

    /// The theme's stylesheet for a chapter's page, or for a page of another kind.
    pub fn style_for(&self, chapter: Option<&Chapter>) -> &String {
        if chapter.is_none_or(styles::needs_all) { &self.style } else { &self.short_style }
    }

    /// The scripts that run the author's code on a page, in the order in which they must load.
    pub fn code_scripts(&self, chapter: &Chapter) -> impl Iterator<Item = &String> {
        let code = chapter.calculators.code_script.as_ref().map(|script| &self.code_scripts[script]);
        code.into_iter().chain(chapter.calculators.trace_wasm().map(|name| &self.trace_scripts[name]))
    }
}

impl CalculatorAssets {
    fn new(theme: &Theme, scripts: &Scripts, used: &[usize], publisher: &mut Publisher) -> Self {
        let mut builds = BTreeMap::new();
        for &index in used {
            builds
                .entry(index)
                .or_insert_with(|| publisher.add_wasm(theme, BUILDS[index].name, "kaisetsuWasm"));
        }
        Self {
            style: publisher.add("assets/calc.css", styles::of_folder(theme, "css/calc", &[])),
            script: if used.is_empty() {
                String::new()
            } else {
                publisher.add("assets/calc.js", scripts.calculators())
            },
            builds,
        }
    }
}

struct Publisher<'a>(&'a mut Vec<OutputFile>);

impl Publisher<'_> {
    /// Publishes `a/b.css` as `a/b-HASH.css`, once: the logo may also be the favicon.
    fn add(&mut self, path: &str, bytes: Vec<u8>) -> String {
        let extension = site_path::file_name(path).rsplit_once('.').map_or(0, |(_, it)| it.len() + 1);
        let (stem, extension) = path.split_at(path.len() - extension);
        let hashed = format!("{stem}-{:010x}{extension}", xxh3_64(&bytes) >> 24);
        if !self.0.iter().any(|file| file.path == hashed) {
            self.0.push(generated(&hashed, bytes, "the theme"));
        }
        hashed
    }

    /// Publishes a wasm, and the same as a script that sets the global `variable`.
    fn add_wasm(&mut self, theme: &Theme, name: &str, variable: &str) -> [String; 2] {
        let wasm = asset(theme, &format!("wasm/{name}.wasm"));
        let script = format!("globalThis.{variable} = \"{}\";\n", BASE64_STANDARD.encode(wasm));
        [
            self.add(&format!("assets/{name}.wasm"), wasm.into()),
            self.add(&format!("assets/{name}-wasm.js"), script.into()),
        ]
    }

    fn add_extra(&mut self, file: &ExtraFile) -> String {
        self.add(&file.path, file.bytes.clone())
    }
}

fn asset<'a>(theme: &'a Theme, path: &str) -> &'a [u8] {
    theme.assets.get(path).map_or(&[], |bytes| bytes)
}
