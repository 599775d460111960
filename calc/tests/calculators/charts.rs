use kaisetsu_calc::live::Figure;
use kaisetsu_calc::model::{Axis, Band, Chart, Line, Marker, Plot, Stroke};
use proptest::prelude::*;

use crate::driver::{calculator, figure, results, seeded};

fn draw(plot: Plot) -> String {
    let calculator = calculator("frame-skip", &[]);
    let mut results = results(&calculator);
    (results.charts, results.tables) = (vec![Chart::Plot(plot)], Vec::new());
    figure(&calculator, &results, false)
}

fn line(points: &[[f64; 2]]) -> Line {
    Line { label: "a".into(), series: 1, stroke: Stroke::Solid, points: points.into() }
}

/// Those of the y axis, then those of the x axis.
fn ticks(plot: Plot) -> String {
    let html = draw(plot);
    let texts =
        html.split("<text class=\"calc-tick").skip(1).map(|rest| rest.split(['>', '<']).nth(1).unwrap());
    texts.collect::<Vec<_>>().join(" ")
}

#[test]
fn ticks_are_round_and_short() {
    let plot = |points, is_log| Plot {
        lines: vec![line(points)],
        y: Axis { is_log, ..Axis::default() },
        ..Plot::default()
    };
    assert_eq!(
        ticks(plot(&[[0.0, 3.0], [0.667, 97.9]], false)),
        "0 20 40 60 80 100 0 0.1 0.2 0.3 0.4 0.5 0.6"
    );
    assert_eq!(ticks(plot(&[[-5.0, 0.0], [25.0, 1.4e6]], false)), "0 0.5M 1M 1.5M -5 0 5 10 15 20 25");
    assert_eq!(ticks(plot(&[[0.0, 1.0], [3.0, 1e5]], true)), "1 10 100 1000 10000 100k 0 0.5 1 1.5 2 2.5 3");
}

#[test]
fn a_point_without_a_value_leaves_a_gap() {
    let points = [[0.0, 0.0], [1.0, 1.0], [2.0, f64::NAN], [3.0, 1.0], [4.0, 0.0]];
    let html = draw(Plot { lines: vec![line(&points)], ..Plot::default() });
    assert!(html.contains("L250 0M750 0"), "{html}");
}

#[test]
fn lines_that_coincide_get_labels_that_do_not() {
    let html = draw(Plot { lines: vec![line(&[[0.0, 1.0], [1.0, 1.0]]); 4], ..Plot::default() });
    let wide = html.split("<g class=\"calc-wide\">").nth(1).unwrap().split("</g>").next().unwrap();
    let labels: std::collections::BTreeSet<_> = wide.split_terminator("</text>").collect();
    assert_eq!(labels.len(), 4, "{wide}");
}

#[test]
fn a_label_stands_where_its_line_has_parted_from_the_others() {
    let calculator = calculator("resume-graph", &[]);
    let html = figure(&calculator, &results(&calculator), false);
    let after_class = html.split("<text class=\"calc-label").skip(1);
    let anchors: Vec<f64> = after_class
        .map(|rest| rest.split(" x=\"").nth(1).unwrap().split('%').next().unwrap().parse().unwrap())
        .collect();
    assert!(anchors.len() == 6 && anchors.iter().all(|percent| *percent >= 70.0), "{anchors:?}");
}

#[test]
fn a_live_chart_is_named_by_the_common_words() {
    let mut figure = Figure::new(calculator("frame-distance", &[]), None);
    assert!(figure.compute());
    let label = "aria-label=\"Chart: After 1 s, Distance (px). The arrow keys read its values.\"";
    assert!(figure.part("lead").unwrap().contains(label));
}

#[test]
fn the_moves_from_tick_to_tick_add_up_to_each_ticks_place() {
    let calculator = calculator("frame-skip", &[]);
    let html = figure(&calculator, &results(&calculator), false);
    let path = html.split("<path class=\"calc-bars\" d=\"M").nth(1).unwrap().split('"').next().unwrap();
    let mut at = 0.0;
    for (index, step) in path.split('m').enumerate() {
        at += step.split(' ').next().unwrap().parse::<f64>().unwrap();
        // Every second refresh at 144 Hz, where 1000 units are 100 ms.
        assert!((at - index as f64 * 20_000.0 / 144.0).abs() < 0.006, "{path}");
    }
    assert_eq!(path.matches("l0 18").count(), 8);
    assert_eq!(path.matches(" -18l").count(), 7);
}

#[test]
fn labels_stay_text() {
    let label = "<b>\"it's\" & {}";
    let html = draw(Plot { title: label.into(), lines: vec![line(&[[0.0, 0.0]])], ..Plot::default() });
    assert!(html.contains("&lt;b&gt;&quot;it's&quot; &amp; {}") && !html.contains("<b>"));
}

fn number() -> impl Strategy<Value = f64> {
    prop_oneof![prop::num::f64::ANY, -10.0..10.0, Just(0.0), Just(1.0)]
}

fn axis() -> impl Strategy<Value = Axis> {
    let end = || prop::option::weighted(0.3, number());
    (end(), end(), any::<bool>()).prop_map(|(from, to, is_log)| Axis { from, to, is_log, ..Axis::default() })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_numbers_give_a_small_chart_with_real_coordinates(
        (x, y) in (axis(), axis()),
        points in prop::collection::vec([number(), number()], 0..6),
        stroke in prop::sample::select(&[0, 1, 2, 3]),
        [from, to] in [number(), number()],
    ) {
        let stroke = [Stroke::Solid, Stroke::Steps, Stroke::JoinedDots, Stroke::Stems][stroke];
        let html = draw(Plot {
            x,
            y,
            lines: vec![Line { stroke, ..line(&points) }],
            bands: vec![Band { label: "band".into(), from, to, is_on_y: from < to }],
            markers: vec![Marker { label: "rule".into(), series: 0, x: Some(from), y: None }],
            ..Plot::default()
        });
        prop_assert!(!html.contains('–') && html.len() < 12_000, "{html}");
    }
}
