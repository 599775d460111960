//! Mistakes in calculators, spans and claims, each beside the place and words that report it.

use crate::calculators::{JUMP, site};
use crate::driver::Site;

/// The body's first line is line 4.
#[track_caller]
fn refused(body: &str, parts: &[&str]) {
    site("", body, "").fails("check").says(parts);
}

#[test]
fn every_misspelt_name_gets_its_column_and_the_nearest_one() {
    let body = "[inputs]\nspeed = { value = 1, mni = 0 }\n[outputs]\n\"距離\" = \"2 * sped + sqr(2)\"";
    refused(body, &["a.md:5:22", "`min`?", "a.md:7:13", "`speed`?", "a.md:7:20", "`sqrt`?"]);
}

#[test]
fn columns_are_right_inside_a_list_and_with_crlf() {
    let site =
        Site::with_chapter("# A\r\n\r\n- x\r\n\r\n  ```calc\r\n  [outputs]\r\n  a = \"1 + (2\"\r\n  ```\r\n");
    site.fails("check").says(&["a.md:7:12", "never closed"]);
}

#[test]
fn a_cycle_names_its_members() {
    refused("[outputs]\nok = \"a\"\na = \"b\"\nb = \"c + 1\"\nc = \"a\"", &["a.md:6:1", "a → b → c → a"]);
    refused("[inputs]\nn = 1\n[outputs]\nf = \"f(n = n - 1)\"", &["f → f"]);
    let body =
        "[simulation]\nstate = { x = 0 }\nupdate = [\"x = top\"]\nsteps = 2\n[outputs]\ntop = \"max(x)\"";
    refused(body, &["top → [simulation] → top"]);
    refused("[simulation]\nstate = { x = 0 }\nupdate = [\"x = max(x)\"]\nsteps = 2", &["cycle"]);
}

#[test]
fn division_by_zero_points_at_its_operator() {
    refused("[inputs]\nn = 0\n[outputs]\na = \"1 / 2 + 3 / n\"", &["a.md:7:16", "division by zero"]);
    refused("[[table]]\nvary = { n = [1, 0] }\nshow = [\"1 / n\"]", &["a.md:6:12", "division by zero"]);
    site("id=j", JUMP, "`{calc} j.peak(gravity = 0)`").fails("check").says(&["a.md:10:34", "a.md:14:"]);
}

#[test]
fn a_false_claim_shows_its_values() {
    let site = site("id=j", &format!("claims = [\"peak < 120\"]\n{JUMP}"), "");
    site.passes("check");
    site.replace("content/a.md", "1800", "900").fails("check").says(&["a.md:4:12", "`peak` is 200"]);
    refused("claims = [\"1 + 1\"]", &["comparisons"]);
    refused("[outputs]\na = 1\nclaims = [\"a > 0\"]", &["above the first [table]"]);
}

#[test]
fn a_span_is_told_which_calculator_it_means() {
    let prose = "`{calc} peak` `{calc} jmp.peak` `{calc} jump.paek` `{calc} 1 digits=99` `{calc} frame_skip.fps(hz = 0)`";
    let said = site("id=jump", JUMP, prose).fails("check");
    said.says(&["a.md:14:9", "`jump.peak`?", "`jump`?", "`peak`?", "from 0 to 15", "refuses these inputs"]);
}

#[test]
fn a_broken_calculator_does_not_also_fail_its_spans() {
    site("id=j", "[outputs]\na = \"1 +\"", "`{calc} 1 / j.a`")
        .fails("check")
        .says(&["a.md:5:"])
        .omits("a.md:8:");
}

#[test]
fn names_and_ids_are_given_once() {
    refused("[inputs]\nfps = 1\n[let]\nｆｐｓ = 2", &["a.md:7:1", "defined twice"]);
    refused("[inputs]\nmax-dt = 1", &["cannot be a name"]);
    site("frame-skip id=a", "", "```calc frame-cap id=a\n```").fails("check").says(&["a.md:7:", "line 3"]);
}

#[test]
fn state_is_reached_through_the_run() {
    let body = "[simulation]\nstate = { e = 0 }\nupdate = [\"y = 1\"]\nsteps = 2\n[outputs]\nend = \"e\"";
    refused(body, &["no state variable `y`", "`final(e)`"]);
}

