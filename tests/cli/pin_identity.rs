//! Which code an excerpt means, when its text or its numbers could be another's.

use crate::driver::Site;
use crate::pins::{CODE, pinned, prepend};

const SWAPPED: &str = "let hp = 3;\nfunction heal() {\n  hp += 1;\n}\nfunction hit() {\n  hp -= 1;\n}\n";

fn two_sections(hit: &str, heal: &str) -> String {
    format!("A hit:\n\n```excerpt g.js {hit}\n```\n\nHealing:\n\n```excerpt g.js {heal}\n```\n")
}

fn pinned_sections() -> Site {
    let site = Site::with_chapter(&two_sections("lines=2-4", "lines=5-7"));
    site.write("g.js", CODE).passes("pin");
    site
}

#[track_caller]
fn shows_before_and_after_pin(site: &Site, lines: &[&str]) {
    site.passes("build");
    assert_eq!(site.page("a.html").attributes("data-lines"), lines);
    site.passes("pin");
    site.passes("check --strict").omits("excerpt-moved");
    assert_eq!(site.built().attributes("data-lines"), lines);
}

#[test]
fn a_copy_that_nothing_tells_apart_is_a_question() {
    let site = pinned(&["lines=3"]);
    site.write("g.js", format!("\n{CODE}\n{CODE}"));
    site.fails("pin --accept").says(&["excerpt-ambiguous", "at 4,", "at 12,"]);
    site.replace("content/a.md", "lines=3", "lines=12");
    shows_before_and_after_pin(&site, &["12"]);
}

#[test]
fn a_new_copy_in_another_function_does_not_hide_a_change() {
    let site = pinned(&["lines=3"]);
    site.write("g.js", CODE.replace("-= 1", "-= damage") + "function poison() {\n  hp -= 1;\n}\n");
    site.fails("build").says(&["+ hp -= damage;", "also stands at lines 9"]);
}

#[test]
fn renumbering_by_hand_is_never_undone_even_onto_the_numbers_of_another_pin() {
    let site = pinned(&["lines=2-4", "lines=5-7"]);
    prepend(&site, 3);
    site.replace("content/a.md", "5-7", "8-10").replace("content/a.md", "2-4", "5-7");
    let chapter = site.read("content/a.md");
    shows_before_and_after_pin(&site, &["5-7", "8-10"]);
    assert_eq!(site.read("content/a.md"), chapter);
}

#[test]
fn swapped_code_is_shown_rightly_whether_or_not_the_author_swapped_the_numbers() {
    for (hit, heal) in [("lines=2-4", "lines=5-7"), ("lines=5-7", "lines=2-4")] {
        let site = pinned_sections();
        site.write("g.js", SWAPPED).write("content/a.md", two_sections(hit, heal));
        shows_before_and_after_pin(&site, &["5-7", "2-4"]);
    }
}

#[test]
fn an_untouched_excerpt_keeps_its_pin_when_its_neighbour_is_edited() {
    let site = pinned_sections();
    prepend(&site, 3);
    site.replace("content/a.md", "lines=2-4", "symbol=hit");
    shows_before_and_after_pin(&site, &["5-7", "8-10"]);
}

#[test]
fn a_new_excerpt_with_the_numbers_of_a_moved_pin_means_the_file_as_it_is() {
    let site = pinned_sections();
    site.replace("content/a.md", "A hit:", "A hti:");
    prepend(&site, 1);
    site.write(
        "content/a.md",
        format!("Lives:\n\n```excerpt g.js lines=2-4\n```\n\n{}", site.read("content/a.md")),
    );
    shows_before_and_after_pin(&site, &["2-4", "3-5", "6-8"]);
}

#[test]
fn an_excerpt_that_may_be_a_copy_is_a_question_until_accept_answers_it() {
    let site = pinned_sections();
    prepend(&site, 3);
    site.write("content/b.md", "A hit:\n\n```excerpt g.js lines=2-4\n```\n");
    for command in ["build", "pin", "pin --accept", "build"] {
        site.fails(command)
            .says(&["excerpt-ambiguous", "--accept=content/b.md:3"])
            .omits("error[excerpt-changed]");
    }
    site.passes("pin --accept=content/b.md:3");
    shows_before_and_after_pin(&site, &["5-7", "8-10"]);
    assert_eq!(site.page("b.html").attributes("data-lines"), ["2-4"]);
}

#[test]
fn a_new_translation_means_the_code_of_its_original() {
    let site = pinned(&["lines=2-4"]);
    site.write("kaisetsu.toml", "translations = [\"ja\"]\n");
    site.write("content/ja/a.md", site.read("content/a.md").replace("# A", "# 甲"));
    prepend(&site, 3);
    site.passes("check").says(&["excerpt-unpinned"]).omits("translation-differs");
    site.passes("pin");
    assert!(site.read("content/ja/a.md").contains("lines=5-7"));
}

#[test]
fn a_pin_goes_with_a_renamed_chapter_and_with_an_excerpt_that_is_cut_and_pasted() {
    let site = pinned_sections();
    prepend(&site, 3);
    site.write("content/b.md", "Healing:\n\n```excerpt g.js lines=5-7\n```\n");
    site.write("content/c.md", "A hit!\n\n```excerpt g.js lines=2-4\n```\n").remove("content/a.md");
    site.passes("pin").says(&["2 moved"]).omits("dropped");
    assert!(site.read("content/b.md").contains("8-10") && site.read("content/c.md").contains("5-7"));
}

