//! The grammars that we wrote, in syntect's form: JavaScript, and the `"""` strings of Java and C#.
//!
//! syntect's JavaScript grammar follows the structure of the language as it was in 2017, and loses its way at a
//! class field or JSX. This one reads only tokens, so new syntax cannot derail it. All that it must know is whether
//! an operand has just ended: then `/` divides and `<` compares, and otherwise they start a regular expression or JSX.

use syntect::parsing::syntax_definition::{Context, ContextReference, MatchOperation, MatchPattern, Pattern};
use syntect::parsing::{Scope, SyntaxDefinition, SyntaxSet, SyntaxSetBuilder};

/// What a rule does after its match.
#[derive(Clone, Copy)]
pub enum Then {
    Stay,
    Enter(&'static str),
    Become(&'static str),
    Leave,
    /// No match: the rules of another context stand here.
    Include(&'static str),
}
use Then::{Become, Enter, Include, Leave, Stay};

/// A regular expression, its scope, and what happens next. A scope with a leading space is a list instead,
/// with one scope for each group.
type Rule = (&'static str, &'static str, Then);

/// Each context's name, the scope of its text, and its rules.
#[rustfmt::skip]
const CONTEXTS: &[(&str, &str, &[Rule])] = &[
    ("__start", "", &[("", "", Include("main"))]),
    ("main", "", &[
        ("", "", Include("comments")),
        (r"^#!.*", "comment", Stay),
        (r#"""#, "", Enter("double-quoted")),
        (r"'", "", Enter("single-quoted")),
        (r"`", "", Enter("template")),
        (r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*+\])++/[a-z]*", "string.regexp", OPERAND),
        // A `<` starts a JSX element, except in Flow's type parameters, `<T>(a)` and `<T: U>`.
        (r"<(?![A-Z]>\(|\w+\s*(?:,|:\s|=|extends\s))(?=[A-Za-z_$>])", "", Enter("jsx-name")),
        (r"(?:0[xXoObB][0-9a-fA-F_]+|(?:[0-9][0-9_]*(?:\.[0-9_]*)?|\.[0-9][0-9_]*)(?:[eE][-+]?[0-9_]+)?)n?", "constant", OPERAND),
        (r"\.\.\.|<<", "", Stay),
        (r"\.\s*(#?[\w$]++)(?=\s*\(|\s*=\s*(?:async\s+)?function\b)", " entity.name.function", OPERAND),
        (r"\.\s*#?[\w$]+", "", OPERAND),
        (r"(class|extends|new|instanceof)\s+(?!(?:extends|class|function|this|new)\b)([\w$]++)(?![.])", " keyword entity.name", OPERAND),
        (r"(?:true|false|null|undefined|NaN|Infinity)(?![\w$])", "constant", OPERAND),
        (r"(?:this|super|arguments)(?![\w$])", "keyword", OPERAND),
        (r"(?:if|while|for)(?=\s*(?:await\s*)?\()", "keyword", Enter("condition-start")),
        (r"(?:await|break|case|catch|class|const|continue|debugger|delete|do|else|export|extends|finally|function|import|in|instanceof|let|new|return|switch|throw|try|typeof|var|void|while|with|yield)(?![\w$:])|default(?![\w$])", "keyword", Stay),
        // These are also ordinary names.
        (r#"(?:as|async|from|get|of|set|static|using)(?=\s+(?!(?:in|of|instanceof)\b)[\w$#'"`\[{*])|(?:async|of)(?= \()"#, "keyword", Stay),
        (r"#?[\w$]++(?=\s*\(|\s*[=:]\s*(?:async\s+)?(?:function\b|(?:\([^()]*\)|[\w$]+)\s*=>))", "entity.name.function", OPERAND),
        (r"(?:[A-Z][a-z][\w$]*+|JSON|console|document|globalThis|window)(?=\.)", "entity.name", OPERAND),
        (r"#?[\w$]+|[)\]]|\+\+|--", "", OPERAND),
    ]),
    ("after-operand", "", &[
        ("", "", Include("comments")),
        (r"/|<+|(?=\S)", "", Leave),
    ]),
    // The `)` of `if (…)` does not end an operand, so a `/` after it starts a regular expression.
    ("condition-start", "", &[(r"await", "keyword", Stay), (r"\(", "", Become("condition"))]),
    ("condition", "", &[(r"\)", "", Leave), ("", "", Include("in-condition"))]),
    ("brackets", "", &[(r"\)", "", Become("after-operand")), ("", "", Include("in-condition"))]),
    ("in-condition", "", &[(r"\(", "", Enter("brackets")), ("", "", Include("main"))]),
    ("braces", "", &[(r"\}", "", Leave), (r"\{", "", Enter("braces")), ("", "", Include("main"))]),
    ("comments", "", &[(r"//.*", "comment", Stay), (r"/\*", "", Enter("block-comment"))]),
    ("block-comment", "comment", &[(r"\*/", "", Leave)]),
    ("escapes", "", &[(r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]+\}|.|\n)", "constant.character.escape", Stay)]),
    ("double-quoted", "string", &[(r#""|\n"#, "", Become("after-operand")), ("", "", Include("escapes"))]),
    ("single-quoted", "string", &[(r"'|\n", "", Become("after-operand")), ("", "", Include("escapes"))]),
    ("template", "string", &[
        (r"`", "", Become("after-operand")),
        (r"\$\{", "", Enter("interpolation")),
        ("", "", Include("escapes")),
    ]),
    ("interpolation", "meta.interpolation", &[("", "", Include("braces"))]),
    ("jsx-name", "", &[(r"[\w$.:-]*", "entity.name.tag", Become("jsx-attributes"))]),
    ("jsx-attributes", "", &[
        ("", "", Include("comments")),
        (r"/\s*>", "", Leave),
        (r">", "", Become("jsx-children")),
        (r"[\w$:-]+", "entity.other.attribute-name", Stay),
        (r#"""#, "", Enter("jsx-double-quoted")),
        (r"'", "", Enter("jsx-single-quoted")),
        (r"\{", "", Enter("braces")),
        // It was no tag after all.
        (r"[;()]", "", Leave),
    ]),
    ("jsx-double-quoted", "string", &[(r#"""#, "", Leave)]),
    ("jsx-single-quoted", "string", &[(r"'", "", Leave)]),
    ("jsx-children", "", &[
        (r"</\s*([\w$.:-]*)\s*>?", " entity.name.tag", Leave),
        (r"<", "", Enter("jsx-name")),
        (r"\{", "", Enter("braces")),
        (r"&#?\w+;", "constant.character.entity", Stay),
    ]),
    ("java-text-block", "string", &[(r#"""""#, "", Leave), ("", "", Include("escapes"))]),
    // It ends with as many quotes as it starts with.
    ("c-sharp-raw-string", "string", &[(r"\1", "", Leave)]),
];

const OPERAND: Then = Enter("after-operand");

/// A set with one grammar, named `JavaScript`, which holds all the contexts above.
pub fn set() -> SyntaxSet {
    let context = |&(name, scope, rules): &(&str, &str, &[Rule])| {
        let patterns = rules.iter().map(|&rule| pattern(rule)).collect();
        (name.to_owned(), Context { meta_scope: scopes(scope), patterns, ..Context::new(false) })
    };
    let mut builder = SyntaxSetBuilder::new();
    builder.add(SyntaxDefinition {
        name: "JavaScript".into(),
        file_extensions: Vec::new(),
        scope: Scope::default(),
        first_line_match: None,
        hidden: false,
        variables: Default::default(),
        contexts: CONTEXTS.iter().map(context).collect(),
    });
    builder.build()
}

/// Turns one of our rules into syntect's form. `mend` uses this too, for rules that lead to the contexts
/// above.
pub fn pattern((regex, scope, then): Rule) -> Pattern {
    let operation = match then {
        Include(name) => return Pattern::Include(reference(name)),
        Stay => MatchOperation::None,
        Enter(name) => MatchOperation::Push(vec![reference(name)]),
        Become(name) => MatchOperation::Set(vec![reference(name)]),
        Leave => MatchOperation::Pop,
    };
    let groups = scope.strip_prefix(' ').map(|groups| (1..).zip(groups.split(' ').map(scopes)).collect());
    let whole = if groups.is_some() { Vec::new() } else { scopes(scope) };
    Pattern::Match(MatchPattern::new(regex == r"\1", regex.into(), whole, groups, operation, None))
}

fn scopes(names: &str) -> Vec<Scope> {
    names.split_whitespace().filter_map(|name| Scope::new(name).ok()).collect()
}

/// A reference to a context by its name. syntect offers no constructor, so we go through serde.
fn reference(name: &str) -> ContextReference {
    serde_json::from_value(serde_json::json!({ "Named": name }))
        .expect("this version of syntect has that variant")
}
