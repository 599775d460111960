//! Why an engine has no results, and what it does about a single value that is missing.

use super::Problem;
use crate::formula::{Failure, Fault};

/// Why an engine has no results.
pub enum Stop {
    /// The inputs are not allowed, such as a tab that is shown again before it was hidden.
    Refused(Problem),
    /// The inputs are allowed, but a formula had no value or the work passed its limit.
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// What a table's cell or a plot's line does when it has no value.
#[derive(Clone, Copy, PartialEq)]
pub enum Gaps {
    /// It is left as a gap. This is for a reader, who still wants the rest of the figure.
    Shown,
    /// The whole figure fails. This is for the build, so that the author hears of a mistake at the defaults.
    Refused,
}

impl Gaps {
    pub(crate) fn allow(self, failure: Failure) -> Result<(), Failure> {
        match failure.fault {
            Fault::Empty | Fault::Pending => Ok(()),
            fault if self == Self::Refused || fault.is_fatal() => Err(failure),
            _ => Ok(()),
        }
    }
}
