use kaisetsu_calc::built_in::{self, NAMES};
use kaisetsu_calc::model::InputKind;
use kaisetsu_calc::value::Value;
use proptest::prelude::*;

use crate::driver::{calculator, figure, outputs, results, seeded, words};

#[test]
fn speed_times_dt_covers_the_same_ground_until_the_limit_bites() {
    assert_eq!(outputs("frame-distance", &[("fps", "30")])[1..], [4.0, 30.0, 120.0, 60.0]);
    assert_eq!(outputs("frame-distance", &[("fps", "144")])[2..], [144.0, 120.0, 288.0]);
    assert_eq!(outputs("frame-distance", &[("fps", "10")]), [0.05, 6.0, 10.0, 60.0, 20.0]);
    assert_eq!(outputs("frame-distance", &[("fps", "10"), ("max_dt", "0.1")])[3], 120.0);
}

#[test]
fn a_pause_drops_the_time_away() {
    assert_eq!(outputs("resume-graph", &[]), [4.0, 480.0, 5.05, 10.0]);
    assert_eq!(outputs("resume-graph", &[("fps", "10")]), [2.0, 240.0, 2.55, 10.0]);
    assert_eq!(outputs("resume-graph", &[("hide_at", "7"), ("resume_at", "7")]), [10.0, 1200.0, 10.0, 10.0]);
    assert_eq!(outputs("resume-graph", &[("hide_at", "0"), ("resume_at", "10")]), [0.0, 0.0, 3.05, 10.0]);
}

#[test]
fn skipping_gives_a_whole_divisor_of_the_refresh_rate() {
    let cases = [
        ("60", "60", 60.0),
        ("90", "60", 90.0),
        ("100", "60", 100.0),
        ("120", "60", 60.0),
        ("144", "60", 72.0),
    ];
    let dips_and_titles = [("112", "60", 56.0), ("119", "60", 59.5), ("90", "30", 30.0), ("144", "30", 36.0)];
    for (hz, target, fps) in cases.into_iter().chain(dips_and_titles) {
        assert_eq!(outputs("frame-skip", &[("hz", hz), ("target_fps", target)])[1], fps, "{hz} Hz");
    }
}

#[test]
fn the_three_caps_part_at_144_hz_and_agree_at_120() {
    assert_eq!(outputs("frame-cap", &[]), [48.0, 60.0, 72.0, 2000.0 / 144.0, 3000.0 / 144.0]);
    assert_eq!(outputs("frame-cap", &[("hz", "120")])[..3], [60.0; 3]);
}

#[test]
fn jitter_hurts_the_cap_that_restarts_but_not_the_divisor() {
    let rates = outputs("frame-cap", &[("hz", "60"), ("jitter", "0.5")]);
    assert!(rates[0] < 45.0 && rates[2] == 60.0, "{rates:?}");
}

#[test]
fn a_verdict_holds_at_the_edges() {
    let cases: [(_, &[_], _); 10] = [
        ("frame-cap", &[("hz", "30")], "slower than the cap"),
        ("frame-cap", &[("hz", "60")], "all three agree"),
        ("frame-cap", &[("hz", "61")], "not a multiple"),
        ("frame-cap", &[("hz", "179.82"), ("cap", "59.94")], "all three agree"),
        ("frame-skip", &[("hz", "30")], "slower than the target"),
        ("frame-skip", &[("hz", "60")], "every callback is drawn"),
        ("frame-skip", &[("hz", "179.82"), ("target_fps", "59.94")], "an even 59.94 fps"),
        ("frame-distance", &[("speed", "0")], "speed × dt covers 0 px"),
        ("resume-graph", &[("hide_at", "7")], "within the limit"),
        ("frame-trace", &[("timestamps", "1000 1016 500")], "runs backwards"),
    ];
    for (name, options, expected) in cases {
        let verdict = results(&calculator(name, options)).verdict;
        assert!(verdict.contains(expected), "{name} {options:?}: {verdict}");
    }
}

#[test]
fn a_still_trace_gives_its_target_only_when_it_skips() {
    for (policy, has_target) in [("reset", false), ("throttle", true)] {
        let trace = calculator("frame-trace", &[("policy", policy)]);
        assert_eq!(figure(&trace, &results(&trace), false).contains("<dt>Target"), has_target);
    }
}

#[test]
fn a_trace_takes_any_separator_case_and_width() {
    let expected = [0.082, 25.032, 24.95, 5.0, 5.0, 62.5];
    assert_eq!(outputs("frame-trace", &[]), expected);
    assert_eq!(
        outputs("frame-trace", &[("timestamps", "１０００、1016,\r\nRESET　21016\t21032, 26032,")]),
        expected
    );
}

