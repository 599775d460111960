use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use syntect::parsing::{ParseState, ScopeStack, SyntaxSet, SyntaxSetBuilder};

use super::class::Style;
use super::regex::{Matcher, Regex};
use super::*;
use crate::limits::HIGHLIGHTED_LINE_BYTES;

const SAMPLES: &str = include_str!("../../tests/highlight/samples.md");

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

/// syntect's own set, with our mends.
static MENDED: LazyLock<SyntaxSet> = LazyLock::new(|| {
    let mut builder = SyntaxSetBuilder::new();
    for mut syntax in SyntaxSet::load_defaults_newlines().into_builder().syntaxes().iter().cloned() {
        syntax.contexts.iter_mut().for_each(|(name, context)| mend::mend(&syntax.name, name, context));
        builder.add(syntax);
    }
    builder.build()
});

/// The same classes, from syntect's own parser.
fn by_syntect(text: &str, language: Language) -> Highlights {
    let Some((grammars, name)) = language.grammar() else { return Highlights::default() };
    let set = if ["JavaScript", "HTML"].contains(&name) { &MENDED } else { &grammars.set };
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

#[track_caller]
fn assert_agrees_with_syntect(name: &str, text: &str, language: Language) {
    let [ours, theirs] = [highlight, by_syntect].map(|colour| marked(text, &colour(text, language)));
    for (index, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
        assert_eq!(ours, theirs, "line {} of {name} as {language:?}", index + 1);
    }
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

#[test]
fn colours_a_corpus_as_syntect_does() {
    let corpus = std::env::var("CORPUS").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/templates").into());
    let mut lines = 0;
    for entry in walkdir::WalkDir::new(corpus).sort_by_file_name() {
        let path = entry.unwrap().path().to_string_lossy().into_owned();
        if let Ok(text) = std::fs::read_to_string(&path) {
            assert_agrees_with_syntect(&path, &text, Language::of_file(&path, &text));
            lines += text.lines().count();
        }
    }
    assert!(lines > 0);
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
        let grammar = named(&word.to_uppercase()).grammar();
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
