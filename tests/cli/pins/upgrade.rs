//! A lock of version 1, on a site that was edited since it was written.

use xxhash_rust::xxh3::xxh3_64;

use crate::driver::Site;
use crate::pins::{CODE, prepend};

/// The entry that version 1 wrote for these lines of `CODE`, quoted below this line of prose.
fn entry(prose: &str, first: usize, last: usize) -> String {
    let lead = xxh3_64(prose.as_bytes()) & 0x00ff_fffe | 1;
    let text: String = CODE.split_inclusive('\n').take(last).skip(first - 1).collect();
    format!(
        "\n[[excerpt]]\nfile = \"g.js\"\nselector = \"lines={first}-{last}\"\nleads = [\"{lead:06x}\"]\n\n\
         [[excerpt.part]]\ntext = \"\"\"\n{text}\"\"\"\n"
    )
}

fn section(prose: &str, selector: &str) -> String {
    format!("{prose}\n\n```excerpt g.js {selector}\n```\n\n")
}

/// `hit` and `heal` were pinned, and have since moved down by three lines.
fn moved(hit: (&str, &str), heal: (&str, &str)) -> Site {
    let site = Site::with_chapter(&(section(hit.0, hit.1) + &section(heal.0, heal.1)));
    site.write("kaisetsu.lock", format!("version = 1\n{}{}", entry("Hit:", 2, 4), entry("Heal:", 5, 7)));
    prepend(site.write("g.js", CODE), 3);
    site
}

#[test]
fn renumbered_excerpts_and_edited_prose_keep_their_code_and_their_marks() {
    for (hit, heal) in [
        (("Hit:", "lines=2-4 mark=3"), ("Heal:", "lines=5-7")),
        (("Hit:", "lines=5-7 mark=6"), ("Heal:", "lines=8-10")),
        (("A blow:", "lines=2-4 mark=3"), ("Heal:", "lines=8-10")),
    ] {
        let site = moved(hit, heal);
        site.passes("pin");
        assert_eq!(
            site.read("content/a.md"),
            section(hit.0, "lines=5-7 mark=6") + &section(heal.0, "lines=8-10")
        );
        site.passes("build --strict --locked");
    }
}

#[test]
fn a_mark_that_was_renumbered_with_its_excerpt_is_not_moved_again() {
    let site = moved(("Hit:", "lines=3-5 mark=4"), ("Heal:", "lines=5-7"));
    prepend(site.write("g.js", CODE), 1);
    site.passes("pin");
    assert!(site.read("content/a.md").contains("lines=3-5 mark=4"));
}

#[test]
fn renumbering_does_not_hide_a_change() {
    let site = moved(("Hit:", "lines=2-4"), ("Heal:", "lines=8-10"));
    site.replace("g.js", "+= 1", "+= 2");
    for command in ["build", "pin", "build"] {
        site.fails(command).says(&["excerpt-changed", "a.md:8:", "+   hp += 2;"]);
    }
}

#[test]
fn a_build_that_adds_a_pin_upgrades_the_lock_and_loses_none() {
    let site = moved(("Hit:", "lines=2-4"), ("Heal:", "lines=5-7"));
    site.write("content/b.md", section("Points:", "lines=4")).passes("build").says(&["version 3"]);
    site.passes("build --strict --locked");
    assert_eq!(site.page("a.html").attributes("data-lines"), ["5-7", "8-10"]);
}

#[test]
fn a_new_excerpt_of_an_old_branch_keeps_its_code_where_the_other_renumbered_onto_it() {
    let site = Site::with_chapter(&section("Hit:", "lines=2-4"));
    site.write("g.js", CODE).passes("pin");
    prepend(&site, 3);
    site.passes("pin");
    let old = format!("version = 1\n{}{}", entry("Hit:", 2, 4), entry("Heal:", 5, 7));
    site.write(
        "kaisetsu.lock",
        format!("<<<<<<< a\n{}=======\n{old}>>>>>>> b\n", site.read("kaisetsu.lock")),
    );
    site.write("content/a.md", site.read("content/a.md") + &section("Heal:", "lines=5-7")).passes("pin");
    assert_eq!(site.built().attributes("data-lines"), ["5-7", "8-10"]);
}
