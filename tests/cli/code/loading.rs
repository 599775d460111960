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
fn the_rest_is_neither_run_nor_published() {
    let site = calling(
        "a.js",
        "const CONFIG = { speed: 2 }, KEY = 'secret'; // a secret comment
let level = 1;
function f(n) { return n * CONFIG.speed + level; }
function secretHelper() { document.title = level; }
const canvas = document.querySelector('#secret'), pen = canvas.getContext('2d');
canvas.width = CONFIG.speed;
function find(id) { return document.getElementById(id); }
const panel = find('secret');
panel.showSecret(CONFIG.speed);
function draw(pen) { pen.fillText('secret', CONFIG.speed, f(1)); }
draw(pen);
const player = { speed: CONFIG.speed, name: 'secret' };
player.element = document.body;
console.log('secret', f(2), CONFIG);
document.title = 'secret' + f(3);
canvas.addEventListener('click', () => { level = 'secret'; });
window.onresize = function secretFit() { level = 9; };
setTimeout(secretHelper, 10);
requestAnimationFrame(function secretFrame() { pen.scale(level, 1); });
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
fn only_the_keys_that_are_read_are_published() {
    for reading in [
        "const n = C.size.n || C.slow;",
        "const [n] = [C.size.n, C.slow];",
        "let n; ({ n } = C.size);",
        "const { size: { n } } = C;",
        "const n = new Map([[1, 7]]).get(1), none = Object.create(null); console.log(C);",
    ] {
        let site = calling("a.js", &format!("const C = require('./c.json');\n{reading}\nconst f = () => n;"));
        site.write("c.json", r#"{ "size": { "n": 7, "token": "secret" }, "slow": 1, "key": "secret" }"#);
        assert_eq!(site.output(), "7");
        assert!(!site.published().contains("secret"), "{reading}");
    }
}

#[test]
fn a_key_that_is_not_read_is_not_published_from_a_json_array() {
    for loading in ["const T = require('./t.json');", "import T from './t.json';"] {
        let site = calling("a.js", &format!("{loading} const f = () => T.map((it) => it.n)[0];"));
        site.write("t.json", r#"[{ "n": 7, "key": "secret" }]"#);
        assert_eq!(site.output(), "7");
        assert!(!site.published().contains("secret"), "{loading}");
    }
}

#[test]
fn a_key_that_is_not_read_is_not_published_however_its_object_is_written() {
    for script in [
        "const B = { n: 7, token: 'secret' }, C = { ...B, key: 'secret' }; const f = () => C.n;",
        "const C = { ...JSON.parse('{}'), n: 7, key: 'secret' }; const f = () => C.n;",
        "const C = { m: 6, key: 'secret', get n() { return this.m + 1; } }; const f = () => C.n;",
        "const C = { n: 7, key: 'secret', get auth() { return this.key; } }; const f = () => C.n;",
        "const C = { n: 7, key: 'secret', toString() { return this.key; } }; const f = () => C.n;",
        "const C = { m: 7, key: 'secret', n() { return this.m; } }; const f = () => C.n();",
        "const k = 'm', C = { [k]: 1, n: 7, key: 'secret' }; const f = () => C.n;",
        "const T = [{ n: 1, key: 'secret' }, { n: 7, key: 'secret' }]; const f = (x) => T[x - 2].n;",
        "const T = [{ n: 7, key: 'secret' }]; function f(x) { const it = T[x - 3]; return it.n; }",
        "const C = { size: { n: 7, key: 'secret' } }; function f() { const { size } = C; return size.n; }",
        "const C = { n: 7, key: 'secret' }; const f = (x, options = C) => options.n;",
        "const T = [{ n: 7, key: 'secret' }]; function f() { for (const it of T) return it.n; }",
        "const T = [{ n: 7, key: 'secret' }]; function f() { for (const { n } of T) return n; }",
        "const T = [{ n: 7, key: 'secret' }]; const f = () => T.map((it) => it.n)[0];",
        "const T = [{ n: 4, key: 'secret' }]; const f = (x) => T.reduce((sum, { n }) => sum + n, x);",
        "const T = [{ id: 3, n: 7, key: 'secret' }]; const f = (x) => T.find((it) => it.id === x).n;",
        "const T = [{ n: 7, key: 'secret' }]; const f = (x) => T.filter((it) => it.n > x).map((it) => it.n)[0];",
        "const C = { m: 7, key: 'secret', n() { const self = this; return self.m; } }; const f = () => C.n();",
        "const T = [{ n: 7, key: 'secret' }]; const f = () => T.at(-1).n + T.slice(1).length;",
        "const T = [{ n: 7, key: 'secret' }]; function f() { const it = T[0]; while (it) if (it != undefined) return it.n; }",
        "const S = { last: 0 }; const f = (x) => ((S.last = x), 7); Object.assign(S, { token: 'secret' });",
        "const C = { n: 7, key: 'secret' }; Object.freeze(C); const f = () => ('n' in C ? C.n : 1);",
        "const C = { n: 7, key: 'secret' }; const f = (x, { n } = C) => n;",
        "const C = { n: 7, key: 'secret' }, { n, key } = C; const f = () => n;",
        "const C = { n: 7, key: 'secret' }; const f = () => (C != null && C !== 0 ? C.n : 1);",
        "module.exports = { m: 7, key: 'secret', n() { return this.m; } }; const f = () => module.exports.n();",
        "class A { static D = { n: 7 }; n = A.D.n; } const other = new A('secret'); const f = () => new A().n;",
        "exports.n = exports.g = void 0; exports.n = () => 7; exports.g = () => 'secret'; const f = () => exports.n();",
    ] {
        let site = calling("a.js", script);
        assert_eq!(site.output(), "7", "{script}");
        assert!(!site.published().contains("secret"), "{script}");
    }
}

#[test]
fn a_function_that_nothing_calls_is_not_published() {
    let site = calling(
        "a.js",
        "const { add, seal } = require('./b.js');
Array.prototype.sum = function () { return this.reduce(add); };
String.prototype.sign = function () { return seal(this, 'secret'); };
const f = (n) => [n, 4].sum();",
    );
    site.write("b.js", "exports.add = (a, b) => a + b;\nexports.seal = (text) => text + 'secret';");
    assert_eq!(site.output(), "7");
    assert!(!site.published().contains("secret"));

    site.replace("a.js", "[n, 4].sum()", "'a'['si' + 'gn']?.() ?? 1");
    site.fails("check").says(&["`String.prototype.sign` was left out", "a.js:4"]);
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

/// The entry with what a hint says to write.
fn with_hint(entry: &str, said: &str) -> String {
    let hint = said.lines().find(|line| line.contains("hint:")).unwrap();
    let start = hint.find("run = \"").or(hint.find("initial = [")).unwrap();
    let kept = if hint.contains("run = \"") { entry.split(',').next().unwrap() } else { entry };
    format!("{{ {kept}, {} }}", &hint[start..])
}

#[test]
fn a_hint_settles_every_variable_at_once_when_it_is_pasted() {
    let page = "<canvas></canvas><script>
const canvas = document.querySelector('canvas'), half = canvas.width / 2;
let speed = 2, bonus = 0, blocks, level;
function reset() { blocks = []; bonus = 1; canvas.focus(); }
function fast(n) { return n * speed + bonus; }
function far(n) { return n * speed + half + canvas.height + level; }
function count(n) { return blocks.length + bonus + n; }
setTimeout(() => { speed = 5; level = 3; });
setInterval(() => speed++);
reset();
</script>";
    for (entry, lines, output) in [
        (
            "symbol = 'fast'",
            &["a.html:4", "a.html:8", "a.html:9", r#"initial = ["bonus", "speed"]"#][..],
            "6",
        ),
        ("symbol = 'far'", &["half = 1;", "canvas = { height: 1 };", "level = 3;", r#"["speed"]"#], "11"),
        ("run = '(n) => { blocks = [n]; return count(n); }'", &[r#"initial = ["bonus"]"#], "4"),
        ("run = '(n) => count(n)'", &["blocks = [];"], "3"),
    ] {
        let entry = format!("file = 'a.html', {entry}");
        let said = site(&format!("{{ {entry} }}"), "f(x)").write("a.html", page).fails("check");
        said.says(lines);
        assert_eq!(site(&with_hint(&entry, &said.all), "f(x)").write("a.html", page).output(), output);
    }
    let site = site("{ file = 'a.html', symbol = 'fast', initial = ['sped'] }", "f(x)");
    site.write("a.html", page).fails("check").says(&["did you mean `speed`"]);
}

#[test]
fn a_hint_sets_up_an_empty_board_as_the_game_does() {
    let page = "<button></button><script>
const STONE = 3;
let size = 4, board = [], piece, next;
function spawn() { piece = next; }
function start() {
  board = Array(size).fill(null)
    .map(() => Array(size).fill(0));
  board[1][1] = STONE;
  next = { x: innerWidth };
  spawn();
  document.title = 'Go';
}
function f(n) { return board[piece.x][1] + board.length + n - 3; }
";
    for (ending, piece) in [
        ("start();", "start(); return"),
        ("document.querySelector('button').onclick = start;", "piece = { x: 1 };"),
    ] {
        let page = format!("{page}{ending}</script>");
        let said = calling("a.html", &page).fails("check");
        said.says(&[piece, "board[1][1] = STONE;"]);
        let entry = with_hint("file = 'a.html', symbol = 'f'", &said.all);
        assert_eq!(site(&entry, "f(x)").write("a.html", page).output(), "7");
    }
}

#[test]
fn a_hint_repeats_a_set_up_that_also_draws() {
    for script in [
        "const box = document.getElementById('box'), board = [];
function start() { for (let i = 0; i < 8; i++) board[i] = [i + 4]; draw(); }
function draw() { box.innerHTML = ''; box.append(document.createElement('p')); }
function f(n) { return board[n][0]; }
start();",
        "class Game {
  constructor() { this.lives = 4; this.draw(); }
  draw() { document.getElementById('box').textContent = this.lives; }
}
const game = new Game();
function f(n) { return game.lives + n; }",
    ] {
        let page = format!("<script>{script}</script>");
        let entry = with_hint("file = 'a.html', symbol = 'f'", &calling("a.html", &page).fails("check").all);
        assert_eq!(site(&entry, "f(x)").write("a.html", page).output(), "7");
    }
}

#[test]
fn a_hint_also_settles_what_the_call_draws_or_alerts() {
    let page = "<script>
let lives = 1;
function f(n) {
  const left = lives + n;
  alert('Ouch');
  $('#lives').text(left).fadeIn();
  document.getElementById('box').style.color = 'red';
  setTimeout(f.bind(null, left));
  return left + 3;
}
</script>";
    let entry = "file = 'a.html', symbol = 'f'";
    for page in [page.into(), page.replace("</script>", "setTimeout(() => lives++);</script>")] {
        let said = calling("a.html", &page).fails("check");
        said.says(&["$ = $ignored; alert = $ignored; document = $ignored;"]);
        assert_eq!(site(&with_hint(entry, &said.all), "f(x)").write("a.html", page).output(), "7");
    }
    let site = site("{ file = 'a.js', run = '(n) => { $ = $ignored; return f(n); }' }", "f(x)");
    site.write("a.js", "const f = (n) => n * $('#size').val();").fails("check").says(&["gives no value"]);
}

#[test]
fn initial_keeps_the_changes_that_do_run() {
    let script = "let speed = 1;\nfunction init() { speed *= 2; setTimeout(() => (speed = 9)); }\ninit();\nspeed = innerWidth;\nspeed += 1;\nconst f = (n) => speed + n + 1;";
    let site = site("{ file = 'a.js', symbol = 'f', initial = ['speed'] }", "f(x)");
    assert_eq!(site.write("a.js", script).output(), "7");
}

#[test]
fn a_name_that_is_not_exported_is_an_error() {
    let site = calling("a.js", "import { sevn } from './b.js';\nconst f = () => sevn ?? 1;");
    site.write("b.js", "export const seven = 7;").fails("check").says(&["a.js:1:", "did you mean `seven`"]);
}

#[test]
fn tsconfig_gives_paths_and_the_meaning_of_class_fields() {
    let text = "import { Body } from '@/body';\nclass Ball extends Body { size?: number }\nconst f = (n: number) => new Ball(n).size ?? 1;";
    for (options, output) in [
        (r#""target": "ES2020""#, "3"),
        (r#""target": "ESNext""#, "1"),
        (r#""target": "ESNext", "useDefineForClassFields": false"#, "3"),
    ] {
        let site = calling("a.ts", text);
        site.write("kaisetsu.toml", "title = 'A'\nsource_root = 'src'\n").write("src/a.ts", text);
        site.write(
            "src/lib/body.ts",
            "export class Body { constructor(size: number) { Object.assign(this, { size }); } }",
        );
        site.write("base.json", format!("{{ \"compilerOptions\": {{ {options} }} }}"));
        site.write("tsconfig.json", "\u{feff}{ // A comment\r\n\"extends\": \"./base.json\", \"compilerOptions\": { \"paths\": { \"@/*\": [\"./src/lib/*\"] }, } }");
        assert_eq!(site.output(), output, "{options}");
    }
}

#[test]
fn a_package_is_read_only_if_the_function_needs_it() {
    let site = calling(
        "a.js",
        "import { view } from 'huge';\nimport four from 'four';\nview();\nconst f = (n) => n + four;",
    );
    site.write("node_modules/huge/index.js", "this is no JavaScript")
        .write("node_modules/four/index.js", "module.exports = 4;");
    assert_eq!(site.output(), "7");
}

#[test]
fn the_browser_field_of_a_package_replaces_its_files() {
    let site = calling("a.js", "import seven from 'seven'; const f = seven;");
    site.write(
        "node_modules/seven/package.json",
        r#"{ "browser": { "fs": false, "./disk.js": false, "./n.js": "./web.js", "os": "./web.js" } }"#,
    )
    .write("node_modules/seven/disk.js", "exports.n = 1;")
    .write("node_modules/seven/n.js", "exports.n = 1;")
    .write("node_modules/seven/web.js", "exports.n = 7;")
    .write(
        "node_modules/seven/index.js",
        "import fs from 'fs'; import disk from './disk.js'; import { n } from './n.js'; import os from 'os';
        export default () => fs.n ?? disk.n ?? Math.min(n, os.n);",
    );
    assert_eq!(site.output(), "7");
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
