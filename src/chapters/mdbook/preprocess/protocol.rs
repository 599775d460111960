//! The JSON that mdBook exchanges with a preprocessor: `[context, book]` goes in, and a book comes back.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::disk::Disk;
use crate::chapters::parse::SummaryEntry;

/// The version whose protocol this is. Preprocessors compare it with their own.
const MDBOOK_VERSION: &str = "0.5.2";

/// A preprocessor that is built on mdBook's crates refuses any other key in these tables.
const KNOWN_KEYS: [(&str, &[&str]); 3] = [
    ("book", &["title", "authors", "description", "src", "language", "text-direction"]),
    ("build", &["build-dir", "create-missing", "use-default-preprocessors", "extra-watch-dirs"]),
    ("rust", &["edition"]),
];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Chapter(Chapter),
    Separator,
    PartTitle(String),
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    pub name: String,
    pub content: String,
    pub number: Option<Vec<u32>>,
    #[serde(default)]
    pub sub_items: Vec<Item>,
    /// Where it is published, from `src`. A draft has none.
    pub path: Option<String>,
    /// The file that it was read from.
    pub source_path: Option<String>,
    #[serde(default)]
    pub parent_names: Vec<String>,
}

pub fn context(book_file: &str, language: &str, disk: &Disk) -> Value {
    let written = toml::from_str::<Value>(book_file).unwrap_or_default();
    let mut config = json!({ "book": { "title": null, "authors": [], "description": null, "src": "src" } });
    for (table, keys) in KNOWN_KEYS {
        for (key, value) in keys.iter().filter_map(|&key| Some((key, written.get(table)?.get(key)?))) {
            config[table][key] = value.clone();
        }
    }
    for (table, value) in ["output", "preprocessor"].into_iter().filter_map(|it| Some((it, written.get(it)?)))
    {
        config[table] = value.clone();
    }
    if config["book"]["language"].as_str().is_none_or(|own| own.replace('_', "-") != language) {
        config["book"]["language"] = language.into();
    }
    let root = disk.root().to_string_lossy();
    json!({ "root": root, "config": config, "renderer": "html", "mdbook_version": MDBOOK_VERSION })
}

/// mdBook 0.4 called the list `sections`, and 0.5 calls it `items`. With both, a preprocessor for either works.
pub fn input(context: &Value, items: &[Item]) -> String {
    json!([context, { "items": items, "sections": items, "__non_exhaustive": null }]).to_string()
}

/// Reads the book that a preprocessor printed. If it has both `items` and `sections`, takes the one that
/// changed.
pub fn output(printed: &[u8], sent: &[Item]) -> Result<Vec<Item>, String> {
    #[derive(Deserialize)]
    struct Book {
        items: Option<Vec<Item>>,
        sections: Option<Vec<Item>>,
    }
    let printed = printed.strip_prefix("\u{feff}".as_bytes()).unwrap_or(printed);
    match serde_json::from_slice(printed).map_err(|error| error.to_string())? {
        Book { items: Some(items), sections: Some(sections) } => {
            Ok(if items == sent { sections } else { items })
        }
        Book { items, sections } => items.or(sections).ok_or_else(|| "it has no `items`".into()),
    }
}

/// The summary as a tree. The chapters have no content yet.
pub fn items_of(entries: &[SummaryEntry]) -> Vec<Item> {
    let (mut top, mut numbers) = (Vec::new(), Vec::new());
    for entry in entries {
        match entry {
            SummaryEntry::Part(title) => top.push(Item::PartTitle(title.clone())),
            SummaryEntry::Separator => top.push(Item::Separator),
            SummaryEntry::Chapter { label, path, depth } => {
                let number = depth.map(|depth| {
                    numbers.resize(depth + 1, 0);
                    numbers[depth] += 1;
                    numbers.clone()
                });
                let (name, path) = (label.clone(), path.as_ref().map(|path| path.value.clone()));
                let chapter = Chapter { name, number, source_path: path.clone(), path, ..Chapter::default() };
                append(&mut top, chapter, depth.unwrap_or(0));
            }
        }
    }
    top
}

fn append(items: &mut Vec<Item>, mut chapter: Chapter, depth: usize) {
    match items.last_mut() {
        Some(Item::Chapter(parent)) if depth > 0 => {
            chapter.parent_names.push(parent.name.clone());
            append(&mut parent.sub_items, chapter, depth - 1);
        }
        _ => items.push(Item::Chapter(chapter)),
    }
}

/// In reading order.
pub fn each_chapter(items: &mut [Item], visit: &mut impl FnMut(&mut Chapter)) {
    for item in items {
        if let Item::Chapter(chapter) = item {
            visit(chapter);
            each_chapter(&mut chapter.sub_items, visit);
        }
    }
}
