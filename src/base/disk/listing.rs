//! Lists a folder. Returns the names of all the files below it, following symbolic links.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::decode::unreadable;
use super::ignored::Ignored;
use super::leftovers::is_leftover;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::limits;
use crate::base::site_path::relative_name;

/// False for leftovers and for hidden names, except the two that web servers read.
pub fn is_visible(name: &str) -> bool {
    matches!(name, ".well-known" | ".htaccess") || !(name.starts_with('.') || is_leftover(name))
}

/// The names are relative to `top` and sorted. It fails only at a limit; other problems are reported.
pub fn list(
    top: &Path,
    root: &Path,
    is_wanted: fn(&str) -> bool,
    ignored: &Ignored,
    report: &Report,
) -> Result<Vec<String>, Diagnostic> {
    let is_wanted =
        |path: &Path| path == top || is_wanted(&path.file_name().unwrap_or_default().to_string_lossy());
    let entries = WalkDir::new(top).follow_links(true).sort_by_file_name().into_iter();
    let (mut files, mut linked_folders) = (Vec::new(), 0);
    let is_ignored =
        |entry: &DirEntry| entry.depth() > 0 && ignored.has(entry.path(), entry.file_type().is_dir());
    let is_listed = |entry: &DirEntry| {
        is_wanted(entry.path()) && !is_ignored(entry) && report.keep(check_target(entry, root)).is_some()
    };
    for (count, entry) in entries.filter_entry(is_listed).enumerate() {
        let entry = match entry {
            Ok(entry) => entry,
            // A link that leads nowhere, such as an editor's lock, fails before the filter sees it.
            Err(error) if !error.path().is_none_or(is_wanted) => continue,
            Err(error) if error.path().is_some_and(|path| ignored.has(path, false)) => continue,
            Err(error) => {
                report.add(unlistable(error.path().unwrap_or(top), root, &error));
                continue;
            }
        };
        linked_folders += usize::from(entry.path_is_symlink() && entry.file_type().is_dir());
        if count > limits::FOLDER_ENTRIES || linked_folders > limits::LINKED_FOLDERS {
            return Err(too_large(&relative_name(top, root), relative_name(entry.path(), root)));
        }
        if entry.file_type().is_file() {
            files.extend(report.keep(portable_name(entry.path(), top, root)));
        }
    }
    Ok(files)
}

/// A link must not bring in what would be left out by its own name, such as `.env` or `.git/config`.
fn check_target(entry: &DirEntry, root: &Path) -> Result<(), Diagnostic> {
    /// Hidden folders that hold public files: a project's guides and images, and installed packages.
    const PUBLIC: [&str; 6] = [".github", ".gitlab", ".gitbook", ".pnpm", ".well-known", ".htaccess"];
    let is_link = entry.depth() > 0 && entry.path_is_symlink();
    let Some(real) = is_link.then(|| dunce::canonicalize(entry.path()).ok()).flatten() else { return Ok(()) };
    // The site itself may be inside a hidden folder, so look only at the path from the link to its target.
    let folder =
        entry.path().parent().and_then(|folder| dunce::canonicalize(folder).ok()).unwrap_or_default();
    let shared = real.iter().zip(&folder).take_while(|(a, b)| a == b).count();
    let mut way = real.iter().skip(shared).map(|part| part.to_string_lossy());
    let Some(hidden) = way.find(|part| part.starts_with('.') && !PUBLIC.contains(&&**part)) else {
        return Ok(());
    };
    let name = relative_name(entry.path(), root);
    let message = format!("`{name}` is left out, because it is a link into the hidden `{hidden}`");
    Err(Diagnostic::warning("link-to-hidden", message)
        .in_file(name)
        .hint("hidden files often hold secrets: remove the link, or copy the file here to publish it"))
}

fn portable_name(path: &Path, top: &Path, root: &Path) -> Result<String, Diagnostic> {
    let name = relative_name(path, top);
    let fault = match path.strip_prefix(top).unwrap_or(path).to_str() {
        None => "is not UTF-8",
        Some(_) if name.contains('\\') => "has a backslash, which Windows and browsers take for a `/`",
        Some(_) => return Ok(name),
    };
    let name = relative_name(path, root);
    Err(Diagnostic::error("file-unreadable", format!("the name `{name}` {fault}"))
        .in_file(name)
        .hint("rename it"))
}

fn unlistable(path: &Path, root: &Path, error: &walkdir::Error) -> Diagnostic {
    let name = relative_name(path, root);
    let cause = match (path.read_link(), error.io_error()) {
        (_, None) => "it makes a loop, as a link to a folder that holds it".into(),
        (Ok(target), Some(_)) if !path.exists() => {
            format!("it is a link to `{}`, which leads to no file", target.display())
        }
        (_, Some(cause)) => return unreadable(&name, cause),
    };
    unreadable(&name, &cause).hint("remove the link, or point it somewhere else")
}

fn too_large(folder: &str, reached: String) -> Diagnostic {
    let (entries, links) = (limits::FOLDER_ENTRIES, limits::LINKED_FOLDERS);
    let message =
        format!("`{folder}` passes a limit: {entries} files and folders, or {links} links to folders");
    Diagnostic::error("folder-too-large", message)
        .in_file(reached)
        .hint("a folder counts once for each way to it, so remove links that lead to the same one")
}
