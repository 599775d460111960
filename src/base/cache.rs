//! The cache. It remembers the results of slow, pure functions, keyed by a hash of their input.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3, xxh3_128_with_seed};

/// Where a site keeps its cache.
pub const FILE: &str = ".kaisetsu/cache";

#[derive(Default)]
pub struct Cache(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    /// From the last build, and not yet asked for in this one.
    stored: HashMap<u128, Bytes>,
    used: BTreeMap<u128, Bytes>,
    has_grown: bool,
}

impl Cache {
    /// Reads what `write` wrote. `program` identifies this build of kaisetsu; if another wrote the bytes, or
    /// they are damaged, the cache starts empty.
    pub fn from_bytes(bytes: Vec<u8>, program: u64) -> Self {
        let bytes = Bytes::from(bytes);
        let stored = bytes
            .split_last_chunk()
            .filter(|(body, seal)| **seal == xxh3_128_with_seed(body, program).to_le_bytes())
            .and_then(|(body, _)| postcard::from_bytes::<Vec<(u128, &[u8])>>(body).ok())
            .unwrap_or_default();
        let stored = stored.into_iter().map(|(key, value)| (key, bytes.slice_ref(value))).collect();
        Self(Mutex::new(Entries { stored, ..Entries::default() }))
    }

    /// Whether this build used an entry that the stored cache lacks.
    pub fn has_grown(&self) -> bool {
        self.entries().has_grown
    }

    /// Writes the entries that this build used, followed by a checksum. They are streamed, to save memory.
    pub fn write(&self, to: impl Write, program: u64) -> io::Result<()> {
        let entries = self.entries();
        let used: Vec<_> = entries.used.iter().map(|(key, value)| (key, Raw(value))).collect();
        let sealing = Sealing { to, hasher: Xxh3::with_seed(program) };
        let Sealing { mut to, hasher } = postcard::to_io(&used, sealing).map_err(io::Error::other)?;
        to.write_all(&hasher.digest128().to_le_bytes())?;
        to.flush()
    }

    /// Forgets what the last build did not use, so that a long `serve` does not grow.
    pub fn start_next_build(&self) {
        let mut entries = self.entries();
        entries.stored = std::mem::take(&mut entries.used).into_iter().collect();
        entries.has_grown = false;
    }

    /// Returns the remembered result, or else computes it. `inputs` must hold a name for the function and
    /// everything that its result depends on, as in `("highlight", text, language)`.
    pub fn remember<T: Serialize + DeserializeOwned>(
        &self,
        inputs: impl Hash,
        compute: impl FnOnce() -> T,
    ) -> T {
        self.remember_some(inputs, || Some(compute())).expect("it was computed")
    }

    /// Like `remember`, but a `None` is not stored. For work that can fail for a reason outside its inputs.
    pub fn remember_some<T: Serialize + DeserializeOwned>(
        &self,
        inputs: impl Hash,
        compute: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let mut hasher = Xxh3::new();
        inputs.hash(&mut hasher);
        let key = hasher.digest128();
        if let Some(value) = self.find(key).and_then(|bytes| postcard::from_bytes(&bytes).ok()) {
            return Some(value);
        }
        let value = compute()?;
        if let Ok(bytes) = postcard::to_stdvec(&value).map(Vec::into_boxed_slice) {
            let mut entries = self.entries();
            entries.used.insert(key, bytes.into());
            entries.has_grown = true;
        }
        Some(value)
    }

    fn find(&self, key: u128) -> Option<Bytes> {
        let mut entries = self.entries();
        if let Some(value) = entries.stored.remove(&key) {
            entries.used.insert(key, value);
        }
        entries.used.get(&key).cloned()
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Sealing<W> {
    to: W,
    hasher: Xxh3,
}

impl<W: Write> Write for Sealing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.to.write(bytes).inspect(|&written| self.hasher.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}

/// Serialises as one block, where a plain slice would go byte by byte.
struct Raw<'a>(&'a [u8]);

impl Serialize for Raw<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored() -> Vec<u8> {
        let cache = Cache::default();
        cache.remember(("double", 21), || 42);
        let mut bytes = Vec::new();
        cache.write(&mut bytes, 1).unwrap();
        bytes
    }

    #[test]
    fn a_stored_result_is_not_computed_again() {
        assert_eq!(Cache::from_bytes(stored(), 1).remember(("double", 21), || 0), 42);
    }

    #[test]
    fn damage_anywhere_or_another_program_drops_the_cache() {
        let whole = stored();
        assert_eq!(Cache::from_bytes(whole.clone(), 2).remember(("double", 21), || 0), 0);
        for index in 0..whole.len() {
            let mut damaged = whole.clone();
            damaged[index] ^= 2;
            assert_eq!(Cache::from_bytes(damaged, 1).remember(("double", 21), || 0), 0);
            assert_eq!(Cache::from_bytes(whole[..index].into(), 1).remember(("double", 21), || 0), 0);
        }
    }
}
