//! Suggests how `run` can set the variables that have no value in a figure. Takes what a function needs, and
//! returns statements for a hint: the file's own way to set a variable up, or else a placeholder.

use std::collections::{BTreeMap, BTreeSet};

use oxc_ast::AstKind as Node;
use oxc_ast::ast::{Expression, Statement};
use oxc_span::GetSpan;

use super::analysis::effects::Change;
use super::analysis::outline::{Form, How, Timing, Unit, Use};
use super::analysis::target::{ANY_KEY, ITEM, Target, Variable};
use super::edits::quoted;
use super::entry::Entry;
use super::globals;
use super::parse::Parsed;
use super::refusal::Refusal;
use crate::base::cache::Cache;

/// The statements that the `run` of a hint starts with.
#[derive(Default)]
pub struct Presets {
    settled: BTreeSet<Variable>,
    placeholders: BTreeSet<String>,
    /// Statements of the file, by offset. They come last, since they may use the placeholders.
    copies: BTreeMap<u32, String>,
    /// The variables that are there, but hold nothing. To read from one shows only as a `TypeError`.
    pub empty: BTreeSet<String>,
}

impl Presets {
    /// Adds those that the function still lacks, and says whether there were any. With `is_thorough`, that
    /// includes those that it may never read.
    pub fn add(&mut self, refusal: &Refusal, is_thorough: bool, cache: &Cache) -> bool {
        let (needs, before) = (refusal.needs, self.placeholders.len() + self.copies.len());
        let lacking = needs.lacking.iter().filter(|(_, is_sure)| **is_sure || is_thorough).map(|it| it.0);
        // An object that only a user's listener makes is not in doubt, and yet it is not there.
        let objects = needs.uses.iter().map(|it| &it.target).filter(|it| is_thorough && !it.path.is_empty());
        let others = needs.doubts.keys().chain(objects).map(|it| &it.variable);
        for variable in lacking.chain(others).filter(|it| self.settled.insert((*it).clone())) {
            let Some(name) = refusal.reachable(variable) else { continue };
            if needs.lacking.contains_key(variable) {
                if let Some((offset, statement)) = refusal.construction(variable) {
                    // It counts as set by `run` only if it gets a value before any of the file's code runs.
                    self.placeholders.insert(format!("{name} = null;"));
                    self.copies.insert(offset, statement);
                } else {
                    self.placeholders.extend(refusal.assignment(variable, &name));
                }
                continue;
            }
            let value = refusal.loaded_value(variable, &name);
            if value == Contents::Full {
                continue;
            }
            let script = &refusal.files.list[refusal.entry.home].script;
            let search = || script.parse(|parsed| set_up(parsed, &name)).ok().flatten();
            match cache.remember(("set-up", script, &name), search).or_else(|| refusal.failed_call(&name)) {
                Some(copies) => self.copies.extend(copies),
                _ if value == Contents::Nothing => {
                    self.placeholders.extend(refusal.assignment(variable, &name))
                }
                _ => {}
            }
            self.empty.insert(format!("`{name}`"));
        }
        self.placeholders.len() + self.copies.len() > before
    }

    /// The entry as a `run` that starts with these statements, if there are any.
    pub fn start(&self, entry: &Entry) -> Option<Entry> {
        let statements: Vec<_> = self.placeholders.iter().chain(self.copies.values()).cloned().collect();
        entry.starting_with(&statements.join(" ")).filter(|_| !statements.is_empty())
    }
}

/// What a variable holds once the file has loaded.
#[derive(PartialEq)]
enum Contents {
    Nothing,
    /// `[]` or `{}`
    Empty,
    Full,
}

