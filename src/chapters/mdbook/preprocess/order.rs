//! Orders a book's preprocessors. Takes `book.toml`, and returns them in the order in which mdBook runs them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use crate::base::diagnostic::{Diagnostic, list_some};
use crate::base::text::{Place, Text};
use crate::chapters::load::toml_problem;

/// mdBook's own two. `links` fills in includes, and `index` renames `README.md`.
const BUILT_IN: [&str; 2] = ["index", "links"];

pub enum Step {
    Links,
    Index,
    Program(Preprocessor),
}

pub struct Preprocessor {
    pub name: String,
    pub command: String,
    pub is_optional: bool,
    /// `renderers` names HTML, so the program need not be asked whether it supports that.
    pub is_for_html: bool,
    /// Where its name stands in `book.toml`.
    pub place: Place,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    build: BuildTable,
    preprocessor: BTreeMap<Spanned<String>, Table>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct BuildTable {
    use_default_preprocessors: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Table {
    command: Option<String>,
    before: Vec<String>,
    after: Vec<String>,
    optional: bool,
    renderers: Option<Vec<String>>,
}

/// Leaves out those for other renderers, and `mermaid`, whose work is built in. `Links` is always there.
pub fn steps(file: &Arc<Text>) -> Result<Vec<Step>, Diagnostic> {
    let config: Config =
        toml::from_str(&file.body).map_err(|error| toml_problem("settings-invalid", file, &error))?;
    let tables = config.preprocessor.iter().map(|(name, table)| (&**name.get_ref(), (name.span(), table)));
    let tables: BTreeMap<&str, _> = tables.collect();
    let defaults = BUILT_IN.into_iter().filter(|_| config.build.use_default_preprocessors != Some(false));
    let constraints = tables.iter().flat_map(|(&name, (_, table))| {
        let before = table.before.iter().map(move |later| (name, later.as_str()));
        before.chain(table.after.iter().map(move |earlier| (earlier.as_str(), name)))
    });
    let names = defaults.chain(tables.keys().copied()).collect();
    let mut names = in_order(names, &constraints.collect::<Vec<_>>()).map_err(|circle| {
        let span = circle.iter().find_map(|name| Some(tables.get(name)?.0.clone())).unwrap_or_default();
        let circle = list_some(circle.iter().map(|it| it.to_string()));
        Diagnostic::error("preprocessor-order", format!("these preprocessors wait for each other: {circle}"))
            .at(&file.place(span))
            .hint("remove one of their `before` or `after` entries")
    })?;
    if !names.contains(&"links") {
        names.push("links");
    }
    let step = |name| match name {
        "links" => Some(Step::Links),
        "index" => Some(Step::Index),
        "mermaid" => None,
        _ => {
            let (span, table) = &tables[name];
            let is_for_html = table.renderers.as_ref().map(|names| names.iter().any(|it| it == "html"));
            (is_for_html != Some(false)).then(|| {
                Step::Program(Preprocessor {
                    name: name.into(),
                    command: table.command.clone().unwrap_or_else(|| format!("mdbook-{name}")),
                    is_optional: table.optional,
                    is_for_html: is_for_html.is_some(),
                    place: file.place(span.clone()),
                })
            })
        }
    };
    Ok(names.into_iter().filter_map(step).collect())
}

/// Sorts in rounds, as mdBook does: each round takes, in the order of their names, all that wait for no
/// other. The error holds those that would wait for ever.
fn in_order<'a>(
    mut waiting: BTreeSet<&'a str>,
    constraints: &[(&'a str, &'a str)],
) -> Result<Vec<&'a str>, BTreeSet<&'a str>> {
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let holding = constraints.iter().filter(|(earlier, _)| waiting.contains(earlier));
        let held: BTreeSet<_> = holding.map(|(_, later)| *later).collect();
        let ready: Vec<_> = waiting.extract_if(.., |name| !held.contains(name)).collect();
        if ready.is_empty() {
            return Err(waiting);
        }
        order.extend(ready);
    }
    Ok(order)
}
