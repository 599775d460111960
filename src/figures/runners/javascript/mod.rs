//! Prepares JavaScript and TypeScript to run in a figure. Takes a file and the function to call, and returns
//! a program of just the code that the function needs. The rest of the file, which may use the page or the
//! network, is left out.
//!
//! ```text
//! parse → pieces → outline        what each top-level piece of one file may do
//! files → graph → loading → keep  which pieces the function needs, across imports
//! rehearsal                       which other pieces turn out to change those, when all of them run
//! guard → emit                    the pieces that are needed, counting their steps and recording their values
//! ```
//!
//! A *piece* is a top-level statement, or one name of a declaration or an export. Its *unit* has the same
//! index, and holds the facts about it. A *body* is what one function may do, or one unit while the file
//! loads. A *request* is the path in an `import` or a `require`. `$k` is the runtime, as the written code
//! calls it.

pub mod bundle;
mod edits;
mod emit;
mod facts;
mod files;
mod globals;
mod graph;
mod guard;
mod keep;
mod loading;
mod origins;
mod outline;
mod page;
mod parse;
mod pieces;
mod rehearsal;
mod runner;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::emit::Order;
use self::facts::Name;
use self::files::File;
use self::keep::UnitId;
use self::parse::Script;
use super::function::{Function, Position, UsedFile};
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::{LineRange, Lines, Passage, Place, Written};
use crate::sources::files::{Source, Sources};
use crate::sources::symbols;

