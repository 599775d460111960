//! Chapters that mdBook publishes as readable pages, and so must we.

use super::book;

const SVG: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\"/>";

#[test]
fn links_in_included_markdown_lead_from_the_chapter_or_else_from_their_own_file() {
    let site = book("# A\n\n{{#include part/p.md}}\n\n{{#include ../README.md}}\n");
    site.write("book.toml", "[output.html]\ngit-repository-url = \"https://example.org/r\"\n")
        .write("src/part/p.md", "![](both.svg) ![](own.svg) [Up](../a.md#a) <img src=\"own.svg\">\n")
        .write("README.md", "![](art/logo.svg) [Book](src/a.md) [Code](g.rs)\n");
    for name in ["src/both.svg", "src/part/both.svg", "src/part/own.svg", "art/logo.svg"] {
        site.write(name, SVG);
    }
    let page = site.built();
    let images: Vec<_> = page.attributes("src").into_iter().filter(|url| url.ends_with(".svg")).collect();
    assert_eq!(images, ["both.svg", "part/own.svg", "part/own.svg", "included/art/logo.svg"]);
    page.has("href=\"#a\">Up").has("href=\"a.html\">Book").has("https://example.org/r/blob/HEAD/g.rs");
    assert!(site.has("public/included/art/logo.svg"));
}

#[test]
fn an_include_in_the_middle_of_a_line_stays_in_its_alert_or_item() {
    for included in ["one\n\ntwo\n", "one\n```\ntwo\n```\n", "one\n\n- two\n", "one\ntwo\n\n"] {
        for (lead, element) in [("> [!NOTE]\n> See ", "div"), ("1. See ", "ol")] {
            let site = book(&format!("{lead}{{{{#include b.md}}}}\n\nNext\n"));
            let found = site.write("src/b.md", included).built().elements(|it| it.name == element);
            let inner = &found.iter().rfind(|it| it.text.contains("See one")).unwrap().text;
            assert!(inner.contains("two") && !inner.contains("Next"), "{inner}");
        }
    }
}

#[test]
fn links_written_for_an_older_mdbook_still_lead_to_their_headings() {
    let site = book(
        "# Über\n\n## Use --force\n\n## Use --force\n\n[a](#Über) [b](#use---force-1) [c](#über) [d](#use-force)\n",
    );
    site.built().has("id=\"über\"><span id=\"Über\"></span>");
}

#[test]
fn mathjax_notation_becomes_mathml() {
    let chapter = r"So \\( a_1 * b_2 * c\_3 \\) and `\\( code \\)`.

\\[
\begin{aligned} u
=
v \\\\ w \end{aligned}
\\]

It costs $5, or $6.
";
    let site = book(chapter);
    site.built().lacks("<math");
    let page = site.write("book.toml", "[output.html]\nmathjax-support = true\n").built();
    let count = |name: &str| page.elements(|it| it.name == name).len();
    assert_eq!(["math", "msub", "mtr", "em"].map(count), [2, 3, 2, 0]);
    page.shows(r"\\( code \\)").shows("$5, or $6");
    site.write("src/a.md", r"\\( \unknown \\)").passes("build").says(&["warning[math-invalid]", "a.md:1:"]);
    site.page("a.html").shows(r"\unknown");
}

#[test]
fn the_404_page_starts_its_urls_at_the_root_and_a_book_needs_no_title() {
    let site = book("# A\n");
    site.write("book.toml", "").built().has("<title>A</title>").lacks("Walkthrough");
    site.page("404.html").has("href=\"/a.html\"");
}

#[test]
fn front_matter_that_cannot_be_read_stays_as_text() {
    let site = book("---\nNote: this: is prose\n---\n");
    site.passes("build").says(&["warning[front-matter-invalid]"]);
    site.page("a.html").shows("this: is prose");
}

#[test]
fn the_address_of_a_book_is_percent_encoded() {
    let site = book("# A\n");
    site.write("book.toml", "[output.html]\nsite-url = \"https://example.org/本 1\"\n").passes("build");
    assert!(site.read("public/sitemap.xml").contains("<loc>https://example.org/%E6%9C%AC%201/a.html"));
}

#[test]
fn nothing_is_said_of_a_key_at_its_default() {
    let settings = "[book]\nmultilingual = false\n[preprocessor.mermaid]\n[output.html]\nmathjax-support = false\n\
        default-theme = 'light'\nprint = { enable = true }\nadditional-js = [\"mermaid.min.js\"]\n\
        [output.html.search]\nlimit-results = 30\n";
    let site = book("# A\n");
    site.write("book.toml", settings).built().lacks("mermaid");
    site.replace("book.toml", "= 30", "= 5").fails("build --strict").says(&["limit-results"]);
}

