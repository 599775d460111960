//! Divides a long edition among several print pages, since a browser cannot print one of any size.

use std::ops::Range;

use crate::pages::resolve::Chapter;

/// About a thousand sheets of paper. Most editions are shorter, and keep a single print page.
const MOST_LINES: usize = 40_000;
const BYTES_PER_LINE: usize = 80;

/// One print page.
pub struct PrintPart {
    /// Relative to the edition.
    pub path: String,
    /// Indexes into the edition's chapters.
    pub chapters: Range<usize>,
}

/// Returns at least one part, and never cuts a chapter. `free_page` turns a name such as `print` into a path.
pub fn divide(chapters: &[Chapter], free_page: impl Fn(&str) -> String) -> Vec<PrintPart> {
    let mut parts = vec![PrintPart { path: free_page("print"), chapters: 0..0 }];
    let mut lines = 0;
    for (index, chapter) in chapters.iter().enumerate().take_while(|(_, chapter)| chapter.is_listed) {
        let quoted: usize = chapter.excerpts.iter().map(|excerpt| excerpt.rows.len()).sum();
        let own = chapter.parsed.bytes / BYTES_PER_LINE + quoted;
        if lines > 0 && lines + own > MOST_LINES {
            parts.push(PrintPart {
                path: free_page(&format!("print-part-{}", parts.len() + 1)),
                chapters: index..index,
            });
            lines = 0;
        }
        lines += own;
        parts.last_mut().expect("there is a first part").chapters.end = index + 1;
    }
    parts
}
