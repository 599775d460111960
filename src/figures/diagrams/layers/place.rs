//! Asks `dugong` for the places of the boxes and arrows.

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, RankDir};

use super::scene::{Parts, Route, Scene};
use super::{routes, titles};
use crate::figures::diagrams::geometry::{Frame, Point, between};
use crate::figures::diagrams::model::{Arrow, Direction, Head, Model};
use crate::figures::diagrams::refusal::Refusal;

/// Between a closed group's outline and what it holds.
const PADDING: f32 = 14.0;

/// Lays out what stands in a closed group, or with `None` the whole diagram. A closed group inside that is laid
/// out first, by itself and in its own direction, and then takes part as one large box.
pub fn lay_out(parts: &Parts, root: Option<usize>) -> Result<Scene, Refusal> {
    let model = parts.model;
    let nodes: Vec<_> =
        (0..model.nodes.len()).filter(|&node| model.closed_group_around(node) == root).collect();
    let arrows: Vec<_> =
        model.arrows.iter().enumerate().filter(|(_, it)| nodes.contains(&it.ends[0])).collect();
    let open: Vec<_> =
        nodes.iter().copied().filter(|&it| model.is_group(it) && !model.is_closed(it)).collect();
    let direction = model.direction_at(*nodes.first().ok_or_else(Refusal::no_layout)?);
    let is_sideways = direction.is_sideways();

    let mut graph = Graph::new(GraphOptions { multigraph: true, compound: true, directed: true });
    graph.set_graph(settings(direction, arrows.iter().map(|(_, arrow)| *arrow)));
    let mut closed = Vec::new();
    for &node in &nodes {
        let (width, height) = if open.contains(&node) {
            (0.0, 0.0)
        } else if model.is_group(node) {
            let (inner, title) = (lay_out(parts, Some(node))?, parts.nodes[node].label.size);
            let (width, height) = inner.extent(parts).size();
            closed.push((node, inner));
            (width.max(title.0) + 2.0 * PADDING, height + title.1 + 2.0 * PADDING)
        } else {
            parts.nodes[node].size(is_sideways)
        };
        let label = NodeLabel { width: width.into(), height: height.into(), ..Default::default() };
        graph.set_node(node.to_string(), label);
    }
    for &node in &nodes {
        if let Some(parent) = model.nodes[node].parent.filter(|parent| open.contains(parent)) {
            graph.set_parent(node.to_string(), parent.to_string());
        }
    }
    let ends =
        |arrow: &Arrow| [0, 1].map(|end| stand_in(model, &nodes, &open, arrow.ends[end], end).to_string());
    for &(index, arrow) in &arrows {
        let (width, height) = routes::room_for_label(arrow, parts.labels[index].size, is_sideways);
        let label =
            EdgeLabel { width: width.into(), height: height.into(), weight: 1.0, ..Default::default() };
        let [from, to] = ends(arrow);
        graph.set_edge_named(from, to, Some(index.to_string()), Some(label));
    }
    dugong::layout(&mut graph).map_err(|_| Refusal::no_layout())?;

    let point = |x: f64, y: f64| (x as f32, y as f32);
    let frame = |&node: &usize| {
        let placed = graph.node(&node.to_string())?;
        Some((node, Frame::around(point(placed.x?, placed.y?), point(placed.width, placed.height))))
    };
    let route = |&(index, arrow): &(usize, &Arrow)| {
        let [from, to] = ends(arrow);
        let placed = graph.edge(&from, &to, Some(&index.to_string()))?;
        let points: Vec<Point> = placed.points.iter().map(|it| point(it.x, it.y)).collect();
        let middle = between(*points.first()?, *points.last()?);
        Some((index, Route { label: placed.x.zip(placed.y).map_or(middle, |(x, y)| point(x, y)), points }))
    };
    let placed =
        nodes.iter().map(frame).collect::<Option<_>>().zip(arrows.iter().map(route).collect::<Option<_>>());
    let mut scene = placed.map(|(frames, routes)| Scene { frames, routes }).ok_or_else(Refusal::no_layout)?;
    titles::make_room(&mut scene, parts, &open);
    routes::reroute(&mut scene, parts, &open, is_sideways);
    for (group, mut inner) in closed {
        let (frame, extent) = (scene.frames[&group], inner.extent(parts));
        let shift = (frame.centre().0 - extent.centre().0, frame.bottom - PADDING - extent.bottom);
        inner.shift(|_| shift, |_| false);
        scene.frames.append(&mut inner.frames);
        scene.routes.append(&mut inner.routes);
    }
    Ok(scene)
}

fn settings<'a>(direction: Direction, mut arrows: impl Iterator<Item = &'a Arrow>) -> GraphLabel {
    let rankdir = match direction {
        Direction::Down => RankDir::TB,
        Direction::Up => RankDir::BT,
        Direction::Right => RankDir::LR,
        Direction::Left => RankDir::RL,
    };
    // The signs at the ends of a class's or an entity's arrows are large, and may have numbers beside them.
    let is_small = |head: &Head| matches!(head, Head::None | Head::Point | Head::Circle | Head::Cross);
    let is_plain =
        arrows.all(|it| it.heads.iter().all(is_small) && it.end_labels.iter().all(String::is_empty));
    let ranksep = if is_plain { 40.0 } else { 64.0 };
    GraphLabel { rankdir, nodesep: 28.0, ranksep, edgesep: 16.0, ..Default::default() }
}

/// The box to lay out in place of an open group, since the layout joins only boxes. An arrow out of a group
/// (`end` is 0) leaves from a member where its flow ends, and one into it aims at a member where its flow starts.
fn stand_in(model: &Model, nodes: &[usize], open: &[usize], node: usize, end: usize) -> usize {
    let members: Vec<_> = nodes.iter().filter(|&&it| model.holds(node, it) && !open.contains(&it)).collect();
    let is_passed =
        |member| model.arrows.iter().any(|it| it.ends[end] == member && members.contains(&&it.ends[1 - end]));
    let outermost = if end == 0 { members.last() } else { members.first() };
    members.iter().find(|member| !is_passed(***member)).or(outermost).map_or(node, |member| **member)
}
