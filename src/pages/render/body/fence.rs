//! Renders an ordinary block of code as CommonMark's `<pre><code>`, with colours, marked lines and a title.

use crate::chapters::parse::Fence;
use crate::pages::render::code;
use crate::pages::render::html::{Escaped, put};
use crate::sources::highlight::Highlights;

pub fn html(fence: &Fence, highlights: &Highlights) -> String {
    let mut html = String::with_capacity(fence.code.len() * 3);
    if let Some(title) = &fence.title {
        put!(html, "<figure class=\"fence\"><figcaption>{}</figcaption>", Escaped(title));
    }
    html.push_str("<pre tabindex=\"0\"><code");
    if !fence.word.is_empty() {
        put!(html, " class=\"language-{}\"", Escaped(&fence.word));
    }
    html.push('>');
    for (line, number) in fence.code.split_terminator('\n').zip(1..) {
        let (start, end) = if fence.marked.contains(number) { ("<mark>", "\n</mark>") } else { ("", "\n") };
        html.push_str(start);
        code::write_line(&mut html, line, highlights, number, 0);
        html.push_str(end);
    }
    html.push_str(if fence.title.is_some() { "</code></pre></figure>\n" } else { "</code></pre>\n" });
    html
}
