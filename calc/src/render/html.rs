//! Writes markup from small templates, and escapes every value, so that an author's label stays text.

use crate::number;
use crate::prelude::*;

/// Appends a template to a `String`, with a value in place of each `{}`. A `'` in the template is
/// written as `"`. It is far smaller in wasm than `write!`, and escapes.
macro_rules! put {
    ($html:expr, $template:expr $(, $value:expr)* $(,)?) => {
        $crate::render::html::fill($html, $template, &[$(&$value),*])
    };
}
pub(crate) use put;

pub trait Piece {
    fn append_to(&self, html: &mut String);
}

pub fn fill(html: &mut String, template: &str, values: &[&dyn Piece]) {
    let mut values = values.iter();
    for character in template.chars() {
        match character {
            '{' => values.next().into_iter().for_each(|value| value.append_to(html)),
            '}' => {}
            '\'' => html.push('"'),
            _ => html.push(character),
        }
    }
}

impl Piece for &str {
    fn append_to(&self, html: &mut String) {
        for character in self.chars() {
            match character {
                '&' => html.push_str("&amp;"),
                '<' => html.push_str("&lt;"),
                '>' => html.push_str("&gt;"),
                '"' => html.push_str("&quot;"),
                _ => html.push(character),
            }
        }
    }
}

impl Piece for String {
    fn append_to(&self, html: &mut String) {
        self.as_str().append_to(html);
    }
}

/// A coordinate, to two decimals.
impl Piece for f64 {
    fn append_to(&self, html: &mut String) {
        html.push_str(&number::significant(libm::round(self * 100.0) / 100.0, 9));
    }
}

impl Piece for usize {
    fn append_to(&self, html: &mut String) {
        (*self as f64).append_to(html);
    }
}

impl Piece for u8 {
    fn append_to(&self, html: &mut String) {
        f64::from(*self).append_to(html);
    }
}

/// `text` where the condition holds, such as a class or a bare attribute.
pub fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

/// `Speed (px/s)`, or `Speed` alone.
pub fn titled(label: &str, unit: &str) -> String {
    if unit.is_empty() { label.into() } else { [label, " (", unit, ")"].concat() }
}

/// `120 px/s`, or `120` alone.
pub fn measured(number: &str, unit: &str) -> String {
    [number, when(!unit.is_empty(), " "), unit].concat()
}
