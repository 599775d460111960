//! Finds a tutorial's steps. Takes the setting `tutorial`, such as `"start..main"`, and returns the commits
//! or folders that the project goes through.

use std::collections::HashSet;

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Written;
use crate::base::{limits, site_path};
use crate::sources::files::{Folder, Source, Sources};

/// State 0 is what the reader starts with, and state n is the project after step n.
pub struct Steps<'a>(Vec<State<'a>>);

struct State<'a> {
    /// `None` for the start of a tutorial that begins with no files.
    sources: Option<Sources<'a>>,
    folder: String,
    /// For a commit, its parent. After a merge, that need not be the state before it.
    parent: Option<Sources<'a>>,
}

impl<'a> Steps<'a> {
    /// `quoted` has the hashes of the commits that the chapters quote.
    pub fn of(
        range: &Written<String>,
        quoted: &HashSet<&str>,
        sources: &Sources<'a>,
    ) -> Result<Self, Diagnostic> {
        let problem = |message: String| Diagnostic::error("settings-invalid", message).at(&range.place);
        let (start, end) = split(&range.value).ok_or_else(|| {
            problem("`tutorial` is not a range".into())
                .hint("write two revisions or two folders, as in \"start..main\" or \"steps/1..steps/5\"")
        })?;
        let states =
            if !end.is_empty() && sources.is_folder(end) && (start.is_empty() || sources.is_folder(start)) {
                folders(start, end, sources, range)
            } else {
                commits(start, end, quoted, sources).map_err(|problem| problem.at(&range.place))?
            };
        match states {
            Some(states) if states.len() > limits::TUTORIAL_STEPS + 1 => {
                Err(problem(format!("this tutorial passes the limit of {} steps", limits::TUTORIAL_STEPS)).hint("start it later"))
            }
            Some(states) if states.len() > 1 => Ok(Self(states)),
            _ => Err(problem(format!("no steps lead from `{}` to `{}`", shorten(start), shorten(end))).hint(
                "the start must be an ancestor of the end, also after a rebase; as folders, both must be in one folder",
            )),
        }
    }

    /// The number of the last state.
    pub fn last(&self) -> usize {
        self.0.len() - 1
    }

    /// The files before a step, and after it.
    pub fn sides(&self, step: usize) -> [Folder<'_>; 2] {
        let (before, after) = (&self.0[step - 1], &self.0[step]);
        [
            Folder { sources: after.parent.as_ref().or(before.sources.as_ref()), path: &before.folder },
            Folder { sources: after.sources.as_ref(), path: &after.folder },
        ]
    }

    pub fn are_commits(&self) -> bool {
        self.0[1].folder.is_empty()
    }

    /// The state that a source belongs to, and its name there.
    pub fn state_of<'s>(&self, source: &'s Source) -> Option<(usize, &'s str)> {
        self.0.iter().enumerate().find_map(|(number, State { sources, folder, .. })| {
            let name = if folder.is_empty() {
                &source.path
            } else {
                source.path.strip_prefix(folder)?.strip_prefix('/')?
            };
            (sources.as_ref()?.commit.as_ref().map(|it| &*it.hash) == source.id().commit)
                .then_some((number, name))
        })
    }

    /// What a message calls the state: a commit's subject and hash, or a folder.
    pub fn name(&self, state: usize) -> String {
        match self.0[state].sources.as_ref().and_then(|it| it.commit.as_ref()) {
            Some(commit) => format!("\"{}\" ({})", shorten(&commit.subject), commit.short_hash()),
            None => format!("`{}`", self.0[state].folder),
        }
    }

    /// What to write to show a step.
    pub fn fence_for(&self, step: usize) -> String {
        let (before, after) = (&self.0[step - 1].folder, &self.0[step].folder);
        match self.0[step].sources.as_ref().and_then(|it| it.commit.as_ref()) {
            Some(commit) => format!(
                "`excerpt-diff commit=\":/{}\"`",
                commit.subject.replace('\\', "\\\\").replace('"', "\\\"")
            ),
            None if before.is_empty() => "an `excerpt` of the file".into(),
            None => format!("an `excerpt-diff` of `before {before}` and `after {after}`"),
        }
    }
}

