//! Draws lanes: rows of ticks over one axis, such as the callbacks that were drawn and skipped, each with its name
//! and its result.

use super::axis::{
    NARROW, PATH_WIDTH, WIDE, coloured, draw_line, draw_point, draw_text, draw_x_axis, open_paths, text_width,
};
use super::scale::Scale;
use crate::model::{Lane, Lanes, Marker};
use crate::number;
use crate::prelude::*;
use crate::render::html::{put, when};

const GOAL_HEIGHT: f64 = 14.0;
const GROUP_HEIGHT: f64 = 26.0;
const RUNNER_LANE_HEIGHT: f64 = 38.0;
const STRIP_HEIGHT: f64 = 64.0;
/// Past this many, ticks are a solid bar at any width, and only some are written.
const MOST_TICKS: usize = 400;

fn lane_height(lane: &Lane) -> f64 {
    let group = if lane.group.is_empty() { 0.0 } else { GROUP_HEIGHT };
    group + if lane.runner.is_some() { RUNNER_LANE_HEIGHT } else { STRIP_HEIGHT }
}

pub fn height(lanes: &Lanes) -> f64 {
    lanes.lanes.iter().map(lane_height).sum::<f64>() + if lanes.goal.is_some() { GOAL_HEIGHT } else { 0.0 }
}

pub fn draw(html: &mut String, lanes: &Lanes, x: &Scale) {
    let height = height(lanes);
    put!(html, "<svg width='100%' height='{}' aria-hidden='true'>", height);
    draw_x_axis(html, x, height);
    let mut top = 0.0;
    if let Some(Marker { label, x: Some(goal), .. }) = &lanes.goal {
        let at = x.percent(*goal);
        let alignment = ["start", "middle", "end"][usize::from(at >= 25.0) + usize::from(at > 75.0)];
        draw_line(html, "calc-rule calc-s0", [at, 14.0], [at, height]);
        draw_text(html, "calc-label calc-s0", [at, 9.0], alignment, label);
        top += GOAL_HEIGHT;
    }
    for lane in &lanes.lanes {
        let mut y = top;
        if !lane.group.is_empty() {
            draw_text(
                html,
                &coloured("calc-label calc-group", lane.series),
                [0.0, y + 19.0],
                "start",
                &lane.group,
            );
            y += GROUP_HEIGHT;
        }
        draw_text(html, "calc-label calc-name", [0.0, y + 12.0], "start", &lane.label);
        draw_text(html, &coloured("calc-label", lane.series), [100.0, y + 12.0], "end", &lane.note);
        put!(html, "<g class='calc-s{}'>", lane.series);
        match lane.runner {
            Some(runner) => run(html, lane, x, x.percent(runner), y + 24.0),
            None => strip(html, lane, x, y + 31.0),
        }
        put!(html, "</g>");
        top += lane_height(lane);
    }
    put!(html, "</svg>");
}

fn run(html: &mut String, lane: &Lane, x: &Scale, runner: f64, y: f64) {
    draw_line(html, "calc-grid", [0.0, y], [100.0, y]);
    put!(html, "<rect class='calc-trail' y='{}' width='{}%' height='10'/>", y - 5.0, runner);
    let pixels_apart = lane.ticks.first().map_or(0.0, |step| x.fraction(*step) * NARROW);
    let class = if pixels_apart < 3.0 { "calc-frames calc-dense" } else { "calc-frames" };
    marks(html, class, &lane.ticks, x, y - 5.0, [0.0, 10.0]);
    draw_point(html, lane.series, [runner, y], 6.5);
}

fn strip(html: &mut String, lane: &Lane, x: &Scale, y: f64) {
    let is_crowded = lane.ticks.len() + lane.skipped.len() > 36;
    draw_line(html, "calc-grid", [0.0, y], [100.0, y]);
    let dots = if is_crowded { "calc-dots calc-s0 calc-small" } else { "calc-dots calc-s0" };
    marks(html, dots, &lane.skipped, x, y, [0.01, 0.0]);
    let bars = if lane.series == 0 { "calc-frames" } else { "calc-bars" };
    marks(html, bars, &lane.ticks, x, y - 9.0, [0.0, 18.0]);
    let gaps =
        || lane.ticks.windows(2).map(|pair| (pair[0], pair[1], number::format(pair[1] - pair[0], Some(1))));
    let all_fit = |width: f64| {
        gaps().all(|(from, to, text)| (x.fraction(to) - x.fraction(from)) * width >= text_width(&text) - 2.0)
    };
    if all_fit(WIDE) {
        put!(html, "<g class='{}'>", when(!all_fit(NARROW), "calc-wide"));
        for (from, to, text) in gaps() {
            draw_text(html, "calc-tick", [x.percent((from + to) / 2.0), y + 21.0], "middle", &text);
        }
        put!(html, "</g>");
    }
}

/// One path with a stroke at each value, which runs `across` and `down`. It moves from one to the next by their
/// distance, which repeats and so compresses well.
fn marks(html: &mut String, class: &str, values: &[f64], x: &Scale, y: f64, [across, down]: [f64; 2]) {
    // Any height will do: the inner coordinates are pixels down, and nothing is clipped.
    open_paths(html, 1.0, false);
    put!(html, "<path class='{}' d='", class);
    let mut previous = None;
    for value in values.iter().step_by(values.len() / MOST_TICKS + 1) {
        // Rounded first, so that the moves add up exactly.
        let at = libm::round(x.fraction(*value) * PATH_WIDTH * 100.0) / 100.0;
        match previous.replace(at) {
            None => put!(html, "M{} {}", at, y),
            Some(previous) => put!(html, "m{} {}", at - previous - across, 0.0 - down),
        }
        put!(html, "l{} {}", across, down);
    }
    put!(html, "'/></svg>");
}
