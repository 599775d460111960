//! A seeded model of a team. Two branches edit code, figures and chapters, and pin. Real git then merges their locks.
//!
//! Lines have hidden identities, so a page that shows another copy of the right text is wrong too. So is a page
//! with a figure whose code behaves otherwise than when its prose was last read. `docs/measurements.md` has the
//! command for a long run.

mod dice;
mod figures;
mod project;
mod twins;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::fs;

use dice::{Dice, Id};
use project::{Edit, Excerpt, Position, Project};
use rayon::prelude::*;

use crate::driver::Site;

const QUICK_RUN: u64 = 30;
const LOCK: &str = "kaisetsu.lock";

#[derive(Debug, Default)]
struct Outcome {
    wrong_pages: Vec<String>,
    checked_pages: usize,
    had_lock_conflict: bool,
    /// An excerpt passed on one of its `twins`.
    has_shown_twin: bool,
    has_lock_conflict: bool,
    has_changed_code: bool,
    has_changed_figure: bool,
    /// Excerpts and figures that stopped the build after the merge, though their code was as it had been.
    needless_stops: Vec<String>,
}

struct Checkout {
    site: Site,
    seed: u64,
    /// The states that the checked-out one comes from.
    earlier: Vec<Project>,
    outcome: Outcome,
}

impl Checkout {
    fn write(&self, project: &Project) {
        for folder in ["src", "lib", "content"] {
            let _ = fs::remove_dir_all(self.site.path(folder));
        }
        project.texts().iter().for_each(|(name, text)| _ = self.site.write(name, text));
    }

    /// Runs `pin`, and checks every excerpt and figure that it let through. Returns the problem of each of the others.
    fn pin(&mut self, project: &mut Project) -> Vec<(Id, String)> {
        let has_passed = self.site.command("pin").output().unwrap().status.success();
        let stopped = if has_passed { Vec::new() } else { self.stopped() };
        self.read_fences(project);
        let passed = project.excerpts().filter(|it| stopped.iter().all(|(id, _)| *id != it.id));
        for excerpt in passed.cloned().collect::<Vec<_>>() {
            let right = |it: &Excerpt| project.position(it).map(|_| project.fence(it));
            if let Some(twin) = self.judge(project, &excerpt, excerpt.fence.clone(), right) {
                *project.excerpts_mut().find(|it| it.id == excerpt.id).unwrap() = twin;
            }
        }
        self.check_figures(project, &stopped);
        stopped
    }

    fn check_figures(&mut self, Project { figures, .. }: &Project, stopped: &[(Id, String)]) {
        let passed = figures.all.iter().filter(|it| stopped.iter().all(|(id, _)| *id != it.id));
        let unread = passed.filter(|it| it.read != figures.factor(it));
        self.outcome.wrong_pages.extend(unread.map(|it| format!("seed {}: {it:?} passed unread", self.seed)));
    }

    fn stopped(&self) -> Vec<(Id, String)> {
        let problems: Vec<serde_json::Value> =
            serde_json::from_str(&self.site.fails("check --json").stdout).unwrap();
        let errors = problems.iter().filter(|problem| problem["severity"] == "error");
        let excerpt_of = |problem: &serde_json::Value| {
            let chapter = self.site.read(problem["file"].as_str().unwrap());
            let line = chapter.lines().nth(problem["line"].as_u64().unwrap() as usize - 1).unwrap();
            let id = line.rsplit_once("title=").unwrap_or_else(|| panic!("seed {}: {problem}", self.seed)).1;
            (
                id.parse().unwrap(),
                format!("seed {}: {line}: {} {}", self.seed, problem["message"], problem["detail"]),
            )
        };
        errors.map(excerpt_of).collect()
    }

    fn read_fences(&self, project: &mut Project) {
        for (name, excerpts) in project.chapters.values_mut() {
            let text = self.site.read(name);
            let fences =
                text.lines().filter_map(|line| line.strip_prefix("```excerpt ")?.split_once(" title="));
            excerpts.iter_mut().zip(fences).for_each(|(excerpt, (fence, _))| excerpt.fence = fence.into());
        }
    }

