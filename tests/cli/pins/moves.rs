//! Code that leaves its file or changes its name.

use crate::driver::Site;
use crate::pins::{CODE, pinned};

const HIT: &str = "function hit() {\n  hp -= 1;\n}\n";

#[test]
fn a_renamed_file_is_followed_by_every_selector_and_its_path_is_mended() {
    let site = pinned(&["", "lines=1", "lines=3", "symbol=heal mark=6", "from=hit to=}"]);
    site.replace("content/a.md", "# A", "# A\n\n[Heal](symbol:heal)");
    site.remove("g.js").write("core/敵 ai.ts", CODE);
    assert_eq!(site.built().attributes("data-file"), ["core/敵 ai.ts"; 5]);
    site.passes("pin").says(&["5 moved"]);
    assert_eq!(site.read("content/a.md").matches("```excerpt \"core/敵 ai.ts\"").count(), 5);
    site.passes("check --strict --locked").omits("excerpt-moved");
}

#[test]
fn a_move_publishes_no_source_page_until_it_is_pinned() {
    let site = pinned(&["symbol=hit"]);
    site.write("kaisetsu.toml", "source_pages = true\n").replace("g.js", HIT, "");
    site.write("private.js", format!("const KEY = 'secret';\n{HIT}")).built().has("data-file=\"private.js\"");
    let is_published =
        || site.files("public").values().any(|it| String::from_utf8_lossy(it).contains("secret"));
    assert!(!is_published());
    site.passes("pin");
    site.built();
    assert!(is_published());
}

#[test]
fn ignored_files_build_output_and_other_folders_are_not_searched() {
    let site = pinned(&["symbol=hit"]);
    site.write("content/copy.js", CODE).built();
    site.remove("content/copy.js").remove("g.js").write(".gitignore", "dist/\n");
    for name in ["dist/g.js", "node_modules/a/g.js", "../g.js"] {
        site.write(name, CODE);
    }
    site.fails("build").says(&["source-missing"]);
}

#[test]
fn two_files_with_the_code_are_a_question() {
    let site = pinned(&["symbol=hit"]);
    site.remove("g.js").write("a.js", HIT).write("b.js", HIT);
    site.fails("pin --accept").says(&["excerpt-ambiguous", "`a.js`", "`b.js`"]);
    site.replace("content/a.md", "g.js", "b.js").passes("pin");
}

#[test]
fn a_copy_that_another_excerpt_quotes_does_not_stand_in_for_deleted_code() {
    let site = pinned(&["symbol=hit"]);
    site.write("old.js", HIT).write("content/b.md", "```excerpt old.js symbol=hit\n```\n").passes("pin");
    site.replace("g.js", HIT, "").fails("build").says(&["symbol-missing"]);
}

#[test]
fn code_that_moved_and_changed_is_proposed_and_never_published_as_a_guess() {
    let site = pinned(&["symbol=hit"]);
    site.remove("g.js").write("core/g.js", CODE.replace("-= 1", "-= 2"));
    site.fails("build --allow-stale").says(&["excerpt-changed", "core/g.js", "+   hp -= 2;"]);
    site.passes("pin --accept=g.js");
    assert_eq!(site.built().attributes("data-file"), ["core/g.js"]);
}

#[test]
fn a_renamed_symbol_is_proposed_by_its_body() {
    let site = pinned(&["symbol=heal,hit"]);
    site.write("g.js", CODE.replace("hit", "takeDamage") + "function hint() {}\n");
    site.fails("check").says(&["excerpt-changed", "`hit` became `takeDamage`"]).omits("`hint`");
    site.passes("pin --accept");
    assert!(site.read("content/a.md").contains("symbol=heal,takeDamage\n"));
    site.write("g.js", CODE.replace(HIT, "function takeDamages() {}\n"));
    site.fails("pin --accept").says(&["symbol-missing"]).omits("takeDamages");
}

#[test]
fn an_include_of_a_book_is_mended_from_its_own_folder() {
    let site = Site::empty();
    site.write("book.toml", "").write("src/SUMMARY.md", "- [A](x/a.md)\n").write("g.js", CODE);
    site.write("src/x/a.md", "```js\n{{#include ../../g.js:2:4}}\n```\n").passes("pin");
    site.remove("g.js").write("lib/h.js", format!("\n{CODE}")).passes("pin");
    assert_eq!(site.read("src/x/a.md"), "```js\n{{#include ../../lib/h.js:3:5}}\n```\n");
}

#[test]
fn a_copy_of_the_whole_file_does_not_stand_in_for_deleted_code() {
    for copy in ["steps/1/g.js", "enemy.js"] {
        let site = pinned(&["symbol=hit"]);
        site.write(copy, CODE).replace("g.js", HIT, "");
        site.fails("pin").says(&["excerpt-changed", copy, "looks like a copy"]);
        site.passes("pin --accept");
        assert_eq!(site.built().attributes("data-file"), [copy]);
    }
}

#[test]
fn deleted_code_is_not_followed_to_a_copy_that_was_there_when_it_was_pinned() {
    let restyled = "// Old.\nfunction hit( ) { hp -= 1; }\n";
    for (selector, copy) in
        [("symbol=hit", HIT), ("symbol=hit", restyled), ("lines=2-4", HIT), ("lines=3", HIT)]
    {
        for (command, is_file_gone) in [("pin", false), ("build", true)] {
            let site = Site::with_chapter(&format!("```excerpt g.js {selector}\n```\n"));
            site.write("kaisetsu.toml", "review = \"code\"\n").write("g.js", CODE);
            site.write("test/old.test.js", format!("{copy}check(1);\ncheck(2);\n")).passes(command);
            if is_file_gone {
                site.remove("g.js")
            } else {
                site.replace("g.js", HIT, "")
            };
            site.fails("build").says(&[if selector == "lines=3" {
                "a.md:1:"
            } else {
                "`test/old.test.js` all along"
            }]);
            // The older copy does not make a real move doubtful.
            site.write("damage.js", HIT);
            assert_eq!(site.built().attributes("data-file"), ["damage.js"], "{selector}");
        }
    }
}

#[test]
fn a_sample_in_a_renamed_folder_is_told_from_its_siblings_by_its_own_folder() {
    let site = Site::with_chapter("```excerpt old/hit/main.js\n```\n");
    site.write("old/hit/main.js", CODE).passes("pin");
    site.remove("old/hit/main.js").write("new/hit/main.js", CODE);
    site.write("new/burn/main.js", CODE.replace("-= 1", "-= 2"));
    assert_eq!(site.built().attributes("data-file"), ["new/hit/main.js"]);
}
