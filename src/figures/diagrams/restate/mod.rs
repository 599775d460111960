//! Checks a diagram's statements and rewrites them for the crate's parser. Returns its graph, or the first
//! statement that we cannot read.
//!
//! Each statement gets a line of its own, with a placeholder such as `n0001` for each id and `t1` for each
//! label, so that nothing in an author's words can be taken for an arrow or a bracket. The words are put back
//! afterwards.

mod class;
mod entity;
mod flowchart;
mod sequence;
mod state;
mod style;

use std::collections::HashMap;

use mermaid_rs_renderer::ir::NodeStyle;
use mermaid_rs_renderer::{Graph, NodeLink, NodeShape, parse_mermaid};

use super::Refusal;
use super::svg::ROLE_PREFIX;
use crate::base::diagnostic::{did_you_mean, shorten};
use crate::base::text::pattern;
use crate::chapters::parse::diagram::label;
use crate::figures::diagrams::wrap;
pub use sequence::Step;

pub struct Restated {
    pub graph: Graph,
    /// The indices of edges that only steer the layout.
    pub invisible_edges: Vec<usize>,
    /// What happens in a sequence, in order.
    pub steps: Vec<Step>,
}

/// Each of `clicks` is a node's id and the offset to report if there is none. That node's link is the click's
/// index.
pub fn restate(statements: &str, clicks: &[(String, usize)]) -> Result<Restated, Refusal> {
    let start = statements.len() - statements.trim_start().len();
    let kind =
        statements[start..].split(|it: char| it.is_whitespace() || it == ';').next().unwrap_or_default();
    let mut script = Restatement { source: statements, at: start + kind.len(), ..Restatement::default() };
    let mut graph = match kind {
        "flowchart" | "graph" | "flowchart-elk" => flowchart::read(&mut script),
        "sequenceDiagram" => sequence::read(&mut script),
        "stateDiagram" | "stateDiagram-v2" => state::read(&mut script),
        "classDiagram" | "classDiagram-v2" => class::read(&mut script),
        "erDiagram" => entity::read(&mut script),
        "" => Err(Refusal::new(None, "it is empty", KINDS)),
        _ => {
            Err(Refusal::new(start, format!("`{}` is not a kind that kaisetsu draws", shorten(kind)), KINDS))
        }
    }?;
    if graph.nodes.is_empty() {
        return Err(Refusal::new(
            None,
            "it has nothing to draw",
            "add a node or an arrow below its first line",
        ));
    }
    for (index, (id, at)) in clicks.iter().enumerate() {
        let Some(node) = script.ids.get(id).filter(|node| graph.nodes.contains_key(*node)) else {
            let hint = did_you_mean(id, script.written_ids.iter().map(String::as_str));
            return Err(Refusal::new(*at, format!("it has no node `{}` to link", shorten(id)), hint));
        };
        graph.node_links.insert(node.clone(), NodeLink { url: index.to_string(), title: None, target: None });
    }
    for note in &script.notes {
        let [fill, stroke] = ["note", "rule"].map(|role| Some(format!("{ROLE_PREFIX}{role}")));
        graph.node_styles.insert(note.clone(), NodeStyle { fill, stroke, ..NodeStyle::default() });
    }
    for node in graph.nodes.values_mut() {
        node.shape = script.shapes.get(&node.id).copied().unwrap_or(node.shape);
    }
    script.put_words_back(&mut graph);
    Ok(Restated { graph, invisible_edges: script.invisible_edges, steps: script.steps })
}

const KINDS: &str = "start it with flowchart, sequenceDiagram, stateDiagram, classDiagram or erDiagram";

/// A cursor in the author's statements, and the restatement so far.
#[derive(Default)]
struct Restatement<'a> {
    source: &'a str,
    at: usize,
    /// Where the current statement starts.
    statement: usize,
    restated: String,
    ids: HashMap<String, String>,
    written_ids: Vec<String>,
    /// Each node's label by its placeholder, where the label is not just its id.
    node_labels: HashMap<String, String>,
    /// By id: the shapes that the crate would read as others.
    shapes: HashMap<String, NodeShape>,
    texts: Vec<String>,
    steps: Vec<Step>,
    /// The nodes that stand for notes.
    notes: Vec<String>,
    invisible_edges: Vec<usize>,
}

