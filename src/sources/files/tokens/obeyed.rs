//! Tells the comments that a tool obeys from those that only people read. Takes a file's comments line by line,
//! and says which lines count as code.

/// Comments that are known by their very first signs.
const OPENINGS: [&str; 12] = [
    "#!",
    "# -*-",
    "{-#",
    "/*+",
    "!$",
    "//export ",
    "//line ",
    "/// <reference",
    "/// <amd",
    "/* global ",
    "#SBATCH",
    "#Requires",
];

/// How the text of such a comment starts, in the languages that the first item names, or else in any. `|` separates
/// the starts. Those with the shape of `go:embed`, `+goose` or `@Route` need no entry.
const STARTS: [(&str, &str); 6] = [
    (
        "",
        "eslint|prettier-|biome-ignore|deno-lint|deno-fmt|oxlint-|stylelint-|jshint|istanbul |c8 ignore|v8 ignore",
    ),
    (
        "",
        "@jsx|@flow|$Flow|__PURE__|__NO_SIDE|webpackChunk|webpackIgnore|webpackMode|webpackPre|sourceMappingURL",
    ),
    (
        "",
        "nolint|NOLINT|NOSONAR|nosec|noinspection|clang-format|IWYU |LCOV_|ReSharper |shellcheck |hadolint |yamllint |yaml-language-server:",
    ),
    (
        "Python Ruby",
        "type:|noqa|pylint:|pragma:|fmt:|mypy:|pyright:|ruff:|isort:|cython:|coding|encoding:|typed:|frozen_",
    ),
    (
        "C C++ JavaScript TypeScript",
        "fallthrough|fall through|falls through|FALLTHROUGH|FALLTHRU|Fall through",
    ),
    ("SQL Dockerfile", "name:|liquibase|changeset |rollback |syntax=|escape=|check="),
];

/// PHP's frameworks read the tags of a doc comment as the program runs. These tags only describe.
const DESCRIBING_TAGS: &str = "param return throws see link since author copyright license package version todo example deprecated inheritdoc";

pub struct Obeyed {
    language: &'static str,
    /// The latest line with a comment, and whether that comment had no text.
    latest: (usize, bool),
    open: Open,
}

/// What an earlier line of the same comment has begun.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Nothing,
    /// All the rest of the comment counts, as after Go's `// Output:`.
    Rest,
    /// A code block in a Rust doc comment. `is_test` is false for one of another language.
    Fence {
        is_test: bool,
    },
    /// A doctest that is indented instead.
    Indented,
    /// An annotation, with this many brackets still open.
    Brackets(usize),
}

impl Obeyed {
    pub fn new(language: &'static str) -> Self {
        Self { language, latest: (0, false), open: Open::Nothing }
    }

    /// `comment` is the part of a comment that stands on line `number`. Call this in the order of the file.
    pub fn is_obeyed(&mut self, number: usize, comment: &str) -> bool {
        let comment = comment.trim();
        let text =
            comment.trim_start_matches(|sign: char| sign.is_whitespace() || "/*#-;!<{%'".contains(sign));
        let (line, was_blank) = std::mem::replace(&mut self.latest, (number, text.is_empty()));
        // Go takes its expected output from the last comment of an example, and an empty line would end that.
        let open = if number <= line + 1 { self.open } else { Open::Nothing };
        let is_doc =
            self.language == "Rust" && (!comment.starts_with("//") || comment[2..].starts_with(['/', '!']));
        let fence = ["```", "~~~"].iter().find_map(|signs| text.strip_prefix(signs)).filter(|_| is_doc);
        let is_indented = is_doc && comment.get(3..).is_some_and(|rest| rest.starts_with("     "));
        let is_obeyed;
        (is_obeyed, self.open) = match (open, fence) {
            (Open::Fence { is_test }, Some(_)) => (is_test, Open::Nothing),
            (Open::Fence { is_test }, None) => (is_test, open),
            (Open::Rest, _) => (true, open),
            (Open::Brackets(depth), _) => (true, brackets(depth, text)),
            (_, Some(info)) => (is_doctest(info), Open::Fence { is_test: is_doctest(info) }),
            _ if is_indented && (was_blank || open == Open::Indented) => (true, Open::Indented),
            _ if self.opens_a_block(comment, text) => (true, Open::Rest),
            _ if self.is_annotation(text) => (true, brackets(0, text)),
            _ => (self.is_directive(comment, text), Open::Nothing),
        };
        is_obeyed
    }

    /// A Go example's output, a doctest's prompt, or the dependencies of a Python script.
    fn opens_a_block(&self, comment: &str, text: &str) -> bool {
        let is_output = || text.to_ascii_lowercase().trim_start_matches("unordered ").starts_with("output:");
        self.language == "Go" && is_output() || text.starts_with(">>> ") || comment == "# /// script"
    }

    /// `@Route` and `@ts-expect-error`, but not `@param` or `@TODO`.
    fn is_annotation(&self, text: &str) -> bool {
        let Some(rest) = text.strip_prefix('@') else { return false };
        let tag = rest.split(|letter: char| !letter.is_alphanumeric() && !"-_\\".contains(letter)).next();
        let tag = tag.unwrap_or_default();
        let is_capitalised = tag.starts_with(char::is_uppercase) && !["TODO", "FIXME", "NOTE"].contains(&tag);
        let is_read_by_php =
            self.language == "PHP" && !DESCRIBING_TAGS.split(' ').any(|it| it.eq_ignore_ascii_case(tag));
        !tag.is_empty() && (is_capitalised || tag.contains(['-', '_']) || is_read_by_php)
    }

    fn is_directive(&self, comment: &str, text: &str) -> bool {
        let is_lower = |text: &str| text.starts_with(|first: char| first.is_ascii_lowercase());
        let is_namespaced = text.split_once(':').is_some_and(|(tool, order)| {
            is_lower(tool)
                && tool.chars().all(|it| it.is_ascii_alphanumeric())
                && order.starts_with(|first: char| first.is_ascii_alphabetic())
        });
        let applies =
            |languages: &str| languages.is_empty() || languages.split(' ').any(|it| it == self.language);
        let mut starts =
            STARTS.iter().filter(|(languages, _)| applies(languages)).flat_map(|(_, it)| it.split('|'));
        is_namespaced
            || text.strip_prefix('+').is_some_and(is_lower)
            || self.language == "SQL" && comment.starts_with("/*!")
            || OPENINGS.iter().any(|opening| comment.starts_with(opening))
            || starts.any(|start| text.starts_with(start))
    }
}

fn brackets(depth: usize, text: &str) -> Open {
    match (depth + text.matches('(').count()).saturating_sub(text.matches(')').count()) {
        0 => Open::Nothing,
        depth => Open::Brackets(depth),
    }
}

/// Whether rustdoc takes a code block with these words after its fence for Rust.
fn is_doctest(info: &str) -> bool {
    const OF_TESTS: [&str; 7] =
        ["rust", "should_panic", "no_run", "compile_fail", "edition", "test_harness", "ignore"];
    let info = info.trim_start_matches(['`', '~']).trim();
    info.is_empty() || OF_TESTS.iter().any(|word| info.contains(word))
}
