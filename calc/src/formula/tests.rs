//! Formulas of numbers alone, from text to value. Names are bound by the builder, and tested there.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn bind(syntax: &Syntax) -> Formula {
    let apply = |operation, parts: &[Syntax]| Formula::Apply(operation, 0, parts.iter().map(bind).collect());
    match &syntax.form {
        Form::Constant(value) => value.clone().into(),
        Form::Item(whole, key) => Formula::Apply(Operation::Item, 0, vec![bind(whole), bind(key)]),
        Form::Operator(operation, _, parts) => apply(*operation, parts),
        Form::Call { name, arguments: parts, .. } => {
            apply(FUNCTIONS.iter().find(|known| known.0 == name.text).unwrap().1, parts)
        }
        _ => panic!("{syntax:?} has a name"),
    }
}

fn value(text: &str) -> Result<f64, Fault> {
    let (sheet, budget) = (Sheet::default(), Budget::default());
    let answer = Case::new(&sheet, Vec::new(), &budget).evaluate(&bind(&parse(text).unwrap()), &[]);
    answer.map(|value| value.number().unwrap()).map_err(|failure| failure.fault)
}

#[test]
fn arithmetic_reads_as_people_write_it() {
    for (text, expected) in [
        ("1/2", 0.5),
        ("2^3^2", 512.0),
        ("5 + -2^2", 1.0),
        ("2^-1 * 4", 2.0),
        ("10 - 4 - 3", 3.0),
        ("2 ** 3 % 5", 3.0),
        ("-7 % 3", -1.0),
        ("1_000 + .5 + 2e-1 * 5", 1001.5),
        ("（１２０　÷　６０）×３ − １．５", 4.5),
        ("1 < 2 and not 2 <= 1 or false", 1.0),
        ("(1 < 2) + (3 ≧ 3) + (1 != 1)", 2.0),
        ("round(2.5) + round(-2.5) + round(1234, -2)", 1200.0),
        ("round(97.94, 1)", 97.9),
        ("clamp(7, 0, 5) + sign(-3) + hypot(3, 4)", 9.0),
    ] {
        assert_eq!(value(text), Ok(expected), "{text}");
    }
}

#[test]
fn rounding_forgives_the_last_bits_and_no_more() {
    for (text, expected) in [
        ("ceil(1200 * 0.07 / 12)", 7.0),
        ("floor(4.35 * 100)", 435.0),
        ("trunc(-4.35 * 100)", -435.0),
        ("floor((1000.3 - 1000.2) * 10)", 1.0),
        ("round(1.005, 2)", 1.01),
        ("0.3 % 0.1", 0.0),
        ("(4.35 * 100) % 1", 0.0),
        ("7.5 % 2", 1.5),
        ("floor(1758000000999 / 1000)", 1758000000.0),
        ("floor(1e13 + 0.5)", 1e13),
        ("ceil(1e-20)", 1.0),
        ("ceil(7.000001)", 8.0),
        ("ceil((10^12 + 1) / 10^9)", 1001.0),
        ("ceil((10^12 + 1) / 10^9 + 0)", 1001.0),
        ("floor(0.999999999999)", 0.0),
        ("ceil(0.1 + 0.2 - 0.3)", 0.0),
        ("floor(0.3 - 0.1 - 0.2)", 0.0),
        ("floor(ln(1000) / ln(10))", 3.0),
        ("ceil(log2(2^40 + 1))", 41.0),
        ("ceil(sqrt(2)^2)", 2.0),
        ("floor(sqrt(10^14 - 1))", 9999999.0),
        ("floor(sin(3.141592653589793 / 6) * 2)", 1.0),
        ("round(2.4999999999999)", 2.0),
        ("1.0000000000001 % 1 > 0", 1.0),
        ("3000000000001 % 1000000000000", 1.0),
    ] {
        assert_eq!(value(text), Ok(expected), "{text}");
    }
}

