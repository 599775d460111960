//! Decides which pin belongs to which figure. Takes each figure's pin as it would be made today, and the lock's pins.
//! Returns the pins that each figure must agree with.

use std::cmp::Reverse;

use crate::checks::review::groups::Groups;
use crate::checks::review::lock::FigurePin;

/// One pin, or after a merge its several versions.
pub type Versions<'a> = Vec<&'a FigurePin>;

/// Points for a pin and a figure that agree in everything.
const FULL_SCORE: u32 = 31;

/// For each figure: its own pin first, and then any other that no figure took and that fits it just as well.
pub fn pair<'a>(figures: &[FigurePin], pins: impl Iterator<Item = &'a FigurePin>) -> Vec<Vec<Versions<'a>>> {
    let all = Groups::in_order(pins.map(|pin| (&pin.id, pin)));
    let by_chapter =
        Groups::of((0..all.len()).flat_map(|index| all[index].iter().map(move |it| (&it.chapter, index))));
    let score =
        |figure: usize, pin: usize| all[pin].iter().map(|it| score(&figures[figure], it)).max().unwrap_or(0);
    let (mut own, mut is_taken) = (vec![None; figures.len()], vec![false; all.len()]);
    for (figure, now) in figures.iter().enumerate() {
        let mut in_chapter = by_chapter.get(&&now.chapter).iter().copied();
        own[figure] = in_chapter.find(|&pin| !is_taken[pin] && score(figure, pin) == FULL_SCORE);
        own[figure].into_iter().for_each(|pin| is_taken[pin] = true);
    }
    let free: Vec<_> = (0..all.len()).filter(|&pin| !is_taken[pin]).collect();
    let open = (0..figures.len()).filter(|&figure| own[figure].is_none());
    let pairs =
        open.flat_map(|figure| free.iter().map(move |&pin| (Reverse(score(figure, pin)), figure, pin)));
    let mut pairs: Vec<_> = pairs.filter(|(score, ..)| score.0 > 0).collect();
    pairs.sort_unstable();
    for (_, figure, pin) in pairs {
        if own[figure].is_none() && !is_taken[pin] {
            (own[figure], is_taken[pin]) = (Some(pin), true);
        }
    }
    let with_rivals = |(figure, own): (usize, Option<usize>)| {
        let ties =
            |pin: &usize| !is_taken[*pin] && Some(score(figure, *pin)) == own.map(|it| score(figure, it));
        own.into_iter().chain(free.iter().copied().filter(ties)).map(|pin| all[pin].clone()).collect()
    };
    own.into_iter().enumerate().map(with_rivals).collect()
}

/// 0 if the pin cannot be the figure's.
fn score(now: &FigurePin, pin: &FigurePin) -> u32 {
    let entries = || now.answers.iter().flat_map(|a| pin.answers.iter().map(move |b| (a, b)));
    let has_name = entries().any(|(a, b)| a.name == b.name);
    let has_entry = entries().any(|(a, b)| a.entry == b.entry);
    let (has_chapter, has_id) = (now.chapter == pin.chapter, now.calculator == pin.calculator);
    let is_named_alike = has_id && !now.calculator.is_empty();
    let is_possible = has_entry || has_chapter && (has_name || is_named_alike) || has_name && is_named_alike;
    let evidence = [
        (has_id, 10),
        (now.prose == pin.prose, 8),
        (has_entry, 6),
        (has_chapter, 4),
        (now.asked == pin.asked, 2),
    ];
    u32::from(is_possible)
        * (1 + evidence.iter().map(|(holds, points)| u32::from(*holds) * points).sum::<u32>())
}
