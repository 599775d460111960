//! A file and its kept units in; one JavaScript function that loads them out, without types or comments.

use std::collections::{BTreeMap, BTreeSet};

use oxc_allocator::Allocator;
use oxc_ast_visit::VisitJs;
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_semantic::SemanticBuilder;
use oxc_span::{SourceType, Span};
use oxc_transformer::{TransformOptions, Transformer};
use serde::{Deserialize, Serialize};

use super::edits::quoted;
use super::guard::Guard;
use super::parse::{Dialect, Parsed, Script, SyntaxError, parse_in, with_stack_for};
use super::pieces::{DEFAULT, Exported, Piece, Pieces};
use crate::text::{Lines, Text};

/// All that a file's part of a program depends on.
#[derive(Hash)]
pub struct Order<'a> {
    pub script: &'a Script,
    /// The file's index in the program.
    pub file: usize,
    pub kept: &'a BTreeSet<usize>,
    /// For each request, the index of its file in the program, or why there is none. Nothing where no code
    /// of that file is kept.
    pub targets: Vec<Option<Result<usize, &'a str>>>,
    pub traced: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Emitted {
    pub code: String,
    /// For each traced line that can run, the line whose step says that it did.
    pub owners: BTreeMap<usize, usize>,
}

pub fn emit(order: &Order) -> Result<Emitted, SyntaxError> {
    let (body, owners) = order.script.parse(|parsed| write(order, parsed))?;
    let kind = if order.script.dialect == Dialect::JavaScript {
        SourceType::script()
    } else {
        SourceType::ts().with_script(true)
    };
    // The offset is one in our own text, which means nothing to the author.
    let body = compact(&body, kind).map_err(|error| SyntaxError { offset: 0, ..error })?;
    // The inner function lets the file declare its own `module` or `Math`.
    Ok(Emitted { code: format!("($k,module,exports,require,Math,console)=>function(){{{body}}}"), owners })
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

fn write(order: &Order, parsed: &Parsed) -> (String, BTreeMap<usize, usize>) {
    let (pieces, text) = (Pieces::of(parsed), Text::new("", &order.script.text.replace('\r', " ")));
    let traced: Lines = order.traced.iter().copied().collect();
    let (edits, frames, owners, implied) = Default::default();
    let mut guard = Guard {
        parsed,
        pieces: &pieces,
        text: &text,
        file: order.file,
        traced: &traced,
        edits,
        frames,
        owners,
        implied,
    };
    let (mut exports, mut statements) = (String::new(), String::new());
    for (index, (span, piece)) in pieces.list.iter().enumerate() {
        match piece {
            Piece::Export(name, exported) if order.kept.contains(&index) => {
                exports += &export(name, exported)
            }
            Piece::Export(..) => {}
            _ if order.kept.contains(&index) => statements += &kept(&mut guard, *span, piece),
            _ => {
                // A trace dims its lines, and a `require` in it still loads what another unit needs.
                guard.step(*span);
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
    let is_strict =
        pieces.is_es_module || order.script.is_strict || parsed.program.has_use_strict_directive();
    let mut code = String::from(if is_strict { "\"use strict\";" } else { "" });
    code.extend(guard.implied.iter().map(|name| format!("var {name};")));
    code += if pieces.is_es_module { "$k.share(exports,\"__esModule\",()=>true);" } else { "" };
    code += &exports;
    code += &links(order, &pieces, &(exports.clone() + &statements));
    (code + &statements, guard.owners)
}

/// Declares the way to each file that `code` uses, and loads the imported ones.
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

fn kept<'a>(guard: &mut Guard<'_, 'a>, span: Span, piece: &Piece<'a>) -> String {
    let is_function = matches!(piece, Piece::Declaration(oxc_ast::ast::Declaration::FunctionDeclaration(_)));
    let start = if is_function {
        String::new()
    } else {
        format!("$k.unit({});{};", guard.position(span.start), guard.step(span))
    };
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
            (format!("{} ", kind.as_str()), format!(";{}", guard.declared(declarator)))
        }
        Piece::Default(declaration, name) => {
            guard.visit_export_default_declaration_kind(declaration);
            (if name.is_some() { String::new() } else { format!("const {DEFAULT}=") }, String::new())
        }
        Piece::Property(property) => {
            guard.visit_object_property(property);
            ("$k.assign(module.exports,{".into(), "})".into())
        }
        Piece::EmptyExports | Piece::Export(..) => return "module.exports={};".into(),
    };
    format!("{start}{before}{}{after};\n", guard.edits.apply(guard.parsed.program.source_text, span))
}
