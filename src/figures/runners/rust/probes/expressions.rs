//! Adds the probes of expressions: tests, turns of loops, arms, and what a function returns.

use tree_sitter::Node;

use super::variables::Probe;
use super::walk::{FRAME, Role, Walk, first_line, inside_of, is_jump};
use crate::base::stack;
use crate::figures::runners::rust::syntax::{self, child, children, field};

impl Walk<'_> {
    /// The last expression of a block, or the value of an arm.
    pub fn value(&mut self, code: Node, role: Role) {
        let is_loop = matches!(code.kind(), "loop_expression" | "for_expression" | "while_expression");
        if !is_loop && self.flow(code, role) {
            return;
        }
        let probes = self.variables.after(code);
        if is_jump(code) || role == Role::Used || role == Role::Dropped && probes.is_empty() {
            return self.expression(code);
        }
        let method = match role {
            Role::Returned if self.is_const => "give_and_leave",
            Role::Returned => "give",
            _ => "then",
        };
        let wrap = self.additions.start(self.within);
        self.additions.insert(wrap, code.start_byte(), format!(" {FRAME}.{method}("));
        self.expression(code);
        self.additions.insert(wrap, code.end_byte(), ", {");
        self.standing_in(wrap, |walk| walk.probes(code.end_byte(), probes));
        self.additions.insert(wrap, code.end_byte(), "})");
    }

    pub fn expression(&mut self, node: Node) {
        if !self.flow(node, Role::Used) {
            self.inside(node);
        }
    }

    /// Walks an expression that does not itself choose what runs next.
    pub fn inside(&mut self, node: Node) {
        match (node.kind(), children(node).first()) {
            ("return_expression", Some(value)) => self.value(*value, Role::Returned),
            ("return_expression", None) if self.is_const => {
                let addition = self.additions.start(self.within);
                self.additions.insert(addition, node.end_byte(), format!(" {FRAME}.give_and_leave((), ())"));
            }
            ("try_expression", Some(value)) => {
                self.wrapped(*value, "tried(", ")", |walk| walk.expression(*value))
            }
            // A closure that fits on the statement's first line is part of that line's one step.
            ("closure_expression", _)
                if syntax::lines(node).last > self.line && child(node, "async").is_none() =>
            {
                self.function(node);
            }
            (
                "closure_expression" | "async_block" | "const_block" | "macro_invocation" | "type_arguments",
                _,
            ) => {}
            ("array_expression", Some(item)) if node.child_by_field_name("length").is_some() => {
                self.expression(*item)
            }
            ("block", _) => self.block(node, Role::Used),
            (kind, _) if kind.ends_with("_type") => {}
            _ => stack::with_room(1 << 20, || children(node).into_iter().for_each(|it| self.expression(it))),
        }
    }

    /// Walks a block, a choice or a loop. False for any other expression.
    pub fn flow(&mut self, node: Node, role: Role) -> bool {
        let part = |name| node.child_by_field_name(name);
        let (line, scope) = (first_line(node), self.variables.visible.len());
        match (node.kind(), part("body"), part("value")) {
            ("block", ..) => self.block(node, role),
            ("unsafe_block", ..) => children(node).into_iter().for_each(|block| self.block(block, role)),
            ("if_expression", ..) => drop(self.choice(node, role)),
            ("match_expression", Some(body), Some(value)) => {
                self.expression(value);
                for arm in children(body).into_iter().filter(|it| it.kind() == "match_arm") {
                    self.arm(arm, value, role);
                }
            }
            ("loop_expression", Some(body), _) => {
                self.call(inside_of(body), format!("turn({line})"));
                self.body(node, body);
            }
            ("for_expression", Some(body), Some(items)) => {
                self.wrapped(items, &format!("turns({line}, "), ")", |walk| walk.expression(items));
                let probes = part("pattern").map(|it| self.variables.declare(it, it, Some(items)));
                self.probes(inside_of(body), probes.unwrap_or_default());
                self.body(node, body);
            }
            ("while_expression", Some(body), _) => drop(self.while_loop(node, body)),
            _ => return false,
        }
        self.end_scope(scope);
        true
    }

    /// `while test { … }` becomes `loop { if test { … } else { break } }`, which has room for probes.
    fn while_loop(&mut self, node: Node, body: Node) -> Option<()> {
        let (keyword, condition) = (child(node, "while")?, node.child_by_field_name("condition")?);
        let rewrite = self.additions.start(self.within);
        let head = format!("loop {{ {FRAME}.turn({}); if", first_line(node));
        self.additions.replace(rewrite, keyword.byte_range(), head);
        let changed = self.variables.after(condition);
        self.condition(condition, Some(inside_of(body)));
        self.body(node, body);
        self.additions.insert(rewrite, body.end_byte(), " else {");
        self.standing_in(rewrite, |walk| walk.failed(condition, body.end_byte(), changed));
        self.additions.insert(rewrite, body.end_byte(), "break } }");
        Some(())
    }

    fn body(&mut self, of_loop: Node, body: Node) {
        self.outline.loops.push((first_line(of_loop) as u32, syntax::lines(body).last as u32));
        self.note_statement(of_loop);
        self.block(body, Role::Dropped);
    }

    fn choice(&mut self, node: Node, role: Role) -> Option<()> {
        let (condition, then) =
            (node.child_by_field_name("condition")?, node.child_by_field_name("consequence")?);
        let (scope, changed) = (self.variables.visible.len(), self.variables.after(condition));
        self.condition(condition, Some(inside_of(then)));
        self.block(then, role);
        self.end_scope(scope);
        match node.child_by_field_name("alternative").and_then(|it| children(it).pop()) {
            Some(other) if other.kind() == "block" => {
                self.failed(condition, inside_of(other), changed);
                self.block(other, role);
            }
            other => {
                let (start, end) =
                    other.map_or((then.end_byte(), then.end_byte()), |it| (it.start_byte(), it.end_byte()));
                let braces = self.additions.start(self.within);
                self.additions.insert(braces, start, if other.is_some() { "{" } else { " else {" });
                self.standing_in(braces, |walk| {
                    walk.failed(condition, start, changed);
                    other.iter().for_each(|it| {
                        if role == Role::Used { walk.part(start, *it) } else { walk.begin(start, *it) }
                    });
                });
                other.and_then(|it| self.choice(it, role));
                self.additions.insert(braces, end, "}");
            }
        }
        Some(())
    }

    fn arm(&mut self, arm: Node, matched: Node, role: Role) -> Option<()> {
        let (pattern, value) = (arm.child_by_field_name("pattern")?, arm.child_by_field_name("value")?);
        let (scope, changed) = (self.variables.visible.len(), self.variables.after(matched));
        let braces = self.additions.start(self.within);
        self.additions.insert(braces, value.start_byte(), "{");
        self.standing_in(braces, |walk| {
            let start = value.start_byte();
            walk.probes(start, changed);
            let head = if value.kind() == "block" { pattern } else { arm };
            if role == Role::Used {
                walk.part(start, head)
            } else {
                walk.begin(start, head)
            }
            let bound = walk.variables.declare(pattern, pattern, Some(matched));
            walk.probes(start, bound);
        });
        self.value(value, role);
        self.additions.insert(braces, value.end_byte(), "}");
        self.end_scope(scope);
        Some(())
    }

    /// Reports each test of a condition. `passed` is where the code starts that runs if the whole of it holds.
    fn condition(&mut self, node: Node, passed: Option<usize>) {
        let changed = if passed.is_some() { self.variables.after(node) } else { Vec::new() };
        let (sign, sides, mut bound) = (field(node, "operator", self.text), children(node), Vec::new());
        match (node.kind(), sign) {
            ("let_condition" | "let_chain", _) => {
                for link in if node.kind() == "let_chain" { sides } else { vec![node] } {
                    let value = link.child_by_field_name("value").filter(|_| link.kind() == "let_condition");
                    self.expression(value.unwrap_or(link));
                    let pattern = value.and(link.child_by_field_name("pattern"));
                    bound.extend(pattern.into_iter().flat_map(|it| self.variables.declare(it, it, value)));
                }
                passed.iter().for_each(|at| self.call(*at, "test(\"\", true)".into()));
            }
            ("parenthesized_expression", _) | ("binary_expression", "&&" | "||") => {
                sides.into_iter().for_each(|side| self.condition(side, None));
            }
            ("binary_expression", "<" | "<=" | ">" | ">=" | "==" | "!=") => {
                let test = self.additions.start(self.within);
                self.additions.insert(test, node.start_byte(), format!(" {FRAME}.test(\"{sign}\", "));
                for side in sides {
                    self.additions.insert(test, side.start_byte(), format!(" *{FRAME}.side(&("));
                    self.expression(side);
                    self.additions.insert(test, side.end_byte(), "))");
                }
                self.additions.insert(test, node.end_byte(), ")");
            }
            _ => self.wrapped(node, "test(\"\", ", ")", |walk| walk.expression(node)),
        }
        passed.iter().for_each(|at| self.probes(*at, std::mem::take(&mut bound)));
        passed.into_iter().zip([changed]).for_each(|(at, changed)| self.probes(at, changed));
    }

    /// The probes for when a condition does not hold.
    fn failed(&mut self, condition: Node, at: usize, changed: Vec<Probe>) {
        if matches!(condition.kind(), "let_condition" | "let_chain") {
            self.call(at, "test(\"\", false)".into());
        }
        self.probes(at, changed);
    }
}
