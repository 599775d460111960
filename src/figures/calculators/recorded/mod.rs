//! Calculators that call recorded code. Takes a fence or a span before it is worked out, and makes sure that every
//! call which the page can make has an answer: in `compile` by recording it, and else by an error.
//!
//! ```text
//! entry       Reads an entry of `[code]` for Python or a command.
//! positions   Lists the positions of the controls.
//! cover       Says what to work out at each position.
//! survey      Does that, and gathers the calls.
//! ```

pub mod cover;
pub mod entry;
mod positions;
mod survey;
