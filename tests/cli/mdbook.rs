mod code;
#[cfg(unix)]
mod preprocessors;
mod prose;

use crate::driver::Site;

const CODE: &str =
    "// ANCHOR: x\nfn a() {}\n// ANCHOR_END: x\nfn b() {}\n// ANCHOR: x\nfn c() {}\n// ANCHOR_END: x\n";

fn book(chapter: &str) -> Site {
    let site = Site::empty();
    site.write("book.toml", "[book]\ntitle = \"Book\"\nauthors = [\"A\"]\n")
        .write("src/SUMMARY.md", "# Summary\n\n- [A](a.md)\n");
    site.write("src/a.md", chapter).write("g.rs", CODE);
    site
}

fn fenced(directive: &str) -> Site {
    book(&format!("# A\n\n```rust,ignore\n{{{{#{directive}}}}}\n```\n"))
}

#[test]
fn an_unknown_name_in_brackets_beside_an_include_is_a_notice() {
    let site = book("# A\n\n[`spawn`]\n\n```rust\n{{#include ../g.rs}}\n```\n");
    site.passes("build --strict").says(&["notice[symbol-missing]"]);
    book("# A\n\n[`spawn`]\n\n```excerpt g.rs\n```\n").fails("build --strict").says(&["symbol-missing"]);
}

#[test]
fn an_include_with_a_fence_to_itself_is_a_numbered_excerpt() {
    for (directive, lines) in [
        ("include ../g.rs", "1-7"),
        ("include ../g.rs:4", "4"),
        ("include ../g.rs:4:", "4-7"),
        ("include ../g.rs::2", "1-2"),
        ("include ../g.rs:6:99", "6-7"),
        ("include ../g.rs:x", "2"),
        ("rustdoc_include ../g.rs:x", "2,6"),
        ("rustdoc_include ../g.rs:4", "4"),
    ] {
        assert_eq!(fenced(directive).built().attributes("data-lines"), [lines], "{directive}");
    }
    assert_eq!(book("{{#playground ../g.rs editable}}\n").built().attributes("data-lines"), ["1-7"]);
}

#[test]
fn includes_are_filled_in_anywhere_else() {
    let site = book(
        "{{#title Own}}\n| h |\n|---|\n{{#include x/row.md}}\n\n- ```rust\n  # hidden\n  {{#include ../g.rs:x}}\n  ##[x]\n  ```\n\nv{{#include x/v.txt}}.\n",
    );
    site.write("src/x/row.md", "| {{#include v.txt}} |\n").write("src/x/v.txt", "1.2\n");
    site.built().has("<td>1.2</td>").has("<title>Own").shows("hidden fn a() {} #[x] v1.2.").lacks("# hidden");
    assert!(!site.has("public/x/row.html"));
}

#[test]
fn a_backslash_keeps_a_directive_as_text() {
    let page = book("\\{{#include a}}\n\n```\n\\{{#include ../g.rs}}\n```\n").built();
    assert!(page.shows("{{#include a}} {{#include ../g.rs}}").attributes("data-lines").is_empty());
}

#[test]
fn other_languages_hide_lines_by_their_prefix() {
    let site = book("```python\n~secret()\na()\n```\n\n```js,hidelines=!!\n{{#include ../h.js}}\n```\n");
    site.write("book.toml", "[output.html.code.hidelines]\npython = \"~\"\n")
        .write("h.js", "!!secret()\nb()\n");
    let hidden = site.built().shows("a()").shows("b()").elements(|it| it.attributes.contains_key("hidden"));
    assert_eq!(hidden.iter().filter(|it| it.text == "secret()\n").count(), 2);
}

#[test]
fn a_problem_in_included_markdown_is_at_its_own_file_and_line() {
    let site = book("# A\n\n{{#include x/part.md:2:}}\n");
    site.write("src/x/part.md", "Skipped.\n\nSee [x](gone.md).\n\n```rust\n{{#include ../../g.rs:y}}\n```\n");
    site.fails("build").says(&["src/x/part.md:3:5", "src/x/part.md:6:", "no region `y`"]);
}

