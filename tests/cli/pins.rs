//! Pins. This module has the basics, and those below it one subject each.

mod by_build;
mod circumstances;
mod comments;
mod figures;
#[cfg(unix)]
mod folders;
mod look_alikes;
#[cfg(unix)]
mod merges;
mod moves;
pub mod review;
#[cfg(unix)]
mod team;
mod upgrade;

use xxhash_rust::xxh3::xxh3_64;

use crate::driver::Site;

pub const CODE: &str = "let hp = 3;\nfunction hit() {\n  hp -= 1;\n}\nfunction heal() {\n  hp += 1;\n}\n";

pub fn pinned(selectors: &[&str]) -> Site {
    let fences: String =
        selectors.iter().map(|selector| format!("\n```excerpt g.js {selector}\n```\n")).collect();
    let site = Site::with_chapter(&format!("# A\n{fences}"));
    site.write("g.js", CODE).passes("pin");
    site
}

pub fn prepend(site: &Site, lines: usize) {
    site.write("g.js", "// more\n".repeat(lines) + &site.read("g.js"));
}

fn changed_lines(before: &str, after: &str) -> Vec<String> {
    assert_eq!(before.lines().count(), after.lines().count(), "{before}\n{after}");
    before.lines().zip(after.lines()).filter(|(a, b)| a != b).map(|(_, line)| line.into()).collect()
}

#[test]
fn moved_code_is_followed_and_a_symbol_keeps_its_pin_as_it_is() {
    let site = pinned(&["lines=2-4", "symbol=heal", "from=let to=hit"]);
    let lock = site.read("kaisetsu.lock");
    prepend(&site, 9);
    site.passes("build --strict").says(&["excerpt-moved", "a.md:3:"]).omits("a.md:6:");
    assert_eq!(site.page("a.html").attributes("data-lines"), ["11-13", "14-16", "10-11"]);
    assert_eq!(site.read("kaisetsu.lock"), lock);
    site.passes("pin").says(&["1 moved"]);
    let changed = changed_lines(&lock, &site.read("kaisetsu.lock"));
    assert!(
        changed[0].contains("selector = \"lines=11-13\"") && changed.iter().all(|it| !it.contains("heal()"))
    );
    site.passes("check").omits("excerpt-moved");
}

#[test]
fn swapped_code_keeps_its_place_in_the_lock_and_pinning_twice_changes_nothing() {
    let site = pinned(&["lines=2-4", "lines=5-7"]);
    let lock = site.read("kaisetsu.lock");
    site.replace("content/a.md", "# A", "Earlier.\n\n# A").passes("pin").says(&["no change"]);
    assert_eq!(site.read("kaisetsu.lock"), lock);
    site.write("g.js", "let hp = 3;\nfunction heal() {\n  hp += 1;\n}\nfunction hit() {\n  hp -= 1;\n}\n")
        .passes("pin");
    let swapped = site.read("kaisetsu.lock");
    assert_eq!(changed_lines(&lock, &swapped).len(), 2);
    assert!(site.built().code().starts_with("function hit"));
    site.passes("pin");
    assert_eq!(site.read("kaisetsu.lock"), swapped);
}

#[test]
fn every_kind_of_selector_stops_at_a_change() {
    for selector in ["", "lines=2-4", "lines=2-", "symbol=hit", "from=hit to=}"] {
        let site = pinned(&[selector]);
        site.replace("g.js", "hp -= 1", "hp -= 2");
        let lock = site.read("kaisetsu.lock");
        for command in ["build", "check", "pin"] {
            site.fails(command).says(&["excerpt-changed", "a.md:3:", "-   hp -= 1;", "+   hp -= 2;"]);
        }
        assert_eq!(site.read("kaisetsu.lock"), lock);
        site.passes("pin --accept");
        site.built().shows("hp -= 2");
    }
}

#[test]
fn a_change_is_shown_at_its_new_place_and_each_chapter_accepts_it_for_itself() {
    let site = pinned(&["lines=2-4"]);
    site.write("kaisetsu.toml", "translations = [\"ja\"]\n");
    site.write("content/ja/a.md", site.read("content/a.md").replace("# A", "# 甲")).passes("pin");
    prepend(&site, 20);
    site.replace("g.js", "  hp -= 1;\n", "  hp -= 1;\n  flash();\n");
    site.fails("check").says(&["at lines 22-25", "+   flash();", "the diff is shown for content/a.md:3"]);
    site.fails("pin --accept=content/a.md").says(&["1 accepted", "ja/a.md:3:"]);
    site.passes("pin --accept=g.js");
    assert!(site.read("content/ja/a.md").contains("lines=22-25"));
}

#[test]
fn changes_can_be_accepted_one_at_a_time() {
    let site = pinned(&["symbol=hit", "symbol=heal"]);
    site.write("g.js", CODE.replace("= 1", "= 2"));
    site.fails("pin --accept=content/a.md:4").says(&["no changed excerpt goes by"]);
    site.fails("pin --accept=content/a.md:6").says(&["1 accepted"]);
    site.fails("check").says(&["a.md:3:"]).omits("a.md:6:");
    site.passes("pin --accept=g.js");
}

