//! Collects a file's symbols. Takes its syntax tree and its language's patterns, and walks the tree once,
//! without recursion.

use std::ops::Range;
use std::rc::Rc;

use tree_sitter::{Node, QueryCursor, Tree};

use super::lead_in::LeadIn;
use super::patterns::{Match, Role, matches_at};
use super::{Kind, Symbol, name};
use crate::base::text::LineRange;
use crate::base::text::diff::is_in_word;
use crate::sources::languages::Definitions;

/// The most bytes of a node that are searched for signs of a definition.
const SHORT: usize = 200;

pub fn symbols(tree: &Tree, patterns: &Definitions, text: &str, symbols: &mut Vec<Symbol>) {
    let (lead_in, queries) = (LeadIn::default(), QueryCursor::new());
    let mut walk = Walk { patterns, text, symbols, lead_in, queries, frames: Vec::new(), rest: None };
    let mut cursor = tree.walk();
    let mut level = 0;
    loop {
        let node = cursor.node();
        if walk.enter(node, level) {
            if cursor.goto_first_child() {
                level += 1;
                continue;
            }
            walk.pass_token(node);
        }
        walk.leave(level);
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return walk.end_rest(walk.lead_in.code_row());
            }
            level -= 1;
            walk.leave(level);
        }
    }
}

struct Walk<'a> {
    patterns: &'a Definitions,
    text: &'a str,
    symbols: &'a mut Vec<Symbol>,
    lead_in: LeadIn,
    queries: QueryCursor,
    /// The ancestors that a pattern matched, outermost first.
    frames: Vec<Frame<'a>>,
    /// The index and scope of the symbol that owns the rest of the file.
    rest: Option<(usize, Scope)>,
}

struct Frame<'a> {
    node: Node<'a>,
    level: usize,
    /// The indexes of the symbols whose last line is this node's.
    symbols: Range<usize>,
    /// The scope of the nodes inside.
    scope: Scope,
    /// The first row of a wrapper such as `export`, until the first definition inside takes it as its own.
    first_row: Option<usize>,
    /// The function of `const f = function g() {}`, which is no second symbol.
    value: Option<Node<'a>>,
    open: Option<Node<'a>>,
    is_list: bool,
}

#[derive(Clone, Default)]
struct Scope {
    owner: Rc<str>,
    /// The type that `this` means, inside one of its methods.
    this: Option<Rc<str>>,
    depth: usize,
    is_local: bool,
    holds: Holds,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Holds {
    #[default]
    Items,
    Members,
    Statements,
}

impl<'a> Walk<'a> {
    /// Handles a node on the way down, and returns whether to look inside it.
    fn enter(&mut self, node: Node<'a>, level: usize) -> bool {
        if self.is_plain_statement(node) {
            self.pass_token(node);
            return false;
        }
        let mut matches = matches_at(node, self.text, self.patterns, &mut self.queries);
        let is_listed = self.frames.last().is_some_and(|parent| parent.is_list && parent.level + 1 == level);
        if is_listed && matches.is_empty() && node.is_named() && !node.is_error() {
            matches.push(Match::bare_constant(node));
        }
        let Some(first) = matches.first() else {
            let may_define = self.may_hold_definitions(node);
            if !may_define {
                self.pass_token(node);
            }
            return may_define;
        };
        match first.role {
            Role::Comment => {
                self.lead_in.pass_comment(node, self.text.get(node.byte_range()).unwrap_or_default())
            }
            Role::Attribute => self.lead_in.pass_attribute(node),
            Role::Trailer => self.pass_trailer(node),
            _ => {
                if self.frames.last().is_none_or(|parent| parent.value != Some(node)) {
                    self.push_frame(node, level, &matches);
                }
                return true;
            }
        }
        false
    }

    /// Whether this is a statement in a function, whose text shows that it has no definition, comment or decorator.
    fn is_plain_statement(&self, node: Node<'_>) -> bool {
        let is_plain = |text: &str| {
            text.len() <= SHORT
                && !text.bytes().any(|byte| matches!(byte, b'{' | b'/' | b'@' | b'\n' | 0x80..))
                && !text.contains("=>")
                && !text.split(|sign| !is_in_word(sign) && sign != '$').any(is_in_capitals)
        };
        self.is_in_function()
            && self.patterns.simple_kinds.contains(&node.kind_id())
            && self.text.get(node.byte_range()).is_some_and(is_plain)
    }

    fn is_in_function(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.scope.holds == Holds::Statements)
    }

    /// Most nodes are parts of short expressions in a function, and walking those would be wasted.
    fn may_hold_definitions(&self, node: Node<'_>) -> bool {
        let text = self.text.as_bytes().get(node.byte_range()).unwrap_or_default();
        !self.is_in_function()
            || text.len() > SHORT
            || text.iter().any(|byte| matches!(byte, b'{' | b'=' | b':' | b'\n'))
    }

    fn pass_token(&mut self, token: Node<'_>) {
        // Skip tokens that are only a line break, which Go and C have, so that they add no line to a symbol.
        if self.text.get(token.byte_range()).is_some_and(|text| !text.trim_start().is_empty()) {
            self.lead_in.pass_code(token);
        }
    }

