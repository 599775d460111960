//! `frame-trace` feeds a list of timestamps, such as `1000 1016 reset 21016`, to a [`Pacer`], and shows the step that
//! it gives for each.

use super::{BuiltIn, Controls, axis, column, computed, numbers, say, settle};
use crate::model::{Cell, Chart, InputKind, Line, Marker, Plot, Problem, Results, Stroke, Table, Words};
use crate::number;
use crate::pacing::{MAX_DT, Pacer, Policy};
use crate::prelude::*;
use crate::value::Value;

const MOST_TIMESTAMPS: usize = 5000;
/// The largest timestamp that is taken. It is large enough for values of `Date.now()`.
const LATEST_MS: f64 = 1e13;
/// Longer gaps are drawn at this height, and the first few say how long they are.
const TALLEST_MS: f64 = 62.0;
const MOST_LABELLED_GAPS: usize = 3;

pub const ENGINE: BuiltIn = BuiltIn {
    name: "frame-trace",
    compute: |calculator, values| {
        compute(values[0].text().unwrap_or_default(), &numbers(values), &calculator.words)
    },
    outputs: None,
    frames: |_| 0.0,
    race: None,
};

pub fn describe(controls: &mut Controls) {
    let text = |text: &str| Value::Text(text.into());
    let example = text("1000 1016 reset 21016 21032 26032");
    controls.input(
        "timestamps",
        InputKind::Text { is_multiline: true, most: u32::MAX as usize },
        example.clone(),
    );
    controls.choice("policy", &["reset", "throttle"]);
    controls.rate("target_fps", 60.0, "unit.fps", [15.0, 120.0]);
    controls.calculator.extras.records = Some(false);
    // The target matters only to the throttle.
    controls.calculator.extras.idle_input = Some((2, 1, Value::Number(0.0)));
    let (reset, throttle) = (("policy", Value::Number(0.0)), ("policy", Value::Number(1.0)));
    controls.preset_of("pause", &[("timestamps", example), reset.clone()]);
    controls.preset_of("no_reset", &[("timestamps", text("1000 1016 21016 21032 26032")), reset]);
    let fast: Vec<_> =
        (0..36).map(|index| number::format(1000.0 + f64::from(index) / 0.144, Some(1))).collect();
    controls.preset_of("fast", &[("timestamps", text(&fast.join(" "))), throttle]);
    controls.output("game_time", "unit.s", 1);
    controls.output("real_time", "unit.s", 0);
    controls.hidden_output("dropped_time");
    controls.output("callbacks", "", 0);
    controls.output("drawn", "", 0);
    controls.output("callback_rate", "unit.per_s", 0);
}

struct Callback {
    timestamp: f64,
    /// Since the previous callback, in milliseconds.
    gap: Option<f64>,
    dt: Option<f64>,
    game_time: f64,
    /// The key of the words that explain its `dt`.
    remark: &'static str,
}

fn compute(text: &str, inputs: &[f64], words: &Words) -> Result<Results, Problem> {
    let policy = if inputs[1] == 0.0 { Policy::Reset } else { Policy::Throttle { target_fps: inputs[2] } };
    let callbacks = trace(text, policy, words).map_err(|message| Problem::at(0, message))?;
    let (Some(first), Some(last)) = (callbacks.first(), callbacks.last()) else {
        return Err(Problem::at(0, words.get("no_timestamps").into()));
    };
    let real_time = settle((last.timestamp - first.timestamp) / 1000.0).max(0.0);
    let dropped = settle(real_time - last.game_time).max(0.0);
    let drawn = callbacks.iter().filter(|callback| callback.dt.is_some()).count() as f64;
    let runs_backwards = callbacks.iter().any(|callback| callback.gap.is_some_and(|gap| gap < 0.0));
    let key = if runs_backwards { "backwards" } else { "verdict" };
    Ok(Results {
        outputs: computed(&[
            last.game_time,
            real_time,
            dropped,
            callbacks.len() as f64,
            drawn,
            rate(&callbacks),
        ]),
        verdict: say(words, key, &[real_time, last.game_time]),
        charts: vec![plot(&callbacks, words)],
        tables: vec![table(&callbacks, words)],
    })
}

fn trace(text: &str, policy: Policy, words: &Words) -> Result<Vec<Callback>, String> {
    // The Japanese comma is never a decimal mark.
    let text: String = text.chars().map(|c| if c == '、' { ' ' } else { number::narrow(c) }).collect();
    if let Some(word) = ambiguous_comma(&text) {
        return Err(words.fill("ambiguous_comma", &[&word.chars().take(24).collect::<String>()]));
    }
    let (mut pacer, mut callbacks) = (Pacer::new(policy), Vec::<Callback>::new());
    let (mut base, mut game_time) = (None, 0.0);
    for word in text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()) {
        if word.eq_ignore_ascii_case("reset") {
            pacer.reset();
            base = None;
            continue;
        }
        let Some(timestamp) = number::parse(word).filter(|time| (0.0..=LATEST_MS).contains(time)) else {
            return Err(words.fill("not_a_timestamp", &[&word.chars().take(24).collect::<String>()]));
        };
        if callbacks.len() == MOST_TIMESTAMPS {
            return Err(say(words, "too_many", &[MOST_TIMESTAMPS as f64]));
        }
        let dt = pacer.tick(timestamp).map(settle);
        let remark = match (dt, base) {
            (None, _) => "remark.skipped",
            (_, None) if callbacks.is_empty() => "remark.first",
            (_, None) => "remark.after_reset",
            (_, Some(base)) if timestamp < base => "remark.backwards",
            (_, Some(base)) if timestamp - base > MAX_DT * 1000.0 => "remark.limited",
            _ => "",
        };
        if let Some(dt) = dt {
            (base, game_time) = (Some(timestamp), settle(game_time + dt));
        }
        let gap = callbacks.last().map(|previous| settle(timestamp - previous.timestamp));
        callbacks.push(Callback { timestamp, gap, dt, game_time, remark });
    }
    Ok(callbacks)
}

