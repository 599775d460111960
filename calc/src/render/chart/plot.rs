//! Draws a plot as SVG: its grid, bands, lines, markers and labels.

use super::axis::{
    HEIGHT, NARROW, PATH_WIDTH, Spot, WIDE, coloured, draw_line, draw_point, draw_x_axis, open_paths,
};
use super::labels::Layout;
use super::names;
use super::scale::{self, Scale};
use crate::included::FULL_CHARTS;
use crate::model::{Band, Line, Marker, Plot, Stroke};
use crate::prelude::*;
use crate::render::html::{put, when};

/// More dots than this are drawn small.
const FEW_DOTS: usize = 40;

/// A plot's two axes, which turn its values into places in the drawing area.
pub struct Frame<'a> {
    pub x: &'a Scale,
    pub y: Scale,
}

impl Frame<'_> {
    /// Where a point is drawn. One that lies very far outside is moved nearer, so that its coordinates stay short.
    pub fn spot(&self, [x, y]: [f64; 2]) -> Option<Spot> {
        let (across, up) = (self.x.fraction(x), self.y.fraction(y));
        let near = |fraction: f64| fraction.clamp(-100.0, 100.0);
        (across.is_finite() && up.is_finite()).then(|| [near(across), (1.0 - near(up)) * HEIGHT])
    }

    pub fn holds(&self, [x, y]: [f64; 2]) -> bool {
        self.x.holds(x) && self.y.holds(y)
    }

    fn down(&self, y: f64) -> f64 {
        (1.0 - self.y.percent(y) / 100.0) * HEIGHT
    }

    /// The straight pieces of a line. A dot is a piece of no length.
    fn pieces(&self, line: &Line) -> Vec<[Spot; 2]> {
        let (mut pieces, mut previous) = (Vec::new(), None::<Spot>);
        for spot in line.points.iter().map(|point| self.spot(*point)) {
            match (line.stroke, previous, spot) {
                (_, _, None) => {}
                (Stroke::Stems | Stroke::Bars, _, Some(to)) => pieces.push([[to[0], self.down(0.0)], to]),
                (Stroke::Dots, _, Some(to)) | (_, None, Some(to)) => pieces.push([to, to]),
                (Stroke::Steps, Some(from), Some(to)) => {
                    pieces.extend([[from, [to[0], from[1]]], [[to[0], from[1]], to]])
                }
                (_, Some(from), Some(to)) => pieces.push([from, to]),
            }
            previous = spot;
        }
        pieces
    }

    /// From where to where a marker runs, if it is in view.
    fn extent(&self, marker: &Marker) -> Option<[Spot; 2]> {
        let across =
            marker.x.map_or(Some([0.0, 1.0]), |x| self.x.holds(x).then(|| [self.x.fraction(x); 2]))?;
        let down = marker.y.map_or(Some([HEIGHT, 0.0]), |y| self.y.holds(y).then(|| [self.down(y); 2]))?;
        Some([[across[0], down[0]], [across[1], down[1]]])
    }

    /// The top left and bottom right corners of a band.
    fn corners(&self, band: &Band) -> [Spot; 2] {
        let (low, high) = (band.from.min(band.to), band.from.max(band.to));
        if band.is_on_y {
            [[0.0, self.down(high)], [1.0, self.down(low)]]
        } else {
            [[self.x.percent(low) / 100.0, 0.0], [self.x.percent(high) / 100.0, HEIGHT]]
        }
    }
}

