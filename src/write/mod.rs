//! The last stage, and the only one that changes the disk: the output folder, the pins and the cache.

mod guard;
mod manifest;
mod new_site;
mod pins;
mod publish;
mod workspace;

use std::io::{self, Write};
use std::path::Path;

pub use guard::real_path;
pub use new_site::create_site;
pub use pins::{finish_interrupted_pin, refuse_interrupted_pin, write_pins};
pub use publish::publish;
pub use workspace::Workspace;

use crate::diagnostic::Diagnostic;

/// A reader, or a crash, sees the old file or the new one and never a part. Links and permissions are kept.
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = dunce::canonicalize(path).unwrap_or_else(|_| path.into());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // One fixed name, so that the next run takes over what a killed one left.
    let temporary = path.with_file_name(format!(".{name}.kaisetsu-new"));
    let _ = std::fs::remove_file(&temporary);
    let written = std::fs::File::create_new(&temporary).and_then(|mut file| {
        file.write_all(bytes)?;
        path.metadata().map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()
    });
    written
        .and_then(|()| std::fs::rename(&temporary, &path))
        .inspect_err(|_| drop(std::fs::remove_file(&temporary)))
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let hint = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "free some space, then run it again"
        }
        _ => "check that the folder exists and that you may write to it",
    };
    Diagnostic::error("write-failed", format!("cannot write `{}`: {error}", path.display())).hint(hint)
}
