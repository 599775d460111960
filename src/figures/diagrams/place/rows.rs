//! Lays out a sequence diagram. Takes its participants and steps, and gives each participant a column and
//! each step a row.

use mermaid_rs_renderer::ir::SequenceNotePosition::{LeftOf, Over, RightOf};
use mermaid_rs_renderer::ir::{SequenceFrameKind, SequenceNote};
use mermaid_rs_renderer::layout::{
    DiagramData, Lifeline, SequenceActivationLayout, SequenceBoxLayout, SequenceData, SequenceFrameLayout,
    SequenceLabel, SequenceNoteLayout, TextBlock,
};
use mermaid_rs_renderer::{EdgeLayout, Graph, Layout, NodeLayout};

use super::{Caption, Ground, Placed, Style};
use crate::figures::diagrams::restate::{Restated, Step};

const NAME_CHARACTERS: usize = 14;
const TEXT_CHARACTERS: usize = 24;
const GAP: f32 = 12.0;
/// The size of a message from a participant to itself.
const LOOP: f32 = 26.0;
const BAR_WIDTH: f32 = 10.0;

pub fn place(Restated { graph, steps, .. }: &Restated, style: &Style) -> Placed {
    let mut edges: Vec<_> =
        (0..graph.edges.len()).map(|index| style.edge(graph, index, TEXT_CHARACTERS)).collect();
    let mut heads = heads(graph, style);
    spread(&mut heads, graph, &edges, style);
    let top = heads[0].y + heads[0].height;
    let (lifelines, footboxes, boxes, frames, notes, activations, numbers) = Default::default();
    let data = SequenceData { lifelines, footboxes, boxes, frames, notes, activations, numbers };
    let mut rows = Rows {
        style,
        heads: &heads,
        data,
        y: top,
        last_message: top,
        frames: Vec::new(),
        bars: Vec::new(),
        captions: Vec::new(),
        span: NOTHING,
    };
    heads.iter().for_each(|head| rows.cover(head.x, head.x + head.width));
    for step in steps {
        match step {
            Step::Message(index) => {
                rows.message(&mut edges[*index], graph.sequence_autonumber.map(|first| first + index))
            }
            Step::Note(index) => rows.note(&graph.sequence_notes[*index]),
            Step::Frame { word, label } => rows.open_frame(word, label),
            Step::Section { label, .. } => rows.section(label),
            Step::FrameEnd => rows.close_frame(),
            Step::Activate(id) => rows.bars.push((id.clone(), rows.last_message)),
            Step::Deactivate(id) => rows.end_bar(id, rows.last_message),
        }
    }
    let bottom = rows.y + 2.0 * GAP;
    while let Some((id, _)) = rows.bars.last().cloned() {
        rows.end_bar(&id, bottom - GAP);
    }
    let (mut data, captions, (left, right)) = (rows.data, rows.captions, rows.span);
    data.frames.iter().for_each(|frame| pass_under_tab(&mut data.activations, frame));
    for head in &heads {
        data.lifelines.push(Lifeline { id: head.id.clone(), x: centre(head), y1: top, y2: bottom });
        data.footboxes.push(NodeLayout { y: bottom, link: None, ..head.clone() });
    }
    let height = bottom + heads[0].height + GAP / 2.0;
    for group in &graph.sequence_boxes {
        let members = heads.iter().filter(|head| group.participants.contains(&head.id));
        let (start, end) =
            members.fold(NOTHING, |span, head| joined(span, (head.x - 5.0, head.x + head.width + 5.0)));
        let label = group.label.as_ref().map(|label| style.measure(label, usize::from(u8::MAX)));
        data.boxes.extend((start < end).then_some(SequenceBoxLayout {
            x: start,
            y: 0.0,
            width: end - start,
            height,
            label,
            color: None,
        }));
    }
    let nodes = heads.into_iter().map(|head| (head.id.clone(), head)).collect();
    let layout = Layout {
        kind: graph.kind,
        nodes,
        edges,
        subgraphs: Vec::new(),
        width: right,
        height,
        diagram: DiagramData::Sequence(data),
    };
    Placed {
        layout,
        view: [left - 8.0, -4.0, right - left + 16.0, height + 8.0],
        curves: Vec::new(),
        captions,
    }
}

/// The crate paints bars over frames, so a bar is cut where it would hide the word on a frame's tab.
fn pass_under_tab(bars: &mut Vec<SequenceActivationLayout>, frame: &SequenceFrameLayout) {
    let (left, top, width, height) = frame.label_box;
    let cut = |bar: SequenceActivationLayout| {
        let (end, bottom) = (bar.y + bar.height, top + height);
        if bar.x > left + width || bar.x + bar.width < left || bar.y > bottom || end < top {
            return vec![bar];
        }
        let parts =
            [(bar.y, top - bar.y), (bottom, end - bottom)].into_iter().filter(|(_, height)| *height > 0.0);
        parts.map(|(y, height)| SequenceActivationLayout { y, height, ..bar.clone() }).collect()
    };
    *bars = bars.drain(..).flat_map(cut).collect();
}

