//! The boxes of a diagram. Takes a node, and says how large it is, where its outline runs, and how it is drawn.

use super::canvas::{self, Canvas, Layer, Piece, circle, looks, path, point, rectangle};
use super::geometry::{Frame, Point};
use super::label::{self, LINE_HEIGHT, Label};
use super::model::{Node, Paint, Shape};

/// Beside the text, and above and below it.
const PADDING: Point = (14.0, 9.0);
/// How far a corner stands in, and the depth of a cylinder's lid.
const SLANT: f32 = 12.0;
const LID: f32 = 7.0;
const MEMBER_CHARACTERS: usize = 48;

/// A node with its text measured.
pub struct Measured<'a> {
    node: &'a Node,
    pub label: Label,
    /// For each section, its rows of cells.
    sections: Vec<Vec<Vec<Label>>>,
    /// The width of each column of those, with the gap after it.
    columns: Vec<f32>,
}

impl<'a> Measured<'a> {
    pub fn new(node: &'a Node, characters: usize) -> Self {
        let cells = |row: &Vec<String>| row.iter().map(|cell| Label::new(cell, MEMBER_CHARACTERS)).collect();
        let sections: Vec<Vec<Vec<Label>>> =
            node.sections.iter().map(|it| it.iter().map(cells).collect()).collect();
        let mut columns = Vec::<f32>::new();
        for row in sections.iter().flatten() {
            columns.resize(columns.len().max(row.len()), 0.0);
            for (column, cell) in columns.iter_mut().zip(row).filter(|(_, cell)| cell.size.0 > 0.0) {
                *column = column.max(cell.size.0 + 10.0);
            }
        }
        Self { node, label: Label::new(&node.label, characters), sections, columns }
    }

