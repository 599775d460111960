//! Charts as data, in the units of what they show. The renderer chooses ticks and places labels.

use crate::prelude::*;

pub enum Chart {
    Plot(Plot),
    Lanes(Lanes),
}

#[derive(Default)]
pub struct Plot {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub lines: Vec<Line>,
    pub bands: Vec<Band>,
    pub markers: Vec<Marker>,
    pub handles: Vec<Handle>,
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    pub unit: String,
    /// An end that is not given is fitted to the data. What lies beyond a given end is cut off.
    pub from: Option<f64>,
    pub to: Option<f64>,
    pub is_log: bool,
    /// If the points have names: the name at 0, at 1, and so on.
    pub names: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Line {
    /// Written on the chart, beside the line.
    pub label: String,
    /// The colour, from 1 to 5; 0 is the grey of a reference line.
    pub series: u8,
    pub stroke: Stroke,
    /// `[x, y]`. A point that is not finite leaves a gap.
    pub points: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Stroke {
    #[default]
    Solid,
    Dashed,
    /// Holds each value until the next point.
    Steps,
    /// A dot at each point.
    Dots,
    /// A dot at each point, and a thin line through them.
    JoinedDots,
    /// A dot at each point, on a stem from zero.
    Stems,
    /// A bar from zero to each point.
    Bars,
}

/// A shaded stretch of an axis.
#[derive(Clone, Default)]
pub struct Band {
    pub label: String,
    pub from: f64,
    pub to: f64,
    pub is_on_y: bool,
}

/// With `x` and `y`, a point. With one of them, a rule across the plot.
#[derive(Clone, Default)]
pub struct Marker {
    pub label: String,
    pub series: u8,
    pub x: Option<f64>,
    pub y: Option<f64>,
}

/// A grip on the plot, by which the reader drags an input along the x axis. A plot's handles keep their order: one
/// that is dragged into the next pushes it along.
#[derive(Clone, Default)]
pub struct Handle {
    pub input: usize,
    pub x: f64,
}

/// Rows of ticks over one axis: the frames of a run, or callbacks that were drawn and skipped.
#[derive(Default)]
pub struct Lanes {
    pub title: String,
    pub x: Axis,
    pub lanes: Vec<Lane>,
    /// A labelled rule down all the lanes.
    pub goal: Option<Marker>,
}

#[derive(Default)]
pub struct Lane {
    /// A heading over this lane and those that follow; may be empty.
    pub group: String,
    pub label: String,
    /// The lane's result, at its far end.
    pub note: String,
    pub series: u8,
    pub ticks: Vec<f64>,
    /// Drawn small and hollow.
    pub skipped: Vec<f64>,
    /// In a race, where this lane's runner stands. A lane without one is labelled with the gaps between its ticks.
    pub runner: Option<f64>,
}
