//! The quoted files. Takes a path below `source_root`, and perhaps a revision. Returns that file's text, with
//! its symbols and regions.

mod conditions;
mod file;
mod folders;
mod history;
mod line_index;
mod liveness;
mod missing;
mod nesting;
mod notebook;
mod regions;
mod sources;
mod tokens;

pub use conditions::Condition;
pub use file::{Source, SourceId};
pub use folders::{FileChange, Folder, Unshown, Version, compare};
pub use history::Memory;
pub use line_index::Fingerprint;
pub use liveness::Liveness;
pub use regions::{Extent, Regions};
pub use sources::Sources;
pub use tokens::{CodeHash, Obeyed};
