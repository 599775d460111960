//! Applies a grammar. Takes a text line by line, finds the rules that match, and has a `Painter` write their
//! runs.
//!
//! The earliest match wins, and in a tie the first rule. syntect finds it by searching the rest of the line
//! for every rule. We walk along the line and try, at each byte, only the rules that can start with that
//! byte.

use std::ops::Range;

use super::grammar::{Action, Context, Rule};
use super::nesting::{Completed, Layer, Nesting};
use super::regex::{END, Found, Groups, Matcher, OutOfFuel, Regex};
use super::runs::Writer;
use super::scopes::{Painter, Scopes};

/// The most contexts that may be open, as in syntect. It stops a grammar that enters contexts for ever.
const DEEPEST: usize = 100;
/// Work is paid for in fuel, counted in matching steps. Each byte of text adds this much, which is several
/// times what real code takes.
const FUEL_PER_BYTE: usize = 400;
/// The fuel that a text starts with, for the odd hard line.
const SPARE_FUEL: usize = 2_000_000;
/// The most fuel that a whole text can add. Several MiB of real code stay below it.
const LIFETIME_FUEL: usize = 500_000_000;
/// The most fuel that one line may use.
const MOST_FUEL: usize = 20_000_000;
/// What a match costs, and what it costs to compile an expression whose `\1` was filled in.
const FUEL_PER_MATCH: usize = 20;
const FUEL_PER_COMPLETION: usize = 2_000;
const COMPLETIONS_KEPT: usize = 256;
/// With more open contexts and scopes than this, the grammar has run away, and the line stays plain.
const LARGEST_STATE: usize = 2_000;

pub struct Scanner {
    nesting: Nesting,
    scopes: Scopes,
    matcher: Matcher,
    unearned: usize,
    completed: Completed,
    layers: Vec<Layer>,
    /// Rules that change no context and matched an empty text. They would loop, so they are skipped until
    /// another rule has matched.
    idle: Vec<*const Rule>,
    searches: Vec<Search>,
}

/// The remembered result of an expression that needs a search. As in syntect, it is reused until the scan has
/// passed it.
struct Search {
    regex: *const Regex,
    from: usize,
    lasts: bool,
    found: Option<(Range<usize>, Groups)>,
}

enum Next {
    Match {
        rule: &'static Rule,
        span: Range<usize>,
        is_overlay: bool,
    },
    /// The only match would leave the context that was just entered, consuming no text, and so loop for ever.
    Stuck,
    LineEnd,
}

impl Scanner {
    pub fn new(start: &'static Context) -> Self {
        Self {
            nesting: Nesting::new(start),
            scopes: Scopes::new(start),
            matcher: Matcher::new(SPARE_FUEL),
            unearned: LIFETIME_FUEL,
            completed: Completed::new(),
            layers: Vec::new(),
            idle: Vec::new(),
            searches: Vec::new(),
        }
    }

    /// Colours a line, which must end with its line break. If that takes too much work, the line stays plain
    /// and the scanner goes on as if it were not there.
    pub fn colour(&mut self, line: &str, runs: &mut Writer) {
        let before = (self.nesting.clone(), self.scopes.clone());
        let earned = (FUEL_PER_BYTE * line.len()).min(MOST_FUEL - self.matcher.fuel).min(self.unearned);
        self.unearned -= earned;
        self.matcher.fuel += earned;
        if self.scan(line, runs).is_err() {
            (self.nesting, self.scopes) = before;
            runs.clear_line();
        }
    }

    fn scan(&mut self, line: &str, runs: &mut Writer) -> Result<(), OutOfFuel> {
        self.searches.clear();
        let mut at = 0;
        // The place and depth at which a context was last entered with no text taken.
        let mut entered = None;
        while let Some(context) = self.nesting.context() {
            match self.next(line, at, entered == Some((at, self.nesting.depth())))? {
                Next::Match { rule, span, is_overlay } => {
                    if span.end == at && rule.action == Action::Enter {
                        entered = Some((at, self.nesting.depth() + 1));
                    }
                    at = span.end;
                    Painter { scopes: &mut self.scopes, runs }.paint(
                        context,
                        rule,
                        span,
                        &self.matcher.groups,
                    );
                    self.follow(rule, is_overlay, line)?;
                }
                Next::Stuck if at + 1 < line.len() => at = line.ceil_char_boundary(at + 1),
                Next::Stuck | Next::LineEnd => break,
            }
        }
        runs.extend_to(line.len(), self.scopes.class());
        Ok(())
    }

    fn follow(&mut self, rule: &Rule, is_overlay: bool, line: &str) -> Result<(), OutOfFuel> {
        if self.completed.len() > COMPLETIONS_KEPT {
            self.completed.clear();
        }
        let known = self.completed.len();
        self.nesting.follow(rule, is_overlay, line, &self.matcher.groups, &mut self.completed);
        if self.nesting.size() + self.scopes.size() > LARGEST_STATE {
            return Err(OutOfFuel);
        }
        self.matcher.spend(FUEL_PER_MATCH + FUEL_PER_COMPLETION * (self.completed.len() - known))
    }

    fn next(&mut self, line: &str, from: usize, just_entered: bool) -> Result<Next, OutOfFuel> {
        let Self { nesting, matcher, layers, idle, searches, .. } = self;
        nesting.list_layers(layers);
        idle.clear();
        for at in (from..=line.len()).filter(|&at| line.is_char_boundary(at)) {
            let byte = line.as_bytes().get(at).copied().unwrap_or(END);
            let mut stuck = false;
            for layer in layers.iter() {
                for &rule in layer.table.starting_with(byte) {
                    let regex = nesting.regex(layer, rule);
                    let span = if regex.needs_search() {
                        search(searches, matcher, rule, regex, line, from..at)?
                    } else {
                        matcher.match_at(regex, line, at)?
                    };
                    let Some(span) = span else { continue };
                    match rule.action {
                        Action::Stay if idle.contains(&&raw const *rule) => {}
                        Action::Stay if span.is_empty() => idle.push(rule),
                        Action::Enter if nesting.depth() >= DEEPEST => {}
                        Action::Leave if just_entered && span.end == from => stuck = true,
                        _ => return Ok(Next::Match { rule, span, is_overlay: layer.is_overlay }),
                    }
                }
            }
            if stuck {
                return Ok(Next::Stuck);
            }
        }
        Ok(Next::LineEnd)
    }
}

/// Searches from `from`, and returns the match only if it starts at `at`.
#[cold]
fn search(
    searches: &mut Vec<Search>,
    matcher: &mut Matcher,
    rule: &Rule,
    regex: &Regex,
    line: &str,
    Range { start: from, end: at }: Range<usize>,
) -> Found {
    let is_ahead = |search: &Search| search.found.as_ref().is_none_or(|(span, _)| span.start >= from);
    searches.retain(|search| search.from == from || (search.lasts && is_ahead(search)));
    let index = searches.iter().position(|search| search.regex == regex).unwrap_or(searches.len());
    if index == searches.len() {
        let span = matcher.search(regex, line, from)?;
        let is_idle = rule.action == Action::Stay && span.as_ref().is_some_and(Range::is_empty);
        let found = span.map(|span| (span, matcher.groups.clone()));
        searches.push(Search { regex, from, lasts: !rule.echoes && !is_idle, found });
    }
    let found = searches[index].found.as_ref().filter(|(span, _)| span.start == at);
    Ok(found.map(|(span, groups)| {
        matcher.groups.clone_from(groups);
        span.clone()
    }))
}
