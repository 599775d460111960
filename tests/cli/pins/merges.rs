//! Pins on branches, with real git.

use crate::driver::Site;

const CODE: &str = "const SPEED = 120;\nconst GRAVITY = 1800;\nfunction hit() {\n  hp -= 1;\n  flash();\n}\n";

fn quote(site: &Site, chapter: &str, prose: &str, excerpt: &str) {
    let name = format!("content/{chapter}.md");
    let before = if site.has(&name) { site.read(&name) } else { String::new() };
    site.write(&name, format!("{before}{prose}\n\n```excerpt g.js {excerpt}\n```\n\n"));
}

/// Runs `side` and `main` on two branches, and merges them. Returns whether git merged without a conflict.
fn merge(site: &Site, side: impl Fn(), main: impl Fn()) -> bool {
    site.commit("Start").git("checkout -qb side");
    side();
    site.commit("Side").git("checkout -q main");
    main();
    site.commit("Main").try_git("merge -q --no-edit side").0
}

fn started(excerpt: &str) -> Site {
    let site = Site::new();
    quote(&site, "main", "At first:", excerpt);
    site.write("g.js", CODE).write(".gitignore", "public\n").passes("pin");
    site
}

fn add_and_pin(site: &Site, chapter: &str, excerpt: &str) {
    quote(site, chapter, "And then:", excerpt);
    site.passes("pin");
}

#[test]
fn a_clean_merge_leaves_each_excerpt_and_mark_on_its_own_code() {
    let site = started("lines=1");
    let side = || {
        add_and_pin(&site, "a", "lines=2");
        add_and_pin(&site, "a", "symbol=hit mark=5");
    };
    assert!(merge(&site, side, || drop(site.write("g.js", format!("// Settings\n{CODE}")).passes("pin"))));
    let page = site.built();
    assert_eq!(page.attributes("data-lines"), ["3", "4-7"]);
    page.has("data-line=\"6\" class=\"marked\"");
}

#[test]
fn a_change_accepted_on_one_branch_is_unread_on_the_other() {
    let site = started("symbol=hit");
    let main = || drop(site.replace("g.js", "-= 1", "-= 2").passes("pin --accept"));
    merge(&site, || add_and_pin(&site, "a", "symbol=hit"), main);
    site.fails("check").says(&["excerpt-changed", "a.md:3:"]).omits("main.md");
}

#[test]
fn pin_settles_a_conflict_in_any_style_and_keeps_both_sides() {
    for style in ["merge", "diff3", "zdiff3"] {
        let site = started("lines=1");
        site.commit("Empty").git(&format!("config merge.conflictStyle {style}"));
        assert!(!merge(&site, || add_and_pin(&site, "a", "lines=2"), || add_and_pin(&site, "b", "lines=4")));
        site.fails("build").says(&["merge conflict", "kaisetsu pin"]);
        site.write("g.js", format!("\n{}", CODE.replace("-= 1", "-= 2")));
        site.fails("pin").says(&["b.md:3:", "+ hp -= 2"]);
        site.passes("pin --accept=content/b.md");
        assert_eq!(site.built().code(), "const GRAVITY = 1800;");
    }
}

#[test]
fn a_branch_that_still_has_version_1_merges_with_one_that_has_migrated() {
    let site = started("lines=1");
    let pin = |selector, text| {
        format!(
            "\n[[excerpt]]\nfile = \"g.js\"\nselector = \"{selector}\"\n\n[[excerpt.part]]\ntext = \"\"\"\n{text}\n\"\"\"\n"
        )
    };
    let old = format!("version = 1\n{}", pin("lines=1", "const SPEED = 120;"));
    site.write("kaisetsu.lock", &old);
    let side = || {
        quote(&site, "a", "Gravity:", "lines=2");
        site.write("kaisetsu.lock", old.clone() + &pin("lines=2", "const GRAVITY = 1800;"));
    };
    assert!(!merge(&site, side, || drop(site.write("g.js", format!("\n{CODE}")).passes("pin"))));
    site.passes("pin");
    assert_eq!(site.built().code(), "const GRAVITY = 1800;");
}

