use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use syntect::parsing::{ParseState, ScopeStack, SyntaxSet};

use super::class::Style;
use super::grammar::Grammars;
use super::regex::{Matcher, Regex};
use super::*;
use crate::base::limits::HIGHLIGHTED_LINE_BYTES;
use crate::base::text::Text;
use crate::sources::languages::{Facts, read_trees};

const SAMPLES: &str = include_str!("../../../tests/highlight/samples.md");

fn named(word: &str) -> Language {
    Language::named(word).unwrap_or_else(|| panic!("{word} is unknown"))
}

fn samples() -> impl Iterator<Item = (&'static str, &'static str)> {
    SAMPLES.split("```").skip(1).step_by(2).map(|fence| fence.split_once('\n').unwrap())
}

/// The text with each run written as `class‹text›`.
fn marked(text: &str, highlights: &Highlights) -> Vec<String> {
    let mark = |(index, line): (usize, &str)| {
        let (mut shown, mut at) = (String::new(), 0);
        for (run, class) in highlights.line(index + 1) {
            shown += &format!("{}{class}‹{}›", &line[at..run.start], &line[run.clone()]);
            at = run.end;
        }
        shown + &line[at..]
    };
    text.lines().enumerate().map(mark).collect()
}

fn coloured(word: &str, text: &str) -> Vec<String> {
    marked(text, &highlight(text, named(word)))
}

/// The grammars as they come, so that both sides apply the same rules.
fn unmended(name: &str) -> &'static Grammars {
    static OWN: LazyLock<Grammars> = LazyLock::new(|| Grammars::new(own::set(), None));
    static DEFAULT: LazyLock<Grammars> =
        LazyLock::new(|| Grammars::new(SyntaxSet::load_defaults_newlines(), None));
    static EXTRA: LazyLock<Grammars> =
        LazyLock::new(|| Grammars::new(two_face::syntax::extra_newlines(), None));
    match name {
        "JavaScript" => &OWN,
        "HTML" => &DEFAULT,
        _ => &EXTRA,
    }
}

/// The same classes, from syntect's own parser.
fn by_syntect(text: &str, name: &str) -> Highlights {
    let set = &unmended(name).set;
    let mut state = ParseState::new(set.find_syntax_by_name(name).unwrap());
    let (mut stack, mut runs) = (ScopeStack::new(), runs::Writer::default());
    let class =
        |stack: &ScopeStack| stack.scopes.iter().fold(None, |outer, &scope| Style::of(scope).over(outer));
    for line in text.lines() {
        runs.start_line(line);
        for (at, change) in state.parse_line(&format!("{line}\n"), set).unwrap() {
            runs.extend_to(at, class(&stack));
            stack.apply(&change).unwrap();
        }
        runs.extend_to(line.len(), class(&stack));
    }
    runs.finish()
}

/// Returns how many lines it compared: none of a text that has no grammar.
#[track_caller]
fn assert_agrees_with_syntect(name: &str, text: &str, language: Language) -> usize {
    let Some((_, grammar)) = language.grammar(text).filter(|_| !language.is_session()) else { return 0 };
    let ours = marked(text, &colour(text, unmended(grammar).start(grammar), false));
    let theirs = marked(text, &by_syntect(text, grammar));
    for (index, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
        assert_eq!(ours, theirs, "line {} of {name} as {language:?}", index + 1);
    }
    assert_eq!(ours.len(), theirs.len(), "{name}");
    ours.len()
}

#[test]
fn colours_every_sample_as_syntect_does_in_its_own_language_and_in_the_others() {
    assert_agrees_with_syntect("all samples", SAMPLES, named("markdown"));
    for language in samples().map(|(word, _)| named(word)).filter(|language| !language.is_session()) {
        for (word, text) in samples() {
            assert_agrees_with_syntect(word, text, language);
        }
    }
}

