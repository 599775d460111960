//! The `calc` command.

use crate::diagnostic::Diagnostic;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> Result<String, Vec<Diagnostic>> {
    Ok(String::new())
}
