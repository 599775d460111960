//! JavaScript and TypeScript as people write them, and what their failures say.

use super::{calling, site};
use crate::driver::Site;

#[test]
fn a_function_is_found_in_each_kind_of_file() {
    for (file, text) in [
        ("a.mjs", "export default function f(n) { return n + 4 }"),
        ("a.js", "#!/usr/bin/env node\n'use strict'\nconst f = n =>\n  n + 4\n;[1].map(f)"),
        ("a.js", "\u{feff}const 四 = 4;\r\nfunction f(n) {\r\n  return n + 四; // 七\r\n}"),
        ("a.cjs", "exports.four = () => 4;\nexports.f = function (n) { return n + this.four(); };"),
        ("a.js", "module.exports = { four: 4, f(n) { return n + this.four; } };"),
        ("a.js", "module.exports = function f(n) { return n + 4; };"),
        (
            "a.js",
            "(function (window) {\n  'use strict';\n  var four = 4;\n  function f(n) { return n + four; }\n  window.go = f;\n})(window);",
        ),
        (
            "a.js",
            "document.addEventListener('DOMContentLoaded', () => {\n  const f = (n) => n + 4;\n  document.title = f(1);\n});",
        ),
        (
            "a.js",
            "function f(n) { outer: for (;;) { do { n++; if (n < 7) continue outer; else break outer } while (1) } return(n) }",
        ),
        (
            "a.jsx",
            "const View = () => <b>{f(1)}</b>;\nconst f = (n) => (typeof window === 'undefined' ? n + 4 : 0);",
        ),
        (
            "a.html",
            "<p>七</p><script>const four = 4 // four</script>\n<script type=x>?</script><script>\nfunction f(n) { return n + four }</script>",
        ),
        (
            "a.ts",
            "enum E { A = 3, B }\ninterface I { n: number }\nexport function f(n: 1): 1;\nexport function f<T extends number>(n: T, i?: I): number { return n + (E.B as number) + (i?.n ?? 0)!; }",
        ),
        (
            "a.ts",
            "abstract class A { abstract n: number; constructor(protected readonly m: number) {} }\nclass B extends A { n = 1; constructor(private k: number) { super(3); } sum(): number { return this.k + this.m + this.n; } }\nnamespace N { export const make = (k: number) => new B(k); }\nconst f = (n: number): number => N.make(n).sum();",
        ),
    ] {
        assert_eq!(calling(file, text).output(), "7", "{text}");
    }
}

#[test]
fn imports_are_found_as_node_and_typescript_find_them() {
    let site = calling(
        "src/a.ts",
        "import one, { two as pair, type T } from './b.js';\nimport * as lib from '../lib';\nimport data from './data.json';\nimport cjs from './c.cjs';\nimport { unused } from 'a-package';\nimport './style.css';\nexport const f = (n: T) => one() + { pair }.pair + lib.inner.one + lib.uno + data.one + cjs.one;",
    );
    site.write(
        "src/b.ts",
        "export type T = number;\nconst two = 2;\nexport { two };\nexport default () => 1;",
    );
    site.write("lib/index.js", "export * from './x.js';\nexport * as inner from './y.js';");
    site.write("lib/x.js", "export { one as uno } from './y.js';").write("lib/y.js", "export const one = 1;");
    site.write("src/data.json", "{ \"one\": 1 }").write("src/c.cjs", "module.exports.one = 1;");
    assert_eq!(site.output(), "7");
    site.replace("src/a.ts", "one() +", "unused() +").fails("check").says(&[
        "code-failed",
        "`a-package`",
        "src/a.ts:7:",
    ]);
    site.write("../outside.js", "export const n = 1;")
        .write("src/a.ts", "import { n } from '../../outside.js';\nconst f = () => n;");
    site.fails("check").says(&["outside `source_root`"]);
}

#[test]
fn every_call_starts_afresh_and_every_build_is_the_same() {
    let site =
        site("{ file = 'a.js', symbol = 'f' }", "f(1).n + f(2).n + (f(1).r == f(2).r) + f(1).list[x - 2]");
    site.write("a.js", "let n = 0;\nconst f = () => ({ n: ++n, r: Math.random(), list: [0, 4] });");
    assert_eq!(site.output(), "7");
    let first = site.files("public");
    std::fs::remove_dir_all(site.path(".kaisetsu")).unwrap();
    site.passes("build");
    assert!(first == site.files("public"));
}

#[test]
fn simulations_plots_spans_and_claims_call_code() {
    let site = Site::with_chapter(
        "# A\n\n```calc id=c\nclaims = ['round(2) == 4', 'last == 24']\n[code]\nround = { file = 'a.js', symbol = 'f' }\n\
         [inputs]\nx = { value = 3, min = 0, max = 4, step = 1 }\n[simulation]\nstate = { n = 'x' }\nupdate = ['n = round(n)']\n\
         steps = 3\n[outputs]\nlast = 'final(n)'\n[[plot]]\nx = 'x'\ny = ['round(x)']\n```\n\n`{calc} c.round(c.x)` and `{calc} c.last(x = 1)`.\n",
    );
    site.write("a.js", "const f = (n) => 2 * n;").built().shows("6 and 8.");
    site.write("a.js", "const f = (n) => 3 * n;").fails("check").says(&["calc-claim", "`round(2)` is 6"]);
}

