//! The operators and functions of formulas. Each gives a finite number, or a [`Fault`] that says why there is none.
//!
//! They use `libm`, because the standard library's last digits differ between a native build and wasm.

use serde::{Deserialize, Serialize};

use crate::included::FULL_FORMULAS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Negate,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    Not,
    If,
    Abs,
    Sign,
    Floor,
    Ceil,
    Round,
    Trunc,
    Sqrt,
    Cbrt,
    Exp,
    Ln,
    Log2,
    Log10,
    Hypot,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Min,
    Max,
    Clamp,
}

/// Why a formula has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    DivisionByZero,
    /// Such as the square root of a negative number.
    Undefined,
    TooLarge,
    /// A built-in calculator refuses the inputs that a formula gives it.
    OutOfRange,
    /// A simulation asks for too many steps, or does not meet its `until`.
    TooManySteps,
    TooMuchWork,
    /// A remainder of a whole number that is too large to be known exactly.
    Inexact,
    /// The author's code threw, or gave something other than a number.
    CodeFailed,
    /// The author's code passed its limit of steps.
    CodeEndless,
    /// The author's code gave NaN or an infinity.
    CodeNotFinite,
}

impl Fault {
    /// Whether the whole figure stops. Any other fault may be a gap in a line or a table.
    pub fn is_fatal(self) -> bool {
        matches!(self, Self::TooMuchWork | Self::CodeFailed | Self::CodeEndless)
    }
}

/// Each function's name, and the fewest and most arguments that it takes.
pub const FUNCTIONS: [(&str, Operation, usize, usize); 25] = [
    ("if", Operation::If, 3, 3),
    ("abs", Operation::Abs, 1, 1),
    ("sign", Operation::Sign, 1, 1),
    ("floor", Operation::Floor, 1, 1),
    ("ceil", Operation::Ceil, 1, 1),
    ("round", Operation::Round, 1, 2),
    ("trunc", Operation::Trunc, 1, 1),
    ("sqrt", Operation::Sqrt, 1, 1),
    ("cbrt", Operation::Cbrt, 1, 1),
    ("pow", Operation::Power, 2, 2),
    ("exp", Operation::Exp, 1, 1),
    ("ln", Operation::Ln, 1, 1),
    ("log2", Operation::Log2, 1, 1),
    ("log10", Operation::Log10, 1, 1),
    ("hypot", Operation::Hypot, 2, 2),
    ("sin", Operation::Sin, 1, 1),
    ("cos", Operation::Cos, 1, 1),
    ("tan", Operation::Tan, 1, 1),
    ("asin", Operation::Asin, 1, 1),
    ("acos", Operation::Acos, 1, 1),
    ("atan", Operation::Atan, 1, 1),
    ("atan2", Operation::Atan2, 2, 2),
    ("min", Operation::Min, 2, usize::MAX),
    ("max", Operation::Max, 2, usize::MAX),
    ("clamp", Operation::Clamp, 3, 3),
];

impl Operation {
    /// Whether every build of the wasm has it. The others, such as `sin` and `exp`, take much code and are seldom
    /// used. `pow` and `log10` take much too, but sliders need them anyway.
    pub fn is_plain(self) -> bool {
        use Operation::{Acos, Asin, Atan, Atan2, Cbrt, Cos, Exp, Hypot, Ln, Log2, Sin, Tan};
        !matches!(self, Cbrt | Exp | Ln | Log2 | Hypot | Sin | Cos | Tan | Asin | Acos | Atan | Atan2)
    }