impl Refusal<'_> {
    /// The variable's name, if `run` can reach it.
    fn reachable(&self, variable: &Variable) -> Option<String> {
        let name = self.files.name(&Target::of(variable.clone())).to_owned();
        let seen = self.entry.target(self.files, &Target::of(Variable::Global(name.clone())));
        (seen.variable == *variable).then_some(name)
    }

    fn loaded_value(&self, variable: &Variable, name: &str) -> Contents {
        let (program, whole) = (&self.files.program, Target::of(variable.clone()));
        let mut in_functions = self.needs.uses.iter().filter(|it| it.site.is_inner);
        let sets_it = in_functions.any(|it| it.target == whole && it.how == How::Set);
        let is_own = variable.shape().is_none() && !program.is_foreign(variable);
        if !is_own || sets_it {
            return Contents::Full;
        }
        let has_run =
            |it: &Change| it.cause.timing == Timing::Now && self.needs.kept.contains(&it.cause.unit);
        let mut value = Contents::Nothing;
        let inside = program.heap.inside(program.heap.objects(&whole)).into_iter().map(Variable::inside);
        for change in inside.chain([whole]).flat_map(|it| program.changes(&it)).filter(has_run) {
            let (file, unit) = self.files.unit(change.cause.unit);
            match file.text(&unit.span).strip_prefix(name).map(|it| it.trim_start_matches([' ', '='])) {
                Some("" | "null") => {}
                Some("[]" | "{}") => value = Contents::Empty,
                _ => return Contents::Full,
            }
        }
        value
    }

    /// A unit as a statement for `run`, with its offset, if it is one short line of the figure's own script.
    fn copy(&self, unit: usize) -> Option<(u32, String)> {
        let (file, Unit { span, .. }) = self.files.unit(unit);
        let text = file.text(span).trim_end_matches(';');
        let is_own = self.files.program.files[unit] == self.entry.home;
        (is_own && !text.contains('\n') && text.len() <= 100).then(|| (span.start as u32, format!("{text};")))
    }

    /// `game = new Game();`, if the function needs `game`, and the file's own class draws while it is made.
    fn construction(&self, variable: &Variable) -> Option<(u32, String)> {
        let program = &self.files.program;
        let unit = *program.declarations.get(variable)?.first()?;
        let is_own_class =
            |it: &Use| it.how == How::New && program.declarations.contains_key(&it.target.variable);
        self.copy(unit)
            .filter(|_| self.needs.lacking[variable] && program.units[unit].uses.iter().any(is_own_class))
    }

    /// The first top-level statement that may fill the variable but cannot run, such as `start();`.
    fn failed_call(&self, name: &str) -> Option<Vec<(u32, String)>> {
        let doubts = self.needs.doubts.iter().filter(|it| self.files.name(it.0) == name).flat_map(|it| it.1);
        let failed =
            doubts.filter(|it| it.cause.timing == Timing::Now && it.origin.is_inner).map(|it| it.cause.unit);
        Some(vec![self.copy(failed.filter(|it| self.files.unit(*it).1.form == Form::Statement).min()?)?])
    }

    /// A statement that gives the variable a value which bears the function's uses of it, if `run` can.
    fn assignment(&self, variable: &Variable, name: &str) -> Option<String> {
        let uses = self.needs.uses.iter().filter(|it| it.target.variable == *variable);
        let uses: Vec<_> = uses.map(|it| (&it.target.path[..], &it.how)).collect();
        // Code that asks whether a global is there can do without it.
        let is_optional = self.files.program.is_foreign(variable) && uses.contains(&(&[], &How::Test));
        let is_given = globals::is_in("console module Function", name) || globals::is_timer(name);
        let is_aside = self.needs.lacking.get(variable) == Some(&false) && name != "performance";
        (!is_optional && !is_given).then(|| format!("{name} = {};", placeholder(&uses, is_aside)))
    }
}

