//! Traces, as the build writes them for the default call.

use super::calling;
use crate::driver::Site;

fn traced(file: &str, text: &str) -> Site {
    let site = calling(file, text);
    site.replace("content/a.md", "# A\n", &format!("# A\n\n```excerpt {file} trace=c.y\n```\n"));
    site
}

/// Each line's number and what stands beside it.
pub fn values(site: &Site) -> Vec<String> {
    let found = site.built().elements(|element| element.attributes.contains_key("data-value-of"));
    found.iter().map(|it| format!("{}: {}", it.attributes["data-value-of"], it.text)).collect()
}

#[test]
fn each_line_shows_what_it_assigned_tested_or_returned() {
    let text = "function f(n: number): number {
  let total = 0, name = '<b>';
  for (let i = 1; i <= n; i++) {
    total += i;
    if (total > 100) {
      total--;
      break;
    }
  }
  const [a, b] = [total, { n }];
  b.n++;
  return a % 2
    ? 0
    : a + 1;
}";
    let site = traced("a.ts", text);
    let expected = [
        "1: n = 3",
        "2: total = 0 · name = \"<b>\"",
        "3: i = 1, 2, 3, 4 · true, true, true, false",
        "4: total = 1, 3, 6",
        "5: false ×3",
        "6: not run",
        "10: a = 6 · b = {n: 3}",
        "11: b.n = 4",
        "12: a % 2 → 0 · return 7",
        "13: not run",
    ];
    assert_eq!(values(&site), expected);
    let page = site.page("a.html");
    let skipped = page.elements(|element| element.attributes.contains_key("data-skipped"));
    assert_eq!(skipped.iter().map(|it| &*it.attributes["data-line"]).collect::<Vec<_>>(), ["6", "7", "13"]);
    assert_eq!(page.code(), text);
    site.page("print.html").shows("total = 1, 3, 6").has("assets/trace-").lacks("data-trace=\"{");
}

#[test]
fn an_excerpt_of_an_imported_file_is_traced() {
    let site = calling("a.js", "import { twice } from './b.js';\nconst f = (n) => twice(n) + 1;");
    site.write("b.js", "export const twice = (n) => 2 * n;");
    site.replace("content/a.md", "# A\n", "# A\n\n```excerpt b.js trace=c.y\n```\n");
    assert_eq!(values(&site), ["1: n = 3 · return 6"]);
}

#[test]
fn tracing_runs_nothing_twice() {
    let text = "let reads = 0;\nconst o = { get a() { return ++reads; }, valueOf() { return ++reads; } };\n\
                function f(n) {\n  const same = o, list = [0, 0];\n  if (o < 9 && o.a) list[reads++ - 2]++;\n  return reads + n + list[0];\n}";
    assert_eq!(calling("a.js", text).output(), "7");
    assert_eq!(values(&traced("a.js", text)).last().unwrap(), "6: return 7");
}

#[test]
fn a_trace_that_shows_nothing_is_an_error() {
    let site = traced("a.js", "const f = (n) => n;\nconst g = () => 1;");
    for (options, part) in [
        ("trace=y", "`trace=backoff.wait`"),
        ("trace=d.y", "no calculator on this page has the id `d`"),
        ("trace=c.yy", "there is no name `yy`"),
        ("trace=c.x", "does not run the lines"),
        ("symbol=g trace=c.y", "does not run the lines"),
    ] {
        site.replace("content/a.md", "trace=c.y", options).fails("check").says(&[part, "a.md:3:"]);
        site.replace("content/a.md", options, "trace=c.y");
    }
}

#[test]
fn a_line_shows_what_it_changed_in_place() {
    let text = "class Tally {
  #seen = new Map();
  add(key) {
    this.#seen.set(key, 2n ** 64n);
  }
}
function f(n) {
  const out = [], grid = [[0, 0]];
  for (var key of ['a', 'b']) out.push(key);
  grid[0][n - 2] = 0;
  new Tally().add(2 ** 53 - 1);
  const isBig = n > 5 &&
    out.pop();
  return n;
}";
    let expected = [
        "3: key = 9007199254740991",
        "4: this.#seen[9007199254740991] = 18446744073709551616",
        "7: n = 3",
        "8: out = [] · grid = [[0, 0]]",
        r#"9: key = "a", "b" · out = ["a"], ["a", "b"]"#,
        "10: grid[0][1] = 0",
        "12: isBig = false",
        "13: not run",
        "14: return 3",
    ];
    assert_eq!(values(&traced("a.js", text)), expected);
}

#[test]
fn a_function_may_share_its_name() {
    let text = "function f(n) {
  const a = g(n);
  var g = 5;
  function g(x) { return x + 1 }
  function g(x) { return x * 2 }
  return a + g;
}";
    assert_eq!(values(&traced("a.js", text)).last().unwrap(), "6: return 11");
    let overloaded = "function f(n: number) {
  function g(x: number): number;
  function g(x: any) { return x * 2 }
  return g(n);
}";
    assert_eq!(values(&traced("a.ts", overloaded)).last().unwrap(), "4: return 6");
}

#[test]
fn calls_end_by_throwing_and_yielding_too() {
    let text = "class Base { constructor(public a: number) {} }
class Box extends Base { constructor(private b: number) { super(1) } }
function* count(n: number) {
  for (let i = 0; ; i++) {
    if (i === n) throw new RangeError('full');
    yield i;
  }
}
function f(n: number) {
  let x = 0;
  try {
    for (const x of count(2)) n += x;
  } catch (error) {
    x++;
  }
  return n + x + new Box(5).b;
}";
    let values = values(&traced("a.ts", text));
    assert_eq!(
        values[2..6],
        ["3: n = 2", "4: i = 0, 1, 2", "5: false, false, true · throw RangeError: full", "6: return 0, 1"]
    );
    assert_eq!(values[values.len() - 3..], ["13: error = RangeError: full", "14: x = 1", "16: return 10"]);
}

#[test]
fn a_watched_variable_is_drawn_however_its_name_is_typed() {
    let site =
        traced("a.js", "function f(n) {\n  const d = [[1, 2], [3, 4]], i = 1, j = 0;\n  return d[i][j];\n}");
    for watch in ["watch=d[i,j]", "watch=\"d[i][j]\"", "WATCH＝\"ｄ［ｉ， ｊ］\""] {
        site.replace("content/a.md", "trace=c.y", &format!("trace=c.y {watch}"));
        site.built()
            .has("data-watch=\"d\"")
            .has(r#"<td data-cell="1,0" class="trace-value"><b data-pointer="i""#);
        site.replace("content/a.md", &format!(" {watch}"), "");
    }
    for (options, part) in [
        ("watch=d", "add `trace=ID.NAME`"),
        ("trace=c.y watch=dd", "no variable `dd`"),
        ("trace=c.y watch=d[k]", "no variable `k`"),
        ("trace=c.y watch=d[i-1]", "`i-1` is not the name of a variable"),
        ("trace=c.y watch=d[i", "`d[i` is not the name of a variable"),
    ] {
        site.replace("content/a.md", "trace=c.y", options).fails("check").says(&[part, "a.md:3:"]);
        site.replace("content/a.md", options, "trace=c.y");
    }
}

#[test]
fn a_long_run_is_cut_and_still_gives_its_result() {
    let site =
        traced("a.js", "function f(n) {\n  for (let i = 0; i < 9000; i++) {\n    n++;\n  }\n  return n;\n}");
    assert_eq!(site.output(), "9003");
    site.page("a.html").shows("The trace stops after line").lacks("data-skipped");
}
