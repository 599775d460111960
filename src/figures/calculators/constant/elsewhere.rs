//! Finds where other files change a variable, as `config.SPEED *= 2` does. Takes its source and its symbol, searches
//! the files of its language, and returns each change with its file.

use std::sync::Arc;

use super::changes::{self, Change};
use crate::base::site_path;
use crate::base::text::{Place, pattern};
use crate::sources::files::{Source, Sources};
use crate::sources::languages::family;
use crate::sources::symbols::Symbol;

pub fn changes(
    source: &Source,
    symbol: &Symbol,
    place: &Place,
    sources: &Sources,
) -> Vec<(Arc<Source>, Change)> {
    let declaration = symbol.value.as_ref().map(|value| changes::declaration(source, value.start));
    let Some(declaration) = declaration.filter(|it| !symbol.is_local && !changes::is_fixed(it)) else {
        return Vec::new();
    };
    let (sources, language) = (&sources.beside(source), family(&source.path));
    let texts = sources.once(&format!("texts in {language}"), || {
        let paths = sources.all_paths().into_iter().filter(|path| family(path) == language && !is_test(path));
        paths.filter_map(|path| Some((sources.glance_at(&path)?, path))).collect::<Vec<_>>()
    });
    // Each step of a tutorial has a file of that name, and the others in a step mean the nearest.
    let name_of = site_path::file_name;
    let namesakes: Vec<_> =
        texts.iter().map(|it| &it.1).filter(|it| name_of(it) == name_of(&source.path)).collect();
    let nearness = |a: &str, b: &str| a.split('/').zip(b.split('/')).take_while(|(a, b)| a == b).count();
    let means_ours =
        |path: &str| namesakes.iter().all(|it| nearness(it, path) <= nearness(&source.path, path));

    let own_name = symbol.name.rsplit('.').next().unwrap_or_default();
    let full_name = match symbol.name.contains('.') {
        true => symbol.name.clone(),
        false => format!("{}.{own_name}", module(&source.path)),
    };
    let mut found = Vec::new();
    for (_, path) in texts.iter().filter(|(text, path)| *path != source.path && text.contains(own_name)) {
        let Some(other) = means_ours(path).then(|| sources.get(path, place).ok()).flatten() else { continue };
        let mut all = changes::of(&other, &full_name, None, sources.cache);
        all.retain(|change| !change.is_bare);
        if symbol.name == own_name && is_global(source, declaration, path) {
            all.extend(changes::of(&other, own_name, None, sources.cache));
        }
        found.extend(all.into_iter().map(|change| (Arc::clone(&other), change)));
    }
    found
}

/// A test sets a variable only for itself.
fn is_test(path: &str) -> bool {
    pattern!(r"(^|[/_.])(tests?|spec|conftest)[/_.]|[a-z]Tests?\.").is_match(path)
}

/// The name by which other files know a file: `config` for `config.py`, and for any Go file in `config/`.
fn module(path: &str) -> &str {
    match site_path::file_name(path).split('.').next().unwrap_or_default() {
        stem if path.ends_with(".go") || ["__init__", "mod", "index"].contains(&stem) => {
            site_path::file_name(site_path::folder(path))
        }
        stem => stem,
    }
}

/// Whether the file at `other` can assign a top-level variable of `source` by its name alone.
fn is_global(source: &Source, declaration: &str, other: &str) -> bool {
    match &*family(&source.path) {
        "C" => !declaration.contains("static "),
        "Rust" => declaration.contains("mut "),
        "Lua" => !declaration.contains("local "),
        "Go" => site_path::folder(other) == site_path::folder(&source.path),
        "JavaScript" => !pattern!(r"(?m)^\s*(import|export)\s|require\(|exports").is_match(&source.text.body),
        _ => false,
    }
}
