//! Applies a selector. Takes it and a source, and returns the lines that it names in today's file.

use super::region::region_lines;
use super::{Scope, Selector};
use crate::base::cache::Cache;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{LineRange, Lines, Written};
use crate::sources::files::Source;
use crate::sources::{block_ends, symbols};

/// One part for each range, symbol or region, in the selector's order.
pub fn select(selector: &Selector, source: &Source, cache: &Cache) -> Result<Vec<Lines>, Diagnostic> {
    let line_count = source.text.line_count();
    let part = |range: LineRange| Lines::from_iter([range]);
    let parts = match &selector.scope {
        Scope::File if line_count == 0 => vec![Lines::default()],
        Scope::File => vec![part(LineRange::new(1, line_count))],
        Scope::Lines(ranges) => {
            let whole = format!("`{}`", source.path);
            ranges.iter().map(|range| range.within(line_count, &whole).map(part)).collect::<Result<_, _>>()?
        }
        Scope::Include(include) => include.select(source, cache)?,
        Scope::Region(region) => region_lines(region, source)?,
        Scope::Symbols(names) => {
            let find = |name: &Written<String>| {
                symbols::find(&source.path, source.symbols(cache), &name.value)
                    .map_err(|problem| problem.at(&name.place))
            };
            names.iter().map(|name| find(name).map(|symbol| part(symbol.lines))).collect::<Result<_, _>>()?
        }
    };
    if selector.from.is_none() && selector.to.is_none() {
        return Ok(parts);
    }
    let scope = Lines::union(&parts);
    let first = selector.from.as_ref().map_or(Ok(0), |from| from.only_line(source, &scope))?;
    let last = match (&selector.from, &selector.to) {
        (Some(from), _) if selector.is_block => {
            block_ends::last_line(&source.path, &source.text, first, cache)
                .map_err(|problem| problem.at(&from.place))?
        }
        (_, Some(to)) => to.line_after(first, source, &scope)?,
        _ => line_count,
    };
    Ok(vec![scope.clipped(LineRange::new(first, last))])
}
