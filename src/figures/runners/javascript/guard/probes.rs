//! The edits that record what a traced line assigns, tests and returns.
//!
//! Each wraps an expression in a call that notes its value and hands it on, or reads a variable just after it
//! was set. None evaluates anything twice, so traced code gives the same result as untraced code.

use oxc_ast::ast::{Expression, FormalParameters, VariableDeclaration, VariableDeclarator};
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::{GetSpan, Span};

use super::Guard;
use crate::base::text::LineRange;
use crate::figures::runners::javascript::edits::quoted;

/// A longer target, such as `cells[row * width + column].heat`, is shown by its end.
const LONGEST_LABEL: usize = 24;

impl<'a> Guard<'_, 'a> {
    fn is_traced(&self, offset: u32) -> bool {
        self.traced.contains(self.line(offset))
    }

    /// The start of a call that records a value. The offset tells the values of one line apart.
    fn probe(&self, method: &str, offset: u32, label: &str) -> String {
        let label = label.strip_prefix("this.").unwrap_or(label);
        let label: Vec<char> = label.split_whitespace().collect::<Vec<_>>().join(" ").chars().collect();
        let cut = label.len().saturating_sub(LONGEST_LABEL);
        let label: String = (cut > 0).then_some(&'…').into_iter().chain(&label[cut..]).collect();
        format!("{}.{method}({},{offset},{},", self.frame(), self.position(offset), quoted(&label))
    }

    fn shown(&self, names: &[(&str, Span)]) -> String {
        let traced = names.iter().filter(|(_, span)| self.is_traced(span.start));
        traced.map(|(name, span)| format!("{}{name});", self.probe("set", span.start, name))).collect()
    }

    /// Statements to put after a declaration, which record the values of its variables. A function or a
    /// `require` is not worth showing.
    pub fn declared(&self, declarator: &VariableDeclarator) -> String {
        let is_shown =
            declarator.init.as_ref().is_some_and(|init| !init.is_function() && !init.is_require_call());
        if is_shown { self.shown(&names_of(&declarator.id)) } else { String::new() }
    }

    /// Statements to start a function with. They open a record of this call, if any of its lines are traced.
    pub fn open_call(&mut self, whole: Span, parameters: &FormalParameters) -> String {
        let names: Vec<_> = parameters.iter_bindings().flat_map(names_of).collect();
        self.open(whole, "call", Span::default(), &names)
    }

    /// Like `open_call`, for one turn of a loop. What the `test` has just recorded belongs to this turn.
    pub fn open_turn(&mut self, whole: Span, test: Option<&Expression>, counters: &[(&str, Span)]) -> String {
        self.open(whole, "turn", test.map(GetSpan::span).unwrap_or_default(), counters)
    }

    fn open(&mut self, whole: Span, method: &str, test: Span, names: &[(&str, Span)]) -> String {
        if self.traced.clipped(LineRange::new(self.line(whole.start), self.line(whole.end))).count() == 0 {
            return String::new();
        }
        let (frame, start) = (format!("$frame{}", self.frames.len()), self.position(whole.start));
        let lines = format!("{start},{}", self.position(whole.end - 1));
        let opening = format!(
            "const {frame}={}.{method}({},{lines},{},{});",
            self.frame(),
            whole.start,
            test.start,
            test.end
        );
        self.frames.push(frame);
        opening + &self.shown(names)
    }

    /// Visits any expression that the other edits leave as it is.
    pub fn probed(&mut self, expression: &Expression<'a>) {
        let span = expression.span();
        let (opening, closing) = match expression {
            Expression::ConditionalExpression(choice) => {
                self.decided(&choice.test);
                return [&choice.consequent, &choice.alternate]
                    .into_iter()
                    .for_each(|it| self.branch(it, span));
            }
            _ if !self.is_traced(span.start) => return walk_js::walk_expression(self, expression),
            Expression::AssignmentExpression(it) if !it.right.is_function() => {
                (self.probe("set", span.start, self.parsed.text(&it.left)), ")".into())
            }
            // `i++` gives the old value, but the trace shows the new one, so the probe is told what to add.
            Expression::UpdateExpression(it) => {
                let change = if it.prefix { "0" } else { &format!("{}1", &it.operator.as_str()[1..]) };
                (self.probe("count", span.start, self.parsed.text(&it.argument)), format!(",{change})"))
            }
            _ => return walk_js::walk_expression(self, expression),
        };
        self.edits.insert(span.start, format!(" {opening}"));
        walk_js::walk_expression(self, expression);
        self.edits.insert(span.end, closing);
    }

    /// A branch of `? :` on a line of its own is dimmed when it is not taken.
    fn branch(&mut self, branch: &Expression<'a>, whole: Span) {
        let span = branch.span();
        if self.is_traced(span.start) && self.line(span.start) > self.line(whole.start) {
            let step = self.step(span);
            self.wrap(branch, format!("({step},"), ")");
        } else {
            self.visit_expression(branch);
        }
    }

    /// Visits a condition. Each comparison in it shows both its sides.
    pub fn tested(&mut self, test: &Expression<'a>) {
        let span = test.span();
        match test {
            Expression::ParenthesizedExpression(it) => self.tested(&it.expression),
            Expression::LogicalExpression(it) => {
                [&it.left, &it.right].into_iter().for_each(|it| self.tested(it))
            }
            _ if !self.is_traced(span.start) || test.is_literal() => self.visit_expression(test),
            Expression::BinaryExpression(it) if is_comparison(test) => {
                self.wrap(&it.left, self.probe("compare", span.start, it.operator.as_str()), "");
                self.edits.replace(Span::new(it.left.span().end, it.right.span().start), ",");
                self.wrap(&it.right, String::new(), ")");
            }
            _ => self.wrap(test, self.probe("test", span.start, self.parsed.text(test)), ")"),
        }
    }

    pub fn returned(&mut self, value: &Expression<'a>) {
        match value.span().start {
            _ if is_comparison(value) => self.tested(value),
            // A line's values are ordered by offset. The result uses the offset of its end, so that it comes
            // last.
            start if self.is_traced(start) => {
                let opening = format!("{}.give({},{},", self.frame(), self.position(start), value.span().end);
                self.wrap(value, opening, ")");
            }
            _ => self.visit_expression(value),
        }
    }
}

fn is_comparison(expression: &Expression) -> bool {
    matches!(expression.without_parentheses(), Expression::BinaryExpression(it) if it.operator.is_compare() || it.operator.is_equality())
}

fn names_of<'e>(pattern: &'e oxc_ast::ast::BindingPattern) -> Vec<(&'e str, Span)> {
    pattern.get_binding_identifiers().into_iter().map(|id| (id.name.as_str(), id.span)).collect()
}

pub fn declared_names<'e>(declaration: &'e VariableDeclaration) -> Vec<(&'e str, Span)> {
    declaration.declarations.iter().flat_map(|declarator| names_of(&declarator.id)).collect()
}
