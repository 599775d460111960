//! What the layout takes, and what it gives: the measured parts of a diagram, and their places.

use std::collections::BTreeMap;

use crate::figures::diagrams::geometry::{Frame, Point};
use crate::figures::diagrams::label::Label;
use crate::figures::diagrams::model::{Arrow, Model};
use crate::figures::diagrams::shapes::Measured;

/// Characters in a line of a box, of a group's title and of an arrow's label.
const BOX_CHARACTERS: usize = 24;
const TITLE_CHARACTERS: usize = 40;
const ARROW_CHARACTERS: usize = 18;

pub struct Parts<'a> {
    pub model: &'a Model,
    pub nodes: Vec<Measured<'a>>,
    /// For each arrow.
    pub labels: Vec<Label>,
}

impl<'a> Parts<'a> {
    pub fn measure(model: &'a Model) -> Self {
        let characters = |index| if model.is_group(index) { TITLE_CHARACTERS } else { BOX_CHARACTERS };
        let nodes =
            model.nodes.iter().enumerate().map(|(index, node)| Measured::new(node, characters(index)));
        // All the loops of a box are drawn in one place. So the first gets all their labels.
        let text = |(index, arrow): (usize, &Arrow)| {
            let is_like = |other: &&Arrow| other.ends == arrow.ends;
            match arrow.ends {
                [from, to] if from != to => arrow.label.clone(),
                _ if model.arrows[..index].iter().any(|it| is_like(&it)) => String::new(),
                _ => model.arrows.iter().filter(is_like).map(|it| format!("{}\n", it.label)).collect(),
            }
        };
        let labels = model.arrows.iter().enumerate().map(|it| Label::new(text(it).trim(), ARROW_CHARACTERS));
        Self { model, nodes: nodes.collect(), labels: labels.collect() }
    }
}

/// The places of some nodes and arrows, by their indexes.
#[derive(Default)]
pub struct Scene {
    pub frames: BTreeMap<usize, Frame>,
    pub routes: BTreeMap<usize, Route>,
}

pub struct Route {
    /// The two ends of an arrow, and the bends between them.
    pub points: Vec<Point>,
    /// The middle of its label.
    pub label: Point,
}

impl Scene {
    pub fn extent(&self, parts: &Parts) -> Frame {
        let bends = self.routes.values().flat_map(|route| &route.points).map(|&point| Frame::of(point));
        let labels =
            self.routes.iter().map(|(&index, route)| Frame::around(route.label, parts.labels[index].size));
        self.frames.values().copied().chain(bends).chain(labels).fold(Frame::NOTHING, Frame::joined)
    }

    /// Moves each point by what `shift` gives for it. A frame for which `stretches` holds has its corners moved
    /// one by one, and any other keeps its size.
    pub fn shift(&mut self, shift: impl Fn(Point) -> Point, stretches: impl Fn(usize) -> bool) {
        let moved = |point: Point| (point.0 + shift(point).0, point.1 + shift(point).1);
        for (&index, frame) in &mut self.frames {
            let corners =
                [(frame.left, frame.top), (frame.right, frame.bottom)].map(|it| Frame::of(moved(it)));
            let whole = Frame::around(moved(frame.centre()), frame.size());
            *frame = if stretches(index) { corners[0].joined(corners[1]) } else { whole };
        }
        for point in
            self.routes.values_mut().flat_map(|route| route.points.iter_mut().chain([&mut route.label]))
        {
            *point = moved(*point);
        }
    }
}
