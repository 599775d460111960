//! The fourth stage. A `Site` in; every file of the output out.

use crate::cache::Cache;
use crate::diagnostic::Report;
use crate::output::Output;
use crate::progress::Progress;
use crate::resolve::Site;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Publish,
    /// Finds the same problems, but neither highlights nor indexes.
    Check,
}

pub fn render(
    _site: &Site,
    _purpose: Purpose,
    _cache: &Cache,
    _progress: &Progress,
    report: &Report,
) -> Output {
    Output::new(Vec::new(), report)
}
