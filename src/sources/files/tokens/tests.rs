use crate::base::cache::Cache;
use crate::base::text::{LineRange, Text};
use crate::sources::files::Source;

fn is_same_code(path: &str, old: &str, new: &str) -> bool {
    let hash = |code| {
        let source = Source::new(path, Text::new(path, code));
        source.tokens(&Cache::default()).hash(LineRange::new(1, source.text.line_count())).unwrap()
    };
    hash(old) == hash(new)
}

#[test]
fn comments_and_layout_without_meaning_make_no_difference() {
    for (path, old, new) in [
        (
            "a.js",
            "function f(a){return a+1;}",
            "/** Adds. */\nfunction f( a ) {\n\n\treturn a + 1; // One.\n}",
        ),
        ("a.js", "f(`a ${b}`)", "f(`a ${ b }`)"),
        ("a.ts", "const a: B = f(1)", "const a:B =\n  f( 1 /* one */ )"),
        ("a.rs", "fn f(){g(\"a\")}", "/// Calls.\nfn f() {\n    g(\n        \"a\"\n    )\n}"),
        (
            "a.py",
            "def f(a):\n  if a:\n    g(a,1)\n  h()",
            "def f(a):\n    if a:  # Set.\n        g(\n a, 1\n)\n\n    # Last.\n    h()",
        ),
        ("a.go", "func f(){\ng()\n}", "// F calls.\nfunc f() {\n\n\tg() // Once.\n}"),
        ("a.c", "int f(void){return 1;}", "int\nf (void)\n{\n  /* One. */\n  return 1;\n}"),
        ("A.java", "class A{int f(){return 1;}}", "class A {\n  /** One. */\n  int f() { return 1; }\n}"),
        ("a.rb", "def f\n  g(1,2)\nend", "# Calls.\ndef f\n    g(1, 2) # Twice.\nend"),
        (
            "a.html",
            "<p>\n<script>\nf(1);\n</script>",
            "<p>\n<!-- Now. -->\n<script>\n  // Go.\n  f( 1 );\n</script>",
        ),
        ("a.css", "a{color:red;}", "/* Links. */\na {\n  color: red;\n}"),
        ("a.kt", "fun f(a:Int)=a+1", "// Adds.\nfun f(a: Int) = a + 1"),
        ("a.sh", "if true; then\necho 'a b'\nfi", "# Says.\nif true; then\n\n  echo   'a b' # Aloud.\nfi"),
        ("a.yml", "a:\n  b: 1", "# Keys.\na:\n\n  b: 1"),
        ("a.sql", "SELECT a,b FROM t;", "-- Both.\nSELECT a, b\nFROM t;"),
    ] {
        assert!(is_same_code(path, old, new), "{path}: {new}");
    }
}

#[test]
fn layout_that_has_meaning_is_a_difference() {
    for (path, old, new) in [
        ("a.sh", "run a \\\n  --b", "run a \\\n  # Why.\n  --b"),
        ("a.sh", "rm a \\\n  b", "rm a \\ \n  b"),
        ("a.go", "// #define N 1\nimport \"C\"", "// #define N 2\nimport \"C\""),
        ("a.js", "f(\"a b\");", "f(\"a  b\");"),
        ("a.js", "f(\"http://a\");", "f(\"http://b\");"),
        ("a.js", "f(`a\n b`);", "f(`a\n  b`);"),
        ("a.js", "f(`a\nb`);", "f(`a\n\nb`);"),
        ("a.js", "f(`${a} ${b}`);", "f(`${a}  ${b}`);"),
        ("a.js", "f(/a b/);", "f(/a  b/);"),
        ("a.js", "function f() { return x }", "function f() { return\nx }"),
        ("a.js", "a + +b;", "a++\nb;"),
        ("a.js", "a();\nb();", "a();\n// b();"),
        ("a.jsx", "<p><b/> <i/></p>;", "<p><b/><i/></p>;"),
        ("a.jsx", "<p>a b</p>;", "<p>ab</p>;"),
        ("a.py", "if a:\n  b()\n  c()", "if a:\n  b()\nc()"),
        ("a.py", "f('\\n \\n')", "f('\\n  \\n')"),
        ("a.py", "x = (1,)", "x = (1)"),
        ("a.rs", "fn f() { g(' ') }", "fn f() { g('\t') }"),
        ("a.go", "//go:embed a\nvar s string", "//go:embed b\nvar s string"),
        ("a.c", "#define F(x) x\nint a;", "#define F (x) x\nint a;"),
        ("a.c", "#define A 1\nint a;", "#define A 1 int a;\n"),
        ("a.rb", "x = <<A\n a\nA", "x = <<A\n  a\nA"),
        ("a.rb", "f -1", "f - 1"),
        ("a.html", "<pre>a b</pre>", "<pre>a  b</pre>"),
        ("a.css", "a:hover{b:c}", "a :hover{b:c}"),
        ("a.sh", "a=1", "a =1"),
        ("a.sh", "a\nb", "a b"),
        ("a.sh", "cat <<A\na\nb\nA", "cat <<A\na\n\nb\nA"),
        ("a.kt", "val a = b - -c", "val a = b --c"),
        ("a.yml", "a:\n  b: 1", "a:\nb: 1"),
        ("a.yml", "a: |\n  x\n  y", "a: |\n  x\n  # z\n  y"),
        ("Makefile", "a:\n\tb", "a:\n  b"),
        ("a.txt", "a # b", "a # c"),
    ] {
        assert!(!is_same_code(path, old, new), "{path}: {new}");
    }
}

#[test]
fn code_is_found_again_only_on_lines_of_its_own() {
    let tokens = |code| Source::new("a.js", Text::new("a.js", code));
    let (old, new) = (tokens("a();\nf(1,2);\n"), tokens("b(); f(1,2);\n// Now.\nf(\n  1, 2\n);\n"));
    let code = old.tokens(&Cache::default()).hash(LineRange::new(2, 2)).unwrap();
    assert_eq!(new.tokens(&Cache::default()).places_of(code).collect::<Vec<_>>(), [LineRange::new(3, 5)]);
}