    /// Arguments that the operation does not take are 0.
    pub fn apply(self, [a, b, c]: [f64; 3]) -> Result<f64, Fault> {
        let truth = f64::from;
        let value = match self {
            Self::Divide | Self::Remainder if b == 0.0 => return Err(Fault::DivisionByZero),
            Self::Power if a == 0.0 && b < 0.0 => return Err(Fault::DivisionByZero),
            Self::Ln | Self::Log2 | Self::Log10 if a == 0.0 => return Err(Fault::Undefined),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => remainder(a, b),
            Self::Power => libm::pow(a, b),
            Self::Negate => -a,
            Self::Less => truth(a < b),
            Self::AtMost => truth(a <= b),
            Self::Greater => truth(a > b),
            Self::AtLeast => truth(a >= b),
            Self::Equal => truth(a == b),
            Self::Unequal => truth(a != b),
            Self::And => truth(a != 0.0 && b != 0.0),
            Self::Or => truth(a != 0.0 || b != 0.0),
            Self::Not => truth(a == 0.0),
            Self::If if a != 0.0 => b,
            Self::If => c,
            Self::Abs => a.abs(),
            Self::Sign => truth(a > 0.0) - truth(a < 0.0),
            Self::Floor => libm::floor(forgive(a)),
            Self::Ceil => libm::ceil(forgive(a)),
            Self::Round => round(a, libm::trunc(forgive(b))),
            Self::Trunc => libm::trunc(forgive(a)),
            Self::Sqrt => libm::sqrt(a),
            Self::Log10 => libm::log10(a),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Clamp => a.max(b).min(c),
            _ if FULL_FORMULAS => advanced(self, a, b),
            _ => f64::NAN,
        };
        match value {
            // Adding zero turns -0 into 0, whose sign `min` and `max` leave to the platform.
            _ if value.is_finite() => Ok(value + 0.0),
            _ if value.is_nan() => Err(Fault::Undefined),
            _ => Err(Fault::TooLarge),
        }
    }
}

/// The operations that are not plain.
fn advanced(operation: Operation, a: f64, b: f64) -> f64 {
    match operation {
        Operation::Cbrt => libm::cbrt(a),
        Operation::Exp => libm::exp(a),
        Operation::Ln => libm::log(a),
        Operation::Log2 => libm::log2(a),
        Operation::Hypot => libm::hypot(a, b),
        Operation::Sin => libm::sin(a),
        Operation::Cos => libm::cos(a),
        Operation::Tan => libm::tan(a),
        Operation::Asin => libm::asin(a),
        Operation::Acos => libm::acos(a),
        Operation::Atan => libm::atan(a),
        Operation::Atan2 => libm::atan2(a, b),
        _ => unreachable!("`apply` does the plain operations itself"),
    }
}

/// The nearest whole number, if only the last bits of float arithmetic set `value` apart from it.
/// `1200 * 0.07 / 12` comes out as 7.000000000000001, and its ceiling should still be 7.
fn forgive(value: f64) -> f64 {
    let (whole, size) = (libm::round(value), value.abs());
    // Errors that add up over a simulation, or else the last two bits of a large number.
    let tolerance = (size * 1e-11).min(1e-9).max((size * 4e-16).min(1e-4));
    if (value - whole).abs() <= tolerance { whole } else { value }
}

/// The remainder, which forgives rounding errors as `floor` does: `0.3 % 0.1` is 0, and not 0.0999….
fn remainder(a: f64, b: f64) -> f64 {
    let is_whole = |value: f64| libm::round(value) == value;
    let (rest, quotient) = (libm::fmod(a, b), a / b);
    let is_dust =
        !(is_whole(a) && is_whole(b)) && (0.5..1e12).contains(&quotient.abs()) && is_whole(forgive(quotient));
    if is_dust { 0.0 } else { rest }
}

fn round(value: f64, places: f64) -> f64 {
    let nearest = |scaled: f64| libm::round(forgive(scaled * 2.0) / 2.0);
    // Only the positive powers of ten are exact.
    let scale = libm::pow(10.0, places.abs().min(300.0));
    match value * scale {
        _ if places < 0.0 => nearest(value / scale) * scale,
        scaled if scaled.abs() < 1e16 => nearest(scaled) / scale,
        _ => value,
    }
}
