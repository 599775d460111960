//! Compares a figure with its pin. Takes both, and returns each pinned question that now gets another answer, and
//! whether the figure asks any that is new.

use std::collections::{HashMap, HashSet};

use kaisetsu_calc::value::Value;

use super::record::{Pinned, json, key, questions_of, summary};
use super::sameness::difference;
use crate::base::diagnostic::shorten;
use crate::checks::review::lock::FigurePin;
use crate::figures::calculators::{Asked, Question, Reply};

/// Asks questions that the figure itself no longer asks.
pub type AskAgain<'a> = &'a dyn Fn(&[&Question]) -> Vec<Reply>;

#[derive(Default)]
pub struct Comparison<'a> {
    /// Lines such as `delay(3) = 8000`, as each was and as it is.
    pub changes: Vec<[String; 2]>,
    /// The pins that have those changes.
    pub outdated: Vec<&'a FigurePin>,
    pub has_new_questions: bool,
}

/// `now` is the pin that the figure would get today. After a merge there are several `versions`. An answer is then
/// known if either branch accepted it, unless only the other has today's paragraph.
pub fn compare<'a>(
    asked: &Asked,
    now: &FigurePin,
    versions: &[&'a FigurePin],
    ask_again: AskAgain,
) -> Comparison<'a> {
    let is_as_pinned = |pin: &FigurePin| {
        (&pin.asked, &pin.answered, &pin.answers) == (&now.asked, &now.answered, &now.answers)
    };
    if versions.iter().all(|pin| is_as_pinned(pin)) {
        return Comparison::default();
    }
    let verdicts: Vec<_> = versions.iter().map(|pin| verdicts(asked, now, pin, ask_again)).collect();
    let mut comparison = Comparison::default();
    let mut listed = HashSet::new();
    for (pin, own) in versions.iter().zip(&verdicts) {
        let may_confirm = |other: &FigurePin| other.prose == now.prose || pin.prose != now.prose;
        let others = versions.iter().zip(&verdicts).filter(|(other, _)| may_confirm(other));
        let confirmed: HashSet<_> =
            others.flat_map(|(_, it)| it).filter(|it| it.1.is_none()).map(|it| it.0).collect();
        let changes = own.iter().filter(|(key, _)| !confirmed.contains(key));
        let changes: Vec<_> = changes.filter_map(|(key, change)| Some((key, change.clone()?))).collect();
        comparison.outdated.extend((!changes.is_empty()).then_some(pin));
        comparison
            .changes
            .extend(changes.into_iter().filter(|(key, _)| listed.insert(**key)).map(|(_, it)| it));
    }
    let known: HashSet<_> = verdicts.iter().flatten().map(|(key, _)| *key).collect();
    comparison.has_new_questions = versions.iter().all(|pin| pin.asked != now.asked)
        && asked.questions.iter().any(|question| !known.contains(&key(question)));
    comparison
}

/// For each question of the pin that can still be asked, its key and any change in its answer.
fn verdicts(
    asked: &Asked,
    now: &FigurePin,
    pin: &FigurePin,
    ask_again: AskAgain,
) -> Vec<(u64, Option<[String; 2]>)> {
    let spelling = |it: &Question| json(&(&it.name, &it.arguments, &it.path));
    let current: HashMap<_, _> = asked.questions.iter().map(|it| (spelling(it), &it.answer)).collect();
    let pinned = questions_of(pin, asked);
    let found: Vec<_> = pinned.iter().map(|it| current.get(&spelling(&it.question))).collect();
    let missing: Vec<_> =
        pinned.iter().zip(&found).filter(|it| it.1.is_none()).map(|it| &it.0.question).collect();
    let mut replies = if missing.is_empty() { Vec::new() } else { ask_again(&missing) }.into_iter();
    let verdict = |(was, found): (&Pinned, Option<&&Value>)| {
        let reply = found.map_or_else(|| replies.next().flatten(), |&answer| Some(Ok(answer.clone())))?;
        Some((key(&was.question), change(was, &reply)))
    };
    let mut verdicts: Vec<_> = pinned.iter().zip(found).filter_map(verdict).collect();
    if pin.asked == now.asked
        && !pin.answered.is_empty()
        && verdicts.iter().all(|(_, change)| change.is_none())
    {
        let line = |hash| format!("a hash of all {} answers = {hash}", asked.questions.len());
        verdicts.push((0, (pin.answered != now.answered).then(|| [&pin.answered, &now.answered].map(line))));
    }
    verdicts
}

fn change(
    Pinned { question, summary: pinned }: &Pinned,
    reply: &Result<Value, String>,
) -> Option<[String; 2]> {
    let asked = shorten(&question.text());
    let line = |way: &str, answer: &str| format!("{asked}{way} = {}", shorten(answer));
    match (pinned, reply) {
        (_, Err(failure)) => {
            let was = line("", &pinned.map_or_else(|| question.answer.literal(), String::from));
            Some([was, format!("{asked} fails: {}", shorten(failure))])
        }
        (Some(was), Ok(now)) => {
            let now = summary(now);
            (was.split(' ').next() != now.split(' ').next()).then(|| [line("", was), line("", &now)])
        }
        (None, Ok(now)) => {
            let (way, was, now) = difference(&question.answer, now)?;
            let count =
                |it: &Value| it.items().map(|items| format!("{} items: ", items.len())).unwrap_or_default();
            let brief = [was, now].map(|it| line(&way, &(count(it) + &it.literal())));
            // The two may differ only in what that has rounded or cut away.
            let whole = |it: &Value| format!("{asked}{way} = {}", json(it));
            Some(if brief[0] == brief[1] { [was, now].map(whole) } else { brief })
        }
    }
}
