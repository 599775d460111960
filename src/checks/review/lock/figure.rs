//! What the lock records of one calculator: the answers that its code and data gave.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FigurePin {
    pub chapter: String,
    /// Stays with the calculator, so that after a merge two versions of one pin are known as such.
    pub id: String,
    /// The `id=` that the author gave it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub calculator: String,
    /// The end of the paragraph that introduces it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub prose: String,
    /// A hash of all its questions.
    pub asked: String,
    /// A hash of all their answers, if there are too many for `answers` to have each.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub answered: String,
    pub answers: Vec<Answers>,
}

/// The answers of one entry of `[code]` or `[data]`. Values are JSON in strings, since TOML cannot hold all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answers {
    pub name: String,
    /// A hash of what the entry says, by which it is still known under another name.
    pub entry: String,
    /// The way to the part of the result that is read.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub part: String,
    /// Each list of arguments, which is `""` for data, with its answer. A large answer is `#`, a hash, and its start.
    pub given: Vec<[String; 2]>,
}
