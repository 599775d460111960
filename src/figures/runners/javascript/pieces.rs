//! Takes a parsed file, and returns its top-level pieces and its imports.
//!
//! The analysis and the writing of a program both start here, so they number the pieces alike.

use std::collections::HashMap;

use oxc_ast::AstKind;
use oxc_ast::ast::{
    BindingPattern, Declaration, ExportDefaultDeclarationKind, Expression, ImportDeclarationSpecifier,
    ObjectProperty, PropertyKind, Statement, StringLiteral, VariableDeclarationKind, VariableDeclarator,
};
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_semantic::SymbolId;
use oxc_span::{GetSpan, Span};

use super::parse::Parsed;

/// The variable that holds an `export default` without a name of its own.
pub const DEFAULT: &str = "$default";

pub enum Piece<'a> {
    Statement(&'a Statement<'a>),
    /// A function, class, enum or namespace.
    Declaration(&'a Declaration<'a>),
    Variable(VariableDeclarationKind, &'a VariableDeclarator<'a>),
    /// What follows `export default`, and its own name if it has one.
    Default(&'a ExportDefaultDeclarationKind<'a>, Option<&'a str>),
    /// An ES module's export, under this name.
    Export(String, Exported),
    /// `module.exports = { … }` is split into this piece, then a `Property` for each entry, so that each
    /// export can be kept by itself.
    EmptyExports,
    Property(&'a ObjectProperty<'a>),
}

pub enum Exported {
    Own(String),
    /// One export of a request, or all of them as an object.
    Imported(usize, Option<String>),
}

/// A variable that stands for one export of another file, or for all of them.
#[derive(Clone)]
pub struct Alias {
    pub request: usize,
    pub export: Option<String>,
    /// It comes from `import`, not `require`, so no statement of ours declares it.
    pub is_import: bool,
}

#[derive(Default)]
pub struct Pieces<'a> {
    pub list: Vec<(Span, Piece<'a>)>,
    pub requests: Vec<(String, usize)>,
    /// The requests of `import` and `export … from`, which load before all else, in order.
    pub imports: Vec<usize>,
    pub stars: Vec<usize>,
    /// Each `require` that is sure to run when its statement does: where it stands, and its request.
    pub loads: Vec<(u32, usize)>,
    pub aliases: HashMap<SymbolId, Alias>,
    pub is_es_module: bool,
}

impl<'a> Pieces<'a> {
    pub fn of(parsed: &Parsed<'a>) -> Self {
        let mut pieces = Self::default();
        Requires { parsed, pieces: &mut pieces, depth: 0 }.visit_program(parsed.program);
        // An import holds for the whole file, wherever it stands.
        parsed.program.body.iter().for_each(|statement| pieces.note_import(statement, parsed));
        parsed.program.body.iter().for_each(|statement| pieces.add(statement, parsed));
        pieces
    }

    /// The request of `require("./x")`.
    pub fn required(&self, expression: &Expression, parsed: &Parsed) -> Option<usize> {
        let path = required_path(expression, parsed)?;
        self.requests.iter().position(|(known, _)| *known == path.value.as_str())
    }

    fn request(&mut self, path: &StringLiteral) -> usize {
        self.requests.iter().position(|(known, _)| *known == path.value.as_str()).unwrap_or_else(|| {
            self.requests.push((path.value.to_string(), path.span.start as usize));
            self.requests.len() - 1
        })
    }

