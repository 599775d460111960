//! Python and other programs in calculators. They do not run in the page: `kaisetsu compile` asks them every
//! question that a reader can, and keeps their answers with the site. A build and the page only look those up.
//!
//! ```text
//! entry, question    What a calculator names, and what it asks.
//! recording          The stored file. `tape` opens it, and `inputs` tells whether its sources have changed.
//! runner, pieces     Look an answer up, and cut the answers into scripts for the page.
//! recorder           Asks `python` or `command`, `twice`. Only `compile` has one.
//! ```

mod command;
mod entry;
mod inputs;
mod pieces;
mod python;
mod question;
mod recorder;
mod recording;
mod runner;
mod tape;
mod twice;

pub use entry::{Code, FOLDER, Wanted, is_python};
pub use question::{Question, View};
pub use recorder::Recorder;
pub use recording::is_recording;
pub use runner::Recorded;
pub use tape::Tape;
