//! Turns `merman-core`'s models of flowcharts, states, classes and entities into ours. Each function gives `None`
//! if an arrow names a node that is not there.

use merman_model::families::class::{ClassDiagramModel, ClassMember};
use merman_model::families::er::{ErAttribute, ErDiagramModel};
use merman_model::families::flowchart::{FlowEdgeMarker, FlowEdgeStroke, FlowEdgeVisibility, FlowchartModel};
use merman_model::families::state::StateDiagramModel;
use merman_model::text::parse_generic_types;

use super::words::{direction, paint, plain};
use crate::chapters::parse::diagram::label::without_emphasis;
use crate::figures::diagrams::model::{Arrow, Head, Line, Model, Node, Row, Shape};

fn empty(written_direction: Option<&str>) -> Model {
    Model { direction: direction(written_direction).unwrap_or_default(), ..Model::default() }
}

fn node(id: &str, label: &str, shape: Shape) -> Node {
    let is_sign = matches!(shape, Shape::Start | Shape::End | Shape::Bar);
    let label = if is_sign { String::new() } else { plain(label) };
    Node { id: id.into(), label, shape, ..Node::default() }
}

fn arrow(model: &Model, from: &str, to: &str, label: &str) -> Option<Arrow> {
    Some(Arrow { ends: [model.find(from)?, model.find(to)?], label: plain(label), ..Arrow::default() })
}

fn put_into(model: &mut Model, group: Option<&str>, member: &str) {
    if let Some(member) = model.find(member) {
        model.nodes[member].parent = group.and_then(|group| model.find(group));
    }
}

/// Mermaid has some 50 shapes, most under several names. Those that are not listed are rectangles.
fn shape(name: &str) -> Shape {
    const SHAPES: [(&str, Shape); 18] = [
        ("roundedRect rounded event delay half-rounded-rectangle cloud", Shape::Rounded),
        ("stadium pill terminal", Shape::Stadium),
        ("subroutine subproc subprocess fr-rect framed-rectangle", Shape::Subroutine),
        (
            "cylinder cyl db database disk lin-cyl lined-cylinder das h-cyl horizontal-cylinder",
            Shape::Cylinder,
        ),
        ("circle circ ellipse", Shape::Circle),
        ("doublecircle dbl-circ double-circle", Shape::DoubleCircle),
        ("diamond diam decision question choice", Shape::Diamond),
        ("hexagon hex prepare", Shape::Hexagon),
        ("odd rect_left_inv_arrow", Shape::Flag),
        ("lean_right lean-r lean-right in-out", Shape::Slanted([1, 0, 1, 0])),
        ("lean_left lean-l lean-left out-in", Shape::Slanted([0, 1, 0, 1])),
        ("trapezoid trap-b trapezoid-bottom priority", Shape::Slanted([1, 1, 0, 0])),
        ("inv_trapezoid inv-trapezoid trap-t trapezoid-top manual", Shape::Slanted([0, 0, 1, 1])),
        ("note comment brace brace-l brace-r braces", Shape::Note),
        ("text", Shape::Bare),
        ("stateStart start sm-circ small-circle f-circ filled-circle junction", Shape::Start),
        ("stateEnd stop fr-circ framed-circle", Shape::End),
        ("fork join forkJoin", Shape::Bar),
    ];
    SHAPES.iter().find(|(names, _)| names.split(' ').any(|it| it == name)).map_or(Shape::Rectangle, |it| it.1)
}

