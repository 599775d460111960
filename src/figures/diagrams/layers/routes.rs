//! Mends the arrows that the layout gives. It draws one from a box to itself badly, lets some run behind the box
//! next to their own, and takes every box for a rectangle.

use super::scene::{Parts, Route, Scene};
use crate::figures::diagrams::geometry::{Frame, Point, between};
use crate::figures::diagrams::model::{Arrow, Shape};
use crate::figures::diagrams::shapes;

/// How far a loop stands out from its box, and half its breadth.
const LOOP: Point = (30.0, 14.0);
/// What the layout must keep free for a loop, beside its own gap and the label.
const LOOP_ROOM: f32 = 16.0;

pub fn room_for_label(arrow: &Arrow, (width, height): Point, is_sideways: bool) -> Point {
    let (width, height) = if width > 0.0 { (width + 8.0, height + 4.0) } else { (0.0, 0.0) };
    match (arrow.ends[0] == arrow.ends[1], is_sideways) {
        (false, _) => (width, height),
        (true, false) => (width + LOOP_ROOM, height),
        (true, true) => (width, height + LOOP_ROOM),
    }
}

/// An arrow may pass through the groups in `open`. `is_sideways` means that the layers are columns and not rows.
pub fn reroute(Scene { frames, routes }: &mut Scene, parts: &Parts, open: &[usize], is_sideways: bool) {
    // Below, `x` runs along a layer and `y` from one layer to the next.
    let turn = |(x, y): Point| if is_sideways { (y, x) } else { (x, y) };
    let half = |frame: &Frame| turn((frame.size().0 / 2.0, frame.size().1 / 2.0));
    for (&index, route) in routes {
        let ends = parts.model.arrows[index].ends;
        if ends[0] == ends[1] {
            let frame = &frames[&ends[0]];
            let ((x, y), label) = (turn(frame.centre()), turn(parts.labels[index].size));
            let tip = x + half(frame).0 + LOOP.0;
            route.points = [(x, y), (tip, y - LOOP.1), (tip, y + LOOP.1), (x, y)].map(turn).into();
            route.label = turn((tip + 5.0 + label.0 / 2.0, y));
            continue;
        }
        // Each end in turn stands first.
        for node in ends {
            if let (false, &[end, bend, _, ..]) = (open.contains(&node), &route.points[..]) {
                let (frame, (next_x, next_y)) = (&frames[&node], turn(bend));
                let others = frames.iter().filter(|(other, _)| **other != node && !open.contains(other));
                let in_the_way = others.filter(|(_, other)| other.is_crossed_by(end, bend));
                if let Some(depth) = in_the_way.map(|(_, other)| half(other).1).reduce(f32::max) {
                    let ((x, y), (across, down)) = (turn(frame.centre()), half(frame));
                    let aside = (next_x - x).clamp(-across / 2.0, across / 2.0);
                    route
                        .points
                        .insert(1, turn((x + aside, y + (depth.max(down) + 14.0).copysign(next_y - y))));
                }
            }
            route.points.reverse();
        }
    }
}

/// Lets the arrow start and end on the outlines of its two nodes.
pub fn cut_at_outlines(route: &mut Route, ends: [(Shape, Frame); 2]) {
    for (shape, frame) in ends.into_iter().rev() {
        end_on(&mut route.points, shape, frame);
        route.points.reverse();
    }
    // The label may lie on the part that was cut off inside a group.
    if let (true, [first, .., last]) =
        (ends.iter().any(|(_, frame)| frame.holds(route.label)), &route.points[..])
    {
        route.label = between(*first, *last);
    }
}

/// Replaces the last point, and any before it that are inside the outline, by one that is on it.
fn end_on(points: &mut Vec<Point>, shape: Shape, frame: Frame) {
    let holds = |point| shapes::holds(shape, frame, point);
    let Some(mut inside) = points.pop() else { return };
    // A bend on the very outline would leave the arrowhead no direction.
    while points.len() > 1
        && let Some(point) = points.pop_if(|point| shapes::holds(shape, frame.grown(3.0), *point))
    {
        inside = if holds(point) { point } else { inside };
    }
    let Some(mut outside) = points.last().copied() else { return };
    let is_in_group = matches!(shape, Shape::Group | Shape::Region) && frame.grown(1.0).holds(inside);
    inside = if is_in_group { inside } else { frame.centre() };
    for _ in 0..16 {
        let middle = between(inside, outside);
        *if holds(middle) { &mut inside } else { &mut outside } = middle;
    }
    points.push(outside);
}
