//! The slider of a number input. It converts between the position of an `<input type="range">` and the value. The two
//! are the same, unless the slider is logarithmic.

use crate::model::NumberRange;
use crate::number;
use crate::render::chart::scale::{round_step, snap};

/// A logarithmic slider's positions run from 0 to this.
const LOG_POSITIONS: f64 = 100.0;

pub struct Slider {
    from: f64,
    to: f64,
    step: Option<f64>,
    is_log: bool,
}

impl Slider {
    pub fn new(range: &NumberRange) -> Option<Self> {
        let [from, to] = range.slider?;
        Some(Self {
            from,
            to,
            step: range.step.or(range.is_whole.then_some(1.0)),
            is_log: range.is_log && from > 0.0,
        })
    }

    /// `min`, `max` and `step` of the HTML element.
    pub fn attributes(&self) -> [f64; 3] {
        if self.is_log {
            return [0.0, LOG_POSITIONS, 1.0];
        }
        // A power of ten, so that the stops are round from any round start.
        let round = number::shift(1.0, number::magnitude((self.to - self.from) / 50.0));
        [self.from, self.to, self.step.unwrap_or(round)]
    }

    /// The position that is nearest to `value`, of those at which the slider can rest.
    pub fn position(&self, value: f64) -> f64 {
        let [min, max, step] = self.attributes();
        let exact = if self.is_log {
            LOG_POSITIONS * libm::log10(value / self.from) / libm::log10(self.to / self.from)
        } else {
            value
        };
        let last = libm::floor((max - min) / step + 1e-9);
        number::tidy(min + libm::round((exact - min) / step).max(0.0).min(last) * step)
    }

    pub fn value(&self, position: f64) -> f64 {
        if !self.is_log {
            return position;
        }
        let at = |position: f64| self.from * libm::pow(self.to / self.from, position / LOG_POSITIONS);
        let step = self.step.unwrap_or_else(|| round_step((at(position + 1.0) - at(position)) / 3.0));
        match position {
            ..=0.0 => self.from,
            LOG_POSITIONS.. => self.to,
            _ => snap(at(position), step).max(self.from).min(self.to),
        }
    }
}
