//! What one file of JavaScript does with names, as plain data.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::target::Target;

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
    pub getters: Getters,
}

/// Whether there is a getter, a setter or a `valueOf`, so that merely to read an object may run code.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Getters {
    #[default]
    None,
    Some,
    /// One of them may change its own object.
    Changing,
}

/// The path in an `import` or a `require`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub path: String,
    pub offset: usize,
    /// It is an `import`, so it loads before the file's own code runs.
    pub is_import: bool,
    /// Nothing is taken from it, so it is there for what it does.
    pub is_bare: bool,
}

/// The smallest thing that is kept or left out: a top-level statement, one name of a declaration, import or
/// export, one key of a literal object, or the body of a function.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Unit {
    pub span: Range<usize>,
    pub form: Form,
    pub declares: Vec<String>,
    pub uses: Vec<Use>,
    /// The keys that are written in it, of any object.
    pub keys: BTreeSet<String>,
    /// The units inside it, and how far before it stands the unit that it is inside.
    pub parts: Vec<usize>,
    pub distance: usize,
    /// Text that takes the place of other text, such as a callback that never runs in a figure.
    pub replacements: Vec<(Range<usize>, Timing, String)>,
    /// The requests of each `require` that is sure to run when the unit does.
    pub loads: Vec<usize>,
}

impl Unit {
    pub fn may_freeze(&self) -> bool {
        ["freeze", "seal", "preventExtensions"].iter().any(|it| self.keys.contains(*it))
    }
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
    /// A key of a literal object.
    Member,
    /// The code of a function, or of a class's methods. It runs only when something calls it.
    Body,
    /// A request, and one of its exports or all of them.
    Import(usize, Option<String>),
    /// The name of an export, and what it stands for.
    Export(String, Target),
    /// `export * from` this request.
    ExportAll(usize),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Use {
    pub target: Target,
    pub how: How,
    pub site: Site,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum How {
    Set,
    /// Its value is stored at this other target, as by `const b = a` or an import.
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

/// Where some code stands, and when it runs.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Site {
    pub unit: usize,
    pub offset: usize,
    pub timing: Timing,
    /// It is in a function that is handed to other code, which may keep it.
    pub is_handed: bool,
    /// It is in a function that is stored or handed over, so it may run at any time.
    pub is_inner: bool,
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
