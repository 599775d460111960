//! A chapter in; the `chapter` variable of `article.html` out, for its own page and for the print page.

use tera::Value;

use crate::parse::Node;
use crate::render::body::{Body, print_id};
use crate::render::book::Book;
use crate::render::html::Escaped;
use crate::render::theme::{html, record};
use crate::render::urls::Here;
use crate::resolve::Page;

/// The variable, and how many bytes of HTML it holds.
pub fn chapter(book: &Book, page: &Page, here: &Here, print_index: Option<usize>) -> (Value, usize) {
    let (chapter, body) = (&page.chapter, Body::new(book, page, here, print_index));
    let heading = match chapter.opening {
        Some(index) => body.heading(&chapter.headings[index]),
        // A section that opens with a lesser heading has its title already.
        None if chapter.title.is_none() && matches!(chapter.body.first(), Some(Node::Heading(_))) => {
            String::new()
        }
        None if chapter.has_title_in_body
            || chapter.headings.first().is_some_and(|it| it.text == page.title) =>
        {
            String::new()
        }
        None => format!("<h1>{}</h1>", Escaped(&page.title)),
    };
    let references = chapter.references.iter().map(|(label, link)| {
        record([("label", label.as_str().into()), ("url", body.links.url(*link).into())])
    });
    let (content, footnotes) = (body.html(&chapter.body), body.footnotes());
    let value = record([
        ("id", print_index.map(print_id).into()),
        ("title", page.title.as_str().into()),
        ("number", page.number.as_deref().into()),
        ("total", book.total.into()),
        ("summary", chapter.summary.as_deref().into()),
        ("references", references.collect::<Vec<_>>().into()),
        ("fallback_language", book.foreign_language(page).into()),
        ("fallback_direction", book.foreign_direction(page).into()),
        ("heading", html(&heading)),
        ("content", html(&content)),
        ("footnotes", html(&footnotes)),
    ]);
    (value, content.len() + footnotes.len())
}
