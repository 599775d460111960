#![cfg(unix)]

use std::os::unix::fs::symlink;

use crate::driver::Site;

#[test]
fn hidden_names_are_skipped_even_as_broken_links_but_for_those_of_web_servers() {
    let site = Site::with_chapter("# A\n");
    site.write("static/.htaccess", "").write("static/.env", "");
    symlink("me@box.1234:99", site.path("content/.#a.md")).unwrap();
    symlink("..", site.path("static/.up")).unwrap();
    site.built();
    assert!(site.has("public/.htaccess") && !site.has("public/.env"));
}

#[test]
fn a_link_that_leads_nowhere_is_named_with_its_target() {
    let site = Site::with_chapter("# A\n");
    symlink("gone.png", site.path("content/x.png")).unwrap();
    symlink("self", site.path("content/self")).unwrap();
    site.fails("check").says(&[
        "`content/x.png`: it is a link to `gone.png`",
        "link to `self`",
        "remove the link",
    ]);
}

#[test]
fn links_that_fan_out_are_refused() {
    let site = Site::with_chapter("# A\n");
    site.write("d/22/f.txt", "");
    for level in 0..22 {
        std::fs::create_dir(site.path(&format!("d/{level}"))).unwrap();
        for name in ["a", "b"] {
            symlink(format!("../{}", level + 1), site.path(&format!("d/{level}/{name}"))).unwrap();
        }
    }
    symlink("../d/0", site.path("content/d")).unwrap();
    assert!(site.fails("check").says(&["folder-too-large", "content/d/a/"]).all.len() < 1_000);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_cannot_be_published_is_refused_as_it_is_spelled() {
    use std::os::unix::ffi::OsStrExt;
    let site = Site::with_chapter("# A\n");
    std::fs::write(site.path("content").join(std::ffi::OsStr::from_bytes(b"caf\xe9.txt")), "").unwrap();
    site.write("content/x\\y.md", "")
        .fails("check")
        .says(&["`content/caf\u{fffd}.txt` is not UTF-8", "`content/x\\y.md` has a backslash"]);
}

#[test]
fn a_chapter_or_summary_that_leads_outside_is_not_even_read() {
    for name in ["content/b.md", "content/SUMMARY.md"] {
        let site = Site::with_chapter("# A\n");
        site.write("../private.md", "- [secret](gone.md)\n");
        symlink("../../private.md", site.path(name)).unwrap();
        site.fails("check").says(&["source-outside-root", name]).omits("secret");
        site.write("kaisetsu.toml", "source_root = \"..\"\n");
        assert!(String::from_utf8_lossy(&site.command("check").output().unwrap().stderr).contains("secret"));
    }
}
