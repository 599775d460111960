//! Adapts our theme to a book. Takes the theme, and adds what the book's own styles, scripts and text expect
//! of mdBook's.
//!
//! The files in `theme/` come before the book's own, so that the book's rules win.

use regex::Captures;

use super::config::Book;
use crate::base::site_path;
use crate::base::text::{Text, pattern};
use crate::chapters::load::{ExtraFile, LoadedChapter, Theme, ThemeFiles};

const STYLES: [&str; 3] = [
    include_str!("theme/variables.css"),
    include_str!("theme/classes.css"),
    include_str!("theme/listings.css"),
];
const SCRIPTS: [&str; 3] =
    [include_str!("theme/page.js"), include_str!("theme/editor.js"), include_str!("theme/listings.js")];

/// The built-in theme, before a site's own files are laid over it.
pub fn built_in() -> Theme {
    let mut theme = Theme::built_in();
    let mut edit = |name: &str, change: &dyn Fn(&str) -> String| {
        if let Some(template) = theme.templates.get_mut(name) {
            *template = Text::new(&template.name, &change(&template.body));
        }
    };
    edit("layout.html", &|html| {
        html.replace(r#"class="leaf""#, r#"class="leaf content" id="mdbook-content""#)
    });
    edit("controls.html", &|html| [html, include_str!("theme/controls.html")].concat());
    theme
}

/// Call it once the book's own styles and scripts are in the theme.
pub fn add_styles_and_scripts(theme: &mut Theme, book: &Book) {
    // The book's own stylesheets come first, and only they were written for mdBook's pages.
    for file in theme.extra_css.iter_mut().take(book.html.additional_css.len()) {
        if let Ok(css) = std::str::from_utf8(&file.bytes) {
            file.bytes = for_our_pages(css).into();
        }
    }
    let hidden = [
        (".contents .number, .chapter-number", !book.html.no_section_label),
        (".copy", book.playground.copyable),
    ];
    let hidden = hidden.iter().filter(|(_, is_shown)| !is_shown);
    let hidden: String =
        hidden.map(|(selector, _)| format!(":root :is({selector}) {{ display: none; }}\n")).collect();
    let scripts = SCRIPTS.map(|script| format!("(() => {{\n\"use strict\";\n{script}}})();\n"));
    let file = |path: &str, text: String| ExtraFile { path: path.into(), bytes: text.into() };
    theme.extra_css.insert(0, file("assets/book.css", STYLES.concat() + &hidden));
    theme.extra_js.insert(0, file("assets/book.js", scripts.concat()));
}

/// Diagrams in fences are drawn at build time. Only raw HTML still needs Mermaid's own script, of some megabytes.
pub fn drop_mermaid_scripts<'a>(
    files: &mut ThemeFiles,
    mut chapters: impl Iterator<Item = &'a LoadedChapter>,
) {
    if !chapters.any(|chapter| chapter.text.as_str().contains("class=\"mermaid")) {
        let is_mermaid =
            |path: &str| matches!(site_path::file_name(path), "mermaid.min.js" | "mermaid-init.js");
        files.extra_js.retain(|file| !is_mermaid(&file.value));
    }
}

/// Two things mean something else on mdBook's pages. A `rem` is 10 pixels there, and the usual 16 here.
/// And `.chapter` is the contents list there, but the text itself here.
fn for_our_pages(css: &str) -> String {
    // A book that sets the size of the root itself has its own idea of a `rem`.
    let keeps_rem = css.contains("62.5%");
    let converted =
        |found: &Captures| match found.name("number").and_then(|it| it.as_str().parse::<f32>().ok()) {
            Some(number) if !keeps_rem => format!("{}{}rem", &found["lead"], number * 0.625),
            _ if &found[0] == ".chapter" => ".contents".into(),
            _ => found[0].into(),
        };
    // The first line matches comments, strings and the like, so that what is inside them is skipped.
    let foreign = pattern!(concat!(
        r#"/\*(?s:.*?)\*/|"[^"\n]*"|'[^'\n]*'|url\([^)]*\)|@media[^{]*"#,
        r"|\.chapter[\w-]*|(?<lead>[\s:(,*/][-+]?)(?<number>[0-9]*\.?[0-9]+)rem\b"
    ));
    foreign.replace_all(css, converted).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_in_rem_keep_their_size() {
        let css = "@media (min-width: 40rem) { .mt-2rem { margin:-.8rem calc(2*1.6rem); content: ' 1rem' } }";
        let expected =
            "@media (min-width: 40rem) { .mt-2rem { margin:-0.5rem calc(2*1rem); content: ' 1rem' } }";
        assert_eq!(for_our_pages(css), expected);
    }

    #[test]
    fn rules_for_the_contents_reach_ours() {
        assert_eq!(for_our_pages("ol.chapter li, .chapter-end {}"), "ol.contents li, .chapter-end {}");
    }
}
