use crate::driver::Site;

#[test]
fn input_past_a_limit_is_refused_briefly_and_by_name() {
    let quote = "```excerpt g.txt\n```\n";
    for (chapter, source, code) in [
        ("a".repeat((8 << 20) + 1), String::new(), "file-too-large"),
        (quote.into(), "\n".repeat(200_001), "file-too-large"),
        (quote.repeat(3), "\n".repeat(200_000), "excerpt-too-large"),
        (format!("---\ntitle: {}\n---\n", "a".repeat(1 << 16)), String::new(), "front-matter-invalid"),
        (">".repeat(50_000), String::new(), "nested-too-deep"),
        ("*a ".repeat(200) + &"b* ".repeat(200), String::new(), "nested-too-deep"),
        (
            "```excerpt-diff\nbefore g.txt\nafter g.txt\n```\n".into(),
            "a\n".repeat(5_001),
            "excerpt-too-large",
        ),
    ] {
        let said = Site::with_chapter(&chapter).write("g.txt", source).fails("build");
        assert!(said.says(&[code, "content/a.md"]).all.len() < 1_000, "{}", said.all);
    }
}

#[test]
fn maths_nested_to_its_limit_is_no_crash() {
    let site = Site::with_chapter(&format!("${} x$", "\\hat".repeat(499)));
    site.write("kaisetsu.toml", "math = true\n").passes("check");
    for unclosed in ["\\frac", "\\left("] {
        site.write("content/a.md", format!("${}$", unclosed.repeat(2_000 / unclosed.len())));
        site.fails("check").says(&["math-invalid"]);
    }
}

#[test]
fn a_minified_line_goes_plain_and_is_cut_short_in_messages() {
    let site = Site::with_chapter("```excerpt g.js\n```\n");
    site.write("g.js", "let a=1;".repeat(10_000)).passes("pin");
    site.passes("build").says(&["line-too-long", "g.js"]);
    site.page("a.html").lacks("class=\"k\"");
    let said = site.write("g.js", "let a=1;".repeat(5_000) + &"let b=2;".repeat(5_000)).fails("build");
    assert!(said.says(&["+ …", "a=1;let b=2;"]).all.len() < 2_000);
}

#[test]
fn a_place_far_along_a_line_has_its_true_column() {
    let said = Site::with_chapter(&format!("{}[x](b.md)", "速 ".repeat(5_000))).passes("check");
    assert!(said.says(&["a.md:1:10001"]).all.len() < 1_000);
}
