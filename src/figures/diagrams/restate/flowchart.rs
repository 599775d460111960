//! Restates a flowchart: `A[Start] -->|go| B & C --> D` becomes a line for each node and each arrow.

use mermaid_rs_renderer::{Graph, NodeShape};

use super::style::is_direction;
use super::{Refusal, Restatement};
use crate::base::limits;
use crate::base::text::pattern;

const EXAMPLE: &str = "`A[Start] -->|label| B`; put a label that has brackets in double quotes";

/// Each opening, with the closings that it may have. Longer openings come first.
const SHAPES: [(&str, &[&str]); 12] = [
    ("(((", &[")))"]),
    ("((", &["))"]),
    ("([", &["])"]),
    ("[[", &["]]"]),
    ("[(", &[")]"]),
    ("{{", &["}}"]),
    ("[/", &["/]", "\\]"]),
    ("[\\", &["\\]", "/]"]),
    ("[", &["]"]),
    ("(", &[")"]),
    ("{", &["}"]),
    (">", &["]"]),
];

/// For `A@{ shape: cyl }`. A shape that the crate does not have is a rectangle.
const NAMED_SHAPES: [(&str, &str); 8] = [
    ("rounded event", "(t)"),
    ("stadium pill terminal", "([t])"),
    ("subproc subprocess subroutine fr-rect", "[[t]]"),
    ("cyl cylinder db database", "[(t)]"),
    ("circle circ", "((t))"),
    ("dbl-circ double-circle", "(((t)))"),
    ("diam diamond decision question", "{t}"),
    ("hex hexagon prepare", "{{t}}"),
];

pub fn read(script: &mut Restatement) -> Result<Graph, Refusal> {
    let direction = script.take(pattern!(r"^[ \t]+(TB|TD|BT|LR|RL)\b"));
    script.say(format!("flowchart {}", direction.as_ref().map_or("TD", |found| &found[1])));
    let (mut open, mut edge_count) = (Vec::new(), 0);
    while script.start_statement() {
        if script.take(pattern!(r"(?m)\Aend[ \t]*(?:;|$|%%.*)")).is_some() {
            open.pop().ok_or_else(|| script.unreadable("`subgraph Name` … `end`; no subgraph is open"))?;
            script.say("end");
        } else if script.take(pattern!(r"^subgraph\b")).is_some() {
            open.push(script.statement);
            subgraph(script);
        } else if let Some(found) =
            script.take(pattern!(r"^(?:style|classDef|class|linkStyle|direction|click)[ \t]+\w[^;\n]*"))
        {
            match found[0].trim_end() {
                line if is_direction(line) => script.say(line),
                line if line.starts_with("click") => {
                    return Err(script.unreadable("`click A \"URL\"`; a diagram runs no script"));
                }
                line => script.style(line).ok_or_else(|| script.unreadable("`style A fill:#f9f`"))?,
            }
        } else {
            chain(script, &mut edge_count).ok_or_else(|| script.unreadable(EXAMPLE))?;
            if edge_count > limits::DIAGRAM_ARROWS {
                let reason =
                    format!("it has more than {} arrows, which is the limit", limits::DIAGRAM_ARROWS);
                return Err(Refusal::new(None, reason, "split it into smaller diagrams"));
            }
        }
    }
    script.parse(open, "end")
}

