//! Compares two folders of sources, on the disk or at revisions. Takes both, and returns the files that
//! differ.

use std::collections::BTreeMap;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::file::Source;
use super::history::{Entry, Kind};
use super::sources::Sources;
use crate::base::diagnostic::Diagnostic;
use crate::base::disk::LOCK_FILE;
use crate::base::text::diff::share;
use crate::base::text::{Place, Text};
use crate::base::{limits, site_path};

/// Renamed files are looked for among at most this many removed ones and this many added ones.
const MOST_PAIRED: usize = 50;

/// One side of a comparison. With no `sources` it is empty, like the state before a tutorial's first step.
#[derive(Clone, Copy)]
pub struct Folder<'f> {
    pub sources: Option<&'f Sources<'f>>,
    pub path: &'f str,
}

/// A file that was added, removed, renamed or edited.
pub struct FileChange {
    pub before: Option<Version>,
    pub after: Option<Version>,
    /// What changed, if no line did.
    pub unseen: Option<Unshown>,
}

#[derive(Clone)]
pub struct Version {
    /// The file's path inside the folder that was compared.
    pub name: String,
    /// It has no text if it cannot be shown.
    pub source: Arc<Source>,
    pub unshown: Option<Unshown>,
    /// Equal for equal bytes.
    pub hash: String,
}

/// Why a diff names a file without showing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unshown {
    Binary,
    TooLarge,
    Link,
    Submodule,
    /// Its name starts with a dot, and such files often hold secrets.
    Hidden,
    /// Nothing else changed than this.
    LastNewline,
    LineEndings,
    Mode,
}

impl Unshown {
    /// The key of the theme's sentence for it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Binary => "excerpt.binary",
            Self::TooLarge => "excerpt.too_large",
            Self::Hidden => "excerpt.hidden",
            Self::Link => "excerpt.link",
            Self::Submodule => "excerpt.submodule",
            Self::LastNewline => "excerpt.last_newline",
            Self::LineEndings => "excerpt.line_endings",
            Self::Mode => "excerpt.mode",
        }
    }
}

impl FileChange {
    /// The side that names the file: the later one, unless the file was removed.
    pub fn latest(&self) -> &Version {
        self.after.as_ref().or(self.before.as_ref()).expect("a change has a side")
    }

    pub fn sides(&self) -> impl Iterator<Item = &Version> {
        self.before.iter().chain(&self.after)
    }

    pub fn unshown(&self) -> Option<Unshown> {
        self.sides().find_map(|side| side.unshown).or(self.unseen)
    }

    pub fn is_renamed(&self) -> bool {
        self.sides().any(|side| side.name != self.latest().name)
    }
}

/// The changes in the order of their names. Only files whose names `is_wanted` picks are read.
pub fn compare(
    folders: [Folder; 2],
    is_wanted: &dyn Fn(&str) -> bool,
    place: &Place,
) -> Result<Vec<FileChange>, Diagnostic> {
    let mut names = differing_names(folders, place).map_err(|problem| problem.at(place))?;
    names.retain(|name, _| is_wanted(name));
    let mut changes = Vec::new();
    for (name, kinds) in names {
        let read =
            |side: usize| kinds[side].map(|kind| version(folders[side], &name, kind, place)).transpose();
        let (before, after) = (read(0)?, read(1)?);
        let both = before.as_ref().zip(after.as_ref());
        let unseen = both.and_then(|(before, after)| unseen_change([before, after], folders));
        if unseen.is_some() || both.is_none_or(|(before, after)| before.hash != after.hash) {
            changes.push(FileChange { before, after, unseen });
        }
        if changes.len() > limits::DIFF_FILES {
            let message = format!("this change passes the limit of {} files", limits::DIFF_FILES);
            let hint = "name the files to show, as in `excerpt-diff commit=v2 src/main.rs`";
            return Err(Diagnostic::error("excerpt-too-large", message).at(place).hint(hint));
        }
    }
    Ok(with_renames(changes))
}

/// Line endings and modes count only between commits, since on the disk they depend on the checkout.
fn unseen_change([before, after]: [&Version; 2], folders: [Folder; 2]) -> Option<Unshown> {
    if before.hash != after.hash {
        let has_same_lines = before.source.text.body.lines().eq(after.source.text.body.lines());
        return (has_same_lines && before.unshown.or(after.unshown).is_none())
            .then_some(Unshown::LastNewline);
    }
    let (old, new) =
        (stored(folders[0].sources?, &before.source.path)?, stored(folders[1].sources?, &after.source.path)?);
    (old != new).then_some(if old.hash == new.hash { Unshown::Mode } else { Unshown::LineEndings })
}

/// What git has at this path, if the sources are a commit's.
fn stored(sources: &Sources, path: &str) -> Option<Entry> {
    let commit = sources.commit.as_ref()?;
    Some(sources.history().ok()?.entry(commit, path).ok()??.0)
}

