//! Lays out every kind of diagram but a sequence. Takes its boxes and arrows, and places them in layers along
//! the diagram's direction.

use dugong::graphlib::{self, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, RankDir};
use mermaid_rs_renderer::ir::NodeStyle;
use mermaid_rs_renderer::layout::DiagramData;
use mermaid_rs_renderer::{
    DiagramKind, Direction, Graph, Layout, LayoutConfig, NodeLayout, SubgraphLayout, compute_layout,
};

use super::groups::{Groups, make_room_for_titles, take_title};
use super::lines::Point;
use super::{Placed, Style, detours, lines, shapes};
use crate::figures::diagrams::Refusal;
use crate::figures::diagrams::restate::Restated;

type Layers = graphlib::Graph<NodeLabel, EdgeLabel, GraphLabel>;

/// Characters in a line of an arrow's label, of a group's title and of a class's member.
const LABEL_CHARACTERS: usize = 18;
const TITLE_CHARACTERS: usize = 40;
const MEMBER_CHARACTERS: usize = 48;

pub fn place(Restated { graph, invisible_edges, .. }: &Restated, style: &Style) -> Result<Placed, Refusal> {
    let groups = Groups::of(graph);
    let mut layout = unplaced(graph, &groups, style);
    detours::gather_loop_labels(&mut layout.edges);
    let mut layers = layers(graph, &groups, &layout)?;
    dugong::layout(&mut layers).map_err(|_| Refusal::no_layout())?;

    let frame = |id: &str| {
        let node = layers.node(id)?;
        Some(
            [node.x? - node.width / 2.0, node.y? - node.height / 2.0, node.width, node.height]
                .map(|it| it as f32),
        )
    };
    for node in layout.nodes.values_mut() {
        [node.x, node.y, ..] = frame(&node.id).ok_or_else(Refusal::no_layout)?;
    }
    for (placed, group) in layout.subgraphs.iter_mut().zip(&groups.0) {
        [placed.x, placed.y, placed.width, placed.height] =
            frame(&group.id).ok_or_else(Refusal::no_layout)?;
    }
    for (index, edge) in layout.edges.iter_mut().enumerate() {
        let (from, to) = (groups.stand_in(&edge.from, graph, true), groups.stand_in(&edge.to, graph, false));
        let placed = layers.edge(from, to, Some(&index.to_string())).ok_or_else(Refusal::no_layout)?;
        edge.points = placed.points.iter().map(|point| (point.x as f32, point.y as f32)).collect();
        edge.label_anchor = placed.x.zip(placed.y).map(|(x, y)| (x as f32, y as f32));
    }
    (layout.width, layout.height) = (layers.graph().width as f32, layers.graph().height as f32);
    invisible_edges.iter().rev().for_each(|&index| drop(layout.edges.remove(index)));
    make_room_for_titles(&mut layout);
    detours::reroute(&mut layout, is_sideways(graph));
    let routes = lines::attach(&mut layout, &groups).ok_or_else(Refusal::no_layout)?;
    let titled = layout.subgraphs.iter_mut().filter(|group| !group.label.is_empty());
    let captions = titled.map(|group| take_title(group, &routes)).collect();
    let view = view(&layout, &routes);
    (layout.width, layout.height) = (view[0] + view[2], view[1] + view[3]);
    Ok(Placed { view, layout, curves: routes.iter().map(|route| lines::smooth(route)).collect(), captions })
}

fn is_sideways(graph: &Graph) -> bool {
    matches!(graph.direction, Direction::LeftRight | Direction::RightLeft)
}

/// The frame around everything. The layout's own size leaves out arrows that go round the outside.
fn view(layout: &Layout, routes: &[Vec<Point>]) -> [f32; 4] {
    const MARGIN: f32 = 8.0;
    let labels = layout.edges.iter().flat_map(|it| {
        [
            (&it.label, it.label_anchor),
            (&it.start_label, it.start_label_anchor),
            (&it.end_label, it.end_label_anchor),
        ]
    });
    let labels = labels.filter_map(|(label, centre)| {
        let (label, (x, y)) = (label.as_ref()?, centre?);
        Some([x - label.width / 2.0, y - label.height / 2.0, label.width, label.height])
    });
    let frames = (layout.nodes.values().map(|it| [it.x, it.y, it.width, it.height]))
        .chain(layout.subgraphs.iter().map(|it| [it.x, it.y, it.width, it.height]))
        .chain(routes.iter().flatten().map(|&(x, y)| [x, y, 0.0, 0.0]))
        .chain(labels);
    let [left, top, right, bottom] =
        frames.fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], |all, [x, y, width, height]| {
            [all[0].min(x), all[1].min(y), all[2].max(x + width), all[3].max(y + height)]
        });
    [left - MARGIN, top - MARGIN, right - left + 2.0 * MARGIN, bottom - top + 2.0 * MARGIN]
}