    fn pass_trailer(&mut self, trailer: Node<'_>) {
        let line = self.lead_in.code_row() + 1;
        self.lead_in.pass_code(trailer);
        for symbol in self.symbols.iter_mut().rev().take_while(|symbol| symbol.lines.last == line) {
            symbol.lines.last = self.lead_in.code_row() + 1;
        }
    }

    fn end_rest(&mut self, last_row: usize) {
        if let Some((index, _)) = self.rest.take() {
            let lines = &mut self.symbols[index].lines;
            lines.last = lines.first.max(last_row + 1);
        }
    }

    fn leave(&mut self, level: usize) {
        let Some(frame) = self.frames.pop_if(|frame| frame.level == level) else { return };
        self.lead_in.leave_block(frame.node);
        for symbol in &mut self.symbols[frame.symbols] {
            symbol.lines.last = symbol.lines.first.max(self.lead_in.code_row() + 1);
        }
    }

    fn push_frame(&mut self, node: Node<'a>, level: usize, matches: &[Match<'a>]) {
        if matches[0].owns_rest {
            self.end_rest(self.lead_in.code_row());
        }
        let parent = self.frames.last_mut();
        let outer =
            parent.as_ref().map(|parent| &parent.scope).or(self.rest.as_ref().map(|(_, scope)| scope));
        let outer = outer.cloned().unwrap_or_default();
        let is_open = parent.as_ref().is_some_and(|parent| parent.open == Some(node));
        let inherited =
            parent.filter(|parent| parent.level + 1 == level).and_then(|parent| parent.first_row.take());
        let first_row = inherited.unwrap_or_else(|| self.lead_in.first_row(node));

        let from = self.symbols.len();
        let mut inner = None;
        for found in matches {
            let scope = self.define(found, &outer, first_row + 1);
            inner = inner.or(scope.filter(|_| !found.is_wrapper));
        }
        let first = &matches[0];
        let mut scope = inner.unwrap_or(outer);
        if first.owns_rest && from < self.symbols.len() {
            self.rest = Some((from, scope.clone()));
        }
        let is_function = matches!(first.role, Role::Body | Role::Symbol(Kind::Function | Kind::Method));
        if is_function && !is_open {
            (scope.is_local, scope.holds) = (true, Holds::Statements);
        }
        self.frames.push(Frame {
            node,
            level,
            symbols: from..self.symbols.len(),
            scope,
            open: first.open,
            is_list: first.role == Role::List,
            first_row: first.is_wrapper.then_some(first_row),
            value: first.value.filter(|_| is_function || first.role == Role::Symbol(Kind::Type)),
        });
    }

    /// Adds the match's symbol, if it has one, and returns the scope that its name opens.
    fn define(&mut self, found: &Match<'_>, outer: &Scope, line: usize) -> Option<Scope> {
        let mut own = self.name_at(found.name.clone()?)?;
        if let Some(owner) = found.owner.clone() {
            own = name::join(&self.name_at(owner)?, &own);
        }
        let name = match own.strip_prefix("this.") {
            Some(member) => name::join(outer.this.as_ref().unwrap_or(&outer.owner), member),
            None => name::join(&outer.owner, &own),
        };
        if name.len() > name::LONGEST {
            return None;
        }
        let kind = kind(found.role, &own, outer.holds);
        let holds = match (found.role, kind) {
            (Role::Scope, _) | (_, Some(Kind::Type)) if outer.holds != Holds::Statements => Holds::Members,
            (_, Some(Kind::Type)) => Holds::Members,
            (_, Some(Kind::Module)) => Holds::Items,
            _ => outer.holds,
        };
        let this =
            name.rsplit_once('.').filter(|_| kind == Some(Kind::Method)).map(|(owner, _)| owner.into());
        let depth = outer.depth + usize::from(kind.is_some());
        let inner = Scope { owner: name.as_str().into(), this, depth, is_local: outer.is_local, holds };
        self.symbols.extend(kind.map(|kind| Symbol {
            name,
            kind,
            lines: LineRange::new(line, line),
            value: found.value.filter(|_| kind == Kind::Constant).map(|value| self.trimmed(value)),
            depth: outer.depth,
            is_local: outer.is_local,
            is_declaration: found.is_declaration,
            index_entry: 0,
        }));
        Some(inner)
    }

    fn name_at(&self, bytes: Range<usize>) -> Option<String> {
        let written = self.text.get(bytes).filter(|written| written.len() <= name::LONGEST)?;
        Some(name::plain(written)).filter(|name| !name.is_empty() && name != "_")
    }

    /// The value of a `#define` runs to the end of its line.
    fn trimmed(&self, value: Node<'_>) -> Range<usize> {
        let text = self.text.get(value.byte_range()).unwrap_or_default();
        value.start_byte()..value.start_byte() + text.trim_end().len()
    }
}

fn kind(role: Role, name: &str, among: Holds) -> Option<Kind> {
    match role {
        Role::Symbol(Kind::Function) if among == Holds::Members || name.contains('.') => Some(Kind::Method),
        Role::Symbol(kind) => Some(kind),
        Role::Variable if among != Holds::Statements || is_in_capitals(name) => Some(Kind::Constant),
        _ => None,
    }
}

/// By convention, a local variable named like `MAX_DT` is a constant.
fn is_in_capitals(name: &str) -> bool {
    name.len() > 1 && name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
}
