//! Reads numbers as programs write them, such as `0x10` or `1000 / 60`. Takes source text and its language,
//! and returns the value that the program has, or a hint on why it cannot be read.

use kaisetsu_calc::formula::{MOST_CHARACTERS, MOST_DEPTH, Operation};
use kaisetsu_calc::value::{Computed, MOST_EXACT, Value};

use crate::sources::languages::{Division, Facts, LeadingZero, Numbers, Power};

const NOT_ARITHMETIC: &str = "it may hold numbers, brackets and + - * / ** <<, but no names; \
                              read each constant under [let], and write the formula there";
const NEGATIVE_POWER: &str = "languages disagree on a negative power of a whole number; write 2.0 for 2";
const ARITHMETIC_FOLLOWS: &str = "arithmetic follows it; read each of its numbers under [let] with an `after` of its own, \
                                  or in JavaScript let a function under [code] return the value";
const MULTIPLIER: &str = "the letters after it may multiply it, as `k` does; write the whole number in the source, \
                          or type it under [let] and quote its line in an excerpt, whose pin guards it";
const NOT_A_NUMBER: &str = "write it like 1000, 1_000, 0.05, 1e3 or 0x10";

#[derive(Clone, Copy)]
struct Number {
    value: f64,
    /// Its type is an integer, whose division drops the fraction.
    is_integer: bool,
    /// Its type has more than 32 bits.
    is_wide: bool,
    /// All its digits, if the program has them.
    exact: Option<i128>,
}

impl Number {
    fn computed(self) -> Computed {
        match self.exact.filter(|_| self.value.abs() > MOST_EXACT) {
            Some(whole) if self.is_integer => Value::integer(whole).into(),
            Some(whole) => Computed::loose(whole),
            None => self.value.into(),
        }
    }

    fn negated(self) -> Self {
        Self { value: -self.value, exact: self.exact.map(|whole| -whole), ..self }
    }
}

/// An operation on two whole numbers, if its result is whole too.
fn exactly(sign: &str, a: i128, b: i128, rounded: f64) -> Option<i128> {
    match sign {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "**" | "^" => a.checked_pow(b.try_into().ok()?),
        "<<" => a.checked_mul(2_i128.checked_pow(b.try_into().ok()?)?),
        _ => a
            .checked_div(b)
            .filter(|quotient| rounded.fract() == 0.0 && (a >= 0 && b > 0 || quotient * b == a)),
    }
}

/// A constant's whole initial value. `declaration` is what stands before it on its line.
pub fn arithmetic(text: &str, declaration: &str, language: &Facts) -> Result<Computed, &'static str> {
    let comment_in = |line: &str| language.line_comments().filter_map(|sign| line.find(sign)).min();
    let code: String = text.lines().map(|line| &line[..comment_in(line).unwrap_or(line.len())]).collect();
    let code = code.trim().trim_end_matches(" as const");
    match code {
        "true" | "True" | "TRUE" => return Ok(1.0.into()),
        "false" | "False" | "FALSE" => return Ok(0.0.into()),
        _ if code.len() > MOST_CHARACTERS || code.matches(['(', '-', '*', '^']).count() > MOST_DEPTH => {
            return Err(NOT_ARITHMETIC);
        }
        _ => {}
    }
    let mut cursor = Cursor { rest: code, rules: language.numbers };
    let number = cursor.above(0)?;
    if !cursor.rest.trim().is_empty() {
        return Err(NOT_ARITHMETIC);
    }
    let mut words = declaration.split(|character: char| !character.is_alphanumeric() && character != '_');
    let is_whole = |word: &str| {
        let word = word.strip_suffix("_t").unwrap_or(word).trim_end_matches(|c: char| c.is_ascii_digit());
        ["int", "uint", "size", "long", "short", "char", "unsigned"].contains(&word)
    };
    if language.numbers.narrows
        && number.value.fract() != 0.0
        && !declaration.contains("double")
        && words.any(is_whole)
    {
        return Err(
            "its type holds whole numbers, so the program drops the fraction; write the number that it keeps",
        );
    }
    Ok(number.computed())
}

pub fn starts_with_number(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    digits.strip_prefix('.').unwrap_or(digits).starts_with(|character: char| character.is_ascii_digit())
}

