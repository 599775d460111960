//! `--preprocess`. The preprocessors here are small shell scripts, which edit the JSON as text.

use super::book;
use crate::driver::Site;

/// Adds a preprocessor that supports everything, and runs `script` on the JSON that it is sent.
fn add(site: &Site, name: &str, keys: &str, script: &str) {
    let table = format!("\n[preprocessor.{name}]\ncommand = \"sh '{name} x.sh'\"\n{keys}\n");
    site.write("book.toml", site.read("book.toml") + &table);
    site.write(&format!("{name} x.sh"), format!("[ \"$1\" = supports ] && exit 0\n{script}\n"));
}

/// A script that prints the book, without its context, after these `sed` commands.
fn editing(commands: &str) -> String {
    format!("sed -e 's/^.*\"mdbook_version\":\"[^\"]*\"}},//; s/]$//' -e '{commands}'")
}

#[test]
fn they_run_in_mdbooks_order_and_only_when_asked() {
    let site = book("Ran: @ {{#include b.md}}\n");
    site.write("src/b.md", "then %\n");
    for (name, keys) in [("a", "after = [\"z\", \"unknown\"]"), ("b", ""), ("m", ""), ("z", "")] {
        add(&site, name, keys, &editing(&format!("s/@/{name} @/g; s/%/{name} %/g")));
    }
    add(&site, "pdf", "renderers = [\"pdf\"]", "exit 1");
    add(&site, "unwilling", "", "");
    site.write("unwilling x.sh", "exit 1");
    assert_eq!(site.passes("build").says(&["--preprocess"]).all.matches("warning[").count(), 1);
    site.page("a.html").shows("Ran: @ then %");
    site.passes("build --strict --preprocess");
    site.page("a.html").shows("Ran: b m z a @ then m z a %");
    site.replace("book.toml", "[preprocessor.z]", "[preprocessor.z]\nafter = [\"a\"]");
    site.fails("check --preprocess").says(&["preprocessor-order", "a, z"]);
}

#[test]
fn a_preprocessor_is_sent_what_mdbook_would_send() {
    let site = book("```rust\n{{#rustdoc_include ../g.rs:4}}\n```\n");
    site.write("src/SUMMARY.md", "[Pre](README.md)\n# Part\n- [Draft]()\n  - [A](a.md)\n---\n")
        .write("src/README.md", "");
    site.replace("book.toml", "[book]", "[book]\nmultilingual = false");
    add(&site, "spy", "own = 7", &format!("tee sent.json | {}", editing("")));
    site.passes("check --preprocess");
    let sent: serde_json::Value = serde_json::from_str(&site.read("sent.json")).unwrap();
    let (config, items) = (&sent[0]["config"], &sent[1]["items"]);
    assert_eq!(
        (&config["preprocessor"]["spy"]["own"], config["book"].get("multilingual")),
        (&7.into(), None)
    );
    assert_eq!(
        [&items[0]["Chapter"]["path"], &items[0]["Chapter"]["source_path"]],
        ["index.md", "README.md"]
    );
    assert_eq!([&items[1]["PartTitle"], &items[3]], ["Part", "Separator"]);
    let expected = serde_json::json!({
        "name": "A", "content": "```rust\n# fn a() {}\nfn b() {}\n# fn c() {}\n```\n", "number": [1, 1],
        "sub_items": [], "path": "a.md", "source_path": "a.md", "parent_names": ["Draft"],
    });
    assert_eq!(items[2]["Chapter"]["sub_items"][0]["Chapter"], expected);
    assert_eq!(&sent[1]["sections"], items);
}

#[test]
fn includes_stay_pinned_and_pin_renumbers_the_real_file() {
    let chapter =
        "TOP\n\n```rust\n{{#include m.rs:2}}\n```\n\n```c\nTOP {{#include m.rs:1}}\n```\n\n[Link](gone.md)\n";
    let site = book(chapter);
    add(&site, "early", "", &editing(r"s/TOP/Some\\nmore\\nlines/g"));
    add(
        &site,
        "outer",
        "",
        &editing(r"s/```rust/<b>Caption<\/b>\\n\\n~~~~rust/g; s/\\n```\\n\\n```c/\\n~~~~\\n\\n```c/g"),
    );
    site.write("src/m.rs", "one();\ntwo();\n").passes("pin --preprocess").says(&["2 new"]);
    site.write("src/m.rs", "new();\none();\ntwo();\n").passes("build --preprocess").says(&["src/a.md:11:1"]);
    assert_eq!(site.page("a.html").shows("Caption").shows("lines one();").code(), "two();");
    site.passes("pin --preprocess");
    assert_eq!(site.read("src/a.md"), chapter.replace(":2", ":3").replace(":1", ":2"));
    site.replace("src/m.rs", "two", "too")
        .fails("check --preprocess")
        .says(&["excerpt-changed", "src/a.md:4:"]);
}

