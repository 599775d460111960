//! Texts, lists, records and exact integers, in inputs, code, outputs and spans.

use crate::calculators::site;
use crate::driver::Site;

/// What the output of `formula` shows, where `f` is this JavaScript.
#[track_caller]
fn shown(function: &str, formula: &str) -> String {
    let body = format!("[code]\nf = {{ file = 'a.js', symbol = 'f' }}\n[outputs]\ny = {formula}");
    let page = site("", &body, "").write("a.js", format!("const f = {function};\n")).built();
    page.elements(|element| element.name == "output").remove(0).text
}

/// Each span beside what it must say.
#[track_caller]
pub fn assert_spans(site: &Site, cases: &[(&str, &str)]) {
    let prose: String = cases.iter().map(|(span, _)| format!("\n\n`{{calc}} {span}`")).collect();
    let page = site.write("content/a.md", site.read("content/a.md") + &prose).built();
    let spans = page.elements(|it| it.attributes.get("class").is_some_and(|class| class == "calc-value"));
    let said: Vec<_> = cases.iter().zip(&spans).map(|((span, _), it)| (*span, &*it.text)).collect();
    assert_eq!(said, cases);
}

#[test]
fn any_value_goes_in_and_comes_out() {
    let code = "const same = (x) => x, kind = (x) => typeof x, none = () => {};\n\
                class Body { x = 3; y = 4; get speed() { return Math.hypot(this.x, this.y) } }\n\
                const mixed = () => ({ map: new Map([[2, 'b'], [1, 'a']]), set: new Set([1]), body: new Body(), ok: true, big: 2n ** 64n - 1n });\n\
                function* count(n) { for (let i = 0; i < n; i++) yield i }\n\
                const ring = () => { const node = { id: 1 }; node.next = node; return node };";
    let entries = ["same", "kind", "none", "mixed", "count", "ring"]
        .map(|name| format!("{name} = {{ file = 'a.js', symbol = '{name}' }}\n"));
    let site = site("id=c", &format!("[code]\n{}[let]\nall = 'mixed()'", entries.concat()), "");
    assert_spans(
        site.write("a.js", code),
        &[
            ("c.same('<b> 速度')", "<b> 速度"),
            ("c.same([1, 'a', [0.5]])", "[1, \"a\", [0.5]]"),
            ("c.none()", ""),
            ("c.mixed().map", "{2: \"b\", 1: \"a\"}"),
            ("c.mixed().map[1]", "a"),
            ("c.mixed().set.size + c.mixed().ok", "2"),
            ("c.mixed().body.speed + c.all.body.speed", "10"),
            ("c.same(c.mixed().big) - 1", "18446744073709551614"),
            ("c.same(9007199254740993)", "9007199254740993"),
            ("c.kind(9007199254740993)", "bigint"),
            ("c.kind(10^18)", "number"),
            ("mean(c.count(4)) + c.count(4).length", "5.5"),
            ("c.ring()", "{id: 1, next: \"↻\"}"),
            ("c.ring().next.next.id", "1"),
            ("255 format=hex", "FF"),
            ("[5, 128] format=binary", "00000101 10000000"),
        ],
    );
}

#[test]
fn an_output_writes_bytes_and_nothing() {
    assert_eq!(
        shown("() => Uint8Array.of(0xe5, 0x8e, 6)", "{ formula = 'f()', format = 'hex' }"),
        "E5 8E 06"
    );
    assert_eq!(shown("() => undefined", "'f()'"), "");
}

#[test]
fn texts_and_lists_are_inputs_with_presets_and_what_ifs() {
    let body = "claims = [\"items == [5, 1]\", \"size(word = 'ab') == 2\"]\n[inputs]\nword = { text = '<i> \"a\"' }\n\
                span = { text = '2h', choices = ['2h', '1d'] }\nitems = { list = [5, 1] }\nwords = { list = ['a b', 'c,d'] }\n\
                [outputs]\nsize = 'len(word)'\n[[preset]]\nlabel = 'P'\nset = { word = 'x', items = [], span = '1d' }\n\
                [[table]]\nvary = { word = ['kitten'] }\nshow = ['size']";
    let site = site("id=c span=1d", body, "");
    assert_spans(
        &site,
        &[("c.word", "<i> \"a\""), ("c.span", "1d"), ("sum(c.items)", "6"), ("c.words[1]", "c,d")],
    );
    site.page("a.html")
        .lacks("<i>")
        .has("value=\"5, 1\"")
        .has("value=\"a b, &quot;c,d&quot;\"")
        .shows("kitten");
}

#[test]
fn a_mistake_with_a_value_says_what_to_write() {
    for (body, words) in [
        ("[inputs]\nword = 'kitten'", "word = { text = \"kitten\" }"),
        ("[inputs]\nword = { value = '2h' }", "word = { text = \"2h\" }"),
        ("[inputs]\nspan = { text = '3h', choices = ['2h', '1d'] }", "one of: 2h, 1d"),
        ("[inputs]\nword = { text = 'a' }\n[outputs]\ny = 'len(kitten)'", "`'kitten'`"),
        ("[inputs]\nword = { text = 'a' }\n[outputs]\ny = 'word * 2'", "`\"a\"` is not a number"),
        ("[inputs]\nitems = { list = [1] }\n[outputs]\ny = 'items[1]'", "has no item 1"),
        ("[outputs]\ny = { formula = '1.5', format = 'hex' }", "cannot be written in hex"),
        ("[outputs]\ny = { formula = '1', format = 'octal' }", "`hex` or `binary`"),
        ("[outputs]\ny = 'max(3)'", "is not a list"),
        (&format!("[inputs]\nword = {{ text = '{}' }}", "a".repeat(10_001)), "at most 10,000 characters"),
    ] {
        site("", body, "").fails("check").says(&[words]).omits("one of: .");
    }
}