fn subgraph(script: &mut Restatement) {
    let titled = script.take(pattern!(r#"^[ \t]*([^\["\n;]+?)[ \t]*\[("[^"]*"|[^\]\n]*)\](?::::\S+)?"#));
    let (id, title) = match &titled {
        Some(found) => (&found[1], &found[2]),
        None => {
            let line = script.take(pattern!(r#"^(?:"[^"]*"|[^;\n])*"#)).and_then(|found| found.get(0));
            line.map(|line| (line.as_str().trim(), line.as_str())).unwrap_or_default()
        }
    };
    let id = if id.is_empty() { script.id(&format!("\n{}", script.statement)) } else { script.id(id) };
    script.set_label(&id, title);
    script.say(format!("subgraph {id}[{id}]"));
}

fn chain(script: &mut Restatement, edge_count: &mut usize) -> Option<()> {
    let mut sources = nodes(script)?;
    while let Some((arrow, label)) = link(script) {
        let targets = nodes(script)?;
        for (source, target) in sources.iter().flat_map(|source| targets.iter().map(move |it| (source, it))) {
            if arrow.starts_with('~') {
                script.invisible_edges.push(*edge_count);
            }
            *edge_count += 1;
            if *edge_count > limits::DIAGRAM_ARROWS {
                return Some(());
            }
            script.say(format!("{source} {}{label} {target}", arrow.replace('~', "-")));
        }
        sources = targets;
    }
    script.take(pattern!(r"^[ \t]*(?:[;\n]|%%.*|$)")).map(drop)
}

/// `A & B`
fn nodes(script: &mut Restatement) -> Option<Vec<String>> {
    let mut nodes = vec![node(script)?];
    while script.take(pattern!(r"^[ \t]*&")).is_some() {
        nodes.push(node(script)?);
    }
    Some(nodes)
}

fn node(script: &mut Restatement) -> Option<String> {
    // A dash, dot or colon is part of an id only between other characters of one.
    let written =
        script.take(pattern!(r#"^\s*((?:[^\s\[\](){}<>|&;:"@=~.%-]+[-.:]?)*[^\s\[\](){}<>|&;:"@=~.%-])"#))?;
    let id = script.id(&written[1]);
    let shape = shape(script, &id).unwrap_or_default();
    if shape == "((t))" {
        script.shapes.insert(id.clone(), NodeShape::Circle);
    }
    let shape = shape.replace('t', &id);
    let class = script.take(pattern!(r"^:::(\w+(?:-\w+)*)")).and_then(|found| found.get(1));
    script.say(format!("{id}{shape}{}", Restatement::class_suffix(class)));
    Some(id)
}

/// Reads a node's shape and records its label. Returns the brackets around a placeholder, such as `[(t)]`.
fn shape(script: &mut Restatement, id: &str) -> Option<String> {
    if let Some(found) = script.take(pattern!(r#"^@\{((?:"[^"]*"|[^}"])*)\}"#)) {
        if let Some(label) = pattern!(r#"\blabel:\s*("[^"]*"|[^,]*)"#).captures(&found[1]) {
            script.set_label(id, &label[1]);
        }
        let name = pattern!(r#"\bshape:\s*"?([\w-]+)"#).captures(&found[1])?;
        let known = NAMED_SHAPES.iter().find(|(names, _)| names.split(' ').any(|it| *it == name[1]));
        return known.map(|(_, shape)| (*shape).into());
    }
    let rest = script.rest().trim_start_matches(' ');
    let (text, after, shape) = SHAPES.iter().find_map(|(opening, closings)| {
        let inside = rest.strip_prefix(opening)?;
        let text = pattern!(r#"^(?:\s*"[^"]*"\s*|(?:<a [^<>]*>|[^"\[\](){}])*)"#).find(inside)?.as_str();
        // The slash of `/]` has been taken for text.
        let text = if opening.ends_with(['/', '\\']) { text.trim_end_matches(['/', '\\']) } else { text };
        let closing = closings.iter().find(|closing| inside[text.len()..].starts_with(**closing))?;
        Some((text, &inside[text.len() + closing.len()..], format!("{opening}t{closing}")))
    })?;
    script.at = script.source.len() - after.len();
    script.set_label(id, text);
    Some(shape)
}

/// An arrow in its shortest form, and its label as `|t1|`.
fn link(script: &mut Restatement) -> Option<(String, String)> {
    let plain = pattern!(
        r#"^\s*(?:\w+@)?([<ox]?)(-{2,}[->ox]|={2,}[=>ox]|-?\.+-[>ox]?|~{3,})(?:[ \t]*\|((?:"[^"]*"|[^|"])*)\|)?"#
    );
    let around =
        pattern!(r#"^\s*([<ox]?)(?:--|==|-\.)\s*("[^"]*"|[^\n]+?)\s*(-{2,}[->ox]|={2,}[=>ox]|\.+-[>ox]?)"#);
    let (found, line, label) = script
        .take(plain)
        .map(|found| (found, 2, 3))
        .or_else(|| script.take(around).map(|found| (found, 3, 2)))?;
    let (line, label) = (&found[line], found.get(label));
    let head = &line[line.trim_end_matches(['>', 'o', 'x']).len()..];
    let body = match line.chars().find(|sign| *sign != '-') {
        Some('~') => "~~~",
        Some('.') => "-.-",
        Some('=') => "===",
        _ => "---",
    };
    let label = script.after_colon(label);
    let label = label.strip_prefix(" : ").map(|text| format!("|{text}|")).unwrap_or_default();
    Some((format!("{}{body}{head}", &found[1]), label))
}
