use kaisetsu_calc::model::Cell;
use kaisetsu_calc::pacing::{MAX_DT, Pacer, Policy, refreshes_per_frame};
use proptest::prelude::*;
use serde::Deserialize;

use crate::driver::{calculator, results, seeded};

#[derive(Deserialize)]
struct Traces {
    trace: Vec<Trace>,
}

#[derive(Deserialize)]
struct Trace {
    name: String,
    policy: String,
    target_fps: f64,
    timestamps: String,
    dt: String,
}

fn check_traces(steps: impl Fn(&Trace) -> Vec<Option<f64>>) {
    let traces = toml::from_str::<Traces>(include_str!("traces.toml")).unwrap().trace;
    assert!(!traces.is_empty());
    for trace in traces {
        let microseconds = |step: Option<f64>| step.map(|seconds| (seconds * 1e6).round());
        let expected: Vec<_> =
            trace.dt.split_whitespace().map(|word| microseconds(word.parse().ok())).collect();
        assert_eq!(
            steps(&trace).into_iter().map(microseconds).collect::<Vec<_>>(),
            expected,
            "{}",
            trace.name
        );
    }
}

#[test]
fn gives_the_right_step_for_every_trace() {
    check_traces(|trace| {
        let throttle = Policy::Throttle { target_fps: trace.target_fps };
        let mut pacer = Pacer::new(if trace.policy == "reset" { Policy::Reset } else { throttle });
        let mut steps = Vec::new();
        for word in trace.timestamps.split_whitespace() {
            match word {
                "reset" => pacer.reset(),
                timestamp => steps.push(pacer.tick(timestamp.parse().unwrap())),
            }
        }
        steps
    });
}

#[test]
fn the_trace_calculator_shows_those_steps() {
    check_traces(|trace| {
        let target = trace.target_fps.to_string();
        let options =
            [("timestamps", &*trace.timestamps), ("policy", &trace.policy), ("target_fps", &target)];
        let table = results(&calculator("frame-trace", &options)).tables.remove(0);
        let dt = table.columns.iter().position(|column| column.name == "dt").unwrap();
        table
            .rows
            .iter()
            .map(|row| if let Cell::Number(step) = row[dt] { Some(step) } else { None })
            .collect()
    });
}

#[test]
fn settles_on_the_divisor_that_it_predicts() {
    // Half a hertz off the rates at which the divisor changes, where float dust decides.
    for hz in (24..500).map(|hz| f64::from(hz) + 0.5) {
        let mut pacer = Pacer::new(Policy::Throttle { target_fps: 60.0 });
        let drawn: Vec<u32> =
            (0..300).filter(|index| pacer.tick(f64::from(*index) * 1000.0 / hz).is_some()).collect();
        let last_gap = drawn[drawn.len() - 1] - drawn[drawn.len() - 2];
        assert_eq!(last_gap, refreshes_per_frame(1000.0 / hz, 60.0), "at {hz} Hz");
        assert!((pacer.refresh_ms() - 1000.0 / hz).abs() < 1e-6);
    }
}

#[test]
fn changes_target_without_losing_time() {
    let mut pacer = Pacer::new(Policy::Throttle { target_fps: 30.0 });
    assert_eq!([pacer.tick(0.0), pacer.tick(16.0)], [Some(0.0), None]);
    pacer.set_policy(Policy::Throttle { target_fps: 60.0 });
    assert_eq!(pacer.tick(32.0), Some(0.032));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn every_step_is_within_the_limit(timestamps: Vec<f64>, target_fps in 1.0..240.0) {
        for policy in [Policy::Reset, Policy::Throttle { target_fps }] {
            let mut pacer = Pacer::new(policy);
            for step in timestamps.iter().filter_map(|now| pacer.tick(*now)) {
                prop_assert!((0.0..=MAX_DT).contains(&step));
            }
        }
    }
}
