use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::assert_outline;
use crate::sources::symbols::{find, name, outline};

#[test]
fn definitions_around_a_syntax_error_are_still_found() {
    assert_outline("a.js", "function a() {}\n)) ??\nfunction b() {}", &["Function a 1", "Function b 3"]);
    assert_outline("a.rs", "fn a() { let = ; }\nfn b() {}", &["Function a 1", "Function b 2"]);
}

#[test]
fn deep_nesting_overflows_no_stack_and_makes_no_endless_names() {
    let text = "function f() {".repeat(20_000) + &"}".repeat(20_000) + "\nfunction after() {}";
    let symbols = outline("a.js", &text).unwrap();
    assert!(symbols.iter().all(|symbol| symbol.name.len() <= name::LONGEST));
    assert_eq!(find("a.js", Some(&symbols), "after").unwrap().lines.first, 2);
}

#[test]
fn a_long_ambiguous_expression_overflows_no_stack() {
    let text = format!("int x = {}b;", "(a)*".repeat(40_000));
    assert_eq!(outline("a.cpp", &text).unwrap()[0].value, Some(8..text.len() - 1));
}

#[test]
fn text_that_would_take_too_long_or_too_much_memory_is_refused() {
    for text in ["/* ".repeat(8_000), "(".repeat(200_000)] {
        let problem = find("a.js", outline("a.js", &text).as_deref(), "f").unwrap_err();
        assert_eq!(problem.code, "symbol-unreadable");
    }
}

const PATHS: &[&str] = &["a.js", "a.ts", "a.tsx", "a.rs", "a.py", "a.go", "a.c", "a.cpp", "a.html"];
const PIECES: &str = "function |class |struct |enum |fn |def |func |const |int |impl |template|operator|\
    <script>|</script>|#define |#if |#else|#endif|#|@|a|速度|AB|R\"|(|)|{|}|[|]|<|>|=|=>|:|::|;|,|.|*|~|1|\
    \"|'|\\|//|/*|*/| |\n|\n";

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_ranges_inside_it(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..60),
    ) {
        let text = pieces.concat();
        for path in PATHS {
            for symbol in outline(path, &text).unwrap() {
                let lines = symbol.lines;
                prop_assert!(1 <= lines.first && lines.first <= lines.last && lines.last <= text.lines().count());
                prop_assert!(symbol.value.is_none_or(|bytes| text.get(bytes).is_some()));
            }
        }
    }
}
