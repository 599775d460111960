//! Data flows one way: a floor of `src/` imports only from those below it, and no file imports one that imports
//! it back, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use walkdir::WalkDir;

/// From the bottom up.
const FLOORS: [&str; 7] = ["base", "sources", "chapters", "figures", "checks", "pages", "commands"];

static USE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*(pub(?:\(\w+\))? )?use ([^;]+);").unwrap());
/// A name or a path in code, with the dot of a field or method before it.
static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\.?\w+(?:::\w+)*").unwrap());

/// The files of a crate, each by its module's path, such as `crate::base::text`.
struct Crate(BTreeMap<String, File>);

/// For each file, the others that it uses.
type Imports = BTreeMap<String, BTreeSet<String>>;

struct File {
    /// The path that each imported name stands for.
    names: BTreeMap<String, String>,
    /// The paths that it imports or writes out. One that it only passes on with `pub use` is not among them.
    used: Vec<String>,
}

impl File {
    fn read(text: &str) -> Self {
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let text = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        let code = USE.replace_all(&text, "");
        let written: BTreeSet<_> = NAME.find_iter(&code).map(|it| it.as_str()).collect();
        let mut file = Self { names: BTreeMap::new(), used: Vec::new() };
        file.used.extend(
            written.iter().filter(|it| it.contains("::")).map(|it| it.trim_start_matches('.').into()),
        );
        for statement in USE.captures_iter(&text) {
            for path in paths_of(&statement[2]) {
                let (path, name) =
                    path.split_once(" as ").unwrap_or((&path, path.rsplit("::").next().unwrap()));
                file.used.extend((statement.get(1).is_none() || written.contains(name)).then(|| path.into()));
                file.names.insert(name.into(), path.into());
            }
        }
        file
    }
}

/// `a::b`, `a::c::d` and `a` for `a::{b, c::{d}, self}`.
fn paths_of(tree: &str) -> Vec<String> {
    let (mut paths, mut prefixes) = (Vec::new(), vec![String::new()]);
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let name = piece.trim_end_matches(['{', '}', ',']).trim();
        let path = format!("{}{name}", prefixes.last().unwrap());
        if piece.ends_with('{') {
            prefixes.push(path);
        } else if !name.is_empty() {
            paths.push(path.trim_end_matches("::self").into());
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

impl Crate {
    fn of(files: impl Iterator<Item = (String, String)>) -> Self {
        let module = |name: &str| {
            let path = format!("crate/{}", name.trim_end_matches(".rs"));
            path.trim_end_matches("/mod").trim_end_matches("/lib").replace('/', "::")
        };
        Self(files.map(|(name, text)| (module(&name), File::read(&text))).collect())
    }

    fn in_folder(folder: &str) -> Self {
        let top = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let paths = WalkDir::new(&top).into_iter().map(|entry| entry.unwrap().into_path());
        let named = paths.map(|it| (it.strip_prefix(&top).unwrap().to_string_lossy().replace('\\', "/"), it));
        // The glue is a crate of its own.
        let is_source =
            |name: &str| name.ends_with(".rs") && !name.contains("tests") && !name.contains("/glue/");
        let sources = named.filter(|(name, _)| is_source(name));
        Self::of(sources.map(|(name, path)| (name, std::fs::read_to_string(path).unwrap())))
    }

    /// The module that `path` leads to from inside `module`, and whether it goes on to an item there.
    fn follow(&self, module: &str, path: &str) -> (String, bool) {
        let mut module = module.to_owned();
        let mut steps = path.split("::").peekable();
        while let Some(step) = steps.next() {
            let (child, import) = (format!("{module}::{step}"), self.0[&module].names.get(step));
            module = match (step, import) {
                ("crate", _) => step.into(),
                ("super", _) => module.rsplit_once("::").unwrap().0.into(),
                _ if self.0.contains_key(&child) && (import.is_none() || steps.peek().is_some()) => child,
                (_, Some(import))
                    if import.split("::").next() != Some(step) || self.0.contains_key(&child) =>
                {
                    match self.follow(&module, import) {
                        (module, false) => module,
                        item => return item,
                    }
                }
                _ => return (module, true),
            };
        }
        (module, false)
    }

    fn imports(&self) -> Imports {
        let of = |(module, file): (&String, &File)| {
            let reached = file.used.iter().map(|path| self.follow(module, path));
            let others = reached.filter(|(other, is_item)| *is_item && other != module);
            (module.clone(), others.map(|(other, _)| other).collect())
        };
        self.0.iter().map(of).collect()
    }
}

/// Each group of files that import one another.
fn cycles(imports: &Imports) -> BTreeSet<Vec<&str>> {
    let reach = |start: &String| {
        let (mut reached, mut next) = (BTreeSet::new(), Vec::from_iter(&imports[start]));
        while let Some(file) = next.pop() {
            next.extend(reached.insert(file.as_str()).then(|| &imports[file]).into_iter().flatten());
        }
        reached
    };
    let reached: BTreeMap<_, _> = imports.keys().map(|file| (file.as_str(), reach(file))).collect();
    let group = |file: &str| reached[file].iter().copied().filter(|it| reached[it].contains(file)).collect();
    reached.keys().map(|file| group(file)).filter(|group: &Vec<_>| !group.is_empty()).collect()
}

#[test]
fn no_files_import_each_other() {
    for folder in ["src", "calc/src"] {
        let imports = Crate::in_folder(folder).imports();
        assert!(imports.values().flatten().count() > imports.len(), "{folder}");
        let cycles = cycles(&imports);
        assert!(cycles.is_empty(), "in {folder}: {cycles:#?}");
    }
}

#[test]
fn a_floor_imports_only_from_those_below_it() {
    let floor = |module: &str| FLOORS.iter().position(|it| Some(*it) == module.split("::").nth(1)).unwrap();
    for (file, others) in Crate::in_folder("src").imports().iter().filter(|(file, _)| *file != "crate::main")
    {
        others.iter().for_each(|other| assert!(floor(other) <= floor(file), "{file} imports {other}"));
    }
}

#[test]
fn a_cycle_is_found_at_any_depth_and_through_names_that_are_passed_on() {
    let files = [
        ("lib.rs", "mod a;"),
        ("a/mod.rs", "pub use b::{c::Deep, Near};"),
        ("a/b/mod.rs", "pub struct Near;\nfn f() { d::go() }"),
        ("a/b/c.rs", "use crate::a::{self, Near as Close};"),
        ("a/b/d.rs", "use super::super::Deep;"),
        ("a/e.rs", "use super::Deep;"),
    ];
    let imports = Crate::of(files.into_iter().map(|(name, text)| (name.into(), text.into()))).imports();
    assert_eq!(cycles(&imports), [vec!["crate::a::b", "crate::a::b::c", "crate::a::b::d"]].into());
}