    /// A build that passes must show each excerpt's own lines, even before `pin` has mended the chapters. One
    /// that fails must have stopped at an excerpt or at a pin that the merge left twice.
    fn build(&mut self, project: &Project) {
        let build = self.site.command("build").output().unwrap();
        let said = String::from_utf8_lossy(&build.stderr);
        let is_stop = ["duplicate entries", "error[excerpt-", "error[figure-", "-missing]"]
            .iter()
            .any(|it| said.contains(it));
        assert_eq!(build.status.code(), Some(is_stop.into()), "seed {}: {said}", self.seed);
        if !is_stop {
            self.check_pages(project);
        }
    }

    fn check_pages(&mut self, project: &Project) {
        self.check_figures(project, &[]);
        self.outcome.checked_pages += project.chapters.len();
        for (name, excerpts) in project.chapters.values() {
            let page = self.site.page(&name.replace("content/", "").replace(".md", ".html"));
            let shown = page.attributes("data-file").into_iter().zip(page.attributes("data-lines"));
            assert_eq!(shown.len(), excerpts.len(), "seed {}", self.seed);
            for (excerpt, shown) in excerpts.iter().zip(shown) {
                let spelled = |Position { file, first, last, .. }| {
                    (file, if first == last { first.to_string() } else { format!("{first}-{last}") })
                };
                self.judge(project, excerpt, shown, |it| project.position(it).map(spelled));
            }
        }
    }

    /// Counts a wrong page unless what is `shown` is `right` for the excerpt, or for a twin, which it then returns.
    fn judge<T: Debug + PartialEq>(
        &mut self,
        project: &Project,
        excerpt: &Excerpt,
        shown: T,
        right: impl Fn(&Excerpt) -> Option<T>,
    ) -> Option<Excerpt> {
        let is_shown = |it: &Excerpt| right(it).as_ref() == Some(&shown);
        if is_shown(excerpt) {
            return None;
        }
        let twin = twins::twins(excerpt, &self.earlier, project).into_iter().find(is_shown);
        let wrong = format!("seed {}: {} shows {shown:?}, not {:?}", self.seed, excerpt.id, right(excerpt));
        self.outcome.has_shown_twin |= twin.is_some();
        self.outcome.wrong_pages.extend(twin.is_none().then_some(wrong));
        twin
    }

    /// One author's work: a few edits, then `pin`, and whatever it takes to make that pass.
    fn work(&mut self, base: &Project, dice: &mut Dice) -> (Project, Vec<Edit>) {
        self.earlier = vec![base.clone()];
        let (mut project, mut edits) = (base.clone(), Vec::new());
        // Edit code before chapters. No tool can follow numbers that go out of date before their first `pin`.
        let mut kinds: Vec<_> = (0..=dice.below(3)).map(|_| dice.below(project::KINDS_OF_EDIT)).collect();
        kinds.sort_unstable();
        for kind in kinds {
            edits.push(project.random_edit(kind, dice));
            project.apply(edits[edits.len() - 1].clone());
        }
        let mut kinds: Vec<_> = (0..dice.below(3)).map(|_| dice.below(figures::KINDS_OF_EDIT)).collect();
        kinds.sort_unstable();
        for kind in kinds {
            edits.push(Edit::Figure(project.figures.random_edit(kind, dice)));
            project.apply(edits[edits.len() - 1].clone());
        }
        self.write(&project);
        let stopped = self.pin(&mut project);
        for &(id, _) in &stopped {
            project.figures.reread(id);
            let Some(mut excerpt) = project.excerpts().find(|it| it.id == id).cloned() else { continue };
            // The author rereads what now lies between the excerpt's first and last line, or else removes the
            // excerpt.
            let position =
                |lines: &[project::Line], of: &project::Line| lines.iter().position(|it| it.id == of.id);
            let now = project.functions().into_iter().find_map(|function| {
                let ends = (
                    position(&function.0, &excerpt.lines[0])?,
                    position(&function.0, excerpt.lines.last()?)?,
                );
                Some(function.0[ends.0..=ends.1].to_vec())
            });
            let Some(now) = now else {
                edits.push(Edit::DeleteExcerpt(id));
                project.apply(Edit::DeleteExcerpt(id));
                continue;
            };
            excerpt.mark = excerpt.mark.filter(|mark| now.iter().any(|line| line.id == *mark));
            excerpt.lines = now;
            excerpt.fence = project.fence(&excerpt);
            *project.excerpts_mut().find(|it| it.id == id).unwrap() = excerpt;
        }
        if !stopped.is_empty() {
            // Accepting takes a guess at what the code became. If that is off, the author writes the numbers again.
            self.accept_all(&project);
            let is_off = |(name, text): (&String, &String)| self.site.read(name) != *text;
            if project.texts().iter().any(is_off) {
                self.accept_all(&project);
            }
            self.read_fences(&mut project);
        }
        (project, edits)
    }

