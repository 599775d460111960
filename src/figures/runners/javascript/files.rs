//! Follows imports. Takes a script, and returns it with every file that it leads to by a relative path, each
//! with its outline.

use std::collections::HashMap;
use std::sync::Arc;

use super::facts::Outline;
use super::outline::outline;
use super::parse::{Script, SyntaxError};
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;
use crate::base::text::Place;
use crate::figures::runners::limits::MOST_FILES;
use crate::sources::files::{Source, Sources};

pub struct File {
    pub source: Arc<Source>,
    pub script: Script,
    pub outline: Outline,
    /// For each request, the index of its file, or why code that needs it cannot run.
    pub targets: Vec<Result<usize, String>>,
}

impl File {
    pub fn new(source: &Arc<Source>, script: Script, sources: &Sources) -> Result<Self, Diagnostic> {
        let outline = sources.cache.remember(("script outline", &script), || script.parse(outline));
        let outline = outline.map_err(|error| unreadable(source, &error))?;
        Ok(Self { source: Arc::clone(source), script, outline, targets: Vec::new() })
    }
}

pub fn unreadable(source: &Source, error: &SyntaxError) -> Diagnostic {
    Diagnostic::error("code-syntax", format!("cannot run `{}`: {}", source.path, error.message))
        .at(&source.text.place(error.offset..error.offset + 1))
        .hint("a figure runs JavaScript or TypeScript as it stands, with no bundler or macros")
}

pub fn with_imports(first: File, sources: &Sources) -> Result<Vec<File>, Diagnostic> {
    let mut indexes = HashMap::from([(first.source.path.clone(), 0)]);
    let (mut files, mut next) = (vec![first], 0);
    while let Some(file) = files.get(next) {
        let (from, mut targets) = (Arc::clone(&file.source), Vec::new());
        for (request, offset) in file.outline.requests.clone() {
            let place = from.text.place(offset..offset + request.len() + 2);
            let found = find(&from.path, &request, &place, sources)?;
            if let Ok((source, script)) = &found
                && !indexes.contains_key(&source.path)
            {
                if files.len() == MOST_FILES {
                    let message = format!("this leads to over {MOST_FILES} imported files");
                    let hint = "import from the file that defines the name, not from one that gathers a whole library";
                    return Err(Diagnostic::error("code-limit", message).at(&place).hint(hint));
                }
                indexes.insert(source.path.clone(), files.len());
                files.push(File::new(source, script.clone(), sources)?);
            }
            targets.push(found.map(|(source, _)| indexes[&source.path]));
        }
        files[next].targets = targets;
        next += 1;
    }
    Ok(files)
}

/// The file that a request names, found as Node and TypeScript would. The inner error says why there is none,
/// which matters only if the code turns out to need it.
fn find(
    from: &str,
    request: &str,
    place: &Place,
    sources: &Sources,
) -> Result<Result<(Arc<Source>, Script), String>, Diagnostic> {
    if !(matches!(request, "." | "..") || request.starts_with("./") || request.starts_with("../")) {
        return Ok(Err(format!("the package `{request}` is not available; only relative imports are")));
    }
    let path = site_path::join(site_path::folder(from), request);
    // TypeScript imports `a.ts` by the name that it has once compiled.
    let compiled = [(".js", ".ts"), (".js", ".tsx"), (".mjs", ".mts"), (".cjs", ".cts")]
        .into_iter()
        .filter_map(|(built, written)| Some(format!("{}{written}", path.strip_suffix(built)?)));
    let mut endings = [".js", ".ts", ".tsx", ".jsx", ".mjs", ".cjs", ".json"];
    let is_typescript = from.rsplit('.').next().is_some_and(|extension| extension.contains("ts"));
    endings.swap(0, is_typescript.into());
    let mut names: Vec<_> = [path.clone()].into_iter().chain(compiled).collect();
    names.rotate_left(is_typescript.into());
    let with_endings = |stem: &str| endings.map(|ending| format!("{stem}{ending}"));
    names.extend(with_endings(&path));
    let main = main_of(&path, place, sources);
    names.extend(main.clone());
    for folder in main.iter().chain([&path]) {
        names.extend(with_endings(folder).into_iter().chain(with_endings(&site_path::join(folder, "index"))));
    }
    for name in names.iter().filter(|name| Script::of_file(name, "").is_some()) {
        match sources.get(name, place) {
            Ok(source) => {
                return Ok(Script::of_file(name, &source.text.body)
                    .map(|script| (source, script))
                    .ok_or_else(String::new));
            }
            Err(problem) if problem.code == "source-outside-root" => {
                return Ok(Err(format!("`{request}` leads outside `source_root`")));
            }
            Err(problem) if matches!(problem.code, "source-missing" | "file-unreadable") => {}
            Err(problem) => return Err(problem),
        }
    }
    Ok(Err(format!("there is no JavaScript, TypeScript or JSON file `{request}`")))
}

/// The path that a folder's `package.json` gives as `main`.
fn main_of(folder: &str, place: &Place, sources: &Sources) -> Option<String> {
    let manifest = sources.get(&site_path::join(folder, "package.json"), place).ok()?;
    let manifest: serde_json::Value = serde_json::from_str(&manifest.text.body).ok()?;
    Some(site_path::join(folder, manifest["main"].as_str()?))
}
