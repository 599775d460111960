//! The same text that is not the same code.

use crate::driver::Site;

fn pinned(file: &str, selector: &str, code: &str) -> Site {
    let site = Site::with_chapter(&format!("```excerpt {file} {selector}\n```\n"));
    site.write(file, code).passes("pin");
    site
}

const STEP: &str = "function step() {\n  begin();\n  vy += g;\n  y += vy;\n  end();\n}\n";

#[test]
fn text_that_changed_its_function_its_order_or_stopped_running_is_a_change() {
    let moved = STEP.replace("  vy += g;\n", "") + "function fall() {\n  vy += g;\n}\n";
    let swapped = STEP.replace("  vy += g;\n  y += vy;\n", "  y += vy;\n  vy += g;\n");
    for (selector, code, why) in [
        ("lines=3", moved.clone(), "is now in `fall`"),
        ("from=\"vy += g\" to=\"vy += g\"", moved, "is now in `fall`"),
        ("lines=3", STEP.replace("step", "leap"), "is now in `leap`"),
        ("lines=3", swapped.clone(), "another order"),
        ("lines=3,4", swapped, "another order"),
        ("lines=3", STEP.replace("  vy += g;\n", "  /*\n  vy += g;\n  */\n"), "no longer run"),
        ("lines=3", STEP.replace("  vy += g;\n", "  if (false) {\n    vy += g;\n  }\n"), "no longer run"),
        ("lines=3", STEP.replace("  vy += g;\n", "  return;\n  vy += g;\n"), "no longer run"),
        ("lines=1-6", format!("const old = `\n{STEP}`;\n"), "no longer run"),
    ] {
        let site = pinned("g.js", selector, STEP);
        site.write("g.js", &code).fails("pin").says(&["excerpt-changed", why]);
        site.passes("pin --accept");
        site.passes("check --strict");
    }
}

#[test]
fn a_line_that_left_or_entered_a_block_is_a_change_in_any_language() {
    let inside = "def go():\n    for x in xs:\n        add(x)\n        show()\n    done()\n";
    let outside = inside.replace("        show", "    show");
    for file in ["g.py", "g.nim"] {
        pinned(file, "lines=4", inside).write(file, &outside).fails("check").says(&["another block"]);
        pinned(file, "lines=4", &outside).write(file, inside).fails("check").says(&["another block"]);
    }
    let site = pinned("g.kt", "lines=3", "fun lava() {\n  burn()\n  hp -= 1\n}\n");
    site.write(
        "g.kt",
        "fun lava(dt: Int) {\n  burn()\n  hp -= dt\n}\nfun hunger() {\n  burn()\n  hp -= 1\n}\n",
    );
    site.fails("check").says(&["+ hp -= dt"]);
}

#[test]
fn edits_around_a_line_are_no_change() {
    for (code, line) in [
        (STEP.replace("step()", "step(dt)").replace("begin", "start"), "3"),
        (STEP.replace("  vy += g;\n", "  try {\n    vy += g;\n  } finally {}\n"), "4"),
        (STEP.replace("  begin();\n", &"  more();\n".repeat(40)), "42"),
        (format!("function other() {{\n  begin();\n  vy += g;\n  y += vy;\n}}\n{STEP}"), "8"),
    ] {
        let site = pinned("g.js", "lines=3", STEP);
        assert_eq!(site.write("g.js", code).built().attributes("data-lines"), [line]);
    }
}

#[test]
fn one_of_many_equal_lines_is_followed_by_its_rank_and_stops_when_that_is_in_doubt() {
    let beeps = |count| format!("function alarm() {{\n{}}}\n", "  beep();\n".repeat(count));
    let site = pinned("g.js", "lines=15", &beeps(30));
    assert_eq!(site.write("g.js", format!("\n{}", beeps(30))).built().attributes("data-lines"), ["16"]);
    site.write("g.js", beeps(31)).fails("check").says(&["excerpt-ambiguous"]);
}

#[test]
fn a_counted_selector_does_not_land_on_a_look_alike() {
    let function = |name: &str| format!("function {name}() {{\n  reset();\n}}\n");
    let site = pinned("g.js", "from=\"reset\"@2 to=}", &(function("a") + &function("b")));
    site.write("g.js", function("new") + &function("a") + &function("b")).passes("pin");
    assert_eq!(site.built().attributes("data-lines"), ["8-9"]);
    site.write("g.js", function("new") + &function("a") + &function("c")).fails("check");
}

#[test]
fn accepting_keeps_a_changed_function_one_function() {
    for file in ["g.js", "g.swift"] {
        let site = pinned(
            file,
            "lines=1-4",
            "function a() {\n  one();\n  two();\n}\n\nfunction b() {\n  three();\n}\n",
        );
        site.write(
            file,
            "function a() {\n  uno();\n  dos();\n}\n\nfunction b() {\n  three();\n  two();\n}\n",
        )
        .passes("pin --accept");
        assert_eq!(site.built().attributes("data-lines"), ["1-4"], "{file}");
    }
}

#[test]
fn a_mark_whose_line_was_deleted_does_not_slide_onto_another() {
    let site = pinned("g.js", "symbol=step mark=3", STEP);
    site.replace("g.js", "  vy += g;\n", "").fails("pin --accept").says(&["the mark `3` are gone"]);
    site.replace("content/a.md", "mark=3", "mark=2").passes("pin --accept");
}

#[test]
fn a_counted_value_may_change_but_may_not_land_on_a_look_alike() {
    let unit = |name: &str, speed: u8| format!("const {name} = {{\n  speed: {speed},\n}};\n");
    let calculator = "```calc\n[let]\nv = { file = \"g.js\", after = \"speed:\", occurrence = 2 }\n[outputs]\nx = \"v\"\n```\n";
    let site = Site::with_chapter(calculator);
    site.write("g.js", unit("player", 1) + &unit("enemy", 2)).passes("pin");
    site.write("g.js", unit("player", 1) + &unit("enemy", 77) + &unit("boss", 3)).built().shows("77");
    site.write("g.js", unit("boss", 3) + &unit("player", 1) + &unit("enemy", 2));
    for command in ["build", "pin", "check"] {
        site.fails(command).says(&["value-moved", "now number 3"]);
    }
    site.replace("content/a.md", "occurrence = 2", "occurrence = 3").passes("pin");
    site.passes("check --strict");
}

#[test]
fn a_section_and_a_branch_of_the_preprocessor_are_blocks() {
    let site = pinned("a.toml", "lines=3", "[deps]\nserde = 1\nrand = 1\n\n[dev]\nx = 1\n");
    site.write("a.toml", "[deps]\nnew = 1\nserde = 1\nrand = 1\n\n[dev]\nx = 1\n").passes("check");
    site.write("a.toml", "[deps]\nserde = 1\n\n[dev]\nrand = 1\nx = 1\n").fails("check");
    let site = pinned("a.c", "lines=2", "#ifdef WIN\nint n = 1;\n#else\nint n = 2;\n#endif\n");
    site.write("a.c", "#ifdef WIN\nint n = 2;\n#else\nint n = 1;\n#endif\n").fails("check");
}

#[test]
fn accepting_keeps_both_lines_when_the_first_now_equals_the_second() {
    let site = pinned("g.js", "lines=3-4", STEP);
    site.replace("g.js", "vy += g", "y += vy").passes("pin --accept");
    assert_eq!(site.built().attributes("data-lines"), ["3-4"]);
}
