//! The state that the builder shares with the browsers. Takes each build's result, and holds the last good
//! site and the latest errors.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

use super::Snapshot;
use super::renames::Renames;
use crate::base::diagnostic::{Diagnostic, Severity, print};

/// How many of the pages last asked for are rendered before the others.
const OPEN_PAGES: usize = 4;

pub struct Latest {
    /// The site's folder as the terminal names it, so that a command in an error works when pasted there.
    folder: String,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Grows with every change. It starts from the clock, so that a page also notices a restarted server.
    serial: u64,
    /// The serial at which the site last changed. `None` until a build succeeds.
    revision: Option<u64>,
    errors: Vec<String>,
    warnings_and_notices: Vec<String>,
    site: Option<Arc<Snapshot>>,
    /// Some pages of a build that is still running. `revision` is already that build's.
    draft: Option<Arc<Snapshot>>,
    /// Output paths, the newest first.
    open_pages: Vec<String>,
    renames: Renames,
}

impl Latest {
    /// `folder` is empty, or ends with `/`.
    pub fn new(folder: &str) -> Self {
        let serial = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let state = Mutex::new(State { serial, ..State::default() });
        Self { folder: folder.into(), state, changed: Condvar::new() }
    }

    /// A failed build has no `site`. Returns whether the result differs from the one before.
    pub fn record(&self, site: Option<Snapshot>, problems: &[Diagnostic]) -> bool {
        let texts = |is_error: bool| -> Vec<String> {
            let chosen = problems.iter().filter(|problem| (problem.severity == Severity::Error) == is_error);
            let plain = |text: String| anstream::adapter::strip_str(&text).to_string();
            chosen.map(|problem| plain(print::text(problem, &self.folder))).collect()
        };
        let (errors, others) = (texts(true), texts(false));
        let mut state = self.lock();
        let draft = state.draft.take();
        let was_draft_right = draft.map(|draft| site.as_ref().is_some_and(|site| draft.is_part_of(site)));
        let new_site = site.filter(|site| state.site.as_deref() != Some(site));
        if was_draft_right.is_none()
            && new_site.is_none()
            && state.errors == errors
            && state.warnings_and_notices == others
        {
            return false;
        }
        state.serial += 1;
        (state.errors, state.warnings_and_notices) = (errors, others);
        // Pages that came from a draft need no second reload, unless the whole build made them otherwise.
        if was_draft_right.map_or(new_site.is_some(), |was_right| !was_right) {
            state.revision = Some(state.serial);
        }
        if let Some(site) = new_site {
            let site = Arc::new(site);
            if let Some(before) = state.site.replace(Arc::clone(&site)) {
                state.renames.note(&before, &site);
            }
        }
        self.changed.notify_all();
        true
    }

    /// Shows some pages before their build is done, if they have changed. A `record` of a whole build must follow.
    pub fn record_draft(&self, draft: Snapshot) {
        let mut state = self.lock();
        if state.draft.as_ref().or(state.site.as_ref()).is_some_and(|shown| !draft.is_part_of(shown)) {
            state.serial += 1;
            (state.draft, state.revision) = (Some(Arc::new(draft)), Some(state.serial));
            state.errors.clear();
            self.changed.notify_all();
        }
    }

    pub fn note_open_page(&self, path: &str) {
        let State { open_pages: pages, renames, .. } = &mut *self.lock();
        renames.see(path);
        pages.retain(|page| page != path);
        pages.insert(0, path.into());
        pages.truncate(OPEN_PAGES);
    }

    pub fn open_pages(&self) -> Vec<String> {
        self.lock().open_pages.clone()
    }

    /// Where the page went that was at this address.
    pub fn renamed(&self, address: &str, site: &Snapshot) -> Option<String> {
        self.lock().renames.new_path(address, site)
    }

    /// Whether the last build succeeded.
    pub fn is_current(&self) -> bool {
        let state = self.lock();
        state.site.is_some() && state.errors.is_empty()
    }

