//! The quoted files. A path below `source_root` in; its text and definitions out, read once.

mod line_index;
mod liveness;
mod missing;
mod nesting;
mod regions;
mod tokens;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use line_index::{Fingerprint, LineIndex};
pub use liveness::Liveness;
pub use nesting::Nesting;
pub use regions::{Extent, Regions};
pub use tokens::{CodeHash, Tokens};

use crate::cache::Cache;
use crate::diagnostic::{Diagnostic, shorten};
use crate::highlight::{Highlights, Language, highlight};
use crate::load::Disk;
use crate::symbols::{self, Symbol};
use crate::text::{Conflict, Place, Text};
use crate::{limits, site_path};

#[derive(Debug)]
pub struct Source {
    /// Relative to `source_root`.
    pub path: String,
    pub text: Arc<Text>,
    symbols: OnceLock<Option<Vec<Symbol>>>,
    /// Read strictly, and leniently.
    regions: [OnceLock<Regions>; 2],
    line_index: OnceLock<LineIndex>,
    nesting: OnceLock<Nesting>,
    liveness: OnceLock<Vec<Liveness>>,
    tokens: OnceLock<Tokens>,
    conflicts: OnceLock<Vec<Conflict>>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: Arc<Text>) -> Arc<Self> {
        let (symbols, regions, line_index, nesting, liveness, tokens, conflicts) = Default::default();
        Arc::new(Self {
            path: path.into(),
            text,
            symbols,
            regions,
            line_index,
            nesting,
            liveness,
            tokens,
            conflicts,
        })
    }

    /// Whether two sources have one path and one text.
    pub fn is_same(&self, other: &Self) -> bool {
        self.path == other.path && self.text.body == other.text.body
    }

    pub fn regions(&self, is_lenient: bool) -> &Regions {
        self.regions[usize::from(is_lenient)].get_or_init(|| Regions::of(&self.text, is_lenient))
    }

    pub fn line_index(&self) -> &LineIndex {
        self.line_index.get_or_init(|| LineIndex::of(&self.text))
    }

    pub fn nesting(&self) -> &Nesting {
        self.nesting.get_or_init(|| Nesting::of(&self.text))
    }

    pub fn conflicts(&self) -> &[Conflict] {
        self.conflicts.get_or_init(|| self.text.conflicts())
    }

    /// By line, from the first.
    pub fn liveness(&self, cache: &Cache) -> &[Liveness] {
        let of_lines = || liveness::of_lines(&self.text, &self.colours(cache));
        self.liveness.get_or_init(|| cache.remember(("liveness", &self.path, &self.text.body), of_lines))
    }

    pub fn tokens(&self, cache: &Cache) -> &Tokens {
        self.tokens.get_or_init(|| Tokens::of(&self.path, &self.text, || self.colours(cache)))
    }

    /// Rendering finds them in the cache again, so they cost a build nothing.
    fn colours(&self, cache: &Cache) -> Highlights {
        let (text, language) = (&*self.text.body, Language::of_file(&self.path, &self.text.body));
        cache.remember(("highlight", text, language), || highlight(text, language))
    }

    /// The definitions in file order, or nothing in a language that has no grammar here.
    pub fn symbols(&self, cache: &Cache) -> Option<&[Symbol]> {
        let (path, body) = (&self.path, &self.text.body);
        let outline = || cache.remember(("symbols", path, body), || symbols::outline(path, body));
        self.symbols.get_or_init(outline).as_deref()
    }
}

type Slot = Arc<OnceLock<Result<Arc<Source>, Diagnostic>>>;

pub struct Sources<'a> {
    pub disk: &'a Disk,
    pub cache: &'a Cache,
    root: String,
    real_root: Option<PathBuf>,
    read: Mutex<HashMap<String, Slot>>,
    /// The names in each folder in which a file was missing.
    listed: Mutex<HashMap<String, Arc<[String]>>>,
}

impl<'a> Sources<'a> {
    pub fn new(disk: &'a Disk, cache: &'a Cache, root: &str) -> Self {
        let real_root = disk.real_path(root).ok();
        Self { disk, cache, root: root.into(), real_root, read: Mutex::default(), listed: Mutex::default() }
    }

    /// The source at a path that the author wrote at `place`, where any problem is reported.
    pub fn get(&self, written: &str, place: &Place) -> Result<Arc<Source>, Diagnostic> {
        let path = path_below_root(written).map_err(|problem| problem.at(place))?;
        let slot = Arc::clone(
            self.read.lock().unwrap_or_else(PoisonError::into_inner).entry(path.clone()).or_default(),
        );
        slot.get_or_init(|| self.read(path)).clone().map_err(|problem| problem.at(place))
    }

    /// A file that need not be text, such as a wasm module.
    pub fn bytes(&self, written: &str, place: &Place) -> Result<Vec<u8>, Diagnostic> {
        let read = || self.disk.bytes(&self.name_inside(&path_below_root(written)?)?, 4 * limits::TEXT_BYTES);
        read().map_err(|problem| problem.at(place))
    }

    /// The path from `source_root` of a file that is named from the site's folder.
    pub fn path_of(&self, name: &str) -> String {
        self.disk.path_between(&self.root, name)
    }

    /// The paths that code may have moved to.
    pub fn searchable_paths(&self) -> Vec<String> {
        self.disk.searchable_files(&self.root)
    }

    pub fn glance_at(&self, path: &str) -> Option<String> {
        self.disk.glance_at(&site_path::join(&self.root, path))
    }

    /// The file's name from the site's folder, if it exists and no link leads out of `source_root`.
    fn name_inside(&self, path: &str) -> Result<String, Diagnostic> {
        let name = self.disk.name_of(&site_path::join(&self.root, path));
        let real = self.disk.real_path(&name).map_err(|error| self.missing(path, &name, &error))?;
        let is_inside = self.real_root.as_ref().is_some_and(|root| real.starts_with(root));
        if is_inside { Ok(name) } else { Err(outside(path)) }
    }

    fn read(&self, path: String) -> Result<Arc<Source>, Diagnostic> {
        let name = self.name_inside(&path)?;
        let text = self.disk.text(&name)?;
        if text.line_count() > limits::SOURCE_LINES {
            let message = format!(
                "`{name}` has {} lines, and the limit is {}",
                text.line_count(),
                limits::SOURCE_LINES
            );
            return Err(Diagnostic::error("file-too-large", message).hint("quote a smaller file"));
        }
        Ok(Source::new(path, text))
    }

    fn missing(&self, path: &str, name: &str, error: &std::io::Error) -> Diagnostic {
        if error.kind() != std::io::ErrorKind::NotFound {
            return Diagnostic::error("file-unreadable", format!("cannot read `{}`: {error}", shorten(path)));
        }
        let folder = site_path::folder(name);
        let mut listed = self.listed.lock().unwrap_or_else(PoisonError::into_inner);
        let siblings =
            Arc::clone(listed.entry(folder.into()).or_insert_with(|| self.disk.names_in(folder).into()));
        drop(listed);
        missing::no_such_file(path, &siblings, &self.root)
    }
}

fn path_below_root(written: &str) -> Result<String, Diagnostic> {
    let path = site_path::join("", written);
    let is_absolute = written.starts_with(['/', '\\']) || Path::new(written).is_absolute();
    if is_absolute || site_path::leaves_root(&path) { Err(outside(written)) } else { Ok(path) }
}

fn outside(path: &str) -> Diagnostic {
    Diagnostic::error("source-outside-root", format!("`{}` leads outside `source_root`", shorten(path))).hint(
        "set `source_root` in kaisetsu.toml to a folder that holds the file, and write the path from there",
    )
}
