//! Draws a sequence diagram. Takes its participants and steps, and gives each participant a column and each
//! step a row.

use super::arrows;
use super::canvas::{self, Canvas, Layer, circle, path, rectangle};
use super::geometry::{Frame, Point};
use super::label::Label;
use super::model::{Message, Model, Paint, Shape, Side, Step};
use super::shapes::{self, Measured};

const NAME_CHARACTERS: usize = 14;
const TEXT_CHARACTERS: usize = 24;
const GAP: f32 = 12.0;
/// The width of a message from a participant to itself.
const LOOP: f32 = 26.0;
const BAR_WIDTH: f32 = 10.0;
const TAB_HEIGHT: f32 = 22.0;

struct Column<'a> {
    head: Measured<'a>,
    x: f32,
    width: f32,
    /// The top of its head, and the end of its line if it is destroyed.
    top: f32,
    end: Option<f32>,
    /// The top of each bar that says that it is active, from the outer to the inner.
    bars: Vec<f32>,
}

/// A frame that has not ended yet.
struct OpenFrame {
    word: Label,
    /// The top of each section, and its condition.
    sections: Vec<(f32, Label)>,
    holds: Frame,
}

struct Rows<'a> {
    model: &'a Model,
    canvas: Canvas,
    /// In the order of the model's nodes, among which the participants come first.
    columns: Vec<Column<'a>>,
    head_height: f32,
    /// The bottom of the latest row, and the height at which the latest message arrived.
    y: f32,
    last_message: f32,
    frames: Vec<OpenFrame>,
}

pub fn draw(model: &Model, steps: &[Step]) -> Canvas {
    let (columns, head_height) = columns(model, steps);
    let (canvas, frames, y) = (Canvas::default(), Vec::new(), head_height);
    let mut rows = Rows { model, canvas, columns, head_height, y, last_message: y, frames };
    for (index, step) in steps.iter().enumerate() {
        match step {
            Step::Message(message) => rows.message(message, steps.get(index + 1)),
            Step::Note { nodes, side, text } => rows.note(*nodes, *side, text),
            Step::Frame { word, label } => {
                let word = Label::new(word, TEXT_CHARACTERS);
                rows.frames.push(OpenFrame { word, sections: Vec::new(), holds: Frame::NOTHING });
                rows.section(label);
            }
            Step::Section { label, .. } => rows.section(label),
            Step::FrameEnd => rows.close_frame(),
            Step::Activate(node) => rows.columns[*node].bars.push(rows.last_message),
            Step::Deactivate(node) => rows.end_bar(*node, rows.last_message),
        }
    }
    rows.finish()
}

/// The columns, far enough apart for the text between them, and the height of their heads.
fn columns<'a>(model: &'a Model, steps: &[Step]) -> (Vec<Column<'a>>, f32) {
    let participants = model.nodes.iter().take_while(|node| node.shape != Shape::Group);
    let (mut next, mut height) = (0.0, 0.0_f32);
    let column = |node| {
        let head = Measured::new(node, NAME_CHARACTERS);
        let width = head.size(false).0.max(64.0);
        (next, height) = (next + width + 1.5 * GAP, height.max(head.size(false).1));
        Column { head, x: next - width / 2.0, width, top: 0.0, end: None, bars: Vec::new() }
    };
    let mut columns: Vec<_> = participants.map(column).collect();
    let width = |text: &str| Label::new(text, TEXT_CHARACTERS).size.0;
    let need = |step: &Step| match step {
        Step::Message(message) => {
            let ([from, to], text) = (model.arrows[message.arrow].ends, &model.arrows[message.arrow].label);
            let head = if message.creates { columns[to].width / 2.0 } else { 0.0 };
            Some((from.min(to), from.max(to) + usize::from(from == to), width(text) + head + 2.5 * GAP))
        }
        Step::Note { nodes: [node, _], side, text } if *side != Side::Over => {
            let left = node.checked_sub(usize::from(*side == Side::Left))?;
            Some((left, left + 1, width(text) + 4.0 * GAP))
        }
        _ => None,
    };
    let mut needs: Vec<_> =
        steps.iter().filter_map(need).filter(|(_, right, _)| *right < columns.len()).collect();
    needs.sort_by_key(|(left, right, _)| right - left);
    for (left, right, width) in needs {
        let lacking = (width - (columns[right].x - columns[left].x)).max(0.0);
        for (index, column) in columns.iter_mut().enumerate().skip(left) {
            column.x += lacking * (index.min(right) - left) as f32 / (right - left) as f32;
        }
    }
    (columns, height)
}