#[test]
fn whole_numbers_past_two_to_the_53_are_exact_or_refused() {
    for (text, expected) in [
        ("(1103527590 * 1103515245 + 12345) % 2147483648", Ok(377401575.0)),
        ("3^40 % 1000", Ok(801.0)),
        ("-(2^64 + 1) % 10", Ok(-7.0)),
        ("(2^53 + 1) - 2^53", Ok(1.0)),
        ("3^40 - 10 * floor(3^40 / 10)", Ok(1.0)),
        ("3^40 - 100000 * floor(3^40 / 100000)", Ok(28801.0)),
        ("7^100 % 13", Err(Fault::Inexact)),
        ("9007199254740993 % 2", Ok(1.0)),
        ("9007199254740993 - 9007199254740992", Ok(1.0)),
        ("9007199254740993 > 9007199254740992", Ok(1.0)),
        ("0xFFFF_FFFF_FFFF_FFFF == 2^64 - 1", Ok(1.0)),
        ("0xFFFFFFFFFFFFFFFF == 2^64 - 2", Ok(0.0)),
        ("ceil((2^60 + 1) / 2^60) + floor((2^60 - 1) / 2^60)", Ok(2.0)),
        ("1e18 % 7", Err(Fault::Inexact)),
        ("1e30 - 1e30", Ok(0.0)),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn texts_and_lists_can_be_written_compared_and_taken_apart() {
    for (text, expected) in [
        ("0x80 + 0b11", Ok(131.0)),
        ("len('日本語 ＋ 1')", Ok(7.0)),
        (r"len('it\'s\n')", Ok(5.0)),
        ("'１' == '1'", Ok(0.0)),
        ("‘a’ == \"a\"", Ok(1.0)),
        ("[1, [2, 'a']] == [1, [1 + 1, 'a']]", Ok(1.0)),
        ("[4, 5, 6][0.1 * 3 / 0.3]", Ok(5.0)),
        ("'abc'[2] != 'c'", Ok(0.0)),
        ("'1' == 1", Ok(0.0)),
        ("'1' + 1", Err(Fault::NotNumber)),
        ("[1][1]", Err(Fault::NoPart)),
        ("len(3)", Err(Fault::NotList)),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn each_function_is_the_one_that_it_names() {
    let (x, y) = (0.6_f64, 1.7_f64);
    let of_one = [x.abs(), 1.0, 0.0, 1.0, 1.0, 0.0, x.sqrt(), x.cbrt(), x.exp(), x.ln(), x.log2(), x.log10()];
    let angles = [x.sin(), x.cos(), x.tan(), x.asin(), x.acos(), x.atan()];
    let names = "abs sign floor ceil round trunc sqrt cbrt exp ln log2 log10 sin cos tan asin acos atan";
    for (name, expected) in names.split(' ').zip(of_one.into_iter().chain(angles)) {
        assert!((value(&format!("{name}({x})")).unwrap() - expected).abs() < 1e-15, "{name}");
    }
    for (name, expected) in [("pow", x.powf(y)), ("atan2", x.atan2(y)), ("min", x), ("max", y)] {
        assert!((value(&format!("{name}({x}, {y})")).unwrap() - expected).abs() < 1e-15, "{name}");
    }
}

#[test]
fn a_value_that_does_not_exist_says_why() {
    assert_eq!(value("1 / (1 / 0)"), Err(Fault::DivisionByZero));
    assert_eq!(value("0 ^ -1"), Err(Fault::DivisionByZero));
    assert_eq!(value("sqrt(-1) < 1"), Err(Fault::Undefined));
    assert_eq!(value("ln(0)"), Err(Fault::Undefined));
    assert_eq!(value("9^9^9"), Err(Fault::TooLarge));
}

#[test]
fn a_branch_that_is_not_taken_cannot_fail() {
    assert_eq!(value("if(0, 1/0, 2) + if(1, 3, 1/0) + (0 and 1/0) + (1 or 1/0)"), Ok(6.0));
}

#[test]
fn names_may_be_in_any_script() {
    for name in ["速度", "スピード", "Δt", "скорость", "ความเร็ว", "वेग_2", "_x"]
    {
        assert!(is_name(name), "{name}");
    }
    for other in ["", "2x", "a b", "a-b", " a", "and", "true", "x²"] {
        assert!(!is_name(other), "{other}");
    }
}

#[test]
fn a_mistake_points_at_its_text() {
    use MistakeKind::*;
    for (text, kind, found) in [
        ("速度 $ 2", StrayCharacter, "$"),
        ("1.2.3 + 1", BadNumber, "1.2.3"),
        ("1e999", BadNumber, "1e999"),
        ("2 * * 3", ValueExpected, "*"),
        ("2 speed", OperatorExpected, "speed"),
        ("jump.(", NameExpected, "("),
        ("sqrt(1 + 2", Unclosed, "("),
        ("0xZ1", BadNumber, "0xZ1"),
        ("1 + 'a", UnclosedText, "'"),
        ("1 + 2)", Unopened, ")"),
        ("if(a = 1, 2, 3)", LoneEquals, "="),
        ("1 < a <= 3", ChainedComparison, "<="),
        ("jump.peak(a = 1, 30)", AssignmentExpected, "30"),
    ] {
        let mistake = parse(text).unwrap_err();
        assert_eq!((mistake.kind, &text[mistake.span]), (kind, found), "{text}");
    }
}

#[test]
fn length_and_depth_have_limits() {
    let kind = |text: String| parse(&text).err().map(|mistake| mistake.kind);
    assert_eq!(kind("(".repeat(MOST_CHARACTERS + 1)), Some(MistakeKind::TooLong));
    for deep in ["(", "-", "2^", "1+", "abs("] {
        assert_eq!(kind(deep.repeat(MOST_DEPTH + 1) + "1"), Some(MistakeKind::TooDeep), "{deep}");
    }
    assert_eq!(value(&("1+".repeat(MOST_DEPTH - 1) + "1")), Ok(MOST_DEPTH as f64));
}

/// A formula with no more brackets than it needs, how tightly it binds, and its value.
fn arithmetic() -> impl Strategy<Value = (String, u8, f64)> {
    let number = (0..100_u8).prop_map(|number| (number.to_string(), 3, f64::from(number)));
    number.prop_recursive(5, 32, 2, |part| {
        (part.clone(), 0..4_usize, part).prop_map(|((left, left_level, a), sign, (right, right_level, b))| {
            let signs = [('+', 1, a + b), ('-', 1, a - b), ('*', 2, a * b), ('/', 2, a / b)];
            let (sign, level, value) = signs[if b == 0.0 { sign % 3 } else { sign }];
            let left = if left_level < level { format!("({left})") } else { left };
            let right = if right_level <= level { format!("({right})") } else { right };
            (format!("{left} {sign} {right}"), level, value)
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn precedence_agrees_with_rust_in_either_width((text, _, expected) in arithmetic()) {
        let widen = |c: char| char::from_u32(u32::from(c) + 0xFEE0).filter(|_| c != ' ').unwrap_or('　');
        prop_assert_eq!(value(&text), Ok(expected));
        prop_assert_eq!(value(&text.chars().map(widen).collect::<String>()), Ok(expected));
    }

    #[test]
    fn any_text_parses_or_has_a_mistake_inside_it(text in "([-+*/^%<>=!(),. 0-9e_a速＝×]|not |if\\(|\\PC){0,24}") {
        for result in [parse(&text), parse_assignment(&text).map(|(_, syntax)| syntax)] {
            let span = result.map_or_else(|mistake| mistake.span, |syntax| syntax.span);
            prop_assert!(text.get(span).is_some());
        }
    }

    #[test]
    fn rounding_agrees_with_exact_arithmetic_on_decimals(a in 1..100_000_i64, b in 1..2_000_i64, c in 1..40_i64) {
        // The formula's exact value is a * b / (100 * c).
        let text = format!("{}.{:02} * {b} / {c}", a / 100, a % 100);
        let (above, below) = (a * b, 100 * c);
        prop_assert_eq!(value(&format!("floor({text})")), Ok((above / below) as f64));
        prop_assert_eq!(value(&format!("ceil({text})")), Ok(((above + below - 1) / below) as f64));
        prop_assert_eq!(value(&format!("round({text})")), Ok(((2 * above + below) / (2 * below)) as f64));
    }

    #[test]
    fn no_function_gives_a_number_that_is_not_finite(arguments: [f64; 3]) {
        for (_, operation, ..) in FUNCTIONS {
            prop_assert!(operation.apply(arguments).map_or(true, f64::is_finite));
        }
    }
}
