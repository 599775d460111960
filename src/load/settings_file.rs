//! `kaisetsu.toml` in; its keys laid over `Settings` out.

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::text::Text;

pub fn toml_problem(code: &'static str, file: &Arc<Text>, error: &toml::de::Error) -> Diagnostic {
    Diagnostic::error(code, error.message()).at(&file.place(error.span().unwrap_or(0..0)))
}
