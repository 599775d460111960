//! Says when to build again. Takes the paths that the last build touched, and waits until the system reports
//! a change to one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::EventKind::{Create, Modify, Remove};
use notify::RecursiveMode::{NonRecursive, Recursive};
use notify::event::ModifyKind;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Changes;
use super::inputs::Inputs;
use crate::base::diagnostic::Diagnostic;
use crate::base::disk::Touched;

/// How long to wait for further events. One save is several, and the file is whole only after the last.
const QUIET: Duration = Duration::from_millis(15);
/// A file that never stops changing must not hold the preview back.
const LONGEST_WAIT: Duration = Duration::from_millis(300);
/// macOS and Windows watch a whole tree for the price of one folder, and macOS allows few watches. Linux pays
/// for each folder of a tree, even those of `target/` and `node_modules/`, so there only the inputs' are watched.
const DEPTH: RecursiveMode = if cfg!(any(target_os = "macos", windows)) { Recursive } else { NonRecursive };

pub struct Watcher {
    depth: RecursiveMode,
    system: RecommendedWatcher,
    signals: Receiver<Signal>,
    alarms: Sender<Signal>,
    has_alarm_rung: bool,
    inputs: Inputs,
    watched: BTreeSet<(PathBuf, RecursiveMode)>,
    /// Noticed, and not yet returned by `wait`.
    changes: Option<Changes>,
    /// The paths that changed during the running build and were no inputs. That build may turn out to read them.
    passed_over: Option<BTreeSet<PathBuf>>,
}

enum Signal {
    Event(notify::Result<Event>),
    Alarm,
}

/// Wakes `Watcher::wait` when it is dropped, so also when the thread that holds it panics.
pub struct Alarm(Sender<Signal>);

impl Drop for Alarm {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Alarm);
    }
}

impl Watcher {
    pub fn new() -> Result<Self, Diagnostic> {
        let (alarms, signals) = mpsc::channel();
        let sender = alarms.clone();
        let handler = move |event| drop(sender.send(Signal::Event(event)));
        // Leaves out the events of reading, which every build causes.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let system = RecommendedWatcher::new(handler, config).map_err(|error| unwatchable(&error))?;
        Ok(Self {
            depth: DEPTH,
            system,
            signals,
            alarms,
            has_alarm_rung: false,
            inputs: Inputs::default(),
            watched: BTreeSet::new(),
            changes: None,
            passed_over: None,
        })
    }

    /// Watches what a build of the site at `root` touched. Returns a warning for each folder that it cannot.
    pub fn follow(&mut self, touched: &Touched, root: &Path) -> Vec<Diagnostic> {
        self.inputs = Inputs::new(touched, root);
        for path in self.passed_over.take().into_iter().flatten() {
            self.note(path);
        }
        let wanted = match self.depth {
            Recursive => self.inputs.trees(root),
            NonRecursive => self.inputs.folders().into_iter().map(|folder| (folder, NonRecursive)).collect(),
        };
        for (folder, _) in self.watched.difference(&wanted) {
            let _ = self.system.unwatch(folder);
        }
        let mut warnings = Vec::new();
        for (folder, depth) in wanted.difference(&self.watched) {
            // The folder was not watched while it was read, so an edit there may have been missed.
            self.changes.get_or_insert_default().is_unknown = true;
            match self.system.watch(folder, *depth) {
                Err(error) if folder.is_dir() => warnings.push(unwatchable(&error).into_warning()),
                _ => {}
            }
        }
        self.watched = wanted;
        warnings
    }

    /// For a build that starts now on another thread. Call `follow` when it has ended.
    pub fn alarm(&mut self) -> Alarm {
        self.passed_over = Some(BTreeSet::new());
        Alarm(self.alarms.clone())
    }

    /// Returns the changes once an input may have changed, or `None` once an alarm has rung.
    pub fn wait(&mut self) -> Option<Changes> {
        while self.changes.is_none() {
            if std::mem::take(&mut self.has_alarm_rung) {
                return None;
            }
            let signal = self.signals.recv().expect("the watcher itself holds a sender");
            self.take_in(signal);
        }
        let start = Instant::now();
        let mut deadline = start + QUIET;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(signal) = self.signals.recv_timeout(left)
        {
            if self.take_in(signal) {
                deadline = (Instant::now() + QUIET).min(start + LONGEST_WAIT);
            }
        }
        let mut changes = self.changes.take()?;
        // Many editors save by way of a temporary file, which is gone again by now.
        changes.files.retain(|path| self.inputs.was_asked_for(path) || path.exists());
        Some(changes)
    }

    /// Returns whether the signal calls for a build.
    fn take_in(&mut self, signal: Signal) -> bool {
        let event = match signal {
            Signal::Alarm => {
                self.has_alarm_rung = true;
                return false;
            }
            Signal::Event(Ok(event)) if !event.need_rescan() => event,
            Signal::Event(_) => {
                self.forget(Path::new(""));
                self.changes.get_or_insert_default().is_unknown = true;
                return true;
            }
        };
        let is_replacement = matches!(event.kind, Create(_) | Remove(_) | Modify(ModifyKind::Name(_)));
        for path in event.paths.iter().filter(|_| is_replacement) {
            if [NonRecursive, Recursive].iter().any(|depth| self.watched.contains(&(path.clone(), *depth))) {
                self.forget(path);
            }
        }
        event.paths.into_iter().filter(|path| self.note(path.clone())).count() > 0
    }

    /// Returns whether the path is an input.
    fn note(&mut self, path: PathBuf) -> bool {
        let is_input = self.inputs.include(&path);
        if is_input {
            self.changes.get_or_insert_default().files.insert(path);
        } else if let Some(passed_over) = &mut self.passed_over {
            passed_over.insert(path);
        }
        is_input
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
            (Watcher { depth: Recursive, ..Watcher::new().unwrap() }, Touched::default());
        for number in 0..200 {
            let path = top.join(format!("{}/{number}/src/main.rs", ["book", "listings"][number % 2]));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            touched.files.insert(path);
        }
        assert!(watcher.follow(&touched, &top.join("book")).is_empty());
        let expected = [("", NonRecursive), ("book", Recursive), ("listings", Recursive)];
        assert_eq!(watcher.watched, expected.map(|(name, depth)| (top.join(name), depth)).into());
        watcher = wakes(watcher);
        fs::write(top.join("listings/199/src/main.rs"), "edited").unwrap();
        wakes(watcher);
    }

    #[test]
    fn a_file_that_changed_while_a_build_first_read_it_is_reported_after_that_build() {
        let folder = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap();
        let (mut watcher, mut touched) = (Watcher::new().unwrap(), Touched::default());
        let [known, new] = ["known", "new"].map(|name| root.join(name));
        touched.files.insert(known.clone());
        watcher.follow(&touched, &root);
        assert_eq!(watcher.wait().unwrap().files(), None);

        let alarm = watcher.alarm();
        fs::write(&new, "edited").unwrap();
        fs::write(&known, "edited").unwrap();
        assert_eq!(watcher.wait().unwrap().files(), Some(&[known].into()));
        drop(alarm);
        while watcher.wait().is_some() {}
        touched.files.insert(new.clone());
        watcher.follow(&touched, &root);
        assert!(watcher.wait().unwrap().files().unwrap().contains(&new));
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
