use crate::driver::Site;

const CODE: &str = "class A {\n\trun() {\n\t\t// #region go\n\t\tgo(1);\n\n\t\tgo(2);\n\t\t// #endregion\n\t}\n\tend() {}\n}\n";

fn site(options: &str, body: &str) -> Site {
    let site = Site::with_chapter(&format!("# A\n\n```excerpt g.js {options}\n{body}```\n"));
    site.write("g.js", CODE);
    site
}

#[test]
fn each_selector_quotes_its_lines_under_their_own_numbers() {
    for (options, lines) in [
        ("", "1-10"),
        ("lines=9,2-4", "2-4,9"),
        ("lines=９-", "9-10"),
        ("Region=go", "4-6"),
        ("from=\"run(\" to=\"}\"", "2-8"),
        ("from=\"go(\"@2 to=\"}\"@2", "6-9"),
        ("symbol=A.end,run", "2-9"),
        ("symbol=run from=go(2)", "6-8"),
        ("region=go to=go(1)", "4"),
        ("from=end( to=\"{}\"", "9"),
    ] {
        assert_eq!(site(options, "").built().attributes("data-lines"), [lines], "{options}");
    }
}

#[test]
fn common_indentation_goes() {
    assert_eq!(site("lines=2,4-5,8", "").built().code(), "run() {\n\tgo(1);\n\n}");
}

#[test]
fn each_mistake_has_its_place_and_a_way_out() {
    for (options, expected) in [
        ("lines=9-11", &["a.md:3:23", "no line 11", "last line is 10"][..]),
        ("line=2", &["a.md:3:17", "did you mean `lines`"]),
        ("region=goo", &["did you mean `go`"]),
        ("from=go(", &["@1 is line 4: go(1);", "@2 is line 6: go(2);", "`@1`"]),
        ("from=\"go(3)\"", &["not in `g.js`", "nearest: line 4"]),
        ("from=end( to=run", &["after line 9"]),
        ("lines=1 region=go", &["after another selector"]),
        ("lines=1, 2", &["no spaces"]),
        ("from=“go”", &["typographic"]),
        ("lines=2-4 mark=9", &["outside this excerpt"]),
    ] {
        site(options, "").fails("build").says(expected);
    }
}

#[test]
fn notes_cover_a_line_or_several_and_hold_markdown() {
    let notes = "- `run()` .. `}`: Runs **twice**,\n  see [A](#a).\n\n  More.\n- `go(`@2：二度目。\n";
    site("", notes)
        .built()
        .has("<strong>twice</strong>")
        .shows("More.")
        .shows("二度目。")
        .lacks("@2")
        .lacks("：二");
}

#[test]
fn a_note_is_looked_for_inside_its_excerpt_alone() {
    site("lines=6", "- `go(`: One.\n").built();
    site("lines=6", "- `go(`: One.\n- `end`: Two.\n")
        .fails("build")
        .says(&["a.md:5:3", "`end` is not in this part"]);
}

#[test]
fn a_body_that_is_no_list_of_notes_is_an_error() {
    site("", "go(1);\n").fails("build").says(&["a.md:4:1", "list of notes"]);
    site("", "- No span.\n").fails("build").says(&["a.md:4:1", "code span"]);
}

#[test]
fn places_are_true_inside_lists_and_quotes() {
    let site = site("", "");
    site.write(
        "content/a.md",
        "1. Step\n\n   > ```excerpt g.js\n   > - `run`: a\n   > - `nope`: b\n   > ```\n",
    )
    .fails("build")
    .says(&["a.md:5:8"]);
}

#[test]
fn a_diff_is_computed_from_two_excerpts() {
    let site = Site::with_chapter(
        "```excerpt-diff\nbefore old.js symbol=f\nafter new.js symbol=f\n- `dt`: Scaled.\n```\n",
    );
    site.write("old.js", "function f() {\n  x += 2;\n}\n")
        .write("new.js", "{\n  function f() {\n    x += 120 * dt;\n  }\n}\n");
    site.built().shows("function f() { x += 2; x += 120 * dt; }").shows("Scaled.");
    site.passes("pin");
    site.replace("old.js", "2", "3").fails("check").says(&["excerpt-changed", "a.md:2:"]);
}

#[test]
fn files_saved_on_windows_give_the_same_page() {
    let (clean, windows) = (site("symbol=run", "- `go(1)`: One.\n"), Site::new());
    for name in ["kaisetsu.toml", "content/a.md", "g.js"] {
        windows.write(name, format!("\u{feff}{}", clean.read(name).replace('\n', "\r\n")));
    }
    assert_eq!(windows.built().html, clean.built().html);
}

#[test]
fn a_file_that_is_not_utf8_is_named_with_its_line() {
    site("", "")
        .write("g.js", b"a\n// \x91\xac\n")
        .fails("build")
        .says(&["a.md:3:", "g.js", "UTF-8", "line 2"]);
}

#[test]
fn a_file_whose_lines_end_with_cr_alone_is_refused_and_not_read_as_one_line() {
    for name in ["g.js", "content/a.md", "kaisetsu.toml"] {
        let site = site("", "");
        site.write(name, site.read(name).replace('\n', "\r")).fails("build").says(&[name, "CR alone"]);
    }
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_source_root_is_read_or_copied() {
    let site = Site::new();
    site.write("../private.txt", "secret");
    let absolute = site.path("../private.txt").canonicalize().unwrap();
    site.write(
        "content/a.md",
        format!(
            "```excerpt ../private.txt\n```\n```excerpt link\n```\n```excerpt {}\n```\n",
            absolute.display()
        ),
    );
    for link in ["link", "content/copied.txt"] {
        std::os::unix::fs::symlink(&absolute, site.path(link)).unwrap();
    }
    site.fails("build").says(&["a.md:1:", "a.md:3:", "a.md:5:", "copied.txt", "source_root"]).omits("secret");
}

#[test]
fn the_habits_of_other_tools_get_a_hint_in_our_spelling() {
    for (written, hint) in [
        ("g.js:1:3", "`g.js lines=1-3`"),
        ("g.js#L1-L3", "`g.js lines=1-3`"),
        ("g.js#L2", "`g.js lines=2`"),
        ("g.js from=hp@2", "`\"hp\"@2`"),
        ("g.js mark=hp@2", "`\"hp@2\"`"),
    ] {
        Site::with_chapter(&format!("```excerpt {written}\n```\n"))
            .write("g.js", "hp\nhp\nhp\n")
            .fails("check")
            .says(&[hint]);
    }
}

#[test]
fn an_empty_region_is_a_warning() {
    let site = Site::with_chapter("```excerpt g.js region=e\n```\n");
    site.write("g.js", "// ANCHOR: e\n// ANCHOR_END: e\n")
        .passes("check")
        .says(&["region-empty", "a.md:1:24"]);
}

#[test]
fn a_region_of_visual_basic_is_found() {
    let site = Site::with_chapter("# A\n\n```excerpt a.vb region=Helpers\n```\n");
    site.write(
        "a.vb",
        "Class A\n  #Region \"Helpers\"\n  Sub F()\n  End Sub\n  #End Region ' Helpers\nEnd Class\n",
    );
    assert_eq!(site.built().attributes("data-line"), ["3", "4"]);
}