    /// The last good site and its revision. During a build this is the draft if that `suffices`; otherwise it
    /// waits for the whole site.
    pub fn site(&self, suffices: impl Fn(&Snapshot) -> bool) -> Option<(Arc<Snapshot>, u64)> {
        let must_wait = |state: &mut State| state.draft.as_ref().is_some_and(|draft| !suffices(draft));
        let state = self.changed.wait_while(self.lock(), must_wait).unwrap_or_else(PoisonError::into_inner);
        state.draft.as_ref().or(state.site.as_ref()).cloned().zip(state.revision)
    }

    /// The JSON that `page/main.js` reads. It waits until the serial differs from `known`, or `patience` has run out.
    pub fn status(&self, known: Option<u64>, patience: Duration) -> Vec<u8> {
        let waited = self.changed.wait_timeout_while(self.lock(), patience, |now| Some(now.serial) == known);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let State { serial, revision, errors, .. } = &*state;
        serde_json::json!({ "serial": serial, "revision": revision, "errors": errors }).to_string().into()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::disk::Disk;
    use crate::chapters::load::Settings;
    use crate::pages::output::{Content, Output};

    fn snapshot(files: &[(&str, &str)]) -> Snapshot {
        let files =
            files.iter().map(|(path, text)| (path.to_string(), Content::Bytes(text.as_bytes().into())));
        Snapshot::new(Output(files.collect()), &Settings::default(), &Disk::open(".".as_ref()).unwrap())
    }

    /// With the revision of the first build.
    fn with_draft(text_of_a: &str) -> (Latest, u64) {
        let latest = Latest::new("");
        latest.record(Some(snapshot(&[("a", "old"), ("b", "old")])), &[]);
        let (_, revision) = latest.site(|_| true).unwrap();
        latest.record_draft(snapshot(&[("a", text_of_a)]));
        (latest, revision)
    }

    fn shown(latest: &Latest, path: &str, text: &str) -> Option<u64> {
        let (site, revision) = latest.site(|draft| draft.has(path))?;
        snapshot(&[(path, text)]).is_part_of(&site).then_some(revision)
    }

    #[test]
    fn a_draft_shows_at_once_and_other_pages_wait_for_the_same_revision() {
        let (latest, first) = with_draft("new");
        let revision = shown(&latest, "a", "new").unwrap();
        assert_ne!(revision, first);
        std::thread::scope(|scope| {
            let (sender, asked) = std::sync::mpsc::channel();
            let latest = &latest;
            let waiting = scope.spawn(move || latest.site(|_| sender.send(()).is_err()));
            asked.recv().unwrap();
            latest.record(Some(snapshot(&[("a", "new"), ("b", "new")])), &[]);
            let (site, same_revision) = waiting.join().unwrap().unwrap();
            assert_eq!((site.has("b"), same_revision), (true, revision));
        });
        assert_eq!(shown(&latest, "b", "new"), Some(revision));
    }

    #[test]
    fn a_draft_with_no_change_reloads_nothing() {
        let (latest, first) = with_draft("old");
        assert_eq!(shown(&latest, "b", "old"), Some(first));
    }

    #[test]
    fn a_draft_that_the_whole_build_does_not_confirm_is_reloaded() {
        let (latest, _) = with_draft("new");
        let revision = shown(&latest, "a", "new").unwrap();
        latest.record(Some(snapshot(&[("a", "newer"), ("b", "old")])), &[]);
        assert!(shown(&latest, "a", "newer").unwrap() > revision);
    }

    #[test]
    fn an_edit_that_is_undone_before_its_build_ends_is_shown_undone() {
        let (latest, _) = with_draft("new");
        latest.record_draft(snapshot(&[("a", "old")]));
        assert!(shown(&latest, "a", "old").is_some());
    }

    #[test]
    fn a_build_that_fails_after_its_draft_brings_back_the_last_good_site() {
        let (latest, _) = with_draft("new");
        let revision = shown(&latest, "a", "new").unwrap();
        latest.record(None, &[Diagnostic::error("template-invalid", "")]);
        assert!(shown(&latest, "a", "old").unwrap() > revision);
    }
}
