//! Takes a parsed file, and returns its `Outline`: its top level cut into units, each walked once.

use oxc_ast::ast::*;
use oxc_ast_visit::VisitJs;
use oxc_span::{GetSpan, Span};

use super::outline::{ANY_KEY, DEFAULT, Form, How, Outline, Shape, Target, Timing, Variable};
use super::uses::Walker;
use crate::figures::runners::javascript::parse::{Parsed, range};

pub fn outline(parsed: &Parsed, is_module: bool) -> Outline {
    let (mut walker, scoping) = (Walker::new(parsed), parsed.scoping);
    walker.outline.is_es_module =
        is_module || parsed.program.body.iter().any(Statement::is_module_declaration);
    let mut free = scoping.root_unresolved_references().keys();
    walker.outline.is_common_js = !walker.outline.is_es_module
        && free.any(|name| matches!(name.as_str(), "require" | "module" | "exports"));
    walker.outline.is_strict = walker.outline.is_es_module || parsed.program.has_use_strict_directive();
    let values = scoping.iter_bindings_in(scoping.root_scope_id()).filter(|symbol| {
        let flags = scoping.symbol_flags(*symbol);
        !flags.is_ambient() && (flags.is_value() || flags.is_import())
    });
    walker.outline.declared = values.map(|symbol| scoping.symbol_name(symbol).into()).collect();
    parsed.program.body.iter().for_each(|statement| walker.top_level(statement));
    walker.outline
}

fn top(name: &str) -> Target {
    Target::of(Variable::Top(0, name.into()))
}

fn export_of(request: usize, name: Option<&str>) -> Target {
    Target { variable: Variable::Exports(request + 1), path: name.map(String::from).into_iter().collect() }
}

