//! Data flows one way: no module of `src/` imports one that imports it back, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use walkdir::WalkDir;

/// For each module directly below `folder`, those beside it that it names as `{prefix}name`.
fn imports(folder: &str, prefixes: &[&str]) -> BTreeMap<String, BTreeSet<String>> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    let files = WalkDir::new(&top).into_iter().map(|entry| entry.unwrap().into_path());
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "rs")) {
        let steps: Vec<_> = file.strip_prefix(&top).unwrap().iter().map(|it| it.to_string_lossy()).collect();
        let (module, text) = (steps[0].trim_end_matches(".rs"), std::fs::read_to_string(&file).unwrap());
        if steps.last().unwrap() == "tests.rs" {
            continue;
        }
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        // A link in a comment imports nothing.
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        let own = if steps.len() == 1 { &["super::"][..] } else { &[] };
        let named =
            prefixes.iter().chain(own).flat_map(|prefix| code.split(prefix).skip(1)).flat_map(first_names);
        imports.entry(module.to_owned()).or_default().extend(named.filter(|name| name != module));
    }
    imports
}

/// `a` for `a::b`, and `a` and `c` for `{a::b, c}`.
fn first_names(path: &str) -> Vec<String> {
    let name =
        |path: &str| path.trim_start().chars().take_while(|it| it.is_alphanumeric() || *it == '_').collect();
    match path.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(name).collect(),
        None => vec![name(path)],
    }
}

/// Removes every module that imports none of those left. What remains is in a cycle, or imports one.
fn in_cycles(mut imports: BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    while let Some((leaf, _)) =
        imports.iter().find(|(_, names)| !names.iter().any(|it| imports.contains_key(it)))
    {
        imports.remove(&leaf.clone());
    }
    imports.into_keys().collect()
}

#[test]
fn no_modules_import_each_other() {
    for (folder, prefix) in [("src", "crate::"), ("src/render", "crate::render::"), ("calc/src", "crate::")] {
        let imports = imports(folder, &[prefix]);
        assert!(imports.values().any(|names| names.iter().any(|it| imports.contains_key(it))), "{folder}");
        assert_eq!(in_cycles(imports), [""; 0], "in {folder}");
    }
}

#[test]
fn a_cycle_through_a_third_module_is_found() {
    let imports = [("a", "b"), ("b", "c"), ("c", "a"), ("d", "std")];
    assert_eq!(
        in_cycles(imports.map(|(from, to)| (from.into(), [to.into()].into())).into()),
        ["a", "b", "c"]
    );
}