/// The path and text of each file below `$CORPUS`, or else below a folder of ours. `.ci/colours` sets it.
fn corpus(own_folder: &str) -> impl Iterator<Item = (String, String)> {
    let folder = std::env::var("CORPUS").unwrap_or(format!("{}/{own_folder}", env!("CARGO_MANIFEST_DIR")));
    walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_map(|entry| {
        let path = entry.unwrap().path().to_string_lossy().into_owned();
        let text = Text::new(&path, &std::fs::read_to_string(&path).ok()?).body.clone();
        Some((path, text))
    })
}

#[test]
fn colours_a_corpus_as_syntect_does() {
    let mut lines = 0;
    for (path, text) in corpus("templates") {
        lines += assert_agrees_with_syntect(&path, &text, Language::of_file(&path, &text));
    }
    println!("compared {lines} lines");
    assert!(lines > 0);
}

/// For each byte: `c` in a comment, `s` in a string or regular expression, and a space elsewhere.
fn by_tree_sitter(text: &str, root: tree_sitter::Node) -> Vec<u8> {
    let (mut kinds, mut nodes) = (vec![b' '; text.len()], vec![root]);
    while let Some(node) = nodes.pop() {
        match node.kind() {
            "comment" | "hash_bang_line" => kinds[node.byte_range()].fill(b'c'),
            "string" | "template_string" | "regex" | "html_character_reference" => {
                kinds[node.byte_range()].fill(b's')
            }
            "template_substitution" => kinds[node.byte_range()].fill(b' '),
            _ => {}
        }
        nodes.extend(node.children(&mut node.walk()));
    }
    kinds
}

#[test]
fn finds_the_strings_and_comments_of_javascript_where_tree_sitter_does() {
    let (mut files, mut lines, mut differences) = (0, 0, Vec::new());
    for (path, text) in corpus("static/js").filter(|(path, _)| Facts::of_path(path).name == "JavaScript") {
        let read = |trees: &[tree_sitter::Tree]| {
            Some(trees[0].root_node())
                .filter(|root| !root.has_error())
                .map(|root| by_tree_sitter(&text, root))
        };
        let Some(expected) = read_trees(Facts::of_path(&path), &text, read).flatten() else { continue };
        let (highlights, text) = (highlight(&text, named("js")), Text::new(&path, &text));
        let differs = |&number: &usize| {
            let line = text.line(number);
            let mut found = vec![b' '; line.len()];
            for (run, class) in highlights.line(number).filter(|(_, class)| "cse".contains(class)) {
                found[run].fill(if class == "c" { b'c' } else { b's' });
            }
            found != expected[text.line_span(number)]
        };
        let coloured = || (1..=text.line_count()).filter(|&it| text.line(it).len() <= HIGHLIGHTED_LINE_BYTES);
        differences.extend(coloured().find(differs).map(|number| format!("{path}:{number}")));
        (files, lines) = (files + 1, lines + coloured().count());
    }
    println!("compared {lines} lines in {files} files");
    assert!(files > 0 && differences.is_empty(), "{differences:#?}");
}

