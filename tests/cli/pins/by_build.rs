//! `build` pins what is new, and nothing else.

use crate::driver::Site;
use crate::pins::{CODE, pinned, prepend};

const NEW: &str = "Another:\n\n```excerpt g.js lines=6\n```\n";

#[test]
fn the_first_build_writes_the_lock_that_pin_would_and_the_next_one_guards() {
    for command in ["build", "build --strict"] {
        let site = pinned(&["lines=3", "symbol=heal"]);
        let lock = site.read("kaisetsu.lock");
        site.remove("kaisetsu.lock").passes(command).says(&["Pinned 2 new excerpts"]).omits("warning");
        assert_eq!(site.read("kaisetsu.lock"), lock);
        site.passes("build --strict --locked").omits("Pinned");
        site.replace("g.js", "-= 1", "-= 2").fails("build").says(&["excerpt-changed"]);
    }
}

#[test]
fn a_missing_pin_fails_locked_and_strict_and_none_but_a_build_that_passes_writes_one() {
    let site = pinned(&["lines=1"]);
    let lock = site.read("kaisetsu.lock");
    site.write("content/b.md", NEW).passes("check").says(&["warning[excerpt-unpinned]", "b.md:3:"]);
    site.fails("build --strict").says(&["warning[excerpt-unpinned]"]);
    site.fails("build --locked").says(&["error[excerpt-unpinned]"]);
    site.write("content/c.md", "```excerpt gone.js\n```\n").fails("build");
    assert_eq!(site.read("kaisetsu.lock"), lock);
    site.remove("content/c.md").remove("kaisetsu.lock").fails("build --locked");
    site.passes("check --strict").says(&["kaisetsu pin"]);
    assert!(!site.has("kaisetsu.lock"));
}

#[test]
fn a_build_leaves_moved_changed_and_unused_pins_and_the_chapters_as_they_are() {
    let site = pinned(&["lines=1", "lines=3", "symbol=heal"]);
    let lock = site.read("kaisetsu.lock");
    prepend(&site, 1);
    site.replace("g.js", "-= 1", "-= 2");
    site.replace("content/a.md", "```excerpt g.js symbol=heal\n```\n", "").write("content/b.md", NEW);
    let chapters = site.files("content");
    site.passes("build --allow-stale").says(&["Pinned 1 new excerpt "]);
    assert!(site.read("kaisetsu.lock").starts_with(lock.trim_end_matches("]\n")));
    assert!(site.files("content") == chapters);
    site.fails("build --locked").says(&["excerpt-changed", "excerpt-moved"]).omits("unpinned");
}

#[test]
fn a_new_pin_stands_between_those_of_its_neighbours_and_a_new_mark_is_pinned_too() {
    let site = pinned(&["lines=1", "symbol=heal"]);
    site.replace("content/a.md", "lines=1\n```\n", "lines=1\n```\n\n```excerpt g.js lines=3\n```\n");
    site.replace("content/a.md", "symbol=heal", "symbol=heal mark=6").passes("build").omits("warning");
    let lock = site.read("kaisetsu.lock");
    site.passes("pin");
    assert_eq!(site.read("kaisetsu.lock"), lock);
    prepend(&site, 2);
    site.built().has("data-line=\"8\" class=\"marked\"");
}

#[test]
fn a_translation_with_old_numbers_is_pinned_to_the_code_of_its_original() {
    let site = pinned(&["lines=3"]);
    site.write("kaisetsu.toml", "translations = [\"ja\"]\n");
    site.write("content/ja/a.md", site.read("content/a.md").replace("# A", "# 甲"));
    prepend(&site, 3);
    site.passes("build");
    site.passes("build --strict --locked");
    assert_eq!(site.page("ja/a.html").code(), "hp -= 1;");
}

#[test]
fn code_with_conflict_markers_is_not_pinned() {
    let site = Site::with_chapter("```excerpt g.js\n```\n");
    site.write("g.js", "<<<<<<< HEAD\na();\n=======\nb();\n>>>>>>> side\n");
    site.passes("build").says(&["warning[source-conflicted]"]);
    assert!(!site.has("kaisetsu.lock"));
}

#[test]
fn a_lock_that_cannot_be_written_is_a_warning() {
    let site = Site::with_chapter(NEW);
    site.write("g.js", CODE).write(".kaisetsu.lock.kaisetsu-new/in-the-way", "");
    site.passes("build").says(&["warning[", "kaisetsu.lock", "has no pin"]).omits("Pinned");
    site.fails("build --strict");
}
