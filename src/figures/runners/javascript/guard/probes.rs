//! The edits that make traced code report what it does to `runtime/trace.js`.
//!
//! A traced function opens a frame, `$f`. Each line reports itself, and each variable gets a closure through which
//! the frame reads it after every line. That is how `out.push(i)` is seen. Other probes wrap an expression and hand
//! its value on. None evaluates anything twice, so traced code gives the same result as untraced code.

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::{GetSpan, Span};

use super::Guard;
use super::variables::{Outer, declared_by, readers};
use crate::base::text::LineRange;
use crate::figures::runners::javascript::edits::quoted;

/// A condition with a longer text shows its answer alone.
const LONGEST_LABEL: usize = 28;

impl<'a> Guard<'_, 'a> {
    fn is_traced(&self, offset: u32) -> bool {
        self.probes.frame.is_some() && self.setting.traced.contains(self.line(offset))
    }

    fn overlaps_trace(&self, span: Span) -> bool {
        self.setting.traced.clipped(LineRange::new(self.line(span.start), self.line(span.end - 1))).count()
            > 0
    }

    fn lines_of(&self, span: Span) -> (u32, u32) {
        (self.line(span.start) as u32, self.line(span.end - 1) as u32)
    }

    fn top_frame(&self) -> String {
        format!("$k.top({})", self.setting.part)
    }

    fn outer_variables(&self, span: Span, walk: impl FnOnce(&mut Outer<'_, 'a>)) -> Vec<String> {
        let mut outer = Outer::new(self.parsed, &self.setting.names, span);
        walk(&mut outer);
        outer.names
    }

    /// A call that is not even evaluated unless the frame records. Outside traced code it is empty.
    fn report(&self, method: &str, arguments: &str, end: &str) -> String {
        self.probes
            .frame
            .as_ref()
            .map(|frame| format!("{frame}.{method}?.({arguments}){end}"))
            .unwrap_or_default()
    }

    /// Visits an expression inside a call that hands its value on.
    fn hand_on(&mut self, method: &str, arguments: &str, value: &Expression<'a>) {
        match &self.probes.frame {
            Some(frame) => self.wrap(value, format!("{frame}.{method}({arguments}"), ")"),
            None => self.visit_expression(value),
        }
    }

    /// Reports that the code at `span` starts. `end` is `;` or `,`.
    pub fn reached(&mut self, span: Span, end: &str) -> String {
        if !self.is_traced(span.start) {
            return self.report("at", "0", end);
        }
        self.probes.outline.statements.push(self.lines_of(span));
        self.report("at", &self.line(span.start).to_string(), end)
    }

    /// What to put before and after a top-level statement. `walk` shows the statement to a visitor.
    pub fn open_top_level(&mut self, span: Span, walk: impl FnOnce(&mut Outer<'_, 'a>)) -> [String; 2] {
        (self.probes.frame, self.probes.block_end) = (self.overlaps_trace(span).then(|| self.top_frame()), 0);
        if self.probes.frame.is_none() {
            return Default::default();
        }
        let known = self.report("sees", &readers(&self.outer_variables(span, walk)), ";");
        [known + &self.reached(span, ";"), self.report("at", "0", ";")]
    }

    /// Follows a declaration, and hands over its variables. A function or a `require` is not worth showing.
    pub fn declared(&self, kind: VariableDeclarationKind, declarator: &VariableDeclarator) -> String {
        if declarator.init.as_ref().is_some_and(|init| init.is_function() || init.is_require_call()) {
            return String::new();
        }
        let last = if kind.is_var() { 0 } else { self.probes.block_end };
        let method = if declarator.init.is_some() { "gets" } else { "sees" };
        self.report(method, &format!("{},{last}", readers(&declared_by(&declarator.id))), ";")
    }

    /// Starts a `catch` block.
    pub fn caught(&mut self, clause: &CatchClause) -> String {
        let names = clause.param.iter().flat_map(|it| declared_by(&it.pattern)).collect::<Vec<_>>();
        let variables = format!("{},{}", readers(&names), self.line(clause.span.end - 1));
        self.reached(clause.span, ";") + &self.report("gets", &variables, ";")
    }

    /// Notes a name for the value at `span`, in case that is a function.
    pub fn name_function(&mut self, span: Span, name: &str) {
        if self.overlaps_trace(span) {
            self.probes.names.insert(span.start, name.into());
        }
    }

    /// Enters a function. Returns the statement that opens its frame, and what to put around its body so that the
    /// frame is closed however it ends. All are empty if none of its lines are traced.
    pub fn open_call(
        &mut self,
        whole: Span,
        parameters: &FormalParameters,
        walk: impl FnOnce(&mut Outer<'_, 'a>),
    ) -> [String; 3] {
        self.probes.frame = self.overlaps_trace(whole).then(|| "$f".into());
        if self.probes.frame.is_none() {
            return Default::default();
        }
        self.probes.outline.statements.push(self.lines_of(whole));
        let name = quoted(self.probes.names.get(&whole.start).map_or("ƒ", String::as_str));
        let own = readers(&parameters.iter_bindings().flat_map(declared_by).collect::<Vec<_>>());
        let (top, line, outer) =
            (self.top_frame(), self.line(whole.start), self.outer_variables(whole, walk));
        [
            format!("const $f={top}.call?.({name},{line},{own},{})??{top};", readers(&outer)),
            "try{".into(),
            "}catch($e){$f.threw?.($e);throw $e}finally{$f.end?.()}".into(),
        ]
    }

    /// A traced body stands in a `try` block, where a function may not share its name with a `var` or another function.
    /// Each that does is renamed here. Returns the statements that assign them to their names, to start the block.
    pub fn rename_redeclared(&mut self, body: &FunctionBody) -> String {
        let functions = body.statements.iter().filter_map(|statement| match statement {
            Statement::FunctionDeclaration(it) => Some((it.id.as_ref()?, it.body.is_some())),
            _ => None,
        });
        let mut assignments = String::new();
        for (id, _) in functions.clone().filter(|_| self.probes.frame.is_some()) {
            let is_overloaded = functions.clone().any(|(other, has_body)| other.name == id.name && !has_body);
            if !is_overloaded && !self.parsed.scoping.symbol_redeclarations(id.symbol_id()).is_empty() {
                let other = format!("${}${}", id.name, id.span.start);
                assignments += &format!("var {}={other};", id.name);
                self.edits.replace(id.span, other);
            }
        }
        assignments
    }

    /// Reports that a loop's head runs, and hands over the counters that a `for` declares. It ends with a comma.
    pub fn loop_head(&self, whole: Span, counters: Option<&VariableDeclaration>) -> String {
        let line = if self.is_traced(whole.start) { self.line(whole.start) } else { 0 };
        self.report("head", &line.to_string(), ",") + &self.counted("keeps", whole, counters, ",")
    }

    /// Starts a loop's body. `items` is what a `for … of` declares.
    pub fn loop_turn(&mut self, whole: Span, items: Option<&VariableDeclaration>) -> String {
        let line = if self.is_traced(whole.start) { self.line(whole.start) } else { 0 };
        if line > 0 {
            self.probes.outline.loops.push(self.lines_of(whole));
        }
        let names = items.iter().flat_map(|it| &it.declarations).flat_map(|it| declared_by(&it.id));
        let arguments = format!("{line},{}", serde_json::json!(names.collect::<Vec<_>>()));
        self.report("turn", &arguments, ";") + &self.counted("gets", whole, items, ";")
    }

    fn counted(&self, method: &str, whole: Span, list: Option<&VariableDeclaration>, end: &str) -> String {
        let Some(list) = list else { return String::new() };
        let names: Vec<_> = list.declarations.iter().flat_map(|it| declared_by(&it.id)).collect();
        let last = if list.kind.is_var() { 0 } else { self.line(whole.end - 1) };
        self.report(method, &format!("{},{last}", readers(&names)), end)
    }

    /// Visits any expression that the other edits leave as it is.
    pub fn probed(&mut self, expression: &Expression<'a>) {
        match expression {
            Expression::ConditionalExpression(it) => {
                self.tested(&it.test);
                self.branch(&it.consequent, it.test.span(), Self::visit_expression);
                self.branch(&it.alternate, it.consequent.span(), Self::visit_expression);
            }
            Expression::LogicalExpression(it) => {
                self.visit_expression(&it.left);
                self.branch(&it.right, it.left.span(), Self::visit_expression);
            }
            Expression::AssignmentExpression(it) => self.assigned(it),
            Expression::YieldExpression(it) if !it.delegate => {
                it.argument.iter().for_each(|value| self.hand_on("yields", "", value))
            }
            _ => walk_js::walk_expression(self, expression),
        }
    }

    /// Visits an operand that may not run. On a line of its own, it is dimmed if so.
    fn branch(
        &mut self,
        branch: &Expression<'a>,
        before: Span,
        visit: impl FnOnce(&mut Self, &Expression<'a>),
    ) {
        let span = branch.span();
        if !self.is_traced(span.start) || self.line(span.start) == self.line(before.end - 1) {
            return visit(self, branch);
        }
        self.probes.outline.statements.push(self.lines_of(span));
        self.edits.insert(
            span.start,
            format!(" ({}", self.report("part", &self.line(span.start).to_string(), ",")),
        );
        visit(self, branch);
        self.edits.insert(span.end, ")");
    }

    /// Reports the target of an assignment, which comparing values cannot find if it gets the value that it had.
    fn assigned(&mut self, assignment: &AssignmentExpression<'a>) {
        let name = assignment.left.as_member_expression().and_then(MemberExpression::static_property_name);
        name.or(assignment.left.get_identifier_name())
            .inspect(|it| self.name_function(assignment.right.span(), it));
        let is_shown = self.is_traced(assignment.span.start) && !assignment.operator.is_logical();
        let (Some((path, keys)), Some(frame)) =
            (path_to(&assignment.left).filter(|_| is_shown), &self.probes.frame)
        else {
            return walk_js::walk_assignment_expression(self, assignment);
        };
        self.edits.insert(assignment.span.start, format!(" {frame}.wrote({},", serde_json::json!(path)));
        keys.iter().for_each(|key| self.edits.insert(key.start, format!("{frame}.key((")));
        walk_js::walk_assignment_expression(self, assignment);
        keys.iter().for_each(|key| self.edits.insert(key.end, "))"));
        self.edits.insert(assignment.span.end, ")");
    }

    /// Visits a condition. Each comparison in it shows both its sides.
    pub fn tested(&mut self, test: &Expression<'a>) {
        self.operand(test, "test");
    }

    fn operand(&mut self, test: &Expression<'a>, event: &str) {
        let start = format!("\"{event}\",");
        match test {
            Expression::ParenthesizedExpression(it) => self.operand(&it.expression, event),
            Expression::LogicalExpression(it) if !it.operator.is_coalesce() => {
                self.operand(&it.left, event);
                self.branch(&it.right, it.left.span(), |guard, right| guard.operand(right, "also"));
            }
            _ if !self.is_traced(test.span().start) || test.is_literal() => self.visit_expression(test),
            Expression::BinaryExpression(it) if is_comparison(test) => {
                let frame = self.probes.frame.as_deref().unwrap_or_default();
                self.wrap(&it.left, format!("{frame}.compare({start}\"{}\",", it.operator.as_str()), "");
                self.edits.replace(Span::new(it.left.span().end, it.right.span().start), ",");
                self.wrap(&it.right, String::new(), ")");
            }
            _ => {
                let text = self.parsed.text(test);
                let is_short = text.chars().count() <= LONGEST_LABEL && !text.contains('\n');
                self.hand_on("test", &format!("{start}{},", quoted(if is_short { text } else { "" })), test)
            }
        }
    }

    pub fn returned(&mut self, value: &Expression<'a>) {
        let Some(frame) = &self.probes.frame else { return self.visit_expression(value) };
        self.edits.insert(value.span().start, format!(" {frame}.gives(("));
        if has_comparison(value) {
            self.tested(value)
        } else {
            self.visit_expression(value)
        }
        self.edits.insert(value.span().end, "))");
    }
}

