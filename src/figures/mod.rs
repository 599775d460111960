//! What is computed or drawn? Takes the fences of a chapter, and returns its calculators and diagrams.

pub mod calculators;
pub mod diagrams;
pub mod runners;
