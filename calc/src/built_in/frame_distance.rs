//! `frame-distance` races two kinds of runner at several frame rates. One moves by `speed × dt`, and gets equally far
//! at any rate. The other moves a fixed step each frame, and so goes twice as far at 120 fps as at 60.

use super::{BuiltIn, Controls, axis, column, computed, numbers, say, settle};
use crate::model::{Cell, Chart, Lane, Lanes, Marker, Results, Table, Words};
use crate::pacing::{Pacer, Policy};
use crate::prelude::*;

/// The frame rate that the frame-counting runner was tuned for.
const TUNED_FPS: f64 = 60.0;

pub const ENGINE: BuiltIn = BuiltIn {
    name: "frame-distance",
    compute: |calculator, values| Ok(compute(&numbers(values), &calculator.words)),
    outputs: Some(outputs),
    frames: |inputs| Run::new(inputs).frames(),
    race: Some(race),
};

pub fn describe(controls: &mut Controls) {
    controls.speed();
    controls.rate("fps", 60.0, "unit.fps", [5.0, 240.0]);
    controls.number("seconds", 1.0, "unit.s", [0.01, 60.0], Some([0.1, 3.0, 0.1]));
    controls.max_dt();
    controls.preset("struggling", &[("fps", 10.0)]);
    controls.preset("ordinary", &[("fps", 60.0)]);
    controls.preset("fast", &[("fps", 144.0)]);
    controls.output("dt", "unit.s", 0);
    controls.output("per_frame", "unit.px", 0);
    controls.output("frames", "", 0);
    controls.output("distance", "unit.px", 1);
    controls.output("fixed_distance", "unit.px", 2);
}

#[derive(Clone, Copy)]
struct Run {
    speed: f64,
    fps: f64,
    seconds: f64,
    max_dt: f64,
}

impl Run {
    fn new(inputs: &[f64]) -> Self {
        Self { speed: inputs[0], fps: inputs[1], seconds: inputs[2], max_dt: inputs[3] }
    }

    fn dt(self) -> f64 {
        let mut pacer = Pacer::new(Policy::Reset).with_max_dt(self.max_dt);
        pacer.tick(0.0);
        pacer.tick(1000.0 / self.fps).unwrap_or_default()
    }

    fn frames(self) -> f64 {
        libm::floor(settle(self.fps * self.seconds))
    }

    fn step(self, is_fixed: bool) -> f64 {
        settle(if is_fixed { self.speed / TUNED_FPS } else { self.speed * self.dt() })
    }

    fn distance(self, is_fixed: bool) -> f64 {
        settle(self.step(is_fixed) * self.frames())
    }

    /// This run and two others, slowest first. Always three, so that the chart keeps its height.
    fn beside_others(self) -> [Self; 3] {
        let rates = match self.fps {
            30.0 | 120.0 => [30.0, 60.0, 120.0],
            ..30.0 => [self.fps, 30.0, 120.0],
            ..120.0 => [30.0, self.fps, 120.0],
            _ => [30.0, 120.0, self.fps],
        };
        rates.map(|fps| Self { fps, ..self })
    }
}

pub fn outputs(inputs: &[f64]) -> Vec<f64> {
    let run = Run::new(inputs);
    vec![run.dt(), run.step(false), run.frames(), run.distance(false), run.distance(true)]
}

fn compute(inputs: &[f64], words: &Words) -> Results {
    let run = Run::new(inputs);
    let pace = settle(run.dt() * run.fps);
    let verdict = if pace < 1.0 {
        say(words, "slowed", &[1.0 / run.max_dt, pace * 100.0])
    } else if run.fps == TUNED_FPS && run.distance(true) > 0.0 {
        let [slow, _, fast] = run.beside_others();
        say(words, "tuned", &[run.distance(false), slow.distance(true), fast.distance(true)])
    } else {
        say(words, "steady", &[run.fps, run.distance(false), run.distance(true)])
    };
    let charts = vec![race(inputs, words, 1.0).0];
    Results { outputs: computed(&outputs(inputs)), verdict, charts, tables: vec![table(run, words)] }
}

pub fn race(inputs: &[f64], words: &Words, progress: f64) -> (Chart, f64) {
    let yours = Run::new(inputs);
    let goal = yours.speed * yours.seconds;
    let (mut lanes, mut farthest) = (Vec::new(), goal);
    for (is_fixed, group, series) in [(true, "fixed_group", 2), (false, "timed_group", 1)] {
        for (index, run) in yours.beside_others().into_iter().enumerate() {
            let so_far = Run { seconds: run.seconds * progress, ..run };
            let step = run.step(is_fixed);
            farthest = farthest.max(run.distance(is_fixed));
            lanes.push(Lane {
                group: if index == 0 { say(words, group, &[step]) } else { String::new() },
                label: say(words, if run.fps == yours.fps { "your_lane" } else { "lane" }, &[run.fps]),
                note: say(words, "lane_note", &[so_far.frames(), step, so_far.distance(is_fixed)]),
                series,
                ticks: (1..=so_far.frames() as u32).map(|frame| f64::from(frame) * step).collect(),
                skipped: Vec::new(),
                runner: Some(so_far.distance(is_fixed)),
            });
        }
    }
    let lanes = Lanes {
        title: say(words, "chart", &[yours.seconds * progress]),
        x: axis(words, "distance", "unit.px", Some(0.0), Some(if farthest > 0.0 { farthest } else { 1.0 })),
        lanes,
        goal: Some(Marker { label: say(words, "goal", &[goal]), x: Some(goal), ..Marker::default() }),
    };
    (Chart::Lanes(lanes), yours.seconds)
}

fn table(yours: Run, words: &Words) -> Table {
    let runs = yours.beside_others();
    let row = |run: Run| {
        [run.fps, run.dt(), run.step(false), run.frames(), run.distance(false), run.distance(true)]
            .map(Cell::Number)
            .into()
    };
    let columns = [
        ("fps", "unit.fps"),
        ("dt", "unit.s"),
        ("per_frame", "unit.px"),
        ("frames", ""),
        ("distance", "unit.px"),
        ("fixed_distance", "unit.px"),
    ];
    Table {
        title: words.get("table").into(),
        columns: columns.iter().map(|(name, unit)| column(words, name, unit)).collect(),
        rows: runs.map(row).into(),
        current: runs.iter().position(|run| run.fps == yours.fps),
        is_folded: true,
    }
}