/// The number that `text` starts with. A unit may follow it, but nothing that would change its value.
pub fn leading_number(text: &str, language: &Facts) -> Result<Computed, &'static str> {
    let mut lines = text.lines();
    let (line, next_line) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let mut cursor = Cursor { rest: line, rules: language.numbers };
    let is_negative = cursor.skip("-");
    cursor.skip("+");
    let (number, unit) = cursor.literal()?;
    let number = Number {
        exact: number.exact.filter(|_| language.numbers.has_long_integers || unit == "n"),
        ..number
    };
    if multiplies(unit, cursor.rest, language) {
        return Err(MULTIPLIER);
    }
    let after_mark = cursor.rest.strip_prefix([',', '.', ':']).unwrap_or_default();
    if after_mark.starts_with(|character: char| character.is_ascii_digit()) {
        return Err("more digits follow it, so it could be read in two ways");
    }
    // A formatter may break the line before the operator or after it. In the margin, `*` starts a list's item.
    let goes_on = cursor.rest.trim().is_empty()
        && next_line.starts_with([' ', '\t'])
        && ["* ", "/ ", "+ "].iter().any(|sign| next_line.trim_start().starts_with(sign));
    let starts_operand = |rest: &str| {
        rest.is_empty()
            || starts_with_number(rest)
            || rest.starts_with(|c: char| c.is_alphanumeric() || "(_$".contains(c))
    };
    if goes_on || cursor.operator(0).is_some() && starts_operand(cursor.rest.trim()) {
        return Err(ARITHMETIC_FOLLOWS);
    }
    Ok(if is_negative { number.negated() } else { number }.computed())
}

/// Whether the letters after a number may scale it, as in `10k`, `2Gi` and `5 million`, or go on with another number,
/// as in `1h30m`. A unit such as `px`, `ms` or `MB` leaves the number as it is.
fn multiplies(unit: &str, rest: &str, language: &Facts) -> bool {
    let word = match unit {
        "" => rest
            .trim_start_matches([' ', '\u{3000}'])
            .split(|it: char| !it.is_alphanumeric())
            .next()
            .unwrap_or_default(),
        unit => unit,
    };
    let lower = word.to_lowercase();
    let is_type = |it: &str| it.starts_with(['u', 'i', 'f']) && it[1..].parse::<u8>().is_ok();
    if !unit.is_empty() && (language.numbers.fraction_suffixes.contains(&&*lower) || is_type(&lower)) {
        return false;
    }
    // A small `m` may be metres or minutes, but is also mega to nginx and milli to Kubernetes.
    let prefixes = [
        "k", "m", "g", "t", "ki", "mi", "gi", "ti", "pi", "bn", "thousand", "million", "billion", "trillion",
    ];
    prefixes.contains(&&*lower) && (!unit.is_empty() || word != "m")
        || word.starts_with(['百', '千', '万', '億', '兆'])
        || unit.contains(|it: char| it.is_ascii_digit())
}

struct Cursor<'a> {
    rest: &'a str,
    rules: Numbers,
}