    /// `is_sideways` means that the flow runs left or right.
    pub fn size(&self, is_sideways: bool) -> Point {
        let (text_width, text_height) = self.label.size;
        let sections: f32 = self.sections.iter().map(|rows| section_height(rows)).sum();
        let width = text_width.max(self.columns.iter().sum::<f32>() - 10.0) + 2.0 * PADDING.0;
        let height = text_height.max(LINE_HEIGHT) + 2.0 * PADDING.1 + sections;
        let diameter = (text_width * text_width + text_height * text_height).sqrt() + 14.0;
        match self.node.shape {
            Shape::Start => (14.0, 14.0),
            Shape::End => (18.0, 18.0),
            Shape::Bar if is_sideways => (7.0, 64.0),
            Shape::Bar => (64.0, 7.0),
            Shape::Bare => (text_width + 8.0, text_height + 8.0),
            Shape::Circle => (diameter, diameter),
            Shape::DoubleCircle => (diameter + 8.0, diameter + 8.0),
            Shape::Diamond if self.label.lines.is_empty() => (28.0, 28.0),
            Shape::Diamond => {
                let height = 2.0 * text_height + 36.0;
                // The further a line is from the middle, the less of the width is there for it.
                let needed = |(index, line): (usize, &String)| {
                    let edge =
                        ((index as f32 + 0.5) * LINE_HEIGHT - text_height / 2.0).abs() + LINE_HEIGHT / 2.0;
                    (label::width(line) + 12.0) / (1.0 - 2.0 * edge / height)
                };
                (self.label.lines.iter().enumerate().map(needed).fold(height, f32::max), height)
            }
            Shape::Stadium => (width + height / 3.0, height),
            Shape::Cylinder => (width, height + 2.5 * LID),
            Shape::Subroutine | Shape::Hexagon | Shape::Flag | Shape::Slanted(_) => {
                (width + 1.5 * SLANT, height)
            }
            _ => (width, height),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: Frame, link: Option<usize>) {
        let (Node { shape, paint, .. }, (x, y)) = (self.node, frame.centre());
        let mut top = frame.bottom - self.sections.iter().map(|rows| section_height(rows)).sum::<f32>();
        let middle = if *shape == Shape::Cylinder { y + LID / 2.0 } else { frame.top.midpoint(top) };
        let mut markup = outline(*shape, frame, paint) + &canvas::text(&self.label, (x, middle), "");
        for rows in &self.sections {
            markup +=
                &path(&canvas::line(&[(frame.left, top), (frame.right, top)]), &looks("", "edge", paint));
            let mut y = top + PADDING.1 / 2.0;
            for row in rows {
                let mut x = frame.left + PADDING.0;
                for (cell, width) in row.iter().zip(&self.columns) {
                    let start =
                        if label::is_right_to_left(&cell.lines.concat()) { x + width - 10.0 } else { x };
                    markup += &canvas::text(cell, (start, y + cell.size.1 / 2.0), " member");
                    x += width;
                }
                y += row_height(row);
            }
            top += section_height(rows);
        }
        canvas.put_linked(Layer::Boxes, frame, Piece { markup, link });
    }
}

fn row_height(row: &[Label]) -> f32 {
    row.iter().map(|cell| cell.size.1).fold(0.0, f32::max)
}

fn section_height(rows: &[Vec<Label>]) -> f32 {
    rows.iter().map(|row| row_height(row)).sum::<f32>() + PADDING.1 + 2.0
}

pub fn outline(shape: Shape, frame: Frame, paint: &Paint) -> String {
    let (Frame { left, top, right, bottom }, centre, (width, height)) = (frame, frame.centre(), frame.size());
    let (usual, edge) = (looks("box", "edge", paint), looks("", "edge", paint));
    match shape {
        _ if let Some(corners) = corners(shape, frame) => path(&(canvas::line(&corners) + "Z"), &usual),
        Shape::Bare => String::new(),
        Shape::Start => circle(centre, width / 2.0, &looks("line", "", paint)),
        Shape::End => {
            circle(centre, width / 2.0, &looks("", "line", paint))
                + &circle(centre, 5.0, "class=\"fill-line\"")
        }
        Shape::Bar => rectangle(frame, 2.0, &looks("line", "", paint)),
        Shape::Circle => circle(centre, width / 2.0, &usual),
        Shape::DoubleCircle => {
            circle(centre, width / 2.0, &usual) + &circle(centre, width / 2.0 - 4.0, &edge)
        }
        Shape::Note => rectangle(frame, 2.0, &looks("note", "rule", paint)),
        Shape::Group => rectangle(frame, 8.0, &looks("group", "rule", paint)),
        Shape::Region => rectangle(frame, 6.0, "class=\"stroke-rule\" stroke-dasharray=\"5 4\""),
        Shape::Rounded => rectangle(frame, 10.0, &usual),
        Shape::Stadium => rectangle(frame, height / 2.0, &usual),
        Shape::Subroutine => {
            let bars = [left + 7.0, right - 7.0].map(|x| canvas::line(&[(x, top), (x, bottom)]));
            rectangle(frame, 3.0, &usual) + &path(&bars.concat(), &edge)
        }
        Shape::Cylinder => {
            let arc =
                |sweep: u8, to: Point| format!("A{} 0 0 {sweep} {}", point((width / 2.0, LID)), point(to));
            let (start, lid) = (point((left, top + LID)), (right, top + LID));
            let body = format!(
                "M{start}{}L{}{}Z",
                arc(1, lid),
                point((right, bottom - LID)),
                arc(1, (left, bottom - LID))
            );
            path(&body, &usual) + &path(&format!("M{start}{}", arc(0, lid)), &edge)
        }
        _ => rectangle(frame, 3.0, &usual),
    }
}

/// Of a shape with straight sides that is no rectangle.
fn corners(shape: Shape, frame: Frame) -> Option<Vec<Point>> {
    let (Frame { left, top, right, bottom }, (x, y)) = (frame, frame.centre());
    let slanted = |steps: [u8; 4]| {
        let [a, b, c, d] = steps.map(|it| f32::from(it) * SLANT);
        [(left + a, top), (right - b, top), (right - c, bottom), (left + d, bottom)]
    };
    let [a, b, c, d] = slanted([1; 4]);
    Some(match shape {
        Shape::Diamond => vec![(x, top), (right, y), (x, bottom), (left, y)],
        Shape::Hexagon => vec![a, b, (right, y), c, d, (left, y)],
        Shape::Flag => [&slanted([0; 4])[..], &[(left + SLANT, y)]].concat(),
        Shape::Slanted(steps) => slanted(steps).into(),
        _ => return None,
    })
}

/// Whether a point is inside the outline.
pub fn holds(shape: Shape, frame: Frame, (x, y): Point) -> bool {
    if let Some(corners) = corners(shape, frame) {
        // A ray from inside meets the sides an odd number of times.
        let meets = |(a, b): &(&Point, &Point)| {
            (a.1 > y) != (b.1 > y) && x < a.0 + (b.0 - a.0) * (y - a.1) / (b.1 - a.1)
        };
        return corners.iter().zip(corners.iter().cycle().skip(1)).filter(meets).count() % 2 == 1;
    }
    let is_round =
        matches!(shape, Shape::Circle | Shape::DoubleCircle | Shape::Start | Shape::End | Shape::Stadium);
    let (centre, (width, height)) = (frame.centre(), frame.size());
    let (across, down) = (((x - centre.0).abs() - (width - height) / 2.0).max(0.0), y - centre.1);
    frame.holds((x, y)) && (!is_round || across * across + down * down <= height * height / 4.0)
}
