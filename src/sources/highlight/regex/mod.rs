//! Matches a grammar's regular expressions. Takes one and a position in a line, and returns the match that
//! starts there.
//!
//! The grammars are written for Oniguruma, and the results are the same as its own. But most matches are of
//! ASCII text and everyday syntax, and our small matcher finds those much faster. An expression is compiled
//! by Oniguruma only when that matcher is unsure.

mod backtrack;
mod bytes;
mod program;
mod tree;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::OnceLock;

use onig::{MatchParam, RegexOptions, Region, SearchOptions, Syntax};

use backtrack::{Attempt, Outcome};
pub use bytes::END;
use program::Program;

const PLAINLY: SearchOptions = SearchOptions::SEARCH_OPTION_NONE;

pub struct Regex {
    source: String,
    program: Option<Program>,
    oniguruma: OnceLock<Option<onig::Regex>>,
}

impl Regex {
    pub fn new(source: &str) -> Self {
        let program = tree::parse(source).map(|tree| Program::new(&tree));
        Self { source: source.to_owned(), program, oniguruma: OnceLock::new() }
    }

    pub fn can_start_with(&self, byte: u8) -> bool {
        self.program.as_ref().is_none_or(|program| program.steps[program.entry].first.has(byte))
    }

    /// Whether to use `Matcher::search` and not `match_at`, because the match may depend on where the search
    /// began.
    pub fn needs_search(&self) -> bool {
        self.program.is_none()
    }
}

/// The line has used up the work that it is allowed.
#[derive(Debug)]
pub struct OutOfFuel;

pub type Found = Result<Option<Range<usize>>, OutOfFuel>;

/// Where a match's groups start and end.
#[derive(Clone, Default)]
pub struct Groups(Vec<(u16, usize)>);

impl Groups {
    pub fn get(&self, number: usize) -> Option<Range<usize>> {
        let last =
            |wanted: usize| self.0.iter().rfind(|&&(mark, _)| usize::from(mark) == wanted).map(|&(_, at)| at);
        Some(last(2 * number)?..last(2 * number + 1)?)
    }
}

/// Runs expressions on a line, within a budget. The line must end with its line break, and have no other.
pub struct Matcher {
    /// The groups of the last match.
    pub groups: Groups,
    /// The steps that may still be taken. Counting them, and not time, keeps the output deterministic.
    pub fuel: usize,
    dead_ends: HashSet<(usize, usize)>,
}

impl Matcher {
    pub fn new(fuel: usize) -> Self {
        Self { groups: Groups::default(), fuel, dead_ends: HashSet::new() }
    }

    #[inline]
    pub fn match_at(&mut self, regex: &Regex, line: &str, at: usize) -> Found {
        let Self { groups: Groups(marks), dead_ends, fuel } = self;
        marks.clear();
        if !dead_ends.is_empty() {
            *dead_ends = HashSet::new();
        }
        let outcome = regex.program.as_ref().map_or(Outcome::Unsure, |Program { steps, entry }| {
            let mut attempt =
                Attempt { steps, line: line.as_bytes(), marks, dead_ends, allowed: *fuel, spent: 0 };
            let outcome = attempt.try_from(*entry, at, 0);
            *fuel = fuel.saturating_sub(attempt.spent);
            outcome
        });
        match outcome {
            Outcome::Fails => self.spend(1).map(|()| None),
            Outcome::EndsAt(end) => {
                self.groups.0.extend([(0, at), (1, end)]);
                Ok(Some(at..end))
            }
            Outcome::Unsure => self.ask_oniguruma(regex, line.len() - at, 1, |regex, region, limits| {
                regex.match_with_param(line, at, PLAINLY, Some(region), limits)
            }),
        }
    }

    /// The first match at or after `from`.
    pub fn search(&mut self, regex: &Regex, line: &str, from: usize) -> Found {
        let bytes = line.len() - from;
        self.ask_oniguruma(regex, bytes, bytes, |regex, region, limits| {
            regex.search_with_param(line, from, line.len(), PLAINLY, Some(region), limits)
        })
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), OutOfFuel> {
        self.fuel = self.fuel.saturating_sub(steps);
        if self.fuel == 0 { Err(OutOfFuel) } else { Ok(()) }
    }

    /// Oniguruma can limit its backtracking, but does not say how much it used. So we retry with ever higher
    /// limits, and pay fuel for each. Past the highest there is no match, which is how syntect treats a
    /// runaway expression too.
    #[cold]
    fn ask_oniguruma(
        &mut self,
        regex: &Regex,
        bytes: usize,
        starts: usize,
        ask: impl Fn(&onig::Regex, &mut Region, MatchParam) -> Result<Option<usize>, onig::Error>,
    ) -> Found {
        let options = RegexOptions::REGEX_OPTION_CAPTURE_GROUP;
        let compile = || onig::Regex::with_options(&regex.source, options, Syntax::default()).ok();
        let Some(regex) = regex.oniguruma.get_or_init(compile) else { return Ok(None) };
        let mut region = Region::new();
        for retries in (8..=20).step_by(2).map(|power| 1 << power) {
            // Pay for the worst case: at each start, it may read every byte and use every retry.
            self.spend((retries as usize / 8 + bytes).saturating_mul(1 + starts / 64))?;
            let mut limits = MatchParam::default();
            limits.set_retry_limit_in_match(retries);
            if let Ok(found) = ask(regex, &mut region, limits) {
                let groups = (0..region.len() as u16).filter_map(|n| Some((n, region.pos(n.into())?)));
                self.groups.0.clear();
                self.groups.0.extend(groups.flat_map(|(n, (start, end))| [(2 * n, start), (2 * n + 1, end)]));
                return Ok(found.and_then(|_| self.groups.get(0)));
            }
        }
        Ok(None)
    }
}
