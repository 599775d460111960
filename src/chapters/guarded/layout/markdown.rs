//! Sorts the lines of Markdown, as any generator extends it. Takes a layout of blank lines, and fills it in.
//!
//! A CommonMark parser will not do: it takes all that stands in an indented admonition or tab for code.

use super::lines::{Directive, Fence, Kind, Layout, indentation, split_margin, width};
use super::rst;
use crate::base::text::{LineRange, Written, pattern};

/// A block that holds the more deeply indented lines below it, such as a list item.
struct Container {
    indent: usize,
    /// The indentation from which a line in it is code.
    code_indent: usize,
}

/// With `has_indented_code`, four spaces start a block of code. MDX has no such thing.
pub fn scan(layout: &mut Layout, has_indented_code: bool) {
    let text = layout.text.clone();
    let (mut containers, mut open_marks) = (Vec::<Container>::new(), Vec::<&str>::new());
    let mut number = front_matter(layout) + 1;
    while number <= text.line_count() {
        let (line, mut lines) = (text.line(number), LineRange::new(number, number));
        let ((margin, rest), indent) = (split_margin(line), indentation(line));
        let rest = rest.trim_end();
        if rest.is_empty() {
            number += 1;
            continue;
        }
        containers.truncate(containers.partition_point(|it| it.indent < indent));
        let quotes = line[..margin.rfind('>').map_or(0, |at| at + 1)].len();
        let code_indent = containers.last().map_or(4 + quotes + quotes.min(1), |it| it.code_indent);
        let opening = pattern!(r"^(`{3,}|~{3,}|:{3,})\s*(.*)$").captures(rest).map(|it| it.extract::<2>().1);
        let kind = match opening.filter(|[marks, info]| !(marks.starts_with('`') && info.contains('`'))) {
            _ if has_indented_code
                && indent >= code_indent
                && !is_mdx(rest)
                && layout.kind(number - 1) != Kind::Prose =>
            {
                Kind::Verbatim
            }
            Some([marks, ""]) if open_marks.last().is_some_and(|open| marks.starts_with(open)) => {
                open_marks.pop();
                Kind::Markup
            }
            Some([marks, info]) if holds_markdown(marks, info) => {
                open_marks.push(marks);
                Kind::Markup
            }
            Some([marks, info]) => {
                number = fence(layout, number, [margin, marks, info]) + 1;
                continue;
            }
            None if rest.starts_with("<!--") || rest.starts_with("{/*") => {
                let end = if rest.starts_with('<') { "-->" } else { "*/" };
                let last = (number..=text.line_count()).find(|&it| text.line(it).contains(end));
                lines.last = last.unwrap_or(text.line_count());
                layout.set(lines, Kind::Verbatim);
                layout.set(LineRange::new(number, number), Kind::Comment);
                number = lines.last + 1;
                continue;
            }
            None => kind_of_text(rest),
        };
        if kind != Kind::Verbatim {
            containers.extend(container(margin, rest, indent));
        }
        layout.set(lines, kind);
        number += 1;
    }
}

/// Docusaurus reads `.md` as MDX too. These lines show that, and must not be passed over as indented code.
fn is_mdx(text: &str) -> bool {
    text.starts_with("{/*") || text.starts_with("```") && text.contains(" file=")
}

/// Marks the front matter, and returns how many lines it has.
fn front_matter(layout: &mut Layout) -> usize {
    let mut lines = layout.lines().map(|(number, line)| (number, line.trim_end()));
    let opening = lines.next().filter(|(_, line)| matches!(*line, "---" | "+++"));
    let has_key = opening.is_some() && lines.next().is_some_and(|(_, line)| line.contains([':', '=', '#']));
    let last = lines.find(|(_, line)| !has_key || Some(*line) == opening.map(|it| it.1)).filter(|_| has_key);
    let last = last.map_or(0, |(number, _)| number);
    drop(lines);
    layout.set(LineRange::new(1, last), Kind::Verbatim);
    last
}