/// A layout in which everything has its size and style, but no place yet.
fn unplaced(graph: &Graph, groups: &Groups, style: &Style) -> Layout {
    let mut boxes = Graph { edges: Vec::new(), subgraphs: Vec::new(), ..graph.clone() };
    for subgraph in &graph.subgraphs {
        subgraph.id.iter().for_each(|id| boxes.ensure_node(id, Some(subgraph.label.clone()), None));
    }
    let is_class = graph.kind == DiagramKind::Class;
    let max_label_width_chars = if is_class { MEMBER_CHARACTERS } else { style.config.max_label_width_chars };
    let mut nodes =
        compute_layout(&boxes, &style.theme, &LayoutConfig { max_label_width_chars, ..style.config.clone() })
            .nodes;
    let fit = if is_class { shapes::fit_class } else { shapes::fit };
    nodes.values_mut().for_each(|node| fit(node, style));
    let subgraphs = groups.0.iter().map(|group| SubgraphLayout {
        label: group.label.clone(),
        label_block: style.measure(&group.label, TITLE_CHARACTERS),
        nodes: group.members.clone(),
        x: 0.0,
        y: 0.0,
        width: 0.0,
        height: 0.0,
        style: group_style(nodes.remove(&group.id), graph.kind, style),
        icon: None,
    });
    Layout {
        kind: graph.kind,
        subgraphs: subgraphs.collect(),
        nodes,
        edges: (0..graph.edges.len()).map(|index| style.edge(graph, index, LABEL_CHARACTERS)).collect(),
        width: 0.0,
        height: 0.0,
        diagram: DiagramData::Graph { state_notes: Vec::new() },
    }
}

/// A group's style. Left alone, the crate would give a state that holds others the same fill as those.
fn group_style(as_node: Option<NodeLayout>, kind: DiagramKind, style: &Style) -> NodeStyle {
    let mut own = as_node.map(|node| node.style).unwrap_or_default();
    if kind == DiagramKind::State {
        own.fill.get_or_insert_with(|| style.theme.cluster_background.clone());
    }
    own
}

fn layers(graph: &Graph, groups: &Groups, layout: &Layout) -> Result<Layers, Refusal> {
    let mut layers = Layers::new(GraphOptions { multigraph: true, compound: true, directed: true });
    let rankdir = match graph.direction {
        Direction::TopDown => RankDir::TB,
        Direction::BottomTop => RankDir::BT,
        Direction::LeftRight => RankDir::LR,
        Direction::RightLeft => RankDir::RL,
    };
    // The ends of a class's arrows are large, and may have numbers beside them.
    let ranksep = if graph.kind == DiagramKind::Class { 64.0 } else { 40.0 };
    layers.set_graph(GraphLabel {
        rankdir,
        nodesep: 28.0,
        ranksep,
        edgesep: 16.0,
        marginx: 8.0,
        marginy: 8.0,
        ..Default::default()
    });
    let mut nodes: Vec<_> = layout.nodes.values().collect();
    nodes.sort_by_key(|node| graph.node_order.get(&node.id));
    for node in &nodes {
        layers.set_node(
            &node.id,
            NodeLabel { width: node.width.into(), height: node.height.into(), ..Default::default() },
        );
    }
    for group in &groups.0 {
        layers.set_node(&group.id, NodeLabel::default());
    }
    for id in groups.0.iter().map(|group| &group.id).chain(nodes.iter().map(|node| &node.id)) {
        if let Some(parent) = groups.around(id) {
            layers.set_parent(id, &parent.id);
        }
    }
    for (index, edge) in layout.edges.iter().enumerate() {
        let (from, to) = (groups.stand_in(&edge.from, graph, true), groups.stand_in(&edge.to, graph, false));
        let holds = |group: &str, member: &str| {
            groups.get(group).is_some_and(|it| it.members.iter().any(|it| it == member))
        };
        if holds(&edge.from, to) || holds(&edge.to, from) {
            let reason = "an arrow joins a group to itself, or to something inside it";
            return Err(Refusal::new(None, reason, "let the arrow start and end at boxes"));
        }
        let (width, height) = edge.label.as_ref().map_or((0.0, 0.0), |it| (it.width + 8.0, it.height + 4.0));
        let (width, height) = match (from == to, is_sideways(graph)) {
            (false, _) => (width, height),
            (true, false) => (width + detours::LOOP_ROOM, height),
            (true, true) => (width, height + detours::LOOP_ROOM),
        };
        let label =
            EdgeLabel { width: width.into(), height: height.into(), weight: 1.0, ..Default::default() };
        layers.set_edge_named(from, to, Some(index.to_string()), Some(label));
    }
    Ok(layers)
}
