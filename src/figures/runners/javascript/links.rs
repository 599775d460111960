//! Ties a file to the others. Takes a file that is being cut, and writes what runs before its own code: its exports
//! and its imports.

use std::collections::{BTreeMap, BTreeSet};

use super::analysis::outline::Form;
use super::analysis::target::{Target, Variable};
use super::edits::quoted;
use super::entry::EXPORTS;
use super::parse::Dialect;
use super::slice::{Cutter, Writing};

impl Cutter<'_> {
    /// Also says what each name stands for that its kept units do not declare.
    pub fn link(&self, writing: &mut Writing, modules: &BTreeMap<usize, usize>) {
        let Writing { index, file, kept, slice, prelude } = writing;
        let is_own = |it: &Variable| {
            if file.is_global {
                matches!(it, Variable::Global(_))
            } else {
                matches!(it, Variable::Top(own, _) if own == index)
            }
        };
        let presets = self.entry.presets(self.files);
        let is_preset =
            |name: &str| presets.iter().any(|it| it.path.is_empty() && self.files.name(it) == name);
        for (name, unit, is_lacking) in self.declared(is_own) {
            let value = match unit.map(|unit| &self.files.unit(unit).1.form) {
                _ if is_lacking && is_preset(name) => format!("$k.preset({}).value", quoted(name)),
                _ if is_lacking => format!("$k.missing({}).value", quoted(name)),
                Some(Form::Import(request, None)) => format!("$import{request}"),
                Some(Form::Import(request, Some(export))) => {
                    format!("(0,$import{request}[{}])", quoted(export))
                }
                _ => name.clone(),
            };
            prelude
                .extend((unit.is_none() && !is_lacking && !file.is_global).then(|| format!("var {name};")));
            slice.setting.names.insert(name.clone(), value);
        }
        let given = if file.outline.is_common_js { &["module", "exports", "require"][..] } else { &[] };
        for name in given {
            slice.setting.names.entry((*name).into()).or_insert_with(|| (*name).into());
        }
        if let Some(own) = modules.get(index).filter(|_| *index == self.entry.home) {
            slice.setting.names.insert(EXPORTS.into(), format!("$k.require({own})"));
            slice.setting.names.extend(
                file.outline
                    .is_es_module
                    .then(|| ("module".into(), format!("({{exports:$k.require({own})}})")))
                    .filter(|_| self.entry.code.contains("module.exports")),
            );
        }

        let (mut exports, mut loads, mut named) = (Vec::new(), String::new(), BTreeSet::new());
        for form in kept.iter().map(|unit| &self.files.unit(*unit).1.form) {
            match form {
                Form::Import(request, _) | Form::ExportAll(request) => drop(named.insert(*request)),
                Form::Export(name, Target { variable: Variable::Exports(number), path }) => {
                    named.insert(number - 1);
                    let key: String = path.iter().map(|key| format!("[{}]", quoted(key))).collect();
                    exports.push(format!("[{}]:()=>$import{}{key}", quoted(name), number - 1));
                }
                Form::Export(name, Target { variable: Variable::Top(_, own), .. }) => {
                    exports.push(format!(
                        "[{}]:()=>{}",
                        quoted(name),
                        slice.setting.names.get(own).unwrap_or(own)
                    ));
                }
                _ => {}
            }
        }
        prelude.extend(
            file.outline.is_es_module.then(|| format!("$k.export(exports,{{{}}});", exports.join(","))),
        );
        for (number, (request, target)) in file.outline.requests.iter().zip(&file.targets).enumerate() {
            let module = target.as_ref().ok().and_then(|it| Some((modules.get(it)?, &self.files.list[*it])));
            let unloaded = match target {
                Ok(it) if request.is_import && self.files.list[*it].outline.is_common_js => {
                    "({default:{}})".into()
                }
                Ok(_) => "({})".into(),
                Err(reason) => format!("$k.absent({})", quoted(reason)),
            };
            // TypeScript takes `exports.default` of a compiled module for its default, and Node all its exports.
            let is_compiled =
                file.script.dialect != Dialect::JavaScript && !file.source.path.ends_with(".mts");
            match module {
                _ if !request.is_import => {
                    slice.setting.requires.insert(
                        request.path.clone(),
                        module.map_or(unloaded, |(it, _)| format!("$k.require({it})")),
                    );
                }
                Some((module, it)) if it.outline.is_es_module => {
                    *prelude += &format!("const $import{number}=$k.namespace({module});");
                    loads += &format!("$k.require({module});");
                }
                Some((module, _)) => {
                    loads += &format!("const $import{number}=$k.import({module},{is_compiled});")
                }
                None if named.contains(&number) => *prelude += &format!("const $import{number}={unloaded};"),
                None => {}
            }
            let is_star = || kept.iter().any(|unit| self.files.unit(*unit).1.form == Form::ExportAll(number));
            loads.extend(
                (module.is_some() && named.contains(&number) && is_star())
                    .then(|| format!("$k.exportAll(exports,$import{number});")),
            );
        }
        *prelude += &loads;
    }
}
