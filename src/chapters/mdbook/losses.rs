//! Warns of what a book asks for and we do not do. Takes `book.toml` and the theme's folder, and reports each
//! loss.

use std::sync::Arc;

use toml::de::DeTable;

use crate::base::diagnostic::{Diagnostic, Report, list_some, shorten};
use crate::base::disk::Disk;
use crate::base::text::Text;

pub const BOOK_FILE: &str = "book.toml";

/// Tables whose keys are judged one by one.
const TABLES: &[&str] = &[
    "book",
    "build",
    "rust",
    "output",
    "output.html",
    "output.html.code",
    "output.html.print",
    "output.html.search.chapter",
    "output.html.search",
];

/// Keys that we honour, or that have no effect on the pages.
const KEPT: &[&str] = &[
    "book.title",
    "book.description",
    "book.language",
    "book.src",
    "book.authors",
    "build.build-dir",
    "build.create-missing",
    "build.extra-watch-dirs",
    "rust.edition",
    "preprocessor",
    "output.html.theme",
    "output.html.smart-punctuation",
    "output.html.curly-quotes",
    "output.html.definition-lists",
    "output.html.additional-css",
    "output.html.additional-js",
    "output.html.git-repository-url",
    "output.html.edit-url-template",
    "output.html.input-404",
    "output.html.site-url",
    "output.html.cname",
    "output.html.redirect",
    "output.html.hash-files",
    "output.html.code.hidelines",
    "output.html.search.enable",
    "output.html.search.copy-js",
    "output.html.mathjax-support",
    "output.html.playground",
    "output.html.playpen",
    "output.html.fold",
    "output.html.no-section-label",
];

/// Values that lose nothing, as TOML writes them: mdBook's default, or what we do anyway.
const HARMLESS: &[(&str, &str)] = &[
    ("book.multilingual", "false"),
    ("book.text-direction", "\"ltr\""),
    ("build.use-default-preprocessors", "true"),
    ("output.html.default-theme", "\"light\""),
    ("output.html.preferred-dark-theme", "\"navy\""),
    ("output.html.admonitions", "true"),
    ("output.html.sidebar-header-nav", "true"),
    ("output.html.copy-fonts", "true"),
    ("output.html.git-repository-icon", "\"fab-github\""),
    ("output.html.git-repository-icon", "\"fa-github\""),
    ("output.html.print.enable", "true"),
    ("output.html.print.page-break", "true"),
    ("output.html.search.limit-results", "30"),
    ("output.html.search.teaser-word-count", "30"),
    ("output.html.search.use-boolean-and", "false"),
    ("output.html.search.use-boolean-and", "true"),
    ("output.html.search.boost-title", "2"),
    ("output.html.search.boost-hierarchy", "1"),
    ("output.html.search.boost-paragraph", "1"),
    ("output.html.search.expand", "true"),
    ("output.html.search.heading-split-level", "3"),
];

/// The files by which a theme replaces mdBook's own.
const THEME_FILES: &[&str] = &[
    "index.hbs",
    "head.hbs",
    "header.hbs",
    "redirect.hbs",
    "book.js",
    "highlight.js",
    "highlight.css",
    "css",
    "fonts",
];

pub fn report_keys(file: &Arc<Text>, report: &Report) {
    if let Ok(table) = DeTable::parse(&file.body) {
        report_table("", table.get_ref(), file, report);
    }
}

fn report_table(prefix: &str, table: &DeTable, file: &Arc<Text>, report: &Report) {
    for (key, value) in table {
        let name = format!("{prefix}{}", key.get_ref());
        let written = file.body[value.span()].to_lowercase().replace('\'', "\"");
        match value.get_ref().as_table() {
            Some(inner) if TABLES.contains(&&*name) => report_table(&format!("{name}."), inner, file, report),
            _ if KEPT.contains(&&*name) || HARMLESS.contains(&(&name, &written)) => {}
            _ => {
                let (loss, hint) = loss(prefix, key.get_ref());
                let message = format!("`{}` is ignored: {loss}", shorten(&name));
                let problem = Diagnostic::warning("mdbook-unsupported", message);
                report.add(problem.at(&file.place(key.span())).hint(hint));
            }
        }
    }
}

fn loss(table: &str, key: &str) -> (&'static str, &'static str) {
    const REMOVE: &str = "remove it once you no longer build with mdBook";
    match (table, key) {
        ("output.", "linkcheck" | "linkcheck2") => {
            ("links to other sites are not checked", "links inside the book always are")
        }
        ("output.", _) => ("only HTML is made, and this output is not", REMOVE),
        ("output.html.search.", _) => ("search covers every page and ranks in its own way", REMOVE),
        ("output.html.search.chapter.", _) => ("search covers every page", REMOVE),
        ("output.html.", "default-theme" | "preferred-dark-theme") => {
            ("pages follow the reader's light or dark setting", REMOVE)
        }
        ("output.html.", "sidebar-header-nav") => ("the contents always list the page's headings", REMOVE),
        ("output.html.print.", _) => ("there is always a print page, with a chapter to a sheet", REMOVE),
        ("output.html.", "admonitions") => ("`> [!NOTE]` is always an alert", REMOVE),
        ("output.html.", "git-repository-icon") => ("the link to the repository is a word", REMOVE),
        ("output.html.", "google-analytics") => {
            ("visits are not counted", "add your own script with `additional-js`")
        }
        ("book.", "text-direction") => ("the direction follows `language`", REMOVE),
        ("book.", "author") => ("no author is shown", "mdBook now calls it `authors`"),
        ("book.", "multilingual") => ("it makes no translations", "`translations` in kaisetsu.toml does"),
        ("build.", "use-default-preprocessors") => {
            ("includes are always expanded, and README.md is always the index", REMOVE)
        }
        _ => ("it is old or unknown, and whatever it did is not done", "check its spelling, or remove it"),
    }
}

pub fn report_theme(folder: &str, disk: &Disk, report: &Report) {
    let replaced: Vec<_> =
        disk.names_in(folder).into_iter().filter(|name| THEME_FILES.contains(&&**name)).collect();
    if !replaced.is_empty() {
        let message =
            format!("the theme in `{folder}` is ignored: pages do not use its {}", list_some(replaced));
        let hint =
            "`additional-css` and `additional-js` work; for more, put templates of kaisetsu's in templates/";
        report.add(Diagnostic::warning("mdbook-unsupported", message).in_file(BOOK_FILE).hint(hint));
    }
}
