//! Restates a sequence diagram. The crate knows fewer arrows than Mermaid, so their ends are set afterwards.

use mermaid_rs_renderer::{EdgeDecoration, Graph};

use super::{Refusal, Restatement};
use crate::base::text::pattern;
use crate::figures::diagrams::wrap;

/// One row of a sequence. The crate's graph lists messages and notes, which these index, but not their order
/// among the frames.
pub enum Step {
    Message(usize),
    Note(usize),
    /// `loop`, `alt` and the like.
    Frame {
        word: String,
        label: String,
    },
    /// `else` and the like.
    Section {
        word: String,
        label: String,
    },
    FrameEnd,
    Activate(String),
    Deactivate(String),
}

pub fn read(script: &mut Restatement) -> Result<Graph, Refusal> {
    script.say("sequenceDiagram");
    // The offset and first word of each statement that awaits its `end`.
    let mut open: Vec<(usize, String)> = Vec::new();
    let mut arrows = Vec::new();
    while let Some(line) = script.next_line() {
        let (word, rest) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let word = if rest.starts_with("->") || rest.starts_with("-->") {
            String::new()
        } else {
            word.to_lowercase()
        };
        let label = wrap::drawn(rest);
        match word.as_str() {
            "participant" | "actor" => participant(script, rest),
            "create" => participant(script, rest.split_once(' ').map_or(rest, |(_, rest)| rest)),
            "destroy" => drop(note(script, &format!("over {rest}: ×"))),
            "activate" | "deactivate" if !rest.is_empty() => {
                let id = script.id(rest);
                script.say(format!("participant {id}"));
                script.steps.push(if word == "activate" { Step::Activate(id) } else { Step::Deactivate(id) });
            }
            "autonumber" if pattern!(r"^\d{0,6}(?: 1)?$").is_match(rest) => {
                script.say(format!("autonumber {rest}"))
            }
            "note" => note(script, rest).ok_or_else(|| script.unreadable("`Note over A,B: text`"))?,
            // This only tints the background.
            "rect" => open.push((script.statement, word)),
            "box" => {
                let title = Some(without_colour(rest)).filter(|it| !it.is_empty()).map(|it| script.text(it));
                script.say(format!("box {}", title.unwrap_or_default()));
                open.push((script.statement, word));
            }
            "loop" | "alt" | "opt" | "par" | "critical" | "break" => {
                open.push((script.statement, word.clone()));
                script.steps.push(Step::Frame { word, label });
            }
            "else" | "and" | "option"
                if open.last().is_some_and(|(_, word)| ["alt", "par", "critical"].contains(&&**word)) =>
            {
                script.steps.push(Step::Section { word, label })
            }
            "end" if let Some((_, word)) = open.pop() => match word.as_str() {
                "rect" => {}
                "box" => script.say("end"),
                _ => script.steps.push(Step::FrameEnd),
            },
            _ => {
                let message =
                    pattern!(r"^([^:<>]+?)\s*((?:<<)?--?(?:>>|>|x|\)))\s*([+-]?)\s*([^:<>]+?)\s*:(.*)$");
                let found = message.captures(line).ok_or_else(|| script.unreadable("`A->>B: text`"))?;
                let (from, to, text) =
                    (script.id(&found[1]), script.id(&found[4]), script.after_colon(found.get(5)));
                script
                    .say(format!("{from}{}{to}{text}", if found[2].contains("--") { "-->>" } else { "->>" }));
                script.steps.push(Step::Message(arrows.len()));
                match &found[3] {
                    "+" => script.steps.push(Step::Activate(to)),
                    "-" => script.steps.push(Step::Deactivate(from)),
                    _ => {}
                }
                arrows.push(found[2].to_owned());
            }
        }
    }
    let mut graph = script.parse(open.into_iter().map(|(at, _)| at), "end")?;
    for (edge, arrow) in graph.edges.iter_mut().zip(arrows) {
        edge.arrow_start = arrow.starts_with('<');
        edge.arrow_end = arrow.ends_with(">>") || arrow.ends_with(')');
        edge.end_decoration = arrow.ends_with('x').then_some(EdgeDecoration::Cross);
    }
    Ok(graph)
}

fn participant(script: &mut Restatement, rest: &str) {
    let rest = pattern!(r"@\{[^}]*\}").replace(rest, "");
    let mut parts = pattern!(r"\s+(?:as|AS)\s+").splitn(rest.trim(), 2);
    let id = script.id(parts.next().unwrap_or_default());
    parts.for_each(|label| script.set_label(&id, label));
    script.say(format!("participant {id}"));
}

fn note(script: &mut Restatement, rest: &str) -> Option<()> {
    let found = pattern!(r"^((?i-u:left of|right of|over))\s+([^:]+):(.*)$").captures(rest)?;
    let ids: Vec<_> = found[2].split(',').map(|id| script.id(id.trim())).collect();
    let text = script.text(&found[3]);
    script.say(format!("note {} {}: {text}", &found[1], ids.join(",")));
    let earlier = script.steps.iter().filter(|step| matches!(step, Step::Note(_))).count();
    script.steps.push(Step::Note(earlier));
    Some(())
}

/// A box's title may follow its colour. Only the commonest names of colours are known.
fn without_colour(title: &str) -> &str {
    let colour = pattern!(
        r"^(?:(?:rgb|hsl)a?\([^)]*\)|#\w+|(?i-u:transparent|(?:light|dark)?(?:aqua|blue|cyan|gr[ae]y|green|orange|pink|purple|red|white|yellow))(?:\s|$))"
    );
    title[colour.find(title).map_or(0, |found| found.end())..].trim()
}
