//! Takes a parsed file, and returns its `Outline`: its top level cut into units, each with its uses.

use oxc_ast::AstKind as Node;
use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};

use super::names::{Names, top};
use super::outline::{DEFAULT, Form, Outline, Request, Target, Timing, Variable};
use super::uses::Walker;
use crate::figures::runners::javascript::parse::{Parsed, range};

pub fn outline(parsed: &Parsed, is_module: bool) -> Outline {
    let (names, scoping) = (Names::new(parsed), parsed.scoping);
    let is_es_module = is_module || parsed.program.body.iter().any(Statement::is_module_declaration);
    let mut free = scoping.root_unresolved_references().keys();
    let values = scoping.iter_bindings_in(scoping.root_scope_id()).filter(|symbol| {
        let flags = scoping.symbol_flags(*symbol);
        !flags.is_ambient() && (flags.is_value() || flags.is_import())
    });
    let outline = Outline {
        requests: names.required.iter().map(|path| request(path, false)).collect(),
        declared: values.map(|symbol| scoping.symbol_name(symbol).into()).collect(),
        is_es_module,
        is_common_js: !is_es_module && free.any(|it| matches!(it.as_str(), "require" | "module" | "exports")),
        is_strict: is_es_module || parsed.program.has_use_strict_directive(),
        ..Outline::default()
    };
    let mut walker = Walker::new(&names, outline);
    let nodes = parsed.nodes.iter().skip(1).map(|it| it.kind());
    nodes.filter(|it| names.parent(*it).as_program().is_some()).for_each(|it| walker.top_level(it));
    walker.outline
}

fn request(path: &StringLiteral, is_import: bool) -> Request {
    Request { path: path.value.to_string(), offset: path.span.start as usize, is_import, is_bare: false }
}

fn export_of(request: usize, name: Option<&str>) -> Target {
    Target { variable: Variable::Exports(request + 1), path: name.map(String::from).into_iter().collect() }
}

impl<'a> Walker<'a> {
    fn top_level(&mut self, node: Node<'a>) {
        let span = node.span();
        match node {
            Node::ImportDeclaration(it) if !it.import_kind.is_type() => self.import(it),
            Node::ExportDeclaration(_) => {
                self.declare(self.names.first_child(node))
                    .iter()
                    .for_each(|it| self.export(span, it, top(it)));
            }
            Node::ExportDefaultDeclaration(_) => {
                self.declare(self.names.first_child(node))
                    .iter()
                    .for_each(|it| self.export(span, "default", top(it)));
            }
            Node::ExportNamedDeclaration(it) if !it.export_kind.is_type() => {
                for each in it.specifiers.iter().filter(|it| !it.export_kind.is_type()) {
                    if self.outline.declared.contains(each.local.name().as_str()) {
                        self.export(each.span, &each.exported.name(), top(&each.local.name()));
                    }
                }
            }
            Node::ExportFromDeclaration(it) if !it.export_kind.is_type() => {
                let request = self.request(&it.source, true);
                for each in it.specifiers.iter().filter(|it| !it.export_kind.is_type()) {
                    let value = export_of(request, Some(&each.local.name()));
                    self.export(each.span, &each.exported.name(), value);
                }
            }
            Node::ExportAllDeclaration(it) if !it.export_kind.is_type() => {
                let request = self.request(&it.source, true);
                if let Some(name) = &it.exported {
                    return self.export(span, &name.name(), export_of(request, None));
                }
                self.start(span, Form::ExportAll(request), Vec::new());
                self.link(Target::of(Variable::Exports(0)), export_of(request, None), span);
            }
            Node::TSExportAssignment(it) => {
                (self.outline.is_es_module, self.outline.is_common_js) = (false, true);
                self.start(span, Form::Statement, Vec::new());
                let start = range(Span::new(span.start, it.expression.span().start));
                self.unit().replacements.push((start, Timing::Now, "module.exports=".into()));
                self.walk(node);
            }
            Node::EmptyStatement(_) => {}
            _ if node.is_statement() && node.as_variable_declaration().is_none() => {
                self.start(span, Form::Statement, Vec::new());
                self.walk(node);
            }
            _ => drop(self.declare(node)),
        }
    }

