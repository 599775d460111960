//! The preview. Takes each build, serves its files on 127.0.0.1, and tells open pages when it has changed.
//!
//! `Watcher` says when to build, `Latest` holds the result, and `Server` answers browsers from it. `page/` is
//! what runs in the browser.

mod changes;
mod http;
mod inputs;
mod latest;
mod renames;
mod routes;
mod snapshot;
mod watcher;

pub use changes::Changes;
pub use http::Server;
pub use latest::Latest;
pub use routes::answer;
pub use snapshot::Snapshot;
pub use watcher::Watcher;