    fn accept_all(&self, project: &Project) {
        self.write(project);
        let lines_of = |(name, text): (String, String)| {
            let fences = text
                .lines()
                .zip(1..)
                .filter(|(line, _)| line.starts_with("```excerpt") || line.starts_with("```calc"));
            fences.map(|(_, number)| format!(" --accept={name}:{number}")).collect::<String>()
        };
        // This fails for the lines that needed no answer, but still records the others.
        self.site
            .command(&format!("pin{}", project.texts().into_iter().map(lines_of).collect::<String>()))
            .output()
            .unwrap();
    }
}

/// Both branches' work in one project. Where both rewrote a fence, the one who merges keeps their own.
fn merged(base: &Project, ours: &Project, (theirs, their_edits): (&Project, Vec<Edit>)) -> Project {
    let mut project = ours.clone();
    their_edits.into_iter().for_each(|edit| project.apply(edit));
    project.figures.settle([&ours.figures, &theirs.figures]);
    let code = project.clone();
    for excerpt in project.excerpts_mut() {
        let [was, now] = [base, theirs].map(|side| side.excerpts().find(|it| it.id == excerpt.id));
        let Some(now) = now else { continue };
        // Where both edited one line, their edit wins, and they have read the result.
        let has_their_code = code.position(excerpt).is_none() && code.position(now).is_some();
        if has_their_code || was.is_none_or(|was| was.lines == excerpt.lines && was.mark == excerpt.mark) {
            (excerpt.lines, excerpt.mark) = (now.lines.clone(), now.mark);
        }
        if was.is_none_or(|was| was.fence == excerpt.fence) {
            excerpt.fence = now.fence.clone();
        }
    }
    project
}

/// What git makes of three locks, with any conflict in it.
fn merged_lock([base, ours, theirs]: [&str; 3]) -> String {
    let repository = Site::empty();
    repository.write(LOCK, base).commit("Start");
    repository.write(LOCK, theirs).git("commit -qa --allow-empty -m Theirs").git("checkout -qb ours HEAD~");
    repository.write(LOCK, ours).git("commit -qa --allow-empty -m Ours").try_git("merge -q --no-edit main");
    repository.read(LOCK)
}

