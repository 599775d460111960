//! Reads `kaisetsu.toml`. Takes the settings so far, and overwrites those that the file sets.

use std::collections::BTreeMap;
use std::sync::Arc;

use globset::{GlobBuilder, GlobSet};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::guard::Guard;
use super::host::{HOSTS, Host};
use super::{Localized, Repository, Review, Settings};
use crate::base::diagnostic::{Diagnostic, Report, did_you_mean, shorten, toml_lookalike};
use crate::base::disk::{Disk, Glob};
use crate::base::site_path;
use crate::base::text::{Place, Text, Written};

pub const SETTINGS_FILE: &str = "kaisetsu.toml";

/// In the order they are applied: some depend on earlier ones.
const KEYS: &[&str] = &[
    "language",
    "translations",
    "title",
    "description",
    "base_url",
    "content",
    "source_root",
    "source_pages",
    "review",
    "guard",
    "history",
    "tutorial",
    "tutorial_exempt",
    "repository",
    "repository_branch",
    "repository_host",
    "edit_url",
    "search",
    "markdown_pages",
    "fold",
    "math",
    "smart_punctuation",
    "accent",
    "logo",
    "favicon",
    "extra_css",
    "extra_js",
    "playground_url",
    "preprocess_timeout",
    "python",
    "redirects",
];

/// Returns `None` if the file cannot be read at all. A bad key is reported and keeps its default.
pub fn apply_settings_file(settings: &mut Settings, disk: &Disk, report: &Report) -> Option<()> {
    if !disk.is_file(SETTINGS_FILE) {
        return Some(());
    }
    let file = report.keep(disk.text(SETTINGS_FILE))?;
    let table = DeTable::parse(&file.body).map_err(|error| toml_problem("settings-invalid", &file, &error));
    let table = report.keep(table)?.into_inner();
    for key in table.keys().filter(|key| !KEYS.contains(&key.get_ref().as_ref())) {
        let problem = Diagnostic::error(
            "settings-unknown-key",
            format!("unknown setting `{}`", shorten(key.get_ref())),
        );
        report
            .add(problem.at(&file.place(key.span())).hint(did_you_mean(key.get_ref(), KEYS.iter().copied())));
    }
    for key in KEYS {
        if let Some(value) = table.get(*key) {
            report.keep(apply(settings, Value { key, value, file: &file }, disk));
        }
    }
    if let Some(repository) = settings.repository.as_mut()
        && table.contains_key("repository")
        && !table.contains_key("edit_url")
    {
        (repository.offers_editing, settings.edit_url) = (true, None);
    }
    Some(())
}

fn apply(settings: &mut Settings, value: Value, disk: &Disk) -> Result<(), Diagnostic> {
    let files = &mut settings.theme_files;
    match value.key {
        "language" => settings.language = value.language()?,
        "translations" => settings.translations = translations(value, &settings.language)?,
        "title" => settings.title = value.localized(&settings.language)?,
        "description" => settings.description = value.localized(&settings.language)?,
        "base_url" => settings.base_url = base_url(value)?,
        "content" => settings.content = content(value, disk)?,
        "source_root" => settings.source_root = folder(value, disk)?,
        "review" => {
            settings.review = match value.text()?.to_lowercase().as_str() {
                "text" => Review::Text,
                "code" => Review::Code,
                _ => {
                    return Err(
                        value.wrong("\"text\", or \"code\" to let changes of layout and comments pass")
                    );
                }
            }
        }
        "guard" => settings.guard = guard(value)?,
        "source_pages" => settings.source_pages = globs(value)?,
        "history" if value.text()?.starts_with(":/") => return Err(value.wrong("a branch, a tag or a hash")),
        "history" => settings.history = value.text()?.into(),
        "tutorial" => settings.tutorial = Some(Written { value: value.text()?.into(), place: value.place() }),
        "tutorial_exempt" => settings.tutorial_exempt = globs(value)?,
        "repository" => settings.repository = Some(Repository::new(value.web_url()?, "main", disk)),
        "repository_branch" => match &mut settings.repository {
            Some(repository) => repository.branch = value.text()?.into(),
            None => return Err(value.wrong("set together with `repository`")),
        },
        "repository_host" => match &mut settings.repository {
            Some(repository) => repository.host = host(value)?,
            None => return Err(value.wrong("set together with `repository`")),
        },
        "edit_url" if value.web_url()?.contains("{path}") => settings.edit_url = Some(value.text()?.into()),
        "edit_url" => return Err(value.wrong("a URL with `{path}` where the chapter's file goes")),
        "search" => settings.search = value.switch()?,
        "markdown_pages" => settings.markdown_pages = value.switch()?,
        "fold" => settings.fold = fold(value)?,
        "playground_url" => settings.playground_url = value.web_url()?.trim_end_matches('/').into(),
        "preprocess_timeout" => {
            let seconds = value.number().filter(|&seconds| seconds > 0);
            settings.preprocess_timeout =
                seconds.ok_or_else(|| value.wrong("a number of seconds, such as 300"))?.into();
        }
        "python" => settings.python = value.text()?.into(),
        "math" => settings.math = value.switch()?,
        "smart_punctuation" => settings.smart_punctuation = value.switch()?,
        "accent" => {
            settings.accent = Some(colour(value.text()?).ok_or_else(|| value.wrong("like \"#b4451f\""))?)
        }
        "logo" => files.logo = Some(value.path()?),
        "favicon" => files.favicon = Some(value.path()?),
        "extra_css" => files.extra_css.extend(value.list(Value::path)?),
        "extra_js" => files.extra_js.extend(value.list(Value::path)?),
        _ => settings.redirects.extend(redirects(value)?),
    }
    Ok(())
}

