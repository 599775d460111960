//! Restates a state diagram. A note becomes a box on a dotted line, so that the layout makes room for it.

use mermaid_rs_renderer::{Graph, NodeShape};

use super::style::is_direction;
use super::{Refusal, Restatement};
use crate::base::text::pattern;

pub fn read(script: &mut Restatement) -> Result<Graph, Refusal> {
    script.say("stateDiagram-v2");
    let mut open = Vec::new();
    while let Some(line) = script.next_line() {
        match line {
            "}" | "--" if !open.is_empty() => {
                open.pop();
                // Each side of a `--` has a start and an end of its own.
                open.extend((line == "--").then_some(script.statement));
                script.say(line);
            }
            // The crate would turn the whole diagram for a direction inside a state.
            _ if is_direction(line) => script.say(if open.is_empty() { line } else { "" }),
            "hide empty description" => {}
            _ => {
                let read = (script.style(line))
                    .or_else(|| declaration(script, line, &mut open))
                    .or_else(|| note(script, line))
                    .or_else(|| transition(script, line, open.last().copied().unwrap_or_default()))
                    .or_else(|| description(script, line));
                read.ok_or_else(|| {
                    script.unreadable("`Idle --> Running : start` or `state \"A long name\" as Idle`")
                })?;
            }
        }
    }
    let mut graph = script.parse(open, "}")?;
    graph
        .nodes
        .values_mut()
        .filter(|node| script.shapes.contains_key(&node.id))
        .for_each(|it| it.label.clear());
    for edge in graph.edges.iter_mut().filter(|edge| script.notes.contains(&edge.to)) {
        edge.arrow_end = false;
    }
    Ok(graph)
}

fn declaration(script: &mut Restatement, line: &str, open: &mut Vec<usize>) -> Option<()> {
    let declaration = pattern!(
        r#"^state\s+(?:("[^"]*")\s+as\s+)?("[^"]*"|[^\s{:"<]+)(?::::([\w-]+))?\s*(<<(?:fork|join|choice)>>)?\s*(\{)?$"#
    );
    let found = declaration.captures(line)?;
    let id = script.id(&found[2]);
    found.get(1).into_iter().for_each(|label| script.set_label(&id, label.as_str()));
    if found.get(5).is_some() {
        open.push(script.statement);
        script.say(format!("state {id} {{"));
    } else {
        let kind = found.get(4).map_or("", |kind| kind.as_str());
        if !kind.is_empty() {
            script.set_label(&id, "");
        }
        script.say(format!("state {id}{} {kind}", Restatement::class_suffix(found.get(3))));
    }
    Some(())
}

fn note(script: &mut Restatement, line: &str) -> Option<()> {
    let found = pattern!(r"^(?i-u:note) +(left|right) +of +([^\s:]+)\s*(?::(.*))?$").captures(line)?;
    let text = match found.get(3) {
        Some(text) => text,
        None => script.take(pattern!(r"^((?s:.*?))\n\s*end note"))?.get(1)?,
    };
    let (state, note) = (script.id(&found[2]), script.note(text.as_str()));
    script.say(format!("{state} ..> {note}"));
    Some(())
}

/// `scope` is the offset at which the state around it opens.
fn transition(script: &mut Restatement, line: &str, scope: usize) -> Option<()> {
    let transition =
        pattern!(r"^([^\s:]+?)(?::::([\w-]+?))?\s*-->\s*([^\s:]+)(?::::([\w-]+))?\s*(?::(.*))?$");
    let found = transition.captures(line)?;
    let [from, to] = [1, 3].map(|group| {
        let id = if &found[group] == "[*]" {
            terminal(script, group == 1, scope)
        } else {
            script.id(&found[group])
        };
        id + &Restatement::class_suffix(found.get(group + 1))
    });
    let text = script.after_colon(found.get(5));
    script.say(format!("{from} --> {to}{text}"));
    Some(())
}

/// The id for a `[*]`. Given the sign itself, the crate would draw a start that has two arrows as a fork.
fn terminal(script: &mut Restatement, is_start: bool, scope: usize) -> String {
    let (role, shape) =
        if is_start { ("start", NodeShape::Circle) } else { ("end", NodeShape::DoubleCircle) };
    let id = format!("__{role}_{scope}__");
    script.shapes.insert(id.clone(), shape);
    id
}

/// `Idle`, or `Idle : Waiting`. The first description stands in place of the id, and the others below it.
fn description(script: &mut Restatement, line: &str) -> Option<()> {
    let found = pattern!(r"^([^\s:{}<>\[\]-]+)(?::::([\w-]+))?\s*(?::(.*))?$").captures(line)?;
    let id = script.id(&found[1]);
    script.say(format!("state {id}{}", Restatement::class_suffix(found.get(2))));
    match found.get(3) {
        Some(text) if !script.node_labels.contains_key(&id) => script.set_label(&id, text.as_str()),
        text => {
            let text = script.after_colon(text);
            script.say(format!("{id}{text}"));
        }
    }
    Some(())
}