impl Rows<'_> {
    /// Widens the innermost open frame to reach these points.
    fn cover(&mut self, xs: &[f32]) {
        if let Some(frame) = self.frames.last_mut() {
            frame.holds = xs.iter().map(|&x| Frame::of((x, 0.0))).fold(frame.holds, Frame::joined);
        }
    }

    fn message(&mut self, message: &Message, next: Option<&Step>) {
        let arrow = &self.model.arrows[message.arrow];
        let ([from, to], label) = (arrow.ends, Label::new(&arrow.label, TEXT_CHARACTERS));
        let half_head = if message.creates { self.head_height / 2.0 } else { 0.0 };
        let y = self.y + GAP + half_head.max(label.size.1 + 4.0);
        // An arrow ends on the side of the innermost bar, which may be one that it starts itself.
        let side = |node: usize, sign: f32| {
            let starts_bar = matches!(next, Some(Step::Activate(it)) if *it == node) && node == to;
            let bars = (self.columns[node].bars.len() + usize::from(starts_bar)) as f32;
            self.columns[node].x + if bars > 0.0 { (bars - 1.0 + sign) * BAR_WIDTH / 2.0 } else { 0.0 }
        };
        let sign = if to >= from { 1.0 } else { -1.0 };
        let (start, mut end) = (side(from, sign), side(to, if from == to { sign } else { -sign }));
        if message.creates {
            self.columns[to].top = y - half_head;
            end = self.columns[to].x - sign * self.columns[to].width / 2.0;
        }
        let (far, low) = (start + LOOP, y + LOOP / 2.0);
        let (points, middle) = match from == to {
            true => (vec![(start, y), (far, y), (far, low), (end, low)], start + GAP + label.size.0 / 2.0),
            false => (vec![(start, y), (end, y)], start.midpoint(end)),
        };
        let tips = [points[0], points[points.len() - 1]];
        let centre = (middle, y - 5.0 - label.size.1 / 2.0);
        // On a patch of colour, a margin of paper around the letters would look like a blot.
        let is_on_colour = self.frames.iter().any(|frame| frame.word.lines.is_empty())
            || self.model.nodes.iter().any(|node| node.paint.fill.is_some());
        let markup = canvas::text(&label, centre, if is_on_colour { "" } else { " arrow-label" });
        self.canvas.put(Layer::Captions, Frame::around(centre, label.size), markup);
        // A head that the message creates reaches as far beyond the line as the arrow stops short of it.
        let beyond = 2.0 * self.columns[to].x - end;
        self.cover(&[self.columns[from].x, beyond, points[1].0, middle + label.size.0 / 2.0]);
        arrows::draw(&mut self.canvas, arrow, points, false);
        (self.last_message, self.y) = (tips[1].1, tips[1].1 + half_head);
        for (index, node) in [from, to].into_iter().enumerate() {
            let x = self.columns[node].x;
            if message.is_ringed[index] {
                self.ring((x, tips[index].1), 4.0, "");
            }
            if message.destroys[index] {
                self.columns[node].end = Some(tips[index].1 + 1.5 * GAP);
                self.y = self.y.max(tips[index].1 + 2.0 * GAP);
            }
        }
        if let Some(number) = message.number {
            self.ring(tips[0], 9.0, &number.to_string());
        }
    }

    fn ring(&mut self, centre: Point, radius: f32, text: &str) {
        let text = canvas::text(&Label::new(text, TEXT_CHARACTERS), (centre.0, centre.1 - 1.0), " small");
        let markup = circle(centre, radius, "class=\"fill-box stroke-edge\"") + &text;
        self.canvas.put(Layer::Captions, Frame::of(centre), markup);
    }

    fn note(&mut self, nodes: [usize; 2], side: Side, text: &str) {
        let [left, right] = [nodes[0].min(nodes[1]), nodes[0].max(nodes[1])].map(|node| self.columns[node].x);
        let label = Label::new(text, TEXT_CHARACTERS.max(((right - left) / 9.0) as usize));
        let size = (label.size.0.max(right - left + GAP) + 2.0 * GAP, label.size.1 + GAP);
        let x = match side {
            Side::Left => left - GAP - size.0,
            Side::Right => right + GAP,
            Side::Over => left.midpoint(right) - size.0 / 2.0,
        };
        let frame = Frame::at((x, self.y + GAP), size);
        let markup = shapes::outline(Shape::Note, frame, &Paint::default())
            + &canvas::text(&label, frame.centre(), "");
        self.canvas.put(Layer::Boxes, frame, markup);
        self.cover(&[left, right, frame.left, frame.right]);
        self.y = frame.bottom;
    }

    fn section(&mut self, condition: &str) {
        let Some(frame) = self.frames.last_mut() else { return };
        let text = if condition.is_empty() { String::new() } else { format!("[{condition}]") };
        let (label, top) = (Label::new(&text, 2 * TEXT_CHARACTERS), self.y + GAP);
        let has_tab = frame.sections.is_empty() && !frame.word.lines.is_empty();
        self.y = top + label.size.1.max(if has_tab { TAB_HEIGHT - 2.0 } else { 0.0 });
        frame.sections.push((top, label));
    }

    fn close_frame(&mut self) {
        let Some(OpenFrame { word, sections, holds }) = self.frames.pop() else { return };
        let holds = if holds.left <= holds.right { holds } else { Frame::of((self.columns[0].x, 0.0)) };
        let (left, top, tab) = (holds.left - GAP, sections[0].0, word.size.0 + 1.5 * GAP);
        let widest = sections.iter().map(|(_, label)| label.size.0).fold(0.0, f32::max);
        self.y += GAP;
        let frame = Frame { left, top, right: holds.right.max(left + tab + widest) + GAP, bottom: self.y };
        self.cover(&[frame.left, frame.right]);
        if word.lines.is_empty() {
            let patch = rectangle(frame, 4.0, "class=\"fill-line shaded\"");
            return self.canvas.put(Layer::Lifelines, frame, patch);
        }
        let rule = |(y, _): &(f32, Label)| canvas::line(&[(left, *y), (frame.right, *y)]);
        let rules: String = sections[1..].iter().map(rule).collect();
        let corner = Frame::at((left, top), (tab, TAB_HEIGHT));
        let markup = rectangle(frame, 3.0, "class=\"stroke-rule\"")
            + &path(&format!("M0 0{rules}"), "class=\"stroke-rule\" stroke-dasharray=\"4 4\"")
            + &rectangle(corner, 3.0, "class=\"fill-group stroke-rule\"")
            + &canvas::text(&word, corner.centre(), "");
        self.canvas.put(Layer::Arrows, frame, markup);
        for (y, label) in &sections {
            self.canvas
                .caption(label, (corner.right + (GAP + label.size.0) / 2.0, y + 2.0 + label.size.1 / 2.0));
        }
    }

    fn end_bar(&mut self, node: usize, bottom: f32) {
        let column = &mut self.columns[node];
        let Some(top) = column.bars.pop() else { return };
        let x = column.x + (column.bars.len() as f32 - 1.0) * BAR_WIDTH / 2.0;
        let frame = Frame::at((x, top), (BAR_WIDTH, (bottom - top).max(GAP)));
        let layer = Layer::Bars(column.bars.len());
        self.canvas.put(layer, frame, rectangle(frame, 0.0, "class=\"fill-box stroke-edge\""));
    }

    /// Draws the participants, now that it is known where their lines end.
    fn finish(mut self) -> Canvas {
        let bottom = self.y + 2.0 * GAP;
        let mut groups = vec![Frame::NOTHING; self.model.nodes.len()];
        for node in 0..self.columns.len() {
            while !self.columns[node].bars.is_empty() {
                self.end_bar(node, self.columns[node].end.unwrap_or(bottom) - GAP);
            }
            let Column { head, x, width, top, end, .. } = &self.columns[node];
            let head_at = |y: f32| Frame::at((x - width / 2.0, y), (*width, self.head_height));
            head.draw(&mut self.canvas, head_at(*top), self.model.nodes[node].link);
            let tip = (*x, end.unwrap_or(bottom));
            let cross = if end.is_some() { "m-6-6l12 12m0-12l-12 12" } else { "" };
            let line = canvas::line(&[(*x, top + self.head_height), tip]) + cross;
            self.canvas.put(Layer::Lifelines, Frame::of(tip), path(&line, "class=\"stroke-rule\""));
            if end.is_none() {
                head.draw(&mut self.canvas, head_at(bottom), None);
            }
            if let Some(group) = self.model.nodes[node].parent {
                groups[group] = groups[group].joined(head_at(0.0)).joined(head_at(bottom));
            }
        }
        for (node, frame) in self.model.nodes.iter().zip(groups).filter(|(_, frame)| frame.left < frame.right)
        {
            let title = Label::new(&node.label, (frame.size().0 / 8.0) as usize);
            let centre = (frame.centre().0, -6.0 - title.size.1 / 2.0);
            let frame = frame.joined(Frame::around(centre, title.size)).grown(6.0);
            let markup =
                shapes::outline(Shape::Group, frame, &node.paint) + &canvas::text(&title, centre, "");
            self.canvas.put(Layer::Groups, frame, markup);
        }
        self.canvas
    }
}
