//! Parses a regular expression. Takes Oniguruma's syntax, and returns a tree in which all but the everyday
//! constructs are `Rare`.

use super::bytes::{Bytes, END};

pub enum Node {
    Char(Bytes),
    /// Consumes nothing, and matches if the next byte is one of these.
    Before(Bytes),
    LineStart,
    WordBoundary {
        negated: bool,
    },
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Group(u16, Box<Node>),
    Repeat {
        body: Box<Node>,
        min: usize,
        max: usize,
        lazy: bool,
    },
    Atomic(Box<Node>),
    Look {
        body: Box<Node>,
        behind: bool,
        negated: bool,
    },
    /// Left to Oniguruma, if a match ever gets this far.
    Rare,
}

pub const UNBOUNDED: usize = usize::MAX;

/// `None` for syntax that is not known here, and for `\G` and `\K`, which only a search can answer.
pub fn parse(source: &str) -> Option<Node> {
    let mut parser = Parser { rest: source, groups: 0 };
    let tree = parser.alternatives(Flags::default())?;
    parser.rest.is_empty().then_some(tree)
}

#[derive(Clone, Copy, Default)]
struct Flags {
    any_case: bool,
    spaced: bool,
    dot_takes_newline: bool,
}

struct Parser<'a> {
    rest: &'a str,
    groups: u16,
}

