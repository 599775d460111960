//! Maths. Takes LaTeX, and returns MathML.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::{Place, pattern};
use crate::base::{limits, stack};

/// Twice what the deepest notation, `\hat\hat\hat…`, needs in an unoptimised build.
const STACK_PER_BYTE: usize = 16 << 10;

static CONVERTER: LazyLock<LatexToMathML> =
    LazyLock::new(|| LatexToMathML::new(MathCoreConfig::default()).expect("there are no macros to be wrong"));

/// `place` includes the dollar signs.
pub fn to_mathml(latex: &str, is_block: bool, place: &Place) -> Result<String, Diagnostic> {
    if latex.len() > limits::MATH_BYTES {
        let message = format!("this notation is longer than the limit of {} bytes", limits::MATH_BYTES);
        return Err(Diagnostic::error("math-invalid", message).at(place).hint("split it into several"));
    }
    let display = if is_block { MathDisplay::Block } else { MathDisplay::Inline };
    let convert = || CONVERTER.convert_with_local_state(latex, display);
    let converted = stack::with_room(STACK_PER_BYTE * latex.len(), convert).map_err(|error| {
        let start = place.span.start + 1 + usize::from(is_block);
        Diagnostic::error("math-invalid", shorten(&error.error_message()))
            .at(&place.text.place(start + error.0.start..start + error.0.end))
            .hint("this is read as LaTeX; write a plain dollar sign as \\$")
    })?;
    let mathml = converted.mathml;
    // A wide formula scrolls, which a keyboard can do only where it can focus.
    Ok(if is_block { format!("<span class=\"formula\" tabindex=\"0\">{mathml}</span>") } else { mathml })
}

/// A strict Content-Security-Policy ignores `style` attributes, on which columns and colours depend. So each becomes
/// a `data-style`, and `rules` gains the rule for the site's stylesheet that does the same.
pub fn with_styles_moved(mathml: &str, rules: &mut BTreeSet<String>) -> String {
    let moved = |found: &regex::Captures| {
        rules.insert(format!("math [data-style=\"{0}\"]{{{0}}}\n", &found[2]));
        format!("{} data-style=\"{}\"", &found[1], &found[2])
    };
    pattern!(r#"(<\w+[^<>]*?) style="([^"<>&{}\\]*)""#).replace_all(mathml, moved).into_owned()
}
