//! Writes the export that calls a function or a closure. Takes what a calculator names, and returns the code to add
//! to its file.
//!
//! The export stands beside the function, so it sees private names. Types are left to the compiler.

use tree_sitter::Node;

use super::syntax::{self, child, children, descendants, field, has_modifier, on_one_line};
use super::wanted::{Callee, Wanted};
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::{LineRange, Place, Written};
use crate::sources::files::{Source, Sources};
use crate::sources::symbols;

pub const EXPORT: &str = "kaisetsu_call";

pub struct Entry {
    pub arity: usize,
    /// The function's name in its file, or the closure in its chapter.
    pub place: Place,
    /// The function's path and lines. A closure has none.
    pub definition: Option<(String, LineRange)>,
    /// Where in the file `code` goes.
    pub offset: usize,
    pub code: String,
}

pub fn read(wanted: &Wanted, sources: &Sources) -> Result<Entry, Diagnostic> {
    match &wanted.callee {
        Callee::Symbol(symbol) => of_function(&wanted.source, symbol, sources),
        Callee::Closure(closure) => of_closure(&wanted.source, closure),
    }
}

fn of_closure(source: &Source, closure: &Written<String>) -> Result<Entry, Diagnostic> {
    let text = &format!("const _: () = {}\n;", closure.value);
    let read = |root: Node| {
        let [item] = children(root)[..] else { return None };
        let node = item.child_by_field_name("value").filter(|it| it.kind() == "closure_expression")?;
        let list = node.child_by_field_name("parameters").filter(|_| !root.has_error())?;
        let all: Vec<_> = list.children(&mut list.walk()).collect();
        let parameters =
            all.into_iter().filter(|it| !matches!(it.kind(), "|" | "," | "line_comment" | "block_comment"));
        let declare = |it: Node| {
            let name = it.child_by_field_name("pattern").unwrap_or(it);
            (text[it.byte_range()].to_owned(), &text[name.byte_range()])
        };
        let parameters: Vec<_> = parameters.map(declare).collect();
        // The parameters become variables, since a closure cannot return what it borrows from its own.
        let body = format!("\n{}\n", &text[list.end_byte()..node.end_byte()]);
        Some(Entry {
            arity: parameters.len(),
            place: closure.place.clone(),
            definition: None,
            offset: source.text.body.len(),
            code: format!("\n{}", export(source.text.line_count() + 1, &parameters, &body)),
        })
    };
    syntax::with_tree(text, read).flatten().ok_or_else(|| {
        Diagnostic::error("code-syntax", "for a Rust file, `run` should be one closure")
            .at(&closure.place)
            .hint("for example, `run = \"|n: u64| encode(n)\"`")
    })
}

fn of_function(source: &Source, symbol: &Written<String>, sources: &Sources) -> Result<Entry, Diagnostic> {
    let found = symbols::find(&source.path, source.symbols(sources.cache), &symbol.value)
        .map_err(|it| it.at(&symbol.place))?;
    let (text, name) = (source.text.body.as_str(), found.name.rsplit('.').next().unwrap_or_default());
    let refuse =
        |what: &str| Diagnostic::error("code-invalid", format!("`{}` {what}", shorten(&symbol.value)));
    let read = |root: Node| {
        let is_it = |node: &Node| {
            node.kind() == "function_item"
                && found.lines.contains(syntax::lines(*node).first)
                && field(*node, "name", text).trim_start_matches("r#") == name.trim_start_matches("r#")
        };
        let function = descendants(root).into_iter().find(is_it)?;
        let place = source.text.place(function.child_by_field_name("name")?.byte_range());
        let holder = function.parent()?.parent().filter(|it| matches!(it.kind(), "impl_item" | "trait_item"));
        let declared = children(function.child_by_field_name("parameters")?);
        if let Some((what, example)) = obstacle(function, holder, &declared, text) {
            let hint = format!("call it from a closure, in place of `symbol`: `run = \"{example}\"`");
            return Some(Err(refuse(what)
                .at(&place)
                .detail([format!("named at {}", symbol.place)])
                .hint(hint)));
        }
        let named = declared.iter().filter(|it| it.kind() == "parameter").enumerate();
        let parameters: Vec<_> =
            named.map(|(index, it)| (format!("kaisetsu_{index}"), field(*it, "pattern", text))).collect();
        let passed: Vec<_> = parameters.iter().map(|(variable, _)| variable.as_str()).collect();
        let owner = holder.map(|block| owner(block, text)).unwrap_or_default();
        let call = format!("{owner}{}({})", field(function, "name", text), passed.join(", "));
        let item = holder.unwrap_or(function);
        Some(Ok(Entry {
            arity: parameters.len(),
            place,
            definition: Some((found.name.replace('.', "::"), found.lines)),
            offset: item.end_byte(),
            code: syntax::conditions(item, text) + &export(u32::MAX as usize, &parameters, &call),
        }))
    };
    syntax::with_tree(text, read).flatten().unwrap_or_else(|| {
        Err(refuse("is not a function").at(&symbol.place).hint("to read a constant, put it under [let]"))
    })
}

