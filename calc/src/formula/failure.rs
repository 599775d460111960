//! Why a formula has no value.

use super::{Fault, Mark};
use crate::value::Computed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    pub fault: Fault,
    pub mark: Option<Mark>,
}

pub type Answer = Result<Computed, Failure>;
