//! A value that a calculator picks by counting, which the lock guards.

use std::sync::Arc;

use crate::base::text::Place;
use crate::sources::files::Source;

/// A value that is picked by counting, as in `occurrence = 2`. The lock guards it against look-alikes.
pub struct CountedValue {
    pub place: Place,
    pub source: Arc<Source>,
    /// What is counted, with the count: `symbol=MAX@2` or `after=timeout@2`.
    pub selector: String,
    /// The line of each occurrence, and the index of the one that was picked.
    pub lines: Vec<usize>,
    pub picked: usize,
}
