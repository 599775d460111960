//! Finds what must be reread when quoted code changes. Takes an excerpt, and returns the paragraphs around it, its
//! notes, the figures that rest on its code, and the sentences elsewhere that name it.

use std::sync::Arc;

use super::finding::Finding;
use super::usage::Use;
use crate::base::cache::Cache;
use crate::base::text::{LineRange, Lines, Passage, Place, pattern};
use crate::chapters::guarded::layout::{Kind, Layout, layout};
use crate::figures::calculators::Basis;
use crate::sources::files::Memory;

/// How many of an excerpt's symbols are looked for in other prose.
const MOST_NAMES: usize = 8;

/// The lines are as the author wrote them.
#[derive(Default)]
pub struct Prose {
    pub above: Vec<String>,
    pub notes: Vec<String>,
    pub below: Vec<String>,
    pub figures: Vec<Figure>,
    /// Other lines of prose, in any chapter or guarded document, that name a symbol of the excerpt.
    pub mentions: Vec<Place>,
}

pub struct Figure {
    pub place: Place,
    /// The fence of a calculator that runs no code, and so may have retyped the excerpt's. Empty if it runs that.
    pub formulas: Vec<String>,
}

/// All that a site says.
pub struct Writings<'a> {
    texts: &'a [Passage],
    bases: Vec<&'a Basis>,
    cache: &'a Cache,
    layouts: Memory<Arc<Layout>>,
    mentions: Memory<Arc<[Place]>>,
}

impl<'a> Writings<'a> {
    pub fn new(texts: &'a [Passage], bases: Vec<&'a Basis>, cache: &'a Cache) -> Self {
        Self { texts, bases, cache, layouts: Memory::default(), mentions: Memory::default() }
    }

    /// `finding` is `None` for code that was not found. `names` are the symbols that the pin knew.
    pub fn about(&self, usage: &Use, finding: Option<&Finding>, mut names: Vec<String>) -> Prose {
        let place = &usage.request.place;
        let layout = self.layout(place);
        let block = usage.block.guest.as_ref().map_or_else(|| layout.block_at(place.line()), |it| it.lines);
        let [above, below] = match layout.kind(place.line()) {
            Kind::Prose | Kind::Heading => {
                [Some(layout.paragraph_at(use_of_link(&layout, place.line()))), None]
            }
            _ => [layout.above(block), layout.below(block)],
        };
        let first_note = usage.block.notes.first().map(|note| note.from.place.line());
        let notes = first_note.map(|first| LineRange::new(first, first.max(block.last - 1)));
        names.extend(finding.into_iter().flat_map(|finding| self.symbols(finding)));
        let mut words: Vec<_> =
            names.iter().filter_map(|it| it.rsplit('.').next()).filter(|it| !it.is_empty()).collect();
        let mut seen = std::collections::HashSet::new();
        words.retain(|word| seen.insert(*word));
        let is_shown = |it: &Place| {
            it.text.name == place.text.name
                && above.iter().chain(&below).any(|lines| lines.contains(it.line()))
        };
        let mut mentions: Vec<_> = words.iter().take(MOST_NAMES).flat_map(|it| self.in_prose(it)).collect();
        mentions.sort_by_key(|it| (it.text.name.clone(), it.line()));
        mentions.dedup_by_key(|it| (it.text.name.clone(), it.line()));
        mentions.retain(|it| !is_shown(it));
        let figures = self.figures(usage, finding);
        let [above, notes, below] = [above, notes, below].map(|range| lines_of(&layout, range));
        Prose { above, notes, below, figures, mentions }
    }

    /// The paragraphs around a calculator, and the other lines of its chapter whose spans name its `id`.
    pub fn about_figure(&self, place: &Place, id: &str) -> Prose {
        let layout = self.layout(place);
        let block = layout.block_at(place.line());
        let around = [layout.above(block), layout.below(block)];
        let is_span = |it: &&Place| {
            it.text.name == place.text.name
                && it.text.line(it.line()).contains("{calc}")
                && !around.iter().flatten().any(|lines| lines.contains(it.line()))
        };
        let named = if id.is_empty() { Arc::default() } else { self.lines_with(id) };
        let [above, below] = around.map(|range| lines_of(&layout, range));
        Prose { above, below, mentions: named.iter().filter(is_span).cloned().collect(), ..Prose::default() }
    }