fn is_comparison(expression: &Expression) -> bool {
    matches!(expression, Expression::BinaryExpression(it) if it.operator.is_compare() || it.operator.is_equality())
}

fn has_comparison(expression: &Expression) -> bool {
    match expression.without_parentheses() {
        Expression::LogicalExpression(it) => has_comparison(&it.left) || has_comparison(&it.right),
        other => is_comparison(other),
    }
}

/// For `d.rows[i] = …`: the names `d`, `rows` and `None`, and the span of each key that is computed.
fn path_to(target: &AssignmentTarget) -> Option<(Vec<Option<String>>, Vec<Span>)> {
    if let AssignmentTarget::AssignmentTargetIdentifier(it) = target {
        return Some((vec![Some(it.name.to_string())], Vec::new()));
    }
    let (mut member, mut path, mut keys) = (target.as_member_expression()?, Vec::new(), Vec::new());
    let root = loop {
        match member {
            MemberExpression::StaticMemberExpression(it) => {
                path.insert(0, Some(it.property.name.to_string()))
            }
            MemberExpression::ComputedMemberExpression(it) => {
                path.insert(0, None);
                keys.push(it.expression.span());
            }
            MemberExpression::PrivateFieldExpression(it) => {
                break matches!(it.object, Expression::ThisExpression(_))
                    .then(|| format!("this.#{}", it.field.name))?;
            }
        }
        match member.object().get_inner_expression() {
            Expression::Identifier(it) => break it.name.to_string(),
            Expression::ThisExpression(_) => break "this".into(),
            object => member = object.as_member_expression()?,
        }
    };
    path.insert(0, Some(root));
    Some((path, keys))
}
