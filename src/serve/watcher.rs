//! When to build again. What the last build touched, and the system's file events, in; a wake-up out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::EventKind::{Create, Modify, Remove};
use notify::event::ModifyKind;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::inputs::{Depth, Inputs};
use crate::diagnostic::Diagnostic;
use crate::load::Touched;

/// One save is several events, and the file is whole only after the last.
const QUIET: Duration = Duration::from_millis(15);
/// A file that never stops changing must not hold the preview back.
const LONGEST_WAIT: Duration = Duration::from_millis(300);
/// macOS and Windows watch a whole tree for the price of one folder, and macOS allows few watches. Linux pays
/// for each folder of a tree, even those of `target/` and `node_modules/`, so there only the inputs' are watched.
const DEPTH: Depth = if cfg!(any(target_os = "macos", windows)) { Depth::Tree } else { Depth::Folder };

pub struct Watcher {
    depth: Depth,
    system: RecommendedWatcher,
    /// They queue up during a build, and are judged by what that build turned out to read.
    events: Receiver<notify::Result<Event>>,
    inputs: Inputs,
    watched: BTreeSet<(PathBuf, Depth)>,
    /// A folder was not watched while it was read, so an edit there may have been missed.
    was_blind: bool,
}

impl Watcher {
    pub fn new() -> Result<Self, Diagnostic> {
        let (sender, events) = mpsc::channel();
        // Leaves out the events of reading, which every build causes.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let system = RecommendedWatcher::new(sender, config).map_err(|error| unwatchable(&error))?;
        Ok(Self {
            depth: DEPTH,
            system,
            events,
            inputs: Inputs::default(),
            watched: BTreeSet::new(),
            was_blind: false,
        })
    }

    /// Watches what a build of the site at `root` touched. Returns a warning for each folder that it cannot.
    pub fn follow(&mut self, touched: &Touched, root: &Path) -> Vec<Diagnostic> {
        self.inputs = Inputs::new(touched, root);
        let wanted = match self.depth {
            Depth::Tree => self.inputs.trees(root),
            Depth::Folder => {
                self.inputs.folders().into_iter().map(|folder| (folder, Depth::Folder)).collect()
            }
        };
        for (folder, _) in self.watched.difference(&wanted) {
            let _ = self.system.unwatch(folder);
        }
        let mut warnings = Vec::new();
        for (folder, depth) in wanted.difference(&self.watched) {
            self.was_blind = true;
            let mode =
                if *depth == Depth::Tree { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            match self.system.watch(folder, mode) {
                Err(error) if folder.is_dir() => warnings.push(unwatchable(&error).into_warning()),
                _ => {}
            }
        }
        self.watched = wanted;
        warnings
    }

    /// Returns once an input may have changed.
    pub fn wait(&mut self) {
        if !std::mem::take(&mut self.was_blind) {
            while self.events.recv().is_ok_and(|event| !self.take_in(event)) {}
        }
        let start = Instant::now();
        let mut deadline = start + QUIET;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(event) = self.events.recv_timeout(left)
        {
            if self.take_in(event) {
                deadline = (Instant::now() + QUIET).min(start + LONGEST_WAIT);
            }
        }
    }

    /// Returns whether the event calls for a build.
    fn take_in(&mut self, event: notify::Result<Event>) -> bool {
        let event = match event {
            Ok(event) if !event.need_rescan() => event,
            _ => {
                self.forget(Path::new(""));
                return true;
            }
        };
        let is_replacement = matches!(event.kind, Create(_) | Remove(_) | Modify(ModifyKind::Name(_)));
        for path in &event.paths {
            if is_replacement
                && [Depth::Folder, Depth::Tree]
                    .iter()
                    .any(|depth| self.watched.contains(&(path.clone(), *depth)))
            {
                self.forget(path);
            }
        }
        event.paths.iter().any(|path| self.inputs.include(path))
    }

    /// A watch belongs to a folder and not to its name, so one that was replaced needs a new watch.
    fn forget(&mut self, top: &Path) {
        for (folder, _) in self.watched.extract_if(.., |(folder, _)| folder.starts_with(top)) {
            let _ = self.system.unwatch(&folder);
        }
    }
}

fn unwatchable(error: &notify::Error) -> Diagnostic {
    Diagnostic::error("watch-failed", format!("cannot watch for changes: {error}")).hint(
        "check the folder's permissions; on Linux, close other watchers or raise the `fs.inotify` limits",
    )
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn wakes(mut watcher: Watcher) -> Watcher {
        let (sender, woken) = mpsc::channel();
        std::thread::spawn(move || {
            watcher.wait();
            sender.send(watcher).ok()
        });
        woken.recv_timeout(Duration::from_secs(60)).expect("the edit was missed")
    }

    #[test]
    fn where_trees_are_cheap_many_folders_take_few_watches() {
        let folder = tempfile::tempdir().unwrap();
        let top = dunce::canonicalize(folder.path()).unwrap();
        let (mut watcher, mut touched) =
            (Watcher { depth: Depth::Tree, ..Watcher::new().unwrap() }, Touched::default());
        for number in 0..200 {
            let path = top.join(format!("{}/{number}/src/main.rs", ["book", "listings"][number % 2]));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            touched.files.insert(path);
        }
        assert!(watcher.follow(&touched, &top.join("book")).is_empty());
        let expected = [("", Depth::Folder), ("book", Depth::Tree), ("listings", Depth::Tree)];
        assert_eq!(watcher.watched, expected.map(|(name, depth)| (top.join(name), depth)).into());
        watcher = wakes(watcher);
        fs::write(top.join("listings/199/src/main.rs"), "edited").unwrap();
        wakes(watcher);
    }

    #[test]
    fn an_edit_during_the_build_that_first_reads_a_file_is_not_missed() {
        let folder = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap();
        let (mut watcher, mut touched) = (Watcher::new().unwrap(), Touched::default());
        // The second is in a folder that is already watched, and the others are not.
        for name in ["a/first", "a/second", "b/third"] {
            let path = root.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, "edited").unwrap();
            touched.files.insert(path);
            assert!(watcher.follow(&touched, &root).is_empty());
            watcher = wakes(watcher);
        }
    }
}
