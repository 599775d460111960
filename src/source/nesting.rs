//! A source's text in; for each line, the lines that enclose it out. Only indentation is read, so this
//! works in any language.

use crate::text::Text;

/// By line: the nearest line above that has a word and is indented less, or 0.
#[derive(Debug)]
pub struct Nesting(Vec<u32>);

impl Nesting {
    pub fn of(text: &Text) -> Self {
        let mut parents = vec![0; text.line_count() + 1];
        let mut open: Vec<(usize, u32)> = Vec::new();
        for (number, parent) in parents.iter_mut().enumerate().skip(1) {
            let line = text.line(number);
            let depth = line.len() - line.trim_start().len();
            let outer = open.partition_point(|(open, _)| *open < depth);
            *parent = open[..outer].last().map_or(0, |(_, number)| *number);
            // Neither a lone `{` nor the `) {` that ends a list of parameters takes the place of its heading.
            if line.contains(char::is_alphanumeric) {
                open.truncate(outer);
                open.push((depth, number as u32));
            }
        }
        Self(parents)
    }

    /// Innermost first.
    pub fn enclosing(&self, line: usize) -> impl Iterator<Item = usize> {
        let parent = |line: &usize| Some(*self.0.get(*line)? as usize).filter(|parent| *parent > 0);
        std::iter::successors(parent(&line), parent)
    }
}
