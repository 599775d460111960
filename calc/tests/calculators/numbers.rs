use kaisetsu_calc::number::{as_typed, format, parse};
use proptest::prelude::*;

use crate::driver::seeded;

#[test]
fn shows_four_significant_digits_but_never_cuts_a_whole_part() {
    let cases = [
        (0.1 + 0.2, "0.3"),
        (1.0 / 60.0, "0.01667"),
        (175.0 / 3.0, "58.33"),
        (123_456.7, "123457"),
        (99.999, "100"),
        (1200.0, "1200"),
        (-0.0, "0"),
        (-2.5, "-2.5"),
        (1.5e-12, "1.5e-12"),
        (9.999_99e24, "1e25"),
        (f64::NAN, "–"),
    ];
    for (value, text) in cases {
        assert_eq!(format(value, None), text);
    }
}

#[test]
fn shows_the_decimals_asked_for() {
    for (value, digits, text) in [(2.0, 2, "2.00"), (97.94, 1, "97.9"), (-0.001, 1, "0.0"), (2.5, 0, "3")] {
        assert_eq!(format(value, Some(digits)), text);
    }
}

#[test]
fn a_field_keeps_written_digits_and_shortens_recurring_ones() {
    assert_eq!([as_typed(1.234_567_89), as_typed(1000.0 / 60.0)], ["1.23456789", "16.667"]);
}

#[test]
fn reads_numbers_as_people_type_them() {
    for (text, value) in
        [("　１２０．５ ", 120.5), ("−３", -3.0), ("ー０。５", -0.5), (".5", 0.5), ("5.", 5.0), ("+1E3", 1e3)]
    {
        assert_eq!(parse(text), Some(value), "{text}");
    }
    for text in ["", "-", ".", "1,000", "1 2", "1.2.3", "1e", "1e1.5", "NaN", "inf", "60fps", "0x10"] {
        assert_eq!(parse(text), None, "{text}");
    }
    assert_eq!(parse("1e999"), Some(f64::INFINITY));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn reads_the_same_value_as_the_standard_library(text in "-?[0-9]{1,7}(\\.[0-9]{1,8})?(e-?[0-9])?") {
        prop_assert_eq!(parse(&text), text.parse().ok());
    }

    #[test]
    fn what_is_shown_is_within_four_digits_of_the_value(value in prop::num::f64::NORMAL) {
        let shown: f64 = format(value, None).parse().unwrap();
        prop_assert!((shown / value - 1.0).abs() <= 5.001e-4 || value.abs() > 1.797e308, "{shown}");
    }
}
