//! Excerpts by `symbol=`.

use crate::driver::Site;

fn quoting(file: &str, text: &str, selector: &str) -> Site {
    let site = Site::with_chapter(&format!("# A\n\n```excerpt {file} {selector}\n```\n"));
    site.write(file, text);
    site
}

#[track_caller]
fn assert_lines(site: &Site, lines: &str) {
    assert_eq!(site.built().attributes("data-lines"), [lines]);
}

#[test]
fn quotes_a_method_with_its_comment_in_every_language() {
    let sources = [
        ("a.js", "class Clock {\n  // One step.\n  tick() {\n  }\n}\n"),
        ("a.html", "<script>class Clock {\n  // One step.\n  tick() {\n  }\n}</script>\n"),
        ("a.ts", "class Clock {\n  @bound\n  tick(): void {\n  }\n}\n"),
        ("a.rs", "impl Clock {\n    /// One step.\n    fn tick(&self) {\n    }\n}\n"),
        ("a.py", "class Clock:\n    @cached\n    def tick(self):\n        pass\n"),
        ("a.go", "package a\n// One step.\nfunc (c *Clock) tick() {\n}\n"),
        ("a.cpp", "struct Clock { void tick(); };\n// One step.\nvoid Clock::tick() {\n}\n"),
    ];
    for (file, text) in sources {
        assert_lines(&quoting(file, text, "symbol=Clock::tick"), "2-4");
    }
}

#[test]
fn quotes_several_symbols_with_a_gap() {
    let text = "#define MAX_DT 50\nint other;\nvoid tick(void) {\n}\n";
    assert_lines(&quoting("a.c", text, "symbol=tick,MAX_DT"), "1,3-4");
}

#[test]
fn a_source_saved_on_windows_gives_the_same_code() {
    let text = "\u{feff}// 一歩。\r\n#define 速度 \\\r\n\t3\r\nint other;\r\n";
    let site = quoting("A.C", text, "symbol=速度");
    assert_eq!(site.built().code(), "// 一歩。\n#define 速度 \\\n\t3");
}

#[test]
fn each_listed_choice_can_be_written_as_shown() {
    let text = "struct A {\n  operator bool() {}\n  operator bool() const {}\n  bool operator==(A) {}\n};\n";
    let site = quoting("a.cpp", text, "symbol=\"operator bool\"");
    site.fails("check").says(&["a.md:3:", "\"A.operator bool@1\"  line 2", "\"A.operator bool@2\"  line 3"]);
    assert_lines(&quoting("a.cpp", text, "symbol=\"A.operator bool@2\""), "3");
    assert_lines(&quoting("a.cpp", text, "symbol=A::operator=="), "4");
}

#[test]
fn a_renamed_symbol_stops_the_build_and_is_suggested() {
    let site = quoting("a.js", "function drawFrame() {}\n", "symbol=drawFrame");
    assert_lines(&site, "1");
    site.replace("a.js", "drawFrame", "redrawFrame");
    site.fails("build").says(&["a.md:3:", "no symbol `drawFrame`", "did you mean `redrawFrame`?"]);
}

#[test]
fn another_language_is_pointed_to_the_other_selectors() {
    quoting("a.ex", "def tick do\nend\n", "symbol=tick")
        .fails("check")
        .says(&["a.md:3:", "region=", "from=", "to="]);
}
