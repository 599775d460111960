//! `frame-skip` shows which callbacks [`crate::pacing::Policy::Throttle`] draws, once it knows the display's rate. At
//! 144 Hz with a target of 60 fps it draws every second one, which makes 72 fps.

use super::{BuiltIn, Controls, axis, column, computed, numbers, say, settle};
use crate::model::{
    Band, Cell, Chart, Lane, Lanes, Line, Marker, Output, Plot, Results, Stroke, Table, Words,
};
use crate::pacing::refreshes_per_frame;
use crate::prelude::*;

const COMMON_DISPLAYS: [f64; 4] = [60.0, 90.0, 120.0, 144.0];
const CURVE_HZ: [f64; 2] = [30.0, 250.0];

pub const ENGINE: BuiltIn = BuiltIn {
    name: "frame-skip",
    compute: |calculator, values| Ok(compute(&numbers(values), &calculator.words)),
    outputs: Some(outputs),
    frames: |_| 0.0,
    race: None,
};

pub fn describe(controls: &mut Controls) {
    controls.rate("hz", 144.0, "unit.hz", CURVE_HZ);
    controls.rate("target_fps", 60.0, "unit.fps", [15.0, 120.0]);
    controls.preset("ordinary", &[("hz", 60.0), ("target_fps", 60.0)]);
    controls.preset("double", &[("hz", 120.0), ("target_fps", 60.0)]);
    controls.preset("dip", &[("hz", 112.0), ("target_fps", 60.0)]);
    controls.preset("title", &[("hz", 144.0), ("target_fps", 30.0)]);
    controls.output("every", "", 0);
    controls.output("fps", "unit.fps", 1);
    controls.output("interval", "unit.ms", 0);
}

fn every(hz: f64, target: f64) -> f64 {
    refreshes_per_frame(1000.0 / hz, target).into()
}

pub fn outputs(inputs: &[f64]) -> Vec<f64> {
    let (hz, every) = (inputs[0], every(inputs[0], inputs[1]));
    vec![every, hz / every, 1000.0 * every / hz]
}

fn compute(inputs: &[f64], words: &Words) -> Results {
    let (hz, target) = (inputs[0], inputs[1]);
    let every = every(hz, target);
    let key = match () {
        () if hz < target => "slow_display",
        () if settle(hz / every) < target => "under",
        () if every == 1.0 => "draws_all",
        () => "draws_some",
    };
    Results {
        outputs: computed(&outputs(inputs)),
        verdict: say(words, key, &[hz, every, hz / every, target]),
        charts: vec![strip(hz, target, words), curve(hz, target, words)],
        tables: vec![table(hz, target, words)],
    }
}

/// How many milliseconds the chart of callbacks covers: six frames at the target rate, or three refreshes if that is
/// longer.
pub(super) fn strip_ms(hz: f64, target: f64) -> f64 {
    (6000.0 / target).max(3000.0 / hz)
}

fn strip(hz: f64, target: f64, words: &Words) -> Chart {
    let (length, every) = (strip_ms(hz, target), every(hz, target));
    let times = |is_wanted: &dyn Fn(u32) -> bool| {
        let callbacks = (0..=(length * hz / 1000.0 + 1e-9) as u32).filter(|index| is_wanted(*index));
        callbacks.map(|index| f64::from(index) * 1000.0 / hz).collect()
    };
    let offered = Lane {
        label: words.get("offered").into(),
        note: say(words, "offered_note", &[hz]),
        ticks: times(&|_| true),
        ..Lane::default()
    };
    let drawn = Lane {
        label: words.get("drawn").into(),
        note: say(words, if every == 1.0 { "drawn_all_note" } else { "drawn_note" }, &[every, hz / every]),
        series: 1,
        ticks: times(&|index| index % every as u32 == 0),
        skipped: times(&|index| index % every as u32 != 0),
        ..Lane::default()
    };
    let x = axis(words, "time", "unit.ms", Some(0.0), Some(length));
    Chart::Lanes(Lanes { title: words.get("strip").into(), x, lanes: vec![offered, drawn], goal: None })
}

fn curve(hz: f64, target: f64, words: &Words) -> Chart {
    let (from, to) = (CURVE_HZ[0].min(libm::floor(hz)), CURVE_HZ[1].max(libm::ceil(hz)));
    let points: Vec<[f64; 2]> =
        (from as u32..=to as u32).map(f64::from).map(|hz| [hz, hz / every(hz, target)]).collect();
    let mut dips: Vec<Band> = Vec::new();
    for &[hz, _] in points.iter().filter(|[hz, fps]| *hz > target && *fps < target) {
        match dips.last_mut() {
            Some(dip) if dip.to == hz => dip.to += 1.0,
            _ => dips.push(Band { from: hz, to: hz + 1.0, ..Band::default() }),
        }
    }
    if let Some(dip) = dips.last_mut() {
        dip.label = words.get("dip").into();
    }
    let fps = hz / every(hz, target);
    Chart::Plot(Plot {
        x: axis(words, "refresh_rate", "unit.hz", Some(from), Some(to)),
        y: axis(words, "frame_rate", "unit.fps", None, None),
        lines: vec![Line { label: String::new(), series: 1, stroke: Stroke::Solid, points }],
        bands: dips,
        markers: vec![
            Marker { label: say(words, "here", &[hz, fps]), series: 1, x: Some(hz), y: Some(fps) },
            Marker { label: say(words, "target", &[target]), series: 0, x: None, y: Some(target) },
        ],
        ..Plot::default()
    })
}

/// The frame rates on common displays, at the target and at half of it, which a title screen aims for.
fn table(hz: f64, target: f64, words: &Words) -> Table {
    let mut displays = COMMON_DISPLAYS.to_vec();
    let current = displays.partition_point(|display| *display < hz);
    if displays.get(current) != Some(&hz) {
        displays.insert(current, hz);
    }
    let row = |&hz: &f64| {
        let (full, half) = (every(hz, target), every(hz, target / 2.0));
        [hz, full, hz / full, half, hz / half].map(Cell::Number).into()
    };
    let aiming = |name: &str, key, target| Output {
        name: name.into(),
        label: say(words, key, &[target]),
        ..Output::default()
    };
    let columns = vec![
        column(words, "hz", "unit.hz"),
        aiming("every", "column.every", target),
        aiming("fps", "column.fps", target),
        aiming("half_every", "column.every", target / 2.0),
        aiming("half_fps", "column.fps", target / 2.0),
    ];
    let rows = displays.iter().map(row).collect();
    Table { title: words.get("table").into(), columns, rows, current: Some(current), is_folded: false }
}