#[test]
fn missing_files_and_cycles_are_errors() {
    book("{{#include gone.md}}\n").fails("build").says(&["src/a.md:1:12", "gone.md"]);
    book("{{#include b.md}}\n")
        .write("src/b.md", "\n{{#include a.md}}\n")
        .fails("build")
        .says(&["include-cycle", "src/b.md:2:1"]);
}

#[test]
fn includes_that_multiply_are_refused() {
    let site = book("{{#include 0.md}}\n");
    for level in 0..8 {
        site.write(&format!("src/{level}.md"), format!("{{{{#include {}.md}}}}", level + 1).repeat(9));
    }
    site.write("src/8.md", "x").fails("build").says(&["include-too-large", "src/a.md:1:1"]);
}

#[test]
fn includes_reach_the_repository_and_no_further() {
    let site = fenced("include ../../up.rs");
    site.write("../up.rs", "up();\n").fails("build").says(&["source_root"]);
    assert_eq!(site.write("../.git/HEAD", "").built().attributes("data-file"), ["up.rs"]);
    site.write("kaisetsu.toml", "source_root = \".\"\n").fails("build").says(&["source_root"]);
}

#[test]
fn pin_renumbers_an_include_in_the_file_that_holds_it() {
    let site = book("{{#include part.md}}\n\n{{#include part.md}}\n");
    site.write(
        "src/part.md",
        "```rust\n{{#include ../g.rs:2:4}}\n```\n```rust\n{{ #include ../g.rs:6 }}\n```\n",
    )
    .passes("pin");
    site.write("g.rs", format!("use x;\n{CODE}")).passes("pin");
    assert_eq!(
        site.read("src/part.md"),
        "```rust\n{{#include ../g.rs:3:5}}\n```\n```rust\n{{ #include ../g.rs:7 }}\n```\n"
    );
    site.replace("g.rs", "fn b", "fn bb").fails("check").says(&["excerpt-changed", "src/part.md:2:"]);
}

#[test]
fn the_settings_are_honoured() {
    let site = Site::empty();
    let settings = r#"
        [book]
        title = "本"
        language = "ja"
        src = "text"
        [output.html]
        additional-css = ["own.css"]
        additional-js = ["own.js"]
        cname = "book.example.org"
        git-repository-url = "https://example.org/r/tree/trunk/docs"
        edit-url-template = "https://example.org/r/edit/trunk/{path}"
        [output.html.redirect]
        "/old/a.html" = "../a.html"
    "#;
    site.write("book.toml", settings)
        .write("text/SUMMARY.md", "[A](a.md)")
        .write("own.css", "")
        .write("own.js", "")
        .write("book/index.html", "mdBook's");
    site.write("text/a.md", "## \"Quoted\"\n\nTerm\n: Meaning\n\n```excerpt own.js\n```\n\n`{calc} 1/4`\n");
    let page = site.built();
    page.has("lang=\"ja\"")
        .has("本")
        .has("id=\"quoted\">“Quoted”")
        .has("<dt id=\"term\">")
        .has("/r/edit/trunk/text/a.md")
        .has("/r/blob/trunk/own.js")
        .shows("0.25");
    for (attribute, extension) in [("href", ".css"), ("src", ".js")] {
        assert!(
            page.attributes(attribute).iter().any(|url| url.starts_with("own") && url.ends_with(extension))
        );
    }
    site.page("old/a.html").has("../a.html");
    assert_eq!(
        (&*site.read("public/CNAME"), &*site.read("book/index.html")),
        ("book.example.org\n", "mdBook's")
    );
}

