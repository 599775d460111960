//! Which changes `serve` notices. Most are made several times, since a watch can be lost on the first.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use crate::driver::Site;
use crate::preview::Preview;

const ROUNDS: [&str; 3] = ["Alpha", "Bravo", "Charlie"];

fn quoting(path: &str) -> Site {
    let site = Site::with_chapter(&format!("# A\n\n```excerpt {path}\n```\n"));
    site.write("kaisetsu.toml", "source_root = \"..\"\n");
    site
}

#[test]
fn sees_a_quoted_file_outside_the_site_saved_by_rename() {
    let site = quoting("src/code.txt");
    site.write("../src/code.txt", "first\n");
    let preview = Preview::start(&site);
    for word in ROUNDS {
        site.write("../src/code.tmp", word);
        fs::rename(site.path("../src/code.tmp"), site.path("../src/code.txt")).unwrap();
        preview.comes_to_show("/a.html", word);
    }
}

#[test]
fn sees_a_missing_file_appear_in_folders_that_did_not_exist() {
    let site = quoting("not/yet/code.txt");
    let preview = Preview::start(&site);
    assert_eq!(preview.get("/a.html").status, 503);
    for word in ROUNDS {
        preview.comes_to_fail("source-missing");
        site.write("../not/yet/code.txt", word);
        preview.comes_to_show("/a.html", word);
        fs::remove_dir_all(site.path("../not")).unwrap();
    }
}

#[test]
fn sees_new_and_removed_chapters_and_a_new_template_folder() {
    let site = Site::with_chapter("# A\n");
    let preview = Preview::start(&site);
    for word in ROUNDS {
        site.write(&format!("content/{word}/deep/b.md"), "# New\n");
        preview.comes_to_show(&format!("/{word}/deep/b.html"), "<title>New");
    }
    site.remove("content/Alpha/deep/b.md");
    preview.until("it is gone", || preview.get("/Alpha/deep/b.html").status == 404);
    site.write("templates/head.html", "<meta name=\"mine\">");
    preview.comes_to_show("/a.html", "name=\"mine\"");
}

/// Under Wine, a watch on a tree reports no edit inside a folder that was moved into it.
#[cfg(unix)]
#[test]
fn keeps_watching_a_folder_that_was_swapped_for_another() {
    let site = Site::with_chapter("# A\n");
    site.write("content/part/b.md", "# B\n");
    let preview = Preview::start(&site);
    for word in ROUNDS {
        site.write("next/part/b.md", format!("# {word}\n"));
        fs::rename(site.path("content"), site.path(word)).unwrap();
        fs::rename(site.path("next"), site.path("content")).unwrap();
        preview.comes_to_show("/part/b.html", word);
        come_to_rest(&site, &preview);
        site.write("content/part/b.md", "# Edited\n");
        preview.comes_to_show("/part/b.html", "Edited");
    }
}

/// Windows does not let a program's current folder be renamed.
#[cfg(unix)]
#[test]
fn outlives_the_removal_of_the_whole_site() {
    let site = Site::with_chapter("# A\n");
    let preview = Preview::start(&site);
    for word in ROUNDS {
        fs::rename(site.path(""), site.path("").with_file_name(word)).unwrap();
        preview.comes_to_fail("site-missing");
        site.write("content/a.md", format!("# {word}\n"));
        preview.comes_to_show("/a.html", word);
    }
}

#[cfg(unix)]
#[test]
fn sees_the_target_of_a_link_even_before_it_exists() {
    let site = quoting("link/code.txt");
    std::os::unix::fs::symlink("real/folder", site.path("../link")).unwrap();
    fs::create_dir(site.path("../real")).unwrap();
    let preview = Preview::start(&site);
    for word in ROUNDS {
        come_to_rest(&site, &preview);
        site.write("../real/folder/code.txt", word);
        preview.comes_to_show("/a.html", word);
    }
}

#[test]
fn sees_the_includes_and_settings_of_an_mdbook_book() {
    let site = Site::empty();
    site.write("book.toml", "[book]\ntitle = \"Old\"\n").write("src/SUMMARY.md", "- [A](a.md)\n");
    site.write("src/a.md", "# A\n\n```text\n{{#include ../listings/code.txt}}\n```\n");
    let preview = Preview::start(&site);
    for word in ROUNDS {
        site.write("listings/code.txt", word);
        preview.comes_to_show("/a.html", word);
    }
    site.replace("book.toml", "Old", "Renamed");
    preview.comes_to_show("/a.html", "Renamed");
}

