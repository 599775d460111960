//! `frame-cap` compares three ways to cap a game's frame rate, each a [`Family`]. Given a display's refresh rate, a
//! cap and some jitter, it shows which refreshes each of them draws.

use super::frame_skip::strip_ms;
use super::{BuiltIn, Controls, axis, computed, numbers, say, settle};
use crate::model::{Chart, Lane, Lanes, Line, Marker, Plot, Results, Stroke, Words};
use crate::pacing::{Pacer, Policy, refreshes_per_frame};
use crate::prelude::*;

const CURVE_HZ: [f64; 2] = [24.0, 500.0];
/// Callbacks that pass before anything is counted, so that the divisor's estimate has settled.
const WARM_UP: u32 = 80;
/// Callbacks counted for an output, and for one point of the curve.
const LONG_RUN: u32 = 3600;
const SHORT_RUN: u32 = 240;
/// A callback that is early by less than this is on time. The difference is only a rounding error.
const ON_TIME_MS: f64 = 1e-6;

pub const ENGINE: BuiltIn = BuiltIn {
    name: "frame-cap",
    compute: |calculator, values| Ok(compute(&numbers(values), &calculator.words)),
    outputs: Some(outputs),
    frames: |_| 0.0,
    race: None,
};

pub fn describe(controls: &mut Controls) {
    controls.rate("hz", 144.0, "unit.hz", CURVE_HZ);
    controls.number("cap", 60.0, "unit.fps", [10.0, 1000.0], Some([20.0, 144.0, 1.0]));
    controls.number("jitter", 0.0, "unit.ms", [0.0, 10.0], Some([0.0, 2.0, 0.1]));
    for (name, hz, jitter) in
        [("fast", 144.0, 0.0), ("double", 120.0, 0.0), ("jittery", 60.0, 0.5), ("office", 75.0, 0.0)]
    {
        controls.preset(name, &[("hz", hz), ("cap", 60.0), ("jitter", jitter)]);
    }
    for (_, name, series, _) in FAMILIES {
        controls.output(&format!("{name}_fps"), "unit.fps", series);
    }
    controls.output("carry_short", "unit.ms", 0);
    controls.output("carry_long", "unit.ms", 0);
}

#[derive(Clone, Copy)]
enum Family {
    /// Waits a whole interval from each drawn frame.
    Restart,
    /// Counts what a frame was late by towards the next wait.
    Carry,
    /// The pacing core's throttle.
    Divisor,
}

const FAMILIES: [(Family, &str, u8, Stroke); 3] = [
    (Family::Restart, "restart", 2, Stroke::Solid),
    (Family::Carry, "carry", 3, Stroke::Dashed),
    (Family::Divisor, "divisor", 1, Stroke::Solid),
];

#[derive(Clone, Copy)]
struct Lab {
    hz: f64,
    cap: f64,
    jitter: f64,
}

impl Lab {
    fn new(inputs: &[f64]) -> Self {
        Self { hz: inputs[0], cap: inputs[1], jitter: inputs[2] }
    }

    /// Jitter moves a timestamp, but never past its neighbour's.
    fn timestamp(self, refresh: u32) -> f64 {
        let interval = 1000.0 / self.hz;
        f64::from(refresh) * interval + noise(refresh) * self.jitter.min(0.45 * interval)
    }

    /// The refreshes that `family` draws, of the `count` that follow the warm-up.
    fn drawn(self, family: Family, count: u32) -> Vec<u32> {
        let wait = 1000.0 / self.cap;
        let mut pacer = Pacer::new(Policy::Throttle { target_fps: self.cap });
        let mut since = self.timestamp(0);
        let mut drawn = Vec::new();
        for refresh in 1..=WARM_UP + count {
            let now = self.timestamp(refresh);
            let waits = libm::floor((now - since + ON_TIME_MS) / wait);
            let draws = match family {
                Family::Divisor => pacer.tick(now).is_some(),
                _ => waits >= 1.0,
            };
            if draws {
                since = if matches!(family, Family::Carry) { since + waits * wait } else { now };
                if refresh >= WARM_UP {
                    drawn.push(refresh);
                }
            }
        }
        drawn
    }

    /// Exact without jitter; with it, counted over about `count` callbacks.
    fn fps(self, family: Family, count: u32) -> f64 {
        if self.jitter == 0.0 {
            return match family {
                Family::Restart => self.hz / libm::ceil(settle(self.hz / self.cap)),
                Family::Carry => self.hz.min(self.cap),
                Family::Divisor => self.hz / f64::from(refreshes_per_frame(1000.0 / self.hz, self.cap)),
            };
        }
        match &self.drawn(family, count)[..] {
            all @ [first, .., last] => self.hz * (all.len() - 1) as f64 / f64::from(last - first),
            _ => 0.0,
        }
    }

