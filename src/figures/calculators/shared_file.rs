//! Finds the file of a calculator that several chapters use. Takes the path on a fence, and returns the
//! file's text.

use super::reader::Reader;
use crate::base::diagnostic::{Diagnostic, nearest, shorten};
use crate::base::site_path;
use crate::base::text::{Passage, Written};

/// The path is relative to the chapter. A translation writes the same path, and may have a copy of its own.
pub fn read(reader: &Reader, written: &Written<String>) -> Result<Passage, Diagnostic> {
    let (chapter, disk) = (reader.chapter, reader.context.sources.disk);
    let own = chapter.name.strip_suffix(&chapter.path).unwrap_or_default().trim_end_matches('/');
    let is_translation =
        reader.context.settings.translations.iter().any(|code| code == site_path::file_name(own));
    let original = if is_translation { site_path::folder(own) } else { own };
    let start = if written.value.starts_with('/') { "" } else { site_path::folder(&chapter.path) };
    let path = site_path::join(start, &written.value);
    let problem = |message: &str| {
        Diagnostic::error("calc-file", format!("`{}` {message}", shorten(&written.value))).at(&written.place)
    };

    let names = [own, original].map(|folder| site_path::join(folder, &path));
    let outside =
        || problem("leads outside the site's folder").hint("keep the calculator beside the chapters");
    if site_path::leaves_root(&path) && site_path::leaves_root(&names[1]) {
        return Err(outside());
    }
    let Some(name) = names.iter().find(|name| disk.is_file(name)) else {
        let neighbours = disk.names_in(site_path::folder(&names[1]));
        let hint = match nearest(site_path::file_name(&path), neighbours.iter().map(String::as_str)) {
            Some(file) => {
                format!("did you mean `{}`?", site_path::join(site_path::folder(&written.value), file))
            }
            None => format!("the path starts at the chapter, so it means `{}`", shorten(&names[1])),
        };
        return Err(problem("does not exist").hint(hint));
    };
    let is_inside = |folder: &str| match (disk.real_path(name), disk.real_path(folder)) {
        (Ok(file), Ok(folder)) => file.starts_with(folder),
        _ => false,
    };
    if !is_inside("") && !is_inside(original) {
        return Err(outside());
    }
    disk.text(name).map(|text| Passage::whole(&text))
}
