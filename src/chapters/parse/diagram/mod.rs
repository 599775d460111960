//! Reads a `mermaid` fence. Takes its body, and separates the title, description and links from the
//! statements to draw.

pub mod label;

use crate::base::text::{Passage, Place, Written, pattern};

#[derive(Debug)]
pub struct Diagram {
    /// The fence's first line.
    pub place: Place,
    pub body: Passage,
    /// Shown as a caption.
    pub title: Option<String>,
    /// From `accTitle` and `accDescr`, for a reader who does not see the picture.
    pub name: Option<String>,
    pub description: Option<String>,
    pub clicks: Vec<Click>,
    /// The body with all of the above, and its comments, overwritten by spaces.
    pub statements: String,
}

/// `click A "symbol:game.js#frame"`
#[derive(Debug)]
pub struct Click {
    /// The node's id, and the offset of its line.
    pub node: (String, usize),
    pub url: Written<String>,
    pub tooltip: String,
}

impl Diagram {
    pub fn read(place: &Place, body: &Passage) -> Self {
        let text = body.as_str();
        let (title, name, description, clicks, statements) = Default::default();
        let mut diagram =
            Self { place: place.clone(), body: body.clone(), title, name, description, clicks, statements };
        while diagram.statements.len() < text.len() {
            let at = diagram.statements.len();
            match diagram.take_aside(text, at) {
                Some(length) => {
                    let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
                    diagram.statements.extend(text[at..at + length].bytes().map(blank));
                }
                None => {
                    let line = text[at..].split_inclusive('\n').next().unwrap_or_default();
                    // A `click` may follow another statement on its line.
                    let click = pattern!(r#";[ \t]*click[ \t]+\S+[ \t]+(?:href[ \t]+)?""#).find(line);
                    diagram.statements += &line[..click.map_or(line.len(), |it| it.start() + 1)];
                }
            }
        }
        diagram
    }

    /// If a title, description, link or comment starts at `at`, records it and returns its length.
    fn take_aside(&mut self, text: &str, at: usize) -> Option<usize> {
        // None of those is long, and a search must not run to the end of the text from each line.
        let rest = &text[at..text.floor_char_boundary(at + crate::base::limits::DIAGRAM_BYTES)];
        let first = rest.trim_start_matches([' ', '\t']);
        if !["---", "%%", "title", "acc", "click", "link"].iter().any(|start| first.starts_with(start)) {
            return None;
        }
        let clean = |found: Option<regex::Match>| found.map(|it| label::plain(it.as_str()));
        if let Some(found) = pattern!(r"^[ \t]*---[ \t]*\n((?s:.*?)\n)?[ \t]*---[ \t]*").captures(rest)
            && text[..at].trim().is_empty()
        {
            // A `title` that is indented further belongs to the `config`.
            let yaml = found.get(1).map_or("", |it| it.as_str());
            let margin = &yaml[..yaml.len() - yaml.trim_start().len()];
            let start = format!("{}title:", margin.rsplit('\n').next().unwrap_or_default());
            self.title = yaml.lines().find_map(|line| line.strip_prefix(&start)).map(label::plain);
            return Some(found[0].len());
        }
        if let Some(found) = pattern!(r"^[ \t]*(%%\{(?s:.*?)\}%%|%%.*)").find(rest) {
            return Some(found.len());
        }
        let words = pattern!(
            r"^[ \t]*(?:(accTitle|accDescr|title)[ \t]*:(.*)|(accDescr)\s*\{([^}]*)\}|(title)[ \t]+([^-=.:&<|\s].*))"
        );
        // Elsewhere `title` may be the name of a state or of a class's member.
        let is_sequence = self.statements.trim_start().starts_with("sequenceDiagram");
        if let Some(found) = words.captures(rest).filter(|_| is_sequence || !first.starts_with("title")) {
            let mut groups = found.iter().skip(1).flatten();
            let field = match groups.next()?.as_str() {
                "accTitle" => &mut self.name,
                "accDescr" => &mut self.description,
                _ => &mut self.title,
            };
            *field = clean(groups.next());
            return Some(found[0].len());
        }
        let click = pattern!(
            r#"^[ \t]*(?:click|link)[ \t]+(\S+)[ \t]+(?:href[ \t]+)?"([^"\n]*)"(?:[ \t]+"([^"\n]*)")?(?:[ \t]+_\w+)?;?"#
        );
        let found = click.captures(rest)?;
        let (node, url) = ((found[1].into(), at + found.get(1)?.start()), found.get(2)?);
        let url =
            Written { value: url.as_str().into(), place: self.body.place(at + url.start()..at + url.end()) };
        self.clicks.push(Click { node, url, tooltip: clean(found.get(3)).unwrap_or_default() });
        Some(found[0].len())
    }
}
