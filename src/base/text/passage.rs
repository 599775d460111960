//! A string made of pieces of files. It remembers where each piece came from, so that a problem in it can
//! name its place.

use std::ops::Range;
use std::sync::Arc;

use super::{Place, Text};

/// One example is the body of a fence inside a list item: its lines have lost their indentation, so each is a
/// piece.
#[derive(Clone, Debug)]
pub struct Passage {
    text: String,
    /// Never empty, and sorted by `start`.
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
struct Piece {
    start: usize,
    file: Arc<Text>,
    offset: usize,
}

impl Passage {
    pub fn whole(file: &Arc<Text>) -> Self {
        Self::at(&file.place(0..0), &file.body)
    }

    /// `text`, as if it were written from `place` on.
    pub fn at(place: &Place, text: &str) -> Self {
        let mut passage = Self { text: String::new(), pieces: Vec::new() };
        passage.push_at(place, text);
        passage
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn push_at(&mut self, place: &Place, text: &str) {
        let (start, offset) = (self.text.len(), place.span.start);
        self.pieces.push(Piece { start, file: Arc::clone(&place.text), offset });
        self.text.push_str(text);
    }

    /// Appends part of another passage.
    pub fn push(&mut self, other: &Self, span: Range<usize>) {
        let mut from = span.start;
        for next in other.pieces[other.piece_at(from) + 1..].iter().take_while(|piece| piece.start < span.end)
        {
            self.push_at(&other.place(from..from), &other.text[from..next.start]);
            from = next.start;
        }
        self.push_at(&other.place(from..from), &other.text[from..span.end]);
    }

    /// Appends what a parser read at `span` of another passage. It may differ from what is written there, as when
    /// a tab was turned into spaces.
    pub fn push_read(&mut self, other: &Self, span: Range<usize>, read: &str) {
        if other.text[span.clone()] == *read {
            self.push(other, span)
        } else {
            self.push_at(&other.place(span), read)
        }
    }

    pub fn slice(&self, span: Range<usize>) -> Self {
        let mut part = Self::at(&self.place(span.clone()), "");
        part.push(self, span);
        part
    }

    /// Where a span of this passage stands in its file. A span over several pieces is cut off at the end of
    /// the first.
    pub fn place(&self, span: Range<usize>) -> Place {
        let index = self.piece_at(span.start);
        let piece = &self.pieces[index];
        let piece_end = self.pieces.get(index + 1).map_or(self.text.len(), |next| next.start);
        let in_file = |at: usize| piece.offset + at.saturating_sub(piece.start);
        piece.file.place(in_file(span.start)..in_file(span.end.min(piece_end)))
    }

    pub fn whole_place(&self) -> Place {
        self.place(0..self.text.len())
    }

    fn piece_at(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.start <= offset) - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_lead_back_through_slices_and_joins() {
        let (outer, inner) = (Text::new("a.md", "one\n  two\n"), Text::new("b.md", "x\n速度 y\n"));
        let mut joined = Passage::whole(&outer).slice(6..10);
        joined.push(&Passage::whole(&inner), 2..10);
        let part = joined.slice(1..12);
        assert_eq!(part.as_str(), "wo\n速度 y");
        assert_eq!(part.place(0..1).to_string(), "a.md:2:4");
        assert_eq!(part.place(10..11).to_string(), "b.md:2:4");
    }
}
