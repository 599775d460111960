//! Where a link leads.

use std::sync::Arc;

use crate::base::text::LineRange;
use crate::sources::files::Source;

#[derive(Debug)]
pub enum Target {
    /// Another host, or something unknown: the URL as written.
    Verbatim(String),
    /// A file of the output. `path` includes the edition's prefix; `query` is empty or starts with `?`.
    /// Only the query is percent-encoded.
    Internal { path: String, query: String, fragment: Option<String> },
    /// A symbol's definition.
    Source { source: Arc<Source>, lines: LineRange },
}
