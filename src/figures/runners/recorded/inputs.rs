//! The files that a recording rests on. Takes their paths, and returns their hashes, or which of them changed.

use std::collections::BTreeSet;

use globset::GlobBuilder;

use super::entry::{FOLDER, Wanted};
use super::recording::Recording;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::{Place, Written};
use crate::base::{limits, site_path};
use crate::figures::runners::content_hash;
use crate::sources::files::Sources;

/// `None` if there is no such file. On the disk, a file of the project may lie outside `source_root`. A path that
/// ends in `/` stands for the names in that folder.
pub fn hash(path: &str, place: &Place, sources: &Sources) -> Result<Option<String>, Diagnostic> {
    if path.ends_with('/') {
        return Ok(Some(content_hash(names_in(path, sources).join("/").as_bytes())));
    }
    let name = sources.name_of(path);
    let bytes = match sources.commit {
        Some(_) if sources.probe(path) != Some(false) => return Ok(None),
        None if !sources.disk.is_file(&name) => return Ok(None),
        // Running a notebook changes its file, but not its code.
        _ if site_path::is_notebook(path)
            && let Ok(source) = sources.get(path, place) =>
        {
            source.text.body.clone().into_bytes()
        }
        Some(_) => sources.bytes(path, place)?,
        None => sources.disk.bytes(&name, limits::LOCK_BYTES).map_err(|problem| problem.at(place))?,
    };
    Ok(Some(content_hash(&bytes)))
}

/// Without those that git ignores, which differ from one checkout to the next.
fn names_in(folder: &str, sources: &Sources) -> Vec<String> {
    if folder.starts_with("../") {
        return sources.disk.names_in(&sources.name_of(folder));
    }
    let (folder, paths) = (folder.trim_start_matches("./"), authors_paths(sources));
    let names = paths.iter().filter_map(|path| path.strip_prefix(folder)?.split('/').next());
    names.collect::<BTreeSet<_>>().into_iter().map(String::from).collect()
}

/// What kaisetsu itself writes is left out, since it would make a recording stale by its being made.
fn authors_paths(sources: &Sources) -> Vec<String> {
    let is_ours = |path: &str| {
        let name = sources.name_of(path);
        name == "kaisetsu.lock" || [FOLDER, "kaisetsu-wasm"].contains(&site_path::folder(&name))
    };
    sources.all_paths().into_iter().filter(|path| !is_ours(path)).collect()
}

/// The paths that are no longer what the recording was made from.
pub fn changed(recording: &Recording, wanted: &Wanted, sources: &Sources) -> Result<Vec<String>, Diagnostic> {
    let mut changed = named(wanted, sources)?;
    changed.retain(|path| !recording.files.contains_key(path));
    for (path, state) in &recording.files {
        let today = hash(path, &wanted.place, sources)?;
        if today != state.hash && !(state.is_ignored && today.is_none()) {
            changed.insert(path.clone());
        }
    }
    Ok(changed.into_iter().collect())
}

/// The entry's own file, and those that its `sources` match.
pub fn named(wanted: &Wanted, sources: &Sources) -> Result<BTreeSet<String>, Diagnostic> {
    let mut paths: BTreeSet<_> = wanted.source().map(|source| source.path.clone()).into_iter().collect();
    for pattern in &wanted.sources {
        paths.extend(matching(pattern, sources)?);
    }
    Ok(paths)
}

fn matching(
    Written { value, place }: &Written<String>,
    sources: &Sources,
) -> Result<Vec<String>, Diagnostic> {
    let problem = |what: &str| {
        Diagnostic::error("code-invalid", format!("`{}` {what}", shorten(value)))
            .at(place)
            .hint("name a file, a folder or a pattern such as `hash/*.go`, from `source_root`")
    };
    let path = site_path::join("", value);
    let pattern = match sources.probe(&path) {
        Some(false) => return Ok(vec![path]),
        Some(true) => site_path::join(&globset::escape(&path), "**"),
        None => path,
    };
    let glob = GlobBuilder::new(&pattern).literal_separator(true).build();
    let matcher = glob.map_err(|_| problem("is no pattern"))?.compile_matcher();
    let mut paths = authors_paths(sources);
    paths.retain(|path| matcher.is_match(path));
    if paths.is_empty() { Err(problem("matches no file")) } else { Ok(paths) }
}