#[test]
fn repeats_of_one_cause_are_one_message_and_errors_come_last() {
    let site = book("{{#include gone.md}}\n");
    let mut summary = "- [A](a.md)\n".to_owned();
    for number in 0..9 {
        site.write(&format!("src/b{number}.md"), "---\nminutes: 5\n---\n");
        summary += &format!("- [B](b{number}.md)\n");
    }
    let said = site.write("src/SUMMARY.md", summary).fails("check");
    said.says(&["(9 times)", "also at src/b5.md:2:1", "and 3 more"]);
    assert_eq!(said.all.matches("warning[").count(), 1);
    assert!(said.all.find("warning[") < said.all.find("error["));
    assert_eq!(site.fails("check --json").stdout.matches("front-matter-unknown-key").count(), 9);
}

#[test]
fn a_line_above_the_title_does_not_double_it() {
    for chapter in ["r[a]\n# Other words\n", "Above.\n\n## A\n", "<h1 align=\"center\">Raw</h1>\n"] {
        let headings = book(chapter).built().elements(|it| matches!(&*it.name, "h1" | "h2"));
        assert_eq!(headings.iter().filter(|it| !it.text.is_empty()).count(), 1, "{chapter}");
    }
    book("Only prose.\n\n## Part\n").built().has("<h1>A</h1>");
}

#[test]
fn what_is_missing_stops_a_build_or_else_is_marked() {
    for (chapter, code) in [
        ("```rust\n{{#include ../g.rs:dead}}\n```\n", "region-missing"),
        ("```rust\nTyped\n{{#include gone.rs}}\n```\n", "source-missing"),
        ("```rust\n{{#include ../g.rs:90:99}}\n```\n", "lines-out-of-range"),
        ("See {{#include gone_*.md}}.\n", "source-missing"),
        ("{{#include a.md:3}}\n", "include-cycle"),
    ] {
        let site = book(&format!("# A\n\n{chapter}\n```\n{{{{#include ../g.rs:4}}}}\n```\n"));
        site.fails("build").says(&[&format!("error[{code}]"), "--allow-stale"]);
        site.passes("build --allow-stale").says(&[&format!("warning[{code}]")]);
        site.page("a.html").has("data-stale").shows("could not be found").shows("fn b() {}");
    }
    let site = book("# A\n");
    site.write("src/SUMMARY.md", "- [A](a.md)\n- [Later](b.md)\n- [Web](https://example.org/)\n");
    site.fails("build").says(&["error[chapter-missing]", "error[summary-invalid]"]);
    site.passes("build --allow-stale");
    site.page("b.html").shows("Later").has("data-stale");
    assert!(!site.has("src/b.md"));
}

#[test]
fn the_contents_fold_as_the_settings_say() {
    let site = book("# A\n");
    let summary = "- [P](p.md)\n  - [A](a.md)\n    - [Under](u.md)\n- [Q](q.md)\n  - [R]()\n    - [S]()\n";
    site.write("src/SUMMARY.md", summary).write("src/p.md", "").write("src/q.md", "").write("src/u.md", "");
    let open = || {
        let folds = site.built().elements(|it| it.name == "details");
        folds.iter().map(|it| it.attributes.contains_key("open")).collect::<Vec<_>>()
    };
    assert_eq!(open(), [false; 0]);
    site.write("book.toml", "[output.html.fold]\nenable = true\n");
    assert_eq!(open(), [true, true, false, false]);
    site.write("kaisetsu.toml", "fold = 1\n");
    assert_eq!(open(), [true, true, true, false]);
    site.write("kaisetsu.toml", "fold = -1\n").fails("build").says(&["how many levels"]);
}

#[test]
fn many_different_warnings_of_one_kind_are_counted() {
    let site = book(
        &(1..=40).map(|number| format!("[x](gone{number}.md) [y](../up{number}.md)\n")).collect::<String>(),
    );
    let said = site.passes("check");
    said.says(&["leads out of the site (40 times)", "and 31 more of this kind"]);
    assert_eq!(said.all.matches("warning[").count(), 11);
}

#[test]
fn an_include_in_a_comment_is_not_read() {
    let site = book(
        "<!-- {{#include gone.rs}}\n\n{{#title Kept}} -->\n\n`<!--` {{#include b.md}} <!-- {{#include gone.md}} -->\n",
    );
    site.write("src/b.md", "Included").built().shows("Included").has("<title>Kept");
}

#[test]
fn a_branch_may_have_slashes() {
    let site = book("```rust\n{{#include ../g.rs:4}}\n```\n");
    site.write(
        "book.toml",
        "[output.html]\ngit-repository-url = \"https://github.com/o/r/tree/release/1.0\"\n",
    );
    site.built().has("https://github.com/o/r/blob/release/1.0/g.rs#L4");
}
