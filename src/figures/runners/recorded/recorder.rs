//! Makes recordings, for `compile`. Takes the questions that a page's recording lacks, asks the author's code,
//! and at the end returns the files to write.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;
use std::rc::Rc;
use std::time::SystemTime;
use std::{fs, io};

use tempfile::TempDir;

use super::entry::Wanted;
use super::question::{Question, View};
use super::recording::{Answer, FileState, MOST_BYTES, Recording};
use super::runner::Recorded;
use super::tape::Tape;
use super::{inputs, python, twice};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::sources::files::Sources;

pub struct Recorder<'a> {
    /// The setting `python`.
    python: &'a str,
    /// Record again even what is up to date.
    is_forced: bool,
    /// Told before a function is asked for the first time.
    announce: &'a dyn Fn(&Wanted),
    /// For warnings.
    report: &'a Report,
    /// By the name of the stored file.
    takes: RefCell<BTreeMap<String, Take>>,
}

/// One recording, while it is being made.
struct Take {
    wanted: Wanted,
    tape: Rc<RefCell<Tape>>,
    views: BTreeMap<u32, View>,
    /// The code has been asked, and the stored answers are gone.
    is_new: bool,
    failure: Option<Diagnostic>,
    /// The files of a revision, written out.
    copy: Option<TempDir>,
}

impl<'a> Recorder<'a> {
    pub fn new(python: &'a str, is_forced: bool, announce: &'a dyn Fn(&Wanted), report: &'a Report) -> Self {
        Self { python, is_forced, announce, report, takes: RefCell::default() }
    }

    /// The `views` are kept, since their traces are recorded again if a later page lacks an answer.
    pub fn tape(
        &self,
        wanted: &Wanted,
        views: &[View],
        sources: &Sources,
    ) -> Result<Rc<RefCell<Tape>>, Diagnostic> {
        let (mut takes, name) = (self.takes.borrow_mut(), wanted.stored_name());
        if !takes.contains_key(&name) {
            let tape = Rc::new(RefCell::new(if self.is_forced {
                Tape::default()
            } else {
                Tape::open(wanted, sources)?
            }));
            let (views, is_new, failure, copy) = Default::default();
            takes.insert(name.clone(), Take { wanted: wanted.clone(), tape, views, is_new, failure, copy });
        }
        let take = takes.get_mut(&name).expect("it was just added");
        take.views.extend(views.iter().map(|view| (view.id, view.clone())));
        Ok(Rc::clone(&take.tape))
    }

    pub fn record(
        &self,
        function: &Recorded,
        mut questions: BTreeSet<Question>,
        sources: &Sources,
    ) -> Result<(), Diagnostic> {
        let mut takes = self.takes.borrow_mut();
        let take = takes.get_mut(&function.wanted.stored_name()).expect("its tape came from here");
        take.failure.clone().map_or(Ok(()), Err)?;
        if !std::mem::replace(&mut take.is_new, true) {
            (self.announce)(&function.wanted);
            // Old answers may be those of other versions of the packages, so the two are never mixed.
            let tape = &mut *take.tape.borrow_mut();
            tape.recording = Recording::default();
            questions.extend(tape.used.iter().cloned());
        }
        take.wanted = function.wanted.clone();
        let asked =
            sources.at(take.wanted.at.as_ref()).and_then(|sources| self.ask(take, &questions, &sources));
        asked.inspect_err(|problem| take.failure = Some(problem.clone()))
    }

    /// For questions that no page asks any more. If they make the program fail, it is recorded without them.
    pub fn record_if_possible(
        &self,
        function: &Recorded,
        questions: BTreeSet<Question>,
        sources: &Sources,
    ) -> Result<(), Diagnostic> {
        let name = function.wanted.stored_name();
        let missing: BTreeSet<_> =
            questions.iter().filter(|it| function.outcome(it).is_none()).cloned().collect();
        let is_due = !missing.is_empty() && self.takes.borrow()[&name].failure.is_none();
        if is_due && self.record(function, missing, sources).is_err() {
            self.takes.borrow_mut().entry(name.clone()).and_modify(|take| take.failure = None);
            let used = self.takes.borrow()[&name].tape.borrow().used.clone();
            self.record(function, used, sources)?;
        }
        questions.iter().filter(|it| function.outcome(it).is_some()).for_each(|it| function.keep(it, None));
        Ok(())
    }

    /// The name of each recording that is used, and its text if it was made anew or, with `may_prune`, holds more than is used.
    pub fn finish(self, may_prune: bool) -> BTreeMap<String, Option<String>> {
        let finish = |take: Take| {
            let Tape { recording, used, .. } = &mut *take.tape.borrow_mut();
            let size = recording.size();
            if may_prune {
                let is_used = |arguments: &String, view| {
                    used.contains(&Question { arguments: arguments.clone(), view })
                };
                recording.answers.retain(|arguments, answer| {
                    answer.traces.retain(|view, _| is_used(arguments, Some(*view)));
                    is_used(arguments, None)
                });
                recording.views.retain(|id, _| used.iter().any(|question| question.view == Some(*id)));
            }
            let has_changed = take.failure.is_none() && (take.is_new || size != recording.size());
            has_changed.then(|| recording.write(&take.wanted.identity()))
        };
        let takes =
            self.takes.into_inner().into_iter().filter(|(_, take)| !take.tape.borrow().used.is_empty());
        takes.map(|(name, take)| (name, finish(take))).collect()
    }