impl<'a> Restatement<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    /// Moves to the next statement, if there is one.
    fn start_statement(&mut self) -> bool {
        self.take(pattern!(r"^(?:[\s;]|%%.*)*"));
        self.statement = self.at;
        !self.rest().is_empty()
    }

    /// For the kinds in which a statement is a line.
    fn next_line(&mut self) -> Option<&'a str> {
        self.start_statement().then(|| self.rest_of_line())
    }

    fn rest_of_line(&mut self) -> &'a str {
        let line = self.rest().lines().next().unwrap_or_default();
        self.at += line.len();
        let line = line.split(" %%").next().unwrap_or_default().trim();
        // The semicolon of an entity such as `#59;` belongs to the label.
        if pattern!(r"[#&]\w+;$").is_match(line) { line } else { line.trim_end_matches(';').trim_end() }
    }

    fn take(&mut self, pattern: &regex::Regex) -> Option<regex::Captures<'a>> {
        pattern.captures(self.rest()).inspect(|found| self.at += found[0].len())
    }

    fn say(&mut self, line: impl AsRef<str>) {
        self.restated.extend([line.as_ref(), "\n"]);
    }

    /// The placeholder for an id, such as `n0001`.
    fn id(&mut self, written: &str) -> String {
        if !self.ids.contains_key(written) {
            self.ids.insert(written.into(), format!("n{:04}", self.written_ids.len()));
            self.written_ids.push(written.into());
        }
        self.ids[written].clone()
    }

    /// A new placeholder for a label, such as `t1`.
    fn text(&mut self, written: &str) -> String {
        self.verbatim(wrap::drawn(written))
    }

    fn verbatim(&mut self, text: String) -> String {
        self.texts.push(text);
        format!("t{}", self.texts.len() - 1)
    }

    /// ` : t1`, or nothing for an empty label.
    fn after_colon(&mut self, written: Option<regex::Match>) -> String {
        let written = written.map(|it| it.as_str()).filter(|it| !label::plain(it).is_empty());
        written.map(|it| format!(" : {}", self.text(it))).unwrap_or_default()
    }

    fn set_label(&mut self, id: &str, written: &str) {
        self.node_labels.insert(id.into(), wrap::drawn(written));
    }

    /// The id of a new node that holds a note.
    fn note(&mut self, written: &str) -> String {
        let id = self.id(&format!("\n{}", self.statement));
        self.set_label(&id, written);
        self.notes.push(id.clone());
        id
    }

    fn unreadable(&self, example: &str) -> Refusal {
        Refusal::new(
            self.statement,
            "kaisetsu cannot read this statement",
            format!("statements here look like {example}"),
        )
    }

    /// Has the crate parse the restated text. `open` holds the offsets of the blocks that still lack their
    /// `closer`.
    fn parse(&self, open: impl IntoIterator<Item = usize>, closer: &str) -> Result<Graph, Refusal> {
        if let Some(at) = open.into_iter().last() {
            return Err(Refusal::new(
                at,
                "this is never closed",
                format!("end it with a line that says `{closer}`"),
            ));
        }
        let parsed = parse_mermaid(&self.restated).map(|parsed| parsed.graph);
        parsed.map_err(|_| {
            Refusal::new(None, "its statements cannot be put together", "try it with fewer statements")
        })
    }

    fn put_words_back(&self, graph: &mut Graph) {
        let word = |found: &regex::Captures| {
            let index = found[2].parse::<usize>().unwrap_or(usize::MAX);
            let written_id = || self.written_ids.get(index).map(|id| wrap::drawn(id));
            match &found[1] {
                "t" => self.texts.get(index).cloned(),
                _ => self.node_labels.get(&found[0]).cloned().or_else(written_id),
            }
            .unwrap_or_default()
        };
        let edges =
            graph.edges.iter_mut().flat_map(|it| [&mut it.label, &mut it.start_label, &mut it.end_label]);
        let optional = edges.chain(graph.sequence_boxes.iter_mut().map(|it| &mut it.label));
        let labels = (graph.nodes.values_mut().map(|it| &mut it.label))
            .chain(graph.subgraphs.iter_mut().map(|it| &mut it.label))
            .chain(graph.sequence_notes.iter_mut().map(|it| &mut it.label));
        for label in labels.chain(optional.flatten()) {
            // The brackets told the crate that a class's member is a method.
            *label = pattern!(r"\b([nt])(\d+)(?:\(\))?").replace_all(label, word).into_owned();
        }
    }
}
