//! Cuts the kept units out of their files. Takes what a function needs, and returns the definition that
//! `runtime/script.js` runs: one function for each module, which loads it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use serde_json::json;

use super::analysis::needs::Needs;
use super::analysis::outline::{DEFAULT, Form, How, Timing, Unit};
use super::analysis::target::{ANY_KEY, Variable};
use super::edits::quoted;
use super::emit::{Slice, emit};
use super::entry::Entry;
use super::files::{File, Files, unreadable};
use super::globals;
use super::guard::Setting;
use super::parse::Script;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{LineRange, Lines};
use crate::figures::runners::function::UsedFile;
use crate::sources::files::{Source, Sources};

/// In place of the body of a function that must be there, but that nothing calls.
const NO_BODY: &str = "{$k.absent(\"it calls a function that was left out\")()}";

pub struct Cutter<'a> {
    pub files: &'a Files,
    pub entry: &'a Entry,
    pub needs: &'a Needs,
    pub failed: &'a BTreeSet<usize>,
    /// Gives the lines of each traced excerpt that shows some of these lines of a file.
    pub traced: &'a dyn Fn(&Source, &Lines) -> Lines,
    pub sources: &'a Sources<'a>,
}

/// One file while it is written.
pub struct Writing<'a> {
    pub index: usize,
    pub file: &'a File,
    /// Its kept units, by their index in the program.
    pub kept: Vec<usize>,
    pub slice: Slice,
    /// What runs first: its exports, its imports, and variables that no kept unit declares.
    pub prelude: String,
}