impl<'a> Cursor<'a> {
    /// Reads the longest expression whose operators all bind more tightly than the level `floor`.
    fn above(&mut self, floor: u8) -> Result<Number, &'static str> {
        let mut left = self.operand()?;
        while let Some((sign, level)) = self.operator(floor) {
            let is_from_right = matches!(sign, "**" | "^") && self.rules.power != Power::StarsFromLeft;
            let right = self.above(if is_from_right { level - 1 } else { level })?;
            let is_integer = left.is_integer && right.is_integer;
            let is_wide = left.is_wide || right.is_wide && sign != "<<";
            let (a, b) = (left.value, right.value);
            let power = |base| Operation::Power.apply([base, b, 0.0]).unwrap_or(f64::NAN);
            let value = match sign {
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                "/" if is_integer && self.rules.division == Division::RoundsDown => (a / b).floor(),
                "/" if is_integer => (a / b).trunc(),
                "/" => a / b,
                "//" => (a / b).floor(),
                "**" if is_integer && b < 0.0 => return Err(NEGATIVE_POWER),
                "**" | "^" => power(a),
                _ if self.rules.shifts_in_32_bits && !is_integer && a * power(2.0) > i32::MAX.into() => {
                    f64::NAN
                }
                _ => a * power(2.0),
            };
            let exact = left.exact.zip(right.exact).and_then(|(a, b)| exactly(sign, a, b, value));
            let exact =
                exact.filter(|_| is_integer || !matches!(sign, "/" | "^") && self.rules.has_long_integers);
            left = self.in_range(Number {
                value: exact.map_or(value, |whole| whole as f64),
                is_integer,
                is_wide,
                exact,
            })?;
        }
        Ok(left)
    }

    fn in_range(&self, number: Number) -> Result<Number, &'static str> {
        let has_32_bits = self.rules.wraps_at_32_bits && number.is_integer && !number.is_wide;
        if has_32_bits && !(f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&number.value) {
            return Err("it may not fit in 32 bits; give its first number the suffix L");
        }
        number.value.is_finite().then_some(number).ok_or("its value is out of range")
    }

    fn operator(&mut self, floor: u8) -> Option<(&'static str, u8)> {
        let power = if self.rules.power == Power::Caret { "^" } else { "**" };
        let signs = [(power, 4), ("//", 3), ("*", 3), ("/", 3), ("+", 2), ("-", 2), ("<<", 1)];
        let (sign, level) = signs.into_iter().find(|(sign, _)| self.rest.trim_start().starts_with(sign))?;
        let is_comment = sign == "//" && !self.rules.has_floor_division;
        let level = if sign == "<<" && self.rules.shifts_tightly { 3 } else { level };
        (level > floor && !is_comment && self.skip(sign)).then_some((sign, level))
    }

    fn operand(&mut self) -> Result<Number, &'static str> {
        if self.skip("-") {
            // GDScript reads `-2 ** 2` as `(-2) ** 2`, though its manual ranks the power first.
            if self.rules.power == Power::StarsFromLeft && self.rest.contains("**") {
                return Err("a minus sign before a power can be read in two ways; write the number itself");
            }
            return self.above(3).map(Number::negated);
        }
        self.skip("+");
        if self.skip("(") {
            let inner = self.above(0)?;
            return self.skip(")").then_some(inner).ok_or(NOT_ARITHMETIC);
        }
        if !starts_with_number(self.rest.trim_start()) {
            return Err(NOT_ARITHMETIC);
        }
        let (number, suffix) = self.literal()?;
        let is_integer = match &*suffix.to_ascii_lowercase() {
            lower if self.rules.fraction_suffixes.contains(&lower) => false,
            "n" => true,
            "usize" | "isize" => number.is_integer,
            _ if suffix.trim_matches(['u', 'U', 'l', 'L']).is_empty() => number.is_integer,
            sized if sized.starts_with(['u', 'i']) && sized[1..].parse::<u8>().is_ok() => number.is_integer,
            _ => return Err(NOT_A_NUMBER),
        };
        let exact = number.exact.filter(|_| is_integer || suffix.is_empty() && self.rules.has_long_integers);
        self.in_range(Number { is_integer, is_wide: !suffix.is_empty(), exact, ..number })
    }

    /// An unsigned number, and the letters that follow it.
    fn literal(&mut self) -> Result<(Number, &'a str), &'static str> {
        self.rest = self.rest.trim_start();
        let prefixes = [("0x", 16), ("0X", 16), ("0o", 8), ("0O", 8), ("0b", 2), ("0B", 2)];
        let mut radix =
            prefixes.into_iter().find(|(prefix, _)| self.skip(prefix)).map_or(10, |(_, radix)| radix);
        let mut digits = String::new();
        while let [next, after @ ..] = self.rest.as_bytes() {
            let is_digit = |byte: Option<&u8>| byte.is_some_and(|byte| char::from(*byte).is_digit(radix));
            let is_signed = matches!(after.first(), Some(b'+' | b'-'));
            match next {
                b'_' => {}
                b'\'' if is_digit(after.first()) => {}
                b'.' if radix == 10 && !digits.contains(['.', 'e']) => digits.push('.'),
                b'e' | b'E' if radix == 10 && is_digit(after.get(usize::from(is_signed))) => digits.push('e'),
                b'+' | b'-' if radix == 10 && digits.ends_with('e') => digits.push(char::from(*next)),
                _ if is_digit(Some(next)) => digits.push(char::from(*next)),
                _ => break,
            }
            self.rest = &self.rest[1..];
        }
        let is_whole = radix != 10 || !digits.contains(['.', 'e']);
        if radix == 10 && is_whole && digits.len() > 1 && digits.starts_with('0') {
            match self.rules.leading_zero {
                LeadingZero::Octal => radix = 8,
                LeadingZero::Decimal => {}
                LeadingZero::Unclear => {
                    return Err("a leading zero means octal in some languages, and nothing in others");
                }
            }
        }
        let value = match radix {
            10 => digits.parse().ok().filter(|value: &f64| value.is_finite()),
            _ => u128::from_str_radix(&digits, radix).ok().map(|whole| whole as f64),
        };
        let (suffix, rest) =
            self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        self.rest = rest;
        let is_integer = is_whole && self.rules.division != Division::KeepsFraction;
        Ok((
            Number {
                value: value.ok_or(NOT_A_NUMBER)?,
                is_integer,
                is_wide: false,
                exact: i128::from_str_radix(&digits, radix).ok(),
            },
            suffix,
        ))
    }

    fn skip(&mut self, sign: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_constant_has_the_value_that_its_language_gives_it() {
        for (file, text, value) in [
            ("a.js", "1_000", 1000.0),
            ("a.js", "1000 / 60", 1000.0 / 60.0),
            ("a.js", "1000n / 60n", 16.0),
            ("a.js", "-(2 + .5) * 2 ** 3 ** 0", -5.0),
            ("a.ts", "5e-2 as const", 0.05),
            ("a.py", "1000 / 60", 1000.0 / 60.0),
            ("a.py", "-1000 // 60", -17.0),
            ("a.py", "-2 ** 2", -4.0),
            ("a.py", "True", 1.0),
            ("a.rs", "1000 / 60", 16.0),
            ("a.rs", "1_000f32 / 8_f32 / 2.", 62.5),
            ("a.rs", "60u32 * 0xFF_u32", 15300.0),
            ("a.rs", "010", 10.0),
            ("a.c", "010", 8.0),
            ("a.c", "(-7 / 2) // halved", -3.0),
            ("a.c", "1 / 4 * 2.0f", 0.0),
            ("a.c", "0x1e+1", 31.0),
            ("a.c", "1 << 2 + 1", 8.0),
            ("a.go", "1 << 2 + 1", 5.0),
            ("a.go", "1000.0 / 16", 62.5),
            ("a.cpp", "1'000UL + 0b11", 1003.0),
            ("a.cpp", "0.05f", 0.05),
            ("a.ino", "1000 / 60", 16.0),
            ("a.inl", "1000 / 60", 16.0),
            ("a.ipp", "1000 / 60", 16.0),
            ("a.tpp", "1000 / 60", 16.0),
            ("A.java", "-1000 / 60 + 010", -8.0),
            ("A.java", "1000d / 16", 62.5),
            ("A.java", "1L << 40", 1_099_511_627_776.0),
            ("A.cs", "1000 / 60 + 010", 26.0),
            ("A.cs", "1000m / 16", 62.5),
            ("a.rb", "-1000 / 60 + 010", -9.0),
            ("a.rb", "1000.0 / 2 ** 4 # ms", 62.5),
            ("a.php", "1000 / 16 + 010 # ms", 70.5),
            ("a.lua", "1000 / 16 + 010 -- ms", 72.5),
            ("a.lua", "-2 ^ 3 ^ 0 + 7 // 2", 1.0),
            ("a.gd", "-1000 / 60 + 010", -6.0),
            ("a.gd", "2 ** 2 ** 3", 64.0),
        ] {
            assert_eq!(arithmetic(text, "", Facts::of_path(file)), Ok(value.into()), "{text} in {file}");
        }
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for (file, text) in [
            ("a.js", "1000 / FPS"),
            ("a.js", "1 / 0"),
            ("a.js", "1 << 31"),
            ("a.js", "5 ^ 2"),
            ("a.cpp", "5ms"),
            ("A.java", "30 * 24 * 3600 * 1000"),
            ("A.java", "0xFFFFFFFF"),
            ("A.cs", "1 << 31"),
            ("a.rb", "2 ** -1"),
            ("a.rb", "3r"),
            ("a.gd", "-2 ** 2"),
        ] {
            assert!(arithmetic(text, "", Facts::of_path(file)).is_err(), "{text} in {file}");
        }
        assert!(arithmetic("1000.0 / 60", "const uint32_t STEP = ", Facts::of_path("a.c")).is_err());
        for text in [
            "1,000",
            "10k",
            "512m",
            "2Gi",
            "1.5M",
            "5 million",
            "3万",
            "1h30m",
            "1.2.3",
            "1000 / 60",
            "2024-01-02",
            "0755",
            "1:30",
            "2 *\n  1000",
            "2\n  * 1000",
            "2 * .5",
            "2 * _MS",
        ] {
            assert!(leading_number(text, Facts::of_path("a")).is_err(), "{text}");
        }
    }

    #[test]
    fn a_unit_or_a_comment_may_follow_a_number() {
        for (text, value) in [
            ("500ms", 500.0),
            ("16px", 16.0),
            ("10MB", 10.0),
            ("60u32", 60.0),
            ("-1.5em;", -1.5),
            ("8, 9", 8.0),
            ("3 // tries", 3.0),
            ("7.", 7.0),
            ("2\n* An item", 2.0),
            ("4 */", 4.0),
        ] {
            assert_eq!(leading_number(text, Facts::of_path("a")), Ok(value.into()), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

        #[test]
        fn any_text_gives_a_finite_number_or_a_hint(text in "[-+*/<()0-9 ._'exbufn速]{0,16}") {
            for language in ["a.js", "a.py", "a.c", "a.lua", "a.java", "a"].map(Facts::of_path) {
                prop_assert!(arithmetic(&text, "", language).map_or(true, |it| it.number().unwrap().is_finite()));
                prop_assert!(leading_number(&text, language).map_or(true, |it| it.number().unwrap().is_finite()));
            }
        }
    }
}
