//! Runs a book's preprocessors. Takes one edition's chapters, and leaves them as they are after the
//! preprocessors and the includes, in mdBook's order.

mod book;
mod code;
mod order;
mod program;
mod protocol;

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::includes::Includer;
use crate::base::diagnostic::{Diagnostic, list_some, shorten};
use crate::base::text::Text;
use crate::chapters::load::{LoadedEdition, Words};
use book::Tree;
pub use order::{Step, steps};
pub use program::Runner;

pub struct Pipeline<'a> {
    pub steps: &'a [Step],
    pub book_file: &'a Text,
    pub src: &'a str,
    pub includer: &'a Includer<'a>,
    pub runner: Runner<'a>,
}

impl Pipeline<'_> {
    /// `summary` is the edition's own, or else the original language's.
    pub fn run(
        &self,
        edition: &mut LoadedEdition,
        summary: &Arc<Text>,
        words: &Words,
    ) -> Result<(), Diagnostic> {
        let context = protocol::context(&self.book_file.body, &edition.language, self.runner.disk);
        let mut tree = Tree::new(summary, edition, self.src);
        let mut originals = HashMap::new();
        for step in self.steps {
            match step {
                Step::Index => tree.rename_readmes(),
                Step::Links => {
                    originals.par_extend(edition.chapters.par_iter_mut().map(|loaded| {
                        self.includer.expand_chapter(loaded, words);
                        (loaded.name.clone(), code::fill(&mut loaded.text, self.includer))
                    }));
                }
                Step::Program(preprocessor) => {
                    let sent = tree.items(edition);
                    let Some(printed) = self.runner.run(preprocessor, protocol::input(&context, sent))?
                    else {
                        continue;
                    };
                    let items = protocol::output(&printed, sent).map_err(|reason| {
                        let start = String::from_utf8_lossy(&printed[..printed.len().min(400)]);
                        let problem =
                            preprocessor.failed(&format!("did not print a book: {}", shorten(&reason)));
                        problem.detail(
                            start
                                .trim()
                                .lines()
                                .next()
                                .map(|line| format!("its output starts `{}`", shorten(line))),
                        )
                    })?;
                    tree.adopt(items, preprocessor, edition)?;
                }
            }
        }
        edition.chapters.par_iter_mut().for_each(|loaded| {
            if let Some(originals) = originals.get(&loaded.name) {
                self.includer.note_pasted(&loaded.name, code::restore(&mut loaded.text, originals));
            }
        });
        Ok(())
    }
}

/// The one warning that a book's preprocessors were not run. With `math = true`, `katex` is not needed, and
/// not named.
pub fn not_run(steps: &[Step], has_math: bool) -> Option<Diagnostic> {
    let programs = steps.iter().filter_map(|step| if let Step::Program(it) = step { Some(it) } else { None });
    let missed: Vec<_> = programs.filter(|it| !(has_math && it.name == "katex")).collect();
    let first = missed.iter().min_by_key(|it| it.place.span.start)?;
    let names = list_some(missed.iter().map(|it| format!("`preprocessor.{}`", shorten(&it.name))));
    let (verb, they) = if missed.len() == 1 { ("is", "it handles") } else { ("are", "they handle") };
    let message = format!("{names} {verb} not run, so the syntax that {they} stays as it was typed");
    let mut hint = "if you trust this book's commands, run them with `--preprocess`".to_owned();
    if missed.iter().any(|it| it.name == "katex") {
        hint += ". In place of `katex`, `math = true` in kaisetsu.toml renders `$…$` and `$$…$$`";
    }
    Some(Diagnostic::warning("mdbook-unsupported", message).at(&first.place).hint(hint))
}
