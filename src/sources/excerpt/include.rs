//! Selects as another generator does. Takes the options of a MkDocs snippet or a Sphinx `literalinclude`, and
//! returns the lines that this generator shows. Plain line numbers need none of this.

use std::fmt;

use super::{Needle, WrittenRange};
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::base::text::{LineRange, Lines, Written, pattern};
use crate::sources::files::Source;
use crate::sources::symbols::{self, Kind};

#[derive(Clone, Debug)]
pub enum Include {
    /// MkDocs' `a.py:name`.
    Section(Written<String>),
    /// MkDocs' `a.py:5:-2`: first and last lines, where -1 is the last of the file.
    FromEnd(Written<Vec<[Option<i64>; 2]>>),
    Literal(Box<Literal>),
}

/// Sphinx applies these in turn, each to what the one before has left.
#[derive(Clone, Debug, Default)]
pub struct Literal {
    pub object: Option<Written<String>>,
    pub start: Option<Bound>,
    pub end: Option<Bound>,
    /// Counted from the first line that is left.
    pub lines: Vec<WrittenRange>,
}

#[derive(Clone, Debug)]
pub struct Bound {
    pub needle: Needle,
    /// `start-at` and `end-at` show the line that they find. `start-after` and `end-before` do not.
    pub is_shown: bool,
}

impl Include {
    pub fn select(&self, source: &Source, cache: &Cache) -> Result<Vec<Lines>, Diagnostic> {
        match self {
            Self::Section(name) => Ok(vec![section(name, source)?]),
            Self::FromEnd(ranges) => Ok(ranges.value.iter().map(|&ends| from_end(ends, source)).collect()),
            Self::Literal(literal) => literal.select(source, cache),
        }
    }

    /// The line numbers that `pin` may rewrite.
    pub fn ranges(&self) -> &[WrittenRange] {
        if let Self::Literal(literal) = self { &literal.lines } else { &[] }
    }
}

impl Literal {
    /// What is left before `lines` is applied.
    pub fn window(&self, source: &Source, cache: &Cache) -> Result<LineRange, Diagnostic> {
        let mut window = match &self.object {
            Some(name) => python_object(name, source, cache)?,
            None => LineRange::new(1, source.text.line_count()),
        };
        if let Some(Bound { needle, is_shown }) = &self.start {
            window.first = first_with(needle, window, source)? + usize::from(!is_shown);
        }
        if let Some(Bound { needle, is_shown }) = &self.end {
            // `end-before` passes over the first line.
            let rest = LineRange::new(window.first + usize::from(!is_shown), window.last);
            window.last = first_with(needle, rest, source)? - usize::from(!is_shown);
        }
        Ok(window)
    }

    fn select(&self, source: &Source, cache: &Cache) -> Result<Vec<Lines>, Diagnostic> {
        let window = self.window(source, cache)?;
        if self.lines.is_empty() {
            return Ok(vec![window.numbers().collect()]);
        }
        let whole = format!("this part of `{}`", source.path);
        let part = |range: &WrittenRange| {
            Ok(range.within(window.count(), &whole)?.numbers().map(|it| it + window.first - 1).collect())
        };
        self.lines.iter().map(part).collect()
    }
}

fn first_with(needle: &Needle, within: LineRange, source: &Source) -> Result<usize, Diagnostic> {
    Needle { occurrence: Some(1), ..needle.clone() }.only_line(source, &within.numbers().collect())
}

/// Sphinx takes the last function or class of exactly this name, with its decorators and without the comments
/// around it.
fn python_object(name: &Written<String>, source: &Source, cache: &Cache) -> Result<LineRange, Diagnostic> {
    let all = source.symbols(cache);
    let found = all.unwrap_or_default().iter().rfind(|it| it.name == name.value && it.kind != Kind::Constant);
    let missing = || {
        let problem = symbols::find(&source.path, all, &name.value).map(|near| {
            let message = format!("`{}` has no function or class `{}`", source.path, shorten(&name.value));
            Diagnostic::error("symbol-missing", message).hint(format!("the nearest is `{}`", near.name))
        });
        problem.unwrap_or_else(|problem| problem).at(&name.place)
    };
    let lines = found.ok_or_else(missing)?.lines;
    let is_code = |number: &usize| !pattern!(r"^\s*(#|$)").is_match(source.text.line(*number));
    let (first, last) = (lines.numbers().find(is_code), lines.numbers().rfind(is_code));
    Ok(LineRange::new(first.unwrap_or(lines.first), last.unwrap_or(lines.last)))
}

/// The first section of a name, without the markers of others. One that is never closed runs to the file's end.
fn section(name: &Written<String>, source: &Source) -> Result<Lines, Diagnostic> {
    let marker = |number: usize| {
        let line = Some(source.text.line(number)).filter(|line| line.contains("8<-"))?;
        let parts =
            pattern!(r"(;*)-+8<-+[ \t]+\[[ \t]*(start|end)[ \t]*:[ \t]*([A-Za-z][-[:word:]]*)[ \t]*\]")
                .captures(line)?;
        let [escape, side, name] = parts.extract().1;
        escape.is_empty().then_some((side, name))
    };
    let all = || 1..=source.text.line_count();
    let own = all().find(|&number| marker(number).is_some_and(|(_, it)| it == name.value));
    let Some(start) = own.filter(|&number| marker(number) == Some(("start", &name.value))) else {
        let message = format!("`{}` has no section `{}`", source.path, shorten(&name.value));
        let known = all().filter_map(marker).filter(|(side, _)| *side == "start").map(|(_, name)| name);
        let hint = did_you_mean(&name.value, known);
        return Err(Diagnostic::error("region-missing", message).at(&name.place).hint(hint));
    };
    let inside = all().skip(start).take_while(|&number| marker(number) != Some(("end", &name.value)));
    Ok(inside.filter(|&number| marker(number).is_none()).collect())
}

fn from_end([first, last]: [Option<i64>; 2], source: &Source) -> Lines {
    let count = source.text.line_count();
    // MkDocs takes a final line break for the start of one more, empty line.
    let total = (count + usize::from(source.text.body.ends_with('\n'))) as i64;
    let number = |it: i64| (if it < 0 { total + 1 + it } else { it }).max(0) as usize;
    (first.map_or(1, number).max(1)..=last.map_or(count, number).min(count)).collect()
}

impl fmt::Display for Include {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |number: Option<i64>| number.map(|it| it.to_string()).unwrap_or_default();
        let words = match self {
            Self::Section(name) => vec![format!("section={}", name.value)],
            Self::FromEnd(ranges) => {
                ranges.value.iter().map(|it| format!("slice={}:{}", end(it[0]), end(it[1]))).collect()
            }
            Self::Literal(literal) => {
                let bound = |bound: &Option<Bound>, keys: [&str; 2]| {
                    bound.as_ref().map(|it| format!("{}={}", keys[usize::from(it.is_shown)], it.needle))
                };
                let lines: Vec<_> = literal.lines.iter().map(ToString::to_string).collect();
                let words = [
                    literal.object.as_ref().map(|name| format!("pyobject={}", name.value)),
                    bound(&literal.start, ["start-after", "start-at"]),
                    bound(&literal.end, ["end-before", "end-at"]),
                    (!lines.is_empty()).then(|| format!("lines={}", lines.join(","))),
                ];
                words.into_iter().flatten().collect()
            }
        };
        f.write_str(&words.join(" "))
    }
}
