use super::{history, quoting};
use crate::driver::{Said, Site};

const PADDLE: &str = "excerpt-diff commit=\":/Add the paddle\"";
const SCORE: &str = "excerpt-diff commit=\":/Keep score\"";

fn checked(range: &str, fences: &[&str]) -> Said {
    quoting(history(), fences).write("kaisetsu.toml", format!("tutorial = \"{range}\"\n")).passes("check")
}

#[test]
fn any_way_to_show_all_changes_in_order_is_complete() {
    for fences in [
        &[PADDLE, SCORE][..],
        &["excerpt g.js", PADDLE, SCORE, PADDLE],
        &["excerpt-diff\nbefore . at=start\nafter . at=main"],
        &["excerpt g.js symbol=SPEED,draw at=main~1", SCORE],
        &["excerpt g.js symbol=SPEED,draw at=main"],
        &[
            PADDLE,
            "excerpt-diff\nbefore g.js symbol=draw at=main~1\nafter g.js symbol=draw at=main",
            "excerpt g.js lines=1 at=main",
        ],
    ] {
        checked("start..main", fences).omits("warning");
    }
    checked("..", &["excerpt-diff commit=start", PADDLE, SCORE]).omits("warning");
}

#[test]
fn what_is_left_out_is_named_down_to_the_line() {
    checked("start..main", &[SCORE])
        .says(&["change-unshown", "\"Add the paddle\"", "+ 4:   paddle();"])
        .omits("Keep score");
    checked("start..main", &[PADDLE, "excerpt g.js symbol=draw at=main"])
        .says(&["- 1: const SPEED = 2;", "+ 1: const SPEED = 3;"])
        .omits("score();");
    checked("..main", &[PADDLE, SCORE]).says(&["\"Draw a ball\"", "adds `g.js`"]);
    checked("start..main", &[SCORE, PADDLE]).says(&["step-out-of-order", "a.md:8:"]).omits("change-unshown");
    for range in ["main..start", "start", "start..nowhere"] {
        quoting(history(), &[PADDLE])
            .write("kaisetsu.toml", format!("tutorial = \"{range}\"\n"))
            .fails("check")
            .says(&["kaisetsu.toml:1:"]);
    }
}

#[test]
fn steps_may_be_folders_and_globs_exempt_files() {
    let site = Site::new();
    site.write("kaisetsu.toml", "tutorial = \"steps/8..steps/10\"\ntutorial_exempt = [\"*.lock\"]\n");
    site.write("steps/8/g.js", "a();\n")
        .write("steps/8/old.js", "x();\n")
        .write("steps/11/g.js", "later();\n");
    site.write("steps/9/g.js", "a();\nb();\n").write("steps/9/old.js", "x();\n");
    site.write("steps/10/g.js", "a();\nb();\nc();\n").write("steps/10/Cargo.lock", "1\n");
    let site =
        quoting(site, &["excerpt-diff\nbefore steps/8\nafter steps/9", "excerpt steps/10/g.js lines=3"]);
    site.fails("check --strict").says(&["`steps/10` deletes `old.js`", "by 1 warning"]);
    quoting(
        site,
        &["excerpt-diff\nbefore steps/8\nafter steps/9", "excerpt-diff\nbefore steps/9\nafter steps/10"],
    )
    .passes("check --strict");
}

#[test]
fn new_lines_do_not_tell_the_reader_to_delete_unrelated_ones() {
    for (old, new, selector) in [
        ("let a;\nfunction old() {\n  y();\n}\n", "let a;\nfunction b() {\n  z();\n}\n", "symbol=b"),
        ("let a;\nboom();\nbang();\nlet q;\n", "let a;\nlet b;\nlet q;\n", "lines=2"),
    ] {
        let site = Site::new();
        site.write("kaisetsu.toml", "tutorial = \"s/1..s/2\"\n")
            .write("s/1/g.js", old)
            .write("s/2/g.js", new);
        let site = quoting(site, &[&format!("excerpt s/2/g.js {selector}")]);
        site.passes("check").says(&["change-unshown"]);
        quoting(site, &["excerpt s/2/g.js lines=1-3", "excerpt s/2/g.js"]).passes("check --strict");
    }
}

#[test]
fn the_commits_of_a_pull_request_are_steps_at_the_merge_that_it_checks_out() {
    for start in ["main", "lesson"] {
        let site = Site::new();
        site.write("kaisetsu.toml", "tutorial = \"start..\"\n").write("g.js", "a();\n").commit("Begin");
        site.git("checkout -qb lesson").write("g.js", "a();\nb();\n").commit("Add the paddle");
        site.write("g.js", "a();\nb();\nc();\n").commit("Keep score");
        site.git(if start == "main" { "tag start main" } else { "tag start lesson~1" });
        site.git("checkout -q main").write("content/b.md", "# B\n").commit("Write more");
        site.git("checkout -q --detach").git("merge -q --no-ff lesson -m Merge");
        let site = quoting(site, &[PADDLE, SCORE]);
        site.passes("check --strict");
        quoting(site, &[PADDLE]).passes("check").says(&["change-unshown", "\"Keep score\""]);
    }
}
