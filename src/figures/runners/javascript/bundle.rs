//! Joins kaisetsu's own ES modules into one small plain script, because a page opened from `file://` cannot
//! load modules. Takes the files and the names of those to start from, and returns the script.
//!
//! The files go into one function, each after those that it imports, with their `import` and `export` taken
//! out. If two files both declare `size`, the second one's becomes `size$1`. An author's files are joined by
//! `emit` instead, which loads them afresh for each call and counts their steps.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_ast::ast::{ImportDeclaration, ImportDeclarationSpecifier, Program, Statement};
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_ecmascript::BoundNames;
use oxc_mangler::Mangler;
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::{GetSpan, SourceType, Span};
use serde::{Deserialize, Serialize};

use super::parse::{SyntaxError, parse_in, range, with_stack_for};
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
    exports: BTreeSet<String>,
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
        let mut program = parse_in(self.allocator, self.files[path], SourceType::mjs())
            .map_err(|it| Mistake { path: path.into(), span: it.offset..it.offset, message: it.message })?;
        let scoping = SemanticBuilder::new().build(&program).semantic.into_scoping();
        let (mut imports, mut exports) = (Vec::new(), BTreeSet::new());
        for statement in program.body.drain(..).collect::<Vec<_>>() {
            match statement {
                Statement::ImportDeclaration(import) => imports.extend(self.follow(&import, path)?),
                Statement::ExportDeclaration(export) => {
                    export.declaration.bound_names(&mut |it| exports.extend([it.name.to_string()]));
                    program.body.push(export.unbox().declaration.into());
                }
                other if other.is_module_declaration() => {
                    return Err(Mistake::new(path, other.span(), UNSUPPORTED));
                }
                other => program.body.push(other),
            }
        }
        self.modules.push(Module { path: path.into(), program, scoping, imports, exports });
        Ok(())
    }

    /// Adds the file that `path` imports, and returns the names that it takes from there.
    fn follow(&mut self, import: &ImportDeclaration, path: &str) -> Result<Vec<Import>, Mistake> {
        let from = site_path::join(site_path::folder(path), &import.source.value);
        if !self.files.contains_key(from.as_str()) {
            let message = format!("`{}` is not one of the theme's files", import.source.value);
            return Err(Mistake::new(path, import.source.span, message));
        }
        self.add(&from)?;
        let taken = |specifier: &ImportDeclarationSpecifier| match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(it)
                if it.imported.name() == it.local.name.as_str() =>
            {
                Ok(Import { name: it.local.name.to_string(), from: from.clone(), span: it.local.span })
            }
            other => Err(Mistake::new(path, other.local().span, UNSUPPORTED)),
        };
        import.specifiers.iter().flatten().map(taken).collect()
    }

    /// For each file, the new name of each of its declarations that clashes.
    fn new_names(&self) -> Vec<BTreeMap<String, String>> {
        // One module's `const open` must not hide the browser's `open` from another.
        let globals =
            self.modules.iter().flat_map(|module| module.scoping.root_unresolved_references().keys());
        let mut taken: BTreeSet<_> = globals.map(|name| name.as_str()).collect();
        let mut new_names = Vec::new();
        for (index, module) in self.modules.iter().enumerate() {
            let clashing = module.declared().filter(|name| !taken.insert(name));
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
                if !self.modules[index].exports.contains(name) {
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
