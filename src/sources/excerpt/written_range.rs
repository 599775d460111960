//! Line numbers as an author wrote them.

use std::fmt;

use crate::base::diagnostic::Diagnostic;
use crate::base::text::{LineRange, Place};

/// Line numbers in a chapter, with all that `pin` needs to write others in their place.
#[derive(Clone, Debug)]
pub struct WrittenRange {
    /// `None` for an open end, as in `10-`, which means the file's first or last line.
    pub first: Option<usize>,
    pub last: Option<usize>,
    /// What stands between the numbers, such as `-` or a link's `-L`.
    pub separator: String,
    /// Written as one number.
    pub is_single: bool,
    /// A last line past the end of the file is no error, as in an mdBook include.
    pub may_overrun: bool,
    pub place: Place,
}

impl WrittenRange {
    /// The lines that this names in a text of `line_count` lines. `whole` is what an error calls that text.
    pub fn within(&self, line_count: usize, whole: &str) -> Result<LineRange, Diagnostic> {
        let last =
            self.last.map_or(line_count, |last| if self.may_overrun { last.min(line_count) } else { last });
        let range = LineRange::new(self.first.unwrap_or(1), last);
        if range.first <= range.last && range.last <= line_count {
            return Ok(range);
        }
        if self.last.is_some_and(|last| last < range.first) {
            let problem = Diagnostic::error("lines-out-of-range", format!("the range {self} runs backwards"));
            return Err(problem.at(&self.place).hint("write its first line first"));
        }
        let problem =
            Diagnostic::error("lines-out-of-range", format!("{whole} has no line {}", range.first.max(last)));
        Err(problem.at(&self.place).hint(format!("its last line is {line_count}")))
    }

    /// Whether the range must have run past the end of the file, given that it held only `count` lines.
    pub fn overran(&self, count: usize) -> bool {
        self.may_overrun && self.last.is_some_and(|last| last >= self.first.unwrap_or(1) + count)
    }

    /// The same form with other numbers.
    pub fn moved_to(&self, range: LineRange) -> Self {
        Self {
            first: self.first.map(|_| range.first),
            last: self.last.map(|_| range.last),
            is_single: self.is_single && range.count() == 1,
            ..self.clone()
        }
    }

    /// As the chapter would spell it.
    pub fn spelling(&self) -> String {
        let [first, last] =
            [self.first, self.last].map(|end| end.map(|it| it.to_string()).unwrap_or_default());
        if self.is_single { first } else { format!("{first}{}{last}", self.separator) }
    }
}

impl fmt::Display for WrittenRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Self { separator: "-".into(), is_single: self.first == self.last, ..self.clone() };
        f.write_str(&usual.spelling())
    }
}
