//! Takes the runs of one line, and returns the text to stand beside it.
//!
//! One run shows all that it did: `i = 2 · 2 < 3 → true`. Several runs show a sequence for each thing that the line
//! does, in the order of time: `i = 0, 1, 2, 3 · true, true, true, false`.

use super::changes;
use super::datum::{Datum, decimal};
use super::spelling::{Speller, width};
use super::subject::Language;
use super::timeline::{Call, Fact, Step};
use crate::prelude::*;

/// About how many characters a line's sequences share before their middles are left out, and the least that each gets.
const ROOM: usize = 44;
const LEAST_ROOM: usize = 24;
/// The room for one value of a sequence, and for an argument in the name of a call.
const ITEM_ROOM: usize = 20;
const ARGUMENT_ROOM: usize = 8;

/// How a line looks at the chosen step.
#[derive(Default)]
pub struct Beside {
    pub text: String,
    /// The text says something about the line, and is no value.
    pub is_remark: bool,
    /// Opening it would show more.
    pub is_abridged: bool,
    /// `current`; `waiting` for a call; `skipped` in the whole run; `idle`, which is passed over this time; or empty.
    pub state: &'static str,
}

/// One thing that a run did. It reads as its label followed by its value.
struct Entry<'a> {
    /// Entries of the same family make one sequence.
    family: String,
    label: String,
    value: &'a Datum,
}

pub fn text(line: usize, runs: &[&Step], calls: &[Call], speller: &Speller) -> String {
    // In `out = items.map((x) => …)`, the runs of the callback would bury what the line itself did.
    let own = runs
        .iter()
        .filter(|step| !step.facts.is_empty())
        .map(|step| step.call)
        .min()
        .map(|call| calls[call].line);
    let is_own = |step: &&&Step| Some(calls[step.call].line) == own;
    let is_summary = runs.iter().filter(is_own).count() > 1;
    let is_recursion = is_summary && calls.iter().any(|call| call.is_recursive && Some(call.line) == own);
    let mut sequences: Vec<Vec<Entry>> = Vec::new();
    for step in runs.iter().filter(is_own) {
        for entry in entries(line, step, is_recursion.then(|| &calls[step.call]), is_summary, speller) {
            match sequences.iter_mut().find(|known| is_summary && known[0].family == entry.family) {
                Some(known) => known.push(entry),
                None => sequences.push(vec![entry]),
            }
        }
    }
    let mut text = String::new();
    for sequence in &sequences {
        text.push_str(if text.is_empty() { "" } else { " · " });
        write_sequence(&mut text, sequence, (ROOM / sequences.len()).max(LEAST_ROOM), speller);
    }
    text
}

/// In a `recursion`, results come in the opposite order to the calls, so each says whose it is.
fn entries<'a>(
    line: usize,
    step: &'a Step,
    recursion: Option<&Call>,
    is_summary: bool,
    speller: &Speller,
) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut tests = String::new();
    for fact in &step.facts {
        match fact {
            Fact::Test(at, event) if *at == line => {
                let [(_, kind), (_, value), ..] = event.entries() else { continue };
                // A summary has one answer for a whole condition, which is that of its last operand.
                match entries.last_mut().filter(|last| last.family == tests) {
                    Some(last) if is_summary && kind.as_str() == "also" => last.value = value,
                    _ => {
                        tests.push('?');
                        let label = if is_summary { String::new() } else { question(event, speller) };
                        entries.push(Entry { family: tests.clone(), label, value });
                    }
                }
            }
            Fact::Change(change) if step.line == line => {
                for part in changes::parts(change, speller) {
                    entries.push(Entry { family: part.family, label: part.label + " = ", value: part.value });
                }
            }
            Fact::Return(value) if step.line == line => {
                let label = recursion.map_or("return ".into(), |call| signature(call, speller) + " → ");
                entries.push(Entry { family: "return ".into(), label, value });
            }
            Fact::Throw(value) if step.line == line => {
                let word = match speller.language {
                    Language::JavaScript => "throw ",
                    Language::Python => "raise ",
                    Language::Rust => "",
                };
                entries.push(Entry { family: word.into(), label: word.into(), value });
            }
            _ => {}
        }
    }
    entries
}

/// `5 < 3 → ` or `isEmpty → `.
fn question(event: &Datum, speller: &Speller) -> String {
    match event.entries() {
        [_, _, (_, left), (_, sign), (_, right)] => {
            // Two values that differ must not be shown alike.
            let (looks_equal, opened) = (speller.spell(left) == speller.spell(right), speller.opened());
            let speller = if looks_equal && left != right { &opened } else { speller };
            [&speller.spell(left), " ", sign.as_str(), " ", &speller.spell(right), " → "].concat()
        }
        [_, _, (_, text)] => [text.as_str(), " → "].concat(),
        _ => String::new(),
    }
}

/// `fib(3)`.
pub fn signature(call: &Call, speller: &Speller) -> String {
    let mut text = [call.name.as_ref().map_or("", Datum::as_str), "("].concat();
    for (index, argument) in call.arguments.iter().enumerate() {
        text.push_str(if index > 0 { ", " } else { "" });
        text.push_str(&speller.within(argument, ARGUMENT_ROOM));
    }
    text + ")"
}

fn write_sequence(text: &mut String, entries: &[Entry], room: usize, speller: &Speller) {
    let Some(first) = entries.first() else { return };
    let has_one_label = entries.iter().all(|entry| entry.label == first.label);
    text.push_str(if has_one_label { &first.label } else { "" });
    let (mut rest, mut used, mut is_skipping) = (entries, 0, false);
    while let Some(entry) = rest.first() {
        let same = rest.iter().take_while(|it| it.label == entry.label && it.value == entry.value).count();
        // A few answers are easier to follow spelled out.
        let times =
            if same > 3 || entry.value.as_group().is_some() || same == entries.len() { same } else { 1 };
        rest = &rest[times..];
        let mut item = String::new();
        if !is_skipping || rest.is_empty() {
            let is_alone = times == entries.len();
            let value =
                if is_alone { speller.spell(entry.value) } else { speller.within(entry.value, ITEM_ROOM) };
            item = [if has_one_label { "" } else { &entry.label }, &value].concat();
        }
        if times > 1 {
            item = item + " ×" + &decimal(times);
        }
        let fits = speller.is_open
            || used == 0
            || !is_skipping && rest.len() == 1 && width(&item) < 8
            || !is_skipping && used + width(&item) <= room;
        if fits || rest.is_empty() {
            text.push_str(if used > 0 { ", " } else { "" });
            text.push_str(&item);
            used += width(&item) + 2;
        } else if !core::mem::replace(&mut is_skipping, true) {
            speller.abridged(text, ", …");
        }
    }
}