#[test]
fn a_bad_input_or_view_is_named() {
    for (body, words) in [
        ("[inputs]\na = { value = 5, min = 0, max = 3 }", "at most 3"),
        ("[inputs]\na = { value = 5, min = 9, max = 3 }", "above `min`"),
        ("[inputs]\na = { value = 1, min = 0, max = 3, log = true }", "log scale"),
        ("[inputs]\na = { value = 1, choices = [2, 3] }", "one of: 2, 3"),
        ("[inputs]\na = { value = 1, choices = [] }", "`choices`"),
        ("[inputs]\na = nan", "a number"),
        ("[inputs]\na　= 1", "full-width space"),
        ("[outputs]\na = 2 * b", "in quotes"),
        ("[inputs]\na = 1\n[[preset]]\nlabel = \"P\"\nset = { b = 1 }", "no input `b`"),
        ("[[plot]]\nx = \"t\"\ny = \"t\"", "no range"),
        ("[[plot]]\nx = { name = \"t\", from = 0, to = 1 }\ny = []", "`y`"),
        ("[[table]]\nvary = { a = [1], b = [1, 2] }\nshow = \"a\"", "one value for every row"),
        ("[[plot]]\nx = { name = \"t\", from = \"1 + 1\", to = 1 }\ny = \"t\"", "above `from`"),
        ("[[plot]]\nx = { name = \"t\", from = 0, to = 1, log = true }\ny = 1", "above 0"),
        ("", "empty"),
    ] {
        refused(body, &[words]);
    }
}

#[test]
fn a_built_in_calculator_is_refused_in_english_on_any_page() {
    let site = site(
        "frame-distance fps=0 sped=1",
        "",
        "```calc resume-graph hide_at=7 show_at=2\n```\n\n```calc frame-skp\n```",
    );
    site.write("kaisetsu.toml", "language = \"ja\"\n");
    let said = site.fails("check");
    said.says(&["a.md:3:28", "`fps` cannot be `0`", "`speed`?", "`show_at=2`", "`frame-skip`?"]);
    assert!(said.all.chars().all(|character| !('ぁ'..='ん').contains(&character)), "{}", said.all);
}

#[test]
fn a_constant_that_could_be_misread_is_refused() {
    let body = "[let]\na = { file = \"g.js\", symbol = \"DT\" }\nb = { file = \"g.ini\", after = \"n =\" }\n\
                c = { file = \"g.ini\", symbol = \"n\" }\nd = { file = \"../g.js\", symbol = \"DT\" }";
    let site = site("", body, "");
    site.write("g.js", "const DT = 1 / FPS;\n").write("g.ini", "n = 1\nn = 2\n");
    site.fails("check").says(&["g.js:1: const DT", "g.ini:2: n = 2", "occurrence", "after =", "source_root"]);
}

#[test]
fn a_calculators_file_reports_its_own_lines_and_stays_in_the_site() {
    let site = site("a.toml", "", "```calc ../../out.toml\n```\n\n```calc aa.toml\n```");
    site.write("content/a.toml", "[outputs]\na = \"b\"\n").write("../out.toml", JUMP);
    site.fails("check").says(&["content/a.toml:2:6", "outside the site", "`a.toml`?"]);
}

#[test]
fn work_past_a_limit_is_refused() {
    let counting = |end: &str| {
        format!(
            "[inputs]\nn = 1\n[simulation]\nstate = {{ x = 0 }}\nupdate = [\"x += n\"]\n{end}\n[outputs]\nend = \"final(x)\"\n"
        )
    };
    refused(&counting("until = \"x < 0\""), &["a.md:9:", "10000 steps"]);
    refused(&counting("steps = 1e300"), &["10000 steps"]);
    let doubling = (0..60).map(|n| format!("a{} = \"a{n}(n = 1) + a{n}(n = 2)\"\n", n + 1));
    refused(&format!("[inputs]\nn = 1\n[let]\na0 = 1\n{}", doubling.collect::<String>()), &["operations"]);
    let chain = (0..99).map(|n| format!("a{n} = \"a{}{}\"\n", n + 1, "+1".repeat(90)));
    refused(&format!("[let]\na99 = 1\n{}", chain.collect::<String>()), &["too long a chain"]);
    refused(&format!("title = \"{}\"", "x".repeat(70_000)), &["64 KiB"]);
    let hour = "`{calc} resume_graph.game_time(total = 3600, fps = 700) + resume_graph.position(total = 3600, fps = 700)`";
    Site::with_chapter(hour).fails("check").says(&["5000000 operations"]);
    let crowded = Site::with_chapter(&"```calc\n[let]\na = 1\n```\n".repeat(2_000));
    assert_eq!(crowded.fails("check").all.matches("calculators of this page").count(), 1);
}
