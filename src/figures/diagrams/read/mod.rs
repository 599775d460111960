//! Reads a diagram's statements, and returns its model or the first statement that cannot be drawn. The parser is
//! `merman-core`, which follows Mermaid's own grammar.

mod graphs;
mod sequence;
mod words;

use merman_core::{Error, SemanticParser};
use merman_model::SemanticDiagramModel;

use super::model::{Model, Node};
use super::refusal::Refusal;
use crate::base::diagnostic::{did_you_mean, shorten};
use crate::base::limits;
use crate::base::text::pattern;
use crate::chapters::parse::diagram::label;

const KINDS: &str = "start it with flowchart, sequenceDiagram, stateDiagram, classDiagram or erDiagram";

/// Each of `clicks` is a node's id and the offset to report if there is none.
pub fn read(statements: &str, clicks: &[(String, usize)]) -> Result<Model, Refusal> {
    let mut model = parse(statements)?;
    for (count, unit, limit) in [
        (model.nodes.len(), "boxes", limits::DIAGRAM_BOXES),
        (model.arrows.len(), "arrows", limits::DIAGRAM_ARROWS),
    ] {
        if count > limit {
            return Err(Refusal::too_large(count, unit, limit));
        }
    }
    if (0..model.nodes.len()).all(|node| model.is_group(node)) {
        let hint = "add a node or an arrow below its first line";
        return Err(Refusal::new(None, "it has nothing to draw", hint));
    }
    if let Some(group) = (0..model.nodes.len()).find(|&group| model.holds(group, group)) {
        let at = line_of_group(statements, &model.nodes[group]);
        return Err(Refusal::new(at, "this group is inside itself", "give the inner one another name"));
    }
    let is_inward =
        |from, to| model.holds(from, to) || (from == to && model.is_group(from) && !model.is_closed(from));
    if let Some(ends) =
        model.arrows.iter().map(|it| it.ends).find(|&[a, b]| is_inward(a, b) || is_inward(b, a))
    {
        let [from, to] = ends.map(|node| regex::escape(&model.nodes[node].id));
        let at = find_line(statements, &format!(r"\b{from}\b.*[-=.~]{{2}}.*\b{to}\b"));
        let reason = "this arrow joins a group to itself, or to something inside it";
        return Err(Refusal::new(at, reason, "let the arrow start and end at boxes"));
    }
    if let Some(at) = find_line(statements, r#"^\s*(?:click|callback)\s+\w+\s+["\w]"#) {
        let reason = "a box can be a link, but it cannot call a script";
        return Err(Refusal::new(at, reason, "write `click A \"URL\"`"));
    }
    for (index, (id, at)) in clicks.iter().enumerate() {
        let Some(node) = model.find(id) else {
            let hint = did_you_mean(id, model.nodes.iter().map(|node| node.id.as_str()));
            return Err(Refusal::new(*at, format!("it has no node `{}` to link", shorten(id)), hint));
        };
        model.nodes[node].link = Some(index);
    }
    Ok(model)
}

fn parse(statements: &str) -> Result<Model, Refusal> {
    let start = statements.len() - statements.trim_start().len();
    let kind =
        statements[start..].split(|it: char| it.is_whitespace() || it == ';').next().unwrap_or_default();
    let other_kind = || match kind {
        "" => Refusal::new(None, "it is empty", KINDS),
        _ => Refusal::new(start, format!("`{}` is not a kind that kaisetsu draws", shorten(kind)), KINDS),
    };
    let text = label::with_other_tags_hidden(statements);
    match SemanticParser::new().parse_diagram_sync(&text).map(|parsed| parsed.model) {
        Ok(SemanticDiagramModel::Flowchart(it)) => graphs::flowchart(&it),
        Ok(SemanticDiagramModel::State(it)) => graphs::states(&it),
        Ok(SemanticDiagramModel::Class(it)) => graphs::classes(&it),
        Ok(SemanticDiagramModel::Er(it)) => graphs::entities(&it),
        Ok(SemanticDiagramModel::Sequence(it)) => sequence::sequence(&it),
        Err(Error::DiagramParse { diagnostic, .. }) => {
            // The text differs from the statements only within lines. An error at its very end is on its last.
            let before = |at: usize| &text[..text.floor_char_boundary(at.min(text.trim_end().len()))];
            let line = diagnostic.span().map(|span| before(span.start).matches('\n').count());
            let at = line.and_then(|line| line_start(statements, line));
            return Err(unreadable(kind, diagnostic.message(), at));
        }
        _ => return Err(other_kind()),
    }
    .ok_or_else(Refusal::no_layout)
}

fn unreadable(kind: &str, message: &str, at: Option<usize>) -> Refusal {
    let example = match kind {
        "sequenceDiagram" => "`A->>B: label`, `Note over A: text`, or `loop` … `end`",
        "erDiagram" => "`A ||--o{ B : label` or `A { int id PK }`",
        "classDiagram" | "classDiagram-v2" => "`A <|-- B : label` or `A : +field`",
        "stateDiagram" | "stateDiagram-v2" => "`A --> B : label` or `state A { … }`",
        _ => "`A[Start] -->|label| B`. A label with brackets in it needs quotes, as in `A[\"f(x)\"]`",
    };
    // A long list of all that may follow helps nobody.
    let message =
        message.split_once("; expected").filter(|(_, rest)| rest.len() > 40).map_or(message, |it| it.0);
    let reason = format!("the parser does not allow this ({})", message.lines().next().unwrap_or_default());
    Refusal::new(at, reason, format!("statements here look like {example}"))
}

/// The parser keeps no places in its model, so a line is found again by its words.
pub fn line_of_group(statements: &str, group: &Node) -> Option<usize> {
    let [id, title] = [&group.id, &group.label].map(|it| regex::escape(it));
    find_line(statements, &format!(r#"^\s*(?:subgraph|state)\s.*(?:\b{id}\b|{title}"?\s*$)"#))
}

fn find_line(statements: &str, pattern: &str) -> Option<usize> {
    let pattern = regex::Regex::new(pattern).ok()?;
    line_start(statements, statements.lines().position(|line| pattern.is_match(line))?)
}

/// The offset of the first word on a line, which counts from 0.
fn line_start(statements: &str, line: usize) -> Option<usize> {
    pattern!(r"(?m)^[ \t]*").find_iter(statements).nth(line).map(|indent| indent.end())
}
