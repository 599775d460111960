//! A book's blocks of code: hidden lines, classes, the Run button, and includes that share a fence.

use super::book;
use crate::driver::{Page, Site};

fn hidden_lines(page: &Page) -> Vec<String> {
    let lines = page.elements(|it| it.attributes.get("class").is_some_and(|class| class.contains("boring")));
    assert!(lines.iter().all(|line| line.attributes.contains_key("hidden")));
    lines.iter().map(|line| line.text.trim_end().into()).collect()
}

fn searchable(site: &Site) -> String {
    let index =
        site.files("public").into_iter().filter(|(path, _)| path.to_string_lossy().contains("search"));
    index.map(|(_, bytes)| String::from_utf8_lossy(&bytes).into_owned()).collect()
}

#[test]
fn hidden_lines_are_in_the_page_and_not_in_search() {
    let site = book(
        "```rust\n# use tucked;\n  #\n#[derive(Plain)]\n## kept\n```\n\n```rust\n{{#rustdoc_include m.rs:b}}\n```\n",
    );
    site.write(
        "src/m.rs",
        "fn outer() {\n    // ANCHOR: b\n    inner();\n    # unseen();\n    // ANCHOR_END: b\n}\n",
    );
    let page = site.built();
    assert_eq!(hidden_lines(&page), ["use tucked;", "", "fn outer() {", "    unseen();", "}"]);
    assert_eq!((page.code(), page.attributes("data-indent")), ("inner();".into(), vec!["    ".into()]));
    page.shows("#[derive(Plain)] # kept");
    let index = searchable(&site);
    assert_eq!(
        ["Plain", "inner", "tucked", "outer", "unseen"].map(|it| index.contains(it)),
        [true, true, false, false, false]
    );
}

#[test]
fn the_words_of_a_fence_are_classes() {
    let page = book("```rust,ignore does_not_compile title=\"A b c\"\nx\n```\n\n```js,wide\n{{#include ../g.rs:4}}\n```\n").built();
    page.has("<code class=\"language-rust ignore does_not_compile\">")
        .has("<code class=\"language-js wide\">");
    page.has("<figcaption>A b c</figcaption>").has("class=\"leaf content\"");
}

#[test]
fn a_fence_with_only_instructions_has_no_unknown_language() {
    let words = ["ignore", "no_run", "compile_fail,E0277", "should_panic edition2021", "ignore,rust"];
    book(&words.map(|it| format!("```{it}\nx\n```\n\n")).concat()).built().has("language-no_run");
}

#[test]
fn the_playground_settings_and_a_fences_words_decide_what_runs() {
    let runs = |settings: &str, fence: &str| {
        let site = book(&format!("{fence}\n"));
        let page = site.write("book.toml", settings).built();
        (page.attributes("data-edition").concat(), page.attributes("data-editable").len() == 1)
    };
    let (editable, edition) = ("[output.html.playpen]\neditable = true\n", "[rust]\nedition = \"2021\"\n");
    let unrunnable = "[output.html.playground]\nrunnable = false\n";
    for (settings, words, expected) in [
        ("", "rust", ("2015", false)),
        (edition, "rust,editable", ("2021", false)),
        (edition, "rust,edition2018", ("2018", false)),
        (editable, "rust,editable", ("2015", true)),
        (editable, "rust,editable,ignore", ("", true)),
        ("", "rust,no_run", ("", false)),
        ("", "rust,noplayground", ("", false)),
        ("", "c", ("", false)),
        (unrunnable, "rust", ("", false)),
        (unrunnable, "rust,ignore,mdbook-runnable", ("2015", false)),
    ] {
        assert_eq!(
            runs(settings, &format!("```{words}\nx\n```")),
            (expected.0.into(), expected.1),
            "{words}"
        );
    }
    assert_eq!(runs(editable, "{{#playground ../g.rs editable edition2024}}"), ("2024".into(), true));
}

#[test]
fn includes_that_share_a_fence_are_pinned_followed_and_renumbered() {
    let chapter =
        "- ```c\n  // Typed\n  {{#include m.c:2}}\n    {{#include m.c:4}}\n  f({{#include m.c:5}});\n  ```\n";
    let (site, code) = (book(chapter), "/*\nint in_comment;\n*/\nint b;\nLIMIT\n");
    site.write("src/m.c", code).passes("pin").says(&["3 new"]);
    let page = site.write("src/m.c", format!("int z;\n{code}")).built();
    assert_eq!(page.attributes("data-lines"), ["3", "5", "6"]);
    assert_eq!(
        page.elements(|it| it.name == "pre")[0].text,
        "// Typed\nint in_comment;\n  int b;\nf(LIMIT);\n"
    );
    // In one colour, because the whole file shows that it is a comment.
    page.has(">int in_comment;</span>");
    site.passes("pin");
    assert_eq!(site.read("src/a.md"), chapter.replace(":5", ":6").replace(":4", ":5").replace(":2", ":3"));
    site.replace("src/m.c", "int b", "long b").fails("build").says(&["excerpt-changed", "src/a.md:4:"]);
    site.passes("build --allow-stale");
    site.page("a.html").has("data-stale");
}

#[test]
fn a_path_in_quotes_may_hold_spaces() {
    let site = book("```\n{{#include \"a b.rs\":2}}\n```\n\n```\n{{#include 'a b.rs:1'}}\n```\n");
    site.write("src/a b.rs", "one\ntwo\n").passes("pin");
    assert_eq!(site.write("src/a b.rs", "new\none\ntwo\n").built().code(), "two\none");
    site.passes("pin");
    assert!(site.read("src/a.md").contains("\"a b.rs\":3}}\n```\n\n```\n{{#include 'a b.rs:2'}}"));
}

#[test]
fn an_anchor_with_a_mistyped_end_is_reported() {
    let site = book("```rust\n{{#include m.rs:one}}\n```\n");
    site.write("src/m.rs", "// ANCHOR: one\na();\n// ANCHOR_END: on\nb();\n");
    site.fails("build --strict").says(&["region-unclosed", "src/a.md:2:", "line 3"]);
    site.write("src/m.rs", "// ANCHOR: one\na();\n").passes("build --strict").says(&["region-open"]);
}

#[test]
fn an_include_follows_its_file_to_another_folder() {
    let site = book("```\nTyped\n{{#include m.rs:1:2}}\n```\n");
    let code = "fn travels(distance: u32) -> u32 {\n    distance * 2 + 17 }\n";
    site.write("src/m.rs", code).passes("pin");
    site.remove("src/m.rs").write("new place/m.rs", code).built().shows("fn travels");
    site.passes("pin");
    assert!(site.read("src/a.md").contains("{{#include \"../new place/m.rs\":1:2}}"));
    site.built().shows("fn travels");
}
