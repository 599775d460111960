//! Renders what a trace adds to an excerpt: the values beside a line, and under the code the pictures and the
//! stepper. All show the whole call. `static/js/trace` changes them from there.

use kaisetsu_calc::trace::{Beside, Stride, Viewer};

use super::Body;
use crate::pages::render::html::{Escaped, attribute, put};

/// They go outside the line's element, so that its text is only the code.
pub fn write_values(html: &mut String, line: usize, Beside { text, is_remark, is_abridged, .. }: &Beside) {
    if !text.is_empty() {
        let class = if *is_remark { " class=\"trace-note\"" } else { "" };
        let abridged =
            is_abridged.then(|| attribute("data-abridged", if text.contains('…') { "…" } else { "" }));
        let abridged = abridged.unwrap_or_default();
        put!(html, "<span data-value-of=\"{line}\"{class}{abridged}>{}</span>", Escaped(text));
    }
}

pub fn write_dock(html: &mut String, body: &Body, viewer: &Viewer) {
    put!(html, "<div class=\"trace-dock\"{}>", body.interface_language());
    put!(html, "<div class=\"trace-pictures\">{}</div>", viewer.pictures());
    if !body.links.is_print() {
        write_stepper(html, body, viewer);
    }
    put!(html, "<p class=\"trace-context\">{}</p></div>\n", Escaped(&viewer.context()));
}

fn write_stepper(html: &mut String, body: &Body, viewer: &Viewer) {
    let word = |key: &str| body.context.word(&format!("calculator.trace.{key}")).to_owned();
    let button = |action: &str| {
        let label = attribute("title", &word(action)) + &attribute("aria-label", &word(action));
        format!("<button type=\"button\" class=\"tool\" data-move=\"{action}\"{label} disabled></button>")
    };
    put!(html, "<div data-stepper>{}{}", button("play"), button("previous"));
    put!(
        html,
        "<input type=\"range\" min=\"0\" max=\"{}\" value=\"0\" autocomplete=\"off\"{} disabled>",
        viewer.step_count(),
        attribute("aria-label", &word("slider"))
    );
    put!(html, "{}<span class=\"trace-position\">{}</span>", button("next"), Escaped(&viewer.position()));
    for (name, stride) in [("turn", Stride::Turn), ("call", Stride::OverCall)] {
        let hidden = if viewer.has(stride) { "" } else { " hidden" };
        let [previous, next] = ["previous", "next"].map(|way| button(&format!("{way}_{name}")));
        let label = word(&format!("by_{name}"));
        put!(html, "<span data-stride=\"{name}\"{hidden}>{previous}{}{next}</span>", Escaped(&label));
    }
    html.push_str("<span class=\"trace-spoken\" role=\"status\"></span></div>");
}
