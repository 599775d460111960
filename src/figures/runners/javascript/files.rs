//! Follows imports. Takes the file that a figure names, and returns it with every file that it leads to, and
//! the analysis of them all. That is done once, however many figures name the file.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use super::analysis::outline::{DEFAULT, Form, Outline, Unit};
use super::analysis::program::{Linked, Program};
use super::analysis::target::{Target, Variable};
use super::analysis::units::outline;
use super::page::{self, Page, Placed};
use super::parse::{Dialect, Script, SyntaxError, Wrapper};
use super::resolve::{EMPTY, Resolver, with_resolver};
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;
use crate::base::text::Place;
use crate::figures::runners::limits::MOST_FILES;
use crate::sources::files::{Source, Sources};

/// One script. A page may hold several.
pub struct File {
    pub source: Arc<Source>,
    /// Where the script starts in its source.
    start: usize,
    pub script: Script,
    /// The offset after each line break of the script.
    breaks: Vec<usize>,
    pub outline: Outline,
    pub wrappers: Vec<Wrapper>,
    /// The units that have a `require` which is sure to run.
    pub loaders: Vec<usize>,
    /// For each request, the index of its file, or why code that needs it cannot run.
    pub targets: Vec<Result<usize, String>>,
    /// The index that its first unit has in the program.
    pub first_unit: usize,
    /// Its top-level names are the page's globals.
    pub is_global: bool,
    /// It is a package that has not been read, since nothing has needed it yet.
    pub is_closed: bool,
    pub assigns_fields: bool,
}

pub struct Files {
    pub list: Vec<File>,
    /// How many of the first files run by themselves: the named file, or the scripts of the named page.
    pub roots: usize,
    pub is_page: bool,
    pub program: Program,
}

/// How to read the named file.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The index of a script, and that of its wrapper which is taken off.
    pub unwrapped: Option<(usize, usize)>,
    /// The first files of the packages to read.
    pub opened: BTreeSet<String>,
    /// The built-in functions that the program replaces, such as `console.log`.
    pub replaced: Vec<Target>,
}

impl File {
    fn new(
        Placed { source, start, script }: Placed,
        replaced: &[Target],
        sources: &Sources,
    ) -> Result<Self, Diagnostic> {
        let read = || script.parse(|parsed| (outline(parsed, script.is_module, replaced), parsed.wrappers()));
        let (outline, wrappers) =
            sources.cache.remember(("script outline", &script, replaced), read).map_err(|error| {
                let offset = source.text.body.floor_char_boundary(start + error.offset);
                unreadable(&source.text.place(offset..offset + 1), &source, &error)
            })?;
        let breaks = memchr::memchr_iter(b'\n', script.text.as_bytes()).map(|at| at + 1).collect();
        let loaders =
            (0..outline.units.len()).filter(|unit| !outline.units[*unit].loads.is_empty()).collect();
        let (targets, first_unit, is_global, is_closed, assigns_fields) = Default::default();
        Ok(Self {
            source,
            start,
            script,
            breaks,
            outline,
            wrappers,
            loaders,
            targets,
            first_unit,
            is_global,
            is_closed,
            assigns_fields,
        })
    }

    /// The line of the source that an offset of the script is on.
    pub fn line(&self, offset: usize) -> usize {
        self.source.text.line_at(self.start) + self.breaks.partition_point(|it| *it <= offset)
    }

    /// The rest of the line from an offset of the script.
    pub fn place(&self, offset: usize) -> Place {
        let text = &self.source.text;
        let line = text.line_span(self.line(offset).min(text.line_count().max(1)));
        text.place(text.body.floor_char_boundary((self.start + offset).clamp(line.start, line.end))..line.end)
    }

    pub fn text(&self, span: &Range<usize>) -> &str {
        &self.script.text[span.clone()]
    }

    pub fn linked(&self, is_exposed: bool) -> Linked<'_> {
        let targets = self.targets.iter().map(|it| it.as_ref().ok().copied()).collect();
        Linked { outline: &self.outline, targets, is_global: self.is_global, is_exposed }
    }
}

pub fn unreadable(place: &Place, source: &Source, error: &SyntaxError) -> Diagnostic {
    Diagnostic::error("code-syntax", format!("cannot run `{}`: {}", source.path, error.message))
        .at(place)
        .hint("a figure runs JavaScript or TypeScript as it stands, with no bundler or macros")
}

impl Files {
    pub fn of(source: &Arc<Source>, reading: &Reading, sources: &Sources) -> Result<Arc<Self>, Diagnostic> {
        let read = || {
            with_resolver(sources, |resolver| Self::read(source, reading, resolver, sources)).map(Arc::new)
        };
        (*sources.once(&format!("scripts of {} {reading:?}", source.path), read)).clone()
    }

