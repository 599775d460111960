//! Turns `merman-core`'s model of a sequence into ours. Gives `None` if a message names a participant that is
//! not there.

use merman_model::families::sequence::{
    SequenceCentralDecoration as Ring, SequenceControlKind, SequenceControlRole, SequenceDiagramModel,
    SequenceMessageKind as Kind, SequenceMessageMarker as Marker, SequenceMessagePayload,
    SequenceMessageStroke, SequenceNotePlacement,
};

use super::words::{paint, plain};
use crate::figures::diagrams::model::{Arrow, Head, Line, Message, Model, Node, Shape, Side, Step};

pub fn sequence(diagram: &SequenceDiagramModel) -> Option<Model> {
    let mut model = participants(diagram)?;
    let mut steps = Vec::new();
    let (mut number, mut increment, mut is_numbered) = (1.0, 1.0, false);
    for (index, it) in diagram.messages.iter().enumerate() {
        let [from, to] = [&it.from, &it.to].map(|id| model.find(id.as_deref()?));
        let label = plain(it.message_text());
        match it.semantic_kind() {
            Kind::Signal => {
                let (signal, ends, ring) = (it.signal_semantics()?, [from?, to?], it.central_decoration());
                let heads = [signal.source_marker, signal.target_marker].map(|marker| match marker {
                    Marker::None => Head::None,
                    Marker::Cross => Head::Cross,
                    Marker::Filled | Marker::FilledHalfTop | Marker::FilledHalfBottom => Head::Point,
                    Marker::Point | Marker::OpenHalfTop | Marker::OpenHalfBottom => Head::OpenPoint,
                });
                let line =
                    if signal.stroke == SequenceMessageStroke::Dotted { Line::Dotted } else { Line::Solid };
                steps.push(Step::Message(Message {
                    arrow: model.arrows.len(),
                    number: is_numbered.then_some(number),
                    creates: diagram.created_actor_message_index_at(ends[1]) == Some(index)
                        && ends[0] != ends[1],
                    destroys: ends.map(|node| diagram.destroyed_actor_message_index_at(node) == Some(index)),
                    is_ringed: [Ring::Source, Ring::Target]
                        .map(|end| ring == Some(end) || ring == Some(Ring::Both)),
                }));
                model.arrows.push(Arrow { ends, heads, label, line, ..Arrow::default() });
                number = ((number + increment) * 100.0_f64).round() / 100.0;
            }
            Kind::Note => {
                let side = match it.note_placement()? {
                    SequenceNotePlacement::LeftOf => Side::Left,
                    SequenceNotePlacement::RightOf => Side::Right,
                    SequenceNotePlacement::Over => Side::Over,
                };
                steps.push(Step::Note { nodes: [from?, to?], side, text: label });
            }
            Kind::Control => {
                let control = it.control_semantics()?;
                steps.push(match control.role {
                    SequenceControlRole::Start if control.kind == SequenceControlKind::Rect => {
                        Step::Frame { word: "", label: String::new() }
                    }
                    SequenceControlRole::Start => Step::Frame { word: control.kind.keyword(), label },
                    SequenceControlRole::Separator => {
                        Step::Section { word: control.kind.separator_keyword()?, label }
                    }
                    SequenceControlRole::End => Step::FrameEnd,
                });
            }
            Kind::ActivationStart => steps.extend(from.map(Step::Activate)),
            Kind::ActivationEnd => steps.extend(from.map(Step::Deactivate)),
            Kind::Autonumber if let SequenceMessagePayload::Autonumber(it) = &it.message => {
                (number, increment) = (it.start.unwrap_or(number), it.step.unwrap_or(increment));
                is_numbered = it.visible;
            }
            // The message before it has said the same.
            Kind::CentralDecorationRecord => {}
            _ => return None,
        }
    }
    Some(Model { steps: Some(steps), ..model })
}

/// The participants, and after them the boxes around some.
fn participants(diagram: &SequenceDiagramModel) -> Option<Model> {
    let mut model = Model::default();
    for id in &diagram.actor_order {
        let actor = diagram.actors.get(id)?;
        let shape = if actor.actor_type == "actor" { Shape::Stadium } else { Shape::Rectangle };
        model.nodes.push(Node { id: id.clone(), label: plain(&actor.description), shape, ..Node::default() });
    }
    for group in diagram.boxes.iter().filter(|group| !group.actor_keys.is_empty()) {
        for id in &group.actor_keys {
            let member = model.find(id)?;
            model.nodes[member].parent = Some(model.nodes.len());
        }
        let label = plain(group.name.as_deref().unwrap_or_default());
        let fill = Some(format!("fill:{}", group.fill)).filter(|_| group.fill != "transparent");
        model.nodes.push(Node { label, shape: Shape::Group, paint: paint(&fill), ..Node::default() });
    }
    Some(model)
}
