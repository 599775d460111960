//! Writes the result of `pin`. Takes the plan, and replaces the edited chapters and `kaisetsu.lock`.
//!
//! Chapters with new numbers beside an old lock could pair excerpts with the wrong pins. So each new file is
//! first written beside the old one, and a list of them is saved. If `pin` is killed, the next `pin` finishes
//! the job from that list.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::unwritable;
use crate::base::diagnostic::Diagnostic;
use crate::base::disk::Disk;
use crate::base::limits;
use crate::base::text::Text;
use crate::chapters::load::LOCK_FILE;
use crate::checks::review::{Mend, Plan};

const PENDING_FILE: &str = "kaisetsu.lock.pending";

/// One file to replace. It is done once the new file no longer lies beside the old.
#[derive(Serialize, Deserialize)]
struct Replacement {
    name: String,
    /// The hash of the file that the new one was made from.
    before: Option<u64>,
}

pub fn write_pins(plan: &Plan, disk: &Disk) -> Result<(), Diagnostic> {
    let mut by_file: BTreeMap<&str, BTreeMap<usize, &Mend>> = BTreeMap::new();
    for mend @ Mend { place, .. } in &plan.mends {
        by_file.entry(&place.text.name).or_default().insert(place.span.start, mend);
    }
    let chapters =
        by_file.into_iter().map(|(name, edits)| edit(name, &edits.into_values().collect::<Vec<_>>(), disk));
    let mut files: Vec<_> = chapters.collect::<Result<_, _>>()?;
    let lock = plan.lock.to_text();
    if !disk.text_within(LOCK_FILE, limits::LOCK_BYTES).is_ok_and(|old| old.body == lock) {
        files.push((Replacement { name: LOCK_FILE.into(), before: hash(LOCK_FILE, disk) }, lock));
    }
    finish(&prepare(files, disk)?, disk)
}

/// Writes edits to chapters for `test --accept`. No lock depends on them, so each file is replaced by itself.
pub fn write_mends(mends: &[Mend], disk: &Disk) -> Result<(), Diagnostic> {
    let mut by_file: BTreeMap<&str, Vec<&Mend>> = BTreeMap::new();
    mends.iter().for_each(|mend| by_file.entry(&mend.place.text.name).or_default().push(mend));
    by_file.into_iter().try_for_each(|(name, mut mends)| {
        mends.sort_by_key(|mend| mend.place.span.start);
        write_beside(name, &edit(name, &mends, disk)?.1, disk).and_then(|()| move_in(name, disk))
    })
}

/// Writes each new file beside its old one, and then the list of them. After a failure nothing has changed.
fn prepare(files: Vec<(Replacement, String)>, disk: &Disk) -> Result<Vec<Replacement>, Diagnostic> {
    let (replacements, texts): (Vec<_>, Vec<_>) = files.into_iter().unzip();
    let names = || replacements.iter().map(|replacement| &*replacement.name);
    let list = || {
        write_beside(PENDING_FILE, &serde_json::to_string(&replacements).expect("this is JSON"), disk)?;
        move_in(PENDING_FILE, disk)
    };
    (names().zip(&texts).try_for_each(|(name, text)| write_beside(name, text, disk)))
        .and_then(|()| if replacements.len() > 1 { list() } else { Ok(()) })
        .inspect_err(|_| {
            names().chain([PENDING_FILE]).for_each(|name| drop(fs::remove_file(paths(name, disk).1)))
        })?;
    Ok(replacements)
}

pub fn finish_interrupted_pin(disk: &Disk) -> Result<(), Diagnostic> {
    if !disk.is_file(PENDING_FILE) {
        return Ok(());
    }
    let replacements: Vec<_> = serde_json::from_slice(&disk.bytes(PENDING_FILE, limits::LOCK_BYTES)?)
        .map_err(|_| interrupted().hint("this file is damaged: delete it, and check your excerpts"))?;
    finish(&replacements, disk)
}

/// For commands that write no pins, and so must not finish the job themselves.
pub fn refuse_interrupted_pin(disk: &Disk) -> Result<(), Diagnostic> {
    if disk.is_file(PENDING_FILE) {
        Err(interrupted().hint("run `kaisetsu pin` to finish it"))
    } else {
        Ok(())
    }
}

fn interrupted() -> Diagnostic {
    Diagnostic::error("pin-interrupted", "a `kaisetsu pin` was interrupted").in_file(PENDING_FILE)
}

