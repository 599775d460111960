//! Reads `kaisetsu.lock` as people leave it: whole, with a merge conflict, or in an earlier version. Takes the
//! site's folder, and returns a `Lock`.

use std::collections::HashSet;
use std::sync::Arc;

use super::lock::{Lock, invalid, merge};
use super::version_1::upgrade;
use crate::base::cache::Cache;
use crate::base::diagnostic::Diagnostic;
use crate::base::disk::Disk;
use crate::base::limits;
use crate::base::text::Text;
use crate::chapters::load::LOCK_FILE;
use crate::chapters::parse::ParsedEdition;
use crate::sources::files::Sources;

const SETTLE: &str = "run `kaisetsu pin`, which settles this and keeps the pins of both branches";

pub struct LockFile {
    text: Arc<Text>,
    /// `None` for version 1, which can be read only beside the chapters.
    parsed: Result<Option<Lock>, Diagnostic>,
}

impl LockFile {
    /// `None` if the site has no lock.
    pub fn open(disk: &Disk, cache: &Cache) -> Result<Option<Self>, Diagnostic> {
        if !disk.is_file(LOCK_FILE) {
            return Ok(None);
        }
        let text = disk.text_within(LOCK_FILE, limits::LOCK_BYTES)?;
        // Cache the lock as JSON, which parses far faster than TOML. The cache's own format would not do,
        // because it cannot leave out keys as a pin does.
        let mut fresh = None;
        let as_json = || serde_json::to_string(fresh.insert(Lock::parse(&text)).as_ref().ok()?).ok();
        let json = cache.remember(("lock", &text.body), as_json);
        let parsed = fresh.or_else(|| serde_json::from_str(&json?).ok().map(Ok));
        Ok(Some(Self { parsed: parsed.unwrap_or_else(|| Lock::parse(&text)), text }))
    }

    pub fn is_outdated(&self) -> bool {
        Lock::is_outdated(&self.text)
    }

    /// The lock for a build, which refuses one that a merge left unsettled.
    pub fn settled(self, editions: &[ParsedEdition], sources: &Sources) -> Result<Lock, Diagnostic> {
        let text = self.text.clone();
        let lock = self.whole(editions, sources).map_err(|problem| match text.conflicts().first() {
            Some(conflict) => invalid("kaisetsu.lock has a merge conflict")
                .at(&text.place(text.line_span(conflict.start)))
                .hint(SETTLE),
            None => problem,
        })?;
        let mut seen = HashSet::new();
        let Some(pin) = lock.pins.iter().find(|pin| !seen.insert((&pin.chapter, &pin.id))) else {
            return Ok(lock);
        };
        let at = text.body.rfind(&format!("\"{}\"", pin.id)).unwrap_or(0);
        let message = format!("kaisetsu.lock has duplicate entries for an excerpt of `{}`", pin.chapter);
        Err(invalid(message).at(&text.place(at..at + pin.id.len() + 2)).hint(SETTLE))
    }

    /// The lock for `pin`. If it has a merge conflict, the result has the pins of both sides.
    pub fn merged(self, editions: &[ParsedEdition], sources: &Sources) -> Result<Lock, Diagnostic> {
        let Some(sides) = merge::sides(&self.text) else { return self.whole(editions, sources) };
        let both = || {
            let [ours, theirs] = [Lock::parse(&sides[0])?, Lock::parse(&sides[1])?];
            let newer = ours.as_ref().or(theirs.as_ref()).map(|it| it.pins.clone()).unwrap_or_default();
            let read =
                |lock: Option<Lock>, text| lock.map_or_else(|| upgrade(text, editions, &newer, sources), Ok);
            Ok(merge::union(read(ours, &sides[0])?, read(theirs, &sides[1])?))
        };
        // If the file also parses with its markers, they stand inside the text of a pin, and may be quoted code.
        match (both(), self.whole(editions, sources)) {
            (Ok(both), Ok(whole)) => Ok(merge::union(both, whole)),
            (Err(_), Ok(whole)) => Ok(whole),
            (both, Err(_)) => both,
        }
    }

    fn whole(self, editions: &[ParsedEdition], sources: &Sources) -> Result<Lock, Diagnostic> {
        self.parsed?.map_or_else(|| upgrade(&self.text, editions, &[], sources), Ok)
    }
}
