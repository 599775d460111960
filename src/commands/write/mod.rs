//! The write stage, the only one that changes the disk: the output folder, the pins and the cache.

pub mod compiled;
mod guard;
mod manifest;
mod new_site;
mod pins;
mod publish;
mod workspace;

use std::io;
use std::path::Path;

pub use guard::real_path;
pub use new_site::create_site;
pub use pins::{finish_interrupted_pin, refuse_interrupted_pin, write_mends, write_pins};
pub use publish::publish;
pub use workspace::Workspace;

use crate::base::diagnostic::Diagnostic;

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let hint = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "free some space, then run it again"
        }
        _ => "check that the folder exists and that you may write to it",
    };
    Diagnostic::error("write-failed", format!("cannot write `{}`: {error}", path.display())).hint(hint)
}