fn one_merge(seed: u64) -> Outcome {
    let dice = &mut Dice(seed);
    let mut base = Project::new(dice);
    let mut checkout = Checkout { site: Site::new(), seed, earlier: Vec::new(), outcome: Outcome::default() };
    checkout.site.write("kaisetsu.toml", "search = false\n");
    checkout.write(&base);
    checkout.pin(&mut base);
    let base_lock = checkout.site.read(LOCK);
    let (theirs, their_edits) = checkout.work(&base, dice);
    let their_lock = checkout.site.read(LOCK);
    checkout.site.write(LOCK, &base_lock);
    let (ours, _) = checkout.work(&base, dice);
    let our_lock = checkout.site.read(LOCK);

    // Git merges the lock, and a rebase swaps its sides. Code and chapters are merged as their authors would.
    let [first, second] =
        if dice.below(2) == 0 { [&our_lock, &their_lock] } else { [&their_lock, &our_lock] };
    checkout.site.write(LOCK, merged_lock([&base_lock, first, second]));
    let mut project = merged(&base, &ours, (&theirs, their_edits));
    checkout.earlier = vec![ours, theirs];
    checkout.write(&project);
    let has_markers = |site: &Site| site.read(LOCK).contains("<<<<<<<");
    checkout.outcome.had_lock_conflict = has_markers(&checkout.site);
    if !checkout.outcome.had_lock_conflict {
        checkout.build(&project);
    }
    let stopped = checkout.pin(&mut project);
    if stopped.is_empty() {
        checkout.site.passes("build --strict --locked");
        checkout.check_pages(&project);
    }
    let unread =
        project.figures.all.iter().filter(|it| it.read != project.figures.factor(it)).map(|it| it.id);
    let excerpts = project.excerpts().filter(|it| project.position(it).is_none()).map(|it| it.id);
    let changed: BTreeSet<_> = excerpts.chain(unread.clone()).collect();
    Outcome {
        has_lock_conflict: has_markers(&checkout.site),
        has_changed_code: !changed.is_empty(),
        has_changed_figure: unread.count() > 0,
        needless_stops: stopped
            .into_iter()
            .filter(|(id, _)| !changed.contains(id))
            .map(|(_, why)| why)
            .collect(),
        ..checkout.outcome
    }
}

/// Prints what went wrong at once. A merge that breaks the simulation counts as wrong, and the others go on.
fn reported_merge(seed: u64) -> Outcome {
    let broken = |_| Outcome { wrong_pages: vec![format!("seed {seed}: a panic")], ..Outcome::default() };
    let outcome = std::panic::catch_unwind(|| one_merge(seed)).unwrap_or_else(broken);
    outcome.wrong_pages.iter().for_each(|why| println!("WRONG {why}"));
    outcome.needless_stops.iter().for_each(|why| println!("needless {why}"));
    outcome
}

#[test]
fn merges_never_publish_other_code_and_seldom_stop_without_need() {
    let number = |name, default| std::env::var(name).map_or(default, |it: String| it.parse().unwrap());
    let (first, merges) = (number("TEAM_FIRST_SEED", 0), number("TEAM_MERGES", QUICK_RUN));
    let outcomes: Vec<_> = (first..first + merges).into_par_iter().map(reported_merge).collect();
    let count = |is_so: fn(&Outcome) -> bool| outcomes.iter().filter(|it| is_so(it)).count();
    let (unchanged, stopped) =
        (count(|it| !it.has_changed_code), count(|it| !it.has_changed_code && !it.needless_stops.is_empty()));
    let wrong: Vec<_> = outcomes.iter().flat_map(|it| &it.wrong_pages).collect();
    println!("{merges} merges from seed {first}: {} wrong pages", wrong.len());
    println!("{stopped} stopped, of the {unchanged} in which nothing was unread");
    println!("{} had an unread figure", count(|it| it.has_changed_figure));
    println!("{} had a conflict in the lock", count(|it| it.had_lock_conflict));
    println!("{} took a line for its equal, as a shortest diff does", count(|it| it.has_shown_twin));
    assert!(wrong.is_empty(), "{wrong:#?}");
    let checked = count(|it| it.checked_pages > 0) as u64;
    assert!(checked * 2 > merges || merges < QUICK_RUN, "most merges must end in a page to check");
    assert_eq!(count(|it| it.has_lock_conflict), 0);
    // One stop more or less says nothing in a short run.
    assert!(stopped * 20 < unchanged.max(60));
}
