use super::assert_outline;

#[test]
fn finds_functions_classes_and_constants() {
    let text = "\
GRAVITY: float = 9.8
W, H = 640, 480
half = lambda x: x / 2
type Pair[T] = tuple[T, T]
@dataclass
class Clock:
    # Seconds.
    max_dt = 0.05
    # Cached.
    @cached
    async def tick(self):
        dt = 1
        def inner(): pass
";
    let expected = [
        "Constant GRAVITY 1 = 9.8",
        "Constant W 2 = 640",
        "Constant H 2 = 480",
        "Function half 3",
        "Type Pair 4",
        "Type Clock 5-13",
        "Constant Clock.max_dt 7-8 = 0.05",
        "Method Clock.tick 9-13",
        "Function Clock.tick.inner 13 local",
    ];
    assert_outline("a.py", text, &expected);
}

#[test]
fn a_comment_goes_with_the_block_that_it_is_indented_to() {
    let text = "class A:\n    def f(self):\n        pass\n        # Of f.\n    # Of g.\n    def g(self):\n        pass\n    # Of A.\ndef h(): pass\n";
    assert_outline("a.py", text, &["Type A 1-7", "Method A.f 2-3", "Method A.g 5-7", "Function h 9"]);
}

#[test]
fn the_interpreter_and_encoding_lines_are_not_comments() {
    assert_outline("a.py", "#!/usr/bin/python3\n# coding: utf-8\ndef f(): pass", &["Function f 3"]);
    assert_outline(
        "a.py",
        "x = 1\n# Decoding: slow.\ndef f(): pass",
        &["Constant x 1 = 1", "Function f 2-3"],
    );
}

#[test]
fn a_stub_is_a_declaration() {
    assert_outline(
        "a.py",
        "@overload\ndef f(a: int): ...\ndef f(a): pass",
        &["Function f 1-2 declaration", "Function f 3"],
    );
}

#[test]
fn chained_names_share_their_lines_and_value() {
    assert_outline(
        "a.py",
        "# Doc.\nA = B = C = 3",
        &["Constant A 1-2 = 3", "Constant B 1-2 = 3", "Constant C 1-2 = 3"],
    );
}
