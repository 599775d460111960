//! A piece of a file in; the edits that make it safe to run, and that trace it, out.
//!
//! Each statement first reports its line, which counts as a step. So an endless loop is stopped in the same
//! way in the build and in a browser. A global that the code may not have becomes a call that fails.
//! `runtime.js` defines what these edits call, and `probes.rs` adds the calls that record values.

use std::collections::{BTreeMap, BTreeSet};

use oxc_allocator::ArenaVec;
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_semantic::ScopeFlags;
use oxc_span::{GetSpan, Span};

use super::edits::{Edits, quoted};
use super::globals;
use super::parse::Parsed;
use super::pieces::Pieces;
use crate::code::Position;
use crate::text::{Lines, Text};

pub struct Guard<'p, 'a> {
    pub parsed: &'p Parsed<'a>,
    pub pieces: &'p Pieces<'a>,
    pub text: &'p Text,
    pub file: usize,
    pub traced: &'p Lines,
    pub edits: Edits,
    /// The variables that hold the record of each traced function and turn of a loop that the walk is in.
    pub frames: Vec<String>,
    /// For each traced line, the first line of the innermost statement that covers it.
    pub owners: BTreeMap<usize, usize>,
    /// Variables that sloppy code makes by assigning to them.
    pub implied: BTreeSet<String>,
}

impl<'a> Guard<'_, 'a> {
    pub fn line(&self, offset: u32) -> usize {
        self.text.line_at(offset as usize)
    }

    pub fn position(&self, offset: u32) -> Position {
        Position::new(self.file, self.line(offset))
    }

    pub fn frame(&self) -> &str {
        self.frames.last().map_or("$k", String::as_str)
    }

    /// The call that says that the code at `span` is running.
    pub fn step(&mut self, span: Span) -> String {
        let first = self.line(span.start);
        let covered = self.traced.clipped(crate::text::LineRange::new(first, self.line(span.end - 1)));
        for line in covered.numbers() {
            // A line that starts a statement keeps it, even where the next line's statement ends on it.
            if self.owners.get(&line) != Some(&line) {
                self.owners.insert(line, first);
            }
        }
        format!("{}.at({})", self.frame(), self.position(span.start))
    }

    fn missing(&self, offset: u32, what: &str) -> String {
        format!("$k.missing({},{})", self.position(offset), quoted(&format!("`{what}` is not available")))
    }

    /// What to write in place of a reference, if it must change.
    fn rewritten(&mut self, reference: &IdentifierReference) -> Option<String> {
        let name = reference.name.as_str();
        match self.parsed.symbol(reference) {
            Some(symbol) => {
                let alias = self.pieces.aliases.get(&symbol).filter(|alias| alias.is_import)?;
                let export = alias.export.as_ref().map(|name| format!("[{}]", quoted(name)));
                Some(format!("$import{}{}", alias.request, export.unwrap_or_default()))
            }
            None if self.is_given(name) => None,
            // As a property, so that it may also stand on the left of `=`.
            None => Some(self.missing(reference.span.start, name) + ".value"),
        }
    }

    fn is_given(&mut self, name: &str) -> bool {
        let scoping = self.parsed.scoping;
        let references =
            scoping.root_unresolved_references().iter().filter(|(known, _)| known.as_str() == name);
        let is_assigned = references.flat_map(|(_, ids)| ids.iter()).any(|id| {
            let reference = scoping.get_reference(*id);
            reference.is_write() && !reference.is_read()
        });
        let is_own = globals::is_built_in(name) || matches!(name, "$k" | "module" | "exports" | "require");
        if is_assigned && !is_own && !self.pieces.is_es_module {
            self.implied.insert(name.into());
        }
        is_own || self.implied.contains(name)
    }

    fn statement(&mut self, statement: &Statement<'a>) {
        if !matches!(
            statement,
            Statement::FunctionDeclaration(_) | Statement::BlockStatement(_) | Statement::EmptyStatement(_)
        ) {
            let step = self.step(statement.span());
            self.edits.insert(statement.span().start, step + ";");
        }
        self.visit_statement(statement);
        if let Statement::VariableDeclaration(declaration) = statement {
            let probes: String = declaration.declarations.iter().map(|it| self.declared(it)).collect();
            self.edits.insert(declaration.span.end, format!(";{probes}"));
        }
    }

    /// The body of an `if` or a loop, in braces, with `opening` first.
    fn block(&mut self, body: &Statement<'a>, opening: &str) {
        self.edits.insert(body.span().start, format!("{{{opening}"));
        self.statement(body);
        self.edits.insert(body.span().end, "}");
    }

    fn loop_body(
        &mut self,
        whole: Span,
        test: Option<&Expression>,
        counters: &[(&str, Span)],
        body: &Statement<'a>,
    ) {
        let depth = self.frames.len();
        let opening = self.open_turn(whole, test, counters);
        self.block(body, &format!("{opening}{}.at({});", self.frame(), self.position(whole.start)));
        self.frames.truncate(depth);
    }

    fn function_body(&mut self, whole: Span, parameters: &FormalParameters<'a>, body: &FunctionBody<'a>) {
        let depth = self.frames.len();
        let opening = self.open_call(whole, parameters);
        let start = body.directives.last().map_or(body.span.start + 1, |directive| directive.span.end);
        let step = self.step(whole);
        self.edits.insert(start, format!(";{opening}{step};"));
        self.visit_statements(&body.statements);
        self.frames.truncate(depth);
    }

    /// The argument of `new Array(n)` and the like is checked before the memory is taken.
    fn visit_arguments_of(&mut self, callee: &Expression<'a>, arguments: &[Argument<'a>]) {
        let owner = callee.as_member_expression().filter(|it| it.static_property_name() == Some("from"));
        let is_sized =
            self.parsed.global(owner.map_or(callee, MemberExpression::object)).is_some_and(globals::is_sized);
        let is_length = arguments.len() == 1 || owner.is_some();
        for (index, argument) in arguments.iter().enumerate() {
            match argument.as_expression().filter(|_| is_sized && is_length && index == 0) {
                Some(length) => self.wrap(length, "$k.size(".into(), ")"),
                None => self.visit_argument(argument),
            }
        }
    }

    /// Visits an expression, with `opening` and `closing` around it.
    pub fn wrap(&mut self, expression: &Expression<'a>, opening: String, closing: &str) {
        self.edits.insert(expression.span().start, format!(" {opening}("));
        self.visit_expression(expression);
        self.edits.insert(expression.span().end, format!("){closing}"));
    }
}