#[test]
fn rounding_errors_are_followed_through_names_steps_and_spans() {
    let body = "[inputs]\nrate = 0.07\n[let]\ntests = '1200 * rate / 12'\nlast = 'final(t)'\nbig = 9007199254740993\n\
                [simulation]\nstate = { t = 0 }\nupdate = ['t += 0.1']\nsteps = 1000";
    assert_spans(
        &site("id=c", body, ""),
        &[
            ("ceil(c.tests)", "7"),
            ("floor(c.last)", "100"),
            ("c.big", "9007199254740993"),
            ("1.005 digits=2", "1.01"),
            ("round(1.005, 2)", "1.01"),
            ("1.0049999999999 digits=2", "1.00"),
            ("-0.285 * 100 digits=0", "-29"),
        ],
    );
}

#[test]
fn a_constant_keeps_the_digits_that_its_language_keeps() {
    let body = "[let]\na = { file = 'a.rs', symbol = 'BASIS' }\nb = { file = 'a.py', symbol = 'MOST' }\nc = { file = 'a.js', symbol = 'N' }";
    let site = site("id=c", body, "");
    site.write("a.rs", "const BASIS: u64 = 0xcbf29ce484222325;").write("a.py", "MOST = 2 ** 63 - 1\n");
    assert_spans(
        site.write("a.js", "const N = 9007199254740993;"),
        &[
            ("c.a format=hex", "CBF29CE484222325"),
            ("c.b", "9223372036854775807"),
            ("c.c", "9007199254740992"),
        ],
    );
}

#[test]
fn a_variable_that_another_file_changes_is_refused() {
    let (python, script) = (("one/config.py", "SPEED = 100\n"), ("one/config.js", "let SPEED = 100;\n"));
    for ((file, code), other, change, is_changed) in [
        (python, "main.py", "from one import config\nconfig.SPEED *= 2\n", true),
        (python, "main.py", "from one.config import SPEED\nSPEED *= 2\n", false),
        (python, "tests/a.py", "config.SPEED = 1\n", false),
        (python, "two/main.py", "config.SPEED = 1\n", false),
        (script, "game.html", "<script>\nSPEED *= 2;\n</script>\n", true),
        (script, "main.js", "let SPEED = 1;\nSPEED *= 2;\n", false),
        (("a.c", "int SPEED = 100;\n"), "b.c", "extern int SPEED;\nvoid f() {\n  SPEED++;\n}\n", true),
        (("a.c", "static int SPEED = 100;\n"), "b.c", "void f() {\n  SPEED++;\n}\n", false),
    ] {
        let site = site("", &format!("[let]\nn = {{ file = '{file}', symbol = 'SPEED' }}"), "");
        site.write(file, code).write(other, change).write("two/config.py", "SPEED = 5\n");
        let expected = if is_changed { &["`SPEED` is changed", other][..] } else { &[] };
        site.exits(is_changed.into(), "check").says(expected);
    }
}

#[test]
fn a_variable_that_its_source_changes_is_refused() {
    for (file, code, is_changed) in [
        ("a.js", "let SPEED = 100; SPEED *= 2;", true),
        ("a.js", "let SPEED = 100;\nif (fast) SPEED = 200;", true),
        ("a.js", "function init() {\n  ++SPEED;\n}\nvar SPEED = 100;", true),
        ("a.js", "let SPEED = 100;\n[SPEED, size] = load();", true),
        ("a.js", "var SPEED = 100;\nwindow.SPEED += 1;", true),
        ("a.py", "SPEED = 100\nSPEED //= 2\n", true),
        ("a.py", "SPEED = 100\ndef f():\n    global SPEED\n    SPEED += 1\n", true),
        ("a.c", "int SPEED = 100;\nvoid f(void) {\n  SPEED <<= 1;\n}\n", true),
        (
            "a.js",
            "let SPEED = 100;\n// SPEED *= 2\nlog('SPEED = 3', SPEED == 1);\nship.SPEED = 2;\nMAX_SPEED = 4;\nall[SPEED] = 1;",
            false,
        ),
        ("a.js", "let SPEED = 100;\nfunction f(SPEED) {\n  SPEED *= 2;\n}", false),
        ("a.py", "SPEED = 100\ndef f(SPEED=2):\n    SPEED += 1\nf(SPEED=3)\n", false),
    ] {
        let site = site(
            "id=c",
            &format!("[let]\nn = {{ file = '{file}', symbol = 'SPEED' }}"),
            "It is `{calc} c.n`.",
        );
        site.write(file, code);
        if is_changed {
            site.fails("check").says(&["`SPEED` is changed"]);
            site.replace("content/a.md", "symbol = 'SPEED'", "after = 'SPEED = ', occurrence = 1");
        }
        site.built().shows("It is 100.");
    }
    let site = site("", "[let]\nn = { file = 'a.js', after = 'SPEED' }", "");
    site.write("a.js", "let SPEED = 100;\nSPEED *= 2;").fails("check").says(&["a.js:2: SPEED *= 2"]);
}
