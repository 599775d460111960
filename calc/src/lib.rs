//! Frame pacing for games, and the calculators of kaisetsu. No clock, no I/O.
