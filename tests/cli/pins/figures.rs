//! What a figure shows is pinned too.

use crate::driver::Site;
use crate::pins::review::answer;

const CODE: &str = "function grow(n) { return 2 ** n; }\nexport function f(n) { return 1000 * grow(n); }\n";
const FIGURE: &str = "Each failure doubles the wait.\n\n```calc id=c\n[code]\nf = { file = 'r.js', symbol = 'f' }\n\
    [inputs]\nn = { value = 3, min = 0, max = 9 }\n[outputs]\ny = 'f(n)'\n\
    [[preset]]\nlabel = 'Late'\nset = { n = 7 }\n```\n\nAt first it is `{calc} c.y(n = 1)`.\n";

fn pinned(chapter: &str, code: &str) -> Site {
    let site = Site::with_chapter(chapter);
    site.write("r.js", code).passes("build").says(&["Pinned 1 new figure"]);
    site
}

#[test]
fn another_answer_at_a_default_a_preset_or_a_span_stops_and_shows_both() {
    for (new, shown) in [
        ("n + 1", ["- f(3) = 8000", "+ f(3) = 4000"]),
        ("Math.min(2 ** n, 99)", ["- f(7) = 128000", "+ f(7) = 99000"]),
        ("Math.max(2 ** n, 3)", ["- f(1) = 2000", "+ f(1) = 3000"]),
        ("n > 5 ? n.no.more : 2 ** n", ["- f(7) = 128000", "+ f(7) fails"]),
        ("2 ** n + 1e-7 / 3", ["- f(3) = 8000", "+ f(3) = 8000.00003"]),
        ("2 ** n + 1e-9", ["- f(3) = 8000", "+ f(3) = 8000.000001"]),
    ] {
        let site = pinned(FIGURE, CODE);
        let lock = site.read("kaisetsu.lock");
        site.replace("r.js", "2 ** n", new);
        site.fails("build").says(&["figure-changed", "a.md:3:", "doubles the wait"]).says(&shown);
        site.fails("pin").says(&shown);
        assert_eq!(site.read("kaisetsu.lock"), lock);
    }
}

#[test]
fn a_change_is_accepted_by_its_line_its_chapter_or_its_source() {
    for accept in ["", "=content/a.md:3", "=content/a.md", "=r.js"] {
        let site = pinned(FIGURE, CODE);
        site.replace("r.js", "2 ** n", "n + 1")
            .passes(&format!("pin --accept{accept}"))
            .says(&["1 accepted"]);
        site.passes("build --strict --locked");
    }
}

#[test]
fn a_review_shows_the_answers_with_their_prose_and_allow_stale_marks_the_figure() {
    let site = pinned(FIGURE, CODE);
    site.replace("r.js", "2 ** n", "n + 1").passes("build --allow-stale").says(&["warning[figure-changed]"]);
    site.page("a.html").shows("has changed since the text was written").lacks("--accept");
    let said = answer(&site, "s\n", "");
    for part in ["doubles the wait", "At first it is", "f(3) = [-8000-]", "f(3) = {+4000+}"] {
        assert!(said.contains(part), "{part}: {said}");
    }
    site.fails("check");
    answer(&site, "a\n", "");
    site.built().lacks("has changed since");
}

#[test]
fn rewritten_code_needs_nothing_even_if_its_last_digits_reach_another_call() {
    let site = pinned(&FIGURE.replace("'f(n)'", "'f(f(n) / 7e4)'"), CODE);
    let lock = site.read("kaisetsu.lock");
    site.replace("r.js", "2 ** n", "Math.exp(n * Math.LN2)").passes("build --strict --locked");
    site.passes("pin").says(&["no change"]);
    assert_eq!(site.read("kaisetsu.lock"), lock);
}

#[test]
fn the_new_questions_of_an_edited_calculator_are_pinned_like_a_new_excerpt() {
    let site = pinned(FIGURE, CODE);
    site.replace("content/a.md", "value = 3", "value = 4")
        .fails("build --strict")
        .says(&["warning[figure-unpinned]"]);
    site.fails("check --locked").says(&["error[figure-unpinned]"]);
    site.passes("build").says(&["Pinned 1 new figure"]);
    site.replace("content/a.md", "At first it is `{calc} c.y(n = 1)`.", "").passes("build --strict --locked");
    site.replace("r.js", "2 ** n", "n == 4 ? 0 : 2 ** n").fails("build").says(&["- f(4) = 16000"]);
}

#[test]
fn no_edit_of_the_calculator_or_its_chapter_hides_a_change() {
    let bare = "```calc\n[code]\nf = { file = 'r.js', symbol = 'f' }\n[outputs]\ny = 'f(3)'\n```\n";
    for (chapter, edited) in [
        ("a", bare.replace("f(3)", "f(4)")),
        ("a", bare.replace("f(3)", "g(4)").replace("f =", "g =")),
        ("a", bare.replace("symbol = 'f'", "run = '(n) => f(n)'")),
        ("b", format!("Moved.\n\n{}", bare.replace("calc", "calc id=new").replace("f(3)", "f(5)"))),
    ] {
        let site = pinned(bare, CODE);
        site.remove("content/a.md")
            .write(&format!("content/{chapter}.md"), edited)
            .replace("r.js", "2 ** n", "n + 1");
        for command in ["build", "pin", "build"] {
            site.fails(command).says(&["figure-changed", "(3) = 8000", "(3) = 4000"]);
        }
    }
}