impl Parser<'_> {
    fn alternatives(&mut self, flags: Flags) -> Option<Node> {
        let mut alternatives = vec![self.sequence(flags)?];
        while self.eat("|") {
            alternatives.push(self.sequence(flags)?);
        }
        Some(if alternatives.len() == 1 { alternatives.remove(0) } else { Node::Either(alternatives) })
    }

    fn sequence(&mut self, flags: Flags) -> Option<Node> {
        let mut nodes = Vec::new();
        loop {
            self.skip_comments(flags)?;
            if self.rest.is_empty() || self.rest.starts_with(['|', ')']) {
                return Some(if nodes.len() == 1 { nodes.remove(0) } else { Node::Sequence(nodes) });
            }
            let node = match self.count() {
                Some((min, max, suffixes)) if min <= max => {
                    let lazy = suffixes.contains('?') && self.eat("?");
                    let repeat = Node::Repeat { body: Box::new(nodes.pop()?), min, max, lazy };
                    let possessive = !lazy && suffixes.contains('+') && self.eat("+");
                    if possessive { Node::Atomic(Box::new(repeat)) } else { repeat }
                }
                Some(_) => return None,
                None => self.atom(flags)?,
            };
            nodes.push(node);
        }
    }

    /// Reads a quantifier. Returns its bounds, and the signs that may follow to make it lazy or possessive.
    /// Any other sign starts a further quantifier.
    fn count(&mut self) -> Option<(usize, usize, &'static str)> {
        for (sign, min, max) in [("?", 0, 1), ("*", 0, UNBOUNDED), ("+", 1, UNBOUNDED)] {
            if self.eat(sign) {
                return Some((min, max, "?+"));
            }
        }
        let (inside, rest) = self.rest.strip_prefix('{')?.split_once('}')?;
        let count = match inside.split_once(',') {
            None => (inside.parse().ok()?, inside.parse().ok()?, ""),
            Some((min, "")) => (min.parse().ok()?, UNBOUNDED, "?"),
            Some(("", max)) => (0, max.parse().ok()?, "?"),
            Some((min, max)) => (min.parse().ok()?, max.parse().ok()?, "?"),
        };
        self.rest = rest;
        Some(count)
    }

    fn atom(&mut self, flags: Flags) -> Option<Node> {
        let from = self.rest;
        match self.next()? {
            '(' => return self.group(flags),
            '^' => return Some(Node::LineStart),
            '$' => return Some(line_end()),
            '.' => return Some(class(if flags.dot_takes_newline { "(?m)." } else { "." }, false)),
            '[' => self.skip_class()?,
            '\\' => match self.next()? {
                'A' => return Some(Node::LineStart),
                'Z' => return Some(line_end()),
                'z' => return Some(Node::Before(Bytes::of(END))),
                sign @ ('b' | 'B') => return Some(Node::WordBoundary { negated: sign == 'B' }),
                'g' | 'k' if self.eat("<") => return self.skip_past('>').map(|()| Node::Rare),
                '1'..='9' if !self.rest.starts_with(|c: char| c.is_ascii_digit()) => return Some(Node::Rare),
                'p' | 'P' | 'x' if self.eat("{") => self.skip_past('}')?,
                'x' if self
                    .rest
                    .get(..2)
                    .is_some_and(|hex| u8::from_str_radix(hex, 16).is_ok_and(|b| b < 128)) =>
                {
                    self.rest = &self.rest[2..];
                }
                'd' | 'D' | 'h' | 'H' | 's' | 'S' | 'w' | 'W' | 'e' | 'f' | 'n' | 'r' | 't' | 'v' => {}
                other if other.is_ascii_alphanumeric() => return None,
                other => return Some(literal(other, flags)),
            },
            other => return Some(literal(other, flags)),
        }
        Some(class(&from[..from.len() - self.rest.len()], flags.any_case))
    }

    fn group(&mut self, mut flags: Flags) -> Option<Node> {
        let looks = [("?=", false, false), ("?!", false, true), ("?<=", true, false), ("?<!", true, true)];
        if let Some((_, behind, negated)) = looks.into_iter().find(|(opening, ..)| self.eat(opening)) {
            return Some(Node::Look { body: self.body(flags)?, behind, negated });
        } else if self.eat("?>") {
            return Some(Node::Atomic(self.body(flags)?));
        } else if self.eat("?<") {
            self.skip_past('>')?;
        } else if self.eat("?") {
            let mut on = true;
            loop {
                match self.next()? {
                    '-' => on = false,
                    'i' => flags.any_case = on,
                    'x' => flags.spaced = on,
                    'm' => flags.dot_takes_newline = on,
                    ':' => return Some(*self.body(flags)?),
                    // Bare flags open a group that ends with the one around them: `a(?i)b|c` is `a(?i:b|c)`.
                    ')' => return self.alternatives(flags),
                    _ => return None,
                }
            }
        }
        self.groups += 1;
        Some(Node::Group(self.groups, self.body(flags)?))
    }

    fn body(&mut self, flags: Flags) -> Option<Box<Node>> {
        let body = self.alternatives(flags)?;
        self.eat(")").then(|| Box::new(body))
    }

    fn skip_class(&mut self) -> Option<()> {
        self.eat("^");
        self.eat("]");
        loop {
            match self.next()? {
                ']' => return Some(()),
                '[' => self.skip_class()?,
                '\\' => _ = self.next()?,
                _ => {}
            }
        }
    }

    fn skip_comments(&mut self, flags: Flags) -> Option<()> {
        loop {
            if flags.spaced {
                self.rest = self.rest.trim_ascii_start();
            }
            if self.eat("(?#") {
                self.skip_past(')')?;
            } else if flags.spaced && self.eat("#") {
                self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
            } else {
                return Some(());
            }
        }
    }

    fn skip_past(&mut self, end: char) -> Option<()> {
        self.rest.split_once(end).map(|(_, rest)| self.rest = rest)
    }

    #[inline]
    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|next| self.rest = &self.rest[next.len_utf8()..])
    }
}

fn line_end() -> Node {
    Node::Before(Bytes::of(b'\n') | Bytes::of(END))
}

fn class(source: &str, any_case: bool) -> Node {
    let bytes = if any_case { Bytes::of_class(&format!("(?i){source}")) } else { Bytes::of_class(source) };
    bytes.map_or(Node::Rare, Node::Char)
}

fn literal(character: char, flags: Flags) -> Node {
    match u8::try_from(character).ok().filter(u8::is_ascii) {
        // With case ignored, a character beyond ASCII can match a letter, as the kelvin sign matches `k`.
        Some(letter) if flags.any_case && letter.is_ascii_alphabetic() => Node::Char(
            Bytes::of(letter.to_ascii_lowercase()) | Bytes::of(letter.to_ascii_uppercase()) | Bytes::WIDE,
        ),
        Some(byte) => Node::Char(Bytes::of(byte)),
        None if flags.any_case => Node::Rare,
        None => Node::Char(Bytes::WIDE),
    }
}
