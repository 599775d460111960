//! Makes the author's code safe to run, and traceable. Takes the kept statements of a file, and collects the
//! edits to their text.
//!
//! Each statement first reports its line, which counts as a step: `x += 1;` on line 7 becomes
//! `$k.at(7);x += 1;`. So an endless loop is stopped in the same way in the build and in a browser. That is
//! done here, on the walk that also makes the edits of the modules below. `$k` is defined by the files in
//! `runtime/`.

mod members;
mod outside;
mod probes;
mod strict;
mod variables;

use std::collections::BTreeMap;

use kaisetsu_calc::trace::Outline;
use oxc_allocator::ArenaVec;
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_semantic::ScopeFlags;
use oxc_span::{GetSpan, Span};

use self::members::Members;
use super::edits::Edits;
use super::parse::Parsed;
use crate::base::text::Lines;
use crate::figures::runners::Position;

/// What the guard must know about the code beyond its text.
#[derive(Default, Hash)]
pub struct Setting {
    /// The index of its source among the function's parts.
    pub part: usize,
    /// Where each line of the text starts, and its number in the source.
    pub lines: Vec<(usize, usize)>,
    pub traced: Lines,
    pub is_strict: bool,
    /// It is a strict script of a page that also has non-strict scripts.
    pub is_strict_alone: bool,
    pub is_es_module: bool,
    /// What to write for each name that is declared outside the text, such as an import.
    pub names: BTreeMap<String, String>,
    /// What to write for the `require` of each path.
    pub requires: BTreeMap<String, String>,
}

/// What `probes.rs` keeps track of.
#[derive(Default)]
pub struct Probes {
    pub outline: Outline,
    /// The expression for the frame that the walk is in. `None` in code that is not traced.
    pub frame: Option<String>,
    /// The last line of the block that the walk is in.
    pub block_end: usize,
    /// By where it starts, the name that a function gets from the variable or key that holds it.
    pub names: BTreeMap<u32, String>,
}

pub struct Guard<'p, 'a> {
    pub parsed: &'p Parsed<'a>,
    pub setting: &'p Setting,
    pub edits: Edits,
    pub probes: Probes,
    /// The walk is in the figure's own code, which may make a global even in a strict file.
    pub is_entry: bool,
    members: Members<'a>,
    /// What the walk is in, as far as `this` is concerned.
    within: Within,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    File,
    Function,
    Class,
}

impl<'p, 'a> Guard<'p, 'a> {
    pub fn new(setting: &'p Setting, parsed: &'p Parsed<'a>) -> Self {
        let (edits, probes) = Default::default();
        Self {
            parsed,
            setting,
            edits,
            probes,
            is_entry: false,
            members: Members::of(parsed),
            within: Within::File,
        }
    }
}

