//! The short way through the stages, which `serve` takes when only chapters were saved.
//!
//! Those chapters are read, parsed, reviewed and resolved again, and all others stay as the last build left them.
//! That is enough for the pages of the saved chapters. Any other page may be out of date, and checks of the whole
//! site are left out, so a whole build must follow.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::stages::{Goal, Pipeline, State};
use crate::chapters::parse::{OwnDialect, ParsedChapter, Scope};
use crate::chapters::{load, mdbook, parse};
use crate::checks::review::{Rules, StalePolicy};

impl Pipeline<'_> {
    /// Brings the chapters of these names up to date, and returns the output paths of their pages. Returns `None`
    /// if a name is not a chapter's, or a chapter has an error; `state` is then of no more use.
    pub fn redo(&self, names: &BTreeSet<String>, state: &mut State) -> Option<Vec<String>> {
        let scope = Scope::Only(names);
        let mut fresh = Vec::new();
        for (index, edition) in state.parsed_editions.iter().enumerate() {
            for (position, old) in edition.chapters.iter().enumerate().filter(|(_, it)| scope.includes(it)) {
                fresh.push((index, position, self.reread(old, index, state)?));
            }
        }
        (fresh.len() == names.len()).then_some(())?;
        for (index, position, chapter) in fresh {
            state.parsed_editions[index].chapters[position] = Arc::new(chapter);
        }
        self.run(state, scope, Goal::Publish(Rules::new(StalePolicy::Preview)));
        let pages = state.site.editions.iter().flat_map(|edition| {
            let redone = edition.chapters.iter().filter(|chapter| scope.includes(&chapter.parsed));
            redone.map(|chapter| format!("{}{}", edition.prefix, chapter.path))
        });
        self.without_errors(pages.collect())
    }

    fn reread(
        &self,
        old: &ParsedChapter,
        edition: usize,
        State { site, parsed_editions, .. }: &State,
    ) -> Option<ParsedChapter> {
        let Self { disk, cache, report, may_preprocess } = *self;
        let loaded = load::chapter(&old.name, &old.path, &site.settings, disk, report)?;
        if !mdbook::is_book(disk) {
            return Some(parse::parse_chapter(&loaded, &site.settings, &OwnDialect, report));
        }
        // A preprocessor is given the whole book, and may change any chapter.
        (!may_preprocess).then_some(())?;
        let paths = parsed_editions.iter().flat_map(|it| &it.chapters).map(|it| it.path.as_str());
        let known = mdbook::Known {
            settings: &site.settings,
            words: &site.editions[edition].words,
            published: mdbook::published(paths, &site.copied_files, &site.settings),
        };
        mdbook::reread(loaded, known, disk, cache, report)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::base::cache::Cache;
    use crate::base::diagnostic::Report;
    use crate::base::progress::Progress;
    use crate::pages::render::Purpose;

    const CODE: &str = "function first() {}\nfunction second() {}\n";

    /// Makes each edit in turn, and compares its draft with a clean build. Returns the pages of each draft.
    fn drafts(files: &[(&str, &str)], edits: &[(&str, &str)]) -> Vec<Option<String>> {
        let folder = tempfile::tempdir().unwrap();
        let write = |&(name, text): &(&str, &str)| {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        files.iter().for_each(write);
        let (disk, cache) = (&crate::base::disk::Disk::open(folder.path()).unwrap(), &Cache::default());
        let (rules, progress) = (Rules::new(StalePolicy::Preview), Progress::default());
        let report = Report::default();
        let pipeline = Pipeline { disk, cache, report: &report, may_preprocess: false };
        let mut state = pipeline.resolve(rules).unwrap();
        let draft = |edit: &(&str, &str)| {
            write(edit);
            let pages = pipeline.redo(&[edit.0.to_owned()].into(), &mut state)?;
            let draft = pipeline.render(&state.site, Purpose::Draft(&pages), &progress).unwrap().0;
            let clean = pipeline
                .render(&pipeline.resolve(rules).unwrap().site, Purpose::Publish, &progress)
                .unwrap()
                .0;
            assert!(pages.iter().all(|page| draft.contains_key(page)));
            for (path, content) in &draft {
                assert!(clean.get(path) == Some(content), "{path} after {edit:?}");
            }
            Some(pages.join(" "))
        };
        edits.iter().map(draft).collect()
    }

    #[test]
    fn the_pages_of_a_saved_chapter_equal_those_of_a_clean_build() {
        let files = [
            ("kaisetsu.toml", "translations = [\"ja\"]\nsource_pages = [\"other.js\"]\n"),
            ("code.js", CODE),
            ("other.js", "let other;\n"),
            ("content/a.md", "# A\n\n```excerpt code.js symbol=first\n```\n"),
            ("content/b.md", "# B\n\n```excerpt code.js symbol=second\n```\n"),
            ("content/ja/b.md", "# 乙\n\n```excerpt code.js symbol=second\n```\n"),
        ];
        let edits = [
            ("content/a.md", "# New title\n\n## Part\n\n[There](symbol:code.js#second)\n"),
            (
                "content/b.md",
                "# B\n\n[Back](a.md#part)\n\n```excerpt other.js\n```\n\n```calc frame-distance\n```\n",
            ),
            ("content/ja/b.md", "# 丙\n\n[戻る](a.md#part)、[全文](source/other.js.html)\n"),
            (
                "content/a.md",
                "# A\n\n```mermaid\nflowchart LR\n  A --> B\n```\n\n[Source](symbol:other.js#other)\n",
            ),
        ];
        let expected = ["a.html ja/a.html", "b.html", "ja/b.html", "a.html ja/a.html"];
        assert_eq!(drafts(&files, &edits), expected.map(|pages| Some(pages.into())));
    }

    #[test]
    fn so_do_those_of_an_mdbook_book() {
        let files = [
            ("book.toml", "[output.html]\nsmart-punctuation = true\n"),
            ("code.js", CODE),
            ("src/SUMMARY.md", "- [A](a.md)\n- [B](b.md)\n"),
            ("src/a.md", "# A\n"),
            ("src/b.md", "# B\n"),
        ];
        let edit = (
            "src/a.md",
            "{{#title Other}}\n## \"A\"\n\n```js\n{{#include ../code.js:2}}\n```\n\n{{#include b.md}}\n",
        );
        assert_eq!(drafts(&files, &[edit]), [Some("a.html".into())]);
    }

    #[test]
    fn any_other_file_and_a_chapter_with_an_error_are_left_to_a_whole_build() {
        let files = [("code.js", CODE), ("content/a.md", "# A\n"), ("content/SUMMARY.md", "- [A](a.md)\n")];
        let edits = [
            ("code.js", ""),
            ("content/SUMMARY.md", "- [New](a.md)\n"),
            ("content/new.md", "# New\n"),
            ("content/a.md", "```calc no-such-calculator\n```\n"),
        ];
        assert_eq!(drafts(&files, &edits), [None, None, None, None]);
    }

    #[test]
    fn a_draft_of_any_page_of_the_shipped_site_is_as_published() {
        let disk = super::super::open_site(env!("CARGO_MANIFEST_DIR").as_ref()).unwrap();
        let pipeline = Pipeline {
            disk: &disk,
            cache: &Cache::default(),
            report: &Report::default(),
            may_preprocess: false,
        };
        let site = pipeline.resolve(Rules::new(StalePolicy::Stop)).unwrap().site;
        let files = |purpose: Purpose| pipeline.render(&site, purpose, &Progress::default()).unwrap().0;
        let published = files(Purpose::Publish);
        for page in published.keys().filter(|path| path.ends_with(".html")) {
            let draft = files(Purpose::Draft(std::slice::from_ref(page)));
            assert!(draft.contains_key(page), "{page}");
            assert_eq!(draft.contains_key("ja/tour.html"), page == "ja/tour.html");
            assert!(draft.iter().all(|(path, content)| published.get(path) == Some(content)), "{page}");
        }
    }
}
