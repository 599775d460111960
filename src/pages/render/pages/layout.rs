//! The context that every page's template gets. `docs/theming.md` describes it.

use tera::{Context, Value};

use super::sections;
use crate::pages::output::{OutputFile, generated};
use crate::pages::render::Purpose;
use crate::pages::render::context::EditionContext;
use crate::pages::render::theme::{html, record};
use crate::pages::render::urls::{self, Here, NOT_FOUND};
use crate::pages::search;

pub struct Layout<'a> {
    editions: &'a [EditionContext<'a>],
    context: &'a EditionContext<'a>,
    /// Relative to the edition.
    path: &'a str,
    title: &'a str,
    variables: Context,
    /// The total length of the variables that are strings.
    size: usize,
    pub here: Here<'a>,
    pub description: Option<&'a str>,
    pub is_indexable: bool,
    pub calculators: Calculators,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calculators {
    None,
    Still,
    Live,
}

impl<'a> Layout<'a> {
    pub fn new(
        editions: &'a [EditionContext<'a>],
        context: &'a EditionContext<'a>,
        path: &'a str,
        title: &'a str,
    ) -> Self {
        let mut variables = Context::new();
        variables.insert_value("contents", html(""));
        let (here, calculators) = (context.here(path), Calculators::None);
        Self {
            editions,
            context,
            path,
            title,
            variables,
            size: 0,
            here,
            description: None,
            is_indexable: true,
            calculators,
        }
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<Value>) {
        let value = value.into();
        self.size += value.as_str().map_or(0, str::len);
        self.variables.insert_value(name, value);
    }

    /// `nested_size` is about how many bytes of HTML were `set` inside records and lists.
    pub fn finish(mut self, template: &str, origin: &str, nested_size: usize) -> OutputFile {
        let root = self.here.url("");
        self.set("root", if root.is_empty() { "./" } else { &root });
        self.set("words", self.context.words.clone());
        self.set("site", self.site());
        self.set("page", self.page());
        self.set("editions", self.editions.iter().map(|context| self.edition(context)).collect::<Vec<_>>());
        self.set("assets", self.assets());
        self.set("search", self.search());
        let bytes = self.context.shared.templates.render(template, &self.variables, self.size + nested_size);
        // A check needs only the problems, so the next page can have this memory.
        let is_kept = self.context.shared.purpose != Purpose::Check;
        generated(self.here.path, if is_kept { bytes } else { Vec::new() }, origin)
    }

    fn site(&self) -> Value {
        let (context, site) = (self.context, self.context.shared.site);
        let url = |path: &str| context.url(&self.here, path);
        let sources_url = (!site.published_sources.is_empty()).then(|| url(&context.sources_path));
        record([
            ("title", site.settings.title.get(&context.edition.language).into()),
            ("home_url", url("index.html").into()),
            ("contents_url", url(&context.contents_path).into()),
            ("print_url", url(&context.print_parts[0].path).into()),
            ("sources_url", sources_url.into()),
            ("repository_url", site.settings.repository.as_ref().map(|it| it.url.as_str()).into()),
        ])
    }

    fn page(&self) -> Value {
        let (shared, language) = (self.context.shared, self.context.edition.language.as_str());
        let description = self.description.unwrap_or(shared.site.settings.description.get(language));
        let canonical = self.absolute_url(self.context).or_else(|| self.absolute_url(&self.editions[0]));
        record([
            ("path", self.here.path.as_str().into()),
            ("title", self.title.into()),
            ("description", description.into()),
            ("language", language.into()),
            ("is_indexable", self.is_indexable.into()),
            ("canonical_url", canonical.into()),
            ("redirects", shared.redirects.of_fragments(&self.here.path).into()),
        ])
    }

    /// The same page in another edition, or else that edition's home.
    fn edition(&self, other: &EditionContext) -> Value {
        let chapters = self.context.chapter(self.path).zip(other.chapter(self.path));
        let sections =
            chapters.and_then(|((_, here), (_, there))| sections::renamed(&here.parsed, &there.parsed));
        record([
            ("language", other.edition.language.as_str().into()),
            ("name", other.edition.words.get("language.name").into()),
            ("is_current", std::ptr::eq(other, self.context).into()),
            ("url", other.url(&self.here, self.twin(other).unwrap_or("index.html")).into()),
            ("absolute_url", self.absolute_url(other).into()),
            ("sections", sections.into()),
        ])
    }

    fn twin<'b>(&'b self, other: &'b EditionContext) -> Option<&'b str> {
        match self.path {
            path if self.context.chapter(path).is_some() => other.chapter(path).map(|_| path),
            path if self.context.print_parts.iter().any(|part| part.path == path) => {
                Some(&other.print_parts[0].path)
            }
            path if path == self.context.contents_path => Some(&other.contents_path),
            path if path == self.context.sources_path => Some(&other.sources_path),
            NOT_FOUND => None,
            path => Some(path),
        }
    }

    /// The full URL of this page in another edition, for search engines. `None` for an untranslated copy.
    fn absolute_url(&self, other: &EditionContext) -> Option<String> {
        let is_copy = |path| other.chapter(path).is_some_and(|(_, chapter)| chapter.is_fallback);
        let path = self.twin(other).filter(|path| self.is_indexable && !is_copy(path))?;
        urls::absolute(&self.context.shared.site.settings, &other.path(path))
    }

    fn assets(&self) -> Value {
        let (assets, settings) = (&self.context.shared.assets, &self.context.shared.site.settings);
        let url = |path: &String| Value::from(self.here.url(path));
        let figures = assets.calculators.as_ref().filter(|_| self.calculators != Calculators::None);
        let chapter = self.context.chapter(self.path).map(|(_, chapter)| chapter);
        let trace_style = match self.calculators {
            // The print page has every chapter, and the last style is the fullest.
            Calculators::Still => assets.trace_styles.values().next_back(),
            _ => chapter.and_then(|it| assets.trace_styles.get(it.calculators.trace_wasm()?)),
        };
        let styles = [Some(assets.style_for(chapter)), figures.map(|it| &it.style), trace_style];
        let styles = styles.into_iter().flatten().chain(&assets.extra_styles);
        let scripts =
            chapter.into_iter().flat_map(|chapter| assets.code_scripts(chapter)).chain(&assets.extra_scripts);
        let calculator = figures
            .filter(|_| self.calculators == Calculators::Live)
            .zip(chapter.filter(|it| it.calculators.has_controls()))
            .map(|(it, chapter)| {
                let [wasm, wasm_script] = &it.builds[&chapter.calculators.wasm_build()];
                record([("script", url(&it.script)), ("wasm", url(wasm)), ("wasm_script", url(wasm_script))])
            });
        // Sites that show link previews do not read SVG.
        let preview = assets.logo.as_ref().filter(|path| !path.to_lowercase().ends_with(".svg"));
        record([
            ("styles", styles.map(url).collect::<Vec<_>>().into()),
            ("script", url(&assets.script)),
            ("extra_scripts", scripts.map(url).collect::<Vec<_>>().into()),
            ("calculator", calculator.into()),
            ("logo", assets.logo.as_ref().map(url).into()),
            ("favicon", url(&assets.favicon)),
            ("preview", preview.and_then(|path| urls::absolute(settings, path)).into()),
        ])
    }

    fn search(&self) -> Option<Value> {
        let script = self.here.url(self.context.shared.assets.search_script.as_ref()?);
        let entry = self.here.url(&search::entry_path(self.context.edition));
        Some(record([("script", script.into()), ("entry", entry.into())]))
    }
}