#[test]
fn the_callback_rate_survives_a_coarse_clock_and_a_stall() {
    let times = (0..=60).map(|index| (f64::from(index) * 1000.0 / 60.0).round().to_string());
    let timestamps = times.chain(["9000".into()]).collect::<Vec<_>>().join(" ");
    assert_eq!(outputs("frame-trace", &[("timestamps", &timestamps)])[5], 60.0);
}

#[test]
fn a_bad_trace_is_refused_with_its_cause() {
    for (text, cause) in
        [("reset", "at least one"), ("1 two", "“two”"), ("-5", "“-5”"), (&"1 ".repeat(5001), "5000")]
    {
        let trace = calculator("frame-trace", &[("timestamps", text)]);
        let problem = trace.compute(&trace.defaults(), &Default::default()).err().unwrap();
        assert!(problem.input == Some(0) && problem.message.contains(cause), "{problem:?}");
    }
}

#[test]
fn a_bad_option_says_what_would_do() {
    let refusal = |name, key, text| built_in::set_option(&mut calculator(name, &[]), key, text).unwrap_err();
    assert_eq!(refusal("frame-distance", "fps", "0"), "Must be at least 1.");
    assert_eq!(refusal("frame-trace", "policy", "skip"), "Must be one of: reset, throttle.");
    assert_eq!(refusal("frame-trace", "record", "yes"), "Must be one of: true, false.");
}

#[test]
fn both_languages_have_the_same_words_with_the_same_blanks() {
    let blanks = |language| {
        let blanks_of =
            |text: &str| (0..10).filter(|index| text.contains(&format!("{{{index}}}"))).collect::<Vec<_>>();
        words(language).into_iter().map(|(key, text)| (key, blanks_of(&text))).collect::<Vec<_>>()
    };
    assert_eq!(blanks("en"), blanks("ja"));
}

#[test]
fn a_still_figure_has_the_results_and_no_controls() {
    for name in NAMES {
        let calculator = calculator(name, &[]);
        let html = figure(&calculator, &results(&calculator), false);
        assert!(html.contains("<svg") && html.contains("<output") && html.contains(" id=\"p-"), "{name}");
        assert!(
            !["<input", "<button", "<select", "data-definition"].iter().any(|live| html.contains(live)),
            "{name}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_values_within_the_limits_give_a_whole_figure(name in prop::sample::select(&NAMES), parts: [u8; 7]) {
        let calculator = calculator(name, &[]);
        let mut values = calculator.defaults();
        for ((input, value), part) in calculator.inputs.iter().zip(&mut values).zip(parts) {
            if let InputKind::Number(range) = &input.kind {
                // Either end a quarter of the time, and mostly small values between.
                let share = (f64::from(part) / 128.0 - 0.5).clamp(0.0, 1.0).powi(3);
                *value = Value::Number((range.min + share * (range.max - range.min)).min(range.max));
            }
        }
        if name == "resume-graph" {
            let number = |value: &Value| value.number().unwrap().max(0.1);
            values[..4].sort_by(|a, b| number(a).total_cmp(&number(b)));
            values[3] = Value::Number(number(&values[3]));
        }
        let html = figure(&calculator, &calculator.compute(&values, &Default::default()).unwrap(), false);
        // Only a table may lack a value, as a trace does for its first gap.
        let html = html.replace("<td>–", "");
        prop_assert!(!html.contains('–') && !html.contains('{'), "{html}");
    }
}

#[test]
fn a_comma_that_may_be_part_of_a_timestamp_gets_a_message() {
    let callbacks = |text| {
        let trace = calculator("frame-trace", &[("timestamps", text)]);
        trace
            .compute(&trace.defaults(), &Default::default())
            .map(|results| results.outputs[3].number().unwrap())
    };
    for text in [
        "0 16,7 33,3",
        "0,0, 16,7",
        "16,7",
        "1,000 1,016",
        "1,016.7 1,033.3",
        "0\n16,67",
        "０ １６，７",
        "0 16,6667",
    ] {
        assert!(callbacks(text).unwrap_err().message.contains("one number or two"), "{text}");
    }
    for text in ["0,16,33", "0, 16, 33", "0.0,16.7 33.3", "1000,1016 reset 2000", "0、16、33", "0,16,33,"] {
        assert_eq!(callbacks(text), Ok(3.0), "{text}");
    }
}