fn translations(value: Value, original: &str) -> Result<Vec<String>, Diagnostic> {
    let languages = value.list(Value::language)?;
    let mut seen = std::collections::HashSet::from([original.to_lowercase()]);
    if languages.iter().all(|language| seen.insert(language.to_lowercase())) {
        return Ok(languages);
    }
    Err(value.wrong(&format!("a list of different languages, without the site's own, \"{original}\"")))
}

fn host(value: Value) -> Result<Host, Diagnostic> {
    let names = HOSTS.map(|(name, _)| format!("\"{name}\""));
    Host::named(value.text()?).ok_or_else(|| value.wrong(&format!("one of {}", names.join(", "))))
}

fn fold(value: Value) -> Result<Option<usize>, Diagnostic> {
    let levels = value.number().map(|levels| Some(levels.into()));
    let switch = || value.switch().ok().map(|is_on| is_on.then_some(0));
    levels.or_else(switch).ok_or_else(|| value.wrong("true, false, or how many levels start unfolded"))
}

fn base_url(value: Value) -> Result<Option<String>, Diagnostic> {
    let url = match value.text()? {
        "" => return Ok(None),
        path if path.starts_with('/') => path,
        _ => value.web_url()?,
    };
    // The path may be typed with spaces or kanji, or with their escapes.
    let path =
        url.find("://").map_or(0, |at| url[at + 3..].find('/').map_or(url.len(), |slash| at + 3 + slash));
    let (host, path) = url.split_at(path);
    Ok(Some(format!("{host}{}/", site_path::encode(&site_path::decode(path.trim_end_matches('/'))))))
}

fn content(value: Value, disk: &Disk) -> Result<String, Diagnostic> {
    let folder = folder(value, disk)?;
    if site_path::leaves_root(&folder) {
        return Err(
            value.wrong("a folder inside the one that holds this file, or \".\" for that folder itself")
        );
    }
    Ok(folder)
}

fn folder(value: Value, disk: &Disk) -> Result<String, Diagnostic> {
    let written = value.text()?;
    let root = disk.name_of(written);
    if disk.is_folder(&root) {
        return Ok(root);
    }
    Err(value
        .problem(format!("there is no folder `{}`", shorten(written)))
        .hint(format!("`{}` starts at the folder that holds this file", value.key)))
}

fn globs(value: Value) -> Result<GlobSet, Diagnostic> {
    let glob =
        |pattern: &str| GlobBuilder::new(&site_path::join("", pattern)).literal_separator(true).build();
    let globs = match value.value.get_ref() {
        DeValue::Boolean(all) => glob("**").into_iter().filter(|_| *all).collect(),
        DeValue::Array(_) => value.list(|item| {
            glob(item.text()?).map_err(|error| item.wrong(&format!("a glob: {}", error.kind())))
        })?,
        _ => return Err(value.wrong("true, false or a list of globs such as [\"src/**/*.rs\"]")),
    };
    GlobSet::new(globs).map_err(|error| value.wrong(&format!("a shorter list: {}", error.kind())))
}

