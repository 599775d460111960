//! Takes a source file, and returns its JavaScript or TypeScript, parsed and with its scopes worked out.

use std::collections::BTreeSet;
use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, FunctionBody, Program, Statement};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{AstNodes, Scoping, SemanticBuilder};
use oxc_span::{GetSpan, SourceType, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Dialect {
    JavaScript,
    TypeScript,
    Tsx,
}

#[derive(Clone, Hash)]
pub struct Script {
    pub text: String,
    pub dialect: Dialect,
    /// It is a module even if it has no `import` or `export`, like a `<script type="module">`.
    pub is_module: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SyntaxError {
    pub message: String,
    pub offset: usize,
}

pub struct Parsed<'a> {
    pub program: &'a Program<'a>,
    pub scoping: &'a Scoping,
    pub nodes: &'a AstNodes<'a>,
}

/// Scripts often keep their names private inside `(function () { … })()`, or inside a listener for the page's
/// `load`. This is such a function.
#[derive(Clone, Serialize, Deserialize)]
pub struct Wrapper {
    statement: Range<usize>,
    pub body: Range<usize>,
    pub names: BTreeSet<String>,
    pub is_strict: bool,
}

impl Script {
    pub fn new(text: String, dialect: Dialect) -> Self {
        Self { text, dialect, is_module: false }
    }

    /// The script in a file, judged by its extension. `None` for a page, or a file in another language.
    pub fn of_file(path: &str, body: &str) -> Option<Self> {
        Some(match &*path.rsplit('.').next()?.to_ascii_lowercase() {
            "js" | "mjs" | "cjs" | "jsx" => Self::new(body.into(), Dialect::JavaScript),
            "ts" | "mts" | "cts" => Self::new(body.into(), Dialect::TypeScript),
            "tsx" => Self::new(body.into(), Dialect::Tsx),
            "json" => Self::new(format!("module.exports={body}"), Dialect::JavaScript),
            _ => return None,
        })
    }

    pub fn source_type(&self) -> SourceType {
        let kind = match self.dialect {
            Dialect::JavaScript => SourceType::jsx(),
            Dialect::TypeScript => SourceType::ts(),
            Dialect::Tsx => SourceType::tsx(),
        };
        if self.is_module { kind.with_module(true) } else { kind.with_unambiguous(true) }
    }

    pub fn parse<T: Send>(&self, read: impl FnOnce(&Parsed) -> T + Send) -> Result<T, SyntaxError> {
        with_stack_for(&self.text, || {
            let allocator = Allocator::default();
            let program = allocator.alloc(parse_in(&allocator, &self.text, self.source_type())?);
            let semantic = SemanticBuilder::new().with_build_nodes(true).build(program).semantic;
            Ok(read(&Parsed { program, scoping: semantic.scoping(), nodes: semantic.nodes() }))
        })
    }

    /// Whether the text is one expression and no more.
    pub fn check_expression(&self) -> Result<(), SyntaxError> {
        let wrapped = Self { text: format!("({}\n)", self.text), ..self.clone() };
        let is_one = |parsed: &Parsed| {
            matches!(&parsed.program.body[..], [Statement::ExpressionStatement(only)]
                if matches!(only.expression, Expression::ParenthesizedExpression(_)))
        };
        match wrapped.parse(is_one) {
            Ok(true) => Ok(()),
            Ok(false) => Err(SyntaxError { message: "this is more than one expression".into(), offset: 0 }),
            Err(error) => Err(SyntaxError { offset: error.offset.saturating_sub(1), ..error }),
        }
    }

    /// The script with a wrapper taken off, so that its names are at the top level.
    pub fn unwrapped(&self, Wrapper { statement: whole, body, .. }: &Wrapper) -> Self {
        let text = &self.text;
        let (head, tail) = (blank(&text[whole.start + 1..=body.start]), blank(&text[body.end..whole.end]));
        let parts = [
            &text[..whole.start],
            ";",
            &head,
            &text[body.start + 1..body.end - 1],
            ";",
            &tail,
            &text[whole.end..],
        ];
        Self { text: parts.concat(), ..*self }
    }
}

impl<'a> Parsed<'a> {
    /// The wrappers that can be taken off, because none of their names is a top-level name too.
    pub fn wrappers(&self) -> Vec<Wrapper> {
        let (scoping, mut wrappers) = (self.scoping, Vec::new());
        for statement in &self.program.body {
            let Statement::ExpressionStatement(it) = statement else { continue };
            for (body, scope) in functions_in_call(&it.expression) {
                let names: BTreeSet<String> = scoping
                    .iter_bindings_in(scope)
                    .map(|symbol| scoping.symbol_name(symbol).into())
                    .collect();
                if names.iter().all(|name| scoping.get_root_binding(name.as_str().into()).is_none()) {
                    let is_strict = body.has_use_strict_directive();
                    wrappers.push(Wrapper {
                        statement: range(it.span),
                        body: range(body.span),
                        names,
                        is_strict,
                    });
                }
            }
        }
        wrappers
    }

    pub fn text(&self, node: &impl GetSpan) -> &'a str {
        node.span().source_text(self.program.source_text)
    }
}