#[test]
fn a_preprocessor_may_add_and_rename_chapters() {
    let site = book("# A\n");
    let added = r##"{"Chapter":{"name":"New *one*","content":"# Made","number":null,"path":"x y.md"}}"##;
    add(
        &site,
        "grow",
        "",
        &editing(&format!("s/\"items\":\\[/&{added},/; s/\"name\":\"A\"/\"name\":\"Renamed\"/")),
    );
    site.passes("build --strict --preprocess");
    site.page("x y.html").shows("Made").has("New *one*</a>").has("Renamed</a>");
    site.replace("grow x.sh", "x y.md", "..\\/x.md")
        .fails("build --preprocess")
        .says(&["`grow`", "outside the book"]);
}

#[test]
fn one_that_is_missing_fails_or_prints_nonsense_is_named() {
    for (script, says) in [
        ("echo 'it broke' >&2; exit 3", ["`odd` ended with", "| it broke"]),
        ("echo Hello", ["`odd` did not print a book", "`Hello`"]),
        ("echo {}", ["`odd` did not print a book", "no `items`"]),
        ("cat", ["`odd` did not print a book", "book.toml:"]),
    ] {
        let site = book("# A\n");
        add(&site, "odd", "optional = true", script);
        site.fails("build --preprocess").says(&says);
        assert!(!site.has("public/a.html"));
    }
    let site = book("# A\n");
    site.write("book.toml", "[preprocessor.absent-here]\n");
    site.fails("build --preprocess").says(&["preprocessor-missing", "mdbook-absent-here"]);
    site.write("book.toml", "[preprocessor.absent-here]\noptional = true\n");
    site.passes("build --strict --preprocess").says(&["`absent-here`"]);
}

#[test]
fn one_that_hangs_is_stopped_with_all_that_it_started() {
    let site = book("# A\n");
    add(&site, "slow", "", "sleep 600 & echo $! >child; wait");
    site.write("kaisetsu.toml", "preprocess_timeout = 1\n");
    site.fails("build --preprocess").says(&["`slow` was stopped", "preprocess_timeout"]);
    let state =
        std::process::Command::new("ps").args(["-o", "stat=", "-p", site.read("child").trim()]).output();
    // A process that has ended is gone, or a zombie until it is reaped.
    assert!(matches!(state.unwrap().stdout.trim_ascii().first(), None | Some(b'Z')));
}

#[test]
fn code_that_a_preprocessor_changes_is_still_pinned() {
    let site = book("```rust\n{{#include m.rs:1}}\n```\n");
    add(&site, "version", "", &editing("s/VERSION/1.2/g"));
    site.write("src/m.rs", "v(VERSION);\n").passes("pin --preprocess").says(&["1 new"]);
    site.passes("build --strict --preprocess");
    site.page("a.html").shows("v(1.2);");
    site.write("src/m.rs", "w(VERSION);\nv(VERSION);\n");
    site.fails("build --preprocess --allow-stale").says(&["include-moved", "src/a.md:2:1"]);
    site.passes("pin --preprocess");
    site.replace("src/m.rs", "v(VERSION", "v(VERSION, 0")
        .fails("build --preprocess")
        .says(&["excerpt-changed"]);
    site.passes("build --preprocess --allow-stale");
    site.page("a.html").has("data-stale").shows("v(1.2, 0);");
}

#[test]
fn pin_renumbers_an_excerpt_whose_fence_a_preprocessor_rewrote() {
    let site = book("```excerpt g.rs lines=4\n```\n");
    add(&site, "ticks", "", &editing("s/```/````/g"));
    site.passes("pin --preprocess");
    site.write("g.rs", format!("use x;\n{}", site.read("g.rs"))).passes("pin --preprocess");
    assert_eq!(site.read("src/a.md"), "```excerpt g.rs lines=5\n```\n");
}

#[test]
fn one_that_knows_only_the_older_name_of_the_chapters_works() {
    let site = book("OLD\n");
    add(&site, "older", "", &editing(r"s/\(.sections.:.*\)OLD/\1NEW/"));
    site.passes("build --strict --preprocess");
    site.page("a.html").shows("NEW");
}
