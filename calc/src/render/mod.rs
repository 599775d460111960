//! Turns a calculator and its results into HTML and SVG. The builder and the wasm both use this, so a figure looks
//! the same before and after its script starts.
//!
//! The builder writes the whole figure. The wasm rewrites only the three parts that change: `lead` (the first chart),
//! `outputs`, and `rest` (the other charts and the tables).

pub(crate) mod chart;
mod controls;
pub(crate) mod html;
pub(crate) mod parts;
pub(crate) mod slider;
mod table;

use alloc::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::model::{Calculator, Results, Words};
use crate::prelude::*;
use crate::span::Span;
use html::put;

/// Where a figure stands.
pub struct Placement<'a> {
    /// Its index among the page's calculators, by which spans name it.
    pub index: usize,
    /// Goes before every id, to keep apart the chapters of the print page.
    pub id_prefix: &'a str,
    /// Whether it has working controls. On the print page, or without inputs, it has none and needs no script.
    pub is_live: bool,
    /// The interface's whole table, in the page's language.
    pub words: &'a BTreeMap<String, String>,
}

/// The whole figure, with `results` for the calculator's defaults.
pub fn figure(calculator: &Calculator, results: &Results, placement: &Placement) -> String {
    let words = Words::pick(placement.words, "figure");
    // The dot keeps it apart from any heading's id.
    let id = format!("{}calc.{}", placement.id_prefix, placement.index + 1);
    let is_live = placement.is_live && !calculator.inputs.is_empty();
    let mut figure = String::new();
    let html = &mut figure;
    put!(html, "<figure class='calculator' id='{}' data-calc='{}'", id, calculator.name);
    if is_live {
        let link_key =
            if calculator.id.is_empty() { (placement.index + 1).to_string() } else { calculator.id.clone() };
        put!(html, " data-index='{}' data-link-key='{}'", placement.index, link_key);
        put!(html, " data-definition='{}'", embed(calculator));
    }
    put!(html, ">");
    if !calculator.title.is_empty() {
        put!(html, "<figcaption>{}</figcaption>", calculator.title);
    }
    part(html, "lead", &parts::lead(calculator, results, false));
    if is_live {
        controls::live(html, calculator, &id, &words);
        put!(html, "<p class='visually-hidden' role='status' data-announcer></p>");
    } else {
        controls::still(html, calculator, &words);
    }
    part(html, "outputs", &parts::outputs(calculator, Ok(results)));
    part(html, "rest", &parts::rest(calculator, results, false));
    put!(html, "<div class='calc-foot'>");
    if !calculator.caption.is_empty() {
        put!(html, "<p class='calc-caption'>{}</p>", calculator.caption);
    }
    if calculator.extras.is_recorded {
        put!(
            html,
            "<span class='calc-recorded' title='{}'>{}</span>",
            words.get("answers_note"),
            words.get("answers")
        );
    }
    if is_live {
        controls::actions(html, calculator, &words);
    }
    put!(html, "</div></figure>\n");
    figure
}

fn part(html: &mut String, name: &str, content: &str) {
    put!(html, "<div data-part='{}'>", name);
    html.push_str(content);
    put!(html, "</div>");
}

/// A number in the prose. With `live`, it follows the controls.
pub fn span(text: &str, live: Option<&Span>) -> String {
    let mut html = String::new();
    match live {
        Some(span) => {
            put!(&mut html, "<span class='calc-value' data-calc-span='{}'>{}</span>", embed(span), text)
        }
        None => put!(&mut html, "<span class='calc-value'>{}</span>", text),
    }
    html
}

/// The form in which the wasm reads it back.
fn embed(value: &impl Serialize) -> String {
    BASE64_STANDARD.encode(postcard::to_allocvec(value).expect("a calculator is plain data"))
}
