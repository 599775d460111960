//! Joins kaisetsu's own ES modules into one small plain script, because a page opened from `file://` cannot
//! load modules. Takes the files and the names of those to start from, and returns the script.
//!
//! The files go into one function, each after those that it imports, with their `import` and `export` taken
//! out. If two files both declare `size`, the second one's becomes `size$1`. An author's files are joined by
//! `emit` instead, which loads them afresh for each call and counts their steps. Both read imports through
//! [`Pieces`].
//!
//! A file with neither `import` nor `export` is a plain script, such as a site's copy of a theme file from
//! the first release. It can use the top-level names of all the other files, and they can import its own.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_ast::ast::{Program, Statement};
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_mangler::Mangler;
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::{GetSpan, SourceType, Span};
use serde::{Deserialize, Serialize};

use super::parse::{Parsed, SyntaxError, parse_in, range, with_stack_for};
use super::pieces::{Piece, Pieces};
use crate::base::site_path;

const UNSUPPORTED: &str =
    "only `import { name } from \"./file.js\"`, and `export` before a declaration, can be used here";

/// The text of each file that may be imported, by its path.
pub type Files<'a> = BTreeMap<&'a str, &'a str>;

/// Why there is no script, and where.
#[derive(Debug, Serialize, Deserialize)]
pub struct Mistake {
    pub path: String,
    pub span: Range<usize>,
    pub message: String,
}

/// A script that runs `entries` in order, each after the files that it imports.
pub fn bundle(entries: &[&str], files: &Files) -> Result<String, Mistake> {
    // A mistake that shows only once the files are joined has no place of its own, so it is put on the last
    // entry.
    let of_all = |error: SyntaxError| Mistake::new(entries[entries.len() - 1], Span::empty(0), error.message);
    with_stack_for(&files.values().copied().collect::<String>(), || {
        let allocator = Allocator::default();
        let mut bundle = Bundle { allocator: &allocator, files, seen: BTreeSet::new(), modules: Vec::new() };
        let joined = entries.iter().try_for_each(|path| bundle.add(path)).and_then(|()| bundle.join());
        Ok(joined.and_then(|script| with_short_names(&script).map_err(of_all)))
    })
    .map_err(of_all)?
}

struct Bundle<'a> {
    allocator: &'a Allocator,
    files: &'a Files<'a>,
    seen: BTreeSet<String>,
    /// In the order in which they run.
    modules: Vec<Module<'a>>,
}

struct Module<'a> {
    path: String,
    /// Without its `import` and `export`.
    program: Program<'a>,
    scoping: Scoping,
    imports: Vec<Import>,
    /// The names that it exports. `None` for a plain script.
    exports: Option<BTreeSet<String>>,
}

struct Import {
    name: String,
    /// The path of the file that it comes from.
    from: String,
    span: Span,
}

impl<'a> Bundle<'a> {
    /// Adds a file, after those that it imports.
    fn add(&mut self, path: &str) -> Result<(), Mistake> {
        if !self.seen.insert(path.into()) {
            return Ok(());
        }
        let mut program = parse_in(self.allocator, self.files[path], SourceType::unambiguous())
            .map_err(|it| Mistake { path: path.into(), span: it.offset..it.offset, message: it.message })?;
        let scoping = SemanticBuilder::new().build(&program).semantic.into_scoping();
        let pieces = Pieces::of(&Parsed { program: &program, scoping: &scoping });
        let path_of = |request: usize| site_path::join(site_path::folder(path), &pieces.requests[request].0);

        for &request in &pieces.imports {
            if !self.files.contains_key(path_of(request).as_str()) {
                let (written, start) = &pieces.requests[request];
                let message = format!("`{written}` is not one of the theme's files");
                return Err(Mistake { path: path.into(), span: *start..start + written.len() + 2, message });
            }
            self.add(&path_of(request))?;
        }
        let mut imports = Vec::new();
        let aliases: BTreeMap<_, _> = pieces.aliases.iter().filter(|(_, alias)| alias.is_import).collect();
        for (symbol, alias) in aliases {
            let (name, span) = (scoping.symbol_name(*symbol), scoping.symbol_span(*symbol));
            if alias.export.as_deref() != Some(name) {
                return Err(Mistake::new(path, span, UNSUPPORTED));
            }
            imports.push(Import { name: name.into(), from: path_of(alias.request), span });
        }
        let exports = pieces.list.iter().filter_map(|(_, piece)| match piece {
            Piece::Export(name, _) => Some(name.clone()),
            _ => None,
        });
        let exports = pieces.is_es_module.then(|| exports.collect());

        for statement in program.body.drain(..).collect::<Vec<_>>() {
            match statement {
                Statement::ImportDeclaration(_) => {}
                Statement::ExportDeclaration(export) => program.body.push(export.unbox().declaration.into()),
                other if other.is_module_declaration() => {
                    return Err(Mistake::new(path, other.span(), UNSUPPORTED));
                }
                other => program.body.push(other),
            }
        }
        self.modules.push(Module { path: path.into(), program, scoping, imports, exports });
        Ok(())
    }

    /// For each file, the new name of each of its declarations that clashes.
    fn new_names(&self) -> Vec<BTreeMap<String, String>> {
        let (modules, scripts): (Vec<_>, Vec<_>) = self.modules.iter().partition(|it| it.exports.is_some());
        let mut taken: BTreeSet<_> = scripts.iter().flat_map(|script| script.declared()).collect();
        let of_scripts = taken.clone();
        // One module's `const open` must not hide the browser's `open` from another.
        let globals = modules.iter().flat_map(|module| module.scoping.root_unresolved_references().keys());
        taken.extend(globals.map(|name| name.as_str()));

        let mut new_names = Vec::new();
        for (index, module) in self.modules.iter().enumerate() {
            // A plain script that declares an exported function again means to replace it for every file.
            let is_replaced = |name: &str| of_scripts.contains(name) && module.exports_function(name);
            let own = module.declared().filter(|name| module.exports.is_some() && !is_replaced(name));
            let clashing = own.filter(|name| !taken.insert(name));
            new_names.push(clashing.map(|name| (name.into(), format!("{name}${index}"))).collect());
        }
        new_names
    }