#[test]
fn an_edit_of_a_copied_file_is_a_new_revision() {
    let site = Site::with_chapter("# A\n");
    site.write("content/b.txt", "first");
    let preview = Preview::start(&site);
    let before = preview.status()["revision"].clone();
    site.write("content/b.txt", "the second");
    preview.until("a new revision", || preview.status()["revision"] != before);
}

#[test]
fn changed_or_lost_code_is_shown_with_its_diff_until_it_is_accepted() {
    let site = quoting("code.txt");
    site.write("../code.txt", "the code before\n").passes("pin");
    let preview = Preview::start(&site);
    site.remove("../code.txt");
    preview.comes_to_show("/a.html", "<del>the code before");
    site.write("../code.txt", "the code is afterwards\n");
    preview.comes_to_show("/a.html", "<ins>the code ");
    preview.until("the terminal has it", || preview.terminal().contains("excerpt-changed"));
    preview.comes_to_pass();
    site.passes("pin --accept");
    preview.until("the diff is gone", || !preview.get("/a.html").body.contains("unread"));
}

#[test]
fn the_last_of_many_quick_edits_is_shown() {
    let site = Site::with_chapter("# A\n");
    let preview = Preview::start(&site);
    for edit in 0..40 {
        site.write("content/a.md", format!("# Edit {edit}\n"));
        sleep(Duration::from_millis(edit));
    }
    preview.comes_to_show("/a.html", "Edit 39");
}

#[test]
fn after_quick_edits_of_chapters_and_sources_every_page_equals_a_clean_build() {
    let site = Site::with_chapter("# A\n");
    site.write("kaisetsu.toml", "source_pages = [\"*.txt\"]\n").write("code.txt", "code\n");
    site.write("content/b.md", "# B\n");
    let preview = Preview::start(&site);
    for edit in 0..30 {
        let chapter = format!("# Edit {edit}\n\n[Other](a.md#edit-{edit})\n\n```excerpt code.txt\n```\n");
        match edit % 7 {
            3 => site.write("code.txt", format!("code {edit}\n")),
            _ => site.write(["content/a.md", "content/b.md"][edit % 2], chapter),
        };
        sleep(Duration::from_millis(edit as u64 * 3));
    }
    site.passes("build");
    for (path, bytes) in site.files("public") {
        let name =
            path.strip_prefix(site.path("public")).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        if name.ends_with(".html") {
            let built = String::from_utf8(bytes).unwrap();
            preview.until(&name, || preview.get(&format!("/{name}")).body.starts_with(&built));
        }
    }
}

#[test]
fn a_pinned_excerpt_that_is_pasted_into_another_chapter_is_never_shown_at_its_old_lines() {
    let excerpt = "It adds.\n\n```excerpt code.txt lines=1\n```\n";
    let site = Site::with_chapter(&format!("# A\n\n{excerpt}"));
    site.write("content/b.md", "# B\n").write("code.txt", "the pinned line\n").passes("pin");
    site.write("code.txt", "an added line\nthe pinned line\n");
    let preview = Preview::start(&site);
    come_to_rest(&site, &preview);
    site.write("content/a.md", "# Emptied\n");
    preview.comes_to_show("/a.html", "Emptied");
    site.write("content/b.md", format!("# B\n\n{excerpt}"));
    preview.until("it is pasted", || {
        let page = preview.get("/b.html").body;
        assert!(!page.contains("an added line"));
        page.contains("the pinned line")
    });
}

#[test]
fn does_not_build_for_its_own_reads_the_output_or_files_that_nothing_quotes() {
    let site = quoting("code.txt");
    site.write("../code.txt", "code\n");
    let preview = Preview::start(&site);
    come_to_rest(&site, &preview);
    site.write("public/a.html", "").write("../other.txt", "").write("content/.a.md.swp", "");
    preview.get("/a.html");
    assert!(stays_at_rest(&site));
}

#[track_caller]
fn come_to_rest(site: &Site, preview: &Preview) {
    preview.until("it stops building", || stays_at_rest(site));
}

/// Whether `serve` has stopped building. Every build makes `.kaisetsu/` again, even one that prints nothing.
fn stays_at_rest(site: &Site) -> bool {
    let _ = fs::remove_dir_all(site.path(".kaisetsu"));
    sleep(Duration::from_millis(500));
    !site.has(".kaisetsu")
}
