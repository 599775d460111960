//! Takes a parsed file, and returns its `Outline`: its top level cut into units, each with its uses.

use oxc_ast::AstKind as Node;
use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};

use super::locals::MOST_USES;
use super::outline::{DEFAULT, Form, How, Outline, Site, Timing, Unit, Use};
use super::target::{Target, UNNAMED, Variable};
use super::walker::Walker;
use crate::figures::runners::javascript::globals::is_in;
use crate::figures::runners::javascript::parse::{Parsed, range};
use crate::figures::runners::javascript::tree::is_this;

/// `replaced` has the built-in functions that the program replaces.
pub fn outline<'a>(parsed: &'a Parsed<'a>, is_module: bool, replaced: &'a [Target]) -> Outline {
    let nodes = || parsed.nodes.iter().skip(1).map(|it| it.kind());
    let mut free = parsed.scoping.root_unresolved_references().keys().map(|it| it.as_str());
    let mut outline = Outline { declared: parsed.declared(), ..Outline::default() };
    outline.is_es_module = is_module || parsed.program.body.iter().any(Statement::is_module_declaration);
    outline.is_common_js = !outline.is_es_module && free.any(|it| is_in("require module exports", it));
    outline.is_strict = outline.is_es_module || parsed.program.has_use_strict_directive();
    outline.fires_events = nodes().any(|it| parsed.fires_event(it));
    outline.getters = nodes().map(|it| parsed.getters(it)).max().unwrap_or_default();
    let owners = nodes().filter(|it| is_this(*it)).filter_map(|it| parsed.owner_of(it));
    let users_of_this = owners.map(|it| it.node_id()).collect();
    let (units, holders, made, this) = Default::default();
    let mut walker =
        Walker { parsed, replaced, outline, users_of_this, units, holders, made, this, uses_left: 0 };
    for node in nodes() {
        walker.uses_left = MOST_USES;
        parsed.parent(node).as_program().inspect(|_| walker.top_level(node));
        walker.note_hidden(node);
        if let Some(name) = parsed.declared_by(node) {
            walker.assign(node, node, Target::top(name));
            walker.store(node, node, UNNAMED);
        } else if let Some(value) = walker.source(node) {
            walker.follow(node, node, value);
        }
    }
    walker.outline
}

fn export_of(file: usize, name: Option<&str>) -> Target {
    Target { variable: Variable::Exports(file), path: name.map(String::from).into_iter().collect() }
}

impl<'a> Walker<'a> {
    fn top_level(&mut self, node: Node<'a>) {
        let span = node.span();
        match node {
            Node::ImportDeclaration(it) if !it.import_kind.is_type() => self.import(it),
            Node::ExportDeclaration(_) | Node::ExportDefaultDeclaration(_) => {
                let default = node.as_export_default_declaration().map(|_| "default");
                let names = self.declare(self.parsed.first_child(node));
                names.iter().for_each(|it| self.export(span, default.unwrap_or(it), Target::top(it)));
            }
            Node::ExportNamedDeclaration(it) if !it.export_kind.is_type() => {
                for each in it.specifiers.iter().filter(|it| !it.export_kind.is_type()) {
                    if self.outline.declared.contains(each.local.name().as_str()) {
                        self.export(each.span, &each.exported.name(), Target::top(&each.local.name()));
                    }
                }
            }
            Node::ExportFromDeclaration(it) if !it.export_kind.is_type() => {
                let file = self.request(&it.source, true) + 1;
                for each in it.specifiers.iter().filter(|it| !it.export_kind.is_type()) {
                    self.export(each.span, &each.exported.name(), export_of(file, Some(&each.local.name())));
                }
            }
            Node::ExportAllDeclaration(it) if !it.export_kind.is_type() => {
                let request = self.request(&it.source, true);
                let all = export_of(request + 1, None);
                match &it.exported {
                    Some(name) => self.export(span, &name.name(), all),
                    None => _ = self.link(span, Form::ExportAll(request), export_of(0, None), all),
                }
            }
            Node::TSExportAssignment(it) => {
                (self.outline.is_es_module, self.outline.is_common_js) = (false, true);
                let unit = self.start(Some(node), span, Form::Statement);
                let keyword = range(span).start..range(it.expression.span()).start;
                unit.replacements.push((keyword, Timing::Now, "module.exports=".into()));
                self.assign(node, node, export_of(0, None));
            }
            Node::VariableDeclaration(_) => _ = self.declare(node),
            _ if node.is_statement() => _ = self.start(Some(node), span, Form::Statement),
            _ => _ = self.declare(node),
        }
    }

