//! What `review = "code"` does not let pass, although it is only a comment or a space.

use crate::driver::Site;

/// `fence` is the rest of the excerpt after its path.
fn edited(file: &str, fence: &str, code: &str, (old, new): (&str, &str)) -> Site {
    let site = Site::with_chapter(&format!("```excerpt {file} {fence}\n```\n"));
    site.write("kaisetsu.toml", "review = \"code\"\n").write(file, code).passes("pin");
    site.replace(file, old, new);
    site
}

const DOCTEST: &str = "/// Doubles.\n///\n/// ```\n/// # use a::f;\n/// assert_eq!(f(2), 4);\n/// ```\n///\n/// ```text\n/// A sketch\n/// ```\n///\n///     f(7);\nfn f(n: u8) -> u8 { n * 2 }\n";
const EXAMPLE: &str = "package a\nfunc ExampleF() {\n\tF() // Prints.\n\t// Output:\n\t// one\n\t// two\n}\n";
const ROUTE: &str = "<?php\n/**\n * Lists.\n * @Route(\"/a\",\n *   name=\"list\")\n * @param int $n Count\n * @dataProvider rows\n */\nfunction f($n) {}\n";
const MIGRATION: &str = "-- The users.\n-- +goose Up\nCREATE TABLE a (b int);\n";

#[test]
fn what_a_tool_reads_is_code() {
    for (file, code, edit) in [
        ("a.glsl", "#define F(x) x\n", ("F(", "F (")),
        ("a.frag", "# define A (1)\n", ("A (", "A(")),
        ("a.ts", "// @ts-expect-error\nf(1);\ng();\n", ("// @ts-expect-error\n", "")),
        ("a.ts", "// @ts-ignore\nf(1);\ng();\n", ("// @ts-ignore\nf(1);\n", "f(1);\n// @ts-ignore\n")),
        ("a.js", "f(1);\n", (";", "; // eslint-disable-line")),
        ("a.html", "<script>\n/* global a */\nf(a);\n</script>\n", ("global a", "global b")),
        ("a.py", "f(1)  # type: ignore\n", ("ignore", "int")),
        ("a.go", EXAMPLE, ("two", "three")),
        ("a.rs", DOCTEST, ("4)", "5)")),
        ("a.rs", DOCTEST, ("```\n", "```should_panic\n")),
        ("a.rs", DOCTEST, ("f(7)", "f(8)")),
        ("a.sql", MIGRATION, ("Up", "Down")),
        ("a.php", ROUTE, ("/a", "/b")),
        ("a.php", ROUTE, ("\"list", "\"all")),
        ("a.php", ROUTE, ("rows", "cells")),
        ("Dockerfile", "# syntax=docker/dockerfile:1\nFROM a\n", (":1", ":2")),
    ] {
        edited(file, "", code, edit).fails("check").says(&["excerpt-changed"]);
    }
}

#[test]
fn the_prose_beside_it_is_not() {
    for (file, code, edit) in [
        ("a.glsl", "#define F(x) g(x)\n", ("g(x)", "g ( x )")),
        (
            "a.js",
            "/** @param {number} a */\nfunction f(a) {}\n",
            ("a */", "a Count. See https://a.example */"),
        ),
        ("a.go", EXAMPLE, ("Prints", "Says")),
        ("a.rs", DOCTEST, ("Doubles", "Twice")),
        ("a.rs", DOCTEST, ("A sketch", "A picture")),
        ("a.sql", MIGRATION, ("The users", "People")),
        ("a.php", ROUTE, ("Lists.", "Lists them\n * all.")),
        ("a.php", ROUTE, ("Count", "How many")),
    ] {
        edited(file, "", code, edit).passes("check --strict").says(&["excerpt-restyled"]);
    }
}

#[test]
fn a_comment_that_a_note_or_a_mark_points_at_may_only_be_wrapped_anew() {
    let code = "function f() {\n  // Safe, because\n  // we hold the lock.\n  g(); // Once only.\n  // Last.\n  h();\n}\n";
    for (fence, edit, passes) in [
        ("\n- `Safe`: Why.", ("hold", "dropped"), false),
        ("\n- `Safe`: Why.", ("  // we hold the lock.\n", ""), false),
        ("mark=Safe", ("hold", "dropped"), false),
        ("lines=1-7 mark=3", ("hold", "dropped"), false),
        ("\n- `Once`: Why.", ("only", "or twice"), false),
        ("\n- `Safe`: Why.", ("because\n  // we", "because we\n  //"), true),
        ("\n- `Safe`: Why.", ("Last", "Then"), true),
        ("\n- `g()`: Why.", ("only", "or twice"), true),
    ] {
        let site = edited("g.js", fence, code, edit);
        site.exits(i32::from(!passes), "check").says(&[if passes {
            "restyled"
        } else {
            "relies on the comment"
        }]);
    }
}
