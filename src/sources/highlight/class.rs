//! Chooses the colour for a grammar's scope. Takes a scope such as `keyword.control.js`, and returns one of
//! the page's few CSS classes.

use std::sync::LazyLock;

use syntect::parsing::Scope;

/// A CSS class, as its index in `CLASS_NAMES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Keyword,
    String,
    Comment,
    Literal,
    Function,
    Type,
    Tag,
    Attribute,
    Escape,
    Inserted,
    Deleted,
    Heading,
    Cyan,
    Bold,
    /// A terminal's escape code, which the page leaves out.
    Hidden,
    /// Becomes a keyword where it is a word, such as `typeof`, and plain where it is a sign.
    Operator,
}

pub const CLASS_NAMES: [&str; 15] =
    ["k", "s", "c", "n", "f", "t", "g", "a", "e", "i", "d", "h", "v", "b", HIDDEN];
pub const HIDDEN: &str = "hidden";

/// What a scope does to the class of the text inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Inherit,
    Plain,
    Operator,
    Is(Class),
}

/// Each style with its scopes, separated by spaces. The longest one that is a prefix of a scope decides.
const STYLES: &[(Style, &str)] = &[
    (Style::Is(Class::Keyword), "keyword storage variable.language"),
    (Style::Operator, "keyword.operator storage.type.function.arrow"),
    (Style::Is(Class::String), "string storage.type.string markup.raw.inline markup.underline.link"),
    (Style::Is(Class::Comment), "comment punctuation.definition.comment markup.quote"),
    (Style::Is(Class::Literal), "constant support.constant keyword.other.unit storage.type.numeric"),
    (Style::Is(Class::Function), "entity.name.function variable.function support.function support.macro"),
    (Style::Is(Class::Type), "entity.name entity.other.inherited-class support.type support.class"),
    (Style::Is(Class::Type), "variable.type storage.type.go"),
    (Style::Is(Class::Tag), "entity.name.tag"),
    (
        Style::Is(Class::Attribute),
        "entity.other.attribute-name support.type.property-name variable.annotation",
    ),
    (Style::Is(Class::Attribute), "entity.name.tag.toml entity.name.tag.yaml meta.mapping.key.json"),
    (
        Style::Is(Class::Escape),
        "constant.character.escape constant.character.entity constant.other.placeholder",
    ),
    (Style::Is(Class::Escape), "string.regexp"),
    (Style::Is(Class::Inserted), "markup.inserted"),
    (Style::Is(Class::Deleted), "markup.deleted"),
    (Style::Is(Class::Heading), "markup.heading entity.name.section meta.diff.header meta.diff.range"),
    // Code inside a string is code again.
    (Style::Plain, "source meta.interpolation meta.template.expression"),
];

static PREFIXES: LazyLock<Vec<(Scope, Style)>> = LazyLock::new(|| {
    let named = STYLES.iter().flat_map(|&(style, names)| names.split(' ').map(move |name| (name, style)));
    let mut prefixes: Vec<_> =
        named.filter_map(|(name, style)| Some((Scope::new(name).ok()?, style))).collect();
    prefixes.sort_by_key(|(prefix, _)| std::cmp::Reverse(prefix.len()));
    prefixes
});

impl Style {
    pub fn of(scope: Scope) -> Self {
        PREFIXES
            .iter()
            .find(|(prefix, _)| prefix.is_prefix_of(scope))
            .map_or(Self::Inherit, |&(_, style)| style)
    }

    /// The class of text in this scope, given the class around it.
    pub fn over(self, outer: Option<Class>) -> Option<Class> {
        match (self, outer) {
            (Self::Inherit, _) | (_, Some(Class::Comment | Class::Escape)) => outer,
            // A quoted key stays a key.
            (Self::Is(Class::String), Some(Class::Attribute)) => outer,
            (Self::Operator, _) => outer.or(Some(Class::Operator)),
            (Self::Plain, _) => None,
            (Self::Is(class), _) => Some(class),
        }
    }
}
