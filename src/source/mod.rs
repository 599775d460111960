//! The quoted files. A path below `source_root` in; its text and definitions out, read once.

mod line_index;
mod nesting;
mod regions;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use line_index::{Fingerprint, LineIndex};
pub use nesting::Nesting;
pub use regions::{Extent, Regions};

use crate::cache::Cache;
use crate::diagnostic::{Diagnostic, nearest, shorten};
use crate::load::Disk;
use crate::symbols::{self, Symbol};
use crate::text::{Place, Text};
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
}

impl Source {
    pub fn new(path: impl Into<String>, text: Arc<Text>) -> Arc<Self> {
        let (symbols, regions, line_index, nesting) = Default::default();
        Arc::new(Self { path: path.into(), text, symbols, regions, line_index, nesting })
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
}

impl<'a> Sources<'a> {
    pub fn new(disk: &'a Disk, cache: &'a Cache, root: &str) -> Self {
        let real_root = disk.real_path(root).ok();
        Self { disk, cache, root: root.into(), real_root, read: Mutex::default() }
    }

    /// The source at a path that the author wrote at `place`, where any problem is reported.
    pub fn get(&self, written: &str, place: &Place) -> Result<Arc<Source>, Diagnostic> {
        let path = site_path::join("", written);
        if written.starts_with(['/', '\\'])
            || Path::new(written).is_absolute()
            || site_path::leaves_root(&path)
        {
            return Err(outside(written).at(place));
        }
        let slot = Arc::clone(
            self.read.lock().unwrap_or_else(PoisonError::into_inner).entry(path.clone()).or_default(),
        );
        slot.get_or_init(|| self.read(path)).clone().map_err(|problem| problem.at(place))
    }

    /// The path from `source_root` of a file that is named from the site's folder.
    pub fn path_of(&self, name: &str) -> String {
        self.disk.path_between(&self.root, name)
    }

    fn read(&self, path: String) -> Result<Arc<Source>, Diagnostic> {
        let name = self.disk.name_of(&site_path::join(&self.root, &path));
        let real = self.disk.real_path(&name).map_err(|error| self.missing(&path, &name, &error))?;
        if !self.real_root.as_ref().is_some_and(|root| real.starts_with(root)) {
            return Err(outside(&path));
        }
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
        let neighbours = self.disk.names_in(site_path::folder(name));
        let with_lines = split_line_numbers(path)
            .filter(|(file, _)| neighbours.iter().any(|it| it == site_path::file_name(file)));
        let hint = match nearest(site_path::file_name(name), neighbours.iter().map(String::as_str)) {
            _ if let Some((file, lines)) = with_lines => {
                format!("line numbers are no part of a path; an excerpt takes them as `{file} lines={lines}`")
            }
            Some(file) => format!("did you mean `{}`?", site_path::join(site_path::folder(path), file)),
            None if self.root.is_empty() => "paths start at `source_root`, which is the site's folder".into(),
            None => format!("paths start at `source_root`, which is `{}`", self.root),
        };
        Diagnostic::error("source-missing", format!("there is no file `{}`", shorten(path))).hint(hint)
    }
}

/// The file and the range in `g.js:1:3` or `g.js#L1-L3`, as other tools write them.
fn split_line_numbers(path: &str) -> Option<(&str, String)> {
    let (file, rest) = path.split_once([':', '#'])?;
    let numbers: Vec<_> = rest.split([':', '-']).map(|number| number.trim_start_matches('L')).collect();
    (numbers.len() <= 2 && numbers.iter().all(|number| number.parse::<usize>().is_ok()))
        .then(|| (file, numbers.join("-")))
}

fn outside(path: &str) -> Diagnostic {
    Diagnostic::error("source-outside-root", format!("`{}` leads outside `source_root`", shorten(path))).hint(
        "set `source_root` in kaisetsu.toml to a folder that holds the file, and write the path from there",
    )
}
