//! Answers "who may change this place, and when?".
//!
//! A change in a function happens wherever that function may be called. So the search goes back from the
//! change, to the code that calls each function or hands it over, until it reaches the top level.

use rustc_hash::FxHashSet;

use super::effects::{Change, Effect, Origin};
use super::outline::{Form, Site, Timing};
use super::program::Program;
use super::target::{ANY_KEY, Shape, Target, Variable};
use crate::figures::runners::javascript::globals::{is_in, is_of_host};

/// To read any other key of a function or a pattern shows that some code gives it keys.
const USUAL_KEYS: &str = "* call apply bind name length prototype test exec encode";

impl Program {
    pub fn changes(&self, place: &Target) -> Vec<Change> {
        let (object, name) = (&place.variable, place.named().variable);
        let is_bare = place.path.iter().any(|it| is_in(USUAL_KEYS, it)) && self.is_bare(object);
        let is_code = self.declarations.contains_key(object) && self.keyword(object).is_none();
        let is_fixed = name.is_built_in() || is_code || self.keyword(object) == Some("const");
        match object {
            Variable::Anything | Variable::Loaded(_) => return Vec::new(),
            Variable::AnyClass | Variable::Made(_, Shape::Constant, _) if is_bare => return Vec::new(),
            _ if is_bare && is_in("call apply", &place.path[0]) => return Vec::new(),
            _ => {}
        }
        // The ways to reach it, each with whether it is far-fetched that a hand-over there changes it.
        let is_vague =
            is_code || matches!(object, Variable::Global(it) if is_of_host(it) && self.is_foreign(object));
        let ways = [
            Some((place.clone(), is_code)),
            (!is_fixed).then(|| (Variable::Anything.inside(), false)),
            self.is_property(&name).then(|| (Variable::Window.inside(), is_vague)),
            object.is_function().then(|| (Target { variable: Variable::AnyClass, ..place.clone() }, true)),
        ];
        let mut changes = self.traced_back(ways.iter().flatten().flat_map(|(way, is_unlikely)| {
            let weigh = move |it| if it == Effect::HandsOver && *is_unlikely { Effect::Unlikely } else { it };
            self.changes.at(way).into_iter().map(move |(site, effect)| (*site, weigh(*effect)))
        }));
        // Code that runs later is often handed a function, the window or a prototype, and seldom to change it.
        let is_lent = is_bare || self.is_foreign(object) || matches!(object, Variable::Prototype(_));
        changes.retain(|it| !is_lent || it.effect == Effect::Sets || it.cause.timing == Timing::Now);
        // A file that changes another's value does so only if something loads it.
        let is_own = |file| matches!(name, Variable::Top(it, _) | Variable::Exports(it) if it == file);
        let others =
            changes.iter().map(|it| self.files[it.cause.unit]).filter(|it| self.is_lazy && !is_own(*it));
        let loaded = self.with_importers(others).into_iter().map(|it| Variable::Loaded(it).inside());
        [self.traced_back(loaded.flat_map(|it| self.changes.at(&it)).copied()), changes].concat()
    }

    /// Whether it is a function or a pattern that the program gives no keys, or what other code put in one.
    fn is_bare(&self, object: &Variable) -> bool {
        match object {
            Variable::Made(_, Shape::Unknown, it) if let Some((holder, ANY_KEY)) = it.split() => {
                let holders = self.heap.objects(&holder);
                !holders.is_empty() && holders.iter().all(|it| it.is_function() && self.is_bare(it))
            }
            Variable::Made(_, Shape::Record | Shape::List | Shape::Unknown, _) => false,
            Variable::Made(..) => !self.changes.has_keys(object) && !self.heap.slots.has_keys(object),
            _ => *object == Variable::AnyClass,
        }
    }

    /// The top-level units that may change something without naming it, as `({}).__proto__.size = 1` does.
    pub fn unnamed_changes(&self) -> impl Iterator<Item = usize> {
        let sets =
            self.changes.at(&Variable::AnyClass.inside()).into_iter().filter(|it| it.1 == Effect::Sets);
        let all = sets.chain(self.changes.at(&Variable::Anything.inside())).map(|it| it.0);
        all.filter(|it| !it.is_inner).map(|it| it.unit)
    }

    fn traced_back(&self, origins: impl Iterator<Item = Origin>) -> Vec<Change> {
        let mut known = self.known.lock().unwrap_or_else(|it| it.into_inner());
        known.entry(origins.collect()).or_insert_with_key(|it| self.search(it)).clone()
    }

    fn search(&self, origins: &[Origin]) -> Vec<Change> {
        let (mut changes, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending: Vec<_> =
            origins.iter().rev().map(|&(origin, effect)| Change { origin, effect, cause: origin }).collect();
        while let Some(change @ Change { origin, effect, cause }) = pending.pop() {
            // One way to each unit is enough to judge by. A message is more help if it can list each line.
            let way =
                ((seen.len() < 300).then_some(origin), effect, Site { offset: 0, ..cause }, cause == origin);
            if cause.timing != Timing::Now && effect == Effect::Unlikely || !seen.insert(way) {
                continue;
            }
            let callers = |is_handed| self.callers.get(&(cause.unit, is_handed)).into_iter().flatten();
            let is_body = self.units[cause.unit].form == Form::Body && cause.timing != Timing::Exposed;
            let direct = is_body.then(|| callers(false));
            // A function that is handed over by its name is exposed in its own right.
            let is_kept = |it: &&Site| it.timing != Timing::Exposed || cause == origin;
            let through =
                (cause.is_handed && cause.timing == Timing::Now).then(|| callers(true).filter(is_kept));
            changes.extend((!is_body).then_some(change));
            for caller in direct.into_iter().flatten().chain(through.into_iter().flatten()) {
                let (timing, is_handed) =
                    (caller.timing.max(cause.timing), caller.is_handed || cause.is_handed);
                pending.push(Change { cause: Site { timing, is_handed, ..*caller }, ..change });
            }
        }
        changes
    }
}