/// Finds the first function that assigns this top-level variable. Returns its statements that assign and fill
/// it, each with its offset: `board = emptyBoard();` and `board[3][3] = WHITE;`.
fn set_up(parsed: &Parsed, name: &str) -> Option<Vec<(u32, String)>> {
    let (scoping, nodes) = (parsed.scoping, || parsed.nodes.iter().map(|it| it.kind()));
    let own = scoping.get_root_binding(name.into())?;
    let names_in = |statement: &Statement| {
        let span = statement.span();
        nodes().filter_map(Node::as_identifier_reference).filter(move |it| span.contains_inclusive(it.span))
    };
    let assigns_it = |statement: &Statement| match statement {
        Statement::ExpressionStatement(it) if let Expression::AssignmentExpression(it) = &it.expression => {
            let mut uses = names_in(statement).filter(|it| parsed.symbol(it) == Some(own));
            parsed.text(&it.left) == name
                && it.operator.is_assign()
                && !it.right.is_null()
                && uses.nth(1).is_none()
        }
        _ => false,
    };
    // It must mean the same in `run`, where the page and the function's other variables are not there.
    let can_copy = |statement: &&Statement| {
        let is_there = |it| match parsed.symbol(it) {
            Some(it) if parsed.is_top_symbol(it) => {
                let declared = parsed.nodes.kind(scoping.symbol_declaration(it)).as_variable_declarator();
                it == own || declared.is_none_or(|it| it.init.as_ref().is_some_and(|it| !it.is_null()))
            }
            Some(it) => statement.span().contains_inclusive(scoping.symbol_span(it)),
            None => globals::is_built_in(&it.name),
        };
        matches!(statement, Statement::ExpressionStatement(_) | Statement::ForStatement(_))
            && !parsed.text(*statement).contains("//")
            && names_in(statement).all(is_there)
    };
    nodes().filter_map(Node::as_function_body).find_map(|body| {
        let rest = body.statements.iter().skip_while(|it| !assigns_it(it));
        let copies =
            rest.filter(|it| names_in(it).any(|it| parsed.symbol(it) == Some(own))).take_while(can_copy);
        let one_line = |it: &Statement| parsed.text(it).lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let copies = copies.map(|it| (it.span().start, format!("{};", one_line(it).trim_end_matches(';'))));
        Some(copies.collect::<Vec<_>>()).filter(|it| !it.is_empty())
    })
}

/// A value that bears these uses, each a path into it: `{ width: 1 }` for one whose `width` is read. With
/// `is_aside`, its functions are taken to draw or alert, and to give nothing that matters.
fn placeholder(uses: &[(&[String], &How)], is_aside: bool) -> String {
    let keys: BTreeSet<_> = uses.iter().filter_map(|(path, _)| path.first()).collect();
    let below = |key: &String| {
        uses.iter()
            .filter(|(path, _)| path.first() == Some(key))
            .map(|(path, how)| (&path[1..], *how))
            .collect::<Vec<_>>()
    };
    let is_index = |key: &&String| {
        [ANY_KEY, ITEM].contains(&key.as_str())
            || key.parse::<usize>().is_ok()
            || globals::is_in("length push pop", key)
            || globals::only_reads(key)
    };
    let is_called = uses.iter().any(|(path, how)| path.is_empty() && matches!(how, How::Call | How::New));
    let is_read = uses.iter().any(|(path, how)| !path.is_empty() && matches!(how, How::Read | How::Pass));
    if is_aside && (is_called || !keys.is_empty() && !is_read) {
        "$ignored".into()
    } else if is_called {
        "function () { return 1; }".into()
    } else if keys.iter().any(is_index) {
        "[]".into()
    } else if keys.is_empty() {
        "1".into()
    } else {
        let key = |key: &String| {
            if key.chars().all(|it| it.is_alphanumeric() || it == '_') { key.clone() } else { quoted(key) }
        };
        format!(
            "{{ {} }}",
            keys.iter()
                .map(|it| format!("{}: {}", key(it), placeholder(&below(it), is_aside)))
                .collect::<Vec<_>>()
                .join(", ")
        )
    }
}
