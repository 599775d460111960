//! What a page's calculators are read with.

use crate::base::diagnostic::Report;
use crate::chapters::load::{Settings, Words};
use crate::sources::files::Sources;

pub struct Context<'a> {
    pub settings: &'a Settings,
    pub sources: &'a Sources<'a>,
    /// The language of the page. An untranslated chapter is shown on a page of another language than its own.
    pub language: &'a str,
    pub words: &'a Words,
    pub report: &'a Report,
}
