//! Sorts fences by kind. Takes one, adds it to the chapter's table of that kind, and returns its node.

use super::Reader;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Passage;
use crate::chapters::parse::cjk::Spanned;
use crate::chapters::parse::diagram::Diagram;
use crate::chapters::parse::fence::{Block, RawFence, ordinary_fence};
use crate::chapters::parse::notes::split_notes;
use crate::chapters::parse::tree::{self, Tree, TreeEntry};
use crate::chapters::parse::{CalcBlock, DiagramBlock, Node, excerpt, tabs, transcript};
use crate::sources::excerpt::{ExcerptBlock, NoteRequest};

impl Reader<'_> {
    pub(super) fn push_fence(&mut self, fence: &RawFence, nodes: &mut Vec<Node>) {
        self.chapter.transcripts.extend(transcript::transcript(fence));
        match (self.fence(fence), tabs::label(fence, self.report)) {
            (Some(node), Some(label)) => tabs::push(nodes, label, node),
            (node, _) => nodes.extend(node),
        }
        if fence.is_live_example() && !self.is_in_fence() {
            nodes.extend(self.example(&fence.body));
        }
    }

    fn example(&mut self, markdown: &Passage) -> Vec<Node> {
        self.is_in_example = true;
        let mut events = self.events(markdown).into_iter();
        let nodes = self.nodes(&mut events, markdown, None);
        self.is_in_example = false;
        nodes
    }

    fn fence(&mut self, fence: &RawFence) -> Option<Node> {
        let word = fence.word().to_lowercase();
        if self.is_in_note && matches!(&*word, "excerpt" | "excerpt-diff" | "excerpt-tree" | "calc") {
            let problem = Diagnostic::error("note-invalid", format!("a note cannot hold a `{word}` block"));
            self.report.add(problem.at(&fence.place).hint("put it after the excerpt"));
            return None;
        }
        let block = match &*word {
            "excerpt" => self.with_notes(self.report.keep(excerpt::excerpt(fence, self.report))?),
            "excerpt-diff" => self.with_notes(self.report.keep(excerpt::excerpt_diff(fence, self.report))?),
            "excerpt-tree" => return self.tree(fence),
            "calc" => {
                let options = self.report.keep(fence.options())?;
                let (place, body) = (fence.place.clone(), fence.body.clone());
                self.chapter.calculators.push(CalcBlock { place, options, body });
                return Some(Node::Calculator(self.chapter.calculators.len() - 1));
            }
            _ => match self.dialect.fence(fence, self.report) {
                Block::Code(_) if is_diagram(fence) => return Some(self.diagram(fence)),
                Block::Code(code) => return Some(Node::Fence(code)),
                Block::Listing(_, blocks) if is_diagram(fence) && blocks.is_empty() => {
                    return Some(self.diagram(fence));
                }
                Block::Listing(mut listing, blocks) => {
                    listing.insertions.iter_mut().for_each(|it| it.excerpt += self.chapter.excerpts.len());
                    self.chapter.excerpts.extend(blocks);
                    return Some(Node::Listing(listing));
                }
            },
        };
        self.chapter.has_excerpt_fence = true;
        self.chapter.excerpts.push(block);
        Some(Node::Excerpt(self.chapter.excerpts.len() - 1))
    }

    fn with_notes(&mut self, (mut block, body): (ExcerptBlock, Passage)) -> ExcerptBlock {
        self.is_in_note = true;
        for note in split_notes(self.events(&body), &body, self.report) {
            let content = self.note(note.events, &body);
            block.notes.push(NoteRequest { from: note.from, to: note.to, content });
        }
        self.is_in_note = false;
        block
    }

    fn tree(&mut self, fence: &RawFence) -> Option<Node> {
        let title = self.report.keep(tree::title(fence))?;
        self.is_in_note = true;
        let items = self.report.keep(tree::items(self.events(&fence.body), fence)).unwrap_or_default();
        let entries =
            items.into_iter().map(|(path, note)| TreeEntry { path, note: self.note(note, &fence.body) });
        let tree = Tree { title, entries: entries.collect() };
        self.is_in_note = false;
        self.chapter.trees.push(tree);
        Some(Node::Tree(self.chapter.trees.len() - 1))
    }

    /// Adds a note to the chapter, and returns its index.
    fn note(&mut self, events: Vec<Spanned>, body: &Passage) -> usize {
        let content = self.nodes(&mut events.into_iter(), body, None);
        self.chapter.notes.push(content);
        self.chapter.notes.len() - 1
    }

    fn diagram(&mut self, fence: &RawFence) -> Node {
        let diagram = Diagram::read(&fence.place, &fence.body);
        let links =
            diagram.clicks.iter().map(|it| self.link(it.url.value.clone(), it.url.place.clone())).collect();
        let source = ordinary_fence(fence, self.report);
        self.chapter.diagrams.push(DiagramBlock { diagram, links, source });
        Node::Diagram(self.chapter.diagrams.len() - 1)
    }
}

fn is_diagram(fence: &RawFence) -> bool {
    fence.language_word().eq_ignore_ascii_case("mermaid")
}
