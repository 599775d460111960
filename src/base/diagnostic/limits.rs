//! The problems for passed limits that more than one stage reports.

use super::Diagnostic;
use crate::base::limits::{HIGHLIGHTED_LINE_BYTES, NESTING};

pub fn line_too_long() -> Diagnostic {
    let message = format!("a line of over {HIGHLIGHTED_LINE_BYTES} bytes is not highlighted");
    Diagnostic::warning("line-too-long", message).hint("show the code as it was before it was minified")
}

pub fn nested_too_deep() -> Diagnostic {
    Diagnostic::error("nested-too-deep", format!("this is nested deeper than the limit of {NESTING} levels"))
        .hint("flatten the lists, quotes or emphasis here")
}
