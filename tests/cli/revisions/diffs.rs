use super::{history, quoting};
use crate::driver::{Page, Site};

fn texts(page: &Page, name: &str) -> Vec<String> {
    page.elements(|it| it.name == name).into_iter().map(|it| it.text.trim_end().to_owned()).collect()
}

fn long_function(change: &str) -> String {
    let lines: String = (1..=300).map(|number| format!("  step({number});\n")).collect();
    format!("function run() {{\n{}}}\n", lines.replace("(150)", change))
}

#[test]
fn a_change_in_a_long_file_is_folded_named_and_marked_by_word() {
    let site = Site::new();
    site.write("1/g.js", long_function("(150)")).write("2/g.js", long_function("(150, dt)"));
    let site = quoting(site, &["excerpt-diff\nbefore 1\nafter 2\n- `(20)`: Far away."]);
    site.write("kaisetsu.toml", "source_pages = true\n");
    let page = site.built();
    assert_eq!(
        texts(&page, "summary"),
        ["17 unchanged lines", "123 unchanged lines · run", "148 unchanged lines"]
    );
    assert_eq!((texts(&page, "mark"), page.attributes("data-line").len()), (vec![", dt".to_owned()], 303));
    for (options, folds) in [("", 0), ("context=0", 2), ("context=２００", 0)] {
        site.write("content/a.md", format!("```excerpt-diff {options}\nbefore 1/g.js\nafter 2/g.js\n```\n"));
        assert_eq!(texts(&site.built(), "summary").len(), folds, "{options}");
    }
}

#[test]
fn a_commit_shows_added_deleted_renamed_binary_and_outsized_files() {
    let site = history();
    site.write("gone.js", "old();\n").commit("Before").remove("gone.js").git("mv g.js game.js");
    site.replace("game.js", "= 3", "= 4")
        .write("敵 ai.js", "  <b>\n")
        .write("a.png", [0x89, 0])
        .write("big.txt", "x\n".repeat(6000));
    site.commit("Everything");
    let site = quoting(site, &["excerpt-diff commit=main title=All"]);
    let page = site.built();
    assert_eq!(page.attributes("data-file"), ["a.png", "big.txt", "game.js", "gone.js", "敵 ai.js"]);
    assert_eq!(page.attributes("data-status"), ["added", "added", "renamed", "deleted", "added"]);
    assert_eq!(
        (texts(&page, "del"), texts(&page, "ins")),
        (vec!["const SPEED = 3;".into(), "old();".into()], vec!["const SPEED = 4;".into(), "  <b>".into()])
    );
    page.shows("g.js → game.js").shows("binary").shows("too large");
    let site = quoting(site, &["excerpt-diff commit=main gone.js g.js", "excerpt-diff commit=start g.js"]);
    assert_eq!(site.built().attributes("data-file"), ["gone.js", "game.js", "g.js"]);
    quoting(site, &["excerpt-diff commit=main gone.jss"])
        .fails("build")
        .says(&["does not change", "`gone.js`"]);
}

#[test]
fn notes_find_their_file_and_may_be_on_removed_lines() {
    let site = history();
    site.write("h.js", "paddle();\nwall();\n").replace("g.js", "  ball();\n", "").commit("Both");
    let notes = "- `ball`: Gone.\n- `paddle`: New here.";
    let site = quoting(
        site,
        &[
            &format!("excerpt-diff commit=main\n{notes}"),
            "excerpt-diff\nbefore g.js at=start\nafter g.js\n- `ball`: Gone too.",
        ],
    );
    let page = site.built();
    let notes = page.elements(|it| it.attributes.contains_key("data-range"));
    let notes: Vec<_> = notes
        .iter()
        .map(|it| (&*it.attributes["data-range"], it.attributes.contains_key("data-removed")))
        .collect();
    assert_eq!(notes, [("3", true), ("1", false), ("3", true)]);
    quoting(site, &["excerpt-diff commit=main\n- `();`: Which?"])
        .fails("build")
        .says(&["text-ambiguous", "@2 is line 2 of `h.js`"]);
}

#[test]
fn a_symbol_or_file_that_one_side_lacks_is_added_or_deleted_but_a_typo_is_an_error() {
    let site = history();
    site.write("g.js", site.read("g.js") + "function move() {}\n").write("h.js", "wall();\n");
    let sides =
        ["before g.js symbol=move at=main\nafter g.js symbol=move", "before h.js\nafter h.js at=main"];
    let site = quoting(site, &sides.map(|it| format!("excerpt-diff\n{it}")).each_ref().map(String::as_str));
    site.passes("pin");
    let page = site.built();
    assert_eq!(
        (texts(&page, "ins"), texts(&page, "del")),
        (vec!["function move() {}".into()], vec!["wall();".into()])
    );
    site.commit("Now it has them").fails("build").says(&["excerpt-changed", "a.md:4:", "a.md:12:"]);
    for sides in [
        "before gg.js\nafter g.js",
        "before g.js symbol=mve at=start\nafter g.js symbol=move",
        "before no/g.js\nafter g.js",
    ] {
        site.write("content/a.md", format!("```excerpt-diff\n{sides}\n```\n"))
            .fails("build")
            .says(&["-missing"]);
    }
}

#[test]
fn a_commit_that_changes_no_line_says_what_it_changes() {
    let site = Site::new();
    site.write("a.js", "a();").write("b.js", "b();\n").write("c.sh", "c\n").commit("One");
    site.write("a.js", "a();\n").write("b.js", "b();\r\n").commit("Two");
    site.git("update-index --chmod=+x c.sh");
    site.git("commit --amend --no-edit");
    let page = quoting(site, &["excerpt-diff commit=HEAD"]).built();
    page.shows("Only the line break at the end").shows("Only the line endings").shows("Only the permission");
}
