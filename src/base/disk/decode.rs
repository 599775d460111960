//! Decodes a file. Takes its bytes, and returns its text, or an error that says why it is not text.

use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::base::text::Text;

pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<Text>, Diagnostic> {
    refuse_lfs_pointer(name, bytes)?;
    let saved = std::str::from_utf8(bytes).map_err(|error| {
        let readable = Text::new(name, &String::from_utf8_lossy(&bytes[..=error.valid_up_to()]));
        let place = readable.place(readable.body.len() - 1..readable.body.len());
        Diagnostic::error("not-utf8", format!("`{name}` is not UTF-8, from line {} on", place.line()))
            .at(&place)
            .hint("save the file as UTF-8")
    })?;
    let text = Text::new(name, saved);
    if let Some(at) = memchr::memchr(0, text.body.as_bytes()) {
        let message = format!("`{name}` has a NUL byte on line {}, so it is not text", text.line_at(at));
        return Err(Diagnostic::error("not-text", message)
            .at(&text.place(at..at + 1))
            .hint("if the file is UTF-16, save it as UTF-8; if a crash left it so, restore it"));
    }
    // Refuse CR line endings: an editor shows many lines there, while git and most compilers see one.
    if text.line_count() == 1
        && let Some(at) = text.body.find('\r')
    {
        return Err(Diagnostic::error("line-endings", format!("`{name}` ends its lines with CR alone"))
            .at(&text.place(at..at + 1))
            .hint("save the file with LF or CRLF line endings"));
    }
    Ok(text)
}

/// The most bytes that Git LFS allows a pointer.
pub const LFS_POINTER_BYTES: u64 = 1024;

/// Git LFS keeps a large file elsewhere, and leaves a few lines in its place until it is fetched.
pub fn refuse_lfs_pointer(name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    if bytes.len() as u64 > LFS_POINTER_BYTES
        || !bytes.starts_with(b"version https://git-lfs.github.com/spec/")
    {
        return Ok(());
    }
    let message = format!("`{name}` is only a Git LFS pointer, and not the file itself");
    let hint = "run `git lfs pull`, or give `actions/checkout` the option `lfs: true`; a revision holds only the pointer";
    Err(Diagnostic::error("lfs-pointer", message).in_file(name).hint(hint))
}

pub fn too_large(name: &str, size: Option<u64>, limit: u64) -> Diagnostic {
    let size = size.map_or("too many".into(), |size| size.to_string());
    let message = format!("`{name}` has {size} bytes, and the limit is {} MiB", limit >> 20);
    Diagnostic::error("file-too-large", message).in_file(name).hint("split the file")
}

pub fn unreadable(name: &str, cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error("file-unreadable", format!("cannot read `{name}`: {cause}"))
        .in_file(name)
        .hint("check the name, and that you may read it")
}
