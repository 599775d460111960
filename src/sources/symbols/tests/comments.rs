use super::assert_outline;

/// Puts a function under `above` in each language with `//` comments, and expects its first line.
#[track_caller]
fn assert_starts_at(above: &str, first: usize) {
    let last = above.lines().count() + 1;
    let lines = crate::base::text::LineRange::new(first, last);
    for (path, function) in [
        ("a.js", "export function f() {}"),
        ("a.ts", "const f = () => {};"),
        ("a.rs", "fn f() {}"),
        ("a.go", "func f() {}"),
        ("a.c", "void f() {}"),
        ("a.cpp", "template <class T> void f() {}"),
    ] {
        assert_outline(path, &format!("{above}\n{function}\n"), &[&format!("Function f {lines}")]);
    }
}

#[test]
fn takes_the_comments_directly_above() {
    assert_starts_at("// One.\n/* Two\n\n   lines. */ /* More. */\n// Three.", 1);
}

#[test]
fn stops_at_a_blank_line() {
    assert_starts_at("// Licence.\n\n// Doc.", 3);
    assert_starts_at("// Section.\n \t", 3);
}

#[test]
fn leaves_a_trailing_comment_to_its_statement() {
    assert_starts_at("go(); // Trailing.", 2);
    assert_starts_at("go(); /* Trailing,\n and long. */\n// Doc.", 3);
    assert_starts_at("go(); // Trailing,\n      // and long.", 3);
}

#[test]
fn leaves_out_region_markers() {
    for marker in ["// ANCHOR: a", "// ANCHOR_END: a", "// #region a", "//#endregion", "/* #endregion */"] {
        assert_starts_at(marker, 2);
        assert_starts_at(&format!("{marker}\n// Doc."), 2);
    }
    assert_starts_at("// Of the region.\n// ANCHOR_END: a", 3);
    assert_starts_at("// Doc.\n// ANCHOR: a", 1);
    assert_starts_at("// region of memory to clear", 1);
    assert_outline("a.py", "# endregion\n#region b\ndef f(): pass", &["Function f 3"]);
}

#[test]
fn a_comment_goes_to_the_first_definition_of_a_statement() {
    let text = "// Of W.\nconst W = 1,\n  // Of H.\n  H = 2;\n// Of A.\nclass A { f() {} }";
    assert_outline("a.js", text, &["Constant W 1-2 = 1", "Constant H 3-4 = 2", "Type A 5-6", "Method A.f 6"]);
}
