//! All reading of quoted files goes through here. Takes a path, and returns the file from the disk or from
//! one revision. Each file is read once, and none outside `source_root`.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::file::Source;
use super::history::{Commit, Entry, History, Kind, Memory};
use super::missing::no_such_file;
use super::notebook;
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::disk::{Disk, decode, too_large};
use crate::base::text::{Place, Written};
use crate::base::{limits, site_path};

/// `at=.` means the files on the disk.
const ON_DISK: &str = ".";

/// The files as they are on the disk or at one commit. `at` gives another such view, which shares all that was read.
#[derive(Clone)]
pub struct Sources<'a> {
    pub disk: &'a Disk,
    pub cache: &'a Cache,
    /// `None` for the disk.
    pub commit: Option<Arc<Commit>>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    root: String,
    real_root: Option<PathBuf>,
    /// The setting `history`.
    tip: String,
    /// Opened when the first revision is asked for, so a site without any needs no git.
    history: OnceLock<Result<History, Diagnostic>>,
    /// By commit and path.
    read: Memory<Result<Arc<Source>, Diagnostic>>,
    /// Folder listings of the disk, kept for suggesting a name when a file is missing.
    listed: Memory<Arc<[String]>>,
    derived: Memory<Arc<dyn Any + Send + Sync>>,
}

impl<'a> Sources<'a> {
    pub fn below(disk: &'a Disk, cache: &'a Cache, root: &str, tip: &str) -> Self {
        let real_root = disk.real_path(root).ok();
        let shared = Shared { root: root.into(), real_root, tip: tip.into(), ..Shared::default() };
        Self { disk, cache, commit: None, shared: Arc::new(shared) }
    }

    /// The view at a revision that the author wrote, or this one if they wrote none.
    pub fn at(&self, revision: Option<&Written<String>>) -> Result<Self, Diagnostic> {
        let commit = match revision {
            None => self.commit.clone(),
            Some(written) if written.value == ON_DISK => None,
            Some(Written { value, place }) => {
                Some(self.history().and_then(|it| it.commit(value)).map_err(|problem| problem.at(place))?)
            }
        };
        Ok(Self { commit, ..self.clone() })
    }

    pub fn at_commit(&self, commit: Arc<Commit>) -> Self {
        Self { commit: Some(commit), ..self.clone() }
    }

    /// The view that a source was read from, where its imports are too.
    pub fn beside(&self, source: &Source) -> Self {
        Self { commit: source.commit.clone(), ..self.clone() }
    }

    /// The view at the parent of this view's commit. `None` for the repository's first commit.
    pub fn before_its_commit(&self) -> Result<Option<Self>, Diagnostic> {
        let on_disk = || {
            Diagnostic::error("revision-missing", "the files on the disk are no commit").hint("name a commit")
        };
        Ok(self.history()?.parent(self.commit.as_ref().ok_or_else(on_disk)?)?.map(|it| self.at_commit(it)))
    }

    pub fn history(&self) -> Result<&History, Diagnostic> {
        let Shared { root, tip, history, .. } = &*self.shared;
        history.get_or_init(|| History::open(self.disk, root, tip)).as_ref().map_err(Diagnostic::clone)
    }

    /// The source at a path that the author wrote at `place`, where any problem is reported.
    pub fn get(&self, written: &str, place: &Place) -> Result<Arc<Source>, Diagnostic> {
        let read = |path: String| self.shared.read.get(&self.key(&path), || self.read(path));
        path_below_root(written).and_then(read).map_err(|problem| problem.at(place))
    }

    /// Works something out from this view's files, once for each key. For what is too large to take out of the
    /// cache again and again.
    pub fn once<T: Any + Send + Sync>(&self, key: &str, work_out: impl FnOnce() -> T) -> Arc<T> {
        self.shared
            .derived
            .get(&self.key(key), || Arc::new(work_out()))
            .downcast()
            .expect("a key has one type")
    }

