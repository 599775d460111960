//! Finds the scripts in HTML. Takes a page, and returns the ranges of its inline JavaScript.

use tree_sitter::{Point, Range};

use crate::base::text::html::{self, Token};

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
    let mut tags = html::tokens(page).into_iter().filter(|token| !matches!(token, Token::Text(_)));
    let mut scripts = Vec::new();
    while let Some(token) = tags.next() {
        if let Token::Start(tag) = token
            && tag.name == "script"
            && names_javascript(tag.get("type").unwrap_or_default())
        {
            // Inside a script, only its own end counts as a tag.
            scripts.push((
                tag.end,
                if let Some(Token::End(_, start)) = tags.next() { start } else { page.len() },
            ));
        }
    }
    scripts
}

/// Whether a `<script>` of this `type` holds JavaScript. Other types mark data, templates and shaders.
fn names_javascript(script_type: &str) -> bool {
    let script_type = script_type.to_ascii_lowercase();
    let subtype = script_type.split(';').next().unwrap_or_default().rsplit(['/', '-']).next();
    matches!(
        subtype.unwrap_or_default().trim(),
        "" | "module" | "javascript" | "ecmascript" | "babel" | "jsx"
    )
}