/// Why a function's name is not enough to call it, and a closure of the kind that would.
fn obstacle(
    function: Node,
    holder: Option<Node>,
    parameters: &[Node],
    text: &str,
) -> Option<(&'static str, String)> {
    let name = field(function, "name", text);
    let is_generic = |item: Node| {
        let generics = item.child_by_field_name("type_parameters").map(children).unwrap_or_default();
        generics.iter().any(|it| it.kind() != "lifetime_parameter")
    };
    let is_self = |it: &Node| it.kind() == "self_parameter" || field(*it, "pattern", text) == "self";
    let is_abstract = |it: &Node| descendants(*it).iter().any(|it| it.kind() == "abstract_type");
    let of_type =
        holder.map_or("", |it| field(it, "type", text)).split('<').next().filter(|it| !it.is_empty());
    let of_type = of_type.unwrap_or("Type");
    Some(match holder {
        _ if parameters.iter().any(is_self) => {
            ("takes `self`", format!("|n: u32| {of_type}::new(n).{name}()"))
        }
        Some(holder) if holder.kind() == "trait_item" || is_generic(holder) => {
            ("is generic", format!("|n: u32| {of_type}::{name}(n)"))
        }
        _ if is_generic(function) || parameters.iter().any(is_abstract) => {
            ("is generic", format!("|n: u32| {name}(n)"))
        }
        _ if has_modifier(function, "unsafe") => ("is `unsafe`", format!("|n: u32| unsafe {{ {name}(n) }}")),
        _ if has_modifier(function, "async") => ("is `async`", format!("|n: u32| block_on({name}(n))")),
        _ => return None,
    })
}

/// `<Clock>::` or `<Clock as Default>::`, for the functions of an `impl`.
fn owner(block: Node, text: &str) -> String {
    let part = |name| block.child_by_field_name(name).map(|it| on_one_line(it, text));
    let path = [part("type"), part("trait")].into_iter().flatten().collect::<Vec<_>>().join(" as ");
    let declared = child(block, "type_parameters").map(children).unwrap_or_default();
    let is_declared = |word: &str| declared.iter().any(|it| field(*it, "name", text) == word);
    let words: Vec<_> = path.split(' ').map(|word| if is_declared(word) { "'_" } else { word }).collect();
    format!("<{}>::", words.join(" "))
}

/// Each parameter is what follows `let`, and its name for messages.
fn export(first_added_line: usize, parameters: &[(String, &str)], body: &str) -> String {
    let read =
        |(declared, name): &(String, &str)| format!("let {declared} = kaisetsu_arguments.read({name:?}); ");
    format!(
        "#[cfg(target_arch = \"wasm32\")] kaisetsu_glue::export! {{ {first_added_line}, kaisetsu_arguments => \
         {{ {}kaisetsu_glue::answer(|| {body}) }} }}",
        parameters.iter().map(read).collect::<String>()
    )
}