    fn key(&self, name: &str) -> String {
        format!("{}:{name}", self.commit.as_ref().map_or("", |it| &it.hash))
    }

    /// A file that need not be text, such as a wasm module.
    pub fn bytes(&self, written: &str, place: &Place) -> Result<Vec<u8>, Diagnostic> {
        let read = |path: String| self.content(&path, 4 * limits::TEXT_BYTES);
        path_below_root(written).and_then(read).map_err(|problem| problem.at(place))
    }

    /// An empty placeholder, for the side of a diff that has no such file.
    pub fn stand_in(&self, path: &str) -> Arc<Source> {
        Source::at(site_path::join("", path), self.commit.clone(), None)
    }

    /// `Some(true)` for a folder, `Some(false)` for a file, and `None` if `source_root` has nothing at this
    /// path.
    pub fn probe(&self, written: &str) -> Option<bool> {
        let path = path_below_root(written).ok()?;
        let Some(commit) = &self.commit else {
            return Some(self.disk.is_folder(&self.name_inside(&path).ok()?));
        };
        let (entry, reached) = self.history().ok()?.entry(commit, &path).ok()??;
        (reached == path).then_some(entry.kind == Kind::Folder)
    }

    pub fn is_folder(&self, written: &str) -> bool {
        self.probe(written) == Some(true)
    }

    /// The names of the files below a folder of the disk, from that folder, without ignored ones.
    pub fn files_on_disk(&self, folder: &str, place: &Place) -> Result<Vec<String>, Diagnostic> {
        let name = path_below_root(folder).and_then(|path| self.name_inside(&path));
        Ok(self.disk.sources_below(&name.map_err(|problem| problem.at(place))?))
    }

    /// What a symbolic link says, or `None` for anything else.
    pub fn link_target(&self, path: &str) -> Option<String> {
        let Some(commit) = &self.commit else { return self.disk.link_target(&self.name_of(path)) };
        let history = self.history().ok()?;
        let (link, _) = history.entry(commit, path).ok()?.filter(|(entry, _)| entry.kind == Kind::Link)?;
        String::from_utf8(history.content(&link, limits::TEXT_BYTES).ok()??).ok()
    }

    /// Turns a file's name, which starts at the site's folder, into its path, which starts at `source_root`.
    pub fn path_of(&self, name: &str) -> String {
        self.disk.path_between(&self.shared.root, name)
    }

    /// The reverse of `path_of`.
    pub fn name_of(&self, path: &str) -> String {
        self.disk.name_of(&site_path::join(&self.shared.root, path))
    }

    /// The files to search for moved code: all those of a commit, or those on the disk that are not ignored.
    pub fn all_paths(&self) -> Vec<String> {
        let Some(commit) = &self.commit else { return self.disk.searchable_files(&self.shared.root) };
        let top = |history: &History| {
            history.differences([None, history.entry(commit, "")?.map(|(entry, _)| entry)])
        };
        let entries = self.history().and_then(top).unwrap_or_default().into_iter();
        entries.filter_map(|(path, [_, entry])| (entry?.kind == Kind::File).then_some(path)).collect()
    }

    /// Reads one of `all_paths` without keeping it in memory.
    pub fn glance_at(&self, path: &str) -> Option<String> {
        match self.commit {
            _ if site_path::is_notebook(path) => Some(self.read(path.into()).ok()?.text.body.clone()),
            Some(_) => String::from_utf8(self.content(path, limits::TEXT_BYTES).ok()?).ok(),
            None => self.disk.glance_at(&site_path::join(&self.shared.root, path)),
        }
    }

