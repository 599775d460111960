//! Prepares syntect's grammars for our scanner. Takes a set of them, and returns their contexts, in which the
//! rules are indexed by the byte that a match can start with.
//!
//! Nothing is unpacked, compiled or indexed until a text needs it, and then all threads share it.

use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, OnceLock};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use syntect::parsing::syntax_definition::{
    self as definition, ContextReference, MatchOperation, MatchPattern, Pattern,
};
use syntect::parsing::{ClearAmount, Scope, SyntaxSet};

use super::class::Style;
use super::mend::mend;
use super::regex::Regex;

pub struct Grammars {
    pub set: SyntaxSet,
    /// The grammars of `own.rs`. If they are given, `mend` is applied to this set, and its embedded scripts
    /// use our JavaScript grammar.
    own: Option<&'static LazyLock<Grammars>>,
    unpacked: Vec<OnceLock<Option<Grammar>>>,
}

struct Grammar {
    ids: HashMap<String, ContextId>,
    contexts: Vec<Context>,
}

/// syntect's `ContextId`: the index of a grammar, and of a context in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
struct ContextId(usize, usize);

/// A state of a grammar, such as "inside a string".
pub struct Context {
    /// The styles of its text, including the matches that enter and leave it, such as a string's quotes.
    pub outer: Vec<Style>,
    /// The styles of the text between those matches.
    pub inner: Vec<Style>,
    /// How many of the enclosing scopes do not apply inside it. Grammars call this `clear_scopes`.
    pub hides: Option<usize>,
    grammars: &'static Grammars,
    definition: definition::Context,
    own_rules: OnceLock<Vec<Rule>>,
    table: OnceLock<Box<Table>>,
}

