//! Collects the elements of an SVG in any order. Returns them from back to front, with the frame around them.
//!
//! Colours are classes, which `static/css/diagrams.css` fills in. There is no `style` for a
//! Content-Security-Policy to refuse, and no id that could meet another on the page.

use pulldown_cmark_escape::escape_html;
use serde::{Deserialize, Serialize};

use super::geometry::{Frame, Point};
use super::label::{LINE_HEIGHT, Label, is_right_to_left};
use super::model::Paint;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub markup: String,
    /// The index of the diagram's `click` that makes it a link.
    pub link: Option<usize>,
}

/// From back to front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Groups,
    Lifelines,
    /// By how many bars are under it.
    Bars(usize),
    Arrows,
    Boxes,
    Captions,
}

pub struct Canvas {
    pieces: Vec<(Layer, Piece)>,
    covered: Frame,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { pieces: Vec::new(), covered: Frame::NOTHING }
    }
}

impl Canvas {
    pub fn put(&mut self, layer: Layer, frame: Frame, markup: String) {
        self.put_linked(layer, frame, Piece { markup, link: None });
    }

    pub fn put_linked(&mut self, layer: Layer, frame: Frame, piece: Piece) {
        self.covered = self.covered.joined(frame);
        self.pieces.push((layer, piece));
    }

    /// Text with a margin around each letter, which hides any line that passes there.
    pub fn caption(&mut self, label: &Label, centre: Point) {
        if !label.lines.is_empty() {
            self.put(Layer::Captions, Frame::around(centre, label.size), text(label, centre, " arrow-label"));
        }
    }

    /// `None` if a place is not a number.
    pub fn finish(mut self) -> Option<([i32; 4], Vec<Piece>)> {
        let view = self.covered.grown(8.0);
        let view = [view.left, view.top, view.size().0, view.size().1].map(|it| it.ceil() as i32);
        self.pieces.sort_by_key(|(layer, _)| *layer);
        let pieces = self.pieces.into_iter().map(|(_, piece)| piece).collect();
        (view[2..].iter().all(|size| (1..1_000_000).contains(size))).then_some((view, pieces))
    }
}

/// A tenth of a pixel is enough, and the page is smaller for it.
pub fn number(value: f32) -> f32 {
    (value * 10.0).round() / 10.0 + 0.0
}

pub fn point((x, y): Point) -> String {
    format!("{} {}", number(x), number(y))
}

/// The commands of a path through the points.
pub fn line(points: &[Point]) -> String {
    format!("M{}", points.iter().map(|&it| point(it)).collect::<Vec<_>>().join("L"))
}

pub fn path(commands: &str, looks: &str) -> String {
    format!("<path d=\"{commands}\" {looks}/>")
}

pub fn rectangle(frame: Frame, radius: f32, looks: &str) -> String {
    let [x, y, width, height, radius] =
        [frame.left, frame.top, frame.size().0, frame.size().1, radius].map(number);
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" {looks}/>")
}

pub fn circle((x, y): Point, radius: f32, looks: &str) -> String {
    format!("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" {looks}/>", number(x), number(y), number(radius))
}

/// `centre` is the middle of the text. With the class `member`, it is the middle of the side where lines start.
pub fn text(label: &Label, (x, y): Point, classes: &str) -> String {
    let first = y + 5.0 + (LINE_HEIGHT - label.size.1) / 2.0;
    let line = |(index, line): (usize, &String)| {
        let mut markup =
            format!("<tspan x=\"{}\" y=\"{}\">", number(x), number(first + index as f32 * LINE_HEIGHT));
        // Writing to a `String` cannot fail.
        let _ = escape_html(&mut markup, line);
        markup + "</tspan>"
    };
    let lines: String = label.lines.iter().enumerate().map(line).collect();
    let is_reversed = is_right_to_left(&label.lines.concat());
    let direction = if is_reversed { " direction=\"rtl\"" } else { "" };
    let element = |classes: &str| format!("<text class=\"{classes}\"{direction}>{lines}</text>");
    match classes {
        _ if lines.is_empty() => String::new(),
        // A browser paints each change of direction by itself, and one part's margin would cover its neighbour.
        " arrow-label" if is_reversed => {
            format!("<g aria-hidden=\"true\">{}</g>{}", element("arrow-label"), element("fill-ink"))
        }
        _ => element(&format!("fill-ink{classes}")),
    }
}

/// The attributes of a shape. `fill` and `stroke` name the theme's colours, or are empty. An author's own
/// colour is mixed with the theme's, so that it works in light and dark.
pub fn looks(fill: &str, stroke: &str, paint: &Paint) -> String {
    let (mut classes, mut attributes) = (Vec::new(), String::new());
    let mut set = |name: &str, value: &str| attributes += &format!(" {name}=\"{value}\"");
    match paint.fill.as_deref() {
        _ if fill.is_empty() => {}
        Some(colour) => {
            classes.push("tinted".into());
            set("fill", colour);
        }
        None => classes.push(format!("fill-{fill}")),
    }
    match paint.stroke.as_deref() {
        Some("none" | "transparent") => {}
        Some(colour) => set("stroke", &format!("color-mix(in srgb, {colour} 60%, currentcolor)")),
        None => classes.extend((!stroke.is_empty()).then(|| format!("stroke-{stroke}"))),
    }
    paint.width.iter().for_each(|width| set("stroke-width", width));
    paint.dashes.iter().for_each(|dashes| set("stroke-dasharray", dashes));
    format!("class=\"{}\"{attributes}", classes.join(" "))
}
