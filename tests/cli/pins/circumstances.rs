//! The same code under another condition, or in another order.

use crate::driver::Site;

/// Pins the line that has `HERE`, makes one replacement, and returns the site.
fn edited(file: &str, code: &str, old: &str, new: &str) -> Site {
    let line = code.lines().position(|line| line.contains("HERE")).unwrap() + 1;
    let site = Site::with_chapter(&format!("```excerpt {file} lines={line}\n```\n"));
    site.write(file, code).passes("pin");
    site.replace(file, old, new);
    site
}

const BURN: &str = "function burn(p) {\n  if (p.dead) return;\n  if (p.y < 0) {\n    fall();\n  } else if (p.inLava &&\n      p.hp > 0) {\n// Ouch.\n    flash();\n    HERE();\n  }\n}\n";

#[test]
fn a_condition_that_changes_above_the_quoted_line_is_a_change() {
    let python = "def f(a):\n    for x in a:\n        if x is None:\n            continue\n        while x > 0:\n            HERE()\n";
    for (file, code, old, new, why) in [
        ("g.js", BURN, "(p.inLava", "(!p.inLava", "became `if (!p.inLava && p.hp > 0)`, at line 5"),
        ("g.js", BURN, "hp > 0", "hp <= 0", "`if (p.inLava && p.hp > 0)` became"),
        ("g.js", BURN, "&&", "||", "another condition"),
        ("g.js", BURN, "y < 0", "y >= 0", "`else of if (p.y < 0)` became"),
        ("g.js", BURN, "(p.dead)", "(!p.dead)", "line 2 was turned into `if (!p.dead)`"),
        ("g.py", python, "is None", "is not None", "line 3 was turned"),
        ("g.py", python, "x > 0", "x < 0", "`while x > 0` became"),
        ("g.rb", "def f\n  return if done\n  a\n  HERE\nend\n", "if", "unless", "line 2 was turned"),
        (
            "g.rs",
            "fn f() {\n    let a = if b {\n        HERE()\n    } else {\n        0\n    };\n}\n",
            "if b",
            "if !b",
            "another condition",
        ),
        (
            "g.c",
            "void f() {\n  if (a == 1)\n  {\n#ifdef X\n    x();\n#endif\n    HERE();\n  }\n}\n",
            "==",
            "!=",
            "another condition",
        ),
        ("g.c", "#ifdef FAST\nvoid f() {\n  HERE();\n}\n#endif\n", "ifdef", "ifndef", "`#ifdef FAST` became"),
        ("g.js", "const v = a\n  ? HERE()\n  : b();\n", "= a", "= !a", "line 1 was turned"),
        (
            "g.rs",
            "fn f() {\n    match a {\n        X if b > 0 => {\n            HERE();\n        }\n    }\n}\n",
            "b > 0",
            "b < 0",
            "became `X if b < 0 =>`, at line 3",
        ),
        ("g.sql", "SELECT CASE\n  WHEN b > 0 THEN\n    HERE\nEND;\n", ">", "<", "another condition"),
        ("g.kt", "fun f() {\n  if (a) {\n    HERE()\n  }\n}\n", "(a)", "(!a)", "another condition"),
        (
            "g.js",
            BURN,
            "    HERE();",
            "    if (p.hot) {\n      HERE();\n    }",
            "now stands under `if (p.hot)`, at line 9",
        ),
        (
            "g.js",
            BURN,
            "  if (p.y < 0)",
            "  if (p.flying) {\n  } else if (p.y < 0)",
            "under `else of if (p.flying)`",
        ),
        ("g.py", "def f():\n  HERE()\n", "  HERE", "  if a:\n    HERE", "now stands under `if a`"),
        ("g.py", "def f():\n  HERE()\n", "  HERE", "  for a in b:\n    HERE", "now stands under `for …`"),
        ("g.c", "int HERE;\n", "int HERE;\n", "#if A\nint HERE;\n#endif\n", "excerpt-changed"),
        ("g.js", "do {\n  HERE();\n} while (a < b);\n", "<", ">=", "became `do … while (a >= b)`, at line 3"),
        (
            "g.go",
            "func f() {\n\tswitch a {\n\tcase 1:\n\tcase 2:\n\t\tHERE()\n\t}\n}\n",
            "h a",
            "h b",
            "`switch a` became",
        ),
        ("g.py", "try:\n  a()\nexcept KeyError:\n  HERE()\n", "Key", "OS", "`except KeyError` became"),
        ("g.lua", "repeat\n  HERE()\nuntil done\n", "done", "not done", "`do … until done` became"),
        ("g.sh", "while [ -f a ]\ndo\n  HERE\ndone\n", "-f", "! -f", "another condition"),
        ("g.sh", "if [ -f a ]; then\n  HERE\nfi\n", "-f", "! -f", "another condition"),
    ] {
        let site = edited(file, code, old, new);
        site.fails("check").says(&["excerpt-changed", why]);
        site.passes("pin --accept");
        site.passes("check --strict --locked");
    }
}

#[test]
fn a_region_and_a_symbol_have_conditions_too() {
    let code = "if (DEBUG) {\n  // #region log\n  function log() {}\n  // #endregion\n}\n";
    for selector in ["region=log", "symbol=log", "from=function to=}"] {
        let site = Site::with_chapter(&format!("```excerpt g.js {selector}\n```\n"));
        site.write("g.js", code).passes("pin");
        site.replace("g.js", "(DEBUG", "(!DEBUG").fails("check").says(&["another condition"]);
    }
}