const NOTHING: (f32, f32) = (f32::INFINITY, f32::NEG_INFINITY);

fn joined(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    (a.0.min(b.0), a.1.max(b.1))
}

fn centre(head: &NodeLayout) -> f32 {
    head.x + head.width / 2.0
}

/// The participants' boxes, side by side.
fn heads(graph: &Graph, style: &Style) -> Vec<NodeLayout> {
    let nodes = graph.sequence_participants.iter().filter_map(|id| graph.nodes.get(id));
    let labelled: Vec<_> = nodes.map(|node| (node, style.measure(&node.label, NAME_CHARACTERS))).collect();
    let height = labelled.iter().map(|(_, label)| label.height).fold(0.0, f32::max) + 1.5 * GAP;
    let (mut next, y) = (0.0, if graph.sequence_boxes.is_empty() { 0.0 } else { 3.0 * GAP });
    let head = |(node, label): (&mermaid_rs_renderer::Node, TextBlock)| {
        let (x, width) = (next, (label.width + 2.0 * GAP).max(64.0));
        next += width + 1.5 * GAP;
        let (id, link, style) =
            (node.id.clone(), graph.node_links.get(&node.id).cloned(), Default::default());
        NodeLayout {
            id,
            x,
            y,
            width,
            height,
            label,
            shape: node.shape,
            style,
            link,
            anchor_subgraph: None,
            hidden: false,
            icon: None,
        }
    };
    labelled.into_iter().map(head).collect()
}

/// Moves columns apart until each message's text fits between its two ends.
fn spread(heads: &mut [NodeLayout], graph: &Graph, edges: &[EdgeLayout], style: &Style) {
    let column = |id: &String| heads.iter().position(|head| head.id == *id).unwrap_or_default();
    let mut needs = Vec::new();
    for edge in edges {
        let (from, to) = (column(&edge.from), column(&edge.to));
        let width = edge.label.as_ref().map_or(0.0, |label| label.width) + 2.5 * GAP;
        needs.push(if from == to { (from, from + 1, width) } else { (from.min(to), from.max(to), width) });
    }
    for note in graph.sequence_notes.iter().filter(|note| note.position != Over) {
        let (at, width) =
            (column(&note.participants[0]), style.measure(&note.label, TEXT_CHARACTERS).width + 4.0 * GAP);
        needs.extend(
            if note.position == RightOf { Some(at) } else { at.checked_sub(1) }
                .map(|left| (left, left + 1, width)),
        );
    }
    needs.retain(|(_, right, _)| *right < heads.len());
    needs.sort_by_key(|(left, right, _)| right - left);
    for (left, right, width) in needs {
        let lacking = (width - (centre(&heads[right]) - centre(&heads[left]))).max(0.0);
        for (index, head) in heads.iter_mut().enumerate().skip(left) {
            head.x += lacking * (index.min(right) - left) as f32 / (right - left) as f32;
        }
    }
}

struct Rows<'a> {
    style: &'a Style,
    heads: &'a [NodeLayout],
    data: SequenceData,
    /// The bottom of the latest row, and the height of the latest message's line.
    y: f32,
    last_message: f32,
    /// The frames that are open, each with the left and right edge of what it holds.
    frames: Vec<(SequenceFrameLayout, (f32, f32))>,
    /// The participants that are active, each with the top of its bar.
    bars: Vec<(String, f32)>,
    captions: Vec<Caption>,
    span: (f32, f32),
}