/// A context's rules with those that it includes, in order of precedence.
pub struct Table {
    /// The context whose rules apply throughout the grammar, before these.
    pub prototype: Option<&'static Context>,
    /// The rules that refer back to the match that entered the context. The end of a heredoc is one: it must
    /// repeat the `EOS` of `<<EOS`.
    pub echoing: Vec<&'static Rule>,
    rules: Vec<&'static Rule>,
    by_byte: [OnceLock<Box<[&'static Rule]>>; 256],
}

pub struct Rule {
    pub regex: Regex,
    pub echoes: bool,
    pub styles: Vec<Style>,
    pub group_styles: Vec<(usize, Vec<Style>)>,
    pub action: Action,
    pub pattern: &'static MatchPattern,
    grammars: &'static Grammars,
    targets: OnceLock<Targets>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Stay,
    Enter,
    Replace,
    Leave,
}

pub struct Targets {
    pub contexts: Vec<&'static Context>,
    /// Rules that come before all others until the last of `contexts` is left, like the one for `</script>`.
    /// Grammars call this `with_prototype`.
    pub overlay: Option<&'static Context>,
}

impl Grammars {
    pub fn new(set: SyntaxSet, own: Option<&'static LazyLock<Self>>) -> Self {
        Self { unpacked: set.syntaxes().iter().map(|_| OnceLock::new()).collect(), set, own }
    }

    /// The context in which a text begins.
    pub fn start(&'static self, name: &str) -> Option<&'static Context> {
        let index = self.set.syntaxes().iter().rposition(|syntax| syntax.name == name)?;
        self.named(index, "__start")
    }

    fn named(&'static self, grammar: usize, name: &str) -> Option<&'static Context> {
        self.context(*self.grammar(grammar)?.ids.get(name)?)
    }

    fn context(&'static self, ContextId(grammar, context): ContextId) -> Option<&'static Context> {
        self.grammar(grammar)?.contexts.get(context)
    }

    fn resolve(&'static self, reference: &ContextReference) -> Option<&'static Context> {
        if let ContextReference::Named { 0: name, .. } = reference {
            // syntect has replaced the set's own names with ids, so a name must come from a rule that `mend`
            // added.
            return self.own?.named(0, name);
        }
        let id: ContextId = recast(&reference.id().ok()?)?;
        match self.own {
            Some(own) if self.set.syntaxes().get(id.0)?.name.starts_with("JavaScript") => {
                own.named(0, "main")
            }
            _ => self.context(id),
        }
    }

    fn grammar(&'static self, index: usize) -> Option<&'static Grammar> {
        /// A `SyntaxReference`: name, extensions, scope, first line, hidden, variables and packed contexts.
        type Fields = (String, Vec<String>, String, Option<String>, bool, Vec<(String, String)>, Vec<u8>);
        type Contexts = (HashMap<String, ContextId>, Vec<definition::Context>);
        let unpack = || {
            let (grammar, .., packed): Fields = recast(&self.set.syntaxes()[index])?;
            let (ids, mut definitions): Contexts = syntect::dumps::from_reader(packed.as_slice()).ok()?;
            for (name, &ContextId(_, context)) in ids.iter().filter(|_| self.own.is_some()) {
                mend(&grammar, name, definitions.get_mut(context)?);
            }
            let contexts = definitions.into_iter().map(|definition| Context::new(self, definition)).collect();
            Some(Grammar { ids, contexts })
        };
        self.unpacked.get(index)?.get_or_init(unpack).as_ref()
    }
}

/// Converts a value to our own type by serialising it. That is the only way to reach some of syntect's
/// fields, and it is the form in which two-face supplies them.
fn recast<T: DeserializeOwned>(value: &impl Serialize) -> Option<T> {
    postcard::from_bytes(&postcard::to_stdvec(value).ok()?).ok()
}

fn styles(scopes: &[Scope]) -> Vec<Style> {
    scopes.iter().copied().map(Style::of).collect()
}

impl Context {
    fn new(grammars: &'static Grammars, definition: definition::Context) -> Self {
        Self {
            outer: styles(&definition.meta_scope),
            inner: styles(&definition.meta_content_scope),
            hides: definition.clear_scopes.map(|amount| match amount {
                ClearAmount::TopN(count) => count,
                ClearAmount::All => usize::MAX,
            }),
            grammars,
            definition,
            own_rules: OnceLock::new(),
            table: OnceLock::new(),
        }
    }

    #[inline]
    pub fn table(&'static self) -> &'static Table {
        self.table.get_or_init(|| {
            let mut rules = Vec::new();
            self.collect_rules(&mut rules, &mut HashSet::new());
            Box::new(Table {
                prototype: self.definition.prototype.and_then(|id| self.grammars.context(recast(&id)?)),
                echoing: rules.iter().copied().filter(|rule| rule.echoes).collect(),
                rules,
                by_byte: [const { OnceLock::new() }; 256],
            })
        })
    }

    fn collect_rules(&'static self, rules: &mut Vec<&'static Rule>, included: &mut HashSet<*const Self>) {
        if !included.insert(self) {
            return;
        }
        let compile = |pattern: &'static Pattern| match pattern {
            Pattern::Match(pattern) => Some(Rule::new(self.grammars, pattern)),
            Pattern::Include(_) => None,
        };
        let patterns = &self.definition.patterns;
        let mut own_rules =
            self.own_rules.get_or_init(|| patterns.iter().filter_map(compile).collect()).iter();
        for pattern in patterns {
            match pattern {
                Pattern::Match(_) => rules.extend(own_rules.next()),
                Pattern::Include(reference) => {
                    if let Some(context) = self.grammars.resolve(reference) {
                        context.collect_rules(rules, included);
                    }
                }
            }
        }
    }
}

impl Table {
    #[inline]
    pub fn starting_with(&self, byte: u8) -> &[&'static Rule] {
        let can_start = |rule: &&Rule| rule.echoes || rule.regex.can_start_with(byte);
        self.by_byte[usize::from(byte)].get_or_init(|| self.rules.iter().copied().filter(can_start).collect())
    }
}

impl Rule {
    fn new(grammars: &'static Grammars, pattern: &'static MatchPattern) -> Self {
        Self {
            regex: Regex::new(pattern.regex.regex_str()),
            echoes: pattern.has_captures,
            styles: styles(&pattern.scope),
            group_styles: pattern
                .captures
                .iter()
                .flatten()
                .map(|(group, scopes)| (*group, styles(scopes)))
                .collect(),
            action: match pattern.operation {
                MatchOperation::None => Action::Stay,
                MatchOperation::Push(_) => Action::Enter,
                MatchOperation::Set(_) => Action::Replace,
                MatchOperation::Pop => Action::Leave,
            },
            pattern,
            grammars,
            targets: OnceLock::new(),
        }
    }

    /// Where the rule leads. A context of a grammar that the set lacks is left out.
    #[inline]
    pub fn targets(&self) -> &Targets {
        self.targets.get_or_init(|| {
            let resolve = |reference| self.grammars.resolve(reference);
            let contexts = match &self.pattern.operation {
                MatchOperation::Push(all) | MatchOperation::Set(all) => {
                    all.iter().filter_map(resolve).collect()
                }
                MatchOperation::None | MatchOperation::Pop => Vec::new(),
            };
            Targets { contexts, overlay: self.pattern.with_prototype.as_ref().and_then(resolve) }
        })
    }
}