    /// The shortest and longest that a frame stays on the display, in milliseconds.
    fn gaps(self, family: Family) -> [f64; 2] {
        let drawn = self.drawn(family, LONG_RUN);
        let gaps = drawn.windows(2).map(|pair| f64::from(pair[1] - pair[0]) * 1000.0 / self.hz);
        gaps.fold([f64::INFINITY, 0.0], |[short, long], gap| [short.min(gap), long.max(gap)])
    }
}

/// Evenly spread over -1..1, and the same on every machine.
fn noise(index: u32) -> f64 {
    let mix = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x9E37_79B1);
    f64::from(mix(mix(mix(index + 1))) as i32) / f64::from(i32::MAX)
}

pub fn outputs(inputs: &[f64]) -> Vec<f64> {
    let lab = Lab::new(inputs);
    let mut outputs = FAMILIES.map(|(family, ..)| lab.fps(family, LONG_RUN)).to_vec();
    outputs.extend(lab.gaps(Family::Carry));
    outputs
}

fn compute(inputs: &[f64], words: &Words) -> Results {
    let (lab, outputs) = (Lab::new(inputs), outputs(inputs));
    let key = match () {
        () if lab.jitter > 0.0 => "jittery",
        () if lab.hz < lab.cap => "slow_display",
        () if libm::round(lab.hz / lab.cap) == settle(lab.hz / lab.cap) => "agree",
        () => "differ",
    };
    let verdict = say(words, key, &[lab.hz, lab.cap, outputs[0], outputs[1], outputs[2]]);
    let charts = vec![strips(lab, &outputs, words), curve(lab, &outputs, words)];
    Results { outputs: computed(&outputs), verdict, charts, tables: Vec::new() }
}

/// A frame reaches the display on a refresh, whatever its timestamp said, so ticks stand on refreshes.
fn strips(lab: Lab, rates: &[f64], words: &Words) -> Chart {
    let length = strip_ms(lab.hz, lab.cap);
    let refreshes = (length * lab.hz / 1000.0 + 1e-9) as u32;
    let lane = |(&(family, name, series, _), &fps): (&(Family, &str, u8, Stroke), &f64)| {
        let [short, long] = lab.gaps(family);
        let note = say(words, if short == long { "even" } else { "uneven" }, &[fps]);
        let mut lane = Lane { label: words.get(name).into(), note, series, ..Lane::default() };
        let drawn = lab.drawn(family, 2 * refreshes);
        let start = drawn.first().copied().unwrap_or_default();
        for refresh in 0..=refreshes {
            let kind = if drawn.contains(&(start + refresh)) { &mut lane.ticks } else { &mut lane.skipped };
            kind.push(f64::from(refresh) * 1000.0 / lab.hz);
        }
        lane
    };
    let lanes = FAMILIES.iter().zip(rates).map(lane).collect();
    let x = axis(words, "time", "unit.ms", Some(0.0), Some(length));
    Chart::Lanes(Lanes { title: words.get("strip").into(), x, lanes, goal: None })
}

fn curve(lab: Lab, rates: &[f64], words: &Words) -> Chart {
    let (from, to) = (CURVE_HZ[0].min(libm::floor(lab.hz)), CURVE_HZ[1].max(libm::ceil(lab.hz)));
    let stride = if lab.jitter == 0.0 { 1 } else { 2 };
    let mut plot = Plot {
        x: axis(words, "refresh_rate", "unit.hz", Some(from), Some(to)),
        y: axis(words, "frame_rate", "unit.fps", Some(0.0), None),
        markers: vec![Marker { label: say(words, "here", &[lab.hz]), series: 0, x: Some(lab.hz), y: None }],
        ..Plot::default()
    };
    for (&(family, name, series, stroke), &fps) in FAMILIES.iter().zip(rates) {
        let point = |hz: u32| [hz.into(), Lab { hz: hz.into(), ..lab }.fps(family, SHORT_RUN)];
        let points = (from as u32..=to as u32).step_by(stride).map(point).collect();
        plot.lines.push(Line { label: words.get(&["short.", name].concat()).into(), series, stroke, points });
        plot.markers.push(Marker { label: String::new(), series, x: Some(lab.hz), y: Some(fps) });
    }
    Chart::Plot(plot)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exact_rates_are_those_that_the_loops_reach() {
        for hz in [24.0, 60.0, 75.0, 90.0, 112.0, 120.0, 144.0, 165.0, 240.0, 500.0] {
            for (family, name, ..) in FAMILIES {
                let lab = Lab { hz, cap: 60.0, jitter: 0.0 };
                let counted = Lab { jitter: 1e-9, ..lab }.fps(family, LONG_RUN);
                assert!((lab.fps(family, 0) - counted).abs() < 0.05, "{name} at {hz} Hz counted {counted}");
            }
        }
    }
}
