//! What every kind of chart shares: its size, its plain shapes, and its horizontal axis.

use super::scale::Scale;
use crate::prelude::*;
use crate::render::html::{put, when};

/// Labels are laid out for these two widths of the drawing area, in pixels, and each layout holds for
/// any greater width. `charts.css` shows one or the other.
pub const NARROW: f64 = 240.0;

pub const WIDE: f64 = 480.0;

/// The width of the inner `<svg>`'s own coordinates.
pub const PATH_WIDTH: f64 = 1000.0;

pub const HEIGHT: f64 = 240.0;

/// A place in the drawing area: a fraction across, and pixels down.
pub type Spot = [f64; 2];

/// Classes, and that of a series' colour.
pub fn coloured(class: &str, series: u8) -> String {
    let mut classes = String::new();
    put!(&mut classes, "{} calc-s{}", class, series);
    classes
}

/// Like the two shapes below, it is placed in percent across and in pixels down.
pub fn draw_text(html: &mut String, class: &str, [x, y]: [f64; 2], anchor: &str, text: &str) {
    put!(html, "<text class='{}' x='{}%' y='{}' text-anchor='{}'>{}</text>", class, x, y, anchor, text);
}

pub fn draw_line(html: &mut String, class: &str, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) {
    put!(html, "<line class='{}' x1='{}%' x2='{}%' y1='{}' y2='{}'/>", class, x1, x2, y1, y2);
}

pub fn draw_point(html: &mut String, series: u8, [x, y]: [f64; 2], radius: f64) {
    put!(html, "<circle class='calc-point calc-s{}' cx='{}%' cy='{}' r='{}'/>", series, x, y, radius);
}

/// Opens the inner `<svg>`. With `clips`, what leaves the drawing area by more than a stroke is cut off.
pub fn open_paths(html: &mut String, height: f64, clips: bool) {
    let class = when(clips, " calc-clip");
    put!(html, "<svg class='calc-paths{}' y='-2' width='100%' height='{}'", class, height + 4.0);
    put!(html, " viewBox='0 -2 {} {}' preserveAspectRatio='none'>", PATH_WIDTH, height + 4.0);
}

/// The x axis along `y`. A narrow chart labels every other tick, if they would crowd.
pub fn draw_x_axis(html: &mut String, x: &Scale, y: f64) {
    draw_line(html, "calc-baseline", [0.0, y], [100.0, y]);
    let ticks = x.ticks();
    let longest = ticks.iter().map(|(_, text)| text_width(text)).fold(0.0, f64::max);
    let is_crowded = (longest + 14.0) * ticks.len() as f64 > NARROW;
    let first = x.first_major(&ticks);
    for (index, (value, text)) in ticks.iter().enumerate() {
        let at = x.percent(*value);
        draw_line(html, "calc-baseline", [at, y], [at, y + 4.0]);
        let class = if is_crowded && index % 2 != first { "calc-tick calc-wide" } else { "calc-tick" };
        draw_text(html, class, [at, y + 18.0], "middle", text);
    }
}

/// A guess at the width of a label, on the generous side. Scripts from CJK on are a full em wide.
pub fn text_width(text: &str) -> f64 {
    text.chars().map(|character| if character >= '\u{2E80}' { 12.5 } else { 6.8 }).sum()
}
