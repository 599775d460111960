//! What a book asks for that we do not do. `book.toml` and the theme's folder in; one warning for each loss out.

use std::sync::Arc;

use toml::de::DeTable;

use crate::diagnostic::{Diagnostic, Report, list_some, shorten};
use crate::load::Disk;
use crate::text::Text;

/// Tables whose keys are judged one by one.
const TABLES: &[&str] = &[
    "book",
    "build",
    "rust",
    "preprocessor",
    "output",
    "output.html",
    "output.html.code",
    "output.html.search",
];

/// Honoured, or without effect on the pages.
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
    "preprocessor.links",
    "preprocessor.index",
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
        match value.get_ref().as_table() {
            Some(inner) if TABLES.contains(&&*name) => report_table(&format!("{name}."), inner, file, report),
            _ if KEPT.contains(&&*name) => {}
            _ => {
                let (loss, hint) = loss(prefix, key.get_ref());
                let problem = Diagnostic::warning(
                    "mdbook-unsupported",
                    format!("`{}` is ignored: {loss}", shorten(&name)),
                );
                report.add(problem.at(&file.place(key.span())).hint(hint));
            }
        }
    }
}

fn loss(table: &str, key: &str) -> (&'static str, &'static str) {
    const REMOVE: &str = "remove it once you no longer build with mdBook";
    match (table, key) {
        ("preprocessor.", "katex") | ("output.html.", "mathjax-support") => {
            ("maths stays as it was typed", "`math = true` in kaisetsu.toml renders `$…$` and `$$…$$`")
        }
        ("preprocessor.", _) => {
            ("its command is not run, so the syntax that it handles stays as it was typed", REMOVE)
        }
        ("output.", "linkcheck" | "linkcheck2") => {
            ("links to other sites are not checked", "links inside the book always are")
        }
        ("output.", _) => ("only HTML is made, and this output is not", REMOVE),
        ("output.html.search.", _) => ("search covers every page and ranks in its own way", REMOVE),
        ("output.html.", "playground" | "playpen") => ("code can be copied, but not run or edited", REMOVE),
        ("output.html.", "default-theme" | "preferred-dark-theme") => {
            ("pages follow the reader's light or dark setting", REMOVE)
        }
        ("output.html.", "fold" | "no-section-label" | "sidebar-header-nav") => {
            ("the contents are numbered and do not fold", REMOVE)
        }
        ("output.html.", "print") => ("there is always a print page, with a chapter to a sheet", REMOVE),
        ("output.html.", "admonitions") => ("`> [!NOTE]` is always an alert", REMOVE),
        ("output.html.", "git-repository-icon") => ("the link to the repository is a word", REMOVE),
        ("output.html.", "google-analytics") => {
            ("visits are not counted", "add your own script with `additional-js`")
        }
        ("book.", "text-direction") => ("the layout runs from left to right", REMOVE),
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
        report.add(Diagnostic::warning("mdbook-unsupported", message).in_file(super::BOOK_FILE).hint(hint));
    }
}
