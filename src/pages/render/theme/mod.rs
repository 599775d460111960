//! Prepares a site's `Theme` for use. It compiles the templates and publishes the assets.

mod accent;
mod assets;
mod scripts;
mod styles;
mod templates;
mod values;

pub use assets::Assets;
pub use templates::Templates;
pub use values::{html, nested, record};
