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

/// What was read from a value, or what is wrong with it.
type Read<T> = Result<T, Diagnostic>;

/// Returns `None` if the file cannot be read at all. A bad key is reported and keeps its default.
pub fn apply_settings_file(settings: &mut Settings, disk: &Disk, report: &Report) -> Option<()> {
    if !disk.is_file(SETTINGS_FILE) {
        return Some(());
    }
    let file = report.keep(disk.text(SETTINGS_FILE))?;
    let table = DeTable::parse(&file.body).map_err(|error| toml_problem("settings-invalid", &file, &error));
    let table = report.keep(table)?.into_inner();
    let mut keys = Keys { table: &table, file: &file, known: Vec::new(), report };
    apply(settings, &mut keys, disk);
    for key in table.keys().filter(|key| !keys.known.contains(&key.get_ref().as_ref())) {
        let message = format!("unknown setting `{}`", shorten(key.get_ref()));
        let problem = Diagnostic::error("settings-unknown-key", message).at(&file.place(key.span()));
        report.add(problem.hint(did_you_mean(key.get_ref(), keys.known.iter().copied())));
    }
    if let Some(repository) = settings.repository.as_mut()
        && table.contains_key("repository")
        && !table.contains_key("edit_url")
    {
        (repository.offers_editing, settings.edit_url) = (true, None);
    }
    Some(())
}

/// The order matters, since some keys depend on earlier ones.
fn apply(settings: &mut Settings, keys: &mut Keys, disk: &Disk) {
    keys.set("language", &mut settings.language, Value::language);
    keys.set("translations", &mut settings.translations, |it| translations(it, &settings.language));
    keys.set("title", &mut settings.title, |it| it.localized(&settings.language));
    keys.set("description", &mut settings.description, |it| it.localized(&settings.language));
    keys.set("base_url", &mut settings.base_url, base_url);
    keys.set("content", &mut settings.content, |it| content(it, disk));
    keys.set("source_root", &mut settings.source_root, |it| folder(it, disk));
    keys.set("source_pages", &mut settings.source_pages, globs);
    keys.set("review", &mut settings.review, |it| match it.text()?.to_lowercase().as_str() {
        "text" => Ok(Review::Text),
        "code" => Ok(Review::Code),
        _ => Err(it.wrong("\"text\", or \"code\" to let changes of layout and comments pass")),
    });
    keys.set("guard", &mut settings.guard, guard);
    keys.set("history", &mut settings.history, |it| {
        it.expect(Some(it.text()?).filter(|name| !name.starts_with(":/")), "a branch, a tag or a hash")
    });
    keys.set("tutorial", &mut settings.tutorial, Value::written);
    keys.set("tutorial_exempt", &mut settings.tutorial_exempt, globs);
    keys.set("repository", &mut settings.repository, |it| Ok(Repository::new(it.web_url()?, "main", disk)));
    if let Some(repository) = &mut settings.repository {
        keys.set("repository_branch", &mut repository.branch, Value::text);
        keys.set("repository_host", &mut repository.host, host);
    } else {
        for key in ["repository_branch", "repository_host"] {
            keys.get::<()>(key, |it| Err(it.wrong("set together with `repository`")));
        }
    }
    keys.set("edit_url", &mut settings.edit_url, |it| {
        let url = Some(it.web_url()?.to_owned()).filter(|url| url.contains("{path}"));
        it.expect(url, "a URL with `{path}` where the chapter's file goes")
    });
    keys.set("search", &mut settings.search, Value::switch);
    keys.set("markdown_pages", &mut settings.markdown_pages, Value::switch);
    keys.set("fold", &mut settings.fold, fold);
    keys.set("math", &mut settings.math, Value::switch);
    keys.set("smart_punctuation", &mut settings.smart_punctuation, Value::switch);
    keys.set("accent", &mut settings.accent, |it| it.expect(colour(it.text()?), "like \"#b4451f\""));
    let files = &mut settings.theme_files;
    keys.set("logo", &mut files.logo, Value::path);
    keys.set("favicon", &mut files.favicon, Value::path);
    files.extra_css.extend(keys.get("extra_css", |it| it.list(Value::path)).unwrap_or_default());
    files.extra_js.extend(keys.get("extra_js", |it| it.list(Value::path)).unwrap_or_default());
    keys.set("playground_url", &mut settings.playground_url, |it| Ok(it.web_url()?.trim_end_matches('/')));
    keys.set("preprocess_timeout", &mut settings.preprocess_timeout, |it| {
        it.expect(it.number().filter(|&seconds| seconds > 0), "a number of seconds, such as 300")
    });
    keys.set("python", &mut settings.python, Value::text);
    settings.redirects.extend(keys.get("redirects", redirects).unwrap_or_default());
}

fn translations(value: Value, original: &str) -> Read<Vec<String>> {
    let languages = value.list(Value::language)?;
    let mut seen = std::collections::HashSet::from([original.to_lowercase()]);
    if languages.iter().all(|language| seen.insert(language.to_lowercase())) {
        return Ok(languages);
    }
    Err(value.wrong(&format!("a list of different languages, without the site's own, \"{original}\"")))
}

fn host(value: Value) -> Read<Host> {
    let names = HOSTS.map(|(name, _)| format!("\"{name}\""));
    value.expect(Host::named(value.text()?), &format!("one of {}", names.join(", ")))
}

