//! The statements that several kinds share: `direction`, `style`, `classDef`, `class` and `linkStyle`.

use super::Restatement;
use crate::base::text::pattern;

impl Restatement<'_> {
    /// Restates `line` if it is one of these.
    pub(super) fn style(&mut self, line: &str) -> Option<()> {
        let found =
            pattern!(r"^(style|classDef|linkStyle|class|cssClass)\s+((?:[^\s,]+\s*,\s*)*[^\s,]+)\s+(.+)$")
                .captures(line)?;
        let (word, value) = (&found[1], &found[3]);
        for target in found[2].split(',').map(|target| target.trim().trim_matches('"')) {
            let restated = match word {
                "style" => format!("style {} {}", self.id(target), declarations(value)),
                "classDef" => format!("classDef {} {}", class_name(target), declarations(value)),
                "linkStyle" if target == "default" || target.parse::<u16>().is_ok() => {
                    format!("linkStyle {target} {}", declarations(value))
                }
                "linkStyle" => return None,
                _ => format!("class {} {}", self.id(target), class_name(value)),
            };
            self.say(restated);
        }
        Some(())
    }

    /// `:::name` for a node that has one.
    pub(super) fn class_suffix(name: Option<regex::Match>) -> String {
        name.map(|name| format!(":::{}", class_name(name.as_str()))).unwrap_or_default()
    }
}

pub fn is_direction(line: &str) -> bool {
    pattern!(r"^direction\s+(?:TB|TD|BT|LR|RL)$").is_match(line)
}

fn class_name(written: &str) -> String {
    written.chars().filter(|letter| letter.is_alphanumeric() || *letter == '_').collect()
}

/// Only what colours a shape or a line. Text keeps the theme's colour, so that it reads in light and dark.
fn declarations(written: &str) -> String {
    let known = pattern!(
        r"(?:^|[,;\s])(fill|stroke|stroke-width|stroke-dasharray)\s*:\s*(#[0-9a-fA-F]{3,8}\b|[a-zA-Z]+\b|[0-9][0-9. ]*)(\()?"
    );
    let kept = known.captures_iter(written).filter(|found| found.get(3).is_none());
    let kept: Vec<_> = kept.map(|found| format!("{}:{}", &found[1], found[2].trim())).collect();
    if kept.is_empty() { "none:none".into() } else { kept.join(",") }
}
