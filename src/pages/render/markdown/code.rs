//! Takes an excerpt or a listing, and returns the lines that a reader sees of it, as plain text.

use crate::chapters::parse::Listing;
use crate::sources::excerpt::{Change, Excerpt, Row};

/// Stands for lines that are left out, as on the page.
const GAP: &str = "⋮";

/// The language for its fence, and its lines.
pub fn of_excerpt(excerpt: &Excerpt) -> (&str, String) {
    let mut code = String::new();
    for row in &excerpt.rows {
        let Row::Line(line) = row else {
            code.extend([GAP, "\n"]);
            continue;
        };
        let sign = match line.change {
            Some(Change::Added) => "+",
            Some(Change::Removed) => "-",
            None if excerpt.before.is_some() => " ",
            None => "",
        };
        code.extend([
            sign,
            &excerpt.side(line.is_removed()).source.text.line(line.number)[line.indent..],
            "\n",
        ]);
    }
    let ending = excerpt.quote.source.path.rsplit_once('.').map_or("", |(_, ending)| ending);
    let language = if ending.chars().all(char::is_alphanumeric) { ending } else { "" };
    (if excerpt.before.is_some() { "diff" } else { language }, code)
}

pub fn of_listing(listing: &Listing, excerpts: &[Excerpt]) -> String {
    let mut code = String::new();
    for (_, text, insertions) in
        listing.typed_lines().filter(|(number, ..)| !listing.hidden.contains(*number))
    {
        let mut done = 0;
        for insertion in insertions {
            let (quote, lead) = (&excerpts[insertion.excerpt].quote, &text[done..insertion.column]);
            let lines: Vec<_> =
                listing.shown(insertion, quote).numbers().map(|it| quote.source.text.line(it)).collect();
            let margin = if lead.trim().is_empty() { lead } else { "" };
            code.extend([lead, &lines.join(&format!("\n{margin}"))]);
            done = insertion.column;
        }
        code.extend([&text[done..], "\n"]);
    }
    code
}
