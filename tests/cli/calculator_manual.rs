//! The examples of `docs/calculators.md`, `docs/running-code.md` and `docs/tutorial.md` do what those pages say.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::driver::Site;

struct Example {
    language: String,
    /// The fence's `title`.
    file: Option<String>,
    text: String,
}

fn examples(manual: &str) -> Vec<Example> {
    let events: Vec<_> = pulldown_cmark::TextMergeStream::new(Parser::new(manual)).collect();
    let example = |pair: &[Event]| {
        let [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), Event::Text(text)] = pair else {
            return None;
        };
        let language = info.split(' ').next()?.into();
        Some(Example { language, file: info.split('"').nth(1).map(String::from), text: text.to_string() })
    };
    events.windows(2).filter_map(example).collect()
}

fn append(site: &Site, file: &str, text: &str) {
    let before = if site.has(file) { site.read(file) + "\n" } else { String::new() };
    site.write(file, before + text);
}

/// A site whose one chapter is the Markdown examples of a page, with the samples that they name.
fn site_of_examples(manual: &str) -> Site {
    let site = Site::with_chapter("# A\n");
    site.write("docs/samples/game.js", include_str!("../../docs/samples/game.js"))
        .write("docs/samples/retry.js", include_str!("../../docs/samples/retry.js"))
        .write("docs/samples/server.ini", include_str!("../../docs/samples/server.ini"))
        .write("docs/samples/timings.csv", include_str!("../../docs/samples/timings.csv"))
        .write("content/samples/timings.csv", include_str!("../../docs/samples/timings.csv"))
        .write("content/samples/loan.toml", include_str!("../../docs/samples/loan.toml"));
    for example in examples(manual).iter().filter(|it| it.language == "markdown") {
        append(&site, "content/a.md", &example.text);
    }
    site
}

#[test]
fn the_reference_builds() {
    let page = site_of_examples(include_str!("../../docs/calculators.md")).built();
    page.shows("The jump peaks at 100 px.").shows("waits for 1800 frames");
    page.shows("A frame lasts 16.7 ms.").shows("it peaks at 25 px.").shows("gets 56 fps.");
    assert_eq!(page.attributes("data-calc").len(), 9);
}

#[test]
fn the_examples_of_running_code_build() {
    let site = site_of_examples(include_str!("../../docs/running-code.md"));
    let loading = examples(include_str!("../../docs/loading-javascript.md"));
    let summary = loading.into_iter().find(|example| example.text.starts_with("Figures publish")).unwrap();
    site.passes("build --strict").says(&[&summary.text]);
    let page = site.page("a.html");
    page.shows("The first wait is 1000 ms, and this one is 8000 ms.").shows("8000 > 30000 → false");
    page.shows("attempt = 3 · most = 30000").has("calc-columns").has("<td>30,000</td><td>61,000</td>");
}

#[test]
fn the_tutorial_can_be_followed() {
    let site = Site::empty();
    let (mut said, mut pages) = (String::new(), Vec::new());
    for Example { language, file, text } in examples(include_str!("../../docs/tutorial.md")) {
        match (&*language, file) {
            ("sh", _) => {
                for command in text.lines().filter_map(|line| line.strip_prefix("kaisetsu ")) {
                    // The tutorial's site is called `notes`. Here it is the test's own folder.
                    let arguments = command.trim_end_matches("# fails").trim_end_matches("notes");
                    said = site.exits(command.ends_with("# fails").into(), arguments).all;
                    pages.extend(command.starts_with("build").then(|| site.page("retrying.html")));
                }
            }
            ("text", _) => {
                text.lines().for_each(|line| assert!(said.contains(line), "no {line:?} in:\n{said}"))
            }
            ("diff", Some(file)) => {
                let (old, new) = text.trim_end().split_once('\n').unwrap();
                site.replace(&file, &old[1..], &new[1..]);
            }
            (_, file) => append(&site, &file.unwrap(), &text),
        }
    }
    pages[0].shows("After 6 attempts and 15.5 s").has("<strong>more room</strong>");
    pages[0].shows("return 15.5").has("<span data-line=\"9\" data-skipped>");
    pages[1].shows("After 6 attempts and 22.5 s we give up, which is a long time").lacks("data-skipped");
}