impl<'a> VisitJs<'a> for Guard<'_, 'a> {
    fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn visit_identifier_reference(&mut self, reference: &IdentifierReference<'a>) {
        if let Some(text) = self.rewritten(reference) {
            self.edits.replace(reference.span, text);
        }
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        if property.shorthand {
            self.edits.insert(property.span.start, format!("{}:", self.parsed.text(property)));
        }
        walk_js::walk_object_property(self, property);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let span = expression.span();
        let unavailable = match expression {
            Expression::AwaitExpression(_) => "await",
            Expression::ImportExpression(_) => "import()",
            Expression::ImportMeta(_) => "import.meta",
            Expression::JSXElement(_) | Expression::JSXFragment(_) => "JSX",
            // Code that asks what it runs in is told that there is no such thing.
            Expression::UnaryExpression(it)
                if it.operator.is_typeof()
                    && self.parsed.global(&it.argument).is_some_and(|name| !self.is_given(name)) =>
            {
                return self.edits.replace(span, " \"undefined\"");
            }
            Expression::CallExpression(_)
                if let Some(request) = self.pieces.required(expression, self.parsed) =>
            {
                return self.edits.replace(span, format!("$require{request}()"));
            }
            Expression::CallExpression(it)
                if let Some(method) =
                    it.callee.as_member_expression().and_then(|it| it.static_property_name())
                    && globals::needs_locale(method) =>
            {
                method
            }
            Expression::CallExpression(it) => {
                self.visit_expression(&it.callee);
                return self.visit_arguments_of(&it.callee, &it.arguments);
            }
            Expression::NewExpression(it) => {
                // `new f(…).g` would otherwise take the call that stands for a missing global as its own.
                self.edits.insert(it.callee.span().start, " (");
                self.visit_expression(&it.callee);
                self.edits.insert(it.callee.span().end, ")");
                return self.visit_arguments_of(&it.callee, &it.arguments);
            }
            _ => return self.probed(expression),
        };
        self.edits.replace(span, self.missing(span.start, unavailable));
    }