    fn join(self) -> Result<String, Mistake> {
        let declared = self.new_names();
        let mut new_names = declared.clone();
        for (module, names) in self.modules.iter().zip(&mut new_names) {
            for Import { name, from, span } in &module.imports {
                let index = self.modules.iter().position(|it| it.path == *from).expect("it was added");
                if self.modules[index].exports.as_ref().is_some_and(|exports| !exports.contains(name)) {
                    return Err(Mistake::new(
                        &module.path,
                        *span,
                        format!("`{from}` does not export `{name}`"),
                    ));
                }
                names.extend(declared[index].get(name).map(|new| (name.clone(), new.clone())));
            }
        }
        let mut script = String::from("(() => {\"use strict\";");
        for (Module { program, mut scoping, .. }, names) in self.modules.into_iter().zip(new_names) {
            for (name, new) in names {
                let symbol = scoping.get_root_binding(name.as_str().into()).expect("the file has this name");
                scoping.set_symbol_name(symbol, new.as_str().into());
            }
            script += &printer().with_scoping(Some(scoping)).build(&program).code;
        }
        Ok(script + "})();")
    }
}

impl Module<'_> {
    /// Its top-level names, without those that it imports.
    fn declared(&self) -> impl Iterator<Item = &str> {
        let symbols = self.scoping.iter_bindings_in(self.scoping.root_scope_id());
        let own = symbols.filter(|symbol| !self.scoping.symbol_flags(*symbol).is_import());
        own.map(|symbol| self.scoping.symbol_name(symbol))
    }

    fn exports_function(&self, name: &str) -> bool {
        let symbol = self.scoping.get_root_binding(name.into());
        self.exports.iter().any(|exports| exports.contains(name))
            && symbol.is_some_and(|symbol| self.scoping.symbol_flags(symbol).is_function())
    }
}

impl Mistake {
    fn new(path: &str, span: Span, message: impl Into<String>) -> Self {
        Self { path: path.into(), span: range(span), message: message.into() }
    }
}

/// The same script, with the shortest names for its variables.
fn with_short_names(script: &str) -> Result<String, SyntaxError> {
    let allocator = Allocator::default();
    let program = parse_in(&allocator, script, SourceType::script())?;
    let short = Mangler::new().build(&program);
    let printer = printer().with_private_member_mappings(Some(short.class_private_mappings));
    Ok(printer.with_scoping(Some(short.scoping)).build(&program).code)
}

fn printer<'a>() -> Codegen<'a> {
    Codegen::new()
        .with_options(CodegenOptions { comments: CommentOptions::disabled(), ..CodegenOptions::minify() })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Bundles the files in order, runs the script, and gives what it left in the global `result`.
    fn result_of(files: &[(&str, &str)]) -> Result<String, Mistake> {
        let entries: Vec<_> = files.iter().map(|(path, _)| *path).collect();
        let script = bundle(&entries, &files.iter().copied().collect())?;
        let runtime = rquickjs::Runtime::new().unwrap();
        let context = rquickjs::Context::full(&runtime).unwrap();
        Ok(context.with(|context| context.eval(format!("{script};String(result)")).unwrap()))
    }

    #[test]
    fn a_file_runs_after_those_that_it_imports() {
        let main = "import { two } from '../b/two.js'; globalThis.result = two";
        assert_eq!(result_of(&[("a/main.js", main), ("b/two.js", "export const two = 1 + 1")]).unwrap(), "2");
    }

    #[test]
    fn modules_keep_their_names_apart() {
        let files = [
            ("a.js", "const size = 1, escape = 0; export const a = () => ({ size })"),
            ("b.js", "export const size = 2"),
            (
                "c.js",
                "import { a } from './a.js'; import { size } from './b.js'; globalThis.result = [a().size, ({ size }).size, escape(' ')]",
            ),
        ];
        assert_eq!(result_of(&files).unwrap(), "1,2,%20");
    }

    #[test]
    fn a_plain_script_shares_names_with_modules() {
        let files = [
            (
                "a.js",
                "import { old } from './old.js'; const hidden = 1, own = 2; export function both() { return [old(), own, swap()] }\nexport function swap() { return 0 }",
            ),
            ("old.js", "const own = 3; function old() { return hidden + own }"),
            ("main.js", "function swap() { return 5 }\nglobalThis.result = both() // The end."),
        ];
        assert_eq!(result_of(&files).unwrap(), "4,2,5");
    }

    #[test]
    fn a_mistake_has_its_file_and_place() {
        for (text, marked, message) in [
            ("import { a } from './gone.js'", "'./gone.js'", "not one of the theme's files"),
            ("import { hidden } from './a.js'", "hidden", "`a.js` does not export `hidden`"),
            ("import { a as b } from './a.js'", "b", "only `import { name }"),
            ("export default 1", "export default 1", "only `import { name }"),
            ("let = = 1", "", "Unexpected token"),
        ] {
            let mistake = result_of(&[("a.js", "export let a; let hidden"), ("b.js", text)]).unwrap_err();
            assert_eq!((mistake.path.as_str(), &text[mistake.span]), ("b.js", marked));
            assert!(mistake.message.contains(message), "{}", mistake.message);
        }
    }
}
