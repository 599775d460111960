//! The x axis of a plot whose points have names, such as the rows of a data file. Point `i` stands at `x = i`.

use super::axis::{HEIGHT, NARROW, Spot, WIDE, draw_line, draw_text, text_width};
use super::scale::Scale;
use crate::model::{Plot, Stroke};
use crate::number;
use crate::prelude::*;
use crate::render::html::put;

/// A slanted name is cut to this many pixels. Its whole text is its tooltip.
const LONGEST: f64 = 160.0;
/// The room along the axis that a slanted name needs.
const SLANTED_ROOM: f64 = 17.0;

/// How far the names reach below the axis, beyond the room for one line, in the narrow and the wide layout.
pub fn overhang(names: &[String]) -> [f64; 2] {
    [NARROW, WIDE]
        .map(|width| if stand_level(names, width) { 0.0 } else { longest(names).min(LONGEST) * 0.8 })
}

fn longest(names: &[String]) -> f64 {
    names.iter().map(|name| text_width(name)).fold(0.0, f64::max)
}

fn stand_level(names: &[String], width: f64) -> bool {
    (longest(names) + 4.0) * names.len() as f64 <= width
}

/// Several sets of named bars leave no room for labels among them, so those stand above the plot.
pub fn has_key(plot: &Plot) -> bool {
    !plot.x.names.is_empty()
        && plot.lines.len() > 1
        && plot.lines.iter().all(|line| line.stroke == Stroke::Bars)
}

pub fn write_key(html: &mut String, plot: &Plot) {
    put!(html, "<p class='calc-key'>");
    plot.lines
        .iter()
        .for_each(|line| put!(html, "<span class='calc-s{}'>{}</span> ", line.series, line.label));
    put!(html, "</p>");
}

/// Writes each bar's height above it, if the plot is one set of named bars and the numbers fit. The axis names that
/// set, so it then needs no label.
pub fn write_heights(html: &mut String, plot: &Plot, pieces: &[Vec<[Spot; 2]>], width: f64) -> bool {
    let ([line], [bars]) = (&plot.lines[..], pieces) else { return false };
    let heights = line.points.iter().filter(|[_, y]| y.is_finite()).map(|[_, y]| number::grouped(*y, None));
    if line.stroke != Stroke::Bars || plot.x.names.len() != line.points.len() {
        return false;
    }
    let heights: Vec<_> = heights.collect();
    if heights.len() == bars.len() && (longest(&heights) + 2.0) * line.points.len() as f64 <= width {
        for ([[across, foot], [_, top]], text) in bars.iter().zip(heights) {
            let y = top.min(*foot).max(0.0) - 4.0;
            draw_text(html, "calc-tick", [across * 100.0, y], "middle", &text);
        }
    }
    line.label == plot.y.label
}

/// Names that would crowd are slanted, and if there are very many, only some are written.
pub fn draw(html: &mut String, names: &[String], x: &Scale) {
    draw_line(html, "calc-baseline", [0.0, HEIGHT], [100.0, HEIGHT]);
    for (class, width) in [("calc-narrow", NARROW), ("calc-wide", WIDE)] {
        let is_level = stand_level(names, width);
        let every = if is_level { 1 } else { libm::ceil(names.len() as f64 * SLANTED_ROOM / width) as usize };
        put!(html, "<g class='{}'>", class);
        for (index, name) in names.iter().enumerate().step_by(every.max(1)) {
            let at = x.percent(index as f64);
            put!(html, "<svg x='{}%' y='{}' overflow='visible'><text class='calc-tick'", at, HEIGHT);
            if is_level {
                put!(html, " y='18' text-anchor='middle'>{}</text></svg>", *name);
                continue;
            }
            let mut short = String::new();
            for character in name.chars() {
                if text_width(&short) > LONGEST - 14.0 {
                    short.push('…');
                    break;
                }
                short.push(character);
            }
            put!(html, " transform='translate(4 12)rotate(-60)' text-anchor='end'>{}", short);
            if short != *name {
                put!(html, "<title>{}</title>", *name);
            }
            put!(html, "</text></svg>");
        }
        put!(html, "</g>");
    }
}