    /// Adds a unit with no code of its own, which makes `holder` another name for `value`.
    fn link(&mut self, span: Span, form: Form, holder: Target, value: Target) -> &mut Unit {
        let unit = self.start(None, span, form);
        let site = Site { offset: unit.span.start, ..Site::default() };
        unit.uses.push(Use { target: value, how: How::Link(holder.clone()), site });
        unit.uses.push(Use { target: holder, how: How::Set, site });
        unit
    }

    fn export(&mut self, span: Span, name: &str, value: Target) {
        self.link(span, Form::Export(name.into(), value.clone()), export_of(0, Some(name)), value);
    }

    fn import(&mut self, import: &ImportDeclaration) {
        if import.specifiers.as_ref().is_none_or(|names| names.is_empty()) {
            let request = self.request(&import.source, true);
            self.outline.requests[request].is_bare = true;
        }
        for specifier in import.specifiers.iter().flatten().filter(|it| self.parsed.is_value(it.local())) {
            let (request, local) = (self.request(&import.source, true), specifier.local());
            let export = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => Some(it.imported.name().as_str()),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default"),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
            };
            let (form, name) = (Form::Import(request, export.map(String::from)), local.name.to_string());
            self.link(local.span, form, Target::top(&name), export_of(request + 1, export))
                .declares
                .push(name);
        }
    }

    /// Adds the units of a declaration, and returns the names that it gives a value. Types and the signatures
    /// of overloads give none.
    fn declare(&mut self, node: Node<'a>) -> Vec<String> {
        let (form, ids) = match node {
            Node::VariableDeclaration(VariableDeclaration { declarations: all, declare: false, .. }) => {
                return all.iter().flat_map(|it| self.declare(Node::VariableDeclarator(it))).collect();
            }
            Node::VariableDeclarator(it)
                if let Node::VariableDeclaration(list) = self.parsed.parent(node) =>
            {
                (Form::Variable(list.kind.as_str().into()), it.id.get_binding_identifiers())
            }
            Node::Function(Function { body: None, .. }) | Node::TSInterfaceDeclaration(_) => return vec![],
            Node::Function(Function { id: Some(id), .. }) => (Form::Function(range(id.span)), vec![id]),
            Node::TSImportEqualsDeclaration(it)
                if let TSModuleReference::ExternalModuleReference(from) = &it.module_reference =>
            {
                let (request, name) = (self.request(&from.expression, false), it.id.name.to_string());
                let code = format!("const {name}=require({});", self.parsed.text(&from.expression));
                let unit =
                    self.link(it.span, Form::Declaration, Target::top(&name), export_of(request + 1, None));
                unit.replacements.push((range(it.span), Timing::Now, code));
                (unit.loads, unit.declares) = (vec![request], vec![name.clone()]);
                return vec![name];
            }
            Node::Class(Class { id: Some(id), declare: false, .. })
            | Node::TSEnumDeclaration(TSEnumDeclaration { id, declare: false, .. })
            | Node::TSNamespaceDeclaration(TSNamespaceDeclaration { id, declare: false, .. }) => {
                (Form::Declaration, vec![id])
            }
            Node::TSImportEqualsDeclaration(it) => (Form::Declaration, vec![&it.id]),
            _ if self.parsed.parent(node).as_export_default_declaration().is_some() => {
                self.start(Some(node), node.span(), Form::Default).declares.push(DEFAULT.into());
                self.outline.declared.insert(DEFAULT.into());
                self.assign(node, self.parsed.parent(node), Target::top(DEFAULT));
                return vec![DEFAULT.into()];
            }
            _ => return vec![],
        };
        let unit = self.start(Some(node), node.span(), form);
        unit.declares = ids.iter().map(|it| it.name.to_string()).collect();
        unit.declares.clone()
    }
}
