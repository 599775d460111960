//! Groups of boxes: subgraphs, namespaces and states that hold others. Takes a graph, and says which group
//! holds what.

use mermaid_rs_renderer::{Graph, Layout, SubgraphLayout};

use super::lines::{Point, crosses};
use super::{Caption, Ground};

/// Around a group's title.
const MARGIN: f32 = 7.0;

/// A group with nothing in it is left out, and so is drawn as a box.
pub struct Groups(pub Vec<Group>);

pub struct Group {
    pub id: String,
    pub label: String,
    /// The ids of its nodes, including those of the groups inside it.
    pub members: Vec<String>,
}

impl Groups {
    pub fn of(graph: &Graph) -> Self {
        let is_group =
            |id: &String| graph.subgraphs.iter().any(|it| it.id.as_ref() == Some(id) && !it.nodes.is_empty());
        let groups = graph.subgraphs.iter().filter_map(|subgraph| {
            let members: Vec<_> = subgraph.nodes.iter().filter(|id| !is_group(id)).cloned().collect();
            Some(Group { id: subgraph.id.clone()?, label: subgraph.label.clone(), members })
                .filter(|it| !it.members.is_empty())
        });
        // Outer ones first. Of two with the same members, the one that was opened first is the outer.
        let mut groups: Vec<_> = groups.collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
        Self(groups)
    }

    pub fn get(&self, id: &str) -> Option<&Group> {
        self.0.iter().find(|group| group.id == id)
    }

    /// The innermost group around a node or a group.
    pub fn around(&self, id: &str) -> Option<&Group> {
        let member = self.get(id).map_or(id, |group| &group.members[0]);
        self.0
            .iter()
            .take_while(|group| group.id != id)
            .filter(|group| group.members.iter().any(|it| it == member))
            .last()
    }

    /// The node to lay out in place of a group, since the layout joins only nodes. An arrow into a group aims
    /// at a member where its flow starts, and an arrow out of it leaves from one where its flow ends.
    pub fn stand_in<'a>(&'a self, id: &'a str, graph: &Graph, is_source: bool) -> &'a str {
        let Some(Group { members, .. }) = self.get(id) else { return id };
        let is_passed_through = |member: &&String| {
            let mut ends =
                graph.edges.iter().map(|it| if is_source { (&it.from, &it.to) } else { (&it.to, &it.from) });
            ends.any(|(near, far)| near == *member && members.contains(far))
        };
        let last = if is_source { members.len() - 1 } else { 0 };
        members.iter().find(|member| !is_passed_through(member)).unwrap_or(&members[last])
    }
}

/// Opens a gap at the top of each group for its title, and at its sides if the title is wider than it.
pub fn make_room_for_titles(layout: &mut Layout) {
    for index in 0..layout.subgraphs.len() {
        let group = layout.subgraphs[index].clone();
        if group.label.is_empty() {
            continue;
        }
        let lacking = (group.label_block.width + 32.0 - group.width).max(0.0) / 2.0;
        // The gap for a neighbour's title may have made room already.
        let nodes = layout.nodes.values().map(|it| (it.x, it.y));
        let corners = nodes.chain(layout.subgraphs.iter().map(|it| (it.x, it.y)));
        let inside = corners.filter(|&(x, y)| x > group.x && x < group.x + group.width && y > group.y);
        let room = inside.map(|(_, y)| y - group.y).fold(f32::MAX, f32::min);
        let lacking_above = (group.label_block.height + 4.0 * MARGIN - room).max(0.0);
        open_gap(layout, (group.x + group.width - 1.0, group.y + 1.0), (lacking, lacking_above));
        open_gap(layout, (group.x + 1.0, 0.0), (lacking, 0.0));
    }
}

/// Takes the title from its group, and puts it as near to the middle as the fewest arrows allow.
pub fn take_title(group: &mut SubgraphLayout, routes: &[Vec<Point>]) -> Caption {
    const STEP: f32 = 6.0;
    let (width, height) = (group.label_block.width + 2.0 * MARGIN, group.label_block.height + 2.0 * MARGIN);
    let crossings = |centre: &f32| {
        let frame = [centre - width / 2.0, group.y, width, height];
        routes.iter().filter(|route| route.windows(2).any(|it| crosses([it[0], it[1]], frame))).count()
    };
    let (middle, steps) = (group.x + group.width / 2.0, ((group.width - width) / 2.0 / STEP) as usize);
    let places = (0..=steps).flat_map(|step| [-STEP, STEP].map(|sign| middle + sign * step as f32));
    let centre = (places.min_by_key(crossings).unwrap_or(middle), group.y + height / 2.0);
    let ground = if crossings(&centre.0) > 0 { Ground::Margin } else { Ground::Nothing };
    Caption { centre, lines: std::mem::take(&mut group.label_block.lines), ground }
}

/// Moves all that lies to the right of `at` to the right, and all that lies below it down.
fn open_gap(layout: &mut Layout, at: (f32, f32), size: (f32, f32)) {
    let shift = |x: f32, y: f32| (if x > at.0 { size.0 } else { 0.0 }, if y > at.1 { size.1 } else { 0.0 });
    for node in layout.nodes.values_mut() {
        let (right, down) = shift(node.x + node.width / 2.0, node.y + node.height / 2.0);
        (node.x, node.y) = (node.x + right, node.y + down);
    }
    for group in &mut layout.subgraphs {
        let (near, far) = (shift(group.x, group.y), shift(group.x + group.width, group.y + group.height));
        (group.x, group.y) = (group.x + near.0, group.y + near.1);
        (group.width, group.height) = (group.width + far.0 - near.0, group.height + far.1 - near.1);
    }
    for point in layout.edges.iter_mut().flat_map(|edge| edge.points.iter_mut().chain(&mut edge.label_anchor))
    {
        let (right, down) = shift(point.0, point.1);
        *point = (point.0 + right, point.1 + down);
    }
    (layout.width, layout.height) = (layout.width + size.0, layout.height + size.1);
}