impl<'a> Walker<'_, 'a> {
    fn top_level(&mut self, statement: &Statement<'a>) {
        let span = statement.span();
        match statement {
            Statement::ImportDeclaration(it) if !it.import_kind.is_type() => self.import(it),
            Statement::ExportDeclaration(it) => {
                self.declare(&it.declaration).iter().for_each(|name| self.export(span, name, top(name)));
            }
            Statement::ExportNamedDeclaration(it) if !it.export_kind.is_type() => {
                for each in it.specifiers.iter().filter(|it| !it.export_kind.is_type()) {
                    if self.outline.declared.contains(each.local.name().as_str()) {
                        self.export(each.span, &each.exported.name(), top(&each.local.name()));
                    }
                }
            }
            Statement::ExportFromDeclaration(it) if !it.export_kind.is_type() => {
                let request = self.request(&it.source, true, false);
                for each in it.specifiers.iter().filter(|it| !it.export_kind.is_type()) {
                    self.export(
                        each.span,
                        &each.exported.name(),
                        export_of(request, Some(&each.local.name())),
                    );
                }
            }
            Statement::ExportAllDeclaration(it) if !it.export_kind.is_type() => {
                let request = self.request(&it.source, true, false);
                if let Some(name) = &it.exported {
                    return self.export(span, &name.name(), export_of(request, None));
                }
                self.start(span, Form::ExportAll(request), Vec::new());
                self.link(Target::of(Variable::Exports(0)), export_of(request, None), span);
            }
            Statement::ExportDefaultDeclaration(it) => self.default(&it.declaration),
            Statement::TSExportAssignment(it) => {
                (self.outline.is_es_module, self.outline.is_common_js) = (false, true);
                self.start(span, Form::Statement, Vec::new());
                self.replace(span.start..it.expression.span().start, Timing::Now, "module.exports=".into());
                self.assign(Target::of(Variable::Exports(0)), &it.expression, span);
            }
            Statement::EmptyStatement(_) => {}
            _ if statement.is_module_declaration() => {}
            _ if let Some(declaration) = statement.as_declaration() => drop(self.declare(declaration)),
            _ => {
                self.start(span, Form::Statement, Vec::new());
                self.visit_statement(statement);
            }
        }
    }

    fn import(&mut self, import: &ImportDeclaration<'a>) {
        // TypeScript drops a name that is only used as a type, and loads no file for it.
        let (scoping, source_type) = (self.parsed.scoping, self.parsed.program.source_type);
        let is_value = |name: &&ImportDeclarationSpecifier| {
            !source_type.is_typescript()
                || scoping.get_resolved_references(name.local().symbol_id()).any(|it| it.is_value())
        };
        if import.specifiers.as_ref().is_none_or(|names| names.is_empty()) {
            self.request(&import.source, true, true);
        }
        for specifier in import.specifiers.iter().flatten().filter(is_value) {
            let (request, local) = (self.request(&import.source, true, false), specifier.local());
            let export = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => Some(it.imported.name().as_str()),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default"),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
            };
            self.start(
                local.span,
                Form::Import(request, export.map(String::from)),
                vec![local.name.to_string()],
            );
            self.link(top(&local.name), export_of(request, export), local.span);
        }
    }

    fn export(&mut self, span: Span, name: &str, value: Target) {
        self.start(span, Form::Export(name.into(), value.clone()), Vec::new());
        self.link(Target::of(Variable::Exports(0)).with(name), value, span);
    }

    fn default(&mut self, declaration: &ExportDefaultDeclarationKind<'a>) {
        let span = declaration.span();
        let (id, form) = match declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(it) if it.body.is_some() => {
                (it.id.as_ref(), Form::Function(it.id.as_ref().map_or(0..0, |id| range(id.span))))
            }
            ExportDefaultDeclarationKind::ClassDeclaration(it) => (it.id.as_ref(), Form::Declaration),
            _ if declaration.is_expression() => (None, Form::Default),
            _ => return,
        };
        let name = id.map_or(DEFAULT, |id| id.name.as_str());
        self.outline.declared.insert(name.into());
        self.start(span, if id.is_some() { form } else { Form::Default }, vec![name.into()]);
        match declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(it) => self.define_function(top(name), it),
            ExportDefaultDeclarationKind::ClassDeclaration(it) => self.define_class(top(name), it),
            _ => self.assign(top(name), declaration.to_expression(), span),
        }
        self.export(span, "default", top(name));
    }

    /// Adds the units of a declaration, and returns the names that it gives a value. Types and the signatures
    /// of overloads give none.
    fn declare(&mut self, declaration: &Declaration<'a>) -> Vec<String> {
        let (span, name) = (declaration.span(), declaration.id().map(|id| id.name.to_string()));
        match (declaration, name) {
            _ if declaration.declare() || declaration.is_type() => Vec::new(),
            (Declaration::FunctionDeclaration(it), _) if it.body.is_none() => Vec::new(),
            (Declaration::VariableDeclaration(list), _) => (list.declarations.iter())
                .flat_map(|each| {
                    let names: Vec<_> =
                        each.id.get_binding_identifiers().iter().map(|id| id.name.to_string()).collect();
                    self.start(each.span, Form::Variable(list.kind.as_str().into()), names.clone());
                    self.visit_variable_declarator(each);
                    names
                })
                .collect(),
            (_, None) => Vec::new(),
            (_, Some(name)) => {
                let own =
                    declaration.id().filter(|_| matches!(declaration, Declaration::FunctionDeclaration(_)));
                self.start(
                    span,
                    own.map_or(Form::Declaration, |id| Form::Function(range(id.span))),
                    vec![name.clone()],
                );
                match declaration {
                    Declaration::FunctionDeclaration(it) => self.define_function(top(&name), it),
                    Declaration::ClassDeclaration(it) => self.define_class(top(&name), it),
                    Declaration::TSImportEqualsDeclaration(it) => {
                        if let TSModuleReference::ExternalModuleReference(it) = &it.module_reference {
                            let request = self.request(&it.expression, false, false);
                            let code = format!("const {name}=require({});", self.parsed.text(&it.expression));
                            self.replace(span.start..span.end, Timing::Now, code);
                            self.unit().loads.push(request);
                            self.link(top(&name), export_of(request, None), span);
                        } else {
                            self.visit_declaration(declaration);
                            self.note(top(&name), How::Set(Shape::Unknown), span);
                        }
                    }
                    Declaration::TSEnumDeclaration(it) => {
                        self.visit_ts_enum_declaration(it);
                        self.note(top(&name).with(ANY_KEY), How::Set(Shape::Plain), span);
                        self.note(top(&name), How::Set(Shape::Record), span);
                    }
                    _ => {
                        self.visit_declaration(declaration);
                        self.note(top(&name), How::Set(Shape::Unknown), span);
                    }
                }
                vec![name]
            }
        }
    }
}
