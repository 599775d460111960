//! Kaisetsu builds walkthroughs of real source code that stay true.
//!
//! This library is the `kaisetsu` command and has no other interface. Its modules are floors, and each imports
//! only from those below it. `commands::pipeline` is the place to start reading.
//!
//! ```text
//! commands   What does the user run?
//! pages      What does the reader get?
//! checks     Is it still true?
//! figures    What is computed or drawn?
//! chapters   What did the author write?
//! sources    What does the quoted code say?
//! base       What do they all need?
//! ```

mod base;
mod chapters;
mod checks;
mod commands;
mod figures;
mod pages;
mod sources;

pub use commands::run;
