//! Adds the probes of functions, blocks and statements: where a step starts, and what it has changed.

use tree_sitter::Node;

use super::variables::Probe;
use super::walk::{FRAME, Role, Walk, first_line, inside_of, is_jump, marker};
use crate::figures::runners::rust::syntax::{
    attributes, child, children, conditions, field, has_modifier, label,
};

impl Walk<'_> {
    /// A function or a closure.
    pub fn function(&mut self, node: Node) -> Option<()> {
        let (body, is_closure) = (node.child_by_field_name("body")?, node.kind() == "closure_expression");
        let name = if is_closure { "closure" } else { field(node, "name", self.text) };
        let outer =
            (self.within, self.is_const, self.line, self.variables.outside, std::mem::take(&mut self.ended));
        let (frame, scope) = (self.additions.start(self.within), self.variables.visible.len());
        (self.within, self.is_const, self.variables.outside) =
            (Some(frame), has_modifier(node, "const"), scope);

        let is_block = body.kind() == "block" && child(body, "label").is_none();
        let start = if is_block { inside_of(body) } else { body.start_byte() };
        let (open, line) = (if is_block { "" } else { "{" }, first_line(node));
        let guard =
            if self.is_const { String::new() } else { format!("let _kaisetsu_guard = {FRAME}.guard();") };
        let name = marker(self.file, line) + name;
        let enter =
            format!("{open} let {FRAME} = kaisetsu_glue::enter({}, \"{name}\", {line}); {guard}", self.file);
        self.additions.insert(frame, start, enter);
        for parameter in children(node.child_by_field_name("parameters")?) {
            if parameter.kind() != "attribute_item" {
                let pattern = parameter.child_by_field_name("pattern").unwrap_or(parameter);
                let probes = self.variables.declare(pattern, parameter, None);
                self.probes(start, probes);
            }
        }
        let role = if is_closure || node.child_by_field_name("return_type").is_some() {
            Role::Returned
        } else {
            Role::Dropped
        };
        if is_block {
            self.block(body, role);
        } else {
            self.begin(start, body);
            self.value(body, role);
            self.additions.insert(frame, body.end_byte(), "}");
        }
        if self.is_const && role == Role::Dropped {
            self.additions.insert(frame, body.end_byte() - 1, format!("; {FRAME}.give_and_leave((), ())"));
        }
        self.variables.visible.truncate(scope);
        (self.within, self.is_const, self.line, self.variables.outside, self.ended) = outer;
        Some(())
    }

    pub fn block(&mut self, block: Node, role: Role) {
        let scope = self.variables.visible.len();
        let mut items = children(block);
        items.retain(|it| is_statement(*it));
        for (index, item) in items.iter().enumerate() {
            let code = if item.kind() == "expression_statement" { children(*item)[0] } else { *item };
            let semicolon = item.next_sibling().filter(|it| it.kind() == "empty_statement");
            let end = semicolon.unwrap_or(*item).end_byte();
            let start = attributes(*item).last().unwrap_or(*item).start_byte();
            if !conditions(*item, self.text).is_empty() {
                // It may not be compiled, and which statement is the block's last depends on that.
                self.inside(code);
            } else if index + 1 < items.len() || self.text[..end].ends_with(';') {
                self.statement(code, start, end);
            } else if role == Role::Used && items.len() == 1 {
                self.part(start, code);
                self.value(code, role);
            } else {
                self.begin(start, code);
                self.value(code, role);
            }
        }
        self.end_scope(scope);
    }

    fn statement(&mut self, code: Node, start: usize, end: usize) {
        let (outer, line) = (std::mem::take(&mut self.ended), first_line(code));
        self.begin(start, code);
        let probes = if code.kind() == "let_declaration" {
            self.declaration(code)
        } else {
            if !self.flow(code, Role::Dropped) {
                self.inside(code);
            }
            if is_jump(code) { Vec::new() } else { self.variables.after(code) }
        };
        // Lines inside it may have run, but what it assigns belongs to its own.
        if self.line != line
            && matches!(code.kind(), "let_declaration" | "assignment_expression" | "compound_assignment_expr")
        {
            self.call(end, format!("line({line})"));
        }
        let mut uncovered = Vec::new();
        for name in std::mem::replace(&mut self.ended, outer) {
            if !probes.iter().any(|it| matches!(it, Probe::Set(it) if it.name == name)) {
                self.call(end, format!("forget({})", label(&name)));
                uncovered.extend(self.variables.find(&name).cloned().map(Probe::Changed));
            }
        }
        self.probes(end, probes.into_iter().chain(uncovered));
    }

    fn declaration(&mut self, node: Node) -> Vec<Probe> {
        let value = node.child_by_field_name("value");
        value.iter().for_each(|value| self.expression(*value));
        node.child_by_field_name("alternative").iter().for_each(|other| self.block(*other, Role::Dropped));
        let changed = value.map(|it| self.variables.after(it)).unwrap_or_default();
        let pattern = node.child_by_field_name("pattern");
        let mut probes = pattern.map(|it| self.variables.declare(it, node, value)).unwrap_or_default();
        // A variable without a value is first shown when it gets one.
        probes.retain(|_| value.is_some());
        let is_visible = |probe: &Probe| {
            let (Probe::Set(it) | Probe::Changed(it)) = probe;
            self.variables.find(&it.name).is_some_and(|found| found.id == it.id)
        };
        probes.extend(changed.into_iter().filter(is_visible));
        probes
    }

    pub fn end_scope(&mut self, scope: usize) {
        for variable in self.variables.visible.drain(scope..) {
            if !self.ended.contains(&variable.name) {
                self.ended.push(variable.name);
            }
        }
    }
}

fn is_statement(node: Node) -> bool {
    let kind = node.kind();
    !kind.ends_with("_item")
        && !matches!(
            kind,
            "label" | "empty_statement" | "use_declaration" | "macro_definition" | "extern_crate_declaration"
        )
}
