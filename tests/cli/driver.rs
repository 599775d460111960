//! The driver of these tests: a site in a temporary folder, on which it runs the binary and reads the pages.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub struct Site(TempDir);

impl Site {
    /// An empty folder. It has a parent of its own, so a test may write to `../`.
    pub fn empty() -> Self {
        let site = Self(TempDir::new().unwrap());
        fs::create_dir(site.path("")).unwrap();
        site
    }

    pub fn new() -> Self {
        let site = Self::empty();
        site.write("kaisetsu.toml", "title = \"Case\"\n");
        site
    }

    /// A site whose one chapter is `content/a.md`.
    pub fn with_chapter(markdown: &str) -> Self {
        let site = Self::new();
        site.write("content/a.md", markdown);
        site
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("site").join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) -> &Self {
        let text = self.read(name);
        assert!(text.contains(old), "{name} lacks {old:?}:\n{text}");
        self.write(name, text.replacen(old, new, 1))
    }

    pub fn remove(&self, name: &str) -> &Self {
        fs::remove_file(self.path(name)).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Every file below a folder, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let top = self.path(folder);
        let files =
            walkdir::WalkDir::new(&top).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        files
            .map(|file| (file.path().strip_prefix(&top).unwrap().into(), fs::read(file.path()).unwrap()))
            .collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        // `KAISETSU` names another binary to test, such as a release build.
        let binary = std::env::var_os("KAISETSU").unwrap_or(env!("CARGO_BIN_EXE_kaisetsu").into());
        let mut command = Command::new(std::path::absolute(binary).unwrap());
        command.args(arguments.split_whitespace()).current_dir(self.path(""));
        command.env_remove("GITHUB_ACTIONS").env_remove("CLICOLOR_FORCE");
        command
    }

    #[track_caller]
    pub fn exits(&self, code: i32, arguments: &str) -> Said {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let said = Said { stdout: text(&output.stdout), all: text(&output.stdout) + &text(&output.stderr) };
        assert_eq!(output.status.code(), Some(code), "`{arguments}` said:\n{}", said.all);
        said
    }

    #[track_caller]
    pub fn passes(&self, arguments: &str) -> Said {
        self.exits(0, arguments)
    }

    #[track_caller]
    pub fn fails(&self, arguments: &str) -> Said {
        self.exits(1, arguments)
    }

    /// A page below `public/`.
    #[track_caller]
    pub fn page(&self, path: &str) -> Page {
        Page { html: self.read(&format!("public/{path}")) }
    }

    /// Builds with `--strict` and opens `a.html`. A site that had no lock is left without one, so that a test can
    /// go on to change its code.
    #[track_caller]
    pub fn built(&self) -> Page {
        let had_lock = self.has("kaisetsu.lock");
        self.passes("build --strict");
        if !had_lock && self.has("kaisetsu.lock") {
            self.remove("kaisetsu.lock");
        }
        self.page("a.html")
    }
}

pub struct Said {
    pub stdout: String,
    /// Standard output, then standard error.
    pub all: String,
}

impl Said {
    #[track_caller]
    pub fn says(&self, parts: &[&str]) -> &Self {
        for part in parts {
            assert!(self.all.contains(part), "no {part:?} in:\n{}", self.all);
        }
        self
    }

    #[track_caller]
    pub fn omits(&self, part: &str) -> &Self {
        assert!(!self.all.contains(part), "{part:?} in:\n{}", self.all);
        self
    }
}

pub struct Page {
    pub html: String,
}

impl Page {
    #[track_caller]
    pub fn has(&self, html: &str) -> &Self {
        assert!(self.html.contains(html), "no {html:?} in:\n{}", self.html);
        self
    }

    #[track_caller]
    pub fn lacks(&self, html: &str) -> &Self {
        assert!(!self.html.contains(html), "{html:?} in:\n{}", self.html);
        self
    }

    /// Asserts on the text of `<main>`, with runs of white space as one space.
    #[track_caller]
    pub fn shows(&self, part: &str) -> &Self {
        let text = self.text();
        assert!(text.contains(part), "no {part:?} in:\n{text}");
        self
    }

    pub fn text(&self) -> String {
        let main = self.elements(|element| element.name == "main");
        main[0].text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The value of an attribute on each element that has it.
    pub fn attributes(&self, name: &str) -> Vec<String> {
        let elements = self.elements(|element| element.attributes.contains_key(name));
        elements.into_iter().map(|element| element.attributes[name].clone()).collect()
    }

    /// The lines of all excerpts, joined by line breaks.
    pub fn code(&self) -> String {
        let lines = self.elements(|element| element.attributes.contains_key("data-line"));
        lines.iter().map(|line| line.text.trim_end_matches('\n')).collect::<Vec<_>>().join("\n")
    }

    /// The elements that `is_wanted` picks by name and attributes, in page order.
    pub fn elements(&self, is_wanted: impl Fn(&Element) -> bool) -> Vec<Element> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut found: Vec<Element> = Vec::new();
        let mut open: Vec<(String, Option<usize>)> = Vec::new();
        for token in html5gum::Tokenizer::new(&self.html).flatten() {
            match token {
                html5gum::Token::StartTag(tag) => {
                    let attributes =
                        tag.attributes.iter().map(|(key, value)| (text(key), text(value))).collect();
                    let element = Element { name: text(&tag.name), attributes, text: String::new() };
                    let index = is_wanted(&element).then_some(found.len());
                    if !tag.self_closing
                        && !["br", "hr", "img", "input", "link", "meta"].contains(&&*element.name)
                    {
                        open.push((element.name.clone(), index));
                    }
                    found.extend(index.map(|_| element));
                }
                html5gum::Token::EndTag(tag) => {
                    let index = open.iter().rposition(|(name, _)| *name == text(&tag.name));
                    open.truncate(index.unwrap_or(open.len()));
                }
                html5gum::Token::String(data) if open.last().is_none_or(|(name, _)| name != "script") => {
                    for index in open.iter().filter_map(|(_, index)| *index) {
                        found[index].text.push_str(&text(&data));
                    }
                }
                _ => {}
            }
        }
        found
    }
}

#[derive(Debug)]
pub struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub text: String,
}
