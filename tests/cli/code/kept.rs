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
    calling("a.js", script).fails("check").says(&["needs `speed`", "--> a.js:5:1", "it stops at a.js:2:1"]);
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
    for (run, more) in [
        ("(n) => { speed = speed + n; return f(); }", ""),
        ("(n) => { const before = f(); speed = n; return before; }", ""),
        ("(n) => { if (n > 5) speed = n; return f(); }", ""),
        ("(n) => { speed = n; return first; }", "const first = f();"),
    ] {
        let site = site(&format!("{{ file = 'a.js', run = '{run}' }}"), "f(x)");
        site.write("a.js", format!("{script}{more}")).fails("check").says(&["a.js:1:", "`slider`"]);
    }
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
        "window.a = 2;",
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
fn the_rest_is_neither_run_nor_published() {
    let site = calling(
        "a.js",
        "const CONFIG = { speed: 2 }, KEY = 'secret'; // a secret comment
let level = 1;
function f(n) { return n * CONFIG.speed + level; }
function secretHelper() { level = 9; }
const canvas = document.querySelector('#secret'), pen = canvas.getContext('2d');
canvas.width = CONFIG.speed;
function find(id) { return document.getElementById(id); }
const panel = find('secret');
panel.showSecret(CONFIG);
function draw(pen, config) { pen.fillText('secret', config.speed, f(1)); }
draw(pen, CONFIG);
const player = { speed: CONFIG.speed, name: 'secret' };
player.element = document.body;
console.log('secret', f(2), CONFIG);
document.title = 'secret' + f(3);
canvas.addEventListener('click', () => { level = 'secret'; });
window.onresize = secretHelper;
setTimeout(secretHelper, 10);
requestAnimationFrame(function secretFrame() { level++; });
registerSecretTool(f);
module.exports = { f, KEY, secretHelper };
",
    );
    site.passes("build").says(&["a.js: CONFIG, level, f\n"]);
    assert_eq!(site.output(), "7");
    assert!(!site.published().to_lowercase().contains("secret"));
}

#[test]
fn an_import_may_change_what_another_exports() {
    let site =
        calling("a.js", "import './tune.js';\nimport { o, n } from './o.js';\nconst f = () => o.a + n;");
    site.write("o.js", "export const o = { a: 1 };\nexport let n = 0;\nexport function bump() { n++; }\nexport const KEY = 'secret';");
    site.write(
        "tune.js",
        "import * as all from './o.js';\nall.o.a = 6;\nall.bump();\ndocument.title = 'secret';",
    );
    assert_eq!(site.output(), "7");
    assert!(!site.published().contains("secret"));

    site.write("a.js", "require('./tune');\nconst { o } = require('./o');\nconst f = () => o.a;");
    site.write("o.js", "exports.o = { a: 1 };\nexports.KEY = 'secret';")
        .write("tune.js", "require('./o').o.a = 7;");
    assert_eq!(site.output(), "7");
    assert!(!site.published().contains("secret"));
}

#[test]
fn code_that_only_a_claim_or_a_fixed_number_needs_is_not_published() {
    let site = calling("a.js", "const f = (n) => n;\nconst secret = (n) => 2 * n;");
    site.replace(
        "content/a.md",
        "[code]",
        "claims = ['g(1) == 2']\n[code]\ng = { file = 'a.js', symbol = 'secret' }",
    );
    site.replace("content/a.md", "# A\n", "# A\n\nIt is `{calc} c.g(21)`.\n");
    site.built().shows("It is 42.");
    assert!(!site.published().contains("secret"));
}
