//! Makes the crate's SVG fit for a page. Takes that SVG, and returns its markup in pieces.
//!
//! Only known elements and attributes pass, so there is no `style` for a Content-Security-Policy to refuse.
//! Colours become classes. Ids and links become placeholders, which each page fills in its own way.

use pulldown_cmark_escape::escape_html;
use roxmltree::{Document, Node};
use serde::{Deserialize, Serialize};

use super::Drawing;
use super::place::{Caption, Ground, Placed};
use crate::base::text::pattern;

/// Starts a colour that names a role in the theme.
pub const ROLE_PREFIX: &str = "role-";

const ELEMENTS: &str = "a circle defs ellipse g line marker path polygon polyline rect text tspan";
const GEOMETRY: &str = "cx cy d dy font-size height markerHeight markerUnits markerWidth orient points r refX refY \
                        rx ry stroke-width transform viewBox width x x1 x2 y y1 y2";
const LOOKS: &str = "dominant-baseline fill-opacity font-weight stroke-dasharray stroke-opacity text-anchor";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Piece {
    Markup(String),
    /// Stands for a prefix that sets this drawing's ids apart from all others on the page.
    IdPrefix,
    /// Open the link of the diagram's click with this index.
    LinkStart(usize),
    LinkEnd(usize),
}

/// Returns the drawing, still without sentences, and all its text without spaces. `None` if the layout is
/// broken.
pub fn rewrite(svg: &str, placed: &Placed) -> Option<(Drawing, String)> {
    let document = Document::parse(svg).ok()?;
    let root = document.root_element();
    let [left, top, width, height] = placed.view.map(|number| number.ceil() as i32);
    let view_box = format!("{left} {top} {width} {height}");
    let (width, height) = (width.try_into().ok()?, height.try_into().ok()?);
    let mut writer = Writer {
        svg,
        curves: placed.curves.iter(),
        pieces: Vec::new(),
        text: String::new(),
        is_broken: false,
    };
    // The first child is the background.
    root.children().skip(1).for_each(|child| writer.node(child));
    placed.captions.iter().for_each(|caption| writer.caption(caption));
    let drawing = Drawing { view_box, width, height, pieces: writer.pieces, sentences: Vec::new() };
    (!writer.is_broken).then_some((drawing, writer.text))
}

/// Without white space, so that it does not matter where a label was wrapped.
pub fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

struct Writer<'a> {
    svg: &'a str,
    curves: std::slice::Iter<'a, String>,
    pieces: Vec<Piece>,
    text: String,
    is_broken: bool,
}

