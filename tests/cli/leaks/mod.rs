//! What a build keeps out of the site.

mod planted;

use crate::driver::Site;

const DIFF: &str = "# A\n\n```excerpt-diff commit=HEAD\n```\n";

/// A commit that changes the last line of a long file, and adds hidden files.
fn with_commit() -> Site {
    let site = Site::with_chapter(DIFF);
    let code = format!("const KEY = 'far above';\n{}end();\n", "step();\n".repeat(40));
    site.write(".gitignore", "public\n").write("g.js", &code).commit("Start");
    site.write("g.js", code.replace("end", "paddle"))
        .write(".env", "TOKEN=one\n")
        .write("src/.aws/key", "two\n");
    site.write(".github/ci.yml", "on: three\n").commit("Paddle");
    site
}

#[test]
fn a_fold_opens_only_if_source_pages_cover_its_file() {
    let site = with_commit();
    site.built().shows("paddle();").shows("38 unchanged lines").lacks("far above").lacks("<details");
    site.write("kaisetsu.toml", "source_pages = [\"*.js\"]\n").built().shows("far above").has("<details");
}

#[test]
fn a_hidden_file_is_named_and_shown_only_if_the_fence_names_it() {
    let site = with_commit();
    site.write("kaisetsu.toml", "source_pages = true\n").passes("pin");
    site.built().shows(".env").shows("src/.aws/key").shows("hidden file").lacks("TOKEN").lacks("three");
    assert!(!site.read("kaisetsu.lock").contains("TOKEN") && !site.has("public/source/dot.env.html"));
    site.replace("content/a.md", "HEAD", "HEAD .github src .env").remove("kaisetsu.lock");
    site.built().shows("TOKEN=one").shows("on: three").lacks("two");
}

#[test]
fn what_git_ignores_is_published_only_through_a_link() {
    for (folder, has_repository) in [("content", true), (".", true), ("content", false)] {
        let site = Site::new();
        let write = |name: &str, text: &str| _ = site.write(&format!("{folder}/{name}"), text);
        site.write("kaisetsu.toml", format!("content = \"{folder}\"\n"));
        site.write(".gitignore", "*.key\n*.svg\nmade/\nnode_modules\n");
        write("a.md", "# A\n\n[Report](made/report.md)\n");
        write("made/report.md", "# Report\n\n![Plot](../a%20plot.svg)\n");
        let others = ["a plot.svg", "deploy.key", "tracked.key", "made/notes.md", "node_modules/x/README.md"];
        others.iter().for_each(|name| write(name, "text"));
        if has_repository {
            site.commit("Start").git(&format!("add -f {folder}/tracked.key"));
        }
        site.passes("build --strict")
            .says(&["notice[file-ignored]", "deploy.key", "node_modules"])
            .omits("plot");
        let is_published = |name: &str| site.has(&format!("public/{name}"));
        assert_eq!(
            ["made/report.html", "a plot.svg", "tracked.key"].map(is_published),
            [true, true, has_repository]
        );
        assert_eq!(["deploy.key", "made/notes.html", "node_modules"].map(is_published), [false; 3]);
    }
}

#[test]
fn static_files_and_a_folder_of_chapters_that_is_itself_ignored_are_copied() {
    for rule in ["content/", "/content/*"] {
        let site = Site::with_chapter("# A\n");
        site.write(".gitignore", format!("{rule}\n*.wasm\n"))
            .write("content/a.png", "")
            .write("static/b.wasm", "");
        site.commit("Start").passes("build --strict").omits("file-ignored");
        assert!(["a.html", "a.png", "b.wasm"].iter().all(|name| site.has(&format!("public/{name}"))));
    }
}

#[test]
fn a_draft_takes_its_translation_its_entry_and_its_own_files_with_it() {
    let site = Site::with_chapter("# A\n\n![Logo](logo.svg)\n");
    let draft = "---\ndraft: true\n---\n# Teleporter\n\n![](logo.svg) ![](teleporter.svg)\n\n```excerpt nowhere.js\n```\n";
    site.write("content/b.md", draft)
        .write("content/ja/b.md", "# Teleporter\n")
        .write("content/c.md", "# C\n");
    site.write("content/logo.svg", "").write("content/teleporter.svg", "").write("content/ja/a.md", "# あ\n");
    site.write(
        "content/SUMMARY.md",
        "- [A](a.md)\n- [Teleporter](b.md)\n  - [C](c.md)\n# Teleporters\n- [D](d.md)\n",
    );
    site.write("content/d.md", "+++\ndraft = true\n+++\n")
        .write("kaisetsu.toml", "translations = [\"ja\"]\n");
    site.passes("build --strict").says(&["notice[chapter-draft]", "content/ja/b.md"]);
    for (name, bytes) in site.files("public") {
        let text = format!("{} {}", name.display(), String::from_utf8_lossy(&bytes));
        assert!(!text.to_lowercase().contains("teleporter"), "{}", name.display());
    }
    site.page("c.html").shows("2");
    assert!(site.has("public/logo.svg"));

    site.write("nowhere.js", "beam();\n");
    crate::preview::Preview::start(&site).comes_to_show("/b.html", "beam");
    site.write("content/c.md", "[Soon](b.md)\n").fails("build --strict").says(&["link-broken"]);
}

#[test]
fn the_summary_names_what_is_published_unseen() {
    let book = Site::empty();
    book.write("book.toml", "")
        .write("src/SUMMARY.md", "- [A](a.md)\n")
        .write("g.rs", "one();\ntwo();\nthree();\n");
    book.write(
        "src/a.md",
        "```rust\n{{#rustdoc_include ../g.rs:2}}\n```\n\n```rust\n{{#include beside.rs:1}}\n```\n",
    );
    book.write("src/beside.rs", "a();\nb();\n")
        .passes("build")
        .says(&["hidden lines of 1 file: g.rs (2 lines)", "1 quoted file whole: src/beside.rs"]);
}
