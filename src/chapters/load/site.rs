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
}
