//! Carries out a `pin`. New numbers and the new lock in; the chapters and `kaisetsu.lock` are replaced.
//!
//! New numbers beside an old lock could name another excerpt's pin. So the edits are first saved as one file,
//! from which the next command finishes a `pin` that was killed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{replace_file, unwritable};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::load::Disk;
use crate::lock::{LOCK_FILE, Plan, Renumbering};
use crate::text::Text;

const PENDING_FILE: &str = "kaisetsu.lock.pending";

#[derive(Serialize, Deserialize)]
struct Pending {
    chapters: Vec<Edit>,
    lock: String,
}

#[derive(Serialize, Deserialize)]
struct Edit {
    name: String,
    /// The hash of the file that the edit was made for.
    before: u64,
    after: String,
}

pub fn write_pins(plan: &Plan, disk: &Disk) -> Result<(), Diagnostic> {
    let mut by_file: BTreeMap<&str, BTreeMap<usize, &Renumbering>> = BTreeMap::new();
    for renumbering @ Renumbering { place, .. } in &plan.renumberings {
        by_file.entry(&place.text.name).or_default().insert(place.span.start, renumbering);
    }
    let chapters =
        by_file.into_iter().map(|(name, edits)| edit(name, &edits.into_values().collect::<Vec<_>>(), disk));
    let pending = Pending { chapters: chapters.collect::<Result<_, _>>()?, lock: plan.lock.to_text() };
    if !pending.chapters.is_empty() {
        replace(PENDING_FILE, &serde_json::to_vec(&pending).expect("strings and numbers are JSON"), disk)?;
    }
    apply(&pending, disk)
}

pub fn finish_interrupted_pin(disk: &Disk) -> Result<(), Diagnostic> {
    if !disk.is_file(PENDING_FILE) {
        return Ok(());
    }
    let pending = serde_json::from_slice(&disk.bytes(PENDING_FILE, limits::LOCK_BYTES * 2)?);
    apply(
        &pending
            .map_err(|_| interrupted().hint("this file is damaged: delete it, and check your excerpts"))?,
        disk,
    )
}

/// For commands that write nothing.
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
fn edit(name: &str, renumberings: &[&Renumbering], disk: &Disk) -> Result<Edit, Diagnostic> {
    let text = &renumberings[0].place.text;
    let saved = String::from_utf8(disk.bytes(name, limits::TEXT_BYTES)?).ok();
    let saved = saved.filter(|saved| Text::new(name, saved).body == text.body).ok_or_else(|| {
        Diagnostic::error("pin-raced", format!("`{name}` changed while it was being pinned"))
            .in_file(name)
            .hint("run `kaisetsu pin` again")
    })?;
    let first_line = if saved.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let line_starts: Vec<_> =
        std::iter::once(first_line).chain(saved.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let (mut after, mut done) = (String::new(), 0);
    for Renumbering { place, spelling } in renumberings {
        let start = line_starts[place.line() - 1] + place.span.start - text.line_span(place.line()).start;
        after.extend([&saved[done..start], spelling]);
        done = start + place.span.len();
    }
    after.push_str(&saved[done..]);
    Ok(Edit { name: name.into(), before: xxh3_64(saved.as_bytes()), after })
}

fn apply(pending: &Pending, disk: &Disk) -> Result<(), Diagnostic> {
    for Edit { name, before, after } in &pending.chapters {
        // A chapter that is not as it was is either done, or has newer work in it.
        if disk.bytes(name, limits::TEXT_BYTES).is_ok_and(|bytes| xxh3_64(&bytes) == *before) {
            replace(name, after.as_bytes(), disk)?;
        }
    }
    if !disk.text_within(LOCK_FILE, limits::LOCK_BYTES).is_ok_and(|old| old.body == pending.lock) {
        replace(LOCK_FILE, pending.lock.as_bytes(), disk)?;
    }
    let path = disk.root().join(PENDING_FILE);
    if path.exists() {
        std::fs::remove_file(&path).map_err(|error| unwritable(&path, &error))
    } else {
        Ok(())
    }
}

fn replace(name: &str, bytes: &[u8], disk: &Disk) -> Result<(), Diagnostic> {
    let path = disk.root().join(name);
    replace_file(&path, bytes).map_err(|error| unwritable(&path, &error).in_file(name))
}