#[test]
fn an_edited_selector_that_quotes_other_text_is_a_change() {
    for (pinned, edited) in [
        ("g.js lines=2-4", "g.js lines=5-7"),
        ("g.js symbol=hit", "g.js symbol=heal"),
        ("g.js symbol=hit", "h.js symbol=hit"),
    ] {
        let site = Site::with_chapter(&format!("A hit:\n\n```excerpt {pinned}\n```\n"));
        site.write("g.js", CODE).write("h.js", CODE.replace("-= 1", "+= 1")).passes("pin");
        site.replace("content/a.md", pinned, edited).replace("content/a.md", "A hit", "One hit");
        site.fails("pin").says(&["excerpt-changed", "+   hp += 1;"]);
        site.passes("pin --accept").says(&["1 accepted"]);
    }
}

#[test]
fn old_numbers_that_an_editor_saves_back_are_noticed() {
    for selectors in [&["lines=2-4", "lines=5-7"][..], &["from=hit to=} mark=2-3"]] {
        let site = pinned(selectors);
        let buffer = site.read("content/a.md").replace("# A", "# Rewritten");
        prepend(&site, if selectors.len() == 2 { 3 } else { 1 });
        site.passes("pin");
        let said = site.write("content/a.md", buffer).fails("pin");
        assert_eq!(said.all.matches("error[excerpt-").count(), selectors.len(), "{}", said.all);
    }
}

#[test]
fn edited_prose_above_a_shared_excerpt_raises_no_alarm() {
    let site = pinned(&["lines=2-4"]);
    site.write("content/b.md", site.read("content/a.md")).passes("pin");
    site.replace("content/b.md", "# A", "# B");
    prepend(&site, 3);
    shows_before_and_after_pin(&site, &["5-7"]);
}

#[test]
fn a_pin_does_not_move_away_from_an_excerpt_that_cannot_be_read() {
    for (right, wrong) in [("2-4", "2-4 titel=x"), ("g.js", "g.jss"), ("2-4", "2-400")] {
        let site = pinned(&["lines=2-4"]);
        site.write("content/b.md", site.read("content/a.md")).passes("pin");
        prepend(&site, 3);
        site.replace("content/b.md", right, wrong).fails("pin");
        site.replace("content/b.md", wrong, right).passes("pin");
        assert!(site.read("content/b.md").contains("lines=5-7"), "{wrong}");
    }
}

const RUNS: &str = "int run(int a) {\n  reset();\n}\nint run(char b) {\n  reset();\n  go();\n}\n";

fn pinned_runs(selector: &str, code: &str) -> Site {
    let site = Site::with_chapter(&format!("```excerpt g.cpp {selector} title=\"a@2\"\n```\n"));
    site.write("g.cpp", code).passes("pin");
    site
}

#[test]
fn an_occurrence_is_followed_and_counted_anew() {
    for (selector, recounted, lines) in [
        ("symbol=run@2", "symbol=run@3", "7-10"),
        ("symbol=\"run\"＠２", "symbol=\"run\"＠3", "7-10"),
        ("symbol=run@1,run@2", "symbol=run@2,run@3", "4-10"),
        ("from=\"reset\"@2 to=}", "from=\"reset\"@3 to=}", "8-10"),
    ] {
        let site = pinned_runs(selector, RUNS);
        let chapter = site.read("content/a.md");
        site.write("g.cpp", format!("int run() {{\n  reset(0);\n}}\n{RUNS}"));
        site.passes("check --strict").says(&["excerpt-moved"]);
        shows_before_and_after_pin(&site, &[lines]);
        assert_eq!(site.read("content/a.md"), chapter.replace(selector, recounted));
    }
}

#[test]
fn an_occurrence_that_changed_is_not_traded_for_an_old_copy() {
    let site = pinned_runs("from=\"reset\"@2 to=}", &RUNS.replace("  go();\n", ""));
    site.write("g.cpp", RUNS).fails("check").says(&["excerpt-changed", "go();"]);
}

#[test]
fn a_range_that_ran_past_the_end_of_its_file_still_reaches_the_end() {
    let site = Site::empty();
    site.write("book.toml", "").write("src/SUMMARY.md", "- [A](a.md)\n").write("g.js", CODE);
    site.write("src/a.md", "```js\n{{#include ../g.js:5:99}}\n```\n").passes("pin");
    site.write("g.js", format!("{CODE}heal();\n")).fails("check").says(&["+ heal();"]);
    site.passes("pin --accept");
    assert!(site.read("src/a.md").contains(":5:99"));
}

#[test]
fn a_moved_excerpt_does_not_take_the_pin_whose_code_slid_under_its_numbers() {
    let fence = |line| format!("\n```excerpt g.js lines={line}\n```\n");
    let site = Site::with_chapter(&format!("The steps:\n{}", fence(2)));
    site.write("g.js", "load();\nrun();\nsave();\n").write("content/b.md", fence(3)).passes("pin");
    prepend(&site, 1);
    site.write("content/a.md", site.read("content/a.md") + &fence(3)).write("content/b.md", "# B\n");
    site.fails("pin").says(&["excerpt-ambiguous", "content/a.md:6", "starts `save();`"]);
}
