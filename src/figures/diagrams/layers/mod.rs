//! Draws every kind of diagram but a sequence. Takes its boxes and arrows, and places them in layers along the
//! diagram's direction. The layers come from `dugong`, a port of the layout that Mermaid itself uses.

mod place;
mod routes;
mod scene;
mod titles;

use super::arrows;
use super::canvas::{self, Canvas, Layer, Piece};
use super::geometry::Frame;
use super::model::{Line, Model};
use super::refusal::Refusal;
use super::shapes;
use scene::Parts;

pub fn draw(model: &Model) -> Result<Canvas, Refusal> {
    let parts = Parts::measure(model);
    let mut scene = place::lay_out(&parts, None)?;
    scene.routes.retain(|&index, _| model.arrows[index].line != Line::Invisible);
    let mut canvas = Canvas::default();
    for (&index, route) in &mut scene.routes {
        let arrow = &model.arrows[index];
        routes::cut_at_outlines(route, arrow.ends.map(|end| (model.nodes[end].shape, scene.frames[&end])));
        arrows::draw(&mut canvas, arrow, route.points.clone(), true);
        canvas.caption(&parts.labels[index], route.label);
    }
    let mut outer_first: Vec<_> = scene.frames.iter().collect();
    outer_first.sort_by_key(|&(&index, _)| model.groups_around(index).count());
    for (&index, &frame) in outer_first {
        let (node, measured) = (&model.nodes[index], &parts.nodes[index]);
        if model.is_group(index) {
            canvas.put(Layer::Groups, frame, shapes::outline(node.shape, frame, &node.paint));
            let (centre, is_crossed) = titles::place(&measured.label, frame, &scene);
            let markup = canvas::text(&measured.label, centre, if is_crossed { " arrow-label" } else { "" });
            canvas.put_linked(Layer::Captions, Frame::of(centre), Piece { markup, link: node.link });
        } else {
            measured.draw(&mut canvas, frame, node.link);
        }
    }
    Ok(canvas)
}
