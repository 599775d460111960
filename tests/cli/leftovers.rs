//! Files as editors, merges and systems leave them: what is read all the same, refused, or kept out of the site.

use crate::driver::Site;

fn publishes(site: &Site, text: &str) -> bool {
    site.files("public").values().any(|bytes| String::from_utf8_lossy(bytes).contains(text))
}

#[test]
fn leftovers_are_neither_chapters_templates_nor_copies() {
    let site = Site::with_chapter("# A\n");
    for name in [
        "content/a.md.orig",
        "content/a.md.rej",
        "content/#a.md#",
        "content/a.md.BAK",
        "content/a.md.save.1",
        "content/a_REMOTE_4711.md",
        "content/a (conflicted copy 2026-01-02).md",
        "content/a.sync-conflict-20260102-ABC.md",
        "content/img/Thumbs.db",
        "content/__MACOSX/a.md",
        "static/~$plan.docx",
        "static/css/base.css.orig",
        "templates/layout.html.orig",
    ] {
        site.write(name, "draft {% if %}\n");
    }
    site.write("content/the_LOCAL_group.md", "# Kept\n").write("content/v1.old.png", "").built();
    assert!(!publishes(&site, "draft {%"));
    assert!(site.has("public/the_LOCAL_group.html") && site.has("public/v1.old.png"));
}

#[test]
fn a_backup_or_a_calculators_file_is_published_only_if_a_page_links_to_it() {
    let site = Site::with_chapter("# A\n\n```calc x/loan.toml\n```\n");
    site.write("kaisetsu.toml", "translations = [\"ja\"]\n")
        .write("content/ja/a.md", site.read("content/a.md"));
    for name in ["content/x/loan.toml", "content/ja/x/loan.toml", "content/sample.toml"] {
        site.write(name, "[outputs]\nx = 1\n");
    }
    site.write("content/fix.orig", "").built();
    let published = || {
        ["x/loan.toml", "ja/x/loan.toml", "fix.orig", "sample.toml"]
            .map(|it| site.has(&format!("public/{it}")))
    };
    assert_eq!(published(), [false, false, false, true]);
    site.replace("content/a.md", "# A\n", "# A\n\n[One](x/loan.toml), <a href=\"fix.orig\">two</a>.\n")
        .built();
    assert_eq!(published(), [true, false, true, true]);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_publish_a_hidden_file() {
    let site = Site::with_chapter("# A\n");
    site.write(".env", "secret").write(".aws/keys", "secret").write(".github/logo.svg", "<svg/>");
    for (target, name) in
        [(".env", "env.txt"), (".env", "b.md"), (".aws", "aws"), (".github/logo.svg", "logo.svg")]
    {
        std::os::unix::fs::symlink(format!("../{target}"), site.path(&format!("content/{name}"))).unwrap();
    }
    site.passes("build").says(&["link-to-hidden", "`content/env.txt` is left out", "`.env`", "`.aws`"]);
    assert!(!publishes(&site, "secret") && site.has("public/logo.svg"));
}

#[test]
fn conflict_markers_stop_the_build_unless_a_block_of_code_shows_them() {
    let conflict = "<<<<<<< HEAD\nOurs.\n=======\nTheirs.\n>>>>>>> topic\n";
    for (chapter, place) in [
        (format!("# A\n\n{conflict}"), "a.md:3:1"),
        (format!("---\n{conflict}---\n"), "a.md:2:1"),
        ("# A\n\nTheirs.\n>>>>>>> topic\n".into(), "a.md:4:1"),
    ] {
        Site::with_chapter(&chapter).fails("build").says(&["conflict-markers", place]);
    }
    Site::with_chapter("# A\n")
        .write("content/SUMMARY.md", conflict)
        .fails("check")
        .says(&["conflict-markers"]);
    Site::with_chapter(&format!("# A\n\n```\n{conflict}```\n")).built().shows("<<<<<<< HEAD");
    Site::with_chapter(&format!("# A\n\n<pre>\n{conflict}</pre>\n")).passes("build --strict");
}

#[test]
fn blank_lines_may_stand_above_front_matter() {
    let page = Site::with_chapter("\r\n \t\r\n---\r\ntitle: The hit\r\n---\r\n\r\nText.\r\n").built();
    assert_eq!(page.has("<h1>The hit</h1>").text(), "Chapter 1 of 1 The hit Text.");
    Site::with_chapter("\n---\ntitel: A\n---\n").passes("check").says(&["a.md:3:1"]);
}

#[test]
fn names_and_notes_match_whether_they_are_stored_composed_or_not() {
    let spellings = ["ゲーム", "ケ\u{3099}ーム"];
    for [typed, stored] in [spellings, [spellings[1], spellings[0]]] {
        let chapter = format!(
            "# A\n\n```excerpt {typed}/{typed}.js from=\"// {typed}\"\n- `{typed}()`: A note.\n```\n"
        );
        let site = Site::with_chapter(&chapter);
        site.write(&format!("{stored}/{stored}.js"), format!("let a;\n// {stored}\n{stored}();\n"));
        site.built().has("data-lines=\"2-3\"").has("data-range=\"3\"");
        site.passes("pin");
        site.passes("check --strict");
    }
}

#[test]
fn text_with_nul_bytes_is_refused_by_name() {
    let site = Site::with_chapter("# A\n\n```excerpt g.js\n```\n");
    site.write("g.js", "l\0e\0t\0").fails("build").says(&["not-text", "`g.js` has a NUL byte", "UTF-16"]);
    site.write("content/a.md", "# A\n\0\0").fails("build").says(&["content/a.md:2:1"]);
}