pub fn flowchart(chart: &FlowchartModel) -> Option<Model> {
    let mut model = empty(chart.direction.as_deref());
    let text = |label: Option<&String>, kind: &Option<String>| match (label, kind.as_deref()) {
        (Some(label), Some("markdown")) => without_emphasis(label),
        _ => label.cloned().unwrap_or_default(),
    };
    let of_classes = |names: &[String]| {
        names.iter().filter_map(|it| chart.class_defs.get(it)).flatten().collect::<Vec<_>>()
    };
    for it in chart.nodes.iter().filter(|it| !chart.subgraphs.iter().any(|group| group.id == it.id)) {
        let styles =
            of_classes(&["default".into()]).into_iter().chain(of_classes(&it.classes)).chain(&it.styles);
        let label = text(it.label.as_ref().or(Some(&it.id)), &it.label_type);
        let shape = shape(it.layout_shape.as_deref().unwrap_or_default());
        model.nodes.push(Node { paint: paint(styles), ..node(&it.id, &label, shape) });
    }
    for (index, it) in chart.subgraphs.iter().enumerate() {
        let (classes, styles) = chart.effective_subgraph_css(index, it);
        let (paint, direction) =
            (paint(of_classes(classes).into_iter().chain(styles)), direction(it.dir.as_deref()));
        let group =
            Node { paint, direction, ..node(&it.id, &text(Some(&it.title), &it.label_type), Shape::Group) };
        model.nodes.extend(model.find(&it.id).is_none().then_some(group));
    }
    for group in &chart.subgraphs {
        for member in group.nodes.iter().filter(|it| **it != group.id) {
            put_into(&mut model, Some(&group.id), member);
        }
    }
    for it in &chart.edges {
        let heads = [it.start_marker, it.end_marker].map(|marker| match marker {
            FlowEdgeMarker::None => Head::None,
            FlowEdgeMarker::Point => Head::Point,
            FlowEdgeMarker::Circle => Head::Circle,
            FlowEdgeMarker::Cross => Head::Cross,
        });
        let line = match it.stroke_kind {
            _ if it.visibility == FlowEdgeVisibility::Invisible => Line::Invisible,
            FlowEdgeStroke::Normal => Line::Solid,
            FlowEdgeStroke::Dotted => Line::Dotted,
            FlowEdgeStroke::Thick => Line::Thick,
        };
        let usual = chart.edge_defaults.iter().flat_map(|defaults| &defaults.style);
        let paint = paint(usual.chain(of_classes(&it.classes)).chain(&it.style));
        let label = text(it.label.as_ref(), &it.label_type);
        model.arrows.push(Arrow { heads, line, paint, ..arrow(&model, &it.from, &it.to, &label)? });
    }
    Some(model)
}

pub fn states(diagram: &StateDiagramModel) -> Option<Model> {
    let mut model = empty(Some(&diagram.direction));
    // Mermaid keeps a note beside its state with a group that it does not draw.
    let nodes = || diagram.nodes.iter().filter(|it| it.shape != "noteGroup");
    for it in nodes() {
        let shape = match it.shape.as_str() {
            "divider" => Shape::Region,
            _ if it.is_group => Shape::Group,
            "rect" | "rectWithTitle" => Shape::Rounded,
            other => shape(other),
        };
        let label = it.label.as_ref().and_then(|label| label.as_str()).filter(|_| shape != Shape::Diamond);
        let rows: Vec<Row> = it.description.iter().flatten().map(|line| vec![plain(line)]).collect();
        model.nodes.push(Node {
            sections: Vec::from_iter((!rows.is_empty()).then_some(rows)),
            paint: paint(it.css_compiled_styles.iter().chain(&it.css_styles)),
            direction: direction(it.dir.as_deref().filter(|_| it.explicit_dir == Some(true))),
            ..node(&it.id, label.unwrap_or_default(), shape)
        });
    }
    nodes().for_each(|it| put_into(&mut model, it.parent_id.as_deref(), &it.id));
    for it in &diagram.edges {
        let arrow = arrow(&model, &it.start, &it.end, &it.label)?;
        match arrow.ends.iter().position(|&end| model.nodes[end].shape == Shape::Note) {
            Some(note) => {
                model.nodes[arrow.ends[note]].parent = model.nodes[arrow.ends[1 - note]].parent;
                model.arrows.push(Arrow { line: Line::Dotted, ..arrow });
            }
            None => model.arrows.push(Arrow { heads: [Head::None, Head::Point], ..arrow }),
        }
    }
    Some(model)
}