/// The files that may differ, with what each side has there. Git knows which do; on the disk, we list them
/// all.
fn differing_names(
    folders: [Folder; 2],
    place: &Place,
) -> Result<BTreeMap<String, [Option<Kind>; 2]>, Diagnostic> {
    let mut names: BTreeMap<String, [Option<Kind>; 2]> = BTreeMap::new();
    let (mut trees, mut history) = ([None, None], None);
    for (side, Folder { sources, path }) in folders.into_iter().enumerate() {
        let Some(sources) = sources else { continue };
        if let Some(commit) = &sources.commit {
            let past = *history.insert(sources.history()?);
            trees[side] = past.entry(commit, path)?.map(|(entry, _)| entry);
        } else {
            for name in sources.files_on_disk(path, place)? {
                let is_link = sources.link_target(&site_path::join(path, &name)).is_some();
                names.entry(name).or_default()[side] = Some(if is_link { Kind::Link } else { Kind::File });
            }
        }
    }
    for (name, entries) in history.map(|it| it.differences(trees)).transpose()?.unwrap_or_default() {
        let kinds = names.entry(name).or_default();
        kinds.iter_mut().zip(entries).for_each(|(kind, entry)| *kind = kind.or(entry.map(|it| it.kind)));
    }
    for Folder { sources, path } in folders {
        let Some(on_disk) = sources.filter(|it| it.commit.is_none()) else { continue };
        // A submodule is one entry of a commit but a folder on the disk, so the two cannot be compared.
        let submodules = names.iter().filter(|(_, kinds)| kinds.contains(&Some(Kind::Submodule)));
        let present = submodules.filter(|(name, _)| on_disk.is_folder(&site_path::join(path, name)));
        let present: Vec<_> = present.map(|(name, _)| format!("{name}/")).collect();
        names.retain(|name, _| !present.iter().any(|it| format!("{name}/").starts_with(it)));
        // Pinning a diff of the site's own lock would change that diff.
        names.retain(|name, _| {
            !name.ends_with(LOCK_FILE) || on_disk.name_of(&site_path::join(path, name)) != LOCK_FILE
        });
    }
    Ok(names)
}

fn version(
    Folder { sources, path }: Folder,
    name: &str,
    kind: Kind,
    place: &Place,
) -> Result<Version, Diagnostic> {
    let (sources, path) =
        (sources.expect("a side without sources has no files"), site_path::join(path, name));
    let only_named = |why, hash: String| Version {
        name: name.into(),
        source: sources.stand_in(&path),
        unshown: Some(why),
        hash,
    };
    let hash_of = |bytes: &[u8]| format!("{:016x}", xxh3_64(bytes));
    let stored_hash = || stored(sources, &path).map(|entry| entry.hash);
    Ok(match (kind, sources.get(&path, place)) {
        (Kind::Link, _) => only_named(Unshown::Link, sources.link_target(&path).unwrap_or_default()),
        (Kind::Submodule, _) => only_named(Unshown::Submodule, stored_hash().unwrap_or_default()),
        (_, Ok(source)) if is_outsized(&source.text) => {
            only_named(Unshown::TooLarge, hash_of(source.text.body.as_bytes()))
        }
        (_, Ok(source)) => {
            Version { name: name.into(), hash: hash_of(source.text.body.as_bytes()), source, unshown: None }
        }
        (_, Err(problem)) => {
            let why = match problem.code {
                "file-too-large" => Unshown::TooLarge,
                "not-utf8" | "not-text" | "line-endings" | "lfs-pointer" => Unshown::Binary,
                _ => return Err(problem),
            };
            let hash = sources.bytes(&path, place).map(|it| hash_of(&it)).ok().or_else(stored_hash);
            only_named(why, hash.unwrap_or_default())
        }
    })
}

fn is_outsized(text: &Text) -> bool {
    text.line_count() > limits::DIFF_LINES || text.body.len() > limits::DIFF_FILE_BYTES
}

/// A removed file and an added one that have at least half of their lines in common are one renamed file.
fn with_renames(mut changes: Vec<FileChange>) -> Vec<FileChange> {
    let lone = |is_removed: bool| {
        let is_lone = |it: &FileChange| it.after.is_none() == is_removed && it.before.is_none() != is_removed;
        (0..changes.len()).filter(|&it| is_lone(&changes[it])).collect::<Vec<_>>()
    };
    let (removed, added) = (lone(true), lone(false));
    let is_few = removed.len().max(added.len()) <= MOST_PAIRED;
    let likeness = |old: &Version, new: &Version| {
        let [old_lines, new_lines] =
            [old, new].map(|it| it.source.text.body.lines().map(str::trim).filter(|it| !it.is_empty()));
        let is_empty = old.unshown.is_none() && old.source.text.body.is_empty();
        match old.hash == new.hash && !is_empty {
            true => 2.0,
            false if is_few => share(old_lines, new_lines),
            false => 0.0,
        }
    };
    let all = removed.iter().flat_map(|&old| added.iter().map(move |&new| (old, new)));
    let mut pairs: Vec<_> = all
        .map(|(old, new)| (likeness(changes[old].latest(), changes[new].latest()), old, new))
        .filter(|it| it.0 >= 0.5)
        .collect();
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, old, new) in pairs {
        if changes[new].before.is_none() {
            changes[new].before = changes[old].before.take();
        }
    }
    changes.retain(|change| change.sides().next().is_some());
    changes
}
