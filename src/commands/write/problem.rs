//! The error for a file that cannot be written.

use std::io;
use std::path::Path;

use crate::base::diagnostic::Diagnostic;

pub fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let hint = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "free some space, then run it again"
        }
        _ => "check that the folder exists and that you may write to it",
    };
    Diagnostic::error("write-failed", format!("cannot write `{}`: {error}", path.display())).hint(hint)
}
