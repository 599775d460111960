use super::assert_outline;
use super::c_family::assert_in_both;

#[test]
fn sees_through_macros_in_front_of_a_definition() {
    assert_in_both("API Handler install(Clock *c) {\n}", &["Function install 1-2"]);
    assert_in_both("local Ms CALL now(void) {\n}", &["Function now 1-2"]);
    assert_in_both("// Doc.\nDEPRECATED(\"why\")\nint old(void) {}", &["Function old 1-3"]);
    assert_in_both("API void (*on_tick)(int) = 0;", &["Constant on_tick 1 = 0"]);
    assert_in_both("API Ms MAX_DT = 50;", &["Constant MAX_DT 1 = 50"]);
}

#[test]
fn a_type_in_capitals_is_not_a_macro() {
    assert_in_both(
        "BOOL ready(void) {}\nconst DWORD MAX = 5;\nRESULT(int) now(void) {}",
        &["Function ready 1", "Constant MAX 2 = 5", "Function now 3"],
    );
}

#[test]
fn sees_through_macros_in_a_class() {
    let text = "\
class EXPORT NODISCARD Clock final : public Base {
  Q_OBJECT
public:
  template <class T>
  INLINE Clock(T t) : dt(0), last{1} {
  }
  int now() const LOCKED(mutex) {
  }
  NODISCARD operator Span<int>() const {}
  int dt GUARDED(mutex) = 3;
  INLINE ~Clock() {}
};
";
    let expected = [
        "Type Clock 1-12",
        "Method Clock.Clock 4-6",
        "Method Clock.now 7-8",
        "Method Clock.operator Span<int> 9",
        "Constant Clock.dt 10 = 3",
        "Method Clock.~Clock 11",
    ];
    assert_outline("a.h", text, &expected);
}

#[test]
fn a_macro_that_stands_apart_is_no_part_of_the_next_definition() {
    assert_in_both("REGISTER(clock)\n\nint f() {}", &["Function f 3"]);
    assert_in_both("REGISTER(clock)\n#define N 1\nint f() {}", &["Constant N 2 = 1", "Function f 3"]);
}

#[test]
fn an_enum_may_get_members_from_a_macro() {
    assert_in_both(
        "enum Key {\n  UP = BIT(1),\n  MORE(KEY)\n};",
        &["Type Key 1-4", "Constant Key.UP 2 = BIT(1)"],
    );
}

#[test]
fn a_body_may_hold_anything_and_keeps_its_constants() {
    let text = "void f() {\n  EACH(a, b) { TRY x y z; } // Trailing.\n  const int MAX = 1'000;\n  s = R\"x(}\")x\", '}';\n}\nint g;";
    assert_outline("a.cc", text, &["Function f 1-5", "Constant f.MAX 3 = 1'000 local", "Constant g 6"]);
}

#[test]
fn a_conditional_may_split_a_statement() {
    let text = "void f() {\n#ifdef A\n  if (a) {\n#else\n  if (b) {\n#endif\n  }\n}\nint g() {}";
    assert_in_both(text, &["Function f 1-8", "Function g 9"]);
}

#[test]
fn every_live_branch_has_its_definitions() {
    let text = "#if 0\nit's off {\n#elif A\nint f() {}\n#else // Not A.\nint f() {}\n#endif";
    assert_in_both(text, &["Function f 4", "Function f 6"]);
}

#[test]
fn comments_and_spaces_do_not_move_the_end_of_a_macro() {
    assert_in_both(
        "#define STEP(x) \\\n  a(x); /* Why,\n  at length. */ \\\n  b(x)\nint c;",
        &["Function STEP 1-4", "Constant c 5"],
    );
    assert_in_both(
        "#define EMPTY \n#define NOTHING(x) /* No. */\nint c;",
        &["Constant EMPTY 1", "Function NOTHING 2", "Constant c 3"],
    );
    assert_in_both("#define GLOB \"//*\" // Why.\nint c;", &["Constant GLOB 1 = \"//*\"", "Constant c 2"]);
}
