//! The `symbols` command. Takes a source, and prints each name that `symbol=` can quote from it.

use std::path::Path;

use serde_json::json;

use super::arguments::Symbols;
use super::terminal::Terminal;
use crate::base::diagnostic::{Diagnostic, print};
use crate::base::disk::Disk;
use crate::base::text::LineRange;
use crate::sources::symbols;

pub fn symbols(arguments: &Symbols, terminal: &Terminal) -> bool {
    let all = match list(&arguments.file) {
        Ok(all) => all,
        Err(problem) => return terminal.conclude(&[problem], Path::new(""), false),
    };
    if arguments.json {
        let entries = all.iter().map(|(name, lines)| json!({ "name": name, "lines": lines.to_string() }));
        terminal.answer(&format!("{:#}\n", entries.collect::<serde_json::Value>()));
    } else if all.is_empty() {
        terminal.remark("This file defines nothing. Quote it by `block=`, `region=` or `from=` and `to=`");
    } else {
        let width = all.iter().map(|(_, lines)| lines.to_string().len()).max().unwrap_or(0);
        let row = |(name, lines): &(String, LineRange)| {
            format!("{:width$}  {}\n", lines.to_string(), print::printable(name))
        };
        terminal.answer(&all.iter().map(row).collect::<String>());
    }
    true
}

fn list(file: &Path) -> Result<Vec<(String, LineRange)>, Diagnostic> {
    let text = Disk::open(Path::new("."))?.text(&file.to_string_lossy())?;
    symbols::listing(&text.name, symbols::outline(&text.name, &text.body).as_deref())
}
