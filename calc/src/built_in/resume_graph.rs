//! `resume-graph` shows what happens to a game's time when its tab is hidden for a while. It plots three loops: one
//! that takes the whole absence as a step, one that limits its step, and one that pauses.

use super::{BuiltIn, Controls, axis, column, computed, numbers, say, settle};
use crate::model::{Band, Calculator, Cell, Chart, Handle, Line, Plot, Problem, Results, Stroke, Table};
use crate::number;
use crate::pacing::{Pacer, Policy};
use crate::prelude::*;

/// The first inputs are moments, each no later than the next: hidden, shown, resumed and the end.
const MOMENTS: usize = 4;

pub const ENGINE: BuiltIn = BuiltIn {
    name: "resume-graph",
    compute: |calculator, values| compute(&numbers(values), calculator),
    outputs: None,
    // `total` times `fps`.
    frames: |inputs| inputs[3] * inputs[5],
    race: None,
};

pub fn describe(controls: &mut Controls) {
    for (name, default) in [("hide_at", 2.0), ("show_at", 7.0), ("resume_at", 8.0)] {
        controls.number(name, default, "unit.s", [0.0, 3600.0], None);
    }
    controls.number("total", 10.0, "unit.s", [0.1, 3600.0], None);
    controls.speed();
    controls.rate("fps", 60.0, "unit.fps", [5.0, 240.0]);
    controls.max_dt();
    controls.preset("glance", &[("hide_at", 4.0), ("show_at", 5.0), ("resume_at", 5.5), ("total", 10.0)]);
    controls.preset("long", &[("hide_at", 4.0), ("show_at", 24.0), ("resume_at", 26.0), ("total", 30.0)]);
    controls.output("game_time", "unit.s", 1);
    controls.output("position", "unit.px", 1);
    controls.output("clamped_time", "unit.s", 3);
    controls.output("unclamped_time", "unit.s", 2);
}

/// A game loop that is fed made-up timestamps.
struct Game {
    pacer: Pacer,
    fps: f64,
    time: f64,
    /// The first step after play last began. It is the jump that the player sees on coming back.
    first_step: f64,
    /// `[real time, game time]` wherever the line bends.
    points: Vec<[f64; 2]>,
}

impl Game {
    /// Calls back at `from`, at every frame after it, and at `to`.
    fn play(&mut self, from: f64, to: f64) {
        self.points.push([from, self.time]);
        let before = self.time;
        self.call_back(from);
        self.first_step = self.time - before;
        self.points.push([from, self.time]);
        for frame in 1..libm::ceil(settle((to - from) * self.fps)) as u32 {
            self.call_back(from + f64::from(frame) / self.fps);
        }
        self.call_back(to);
        self.time = settle(self.time);
        self.points.push([to, self.time]);
    }

    fn call_back(&mut self, seconds: f64) {
        self.time += self.pacer.tick(seconds * 1000.0).unwrap_or_default();
    }
}

fn compute(inputs: &[f64], calculator: &Calculator) -> Result<Results, Problem> {
    check_order(inputs, calculator)?;
    let words = &calculator.words;
    let [hide_at, show_at, resume_at, total, speed, fps, max_dt] =
        core::array::from_fn(|index| inputs[index]);
    let play = |max_dt, pauses: bool| {
        let mut game = Game {
            pacer: Pacer::new(Policy::Reset).with_max_dt(max_dt),
            fps,
            time: 0.0,
            first_step: 0.0,
            points: Vec::new(),
        };
        game.play(0.0, hide_at);
        if pauses {
            game.pacer.reset();
        }
        game.play(if pauses { resume_at } else { show_at }, total);
        game
    };
    let loops = [
        ("unclamped", 2, Stroke::Dashed, play(f64::INFINITY, false)),
        ("clamped", 3, Stroke::Dashed, play(max_dt, false)),
        ("paused", 1, Stroke::Solid, play(max_dt, true)),
    ];
    let [unclamped, clamped, paused] = loops.each_ref().map(|(.., game)| game.time);
    let row = |(key, _, _, game): &(&str, u8, Stroke, Game)| {
        let name = Cell::Text(words.get(key).into());
        let jump = settle(game.first_step);
        vec![name, Cell::Number(jump), Cell::Number(settle(jump * speed)), Cell::Number(game.time)]
    };
    let columns = [("loop", ""), ("first_dt", "unit.s"), ("jump", "unit.px"), ("game_time", "unit.s")];
    let table = Table {
        title: words.get("table").into(),
        columns: columns.iter().map(|(name, unit)| column(words, name, unit)).collect(),
        rows: loops.iter().map(row).collect(),
        current: None,
        is_folded: true,
    };
    let band = |key, from, to| Band { label: words.get(key).into(), from, to, is_on_y: false };
    let line = |(key, series, stroke, game): (&str, u8, Stroke, Game)| Line {
        label: words.get(key).into(),
        series,
        stroke,
        points: game.points,
    };
    let plot = Plot {
        title: String::new(),
        x: axis(words, "real_time", "unit.s", Some(0.0), Some(total)),
        y: axis(words, "game_time", "unit.s", Some(0.0), Some(total)),
        lines: loops.map(line).into(),
        bands: vec![band("hidden", hide_at, show_at), band("waiting", show_at, resume_at)],
        markers: Vec::new(),
        handles: (0..MOMENTS - 1).map(|input| Handle { input, x: inputs[input] }).collect(),
    };
    let away = show_at - hide_at;
    let key = if settle(away) > max_dt { "verdict" } else { "brief" };
    Ok(Results {
        outputs: computed(&[paused, settle(paused * speed), clamped, unclamped]),
        verdict: say(words, key, &[away, away * speed, away.min(max_dt) * speed]),
        charts: vec![Chart::Plot(plot)],
        tables: vec![table],
    })
}

fn check_order(inputs: &[f64], calculator: &Calculator) -> Result<(), Problem> {
    let Some(later) = (1..MOMENTS).find(|&later| inputs[later] < inputs[later - 1]) else { return Ok(()) };
    let label = |index: usize| calculator.inputs[index].label.as_str();
    let value = |index: usize| number::as_typed(inputs[index]);
    let parts = [label(later), &value(later), label(later - 1), &value(later - 1)];
    let message = calculator.words.fill("out_of_order", &parts);
    Err(Problem { other_input: Some(later - 1), ..Problem::at(later, message) })
}
