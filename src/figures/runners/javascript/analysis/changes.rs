//! Answers "who may change this target, and when?".
//!
//! A change in a function happens wherever that function may be called. So the search goes back from the
//! change, to the code that calls each function or hands it over, until it reaches the top level.

use rustc_hash::{FxHashMap, FxHashSet};

use super::effects::{Change, Effect};
use super::index::around;
use super::outline::{Form, How, Shape, Site, Target, Timing, Use, Variable};
use super::program::Program;

impl Program {
    /// Who may change the value at a trusted target or, if `is_deep`, anything inside it.
    pub fn changes(&self, target: &Target, is_deep: bool) -> Vec<Change> {
        let mut known = self.known.lock().unwrap_or_else(|it| it.into_inner());
        known.entry((target.clone(), is_deep)).or_insert_with(|| self.search(target, is_deep)).clone()
    }

    fn search(&self, target: &Target, is_deep: bool) -> Vec<Change> {
        let (mut origins, mut objects) =
            (self.unnamed_changes(&target.variable, is_deep), FxHashMap::default());
        for (at, it) in around(&self.changes, target, is_deep) {
            // To hand over an object cannot put another in its place, and to hand over a number does nothing.
            let mut is_object = || *objects.entry(at).or_insert_with(|| self.may_be_object(at));
            let reaches = is_deep || at.path.len() < target.path.len();
            origins.extend((matches!(it.1, Effect::Sets(_)) || reaches && is_object()).then_some(*it));
        }
        let changes = self.traced_back(origins);
        // A file that changes another's value does so only if something loads it.
        let is_own = |n| matches!(target.variable, Variable::Top(it, _) | Variable::Exports(it) if it == n);
        let others = changes.iter().map(|it| self.files[it.cause.unit]).filter(|it| !is_own(*it));
        let loads = self.with_importers(others).into_iter().flat_map(|it| self.sites(Variable::Loaded(it)));
        [changes, self.traced_back(loads.map(|it| (it, Effect::HandsOver)).collect())].concat()
    }

    /// Whether loading may leave anything but a plain value at a target.
    fn may_be_object(&self, target: &Target) -> bool {
        let fills = |(at, (_, effect)): &&(Target, _)| match (*effect, at.path.len() < target.path.len()) {
            (Effect::Sets(Shape::Record | Shape::List), is_above) => !is_above,
            (Effect::Sets(shape), _) => shape > Shape::Linked,
            (_, is_above) => is_above && !matches!(self.values.shape(at), Shape::Plain | Shape::Function),
        };
        let origins = around(&self.changes, target, false).into_iter().filter(fills).map(|it| it.1).collect();
        let is_loading = |it: &Change| it.cause.timing == Timing::Now;
        let is_object = match self.values.shape(target) {
            Shape::Plain => target.variable.is_built_in() || self.values.has_keys(target),
            shape => shape == Shape::Record || target.path.is_empty() && self.is_foreign(&target.variable),
        };
        is_object || self.traced_back(origins).iter().any(is_loading)
    }

    /// The code that may change a variable which holds no value, such as `Variable::Anything`.
    pub fn sites(&self, variable: Variable) -> impl Iterator<Item = Site> {
        around(&self.changes, &Target::of(variable), true).into_iter().map(|(_, (site, _))| *site)
    }

    /// The code that may reach a variable without naming it, as `eval` does.
    fn unnamed_changes(&self, variable: &Variable, is_deep: bool) -> Vec<(Site, Effect)> {
        let form = self.declarations.get(variable).and_then(|it| it.first()).map(|it| &self.units[*it].form);
        let keyword = if let Some(Form::Variable(keyword)) = form { keyword.as_str() } else { "" };
        let shape = self.values.shape(&Target::of(variable.clone()));
        let is_code = matches!(shape, Shape::Function | Shape::Method);
        let is_fixed =
            if is_code { !is_deep } else { shape <= Shape::Linked && !matches!(keyword, "let" | "var") };
        let is_property = matches!(variable, Variable::Global(_)) && !matches!(keyword, "let" | "const");
        let unless = |is_unlikely| if is_unlikely { Effect::Unlikely } else { Effect::HandsOver };
        let routes = [
            (!is_fixed).then_some((Variable::Anything, unless(shape == Shape::Function))),
            is_property
                .then_some((Variable::AnyGlobal, unless(is_code || !is_deep && self.is_foreign(variable)))),
            (is_code && is_deep).then_some((Variable::AnyClass, Effect::Unlikely)),
        ];
        let open = routes.into_iter().flatten().filter(|_| !variable.is_built_in());
        open.flat_map(|(route, effect)| self.sites(route).map(move |site| (site, effect))).collect()
    }

    fn traced_back(&self, origins: Vec<(Site, Effect)>) -> Vec<Change> {
        let (mut changes, mut seen) = (Vec::new(), FxHashSet::default());
        // Each step comes with the unit of the last function on its way.
        let start = |(origin, effect): (Site, _)| (Change { origin, effect, cause: origin }, origin.unit);
        let mut pending: Vec<_> = origins.into_iter().rev().map(start).collect();
        while let Some((change @ Change { origin, effect, cause }, function)) = pending.pop() {
            let function = if cause.is_defined { cause.unit } else { function };
            // One way to each unit is enough to judge by. A message is more help if it can list each line.
            let way = ((seen.len() < 1000).then_some(origin), effect, Site { offset: 0, ..cause }, function);
            if cause.timing != Timing::Now && effect == Effect::Unlikely || !seen.insert(way) {
                continue;
            }
            changes.extend((!cause.is_defined).then_some(change));
            for &(_, mut caller) in self.holders(cause).iter().flat_map(|it| around(&self.runs, it, true)) {
                caller.unit = if caller.timing == Timing::Exposed { function } else { caller.unit };
                caller.timing = caller.timing.max(cause.timing);
                caller.is_handed |= cause.is_handed;
                pending.push((Change { cause: caller, ..change }, function));
            }
        }
        changes
    }

    /// The targets through which some code can be called. Code that was handed over may end up in any value
    /// that its unit computes, or in a record or a function that its unit hands over too.
    fn holders(&self, code: Site) -> FxHashSet<Target> {
        let window = Target::of(Variable::AnyGlobal);
        let holds = |Use { target, how, site }: &&Use| match how {
            How::Set(Shape::Function | Shape::Method) => code.is_defined,
            _ if !code.is_handed || code.timing.max(site.timing) != Timing::Now => false,
            How::Pass if !site.is_defined && !site.is_handed && target.path.is_empty() => {
                matches!(self.values.shape(target), Shape::Record | Shape::Function) || *target == window
            }
            how => *how == How::Set(Shape::Unknown),
        };
        let slots =
            self.units[code.unit].uses.iter().filter(holds).flat_map(|it| self.values.slots(&it.target));
        let mut all: FxHashSet<_> = slots.map(|it| self.values.trusted(&it)).collect();
        // What is put on `window` may be any global, and `window[name]()` may call any.
        let is_global = |it: &Variable| matches!(it, Variable::Global(_)) && !it.is_built_in();
        if all.contains(&window) {
            all.extend(self.runs.keys().filter(|it| is_global(it)).cloned().map(Target::of));
        }
        all.extend(all.iter().any(|it| is_global(&it.variable)).then_some(window));
        all
    }
}
