//! Programs that `command` names.

use super::{figure, showing};
use crate::driver::Site;

const ENTRY: &str = "command = 'sh f.sh', sources = ['*.sh']";

/// A program that runs `body` with each argument as `$n`.
fn script(body: &str) -> String {
    format!("echo >>started\ntr -d '[]' | while read -r n; do {body}; done\n")
}

fn doubling(site: Site) -> Site {
    site.write("f.sh", script("echo $((n * 2))"));
    site
}

#[test]
fn only_compile_starts_a_program_and_only_when_it_must() {
    let site = doubling(showing(ENTRY, "f(x)"));
    for command in ["build", "check", "pin"] {
        site.command(command).output().unwrap();
    }
    assert!(!site.has("started"));
    site.passes("compile");
    site.passes("pin");
    let first = site.recorded();
    site.remove("started").passes("compile").says(&["up to date"]);
    assert_eq!((site.output().as_str(), site.has("started")), ("6", false));
    site.built().shows("Recorded");
    site.passes("compile --force");
    assert_eq!((site.recorded(), site.has("started")), (first, true));

    site.write("more.sh", "").fails("check").says(&["code-stale", "more.sh"]);
    site.write("content/a.md", "# A\n").write("kaisetsu-recorded/notes.txt", "mine").passes("compile");
    assert_eq!(site.recorded(), "mine");
}

#[test]
fn every_call_that_the_page_can_make_is_recorded() {
    let rest = "x = { value = 1, min = 0, max = 2, step = 1 }\n[outputs]\ny = 'f(f(x + 10))'\nz = 'final(v)'\n\
                [simulation]\nstate = { v = 100 }\nupdate = ['v = f(v)']\nsteps = 3\n\
                [[plot]]\nx = 'x'\ny = ['f(x + 1000)']\n\
                [[table]]\nvary = { k = [70, 71] }\nshow = ['f(k)']";
    let site = doubling(figure(ENTRY, rest));
    site.replace("content/a.md", "[code]", "claims = ['f(5555) > 0']\n[code]");
    site.append("\n`{calc} c.f(c.x + 50)` and `{calc} c.y(x = 30)`.\n").passes("compile");
    let recorded = site.recorded();
    let asked: Vec<_> =
        recorded.lines().filter_map(|line| line.strip_prefix("answer\t[")?.split(']').next()).collect();
    assert_eq!(asked.join(" "), "10 11 12 20 22 24 40 50 51 52 70 71 80 100 200 400 1000 1001 1002 5555");
    site.built().shows("102 and 160.");
    assert!(site.published().contains("[52]") && !site.published().contains("11110"));
}

#[test]
fn a_page_gets_its_answers_in_pieces_and_only_the_fields_that_it_reads() {
    let site = figure(ENTRY, "x = { value = 3, min = 0, max = 4999, step = 1 }\n[outputs]\ny = 'f(x).a'");
    site.write("f.sh", script(r#"echo "{\"a\": $n, \"b\": \"private\"}""#)).passes("compile");
    assert_eq!(site.output(), "3");
    let pieces = site
        .files("public/assets")
        .into_iter()
        .filter(|(name, _)| name.to_string_lossy().starts_with("answers"));
    let sizes: Vec<_> = pieces.map(|(_, bytes)| bytes.len()).collect();
    assert!(sizes.len() > 2 && sizes.iter().all(|size| *size < 40_000), "{sizes:?}");
    assert!(!site.published().contains("private"));
}

#[test]
fn a_program_that_misbehaves_is_named_and_the_old_recording_stays() {
    let site = doubling(showing(&format!("{ENTRY}, timeout = 2"), "f(x)"));
    site.passes("compile");
    let old = site.recorded();
    for (body, part) in [
        ("echo hello", "printed `hello`, which is not JSON"),
        ("echo 1; echo 2", "asked 8 times, and answered 16 times"),
        ("[ $n = 2 ] && echo broken >&2 && exit 3; echo 1", "ended at `f(2)`"),
        ("[ $n = 1 ] && sleep 60; echo 1", "stopped at `f(1)`"),
        ("k=$((k + 1)); echo $k", "two different answers"),
    ] {
        site.write("f.sh", script(body)).fails("compile").says(&[part]);
        assert_eq!(site.recorded(), old);
    }
    site.write("f.sh", script(r#"echo '{"$error": "no"}'"#)).fails("compile").says(&["`f(3)` fails: no"]);
}

#[test]
#[ignore = "needs a C++ compiler, Java and Python; `.ci/recorded` runs it"]
fn the_examples_of_the_manual_work() {
    let site = Site::with_chapter(
        &include_str!("../../../../docs/recorded.md").replace("](", "](https://example.org/"),
    );
    site.write("docs/samples/retry.py", include_str!("../../../../docs/samples/retry.py"))
        .write(
            "docs/samples/adapters/collatz.cpp",
            include_str!("../../../../docs/samples/adapters/collatz.cpp"),
        )
        .write(
            "docs/samples/adapters/Binary.java",
            include_str!("../../../../docs/samples/adapters/Binary.java"),
        )
        .passes("compile");
    let outputs = site.built().elements(|element| element.name == "output");
    assert_eq!(outputs.iter().map(|it| &it.text).collect::<Vec<_>>(), ["4", "111", "1111"]);
}

#[test]
fn a_pinned_question_is_still_answered_after_the_figure_has_dropped_it() {
    let edited = |body: &str| {
        let site = doubling(figure(ENTRY, "[outputs]\ny = 'f(3)'"));
        site.passes("compile");
        site.passes("pin");
        site.replace("content/a.md", "f(3)", "f(4)").write("f.sh", script(body)).passes("compile");
        site
    };
    edited("echo $((n + n))").passes("build").says(&["Pinned 1 new figure"]);
    edited("echo $((n + 4))").fails("build").says(&["figure-changed", "- f(3) = 6", "+ f(3) = 7"]);
    let site = edited("[ $n = 4 ] || exit 1; echo 8");
    site.fails("build").says(&["figure-changed", "+ f(3) fails"]);
    site.passes("pin --accept");
    assert_eq!(site.output(), "8");
}
