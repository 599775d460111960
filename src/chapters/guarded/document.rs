//! What every reader is given, and what it yields.

use super::layout::Layout;
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;
use crate::base::text::{LineRange, Place, Written};
use crate::chapters::load::Settings;
use crate::sources::excerpt::{ExcerptBlock, Form, PathStyle, Request, Scope, Selector};
use crate::sources::files::Sources;

pub const UNREAD: &str = "include-unread";

pub struct Document<'a> {
    pub layout: Layout,
    pub settings: &'a Settings,
    pub sources: &'a Sources<'a>,
}

/// One place where a document quotes code.
pub struct Quote {
    /// The lines of the document that it takes up.
    pub lines: LineRange,
    pub reading: Result<(ExcerptBlock, Form), Diagnostic>,
}

impl Document<'_> {
    pub fn folder(&self) -> &str {
        site_path::folder(&self.layout.text.name)
    }

    /// The top of the repository, relative to the site's folder. Outside of one, it is `source_root`.
    pub fn top(&self) -> String {
        let way_down = self.sources.disk.folder_in_repository();
        way_down.map_or_else(
            || self.settings.source_root.clone(),
            |it| "../".repeat(it.split_terminator('/').count()),
        )
    }

    /// The nearest file with one of these names, in the document's folder or one above it.
    pub fn nearest(&self, names: &[&str]) -> Option<String> {
        let disk = self.sources.disk;
        let height = disk.path_between(&self.top(), self.folder()).split_terminator('/').count();
        let folders = (0..=height).map(|up| site_path::join(self.folder(), &"../".repeat(up)));
        let mut files =
            folders.flat_map(|folder| names.iter().map(move |name| site_path::join(&folder, name)));
        files.find(|file| disk.is_file(file)).map(|file| disk.name_of(&file))
    }

    /// The excerpt for a link or an include that stands at `place`. `path` is a slice of the document.
    pub fn reference(
        &self,
        place: Place,
        path: &str,
        style: PathStyle,
        scope: Scope,
    ) -> (ExcerptBlock, Form) {
        let value = self.sources.path_of(&style.read(path, self.sources.disk));
        let path = Written { value, place: self.layout.place(path) };
        let request = Request { place, path, selector: Selector { scope, ..Selector::default() }, at: None };
        (ExcerptBlock::new(request), Form::Reference(style))
    }
}

/// The problem of an include that we recognise, and cannot pin.
pub fn unread(place: &Place, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::warning(UNREAD, format!("this quote is not guarded: {why}")).at(place)
}
