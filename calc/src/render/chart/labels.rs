//! Writes each line's name beside it on the plot, so that the plot needs no legend.
//!
//! The drawing area is cut into small cells, and each records which lines cross it. A label tries places along its
//! line, and takes the one where it covers least and is least easily taken for another line's.

use super::axis::{HEIGHT, Spot, coloured, draw_line, draw_text, text_width};
use crate::prelude::*;
use crate::render::html::put;

const CELL: f64 = 6.0;
const ROWS: usize = (HEIGHT / CELL) as usize + 1;
const TEXT_HEIGHT: f64 = 13.0;
/// Marks a cell under a label. Each lower bit stands for a line or a marker.
const LABEL: u32 = 1 << 31;
/// How many places along a line are tried.
const TRIES: usize = 24;
/// How far above its line a label may stand, in pixels, and what that costs.
const RISES: [(f64, f64); 9] = [
    (13.0, 0.0),
    (-13.0, 0.5),
    (0.0, 1.0),
    (20.0, 4.0),
    (-20.0, 4.5),
    (34.0, 9.0),
    (-34.0, 9.5),
    (50.0, 14.0),
    (-50.0, 14.5),
];
/// Farther than this, a thin line leads from the label to what it names.
const FAR: f64 = 24.0;
/// How much of a label's width lies before its anchor, and the SVG name for that.
const ALIGNMENTS: [(f64, &str); 3] = [(1.0, "end"), (0.0, "start"), (0.5, "middle")];

pub struct Layout {
    width: f64,
    cells: Vec<[u32; ROWS]>,
}

/// Left, top, right and bottom, in pixels.
type Area = [f64; 4];

impl Layout {
    pub fn new(width: f64) -> Self {
        Self { width, cells: vec![[0; ROWS]; (width / CELL) as usize + 1] }
    }

    /// Records where line number `owner` runs.
    pub fn occupy(&mut self, owner: usize, pieces: &[[Spot; 2]]) {
        for [x, y] in self.trail(pieces) {
            self.cells[(x / CELL) as usize][(y / CELL) as usize] |= bit(owner);
        }
    }

    /// Names a band from inside, upright where the band is too slim for level text.
    pub fn label_band(&mut self, html: &mut String, text: &str, [[left, top], [right, bottom]]: [Spot; 2]) {
        let (length, room) = (text_width(text), (right - left) * self.width);
        if text.is_empty() || room <= 0.0 {
            return;
        }
        let middle = (left + right) / 2.0;
        let x = middle * self.width;
        if room >= self.width && bottom - top < HEIGHT {
            // A level band: inside if it is tall enough, else just above, or below at the plot's top.
            let y = match top {
                _ if bottom - top >= TEXT_HEIGHT + 4.0 => top + 2.0,
                _ if top >= TEXT_HEIGHT + 2.0 => top - TEXT_HEIGHT - 2.0,
                _ => bottom + 2.0,
            };
            self.reserve([6.0, y, 6.0 + length, y + TEXT_HEIGHT]);
            put!(html, "<text class='calc-band-label' x='6' y='{}'>{}</text>", y + 11.0, text);
        } else if length + 4.0 <= room {
            self.reserve([x - length / 2.0, 5.0, x + length / 2.0, 5.0 + TEXT_HEIGHT]);
            draw_text(html, "calc-band-label", [middle * 100.0, 16.0], "middle", text);
        } else {
            self.reserve([x - TEXT_HEIGHT / 2.0, 6.0, x + TEXT_HEIGHT / 2.0, 6.0 + length]);
            draw_text(html, "calc-band-label calc-upright", [middle * 100.0, 6.0], "start", text);
        }
    }

