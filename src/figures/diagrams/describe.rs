//! Describes a diagram for screen readers and search. Takes its model, and returns lines such as
//! `Tick → Draw`. They hold only signs and the author's words, so they need no translating.

use super::label::is_right_to_left;
use super::model::{Arrow, Head, Line, Model, Shape, Step};

pub fn sentences(model: &Model) -> Vec<String> {
    let visible = || model.arrows.iter().filter(|arrow| arrow.line != Line::Invisible);
    let is_box = |node: usize| !model.is_group(node);
    let mut sentences = Vec::new();
    for group in (0..model.nodes.len()).filter(|&it| !is_box(it) && !model.nodes[it].label.is_empty()) {
        let members = (0..model.nodes.len()).filter(|&node| is_box(node) && model.holds(group, node));
        sentences.push(format!("{}: {}", name(model, group), names(model, members)));
    }
    for (index, node) in model.nodes.iter().enumerate().filter(|(index, _)| is_box(*index)) {
        let cells = |row: &Vec<String>| {
            row.iter().flat_map(|cell| cell.split_whitespace()).collect::<Vec<_>>().join(" ")
        };
        let members: Vec<_> = node.sections.iter().flatten().map(|row| one_line(&cells(row))).collect();
        if !members.is_empty() {
            sentences.push(format!("{}: {}", name(model, index), members.join("; ")));
        } else if !visible().any(|arrow| arrow.ends.contains(&index)) {
            sentences.push(name(model, index));
        }
    }
    let Some(steps) = &model.steps else {
        sentences.extend(visible().map(|it| arrow(model, it)));
        return sentences;
    };
    let mut open_frames = Vec::new();
    sentences.extend(steps.iter().filter_map(|step| match step {
        Step::Message(message) => Some(arrow(model, &model.arrows[message.arrow])),
        Step::Note { nodes, text, .. } => {
            let nodes = nodes.iter().copied().take(if nodes[0] == nodes[1] { 1 } else { 2 });
            Some(format!("({}) {}", names(model, nodes), one_line(text)))
        }
        Step::Frame { word, label } | Step::Section { word, label } => {
            open_frames.extend(matches!(step, Step::Frame { .. }).then_some(*word));
            (!word.is_empty()).then(|| format!("[{word}] {}", one_line(label)))
        }
        Step::FrameEnd => open_frames.pop().filter(|word| !word.is_empty()).map(|_| "[end]".into()),
        Step::Activate(_) | Step::Deactivate(_) => None,
    }));
    sentences
}

fn arrow(model: &Model, arrow: &Arrow) -> String {
    let [start, finish] = [0, 1].map(|end| match arrow.heads[end] {
        Head::None => "",
        Head::Point | Head::OpenPoint => ["←", "→"][end],
        Head::Triangle => ["◁", "▷"][end],
        Head::Diamond => "◇",
        Head::FilledDiamond => "◆",
        Head::Circle => "○",
        Head::Cross => "×",
        Head::One => "1",
        Head::ZeroOrOne => "0..1",
        Head::OneOrMore => "1..*",
        Head::ZeroOrMore => "0..*",
    });
    let line = if matches!((start, finish), ("", "→") | ("←", "")) { "" } else { "—" };
    let ([from, to], [near, far]) = (arrow.ends.map(|node| name(model, node)), &arrow.end_labels);
    let words = [from, one_line(near), [start, line, finish].concat(), one_line(far), to];
    let words: Vec<_> = words.into_iter().filter(|word| !word.is_empty()).collect();
    words.join(" ") + if arrow.label.is_empty() { "" } else { ": " } + &one_line(&arrow.label)
}

fn names(model: &Model, nodes: impl Iterator<Item = usize>) -> String {
    nodes.map(|node| name(model, node)).collect::<Vec<_>>().join(", ")
}

fn name(model: &Model, node: usize) -> String {
    match (model.nodes[node].label.as_str(), model.nodes[node].shape) {
        ("", Shape::Start) => "●".into(),
        ("", Shape::End) => "◉".into(),
        ("", Shape::Diamond) => "◇".into(),
        ("", _) => "▬".into(),
        (label, _) => one_line(label),
    }
}

/// Lines of Japanese are joined without a space. Text that runs right to left is set apart from its
/// neighbours, since a browser would else swap two such names around their arrow.
fn one_line(label: &str) -> String {
    let is_narrow = |letter: char| letter < '\u{2e80}';
    let joined = label.lines().fold(String::new(), |joined, line| {
        let is_spaced = joined.ends_with(is_narrow) && line.starts_with(is_narrow);
        joined + if is_spaced { " " } else { "" } + line
    });
    if is_right_to_left(&joined) { format!("\u{2067}{joined}\u{2069}") } else { joined }
}
