//! Writes the JavaScript that runs for one file. Takes the file and the units to keep, and returns a function
//! that loads those units, without types or comments.

use std::collections::BTreeSet;

use kaisetsu_calc::trace::Outline;
use oxc_allocator::Allocator;
use oxc_ast::ast::{BindingIdentifier, Declaration, ExportDefaultDeclarationKind};
use oxc_ast_visit::VisitJs;
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_semantic::SemanticBuilder;
use oxc_span::{SourceType, Span};
use oxc_transformer::{TransformOptions, Transformer};
use serde::{Deserialize, Serialize};

use super::edits::quoted;
use super::guard::Guard;
use super::page;
use super::parse::{Dialect, Parsed, Script, SyntaxError, parse_in, with_stack_for};
use super::pieces::{DEFAULT, Exported, Piece, Pieces};
use crate::base::text::{Lines, Text};
use crate::figures::runners::Position;

/// What to write for one file. It holds all that the result depends on, so it is also the key in the cache.
#[derive(Hash)]
pub struct Order<'a> {
    pub script: &'a Script,
    /// The file's index in the program.
    pub file: usize,
    pub kept: &'a BTreeSet<usize>,
    /// For each request, the index of its file in the program, or why there is no such file. `None` if the
    /// file exists but none of its code is kept.
    pub targets: Vec<Option<Result<usize, &'a str>>>,
    pub traced: Vec<usize>,
    /// Variables to declare with no value, since the figure's `run` sets them.
    pub presets: BTreeSet<String>,
    /// Globals that several files use. No file may make one into a variable of its own.
    pub shared: BTreeSet<String>,
    /// Built-in objects that the program may change, and that must be put back after each call.
    pub borrowed: BTreeSet<String>,
    /// Write the file for `rehearsal.rs`: a unit that throws does not stop the others, and the file's
    /// variables can be read from outside.
    pub is_rehearsal: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Emitted {
    pub code: String,
    pub outline: Outline,
}

pub fn emit(order: &Order) -> Result<Emitted, SyntaxError> {
    let (body, outline) = order.script.parse(|parsed| write(order, parsed))?;
    let kind = if order.script.dialect == Dialect::JavaScript {
        SourceType::script()
    } else {
        SourceType::ts().with_script(true)
    };
    // The offset is one in our own text, which means nothing to the author.
    let body = compact(&body, kind).map_err(|error| SyntaxError { offset: 0, ..error })?;
    // The inner function lets the file declare its own `module` or `Math`.
    Ok(Emitted { code: format!("($k,module,exports,require,Math,console)=>function(){{{body}}}"), outline })
}

/// The same program in plain JavaScript, with no comments or spare space.
pub fn compact(text: &str, kind: SourceType) -> Result<String, SyntaxError> {
    with_stack_for(text, || {
        let allocator = Allocator::default();
        let mut program = parse_in(&allocator, text, kind)?;
        if kind.is_typescript() {
            let scoping = SemanticBuilder::new().with_enum_eval(true).build(&program).semantic.into_scoping();
            let transformer = Transformer::new(&allocator, "code.ts".as_ref(), &TransformOptions::default());
            if let Some(error) =
                transformer.build_with_scoping(scoping, &mut program).diagnostics.errors().next()
            {
                return Err(SyntaxError { message: error.message.to_string(), offset: 0 });
            }
        }
        let options = CodegenOptions { comments: CommentOptions::disabled(), ..CodegenOptions::minify() };
        Ok(Codegen::new().with_options(options).build(&program).code)
    })
}

fn write(order: &Order, parsed: &Parsed) -> (String, Outline) {
    let (pieces, text) = (Pieces::of(parsed), Text::new("", &order.script.text.replace('\r', " ")));
    let traced: Lines = order.traced.iter().copied().collect();
    let mut guard = Guard::new(order, parsed, &pieces, &text, &traced);
    let (mut exports, mut statements) = (String::new(), String::new());
    for index in running_order(order, &pieces) {
        let (span, piece) = &pieces.list[index];
        if index + 1 == pieces.list.len() {
            statements.extend(order.presets.iter().map(|name| format!("let {name};")));
        }
        match piece {
            Piece::Export(name, exported) if order.kept.contains(&index) => {
                exports += &export(name, exported)
            }
            Piece::Export(..) => {}
            _ if order.kept.contains(&index) => statements += &unit(&mut guard, index, *span, piece),
            _ => {
                // The piece is left out. Its lines are still noted, so that a trace dims them, and a
                // `require` in it still runs, since another unit may need that file.
                guard.left_out(*span);
                let loads = pieces.loads.iter().filter(|(offset, request)| {
                    (span.start..span.end).contains(offset)
                        && order.targets[*request].is_some_and(|it| it.is_ok())
                });
                let is_whole = !matches!(piece, Piece::EmptyExports);
                statements
                    .extend(loads.filter(|_| is_whole).map(|(_, request)| format!("$require{request}();")));
            }
        }
    }
    let mut code = String::from(if guard.is_strict() { "\"use strict\";" } else { "" });
    code.extend(guard.implied.iter().map(|name| format!("var {name};")));
    if !order.borrowed.is_empty() {
        code += &format!("$k.borrow({});", serde_json::json!(order.borrowed));
    }
    if order.is_rehearsal {
        code += &guard.variables();
    }
    code += if pieces.is_es_module { "$k.share(exports,\"__esModule\",()=>true);" } else { "" };
    code += &exports;
    code += &links(order, &pieces, &(exports.clone() + &statements));
    (code + &statements, guard.probes.outline)
}

