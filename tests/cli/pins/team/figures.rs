//! The figures of the simulated project, and the rules whose code they run. Each figure knows which behaviour of
//! its rule its author last read.

use super::dice::{Dice, Id};

pub const KINDS_OF_EDIT: usize = 12;
const RULES: usize = 3;
/// Ways to write `n * factor`. The last two differ from it in a float's last digits.
const STYLES: [&str; 4] = ["n * K", "K * n", "n / 7 * K * 7", "(n * 0.1) * (K * 10)"];

#[derive(Clone, Debug)]
pub struct Figure {
    pub id: Id,
    pub chapter: usize,
    rule: usize,
    /// It has an `id=`.
    is_named: bool,
    prose: String,
    default: usize,
    /// The factor that its rule had when its prose was last read.
    pub read: usize,
}

#[derive(Clone, Debug)]
pub enum Edit {
    ChangeRule { rule: usize, factor: usize },
    RewriteRule { rule: usize, style: usize },
    Add(Figure),
    Move { id: Id, chapter: usize },
    Delete(Id),
    SetDefault { id: Id, default: usize },
    RewriteProse { id: Id, prose: String },
}

#[derive(Clone, Default)]
pub struct Figures {
    /// The factor and the style of each rule.
    rules: [(usize, usize); RULES],
    pub all: Vec<Figure>,
}

impl Figures {
    pub fn new(dice: &mut Dice) -> Self {
        let mut figures = Self { rules: [(2, 0), (3, 0), (5, 0)], all: Vec::new() };
        figures.all = (0..3).map(|_| figures.new_figure(dice)).collect();
        figures
    }

    fn new_figure(&self, dice: &mut Dice) -> Figure {
        let (rule, is_named, prose) = (dice.below(RULES), dice.below(2) == 0, prose(dice));
        let (id, chapter, default) = (dice.id(), dice.below(3), 1 + dice.below(3));
        Figure { id, chapter, rule, is_named, prose, default, read: self.rules[rule].0 }
    }

    pub fn factor(&self, figure: &Figure) -> usize {
        self.rules[figure.rule].0
    }

    /// A low `kind` edits code, and a high one edits chapters.
    pub fn random_edit(&self, kind: usize, dice: &mut Dice) -> Edit {
        let (rule, id) = (dice.below(RULES), self.all.get(dice.below(3)).map_or(0, |it| it.id));
        match kind {
            0..2 => Edit::ChangeRule { rule, factor: 6 + dice.below(1000) },
            2..4 => Edit::RewriteRule { rule, style: dice.below(STYLES.len()) },
            4 => Edit::Move { id, chapter: dice.below(3) },
            5 => Edit::Delete(id),
            6..8 => Edit::SetDefault { id, default: 4 + dice.below(1000) },
            8..10 => Edit::RewriteProse { id, prose: prose(dice) },
            _ => Edit::Add(self.new_figure(dice)),
        }
    }

    /// An edit whose target is gone does nothing.
    pub fn apply(&mut self, edit: Edit) {
        let mut change =
            |id, change: &dyn Fn(&mut Figure)| self.all.iter_mut().filter(|it| it.id == id).for_each(change);
        match edit {
            Edit::Move { id, chapter } => change(id, &|it| it.chapter = chapter),
            Edit::SetDefault { id, default } => change(id, &|it| it.default = default),
            Edit::RewriteProse { id, prose } => change(id, &|it| it.prose = prose.clone()),
            Edit::ChangeRule { rule, factor } => self.rules[rule].0 = factor,
            Edit::RewriteRule { rule, style } => self.rules[rule].1 = style,
            Edit::Add(figure) => self.all.push(figure),
            Edit::Delete(id) => self.all.retain(|it| it.id != id),
        }
    }

    pub fn reread(&mut self, id: Id) {
        let rules = self.rules;
        self.all.iter_mut().filter(|it| it.id == id).for_each(|it| it.read = rules[it.rule].0);
    }

    /// After a merge, a figure counts as read only if its prose and its default have each been seen with today's
    /// behaviour, on either branch.
    pub fn settle(&mut self, branches: [&Self; 2]) {
        for figure in &mut self.all {
            let factor = self.rules[figure.rule].0;
            let seen =
                branches.iter().flat_map(|it| &it.all).filter(|it| it.id == figure.id && it.read == factor);
            let is_read = seen.clone().any(|it| it.prose == figure.prose)
                && seen.clone().any(|it| it.default == figure.default);
            figure.read = if is_read { factor } else { 0 };
        }
    }

    /// A figure calls `ruleN`, and only its helper ever changes.
    pub fn code(&self) -> String {
        let rule = |(index, (factor, style)): (usize, &(usize, usize))| {
            let body = STYLES[*style].replace('K', &factor.to_string());
            format!(
                "const grow{index} = (n) => {body};\nexport function rule{index}(n) {{ return grow{index}(n) / 3; }}\n"
            )
        };
        self.rules.iter().enumerate().map(rule).collect()
    }

    pub fn of_chapter(&self, chapter: usize) -> String {
        let section = |Figure { id, rule, is_named, prose, default, .. }: &Figure| {
            let name = if *is_named { format!(" id=c{id}") } else { String::new() };
            format!(
                "\n{prose}\n\n```calc{name} title={id}\n[code]\nf = {{ file = 'rules.js', symbol = 'rule{rule}' }}\n\
                 [outputs]\ny = 'f({default})'\n```\n"
            )
        };
        self.all.iter().filter(|it| it.chapter == chapter).map(section).collect()
    }
}

fn prose(dice: &mut Dice) -> String {
    if dice.below(4) == 0 { "Try it:".into() } else { format!("See how {} grows.", dice.word()) }
}
