//! Reads what an entry of `[code]` asks for. Takes its `symbol` or `run`, and returns the function to call, the
//! script whose names it sees, and what it does with them.

use std::ops::Range;
use std::sync::Arc;

use oxc_ast::ast::{AssignmentOperator, Expression, Statement};
use oxc_span::GetSpan;

use super::analysis::outline::{Form, How, Unit, Use};
use super::analysis::target::{Target, Variable};
use super::analysis::units::outline;
use super::edits::quoted;
use super::files::{File, Files, Reading};
use super::globals;
use super::parse::{Dialect, Parsed, Script, SyntaxError, range};
use crate::base::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::base::text::{Passage, Place, Written};
use crate::sources::files::{Source, Sources};
use crate::sources::symbols;

/// In an entry's code, the exports of its file.
pub const EXPORTS: &str = "$exports";

pub enum Wanted<'a> {
    Symbol(Written<String>),
    /// A function expression.
    Run(&'a Passage),
}

#[derive(Clone)]
pub struct Entry {
    pub place: Place,
    pub reading: Reading,
    /// The index of the script that it stands in.
    pub home: usize,
    /// A function expression.
    pub code: String,
    /// For a `symbol`, the expression that is called.
    callee: Option<String>,
    /// The offset after the `{` of its body, if it has one.
    body: Option<usize>,
    unit: Unit,
    /// What it sets before anything can read it. In `(n) => { speed = n; return step(); }`, it does not matter
    /// what the file makes of `speed`.
    presets: Vec<Target>,
}

impl Entry {
    pub fn of(source: &Arc<Source>, wanted: &Wanted, sources: &Sources) -> Result<Self, Diagnostic> {
        let files = Files::of(source, &Reading::default(), sources)?;
        match wanted {
            Wanted::Symbol(symbol) => Self::of_symbol(source, symbol, &files, sources),
            Wanted::Run(run) => Self::of_run(source, run, &files, sources),
        }
    }

    fn new(code: String, dialect: Dialect, place: &Place) -> Result<Self, SyntaxError> {
        let read = |parsed: &Parsed| {
            let mut unit = outline(parsed, false, &[]).units.swap_remove(0);
            // No other code can have touched an object that the call itself makes.
            unit.uses.retain(|it| !matches!(it.target.variable, Variable::Made(..)));
            let (body, assignments) = first_assignments(parsed).unzip();
            (presets(&unit.uses, &assignments.unwrap_or_default()), unit, body)
        };
        let (presets, unit, body) = Script::new(format!("({code}\n)"), dialect).parse(read)?;
        Ok(Self {
            place: place.clone(),
            reading: Reading::default(),
            home: 0,
            code,
            callee: None,
            body,
            unit,
            presets,
        })
    }

    fn of_run(
        source: &Arc<Source>,
        run: &Passage,
        files: &Files,
        sources: &Sources,
    ) -> Result<Self, Diagnostic> {
        let dialect = Script::of_file(&source.path, "").map_or(Dialect::JavaScript, |it| it.dialect);
        let checked = Script::new(run.as_str().into(), dialect).check_expression();
        let mut entry = checked
            .and_then(|()| Self::new(run.as_str().into(), dialect, &run.whole_place()))
            .map_err(|error| {
                let start = error.offset.min(run.as_str().len());
                Diagnostic::error("code-syntax", format!("cannot read `run`: {}", error.message))
                    .at(&run.place(start..start + 1))
                    .hint("write one function, such as `run = \"(n) => delay(n, { most: 500 })\"`")
            })?;
        let names = entry.unit.uses.iter().filter_map(|it| {
            if let Variable::Global(name) = &it.target.variable { Some(name.clone()) } else { None }
        });
        let names: Vec<_> = names.collect();
        if !entry.settle_in(files, &names) && files.roots == 0 {
            return Err(Diagnostic::error("code-invalid", format!("`{}` has no script", source.path))
                .at(&entry.place));
        }
        // Refuse a name that the file never mentions. A typo such as `refersh = 8` would make a new variable, and
        // the figure would ignore its control.
        let files = Files::of(source, &entry.reading, sources)?;
        let declared = &files.list[entry.home].outline.declared;
        let is_known = |name: &&String| {
            declared.contains(*name)
                || globals::is_built_in(name)
                || matches!(name.as_str(), "console" | "module")
                || files.program.named.contains(&Variable::Global((*name).clone()))
                || !files.program.is_foreign(&Variable::Global((*name).clone()))
        };
        match names.iter().find(|name| !is_known(name)) {
            Some(name) => Err(no_name(source, &files.list[entry.home], name, &entry.place)),
            None => Ok(entry),
        }
    }