#[test]
fn layout_and_other_edits_around_a_condition_are_no_change() {
    for (old, new) in [
        ("(p.inLava &&\n      p.hp > 0) {", "( p.inLava /* hot */ &&\n p.hp>0 ) { // Burns."),
        ("if (p.dead) return;", "if (p.dead) {\n    return;\n  }"),
        ("if (p.dead) return;", "if (p.dead || p.gone) return;"),
        ("fall();", "if (!p.safe) fall();"),
    ] {
        edited("g.js", BURN, old, new).passes("check --strict");
    }
    let header = "#ifndef A_H\n#define A_H\nint HERE(void);\n#endif\n";
    edited("g.h", header, "A_H\n#define A_H", "B_H\n#define B_H").passes("check --strict");
}

#[test]
fn a_condition_may_be_wrapped_over_lines_and_joined_again() {
    let long = vec!["a(b, c)"; 15].join(" && ");
    for (file, [start, end], one, wrapped) in [
        (
            "g.js",
            ["function f() {\n  ", "\n    HERE();\n  }\n}\n"],
            "if (a && b) {",
            "if (\n    a &&\n    b\n  ) {",
        ),
        ("g.js", ["", "\n  HERE();\n}\n"], "if (has(a, b)) {", "if (\n  has(\n    a,\n    b,\n  )\n) {"),
        ("g.js", ["", "\n  HERE();\n}\n"], &format!("if ({long}) {{"), &format!("if (\n  {long}\n) {{")),
        ("g.py", ["def f():\n  ", "\n    HERE()\n"], "if a and b:", "if (\n    a\n    and b\n  ):"),
        ("g.rs", ["fn f() {\n  ", "\n    HERE();\n  }\n}\n"], "if a == b {", "if a\n    == b\n  {"),
    ] {
        for (old, new) in [(one, wrapped), (wrapped, one)] {
            edited(file, &format!("{start}{old}{end}"), old, new).passes("check --strict");
        }
    }
}

#[test]
fn a_pin_of_version_2_has_no_conditions_to_compare_even_after_a_build_has_added_to_its_lock() {
    let site = edited("g.js", "if (a) {\n  HERE();\n}\n", "", "");
    site.replace("kaisetsu.lock", ", conditions = [\"if (a)\"]", "").replace(
        "kaisetsu.lock",
        "n = 3",
        "n = 2",
    );
    site.write("content/b.md", "```excerpt g.js\n```\n").passes("build").says(&["Pinned 1 new"]);
    site.passes("check --strict --locked");
    site.passes("pin");
    site.replace("g.js", "(a)", "(!a)").fails("check").says(&["another condition"]);
}

/// `code` has `A` and `B` for two lines that change places.
fn swapped(file: &str, code: &str, a: &str, b: &str) -> Site {
    let (before, after) = (code.replace('A', a).replace('B', b), code.replace('A', b).replace('B', a));
    let site = edited(file, &before, "", "");
    site.write(file, after);
    site
}

#[test]
fn top_level_statements_that_change_places_are_a_change() {
    for (file, code, a, b) in [
        ("g.js", "A\nB\n", "app.use(HERE);", "app.use(routes);"),
        ("g.js", "A\nfunction f() {}\nB\n", "start();", "config.HERE = true;"),
        ("g.js", "A\nB\n", "const HERE = read();", "const b = read();"),
        ("g.js", "A\nB\n", "if (a) {\n  HERE();\n}", "reset();"),
        ("g.py", "x = 1\nA\nB\n", "HERE = x + 1", "x = 5"),
        ("g.py", "if __name__ == '__main__':\n    A\n    B\n", "load()", "HERE()"),
        ("g.html", "<p>\n<script>\nA\nB\n</script>\n", "HERE();", "draw();"),
        ("g.js", "A\nB\n", "import './HERE.js';", "import './b.js';"),
        ("g.kt", "fun f(a: Int) {\n  A\n  B\n}\n", "HERE()", "b()"),
        ("g.glsl", "void main() {\n  A\n  B\n}\n", "a += HERE;", "a *= 2.0;"),
        ("g.sh", "A\nB\n", "cd HERE", "rm -r out"),
    ] {
        let site = swapped(file, code, a, b);
        site.fails("check").says(&["excerpt-changed", "another order"]);
        site.passes("pin --accept");
    }
}

#[test]
fn definitions_imports_and_unrelated_values_may_change_places() {
    for (file, a, b) in [
        ("g.js", "HERE();", "function f() {\n  g();\n}"),
        ("g.js", "const HERE = 120;", "const GRAVITY = (9 + 1) * 180;"),
        ("g.js", "import HERE from 'a';", "import b from 'b';"),
        ("g.py", "HERE()", "class C:\n    x = f()"),
        ("g.rs", "const HERE: u8 = f();", "const C: u8 = g();"),
        ("g.css", "HERE { top: 0 }", "p { top: calc(1px) }"),
        ("g.kt", "fun a() {\n  HERE()\n}", "fun b() {\n  c()\n}"),
        ("g.sh", "HERE", "f() {\n  ls\n}"),
    ] {
        swapped(file, "A\nB\n", a, b).passes("check --strict");
    }
}
