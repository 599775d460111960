//! All reading of a site's files goes through here. Takes names, and returns bytes, text and listings. It
//! records each name that was asked for, so that `serve` knows what to watch.

mod decode;
pub mod git;
mod glob;
mod ignored;
mod leftovers;
mod listing;
mod search;
mod spelling;

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use decode::unreadable;
pub use decode::{decode, too_large};
pub use git::{Git, Listed};
pub use glob::Glob;
pub use ignored::Ignored;
pub use leftovers::is_backup;
pub use listing::is_visible;
pub use search::MANIFEST_FILE;
pub use spelling::stored_path;

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::sync::Mutex;
use crate::base::text::Text;
use crate::base::{limits, site_path};

pub const LOCK_FILE: &str = "kaisetsu.lock";

/// Every `name` is relative to the site's folder, with `/`.
pub struct Disk {
    root: PathBuf,
    touched: Mutex<Touched>,
}

/// What a build read or failed to find: a change to any of it can change the result.
#[derive(Clone, Debug, Default)]
pub struct Touched {
    pub files: BTreeSet<PathBuf>,
    /// Folders that were listed, so that a change anywhere below them counts.
    pub folders: BTreeSet<PathBuf>,
    /// Folders in which any new or changed file counts, but not those below them.
    pub shallow_folders: BTreeSet<PathBuf>,
}

impl Disk {
    pub fn open(folder: &Path) -> Result<Self, Diagnostic> {
        let root = dunce::canonicalize(folder).map_err(|error| {
            let message = format!("cannot open the folder `{}`: {error}", folder.display());
            Diagnostic::error("site-missing", message)
                .hint("name the folder that holds kaisetsu.toml, or make one with `kaisetsu init`")
        })?;
        Ok(Self { root, touched: Mutex::default() })
    }