#[test]
fn the_hint_works_from_outside_the_site_and_so_does_the_path_as_printed() {
    for accept in ["content/a.md:3", "../site/content/a.md:3", "../site/content/a.md:3:1"] {
        let site = pinned(&["symbol=hit"]);
        site.replace("g.js", "hp -= 1", "hp -= 2");
        site.fails("check ../site").says(&["`kaisetsu pin ../site --accept=content/a.md:3`"]);
        site.fails(&format!("pin --accept {accept}")).says(&[&format!("`--accept={accept}`")]);
        site.passes(&format!("pin ../site --accept={accept}"));
    }
}

#[test]
fn allow_stale_publishes_the_new_code_with_a_mark() {
    let site = pinned(&["symbol=hit"]);
    let fresh = site.built().text();
    site.replace("g.js", "hp -= 1", "hp -= 2")
        .passes("build --allow-stale")
        .says(&["warning[excerpt-changed]"]);
    assert!(site.page("a.html").shows("hp -= 2").text().len() > fresh.len());
}

#[test]
fn allow_stale_keeps_a_note_whose_line_has_changed() {
    let site = Site::with_chapter("```excerpt g.js symbol=hit mark=\"-= 1\"\n- `-= 1`: Ouch.\n```\n");
    site.write("g.js", CODE).passes("pin");
    site.replace("g.js", "-= 1", "-= 2").passes("build --allow-stale").says(&["warning[text-missing]"]);
    site.page("a.html").shows("Ouch.");
    site.fails("pin --accept").says(&["error[text-missing]"]);
    site.fails("build").says(&["excerpt-changed", "mend the note"]);
}

#[test]
fn a_change_that_cannot_be_seen_is_named() {
    let site = pinned(&["symbol=hit"]);
    site.replace("g.js", "-= 1;", "-= 1; ").fails("check").says(&["only spaces at the ends"]);
    site.replace("g.js", "-= 1; ", "-= 2;").fails("check").omits("only spaces");
}

#[test]
fn indenting_one_range_against_another_is_a_change() {
    let site = pinned(&["lines=2,3"]);
    site.replace("g.js", "  hp -= 1", "hp -= 1").fails("check").says(&["-   hp -= 1", "+ hp -= 1"]);
}

#[test]
fn code_that_is_gone_cannot_be_accepted_and_keeps_its_pin() {
    let site = pinned(&["lines=2-4"]);
    let lock = site.read("kaisetsu.lock");
    site.replace("g.js", "function hit() {\n  hp -= 1;\n}\n", "");
    for command in ["build --allow-stale", "pin --accept"] {
        site.fails(command).says(&["excerpt-gone", "hp -= 1"]);
    }
    assert_eq!(site.read("kaisetsu.lock"), lock);
}

#[test]
fn code_that_moves_onto_the_numbers_of_a_held_change_leaves_that_held() {
    let site = pinned(&["lines=2-4", "lines=5-7"]);
    prepend(&site, 3);
    site.replace("g.js", "hp += 1", "hp += 2").fails("pin");
    site.fails("check").says(&["+   hp += 2"]);
    site.passes("pin --accept");
    assert_eq!(site.built().attributes("data-lines"), ["5-7", "8-10"]);
}

#[test]
fn numbered_marks_move_with_their_code() {
    let site = pinned(&["lines=2-4 mark=3", "symbol=heal mark=6-7"]);
    let page = site.built().html;
    prepend(&site, 1);
    site.passes("check").says(&["a.md:3:", "a.md:6:"]);
    let followed = site.built().html;
    site.passes("pin");
    assert_eq!(
        site.read("content/a.md"),
        "# A\n\n```excerpt g.js lines=3-5 mark=4\n```\n\n```excerpt g.js symbol=heal mark=7-8\n```\n"
    );
    assert!(followed != page && followed == site.built().html);
    site.replace("content/a.md", "mark=7-8", "mark=8")
        .fails("check --strict")
        .says(&["numbered mark is not in kaisetsu.lock"]);
}

#[test]
fn pin_keeps_every_other_byte_of_a_chapter() {
    let chapter = "\u{feff}- ```excerpt g.js  lines=\"1, ３\"\ttitle=lines=1\r\n  ```\n\r\n末尾 lines=1  ";
    let site = Site::with_chapter(chapter);
    site.write("g.js", CODE).passes("pin");
    site.replace("g.js", "function hit", "// Ouch.\nfunction hit").passes("pin");
    assert_eq!(site.read("content/a.md"), chapter.replace('３', "4"));
}

