//! Text that remembers where it came from, so that any problem can name its place.

mod conflicts;
pub mod diff;
pub mod html;
mod lines;
mod passage;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use conflicts::Conflict;
pub use lines::{LineRange, Lines};
pub use passage::Passage;

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("a valid expression"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// A file's text, without a byte order mark and with `\n` line endings.
#[derive(Debug)]
pub struct Text {
    /// The path that messages show: relative to the site's folder, with `/`.
    pub name: String,
    pub body: String,
    line_starts: Box<[usize]>,
}

impl Text {
    pub fn new(name: impl Into<String>, saved: &str) -> Arc<Self> {
        let saved = saved.strip_prefix('\u{feff}').unwrap_or(saved);
        // Looking for one character is many times faster than replacing two.
        let mut body = if saved.contains('\r') { saved.replace("\r\n", "\n") } else { saved.into() };
        body.shrink_to_fit();
        let after_breaks = memchr::memchr_iter(b'\n', body.as_bytes()).map(|at| at + 1);
        let line_starts = std::iter::once(0).chain(after_breaks).collect();
        Arc::new(Self { name: name.into(), body, line_starts })
    }

    /// A final line break starts no further line.
    #[inline]
    pub fn line_count(&self) -> usize {
        self.line_starts.len() - usize::from(self.line_starts.last() == Some(&self.body.len()))
    }

    /// The bytes of a line, counted from 1, without its line break.
    #[inline]
    pub fn line_span(&self, number: usize) -> Range<usize> {
        let end = self.line_starts.get(number).map_or(self.body.len(), |next| next - 1);
        self.line_starts[number - 1]..end
    }

    #[inline]
    pub fn line(&self, number: usize) -> &str {
        &self.body[self.line_span(number)]
    }

    /// The number of the line that holds a byte.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        let start = self.body.floor_char_boundary(span.start);
        let end = self.body.floor_char_boundary(span.end).max(start);
        Place { text: Arc::clone(self), span: start..end }
    }
}

/// Some bytes of a file.
#[derive(Clone)]
pub struct Place {
    pub text: Arc<Text>,
    pub span: Range<usize>,
}

impl Place {
    pub fn line(&self) -> usize {
        self.text.line_at(self.span.start)
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        let line_start = self.text.line_span(self.line()).start;
        self.text.body[line_start..self.span.start].chars().count() + 1
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.text.name, self.line(), self.column())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A value together with where the author wrote it.
#[derive(Clone, Debug)]
pub struct Written<T> {
    pub value: T,
    pub place: Place,
}
