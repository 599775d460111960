//! Finds which lines enclose which. Takes a source's text, and returns for each line the first lines of the
//! blocks around it.
//!
//! It goes by indentation, so it works in any language. `#if`, `#else` and `[section]` also enclose lines
//! that are not indented.

use crate::base::text::Text;
use crate::sources::languages::Facts;

/// For each line number, its parent: the nearest line above that has a word and is indented less. 0 means
/// none.
#[derive(Debug)]
pub struct Nesting(Vec<u32>);

impl Nesting {
    pub fn of(text: &Text) -> Self {
        let mut parents = vec![0; text.line_count() + 1];
        let mut open: Vec<(usize, u32)> = Vec::new();
        let mut headings: Vec<u32> = Vec::new();
        let extension = text.name.rsplit('.').next().unwrap_or_default().to_lowercase();
        let has_sections = matches!(&*extension, "toml" | "ini" | "cfg");
        let has_directives = matches!(Facts::of_path(&text.name).name, "C" | "C++" | "C#" | "GLSL");
        for (number, parent) in parents.iter_mut().enumerate().skip(1) {
            let line = text.line(number);
            let depth = line.len() - line.trim_start().len();
            let is_directive = |names: &[&str]| has_directives && names.iter().any(|it| line.starts_with(it));
            let is_section = has_sections && line.starts_with('[');
            if is_section || is_directive(&["#el", "#endif"]) {
                headings.pop();
            }
            let outer = open.partition_point(|(open, _)| *open < depth);
            *parent = open[..outer].last().map(|(_, it)| it).or(headings.last()).map_or(0, |it| *it);
            if is_section || is_directive(&["#if", "#el"]) {
                headings.push(number as u32);
            }

            // A line without a word, such as `{` or `) {`, is no parent: the heading above it is.
            if line.contains(char::is_alphanumeric) {
                open.truncate(outer);
                open.push((depth, number as u32));
            }
        }
        Self(parents)
    }

    /// The first lines of the blocks around a line, innermost first.
    pub fn enclosing(&self, line: usize) -> impl Iterator<Item = usize> {
        let parent = |line: &usize| Some(*self.0.get(*line)? as usize).filter(|parent| *parent > 0);
        std::iter::successors(parent(&line), parent)
    }
}
