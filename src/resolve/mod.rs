//! The third stage. Parsed chapters in; a `Site` out.

mod site;

pub use site::{Edition, Entry, Page, Site, Target};
