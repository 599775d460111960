//! Kaisetsu builds walkthroughs of real source code that stay true.
#![allow(dead_code, unused_imports)]

mod cache;
mod calculators;
mod diagnostic;
mod excerpt;
mod highlight;
mod limits;
mod load;
mod output;
mod parse;
mod progress;
mod render;
mod resolve;
mod search;
mod site_path;
mod source;
mod symbols;
mod text;
