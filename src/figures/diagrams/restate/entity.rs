//! Restates an entity relationship diagram.

use mermaid_rs_renderer::{DiagramKind, Graph};

use super::style::is_direction;
use super::{Refusal, Restatement};
use crate::base::text::pattern;
use crate::chapters::parse::diagram::label;

pub fn read(script: &mut Restatement) -> Result<Graph, Refusal> {
    script.say("erDiagram");
    while let Some(line) = script.next_line() {
        if is_direction(line) {
            script.say(line);
        } else if !pattern!(r"^(?:style|classDef|class)\s").is_match(line) {
            let read = relation(script, line).or_else(|| entity(script, line));
            read.ok_or_else(|| script.unreadable("`CUSTOMER ||--o{ ORDER : places`"))?;
        }
    }
    // The crate's own table of attributes measures the machine's fonts. A class's box holds the same lines.
    Ok(Graph { kind: DiagramKind::Class, ..script.parse(None, "}")? })
}

fn relation(script: &mut Restatement, line: &str) -> Option<()> {
    let relation =
        pattern!(r#"^("[^"]+"|[\w-]+)\s*([|}][o|](?:--|\.\.)[o|][|{])\s*("[^"]+"|[\w-]+)\s*:(.*)$"#);
    let found = relation.captures(line)?;
    let (from, to, text) = (script.id(&found[1]), script.id(&found[3]), script.after_colon(found.get(4)));
    script.say(format!("{from} {} {to}{text}", &found[2]));
    Some(())
}

fn entity(script: &mut Restatement, line: &str) -> Option<()> {
    let found = pattern!(r#"^("[^"]+"|[\w-]+)\s*(?:\[(.+)\])?\s*(?:\{(.*))?$"#).captures(line)?;
    let body = match found.get(3).map(|it| it.as_str()) {
        None => String::new(),
        Some(first) if let Some(whole) = first.strip_suffix('}') => whole.into(),
        Some(first) => format!("{first}{}", &script.take(pattern!(r#"^((?:"[^"\n]*"|[^}])*)\}"#))?[1]),
    };
    let id = script.id(&found[1]);
    found.get(2).into_iter().for_each(|alias| script.set_label(&id, alias.as_str()));
    script.say(format!("{id} {{"));
    for attribute in body.lines().filter(|line| !line.trim().is_empty()) {
        let text = script.verbatim(label::plain(&attribute.split_whitespace().collect::<Vec<_>>().join(" ")));
        script.say(text);
    }
    script.say("}");
    Some(())
}
