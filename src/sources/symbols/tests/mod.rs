//! Tests of `outline` and `find`, a file per subject.

mod c_family;
mod c_macros;
mod comments;
mod finding;
mod go;
mod hostile;
mod javascript;
mod more_languages;
mod python;
mod rust;

use super::{Symbol, outline};
use crate::sources::languages::LANGUAGES;

/// Expects every symbol of the file, each as `Kind name lines`, then `= value`, `local` and `declaration`
/// where they apply.
#[track_caller]
fn assert_outline(path: &str, text: &str, expected: &[&str]) {
    let describe = |symbol: &Symbol| {
        let value = symbol.value.clone().map(|bytes| format!(" = {}", &text[bytes])).unwrap_or_default();
        let local = if symbol.is_local { " local" } else { "" };
        let declaration = if symbol.is_declaration { " declaration" } else { "" };
        format!("{:?} {} {}{value}{local}{declaration}", symbol.kind, symbol.name, symbol.lines)
    };
    let found: Vec<_> = outline(path, text).expect("an outline").iter().map(describe).collect();
    assert_eq!(found, expected, "in {path}:\n{text}");
}

#[test]
fn every_query_suits_its_grammar() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/symbols.md")).unwrap();
    for grammar in LANGUAGES.iter().filter_map(|facts| facts.grammar) {
        // Compiling panics, with the place in the query.
        for name in grammar.definitions().query.capture_names() {
            assert!(name.starts_with('_') || manual.contains(&format!("`@{name}`")), "@{name}");
        }
    }
}

#[test]
fn extensions_work_in_any_letter_case() {
    assert_outline("src/GAME.JS", "function f() {}", &["Function f 1"]);
    assert_outline("Index.Html", "<SCRIPT>function f() {}</SCRIPT>", &["Function f 1"]);
    assert_outline("MAIN.C", "int f() {}", &["Function f 1"]);
}

#[test]
fn an_empty_file_has_an_empty_outline() {
    for path in ["a.js", "a.html", "a.rs", "a.py"] {
        assert_outline(path, "", &[]);
    }
}

#[test]
fn depth_counts_enclosing_symbols() {
    let symbols = outline("a.rs", "mod m { trait T { fn f() {} } impl S { fn g() {} } }").unwrap();
    let depths: Vec<_> = symbols.iter().map(|symbol| (symbol.name.as_str(), symbol.depth)).collect();
    assert_eq!(depths, [("m", 0), ("m.T", 1), ("m.T.f", 2), ("m.S.g", 1)]);
}