fn fold(value: Value) -> Read<Option<usize>> {
    let levels = value.number().map(|levels| Some(levels.into()));
    let switch = || value.switch().ok().map(|is_on| is_on.then_some(0));
    value.expect(levels.or_else(switch), "true, false, or how many levels start unfolded")
}

fn base_url(value: Value) -> Read<Option<String>> {
    Ok(match value.text()? {
        "" => None,
        path if path.starts_with('/') => Some(encoded_base(path)),
        _ => Some(encoded_base(value.web_url()?)),
    })
}

/// A site's address with a final `/`. Its path may be typed with spaces or kanji, or with their escapes.
pub fn encoded_base(url: &str) -> String {
    let path =
        url.find("://").map_or(0, |at| url[at + 3..].find('/').map_or(url.len(), |slash| at + 3 + slash));
    let (host, path) = url.split_at(path);
    format!("{host}{}/", site_path::encode(&site_path::decode(path.trim_end_matches('/'))))
}

fn content(value: Value, disk: &Disk) -> Read<String> {
    let folder = Some(folder(value, disk)?).filter(|folder| !site_path::leaves_root(folder));
    value.expect(folder, "a folder inside the one that holds this file, or \".\" for that folder itself")
}

fn folder(value: Value, disk: &Disk) -> Read<String> {
    let written = value.text()?;
    let root = disk.name_of(written);
    if disk.is_folder(&root) {
        return Ok(root);
    }
    let problem = value.problem(format!("there is no folder `{}`", shorten(written)));
    Err(problem.hint(format!("`{}` starts at the folder that holds this file", value.key)))
}

fn globs(value: Value) -> Read<GlobSet> {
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

fn guard(value: Value) -> Read<Guard> {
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

fn redirects(value: Value) -> Read<Vec<(Written<String>, String)>> {
    let table = value.expect(value.value.get_ref().as_table(), "a table: \"old.html\" = \"new.html\"")?;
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

/// `pt-BR`, also for `pt_BR`. `None` if the text is no tag.
pub fn language_tag(text: &str) -> Option<String> {
    let is_part =
        |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    text.split(['-', '_']).all(is_part).then(|| text.replace('_', "-"))
}

pub fn toml_problem(code: &'static str, file: &Arc<Text>, error: &toml::de::Error) -> Diagnostic {
    let place = file.place(error.span().unwrap_or(0..0));
    let usual = "this file is TOML: each line is `key = value`, with text in straight double quotes";
    Diagnostic::error(code, shorten(error.message()))
        .at(&place)
        .hint(toml_lookalike(&place).unwrap_or_else(|| usual.into()))
}

struct Keys<'a> {
    table: &'a DeTable<'a>,
    file: &'a Arc<Text>,
    /// Every key that was asked for. Any other is a mistake.
    known: Vec<&'static str>,
    report: &'a Report,
}

impl<'a> Keys<'a> {
    fn get<T>(&mut self, key: &'static str, read: impl Fn(Value<'a>) -> Read<T>) -> Option<T> {
        self.known.push(key);
        self.report.keep(read(Value { key, value: self.table.get(key)?, file: self.file }))
    }

    fn set<S, T: Into<S>>(
        &mut self,
        key: &'static str,
        setting: &mut S,
        read: impl Fn(Value<'a>) -> Read<T>,
    ) {
        if let Some(value) = self.get(key, read) {
            *setting = value.into();
        }
    }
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

    fn expect<T>(self, read: Option<T>, expected: &str) -> Read<T> {
        read.ok_or_else(|| self.wrong(expected))
    }

    fn text(self) -> Read<&'a str> {
        self.expect(self.value.get_ref().as_str(), "text in double quotes")
    }

    fn written(self) -> Read<Written<String>> {
        Ok(Written { value: self.text()?.into(), place: self.place() })
    }

    fn switch(self) -> Read<bool> {
        self.expect(self.value.get_ref().as_bool(), "true or false, without quotes")
    }

    fn number(self) -> Option<u16> {
        let number = self.value.get_ref().as_integer()?;
        u16::from_str_radix(number.as_str(), number.radix()).ok()
    }

    fn language(self) -> Read<String> {
        self.expect(language_tag(self.text()?), "a language tag such as \"ja\" or \"pt-BR\"")
    }

    fn web_url(self) -> Read<&'a str> {
        let url = Some(self.text()?).filter(|url| url.starts_with("https://") || url.starts_with("http://"));
        self.expect(url, "a URL that starts with https://")
    }

    fn path(self) -> Read<Written<String>> {
        Ok(Written { value: site_path::join("", self.text()?), place: self.place() })
    }

    fn list<T>(self, read: impl Fn(Self) -> Read<T>) -> Read<Vec<T>> {
        let items = self.expect(self.value.get_ref().as_array(), "a list in square brackets")?;
        items.iter().map(|value| read(Self { value, ..self })).collect()
    }

    fn localized(self, original: &str) -> Read<Localized> {
        let Some(table) = self.value.get_ref().as_table() else {
            return self.text().map(Localized::everywhere);
        };
        let mut by_language = BTreeMap::<String, String>::new();
        for (language, value) in table {
            by_language.insert(language.get_ref().to_string(), Self { value, ..self }.text()?.into());
        }
        let fallback = self.expect(by_language.get(original), &format!("given for \"{original}\" too"))?;
        Ok(Localized { fallback: fallback.clone(), by_language })
    }
}
