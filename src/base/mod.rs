//! What every other floor needs: the disk, text that knows its place, problems and the cache.

pub mod cache;
pub mod diagnostic;
pub mod disk;
pub mod limits;
pub mod process;
pub mod progress;
#[cfg(test)]
pub mod seeded;
pub mod site_path;
pub mod stack;
pub mod sync;
pub mod text;
