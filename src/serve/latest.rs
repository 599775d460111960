//! What the builder shares with the browsers. Each build's result in; the last good site and its errors out.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

use serde::Serialize;

use super::Snapshot;
use crate::diagnostic::{Diagnostic, Severity, print};

pub struct Latest {
    state: Mutex<State>,
    changed: Condvar,
}

/// Serialises as the status that `page/main.js` reads.
#[derive(Serialize)]
struct State {
    /// Grows with every change. It starts from the clock, so that a page also notices a restarted server.
    serial: u64,
    /// The serial at which the site last changed. Nothing until a build succeeds.
    revision: Option<u64>,
    errors: Vec<String>,
    #[serde(skip)]
    warnings_and_notices: Vec<String>,
    #[serde(skip)]
    site: Option<Arc<Snapshot>>,
}

impl Default for Latest {
    fn default() -> Self {
        let serial = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let state = State {
            serial,
            revision: None,
            errors: Vec::new(),
            warnings_and_notices: Vec::new(),
            site: None,
        };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }
}

impl Latest {
    /// A failed build has no `site`. Returns whether the result differs from the one before.
    pub fn record(&self, site: Option<Snapshot>, problems: &[Diagnostic]) -> bool {
        let texts = |is_error: bool| -> Vec<String> {
            let chosen = problems.iter().filter(|problem| (problem.severity == Severity::Error) == is_error);
            chosen
                .map(|problem| anstream::adapter::strip_str(&print::text(problem, "")).to_string())
                .collect()
        };
        let (errors, others) = (texts(true), texts(false));
        let mut state = self.lock();
        let new_site = site.filter(|site| state.site.as_deref() != Some(site));
        if new_site.is_none() && state.errors == errors && state.warnings_and_notices == others {
            return false;
        }
        state.serial += 1;
        (state.errors, state.warnings_and_notices) = (errors, others);
        if let Some(site) = new_site {
            (state.site, state.revision) = (Some(Arc::new(site)), Some(state.serial));
        }
        self.changed.notify_all();
        true
    }

    /// Whether the last build succeeded.
    pub fn is_current(&self) -> bool {
        let state = self.lock();
        state.site.is_some() && state.errors.is_empty()
    }

    /// The last good site and its revision.
    pub fn site(&self) -> Option<(Arc<Snapshot>, u64)> {
        let state = self.lock();
        state.site.clone().zip(state.revision)
    }

    /// As JSON, once the serial is no longer `known` or `patience` has run out.
    pub fn status(&self, known: Option<u64>, patience: Duration) -> Vec<u8> {
        let waited = self.changed.wait_timeout_while(self.lock(), patience, |now| Some(now.serial) == known);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        serde_json::to_vec(&*state).expect("strings and numbers are JSON")
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