#[test]
fn a_broken_figure_keeps_its_pin() {
    let site = pinned(FIGURE, CODE);
    site.write("r.js", "export function f( {").passes("pin");
    site.write("r.js", CODE.replace("2 **", "3 **")).fails("build").says(&["figure-changed"]);
}

#[test]
fn only_the_parts_that_are_read_count_and_a_difference_is_named_by_its_way() {
    let chapter = "```calc\n[code]\nf = { file = 'r.js', symbol = 'f' }\n[outputs]\ny = 'f(2).list'\n```\n";
    let site =
        pinned(chapter, "export const f = (n) => ({ list: [1, 'a\"', null, 2n ** 63n + 1n], other: n });\n");
    site.replace("r.js", "other: n", "more: 5").passes("build --strict --locked");
    site.replace("r.js", "+ 1n", "+ 2n").fails("build").says(&["+ f(2).list[3] = 9223372036854775810"]);
}

#[test]
fn data_is_pinned_by_the_columns_that_are_used() {
    let site =
        Site::with_chapter("```calc\n[data]\nbench = 'b.csv'\n[outputs]\nbest = 'min(bench.ns)'\n```\n");
    site.write("b.csv", "name,ns,note\na,5,x\nb,7,y\n").passes("build");
    site.replace("b.csv", "x", "z").passes("build --strict --locked");
    site.replace("b.csv", "5", "6").fails("build").says(&["figure-changed", "= 5", "= 6"]);
    site.passes("pin --accept=b.csv");
}

#[test]
fn a_pin_stays_small_and_still_guards_every_answer() {
    let outputs: String = (0..30)
        .map(|row| {
            format!(
                "y{row} = '{}'\n",
                (0..30).map(|it| format!("f({})", 1000 + row * 30 + it)).collect::<Vec<_>>().join("+")
            )
        })
        .collect();
    let chapter = format!(
        "```calc\n[code]\nf = {{ file = 'r.js', symbol = 'f' }}\nall = {{ file = 'r.js', symbol = 'all' }}\n\
         [outputs]\nz = 'sum(all())'\n{outputs}```\n"
    );
    let code = "export const f = (n) => n / 7;\nexport const all = () => Array.from({ length: 900 }, (_, i) => i / 7);\n";
    let site = pinned(&chapter, code);
    let lock = site.read("kaisetsu.lock");
    assert!(lock.len() < 20_000 && !lock.contains("[1898]"), "{lock}");
    site.write("r.js", code.replace("/ 7", "* (1 / 7)")).passes("build --strict --locked");
    site.write("r.js", code.replace("n / 7", "n == 1898 ? 0 : n / 7"))
        .fails("build")
        .says(&["all 901 answers"]);
    site.write("r.js", code.replace("i / 7", "i == 800 ? 0 : i / 7")).fails("build").says(&["+ all() = #"]);
}

#[test]
fn one_pin_brings_an_old_lock_up_to_date() {
    for stored in [include_str!("../stored/lock-1.toml"), include_str!("../stored/lock-2.toml")] {
        let site = crate::pins::pinned(&["lines=3", "symbol=heal mark=6", "lines=5,6"]);
        site.write("content/b.md", FIGURE).write("r.js", CODE).write("kaisetsu.lock", stored);
        site.fails("build --strict --locked").says(&["figure-unpinned"]).omits("excerpt-");
        site.passes("pin").says(&["3 excerpts and 1 figure: 1 new", "version 3"]);
        site.passes("build --strict --locked");
    }
}

#[test]
fn a_stored_lock_of_version_3_guards_all_that_it_records() {
    let excerpts = "Lava:\n\n```excerpt g.js lines=4\n```\n\nStart:\n\n```excerpt g.js lines=8\n```\n";
    let game = "function burn(p) {\n  if (p.dead) return;\n  if (p.inLava) {\n    p.hp -= 1;\n  }\n}\nload();\nstart();\nshow();\n";
    for (file, old, new) in [
        ("g.js", "(p.inLava", "(!p.inLava"),
        ("g.js", "(p.dead", "(!p.dead"),
        ("g.js", "load();\nstart();", "start();\nload();"),
        ("r.js", "2 **", "3 **"),
    ] {
        let site = Site::with_chapter(&format!("{FIGURE}\n{excerpts}"));
        site.write("g.js", game)
            .write("r.js", CODE)
            .write("kaisetsu.lock", include_str!("../stored/lock-3.toml"));
        site.passes("check --strict --locked");
        site.replace(file, old, new).fails("check").says(&["-changed]"]);
    }
}
