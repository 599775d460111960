//! A grammar's scope in, such as `keyword.control.js`; one of the page's few CSS classes out.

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
}

pub const CLASS_NAMES: [&str; 12] = ["k", "s", "c", "n", "f", "t", "g", "a", "e", "i", "d", "h"];

/// What a scope does to the class of the text inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Inherit,
    Plain,
    Is(Class),
}

/// The longest prefix of a scope decides.
const STYLES: &[(Style, &str)] = &[
    (Style::Is(Class::Comment), "comment punctuation.definition.comment markup.quote"),
    (Style::Is(Class::String), "string markup.raw.inline markup.underline.link"),
    (Style::Is(Class::Escape), "constant.character.escape string.regexp constant.other.placeholder"),
    (Style::Is(Class::Literal), "constant support.constant"),
    (Style::Is(Class::Keyword), "keyword storage variable.language keyword.operator.word"),
    (Style::Is(Class::Function), "entity.name.function variable.function support.function support.macro"),
    (Style::Is(Class::Type), "entity.name entity.other.inherited-class support.type support.class"),
    (Style::Is(Class::Tag), "entity.name.tag"),
    (Style::Is(Class::Attribute), "entity.other.attribute-name support.type.property-name"),
    (Style::Is(Class::Inserted), "markup.inserted"),
    (Style::Is(Class::Deleted), "markup.deleted"),
    (Style::Is(Class::Heading), "markup.heading entity.name.section meta.diff.header meta.diff.range"),
    (Style::Plain, "source meta.interpolation meta.template.expression"),
    (Style::Inherit, "keyword.operator"),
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
            (Self::Plain, _) => None,
            (Self::Is(class), _) => Some(class),
        }
    }
}
