//! The titles of groups, which the layout knows nothing of. Makes room for them, and finds them a place.

use super::scene::{Parts, Scene};
use crate::figures::diagrams::geometry::{Frame, Point};
use crate::figures::diagrams::label::Label;

/// Around a title.
const MARGIN: f32 = 7.0;

/// Opens a gap at the top of each of these groups for its title, and at its sides if the title is wider than it.
pub fn make_room(scene: &mut Scene, parts: &Parts, groups: &[usize]) {
    for &group in groups.iter().filter(|&&group| !parts.nodes[group].label.lines.is_empty()) {
        let (frame, (width, height)) = (scene.frames[&group], parts.nodes[group].label.size);
        // The gap for a neighbour's title may have made room already.
        let members = scene.frames.iter().filter(|&(&node, _)| parts.model.holds(group, node));
        let room = members.map(|(_, member)| member.top - frame.top).fold(f32::MAX, f32::min);
        let (beside, above) =
            ((width + 32.0 - frame.size().0).max(0.0) / 2.0, (height + 3.5 * MARGIN - room).max(0.0));
        let past = |at: f32, edge: f32, gap: f32| if at > edge { gap } else { 0.0 };
        let shift = |(x, y): Point| {
            (
                past(x, frame.left + 1.0, beside) + past(x, frame.right - 1.0, beside),
                past(y, frame.top + 1.0, above),
            )
        };
        scene.shift(shift, |node| groups.contains(&node));
    }
}

/// As near to the middle as the fewest arrows allow. Also says whether an arrow crosses it there.
pub fn place(title: &Label, group: Frame, scene: &Scene) -> (Point, bool) {
    const STEP: f32 = 6.0;
    let size = (title.size.0 + 2.0 * MARGIN, title.size.1 + 2.0 * MARGIN);
    let (middle, y) = (group.centre().0, group.top + size.1 / 2.0);
    let crossings = |&x: &f32| {
        let crosses = |pair: &[Point]| Frame::around((x, y), size).is_crossed_by(pair[0], pair[1]);
        scene.routes.values().filter(|route| route.points.windows(2).any(crosses)).count()
    };
    let steps = ((group.size().0 - size.0) / 2.0 / STEP) as usize;
    let places = (0..=steps).flat_map(|step| [-STEP, STEP].map(|sign| middle + sign * step as f32));
    let x = places.min_by_key(crossings).unwrap_or(middle);
    ((x, y), crossings(&x) > 0)
}
