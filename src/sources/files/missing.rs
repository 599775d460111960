//! The error for a missing source. Takes the path and the names in its folder, and suggests what the author
//! meant.

use crate::base::diagnostic::{Diagnostic, nearest, shorten};
use crate::base::site_path;

/// How many names on each side of the path's place in a sorted folder are compared with it.
const NEAR: usize = 100;

/// `siblings` are the sorted names in the folder that the path leads to.
pub fn no_such_file(path: &str, siblings: &[String], root: &str) -> Diagnostic {
    let name = site_path::file_name(path);
    let with_lines = split_line_numbers(path).filter(|(file, _)| {
        siblings.binary_search_by(|it| it.as_str().cmp(site_path::file_name(file))).is_ok()
    });
    let place = siblings.partition_point(|it| it.as_str() < name);
    let start = place.min(siblings.len().saturating_sub(NEAR)).saturating_sub(NEAR);
    let hint = match nearest(name, siblings[start..].iter().take(2 * NEAR).map(String::as_str)) {
        _ if let Some((file, lines)) = with_lines => {
            format!("line numbers are no part of a path; an excerpt takes them as `{file} lines={lines}`")
        }
        Some(file) => format!("did you mean `{}`?", site_path::join(site_path::folder(path), file)),
        None if root.is_empty() => "paths start at `source_root`, which is the site's folder".into(),
        None => format!("paths start at `source_root`, which is `{root}`"),
    };
    Diagnostic::error("source-missing", format!("there is no file `{}`", shorten(path))).hint(hint)
}

/// The file and the range in `g.js:1:3` or `g.js#L1-L3`, as other tools write them.
fn split_line_numbers(path: &str) -> Option<(&str, String)> {
    let (file, rest) = path.split_once([':', '#'])?;
    let numbers: Vec<_> = rest.split([':', '-']).map(|number| number.trim_start_matches('L')).collect();
    (numbers.len() <= 2 && numbers.iter().all(|number| number.parse::<usize>().is_ok()))
        .then(|| (file, numbers.join("-")))
}
