//! Finds what decides whether a line runs. Takes a source's text, and returns for each line the conditions above
//! it: each `if`, `while` or `#ifdef` around it, the `if` of its `else`, and each earlier `if` that returns.
//!
//! It goes by indentation and by words that most languages share.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::liveness::Liveness;
use crate::base::text::diff::{is_in_word, words};
use crate::base::text::{Text, pattern};
use crate::sources::highlight::{Highlights, Literals, Matter};

const TESTS: [&str; 10] =
    ["if", "elif", "elsif", "elseif", "unless", "guard", "while", "until", "case", "when"];
const LOOPS: [&str; 2] = ["for", "foreach"];
/// These open a block that runs only at times too, but has no `else`.
const OTHER_BRANCHES: [&str; 6] = ["switch", "match", "catch", "except", "rescue", "finally"];
/// These open a loop whose test follows its body.
const OPEN_LOOPS: [&str; 3] = ["do", "repeat", "begin"];
const ALTERNATIVES: [&str; 4] = ["else", "elif", "elsif", "elseif"];
const EXITS: [&str; 10] =
    ["return", "continue", "break", "next", "throw", "raise", "goto", "exit", "panic", "bail"];
const SIGNS: [&str; 3] = ["? ", "&& ", "|| "];
/// A condition of more lines than this is cut short.
const MOST_LINES: usize = 100;

#[derive(Debug, Serialize, Deserialize)]
pub struct Condition {
    pub line: usize,
    /// On one line and without comments: `if (a < b)`, or `else of if (a < b)`.
    pub text: String,
    /// The line stands in a branch of this test. Otherwise this is an earlier way out, the head of a loop, or
    /// part of an expression.
    pub is_branch: bool,
    outer: List,
}

/// Conditions from the innermost out, as the index of the first.
type List = Option<u32>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Conditions {
    all: Vec<Condition>,
    /// For each line, the conditions of the code and those of the preprocessor.
    of_lines: Vec<[List; 2]>,
    /// Each head that takes several lines, joined, by the number of its first.
    wrapped: BTreeMap<usize, String>,
}

/// A line of code whose block may still be open.
#[derive(Default)]
struct Block {
    indent: usize,
    /// What holds for the deeper lines below it, for an `else` that follows it, and for any other line that does.
    inside: List,
    otherwise: List,
    after: List,
    /// Its own test, and whether the block leaves the function or the loop.
    test: Option<(usize, String)>,
    exits: bool,
    /// For a `do`: its condition, which has no text until the `while` is read.
    awaited: List,
    /// For a `switch` or a `match`, and a `case` that is not indented below it: what holds for all its cases.
    cases: List,
}

impl Conditions {
    pub fn of(text: &Text, colours: &Highlights, liveness: &[Liveness]) -> Self {
        let code = |number: usize| {
            let line = text.line(number);
            let pieces = colours.pieces(number, line, Literals::Strings).into_iter();
            pieces.map(|(span, matter)| if matter == Matter::Comment { " " } else { &line[span] }).collect()
        };
        let mut found = Self::default();
        let (mut blocks, mut directives) = (Vec::<Block>::new(), Vec::<Block>::new());
        let mut head_end = 0;
        for number in 1..=text.line_count() {
            let line = text.line(number);
            let (content, of_directives) = (line.trim_start(), directives.last().and_then(|it| it.inside));
            let is_code =
                matches!(liveness[number - 1], Liveness::Live | Liveness::SwitchedOff | Liveness::Literal);
            let following = if number < text.line_count() { text.line(number + 1) } else { "" };
            let mut of_code = blocks.last().and_then(|it| it.inside);
            if is_code && content.starts_with('#') && !content.starts_with("#[") {
                found.directive(number, code(number), following, &mut directives);
            } else if is_code && number > head_end && content.contains(char::is_alphanumeric) {
                let head = || head(number, text.line_count(), &code);
                let indent = line.len() - content.len();
                // The lines of a long string are indented as their text needs.
                if liveness[number - 1] != Liveness::Literal
                    || blocks.last().is_some_and(|it| it.indent <= indent)
                {
                    (of_code, head_end) =
                        found.statement(number, (indent, content, following), head, &mut blocks);
                }
            }
            found.of_lines.push([of_code, of_directives]);
        }
        found
    }

    /// Innermost first.
    pub fn above(&self, line: usize) -> impl Iterator<Item = &Condition> {
        let lists = self.of_lines.get(line.wrapping_sub(1)).into_iter().flatten();
        let indexes = lists.flat_map(|list| std::iter::successors(*list, |&it| self.all[it as usize].outer));
        indexes.map(|it| &self.all[it as usize]).filter(|it| !it.text.is_empty())
    }

