//! Blocks in programs. Takes a block's first line, and returns its last, or `None` if it never ends.
//!
//! A line belongs to the block if a bracket or string is still open, or if it is indented further than the
//! first line. At the first line's own indentation, a word like `else` continues the block, a word like `end`
//! is its last line, and anything else starts the next block.

use super::code::Code;
use crate::sources::languages::Blocks;

/// Words that start a further part of the same statement.
const CLAUSES: &str = "else elif elsif elseif rescue ensure except finally catch after when in";
/// Words that stand between a block's heading and its body.
const LINKS: &str = "do then where is as contains";
/// Words that close a block. So does `end` joined to a word of `ENDED`, as in `endif`.
const CLOSERS: &str = "end fi done esac until wend @end #endif \\end";
const ENDED: &str =
    "if for foreach while switch case function func def define ef macro module task class try";

pub fn end_of(code: &Code, first: usize) -> Option<usize> {
    let head = std::iter::successors(Some(first), |&number| after_lead_in(code, number)).last()?;
    let last = indented_end(code, head)?;
    if last == head && needs_closer(&code.line(head)) { unindented_end(code, head) } else { Some(last) }
}

fn indented_end(code: &Code, first: usize) -> Option<usize> {
    let (indentation, head) = (code.indentation(first), code.line(first));
    let mut brackets = Brackets::default();
    brackets.read(&head, code.text.line(first));
    let (mut last, mut previous) = (code.heredoc_end(first).unwrap_or(first), head.clone());
    let mut is_closed = false;
    for number in code.after(last) {
        let (line, written) = (code.line(number), code.text.line(number));
        if number <= last || written.trim().is_empty() {
            continue;
        }
        let own = code.indentation(number);
        let is_inside = brackets.is_open() || code.continues_string(number) || previous.ends_with('\\');
        // A comment, or a directive such as `#ifdef`, is part of the block only if more of the block follows.
        if !is_inside && !is_closed && (line.is_empty() || line.starts_with('#') && !head.starts_with('#')) {
            continue;
        }
        if !is_inside && (is_closed || own <= indentation) {
            if is_closed || own < indentation {
                break;
            }
            is_closed = is_closer(&line) && !is_one_of(CLAUSES, &head)
                || line.starts_with("</") && head.starts_with('<');
            // If the block is complete in one line, an `end` below it closes some outer block.
            let is_its_closer = is_closed && (last > first || needs_closer(&head) || !ends_itself(&head));
            if !is_its_closer && !goes_on(code, &head, &previous, number) {
                break;
            }
        }
        brackets.read(&line, written);
        last = code.heredoc_end(number).unwrap_or(number);
        previous = if line.is_empty() { previous } else { line };
    }
    (!brackets.is_open()).then_some(last)
}

/// The end of a block whose body is not indented: the first `end` or the like that closes no inner block.
fn unindented_end(code: &Code, first: usize) -> Option<usize> {
    let (mut depth, mut last) = (1, first);
    for number in code.after(first) {
        let line = code.line(number);
        if number <= last || line.is_empty() {
            continue;
        }
        if is_closer(&line) {
            depth -= 1;
            if depth == 0 {
                return Some(number);
            }
        } else {
            last = indented_end(code, number)?;
            // A plain statement opens nothing, so the `end` below it is not its own.
            if last == number + 1 && !needs_closer(&line) && is_closer(&code.line(last)) {
                last = number;
            }
            depth += usize::from(last == number && needs_closer(&line));
        }
    }
    // Haskell's `module A where` and Go's `module a` have no closer.
    (!is_one_of("do then begin", code.line(first).rsplit(' ').next()?)).then_some(first)
}

/// Whether a line at the block's own indentation is still part of it.
fn goes_on(code: &Code, head: &str, previous: &str, number: usize) -> bool {
    let line = code.line(number);
    let by_language = match code.facts.blocks {
        Blocks::Keys => {
            return head.ends_with(':') && !head.starts_with('-') && (line == "-" || line.starts_with("- "));
        }
        Blocks::Equations => {
            first_word(&line) == first_word(head) && !is_one_of("import data type instance class", head)
        }
        Blocks::EndedBy(sign) => !previous.ends_with(sign) && code.indentation(number) == 0,
        _ => false,
    };
    let is_heading = !previous.ends_with([';', '}', ',']);
    let is_clause = is_one_of(CLAUSES, &line) && !is_one_of("when in else", head) && !is_assignment(&line);
    by_language
        || is_clause
        // A shell's `case` need not indent its patterns.
        || is_one_of("case", head) && head.ends_with(" in")
        // Pascal declares a procedure's variables between its heading and its `begin`.
        || is_one_of("procedure function", head) && ["var", "const", "begin"].iter().any(|word| line.eq_ignore_ascii_case(word))
        || is_heading && is_one_of(LINKS, &line) && !is_assignment(&line) && !is_closer(previous)
        || line.starts_with('{') && !previous.ends_with([';', '}']) && !head.starts_with('{')
        || previous.ends_with('}') && first_word(head) == "do" && first_word(&line) == "while"
        || is_one_of("class module", head) && ["private", "protected", "public"].contains(&line.as_str())
        || line.eq_ignore_ascii_case("begin") && is_one_of("then do else", previous.rsplit(' ').next().unwrap_or_default())
        || line.starts_with(": ")
        || line.starts_with("|>") || line.starts_with("| ")
}

