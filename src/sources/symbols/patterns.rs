//! Runs a language's query. Takes one syntax node, and returns what the query's patterns say about it.
//!
//! `docs/symbols.md` explains the captures. Patterns are tried at one node at a time, because a query that
//! runs over a whole tree takes quadratic time on deep or broken code.

use std::ops::Range;

use tree_sitter::{Node, Query, QueryCursor, QueryMatch, StreamingIterator};

use super::Kind;
use super::c::declarator;
use crate::sources::languages::Definitions;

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

/// A match for each name that `node` defines, in order. Where patterns overlap, the first one counts.
pub fn matches_at<'tree>(
    node: Node<'tree>,
    text: &str,
    definitions: &Definitions,
    cursor: &mut QueryCursor,
) -> Vec<Match<'tree>> {
    let (Definitions { query, starts_pattern, .. }, mut all) = (definitions, Vec::new());
    if starts_pattern.get(usize::from(node.kind_id())) != Some(&true) {
        return all;
    }
    cursor.set_max_start_depth(Some(0));
    cursor.matches(query, node, text.as_bytes()).for_each(|it| read(it, query).add_to(&mut all));
    if all.iter().any(|found| found.name.is_some()) {
        all.retain(|found| found.name.is_some());
    }
    let start = |found: &Match<'_>| found.name.as_ref().map(|name| name.start);
    all.sort_by_key(|found| (start(found), found.pattern));
    all.dedup_by_key(|found| start(found));
    all
}

fn read<'tree>(raw: &QueryMatch<'_, 'tree>, query: &Query) -> Match<'tree> {
    let mut found = Match { pattern: raw.pattern_index, ..Match::default() };
    let mut declared = None;
    for capture in raw.captures() {
        let node = capture.node;
        match query.capture_names()[capture.index as usize] {
            "function" => found.role = Role::Symbol(Kind::Function),
            "method" => found.role = Role::Symbol(Kind::Method),
            "type" => found.role = Role::Symbol(Kind::Type),
            "constant" => found.role = Role::Symbol(Kind::Constant),
            "module" => found.role = Role::Symbol(Kind::Module),
            "variable" => found.role = Role::Variable,
            "scope" => found.role = Role::Scope,
            "body" => found.role = Role::Body,
            "list" => found.role = Role::List,
            "comment" => found.role = Role::Comment,
            "attribute" => found.role = Role::Attribute,
            "trailer" => found.role = Role::Trailer,
            "ignore" => found.role = Role::None,
            "name" => found.name = Some(node.byte_range()),
            "name_end" => found.name = found.name.map(|name| name.start..node.end_byte()),
            "rest" => found.owns_rest = true,
            "names" => found.names = Some(node),
            "declarator" => declared = declarator::read(node),
            "owner" => found.owner = Some(node.byte_range()),
            "value" => found.value = Some(end_of_chain(node)),
            "values" => found.values = Some(node),
            "declaration" => found.is_declaration = true,
            "wrapper" => found.is_wrapper = true,
            "open" => found.open = Some(node),
            // One that starts with `_` is only there for a predicate.
            name => assert!(name.starts_with('_'), "a built-in query has the unknown capture @{name}"),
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

/// The value of `a = b = 1` is `1`.
fn end_of_chain(value: Node<'_>) -> Node<'_> {
    const LONGEST_CHAIN: usize = 32;
    let chain = std::iter::successors(Some(value), |value| match value.kind() {
        "assignment" => value.child_by_field_name("right"),
        _ => None,
    });
    chain.take(LONGEST_CHAIN).last().unwrap_or(value)
}