/// Splits `start..end`, but not at the `..` of `../steps` or at a `...` in a subject.
fn split(range: &str) -> Option<(&str, &str)> {
    let is_separator =
        |&(at, _): &(usize, &str)| !range[at + 2..].starts_with(['/', '.']) && !range[..at].ends_with('.');
    let (at, _) = range.match_indices("..").find(is_separator)?;
    Some((range[..at].trim(), range[at + 2..].trim()))
}

/// The commits along first parents, or `None` if those do not lead from `start` to `end`.
///
/// A pull request is checked at a merge that nobody wrote, whose first parent is the main branch. So if the
/// chapters quote what a merge brought in and not the merge itself, those commits are the steps in its place.
fn commits<'a>(
    start: &str,
    end: &str,
    quoted: &HashSet<&str>,
    sources: &Sources<'a>,
) -> Result<Option<Vec<State<'a>>>, Diagnostic> {
    let history = sources.history()?;
    let start = (!start.is_empty()).then(|| history.commit(start)).transpose()?;
    let last = history.commit(if end.is_empty() { history.tip() } else { end })?;
    let line = history.steps(start.as_deref(), &last)?;
    let start_hash = start.as_ref().map(|it| it.hash.clone());
    let before = line.first().map(|first| history.parent(first)).transpose()?.flatten();
    if before.map(|it| it.hash.clone()) != start_hash {
        // The whole tutorial, with its start, may have come in by a merge.
        let leads_there = |merged: &&String| history.is_ancestor(start.as_deref(), merged);
        let merged = line.iter().filter_map(|it| it.merged.as_ref()).find(leads_there);
        let start = start_hash.unwrap_or_default();
        return merged.map_or(Ok(None), |merged| commits(&start, merged, quoted, sources));
    }
    let state = |commit, parent| {
        let [sources, parent] = [commit, parent].map(|it| Option::map(it, |it| sources.at_commit(it)));
        State { sources, folder: String::new(), parent }
    };
    let mut states = vec![state(start, None)];
    for commit in line {
        let brought =
            if quoted.contains(&*commit.hash) { Vec::new() } else { history.brought_by(&commit)? };
        let is_shown = brought.iter().any(|it| quoted.contains(&*it.hash));
        for step in if is_shown { brought } else { vec![commit] } {
            let parent = history.parent(&step)?;
            states.push(state(Some(step), parent));
        }
    }
    Ok(Some(states))
}

/// All the folders from `start` to `end`, with numbers in their names counted as numbers: `9` comes before `10`.
fn folders<'a>(
    start: &str,
    end: &str,
    sources: &Sources<'a>,
    range: &Written<String>,
) -> Option<Vec<State<'a>>> {
    let (first, last) = (site_path::join("", start), site_path::join("", end));
    let parent = site_path::folder(&last);
    let files = sources.files_on_disk(parent, &range.place).ok()?;
    let mut all: Vec<_> =
        files.iter().filter_map(|file| Some(site_path::join(parent, file.split_once('/')?.0))).collect();
    // A first step may be an empty folder.
    all.extend(
        [first.clone(), last.clone()]
            .into_iter()
            .filter(|it| !it.is_empty() && site_path::folder(it) == parent),
    );
    all.sort_by_cached_key(|name| (natural_order(name), name.clone()));
    all.dedup();
    let from = if start.is_empty() { 0 } else { all.iter().position(|it| *it == first)? };
    let wanted = all.get(from..=all.iter().position(|it| *it == last)?)?;
    let nothing = start.is_empty().then_some(State { sources: None, folder: String::new(), parent: None });
    Some(
        nothing
            .into_iter()
            .chain(wanted.iter().map(|it| State {
                sources: Some(sources.clone()),
                folder: it.clone(),
                parent: None,
            }))
            .collect(),
    )
}

/// A sort key in which each number is padded with zeros, so that `9` sorts before `10`.
fn natural_order(name: &str) -> String {
    let letters: Vec<_> = unicode_normalization::UnicodeNormalization::nfkc(name).collect();
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter);
    runs.map(|run| if run.starts_with(|it: char| it.is_ascii_digit()) { format!("{run:0>20}") } else { run })
        .collect()
}
