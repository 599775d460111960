//! Draws lanes: rows of ticks over one axis, such as the callbacks that were drawn and skipped, each with its name
//! and its result.

use super::scale::Scale;
use super::{NARROW, PATH_WIDTH, WIDE, draw_x_axis, open_paths, text_width};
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
        let alignment = if at < 25.0 {
            "start"
        } else if at > 75.0 {
            "end"
        } else {
            "middle"
        };
        put!(html, "<line class='calc-rule calc-s0' x1='{}%' x2='{}%' y1='14' y2='{}'/>", at, at, height);
        put!(
            html,
            "<text class='calc-label calc-s0' x='{}%' y='9' text-anchor='{}'>{}</text>",
            at,
            alignment,
            *label
        );
        top += GOAL_HEIGHT;
    }
    for lane in &lanes.lanes {
        let mut y = top;
        if !lane.group.is_empty() {
            put!(
                html,
                "<text class='calc-label calc-group calc-s{}' y='{}'>{}</text>",
                lane.series,
                y + 19.0,
                lane.group
            );
            y += GROUP_HEIGHT;
        }
        put!(html, "<text class='calc-label calc-name' y='{}'>{}</text>", y + 12.0, lane.label);
        put!(
            html,
            "<text class='calc-label calc-s{}' x='100%' y='{}' text-anchor='end'>{}</text>",
            lane.series,
            y + 12.0,
            lane.note
        );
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
    put!(html, "<line class='calc-grid' x2='100%' y1='{}' y2='{}'/>", y, y);
    put!(html, "<rect class='calc-trail' y='{}' width='{}%' height='10'/>", y - 5.0, runner);
    let pixels_apart = lane.ticks.first().map_or(0.0, |step| x.fraction(*step) * NARROW);
    marks(
        html,
        if pixels_apart < 3.0 { "calc-frames calc-dense" } else { "calc-frames" },
        &lane.ticks,
        x,
        y - 5.0,
        [0.0, 10.0],
    );
    put!(html, "<circle class='calc-point' cx='{}%' cy='{}' r='6.5'/>", runner, y);
}

fn strip(html: &mut String, lane: &Lane, x: &Scale, y: f64) {
    let is_crowded = lane.ticks.len() + lane.skipped.len() > 36;
    put!(html, "<line class='calc-grid' x2='100%' y1='{}' y2='{}'/>", y, y);
    marks(
        html,
        if is_crowded { "calc-dots calc-s0 calc-small" } else { "calc-dots calc-s0" },
        &lane.skipped,
        x,
        y,
        [0.01, 0.0],
    );
    marks(
        html,
        if lane.series == 0 { "calc-frames" } else { "calc-bars" },
        &lane.ticks,
        x,
        y - 9.0,
        [0.0, 18.0],
    );
    let gaps =
        || lane.ticks.windows(2).map(|pair| (pair[0], pair[1], number::format(pair[1] - pair[0], Some(1))));
    let all_fit = |width: f64| {
        gaps().all(|(from, to, text)| (x.fraction(to) - x.fraction(from)) * width >= text_width(&text) - 2.0)
    };
    if all_fit(WIDE) {
        put!(html, "<g class='{}'>", when(!all_fit(NARROW), "calc-wide"));
        for (from, to, text) in gaps() {
            put!(
                html,
                "<text class='calc-tick' x='{}%' y='{}' text-anchor='middle'>{}</text>",
                x.percent((from + to) / 2.0),
                y + 21.0,
                text
            );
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
