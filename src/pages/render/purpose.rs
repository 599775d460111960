//! What a site is rendered for, which decides how much of the work can be left out.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose<'a> {
    Publish,
    /// Finds the same problems, but neither highlights nor indexes.
    Check,
    /// Leaves out the search index, and the chapters, sources and print pages that are not at these output
    /// paths. What it does make is as `Publish` makes it.
    Draft(&'a [String]),
}
