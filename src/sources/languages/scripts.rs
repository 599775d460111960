//! Finds the scripts in HTML. Takes a page, and returns the ranges of its inline JavaScript.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};
use tree_sitter::{Point, Range};

pub fn scripts(page: &str) -> Vec<Range> {
    let (mut at, mut point) = (0, Point::default());
    let mut advance = |to: usize| {
        point = after(point, &page[at..to]);
        at = to;
        point
    };
    let range = |(start_byte, end_byte)| {
        let start_point = advance(start_byte);
        Range { start_byte, end_byte, start_point, end_point: advance(end_byte) }
    };
    script_bytes(page).into_iter().map(range).collect()
}

/// Where `text` ends if it starts at `start`.
pub fn after(start: Point, text: &str) -> Point {
    match text.rfind('\n') {
        Some(last) => {
            Point::new(start.row + memchr::memchr_iter(b'\n', text.as_bytes()).count(), text.len() - last - 1)
        }
        None => Point::new(start.row, start.column + text.len()),
    }
}

fn script_bytes(page: &str) -> Vec<(usize, usize)> {
    let mut scripts = Vec::new();
    let (mut is_javascript, mut in_type) = (false, false);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        match event {
            CallbackEvent::OpenStartTag { name } => is_javascript = name == b"script",
            CallbackEvent::AttributeName { name } => in_type = name == b"type",
            CallbackEvent::AttributeValue { value } if in_type => is_javascript &= names_javascript(value),
            CallbackEvent::CloseStartTag { .. } if is_javascript => scripts.push((span.end, page.len())),
            CallbackEvent::EndTag { .. } if is_javascript => {
                is_javascript = false;
                if let Some((_, end)) = scripts.last_mut() {
                    *end = span.start;
                }
            }
            _ => {}
        }
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(page, emitter).for_each(drop);
    scripts
}

/// Whether a `<script>` of this `type` holds JavaScript. Other types mark data, templates and shaders.
fn names_javascript(script_type: &[u8]) -> bool {
    let script_type = String::from_utf8_lossy(script_type).to_ascii_lowercase();
    let subtype = script_type.split(';').next().unwrap_or_default().rsplit(['/', '-']).next();
    matches!(
        subtype.unwrap_or_default().trim(),
        "" | "module" | "javascript" | "ecmascript" | "babel" | "jsx"
    )
}
