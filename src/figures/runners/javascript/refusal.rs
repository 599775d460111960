//! Words the error for a function whose variables are in doubt. It lists the lines, and gives the `initial` or
//! the `run` that settles all of them at once.

use std::collections::{BTreeMap, BTreeSet};

use super::analysis::needs::Needs;
use super::analysis::outline::Timing;
use super::analysis::target::{Target, Variable};
use super::edits::quoted;
use super::entry::Entry;
use super::files::Files;
use crate::base::diagnostic::{Diagnostic, list_some};
use crate::base::text::Place;

const MOST_LINES: usize = 100;

/// Why a unit cannot run, and the line at which it stopped.
pub type Reasons = BTreeMap<usize, (String, Option<Place>)>;

pub struct Refusal<'a> {
    pub files: &'a Files,
    pub entry: &'a Entry,
    pub needs: &'a Needs,
    pub reasons: &'a Reasons,
}

impl Refusal<'_> {
    fn sure_lacking(&self) -> impl Iterator<Item = &Variable> {
        self.needs.lacking.iter().filter(|(_, is_sure)| **is_sure).map(|(variable, _)| variable)
    }

    pub fn is_due(&self) -> bool {
        !self.needs.doubts.is_empty() || self.sure_lacking().next().is_some()
    }

    pub fn doubted_names(&self) -> BTreeSet<String> {
        self.needs.doubts.keys().map(|target| self.files.name(target).into()).collect()
    }

    /// `initial` holds all the names to list there, and `run` is the entry that sets the others.
    pub fn problem(&self, initial: &BTreeSet<String>, run: Option<&Entry>) -> Diagnostic {
        // By the code that is in the way, and then by variable, the lines that may change it.
        let mut causes: Vec<(Place, String, BTreeMap<String, Vec<String>>)> = Vec::new();
        let mut add = |place: Place, cause: String, name: &str, line: &Place| {
            let cause = format!("{} {cause}", short(&place));
            let index = causes.iter().position(|(_, known, _)| *known == cause).unwrap_or(causes.len());
            causes.extend((index == causes.len()).then(|| (place, cause, BTreeMap::new())));
            let lines = causes[index].2.entry(format!("`{name}`")).or_default();
            lines.extend(Some(short(line)).filter(|it| !lines.contains(it)));
        };
        for variable in self.sure_lacking() {
            for unit in &self.files.program.declarations[variable] {
                let (file, declaration) = self.files.unit(*unit);
                let place = file.place(declaration.span.start);
                add(
                    place.clone(),
                    self.reason(*unit, &place),
                    self.files.name(&Target::of(variable.clone())),
                    &place,
                );
            }
        }
        let mut changes: Vec<_> = self
            .needs
            .doubts
            .iter()
            .flat_map(|(target, all)| all.iter().map(move |it| (target, it)))
            .collect();
        changes.sort_by_key(|(_, it)| (it.cause.timing, it.cause.unit, it.origin.unit, it.origin.offset));
        let mut explained = BTreeSet::new();
        for (target, change) in changes {
            // That anyone may call a function is no news if the file itself does.
            if !explained.insert((&target.variable, change.origin.unit, change.origin.offset))
                && change.cause.timing == Timing::Exposed
            {
                continue;
            }
            let whole = self.files.program.whole(change.cause.unit);
            let (file, unit) = self.files.unit(whole);
            let place = file.place(if change.cause.timing == Timing::Later {
                change.cause.offset.max(unit.span.start)
            } else {
                unit.span.start
            });
            let cause = match (change.cause.timing, unit.declares.first()) {
                (Timing::Now, _) => self.reason(whole, &place),
                (Timing::Later, _) => "runs code later".into(),
                (_, Some(name)) => {
                    format!("has `{}`, which other code may call", name.trim_start_matches('$'))
                }
                (_, None) => "has a function that other code may call".into(),
            };
            add(
                place,
                cause,
                self.files.name(target),
                &self.files.unit(change.origin.unit).0.place(change.origin.offset),
            );
        }
        let names: BTreeSet<_> = causes.iter().flat_map(|(.., names)| names.keys().cloned()).collect();
        let which = if names.len() == 1 { "whose value is" } else { "whose values are" };
        let listed = causes.iter().flat_map(|(_, cause, names)| {
            let changes =
                names.iter().map(|(name, lines)| format!("  it may change {name} at {}", lines.join(", ")));
            [cause.clone()].into_iter().chain(changes)
        });
        let mut listed: Vec<_> = listed.collect();
        if listed.len() > MOST_LINES {
            let rest = listed.split_off(MOST_LINES);
            listed.push(format!("and {} more lines like these", rest.len()));
        }
        Diagnostic::error(
            "code-failed",
            format!("the function needs {}, {which} not certain", list_some(names)),
        )
        .at(&causes[0].0)
        .detail(listed.into_iter().chain([format!("the function is named at {}", self.entry.place)]))
        .hint(self.hint(initial, run))
    }

    fn reason(&self, unit: usize, place: &Place) -> String {
        let (reason, stop) = &self.reasons[&unit];
        let stop = stop.as_ref().map(short).filter(|it| *it != short(place));
        format!("cannot run: {reason}{}", stop.map(|it| format!(" at {it}")).unwrap_or_default())
    }

    pub fn run_hint(&self, run: &Entry) -> String {
        let key = if self.entry.is_symbol() { "symbol" } else { "run" };
        format!("replace `{key}` by this, and put in the values that you want: run = {}", quoted(&run.code))
    }

    fn hint(&self, initial: &BTreeSet<String>, run: Option<&Entry>) -> String {
        let listed =
            format!("initial = [{}]", initial.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(", "));
        match run {
            Some(run) if initial.is_empty() => {
                format!("there is no initial value to fall back on, so {}", self.run_hint(run))
            }
            Some(run) => format!("to ignore those lines, {}, {listed}", self.run_hint(run)),
            None if initial.is_empty() => {
                "`run` cannot set another file's variable; pass the value as an argument, or name that file"
                    .into()
            }
            None => format!(
                "set the value at the start of `run`; or, to ignore those lines and take it as the file has loaded it, add: {listed}"
            ),
        }
    }
}

fn short(place: &Place) -> String {
    format!("{}:{}", place.text.name, place.line())
}
