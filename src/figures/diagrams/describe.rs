//! Describes a diagram for screen readers and search. Takes its graph, and returns lines such as
//! `Tick → Draw`. They hold only signs and the author's words, so they need no translating.

use mermaid_rs_renderer::{DiagramKind, Edge, EdgeArrowhead, EdgeDecoration, Graph, NodeShape};

use super::restate::{Restated, Step};

/// Every line of text that the picture must show.
pub fn labels(graph: &Graph) -> impl Iterator<Item = &str> {
    let edges = graph.edges.iter().flat_map(|edge| [&edge.label, &edge.start_label, &edge.end_label]);
    let notes = graph.sequence_notes.iter().map(|note| &note.label);
    let labels = graph.nodes.values().map(|node| &node.label).chain(notes).chain(edges.flatten());
    // The crate sets `$$x^2$$` in other characters.
    labels
        .filter(|label| !label.contains("$$"))
        .flat_map(|label| label.lines())
        .filter(|line| *line != DIVIDER)
}

/// The line between the parts of a class's box.
const DIVIDER: &str = "---";

pub fn sentences(Restated { graph, invisible_edges, steps }: &Restated) -> Vec<String> {
    let mut sentences = Vec::new();
    let names = |ids: &[String]| ids.iter().map(|id| name(graph, id)).collect::<Vec<_>>().join(", ");
    for group in graph.subgraphs.iter().filter(|group| !group.label.is_empty()) {
        sentences.push(format!("{}: {}", one_line(&group.label), names(&group.nodes)));
    }
    for group in &graph.sequence_boxes {
        sentences.extend(
            group.label.iter().map(|label| format!("{}: {}", one_line(label), names(&group.participants))),
        );
    }
    let visible = || graph.edges.iter().enumerate().filter(|(index, _)| !invisible_edges.contains(index));
    for (id, node) in &graph.nodes {
        let members: Vec<_> =
            node.label.lines().skip_while(|line| *line != DIVIDER).filter(|it| *it != DIVIDER).collect();
        if !members.is_empty() {
            sentences.push(format!("{}: {}", name(graph, id), members.join("; ")));
        } else if !visible().any(|(_, edge)| edge.from == *id || edge.to == *id) {
            sentences.push(name(graph, id));
        }
    }
    if graph.kind != DiagramKind::Sequence {
        sentences.extend(visible().map(|(_, edge)| arrow(graph, edge)));
    }
    sentences.extend(steps.iter().filter_map(|step| match step {
        Step::Message(index) => Some(arrow(graph, &graph.edges[*index])),
        Step::Note(index) => {
            let note = &graph.sequence_notes[*index];
            Some(format!("({}) {}", names(&note.participants), one_line(&note.label)))
        }
        Step::Frame { word, label } | Step::Section { word, label } => {
            Some(format!("[{word}] {}", one_line(label)))
        }
        Step::FrameEnd => Some("[end]".into()),
        Step::Activate(_) | Step::Deactivate(_) => None,
    }));
    sentences
}

fn arrow(graph: &Graph, edge: &Edge) -> String {
    let end = |has_head, kind, decoration, [head, triangle]: [&'static str; 2]| match (kind, decoration) {
        (Some(EdgeArrowhead::OpenTriangle), _) => triangle,
        (_, Some(EdgeDecoration::Diamond)) => "◇",
        (_, Some(EdgeDecoration::DiamondFilled)) => "◆",
        (_, Some(EdgeDecoration::Cross)) => "×",
        (_, Some(EdgeDecoration::Circle)) => "○",
        (_, Some(EdgeDecoration::CrowsFootOne)) => "1",
        (_, Some(EdgeDecoration::CrowsFootZeroOne)) => "0..1",
        (_, Some(EdgeDecoration::CrowsFootMany)) => "1..*",
        (_, Some(EdgeDecoration::CrowsFootZeroMany)) => "0..*",
        _ if has_head => head,
        _ => "",
    };
    let start = end(edge.arrow_start, edge.arrow_start_kind, edge.start_decoration, ["←", "◁"]);
    let finish = end(edge.arrow_end, edge.arrow_end_kind, edge.end_decoration, ["→", "▷"]);
    let line = if matches!((start, finish), ("", "→") | ("←", "")) { "" } else { "—" };
    let (near, far) = (edge.start_label.as_deref(), edge.end_label.as_deref());
    let (from, sign, to) = (name(graph, &edge.from), [start, line, finish].concat(), name(graph, &edge.to));
    let words: Vec<_> = [Some(&*from), near, Some(&sign), far, Some(&to)].into_iter().flatten().collect();
    words.join(" ") + &edge.label.as_ref().map(|label| format!(": {}", one_line(label))).unwrap_or_default()
}

fn name(graph: &Graph, id: &str) -> String {
    let Some(node) = graph.nodes.get(id) else { return String::new() };
    match (node.label.split("\n---").next().unwrap_or_default(), node.shape) {
        ("", NodeShape::Circle) if graph.kind == DiagramKind::State => "●".into(),
        ("", NodeShape::DoubleCircle) => "◉".into(),
        ("", NodeShape::Diamond) => "◇".into(),
        ("", _) => "▬".into(),
        (label, _) => one_line(label),
    }
}

/// Lines of Japanese are joined without a space.
fn one_line(label: &str) -> String {
    label.lines().fold(String::new(), |joined, line| {
        let is_spaced =
            joined.ends_with(|it: char| it.is_ascii()) && line.starts_with(|it: char| it.is_ascii());
        joined + if is_spaced { " " } else { "" } + line
    })
}
