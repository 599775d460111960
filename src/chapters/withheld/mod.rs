//! Keeps out of a site what its author did not mean to publish. Takes the loaded and parsed chapters, removes the
//! drafts, and adds only those files that git ignores to which a chapter or the contents link.

mod drafts;
mod ignored;
mod linked;

pub use drafts::leave_out_drafts;
pub use ignored::add_linked_files;
