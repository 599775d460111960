//! Callback timestamps in; how far to advance the game out.
//!
//! ```
//! use kaisetsu_calc::pacing::{Pacer, Policy};
//!
//! let mut pacer = Pacer::new(Policy::Reset);
//! assert_eq!(pacer.tick(1000.0), Some(0.0));
//! assert_eq!(pacer.tick(1016.0), Some(0.016));
//! pacer.reset(); // the player left the tab
//! assert_eq!(pacer.tick(21016.0), Some(0.0));
//! assert_eq!(pacer.tick(26016.0), Some(0.05)); // a stall counts as 50 ms at most
//! ```

/// The longest step, in seconds, unless [`Pacer::with_max_dt`] sets another.
pub const MAX_DT: f64 = 0.05;

const FIRST_ESTIMATE_MS: f64 = 1000.0 / 60.0;
const ESTIMATE_WEIGHT: f64 = 0.1;
/// A longer gap is a stall, and says nothing about the display.
const LONGEST_REFRESH_MS: f64 = 50.0;
/// Without it, an estimate a hair over 1/120 s would round two refreshes down to one.
const ROUNDING_SLACK: f64 = 0.15;

/// Which callbacks update and draw. Both policies limit the step and drop the time spent paused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Policy {
    /// Every callback.
    Reset,
    /// One in every N, so that frames stay evenly spaced on a fast display. See [`refreshes_per_frame`].
    Throttle {
        /// The frame rate to aim for, above zero.
        target_fps: f64,
    },
}

/// The clock of one game loop.
#[derive(Clone, Debug)]
pub struct Pacer {
    policy: Policy,
    max_dt: f64,
    refresh_ms: f64,
    last_callback: Option<f64>,
    last_drawn: Option<f64>,
}

impl Pacer {
    /// A clock whose first callback only records the time.
    pub fn new(policy: Policy) -> Self {
        Self { policy, max_dt: MAX_DT, refresh_ms: FIRST_ESTIMATE_MS, last_callback: None, last_drawn: None }
    }

    /// Sets the longest step, in seconds. Infinity lifts the limit.
    #[must_use]
    pub fn with_max_dt(self, max_dt: f64) -> Self {
        Self { max_dt, ..self }
    }

    /// Changes the policy, say between a title screen and play. The clock carries on.
    pub fn set_policy(&mut self, policy: Policy) {
        self.policy = policy;
    }

    /// Takes a callback's timestamp in milliseconds. Gives the step in seconds, or `None` to skip the callback.
    pub fn tick(&mut self, now_ms: f64) -> Option<f64> {
        if let Some(previous) = self.last_callback.replace(now_ms) {
            let gap = now_ms - previous;
            if gap > 0.0 && gap < LONGEST_REFRESH_MS {
                self.refresh_ms += (gap - self.refresh_ms) * ESTIMATE_WEIGHT;
            }
        }
        let elapsed = self.last_drawn.map(|drawn| now_ms - drawn);
        if let (Policy::Throttle { target_fps }, Some(elapsed)) = (self.policy, elapsed) {
            // Half a refresh early is near enough: it absorbs jitter.
            let every = f64::from(refreshes_per_frame(self.refresh_ms, target_fps));
            if elapsed < (every - 0.5) * self.refresh_ms {
                return None;
            }
        }
        self.last_drawn = Some(now_ms);
        Some((elapsed.unwrap_or(0.0) / 1000.0).max(0.0).min(self.max_dt))
    }

    /// Forgets the last timestamp, so that the next step is zero. Call it on pause and on resume.
    /// The estimate of the refresh interval is kept.
    pub fn reset(&mut self) {
        self.last_callback = None;
        self.last_drawn = None;
    }

    /// The running estimate of the gap between callbacks, in milliseconds.
    pub fn refresh_ms(&self) -> f64 {
        self.refresh_ms
    }
}

/// How many refreshes each drawn frame lasts under [`Policy::Throttle`]: as many as fit in the target
/// interval, and at least one.
pub fn refreshes_per_frame(refresh_ms: f64, target_fps: f64) -> u32 {
    ((1000.0 / target_fps / refresh_ms + ROUNDING_SLACK) as u32).max(1)
}
