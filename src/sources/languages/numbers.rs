//! Each language's rules for arithmetic on constants. `1000 / 60` is 16.67 in JavaScript and 16 in C, and
//! `010` is 8 in Java and 10 in C#.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers {
    pub division: Division,
    pub leading_zero: LeadingZero,
    pub power: Power,
    /// `7 // 2` is 3.
    pub has_floor_division: bool,
    /// `<<` binds as tightly as `*`. Elsewhere it binds more loosely than `+`.
    pub shifts_tightly: bool,
    /// `<<` works within 32 signed bits, whatever its operands.
    pub shifts_in_32_bits: bool,
    /// A whole number keeps its digits past 2^53, where a float would not.
    pub has_long_integers: bool,
    /// A whole number with no suffix has 32 bits, and arithmetic on it wraps round.
    pub wraps_at_32_bits: bool,
    /// A declaration such as `int STEP = 16.7` silently drops the fraction.
    pub narrows: bool,
    /// Letters after a number that give it a type with fractions.
    pub fraction_suffixes: &'static [&'static str],
}

/// What `/` does with two whole numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Division {
    KeepsFraction,
    RoundsToZero,
    RoundsDown,
}

/// What `010` is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeadingZero {
    Octal,
    Decimal,
    Unclear,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Power {
    /// `2 ** 3 ** 2` is `2 ** 9`.
    Stars,
    /// `2 ** 3 ** 2` is `8 ** 2`.
    StarsFromLeft,
    /// `2 ^ 3 ^ 2` is `2 ^ 9`.
    Caret,
}

impl Numbers {
    pub(super) const UNKNOWN: Self = Self {
        division: Division::KeepsFraction,
        leading_zero: LeadingZero::Unclear,
        power: Power::Stars,
        has_floor_division: false,
        shifts_tightly: false,
        shifts_in_32_bits: false,
        has_long_integers: true,
        wraps_at_32_bits: false,
        narrows: false,
        fraction_suffixes: &["f", "f32", "f64"],
    };
    const WHOLE: Self =
        Self { division: Division::RoundsToZero, leading_zero: LeadingZero::Octal, ..Self::UNKNOWN };

    pub(super) const C: Self = Self { narrows: true, ..Self::WHOLE };
    pub(super) const C_SHARP: Self =
        Self { leading_zero: LeadingZero::Decimal, fraction_suffixes: &["f", "d", "m"], ..Self::JAVA };
    pub(super) const GDSCRIPT: Self =
        Self { leading_zero: LeadingZero::Decimal, power: Power::StarsFromLeft, ..Self::C };
    pub(super) const GO: Self = Self { shifts_tightly: true, ..Self::WHOLE };
    pub(super) const JAVA: Self =
        Self { wraps_at_32_bits: true, fraction_suffixes: &["f", "d"], ..Self::WHOLE };
    pub(super) const JAVASCRIPT: Self =
        Self { shifts_in_32_bits: true, has_long_integers: false, ..Self::PHP };
    pub(super) const LUA: Self =
        Self { leading_zero: LeadingZero::Decimal, power: Power::Caret, ..Self::PYTHON };
    pub(super) const PHP: Self = Self { leading_zero: LeadingZero::Octal, ..Self::UNKNOWN };
    pub(super) const PYTHON: Self = Self { has_floor_division: true, ..Self::UNKNOWN };
    pub(super) const RUBY: Self = Self { division: Division::RoundsDown, ..Self::WHOLE };
    pub(super) const RUST: Self = Self { leading_zero: LeadingZero::Decimal, ..Self::WHOLE };
}