#[test]
fn knows_newer_syntax() {
    for (word, text, expected) in [
        (
            "js",
            "class A { glob = \"src/*.js\"; #n = 1 }",
            r#"k‹class› t‹A› { glob = s‹"src/*.js"›; #n = n‹1› }"#,
        ),
        ("js", "<A b='c' {...d}>it's {1}</A>; 2", "<g‹A› a‹b›=s‹'c'› {...d}>it's {n‹1›}</g‹A›>; n‹2›"),
        ("js", "a < b / 2 / c; if (a) /'/.go()", "a < b / n‹2› / c; k‹if› (a) e‹/'/›.f‹go›()"),
        ("js", "a?.default ?? `${{ b: `}` }}`", "a?.default ?? s‹`›${{ b: s‹`}`› }}s‹`›"),
        (
            "html",
            "<script>class A { b = '/*' }</script><p>",
            "<g‹script›>k‹class› t‹A› { b = s‹'/*'› }</g‹script›><g‹p›>",
        ),
        ("php", "echo 1;", "f‹echo› n‹1›;"),
        ("c", "a = 1'000; b = 'c';", "a = n‹1'000›; b = s‹'c'›;"),
    ] {
        assert_eq!(coloured(word, text), [expected]);
    }
    for (word, quotes) in [("java", r#"""""#), ("cs", r#"""""#), ("cs", r#""""""#)] {
        let lines = coloured(
            word,
            &format!("class A {{ String a = {quotes}\nit's \"b\" // c\n{quotes}; int d = 1; }}"),
        );
        assert_eq!(lines[1], r#"s‹it's "b" // c›"#, "{word}");
        assert!(lines[2].starts_with(&format!("s‹{quotes}›;")) && lines[2].contains("n‹1›"), "{lines:?}");
    }
}

#[test]
fn shows_the_colours_of_a_terminal_and_hides_its_codes() {
    let lines =
        coloured("text", "\x1b[1;32mok\nstill\x1b[39m!\x1b[0m \x1b[38;5;196ma\x1b[38;2;0;200;200mb\x1b[K");
    let expected = [
        "hidden‹[1;32m›i‹ok›",
        "i‹still›hidden‹[39m›b‹!›hidden‹[0m› hidden‹[38;5;196m›d‹a›hidden‹[38;2;0;200;200m›v‹b›hidden‹[K›",
    ];
    assert_eq!(lines.iter().map(|line| line.replace(ESCAPE, "")).collect::<Vec<_>>(), expected);
}

#[test]
fn gives_each_kind_of_text_its_class() {
    let cases = [
        (
            "js",
            r#"const a = go(1, "x\n") + /b/; // c"#,
            r#"k‹const› a = f‹go›(n‹1›, s‹"x›e‹\n›s‹"›) + e‹/b/›; c‹// c›"#,
        ),
        ("js", "`a${b}`", "s‹`a›${b}s‹`›"),
        ("js", "for (type in types) x => 1;", "k‹for› (type k‹in› types) x => n‹1›;"),
        (
            "html",
            r#"<p id="a"><script>let b</script>"#,
            r#"<g‹p› a‹id›=s‹"a"›><g‹script›>k‹let› b</g‹script›>"#,
        ),
        ("js", "export class A extends B {}", "k‹export› k‹class› t‹A› k‹extends› t‹B› {}"),
        ("js", "export async function f() {}", "k‹export› k‹async› k‹function› f‹f›() {}"),
        ("js", "[1_000.5, 2n]", "[n‹1_000.5›, n‹2n›]"),
        ("rust", "struct Step(Vec<u8>);", "k‹struct› t‹Step›(t‹Vec›<k‹u8›>);"),
        ("json", r#"{"a": "b"}"#, r#"{a‹"a"›: s‹"b"›}"#),
        ("toml", "a = true", "a‹a› = n‹true›"),
        ("yaml", "a: 1", "a‹a›: n‹1›"),
        ("diff", "-old", "d‹-old›"),
        ("diff", "+new", "i‹+new›"),
        ("md", "# Title", "h‹# Title›"),
        ("text", "let a = 1;", "let a = 1;"),
    ];
    for (word, text, expected) in cases {
        assert_eq!(coloured(word, text), [expected]);
    }
}

#[test]
fn colours_the_commands_of_a_session_and_not_their_output() {
    let session = "$ ls \\\n  'a'\nit's # here\n$ ls";
    assert_eq!(coloured("console", session), ["$ f‹ls› \\", "  s‹'a'›", "it's # here", "$ f‹ls›"]);
}

#[test]
fn knows_a_grammar_for_every_word_in_any_case() {
    for word in Language::words() {
        let grammar = named(&word.to_uppercase()).grammar("");
        assert!(grammar.is_none_or(|(grammars, name)| grammars.start(name).is_some()), "{word}");
    }
    assert_eq!(Language::named("javascrpit"), None);
}

#[test]
fn knows_a_file_by_its_name_or_first_line() {
    let cases = [
        ("a.b/Game.HTML", "", "html"),
        ("docker/Dockerfile", "", "dockerfile"),
        ("CMakeLists.txt", "", "cmake"),
        ("Cargo.lock", "", "toml"),
        ("bin/run", "#!/usr/bin/env python3\n", "python"),
        ("bin/run", "#!/usr/bin/env node\n", "js"),
        ("notes.txt", "", "text"),
        ("速度", "速度", "text"),
    ];
    for (path, text, word) in cases {
        assert_eq!(Language::of_file(path, text), named(word), "{path}");
    }
}

#[test]
fn leaves_a_long_line_plain_but_follows_what_it_opens() {
    let longest = format!("//{}", "a".repeat(HIGHLIGHTED_LINE_BYTES - 2));
    assert_eq!(coloured("js", &longest), [format!("c‹{longest}›")]);
    let long = format!("{} /*", "go(1);".repeat(HIGHLIGHTED_LINE_BYTES));
    assert_eq!(coloured("js", &format!("{long}\nin */ 1")), [&long, "c‹in */› n‹1›"]);
}

#[test]
fn gives_up_on_a_line_that_takes_too_much_work_and_goes_on() {
    // The grammar looks for an e-mail address from each of these letters to the last.
    let hard = format!("`code` {}", "a".repeat(HIGHLIGHTED_LINE_BYTES - 10));
    let lines = coloured("md", &format!("{hard}\n\n# Title"));
    assert_eq!(lines, [&hard, "", "h‹# Title›"]);
}

#[test]
fn gets_past_a_line_on_which_the_grammar_loops() {
    assert_eq!(coloured("scala", "a:s@/\n1"), ["a:s@/", "n‹1›"]);
}

#[test]
fn survives_deep_nesting() {
    for (word, _) in samples() {
        let text = "({[<a \"${".repeat(300);
        assert_eq!(coloured(word, &text).len(), 1);
    }
}

#[test]
fn has_no_runs_outside_the_text() {
    let highlights = highlight("1", named("js"));
    assert_eq!([0, 1, 2].map(|number| highlights.line(number).count()), [0, 1, 0]);
}

fn expressions() -> impl Strategy<Value = String> {
    let atoms = r"a b s é . \s \w \W \b \B ^ $ \z \n [ab] [^a] [[:alpha:]] \x61 \1 (?i) (?<=a|bs) (?<!\w)";
    let atom = prop::sample::select(atoms.split(' ').collect::<Vec<_>>()).prop_map(String::from);
    atom.prop_recursive(4, 24, 3, |inner| {
        let opening = prop::sample::select(&["(", "(?:", "(?>", "(?=", "(?!", "(?i:", "(?x: "][..]);
        let count =
            prop::sample::select(&["?", "*", "+", "??", "*?", "+?", "++", "{2}", "{,2}", "{1,2}?"][..]);
        prop_oneof![
            prop::collection::vec(inner.clone(), 2..4).prop_map(|parts| parts.concat()),
            (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("{a}|{b}")),
            (opening, inner.clone()).prop_map(|(opening, body)| format!("{opening}{body})")),
            (inner, count).prop_map(|(body, count)| format!("{body}{count}")),
        ]
    })
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn matches_as_oniguruma_does(source in expressions(), line in "[aabbsA é]{0,8}\n") {
        let Ok(oniguruma) = onig::Regex::new(&source) else { return Ok(()) };
        let (regex, mut matcher) = (Regex::new(&source), Matcher::new(usize::MAX));
        for at in (0..=line.len()).filter(|&at| line.is_char_boundary(at) && !regex.needs_search()) {
            let mut region = onig::Region::new();
            let end = oniguruma.match_with_options(&line, at, onig::SearchOptions::SEARCH_OPTION_NONE, Some(&mut region));
            let found = matcher.match_at(&regex, &line, at).unwrap();
            prop_assert_eq!(found, end.map(|length| at..at + length));
            for number in (1..region.len()).filter(|_| end.is_some()) {
                prop_assert_eq!(matcher.groups.get(number), region.pos(number).map(|(start, end)| start..end));
            }
        }
    }
}
