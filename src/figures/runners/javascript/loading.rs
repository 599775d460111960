//! Settles what a function's program is. It keeps what the analysis asks for, and loads that. A statement that
//! turns out not to run is left out, and the analysis is asked again, until the program loads.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::analysis::needs::{Needs, Question};
use super::analysis::outline::Form;
use super::analysis::target::{Target, Variable};
use super::entry::{Entry, Wanted};
use super::files::Files;
use super::parse::Dialect;
use super::presets::Presets;
use super::refusal::{Reasons, Refusal};
use super::runner::JavaScript;
use super::slice::Cutter;
use crate::base::diagnostic::{Diagnostic, did_you_mean, list_some, shorten};
use crate::base::text::{Lines, Written};
use crate::figures::runners::function::{Function, UsedFile};
use crate::figures::runners::machine::Machine;
use crate::sources::files::{Source, Sources};

pub struct Request<'a> {
    pub source: &'a Arc<Source>,
    pub wanted: &'a Wanted<'a>,
    /// The variables to take as they are once the file has loaded.
    pub initial: &'a [Written<String>],
    /// Gives the lines of each traced excerpt that shows some of these lines of a file.
    pub traced: &'a dyn Fn(&Source, &Lines) -> Lines,
    pub sources: &'a Sources<'a>,
    pub machine: &'a Rc<Machine>,
}

struct Loaded {
    files: Arc<Files>,
    needs: Needs,
    reasons: Reasons,
    script: JavaScript,
    parts: Vec<UsedFile>,
}

impl Loaded {
    fn refusal<'a>(&'a self, entry: &'a Entry) -> Refusal<'a> {
        Refusal { files: &self.files, entry, needs: &self.needs, reasons: &self.reasons }
    }
}

pub fn prepare(request: &Request) -> Result<Function, Diagnostic> {
    let entry = Entry::of(request.source, request.wanted, request.sources)?;
    let mut initial: BTreeSet<_> = request.initial.iter().map(|name| name.value.clone()).collect();
    let mut loaded = load(request, &entry, &initial)?;
    request.initial.iter().try_for_each(|name| check_name(&loaded.files, &entry, name))?;
    let (refusal, mut presets) = (loaded.refusal(&entry), Presets::default());
    if !refusal.is_due() {
        presets.add(&refusal, true, request.sources.cache);
        let hint = presets.start(&entry).map(|run| refusal.run_hint(&run));
        let empty_hint = (!presets.empty.is_empty()).then(|| {
            let advice = hint.as_deref().unwrap_or("set what the function should see at the start of `run`");
            format!("loading the file leaves {} empty, so {advice}", list_some(presets.empty))
        });
        (loaded.script.hint, loaded.script.empty_hint) = (hint, empty_hint);
        return Ok(Function::new(entry.place, loaded.parts, loaded.script));
    }
    // The hint is tried before it is given, since following it may bring other variables to light.
    // A page's function often draws or alerts too, and one hint should settle that as well.
    let home = &loaded.files.list[entry.home].outline;
    let is_page = loaded.files.is_page || !home.is_es_module && !home.is_common_js;
    let (mut run, mut latest) = (None::<Entry>, None::<Loaded>);
    loop {
        let now = latest.as_ref().unwrap_or(&loaded).refusal(run.as_ref().unwrap_or(&entry));
        if presets.add(&now, is_page, request.sources.cache) {
            run = presets.start(&entry);
        } else if now.doubted_names().is_subset(&initial) {
            break;
        } else {
            initial.extend(now.doubted_names());
        }
        let Ok(next) = load(request, run.as_ref().unwrap_or(&entry), &initial) else { break };
        latest = Some(next);
    }
    Err(refusal.problem(&initial, run.as_ref()))
}

fn load(request: &Request, entry: &Entry, initial: &BTreeSet<String>) -> Result<Loaded, Diagnostic> {
    let Request { source, traced, sources, machine, .. } = *request;
    let (mut reading, mut reasons) = (entry.reading.clone(), Reasons::new());
    loop {
        let (files, failed) = (Files::of(source, &reading, sources)?, reasons.keys().copied().collect());
        let (unit, presets) = (entry.unit(&files), entry.presets(&files));
        let (program, is_initial) = (&files.program, &|it: &Target| initial.contains(files.name(it)));
        let needs = Question { program, presets: &presets, is_initial, failed: &failed }
            .needs(&unit, &BTreeSet::new());
        let packages = needs
            .variables
            .iter()
            .filter_map(|it| if let Variable::Exports(file) = it { Some(&files.list[*file]) } else { None });
        let closed: Vec<_> =
            packages.filter(|file| file.is_closed).map(|file| file.source.path.clone()).collect();
        if !closed.is_empty() {
            reading.opened.extend(closed);
            reasons.clear();
            continue;
        }
        needs.kept.iter().try_for_each(|unit| check_import(&files, *unit))?;
        let (definition, parts) =
            Cutter { files: &files, entry, needs: &needs, failed: &failed, traced, sources }.definition()?;
        let script = JavaScript::new(&entry.place, definition, &parts, machine);
        match script.try_loading(sources.cache)? {
            Some((unit, reason, place)) => drop(reasons.insert(unit, (reason, place))),
            None => return Ok(Loaded { files, needs, reasons, script, parts }),
        }
    }
}

fn check_name(files: &Files, entry: &Entry, name: &Written<String>) -> Result<(), Diagnostic> {
    let declared = &files.list[entry.home].outline.declared;
    let mut uses = files.program.units.iter().flat_map(|unit| &unit.uses);
    if declared.contains(&name.value) || uses.any(|it| files.name(&it.target) == name.value) {
        return Ok(());
    }
    Err(Diagnostic::error("code-invalid", format!("there is no variable `{}`", shorten(&name.value)))
        .at(&name.place)
        .hint(did_you_mean(&name.value, declared.iter().map(String::as_str))))
}

/// Node refuses to import a name that is not exported, where the program would only get `undefined`.
fn check_import(files: &Files, unit: usize) -> Result<(), Diagnostic> {
    let (file, unit) = files.unit(unit);
    let (request, name) = match &unit.form {
        Form::Import(request, Some(name)) => (*request, name),
        Form::Export(_, Target { variable: Variable::Exports(number), path }) if !path.is_empty() => {
            (number - 1, &path[0])
        }
        _ => return Ok(()),
    };
    // TypeScript may pass on a type in this way, and that is no export when the code runs.
    let is_passed_on = |it: &Form| matches!(it, Form::Export(_, own) if unit.declares.iter().all(|it| own.variable == Variable::Top(0, it.clone())));
    match &file.targets[request] {
        Ok(target) if !files.may_export(*target, name, &mut [*target].into()) => {
            if file.script.dialect != Dialect::JavaScript
                && file.outline.units.iter().any(|it| is_passed_on(&it.form))
            {
                return Ok(());
            }
            let from = &files.list[*target];
            let names = from.outline.units.iter().filter_map(|it| {
                if let Form::Export(name, _) = &it.form { Some(name.as_str()) } else { None }
            });
            Err(Diagnostic::error(
                "code-invalid",
                format!("`{}` does not export `{}`", from.source.path, shorten(name)),
            )
            .at(&file.place(unit.span.start))
            .hint(did_you_mean(name, names)))
        }
        _ => Ok(()),
    }
}
