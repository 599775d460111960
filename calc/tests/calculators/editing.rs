use kaisetsu_calc::live::Figure;
use kaisetsu_calc::model::{InputKind, NumberRange};
use kaisetsu_calc::value::Value;

use crate::driver::calculator;

fn live(name: &str) -> Figure {
    let mut figure = Figure::new(calculator(name, &[]), None);
    assert!(figure.compute());
    figure
}

fn texts<const N: usize>(figure: &Figure) -> [&str; N] {
    std::array::from_fn(|input| figure.text(input))
}

#[test]
fn a_bad_value_is_named_beside_its_field_and_blanks_the_results() {
    let mut figure = live("frame-distance");
    for (text, message) in
        [("", "Enter a number."), ("-1", "Must be at least 1."), ("1e999", "Must be at most 1000.")]
    {
        figure.type_into(1, text);
        assert!(!figure.compute());
        assert_eq!([figure.message(0), figure.message(1)], ["", message]);
        assert!(figure.part("outputs").unwrap().contains(">–</output>") && figure.part("lead").is_none());
        assert!(figure.named_values().is_empty());
    }
}

#[test]
fn events_out_of_order_are_blamed_on_the_field_just_edited() {
    for (input, text) in [(0, "9"), (1, "1"), (2, "11"), (3, "5")] {
        let mut figure = live("resume-graph");
        figure.type_into(input, text);
        assert!(!figure.compute());
        assert!(figure.message(input).contains("cannot be earlier"), "{input}");
    }
}

#[test]
fn a_dragged_boundary_pushes_its_neighbours() {
    let mut figure = live("resume-graph");
    figure.drag(0, Some(0.753), 0);
    assert!(figure.compute());
    assert_eq!(texts(&figure), ["7.5", "7.5", "8"]);
    figure.drag(2, None, -10);
    assert!(figure.compute());
    assert_eq!(texts(&figure), ["7", "7", "7"]);
}

#[test]
fn a_recurring_default_stays_exact_while_its_field_is_untouched() {
    let mut calculator = calculator("frame-distance", &[]);
    calculator.inputs[0].default = Value::Number(1000.0 / 60.0);
    let mut figure = Figure::new(calculator, None);
    assert!(figure.compute());
    assert_eq!((figure.text(0), figure.named_values()[0].number().unwrap()), ("16.667", 1000.0 / 60.0));
}

#[test]
fn a_log_slider_gives_round_values_from_end_to_end() {
    let mut calculator = calculator("frame-distance", &[]);
    calculator.inputs[0].kind = InputKind::Number(NumberRange { is_log: true, ..NumberRange::new(1.0, 1e6) });
    let mut figure = Figure::new(calculator, None);
    for (position, text) in [(0.0, "1"), (37.0, "170"), (50.0, "1000"), (100.0, "1000000")] {
        figure.slide(0, position);
        assert!(figure.compute());
        assert_eq!((figure.text(0), figure.slider_position(0)), (text, Some(position)));
    }
}

#[test]
fn reads_values_off_a_chart() {
    let reading = live("resume-graph").probe(0, 0.9, 0).unwrap().text;
    assert_eq!(reading, "Real time: 9 s. No limit: 9 s. Limit only: 4.05 s. With pause: 3 s. ");
    assert_eq!(live("frame-trace").probe(0, 0.0, 4).unwrap().text, "Callback: 5. dt: 50 ms. ");
}

#[test]
fn a_race_moves_frame_by_frame() {
    let mut figure = live("frame-distance");
    assert_eq!(figure.race(0.25), Some(1.0));
    let lanes = figure.part("lead").unwrap();
    assert!(lanes.contains("7 × 4 = 28 px") && lanes.contains("30 × 1 = 30 px"), "{lanes}");
}
