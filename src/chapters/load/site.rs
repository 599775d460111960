//! What the load stage hands on.

use super::loaded::{CopiedFile, LoadedEdition};
use super::settings::Settings;
use super::theme::Theme;

pub struct LoadedSite {
    pub settings: Settings,
    pub theme: Theme,
    /// The original language first.
    pub editions: Vec<LoadedEdition>,
    pub copied_files: Vec<CopiedFile>,
    /// The folder of the chapters, from the site's own.
    pub folder: String,
    /// The files and folders in it that git ignores. None of them is read yet.
    pub ignored: Vec<String>,
}
