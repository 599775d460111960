//! Turns the texts in `merman-core`'s models into ours: labels, directions and styles.

use merman_model::text::restore_mermaid_entity_spelling;

use crate::base::text::pattern;
use crate::chapters::parse::diagram::label;
use crate::figures::diagrams::model::{Direction, Paint};

pub fn plain(parsed: &str) -> String {
    label::plain(&restore_mermaid_entity_spelling(parsed).replace(label::HIDDEN_ANGLE, "&lt;"))
}

pub fn direction(written: Option<&str>) -> Option<Direction> {
    Some(match written? {
        "TB" | "TD" | "v" => Direction::Down,
        "BT" | "^" => Direction::Up,
        "LR" | ">" => Direction::Right,
        "RL" | "<" => Direction::Left,
        _ => return None,
    })
}

/// Only what colours a shape or a line, and the last of each. Text keeps the theme's colour, so that it reads
/// in light and dark. The values that pass need no escaping.
pub fn paint<'a>(declarations: impl IntoIterator<Item = &'a String>) -> Paint {
    let known = pattern!(
        r"(?:^|[,;\s])(fill|stroke|stroke-width|stroke-dasharray)\s*:\s*(#[0-9a-fA-F]{3,8}\b|(?:rgb|hsl)a?\([0-9.,% ]+\)|[a-zA-Z]+\b|[0-9][0-9. ]*)(\()?"
    );
    let written = declarations.into_iter().map(String::as_str).collect::<Vec<_>>().join(",");
    let mut paint = Paint::default();
    for found in
        known.captures_iter(&restore_mermaid_entity_spelling(&written)).filter(|it| it.get(3).is_none())
    {
        *match &found[1] {
            "fill" => &mut paint.fill,
            "stroke" => &mut paint.stroke,
            "stroke-width" => &mut paint.width,
            _ => &mut paint.dashes,
        } = Some(found[2].trim().into());
    }
    paint
}