impl Writer<'_> {
    fn node(&mut self, node: Node) {
        let name = node.tag_name().name();
        if node.is_text() {
            let text = node.text().unwrap_or_default();
            self.text += &squeezed(text);
            return self.put(&escaped(text));
        }
        let is_unused = name == "marker"
            && !self.svg.contains(&format!("url(#{})", node.attribute("id").unwrap_or_default()));
        // The crate puts a framed patch behind an arrow's label. The stylesheet gives its letters a margin instead.
        let is_patch = name == "rect" && node.has_attribute("data-label-kind");
        if !is_in(ELEMENTS, name) || is_unused || is_patch {
            return;
        }
        if let Some(click) = node.attribute("href").and_then(|href| href.parse().ok()) {
            self.pieces.push(Piece::LinkStart(click));
            node.children().for_each(|child| self.node(child));
            return self.pieces.push(Piece::LinkEnd(click));
        }
        self.put(&format!("<{name}"));
        self.attributes(node);
        if node.has_children() {
            self.put(">");
            node.children().for_each(|child| self.node(child));
            self.put(&format!("</{name}>"));
        } else {
            self.put("/>");
        }
    }

    fn caption(&mut self, Caption { centre: (x, y), lines, ground }: &Caption) {
        const LINE_HEIGHT: f32 = 19.0;
        let (size, class) = match ground {
            Ground::Nothing => (14_u8, "fill-ink"),
            Ground::Margin => (14, "fill-ink arrow-label"),
            Ground::Ring => (11, "fill-ink"),
        };
        if *ground == Ground::Ring {
            self.put(&format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"9\" class=\"fill-box stroke-edge\"/>"
            ));
        }
        let first = y + f32::from(size) * 0.35 - (lines.len() as f32 - 1.0) * LINE_HEIGHT / 2.0;
        for (index, line) in lines.iter().enumerate() {
            self.text += &squeezed(line);
            let (y, line) = (first + index as f32 * LINE_HEIGHT, escaped(line));
            self.put(&format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"middle\" font-size=\"{size}\""));
            self.put(&format!(" class=\"{class}\">{line}</text>"));
        }
    }

    fn attributes(&mut self, node: Node) {
        let (element, mut classes) = (node.tag_name().name(), Vec::new());
        for (name, value) in node.attributes().map(|attribute| (attribute.name(), attribute.value())) {
            match name {
                "fill" | "stroke" if let Some(role) = value.strip_prefix(ROLE_PREFIX) => {
                    classes.push(format!("{name}-{role}"))
                }
                "fill" | "stroke" if matches!(value, "none" | "transparent") => {
                    self.put(&format!(" {name}=\"none\""))
                }
                "fill" if element == "text" => classes.push("fill-ink".into()),
                // An author's colour is mixed with the theme's, so that it works in light and dark.
                "fill"
                    if !node.ancestors().any(|it| it.has_tag_name("marker"))
                        && node.attribute("stroke") != Some(value) =>
                {
                    classes.push("tinted".into());
                    self.put(&format!(" fill=\"{}\"", escaped(value)));
                }
                "fill" | "stroke" => {
                    self.put(&format!(" {name}=\"color-mix(in srgb, {} 60%, currentcolor)\"", escaped(value)))
                }
                "d" if node.attribute("class") == Some("edgePath")
                    && let Some(curve) = self.curves.next() =>
                {
                    self.is_broken |= curve.contains("NaN");
                    self.put(&format!(" d=\"{curve}\""));
                }
                // The crate's hollow head at the end of a line points backwards.
                "d" if node.parent().and_then(|it| it.attribute("id")).is_some_and(is_hollow_end) => {
                    self.put(" d=\"M18 7L1 13V1Z\"")
                }
                "id" if element == "marker" => self.put_id(" id=\"", value, "\""),
                "marker-start" | "marker-end" => {
                    let id = value.trim_start_matches("url(#").trim_end_matches(')');
                    self.put_id(&format!(" {name}=\"url(#"), id, ")\"");
                }
                _ if is_in(GEOMETRY, name) => {
                    self.is_broken |= value.contains("NaN") || value.contains("inf");
                    self.put(&format!(" {name}=\"{}\"", escaped(&rounded(value))));
                }
                _ if is_in(LOOKS, name) => self.put(&format!(" {name}=\"{}\"", escaped(value))),
                _ => {}
            }
        }
        if node.attribute("class") == Some("edgeLabel") {
            classes.push("arrow-label".into());
        }
        if !classes.is_empty() {
            self.put(&format!(" class=\"{}\"", escaped(&classes.join(" "))));
        }
    }

    fn put_id(&mut self, before: &str, id: &str, after: &str) {
        self.put(before);
        self.pieces.push(Piece::IdPrefix);
        self.put(&(escaped(id) + after));
    }

    fn put(&mut self, markup: &str) {
        match self.pieces.last_mut() {
            Some(Piece::Markup(last)) => last.push_str(markup),
            _ => self.pieces.push(Piece::Markup(markup.into())),
        }
    }
}

fn is_hollow_end(marker: &str) -> bool {
    marker.starts_with("arrow-class-open-") && !marker.contains("start")
}

fn is_in(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|known| known == name)
}

/// A tenth of a pixel is enough, and the page is smaller for it.
fn rounded(numbers: &str) -> String {
    let round = |found: &regex::Captures| {
        ((found[0].parse::<f64>().unwrap_or_default() * 10.0).round() / 10.0).to_string()
    };
    pattern!(r"[0-9]+\.[0-9]+").replace_all(numbers, round).into_owned()
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    // Writing to a `String` cannot fail.
    let _ = escape_html(&mut html, text);
    html
}
