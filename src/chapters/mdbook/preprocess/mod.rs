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

use super::config::Book;
use super::includes::Includer;
use crate::base::diagnostic::{Diagnostic, Report, list_some, shorten};
use crate::base::text::Text;
use crate::chapters::load::{LoadedEdition, Words};
use book::Tree;
use order::{Preprocessor, Step};
pub use program::Runner;

pub struct Preprocessing<'a> {
    pub steps: &'a [Step],
    pub book: &'a Book,
    pub includer: &'a Includer<'a>,
    pub runner: Runner<'a>,
}

impl Preprocessing<'_> {
    /// `summary` is the edition's own, or else the original language's.
    pub fn run(
        &self,
        edition: &mut LoadedEdition,
        summary: &Arc<Text>,
        words: &Words,
    ) -> Result<(), Diagnostic> {
        let context = protocol::context(&self.book.file.body, &edition.language, self.runner.disk);
        let mut tree = Tree::new(summary, edition, &self.book.src);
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
                    if let Some(printed) = self.runner.run(preprocessor, protocol::input(&context, sent))? {
                        let items = protocol::output(&printed, sent);
                        let items = items.map_err(|reason| not_a_book(preprocessor, &printed, &reason))?;
                        tree.adopt(items, preprocessor, edition)?;
                    }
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

fn not_a_book(preprocessor: &Preprocessor, printed: &[u8], reason: &str) -> Diagnostic {
    let start = String::from_utf8_lossy(&printed[..printed.len().min(400)]);
    let detail = start.trim().lines().next().map(|line| format!("its output starts `{}`", shorten(line)));
    preprocessor.failed(&format!("did not print a book: {}", shorten(reason))).detail(detail)
}

/// Empty unless `--preprocess` was given and the book has a program to run.
pub fn steps_to_run(file: &Arc<Text>, has_math: bool, may_run: bool, report: &Report) -> Option<Vec<Step>> {
    let steps = order::steps(file);
    if may_run {
        let steps = report.keep(steps)?;
        return Some(if steps.iter().any(|it| matches!(it, Step::Program(_))) { steps } else { Vec::new() });
    }
    let warning = steps.map_or_else(|it| Some(it.into_warning()), |it| not_run(&it, has_math));
    warning.into_iter().for_each(|warning| report.add(warning));
    Some(Vec::new())
}

/// The one warning that a book's preprocessors were not run. With `math = true`, `katex` is not needed, and
/// not named.
fn not_run(steps: &[Step], has_math: bool) -> Option<Diagnostic> {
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