fn kind_of_text(text: &str) -> Kind {
    let markup = pattern!(
        r#"^(!!!|\?\?\?|===|///|-+8<-|---+$|</?[A-Za-z][^>]*>$|import .* from ['"]|:[[:word:]-]+:(\s|$))"#
    );
    match text {
        _ if pattern!(r"^#{1,6}(\s|$)").is_match(text) => Kind::Heading,
        _ if markup.is_match(text) => Kind::Markup,
        _ => Kind::Prose,
    }
}

fn container(margin: &str, rest: &str, indent: usize) -> Option<Container> {
    let code_indent = match rest {
        // Inside an element, such as a tab of Docusaurus, people indent as they please.
        _ if rest.starts_with('<') && !rest.starts_with("</") => usize::MAX,
        _ if pattern!(r"^(!!!|\?\?\?|===|\[\^.*\]:)").is_match(rest) => width(margin) + 8,
        _ if width(margin) > indent => width(margin) + 4,
        _ => return None,
    };
    Some(Container { indent, code_indent })
}

fn holds_markdown(marks: &str, info: &str) -> bool {
    match directive_name(info) {
        Some((name, _)) => {
            !rst::is_verbatim(name) && !["literalinclude", "include", "eval-rst"].contains(&name)
        }
        None => marks.starts_with(':') || info == "mdx-code-block",
    }
}

/// `code-block` and `python` for MyST's `{code-block} python`.
fn directive_name(info: &str) -> Option<(&str, &str)> {
    let [name, argument] = pattern!(r"^\{([A-Za-z][[:word:]:-]+)\}\s*(.*)$").captures(info)?.extract().1;
    Some((name, argument))
}

/// Records the fence that opens on line `first`, and returns its last line.
fn fence(layout: &mut Layout, first: usize, [margin, marks, info]: [&str; 3]) -> usize {
    let text = layout.text.clone();
    let depth = |margin: &str| margin.matches('>').count();
    let (mut last, mut closing) = (first, None);
    for number in first + 1..=text.line_count() {
        let (line, content) = (text.line(number), layout.content(number));
        let own_margin = &line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()];
        if depth(own_margin) < depth(margin) {
            break;
        }
        last = number;
        let is_marks = content.starts_with(marks) && content.trim_start_matches(&marks[..1]).is_empty();
        if is_marks && depth(own_margin) == depth(margin) && width(own_margin) < width(margin) + 4 {
            closing = Some(layout.place(content).span);
            break;
        }
    }
    let lines = LineRange::new(first, last);
    let fence = Fence { lines, opening: layout.place(marks).span, closing, info: layout.written(info) };
    layout.set(lines, Kind::Verbatim);
    match directive_name(info) {
        Some(("eval-rst", _)) => rst::scan(layout, fence.body()),
        Some((name, argument)) => {
            let options = fence.body().filter_map(|number| option(layout, number)).collect();
            let argument = layout.written(argument);
            layout.directives.push(Directive { lines, name: name.into(), argument, options });
        }
        None => {}
    }
    layout.fences.push(fence);
    last
}

/// MyST's options are YAML, with a colon before each or between two lines of `---`.
fn option(layout: &Layout, line: usize) -> Option<(String, Written<String>)> {
    let parts = pattern!(
        r#"^:?([[:word:]-]+):(?:\s+|$)(?:"((?:\\.|[^"])*)"|'((?:''|[^'])*)'|([^#].*?|))(?:\s*$|\s+#)"#
    )
    .captures(layout.content(line))?;
    let (group, piece) = (2..=4).find_map(|group| Some((group, parts.get(group)?.as_str())))?;
    let value = match group {
        2 => serde_json::from_str(&format!("\"{piece}\"")).unwrap_or_else(|_| piece.into()),
        3 => piece.replace("''", "'"),
        _ => piece.into(),
    };
    Some((parts[1].into(), Written { value, place: layout.place(piece) }))
}