impl Cutter<'_> {
    /// Module 0 runs the named file, or the page. A page's plain scripts share their names, so they stand in it
    /// one after another.
    pub fn definition(&self) -> Result<(String, Vec<UsedFile>), Diagnostic> {
        let (Files { list, program, roots, is_page }, needs) = (self.files, self.needs);
        let loaded = program
            .with_importers(needs.kept.iter().map(|unit| program.files[*unit]).chain([self.entry.home]));
        let own_scopes = loaded.iter().filter(|file| !list[**file].is_global);
        let modules: BTreeMap<usize, usize> =
            own_scopes.enumerate().map(|(module, file)| (*file, module + 1)).collect();
        let (mut parts, mut first, mut others) = (Vec::<UsedFile>::new(), String::new(), Vec::new());
        let mut scripts = loaded.iter().map(|index| &list[*index]).filter(|file| file.is_global);
        let all_strict = scripts.all(|file| file.outline.is_strict);
        for &index in &loaded {
            let source = &list[index].source;
            let part = parts.iter().position(|it| Arc::ptr_eq(&it.source, source)).unwrap_or(parts.len());
            if part == parts.len() {
                let (definitions, lines, outline) = Default::default();
                parts.push(UsedFile { source: Arc::clone(source), definitions, lines, outline });
            }
            let code = self.write(index, part, &mut parts[part], &modules, all_strict)?;
            match modules.get(&index) {
                Some(module) => {
                    others.push(module_of(list[index].outline.is_strict, &code));
                    first.extend((index < *roots).then(|| format!("$k.require({module});")));
                }
                None => first += &code,
            }
        }
        let first = self.globals(
            !others.is_empty() || ["$k.free", "$k.self", "this"].iter().any(|it| first.contains(it)),
        ) + &first;
        others.insert(0, module_of(all_strict, &first));

        let own_uses = self.entry.unit(self.files).uses;
        let uses = || needs.kept.iter().flat_map(|unit| &program.units[*unit].uses);
        let assigned = uses().filter(|it| it.how == How::Set && it.target.path.is_empty());
        let assigned: BTreeSet<_> = assigned.filter_map(|it| self.undeclared(&it.target.variable)).collect();
        let may_patch = uses().chain(&own_uses).any(|it| match &it.target.variable {
            Variable::Global(name) if globals::is_built_in(name) => {
                it.how == How::Set
                    || matches!(it.how, How::Pass | How::Link(_))
                        && it.target.path.iter().all(|key| key == "prototype" || key == ANY_KEY)
            }
            other => matches!(other, Variable::Anything | Variable::Window | Variable::AnyClass),
        });
        let withheld = self.withheld();
        let may_patch = may_patch || !withheld.is_empty();
        let facts =
            json!({ "isPage": is_page, "assigned": assigned, "mayPatch": may_patch, "withheld": withheld });
        Ok((format!("{{...{facts},modules:[{}]}}", others.join(",")), parts))
    }

    /// The class and key of each addition to a built-in prototype that is left out. A computed key may reach one.
    fn withheld(&self) -> BTreeSet<(&String, &String)> {
        let program = &self.files.program;
        let mut all = BTreeSet::new();
        for prototype in &program.prototypes {
            let Variable::Prototype(class) = &prototype.variable else { continue };
            for (key, changes) in &program.changes.0[&prototype.variable] {
                let is_left_out = changes.iter().all(|(site, _)| !self.needs.kept.contains(&site.unit));
                all.extend(key.as_ref().filter(|it| is_left_out && *it != ANY_KEY).map(|key| (class, key)));
            }
        }
        all
    }

    fn undeclared<'v>(&self, variable: &'v Variable) -> Option<&'v String> {
        let Variable::Global(name) = variable else { return None };
        (!self.files.program.declarations.contains_key(variable)).then_some(name)
    }

    /// The declared variables that kept code names: each with the kept unit that declares it, and whether its
    /// declaration cannot run.
    pub fn declared(
        &self,
        is_wanted: impl Fn(&Variable) -> bool,
    ) -> impl Iterator<Item = (&String, Option<usize>, bool)> {
        self.needs.variables.iter().filter(move |it| is_wanted(it)).filter_map(|variable| {
            let (Variable::Top(_, name) | Variable::Global(name)) = variable else { return None };
            let units = self.files.program.declarations.get(variable)?;
            let is_lacking = !units.is_empty() && units.iter().all(|unit| self.failed.contains(unit));
            Some((name, units.iter().copied().find(|unit| self.needs.kept.contains(unit)), is_lacking))
        })
    }

    /// Declares the page's globals that no kept unit does. If other code can reach the global object, they are
    /// all put on it.
    fn globals(&self, is_reached: bool) -> String {
        let mut code = String::new();
        for (name, unit, _) in
            self.declared(|it| matches!(it, Variable::Global(_))).filter(|(.., is_lacking)| !is_lacking)
        {
            let form = unit.map(|unit| &self.files.program.units[unit].form);
            let is_property =
                form.is_none_or(|it| matches!(it, Form::Function(_)) || *it == Form::Variable("var".into()));
            code.extend(unit.is_none().then(|| format!("var {name};")));
            code.extend(
                is_reached
                    .then(|| format!("$k.expose({},()=>{name},$v=>{name}=$v,{is_property});", quoted(name))),
            );
        }
        code
    }

    fn write(
        &self,
        index: usize,
        part: usize,
        used: &mut UsedFile,
        modules: &BTreeMap<usize, usize>,
        all_strict: bool,
    ) -> Result<String, Diagnostic> {
        let file = &self.files.list[index];
        let kept = self
            .needs
            .kept
            .range(file.first_unit..file.first_unit + file.outline.units.len())
            .copied()
            .collect();
        let (is_strict, is_es_module) = (file.outline.is_strict, file.outline.is_es_module);
        let is_strict_alone = is_strict && file.is_global && !all_strict;
        let slice = Slice {
            script: Script { text: ";".into(), dialect: file.script.dialect, is_module: is_es_module },
            units: BTreeMap::new(),
            assigns_fields: file.assigns_fields,
            setting: Setting {
                part,
                is_strict,
                is_strict_alone,
                is_es_module,
                lines: vec![(0, 1)],
                ..Setting::default()
            },
        };
        let mut writing = Writing { index, file, kept, slice, prelude: String::new() };
        self.link(&mut writing, modules);
        if index == self.entry.home {
            // It comes first, since a `return` may end the file early. Its lines are past the end of the source.
            let (code, line) =
                (format!("$k.entry(()=>({}\n));", self.entry.code), file.source.text.line_count() + 2);
            writing.slice.add(None, &code, std::iter::repeat(line));
        }
        let lines = self.cut(&mut writing, modules, used);
        let Writing { mut slice, prelude, .. } = writing;
        slice.setting.traced = (self.traced)(&file.source, &lines);
        used.outline.statements.extend(self.left_out(file, &slice.setting.traced));
        let emitted = self.sources.cache.remember(("script", &slice), || emit(&slice));
        let emitted = emitted.map_err(|error| unreadable(&file.place(0), &file.source, &error))?;
        used.lines = Lines::union([&used.lines, &lines]);
        used.outline.statements.extend(emitted.outline.statements);
        used.outline.loops.extend(emitted.outline.loops);
        Ok(prelude + &emitted.code)
    }

    /// The first and last line of each unit on these lines that is not kept, so that a trace dims it.
    fn left_out(&self, file: &File, traced: &Lines) -> Vec<(u32, u32)> {
        let (units, Some(extent)) = (&file.outline.units, traced.extent()) else { return Vec::new() };
        let first = units.partition_point(|unit| file.line(unit.span.start) < extent.first);
        let within = units
            .iter()
            .enumerate()
            .skip(first)
            .take_while(|(_, it)| file.line(it.span.start) <= extent.last);
        let is_code = |unit: &Unit| {
            matches!(unit.form, Form::Statement | Form::Variable(_) | Form::Function(_) | Form::Declaration)
        };
        let left_out = within
            .filter(|(index, unit)| is_code(unit) && !self.needs.kept.contains(&(file.first_unit + index)));
        left_out.map(|(_, it)| (file.line(it.span.start) as u32, file.line(it.span.end - 1) as u32)).collect()
    }

    /// Adds the text of the kept units to the slice, and returns their lines.
    fn cut(&self, writing: &mut Writing, modules: &BTreeMap<usize, usize>, used: &mut UsedFile) -> Lines {
        let Writing { index, file, kept, slice, .. } = writing;
        // A `require` in a unit that is left out still runs, since another unit may need that file.
        let loaders = file.loaders.iter().map(|unit| file.first_unit + unit);
        let mut order: Vec<_> =
            kept.iter().copied().chain(loaders).collect::<BTreeSet<_>>().into_iter().collect();
        // The functions of a page's later scripts exist from the start of their own script, and no earlier.
        // Those of a lone strict script are written in the same way, so that `guard/strict.rs` can wrap them.
        let are_late = file.is_global && *index > 0 || slice.setting.is_strict_alone;
        let is_late = |unit: usize| are_late && matches!(self.files.unit(unit).1.form, Form::Function(_));
        order.sort_by_key(|unit| !is_late(*unit));
        let (presets, mut lines) = (self.entry.presets(self.files), Vec::new());
        for id in order {
            let unit = self.files.unit(id).1;
            let first = file.line(unit.span.start);
            if !self.needs.kept.contains(&id) {
                let code: String = self.requires(file, unit, modules).map(|call| call + ";").collect();
                slice.add(None, &code, first..);
                continue;
            }
            let mut holes = self.holes(id, modules);
            let start = match &unit.form {
                Form::Variable(_)
                    if unit.declares.iter().any(|name| {
                        presets.iter().any(|it| it.path.is_empty() && self.files.name(it) == name)
                    }) =>
                {
                    "var ".into()
                }
                Form::Variable(keyword) => format!("{keyword} "),
                Form::Default => format!("const {DEFAULT}="),
                Form::Function(name) if is_late(id) => {
                    holes.push((name.clone(), String::new()));
                    format!("var {}=", file.text(name))
                }
                Form::Statement | Form::Function(_) | Form::Declaration => String::new(),
                _ => continue,
            };
            holes.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
            let (mut code, mut at) = (start, unit.span.start);
            for (span, text) in holes {
                // A callback may be inside another that was cut out.
                if span.start < at {
                    continue;
                }
                code += file.text(&(at..span.start));
                code += &text;
                code.extend(file.text(&span).matches('\n'));
                at = span.end;
            }
            slice.add(Some(id), &(code + file.text(&(at..unit.span.end)) + ";"), first..);
            lines.push(LineRange::new(first, file.line(unit.span.end - 1)));
            used.definitions.extend(self.label(id, first));
        }
        lines.into_iter().collect()
    }

    /// The calls that load what a unit is sure to `require`.
    fn requires(
        &self,
        file: &File,
        unit: &Unit,
        modules: &BTreeMap<usize, usize>,
    ) -> impl Iterator<Item = String> {
        let loaded =
            unit.loads.iter().filter_map(|request| modules.get(file.targets[*request].as_ref().ok()?));
        loaded.map(|module| format!("$k.require({module})"))
    }

    /// The parts of a kept unit that are not published, each with the text that takes its place.
    fn holes(&self, id: usize, modules: &BTreeMap<usize, usize>) -> Vec<(Range<usize>, String)> {
        let (file, unit) = self.files.unit(id);
        let replaced = unit
            .replacements
            .iter()
            .filter(|(_, timing, _)| *timing != Timing::User || !self.files.program.fires_events);
        let mut holes: Vec<_> = replaced.map(|(span, _, text)| (span.clone(), text.clone())).collect();
        for index in &unit.parts {
            let Unit { span, form, .. } = &file.outline.units[*index];
            if self.needs.kept.contains(&(file.first_unit + index)) {
                holes.extend(self.holes(file.first_unit + index, modules));
            } else if *form == Form::Member {
                // Its files still load at that point, since the keys after it may depend on them.
                let inside = file
                    .loaders
                    .iter()
                    .map(|it| &file.outline.units[*it])
                    .filter(|it| span.contains(&it.span.start));
                let calls = inside.flat_map(|it| self.requires(file, it, modules));
                holes.push((span.clone(), calls.map(|call| format!("...void {call},")).collect()));
            } else if !span.is_empty() {
                holes.push((span.clone(), NO_BODY.into()));
            }
        }
        holes
    }

    /// What the build's summary calls a unit. One that only links files has no label.
    fn label(&self, id: usize, line: usize) -> Option<String> {
        let (file, unit) = self.files.unit(id);
        let exported =
            unit.uses.iter().find(|it| it.target.variable == Variable::Exports(0) && it.how == How::Set);
        match (unit.declares.first(), exported.map(|it| it.target.path.first())) {
            _ if !unit.loads.is_empty()
                && unit.uses.iter().all(|it| matches!(it.how, How::Link(_) | How::Set)) =>
            {
                None
            }
            (Some(name), _) => Some(name.replace(DEFAULT, "default")),
            (_, Some(Some(key))) => Some(key.clone()),
            (_, Some(None)) if !unit.parts.is_empty() => {
                let kept = unit.parts.iter().filter(|it| self.needs.kept.contains(&(file.first_unit + *it)));
                let keys: Vec<_> = kept
                    .filter_map(|it| {
                        file.outline.units[*it]
                            .uses
                            .iter()
                            .find(|it| it.how == How::Set)?
                            .target
                            .path
                            .first()
                            .cloned()
                    })
                    .collect();
                Some(keys.join(", ")).filter(|it| !it.is_empty())
            }
            _ => Some(format!("line {line}")),
        }
    }
}

/// The inner function lets a file declare its own `module` or `console`.
fn module_of(is_strict: bool, code: &str) -> String {
    format!(
        "($k,module,exports,require,console)=>function(){{{}{code}}}",
        if is_strict { "\"use strict\";" } else { "" }
    )
}
