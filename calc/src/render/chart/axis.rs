//! What every kind of chart shares: its widths, and its horizontal axis.

use super::super::html::{put, when};
use super::scale::Scale;
use crate::prelude::*;

/// Labels are laid out for these two widths of the drawing area, in pixels, and each layout holds for
/// any greater width. `charts.css` shows one or the other.
pub const NARROW: f64 = 240.0;

pub const WIDE: f64 = 480.0;

/// The width of the inner `<svg>`'s own coordinates.
pub const PATH_WIDTH: f64 = 1000.0;

/// Opens the inner `<svg>`. With `clips`, what leaves the drawing area by more than a stroke is cut off.
pub fn open_paths(html: &mut String, height: f64, clips: bool) {
    put!(
        html,
        "<svg class='calc-paths{}' y='-2' width='100%' height='{}'",
        when(clips, " calc-clip"),
        height + 4.0
    );
    put!(html, " viewBox='0 -2 {} {}' preserveAspectRatio='none'>", PATH_WIDTH, height + 4.0);
}

/// The x axis along `y`. A narrow chart labels every other tick, if they would crowd.
pub fn draw_x_axis(html: &mut String, x: &Scale, y: f64) {
    put!(html, "<line class='calc-baseline' x2='100%' y1='{}' y2='{}'/>", y, y);
    let ticks = x.ticks();
    let longest = ticks.iter().map(|(_, text)| text_width(text)).fold(0.0, f64::max);
    let is_crowded = (longest + 14.0) * ticks.len() as f64 > NARROW;
    let first = x.first_major(&ticks);
    for (index, (value, text)) in ticks.iter().enumerate() {
        let at = x.percent(*value);
        put!(html, "<line class='calc-baseline' x1='{}%' x2='{}%' y1='{}' y2='{}'/>", at, at, y, y + 4.0);
        let class = when(is_crowded && index % 2 != first, " calc-wide");
        put!(
            html,
            "<text class='calc-tick{}' x='{}%' y='{}' text-anchor='middle'>{}</text>",
            class,
            at,
            y + 18.0,
            *text
        );
    }
}

/// A guess at the width of a label, on the generous side. Scripts from CJK on are a full em wide.
pub fn text_width(text: &str) -> f64 {
    text.chars().map(|character| if character >= '\u{2E80}' { 12.5 } else { 6.8 }).sum()
}

pub const HEIGHT: f64 = 240.0;
/// A place in the drawing area: a fraction across, and pixels down.
pub type Spot = [f64; 2];
