//! Draws an arrow: its line, the signs at its ends, and the numbers beside them.

use super::canvas::{self, Canvas, Layer, looks, path, point};
use super::geometry::{Frame, Point, between, moved, step_towards};
use super::label::Label;
use super::model::{Arrow, Head, Line, Paint};

/// `points` are its two ends and the bends between them.
pub fn draw(canvas: &mut Canvas, arrow: &Arrow, mut points: Vec<Point>, is_smooth: bool) {
    if arrow.line == Line::Invisible || points.len() < 2 {
        return;
    }
    let frame = points.iter().map(|&it| Frame::of(it)).fold(Frame::NOTHING, Frame::joined);
    let (stroke, last) = (arrow.paint.stroke.clone(), points.len() - 1);
    let mut signs = String::new();
    for (end, (at, next)) in [(0, 1), (last, last - 1)].into_iter().enumerate() {
        let (tip, back) = (points[at], step_towards(points[at], points[next]));
        signs += &sign(arrow.heads[end], tip, back, &Paint { stroke: stroke.clone(), ..Paint::default() });
        // A line that ran to the very tip would blunt it.
        if matches!(arrow.heads[end], Head::Point | Head::Triangle | Head::Diamond | Head::FilledDiamond) {
            points[at] = moved(tip, back, 4.0);
        }
        let label = Label::new(&arrow.end_labels[end], 18);
        let (across, down, half) = (back.0.abs(), back.1.abs(), label.size.0 / 2.0);
        let aside = (down, -back.0 * back.1.signum());
        canvas.caption(&label, moved(moved(tip, back, 18.0 + across * half), aside, 13.0 + down * half));
    }
    let own = |value: &Option<String>, line, usual: &str| {
        value.clone().or((arrow.line == line).then(|| usual.into()))
    };
    let (width, dashes) =
        (own(&arrow.paint.width, Line::Thick, "3"), own(&arrow.paint.dashes, Line::Dotted, "4 4"));
    let commands = if is_smooth { smooth(&points) } else { canvas::line(&points) };
    let line = path(&commands, &looks("", "line", &Paint { fill: None, stroke, width, dashes }));
    canvas.put(Layer::Arrows, frame, line + &signs);
}

/// `back` is a step from the tip back along the arrow. The paths have their tip at 0 0, and run to the right.
fn sign(head: Head, tip: Point, back: Point, paint: &Paint) -> String {
    let (commands, fill) = match head {
        Head::None => return String::new(),
        Head::Point => ("M1 0L9 4V-4Z", "line"),
        Head::OpenPoint => ("M9 5L1 0L9-5", ""),
        Head::Triangle => ("M1 0L14 7V-7Z", "paper"),
        Head::Diamond => ("M1 0L9 5L17 0L9-5Z", "paper"),
        Head::FilledDiamond => ("M1 0L9 5L17 0L9-5Z", "line"),
        Head::Circle => ("M1 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0", "paper"),
        Head::Cross => ("M2-4L10 4M2 4L10-4", ""),
        Head::One => ("M7-6V6M12-6V6", ""),
        Head::ZeroOrOne => ("M7-6V6M12 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0", "paper"),
        Head::OneOrMore => ("M0-6L11 0L0 6M13-6V6", ""),
        Head::ZeroOrMore => ("M0-6L11 0M0 6L11 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0L0 6", "paper"),
    };
    let (x, y) = back;
    let place = format!("transform=\"matrix({x:.2} {y:.2} {:.2} {x:.2} {})\"", 0.0 - y, point(tip));
    path(commands, &format!("{place} {}", looks(fill, "line", paint)))
}

/// Curves from the middle of each straight piece to the middle of the next.
fn smooth(points: &[Point]) -> String {
    let bend = |pair: &[Point]| format!("Q{} {}", point(pair[0]), point(between(pair[0], pair[1])));
    let bends: String = points[1..].windows(2).map(bend).collect();
    let start = canvas::line(&[points[0], between(points[0], points[1])]);
    format!("{start}{bends}L{}", point(points[points.len() - 1]))
}