#[test]
fn each_loss_is_one_warning_and_no_command_is_run() {
    let site = book("# A\n");
    site.write(
        "book.toml",
        "[book]\nauthor = \"A\"\n[preprocessor.x]\ncommand = \"touch ran\"\nmore = 1\n[output.epub]\n",
    )
    .write("theme/index.hbs", "");
    let said = site.passes("build");
    assert_eq!(
        said.says(&["book.toml:2:1", "`preprocessor.x`", "--preprocess", "`output.epub`", "index.hbs"])
            .all
            .matches("warning[")
            .count(),
        4
    );
    assert!(!site.has("ran"));
}

#[test]
fn a_book_may_keep_its_chapters_beside_book_toml() {
    let site = Site::empty();
    site.write("book.toml", "[book]\nsrc = \".\"\n")
        .write("SUMMARY.md", "- [A](a.md)\n")
        .write("a.md", "![x](img/x.png)")
        .write("img/x.png", "")
        .built();
    site.passes("build --strict").says(&["(0 of "]);
}

#[test]
fn any_file_that_the_summary_lists_is_a_chapter() {
    let site = book("# A\n");
    let pages = [
        ("b.markdown", "b.html"),
        ("c.txt", "c.html"),
        ("d.html", "d.html"),
        ("first/README", "first/index.html"),
        (".x/e.md", ".x/e.html"),
        ("SUMMARY.md", "SUMMARY.html"),
    ];
    let mut summary = "# Words\n\n- [A](a.md)\n".to_owned();
    for (file, _) in pages {
        summary += &format!("- [Label]({file})\n");
        site.write(&format!("src/{file}"), "*Words*\n");
    }
    site.write("src/SUMMARY.md", summary).built();
    for (_, page) in pages {
        site.page(page).shows("Words").lacks("*Words*");
    }
    assert!(site.has("public/c.txt"));
    site.write("README.md", "").write("src/SUMMARY.md", "- [R](../README.md)\n");
    site.fails("build").says(&["its page would be outside"]).omits("create it");
}

#[test]
fn hidden_files_are_copied_unless_a_tool_left_them() {
    let site = book("![x](.gitbook/x.png)\n");
    let (kept, left) =
        ([".htaccess", ".gitbook/x.png", ".nojekyll"], [".git/HEAD", ".a.md.swp", ".DS_Store"]);
    for name in kept.iter().chain(&left) {
        site.write(&format!("src/{name}"), "");
    }
    site.built();
    assert_eq!(
        [kept, left].map(|names| names.map(|name| site.has(&format!("public/{name}")))),
        [[true; 3], [false; 3]]
    );
}

#[test]
fn every_link_to_a_heading_leads_where_it_did() {
    let headings = [
        ("## !!!", "section-1"),
        ("## ???", "-1"),
        ("## Section", "section"),
        ("## foot[^b][^a]", "foot1-2"),
        ("## dup", "dup"),
        ("## x {#dup}", "dup-2"),
        ("## dup", "dup-1"),
        ("## y {#late}", "late"),
        ("## late", "late-2"),
        ("## late", "late-1"),
        ("日本語の\n見出し\n---", "日本語の-見出し"),
        ("one\\\ntwo ![alt](a.md)\n---", "onetwo"),
    ];
    let site = book(&format!("# A\n\n{}\n\n[^a]: A\n[^b]: B\n", headings.map(|(text, _)| text).join("\n\n")));
    site.passes("build").says(&["id-repeated", "a.md:13:1"]);
    let made = site.page("a.html").elements(|it| it.name == "h2" && it.attributes.contains_key("id"));
    let ids: Vec<_> = made.iter().map(|heading| &heading.attributes["id"]).collect();
    assert_eq!(ids, headings.map(|(_, id)| id));
}

#[test]
fn every_line_of_an_include_stays_in_its_quote() {
    let site = book("> {{#include b.md}}\n");
    let quotes = site.write("src/b.md", "one\n\ntwo\n").built().elements(|it| it.name == "blockquote");
    assert_eq!(quotes[0].text.split_whitespace().collect::<Vec<_>>(), ["one", "two"]);
}
