//! A map that computes each value once.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use crate::base::sync::Mutex;

/// A map that computes the value for each key once, however many threads ask for it.
pub struct Memory<T>(Mutex<HashMap<String, Arc<OnceLock<T>>>>);

impl<T: Clone> Memory<T> {
    pub fn get(&self, key: &str, work_out: impl FnOnce() -> T) -> T {
        let slot = Arc::clone(self.0.lock().entry(key.into()).or_default());
        slot.get_or_init(work_out).clone()
    }
}

impl<T> Default for Memory<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}