fn guard(value: Value) -> Result<Guard, Diagnostic> {
    let mut guard = Guard::default();
    for item in value.list(Ok)? {
        let glob = |text| Glob::new(text).map_err(|error| item.wrong(&format!("a glob: {}", error.kind())));
        match item.text()?.strip_prefix('!') {
            Some(rest) => guard.exceptions.push(glob(rest)?),
            None => guard.patterns.push(Written { value: glob(item.text()?)?, place: item.place() }),
        }
    }
    Ok(guard)
}

fn redirects(value: Value) -> Result<Vec<(Written<String>, String)>, Diagnostic> {
    let table = value
        .value
        .get_ref()
        .as_table()
        .ok_or_else(|| value.wrong("a table: \"old.html\" = \"new.html\""))?;
    let redirect = |(from, to): (&Spanned<std::borrow::Cow<str>>, _)| {
        let (place, to) = (value.file.place(from.span()), Value { value: to, ..value }.text()?);
        Ok((Written { value: site_path::redirected(from.get_ref()), place }, to.into()))
    };
    table.iter().map(redirect).collect()
}

fn colour(text: &str) -> Option<[u8; 3]> {
    let digits: Vec<_> =
        text.strip_prefix('#')?.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    match digits[..] {
        [r, g, b] => Some([r, g, b].map(|digit| digit as u8 * 17)),
        [_, _, _, _, _, _] => Some([0, 2, 4].map(|at| (digits[at] * 16 + digits[at + 1]) as u8)),
        _ => None,
    }
}

pub fn is_language_tag(text: &str) -> bool {
    let is_part =
        |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    text.split('-').all(is_part)
}

pub fn toml_problem(code: &'static str, file: &Arc<Text>, error: &toml::de::Error) -> Diagnostic {
    let place = file.place(error.span().unwrap_or(0..0));
    let usual = "this file is TOML: each line is `key = value`, with text in straight double quotes";
    Diagnostic::error(code, shorten(error.message()))
        .at(&place)
        .hint(toml_lookalike(&place).unwrap_or_else(|| usual.into()))
}

#[derive(Clone, Copy)]
struct Value<'a> {
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    file: &'a Arc<Text>,
}

impl<'a> Value<'a> {
    fn place(self) -> Place {
        self.file.place(self.value.span())
    }

    fn problem(self, message: String) -> Diagnostic {
        Diagnostic::error("settings-invalid", message).at(&self.place())
    }

    fn wrong(self, expected: &str) -> Diagnostic {
        self.problem(format!("`{}` cannot have this value", self.key)).hint(format!("it must be {expected}"))
    }

    fn text(self) -> Result<&'a str, Diagnostic> {
        self.value.get_ref().as_str().ok_or_else(|| self.wrong("text in double quotes"))
    }

    fn switch(self) -> Result<bool, Diagnostic> {
        self.value.get_ref().as_bool().ok_or_else(|| self.wrong("true or false, without quotes"))
    }

    fn number(self) -> Option<u16> {
        let number = self.value.get_ref().as_integer()?;
        u16::from_str_radix(number.as_str(), number.radix()).ok()
    }

    fn language(self) -> Result<String, Diagnostic> {
        let tag = self.text()?.replace('_', "-");
        if is_language_tag(&tag) {
            Ok(tag)
        } else {
            Err(self.wrong("a language tag such as \"ja\" or \"pt-BR\""))
        }
    }

    fn web_url(self) -> Result<&'a str, Diagnostic> {
        let url = self.text()?;
        let is_web = url.starts_with("https://") || url.starts_with("http://");
        if is_web { Ok(url) } else { Err(self.wrong("a URL that starts with https://")) }
    }

    fn path(self) -> Result<Written<String>, Diagnostic> {
        Ok(Written { value: site_path::join("", self.text()?), place: self.place() })
    }

    fn list<T>(self, read: impl Fn(Self) -> Result<T, Diagnostic>) -> Result<Vec<T>, Diagnostic> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.wrong("a list in square brackets"))?;
        items.iter().map(|value| read(Self { value, ..self })).collect()
    }

    fn localized(self, original: &str) -> Result<Localized, Diagnostic> {
        let Some(table) = self.value.get_ref().as_table() else {
            return self.text().map(Localized::everywhere);
        };
        let by_language: BTreeMap<String, String> = table
            .iter()
            .map(|(language, value)| {
                Ok((language.get_ref().to_string(), Self { value, ..self }.text()?.into()))
            })
            .collect::<Result<_, Diagnostic>>()?;
        let fallback =
            by_language.get(original).ok_or_else(|| self.wrong(&format!("given for \"{original}\" too")))?;
        Ok(Localized { fallback: fallback.clone(), by_language })
    }
}
