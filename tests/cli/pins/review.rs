//! Clearing changes: `review = "code"`, and `pin --review`.

use std::io::Write;
use std::process::Stdio;

use crate::driver::Site;
use crate::pins::{CODE, pinned};

const RESTYLED: &str = "let hp = 3;\n\n/** Hurts. */\nfunction hit( ) {\n\n\thp -=\n\t\t1; // One.\n}\nfunction heal() {\n  hp += 1;\n}\n";

fn by_code(site: Site) -> Site {
    site.write("kaisetsu.toml", "review = \"code\"\n");
    site
}

#[test]
fn restyled_code_passes_with_every_selector_and_its_mark_goes_along() {
    for (selector, mended) in [
        ("", ""),
        ("symbol=hit mark=3", "symbol=hit mark=6-7"),
        ("lines=2-4", "lines=4-8"),
        ("lines=3", "lines=6-7"),
        ("from=hit to=}", "from=hit to=}"),
    ] {
        let site = pinned(&[selector]);
        site.write("g.js", RESTYLED).fails("check").says(&["excerpt-changed", "review = \"code\""]);
        let site = by_code(site);
        site.passes("build --strict --locked").says(&["excerpt-restyled"]);
        site.page("a.html").shows("One.");
        site.passes("pin").says(&["1 restyled"]);
        assert!(site.read("content/a.md").contains(&format!("g.js {mended}\n")), "{selector}");
        site.passes("check").omits("excerpt-");
    }
}

#[test]
fn a_note_that_lost_its_line_or_would_land_on_another_still_stops() {
    for (note, problem) in [("`hp -= 1`", "text-missing"), ("`h`@2", "may now be on another line")] {
        let site =
            by_code(Site::with_chapter(&format!("```excerpt g.js symbol=hit\n- {note}: Ouch.\n```\n")));
        site.write("g.js", CODE).passes("pin");
        site.write("g.js", RESTYLED.replace("Hurts", "It hurts")).fails("build").says(&[problem]);
    }
}

#[test]
fn indenting_a_string_of_several_lines_is_a_change_of_code() {
    let site = by_code(Site::with_chapter("```excerpt g.js symbol=say\n```\n"));
    site.write("g.js", "function say() {\n  log(`a\n  b`);\n}\n").passes("pin");
    site.write("g.js", "  function say() {\n    log(`a\n    b`);\n  }\n")
        .fails("build")
        .says(&["indentation"]);
}

/// What `pin --review` prints, given these lines.
pub fn answer(site: &Site, keys: &str, editor: &str) -> String {
    let mut command = site.command("pin --review");
    let mut child =
        command.env("VISUAL", editor).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(keys.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap()
}

fn two_changes() -> Site {
    let chapter = "A hit costs\none point.\n\n```excerpt g.js symbol=hit\n- `hp`: Ouch.\n```\n\nHealing:\n\n```excerpt g.js symbol=heal\n```\n";
    let site = Site::with_chapter(chapter);
    site.write("g.js", CODE).passes("pin");
    site.write("g.js", CODE.replace("= 1", "= 2"));
    site
}

#[test]
fn a_review_shows_prose_notes_and_changed_words_and_records_only_what_is_accepted() {
    let site = two_changes();
    let said = answer(&site, "s\na\n", "");
    for part in ["Change 1 of 2", "one point.", "- `hp`: Ouch.", "hp -= [-1-];", "hp -= {+2+};", "1 accepted"]
    {
        assert!(said.contains(part), "{part}: {said}");
    }
    site.fails("check").says(&["a.md:4:"]).omits("a.md:10:");
}

#[test]
fn quitting_or_giving_no_answer_keeps_what_was_accepted_before() {
    for keys in ["a\nq\n", "a\n"] {
        let site = two_changes();
        answer(&site, keys, "");
        site.fails("check").says(&["a.md:10:"]).omits("a.md:4:");
    }
}

#[cfg(unix)]
#[test]
fn after_an_edit_the_same_change_is_shown_with_the_new_prose() {
    let site = two_changes();
    let said = answer(
        &site,
        "e\na\na\n",
        "sh -c 'printf \"Intro.\\n\\n\" | cat - \"$0\" | sed s/one/two/ >new && mv new \"$0\"'",
    );
    assert!(said.contains("two point.") && said.contains("2 accepted"), "{said}");
    site.passes("check --strict");
}

#[test]
fn one_renamed_identifier_is_one_question_that_names_the_prose() {
    let site = pinned(&["symbol=hit", "symbol=heal", "lines=1"]);
    site.write("content/b.md", "# B\n\nNot chp.\n\n`hp`を減らします。\n")
        .write("g.js", CODE.replace("hp", "life"));
    let said = answer(&site, "a\n", "");
    for part in ["Change 1 of 1: `hp` became `life`, in 3 excerpts", "content/b.md:5: `hp`を", "3 accepted"]
    {
        assert!(said.contains(part), "{part}: {said}");
    }
    assert!(!said.contains("b.md:3"), "{said}");
}
