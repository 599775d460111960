//! A site's `Theme` in; compiled templates and published assets out.

mod accent;
mod assets;
mod scripts;
mod styles;
mod templates;
mod values;

pub use assets::Assets;
pub use templates::Templates;
pub use values::{html, nested, record};