#[test]
fn conflict_markers_in_a_source_are_never_pinned() {
    for excerpt in ["", "symbol=hit", "lines=3-6"] {
        let site = started(excerpt);
        let lock = site.read("kaisetsu.lock");
        site.replace("g.js", "  hp -= 1;\n", "<<<<<<< HEAD\n  hp -= 2;\n=======\n  hp -= 3;\n>>>>>>> side\n");
        site.fails("pin --accept").says(&["source-conflicted", "lines 4-8"]);
        assert_eq!(site.read("kaisetsu.lock"), lock);
        site.remove("kaisetsu.lock").fails("pin").says(&["source-conflicted"]);
    }
}

#[test]
fn a_change_accepted_on_one_branch_is_unread_against_the_paragraph_of_the_other() {
    for (excerpt, above) in [("symbol=hit", ""), ("lines=3-6", "// Settings\n")] {
        let site = started(excerpt);
        let side = || drop(site.replace("content/main.md", "At first:", "Just one point:").passes("pin"));
        let changed = format!("{above}{}", CODE.replace("-= 1", "-= 2"));
        merge(&site, side, || drop(site.write("g.js", &changed).passes("pin --accept")));
        site.fails("pin").says(&["excerpt-changed", "+   hp -= 2;"]);
        site.fails("check");
        site.passes("pin --accept");
        site.passes("check --strict --locked");
    }
}

#[test]
fn a_translation_with_the_numbers_of_before_the_last_pin_is_not_pinned_to_other_code() {
    let site = started("lines=2");
    site.write("kaisetsu.toml", "translations = [\"ja\"]\n").write("g.js", format!("// Settings\n{CODE}"));
    site.passes("pin");
    quote(&site, "ja/main", "重力:", "lines=2");
    site.fails("pin").says(&["ja/main.md:3:", "GRAVITY"]);
    site.replace("content/ja/main.md", "lines=2", "lines=3").passes("pin");
}

#[test]
fn a_mark_that_the_branches_put_on_different_equal_lines_is_asked_about() {
    let site = started("lines=3-6 mark=5");
    let side = || {
        site.replace("g.js", "  flash();\n", "  flash();\n  flash();\n");
        site.replace("content/main.md", "3-6 mark=5", "3-7 mark=6").passes("pin --accept");
    };
    merge(&site, side, || drop(site.write("g.js", format!("\n{CODE}")).passes("pin")));
    site.git("checkout --ours content/main.md").fails("pin").says(&["excerpt-changed"]);
}

#[test]
fn a_mark_whose_line_the_other_branch_deleted_does_not_slide_onto_another() {
    let site = started("lines=3-6 mark=5");
    let side = || {
        site.replace("g.js", "  flash();\n", "").replace("content/main.md", "3-6 mark=5", "3-5");
        site.passes("pin --accept");
    };
    merge(&site, side, || drop(site.write("g.js", format!("\n{CODE}")).passes("pin")));
    site.git("checkout --ours content/main.md").fails("pin").says(&["the mark `6` are gone"]);
}

#[test]
fn an_excerpt_that_moved_is_not_taken_for_new_because_another_stands_in_its_place() {
    let site = started("symbol=hit");
    site.replace("content/main.md", "At first:", "Something else:").replace("g.js", "-= 1", "-= 2");
    quote(&site, "moved", "Under another paragraph:", "symbol=hit");
    site.fails("pin").says(&["excerpt-changed", "main.md:3:", "moved.md:3:"]);
}

#[test]
fn a_renamed_chapter_keeps_the_numbers_that_the_other_branch_gave_it() {
    let site = started("lines=1");
    quote(&site, "main", "At first:", "lines=2");
    site.passes("pin");
    let side = || drop(site.git("mv content/main.md content/a.md").passes("pin"));
    merge(&site, side, || drop(site.write("g.js", format!("\n{CODE}")).passes("pin")));
    site.passes("pin");
    assert_eq!(site.built().code(), "const SPEED = 120;\nconst GRAVITY = 1800;");
}
