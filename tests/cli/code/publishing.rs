//! What of a script is published: the statements and keys that a figure needs, and no others.

use super::calling;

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
