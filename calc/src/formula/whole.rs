//! Whole numbers past 2^53, where a float drops the last digits. A formula in; its exact value out.
//!
//! The lost digits do not show in a large result, but they are all that a remainder or a small difference
//! consists of. So `(1103527590 * 1103515245 + 12345) % 2147483648` is worked out again in integers.

use super::{Case, Formula, Operation};

/// From here on, not every whole number is a float.
pub const INEXACT_FROM: f64 = 9_007_199_254_740_992.0;

impl Case<'_> {
    /// Works out an operation again in integers. Nothing if a part is not whole, or does not fit in 127 bits.
    pub(super) fn exactly(&self, operation: Operation, arguments: &[Formula], row: &[f64]) -> Option<i128> {
        let argument = |index: usize| self.whole(arguments.get(index)?, row);
        match operation {
            Operation::Add => argument(0)?.checked_add(argument(1)?),
            Operation::Subtract => argument(0)?.checked_sub(argument(1)?),
            Operation::Multiply => argument(0)?.checked_mul(argument(1)?),
            Operation::Remainder => argument(0)?.checked_rem(argument(1)?),
            Operation::Power => argument(0)?.checked_pow(argument(1)?.try_into().ok()?),
            Operation::Negate => argument(0)?.checked_neg(),
            _ => None,
        }
    }

    fn whole(&self, formula: &Formula, row: &[f64]) -> Option<i128> {
        let value = self.evaluate(formula, row).ok()?;
        if let Formula::Apply(Operation::Floor, _, argument) = formula
            && let [Formula::Apply(Operation::Divide, _, parts)] = &argument[..]
            && let [Some(dividend), Some(divisor @ 1..)] =
                [0, 1].map(|index| self.whole(parts.get(index)?, row))
        {
            return dividend.checked_div_euclid(divisor);
        }
        match formula {
            _ if value.abs() < INEXACT_FROM => (libm::round(value) == value).then_some((value as i64).into()),
            Formula::Apply(operation, _, arguments) => self.exactly(*operation, arguments, row),
            Formula::Slot(slot) => {
                self.budget().nested(|| Ok(self.formula_of(*slot).and_then(|it| self.whole(it, &[])))).ok()?
            }
            _ => None,
        }
    }
}
