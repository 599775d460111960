//! Drives the real binary on small sites, a module for each feature.
#![allow(dead_code)]

mod calc_command;
mod calculator_mistakes;
mod calculators;
mod driver;
mod pages;
mod publishing;
mod search;
mod source_pages;
mod symbols;
