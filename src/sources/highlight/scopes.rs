//! Turns matches into colours. Takes each rule that matches, opens and closes its scopes, and writes the runs
//! that result.

use std::ops::Range;

use super::class::{Class, Style};
use super::grammar::{Action, Context, Rule};
use super::regex::Groups;
use super::runs::Writer;

#[derive(Clone, Default)]
pub struct Scopes {
    /// The open scopes, outermost first, each with the class that text inside it gets.
    open: Vec<(Style, Option<Class>)>,
    /// What each context that hides scopes has taken off `open`.
    hidden: Vec<Vec<Style>>,
}

impl Scopes {
    pub fn new(start: &Context) -> Self {
        let mut scopes = Self::default();
        scopes.open(start.inner.get(..1).unwrap_or_default());
        scopes
    }

    pub fn size(&self) -> usize {
        self.open.len() + self.hidden.len()
    }

    pub fn class(&self) -> Option<Class> {
        self.open.last().and_then(|&(_, class)| class)
    }

    fn open(&mut self, styles: &[Style]) {
        for &style in styles {
            self.open.push((style, style.over(self.class())));
        }
    }
}

/// Changes the scopes along a line, first writing out the text that lies before each change.
pub struct Painter<'a, 'text> {
    pub scopes: &'a mut Scopes,
    pub runs: &'a mut Writer<'text>,
}

impl Painter<'_, '_> {
    /// The order of these changes is Sublime Text's, which the grammars were written against.
    #[inline]
    pub fn paint(
        &mut self,
        context: &Context,
        rule: &Rule,
        Range { start, end }: Range<usize>,
        groups: &Groups,
    ) {
        let targets = &rule.targets().contexts;
        match rule.action {
            Action::Leave => self.close(start, context.inner.len()),
            Action::Replace => self.reveal(start, context),
            Action::Enter | Action::Stay => {}
        }
        for target in targets {
            if rule.action == Action::Enter {
                self.hide(start, target);
            }
            self.open(start, &target.outer);
        }

        self.open(start, &rule.styles);
        if !rule.group_styles.is_empty() {
            self.paint_groups(rule, groups);
        }
        self.close(end, rule.styles.len());

        let replaces = rule.action == Action::Replace;
        let reopens = |target: &&Context| !target.inner.is_empty() || (replaces && target.hides.is_some());
        let replaced = if replaces { context.outer.len() + context.inner.len() } else { 0 };
        if rule.action == Action::Leave {
            self.close(end, context.outer.len());
            self.reveal(end, context);
        } else if replaced > 0 || targets.iter().any(reopens) {
            self.close(end, replaced + targets.iter().map(|target| target.outer.len()).sum::<usize>());
            for target in targets {
                if replaces {
                    self.hide(end, target);
                }
                self.open(end, &target.outer);
                self.open(end, &target.inner);
            }
        }
    }

    fn paint_groups(&mut self, rule: &Rule, groups: &Groups) {
        // At one place, groups close before others open, and the longer one opens first.
        let mut edges = Vec::with_capacity(2 * rule.group_styles.len());
        for (number, styles) in &rule.group_styles {
            if let Some(span) = groups.get(*number).filter(|span| !span.is_empty()) {
                edges.extend([
                    (span.start, Some(std::cmp::Reverse(span.end)), styles),
                    (span.end, None, styles),
                ]);
            }
        }
        edges.sort_by_key(|&(at, opens_until, _)| (at, opens_until));
        for (at, opens_until, styles) in edges {
            if opens_until.is_some() { self.open(at, styles) } else { self.close(at, styles.len()) }
        }
    }

    #[inline]
    fn open(&mut self, at: usize, styles: &[Style]) {
        if !styles.is_empty() {
            self.write_to(at);
            self.scopes.open(styles);
        }
    }

    #[inline]
    fn close(&mut self, at: usize, count: usize) {
        if count > 0 {
            self.write_to(at);
            self.scopes.open.truncate(self.scopes.open.len().saturating_sub(count));
        }
    }

    fn hide(&mut self, at: usize, context: &Context) {
        if let Some(count) = context.hides {
            self.write_to(at);
            let Scopes { open, hidden } = self.scopes;
            hidden.push(open.drain(open.len().saturating_sub(count)..).map(|(style, _)| style).collect());
        }
    }

    fn reveal(&mut self, at: usize, context: &Context) {
        if context.hides.is_some() {
            self.write_to(at);
            let styles = self.scopes.hidden.pop().unwrap_or_default();
            self.scopes.open(&styles);
        }
    }

    fn write_to(&mut self, at: usize) {
        self.runs.extend_to(at, self.scopes.class());
    }
}