/// The indexes of a file's pieces, in the order in which they run. Only an HTML page reorders them: it runs
/// its modules after its other scripts, and each script's functions exist from the start of that script.
fn running_order(order: &Order, pieces: &Pieces) -> Vec<usize> {
    let mut indexes: Vec<_> = (0..pieces.list.len()).collect();
    let inline = &order.script.inline;
    if inline.len() > 1 {
        indexes.sort_by_key(|&index| {
            let (span, piece) = &pieces.list[index];
            let script = page::script_at(inline, span.start as usize);
            (script.is_none(), script.map(|it| (inline[it].is_module, it)), function_of(piece).is_none())
        });
    }
    indexes
}

fn function_of<'a>(piece: &Piece<'a>) -> Option<&'a BindingIdentifier<'a>> {
    match piece {
        Piece::Declaration(Declaration::FunctionDeclaration(it)) => it.id.as_ref(),
        _ => None,
    }
}

/// Declares `$require0`, `$import1` and so on, through which `code` reaches other files. Declaring an import
/// also loads its file.
fn links(order: &Order, pieces: &Pieces, code: &str) -> String {
    let value = |request: usize, load: &str| match order.targets[request] {
        Some(Ok(file)) => format!("$k.{load}({file})"),
        Some(Err(reason)) => format!("$k.absent({})", quoted(reason)),
        None => "({})".into(),
    };
    let mut links = String::new();
    for request in (0..order.targets.len()).filter(|request| code.contains(&format!("$require{request}("))) {
        links += &format!("const $require{request}=()=>{};", value(request, "require"));
    }
    let mut seen = BTreeSet::new();
    for &request in pieces.imports.iter().filter(|request| seen.insert(**request)) {
        let is_loaded = order.targets[request].is_some_and(|target| target.is_ok());
        if is_loaded || code.contains(&format!("$import{request}")) {
            links += &format!("const $import{request}={};", value(request, "import"));
        }
        if is_loaded && pieces.stars.contains(&request) {
            links += &format!("$k.shareAll(exports,$import{request});");
        }
    }
    links
}

fn export(name: &str, exported: &Exported) -> String {
    let value = match exported {
        Exported::Own(local) => local.clone(),
        Exported::Imported(request, None) => format!("$import{request}"),
        Exported::Imported(request, Some(name)) => format!("$import{request}[{}]", quoted(name)),
    };
    format!("$k.share(exports,{},()=>{value});", quoted(name))
}

fn unit<'a>(guard: &mut Guard<'_, 'a>, index: usize, span: Span, piece: &Piece<'a>) -> String {
    if let Some(name) = function_of(piece) {
        // A function in a page's second or later script must not be hoisted above the earlier scripts, so it
        // becomes a `var`.
        let is_late =
            page::script_at(&guard.order.script.inline, span.start as usize).is_some_and(|it| it > 0);
        if !is_late {
            return guarded(guard, span, piece);
        }
        guard.edits.replace(name.span, "");
        return format!("var {}={}", name.name, guarded(guard, span, piece));
    }
    if !guard.order.is_rehearsal {
        let start = format!("$k.unit({});{};", guard.position(span.start), guard.step(span));
        let [before, after] = match piece {
            Piece::Statement(it) => guard.open_top_level(span, |outer| outer.visit_statement(it)),
            Piece::Variable(_, it)
                if it.init.as_ref().is_some_and(|it| !it.is_function() && !it.is_require_call()) =>
            {
                guard.open_top_level(span, |outer| outer.visit_variable_declarator(it))
            }
            _ => Default::default(),
        };
        let code = guarded(guard, span, piece);
        guard.probes.frame = None;
        return start + &before + &code + &after;
    }
    let start = format!("$k.unit({});", Position::new(guard.order.file, index));
    let code = guarded(guard, span, piece);
    let class = match piece {
        Piece::Declaration(Declaration::ClassDeclaration(it)) => it.id.as_ref().map(|id| id.name.as_str()),
        Piece::Default(ExportDefaultDeclarationKind::ClassDeclaration(_), name) => *name,
        _ => None,
    };
    match (class, piece) {
        (Some(name), _) => {
            format!("{start}var $class=void 0;try{{{code}$class={name}}}catch{{}}var {name}=$class;")
        }
        // No `try` for these: its block would hide the name that they declare.
        (_, Piece::Declaration(_) | Piece::Default(_, Some(_))) => start + &code,
        _ => format!("{start}try{{{code}}}catch{{}}"),
    }
}

/// The text of a piece as a statement, with the guard's edits.
fn guarded<'a>(guard: &mut Guard<'_, 'a>, span: Span, piece: &Piece<'a>) -> String {
    // A rehearsal wraps each statement in a block, which only a `var` outlives.
    let is_rehearsal = guard.order.is_rehearsal;
    let keyword = |own| if is_rehearsal { "var" } else { own };
    let (before, after) = match piece {
        Piece::Statement(statement) => {
            guard.visit_statement(statement);
            Default::default()
        }
        Piece::Declaration(declaration) => {
            guard.visit_declaration(declaration);
            Default::default()
        }
        Piece::Variable(kind, declarator) => {
            guard.visit_variable_declarator(declarator);
            (format!("{} ", keyword(kind.as_str())), format!(";{}", guard.declared(*kind, declarator)))
        }
        Piece::Default(declaration, name) => {
            guard.visit_export_default_declaration_kind(declaration);
            (
                if name.is_some() { String::new() } else { format!("{} {DEFAULT}=", keyword("const")) },
                String::new(),
            )
        }
        Piece::Property(property) => {
            guard.visit_object_property(property);
            ("$k.assign(module.exports,{".into(), "})".into())
        }
        Piece::EmptyExports | Piece::Export(..) => return "module.exports={};".into(),
    };
    format!("{before}{}{after};\n", guard.edits.apply(guard.parsed.program.source_text, span))
}