    fn note_import(&mut self, statement: &Statement, parsed: &Parsed) {
        let Some(declaration) = statement.as_module_declaration() else { return };
        self.is_es_module = true;
        let is_type = match statement {
            Statement::ImportDeclaration(it) => it.import_kind.is_type() || imports_only_types(it, parsed),
            Statement::ExportFromDeclaration(it) => it.export_kind.is_type(),
            Statement::ExportAllDeclaration(it) => it.export_kind.is_type(),
            _ => true,
        };
        let Some(path) = declaration.source().filter(|_| !is_type) else { return };
        let request = self.request(path);
        self.imports.push(request);
        let Statement::ImportDeclaration(import) = statement else { return };
        for specifier in import.specifiers.iter().flatten() {
            let export = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => Some(it.imported.name().to_string()),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default".into()),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
            };
            self.aliases.insert(specifier.local().symbol_id(), Alias { request, export, is_import: true });
        }
    }

    fn add(&mut self, statement: &'a Statement<'a>, parsed: &Parsed) {
        let span = statement.span();
        match statement {
            Statement::ExportDeclaration(it) => {
                for name in self.declare(&it.declaration) {
                    self.export(span, name, Exported::Own(name.into()));
                }
            }
            Statement::ExportNamedDeclaration(it) if !it.export_kind.is_type() => {
                for specifier in it.specifiers.iter().filter(|it| !it.export_kind.is_type()) {
                    let local = specifier.local.name();
                    let symbol = parsed.scoping.get_root_binding(local.as_str().into());
                    let exported = match symbol.and_then(|symbol| self.aliases.get(&symbol)) {
                        Some(alias) if alias.is_import => {
                            Exported::Imported(alias.request, alias.export.clone())
                        }
                        _ => Exported::Own(local.to_string()),
                    };
                    self.export(specifier.span, &specifier.exported.name(), exported);
                }
            }
            Statement::ExportFromDeclaration(it) if !it.export_kind.is_type() => {
                let request = self.request(&it.source);
                for specifier in it.specifiers.iter().filter(|it| !it.export_kind.is_type()) {
                    let exported = Exported::Imported(request, Some(specifier.local.name().to_string()));
                    self.export(specifier.span, &specifier.exported.name(), exported);
                }
            }
            Statement::ExportAllDeclaration(it) if !it.export_kind.is_type() => {
                let request = self.request(&it.source);
                match &it.exported {
                    Some(name) => self.export(span, &name.name(), Exported::Imported(request, None)),
                    None => self.stars.push(request),
                }
            }
            Statement::ExportDefaultDeclaration(it)
                if !it.declaration.is_typescript_syntax()
                    || it.declaration.is_expression()
                    || is_class(&it.declaration) =>
            {
                let name = match &it.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(it) => it.id.as_ref(),
                    ExportDefaultDeclarationKind::ClassDeclaration(it) => it.id.as_ref(),
                    _ => None,
                };
                let name = name.map(|id| id.name.as_str());
                self.list.push((it.declaration.span(), Piece::Default(&it.declaration, name)));
                self.export(span, "default", Exported::Own(name.unwrap_or(DEFAULT).into()));
            }
            Statement::EmptyStatement(_) => {}
            _ if statement.is_module_declaration() => {}
            _ if let Some(declaration) = statement.as_declaration() => drop(self.declare(declaration)),
            _ if let Some(properties) = listed_exports(statement, parsed) => {
                self.list.push((span, Piece::EmptyExports));
                self.list.extend(properties.into_iter().map(|it| (it.span, Piece::Property(it))));
            }
            _ => self.list.push((span, Piece::Statement(statement))),
        }
    }

    fn export(&mut self, span: Span, name: &str, exported: Exported) {
        self.list.push((span, Piece::Export(name.into(), exported)));
    }

    /// Adds the pieces of a declaration, and returns the names that it gives a value. Types and the
    /// signatures of overloads give none.
    fn declare(&mut self, declaration: &'a Declaration<'a>) -> Vec<&'a str> {
        match declaration {
            _ if declaration.declare() || declaration.is_type() => Vec::new(),
            Declaration::FunctionDeclaration(it) if it.body.is_none() => Vec::new(),
            Declaration::VariableDeclaration(it) => {
                self.list
                    .extend(it.declarations.iter().map(|each| (each.span, Piece::Variable(it.kind, each))));
                let names = it.declarations.iter().flat_map(|each| each.id.get_binding_identifiers());
                names.map(|id| id.name.as_str()).collect()
            }
            _ => {
                self.list.push((declaration.span(), Piece::Declaration(declaration)));
                declaration.id().map(|id| id.name.as_str()).into_iter().collect()
            }
        }
    }
}

/// TypeScript drops an import none of whose names is used as a value, so that file is not loaded.
fn imports_only_types(import: &oxc_ast::ast::ImportDeclaration, parsed: &Parsed) -> bool {
    let is_value = |name: &ImportDeclarationSpecifier| {
        parsed.scoping.get_resolved_references(name.local().symbol_id()).any(|reference| reference.is_value())
    };
    parsed.program.source_type.is_typescript()
        && import.specifiers.as_ref().is_some_and(|names| !names.iter().any(is_value))
}