    fn visit_function(&mut self, function: &Function<'a>, _: ScopeFlags) {
        self.visit_formal_parameters(&function.params);
        function.body.iter().for_each(|body| self.function_body(function.span, &function.params, body));
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        self.visit_formal_parameters(&arrow.params);
        let Some(value) = arrow.body.as_expression() else {
            return arrow
                .body
                .as_function_body()
                .into_iter()
                .for_each(|body| self.function_body(arrow.span, &arrow.params, body));
        };
        let depth = self.frames.len();
        let (opening, step) = (self.open_call(arrow.span, &arrow.params), self.step(arrow.span));
        self.edits.insert(value.span().start, format!("{{{opening}{step};return "));
        self.returned(value);
        self.edits.insert(value.span().end, "}");
        self.frames.truncate(depth);
    }

    fn visit_return_statement(&mut self, statement: &ReturnStatement<'a>) {
        statement.argument.iter().for_each(|value| self.returned(value));
    }

    fn visit_throw_statement(&mut self, statement: &ThrowStatement<'a>) {
        self.wrap(&statement.argument, format!("$k.thrown({},", self.position(statement.span.start)), ")");
    }

    fn visit_if_statement(&mut self, statement: &IfStatement<'a>) {
        self.tested(&statement.test);
        self.block(&statement.consequent, "");
        statement.alternate.iter().for_each(|alternate| self.block(alternate, ""));
    }

    fn visit_switch_statement(&mut self, statement: &SwitchStatement<'a>) {
        self.tested(&statement.discriminant);
        statement.cases.iter().for_each(|case| self.visit_switch_case(case));
    }

    fn visit_while_statement(&mut self, statement: &WhileStatement<'a>) {
        self.tested(&statement.test);
        self.loop_body(statement.span, Some(&statement.test), &[], &statement.body);
    }

    fn visit_do_while_statement(&mut self, statement: &DoWhileStatement<'a>) {
        self.loop_body(statement.span, None, &[], &statement.body);
        self.tested(&statement.test);
    }

    fn visit_for_statement(&mut self, statement: &ForStatement<'a>) {
        // Each turn shows the loop's counters, so its start and its update need not.
        let traced = std::mem::replace(&mut self.traced, &UNTRACED);
        statement.init.iter().for_each(|init| self.visit_for_statement_init(init));
        statement.update.iter().for_each(|update| self.visit_expression(update));
        self.traced = traced;
        statement.test.iter().for_each(|test| self.tested(test));
        let counters = match &statement.init {
            Some(ForStatementInit::VariableDeclaration(it)) => super::probes::declared_names(it),
            Some(ForStatementInit::AssignmentExpression(it))
                if matches!(it.left, AssignmentTarget::AssignmentTargetIdentifier(_)) =>
            {
                vec![(self.parsed.text(&it.left), it.left.span())]
            }
            _ => Vec::new(),
        };
        self.loop_body(statement.span, statement.test.as_ref(), &counters, &statement.body);
    }

    fn visit_for_of_statement(&mut self, statement: &ForOfStatement<'a>) {
        self.each_loop(statement.span, &statement.left, &statement.right, &statement.body);
    }

    fn visit_for_in_statement(&mut self, statement: &ForInStatement<'a>) {
        self.each_loop(statement.span, &statement.left, &statement.right, &statement.body);
    }
}

static UNTRACED: std::sync::LazyLock<Lines> = std::sync::LazyLock::new(Lines::default);

impl<'a> Guard<'_, 'a> {
    fn each_loop(
        &mut self,
        whole: Span,
        left: &ForStatementLeft<'a>,
        right: &Expression<'a>,
        body: &Statement<'a>,
    ) {
        self.visit_for_statement_left(left);
        self.visit_expression(right);
        let counters = match left {
            ForStatementLeft::VariableDeclaration(it) => super::probes::declared_names(it),
            _ => Vec::new(),
        };
        self.loop_body(whole, None, &counters, body);
    }
}
