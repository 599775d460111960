//! Links to the site's repository. Takes the name of a file, and returns the URL at which its host shows it.
//!
//! A host shows a symbolic link as one line, and a submodule as one commit hash. So we follow symbolic links
//! to the real file, and link into a submodule's own repository.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::host::{self, Host, Revision};
use super::submodule::Submodule;
use crate::base::disk::{Disk, git, stored_path};
use crate::base::site_path;
use crate::base::sync::Mutex;
use crate::base::text::LineRange;

#[derive(Debug)]
pub struct Repository {
    pub url: String,
    pub branch: String,
    pub host: Host,
    /// Whether chapters get "Edit this page".
    pub offers_editing: bool,
    /// The top of the working tree, or the site's folder if there is none.
    top: PathBuf,
    /// The site's folder, relative to `top`.
    site_folder: String,
    /// By folder. Each is looked up once, since that runs git.
    submodules: Mutex<HashMap<PathBuf, Option<Submodule>>>,
}

impl Repository {
    pub fn new(url: &str, branch: &str, disk: &Disk) -> Self {
        Self {
            url: url.trim_end_matches('/').trim_end_matches(".git").into(),
            branch: branch.into(),
            host: Host::of(url),
            offers_editing: false,
            top: git::top(disk.root()).unwrap_or(disk.root()).into(),
            site_folder: disk.folder_in_repository().unwrap_or_default(),
            submodules: Mutex::default(),
        }
    }

    /// The URL of a file, named relative to the site's folder, at `commit` or else on the branch. `None` if
    /// no repository that we know of holds the file.
    pub fn file_url(&self, name: &str, commit: Option<&str>, lines: Option<LineRange>) -> Option<String> {
        if let Some(hash) = commit {
            // Follow no links or submodules: those on the disk say nothing about that commit.
            let path =
                Some(site_path::join(&self.site_folder, name)).filter(|it| !site_path::leaves_root(it))?;
            return Some(self.host.file_url(&self.url, Revision::Commit(hash), &path, lines));
        }
        let file = self.real_path(name)?;
        let (mut url, mut host, mut commit, mut top) = (self.url.clone(), self.host, None, &*self.top);
        for folder in self.submodules_around(&file) {
            let mut known = self.submodules.lock();
            let submodule =
                known.entry(folder.into()).or_insert_with(|| Submodule::at(folder, top, &url)).clone()?;
            if host::domain(&submodule.url) != host::domain(&url) {
                host = Host::of(&submodule.url);
            }
            (url, commit, top) = (submodule.url, Some(submodule.commit), folder);
        }
        let revision = commit.as_deref().map_or(Revision::Branch(&self.branch), Revision::Commit);
        Some(host.file_url(&url, revision, &site_path::relative_name(&file, top), lines))
    }

    /// `None` for a file of a submodule, which is at a commit and not on a branch.
    pub fn edit_link(&self, name: &str) -> Option<String> {
        let file = self.offers_editing.then(|| self.real_path(name))??;
        let path = site_path::relative_name(&file, &self.top);
        self.submodules_around(&file)
            .is_empty()
            .then(|| self.host.edit_url(&self.url, &self.branch, &path))?
    }

    fn real_path(&self, name: &str) -> Option<PathBuf> {
        let path = stored_path(&self.top.join(&self.site_folder), name);
        dunce::canonicalize(path).ok().filter(|real| real.starts_with(&self.top))
    }

    /// The outermost first.
    fn submodules_around<'a>(&self, file: &'a Path) -> Vec<&'a Path> {
        let below_top = file.ancestors().skip(1).take_while(|folder| *folder != self.top);
        let mut folders: Vec<_> = below_top.filter(|folder| folder.join(".git").exists()).collect();
        folders.reverse();
        folders
    }
}
