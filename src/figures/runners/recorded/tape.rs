//! Opens a function's recording. Takes its entry, and returns the answers, unless they are out of date.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::entry::Wanted;
use super::inputs;
use super::question::Question;
use super::recording::{MOST_BYTES, Recording};
use crate::base::diagnostic::{Diagnostic, list_some};
use crate::base::text::Place;
use crate::sources::files::{Source, Sources};

/// A recording in use. In `compile`, all the pages that name a function share one.
#[derive(Default)]
pub struct Tape {
    pub(super) recording: Recording,
    /// Why the stored file is of no use, if it is not.
    pub(super) stale: Option<String>,
    /// The questions that the pages have needed so far.
    pub(super) used: BTreeSet<Question>,
    /// The files in which an exception was raised.
    pub(super) sources: BTreeMap<String, Arc<Source>>,
}

impl Tape {
    /// A recording that is missing or out of date counts as empty. That is an error once an answer is needed.
    pub fn open(wanted: &Wanted, sources: &Sources) -> Result<Self, Diagnostic> {
        let stored = wanted.stored_name();
        let stale = |why: String| Ok(Self { stale: Some(why), ..Self::default() });
        if !sources.disk.is_file(&stored) {
            inputs::named(wanted, sources)?;
            return stale("has not been recorded yet".into());
        }
        // A checkout may have doubled each line break.
        let text = sources.disk.text_within(&stored, 2 * MOST_BYTES as u64);
        let recording = match text.map_or(Err("cannot be read"), |text| Recording::read(&text.body)) {
            Ok(recording) => recording,
            Err(why) => return stale(format!("is recorded in `{stored}`, which {why}")),
        };
        let changed = inputs::changed(&recording, wanted, sources)?;
        if !changed.is_empty() {
            let names = list_some(changed.iter().map(|path| format!("`{path}`")));
            return stale(format!("was recorded before {names} changed"));
        }
        let mut tape = Self { recording, ..Self::default() };
        tape.read_sources(&wanted.place, sources);
        Ok(tape)
    }

    pub(super) fn read_sources(&mut self, place: &Place, sources: &Sources) {
        let raised =
            self.recording.answers.values().filter_map(|it| it.outcome.as_ref().err()?.file.as_ref());
        let read = |path: &String| Some((path.clone(), sources.get(path, place).ok()?));
        self.sources = raised.collect::<BTreeSet<_>>().into_iter().filter_map(read).collect();
    }
}
