//! Compares all that the lock guards. Takes what the stages found, and reports the differences or plans the next
//! lock.

use crate::base::diagnostic::{Report, Severity};
use crate::checks::review::figures::{self, Figure};
use crate::checks::review::modules::Module;
use crate::checks::review::{
    self, Acceptance, Lock, Plan, Question, Reviewed, Rules, StalePolicy, Writings, counted, modules,
};
use crate::figures::calculators::CountedValue;
use crate::pages::resolve;
use crate::sources::files::Sources;

pub struct Findings<'a> {
    pub reviewed: &'a [Reviewed<'a>],
    pub writings: &'a Writings<'a>,
    pub figures: &'a [Figure<'a>],
    pub values: &'a [&'a CountedValue],
    pub modules: &'a [Module],
    pub lock: &'a Lock,
    pub sources: &'a Sources<'a>,
}

pub struct Pinning {
    pub plan: Plan,
    /// One for each change, accepted or not.
    pub questions: Vec<Question>,
    /// The lock on the disk has an earlier version.
    pub upgrades_lock: bool,
}

/// Reports the differences. Under `Rules::pins_new`, returns the lock with what is new, if anything is.
pub fn check(findings: &Findings, has_lock: bool, rules: Rules, report: &Report) -> Option<Plan> {
    let Findings { writings, figures, values, modules, lock, sources, .. } = *findings;
    figures::check(figures, writings, has_lock, rules, report);
    counted::check(values, &lock.values, sources.cache, report);
    modules::check(modules, &lock.modules, rules, report);
    report.settle_marked(rules.stale == StalePolicy::Publish);
    (rules.pins_new && !report.has(Severity::Error)).then(|| additions(findings, report))?
}

fn additions(findings: &Findings, report: &Report) -> Option<Plan> {
    let Findings { reviewed, figures, values, modules, lock, sources, .. } = *findings;
    let mut plan = Plan::default();
    let excerpts = review::with_new_pins(reviewed, &lock.pins, sources, report);
    figures::with_new(figures, &lock.figures, &mut plan);
    plan.lock.values = counted::with_new(values, &lock.values, sources.cache);
    let has_new_module = modules.iter().any(|module| !module.is_in(&lock.modules));
    (excerpts.is_some() || plan.new_figures > 0 || plan.lock.values != lock.values || has_new_module)
        .then_some(())?;
    plan.lock.modules = modules::plan(modules, &lock.modules, &Acceptance::NONE, true, report);
    (plan.lock.pins, plan.new) = excerpts.unwrap_or_else(|| (lock.pins.clone(), 0));
    Some(plan)
}

/// `keeps_unused` is for a site with mistakes, where a record may only seem unused.
pub fn plan(findings: &Findings, acceptance: &Acceptance, keeps_unused: bool, report: &Report) -> Pinning {
    let Findings { reviewed, writings, figures, values, modules, lock, sources } = *findings;
    let cache = sources.cache;
    let mut acceptable = review::acceptable(reviewed);
    acceptable.extend(modules.iter().flat_map(Module::names));
    acceptable.extend(values.iter().copied().flat_map(counted::names));
    acceptable.extend(figures.iter().flat_map(Figure::names));
    let sides = reviewed.iter().flat_map(|excerpt| &excerpt.sides);
    let mut fences: Vec<_> = sides.map(|side| (side.usage.line(), side.pin().map(|pin| &*pin.id))).collect();
    fences.extend(figures.iter().map(|figure| (figure.line(), figure.id())));
    let acceptance = &acceptance.for_today(&fences, &acceptable, report);

    let mut plan = review::plan(reviewed, lock, acceptance, sources, report);
    figures::plan(figures, &lock.figures, (acceptance, keeps_unused), &mut plan, report);
    plan.lock.modules = modules::plan(modules, &lock.modules, acceptance, keeps_unused, report);
    plan.lock.values = counted::plan(values, &lock.values, (acceptance, keeps_unused), cache, report);
    // A note that lost its line is reported as its excerpt is built.
    reviewed.iter().for_each(|excerpt| drop(resolve::excerpt(excerpt, StalePolicy::Stop, cache, report)));
    let mut questions = review::questions(reviewed, writings);
    questions.extend(figures.iter().filter_map(|figure| figure.question(writings)));
    Pinning { plan, questions, upgrades_lock: false }
}
