//! Is it still true? Takes the chapters, and compares what they quote and claim with today's code.

pub mod review;
pub mod transcripts;
pub mod tutorial;