#[test]
fn line_endings_and_indentation_are_no_change() {
    let site = pinned(&["lines=2-4", "symbol=heal"]);
    site.write("g.js", CODE.lines().map(|line| format!("\t{line}\r\n")).collect::<String>())
        .passes("check --strict");
}

#[test]
fn unused_pins_are_dropped_unless_a_chapter_cannot_be_read() {
    let site = pinned(&["symbol=hit", "symbol=heal"]);
    site.replace("content/a.md", "symbol=heal", "symbl=heal").fails("pin");
    assert!(site.read("kaisetsu.lock").contains("heal"));
    site.replace("content/a.md", "```excerpt g.js symbl=heal\n```\n", "").passes("pin").says(&["1 dropped"]);
}

#[test]
fn a_damaged_or_newer_lock_is_an_error_and_is_not_overwritten() {
    let site = pinned(&["lines=1"]);
    for (lock, expected) in
        [("version = 1\n<<<<<<< HEAD\n", "kaisetsu.lock:2:"), ("version = 4\nother = 1\n", "upgrade")]
    {
        site.write("kaisetsu.lock", lock).fails("build").says(&[expected]);
        site.fails("pin --accept").says(&[expected]);
        assert_eq!(site.read("kaisetsu.lock"), lock);
    }
}

#[test]
fn a_stored_lock_of_each_version_follows_code_and_stops_at_a_change() {
    for stored in [include_str!("stored/lock-1.toml"), include_str!("stored/lock-2.toml")] {
        let site = pinned(&["lines=3", "symbol=heal mark=6", "lines=5,6"]);
        site.write("kaisetsu.lock", stored).write("g.js", format!("  hp -= 1;\n{CODE}"));
        assert_eq!(site.built().attributes("data-lines"), ["4", "6-8", "6-7"]);
        assert_eq!(site.read("kaisetsu.lock"), stored);
        site.replace("g.js", "{\n  hp -= 1", "{\n  hp -= 2").fails("check").says(&["+ hp -= 2"]);
    }
}

#[test]
fn migrating_keeps_a_change_unread_and_gives_each_use_its_own_pin() {
    let site = pinned(&["lines=3", "symbol=heal mark=6", "lines=5,6"]);
    site.write("content/b.md", "```excerpt g.js symbol=heal\n```\n");
    site.write("kaisetsu.lock", include_str!("stored/lock-1.toml")).passes("check --strict --locked");
    site.write("g.js", format!("\n{}", CODE.replace("+= 1", "+= 2"))).fails("pin").says(&["version 3"]);
    assert!(site.read("kaisetsu.lock").contains("\nversion = 3\n"));
    site.fails("pin --accept=content/a.md").says(&["2 accepted", "b.md:1:", "-   hp += 1;"]);
    assert!(site.read("content/a.md").contains("lines=4\n```\n\n```excerpt g.js symbol=heal mark=7\n"));
}

#[test]
fn a_lock_with_duplicate_entries_is_refused() {
    let site = pinned(&["lines=3"]);
    let (new, old) = (site.read("kaisetsu.lock"), include_str!("stored/lock-1.toml"));
    let entry = new.lines().find(|line| line.starts_with('{')).unwrap();
    for lock in [
        new.replace(entry, &format!("{entry}\n{entry}")),
        format!("{old}\n{}", &old[old.find("[[").unwrap()..]),
    ] {
        site.write("kaisetsu.lock", lock).fails("build").says(&[
            "lock-invalid",
            "duplicate",
            "kaisetsu.lock:",
        ]);
    }
    site.fails("pin").says(&["duplicate"]);
}

#[test]
fn a_pin_that_cannot_write_one_file_changes_none() {
    let site = pinned(&["lines=2-4", "lines=5-7"]);
    prepend(&site, 3);
    let content = site.files("content");
    // A folder where the new lock goes makes the last write fail.
    site.write(".kaisetsu.lock.kaisetsu-new/x", "").fails("pin").says(&["kaisetsu.lock"]);
    assert!(site.files("content") == content);
    assert_eq!(site.built().attributes("data-lines"), ["5-7", "8-10"]);
}

#[test]
fn a_pin_killed_before_it_replaced_the_lock_stops_a_check_and_is_finished_by_a_build() {
    let site = pinned(&["lines=2-4", "lines=5-7"]);
    prepend(&site, 3);
    let old = site.read("kaisetsu.lock");
    site.passes("pin");
    let new = site.read("kaisetsu.lock");
    let pending = format!(r#"[{{"name":"kaisetsu.lock","before":{}}}]"#, xxh3_64(old.as_bytes()));
    site.write("kaisetsu.lock", old).write(".kaisetsu.lock.kaisetsu-new", &new);
    site.write("kaisetsu.lock.pending", pending).fails("check").says(&["pin-interrupted"]);
    assert_eq!(site.built().attributes("data-lines"), ["5-7", "8-10"]);
    assert_eq!(site.read("kaisetsu.lock"), new);
    assert!(!site.has("kaisetsu.lock.pending"));
}
