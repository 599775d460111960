//! The write stage, the only one that changes the disk: the output folder, the pins and the cache.

pub mod compiled;
mod guard;
mod manifest;
mod new_site;
mod pins;
mod problem;
mod publish;
mod workspace;

pub use guard::real_path;
pub use new_site::create_site;
pub use pins::{finish_interrupted_pin, refuse_interrupted_pin, write_mends, write_pins};
use problem::unwritable;
pub use publish::publish;
pub use workspace::Workspace;
