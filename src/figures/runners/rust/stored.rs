//! A Rust function that a calculator names. Takes it, and returns the wasm that `compile` stored for it.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::record::Record;
use super::{export, record, signature};
use crate::base::diagnostic::{Diagnostic, list_some, shorten};
use crate::base::limits;
use crate::base::text::{Lines, Written};
use crate::figures::runners::Function;
use crate::figures::runners::function::UsedFile;
use crate::figures::runners::wasm::Module;
use crate::sources::files::{Source, Sources};

/// Where the compiled functions are kept, below the site's folder.
pub const FOLDER: &str = "kaisetsu-wasm";

pub struct Wanted {
    pub source: Arc<Source>,
    pub symbol: Written<String>,
    /// The revision as it was written, which stays the same through a rebase.
    pub at: Option<String>,
}

impl Wanted {
    /// The file that holds its wasm, named from the site's folder.
    pub fn stored_name(&self) -> String {
        let symbol = self.symbol.value.replace("::", ".");
        let plain: String =
            symbol.chars().filter(|it| it.is_ascii_alphanumeric() || *it == '_').take(40).collect();
        let at = self
            .at
            .as_ref()
            .filter(|_| self.source.commit.is_some())
            .map(|at| format!("@{at}"))
            .unwrap_or_default();
        let hash = xxh3_64(format!("{}#{symbol}{at}", self.source.path).as_bytes()) >> 32;
        format!("{FOLDER}/{plain}-{hash:08x}.wasm")
    }
}

/// Whether `compile` wrote these bytes.
pub fn is_compiled(bytes: &[u8]) -> bool {
    Record::of_module(bytes).is_some()
}

/// `root` is `source_root`.
pub fn prepare(wanted: &Wanted, root: &str, sources: &Sources) -> Result<Function, Diagnostic> {
    let Wanted { source, symbol, .. } = wanted;
    let sources = &sources.beside(source);
    let (signature, stored) = (signature::read(source, symbol, sources)?, wanted.stored_name());
    let stale = |what: String| {
        Diagnostic::error("code-stale", format!("`{}` {what}", shorten(&symbol.value)))
            .at(&symbol.place)
            .hint(format!("run `kaisetsu compile`, and commit `{FOLDER}/`"))
    };
    if !sources.disk.is_file(&stored) {
        return Err(stale("has not been compiled yet".into()));
    }
    let bytes = sources.disk.bytes(&stored, limits::TEXT_BYTES)?;
    let record = Record::of_module(&bytes).filter(|record| record.version == record::VERSION);
    let record = record
        .ok_or_else(|| stale(format!("is kept in `{stored}`, which is damaged or from a later kaisetsu")))?;
    // On the disk, a file that went into the wasm may lie outside `source_root`.
    let changed = record.changed(&|path| match sources.commit {
        Some(_) => sources.bytes(path, &symbol.place).ok(),
        None => record::on_disk(sources.disk, root)(path),
    });
    if !changed.is_empty() {
        let names = list_some(changed.iter().map(|path| format!("`{path}`")));
        return Err(stale(format!("was compiled before {names} changed")));
    }
    // The function's own file comes first. The others are there so that a panic in one can be shown in its place.
    let part =
        |source, definitions, lines| UsedFile { source, definitions, lines, outline: Default::default() };
    let others = record.sources.keys().filter(|path| path.ends_with(".rs") && **path != source.path);
    let others = others
        .filter_map(|path| sources.get(path, &symbol.place).ok())
        .map(|it| part(it, Vec::new(), Lines::default()));
    let own =
        part(Arc::clone(source), vec![signature.path.join("::")], [signature.lines].into_iter().collect());
    let export = Written { value: export::CALL.into(), place: symbol.place.clone() };
    Ok(Function::new(
        symbol.place.clone(),
        [own].into_iter().chain(others).collect(),
        module(&bytes, symbol, &export)?,
    ))
}

pub fn module(
    bytes: &[u8],
    symbol: &Written<String>,
    export: &Written<String>,
) -> Result<Module, Diagnostic> {
    let mut module = Module::new(bytes, symbol, export)?;
    module.answers_in_text = true;
    Ok(module)
}
