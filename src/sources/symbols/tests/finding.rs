use crate::sources::symbols::{find, outline};

const CLASSES: &str = "\
class Clock:
    def tick(self): pass
    def run(self): pass
class Game:
    def run(self): pass
    def run(self, fast):
        pass
    def stop(self): pass
def stop(): pass
";

/// The symbol's lines, or the whole problem.
fn answer(path: &str, text: &str, query: &str) -> String {
    match find(path, outline(path, text).as_deref(), query) {
        Ok(symbol) => symbol.lines.to_string(),
        Err(problem) => {
            let lines = [&problem.message].into_iter().chain(&problem.detail).chain(&problem.hint);
            lines.cloned().collect::<Vec<_>>().join("\n")
        }
    }
}

fn in_classes(query: &str) -> String {
    answer("a.py", CLASSES, query)
}

#[test]
fn matches_whole_segments_from_the_right() {
    for query in ["tick", "Clock.tick", "Clock::tick", "Clock<T>::tick", "Clock.prototype.tick", "ｔｉｃｋ"]
    {
        assert_eq!(in_classes(query), "2", "{query}");
    }
    for query in ["ick", "lock.tick", "Game.tick", "", ".", "@", "@1"] {
        assert!(in_classes(query).contains("has no symbol"), "{query}");
    }
}

#[test]
fn prefers_a_full_name() {
    assert_eq!(in_classes("stop"), "9");
    assert_eq!(in_classes("Game.stop"), "8");
}

#[test]
fn prefers_a_definition_to_its_declaration() {
    let text = "struct A { void f(); };\nstruct B { void g(); };\nvoid A::f() {}\nstruct C { void g() {} };";
    assert_eq!(answer("a.cpp", text, "f"), "3");
    assert_eq!(answer("a.cpp", text, "f@1"), "1");
    assert!(answer("a.cpp", text, "g").contains("B.g  line 2 (declaration)\nC.g  line 4"));
}

#[test]
fn an_ambiguous_name_shows_what_to_write_for_each_candidate() {
    let expected = "\
`run` names 3 symbols in `a.py`
Clock.run   line 3
Game.run@1  line 5
Game.run@2  lines 6-7
write one of these in its place, such as `Clock.run`";
    assert_eq!(in_classes("run"), expected);
    assert_eq!(["Clock.run", "Game.run@1", "Game.run@2"].map(in_classes), ["3", "5", "6-7"]);
}

#[test]
fn a_long_list_of_candidates_is_cut_short() {
    assert!(answer("a.py", &"def f(): pass\n".repeat(100), "f").contains("f@12  line 12\nand 88 more\n"));
}

#[test]
fn takes_an_occurrence() {
    assert_eq!(["run@2", "run@３", "tick@1"].map(in_classes), ["5", "6-7", "2"]);
    for query in ["run@0", "run@4", "run@99999999999999999999999"] {
        assert!(in_classes(query).contains("the last is `run@3`\nClock.run "), "{query}");
    }
}

#[test]
fn a_miss_suggests_the_nearest_name() {
    for (query, meant) in [
        ("tikc", "tick"),
        ("clock", "Clock"),
        ("Clok.run", "Clock.run"),
        ("Timer.tick", "Clock.tick"),
        ("tick()", "tick"),
    ] {
        assert!(in_classes(query).ends_with(&format!("did you mean `{meant}`?")), "{}", in_classes(query));
    }
    assert!(in_classes("zzz").ends_with("it has `Clock`, `Game`, `stop`"));
}

#[test]
fn the_nearest_name_is_found_among_thousands() {
    let many: String = (0..2000).map(|number| format!("def step_{number}(): pass\n")).collect();
    assert!(answer("a.py", &(many + "def redraw(): pass"), "redarw").ends_with("did you mean `redraw`?"));
}

#[test]
fn other_languages_are_pointed_to_other_selectors() {
    for path in ["a.ex", "Makefile"] {
        assert!(answer(path, "def f; end", "f").ends_with(r#"`region=NAME` or `from="text" to="text"`"#));
    }
}
