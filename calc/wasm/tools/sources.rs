//! The folder `calc/` in; one hash of all that the wasm is built from out.

use std::path::{Path, PathBuf};
use std::{fs, io};

use xxhash_rust::xxh3::Xxh3;

/// Below `calc/`: holds the hash of the sources that the committed wasm was built from.
pub const RECORD: &str = "wasm/sources.hash";

pub fn hash(calc: &Path) -> io::Result<String> {
    let mut files =
        vec![calc.join("Cargo.toml"), calc.join("wasm/Cargo.toml"), calc.join("trace-wasm/Cargo.toml")];
    rust_files(&calc.join("src"), &mut files)?;
    rust_files(&calc.join("wasm/src"), &mut files)?;
    rust_files(&calc.join("trace-wasm/src"), &mut files)?;
    files.sort();
    let mut hasher = Xxh3::new();
    for file in files {
        hasher.update(&fs::read(file)?);
    }
    Ok(format!("{:032x}\n", hasher.digest128()))
}

fn rust_files(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            rust_files(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    Ok(())
}
