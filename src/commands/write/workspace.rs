//! The site's `.kaisetsu/` folder: the cache, and the lock that lets one command write at a time.

use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io::BufWriter;
use std::path::PathBuf;

use xxhash_rust::xxh3::Xxh3;

use crate::base::cache::{self, Cache};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::disk::Disk;

/// A site that cannot be written to builds without it, since nothing here changes the result.
pub struct Workspace {
    root: PathBuf,
    _turn: Option<File>,
    /// Set if the folder can be written to but not locked, as on some network drives.
    problem: Option<Diagnostic>,
}

impl Workspace {
    /// Waits until no other command is writing this site.
    pub fn enter(disk: &Disk) -> Self {
        let folder = disk.root().join(".kaisetsu");
        let open_turn = || {
            if fs::create_dir(&folder).is_ok() {
                fs::write(folder.join(".gitignore"), "*\n")?;
            }
            // Windows cannot lock a file that is opened only to append.
            File::options().create(true).truncate(false).read(true).write(true).open(folder.join("turn"))
        };
        let turn = open_turn().ok();
        let problem = turn.as_ref().and_then(|file| file.lock().err()).map(|error| {
            Diagnostic::notice("lock-unavailable", format!("cannot lock `.kaisetsu/turn`: {error}"))
                .hint("commands cannot wait for each other here, so run only one at a time in this site")
        });
        Self { root: disk.root().into(), _turn: turn, problem }
    }

    pub fn report_problem(&self, report: &Report) {
        self.problem.iter().for_each(|problem| report.add(problem.clone()));
    }

    pub fn stored_cache(disk: &Disk) -> Cache {
        Cache::from_bytes(fs::read(disk.root().join(cache::FILE)).unwrap_or_default(), program())
    }

    pub fn store(&self, cache: &Cache) {
        if cache.has_grown() {
            // The cache's checksum reveals a half-written file, so there is no need to sync before the
            // rename.
            let (path, temporary) =
                (self.root.join(cache::FILE), self.root.join(cache::FILE).with_extension("new"));
            let _ = fs::remove_file(&temporary);
            let written = File::create(&temporary)
                .and_then(|file| cache.write(BufWriter::with_capacity(256 << 10, file), program()));
            if written.and_then(|()| fs::rename(&temporary, path)).is_err() {
                let _ = fs::remove_file(temporary);
            }
        }
    }
}

/// A number that identifies this binary. Another build of kaisetsu may colour or parse differently, and must
/// not use this one's cache.
fn program() -> u64 {
    let binary = std::env::current_exe().and_then(fs::metadata).ok();
    let mut hasher = Xxh3::new();
    (env!("CARGO_PKG_VERSION"), binary.map(|binary| (binary.len(), binary.modified().ok())))
        .hash(&mut hasher);
    hasher.finish()
}
