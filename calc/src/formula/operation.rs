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
    /// `a.b`, where `b` is the name as a text.
    Field,
    /// `a[b]`.
    Item,
    /// `[a, b, …]`, with any number of arguments.
    List,
    Length,
    Sum,
    Mean,
    /// `min` of one list.
    Least,
    Most,
    /// Its argument, which must be whole, as it is about to be written in hex or binary.
    Whole,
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
    /// Arithmetic on nothing, such as an empty cell.
    Empty,
    /// Arithmetic on a text, a list or a record.
    NotNumber,
    NotList,
    NotWhole,
    /// A field, an item or a row that is not there.
    NoPart,
    /// The author's code has yet to answer.
    Pending,
    /// The author's code threw, or gave what no value can hold.
    CodeFailed,
    /// The author's code passed its limit of steps.
    CodeEndless,
    /// The author's code gave NaN or an infinity.
    CodeNotFinite,
}

impl Fault {
    /// Whether the whole figure stops. Any other fault may be a gap in a line or a table.
    pub fn is_fatal(self) -> bool {
        matches!(
            self,
            Self::TooMuchWork | Self::NotNumber | Self::NotList | Self::CodeFailed | Self::CodeEndless
        )
    }
}

/// Each function's name, and the fewest and most arguments that it takes.
pub const FUNCTIONS: [(&str, Operation, usize, usize); 26] = [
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
    ("len", Operation::Length, 1, 1),
];

impl Operation {
    /// Whether every build of the wasm has it. The others, such as `sin` and `exp`, take much code and are seldom
    /// used. `pow` and `log10` take much too, but sliders need them anyway.
    pub fn is_plain(self) -> bool {
        use Operation::{Acos, Asin, Atan, Atan2, Cbrt, Cos, Exp, Hypot, Ln, Log2, Sin, Tan};
        !matches!(self, Cbrt | Exp | Ln | Log2 | Hypot | Sin | Cos | Tan | Asin | Acos | Atan | Atan2)
    }

    /// Whether it works on numbers alone, and so is in the builds of the wasm that lack [`crate::included::VALUES`].
    pub fn is_numeric(self) -> bool {
        use Operation::{Field, Item, Least, Length, List, Mean, Most, Sum, Whole};
        !matches!(self, Field | Item | List | Length | Sum | Mean | Least | Most | Whole)
    }

    pub fn is_comparison(self) -> bool {
        matches!(
            self,
            Self::Less | Self::AtMost | Self::Greater | Self::AtLeast | Self::Equal | Self::Unequal
        )
    }

    /// Whether its result moves in jumps, so that a small error in an argument does not carry over.
    pub(super) fn is_stepped(self) -> bool {
        self.is_comparison()
            || matches!(self, Self::Not | Self::Sign | Self::Floor | Self::Ceil | Self::Round | Self::Trunc)
    }

    /// An operation on floats, as they are. Arguments that it does not take are 0.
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
            Self::Remainder => libm::fmod(a, b),
            Self::Power => libm::pow(a, b),
            Self::Negate => -a,
            Self::Less => truth(a < b),
            Self::AtMost => truth(a <= b),
            Self::Greater => truth(a > b),
            Self::AtLeast => truth(a >= b),
            Self::Equal => truth(a == b),
            Self::Unequal => truth(a != b),
            Self::Not => truth(a == 0.0),
            Self::Abs => a.abs(),
            Self::Sign => truth(a > 0.0) - truth(a < 0.0),
            Self::Floor => libm::floor(a),
            Self::Ceil => libm::ceil(a),
            Self::Trunc => libm::trunc(a),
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
        _ => f64::NAN,
    }
}