fn is_class(declaration: &ExportDefaultDeclarationKind) -> bool {
    matches!(declaration, ExportDefaultDeclarationKind::ClassDeclaration(_))
}

/// Whether an expression is `exports` or `module.exports`.
pub fn is_exports(expression: &Expression, parsed: &Parsed) -> bool {
    match expression.get_inner_expression().as_member_expression() {
        Some(member) => is_module_exports(member, parsed),
        None => parsed.global(expression) == Some("exports"),
    }
}

pub fn is_module_exports(member: &oxc_ast::ast::MemberExpression, parsed: &Parsed) -> bool {
    parsed.global(member.object()) == Some("module") && member.static_property_name() == Some("exports")
}

/// The properties of `module.exports = { a, b: 2 }`, if each has a plain name.
fn listed_exports<'a>(statement: &'a Statement<'a>, parsed: &Parsed) -> Option<Vec<&'a ObjectProperty<'a>>> {
    let Statement::ExpressionStatement(statement) = statement else { return None };
    let Expression::AssignmentExpression(assignment) = &statement.expression else { return None };
    let Expression::ObjectExpression(object) = &assignment.right else { return None };
    let is_plain = |it: &&ObjectProperty| it.kind == PropertyKind::Init && it.key.static_name().is_some();
    let properties = object.properties.iter().map(|property| property.as_property().filter(is_plain));
    is_module_exports(assignment.left.as_member_expression()?, parsed).then(|| properties.collect())?
}

fn required_path<'e, 'a>(expression: &'e Expression<'a>, parsed: &Parsed) -> Option<&'e StringLiteral<'a>> {
    let Expression::CallExpression(call) = expression.get_inner_expression() else { return None };
    let Expression::StringLiteral(path) = call.arguments.first()?.as_expression()? else { return None };
    (parsed.global(&call.callee) == Some("require")).then_some(path)
}

/// Finds each `require`, and the variables that keep one's result.
struct Requires<'p, 'a> {
    parsed: &'p Parsed<'a>,
    pieces: &'p mut Pieces<'a>,
    /// How many functions, branches and loops the walk is in.
    depth: usize,
}

impl<'a> VisitJs<'a> for Requires<'_, 'a> {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if let Some(path) = required_path(expression, self.parsed) {
            let request = self.pieces.request(path);
            self.pieces.loads.extend((self.depth == 0).then_some((path.span.start, request)));
        }
        walk_js::walk_expression(self, expression);
    }

    fn enter_node(&mut self, kind: AstKind<'a>) {
        self.depth += usize::from(may_skip_its_parts(kind));
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        self.depth -= usize::from(may_skip_its_parts(kind));
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        walk_js::walk_variable_declarator(self, declarator);
        let Some(request) = declarator.init.as_ref().and_then(|it| self.pieces.required(it, self.parsed))
        else {
            return;
        };
        let plain = |pattern: &BindingPattern| match pattern {
            BindingPattern::BindingIdentifier(id) => Some(id.symbol_id()),
            _ => None,
        };
        let names: Option<Vec<_>> = match &declarator.id {
            BindingPattern::ObjectPattern(object) if object.rest.is_none() => (object.properties.iter())
                .map(|it| Some((plain(&it.value)?, Some(it.key.static_name()?.into_owned()))))
                .collect(),
            pattern => plain(pattern).map(|symbol| vec![(symbol, None)]),
        };
        let scoping = self.parsed.scoping;
        let is_steady =
            |symbol| !scoping.symbol_is_mutated(symbol) && scoping.symbol_redeclarations(symbol).is_empty();
        for (symbol, export) in
            names.filter(|names| names.iter().all(|(it, _)| is_steady(*it))).into_iter().flatten()
        {
            self.pieces.aliases.insert(symbol, Alias { request, export, is_import: false });
        }
    }
}

fn may_skip_its_parts(kind: AstKind) -> bool {
    kind.is_function_like()
        || kind.is_iteration_statement()
        || matches!(
            kind,
            AstKind::BlockStatement(_)
                | AstKind::IfStatement(_)
                | AstKind::SwitchStatement(_)
                | AstKind::ConditionalExpression(_)
                | AstKind::LogicalExpression(_)
                | AstKind::AssignmentPattern(_)
                | AstKind::ChainExpression(_)
                | AstKind::ClassBody(_)
        )
}