/// If this line is a comment, or an attribute such as `@cache` or `#[test]`, the line directly below it. The
/// block that is meant starts further down.
fn after_lead_in(code: &Code, number: usize) -> Option<usize> {
    let line = code.line(number);
    let is_decorator = line.starts_with('@') && !line.split('(').next()?.contains(' ') && !is_closer(&line);
    let is_c_sharps = code.facts.blocks == Blocks::Nested
        && line.strip_prefix('[').is_some_and(|it| it.starts_with(char::is_uppercase));
    if !line.is_empty() && !is_decorator && !is_c_sharps && !line.starts_with("#[") {
        return None;
    }
    let mut brackets = Brackets::default();
    let last = code.after(number - 1).find(|&later| {
        brackets.read(&code.line(later), "");
        !brackets.is_open()
    })?;
    let is_alone = code.line(last).ends_with([')', ']']) || !line.contains(['(', '[', '{']);
    code.after(last).next().filter(|&next| is_alone && !code.text.line(next).trim().is_empty())
}

fn needs_closer(line: &str) -> bool {
    let opens = is_one_of("module defmodule @implementation @interface #if #ifdef #ifndef \\begin", line)
        || line.rsplit(' ').next().is_some_and(|word| ["do", "then", "begin"].contains(&word));
    opens && !ends_itself(line)
}

fn ends_itself(line: &str) -> bool {
    line.ends_with([';', '}']) && !line.starts_with('\\') && !is_one_of("module", line)
        || line.rsplit([' ', ';']).next().is_some_and(is_closer)
        || line.contains("do:")
}

fn is_closer(line: &str) -> bool {
    let word = first_word(line).to_ascii_lowercase();
    let is_joined = word.strip_prefix("end").is_some_and(|rest| is_one_of(ENDED, rest));
    (is_one_of(CLOSERS, &word) || is_joined)
        && !is_assignment(line)
        && !line.ends_with([':', '{'])
        && !line.ends_with(" do")
}

/// Whether the line's first word only looks like a keyword, as in `end = 5` or `done(x)`.
fn is_assignment(line: &str) -> bool {
    let rest = &line[first_word(line).len()..];
    rest.trim_start().strip_prefix('=').is_some_and(|value| !value.starts_with('>'))
        || rest.starts_with('(') && is_one_of("done after is as in", line)
}

fn first_word(line: &str) -> &str {
    let is_in_word = |&(at, letter): &(usize, char)| {
        letter.is_alphanumeric() || letter == '_' || at == 0 && "@#\\".contains(letter)
    };
    &line[..line.char_indices().find(|it| !is_in_word(it)).map_or(line.len(), |(at, _)| at)]
}

fn is_one_of(words: &str, line: &str) -> bool {
    words.split(' ').any(|word| word.eq_ignore_ascii_case(first_word(line)))
}

#[derive(Default)]
struct Brackets {
    /// The closing brackets that we still expect, innermost last.
    due: Vec<char>,
    /// For each open `#if`, what `due` was before it. Each of its branches starts again from there.
    before_branches: Vec<Vec<char>>,
}

impl Brackets {
    fn is_open(&self) -> bool {
        !self.due.is_empty()
    }

    /// A closer that matches nothing, as in a shell's `case` pattern or in `} else {`, is passed over.
    fn read(&mut self, code: &str, written: &str) {
        match first_word(written.trim_start()) {
            "#if" | "#ifdef" | "#ifndef" if self.due.len() <= crate::base::limits::NESTING => {
                self.before_branches.push(self.due.clone())
            }
            "#else" | "#elif" if let Some(due) = self.before_branches.last() => self.due.clone_from(due),
            "#endif" => drop(self.before_branches.pop()),
            _ => {}
        }
        for sign in code.chars() {
            match sign {
                '(' => self.due.push(')'),
                '[' => self.due.push(']'),
                '{' => self.due.push('}'),
                _ => drop(self.due.pop_if(|due| *due == sign)),
            }
        }
    }
}