pub fn draw(html: &mut String, plot: &Plot, x: &Scale) {
    let frame = Frame { x, y: scale::up(plot) };
    let class = when(!plot.handles.is_empty(), "calc-gripped");
    put!(html, "<svg class='{}' width='100%' height='{}' aria-hidden='true'>", class, HEIGHT);
    for (index, band) in plot.bands.iter().enumerate() {
        let [[left, top], [right, bottom]] = frame.corners(band);
        let paler = when(index > 0 && plot.bands[index - 1].to == band.from, " calc-paler");
        put!(html, "<rect class='calc-band{}' x='{}%' y='{}'", paler, left * 100.0, top);
        put!(html, " width='{}%' height='{}'/>", (right - left) * 100.0, bottom - top);
    }
    for (value, text) in frame.y.ticks() {
        let y = frame.down(value);
        draw_line(html, "calc-grid", [0.0, y], [100.0, y]);
        put!(html, "<text class='calc-tick' x='-7' y='{}' text-anchor='end'>{}</text>", y + 4.0, text);
    }
    if FULL_CHARTS && !plot.x.names.is_empty() {
        names::draw(html, &plot.x.names, x);
    } else {
        draw_x_axis(html, x, HEIGHT);
    }
    for at in plot.handles.iter().map(|handle| x.percent(handle.x)) {
        draw_line(html, "calc-baseline", [at, 0.0], [at, HEIGHT]);
    }
    let markers: Vec<_> =
        plot.markers.iter().filter_map(|marker| Some((marker, frame.extent(marker)?))).collect();
    for (marker, [from, to]) in markers.iter().filter(|(_, [from, to])| from != to) {
        let class = coloured("calc-rule", marker.series);
        draw_line(html, &class, [from[0] * 100.0, from[1]], [to[0] * 100.0, to[1]]);
    }
    let pieces: Vec<_> = plot.lines.iter().map(|line| frame.pieces(line)).collect();
    open_paths(html, HEIGHT, true);
    bars(html, plot, &pieces, x);
    plot.lines.iter().zip(&pieces).for_each(|(line, pieces)| stroke(html, line, pieces));
    put!(html, "</svg>");
    open_paths(html, HEIGHT, false);
    plot.lines.iter().for_each(|line| dots(html, line, &frame));
    put!(html, "</svg>");
    for (marker, [at, _]) in markers.iter().filter(|(_, [from, to])| from == to) {
        draw_point(html, marker.series, [at[0] * 100.0, at[1]], 5.0);
    }
    for (class, width) in [("calc-narrow", NARROW), ("calc-wide", WIDE)] {
        let mut layout = Layout::new(width);
        pieces.iter().enumerate().for_each(|(index, pieces)| layout.occupy(index, pieces));
        markers
            .iter()
            .enumerate()
            .for_each(|(index, (_, extent))| layout.occupy(pieces.len() + index, &[*extent]));
        put!(html, "<g class='{}'>", class);
        let is_labelled =
            FULL_CHARTS && (names::has_key(plot) || names::write_heights(html, plot, &pieces, width));
        plot.bands.iter().for_each(|band| layout.label_band(html, &band.label, frame.corners(band)));
        for (index, (marker, extent)) in markers.iter().enumerate() {
            layout.label(html, &marker.label, marker.series, pieces.len() + index, &[*extent]);
        }
        for (index, (line, pieces)) in plot.lines.iter().zip(&pieces).enumerate() {
            if !is_labelled {
                layout.label(html, &line.label, line.series, index, pieces);
            }
        }
        put!(html, "</g>");
    }
    put!(html, "</svg>");
}

/// Where several lines have bars, they stand side by side.
fn bars(html: &mut String, plot: &Plot, pieces: &[Vec<[Spot; 2]>], x: &Scale) {
    let Some(room) = scale::bar_room(plot, x) else { return };
    let barred = || plot.lines.iter().zip(pieces).filter(|(line, _)| line.stroke == Stroke::Bars);
    let together = 0.8 * room * PATH_WIDTH;
    let width = together / barred().count() as f64;
    for (index, (line, pieces)) in barred().enumerate() {
        put!(html, "<path class='calc-columns calc-s{}' d='", line.series);
        for [[across, foot], [_, top]] in pieces {
            let left = across * PATH_WIDTH - together / 2.0 + index as f64 * width;
            put!(html, "M{} {}V{}h{}V{}z", left, *foot, *top, width, *foot);
        }
        put!(html, "'/>");
    }
}

fn stroke(html: &mut String, line: &Line, pieces: &[[Spot; 2]]) {
    let class = match line.stroke {
        Stroke::Dots | Stroke::Bars => return,
        Stroke::Solid | Stroke::Steps => "",
        Stroke::Dashed if line.series.is_multiple_of(2) => " calc-dashed",
        Stroke::Dashed => " calc-dashed calc-dotted",
        Stroke::JoinedDots | Stroke::Stems => " calc-thin",
    };
    put!(html, "<path class='calc-line calc-s{}{}' d='", line.series, class);
    let mut pen = None;
    for (index, &[from, to]) in pieces.iter().enumerate() {
        if pen != Some(from) {
            put!(html, "M{} {}", from[0] * PATH_WIDTH, from[1]);
        }
        pen = Some(to);
        // A point in the middle of a straight run adds only bytes.
        let runs_on = pieces.get(index + 1).is_some_and(|&[start, next]| {
            let (here, there) = ([to[0] - from[0], to[1] - from[1]], [next[0] - to[0], next[1] - to[1]]);
            start == to && here[0] * there[0] > 0.0 && (here[1] / here[0] - there[1] / there[0]).abs() < 1e-6
        });
        if !runs_on {
            put!(html, "L{} {}", to[0] * PATH_WIDTH, to[1]);
        }
    }
    put!(html, "'/>");
}

/// A dot is a stroke of no length with a round cap, which stays round when the path is stretched.
fn dots(html: &mut String, line: &Line, frame: &Frame) {
    if FULL_CHARTS && matches!(line.stroke, Stroke::Dots | Stroke::JoinedDots | Stroke::Stems) {
        let small = when(line.points.len() > FEW_DOTS, " calc-small");
        put!(html, "<path class='calc-dots calc-s{}{}' d='", line.series, small);
        for [x, y] in
            line.points.iter().filter(|point| frame.holds(**point)).filter_map(|point| frame.spot(*point))
        {
            put!(html, "M{} {}h.01", x * PATH_WIDTH, y);
        }
        put!(html, "'/>");
    }
}