pub enum Wanted<'a> {
    Symbol(&'a Written<String>),
    /// A function expression.
    Run(&'a Passage),
}

pub fn is_script(path: &str) -> bool {
    Script::of_file(path, "").is_some()
}

/// `traced` gives the lines of a file whose values some excerpt shows.
pub fn prepare(
    source: &Arc<Source>,
    wanted: &Wanted,
    traced: &dyn Fn(&Source) -> Lines,
    sources: &Sources,
) -> Result<Function, Diagnostic> {
    let (first, place) = match wanted {
        Wanted::Symbol(symbol) => (with_symbol(source, symbol, sources)?, symbol.place.clone()),
        Wanted::Run(run) => (with_run(source, run, sources)?, run.whole_place()),
    };
    let files = files::with_imports(first, sources)?;
    let inputs: Vec<_> = files.iter().map(|file| (&file.script, &file.targets)).collect();
    let keep = || keep::keep(&files, |kept| rehearsal::changers(&files, kept, sources.cache));
    let kept = sources.cache.remember(("kept units", inputs), keep).ok_or_else(|| {
        Diagnostic::error(
            "code-limit",
            format!("too much happens while `{}` loads to tell what this needs", source.path),
        )
        .at(&place)
        .hint("name the file that defines the function, not a bundle or the index of a library")
    })?;
    page::check(&files, &kept, sources)?;
    let (loaded, shared) = (loaded(&files, &kept.units), kept.shared_globals(&files));
    let (mut parts, mut modules) = (Vec::new(), Vec::new());
    for (index, (file, units)) in loaded.iter().map(|index| (&files[*index], &kept.units[*index])).enumerate()
    {
        let targets = file.targets.iter().map(|target| match target {
            Ok(target) => loaded.binary_search(target).ok().map(Ok),
            Err(reason) => Some(Err(reason.as_str())),
        });
        let traced = traced(&file.source).numbers().collect();
        let order = Order {
            script: &file.script,
            file: index,
            kept: units,
            targets: targets.collect(),
            traced,
            presets: if index == 0 { kept.presets.clone() } else { BTreeSet::new() },
            shared: shared.clone(),
            borrowed: if index == 0 { kept.borrowed(&files) } else { BTreeSet::new() },
            is_rehearsal: false,
        };
        let emitted = sources.cache.remember(("script", &order), || emit::emit(&order));
        let emitted = emitted.map_err(|error| files::unreadable(&file.source, &error))?;
        modules.push(emitted.code);
        parts.push(part(file, units, emitted.outline));
    }
    let start = |(file, unit): UnitId| {
        let (file, index) =
            (&files[file], loaded.binary_search(&file).expect("a file with a kept unit is loaded"));
        Position::new(
            index,
            file.source.text.line_at(file.outline.units[unit].span.start.min(file.source.text.body.len())),
        )
    };
    let causes = kept
        .causes
        .iter()
        .map(|(unit, cause)| (start(*unit), (start(cause.statement), cause.variable.clone())));
    let runner =
        runner::JavaScript::new(&place, &parts, &format!("[{}]", modules.join(",")), causes.collect());
    Ok(Function::new(place, parts, runner))
}

fn part(file: &File, kept: &BTreeSet<usize>, outline: kaisetsu_calc::trace::Outline) -> UsedFile {
    let text = &file.source.text;
    let units =
        kept.iter().map(|index| &file.outline.units[*index]).filter(|unit| unit.span.start < text.body.len());
    let lines =
        |unit: &facts::Unit| LineRange::new(text.line_at(unit.span.start), text.line_at(unit.span.end - 1));
    let label =
        |unit: &facts::Unit| unit.label.clone().unwrap_or_else(|| format!("line {}", lines(unit).first));
    UsedFile {
        source: Arc::clone(&file.source),
        definitions: units.clone().map(label).filter(|label| !label.is_empty()).collect(),
        lines: units.map(lines).collect(),
        outline,
    }
}

/// The files that have a kept unit, and those on the way to them.
fn loaded(files: &[File], kept: &[BTreeSet<usize>]) -> Vec<usize> {
    let mut loaded: BTreeSet<_> = (0..files.len()).filter(|index| !kept[*index].is_empty()).collect();
    loop {
        let leads_on = |index: &usize| {
            !loaded.contains(index) && files[*index].targets.iter().flatten().any(|it| loaded.contains(it))
        };
        let more: Vec<_> = (0..files.len()).filter(leads_on).collect();
        if more.is_empty() {
            return loaded.into_iter().collect();
        }
        loaded.extend(more);
    }
}

fn script_of(source: &Source) -> Script {
    Script::of_file(&source.path, &source.text.body).expect("the caller has asked `is_script`")
}

/// The file, with a last statement that hands `expression` to the runtime.
fn ending_with(
    source: &Arc<Source>,
    script: &Script,
    expression: &str,
    sources: &Sources,
) -> Result<File, Diagnostic> {
    File::new(
        source,
        Script { text: format!("{}\n\n;$k.entry({expression}\n);", script.text), ..script.clone() },
        sources,
    )
}

fn with_run(source: &Arc<Source>, run: &Passage, sources: &Sources) -> Result<File, Diagnostic> {
    let script = script_of(source);
    File::new(source, script.clone(), sources)?;
    Script { text: run.as_str().into(), ..script.clone() }.check_expression().map_err(|error| {
        let start = error.offset.min(run.as_str().len());
        Diagnostic::error("code-syntax", format!("cannot read `run`: {}", error.message))
            .at(&run.place(start..start + 1))
            .hint("write one function, such as `run = \"(n) => delay(n, { most: 500 })\"`")
    })?;
    let file = ending_with(source, &script, run.as_str(), sources)?;
    let mentions = file.outline.units.last().into_iter().flat_map(|unit| &unit.mentions);
    let undeclared = mentions.filter_map(|name| match name {
        Name::Top(name)
            if !file.outline.declared.contains(name) && !globals::is_built_in(name) && name != "$k" =>
        {
            Some(name.clone())
        }
        _ => None,
    });
    let undeclared: Vec<_> = undeclared.collect();
    if let Some(inner) = Some(&undeclared).filter(|it| !it.is_empty()).and_then(|it| script.unwrapped(it)) {
        return ending_with(source, &inner, run.as_str(), sources);
    }
    // Refuse a name in `run` that the file never mentions. A typo such as `refersh = 8` would make a new
    // variable, and the figure would ignore its control.
    let is_unknown = |name: &&String| {
        let others = &file.outline.units[..file.outline.units.len() - 1];
        !others.iter().any(|unit| unit.mentions.contains(&Name::Top((*name).clone())))
    };
    match undeclared.iter().find(is_unknown) {
        Some(name) => Err(no_name(&file, name, &run.whole_place())),
        None => Ok(file),
    }
}

fn with_symbol(
    source: &Arc<Source>,
    symbol: &Written<String>,
    sources: &Sources,
) -> Result<File, Diagnostic> {
    let script = script_of(source);
    let file = File::new(source, script.clone(), sources)?;
    let found = symbols::find(&source.path, source.symbols(sources.cache), &symbol.value);
    let name = found.as_ref().map_or(symbol.value.as_str(), |found| &found.name);
    let path: Vec<_> = name.trim_start_matches("module.").trim_start_matches("exports.").split('.').collect();
    let rest: String = path[1..].iter().map(|key| format!("[{}]", edits::quoted(key))).collect();
    let call = |script, callee: &str| {
        ending_with(source, script, &format!("(...$numbers)=>{callee}{rest}(...$numbers)"), sources)
    };

    let assigned = || file.outline.bodies.iter().flat_map(|body| &body.assignments).map(|(name, _)| name);
    let is_export = assigned().any(|name| matches!(name, Name::Export(Some(name)) if name == path[0]));
    let is_named_export = is_export && name.contains("exports.");
    let is_whole_export = assigned().any(|name| *name == Name::ExportsObject);
    match &found {
        _ if file.outline.declared.contains(path[0]) && !is_named_export => call(&script, path[0]),
        _ if is_export => call(&script, &format!("module.exports[{}]", edits::quoted(path[0]))),
        _ if let Some(inner) = script.unwrapped(&[path[0].into()]) => call(&inner, path[0]),
        _ if is_whole_export && matches!(path[0], "exports" | "default") => call(&script, "module.exports"),
        _ if is_assigned_to_exports(&file, path[0]) => call(&script, "module.exports"),
        Ok(_) => {
            let message =
                format!("`{}` cannot be reached from the top level of `{}`", shorten(name), source.path);
            Err(Diagnostic::error("code-invalid", message)
                .at(&symbol.place)
                .hint("call the function that holds it, with `symbol` or `run`"))
        }
        Err(problem) => Err(problem.clone().at(&symbol.place)),
    }
}

/// Whether the file has `module.exports = function name(…)`.
fn is_assigned_to_exports(file: &File, name: &str) -> bool {
    file.outline.units.iter().any(|unit| {
        let text = &file.script.text[unit.span.clone()];
        let words: Vec<_> = text
            .split(|c: char| c.is_whitespace() || "=(".contains(c))
            .filter(|it| !it.is_empty())
            .take(3)
            .collect();
        words == ["module.exports", "function", name]
    })
}

fn no_name(file: &File, name: &str, place: &Place) -> Diagnostic {
    Diagnostic::error(
        "code-invalid",
        format!("`{}` has no top-level name `{}`", file.source.path, shorten(name)),
    )
    .at(place)
    .hint(crate::base::diagnostic::did_you_mean(name, file.outline.declared.iter().map(String::as_str)))
}
