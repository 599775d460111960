//! Properties that hold after any run of edits.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::driver::Site;
use crate::seeded::seeded;

#[derive(Clone, Debug)]
enum Edit {
    Insert(Index, u8),
    Delete(Index),
    Change(Index),
    Copy(Index, Index),
    Move(Index, Index),
}

fn edit() -> impl Strategy<Value = Edit> {
    let index = any::<Index>;
    prop_oneof![
        3 => (index(), 0..4_u8).prop_map(|(at, kind)| Edit::Insert(at, kind)),
        1 => index().prop_map(Edit::Delete),
        1 => index().prop_map(Edit::Change),
        2 => (index(), index()).prop_map(|(from, to)| Edit::Copy(from, to)),
        2 => (index(), index()).prop_map(|(from, to)| Edit::Move(from, to)),
    ]
}

/// Functions whose bodies repeat, so that much of the text stands in several places.
fn source() -> Vec<String> {
    (0..16)
        .flat_map(|n| {
            [format!("function f{n}() {{"), format!("  step({});", n % 3), "}".into(), String::new()]
        })
        .collect()
}

fn apply(edit: &Edit, lines: &mut Vec<String>) {
    let block = |at: &Index| at.index(lines.len() - 4)..at.index(lines.len() - 4) + 4;
    let (to, added) = match edit {
        Edit::Insert(at, kind) => {
            (at, vec![["// note", "", "  step(1);", "let x;"][usize::from(*kind)].into()])
        }
        Edit::Copy(from, to) => (to, lines[block(from)].to_vec()),
        Edit::Move(from, to) => (to, lines.drain(block(from)).collect()),
        Edit::Delete(at) => return drop(lines.remove(at.index(lines.len()))),
        Edit::Change(at) => return at.get_mut(lines).push_str(" // changed"),
    };
    let at = to.index(lines.len());
    lines.splice(at..at, added);
}

fn site(selectors: &[&str], lines: &[String]) -> Site {
    let site = Site::with_chapter(
        &selectors.iter().map(|selector| format!("```excerpt g.js {selector}\n```\n")).collect::<String>(),
    );
    site.write("g.js", lines.join("\n"));
    site
}

fn passes(site: &Site, command: &str) -> bool {
    let output = site.command(command).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}", String::from_utf8_lossy(&output.stderr));
    output.status.success()
}

const SELECTORS: [&str; 5] = ["lines=5-7", "lines=22", "lines=29-35", "symbol=f12", "from=f14( to=}"];

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_passing_build_always_shows_the_pinned_text(rounds in prop::collection::vec((edit(), any::<bool>()), 1..5)) {
        let mut lines = source();
        let site = site(&SELECTORS, &lines);
        site.passes("pin");
        let pinned = site.built().code();
        for (edit, pins) in rounds {
            apply(&edit, &mut lines);
            site.write("g.js", lines.join("\n"));
            if pins {
                passes(&site, "pin");
            }
            if passes(&site, "build") {
                prop_assert_eq!(site.page("a.html").code(), pinned.as_str());
            }
        }
    }

    #[test]
    fn functions_that_only_move_raise_no_alarm(order in Just((0..16).collect::<Vec<usize>>()).prop_shuffle()) {
        let lines = source();
        let site = site(&["lines=5-7", "lines=29-31", "symbol=f12", "from=f14( to=}"], &lines);
        site.passes("pin");
        site.write("g.js", order.iter().map(|n| lines[n * 4..][..4].join("\n")).collect::<Vec<_>>().join("\n"));
        let expected = [1, 7, 12, 14].map(|n| order.iter().position(|other| *other == n).unwrap() * 4).map(|at| format!("{}-{}", at + 1, at + 3));
        prop_assert_eq!(site.built().attributes("data-lines"), expected);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn any_run_of_edits_gives_the_bytes_of_a_clean_build(rounds in prop::collection::vec((edit(), 0..5_u8), 2..6)) {
        let mut lines = source();
        let site = site(&["lines=5-7", ""], &lines);
        site.write("kaisetsu.toml", "source_pages = true\n").built();
        for (round, (edit, other)) in rounds.into_iter().enumerate() {
            apply(&edit, &mut lines);
            site.write("g.js", lines.join("\n"));
            match other {
                0 => site.write("content/x/b.md", format!("# B {round}\n\n```excerpt g.js lines=1\n```\n")),
                1 if site.has("content/x/b.md") => site.remove("content/x/b.md"),
                2 => site.write("content/picture.svg", round.to_string()),
                3 => site.write("public/a.html", "damaged"),
                _ => site.write(".kaisetsu/cache", "damaged"),
            };
            site.passes("build");
            site.remove("kaisetsu.lock");
        }
        std::fs::remove_dir_all(site.path(".kaisetsu")).unwrap();
        site.passes("build --out clean");
        prop_assert!(site.files("public") == site.files("clean"));
    }
}
