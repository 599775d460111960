//! What is pinned for a diff of several files. Takes its folded excerpts, and returns a patch: one text with
//! the lines that a reader sees, and no line numbers.
//!
//! If we pinned both sides of each file, mending an early step of a tutorial would stop the build at every
//! later one.

use crate::base::text::Text;
use crate::sources::excerpt::{Change, Excerpt, ExcerptBlock, Patch, Request, Row};
use crate::sources::files::{FileChange, Source, Unshown};

pub fn of(block: &ExcerptBlock, files: &[FileChange], excerpts: &[Excerpt]) -> Patch {
    let mut text = String::new();
    // Prose says nothing of modes and line endings.
    let is_pinned = |file: &FileChange| matches!(file.unseen, None | Some(Unshown::LastNewline));
    for (file, excerpt) in files.iter().zip(excerpts).filter(|(file, _)| is_pinned(file)) {
        let [before, after] =
            [&file.before, &file.after].map(|side| side.as_ref().map_or("/dev/null", |it| &it.name));
        text += &format!("--- {before}\n+++ {after}\n");
        text.extend(
            file.sides()
                .find_map(|side| side.unshown)
                .map(|_| format!("(not shown: {})\n", file.latest().hash)),
        );
        for row in &excerpt.rows {
            text += &match row {
                Row::Line(line) => {
                    let sign = line.change.map_or(' ', |it| if it == Change::Added { '+' } else { '-' });
                    format!("{sign}{}\n", excerpt.side(line.is_removed()).source.text.line(line.number))
                }
                Row::Fold(fold) => {
                    fold.next_symbol.as_ref().map_or(String::new(), |name| format!("@@ {name}\n"))
                }
                Row::Gap => String::new(),
            };
        }
    }
    let side = |it: &Request| {
        format!(
            "{}{}",
            it.path.value,
            it.at.as_ref().map(|at| format!(" at={}", at.value)).unwrap_or_default()
        )
    };
    let name = match (&block.commit_paths, &block.before) {
        (Some(paths), _) => paths
            .iter()
            .fold(format!("commit={}", block.quote.path.value), |name, it| format!("{name} {}", it.value)),
        (None, before) => before.iter().chain([&block.quote]).map(side).collect::<Vec<_>>().join(" → "),
    };
    // The closing bracket keeps the name from ending in `.js` or the like, which would give it a language.
    let name = format!("diff({name})");
    let source = Source::new(&name, Text::new(&name, &text));
    let paths = files.iter().flat_map(FileChange::sides).map(|side| side.source.path.clone()).collect();
    Patch { request: Request { at: None, ..block.quote.clone() }, source, paths }
}