impl Rows<'_> {
    fn column(&self, id: &str) -> f32 {
        self.heads.iter().find(|head| head.id == id).map_or(0.0, centre)
    }

    fn cover(&mut self, left: f32, right: f32) {
        for span in self.frames.last_mut().map(|(_, span)| span).into_iter().chain([&mut self.span]) {
            *span = joined(*span, (left, right));
        }
    }

    fn message(&mut self, edge: &mut EdgeLayout, number: Option<usize>) {
        let (from, to) = (self.column(&edge.from), self.column(&edge.to));
        let (width, height) = edge.label.as_ref().map_or((0.0, 0.0), |label| (label.width, label.height));
        let (y, is_loop) = (self.y + GAP + height + 4.0, edge.from == edge.to);
        edge.points = if is_loop {
            vec![(from, y), (from + LOOP, y), (from + LOOP, y + LOOP / 2.0), (from + 2.0, y + LOOP / 2.0)]
        } else {
            vec![(from, y), (to, y)]
        };
        let middle = if is_loop { from + GAP + width / 2.0 } else { from.midpoint(to) };
        edge.label_anchor = Some((middle, y - 5.0 - height / 2.0));
        self.captions.extend(number.map(|it| Caption {
            centre: (from, y),
            lines: vec![it.to_string()],
            ground: Ground::Ring,
        }));
        self.cover(from.min(to), if is_loop { from + LOOP.max(GAP + width) } else { from.max(to) });
        self.last_message = y;
        self.y = y + if is_loop { LOOP / 2.0 } else { 0.0 };
    }

    fn note(&mut self, note: &SequenceNote) {
        let (left, right) =
            note.participants.iter().map(|id| self.column(id)).fold(NOTHING, |span, x| joined(span, (x, x)));
        let label = self.style.measure(&note.label, TEXT_CHARACTERS.max(((right - left) / 9.0) as usize));
        let (width, height) = (label.width.max(right - left + GAP) + 2.0 * GAP, label.height + GAP);
        let x = match note.position {
            LeftOf => left - GAP - width,
            RightOf => right + GAP,
            Over => left.midpoint(right) - width / 2.0,
        };
        let (y, position, participants) = (self.y + GAP, note.position, note.participants.clone());
        self.data.notes.push(SequenceNoteLayout {
            x,
            y,
            width,
            height,
            label,
            position,
            participants,
            index: note.index,
        });
        self.cover(x.min(left), (x + width).max(right));
        self.y = y + height;
    }

    /// Its `x` and those of its labels are set when it closes.
    fn open_frame(&mut self, word: &str, label: &str) {
        let (text, y) = (self.style.measure(word, TEXT_CHARACTERS), self.y + GAP);
        let frame = SequenceFrameLayout {
            // The crate paints all kinds alike.
            kind: SequenceFrameKind::Alt,
            x: 0.0,
            y,
            width: 0.0,
            height: 0.0,
            label_box: (0.0, y, text.width + 1.5 * GAP, 22.0),
            label: SequenceLabel { x: 0.0, y: y + 10.0, text },
            section_labels: Vec::new(),
            dividers: Vec::new(),
        };
        self.frames.push((frame, NOTHING));
        self.y = y;
        self.condition(label);
        self.y = self.y.max(y + 20.0);
    }

    fn section(&mut self, label: &str) {
        self.y += GAP;
        self.frames.last_mut().into_iter().for_each(|(frame, _)| frame.dividers.push(self.y));
        self.condition(label);
    }

    fn condition(&mut self, label: &str) {
        let Some((frame, _)) = self.frames.last_mut().filter(|_| !label.is_empty()) else { return };
        let text = self.style.measure(&format!("[{label}]"), 2 * TEXT_CHARACTERS);
        let y = self.y + 1.0 + text.height / 2.0;
        self.y += text.height;
        frame.section_labels.push(SequenceLabel { x: 0.0, y, text });
    }

    fn close_frame(&mut self) {
        let Some((mut frame, (left, right))) = self.frames.pop() else { return };
        let (left, right) =
            if left <= right { (left, right) } else { (centre(&self.heads[0]), centre(&self.heads[0])) };
        let tab = frame.label_box.2;
        let widest = frame.section_labels.iter().map(|label| label.text.width).fold(0.0, f32::max);
        self.y += GAP;
        (frame.x, frame.height) = (left - GAP, self.y - frame.y);
        frame.width = (right - left + GAP).max(tab + widest + GAP) + GAP;
        (frame.label_box.0, frame.label.x) = (frame.x, frame.x + tab / 2.0);
        for SequenceLabel { y, text, .. } in frame.section_labels.drain(..) {
            let centre = (frame.x + tab + GAP / 2.0 + text.width / 2.0, y + 1.0);
            self.captions.push(Caption { centre, lines: text.lines, ground: Ground::Margin });
        }
        self.cover(frame.x, frame.x + frame.width);
        self.data.frames.push(frame);
    }

    fn end_bar(&mut self, id: &str, bottom: f32) {
        let Some(index) = self.bars.iter().rposition(|(active, _)| active == id) else { return };
        let (participant, y) = self.bars.remove(index);
        let depth = self.bars.iter().filter(|(active, _)| active == id).count();
        let (x, height) = (self.column(id) + (depth as f32 - 1.0) * BAR_WIDTH / 2.0, (bottom - y).max(GAP));
        // Inner bars end first, and are painted last.
        self.data
            .activations
            .insert(0, SequenceActivationLayout { x, y, width: BAR_WIDTH, height, participant, depth });
    }
}
