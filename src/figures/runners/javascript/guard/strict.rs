//! A page's scripts run as one function, and that is strict only if all of them are. Otherwise each statement
//! of a strict script is put in a strict function of its own, and its names are declared outside that.

use oxc_ast::AstKind as Node;
use oxc_ast::ast::Statement;
use oxc_ast_visit::VisitJs;
use oxc_span::{GetSpan, Span};

use super::Guard;
use super::variables::declared_by;
use crate::figures::runners::javascript::edits::quoted;

const OPENING: &str = "(()=>{\"use strict\";";

impl<'a> Guard<'_, 'a> {
    pub fn visit_top_level(&mut self, statement: &Statement<'a>) {
        let (span, node) = (statement.span(), self.parsed.nodes.kind(statement.node_id()));
        match statement {
            _ if !self.setting.is_strict_alone => self.visit_statement(statement),
            Statement::VariableDeclaration(_) => {
                // `{ f: () => 1 }.f` names its function `f`, as `const f = () => 1` does.
                let values = self.declared_values(node);
                for (key, value) in &values {
                    self.edits.insert(value.start, format!("{OPENING}return{{[{key}]:"));
                }
                self.visit_statement(statement);
                values
                    .iter()
                    .for_each(|(key, value)| self.edits.insert(value.end, format!("}}[{key}]}})()")));
            }
            _ if statement.is_declaration() => self.visit_statement(statement),
            _ => {
                // The statement may be from a wrapper that was taken off, and `return` early. `$k` shows that it did not.
                self.edits.insert(span.start, format!("if($k!=={OPENING}"));
                self.visit_statement(statement);
                let hoisted = self.hoist(node);
                self.edits.insert(span.end, format!(";return $k}})())return;{hoisted}"));
            }
        }
    }

    /// The value of a top-level declaration and the defaults in its pattern, each with its quoted name.
    fn declared_values(&self, declaration: Node<'a>) -> Vec<(String, Span)> {
        let values = self.parsed.inside(declaration).filter(|it| self.parsed.is_top_level(*it));
        let values = values.filter_map(|node| match node {
            Node::VariableDeclarator(it) => Some((&it.id, it.init.as_ref()?)),
            Node::AssignmentPattern(it) => Some((&it.left, &it.right)),
            _ => None,
        });
        values.map(|(name, value)| (quoted(self.parsed.text(name)), value.span())).collect()
    }

    /// Turns each global `var` in the statement into an assignment, and returns the declarations. `var { a } = b`
    /// becomes `0, { a } = b`, since a statement cannot start with a pattern.
    fn hoist(&mut self, statement: Node<'a>) -> String {
        let (parsed, mut declarations) = (self.parsed, String::new());
        let lists = parsed.inside(statement).filter_map(Node::as_variable_declaration);
        for list in lists.filter(|it| it.kind.is_var()) {
            let mut ids = list.declarations.iter().flat_map(|it| it.id.get_binding_identifiers());
            if ids.any(|it| parsed.is_top_symbol(it.symbol_id())) {
                let parent = parsed.parent(Node::VariableDeclaration(list));
                let is_head = matches!(parent, Node::ForInStatement(_) | Node::ForOfStatement(_))
                    && parsed.is_first(Node::VariableDeclaration(list));
                self.edits.replace(Span::sized(list.span.start, 3), if is_head { "" } else { "0," });
                let names = list.declarations.iter().flat_map(|it| declared_by(&it.id));
                declarations.extend(names.map(|name| format!("var {name};")));
            }
        }
        declarations
    }
}