    fn read(&self, path: String) -> Result<Arc<Source>, Diagnostic> {
        let (is_notebook, name) = (site_path::is_notebook(&path), self.name_of(&path));
        let limit = if is_notebook { limits::NOTEBOOK_BYTES } else { limits::TEXT_BYTES };
        let saved = decode(&name, &self.content(&path, limit)?)?;
        let text = if is_notebook { notebook::code(&saved)? } else { saved };
        let (count, limit) = (text.line_count(), limits::SOURCE_LINES);
        if count > limit {
            let message = format!("`{name}` has {count} lines, and the limit is {limit}");
            return Err(Diagnostic::error("file-too-large", message).hint("quote a smaller file"));
        }
        Ok(Source::at(path, self.commit.clone(), Some(text)))
    }

    fn content(&self, path: &str, limit: u64) -> Result<Vec<u8>, Diagnostic> {
        let Some(commit) = &self.commit else { return self.disk.bytes(&self.name_inside(path)?, limit) };
        let history = self.history()?;
        let at = format!("at \"{}\" ({})", shorten(&commit.subject), commit.short_hash());
        let Some((entry, reached)) = history.entry(commit, path)? else {
            let problem =
                no_such_file(path, &history.names_in(commit, site_path::folder(path)), &self.shared.root);
            let later = self.disk.is_file(&self.name_of(path)).then(|| {
                "a file of that name is on the disk, so it was added or renamed at another revision".into()
            });
            return Err(problem.detail([format!("it was looked for {at}")]).detail(later));
        };
        let (what, hint) = match entry {
            Entry { kind: Kind::File, .. } => return history.content(&entry, limit)?.ok_or_else(|| too_large(path, None, limit)),
            Entry { kind: Kind::Folder, .. } => ("a folder", "name a file in it".into()),
            Entry { kind: Kind::Submodule, .. } => {
                ("a submodule", "its files have a history of their own; to quote that, set `source_root` to the submodule's folder".into())
            }
            Entry { kind: Kind::Link, .. } => {
                let target = history.content(&entry, limits::TEXT_BYTES)?.unwrap_or_default();
                let target = site_path::join(site_path::folder(reached), &String::from_utf8_lossy(&target));
                ("a symbolic link", format!("links are not followed at a revision; this one leads to `{}`", shorten(&target)))
            }
        };
        let name = if reached.is_empty() { "source_root" } else { reached };
        Err(Diagnostic::error("file-unreadable", format!("`{}` is {what} {at}", shorten(name))).hint(hint))
    }

    /// The file's name from the site's folder, if it exists and no link leads out of `source_root`.
    fn name_inside(&self, path: &str) -> Result<String, Diagnostic> {
        let name = self.name_of(path);
        let real = self.disk.real_path(&name).map_err(|error| self.missing(path, &name, &error))?;
        let is_inside = self.shared.real_root.as_ref().is_some_and(|root| real.starts_with(root));
        if is_inside { Ok(name) } else { Err(outside(path)) }
    }

    fn missing(&self, path: &str, name: &str, error: &std::io::Error) -> Diagnostic {
        // Windows calls a name with `*` or `?` invalid, where other systems find no such file.
        if !matches!(error.kind(), std::io::ErrorKind::NotFound | std::io::ErrorKind::InvalidFilename) {
            return Diagnostic::error("file-unreadable", format!("cannot read `{}`: {error}", shorten(path)));
        }
        let folder = site_path::folder(name);
        let siblings = self.shared.listed.get(folder, || self.disk.names_in(folder).into());
        no_such_file(path, &siblings, &self.shared.root)
    }
}

fn path_below_root(written: &str) -> Result<String, Diagnostic> {
    let path = site_path::join("", written);
    let is_absolute = written.starts_with(['/', '\\']) || Path::new(written).is_absolute();
    if is_absolute || site_path::leaves_root(&path) { Err(outside(written)) } else { Ok(path) }
}

fn outside(path: &str) -> Diagnostic {
    Diagnostic::error("source-outside-root", format!("`{}` leads outside `source_root`", shorten(path))).hint(
        "set `source_root` in kaisetsu.toml to a folder that holds the file, and write the path from there",
    )
}
