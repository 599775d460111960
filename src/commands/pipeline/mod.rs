//! Takes a site through the stages. `build`, `check`, `pin` and the preview all call this.
//!
//! ```text
//! disk → load     → parse       → review → resolve → render → write → disk
//!        LoadedSite ParsedEdition Reviewed Site      Output
//! ```

mod draft;
mod pinning;
mod stages;

pub use pinning::Pinning;
pub use stages::{Pipeline, State, TracedChapter, open_site};
