//! The stack of open contexts, such as a string inside a script inside HTML. Takes each rule that matches,
//! and says which rules to try next.

use std::collections::HashMap;
use std::rc::Rc;

use super::grammar::{Action, Context, Rule, Table};
use super::regex::{Groups, Regex};
use crate::base::limits;

#[derive(Clone, Default)]
pub struct Nesting {
    levels: Vec<Level>,
    /// The overlays in force (see `Targets::overlay`), each with the index of the level with which it ends.
    overlays: Vec<(usize, &'static Table)>,
    /// The depths at which an overlay's rule entered a context. Inside that, overlays from lower levels are
    /// off.
    floors: Vec<usize>,
}

#[derive(Clone)]
struct Level {
    context: &'static Context,
    echoes: Option<Rc<Echoes>>,
}

/// The rules of `Table::echoing`, each with its `\1` filled in from the match that entered the level.
type Echoes = Vec<(&'static Rule, Rc<Regex>)>;

/// Filled-in expressions by their text. A file uses the same few delimiters again and again.
pub type Completed = HashMap<String, Rc<Regex>>;

/// One set of rules that applies at present: an overlay, the grammar's prototype or the innermost context.
#[derive(Clone, Copy)]
pub struct Layer {
    pub table: &'static Table,
    pub is_overlay: bool,
    level: Option<usize>,
}

impl Nesting {
    pub fn new(start: &'static Context) -> Self {
        Self { levels: vec![Level { context: start, echoes: None }], ..Self::default() }
    }

    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    pub fn size(&self) -> usize {
        self.levels.len() + self.overlays.len() + self.floors.len()
    }

    pub fn context(&self) -> Option<&'static Context> {
        self.levels.last().map(|level| level.context)
    }

    /// Fills `layers` in order of precedence.
    #[inline]
    pub fn list_layers(&self, layers: &mut Vec<Layer>) {
        layers.clear();
        let Some(table) = self.context().map(Context::table) else { return };
        let floor = self.floors.last().copied().unwrap_or(0);
        for &(level, table) in self.overlays.iter().filter(|&&(level, _)| level >= floor) {
            layers.push(Layer { table, is_overlay: true, level: Some(level) });
        }
        if let Some(prototype) = table.prototype {
            layers.push(Layer { table: prototype.table(), is_overlay: false, level: None });
        }
        layers.push(Layer { table, is_overlay: false, level: Some(self.depth() - 1) });
    }

    #[inline]
    pub fn regex(&self, layer: &Layer, rule: &'static Rule) -> &Regex {
        if !rule.echoes {
            return &rule.regex;
        }
        let echoes = layer.level.and_then(|level| self.levels[level].echoes.as_deref());
        let echo = echoes.into_iter().flatten().find(|(echoing, _)| std::ptr::eq(*echoing, rule));
        echo.map_or(&rule.regex, |(_, regex)| regex)
    }

    /// Enters and leaves contexts as a matched rule says.
    #[inline]
    pub fn follow(
        &mut self,
        rule: &Rule,
        is_overlay: bool,
        line: &str,
        groups: &Groups,
        completed: &mut Completed,
    ) {
        if is_overlay {
            self.floors.push(self.depth());
        }
        if matches!(rule.action, Action::Leave | Action::Replace) {
            self.levels.pop();
        }
        let targets = rule.targets();
        for (index, &context) in targets.contexts.iter().enumerate() {
            let level = self.depth();
            if let Some(overlay) = targets.overlay.filter(|_| index + 1 == targets.contexts.len()) {
                self.overlays.push((level, overlay.table()));
            }
            let overlays = self.overlays.iter().rev().take_while(|overlay| overlay.0 == level);
            let mut echoes = Echoes::new();
            for table in overlays.map(|overlay| overlay.1).chain([context.table()]) {
                for &rule in &table.echoing {
                    let source = complete(rule.pattern.regex.regex_str(), line, groups);
                    let regex =
                        completed.entry(source).or_insert_with_key(|source| Rc::new(Regex::new(source)));
                    echoes.push((rule, Rc::clone(regex)));
                }
            }
            self.levels.push(Level { context, echoes: (!echoes.is_empty()).then(|| Rc::new(echoes)) });
        }
        let depth = self.depth();
        while self.overlays.pop_if(|overlay| overlay.0 >= depth).is_some() {}
        while self.floors.pop_if(|floor| *floor >= depth).is_some() {}
    }
}

/// Puts the text of each group in the place of `\1`, `\2` and so on.
fn complete(source: &str, line: &str, groups: &Groups) -> String {
    let mut completed = String::new();
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        match escaped.and_then(|digit| digit.to_digit(10)) {
            Some(group) => {
                let text = groups.get(group as usize).and_then(|span| line.get(span));
                let text = text.filter(|text| text.len() <= limits::HIGHLIGHTED_LINE_BYTES);
                regex_syntax::escape_into(text.unwrap_or_default(), &mut completed);
            }
            None => completed.extend([character].into_iter().chain(escaped)),
        }
    }
    completed
}
