//! Fits an axis to its data: chooses its ends and round ticks, and says how far along it each value stands.

use crate::included::FULL_CHARTS;
use crate::model::{Axis, Chart, Plot, Stroke};
use crate::number;
use crate::prelude::*;

/// Beyond it, the distance between two values could overflow.
const LARGEST: f64 = 1e300;

pub struct Scale {
    pub from: f64,
    pub to: f64,
    is_log: bool,
    /// Between ticks, unless they stand on powers of ten.
    step: f64,
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let steps = [1.0, 2.0, 5.0, 10.0].map(|digit| number::shift(digit, number::magnitude(least)));
    steps.into_iter().find(|step| *step >= least * 0.999_999).unwrap_or(least)
}

/// The nearest multiple of `step`, without rounding errors: 0.3, and not 0.30000000000000004.
pub fn snap(value: f64, step: f64) -> f64 {
    number::tidy(libm::round(value / step) * step)
}

/// The x axis of a chart.
pub fn across(chart: &Chart) -> Scale {
    let values = if let Chart::Plot(plot) = chart { coordinates(plot, 0) } else { Vec::new() };
    let count = x_axis(chart).names.len();
    if FULL_CHARTS && count > 0 {
        return Scale { from: -0.5, to: count as f64 - 0.5, is_log: false, step: 1.0 };
    }
    let mut scale = Scale::fit(x_axis(chart), &values, false);
    if let Chart::Plot(plot) = chart
        && let Some(room) = bar_room(plot, &scale)
    {
        // Widen the axis by half a bar at each end, so that the first and last bars are not cut.
        (scale.from, scale.to) = (scale.value_at(-room / 2.0), scale.value_at(1.0 + room / 2.0));
    }
    let are_counts = |plot: &Plot| {
        plot.lines.iter().all(|line| line.stroke != Stroke::Solid && line.stroke != Stroke::Dashed)
            && values.iter().all(|value| libm::round(*value) == *value)
    };
    if matches!(chart, Chart::Plot(plot) if are_counts(plot)) && scale.to - scale.from >= 1.0 {
        scale.step = scale.step.max(1.0);
    }
    scale
}

/// The share of the width from one bar to the next, if the plot has bars.
pub fn bar_room(plot: &Plot, x: &Scale) -> Option<f64> {
    if !FULL_CHARTS {
        return None;
    }
    let mut room = None;
    for line in plot.lines.iter().filter(|line| line.stroke == Stroke::Bars) {
        let gaps = line.points.windows(2).map(|pair| (x.fraction(pair[1][0]) - x.fraction(pair[0][0])).abs());
        room = Some(
            gaps.filter(|gap| *gap > 0.0)
                .fold(room.unwrap_or(1.0 / plot.x.names.len().max(2) as f64), f64::min),
        );
    }
    room
}

/// The y axis of a plot.
pub fn up(plot: &Plot) -> Scale {
    Scale::fit(&plot.y, &coordinates(plot, 1), true)
}

/// The x (0) or y (1) of all that the plot draws.
fn coordinates(plot: &Plot, axis: usize) -> Vec<f64> {
    let mut values = Vec::new();
    for line in &plot.lines {
        let drawn = line.points.iter().filter(|[x, y]| x.is_finite() && y.is_finite());
        values.extend(drawn.map(|point| point[axis]));
        values.extend((axis == 1 && line.stroke == Stroke::Bars).then_some(0.0));
    }
    values.extend(plot.markers.iter().filter_map(|marker| [marker.x, marker.y][axis]));
    for band in plot.bands.iter().filter(|band| usize::from(band.is_on_y) == axis) {
        values.extend([band.from, band.to]);
    }
    values
}

impl Scale {
    /// Fits the ends that the author did not give to `values`. A vertical axis also grows to the next tick, and
    /// starts at zero if the data comes near it: 20 to 95 is drawn from 0 to 100.
    fn fit(axis: &Axis, values: &[f64], is_vertical: bool) -> Self {
        let is_log = FULL_CHARTS && axis.is_log;
        let is_usable = |value: &f64| value.abs() <= LARGEST && (!is_log || *value >= 1.0 / LARGEST);
        let (given_from, given_to) = (axis.from.filter(is_usable), axis.to.filter(is_usable));
        let usable = values.iter().copied().filter(is_usable).chain(given_from).chain(given_to);
        let (least, most) = usable.fold((LARGEST, -LARGEST), |(least, most), v| (least.min(v), most.max(v)));
        let (mut from, mut to) = if least > most { (1.0, 1.0) } else { (least, most) };
        if is_vertical && !is_log && from > 0.0 && from < to * 0.4 {
            from = 0.0;
        }
        (from, to) = (given_from.unwrap_or(from), given_to.unwrap_or(to));
        (from, to) = (from.min(to), from.max(to));
        if to - from <= to.abs() * 1e-9 + 1.0 / LARGEST {
            let margin = if to.abs() < 1e-290 { 1.0 } else { to.abs() / 2.0 };
            (from, to) = (if from == 0.0 || is_log { from } else { from - margin }, to + margin);
        }
        let step = round_step((to - from) / if is_vertical { 6.0 } else { 10.0 });
        if is_vertical && !is_log {
            let reach = |end: f64, sign: f64| sign * libm::ceil(sign * end / step - 1e-6) * step;
            from = if given_from.is_some() { from } else { reach(from, -1.0) };
            to = if given_to.is_some() { to } else { reach(to, 1.0) };
        }
        Self { from, to, is_log, step }
    }

