use super::assert_outline;

#[track_caller]
pub fn assert_in_both(text: &str, expected: &[&str]) {
    assert_outline("a.c", text, expected);
    assert_outline("a.cpp", text, expected);
}

#[test]
fn tells_functions_from_variables_through_any_declarator() {
    let text = "\
static const char **
name(void) {
  int local = 1;
}
int (*handler(int signal))(void);
int (*table[4])(int) = {0}, *other;
extern int count;
";
    let expected = [
        "Function name 1-4",
        "Function handler 5 declaration",
        "Constant table 6 = {0}",
        "Constant other 6",
        "Constant count 7 declaration",
    ];
    assert_in_both(text, &expected);
}

#[test]
fn finds_macros_with_their_values() {
    let text = "\
// Pixels.
#define G 1800 // Down.

#define DT (1000 / 60) /* ms */
#define URL \"a\"
#define FLAG
#define TWICE(x) \\
  ((x) * 2)

int a;
";
    let expected = [
        "Constant G 1-2 = 1800",
        "Constant DT 4 = (1000 / 60)",
        "Constant URL 5 = \"a\"",
        "Constant FLAG 6",
        "Function TWICE 7-8",
        "Constant a 10",
    ];
    assert_in_both(text, &expected);
}

#[test]
fn a_typedef_and_its_struct_are_one_symbol_when_they_share_a_name() {
    let text = "\
typedef struct Node Node;
// Doc.
typedef struct Clock {
} Clock;
// Doc.
typedef struct timer_s {
} timer;
typedef enum { LOW = 30 } Rate;
typedef void (*Callback)(int);
";
    let expected = [
        "Type Node 1 declaration",
        "Type Clock 2-4",
        "Type timer 5-7",
        "Type timer_s 5-7",
        "Type Rate 8",
        "Constant Rate.LOW 8 = 30",
        "Type Callback 9",
    ];
    assert_in_both(text, &expected);
}

#[test]
fn finds_members_inside_and_outside_their_class() {
    let text = "\
namespace game::time {
// Doc.
template <class T>
class Clock {
public:
  static constexpr int MAX = 50;
  Clock();
  ~Clock() {}
  virtual void stop() = 0;
  // Inner.
  struct Lap {};
};
template <class T>
template <class U>
const U &Clock<T>::as() const {}
using Ms = int;
}
";
    let expected = [
        "Module game.time 1-17",
        "Type game.time.Clock 2-12",
        "Constant game.time.Clock.MAX 6 = 50",
        "Method game.time.Clock.Clock 7 declaration",
        "Method game.time.Clock.~Clock 8",
        "Method game.time.Clock.stop 9 declaration",
        "Type game.time.Clock.Lap 10-11",
        "Method game.time.Clock.as 13-15",
        "Type game.time.Ms 16",
    ];
    assert_outline("a.hpp", text, &expected);
}

#[test]
fn finds_operators() {
    let text = "\
bool operator < (V a, V b) {}
V &V::operator+=(V b) {}
int V::operator()(int i) {}
V::operator bool() const {}
struct W { operator const char *() {} };
";
    let expected = [
        "Function operator< 1",
        "Method V.operator+= 2",
        "Method V.operator() 3",
        "Method V.operator bool 4",
        "Type W 5",
        "Method W.operator const char* 5",
    ];
    assert_outline("a.cc", text, &expected);
}
