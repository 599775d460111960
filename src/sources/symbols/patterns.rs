//! Runs a language's query. Takes one syntax node, and returns what the query's patterns say about it.
//!
//! `docs/symbols.md` explains the captures. Patterns are tried at one node at a time, because a query that
//! runs over a whole tree takes quadratic time on deep or broken code.

use std::ops::Range;

use tree_sitter::{Node, QueryCursor, QueryMatch, StreamingIterator};

use super::Kind;
use super::c::declarator;
use crate::sources::languages::{Definitions, Grammar};

pub struct Patterns {
    definitions: &'static Definitions,
    /// By capture index.
    captures: Vec<Capture>,
}

#[derive(Clone, Copy)]
enum Capture {
    Role(Role),
    Name,
    NameEnd,
    Names,
    Declarator,
    Owner,
    Value,
    Values,
    Declaration,
    Wrapper,
    Open,
    Rest,
    ForPredicate,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    None,
    Symbol(Kind),
    /// A constant, unless it is inside a function.
    Variable,
    /// Owns the symbols inside it without being one, like Rust's `impl`.
    Scope,
    /// Makes what it holds local.
    Body,
    /// Holds constants that are bare names.
    List,
    Comment,
    Attribute,
    /// Belongs to the definition on whose line it starts, as the text of a heredoc does.
    Trailer,
}

/// One match at a node.
#[derive(Clone, Default)]
pub struct Match<'tree> {
    pattern: usize,
    pub role: Role,
    pub name: Option<Range<usize>>,
    pub owner: Option<Range<usize>>,
    pub value: Option<Node<'tree>>,
    names: Option<Node<'tree>>,
    values: Option<Node<'tree>>,
    pub is_declaration: bool,
    pub is_wrapper: bool,
    /// Owns all that follows it in the file, as `namespace Game;` does.
    pub owns_rest: bool,
    /// A function that only wraps a script, so that what it holds is not local.
    pub open: Option<Node<'tree>>,
}

impl<'tree> Match<'tree> {
    /// Adds this match to `all`, split into one for each name of `width, height = 640, 480`.
    fn add_to(self, all: &mut Vec<Self>) {
        let Some(names) = self.names else { return all.push(self) };
        let members = |list: Node<'tree>| -> Vec<_> {
            list.named_children(&mut list.walk()).filter(|member| !member.is_extra()).collect()
        };
        let mut names = members(names);
        names.retain(|name| matches!(name.kind(), "identifier" | "constant"));
        let values = self.values.map(members).filter(|values| values.len() == names.len());
        all.extend(names.iter().enumerate().map(|(index, name)| Self {
            name: Some(name.byte_range()),
            value: values.as_ref().map(|values| values[index]),
            ..self.clone()
        }));
    }

    pub fn bare_constant(node: Node<'_>) -> Self {
        Self { role: Role::Symbol(Kind::Constant), name: Some(node.byte_range()), ..Self::default() }
    }
}

impl Capture {
    fn named(name: &str) -> Self {
        match name {
            "function" => Self::Role(Role::Symbol(Kind::Function)),
            "method" => Self::Role(Role::Symbol(Kind::Method)),
            "type" => Self::Role(Role::Symbol(Kind::Type)),
            "constant" => Self::Role(Role::Symbol(Kind::Constant)),
            "module" => Self::Role(Role::Symbol(Kind::Module)),
            "variable" => Self::Role(Role::Variable),
            "scope" => Self::Role(Role::Scope),
            "body" => Self::Role(Role::Body),
            "list" => Self::Role(Role::List),
            "comment" => Self::Role(Role::Comment),
            "attribute" => Self::Role(Role::Attribute),
            "trailer" => Self::Role(Role::Trailer),
            "ignore" => Self::Role(Role::None),
            "name" => Self::Name,
            "name_end" => Self::NameEnd,
            "rest" => Self::Rest,
            "names" => Self::Names,
            "declarator" => Self::Declarator,
            "owner" => Self::Owner,
            "value" => Self::Value,
            "values" => Self::Values,
            "declaration" => Self::Declaration,
            "wrapper" => Self::Wrapper,
            "open" => Self::Open,
            _ if name.starts_with('_') => Self::ForPredicate,
            _ => panic!("a built-in query has the unknown capture @{name}"),
        }
    }
}

impl Patterns {
    pub fn of(grammar: &'static Grammar) -> Self {
        let definitions = grammar.definitions();
        let captures = definitions.query.capture_names().iter().map(|name| Capture::named(name)).collect();
        Self { definitions, captures }
    }

    /// A match for each name that `node` defines, in order. Where patterns overlap, the first one counts.
    pub fn at<'tree>(&self, node: Node<'tree>, text: &str, cursor: &mut QueryCursor) -> Vec<Match<'tree>> {
        let mut all = Vec::new();
        if self.definitions.starts_pattern.get(usize::from(node.kind_id())) != Some(&true) {
            return all;
        }
        cursor.set_max_start_depth(Some(0));
        cursor
            .matches(&self.definitions.query, node, text.as_bytes())
            .for_each(|found| self.read(found).add_to(&mut all));
        if all.iter().any(|found| found.name.is_some()) {
            all.retain(|found| found.name.is_some());
        }
        let start = |found: &Match<'_>| found.name.as_ref().map(|name| name.start);
        all.sort_by_key(|found| (start(found), found.pattern));
        all.dedup_by_key(|found| start(found));
        all
    }

    fn read<'tree>(&self, raw: &QueryMatch<'_, 'tree>) -> Match<'tree> {
        let mut found = Match { pattern: raw.pattern_index, ..Match::default() };
        let mut declared = None;
        for capture in raw.captures() {
            let node = capture.node;
            match self.captures[capture.index as usize] {
                Capture::Role(role) => found.role = role,
                Capture::Name => found.name = Some(node.byte_range()),
                Capture::NameEnd => found.name = found.name.map(|name| name.start..node.end_byte()),
                Capture::Rest => found.owns_rest = true,
                Capture::Names => found.names = Some(node),
                Capture::Declarator => declared = declarator::read(node),
                Capture::Owner => found.owner = Some(node.byte_range()),
                Capture::Value => found.value = Some(end_of_chain(node)),
                Capture::Values => found.values = Some(node),
                Capture::Declaration => found.is_declaration = true,
                Capture::Wrapper => found.is_wrapper = true,
                Capture::Open => found.open = Some(node),
                Capture::ForPredicate => {}
            }
        }
        if let Some(declared) = declared {
            found.name = Some(declared.name);
            found.value = found.value.or(declared.value);
            if declared.is_function && found.role == Role::Variable {
                (found.role, found.is_declaration) = (Role::Symbol(Kind::Function), true);
            }
        }
        found
    }
}

/// The value of `a = b = 1` is `1`.
fn end_of_chain(value: Node<'_>) -> Node<'_> {
    const LONGEST_CHAIN: usize = 32;
    let chain = std::iter::successors(Some(value), |value| match value.kind() {
        "assignment" => value.child_by_field_name("right"),
        _ => None,
    });
    chain.take(LONGEST_CHAIN).last().unwrap_or(value)
}