    fn is_log(&self) -> bool {
        FULL_CHARTS && self.is_log
    }

    /// How far along the axis a value stands: 0 at its start and 1 at its end. NaN for what a log scale cannot show.
    pub fn fraction(&self, value: f64) -> f64 {
        match self.is_log() {
            true if value <= 0.0 => f64::NAN,
            true => {
                (libm::log10(value) - libm::log10(self.from))
                    / (libm::log10(self.to) - libm::log10(self.from))
            }
            false => (value - self.from) / (self.to - self.from),
        }
    }

    /// As [`Self::fraction`], but in percent and never outside the axis. NaN becomes 0.
    pub fn percent(&self, value: f64) -> f64 {
        let fraction = self.fraction(value);
        if fraction > 0.0 { fraction.min(1.0) * 100.0 } else { 0.0 }
    }

    pub fn holds(&self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.fraction(value))
    }

    pub fn value_at(&self, fraction: f64) -> f64 {
        if self.is_log() {
            libm::pow(self.from, 1.0 - fraction) * libm::pow(self.to, fraction)
        } else {
            self.from + fraction * (self.to - self.from)
        }
    }

    /// Where a cursor or a handle comes to rest. An axis has 50 to 500 such round values. This is the one nearest to
    /// `fraction`, or the one `steps` further on.
    pub fn stop_near(&self, fraction: f64, steps: f64) -> f64 {
        let value = if self.is_log() {
            let value = self.value_at((libm::round(fraction * 100.0) + steps) / 100.0);
            let step = round_step((self.value_at(fraction + 0.01) - self.value_at(fraction)) / 10.0);
            snap(value, step)
        } else {
            let step = number::shift(1.0, number::magnitude((self.to - self.from) / 50.0));
            snap(self.value_at(fraction) + steps * step, step)
        };
        value.max(self.from).min(self.to)
    }

    pub fn ticks(&self) -> Vec<(f64, String)> {
        let mut values = Vec::new();
        if self.is_log() && self.to / self.from >= 10.0 {
            let (first, last) = (number::magnitude(self.from), number::magnitude(self.to));
            let digits: &[f64] = if last - first <= 2 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            for power in (first..=last).filter(|power| power % ((last - first) / 8 + 1) == 0) {
                values.extend(digits.iter().map(|digit| number::shift(*digit, power)));
            }
        } else {
            let first = libm::floor(self.from / self.step);
            values.extend((0..14).map(|index| number::tidy((first + f64::from(index)) * self.step)));
        }
        values
            .into_iter()
            .filter(|value| self.holds(*value))
            .map(|value| (value, self.tick_text(value)))
            .collect()
    }

    /// Where only every other tick has a label, the index of the first that does. Of 5, 10, 15 and 20 it is 1, so
    /// that 10 and 20 are kept.
    pub fn first_major(&self, ticks: &[(f64, String)]) -> usize {
        let half = ticks.first().map_or(0.0, |(value, _)| libm::round(value / self.step) / 2.0);
        usize::from(!self.is_log() && half != libm::floor(half))
    }

    /// Short enough for the margin: `250`, `200k`, `1.5M`, `2e-5`.
    fn tick_text(&self, value: f64) -> String {
        let size = if self.is_log() { value } else { self.from.abs().max(self.to.abs()) };
        // An axis that needs `1e15` or `1e-4` at one end does not say `1T` at the other.
        let needs_powers = self.is_log() && (self.to >= 1e15 || self.from <= 1e-4);
        match number::magnitude(size) {
            _ if value == 0.0 => "0".into(),
            power if needs_powers && power.abs() > 2 => number::scientific(value, 11),
            -3..=4 => number::significant(value, 11),
            power @ 5..=14 => {
                number::significant(number::shift(value, -power / 3 * 3), 11)
                    + ["k", "M", "G", "T"][power as usize / 3 - 1]
            }
            _ => number::scientific(value, 11),
        }
    }
}

pub fn x_axis(chart: &Chart) -> &Axis {
    match chart {
        Chart::Plot(plot) => &plot.x,
        Chart::Lanes(lanes) => &lanes.x,
    }
}
