//! Rewrites `name` as `N.name` inside a TypeScript namespace or enum `N`, where TypeScript's compiler does
//! that and oxc does not.
//!
//! That is so for `export let`, whose value lives on the namespace alone, and for what another block of the
//! same namespace or enum declares.

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_semantic::SymbolId;
use oxc_span::Span;

use crate::figures::runners::javascript::parse::Parsed;

/// Each block of a namespace or enum in a file, outer ones first.
#[derive(Default)]
pub struct Members<'a>(Vec<Block<'a>>);

struct Block<'a> {
    owner: &'a str,
    span: Span,
    /// The names that it exports. A name that is declared with `let` or `var` comes with its symbol.
    members: Vec<(&'a str, Option<SymbolId>)>,
}

impl<'a> Members<'a> {
    pub fn of(parsed: &Parsed<'a>) -> Self {
        let mut members = Self::default();
        if parsed.program.source_type.is_typescript() {
            members.visit_program(parsed.program);
        }
        members
    }
}

impl<'a> VisitJs<'a> for Members<'a> {
    fn visit_ts_enum_declaration(&mut self, it: &TSEnumDeclaration<'a>) {
        let members = it.body.members.iter().map(|member| (member.id.static_name().as_str(), None)).collect();
        self.0.push(Block { owner: it.id.name.as_str(), span: it.span, members });
    }

    fn visit_ts_namespace_declaration(&mut self, it: &TSNamespaceDeclaration<'a>) {
        let mut members = Vec::new();
        if let TSNamespaceDeclarationBody::TSModuleBlock(block) = &it.body {
            for statement in &block.body {
                let Statement::ExportDeclaration(export) = statement else { continue };
                match &export.declaration {
                    Declaration::VariableDeclaration(list) => {
                        let names =
                            list.declarations.iter().flat_map(|each| each.id.get_binding_identifiers());
                        members.extend(
                            names.map(|id| {
                                (id.name.as_str(), (!list.kind.is_const()).then(|| id.symbol_id()))
                            }),
                        );
                    }
                    other if other.is_type() => {}
                    other => members.extend(other.id().map(|id| (id.name.as_str(), None))),
                }
            }
        }
        self.0.push(Block { owner: it.id.name.as_str(), span: it.span, members });
        walk_js::walk_ts_namespace_declaration(self, it);
    }
}

impl Members<'_> {
    pub fn rewritten(&self, parsed: &Parsed, reference: &IdentifierReference) -> Option<String> {
        let (blocks, name, symbol) = (&self.0, reference.name.as_str(), parsed.symbol(reference));
        let around = blocks.iter().rev().find(|around| {
            let is_declared_outside =
                symbol.is_none_or(|it| !around.span.contains_inclusive(parsed.scoping.symbol_span(it)));
            let mut members = blocks.iter().filter(|it| it.owner == around.owner).flat_map(|it| &it.members);
            around.span.contains_inclusive(reference.span)
                && members
                    .any(|(member, variable)| *member == name && (is_declared_outside || *variable == symbol))
        })?;
        Some(format!("{}.{name}", around.owner))
    }
}