pub fn classes(diagram: &ClassDiagramModel) -> Option<Model> {
    let mut model = empty(Some(&diagram.direction));
    model.nodes.extend(diagram.namespaces.values().map(|it| node(&it.id, &it.label, Shape::Group)));
    let row = |member: &ClassMember| vec![plain(&format!("{}{}", member.display_text, member.classifier))];
    for it in diagram.classes.values() {
        let annotations: String = it.annotations.iter().map(|word| format!("«{word}»\n")).collect();
        let sections = [&it.members, &it.methods].into_iter().filter(|members| !members.is_empty());
        model.nodes.push(Node {
            sections: sections.map(|members| members.iter().map(row).collect()).collect(),
            paint: paint(&it.styles),
            ..node(&it.id, &(annotations + &parse_generic_types(&it.text)), Shape::Rectangle)
        });
        put_into(&mut model, it.parent.as_deref(), &it.id);
    }
    model.nodes.extend(diagram.interfaces.iter().map(|it| node(&it.id, &it.label, Shape::Bare)));
    diagram.namespaces.values().for_each(|it| put_into(&mut model, it.parent.as_deref(), &it.id));
    for it in &diagram.relations {
        // By Mermaid's numbers: aggregation, extension, composition, dependency and interface.
        const HEADS: [Head; 5] =
            [Head::Diamond, Head::Triangle, Head::FilledDiamond, Head::Point, Head::Circle];
        let head = |kind: i32| {
            usize::try_from(kind).ok().and_then(|kind| HEADS.get(kind).copied()).unwrap_or_default()
        };
        model.arrows.push(Arrow {
            heads: [it.relation.type1, it.relation.type2].map(head),
            end_labels: [&it.relation_title_1, &it.relation_title_2]
                .map(|it| plain(it.as_deref().unwrap_or_default())),
            line: if it.relation.line_type == 0 { Line::Solid } else { Line::Dotted },
            ..arrow(&model, &it.id1, &it.id2, &it.title)?
        });
    }
    for it in &diagram.notes {
        model.nodes.push(node(&it.id, &it.text, Shape::Note));
        put_into(&mut model, it.parent.as_deref(), &it.id);
        let line = it.class_id.as_ref().and_then(|class| arrow(&model, &it.id, class, ""));
        model.arrows.extend(line.map(|line| Arrow { line: Line::Dotted, ..line }));
    }
    Some(model)
}

pub fn entities(diagram: &ErDiagramModel) -> Option<Model> {
    let mut model = empty(Some(&diagram.direction));
    // Arrows and groups may know an entity by an id that the parser made up.
    let name = |id: &String| {
        diagram.entities.iter().find(|(_, it)| it.id == *id).map_or(id, |(name, _)| name).clone()
    };
    let row = |it: &ErAttribute| {
        [&parse_generic_types(&it.ty), &it.name, &it.keys.join(", "), &it.comment]
            .map(|cell| plain(cell))
            .into()
    };
    for (id, it) in &diagram.entities {
        let classes = it.css_classes.split_whitespace().filter_map(|class| diagram.classes.get(class));
        model.nodes.push(Node {
            sections: Vec::from_iter(
                (!it.attributes.is_empty()).then(|| it.attributes.iter().map(row).collect()),
            ),
            paint: paint(classes.flat_map(|class| &class.styles).chain(&it.css_styles)),
            ..node(id, if it.alias.is_empty() { &it.label } else { &it.alias }, Shape::Rectangle)
        });
    }
    for it in &diagram.subgraphs {
        let (paint, direction) = (paint(&it.css_styles), direction(it.dir.as_deref()));
        model.nodes.push(Node { paint, direction, ..node(&it.id, &it.title, Shape::Group) });
        it.nodes.iter().for_each(|member| put_into(&mut model, Some(&it.id), &name(member)));
    }
    for it in &diagram.relationships {
        // Mermaid's `card_a` is the sign at the end of `entity_b`.
        let heads = [&it.rel_spec.card_b, &it.rel_spec.card_a].map(|count| match count.as_str() {
            "ONLY_ONE" => Head::One,
            "ZERO_OR_ONE" => Head::ZeroOrOne,
            "ONE_OR_MORE" => Head::OneOrMore,
            "ZERO_OR_MORE" => Head::ZeroOrMore,
            _ => Head::Diamond,
        });
        let line = if it.rel_spec.rel_type == "IDENTIFYING" { Line::Solid } else { Line::Dotted };
        let arrow = arrow(&model, &name(&it.entity_a), &name(&it.entity_b), &it.role_a)?;
        model.arrows.push(Arrow { heads, line, ..arrow });
    }
    Some(model)
}