    /// The whole head that starts on a line, if it goes on below.
    pub fn wrapped_head(&self, line: usize) -> Option<&str> {
        self.wrapped.get(&line).map(String::as_str)
    }

    /// Returns what holds for the line, and the last line of its head.
    fn statement(
        &mut self,
        number: usize,
        (indent, content, following): (usize, &str, &str),
        head: impl FnOnce() -> (String, usize),
        blocks: &mut Vec<Block>,
    ) -> (List, usize) {
        blocks.truncate(blocks.partition_point(|it| it.indent <= indent));
        let previous = blocks.pop_if(|it| it.indent == indent);
        let mut leading =
            words(content).map(|(_, word)| word).skip_while(|word| ["}", "{", "%"].contains(word));
        let first = &*leading.next().unwrap_or_default().to_ascii_lowercase();
        let keyword = if first == "else" { leading.next().unwrap_or_default() } else { first };
        let after = match &previous {
            Some(Block { test: Some((line, test)), exits: true, after, .. }) => {
                self.add(*line, test, false, *after)
            }
            Some(previous) => previous.after,
            None => blocks.last().and_then(|it| it.inside),
        };
        let is_loop_end = || pattern!(r"^(?i-u)(\}\s*|end\s+|loop\s+)?(while|until)\b").is_match(content);
        if let Some(index) = previous.as_ref().and_then(|it| it.awaited).filter(|_| is_loop_end()) {
            let (whole, last) = head();
            let awaited = &mut self.all[index as usize];
            (awaited.line, awaited.text) = (number, format!("do … {}", bare_test(&whole)));
            blocks.push(Block { indent, inside: after, otherwise: after, after, ..Block::default() });
            return (after, last);
        }
        let cases =
            previous.as_ref().and_then(|it| it.cases).filter(|_| ["case", "default"].contains(&first));
        let otherwise = previous.filter(|_| ALTERNATIVES.contains(&first)).map(|it| it.otherwise);
        let own = cases.or(otherwise.unwrap_or(after));
        let mut block = Block { indent, inside: own, otherwise: own, after, cases, ..Block::default() };

        // `return if done` and `let a = if b {` have their test further on.
        let (is_exit, has_test) =
            (EXITS.contains(&first), content.contains(" if ") || content.contains(" unless "));
        let is_test = TESTS.contains(&keyword) || is_exit && has_test || content.contains(" = if ");
        let mut last = number;
        if is_test || LOOPS.contains(&keyword) || OTHER_BRANCHES.contains(&keyword) {
            let whole;
            (whole, last) = head();
            let exit = words(&whole).find(|(_, word)| EXITS.contains(word)).map(|(at, _)| at);
            let test = bare_test(if is_exit { &whole } else { cut_at_exit(&whole, exit) });
            self.wrapped.extend((last > number).then_some((number, whole)));
            block.inside = self.add(number, &test, !LOOPS.contains(&keyword), own);
            // The head of a loop may be rewritten, but the code may neither enter nor leave one.
            if LOOPS.contains(&keyword) {
                block.inside = self.add(number, "for …", true, block.inside);
            }
            block.cases = block.cases.or(block.inside.filter(|_| ["switch", "match"].contains(&keyword)));
            if is_test {
                block.otherwise = self.add(number, &format!("else of {test}"), true, own);
                (block.test, block.exits) = (Some((number, test)), exit.is_some());
            }
        } else if blocks.last().is_some_and(|parent| parent.cases.is_some() && parent.test.is_none())
            && let Some((pattern, _)) = content.split_once("=>")
        {
            block.inside = self.add(number, &format!("{pattern}=>"), true, own);
        } else if OPEN_LOOPS.contains(&first) {
            block.awaited = self.add(number, "", true, own);
            block.inside = block.awaited;
        } else if is_test_by_signs(content, following) {
            // A formatter may put the sign on either side of the line break.
            let sign = SIGNS.iter().find(|it| following.trim_start().starts_with(*it)).unwrap_or(&"");
            let test = format!("{} {sign}", content.split(" //").next().unwrap_or(content));
            block.inside = self.add(number, test.trim_end(), false, own);
        }
        if let Some(parent) = blocks.last_mut().filter(|_| !is_test) {
            parent.exits |= is_exit;
        }
        blocks.push(block);
        (own, last)
    }

