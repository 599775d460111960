//! Takes the runs of one line, and returns the text to stand beside it.
//!
//! One run shows all that it did: `i = 2 · 2 < 3 → true`. Several runs show a sequence for each thing that the line
//! does, in the order of time: `i = 0, 1, 2, 3 · true, true, true, false`.

use super::changes;
use super::datum::{Datum, decimal};
use super::spelling::{Speller, width};
use super::timeline::{Call, Fact, Step};
use crate::prelude::*;

/// About how many characters one sequence takes before its middle is left out.
const ROOM: usize = 48;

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
    let is_summary = runs.len() > 1;
    let mut sequences: Vec<Vec<Entry>> = Vec::new();
    for step in runs {
        for entry in entries(line, step, calls, is_summary, speller) {
            match sequences.iter_mut().find(|known| is_summary && known[0].family == entry.family) {
                Some(known) => known.push(entry),
                None => sequences.push(vec![entry]),
            }
        }
    }
    let mut text = String::new();
    for sequence in &sequences {
        text.push_str(if text.is_empty() { "" } else { " · " });
        write_sequence(&mut text, sequence, speller);
    }
    text
}

fn entries<'a>(
    line: usize,
    step: &'a Step,
    calls: &[Call],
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
            Fact::End(event) if step.line == line => {
                let [(_, kind), (_, value), ..] = event.entries() else { continue };
                let (call, kind) = (&calls[step.call], kind.as_str());
                // Results come in the opposite order to the calls of a recursion, so each says whose it is.
                let label = match is_summary && kind == "return" && is_recursive(call, calls) {
                    true => signature(call, speller) + " → ",
                    false => [kind, " "].concat(),
                };
                entries.push(Entry { family: [kind, &decimal(call.line)].concat(), label, value });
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

fn is_recursive(call: &Call, calls: &[Call]) -> bool {
    calls.iter().any(|inner| inner.line == call.line && calls[inner.caller].line == call.line)
}

/// `fib(3)`.
pub fn signature(call: &Call, speller: &Speller) -> String {
    let mut text = [call.name.as_ref().map_or("", Datum::as_str), "("].concat();
    for (index, argument) in call.arguments.iter().enumerate() {
        text.push_str(if index > 0 { ", " } else { "" });
        text.push_str(&speller.within(argument, 16));
    }
    text + ")"
}

fn write_sequence(text: &mut String, entries: &[Entry], speller: &Speller) {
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
            item = [if has_one_label { "" } else { &entry.label }, &speller.spell(entry.value)].concat();
        }
        if times > 1 {
            item = item + " ×" + &decimal(times);
        }
        let fits = speller.is_open || used == 0 || !is_skipping && used + width(&item) <= ROOM;
        if fits || rest.is_empty() {
            text.push_str(if used > 0 { ", " } else { "" });
            text.push_str(&item);
            used += width(&item) + 2;
        } else if !core::mem::replace(&mut is_skipping, true) {
            speller.abridged(text, ", …");
        }
    }
}