impl<'a> Guard<'_, 'a> {
    pub fn line(&self, offset: u32) -> usize {
        let lines = &self.setting.lines;
        lines[lines.partition_point(|(start, _)| *start <= offset as usize) - 1].1
    }

    pub fn position(&self, offset: u32) -> Position {
        Position::new(self.setting.part, self.line(offset))
    }

    fn inside(&mut self, within: Within, visit: impl FnOnce(&mut Self)) {
        // What is inside runs at another time than the code around it, and so not in that code's frame.
        let outer = (std::mem::replace(&mut self.within, within), self.probes.frame.take());
        visit(self);
        (self.within, self.probes.frame) = outer;
    }

    /// The call, such as `$k.at(7)`, that counts the code at `span` as a step.
    pub fn step(&self, span: Span) -> String {
        format!("$k.at({})", self.position(span.start))
    }

    fn statement(&mut self, statement: &Statement<'a>) {
        let span = statement.span();
        if !statement.is_typescript_syntax()
            && !matches!(
                statement,
                Statement::FunctionDeclaration(_)
                    | Statement::BlockStatement(_)
                    | Statement::EmptyStatement(_)
            )
        {
            let reached = if is_step(statement) { self.reached(span, ";") } else { String::new() };
            self.edits.insert(span.start, format!("{};{reached}", self.step(span)));
        }
        self.visit_statement(statement);
        if let Statement::VariableDeclaration(list) = statement {
            let probes: String = list.declarations.iter().map(|it| self.declared(list.kind, it)).collect();
            self.edits.insert(span.end, format!(";{probes}"));
        }
    }

    /// Visits the body of an `if` or a loop. It puts braces round the body, and `opening` at its start.
    fn block(&mut self, body: &Statement<'a>, opening: &str) {
        self.edits.insert(body.span().start, format!("{{{opening}"));
        self.statement(body);
        self.edits.insert(body.span().end, "}");
    }

    /// `items` is what a `for … of` declares.
    fn loop_body(&mut self, whole: Span, items: Option<&VariableDeclaration>, body: &Statement<'a>) {
        let opening = self.loop_turn(whole, items);
        self.block(body, &format!("{opening}{};", self.step(whole)));
    }

    /// Visits a part of a loop's head, after the probes in `start`.
    fn in_head(
        &mut self,
        start: &str,
        part: &Expression<'a>,
        visit: impl FnOnce(&mut Self, &Expression<'a>),
    ) {
        self.edits.insert(part.span().start, start);
        visit(self, part);
    }

    fn function_body(&mut self, whole: Span, parameters: &FormalParameters<'a>, body: &FunctionBody<'a>) {
        let [opening, before, after] = self.open_call(whole, parameters, |it| it.visit_function_body(body));
        let before = before + &self.rename_redeclared(body);
        let start = body.directives.last().map_or(body.span.start + 1, |directive| directive.span.end);
        self.edits.insert(start, format!(";{opening}{};", self.step(whole)));
        // TypeScript sets a constructor's fields after `super()`, and looks for that outside any block.
        let calls_super = |it: &&Statement| matches!(it, Statement::ExpressionStatement(it) if it.expression.is_super_call_expression());
        match body.statements.iter().find(calls_super) {
            Some(call) => self.edits.insert(call.span().end, format!(";{before}")),
            None => self.edits.insert(start, before),
        }
        self.visit_statements(&body.statements);
        self.edits.insert(body.span.end - 1, after);
    }

    /// Turns `(x) => value` into a function with a body, which can count its step.
    fn arrow_value(&mut self, arrow: &ArrowFunctionExpression<'a>, value: &Expression<'a>) {
        let [opening, before, after] =
            self.open_call(arrow.span, &arrow.params, |it| it.visit_expression(value));
        let step = self.step(arrow.span);
        let reached = self.reached(value.span(), ";");
        self.edits.insert(value.span().start, format!("{{{opening}{step};{before}{reached}return "));
        self.returned(value);
        self.edits.insert(value.span().end, after + "}");
    }

    fn each_loop(
        &mut self,
        whole: Span,
        left: &ForStatementLeft<'a>,
        right: &Expression<'a>,
        body: &Statement<'a>,
    ) {
        self.visit_for_statement_left(left);
        self.visit_expression(right);
        let items = if let ForStatementLeft::VariableDeclaration(it) = left { Some(&**it) } else { None };
        self.loop_body(whole, items, body);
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
        let end = statements.last().map_or(0, |last| self.line(last.span().end - 1));
        let outer = std::mem::replace(&mut self.probes.block_end, end);
        statements.iter().for_each(|statement| self.statement(statement));
        self.probes.block_end = outer;
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        if let Some((name, value)) = declarator.id.get_identifier_name().zip(declarator.init.as_ref()) {
            self.name_function(value.span(), &name);
        }
        walk_js::walk_variable_declarator(self, declarator);
    }

    fn visit_method_definition(&mut self, method: &MethodDefinition<'a>) {
        method.key.name().inspect(|name| self.name_function(method.value.span, name));
        walk_js::walk_method_definition(self, method);
    }

    fn visit_catch_clause(&mut self, clause: &CatchClause<'a>) {
        let start = self.caught(clause);
        self.edits.insert(clause.body.span.start + 1, start);
        walk_js::walk_catch_clause(self, clause);
    }

    fn visit_identifier_reference(&mut self, reference: &IdentifierReference<'a>) {
        if let Some(text) =
            self.members.rewritten(self.parsed, reference).or_else(|| self.rewritten(reference))
        {
            self.edits.replace(reference.span, text);
        }
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        if property.shorthand {
            self.edits.insert(property.span.start, format!("{}:", self.parsed.text(property)));
        }
        property.key.name().inspect(|name| self.name_function(property.value.span(), name));
        walk_js::walk_object_property(self, property);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if let Some(text) = self.replacement(expression) {
            return self.edits.replace(expression.span(), text);
        }
        match expression {
            Expression::CallExpression(it) => {
                self.visit_expression(&it.callee);
                self.visit_arguments_of(&it.callee, &it.arguments);
            }
            Expression::NewExpression(it) => {
                // The callee may be replaced by `$k.free(7).Audio`. Without brackets, `new` would apply to
                // `$k.free`.
                self.edits.insert(it.callee.span().start, " (");
                self.visit_expression(&it.callee);
                self.edits.insert(it.callee.span().end, ")");
                self.visit_arguments_of(&it.callee, &it.arguments);
            }
            _ => self.probed(expression),
        }
    }

    /// `import a = N.a` names a value. TypeScript's transform would drop it where no code in sight uses it.
    fn visit_ts_import_equals_declaration(&mut self, import: &TSImportEqualsDeclaration<'a>) {
        let value = self.parsed.text(&import.module_reference);
        self.edits.replace(import.span, format!("const {}={value};", import.id.name));
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        self.inside(Within::Class, |guard| walk_js::walk_class(guard, class));
    }

    fn visit_function(&mut self, function: &Function<'a>, _: ScopeFlags) {
        function.name().inspect(|name| self.name_function(function.span, name));
        self.inside(if self.within == Within::Class { Within::Class } else { Within::Function }, |guard| {
            guard.visit_formal_parameters(&function.params);
            if let Some(body) = &function.body {
                guard.function_body(function.span, &function.params, body);
            }
        });
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        self.inside(self.within, |guard| {
            guard.visit_formal_parameters(&arrow.params);
            if let Some(value) = arrow.body.as_expression() {
                guard.arrow_value(arrow, value);
            } else if let Some(body) = arrow.body.as_function_body() {
                guard.function_body(arrow.span, &arrow.params, body);
            }
        });
    }

    fn visit_return_statement(&mut self, statement: &ReturnStatement<'a>) {
        statement.argument.iter().for_each(|value| self.returned(value));
    }

    /// Inside it, no name can be told from a property.
    fn visit_with_statement(&mut self, statement: &WithStatement<'a>) {
        self.edits.replace(statement.span, "$k.missing(\"with\");");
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
        self.in_head(&self.loop_head(statement.span, None), &statement.test, Self::tested);
        self.loop_body(statement.span, None, &statement.body);
    }

    fn visit_do_while_statement(&mut self, statement: &DoWhileStatement<'a>) {
        self.loop_body(statement.span, None, &statement.body);
        let start = self.reached(statement.test.span(), ",");
        self.in_head(&start, &statement.test, Self::tested);
    }

    fn visit_for_statement(&mut self, statement: &ForStatement<'a>) {
        let counters = match &statement.init {
            Some(ForStatementInit::VariableDeclaration(it)) => Some(&**it),
            _ => None,
        };
        let start = self.loop_head(statement.span, counters);
        statement.init.iter().for_each(|init| self.visit_for_statement_init(init));
        statement.test.iter().for_each(|test| self.in_head(&start, test, Self::tested));
        statement.update.iter().for_each(|update| self.in_head(&start, update, Self::visit_expression));
        // With no test, the body is the first to see the counters.
        let unseen = counters.filter(|_| statement.test.is_none());
        self.loop_body(statement.span, unseen, &statement.body);
    }

    fn visit_for_of_statement(&mut self, statement: &ForOfStatement<'a>) {
        self.each_loop(statement.span, &statement.left, &statement.right, &statement.body);
    }

    fn visit_for_in_statement(&mut self, statement: &ForInStatement<'a>) {
        self.each_loop(statement.span, &statement.left, &statement.right, &statement.body);
    }
}

/// `try` and the definition of a function do nothing that a reader could watch.
fn is_step(statement: &Statement) -> bool {
    match statement {
        Statement::VariableDeclaration(list) => {
            !list.declarations.iter().all(|it| it.init.as_ref().is_some_and(Expression::is_function))
        }
        other => !matches!(other, Statement::TryStatement(_) | Statement::ClassDeclaration(_)),
    }
}
