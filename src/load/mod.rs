//! The first stage. A site's folder in; a `Project` out, with nothing parsed but its settings.

mod disk;
mod settings;
mod settings_file;
mod theme;
mod words;

pub use disk::{Disk, Touched};
pub use settings::{Localized, Repository, Settings};
pub use theme::{ExtraFile, Theme};
pub use words::Words;

/// A file that is published as it is.
#[derive(Clone, Debug)]
pub struct CopiedFile {
    /// Relative to the site's folder.
    pub name: String,
    /// Relative to the output folder.
    pub path: String,
}