/// Works on the bytes as they were saved, so that a byte order mark and each line ending stay.
fn edit(name: &str, mends: &[&Mend], disk: &Disk) -> Result<(Replacement, String), Diagnostic> {
    let text = &mends[0].place.text;
    let saved = String::from_utf8(disk.bytes(name, limits::TEXT_BYTES)?).ok();
    let saved = saved.filter(|saved| Text::new(name, saved).body == text.body).ok_or_else(|| {
        Diagnostic::error("pin-raced", format!("`{name}` changed while kaisetsu was working on it"))
            .in_file(name)
            .hint("run the command again")
    })?;
    let first_line = if saved.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let line_starts: Vec<_> =
        std::iter::once(first_line).chain(saved.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let (mut after, mut done) = (String::new(), 0);
    let as_saved =
        |at: usize| line_starts[text.line_at(at) - 1] + at - text.line_span(text.line_at(at)).start;
    for Mend { place, spelling } in mends {
        // New lines end as the line above them does.
        let above = &saved[..line_starts[place.line() - 1]];
        let line_break = if above.ends_with("\r\n") { "\r\n" } else { "\n" };
        after.extend([&saved[done..as_saved(place.span.start)], &spelling.replace('\n', line_break)]);
        done = as_saved(place.span.end);
    }
    after.push_str(&saved[done..]);
    Ok((Replacement { name: name.into(), before: Some(xxh3_64(saved.as_bytes())) }, after))
}

fn finish(replacements: &[Replacement], disk: &Disk) -> Result<(), Diagnostic> {
    for Replacement { name, before } in replacements {
        let (path, new) = paths(name, disk);
        if !new.exists() {
            continue;
        }
        if hash(name, disk) != *before {
            let (path, new) = (path.display(), new.display());
            let hint = format!("copy the line numbers from `{new}` into `{path}`, then delete the former");
            return Err(interrupted().detail([format!("`{name}` has been edited since")]).hint(hint));
        }
        move_in(name, disk)?;
    }
    let path = disk.root().join(PENDING_FILE);
    if path.exists() { fs::remove_file(&path).map_err(|error| unwritable(&path, &error)) } else { Ok(()) }
}

fn hash(name: &str, disk: &Disk) -> Option<u64> {
    disk.bytes(name, limits::LOCK_BYTES).ok().map(|bytes| xxh3_64(&bytes))
}

/// The real path of a file, and that of its replacement beside it. The second is always the same, so the next
/// run finds what a killed one left.
fn paths(name: &str, disk: &Disk) -> (PathBuf, PathBuf) {
    let path = disk.root().join(name);
    let path = dunce::canonicalize(&path).unwrap_or(path);
    let new =
        path.with_file_name(format!(".{}.kaisetsu-new", path.file_name().unwrap_or_default().display()));
    (path, new)
}

/// Writes a file's replacement beside it, with the same permissions.
fn write_beside(name: &str, text: &str, disk: &Disk) -> Result<(), Diagnostic> {
    let (path, new) = paths(name, disk);
    let _ = fs::remove_file(&new);
    let write = || -> io::Result<()> {
        let mut file = File::create_new(&new)?;
        file.write_all(text.as_bytes())?;
        path.metadata().map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()
    };
    write().map_err(|error| unwritable(&path, &error).in_file(name))
}

/// Renames the replacement over the file. A reader, or a crash, sees the old one or the new one, never a
/// part.
fn move_in(name: &str, disk: &Disk) -> Result<(), Diagnostic> {
    let (path, new) = paths(name, disk);
    fs::rename(new, &path).map_err(|error| unwritable(&path, &error).in_file(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As a `pin` leaves a site when it is killed after the first of three files.
    fn killed() -> (tempfile::TempDir, Disk) {
        let folder = tempfile::tempdir().unwrap();
        let disk = Disk::open(folder.path()).unwrap();
        let files = ["a.md", "b.md", LOCK_FILE].map(|name| {
            fs::write(disk.root().join(name), "old").unwrap();
            (Replacement { name: name.into(), before: hash(name, &disk) }, "new".to_owned())
        });
        prepare(files.into(), &disk).unwrap();
        move_in("a.md", &disk).unwrap();
        (folder, disk)
    }

    fn texts(disk: &Disk) -> [String; 3] {
        ["a.md", "b.md", LOCK_FILE].map(|name| disk.text(name).unwrap().body.clone())
    }

    #[test]
    fn a_killed_pin_is_finished_and_later_edits_of_a_finished_chapter_stay() {
        let (_folder, disk) = killed();
        fs::write(disk.root().join("a.md"), "edited").unwrap();
        assert!(refuse_interrupted_pin(&disk).is_err());
        finish_interrupted_pin(&disk).unwrap();
        assert_eq!(texts(&disk), ["edited", "new", "new"]);
        assert_eq!(disk.names_in(""), ["a.md", "b.md", LOCK_FILE]);
    }

    #[test]
    fn a_chapter_edited_before_it_got_its_numbers_is_neither_overwritten_nor_passed_over() {
        let (_folder, disk) = killed();
        fs::write(disk.root().join("b.md"), "edited").unwrap();
        assert_eq!(finish_interrupted_pin(&disk).unwrap_err().code, "pin-interrupted");
        assert_eq!(texts(&disk), ["new", "edited", "old"]);
        fs::remove_file(paths("b.md", &disk).1).unwrap();
        finish_interrupted_pin(&disk).unwrap();
        assert_eq!(texts(&disk), ["new", "edited", "new"]);
    }
}
