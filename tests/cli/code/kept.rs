//! Which top-level statements of a script run. One that changes what the function needs must run, and any
//! other must not.

use super::calling;

/// Each gives 7 if its last statements have run, as they do in Node.
const CHANGES: &[&str] = &[
    "function make() { let n = 6; return { add() { n++; }, get: () => n }; } const { add, get } = make(); const f = () => get(); add();",
    "function pair(n) { return [() => n, (to) => { n = to; }]; } const [get, put] = pair(1); const f = () => get(); put(7);",
    "let add, get; function make() { let n = 6; add = () => n++; get = () => n; } make(); const f = () => get(); add();",
    "class B { static all = [1]; static add(n) { this.all.unshift(n); } } class D extends B {} const f = () => B.all[0]; D.add(7);",
    "class K { static n = 1; constructor() { this.constructor.n = 7; } } const f = () => K.n; new K();",
    "const b = new Float64Array(1); const f = () => b[0]; const view = new Float64Array(b.buffer); view[0] = 7;",
    "const o = { a: 1 }; const f = () => o.a; const p = new Proxy(o, {}); p.a = 7;",
    "let a = 1; const f = () => a; `${{ toString() { a = 7; } }}`;",
    "const o = { a: 1 }; const f = () => o.a; try { throw o; } catch (caught) { caught.a = 7; }",
    "let a = 1; const f = () => a; a = 7;",
    "let a = 1; const f = () => a; if (true) { for (let i = 0; i < 6; i++) a++; }",
    "var a = 1; const f = () => a; var a = 7;",
    "const f = () => a; if (1) { var a = 7; }",
    "const f = () => a; a = 7;",
    "let a, b; const f = () => a; [b, a] = [1, 7];",
    "let a; const f = () => a; ({ a } = { a: 7 });",
    "let a; const f = () => a; for (a of [1, 7]);",
    "let a = 1; const f = () => a; function set() { a = 7; } function init() { set(); } init();",
    "let a = 1; const f = () => a; const unused = (a = 7);",
    "let a = 1; const f = () => a; [1, 2, 3].forEach((n) => (a += n));",
    "let a = 1; const f = () => a; (function () { a = 7; })();",
    "let a = 1; const f = () => a; class B { static { a = 7; } }",
    "let a = 1; const f = () => a; class B { b = (a = 7); } class C extends B {} new C();",
    "let a = 1; const f = () => a; const o = { set v(n) { a = n; } }; o.v = 7;",
    "let a = 1; const f = () => a; const o = { get v() { return (a = 7); } }; o.v;",
    "let a = 1; const f = () => a; const all = { go() { a = 7; } }; all['g' + 'o']();",
    "let a = 1; const f = () => a; function set(n) { a = n; } set.call(null, 7);",
    "let a = 1; const f = () => a; function set(n) { a = n; } const bound = set.bind(null, 7); bound();",
    "let a = 1; const f = () => a; const hs = []; function on(h) { hs.push(h); } function emit() { hs.forEach((h) => h()); } on(() => (a = 7)); emit();",
    "let a = 1; const f = () => a; class Bus { on(h) { this.h = h; } emit() { this.h(); } } const bus = new Bus(); bus.on(() => (a = 7)); bus.emit();",
    "const o = { a: 1 }; const f = () => o.a; o.a = 7;",
    "const o = { a: 1 }; const f = () => o.a ?? 7; delete o.a;",
    "const o = { a: 1 }; const f = () => o.a; Object.assign(o, { a: 7 });",
    "const o = { a: 1 }; const f = () => o.a; const alias = o; alias.a = 7;",
    "const o = { in: { a: 1 } }; const f = () => o.in.a; const { in: part } = o; part.a = 7;",
    "const o = { a: 1 }; const f = () => o.a; const list = [o]; for (const it of list) it.a = 7;",
    "const o = { a: 1 }; const f = () => o.a; function tune(it) { it.a = 7; } tune(o);",
    "const o = { a: 1 }; const f = () => o.a; const get = () => o; get().a = 7;",
    "const o = { a: 1 }; const f = () => o.a; class T { constructor(it) { this.it = it; } go() { this.it.a = 7; } } const t = new T(o); t.go();",
    "const m = new Map([[1, { a: 1 }]]); const f = () => m.get(1).a; m.get(1).a = 7;",
    "const list = [9, 7]; const f = () => list[0]; list.sort();",
    "function make() { let n = 4; return () => ++n; } const next = make(); const f = () => next(); next(); next();",
    "function P() {} P.prototype.a = function () { return 7; }; const f = () => new P().a();",
    "Number.prototype.seven = () => 7; Math.same = (n) => n; const f = (n) => Math.same(n.seven());",
    "function* count() { yield 1; yield 7; } const g = count(); const f = () => g.next().value; g.next();",
];

#[test]
fn a_statement_that_changes_a_needed_value_runs() {
    for script in CHANGES {
        assert_eq!(calling("a.js", script).output(), "7", "{script}");
    }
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
function draw(pen, config) { pen.fillText('secret', config.speed, f(1)); }
draw(pen, CONFIG);
const player = { speed: CONFIG.speed, name: 'secret' };
player.element = document.body;
console.log('secret', f(2), CONFIG);
document.title = 'secret' + f(3);
canvas.addEventListener('click', () => { level = 'secret'; });
window.onload = secretHelper;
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