    /// Chooses the script that sees most of `names`, if need be inside a wrapper. False if none declares any.
    fn settle_in(&mut self, files: &Files, names: &[String]) -> bool {
        let roots = || files.list[..files.roots].iter().enumerate();
        let declares = |file: &File, name: &String| file.outline.declared.contains(name);
        let is_missing = |name: &&String| !roots().any(|(_, file)| declares(file, name));
        let wrappers = roots().flat_map(|(home, file)| {
            file.wrappers.iter().enumerate().map(move |(index, it)| (home, index, it))
        });
        let mut wrappers = wrappers
            .filter(|(home, ..)| !files.is_page || super::page::is_page(&files.list[*home].source.path));
        if let Some((home, index, _)) =
            wrappers.find(|(.., it)| names.iter().filter(is_missing).any(|name| it.names.contains(name)))
        {
            (self.home, self.reading.unwrapped) = (home, Some((home, index)));
            return true;
        }
        let count = |file: &File| names.iter().filter(|name| declares(file, name)).count();
        let best = roots().max_by_key(|(_, file)| {
            (count(file) > 0, count(file) > 0 && !file.is_global, file.is_global, count(file))
        });
        self.home = best.map_or(0, |(home, _)| home);
        best.is_some_and(|(_, file)| count(file) > 0)
    }

    fn of_symbol(
        source: &Arc<Source>,
        symbol: &Written<String>,
        files: &Files,
        sources: &Sources,
    ) -> Result<Self, Diagnostic> {
        let found = symbols::find(&source.path, source.symbols(sources.cache), &symbol.value);
        let name = found.as_ref().map_or(symbol.value.as_str(), |found| &found.name);
        let short = ["module.", "exports.", "window."]
            .iter()
            .fold(name, |name, start| name.trim_start_matches(start));
        let path: Vec<_> = short.split('.').collect();
        let key = |key: &&str| {
            if key.chars().all(|it| it.is_alphanumeric() || "_$".contains(it)) {
                format!(".{key}")
            } else {
                format!("[{}]", quoted(key))
            }
        };
        let call = |callee: String| {
            let callee = callee + &path[1..].iter().map(key).collect::<String>();
            let entry =
                Self::new(format!("(...$given)=>{callee}(...$given)"), Dialect::JavaScript, &symbol.place);
            entry.ok().map(|entry| Self { callee: Some(callee), ..entry })
        };
        let first = files.list.first().filter(|_| !files.is_page);
        let (program, all) = (&files.program, Target::of(Variable::Exports(0)));
        let exports = first.map(|_| program.heap.objects(&all)).unwrap_or_default();
        let is_declared =
            first.is_some_and(|file| file.outline.declared.contains(path[0])) && !name.contains("exports.");
        let is_export =
            !is_declared && exports.iter().any(|it| program.changes.exactly(it, path[0]).is_some());
        let is_whole = || {
            let is_named = |it: &Variable| {
                let Some((file, unit)) = it.body().map(|it| files.unit(program.whole(it))) else {
                    return false;
                };
                file.text(&unit.span).contains(&format!("function {}(", path[0]))
            };
            let is_assigned = first.is_some() && program.assigned.contains(&all.variable);
            is_assigned && matches!(path[0], "exports" | "default") || exports.iter().any(is_named)
        };
        // A bundle, or the index of a library, makes its exports in ways that name none.
        let may_be_export = || {
            first.is_some_and(|file| match file.outline.is_es_module {
                true => {
                    file.outline.units.iter().any(|it| matches!(it.form, Form::ExportAll(_)))
                        && files.may_export(0, path[0], &mut [0].into())
                }
                false => {
                    file.outline.is_common_js && files.list.iter().any(|it| it.script.text.contains(path[0]))
                }
            })
        };
        let own = call(path[0].into()).and_then(|mut entry| {
            let is_global = || {
                files.roots > 0
                    && !files.program.is_foreign(&Variable::Global(path[0].into()))
                    && !globals::is_built_in(path[0])
            };
            (entry.settle_in(files, &[path[0].into()]) || is_global()).then_some(entry)
        });
        let entry = match own {
            Some(own) if !is_export => Some(own),
            _ if !is_export && is_whole() => call(EXPORTS.into()),
            _ if is_export || may_be_export() => call(format!("{EXPORTS}{}", key(&path[0]))),
            _ => None,
        };
        entry.ok_or_else(|| match &found {
            Ok(_) => Diagnostic::error(
                "code-invalid",
                format!("`{}` cannot be reached from the top level of `{}`", shorten(name), source.path),
            )
            .at(&symbol.place)
            .hint("call the function that holds it, with `symbol` or `run`"),
            Err(problem) => problem.clone().at(&symbol.place),
        })
    }

