//! Makes the `chapter` variable of `article.html`, both for a chapter's own page and for the print page.

use tera::Value;

use crate::chapters::parse::Node;
use crate::pages::render::body::{Body, print_id};
use crate::pages::render::context::EditionContext;
use crate::pages::render::html::Escaped;
use crate::pages::render::theme::{html, record};
use crate::pages::render::urls::Here;
use crate::pages::resolve::Chapter;

/// The variable, and how many bytes of HTML it holds.
pub fn chapter(
    context: &EditionContext,
    chapter: &Chapter,
    here: &Here,
    print_index: Option<usize>,
) -> (Value, usize) {
    let (parsed, body) = (&chapter.parsed, Body::new(context, chapter, here, print_index));
    let heading = match parsed.opening {
        Some(index) => body.heading(&parsed.headings[index]),
        // A section that opens with a lesser heading has its title already.
        None if parsed.title.is_none() && matches!(parsed.body.first(), Some(Node::Heading(_))) => {
            String::new()
        }
        None if parsed.has_title_in_body
            || parsed.headings.first().is_some_and(|it| it.text == chapter.title) =>
        {
            String::new()
        }
        None => format!("<h1>{}</h1>", Escaped(&chapter.title)),
    };
    let references = parsed.references.iter().map(|(label, link)| {
        record([("label", label.as_str().into()), ("url", body.links.url(*link).into())])
    });
    let (content, footnotes) = (body.html(&parsed.body), body.footnotes());
    let value = record([
        ("id", print_index.map(print_id).into()),
        ("title", chapter.title.as_str().into()),
        ("number", chapter.number.as_deref().into()),
        ("total", context.total.into()),
        ("summary", parsed.front.summary.as_deref().into()),
        ("references", references.collect::<Vec<_>>().into()),
        ("fallback_language", context.foreign_language(chapter).into()),
        ("fallback_direction", context.foreign_direction(chapter).into()),
        ("heading", html(&heading)),
        ("content", html(&content)),
        ("footnotes", html(&footnotes)),
    ]);
    (value, content.len() + footnotes.len())
}