    fn read(
        source: &Arc<Source>,
        reading: &Reading,
        resolver: &Resolver,
        sources: &Sources,
    ) -> Result<Self, Diagnostic> {
        let is_page = page::is_page(&source.path);
        let Page { scripts, has_unread } = match Script::of_file(&source.path, &source.text.body) {
            Some(script) => Page {
                scripts: vec![Placed { source: Arc::clone(source), start: 0, script }],
                has_unread: true,
            },
            None => page::read(source, sources),
        };
        let mut list = Vec::new();
        for (index, placed) in scripts.into_iter().enumerate() {
            let mut file = File::new(placed.clone(), &reading.replaced, sources)?;
            let mut is_private = false;
            if let Some((_, wrapper)) = reading.unwrapped.filter(|(script, _)| *script == index) {
                let (outer, wrapper) = (file.outline, &file.wrappers[wrapper]);
                let mut inner = File::new(
                    Placed { script: placed.script.unwrapped(wrapper), ..placed },
                    &reading.replaced,
                    sources,
                )?;
                inner.outline.is_strict |= wrapper.is_strict || outer.is_strict;
                (is_private, file) = (outer.declared.is_empty(), inner);
            }
            file.outline.is_common_js &= !is_page;
            file.is_global = !file.outline.is_es_module && !file.outline.is_common_js && !is_private;
            list.push(file);
        }
        let roots = list.len();
        follow_imports(&mut list, reading, resolver, sources)?;
        let linked: Vec<_> = list
            .iter()
            .enumerate()
            .map(|(index, file)| {
                file.linked(index < roots && if file.is_global { has_unread } else { !is_page })
            })
            .collect();
        let program = Program::of(&linked);
        // The outlines took `console.log(a)` only to read `a`. If that is another function here, they are made again.
        let replaced = Vec::from_iter(program.heap.replaced.iter().cloned());
        if reading.replaced.is_empty() && !replaced.is_empty() {
            return Self::read(source, &Reading { replaced, ..reading.clone() }, resolver, sources);
        }
        Ok(Self { list, roots, is_page, program })
    }

    /// The file of one of the program's units, and the unit as that file knows it.
    pub fn unit(&self, index: usize) -> (&File, &Unit) {
        let file = &self.list[self.program.files[index]];
        (file, &file.outline.units[index - file.first_unit])
    }

    /// What messages and `initial` call a target. A value with no name of its own goes by that of its file.
    pub fn name<'n>(&'n self, target: &'n Target) -> &'n str {
        match (&target.variable, target.path.first()) {
            (Variable::Top(_, name) | Variable::Global(name) | Variable::Prototype(name), _)
                if name != DEFAULT =>
            {
                name
            }
            (Variable::Exports(_), Some(key)) if key.starts_with(char::is_alphabetic) && key != "default" => {
                key
            }
            (Variable::Top(file, _) | Variable::Exports(file), _) => {
                site_path::file_name(&self.list[*file].source.path).split('.').next().unwrap_or_default()
            }
            (Variable::Window, _) => "window",
            (_, key) => key.map_or("constructor", |it| it),
        }
    }

    /// Whether a file may export a name. Only for an ES module can the answer be no.
    pub fn may_export(&self, file: usize, name: &str, seen: &mut BTreeSet<usize>) -> bool {
        let File { outline, targets, .. } = &self.list[file];
        let exports_it = |unit: &Unit| match &unit.form {
            Form::Export(own, _) => own == name,
            Form::ExportAll(request) if name != "default" => targets[*request]
                .as_ref()
                .ok()
                .is_none_or(|it| seen.insert(*it) && self.may_export(*it, name, seen)),
            _ => false,
        };
        !outline.is_es_module || outline.units.iter().any(exports_it)
    }
}

fn follow_imports(
    list: &mut Vec<File>,
    reading: &Reading,
    resolver: &Resolver,
    sources: &Sources,
) -> Result<(), Diagnostic> {
    let modules = list.iter().enumerate().filter(|(_, file)| !file.is_global && file.start == 0);
    let mut indexes: HashMap<_, _> = modules.map(|(index, file)| (file.source.path.clone(), index)).collect();
    let (mut next, mut units) = (0, 0);
    while let Some(file) = list.get_mut(next) {
        let from = Arc::clone(&file.source);
        (file.first_unit, units) = (units, units + file.outline.units.len());
        if file.script.dialect != Dialect::JavaScript && file.script.text.contains("class") {
            file.assigns_fields = resolver.assigns_fields(&from.path).map_err(|reason| {
                Diagnostic::error(
                    "code-invalid",
                    format!("cannot read the `tsconfig.json` of `{}`: {reason}", from.path),
                )
                .at(&file.place(0))
                .hint("it decides what the fields of a class mean; mend it, or give it a `target` of its own")
            })?;
        }
        for request in file.outline.requests.clone() {
            let (place, found) = (
                list[next].place(request.offset),
                resolver.find(&from.path, &request.path, request.is_import),
            );
            if let Some(path) = found.as_ref().ok().filter(|path| !indexes.contains_key(*path)) {
                if list.len() >= MOST_FILES {
                    let hint = "import from the file that defines the name, not from one that gathers a whole library";
                    let message = format!("this leads to over {MOST_FILES} imported files");
                    return Err(Diagnostic::error("code-limit", message).at(&place).hint(hint));
                }
                // A program may import huge packages, of which the figure needs none.
                let is_package = |path: &str| path.split('/').any(|it| it == "node_modules");
                let is_closed = is_package(path)
                    && !is_package(&from.path)
                    && !request.is_bare
                    && !reading.opened.contains(path);
                let source = if is_closed || path == EMPTY {
                    sources.stand_in(path)
                } else {
                    sources.get(path, &place)?
                };
                let script = Script::of_file(path, &source.text.body).filter(|_| !is_closed);
                let script = script.unwrap_or_else(|| Script::new(String::new(), Dialect::JavaScript));
                let mut file = File::new(Placed { source, start: 0, script }, &reading.replaced, sources)?;
                (file.is_closed, file.outline.is_common_js) = (is_closed, !file.outline.is_es_module);
                indexes.insert(path.clone(), list.len());
                list.push(file);
            }
            list[next].targets.push(found.map(|path| indexes[&path]));
        }
        next += 1;
    }
    Ok(())
}
