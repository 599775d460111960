//! Which top-level statements of a script run. One that changes what the function needs must run, and any
//! other must not.

use super::{calling, site};
use crate::driver::Site;

/// All the programs of `loading.txt` as one site, each in a folder of its own.
#[test]
fn a_statement_that_changes_a_needed_value_runs_or_is_refused_at_its_line() {
    let text = include_str!("loading.txt").replace("\r\n", "\n").replace("\n  ", "\r");
    let (site, mut expected) = (Site::new(), Vec::new());
    let programs: Vec<_> = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    for (index, program) in programs.iter().enumerate() {
        let program = program.replace('\r', "\n");
        let program = if program.starts_with("---") { program } else { format!("--- a.js\n{program}") };
        let files: Vec<_> = program.split("--- ").filter_map(|file| file.split_once('\n')).collect();
        for (name, code) in &files {
            site.write(&format!("{index}/{name}"), code);
            let line = code.lines().position(|line| line.ends_with("// refused"));
            expected.extend(line.map(|line| format!("{index}/{name}:{}", line + 1)));
        }
        // Equal messages are reported once, so each function has its own name.
        let code = format!("[code]\nf{index} = {{ file = '{index}/{}', symbol = 'f' }}", files[0].0);
        let calculator = format!("```calc\nclaims = ['f{index}(3) == 7']\n{code}\n```\n");
        site.write(&format!("content/{index}.md"), format!("# A\n\n{calculator}"));
    }
    let said = site.fails("check --json");
    let problems: Vec<serde_json::Value> = serde_json::from_str(&said.stdout).unwrap();
    let errors = problems.iter().filter(|it| it["severity"] == "error");
    let mut found: Vec<_> =
        errors.map(|it| format!("{}:{}", it["file"].as_str().unwrap(), it["line"])).collect();
    found.sort();
    expected.sort();
    assert_eq!(found, expected, "{}", said.stdout);
}

#[test]
fn a_refusal_names_the_statement_that_changes_the_value_and_what_stops_it() {
    let script = "let speed = 1;\nconst box = document.body;\nconst f = () => speed;\nfunction fit() { speed = box.width; }\nfit();";
    calling("a.js", script).fails("check").says(&[
        "needs `speed`",
        "--> a.js:5:1",
        "`box` is not available at a.js:4",
        "may change `speed` at a.js:4",
    ]);
}

#[test]
fn a_variable_that_run_sets_first_needs_no_value_from_the_file() {
    let script =
        "let speed = Number(slider.value), other = 4;\nconst f = () => speed + other;\nspeed *= scale();";
    for run in
        ["(n) => { speed = n; return f(); }", "(n) => { const m = Math.abs(n); [speed] = [m]; return f(); }"]
    {
        let site = site(&format!("{{ file = 'a.js', run = '{run}' }}"), "f(x)");
        assert_eq!(site.write("a.js", script).output(), "7");
        assert!(!site.published().contains("Number(slider"));
    }
    // Each of these reads the file's own value.
    for run in [
        "(n) => { speed = speed + n; return f(); }",
        "(n) => { const before = f(); speed = n; return before; }",
        "(n) => { if (n > 5) speed = n; return f(); }",
    ] {
        let site = site(&format!("{{ file = 'a.js', run = '{run}' }}"), "f(x)");
        site.write("a.js", script).fails("check").says(&["a.js:1", "`slider`"]);
    }
    let site = site("{ file = 'a.js', run = '(n) => { speed = n; return first; }' }", "f(x)");
    site.write("a.js", format!("{script}const first = f();"))
        .fails("check")
        .says(&["needs `first`", "first = 1;"]);
}

#[test]
fn a_variable_that_run_sets_first_is_not_in_doubt_when_the_function_stores_in_it() {
    let site = site("{ file = 'a.js', run = '(n) => { last = 1; return f(n); }' }", "f(x)");
    site.write(
        "a.js",
        "let last;\nfunction f(now) { const gap = now - last; last = now; return gap + 5; }\nsetTimeout(f);",
    );
    assert_eq!(site.output(), "7");
}

#[test]
fn a_change_to_a_built_in_object_does_not_outlive_its_call() {
    let site = site("{ file = 'a.js', symbol = 'f' }", "f(1) + f(2) + f(x) + 4");
    site.write("a.js", "Array.prototype.loads = ([].loads ?? 0) + 1;\nconst f = () => [].loads;");
    assert_eq!(site.output(), "7");
}

#[test]
fn one_that_cannot_run_is_refused_with_its_line() {
    for statement in [
        "a = Number(localStorage.a);",
        "if (location.search) o.a = 2;",
        "try { a = innerWidth; } catch {}",
        "a = Date.now();",
        "loadSettings(o);",
        "require('lodash').merge(o, { a: 2 });",
        "document.querySelectorAll('b').forEach(() => a++);",
        "eval('a = 2');",
        "(async () => { await 0; a = 2; })();",
        "Promise.resolve().then(() => (a = 2));",
    ] {
        let site =
            calling("a.js", &format!("var a = 1, o = {{ a: 1 }};\nconst f = () => a + o.a;\n{statement}\n"));
        site.fails("check").says(&["code-failed", "a.js:3:"]);
    }
}

#[test]
fn initial_keeps_the_changes_that_do_run() {
    let script = "let speed = 1;\nfunction init() { speed *= 2; setTimeout(() => (speed = 9)); }\ninit();\nspeed = innerWidth;\nspeed += 1;\nconst f = (n) => speed + n + 1;";
    let site = site("{ file = 'a.js', symbol = 'f', initial = ['speed'] }", "f(x)");
    assert_eq!(site.write("a.js", script).output(), "7");
}

#[test]
fn a_call_of_few_steps_is_stopped_too() {
    for body in [
        "/^(a+)+$/.test('a'.repeat(20 * n) + '!')",
        "{ const all = new Array(1e6).fill(0); for (;;) all.includes(n); }",
    ] {
        calling("a.js", &format!("const f = (n) => {body};"))
            .fails("check")
            .says(&["`f(3)` does not finish in time"]);
    }
}
