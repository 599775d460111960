//! Recognises includes that nothing pins, so that a check does not pass over them in silence. Takes a guarded
//! document or a chapter, and returns a problem for each.

use super::document::{Document, Quote, UNREAD, unread};
use super::layout::{Kind, Layout, split_margin};
use super::{code_imports, literal_includes, marked_fences};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{LineRange, pattern};

/// Those of a guarded document that no reader knows.
pub fn read(Document { layout, .. }: &Document) -> Vec<Quote> {
    let why = "kaisetsu does not read this kind of include";
    let quote = |line| Quote {
        lines: layout.block_at(line),
        reading: Err(unread(&layout.place(layout.content(line)), why)),
    };
    live_lines(layout)
        .filter(|(line, text)| is_unknown(layout, *line, text))
        .map(|(line, _)| quote(line))
        .collect()
}

/// Whether a chapter may have an include. It spares nearly all of them a closer look.
pub fn may_have_any(chapter: &str) -> bool {
    pattern!(r"8<-|file=|include|<<<|\{[!*]|!code|:::code|embed|readfile|raw-loader|(?:<!--|/\*)\s*excerpt")
        .is_match(chapter)
}

/// Those of a chapter. There, even the kinds that we read in a guarded document are only text.
pub fn in_chapter(layout: &Layout) -> Vec<(LineRange, Diagnostic)> {
    let is_include = |line, text: &str| {
        is_unknown(layout, line, text) || pattern!(r#"^-+8<-+(\s+["'].*)?$"#).is_match(text)
    };
    let lines = live_lines(layout).filter(|(line, text)| is_include(*line, text)).map(|(line, _)| line);
    let fences = layout.fences.iter().filter(|it| {
        !pattern!("^(?i-u:excerpt|calc)").is_match(&it.info.value)
            && code_imports::sure_target(layout, it).is_some()
    });
    let directives = layout.directives.iter().filter(|it| literal_includes::shows_code(it));
    let markers = marked_fences::markers(layout).map(|(line, ..)| line);
    let all = lines
        .chain(fences.map(|it| it.lines.first))
        .chain(directives.map(|it| it.lines.first))
        .chain(markers);
    let problem = |line| {
        let problem =
            Diagnostic::warning(UNREAD, "this is another tool's include, and a chapter does not fill it in");
        let hint = "write an `excerpt` fence. If another tool publishes this file, list it in the setting `guard`, outside of `content`";
        (layout.block_at(line), problem.at(&layout.place(layout.content(line))).hint(hint))
    };
    all.map(problem).collect()
}

/// Each line without its margin, except those of samples that show how to write a document.
fn live_lines(layout: &Layout) -> impl Iterator<Item = (usize, &str)> {
    let samples = pattern!(
        r"^(md|mdx|markdown|rst|text|txt|console|jinja|liquid|django|twig|handlebars|hbs|excerpt)(?-u:\b)"
    );
    let is_live = move |line: usize| {
        layout.kind(line) != Kind::Verbatim
            || layout.fence_around(line).is_some_and(|it| !samples.is_match(&it.info.value))
    };
    layout
        .lines()
        .filter(move |(line, _)| is_live(*line))
        .map(|(line, text)| (line, split_margin(text).1.trim_end()))
}

fn is_unknown(layout: &Layout, line: usize, text: &str) -> bool {
    // In a table that is drawn with lines, or in Markdown, this is not found as a directive.
    let is_stray =
        layout.kind(line) == Kind::Prose && pattern!(r"^(\|[^`]*)?\.\.\s+literalinclude::").is_match(text);
    is_stray
        || pattern!(
            r"(?x) ^(?:
          \{\{\s*\#(?:include|rustdoc_include|playground)\s             # mdBook
        | <<<\s+[@.]\S*/                                                # VitePress
        | \{!.*[./].*!\}$ | \{\*\s+\S+/.*\*\}$                          # markdown-include and its variants
        | \{%-?\s*(?:include_relative|include_code|include-markdown)\s  # Jekyll, Hexo and MkDocs
        | \{\{[<%]\s*(?:readfile|include|code_sample|codenew)\s         # Hugo
        | \[!code-[a-z]+\[ | :::code\s.*source=                            # DocFX
        | \[embedmd\]: | <!--\s*(?:embedme\s|codeinclude)
        )"
        )
        .is_match(text)
}
