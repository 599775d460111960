//! A Rust function as a calculator names it, and the file that keeps its wasm.

use std::sync::Arc;

use tree_sitter::Node;
use xxhash_rust::xxh3::xxh3_64;

use super::syntax::{self, descendants, field};
use crate::base::diagnostic::shorten;
use crate::base::site_path;
use crate::base::text::{Lines, Written};
use crate::sources::files::Source;

/// Where the compiled functions are kept, below the site's folder.
pub const FOLDER: &str = "kaisetsu-wasm";

#[derive(Clone)]
pub struct Wanted {
    pub source: Arc<Source>,
    pub callee: Callee,
    /// The revision as it was written, which stays the same through a rebase.
    pub at: Option<String>,
    /// Cargo features, beyond the default ones.
    pub features: Vec<String>,
    /// The chapter's traced excerpts of Rust, in the order of their paths.
    pub traced: Vec<Traced>,
    /// The folder of the chapters, named from the site's folder.
    pub chapters: String,
}

#[derive(Clone)]
pub enum Callee {
    Symbol(Written<String>),
    Closure(Written<String>),
}

#[derive(Clone)]
pub struct Traced {
    pub source: Arc<Source>,
    pub lines: Lines,
}

impl Wanted {
    /// The symbol or the closure, as the chapter has it.
    pub fn written(&self) -> &Written<String> {
        let (Callee::Symbol(written) | Callee::Closure(written)) = &self.callee;
        written
    }

    /// Its name in messages. A closure may have many lines.
    pub fn title(&self) -> String {
        shorten(&self.written().value.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Its own file, and then the other traced ones. A caller asks for a file's trace by its index here.
    pub fn files(&self) -> impl Iterator<Item = &Arc<Source>> {
        let traced = self.traced.iter().map(|it| &it.source);
        [&self.source].into_iter().chain(traced.filter(|it| it.path != self.source.path))
    }

    /// The file that holds its wasm, named from the site's folder. All that the chapter decides is in the name.
    pub fn stored_name(&self) -> String {
        let (name, mut key) = match &self.callee {
            Callee::Symbol(symbol) => (symbol.value.as_str(), symbol.value.replace("::", ".")),
            Callee::Closure(closure) => {
                (site_path::file_name(&self.source.path).trim_end_matches(".rs"), closure.value.clone())
            }
        };
        key.extend(self.at.iter().filter(|_| self.source.commit.is_some()).map(|at| format!("@{at}")));
        key.extend(self.features.iter().map(|feature| format!("+{feature}")));
        key.extend(self.traced.iter().map(Traced::key));
        let plain: String =
            name.chars().filter(|it| it.is_ascii_alphanumeric() || *it == '_').take(40).collect();
        let hash = xxh3_64(format!("{}#{key}", self.source.path).as_bytes()) >> 32;
        format!("{FOLDER}/{plain}-{hash:08x}.wasm")
    }
}

impl Traced {
    /// A function is traced whole, since the quoted lines use variables that others set.
    pub fn covers(&self, function: Node) -> bool {
        function.kind() == "function_item"
            && syntax::lines(function).numbers().any(|it| self.lines.contains(it))
    }

    /// Names the traced functions in a way that holds when they move.
    fn key(&self) -> String {
        let text = &self.source.text.body;
        let names = syntax::with_tree(text, |root| {
            let functions = descendants(root).into_iter().filter(|it| it.kind() == "function_item");
            let named: Vec<_> = functions.map(|it| (field(it, "name", text), self.covers(it))).collect();
            let namesakes = |index: usize| named[..index].iter().filter(|it| it.0 == named[index].0).count();
            let traced = named.iter().enumerate().filter(|(_, (_, is_traced))| *is_traced);
            traced.map(|(index, (name, _))| format!(" {name} {}", namesakes(index))).collect::<String>()
        });
        format!("\n{}{}", self.source.path, names.unwrap_or_default())
    }
}