#[test]
fn a_failure_names_its_cause_and_its_place() {
    for (body, parts) in [
        (
            "throw new RangeError('no luck');",
            &["`f(3)` fails: RangeError: no luck", "a.js:2:3", "called at content/a.md:9"][..],
        ),
        ("return null.x;", &["TypeError", "a.js:2:3"]),
        ("for (;;) try { while (n); } catch {}", &["does not finish", "a.js:2:3"]),
        ("return f(n);", &["code-failed", "stack"]),
        ("return new Array(1e9).fill(0).length;", &["over the limit"]),
        ("const all = []; for (;;) all.push(new Float64Array(1e6));", &["out of memory"]),
        ("return Date.now();", &["`Date` is not available", "a.js:2:3"]),
        ("return (1000).toLocaleString('en').length;", &["`toLocaleString` is not available", "a.js:2:3"]),
        ("return 'a'.localeCompare('B');", &["`localeCompare` is not available"]),
        ("return fetch('x');", &["`fetch` is not available"]),
        ("return require('fs').size;", &["the package `fs`"]),
        ("return globalThis.performance.now();", &["`performance` is not available"]),
        ("return f;", &["gives a function", "a.md:9:"]),
        ("return 2n ** 128n + 1n;", &["too large to keep all its digits"]),
        ("return n + undefined;", &["gives NaN"]),
        ("return n +;", &["code-syntax", "a.js:2:"]),
    ] {
        calling("a.js", &format!("function f(n) {{\n  {body}\n}}\n")).fails("check").says(parts);
    }
}

#[test]
fn a_mistake_in_an_entry_says_how_to_mend_it() {
    for (entry, formula, part) in [
        ("{ file = 'a.js', symbol = 'dealy' }", "f(1)", "did you mean `delay`"),
        ("{ file = 'a.js', run = '(n) => { sped = n; return delay(); }' }", "f(1)", "did you mean `speed`"),
        ("{ file = 'a.js', run = '(n) => delay(' }", "f(1)", "cannot read `run`"),
        ("{ file = 'a.js', run = 'delay(1)' }", "f(1)", "is not a function"),
        ("{ file = 'a.js', symbol = 'Body.step' }", "f(1)", "`run`"),
        ("{ file = 'a.js' }", "f(1)", "needs `symbol`"),
        ("{ file = 'a.rb', symbol = 'f' }", "f(1)", "command"),
        ("{ file = 'a.js', symbol = 'delay' }", "f", "is a function"),
        ("{ file = 'a.js', symbol = 'delay' }", "f(1).y", "has no `y`"),
        ("{ file = 'a.js', symbol = 'delay' }", "x[0]", "has no item 0"),
        ("{ file = 'a.js', symbol = 'delay' }", "random()", "there is no function `random`"),
    ] {
        let site = site(entry, formula);
        site.write("a.js", "let speed = 1;\nfunction delay() { return speed; }\nclass Body { step() {} }")
            .write("a.rb", "");
        site.fails("check").says(&[part]);
    }
}

#[test]
fn a_page_without_code_loads_nothing_for_it() {
    let site = calling("a.js", "const f = (n) => n;");
    site.write("content/b.md", "# B\n\n```calc\n[inputs]\nx = 1\n```\n").built().has("assets/code-");
    site.page("b.html").lacks("assets/code-").lacks("assets/trace-").has("assets/calc-plain-");
}

#[test]
fn a_number_is_not_taken_from_a_comment() {
    let site = Site::with_chapter(
        "# A\n\n```calc id=c\n[let]\nn = { file = 'a.js', after = 'factor:' }\n```\n\nIt is `{calc} c.n`.\n",
    );
    site.write("a.js", "const o = {\n  factor: F, // was factor: 2\n};")
        .fails("check")
        .says(&["only a comment"]);
    site.write("a.js", "/*\n factor: 2\n*/\nconst o = { factor: 3 };").built().shows("It is 3.");
    site.write("a.js", "const o = { factor: 1 * 1000 };").fails("check").says(&["[code]"]).omits("`symbol`");
    site.replace("content/a.md", "'factor:'", "'// factor:'")
        .write("a.js", "// factor: 4")
        .built()
        .shows("It is 4.");
    site.replace("content/a.md", "'a.js', after = '// factor:'", "'a.unknown', after = 'factor'");
    site.write("a.unknown", "# factor 2\nfactor 5 # factor 6\n").built().shows("It is 5.");
}