    /// The lines that have `name` as a word, apart from what accepting rewrites: selectors and marked fences.
    pub fn lines_with(&self, name: &str) -> Arc<[Place]> {
        // Japanese puts no space after a name, so only ASCII can make it part of a longer one.
        let joins = |letter: Option<char>| letter.is_some_and(|it| it.is_ascii_alphanumeric() || it == '_');
        let in_text = |passage: &'a Passage| {
            let text = passage.as_str();
            let is_word = move |at: usize| {
                !joins(text[..at].chars().next_back()) && !joins(text[at + name.len()..].chars().next())
            };
            let words = text.match_indices(name).filter(move |(at, _)| is_word(*at));
            words.map(|(at, _)| passage.place(at..at + name.len()))
        };
        let is_rewritten = |place: &Place| {
            let layout = self.layout(place);
            let above_fence = layout.content((layout.block_at(place.line()).first - 1).max(1));
            pattern!(r"^[`~<!{/* -]*(excerpt|before|after).*symbol=").is_match(layout.content(place.line()))
                || layout.kind(place.line()) == Kind::Verbatim
                    && pattern!(r"^(<!--|\{/\*)\s*excerpt ").is_match(above_fence)
        };
        self.mentions.get(name, || {
            let mut places: Vec<_> = self.texts.iter().flat_map(in_text).collect();
            places.dedup_by_key(|it| (it.text.name.clone(), it.line()));
            places.into_iter().filter(|it| !is_rewritten(it)).collect()
        })
    }

    /// The lines of prose that name a symbol. A name that is also an ordinary word, such as `run`, counts only in
    /// backticks, in a link to it, or with brackets.
    fn in_prose(&self, name: &str) -> Vec<Place> {
        let is_plain = !pattern!(r"_|[0-9]|.[A-Z]").is_match(name);
        let is_code = |line: &str| {
            line.match_indices(name).any(|(at, _)| {
                let (before, after) = (&line[..at], &line[at + name.len()..]);
                before.matches('`').count() % 2 == 1
                    || before.ends_with(['`', '#', ':'])
                    || after.starts_with('(')
            })
        };
        let is_mention = |place: &&Place| {
            matches!(self.layout(place).kind(place.line()), Kind::Prose | Kind::Heading)
                && (!is_plain || is_code(place.text.line(place.line())))
        };
        self.lines_with(name).iter().filter(is_mention).cloned().collect()
    }

    /// The symbols that an excerpt holds, and the innermost one that holds it.
    fn symbols(&self, finding: &Finding) -> Vec<String> {
        let Some(lines) = finding.lines().extent() else { return Vec::new() };
        let all =
            finding.located.source.symbols(self.cache).unwrap_or_default().iter().filter(|it| !it.is_local);
        let around = all.clone().rfind(|it| it.lines.contains(lines.first) && it.lines.contains(lines.last));
        let inside = all.filter(|it| lines.contains(it.lines.first) && lines.contains(it.lines.last));
        around.into_iter().chain(inside).map(|it| it.name.clone()).collect()
    }

    fn figures(&self, usage: &Use, finding: Option<&Finding>) -> Vec<Figure> {
        let (path, quoted) =
            (finding.map_or(&usage.file, |it| &it.located.source.path), finding.map(Finding::lines));
        let overlaps = |run: &Lines| {
            run.count() == 0 || quoted.as_ref().is_none_or(|it| it.numbers().any(|line| run.contains(line)))
        };
        let figure = |basis: &&Basis| {
            let place = basis.place.clone();
            if basis.code.iter().any(|(file, lines)| file == path && overlaps(lines)) {
                return Some(Figure { place, formulas: Vec::new() });
            }
            (basis.is_typed && place.text.name == usage.request.place.text.name).then(|| {
                let layout = self.layout(&place);
                let lines = layout.block_at(place.line()).numbers().map(|line| layout.content(line));
                Figure { place, formulas: lines.filter(|it| !it.is_empty()).map(String::from).collect() }
            })
        };
        self.bases.iter().filter_map(figure).collect()
    }

    fn layout(&self, place: &Place) -> Arc<Layout> {
        self.layouts.get(&place.text.name, || Arc::new(layout(&place.text)))
    }
}

fn lines_of(layout: &Layout, range: Option<LineRange>) -> Vec<String> {
    range.into_iter().flat_map(LineRange::numbers).map(|it| layout.content(it).to_owned()).collect()
}

/// For a line such as `[rule]: a.py#L2`, the first line of prose that says `[rule]`. Otherwise the line itself.
fn use_of_link(layout: &Layout, line: usize) -> usize {
    let label = pattern!(r"^(\[[^\]]+\]):").captures(layout.content(line)).map(|it| it[1].to_lowercase());
    let uses = |label: String| {
        layout
            .lines()
            .find(|(it, text)| layout.kind(*it) == Kind::Prose && text.to_lowercase().contains(&label))
    };
    label.and_then(uses).map_or(line, |(number, _)| number)
}
