//! Reads `book.toml`. Returns our `Settings`, and a `Book` with the options that only a book has.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::{BOOK_FILE, losses};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::disk::Disk;
use crate::base::site_path;
use crate::base::text::{Text, Written};
use crate::chapters::load::{
    Localized, Repository, Settings, ThemeFiles, encoded_base, language_tag, toml_problem,
};

pub struct Book {
    pub file: Arc<Text>,
    pub src: String,
    pub build_folder: String,
    /// Folders that the preprocessors read.
    pub watched_folders: Vec<String>,
    /// Relative to `src`.
    pub not_found_chapter: String,
    pub playground: Playground,
    /// The edition of Rust for a fence that names none.
    pub edition: Option<String>,
    pub html: HtmlTable,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Playground {
    pub runnable: bool,
    pub editable: bool,
    pub copyable: bool,
    pub line_numbers: bool,
}

impl Default for Playground {
    fn default() -> Self {
        Self { runnable: true, editable: false, copyable: true, line_numbers: false }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    book: BookTable,
    build: BuildTable,
    rust: RustTable,
    output: OutputTable,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RustTable {
    edition: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct BookTable {
    title: Option<String>,
    description: String,
    language: Option<Spanned<String>>,
    src: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct BuildTable {
    build_dir: Option<String>,
    extra_watch_dirs: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OutputTable {
    html: HtmlTable,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct HtmlTable {
    theme: Option<String>,
    smart_punctuation: Option<bool>,
    curly_quotes: Option<bool>,
    pub definition_lists: Option<bool>,
    pub additional_css: Vec<Spanned<String>>,
    additional_js: Vec<Spanned<String>>,
    git_repository_url: Option<String>,
    edit_url_template: Option<String>,
    input_404: Option<String>,
    site_url: Option<String>,
    pub cname: Option<String>,
    redirect: BTreeMap<Spanned<String>, String>,
    pub mathjax_support: bool,
    pub no_section_label: bool,
    playground: Option<Playground>,
    /// The older name of `playground`.
    playpen: Option<Playground>,
    fold: FoldTable,
    pub code: CodeTable,
    search: SearchTable,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct FoldTable {
    enable: bool,
    level: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CodeTable {
    /// By language: what a line starts with to be hidden.
    pub hidelines: HashMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SearchTable {
    enable: Option<bool>,
}

pub fn read(disk: &Disk, report: &Report) -> Option<(Book, Settings)> {
    let file = report.keep(disk.text(BOOK_FILE))?;
    let config = toml::from_str(&file.body).map_err(|error| toml_problem("settings-invalid", &file, &error));
    let Config { book, build, rust, output: OutputTable { html } } = report.keep(config)?;
    let path = |path: &Spanned<String>| Written {
        value: site_path::join("", path.get_ref()),
        place: file.place(path.span()),
    };

    let theme_folder = site_path::join("", html.theme.as_deref().unwrap_or("theme"));
    let favicons = ["svg", "png"].map(|extension| format!("{theme_folder}/favicon.{extension}"));
    let favicon = favicons.into_iter().find(|name| disk.is_file(name));
    let theme_files = ThemeFiles {
        extra_css: html.additional_css.iter().map(path).collect(),
        extra_js: html.additional_js.iter().map(path).collect(),
        logo: None,
        favicon: favicon.map(|value| Written { value, place: file.place(0..0) }),
    };
    losses::report_keys(&file, report);
    losses::report_theme(&theme_folder, disk, report);

    let defaults = Settings::default();
    let language = book.language.and_then(|language| {
        let message = "this is not a language tag, so the pages say that they are English";
        let problem = Diagnostic::warning("mdbook-unsupported", message).at(&file.place(language.span()));
        report.keep(
            language_tag(language.get_ref()).ok_or(problem.hint("write a tag such as \"ja\" or \"pt-BR\"")),
        )
    });
    let site_url =
        html.site_url.as_deref().or(Some("/")).filter(|url| url.starts_with('/') || url.contains("://"));
    let depth = disk.folder_in_repository().unwrap_or_default().split_terminator('/').count();
    let redirect = |(from, to): (&Spanned<String>, &String)| {
        (Written { value: site_path::redirected(from.get_ref()), ..path(from) }, to.clone())
    };
    let settings = Settings {
        title: Localized::everywhere(book.title.unwrap_or_default()),
        description: Localized::everywhere(book.description),
        language: language.unwrap_or(defaults.language.clone()),
        base_url: site_url.map(encoded_base),
        source_root: disk.name_of(&"../".repeat(depth)),
        repository: repository(&html, disk),
        edit_url: html.edit_url_template.clone(),
        search: html.search.enable.unwrap_or(true),
        fold: html.fold.enable.then_some(html.fold.level),
        smart_punctuation: html.smart_punctuation.or(html.curly_quotes).unwrap_or(true),
        redirects: html.redirect.iter().map(redirect).collect(),
        theme_files,
        ..defaults
    };
    let book = Book {
        src: site_path::join("", book.src.as_deref().unwrap_or("src")),
        build_folder: site_path::join("", build.build_dir.as_deref().unwrap_or("book")),
        watched_folders: build.extra_watch_dirs,
        not_found_chapter: site_path::join("", html.input_404.as_deref().unwrap_or("404.md")),
        playground: html.playground.or(html.playpen).unwrap_or_default(),
        edition: rust.edition,
        html,
        file,
    };
    Some((book, settings))
}

/// `book.toml` has no key for the branch, but its URLs often hold one: `…/tree/master/guide`,
/// `…/edit/master/{path}`.
fn repository(html: &HtmlTable, disk: &Disk) -> Option<Repository> {
    let (url, edit_url) = (html.git_repository_url.as_deref()?, html.edit_url_template.as_deref());
    let (url, below) = url.split_once("/tree/").map_or((url, None), |(url, below)| (url, Some(below)));
    let of_editor = edit_url.and_then(|url| Some(url.split_once("/edit/")?.1.split_once("/{path}")?.0));
    // A branch may have slashes, so it runs up to the book's own folder.
    let path = format!("{}/", of_editor.or(below).unwrap_or("HEAD").trim_end_matches('/'));
    let folder = disk.folder_in_repository().unwrap_or_default();
    let top = folder.split('/').next().filter(|top| !top.is_empty()).unwrap_or("src");
    let end = path.find(&format!("/{top}/")).unwrap_or(path.len() - 1);
    Some(Repository::new(url.trim_end_matches("/-"), &path[..end], disk))
}
