//! Renders the panel that `serve` shows above an excerpt or a figure whose change the author has not accepted yet.
//!
//! Only the author sees it, so it is in English like the messages in the terminal.

use crate::base::text::diff::{Change, DiffLine};
use crate::pages::render::html::{Escaped, put};
use crate::sources::excerpt::{Excerpt, Unread};

pub fn html(excerpt: &Excerpt) -> String {
    excerpt.unread.iter().map(panel).collect()
}

pub fn panel(Unread { headline, remarks, diff, hint }: &Unread) -> String {
    let mut html = String::from("<div class=\"unread\" role=\"note\" lang=\"en\" dir=\"ltr\">");
    put!(html, "<p><strong>{}</strong></p>", sentence(headline));
    if !diff.is_empty() {
        html.push_str("<pre tabindex=\"0\"><code>");
        diff.iter().for_each(|line| write_line(&mut html, line));
        html.push_str("</code></pre>");
    }
    for remark in remarks.iter().chain([hint]).filter(|it| !it.is_empty()) {
        put!(html, "<p>{}</p>", sentence(remark));
    }
    html + "</div>\n"
}

fn write_line(html: &mut String, line: &DiffLine) {
    let DiffLine::Line { change, text, words } = line else { return html.push_str("<span>…</span>") };
    let element = match change {
        None => "span",
        Some(Change::Added) => "ins",
        Some(Change::Removed) => "del",
    };
    put!(html, "<{element}>");
    let mut done = 0;
    for word in words {
        put!(html, "{}<mark>{}</mark>", Escaped(&text[done..word.start]), Escaped(&text[word.clone()]));
        done = word.end;
    }
    put!(html, "{}\n</{element}>", Escaped(&text[done..]));
}

/// A message as a sentence, with what it has in backticks as code.
fn sentence(message: &str) -> String {
    let first = message.chars().next().map_or(0, char::len_utf8);
    let message = format!("{}{}.", message[..first].to_uppercase(), &message[first..]);
    let piece = |(index, text): (usize, &str)| match index % 2 {
        0 => Escaped(text).to_string(),
        _ => format!("<code>{}</code>", Escaped(text)),
    };
    message.split('`').enumerate().map(piece).collect()
}