pub fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

pub fn parse_in<'a>(
    allocator: &'a Allocator,
    text: &'a str,
    kind: SourceType,
) -> Result<Program<'a>, SyntaxError> {
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(allocator, text, kind).with_options(options).parse();
    match parsed.diagnostics.errors().next() {
        Some(error) => {
            let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
            Err(SyntaxError { message: error.message.to_string(), offset })
        }
        None => Ok(parsed.program),
    }
}

/// Runs `work` with enough stack to parse `text`, since the parser recurses as deep as the text
/// nests.
pub fn with_stack_for<T: Send>(
    text: &str,
    work: impl FnOnce() -> Result<T, SyntaxError> + Send,
) -> Result<T, SyntaxError> {
    const MOST_OPEN_BRACKETS: usize = 2_000;
    let mut open = 0_usize;
    for (offset, byte) in text.bytes().enumerate() {
        open = (open + usize::from(b"([{".contains(&byte))).saturating_sub(b")]}".contains(&byte).into());
        if open > MOST_OPEN_BRACKETS {
            return Err(SyntaxError {
                message: format!("brackets nest over {MOST_OPEN_BRACKETS} deep"),
                offset,
            });
        }
    }
    crate::base::stack::with_room((8 << 20) + text.len().min(256 << 10) * 4096, work)
}

/// The functions that a statement calls at once, or hands to another.
fn functions_in_call<'e, 'a>(
    expression: &'e Expression<'a>,
) -> Vec<(&'e FunctionBody<'a>, oxc_semantic::ScopeId)> {
    match expression.get_inner_expression() {
        Expression::FunctionExpression(it) => it.body.iter().map(|body| (&**body, it.scope_id())).collect(),
        Expression::ArrowFunctionExpression(it) => {
            it.body.as_function_body().map(|body| (body, it.scope_id())).into_iter().collect()
        }
        Expression::UnaryExpression(it) => functions_in_call(&it.argument),
        Expression::AssignmentExpression(it) if it.right.is_function() => {
            let is_listener =
                it.left.as_member_expression().and_then(|it| it.static_property_name()) == Some("onload");
            if is_listener { functions_in_call(&it.right) } else { Vec::new() }
        }
        Expression::StaticMemberExpression(it) if it.property.name == "call" => functions_in_call(&it.object),
        Expression::CallExpression(it) => {
            let arguments = it.arguments.iter().filter_map(|argument| argument.as_expression());
            [&it.callee].into_iter().chain(arguments).flat_map(functions_in_call).collect()
        }
        _ => Vec::new(),
    }
}

/// Spaces in place of the text, so that an offset or a line after it means the same as before.
fn blank(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}
