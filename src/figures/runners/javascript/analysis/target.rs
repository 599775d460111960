//! Names for values. A *target* is a variable with a path into its value, such as `CONFIG.speed`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::figures::runners::javascript::globals;

/// In a path, a key that is not known until the code runs.
pub const ANY_KEY: &str = "*";
/// Any item of an array. Unlike `ANY_KEY`, it matches no key of a literal object.
pub const ITEM: &str = "(item)";

/// In an outline, file 0 is the file itself and the others are its requests, counted from 1. In a program,
/// they are indexes of its files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Variable {
    Top(usize, String),
    Global(String),
    /// The object of a file's exports.
    Exports(usize),
    /// An object, by the unit of its code (if it has any), its shape, and the target at which it was stored.
    Made(usize, Shape, Arc<Target>),
    /// The prototype of this built-in class.
    Prototype(String),
    /// Whether a file has loaded. A `require` that may or may not run changes this.
    Loaded(usize),
    Window,
    /// Stands for all classes, as `object.constructor` reaches them.
    AnyClass,
    /// Stands for all variables, as `eval` or a `require` of a computed path reaches them.
    Anything,
    /// A value that is not followed: a local variable, a result, or the exports of a file that is not there.
    Unnamed,
}

/// What is known of an object from the text that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Shape {
    /// A literal object. Its keys are independent of each other.
    Record,
    /// An array. All its items are at `ANY_KEY`.
    List,
    /// A regular expression with `g`, which remembers where it last matched.
    Pattern,
    /// A built-in object that no method changes, such as any other regular expression.
    Constant,
    /// A function that does not use `this`. It stands for its own prototype too.
    Function,
    /// A class, or a function that uses `this`.
    Method,
    /// It stands for all that is inside it too.
    Unknown,
}

impl Variable {
    pub fn is_built_in(&self) -> bool {
        matches!(self, Self::Global(name) if globals::is_built_in(name) || name == "console")
            || matches!(self, Self::Prototype(_))
    }

    /// `None` for a variable that only holds objects, and is none itself.
    pub fn shape(&self) -> Option<Shape> {
        match self {
            Self::Made(_, shape, _) => Some(*shape),
            Self::Exports(_) | Self::Window => Some(Shape::Record),
            Self::AnyClass => Some(Shape::Function),
            Self::Loaded(_) | Self::Anything => Some(Shape::Unknown),
            _ => self.is_built_in().then_some(Shape::Record),
        }
    }

    /// Any key of it.
    pub fn inside(self) -> Target {
        Target::of(self).with(ANY_KEY)
    }

    /// The unit of its code, if it is a function or a class.
    pub fn body(&self) -> Option<usize> {
        if let Self::Made(body, Shape::Function | Shape::Method, _) = self { Some(*body) } else { None }
    }

    pub fn is_unknown(&self) -> bool {
        self.shape() == Some(Shape::Unknown)
    }

    pub fn is_function(&self) -> bool {
        matches!(self.shape(), Some(Shape::Function | Shape::Method))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Target {
    pub variable: Variable,
    pub path: Vec<String>,
}

pub const UNNAMED: Target = Target { variable: Variable::Unnamed, path: Vec::new() };

impl Target {
    pub fn of(variable: Variable) -> Self {
        Self { variable, path: Vec::new() }
    }

    pub fn top(name: &str) -> Self {
        Self::of(Variable::Top(0, name.into()))
    }

    /// A name that its file does not declare.
    pub fn global(name: &str) -> Self {
        Self::of(match name {
            "eval" => Variable::Anything,
            _ if globals::is_global_object(name) => Variable::Window,
            _ => Variable::Global(name.into()),
        })
    }

    pub fn with(&self, key: &str) -> Self {
        match (&self.variable, &self.path[..]) {
            // `window.speed` is the global `speed`.
            (Variable::Window, []) if key != ANY_KEY => Self::global(key),
            (variable, path) => Self { variable: variable.clone(), path: [path, &[key.into()]].concat() },
        }
    }

    /// The same value, by way of the variable in which its object was stored.
    pub fn named(&self) -> Self {
        let Variable::Made(.., holder) = &self.variable else { return self.clone() };
        self.path.iter().fold(holder.named(), |it, key| it.with(key))
    }

    /// Whether it is a built-in global, or the prototype of one.
    pub fn is_built_in(&self) -> bool {
        self.variable.is_built_in() && self.path.iter().all(|it| it == "prototype")
    }

    pub fn is_prototype(&self) -> bool {
        self.path.iter().any(|it| it == "prototype")
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.variable == other.variable && other.path.starts_with(&self.path)
    }

    /// The object that holds it, and its key there.
    pub fn split(&self) -> Option<(Self, &str)> {
        let (key, path) = self.path.split_last()?;
        Some((Self { variable: self.variable.clone(), path: path.into() }, key))
    }
}
