//! What one file of JavaScript does with names, as plain data.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::figures::runners::javascript::globals;

/// In a path, a key that is not known until the code runs.
pub const ANY_KEY: &str = "*";
/// The variable that holds an `export default` without a name of its own.
pub const DEFAULT: &str = "$default";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Outline {
    pub units: Vec<Unit>,
    pub requests: Vec<Request>,
    /// The top-level variables, functions and classes.
    pub declared: BTreeSet<String>,
    pub is_es_module: bool,
    pub is_common_js: bool,
    pub is_strict: bool,
    /// It may fire a user's event itself, as `button.click()` does.
    pub fires_events: bool,
    /// It has a getter, a setter or a `valueOf`, so merely to read an object may run code.
    pub has_getters: bool,
    /// One of those may change its own object.
    pub has_changing_getters: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub path: String,
    pub offset: usize,
    /// It is an `import`, so it loads before the file's own code runs.
    pub is_import: bool,
    /// Nothing is taken from it, so it is there for what it does.
    pub is_bare: bool,
}

/// A top-level statement, one name of a declaration, import or export, or one key of a literal object.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Unit {
    pub span: Range<usize>,
    pub form: Form,
    pub declares: Vec<String>,
    pub uses: Vec<Use>,
    /// Its keys that are units of their own.
    pub members: Vec<usize>,
    /// Text that takes the place of other text, such as a callback that never runs in a figure.
    pub replacements: Vec<(Range<usize>, Timing, String)>,
    /// The requests of each `require` that is sure to run when the unit does.
    pub loads: Vec<usize>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Form {
    #[default]
    Statement,
    /// One name of a declaration. Holds `let`, `const` or `var`.
    Variable(String),
    /// A declared function, with the place of its name.
    Function(Range<usize>),
    /// A class, enum or namespace.
    Declaration,
    /// What follows `export default`, if it has no name.
    Default,
    /// A key of a literal object, whose unit stands this many before it.
    Member(usize),
    /// A request, and one of its exports or all of them.
    Import(usize, Option<String>),
    /// The name of an export, and what it stands for.
    Export(String, Target),
    /// `export * from` this request.
    ExportAll(usize),
}

/// In an outline, file 0 is the file itself and the others are its requests, counted from 1. In a program,
/// they are indexes of its files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Variable {
    Top(usize, String),
    Global(String),
    /// The object of a file's exports.
    Exports(usize),
    /// The exports of a file that is not there.
    Missing,
    /// Whether a file has loaded. A `require` that may or may not run changes this.
    Loaded(usize),
    /// Stands for all variables, as `eval` or a `require` of a computed path reaches them.
    Anything,
    /// Stands for the properties of the global object, where that is handed over whole.
    AnyGlobal,
    /// Stands for all classes, as `object.constructor` reaches them.
    AnyClass,
}

impl Variable {
    pub fn is_built_in(&self) -> bool {
        matches!(self, Self::Global(name) if globals::is_built_in(name))
    }

    /// Whether it holds a value of its own, which all the code can share.
    pub fn is_real(&self) -> bool {
        matches!(self, Self::Top(..) | Self::Global(_) | Self::Exports(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Target {
    pub variable: Variable,
    pub path: Vec<String>,
}

impl Target {
    pub fn of(variable: Variable) -> Self {
        Self { variable, path: Vec::new() }
    }

    pub fn with(&self, key: &str) -> Self {
        match (&self.variable, &self.path[..]) {
            // `window.speed` is the global `speed`.
            (Variable::AnyGlobal, []) if globals::is_global_object(key) => self.clone(),
            (Variable::AnyGlobal, []) if key != ANY_KEY => Self::of(Variable::Global(key.into())),
            (variable, path) => Self { variable: variable.clone(), path: [path, &[key.into()]].concat() },
        }
    }

    pub fn is_on_built_in_prototype(&self) -> bool {
        self.variable.is_built_in() && self.path.iter().any(|key| key == "prototype")
    }

    pub fn is_namespace(&self) -> bool {
        matches!(&self.variable, Variable::Global(it) if globals::is_namespace(it) && self.path.is_empty())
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

#[derive(Clone, Serialize, Deserialize)]
pub struct Use {
    pub target: Target,
    pub how: How,
    pub site: Site,
}

/// Where some code stands, and when it runs.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    pub unit: usize,
    pub offset: usize,
    pub timing: Timing,
    /// It is in a function that the unit only defines, so it happens when something calls that.
    pub is_defined: bool,
    /// It is in a function that is handed to other code, which may keep it.
    pub is_handed: bool,
}

/// Code that is inside two of these has the one that is listed later.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Timing {
    #[default]
    Now,
    /// In the callback of a timer or of a listener.
    Later,
    /// When someone else calls an export, or a page's global function.
    Exposed,
    /// In a listener for a user's event.
    User,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum How {
    Set(Shape),
    /// It gets this target as a second name, as by `const b = a` or an import.
    Link(Target),
    /// It is tested with `typeof` or for truth, which does not look inside it.
    Test,
    /// It is an operand, so at most a plain value is taken from it.
    Read,
    Call,
    New,
    /// Anything else: it is an argument, a result, or a part of another value.
    Pass,
}

/// What is known of a value from the text that gives it. Those that are listed later can do more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Shape {
    /// A number, string or the like, which nothing can change.
    Plain,
    /// The value of another target, which has a `How::Link` to this one.
    Linked,
    /// A literal object with fixed keys and no getters. Each key has a `Set` of its own.
    Record,
    /// An array. Its items are set at `ANY_KEY`.
    List,
    /// A regular expression with `g`, which remembers where it last matched.
    Pattern,
    /// A function that does not use `this`.
    Function,
    /// A class, or a function that uses `this`.
    Method,
    Unknown,
}
