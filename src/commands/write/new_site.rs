//! Carries out an `init`. It creates the files of a new site, and adds its output folder to `.gitignore`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::unwritable;
use crate::base::diagnostic::Diagnostic;

/// After a failure it takes back what it made, so that `init` can be run again.
pub fn create_site(folder: &Path, files: &[(PathBuf, String)]) -> Result<(), Diagnostic> {
    let mut made = Vec::new();
    let ignore_file = folder.join(".gitignore");
    files
        .iter()
        .try_for_each(|(path, text)| create(path, text, &mut made).map_err(|error| unwritable(path, &error)))
        .and_then(|()| ignore_output(&ignore_file).map_err(|error| unwritable(&ignore_file, &error)))
        .inspect_err(|_| {
            for path in made.iter().rev() {
                let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
            }
        })
}

fn create(path: &Path, text: &str, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let missing: Vec<_> = path.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.into());
    }
    let mut file = File::create_new(path)?;
    made.push(path.into());
    file.write_all(text.as_bytes())
}

/// Adds to the end of a file that is already there. `.kaisetsu/` ignores itself.
fn ignore_output(path: &Path) -> io::Result<()> {
    let old = fs::read(path).unwrap_or_default();
    let old = String::from_utf8_lossy(&old);
    if old.lines().any(|line| line.trim_end().trim_matches('/') == "public") {
        return Ok(());
    }
    let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let opening = if old.is_empty() || old.ends_with('\n') { "" } else { line_end };
    let mut file = File::options().create(true).append(true).open(path)?;
    file.write_all(format!("{opening}/public/{line_end}").as_bytes())
}
