//! Restates a class diagram. The crate has no notes, namespaces or styles here: a note becomes a box on a
//! dotted line, a namespace becomes a subgraph, and styles are left out.

use mermaid_rs_renderer::{Graph, Subgraph};

use super::style::is_direction;
use super::{Refusal, Restatement};
use crate::base::text::pattern;
use crate::chapters::parse::diagram::label;

pub fn read(script: &mut Restatement) -> Result<Graph, Refusal> {
    script.say("classDiagram");
    let (mut namespaces, mut open) = (Vec::<Subgraph>::new(), None);
    while let Some(line) = script.next_line() {
        if let Some(found) = pattern!(r"^namespace\s+(\S+?)\s*\{$").captures(line).filter(|_| open.is_none())
        {
            let id = script.id(&format!("{} ", &found[1]));
            namespaces.push(Subgraph {
                label: id.clone(),
                id: Some(id),
                nodes: Vec::new(),
                direction: None,
                icon: None,
            });
            open = Some(script.statement);
        } else if line == "}" && open.is_some() {
            open = None;
        } else if is_direction(line) {
            script.say(line);
        } else if let Some(id) = declaration(script, line) {
            namespaces
                .last_mut()
                .filter(|_| open.is_some())
                .into_iter()
                .for_each(|it| it.nodes.push(id.clone()));
        } else if !pattern!(r"^(?:style|classDef|cssClass)\s").is_match(line) {
            let read =
                note(script, line).or_else(|| relation(script, line)).or_else(|| lone_member(script, line));
            read.ok_or_else(|| {
                script.unreadable("`Animal <|-- Duck`, `Duck : +swim()` or `class Duck {` … `}`")
            })?;
        }
    }
    let mut graph = script.parse(open, "}")?;
    graph.subgraphs = namespaces;
    Ok(graph)
}

/// `Stack~T~` is the class `Stack`, and is shown as `Stack<T>`.
fn class(script: &mut Restatement, written: &str) -> String {
    let written = written.trim_matches('`');
    let id = script.id(written.split('~').next().unwrap_or_default());
    if written.contains('~') {
        script.node_labels.insert(id.clone(), with_angles(written));
    }
    script.say(format!("class {id}"));
    id
}

fn declaration(script: &mut Restatement, line: &str) -> Option<String> {
    let declaration = pattern!(
        r#"^class\s+(`[^`]+`|[\w.-]+(?:~.*~)?)\s*(?:\[("[^"]*")\])?(?::::[\w-]+)?\s*(<<.+?>>)?\s*(?:\{(.*))?$"#
    );
    let found = declaration.captures(line)?;
    let body = match found.get(4).map(|it| it.as_str()) {
        None => String::new(),
        Some(first) if let Some(whole) = first.strip_suffix('}') => whole.into(),
        Some(first) => format!("{first}{}", &script.take(pattern!(r"(?m)\A((?s:.*?))\}[ \t]*$"))?[1]),
    };
    let id = class(script, &found[1]);
    found.get(2).into_iter().for_each(|label| script.set_label(&id, label.as_str()));
    found
        .get(3)
        .map(|it| it.as_str())
        .into_iter()
        .chain(body.lines())
        .for_each(|line| member(script, &id, line));
    Some(id)
}

fn member(script: &mut Restatement, id: &str, written: &str) {
    let restated = match written.trim() {
        "" => return,
        line if line.starts_with("<<") && line.ends_with(">>") => {
            format!("<<{}>>", script.text(line.trim_matches(['<', '>'])))
        }
        line => {
            script.verbatim(with_angles(&label::plain(line))) + if line.contains('(') { "()" } else { "" }
        }
    };
    script.say(format!("{id} : {restated}"));
}

/// `Duck : +swim()` or `<<interface>> Duck`
fn lone_member(script: &mut Restatement, line: &str) -> Option<()> {
    let (name, text) = match pattern!(r"^(<<.+>>)\s*(\S+)$").captures(line) {
        Some(found) => (found.get(2)?, found.get(1)?.as_str()),
        None => {
            let found = pattern!(r"^(`[^`]+`|\w+(?:~[^:]*~)?)\s*(?::(.*))?$").captures(line)?;
            (found.get(1)?, found.get(2).map_or("", |it| it.as_str()))
        }
    };
    let id = class(script, name.as_str());
    member(script, &id, text);
    Some(())
}

fn relation(script: &mut Restatement, line: &str) -> Option<()> {
    let relation = pattern!(
        r#"^(`[^`]+`|\w+(?:[.-]\w+)*(?:~\S*~)?)\s*("[^"]*")?\s*((?:<\||[<*o])(?:--|\.\.)|(?:--|\.\.)(?:\|>|[>*]|o\b)?)\s*("[^"]*")?\s*(`[^`]+`|\w+(?:[.-]\w+)*(?:~\S*~)?)\s*(?::(.*))?$"#
    );
    // The crate has no dotted line with a diamond.
    let found =
        relation.captures(line).filter(|found| !(found[3].contains('.') && found[3].contains(['*', 'o'])))?;
    let [from, to] = [1, 5].map(|group| class(script, &found[group]));
    let [near, far] = [2, 4].map(|group| {
        found.get(group).map(|count| format!("\"{}\"", script.text(count.as_str()))).unwrap_or_default()
    });
    let text = script.after_colon(found.get(6));
    script.say(format!("{from} {near} {} {far} {to}{text}", &found[3]));
    Some(())
}

fn note(script: &mut Restatement, line: &str) -> Option<()> {
    let found = pattern!(r#"^note\s+(?:for\s+(\S+)\s+)?(".*")$"#).captures(line)?;
    let id = script.note(&found[2]);
    script.say(format!("class {id}"));
    if let Some(subject) = found.get(1) {
        let subject = class(script, subject.as_str());
        script.say(format!("{id} .. {subject}"));
    }
    Some(())
}

/// `List~List~int~~` is `List<List<int>>`. A tilde that starts a member is its visibility.
fn with_angles(text: &str) -> String {
    let opens = |at: usize| pattern!(r"^~(?:[\w?&*({]|\[[^\]]).*~").is_match(&text[at..]);
    let sign = |(at, letter)| match letter {
        '~' if at > 0 && opens(at) => '<',
        '~' if at > 0 => '>',
        other => other,
    };
    text.char_indices().map(sign).collect()
}
