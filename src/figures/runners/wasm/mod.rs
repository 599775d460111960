//! Runs code in any language, as a wasm module. Takes its bytes and an export's name, and returns a function
//! to call.

mod arguments;
mod meter;
mod module;
mod runner;

pub(super) use module::{Module, Passing};

use super::Function;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Written;
use crate::sources::files::Sources;

/// An export of the author's own module.
#[derive(Clone)]
pub struct Wanted {
    pub path: Written<String>,
    pub export: Written<String>,
    /// The files that the module was built from.
    pub sources: Vec<Written<String>>,
    /// The revision that has the module and its sources.
    pub at: Option<Written<String>>,
    pub is_unsigned: bool,
}

pub fn prepare(wanted: &Wanted, sources: &Sources) -> Result<Function, Diagnostic> {
    let bytes = sources.bytes(&wanted.path.value, &wanted.path.place)?;
    let passing = if wanted.is_unsigned { Passing::Unsigned } else { Passing::Signed };
    let module = Module::new(&bytes, &wanted.path, &wanted.export, passing)?;
    Ok(Function::new(wanted.export.place.clone(), Vec::new(), module))
}
