//! What a file of JavaScript does, as plain data: enough to tell which top-level statements a function needs.
//!
//! The facts ignore the order of statements and which branch is taken, so they say what *may* happen.
//! That can keep a statement which was not needed. It must never drop one that was.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Outline {
    pub units: Vec<Unit>,
    /// One for each function, and one for what each unit does while the file loads.
    pub bodies: Vec<Body>,
    /// The requests: the path in each `import` and `require`, and its offset.
    pub requests: Vec<(String, usize)>,
    /// The requests of `export * from`.
    pub stars: Vec<usize>,
    /// The top-level variables, functions and classes.
    pub declared: BTreeSet<String>,
    /// The top-level names that are declared more than once, with the offset of each declaration.
    pub redeclared: Vec<(String, Vec<usize>)>,
    /// The variables that the figure's `run` sets before it does anything else.
    pub presets: BTreeSet<String>,
}

/// The smallest piece that is kept or left out: a top-level statement, or one name of a `const a = 1, b = 2`.
#[derive(Default, Serialize, Deserialize)]
pub struct Unit {
    pub span: Range<usize>,
    /// What the build's summary calls it, which is the name that it defines. `None` if it defines nothing,
    /// and empty if it only imports or exports.
    pub label: Option<String>,
    /// The index in `Outline::bodies` of what it does while the file loads.
    pub body: usize,
    /// Every name in it, also inside its functions.
    pub mentions: BTreeSet<Name>,
    /// The properties that it adds to built-in objects: `clamp` for `Math.clamp = …`. An empty name stands
    /// for one that is not known until the code runs.
    pub patches: Vec<String>,
    /// It is there for what it does, and declares nothing.
    pub is_statement: bool,
    /// It has a `return` outside any function, so the units after it may not run.
    pub returns: bool,
}

/// Something that holds a value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Name {
    /// A top-level variable, or a global.
    Top(String),
    Local(usize),
    /// One export, or all of them.
    Export(Option<String>),
    /// The object or function that was assigned to `module.exports`.
    ExportsObject,
    /// Stands for the exports that are added in ways which name none, such as `Object.assign(exports, …)`.
    UnnamedExports,
    /// One export, or all of them, of another file. The number is the index of the request.
    Imported(usize, Option<String>),
    /// Any function that is stored under this property name, on any object.
    Property(String),
    /// A function, by the index of its body. The next four use the same index, for one of its parameters, all
    /// its arguments, its `this`, and what it returns.
    Function(usize),
    Parameter(usize, usize),
    Arguments(usize),
    This(usize),
    Returned(usize),
    /// Whatever any `throw` has thrown.
    Thrown,
    /// A new object that has no name.
    Fresh,
    /// No real variable. Code that we cannot read, such as a string given to `eval`, counts as setting it.
    /// Every function counts as needing it, so such code is always kept.
    Anything,
    /// No real variable. A `require` of this request that may or may not run, such as one inside an `if`,
    /// counts as setting it.
    Loaded(usize),
    /// No real variable. Code that uses this variable of `Outline::presets` counts as setting it.
    Used(String),
}

/// One place that a value may come from. After `a = b.c`, an origin of `a` is a part of `b`, so changing `a`
/// may change `b`. A number, string or boolean has no origin, since nothing can change it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin<N = Name> {
    pub name: N,
    pub link: Link,
    /// It is a property of `name`'s value, at any depth.
    pub is_part: bool,
    /// It is what calling `name` gives.
    pub is_result: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Link {
    /// The value is the origin itself: `a = b`.
    Same,
    /// The value holds the origin: `a = [b]`.
    Contains,
    /// It may be either: `a = f(b)`.
    Either,
}

impl<N> Origin<N> {
    pub fn of(name: N) -> Self {
        Self { name, link: Link::Same, is_part: false, is_result: false }
    }

    pub fn linked(self, link: Link) -> Self {
        Self { link, ..self }
    }

    /// The origin of a property of this value.
    pub fn part(self) -> Self {
        match self.link {
            Link::Same => Self { is_part: true, ..self },
            _ => self.linked(Link::Either),
        }
    }
}

/// What running a function, or loading a unit, may do.
#[derive(Default, Serialize, Deserialize)]
pub struct Body {
    pub parameters: usize,
    /// `name = value`
    pub assignments: Vec<(Name, Vec<Origin>)>,
    pub stores: Vec<Store>,
    pub calls: Vec<Call>,
    /// The top-level names that it reads or sets.
    pub uses: BTreeSet<String>,
    /// It was made by another function, so a call may change the variables that it captured.
    pub is_closure: bool,
}

/// `object.property = value`, `delete object.property` or `object.property++`
#[derive(Serialize, Deserialize)]
pub struct Store {
    pub object: Vec<Origin>,
    pub value: Vec<Origin>,
}

#[derive(Serialize, Deserialize)]
pub struct Call {
    pub callee: Vec<Origin>,
    /// The object whose method is called: `a` in `a.f()`.
    pub receiver: Vec<Origin>,
    pub arguments: Vec<Vec<Origin>>,
    /// The first argument goes to the first parameter, and so on. If not, as in `f(...list)`, any argument
    /// may go to any parameter.
    pub is_in_order: bool,
    pub native: Native,
}

/// What a call does if its callee is not written in the files that we read. It is judged by the callee's name.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Native {
    /// It does nothing that matters while the file loads, like `Math.max` and `setTimeout`.
    Nothing,
    /// It may call its callbacks, like `forEach`.
    Reads,
    /// It puts its arguments into its object, like `push`.
    ChangesReceiver,
    Anything,
}
