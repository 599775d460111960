//! The rows of the table. The highlighter knows some 150 further languages by its grammars' own lists; a row
//! here overrules those lists, and is found without loading any grammar.

use super::Blocks::{EndedBy, Equations, Headings, Keys, Sections, Tags};
use super::Layout::{Exact, Free, Indented, Lines};
use super::{Blocks, Facts, Grammar, Layout, Numbers, grammars as g};

pub static PLAIN_TEXT: Facts =
    row("Plain Text", "txt log", "text plain plaintext none nohighlight no-highlight output ansi", "", Exact);
/// Shell commands after prompts, among their output.
pub static SESSION: Facts =
    row("Shell session", "sh-session", "console shell-session shellsession terminal", "", Exact);
pub static SHELL: Facts =
    row("Shell", "sh bash zsh ksh", "shell shellscript", "#", Lines).coloured_as("Bourne Again Shell (bash)");

// A row is: name, extensions, other words for a fence, signs of a line comment, layout.
#[rustfmt::skip]
pub static LANGUAGES: &[&Facts] = &[
    &PLAIN_TEXT,
    &SESSION,
    &SHELL,
    &row("Assembly", "asm nasm", "assembly x86asm", ";", Lines).coloured_as("x86_64 Assembly"),
    &row("Batch File", "bat cmd", "batch dos", "::", Exact),
    &row("C", "c", "", "//", Free).parsed(&g::C, Numbers::C),
    &row("C#", "cs csx", "c# csharp", "//", Free).parsed(&g::C_SHARP, Numbers::C_SHARP),
    // A `.h` file may hold C or C++, and the C++ grammar reads both.
    &row("C++", "cpp c++ cc cxx h hh hpp hxx h++ inl ipp tpp ino cu cuh", "cuda arduino", "//", Free)
        .parsed(&g::CPP, Numbers::C),
    &row("Clojure", "clj cljc cljs edn", "", ";", Free),
    &row("CSS", "css", "", "", Free),
    &row("Dart", "dart", "", "//", Free),
    &row("Diff", "diff patch", "", "", Exact),
    &row("Dockerfile", "dockerfile containerfile", "docker", "#", Lines),
    &row("Elixir", "ex exs", "elixir", "#", Lines),
    &row("Elm", "elm", "", "--", Indented).with(Equations),
    &row("Erlang", "erl hrl", "erlang", "%", Free).with(EndedBy('.')),
    &row("F#", "fs fsi fsx", "f# fsharp", "//", Indented),
    &row("GDScript", "gd", "gdscript", "#", Indented)
        .coloured_as("GDScript (Godot Engine)").parsed(&g::GDSCRIPT, Numbers::GDSCRIPT),
    &row("GLSL", "glsl vert frag", "", "//", Lines),
    &row("Go", "go", "golang", "//", Lines).parsed(&g::GO, Numbers::GO),
    &row("Graphviz", "dot gv", "graphviz", "//", Free).coloured_as("Graphviz (DOT)"),
    &row("Handlebars", "hbs handlebars", "", "", Exact).coloured_as("HTML").with(Tags),
    &row("Haskell", "hs", "haskell", "--", Indented).with(Equations),
    // The grammar and the numbers are those of its scripts.
    &row("HTML", "html htm xhtml", "", "//", Exact).parsed(&g::JAVASCRIPT, Numbers::JAVASCRIPT).with(Tags),
    &row("INI", "ini cfg", "", "; #", Exact).with(Sections),
    &row("Java", "java", "", "//", Free).parsed(&g::JAVA, Numbers::JAVA),
    &row("JavaScript", "js mjs cjs jsx", "javascript node", "//", Lines).parsed(&g::JAVASCRIPT, Numbers::JAVASCRIPT),
    &row("Jinja", "tera njk", "nunjucks", "", Exact).coloured_as("HTML (Jinja2)").with(Tags),
    &row("JSON", "json jsonc json5", "", "//", Free),
    &row("JSON Lines", "jsonl ndjson", "", "", Lines).coloured_as("JSON"),
    &row("Julia", "jl", "julia", "#", Lines),
    &row("Kotlin", "kt kts", "kotlin", "//", Lines),
    &row("Lisp", "lisp el scm", "scheme elisp", ";", Free),
    &row("Lua", "lua", "", "--", Free).parsed(&g::LUA, Numbers::LUA),
    &row("Makefile", "makefile gnumakefile mk", "make", "#", Exact),
    &row("Markdown", "md markdown mdx", "", "", Exact).with(Headings),
    &row("Mermaid", "mmd mermaid", "", "%%", Indented).coloured_as("Plain Text"),
    &row("Nim", "nim", "", "#", Indented),
    &row("Objective-C", "", "objc objectivec", "//", Lines),
    &row("OCaml", "ml mli", "ocaml", "", Free),
    &row("PHP", "php phtml", "", "// #", Free).parsed(&g::PHP, Numbers::PHP),
    &row("PowerShell", "ps1 psm1", "powershell pwsh", "#", Lines),
    &row("Python", "py pyi pyw ipynb", "python python3 py3", "#", Indented).parsed(&g::PYTHON, Numbers::PYTHON),
    &row("R", "r", "", "#", Lines),
    &row("Regular Expression", "", "regex regexp", "", Exact),
    &row("Ruby", "rb rake gemspec rakefile gemfile", "ruby", "#", Lines).parsed(&g::RUBY, Numbers::RUBY),
    &row("Rust", "rs", "rust", "//", Free).parsed(&g::RUST, Numbers::RUST),
    &row("Scala", "scala", "", "//", Indented),
    &row("SQL", "sql", "mysql postgresql sqlite", "--", Free).with(EndedBy(';')),
    &row("Swift", "swift", "", "//", Lines),
    &row("TOML", "toml", "", "#", Lines).with(Sections),
    &row("TSX", "tsx", "", "//", Lines).coloured_as("TypeScriptReact").parsed(&g::TSX, Numbers::JAVASCRIPT),
    &row("TypeScript", "ts mts cts", "typescript", "//", Lines).parsed(&g::TYPESCRIPT, Numbers::JAVASCRIPT),
    &row("XML", "xml svg", "", "", Exact).with(Tags),
    &row("YAML", "yaml yml", "", "#", Indented).with(Keys),
    &row("Zig", "zig", "", "//", Free),
];

const fn row(
    name: &'static str,
    extensions: &'static str,
    aliases: &'static str,
    line_comments: &'static str,
    layout: Layout,
) -> Facts {
    let (colours, grammar, blocks, numbers) = (name, None, Blocks::Nested, Numbers::UNKNOWN);
    Facts { name, colours, extensions, aliases, grammar, line_comments, layout, blocks, numbers }
}

impl Facts {
    const fn coloured_as(self, colours: &'static str) -> Self {
        Self { colours, ..self }
    }

    const fn parsed(self, grammar: &'static Grammar, numbers: Numbers) -> Self {
        Self { grammar: Some(grammar), numbers, ..self }
    }

    const fn with(self, blocks: Blocks) -> Self {
        Self { blocks, ..self }
    }
}