    fn request(&mut self, path: &StringLiteral, is_import: bool) -> usize {
        let requests = &mut self.outline.requests;
        let known =
            requests.iter().position(|it| it.path == path.value.as_str() && it.is_import == is_import);
        requests.extend(known.is_none().then(|| request(path, is_import)));
        known.unwrap_or(requests.len() - 1)
    }

    fn import(&mut self, import: &ImportDeclaration) {
        // TypeScript drops a name that is only used as a type, and loads no file for it.
        let parsed = self.names.parsed;
        let is_value = |name: &&ImportDeclarationSpecifier| {
            !parsed.program.source_type.is_typescript()
                || parsed.scoping.get_resolved_references(name.local().symbol_id()).any(|it| it.is_value())
        };
        if import.specifiers.as_ref().is_none_or(|names| names.is_empty()) {
            let request = self.request(&import.source, true);
            self.outline.requests[request].is_bare = true;
        }
        for specifier in import.specifiers.iter().flatten().filter(is_value) {
            let (request, local) = (self.request(&import.source, true), specifier.local());
            let export = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => Some(it.imported.name().as_str()),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default"),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
            };
            let form = Form::Import(request, export.map(String::from));
            self.start(local.span, form, vec![local.name.to_string()]);
            self.link(top(&local.name), export_of(request, export), local.span);
        }
    }

    fn export(&mut self, span: Span, name: &str, value: Target) {
        self.start(span, Form::Export(name.into(), value.clone()), Vec::new());
        self.link(Target::of(Variable::Exports(0)).with(name), value, span);
    }

    /// Adds the units of a declaration, and returns the names that it gives a value. Types and the signatures
    /// of overloads give none.
    fn declare(&mut self, node: Node<'a>) -> Vec<String> {
        let is_default = self.names.parent(node).as_export_default_declaration().is_some();
        let (form, id) = match node {
            Node::VariableDeclaration(list) if !list.declare => {
                let declare = |each: &'a VariableDeclarator<'a>| {
                    let names = Vec::from_iter(
                        each.id.get_binding_identifiers().iter().map(|it| it.name.to_string()),
                    );
                    self.start(each.span, Form::Variable(list.kind.as_str().into()), names.clone());
                    self.walk(Node::VariableDeclarator(each));
                    names
                };
                return list.declarations.iter().flat_map(declare).collect();
            }
            Node::Function(Function { body: None, .. }) | Node::TSInterfaceDeclaration(_) => {
                return Vec::new();
            }
            Node::Function(Function { id: Some(id), .. }) => (Form::Function(range(id.span)), Some(id)),
            Node::Class(Class { id: Some(id), declare: false, .. })
            | Node::TSEnumDeclaration(TSEnumDeclaration { id, declare: false, .. })
            | Node::TSNamespaceDeclaration(TSNamespaceDeclaration { id, declare: false, .. })
            | Node::TSImportEqualsDeclaration(TSImportEqualsDeclaration { id, .. }) => {
                (Form::Declaration, Some(id))
            }
            _ if is_default => (Form::Default, None),
            _ => return Vec::new(),
        };
        let (span, name) = (node.span(), id.map_or(DEFAULT, |id| id.name.as_str()));
        self.outline.declared.extend(is_default.then(|| name.into()));
        self.start(span, form, vec![name.into()]);
        match node.as_ts_import_equals_declaration().map(|it| &it.module_reference) {
            Some(TSModuleReference::ExternalModuleReference(it)) => {
                let request = self.request(&it.expression, false);
                let code = format!("const {name}=require({});", self.names.parsed.text(&it.expression));
                self.unit().replacements.push((range(span), Timing::Now, code));
                self.unit().loads.push(request);
                self.link(top(name), export_of(request, None), span);
            }
            _ => self.walk(node),
        }
        vec![name.into()]
    }
}