    /// Names line number `owner`, unless none of it is in view.
    pub fn label(&mut self, html: &mut String, text: &str, series: u8, owner: usize, pieces: &[[Spot; 2]]) {
        if text.is_empty() {
            return;
        }
        let (trail, length) = (self.trail(pieces), text_width(text));
        let (mut best, mut least) = (None, f64::INFINITY);
        // From the line's end back to its start: readers look for a name at the end.
        for (attempt, &[x, y]) in trail.iter().rev().step_by(trail.len() / TRIES + 1).enumerate() {
            // Where lines run together, a name could be that of any of them.
            let doubt = if self.count([x, y, x, y], !(LABEL | bit(owner))) > 0.0 { 50.0 } else { 0.0 };
            for (before, alignment) in ALIGNMENTS {
                for (rise, detour) in RISES {
                    let aside = (0.5 - before) * if rise == 0.0 { 22.0 } else { 4.0 };
                    let (left, top) = (x + aside - before * length, y - rise - TEXT_HEIGHT / 2.0);
                    let area = [left, top, left + length, top + TEXT_HEIGHT];
                    let base = doubt + detour + attempt as f64 * 0.2;
                    let cost = if base < least { base + self.cost(area, [x, y], owner) } else { base };
                    if cost < least {
                        (best, least) = (Some((area, [x, y], aside, rise, alignment)), cost);
                    }
                }
            }
        }
        let Some((area, [x, y], aside, rise, alignment)) = best else { return };
        self.reserve(area);
        let at = x / self.width * 100.0;
        if rise.abs() > FAR {
            let edge = if rise > 0.0 { area[3] + 2.0 } else { area[1] - 1.0 };
            draw_line(html, &coloured("calc-leader", series), [at, y], [at, edge]);
        }
        put!(html, "<text class='calc-label calc-s{}' x='{}%' dx='{}'", series, at, aside);
        put!(html, " y='{}' text-anchor='{}'>{}</text>", area[3] - 2.0, alignment, text);
    }

    /// Points in view along the pieces, in pixels, about a cell apart.
    fn trail(&self, pieces: &[[Spot; 2]]) -> Vec<[f64; 2]> {
        let mut trail: Vec<[f64; 2]> = Vec::new();
        for [from, to] in pieces {
            let (across, down) = ((to[0] - from[0]) * self.width, to[1] - from[1]);
            let count = (across.abs().max(down.abs()) / CELL).min(200.0) as u8 + 1;
            for part in (0..=count).map(|step| f64::from(step) / f64::from(count)) {
                let [x, y] = [from[0] * self.width + across * part, from[1] + down * part];
                let is_new =
                    trail.last().is_none_or(|last| (last[0] - x).abs() + (last[1] - y).abs() >= CELL / 2.0);
                if is_new && (-0.5..=self.width + 0.5).contains(&x) && (-0.5..=HEIGHT + 0.5).contains(&y) {
                    trail.push([x, y]);
                }
            }
        }
        trail
    }

    /// How bad a place `area` is for a label that names the point `[x, y]`. It is worse for leaving the plot, for
    /// covering labels or lines, and for each other line that is near or that runs between it and the point.
    fn cost(&self, area @ [left, top, right, bottom]: Area, [x, y]: [f64; 2], owner: usize) -> f64 {
        let outside = (-left).max(0.0)
            + (right - self.width - 4.0).max(0.0)
            + (-top).max(0.0)
            + (bottom - HEIGHT).max(0.0);
        let around = [left - CELL, top - 1.5 * CELL, right + CELL, bottom + 1.5 * CELL];
        let others = !(LABEL | bit(owner));
        20.0 * outside
            + 30.0 * self.count(area, LABEL)
            + 6.0 * self.count(area, !LABEL)
            + 0.5 * self.count(around, others)
            + 15.0 * self.count([x, y.min(bottom), x, y.max(top)], !bit(owner))
    }

    /// Counts the cells under an area that hold any of the lines or labels in `mask`.
    fn count(&self, area: Area, mask: u32) -> f64 {
        let [columns, rows] = self.span(area);
        let column =
            |column: &[u32; ROWS]| column[rows.clone()].iter().filter(|cell| *cell & mask != 0).count();
        self.cells[columns].iter().map(column).sum::<usize>() as f64
    }

    fn reserve(&mut self, area: Area) {
        let [columns, rows] = self.span(area);
        self.cells[columns]
            .iter_mut()
            .flat_map(|column| &mut column[rows.clone()])
            .for_each(|cell| *cell |= LABEL);
    }

    /// The columns and rows of the cells under an area.
    fn span(&self, [left, top, right, bottom]: Area) -> [core::ops::Range<usize>; 2] {
        let cells = |from: f64, to: f64, count: usize| {
            ((from / CELL) as usize).min(count)..((to / CELL + 1.0) as usize).min(count)
        };
        [cells(left, right, self.cells.len()), cells(top, bottom, ROWS)]
    }
}

fn bit(owner: usize) -> u32 {
    1 << (owner % 31)
}