    /// The site's folder, absolute and without links.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn touched(&self) -> Touched {
        self.touched.lock().clone()
    }

    /// The shortest name of a path that is absolute, or already relative to the site's folder.
    pub fn name_of(&self, path: &str) -> String {
        self.path_between("", path)
    }

    /// The relative path from the folder `from` to `to`. Symbolic links are not followed.
    pub fn path_between(&self, from: &str, to: &str) -> String {
        let absolute = |name: &str| site_path::join("", &self.root.join(name).to_string_lossy());
        site_path::between(&format!("{}/", absolute(from)), &format!("{}/", absolute(to)))
            .trim_end_matches('/')
            .into()
    }

    pub fn is_file(&self, name: &str) -> bool {
        self.touch(name).is_file()
    }

    pub fn is_folder(&self, name: &str) -> bool {
        self.touch(name).is_dir()
    }

    /// Where a name leads once every link is followed.
    pub fn real_path(&self, name: &str) -> io::Result<PathBuf> {
        let path = dunce::canonicalize(self.touch(name))?;
        self.touched.lock().files.insert(path.clone());
        Ok(path)
    }

    /// The path from the top of the git repository down to the site's folder, if there is a repository.
    pub fn folder_in_repository(&self) -> Option<String> {
        Some(site_path::relative_name(&self.root, git::top(&self.root)?))
    }

    /// What to give a command as this site's folder, from where kaisetsu was started.
    pub fn folder_from_here(&self) -> String {
        Self::open(Path::new(".")).map(|here| here.name_of(&self.root.to_string_lossy())).unwrap_or_default()
    }

    pub fn bytes(&self, name: &str, limit: u64) -> Result<Vec<u8>, Diagnostic> {
        let path = self.touch(name);
        // Opening a pipe would wait for ever.
        let size = match path.metadata() {
            Ok(metadata) if metadata.is_file() => metadata.len(),
            Ok(_) => return Err(unreadable(name, &"it is not a regular file")),
            Err(error) => return Err(unreadable(name, &error)),
        };
        if size > limit {
            return Err(too_large(name, Some(size), limit));
        }
        let mut bytes = Vec::with_capacity(size as usize);
        std::fs::File::open(path)
            .and_then(|file| file.take(limit).read_to_end(&mut bytes))
            .map_err(|error| unreadable(name, &error))?;
        Ok(bytes)
    }

    /// For a file that is copied without being read.
    pub fn refuse_lfs_pointer(&self, name: &str) -> Result<(), Diagnostic> {
        decode::refuse_lfs_pointer(name, &self.bytes(name, decode::LFS_POINTER_BYTES).unwrap_or_default())
    }

    pub fn text(&self, name: &str) -> Result<Arc<Text>, Diagnostic> {
        self.text_within(name, limits::TEXT_BYTES)
    }

    pub fn text_within(&self, name: &str, limit: u64) -> Result<Arc<Text>, Diagnostic> {
        decode(name, &self.bytes(name, limit)?)
    }

    /// The files below a folder, relative to it and sorted. Hidden ones and backups are left out.
    pub fn files_below(&self, folder: &str, report: &Report) -> Vec<String> {
        self.chosen_files_below(folder, is_visible, &Ignored::default(), report)
    }

    /// `is_wanted` is asked about the name of each file and folder.
    pub fn chosen_files_below(
        &self,
        folder: &str,
        is_wanted: fn(&str) -> bool,
        ignored: &Ignored,
        report: &Report,
    ) -> Vec<String> {
        let top = stored_path(&self.root, folder);
        let list = || listing::list(&top, &self.root, is_wanted, ignored, report);
        let files = if top.is_dir() { list() } else { Ok(Vec::new()) };
        match &files {
            Ok(_) => drop(self.touched.lock().folders.insert(top)),
            // A folder that is too large to list is too large to watch, so record only the path at which we
            // stopped.
            Err(limit) => drop(self.touch(limit.file().unwrap_or(folder))),
        }
        report.keep(files).unwrap_or_default()
    }

    /// What git ignores below a folder.
    pub fn ignored_below(&self, folder: &str) -> Ignored {
        for folder in site_path::folders_of(folder).chain(["", folder]) {
            self.touch(&site_path::join(folder, ".gitignore"));
        }
        Ignored::below(stored_path(&self.root, folder), &self.root)
    }

    /// The git repository that holds a folder. `serve` then watches its branches and tags.
    pub fn repository(&self, folder: &str) -> Result<Git, Diagnostic> {
        self.touch(&site_path::join(folder, ".git"));
        let git = Git::open(&stored_path(&self.root, folder))?;
        let mut touched = self.touched.lock();
        for state in git.state_folders.iter().filter_map(|folder| dunce::canonicalize(folder).ok()) {
            touched.files.extend(["HEAD", "packed-refs", "shallow"].map(|name| state.join(name)));
            touched.folders.extend(["refs", "reftable"].map(|name| state.join(name)));
        }
        Ok(git)
    }

    /// The files of one step of a tutorial, relative to its folder and sorted.
    pub fn sources_below(&self, folder: &str) -> Vec<String> {
        let top = stored_path(&self.root, folder);
        self.touched.lock().folders.insert(top.clone());
        search::files_for_diff(&top).iter().map(|it| site_path::composed(it)).collect()
    }

    /// What a symbolic link says, or `None` for anything else.
    pub fn link_target(&self, name: &str) -> Option<String> {
        Some(stored_path(&self.root, name).read_link().ok()?.to_string_lossy().replace('\\', "/"))
    }

    /// The files to search for moved code. The code may turn up in any of their folders, so `serve` then watches those.
    pub fn searchable_files(&self, folder: &str) -> Vec<String> {
        let (files, folders) = search::searchable_files(&stored_path(&self.root, folder));
        self.touched.lock().shallow_folders.extend(folders);
        files
    }

    /// The text of one of the `searchable_files`, if it is text and could be quoted.
    pub fn glance_at(&self, name: &str) -> Option<String> {
        let path = self.root.join(name);
        (path.metadata().ok()?.len() <= limits::TEXT_BYTES).then(|| std::fs::read_to_string(path).ok())?
    }

    /// The names directly inside a folder, for suggestions.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(stored_path(&self.root, folder)).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.sort();
        names
    }

    /// The names directly inside the site's folder, when that holds the chapters.
    pub fn names_at_top(&self) -> Vec<String> {
        self.touched.lock().shallow_folders.insert(self.root.clone());
        self.names_in("")
    }

    fn touch(&self, name: &str) -> PathBuf {
        let path = stored_path(&self.root, name);
        self.touched.lock().files.insert(path.clone());
        path
    }
}
