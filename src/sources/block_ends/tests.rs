use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// `«` marks the line on which the block starts, and `»` the one on which it must end.
#[track_caller]
fn assert_block(path: &str, marked: &str) {
    let line_of = |mark| marked[..marked.find(mark).unwrap()].matches('\n').count() + 1;
    let text = Text::new(path, &marked.replace(['«', '»'], ""));
    let found = last_line(path, &text, line_of('«'), &Cache::default()).map_err(|problem| problem.code);
    assert_eq!(found, Ok(line_of('»')), "{path}:\n{marked}");
}

#[test]
fn brackets_in_strings_and_comments_do_not_count() {
    assert_block("a.kt", "«fun go() {\n  say(\"}\") // }\n  if (a) {\n  }\n}»\nfun stop() {}\n");
    assert_block("a.js", "«it('works', () => {\nconst a = /[(]/, b = `\n}`;\n});»\nnext();\n");
    assert_block("a.lisp", "«(defun go (x)\n  ; )\n  (list x \")\"))»\n(defun stop ())\n");
    assert_block("a.unknown", "«proc go {\n  say \"}\" // }\n}»\nproc stop {}\n");
}

#[test]
fn a_heading_may_span_lines_before_its_brace() {
    assert_block("a.cs", "«void Go(int a,\n        int b)\n{\n    Run();\n}»\nvoid Stop() {}\n");
    assert_block("a.rs", "«fn go<T>(a: T)\nwhere\n    T: Copy,\n{\n    a;\n}»\nfn stop() {}\n");
    assert_block("a.c", "«do {\n  go();\n}\nwhile (a);»\nstop();\n");
    assert_block("a.c", "«if (a) {\n  go();\n}\nelse {\n}»\nstop();\n");
    assert_block("a.c", "if (a) {\n«} else {\n  go();\n}»\nstop();\n");
    assert_block("a.c", "«void go() {\n#if A\n  if (a) {\n#else\n  if (b) {\n#endif\n  }\n}»\nint x;\n");
}

#[test]
fn the_comment_of_the_next_block_is_left_out() {
    assert_block("A.java", "«void go() {\n}»\n\n/**\n * Stops.\n */\nvoid stop() {}\n");
    assert_block("a.cs", "«[Fact]\nA()\n: base()\n{\n}»\n/// Stops.\nvoid Stop() {}\n");
    assert_block("a.rb", "«class A\n  def go\n  end\nprivate\n  B = 1\nend»\n# C\n");
}

#[test]
fn a_word_closes_the_block_at_its_own_indentation() {
    assert_block("a.ex", "defmodule C do\n  «def go(x) do\n    if x do\n      x\n    end\n  end»\nend\n");
    assert_block("a.ex", "defmodule C do\n  «def go(x), do: x»\n  def stop, do: 1\nend\n");
    assert_block("a.rb", "«def go\n  a(<<~T)\nend\n  T\nrescue => e\n  b\nend»\ndef stop; end\n");
    assert_block("a.rb", "«def go\nend»\nend_time = 1\n");
    assert_block("a.rb", "case a\n«when 1\n  b»\nwhen 2\n  c\nend\n");
    assert_block("a.sh", "«for a in b\ndo\n  cat <<EOF\ndone\nEOF\ndone»\necho\n");
    assert_block("a.sh", "«case $a in\na) go ;;\nb) stop ;;\nesac»\necho\n");
    assert_block("a.lua", "«run(function()\n  go()\nend)»\nstop()\n");
    assert_block("a.vb", "«Sub Go()\n    Run()\nEnd Sub»\nSub Halt()\nEnd Sub\n");
    assert_block("a.pas", "«procedure Go;\nvar\n  a: integer;\nbegin\n  Run;\nend;»\nprocedure Halt;\n");
}

#[test]
fn a_body_need_not_be_indented() {
    assert_block("a.jl", "«module A\nfunction go()\n    1\nend\nend»\ngo()\n");
    assert_block("a.ex", "«def go do\nif a do\n1\nend\nend»\ndef stop do\nend\n");
}

#[test]
fn indentation_alone_holds_a_block() {
    assert_block(
        "a.py",
        "«def go(\n    a,\n):\n    b = '''\nc\n'''\n# d\n\n    return b»\n\n# e\ndef stop(): pass\n",
    );
    assert_block("a.py", "«@cache\ndef go():\n    pass»\nend = 1\n");
    assert_block("a.py", "«try:\n    a()\nexcept E:\n    b()»\ndone(1)\n");
    assert_block("a.yml", "«steps:\n- run: a (\n- run: |\n    b»\nnext: 1\n");
    assert_block("a.yml", "«- a:\n    b: 1»\n- c\n");
    assert_block("Makefile", "«all: a\n\tcc a»\n\n.PHONY: all\n");
    assert_block("a.hs", "«go :: Int -> Int\ngo 0 = 1\ngo n = n\n  where a = 1»\n\nstop = 1\n");
}

#[test]
fn statements_sections_and_elements_are_blocks() {
    assert_block("a.erl", "«go(0) ->\n    1;\ngo(N) ->\n    N.»\nstop() -> ok.\n");
    assert_block("a.sql", "«CREATE VIEW a AS\nSELECT b\nFROM c;»\nDROP TABLE d;\n");
    assert_block("a.toml", "«[a]\nb = [\n[1],\n]\n\nc = 1»\n\n# d\n[d]\n");
    assert_block("a.md", "«## A\n```sh\n# b\n```\n### C\nd»\n\n## E\n");
    assert_block("a.html", "«<div>\n<div>:(</div>\n</div>»\n<div></div>\n");
    assert_block("a.xml", "«<a\n  b='1'/>»\n<a></a>\n");
    assert_block("a.html", "<script>\n«function go() {\n}»\n</script>\n");
}

#[test]
fn a_block_that_never_ends_is_an_error() {
    for (path, code) in [("a.kt", "fun go() {\n  a\n"), ("a.ex", "def go do\na\n")] {
        let problem = last_line(path, &Text::new(path, code), 1, &Cache::default()).unwrap_err();
        assert_eq!(problem.code, "block-unclosed");
    }
}

#[test]
fn a_range_that_stops_at_an_inner_end_cuts_its_block() {
    let text = Text::new("a.rb", "# Goes.\ndef go\n  if a\n  end\n  b\nend\n\nstop\n");
    let cut = |first, last| cut_block("a.rb", &text, LineRange::new(first, last), &Cache::default());
    assert_eq!(cut(1, 4), Some(LineRange::new(2, 6)));
    assert_eq!([cut(1, 6), cut(3, 5), cut(2, 8)], [None; 3]);
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_block_of_any_text_ends_within_the_file(
        path in prop::sample::select(&["a.rb", "a.html", "a.md", "a.toml", "a"][..]),
        code in "a(end|do|#if|<a|</a>|/>|<<A|[ \n\n(){}\\[\\]\"#@A速]){0,30}",
    ) {
        let text = Text::new(path, &code);
        for first in 1..=text.line_count() {
            let last = last_line(path, &text, first, &Cache::default()).unwrap_or(first);
            prop_assert!((first..=text.line_count()).contains(&last));
        }
    }
}
