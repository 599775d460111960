//! Finds where the paths of MkDocs' snippets start. Takes a document, and reads `base_path` from its mkdocs.yml.
//!
//! Only the lines of that one setting are given to the YAML parser, since the rest has Python's own tags.

use serde::Deserialize;

use super::document::Document;
use crate::base::disk::Disk;
use crate::base::site_path;
use crate::base::text::pattern;
use crate::sources::excerpt::{Escape, PathStyle};

const CONFIGS: [&str; 2] = ["mkdocs.yml", "mkdocs.yaml"];
/// How long a chain of `INHERIT` is followed.
const MOST_PARENTS: usize = 8;

#[derive(Deserialize)]
#[serde(untagged)]
enum Paths {
    One(String),
    Many(Vec<String>),
}

/// The error says why the paths cannot be known.
pub fn path_style(document: &Document) -> Result<PathStyle, String> {
    let disk = document.sources.disk;
    let beside_settings = || CONFIGS.into_iter().find(|name| disk.is_file(name)).map(String::from);
    let config = document.nearest(&CONFIGS).or_else(beside_settings).unwrap_or_default();
    let (folder, yaml) = (site_path::folder(&config), with_parents(&config, disk));
    let paths = match setting(&yaml, "base_path").map(|it| it.replace("!relative", "")) {
        None => vec![".".into()],
        Some(value) => match serde_saphyr::from_str(&value) {
            Ok(Paths::One(path)) => vec![path],
            Ok(Paths::Many(paths)) if !value.contains("!ENV") => paths,
            _ if value.trim().is_empty() => vec!["$page".into()],
            _ => return Err(format!("`base_path` in `{config}` is no plain list of folders")),
        },
    };
    let docs = site_path::join(
        folder,
        setting(&yaml, "docs_dir").map_or("docs", |it| it.trim().trim_matches(['"', '\''])),
    );
    let known = [("$config_dir", folder), ("$docs_dir", &docs), ("$page", document.folder())];
    let base = |start: &str, path: &String| {
        let known =
            known.iter().find_map(|(name, folder)| Some(site_path::join(folder, path.strip_prefix(name)?)));
        known.unwrap_or_else(|| site_path::join(start, path))
    };
    // A path starts where MkDocs is run. That is beside its configuration, unless it is given one with `-f`.
    let starts = [folder.to_owned(), document.top()];
    let bases = starts.iter().flat_map(|start| paths.iter().map(|path| base(start, path))).collect();
    let may_climb =
        setting(&yaml, "restrict_base_path").is_some_and(|it| it.to_lowercase().contains("false"));
    Ok(PathStyle { bases, prefix: "", may_climb, escape: Escape::Nothing })
}

/// The text of a configuration, followed by those that it inherits from.
fn with_parents(config: &str, disk: &Disk) -> String {
    let read = |name: String| Some((disk.text(&name).ok()?, name));
    let chain = std::iter::successors(read(config.into()), |(text, name)| {
        let parent = setting(&text.body, "INHERIT")?.trim().trim_matches(['"', '\'']);
        read(site_path::join(site_path::folder(name), parent))
    });
    chain.take(MOST_PARENTS).map(|(text, _)| format!("{}\n", text.body)).collect()
}

/// The text of a key's value. A key of the snippets counts only below the name of their extension.
fn setting<'a>(yaml: &'a str, key: &str) -> Option<&'a str> {
    let yaml = if key.ends_with("base_path") { setting(yaml, "pymdownx.snippets")? } else { yaml };
    let keys = pattern!(r#"(?m)(?:^([ -]*)|[{,] *)["']?([[:word:].]+)["']?:"#);
    let found = keys.captures_iter(yaml).find(|it| &it[2] == key)?;
    let rest = &yaml[found.get(0)?.end()..];
    let Some(indent) = found.get(1).map(|it| it.len()) else {
        // Inside braces, the value is one word or one list.
        return Some(pattern!(r"^\s*(\[[^\]]*\]|[^,}]*)").find(rest)?.as_str());
    };
    let is_inside = |line: &&str| {
        let (content, depth) = (line.trim(), line.len() - line.trim_start().len());
        content.is_empty()
            || content.starts_with(['#', ']'])
            || depth + usize::from(content.starts_with('-')) > indent
    };
    let mut lines = rest.split_inclusive('\n');
    Some(&rest[..lines.next().into_iter().chain(lines.take_while(is_inside)).map(str::len).sum()])
}