    fn ask(
        &self,
        take: &mut Take,
        questions: &BTreeSet<Question>,
        sources: &Sources,
    ) -> Result<(), Diagnostic> {
        let (wanted, started) = (&take.wanted, SystemTime::now());
        let unready =
            |error: io::Error| wanted.problem("compile-failed", &format!("cannot be started: {error}"));
        if sources.commit.is_some() && take.copy.is_none() {
            take.copy = Some(write_out(wanted, sources).map_err(unready)?);
        }
        let root =
            take.copy.as_ref().map_or(sources.disk.root().join(sources.name_of("")), |it| it.path().into());
        let root = &dunce::canonicalize(root).map_err(unready)?;
        let project = if take.copy.is_some() { root } else { project_folder(root, sources.disk.root()) };

        let mut views_of: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
        for Question { arguments, view } in questions {
            views_of.entry(arguments).or_default().extend(view);
        }
        let mut batches: BTreeMap<Vec<u32>, Vec<&str>> = BTreeMap::new();
        views_of.into_iter().for_each(|(arguments, views)| batches.entry(views).or_default().push(arguments));

        let tape = &mut *take.tape.borrow_mut();
        let mut paths =
            if tape.recording.files.is_empty() { inputs::named(wanted, sources)? } else { BTreeSet::new() };
        for (ids, batch) in &batches {
            let views: Vec<_> = ids.iter().map(|id| &take.views[id]).collect();
            let job = python::Job {
                wanted,
                python: &self.program(sources.disk.root()),
                root,
                project,
                views: &views,
            };
            let (first, second) = twice::ask(&job, batch, sources)?;
            for ((arguments, answer), again) in batch.iter().zip(first.answers).zip(second) {
                let earlier = tape.recording.answers.remove(*arguments);
                earlier
                    .iter()
                    .chain([&again])
                    .try_for_each(|other| twice::agree(wanted, arguments, &answer, other))?;
                if answer.traces != again.traces {
                    self.report.add(twice::restless_trace(wanted));
                }
                let traces = earlier.into_iter().flat_map(|it| it.traces).chain(answer.traces).collect();
                tape.recording.answers.insert((*arguments).into(), Answer { traces, ..answer });
            }
            let outlines = views.iter().zip(first.outlines);
            tape.recording.views.extend(outlines.map(|(view, it)| (view.id, (view.json().to_string(), it))));
            tape.recording.tools.extend(first.tools);
            paths.extend(first.files);
        }
        if tape.recording.size() > MOST_BYTES {
            return Err(python::too_large(wanted));
        }
        tape.read_sources(&wanted.place, sources);
        note_files(&mut tape.recording, paths, wanted, started, sources)
    }

    /// A path in the setting starts at the site's folder. Links are not followed, since a `.venv` is one.
    fn program(&self, site: &Path) -> Vec<String> {
        let in_site =
            |word: &str| word.contains(['/', '\\']).then(|| site.join(word)).filter(|path| path.exists());
        let words =
            shlex::split(self.python).filter(|words| in_site(self.python).is_none() && words.len() > 1);
        let mut words = words.unwrap_or_else(|| vec![self.python.into()]);
        words[0] = in_site(&words[0]).map_or(words[0].clone(), |path| path.to_string_lossy().into());
        words
    }
}

fn note_files(
    recording: &mut Recording,
    mut paths: BTreeSet<String>,
    wanted: &Wanted,
    started: SystemTime,
    sources: &Sources,
) -> Result<(), Diagnostic> {
    paths.retain(|path| !recording.files.contains_key(path));
    let tracked: HashSet<_> =
        if paths.is_empty() { HashSet::new() } else { sources.all_paths().into_iter().collect() };
    for path in paths {
        let hash = inputs::hash(&path, &wanted.place, sources)?;
        // The hash is taken after the answers, and must not vouch for a file that was saved in between.
        let saved = sources.disk.root().join(sources.name_of(&path)).metadata().and_then(|it| it.modified());
        if hash.is_some()
            && sources.commit.is_none()
            && saved.is_ok_and(|it| (started..SystemTime::now()).contains(&it))
        {
            return Err(wanted.stale(&format!("was being recorded when `{path}` changed")));
        }
        let is_ignored = hash.is_some() && !path.starts_with("../") && !tracked.contains(&path);
        recording.files.insert(path, FileState { hash, is_ignored });
    }
    Ok(())
}

/// The repository that holds `source_root`. Without one, it is that folder, or the site's if that holds it.
fn project_folder<'a>(root: &'a Path, site: &'a Path) -> &'a Path {
    let repository = root.ancestors().find(|folder| folder.join(".git").exists());
    repository.unwrap_or(if root.starts_with(site) { site } else { root })
}

fn write_out(wanted: &Wanted, sources: &Sources) -> io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    for path in sources.all_paths() {
        // A file that is too large to read is seldom needed, and the code will name it if it is.
        if let Ok(bytes) = sources.bytes(&path, &wanted.place) {
            let file = folder.path().join(path);
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(file, bytes)?;
        }
    }
    Ok(folder)
}
