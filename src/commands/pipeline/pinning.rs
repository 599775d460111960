//! Compares all that the lock guards. Takes what the stages found, and reports the differences or plans the next
//! lock.

use crate::base::cache::Cache;
use crate::base::diagnostic::Report;
use crate::base::text::Passage;
use crate::checks::review::modules::Module;
use crate::checks::review::{
    self, Acceptance, Lock, Plan, Question, Reviewed, Rules, StalePolicy, counted, modules,
};
use crate::figures::calculators::CountedValue;
use crate::pages::resolve;

pub struct Findings<'a> {
    pub reviewed: &'a [Reviewed<'a>],
    /// The Markdown of every chapter.
    pub texts: &'a [Passage],
    pub values: &'a [&'a CountedValue],
    pub modules: &'a [Module],
    pub lock: &'a Lock,
    pub cache: &'a Cache,
}

pub struct Pinning {
    pub plan: Plan,
    /// One for each change, accepted or not.
    pub questions: Vec<Question>,
    /// The lock on the disk has an earlier version.
    pub upgrades_lock: bool,
}

pub fn check(&Findings { values, modules, lock, cache, .. }: &Findings, rules: Rules, report: &Report) {
    counted::check(values, &lock.values, cache, report);
    modules::check(modules, &lock.modules, rules.is_locked, report);
    report.settle_marked(rules.stale == StalePolicy::Publish);
}

/// `keeps_unused` is for a site with mistakes, where a record may only seem unused.
pub fn plan(findings: &Findings, acceptance: &Acceptance, keeps_unused: bool, report: &Report) -> Pinning {
    let Findings { reviewed, texts, values, modules, lock, cache } = *findings;
    let mut acceptable = review::acceptable(reviewed);
    acceptable.extend(modules.iter().flat_map(Module::names));
    acceptable.extend(values.iter().copied().flat_map(counted::names));
    acceptance.check_all_used(&acceptable, report);

    let mut plan = review::plan(reviewed, lock, acceptance, cache, report);
    plan.lock.modules = modules::plan(modules, &lock.modules, acceptance, keeps_unused, report);
    plan.lock.values = counted::plan(values, &lock.values, (acceptance, keeps_unused), cache, report);
    // A note that lost its line is reported as its excerpt is built.
    reviewed.iter().for_each(|excerpt| drop(resolve::excerpt(excerpt, StalePolicy::Stop, cache, report)));
    Pinning { plan, questions: review::questions(reviewed, texts), upgrades_lock: false }
}