    fn directive(&mut self, number: usize, line: String, following: &str, open: &mut Vec<Block>) {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut names = words(&line).skip(1).map(|(_, word)| word);
        let (keyword, name) = (names.next().unwrap_or_default(), names.next());
        let outer = match keyword {
            "if" | "ifdef" | "ifndef" => open.last().and_then(|it| it.inside),
            "elif" | "elifdef" | "elifndef" | "else" => open.pop().and_then(|it| it.otherwise),
            "endif" => return drop(open.pop()),
            _ => return,
        };
        // A header's include guard is always true, and changes with the file's name.
        let is_guard =
            keyword == "ifndef" && following.split_whitespace().eq(["#define"].into_iter().chain(name));
        let mut block = Block { inside: outer, otherwise: outer, ..Block::default() };
        if keyword != "else" && !is_guard {
            block.inside = self.add(number, &line, true, outer);
            block.otherwise = self.add(number, &format!("else of {line}"), true, outer);
        }
        open.push(block);
    }

    fn add(&mut self, line: usize, text: &str, is_branch: bool, outer: List) -> List {
        self.all.push(Condition { line, text: text.into(), is_branch, outer });
        Some(self.all.len() as u32 - 1)
    }
}

/// The first line of `a ? b : c` or of `a && b`, or an arm of a `match` that tests something.
fn is_test_by_signs(content: &str, following: &str) -> bool {
    let is_arm = content.contains("=>")
        && (content.contains(" if ") || content.starts_with("true") || content.starts_with("false"));
    let (content, following) = (content.trim_end(), following.trim_start());
    is_arm
        || ["&&", "||", " ?", "&& (", "? ("].iter().any(|it| content.ends_with(it))
        || SIGNS.iter().any(|it| following.starts_with(it))
}

/// The head that starts on line `first`, joined into one line, and the number of its last line.
fn head(first: usize, line_count: usize, code: &dyn Fn(usize) -> String) -> (String, usize) {
    let (mut head, mut last) = (code(first), first);
    while last < line_count.min(first + MOST_LINES) && !head.trim_end().ends_with(['{', ':', ';']) {
        let next = code(last + 1);
        let is_open = head.matches(['(', '[']).count() > head.matches([')', ']']).count();
        let is_continued = pattern!(r"(&&|\|\||\\|[=!]=| and| or)\s*$").is_match(&head)
            || pattern!(r"^\s*(&&|\|\||\.|([=!<>]=|[<>+]) |(then|do)\s*$)").is_match(&next);
        if !is_open && !is_continued {
            break;
        }
        (head, last) = (format!("{} {next}", head.trim_end().trim_end_matches('\\')), last + 1);
    }
    // A formatter adds a comma to a list that it spreads over lines.
    (head.split_whitespace().collect::<Vec<_>>().join(" ").replace(", )", " )").replace(", ]", " ]"), last)
}

/// `if (a)` for `if (a) return;`. The word may also be a name in the test, as in `if (node.next)`.
fn cut_at_exit(head: &str, exit: Option<usize>) -> &str {
    let is_after_test = |before: &&str| {
        before.matches('(').count() == before.matches(')').count()
            && (before.trim_end().ends_with([')', '{', ':']) || before.ends_with("then "))
    };
    exit.map(|at| &head[..at]).filter(is_after_test).unwrap_or(head)
}

/// `if (a)` for `} else if (a) {` and for `let b = if (a) {`, so that a branch may gain braces or a line of its own.
fn bare_test(head: &str) -> String {
    let is_sign = |sign: char| sign.is_whitespace() || "{}:;".contains(sign);
    let test = head.find(" = if ").map_or(head, |at| &head[at + " = ".len()..]);
    let test = test.trim_matches(is_sign).trim_start_matches("else ");
    let test = test.trim_end_matches(" then").trim_end_matches(" do").trim_end_matches(is_sign);
    let (keyword, rest) = test.split_at(test.find(|letter| !is_in_word(letter)).unwrap_or(test.len()));
    let keyword = if ALTERNATIVES.contains(&keyword) { "if" } else { keyword };
    // In Python, a condition gets brackets when it is wrapped.
    match inside_brackets(rest.trim()).filter(|_| head.trim_end().ends_with(':')) {
        Some(inside) => format!("{keyword} {}", inside.trim()),
        None => format!("{keyword}{rest}"),
    }
}

/// `a or b` for `(a or b)`, and nothing for `(a) or (b)`.
fn inside_brackets(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('(')?.strip_suffix(')')?;
    let step = |depth: usize, sign| if sign == "(" { Some(depth + 1) } else { depth.checked_sub(1) };
    inside.matches(['(', ')']).try_fold(0, step).map(|_| inside)
}