/// A word such as `16,7` or `1,016`, whose comma could be a decimal or thousands mark and not a separator.
/// Where commas alone separate the list, as in `0,16,33`, there is no such doubt.
fn ambiguous_comma(text: &str) -> Option<&str> {
    let words =
        || text.split(char::is_whitespace).map(|word| word.trim_matches(',')).filter(|word| !word.is_empty());
    let has_spaces = words().nth(1).is_some();
    words().find(|word| {
        let Some((before, after)) = word.split_once(',') else { return false };
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        let is_one_number = match &after.as_bytes()[digits..] {
            [] => digits <= 3 || before.len() < digits,
            [b'.' | b',', ..] => digits == 3 && before.len() <= 3 && after.starts_with('0'),
            _ => false,
        };
        let runs_backwards = number::parse(after).is_some_and(|after| Some(after) < number::parse(before));
        let is_whole = before.bytes().all(|byte| byte.is_ascii_digit());
        is_whole && is_one_number && (has_spaces || runs_backwards || after.starts_with('0') && digits > 1)
    })
}

/// Callbacks a second, from the gaps near the median one. Stalls would spoil a plain mean,
/// and a clock that counts whole milliseconds a plain median.
fn rate(callbacks: &[Callback]) -> f64 {
    let gaps: Vec<f64> =
        callbacks.iter().filter_map(|callback| callback.gap).filter(|gap| *gap > 1e-3).collect();
    // Bisection, because a sort would add kilobytes to the wasm.
    let (mut below, mut median) = (0.0, LATEST_MS);
    for _ in 0..64 {
        let middle = (below + median) / 2.0;
        let is_past = 2 * gaps.iter().filter(|gap| **gap <= middle).count() >= gaps.len();
        *(if is_past { &mut median } else { &mut below }) = middle;
    }
    let usual = gaps.iter().filter(|gap| (*gap - median).abs() <= median / 2.0);
    let (count, sum) = usual.fold((0.0, 0.0), |(count, sum), gap| (count + 1.0, sum + gap));
    if count == 0.0 { 0.0 } else { settle(1000.0 * count / sum) }
}

fn plot(callbacks: &[Callback], words: &Words) -> Chart {
    let line =
        |key, series, stroke| Line { label: words.get(key).into(), series, stroke, points: Vec::new() };
    let (mut steps, mut skipped) = (line("step", 1, Stroke::Stems), line("remark.skipped", 0, Stroke::Dots));
    let limit = MAX_DT * 1000.0;
    let mut markers =
        vec![Marker { label: say(words, "limit", &[limit]), series: 0, x: None, y: Some(limit) }];
    for (index, callback) in callbacks.iter().enumerate() {
        let x = index as f64 + 1.0;
        match callback.dt {
            Some(dt) => steps.points.push([x, dt * 1000.0]),
            None => skipped.points.push([x, 0.0]),
        }
        if let Some(gap) = callback.gap.filter(|gap| *gap > TALLEST_MS && markers.len() <= MOST_LABELLED_GAPS)
        {
            let label = say(words, "long_gap", &[gap / 1000.0]);
            markers.push(Marker { label, series: 2, x: Some(x), y: Some(TALLEST_MS) });
        }
    }
    Chart::Plot(Plot {
        x: axis(words, "callback", "", Some(0.5), Some(callbacks.len() as f64 + 0.5)),
        y: axis(words, "step_length", "unit.ms", Some(0.0), Some(TALLEST_MS + 10.0)),
        lines: vec![steps, skipped],
        markers,
        ..Plot::default()
    })
}

fn table(callbacks: &[Callback], words: &Words) -> Table {
    let cell = |value: Option<f64>| value.map_or(Cell::Empty, Cell::Number);
    let row = |callback: &Callback| {
        let numbers = [Some(callback.timestamp), callback.gap, callback.dt, Some(callback.game_time)];
        let mut cells = numbers.map(cell).to_vec();
        cells.push(Cell::Text(words.get(callback.remark).into()));
        cells
    };
    let columns = [
        ("timestamp", "unit.ms"),
        ("gap", "unit.ms"),
        ("dt", "unit.s"),
        ("game_time", "unit.s"),
        ("remark", ""),
    ];
    let mut columns: Vec<_> = columns.iter().map(|(name, unit)| column(words, name, unit)).collect();
    let needs = |decimals: &u8| {
        let scaled = |callback: &Callback| number::shift(callback.timestamp, (*decimals).into());
        callbacks.iter().map(scaled).all(|time| (time - libm::round(time)).abs() < 0.01)
    };
    columns[0].style.digits = (0..3).find(needs).or(Some(3));
    let rows = callbacks.iter().map(row).collect();
    Table { title: words.get("table").into(), columns, rows, ..Table::default() }
}
