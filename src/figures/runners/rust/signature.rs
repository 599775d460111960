//! Reads a Rust function's signature. Takes a file and a name, and returns what we need to write its export.
//!
//! Types are left to the compiler, which sees through aliases.

use tree_sitter::Node;

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::{LineRange, Place, Written};
use crate::sources::files::{Source, Sources};
use crate::sources::languages::{Facts, read_trees};
use crate::sources::symbols;

pub struct Signature {
    /// Its path within its file, such as `["Clock", "tick"]`.
    pub path: Vec<String>,
    pub lines: LineRange,
    pub place: Place,
    pub parameters: Vec<String>,
    /// The structs of this file that its result names, each with its public fields.
    pub structs: Vec<(String, Vec<String>)>,
}

pub fn read(source: &Source, symbol: &Written<String>, sources: &Sources) -> Result<Signature, Diagnostic> {
    let found = symbols::find(&source.path, source.symbols(sources.cache), &symbol.value)
        .map_err(|it| it.at(&symbol.place))?;
    let (text, path): (_, Vec<_>) = (&source.text, found.name.split('.').map(String::from).collect());
    let refuse = |place: &Place, what: &str, hint: &str| {
        let problem =
            Diagnostic::error("code-invalid", format!("`{}` {what}", shorten(&symbol.value))).at(place);
        problem.detail([format!("named at {}", symbol.place)]).hint(hint)
    };
    let body = text.body.as_str();
    let read = read_trees(Facts::of_path(&source.path), body, |trees| {
        let all = descendants(trees[0].root_node());
        let field =
            |node: &Node, name| node.child_by_field_name(name).map_or("", |child| &body[child.byte_range()]);
        let is_public = |node: &Node| {
            children(*node)
                .iter()
                .any(|it| it.kind() == "visibility_modifier" && &body[it.byte_range()] == "pub")
        };
        let is_it = |node: &&Node| {
            node.kind() == "function_item"
                && found.lines.contains(node.start_position().row + 1)
                && path.last().is_some_and(|name| name == field(node, "name"))
        };
        let function = all.iter().find(is_it)?;
        let place = text.place(function.child_by_field_name("name")?.byte_range());
        let parameters = children(function.child_by_field_name("parameters")?);
        let modifiers = children(*function)
            .into_iter()
            .find(|it| it.kind() == "function_modifiers")
            .map_or("", |it| &body[it.byte_range()]);
        let wrap = "add a `pub fn` that takes numbers and calls it, and name that one";
        Some(match () {
            () if !is_public(function) => Err(refuse(
                &place,
                "is private",
                "a figure calls it from outside its crate, so make it `pub`",
            )),
            () if parameters.iter().any(|it| it.kind() == "self_parameter") => {
                Err(refuse(&place, "takes `self`, which is not a number", wrap))
            }
            () if !field(function, "type_parameters").is_empty()
                || field(function, "parameters").contains("impl ") =>
            {
                Err(refuse(&place, "is generic", wrap))
            }
            () if modifiers.contains("async") || modifiers.contains("unsafe") => {
                Err(refuse(&place, &format!("is `{modifiers}`"), wrap))
            }
            () => {
                let parameters = parameters.iter().filter(|it| it.kind() == "parameter");
                let mut named = field(function, "return_type")
                    .replace("Self", path.iter().rev().nth(1).map_or("", String::as_str));
                let mut structs: Vec<(String, Vec<String>)> = Vec::new();
                // A field's type may name a further struct.
                while let Some(next) = all.iter().find(|node| {
                    let name = field(node, "name");
                    node.kind() == "struct_item"
                        && is_public(node)
                        && node
                            .child_by_field_name("body")
                            .is_some_and(|it| it.kind() == "field_declaration_list")
                        && named.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
                        && structs.iter().all(|(known, _)| known != name)
                }) {
                    let mut fields = children(next.child_by_field_name("body")?);
                    fields.retain(|it| it.kind() == "field_declaration" && is_public(it));
                    named.extend(fields.iter().flat_map(|it| [" ", field(it, "type")]));
                    structs.push((
                        field(next, "name").into(),
                        fields.iter().map(|it| field(it, "name").into()).collect(),
                    ));
                }
                let parameters = parameters.map(|it| field(it, "pattern").into()).collect();
                Ok(Signature { path: path.clone(), lines: found.lines, place, parameters, structs })
            }
        })
    });
    read.flatten().unwrap_or_else(|| {
        Err(refuse(&symbol.place, "is not a function", "to read a constant, put it under [let]"))
    })
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

/// Items at any depth of modules and `impl` blocks.
fn descendants(root: Node) -> Vec<Node> {
    let (mut all, mut next) = (vec![root], 0);
    while let Some(&node) = all.get(next) {
        if matches!(node.kind(), "source_file" | "mod_item" | "impl_item" | "declaration_list") {
            all.extend(children(node));
        }
        next += 1;
    }
    all
}
