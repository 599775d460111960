use super::assert_outline;

#[test]
fn methods_go_by_their_receiver() {
    let text = "package a\n// Tick ticks.\nfunc (c *Clock) Tick() {\n\tvar dt = 1\n}\nfunc (Stack[T]) Len() {}\nfunc (s *Stack[T]) Pop() {}\nfunc New() {}\n";
    assert_outline(
        "a.go",
        text,
        &["Method Clock.Tick 2-5", "Method Stack.Len 6", "Method Stack.Pop 7", "Function New 8"],
    );
}

#[test]
fn members_of_a_group_have_their_own_lines_comments_and_values() {
    let text = "\
package a
// Of the group.
const (
\tLow = iota // Trailing.
\t// Of High.
\tHigh
\t_
\tW, H = 640, 480
)
// Of Max.
const Max = 50
// Of the group.
var (
\tspeed = 3
)
// Of the group.
type (
\tMs = int
)
// Of Timer.
type Timer interface {
\tStart()
}
";
    let expected = [
        "Constant Low 4 = iota",
        "Constant High 5-6",
        "Constant W 8 = 640",
        "Constant H 8 = 480",
        "Constant Max 10-11 = 50",
        "Constant speed 14 = 3",
        "Type Ms 18",
        "Type Timer 20-23",
        "Method Timer.Start 22 declaration",
    ];
    assert_outline("a.go", text, &expected);
}