    /// A name in the entry's code, as the program knows it.
    pub fn target(&self, files: &Files, target: &Target) -> Target {
        let home = &files.list[self.home];
        let variable = match &target.variable {
            Variable::Global(name) if name == EXPORTS => Variable::Exports(self.home),
            Variable::Global(name) if home.outline.declared.contains(name) && !home.is_global => {
                Variable::Top(self.home, name.clone())
            }
            Variable::Exports(_) => Variable::Exports(self.home),
            other => other.clone(),
        };
        Target { variable, path: target.path.clone() }
    }

    pub fn unit(&self, files: &Files) -> Unit {
        let own = |it: &Use| Use { target: self.target(files, &it.target), how: it.how.clone(), ..*it };
        Unit {
            uses: self.unit.uses.iter().map(own).collect(),
            keys: self.unit.keys.clone(),
            ..Unit::default()
        }
    }

    pub fn presets(&self, files: &Files) -> Vec<Target> {
        self.presets.iter().map(|it| self.target(files, it)).collect()
    }

    /// The same entry as a `run` that starts with these statements.
    pub fn starting_with(&self, statements: &str) -> Option<Self> {
        let code = match (&self.callee, self.body) {
            (Some(callee), _) => {
                format!(
                    "(...args) => {{ {statements} return {}(...args); }}",
                    callee.replace(EXPORTS, "module.exports")
                )
            }
            (None, Some(body)) => format!("{} {statements}{}", &self.code[..body], &self.code[body..]),
            (None, None) => format!("(...args) => {{ {statements} return ({})(...args); }}", self.code),
        };
        let entry = Self::new(code, Dialect::TypeScript, &self.place).ok()?;
        Some(Self { reading: self.reading.clone(), home: self.home, ..entry })
    }

    pub fn is_symbol(&self) -> bool {
        self.callee.is_some()
    }
}

struct Assignment {
    left: Range<usize>,
    end: usize,
}

/// For a function with a body: where that starts in the entry's code, and its first plain assignments.
fn first_assignments(parsed: &Parsed) -> Option<(usize, Vec<Assignment>)> {
    let Statement::ExpressionStatement(only) = parsed.program.body.first()? else { return None };
    let body = match only.expression.get_inner_expression() {
        Expression::ArrowFunctionExpression(it) => it.body.as_function_body()?,
        Expression::FunctionExpression(it) => it.body.as_ref()?,
        _ => return None,
    };
    let is_simple =
        |it: &&Statement| matches!(it, Statement::ExpressionStatement(_) | Statement::VariableDeclaration(_));
    let expressions = body.statements.iter().take_while(is_simple).flat_map(|statement| match statement {
        Statement::ExpressionStatement(it) => match &it.expression {
            Expression::SequenceExpression(list) => &list.expressions[..],
            single => std::slice::from_ref(single),
        },
        _ => &[],
    });
    let assignments = expressions.filter_map(|it| match it.get_inner_expression() {
        Expression::AssignmentExpression(it) if it.operator == AssignmentOperator::Assign => {
            Some(Assignment { left: range(it.left.span()), end: it.span.end as usize })
        }
        _ => None,
    });
    // The text that was parsed starts with a bracket of ours.
    Some((body.span.start as usize, assignments.collect()))
}

/// What is set in one of `assignments` before it is read, and before any of the file's code can run.
fn presets(uses: &[Use], assignments: &[Assignment]) -> Vec<Target> {
    let (mut set, mut read) = (Vec::<Target>::new(), Vec::new());
    let end_of = |each: &Use| {
        assignments
            .iter()
            .find(|it| each.how == How::Set && it.left.contains(&each.site.offset))
            .map(|it| it.end)
    };
    // An assignment happens after its right side.
    let mut uses: Vec<_> = uses.iter().collect();
    uses.sort_by_key(|it| end_of(it).unwrap_or(it.site.offset));
    for each @ Use { target, how, .. } in uses {
        match (how, &target.variable) {
            (_, Variable::Global(name)) if globals::is_built_in(name) => {}
            (How::Set, variable) if end_of(each).is_some() && !read.contains(&variable) => {
                set.push(target.clone());
            }
            (How::Set, _) => {}
            (How::Read | How::Test, variable) if target.path.is_empty() => read.push(variable),
            (How::Read | How::Test | How::Pass, _) if set.contains(&Target::of(target.variable.clone())) => {}
            _ => break,
        }
    }
    set
}

fn no_name(source: &Source, home: &File, name: &str, place: &Place) -> Diagnostic {
    Diagnostic::error("code-invalid", format!("`{}` has no top-level name `{}`", source.path, shorten(name)))
        .at(place)
        .hint(did_you_mean(name, home.outline.declared.iter().map(String::as_str)))
}
