//! Documents in; for each gram, the pages that hold it and how prominently, out as shards of text.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::document::Document;
use super::fold::fold;
use super::grams;

/// A shard has about half to all of this many postings, at a little over a byte each.
const SHARD_POSTINGS: usize = 12_000;

/// The postings of a run of pages, each list in page order.
#[derive(Default)]
pub struct Postings(FxHashMap<u32, Vec<Posting>>);

#[derive(Clone, Copy)]
struct Posting {
    page: u32,
    tally: Tally,
}

/// How a word or gram occurs in one page.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: u8,
    field: Field,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Field {
    #[default]
    Body,
    Heading,
    Title,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.field = self.field.max(other.field);
    }

    /// From 0 to 7. It is coarse, so that an edit leaves most shards as they were.
    fn level(self) -> u64 {
        match self.field {
            Field::Title => 7,
            Field::Heading => 6,
            Field::Body => self.count.ilog2().min(5).into(),
        }
    }
}

impl Postings {
    /// Pages must come in order.
    pub fn add(&mut self, page: usize, document: &Document) {
        let page = page as u32;
        let mut folded = Vec::new();
        for (word, tally) in words(document) {
            fold(word, &mut folded);
            grams::each(&folded, |gram| {
                let list = self.0.entry(gram).or_default();
                match list.last_mut() {
                    Some(last) if last.page == page => last.tally.add(tally),
                    _ => list.push(Posting { page, tally }),
                }
            });
        }
    }
}

/// Most words repeat, and counting them first saves cutting each repeat into grams.
fn words<'a>(document: &'a Document) -> FxHashMap<&'a str, Tally> {
    let mut words: FxHashMap<&str, Tally> = FxHashMap::default();
    let mut count = |text: &'a str, field| {
        for word in text.split_ascii_whitespace() {
            words.entry(word).or_default().add(Tally { count: 1, field });
        }
    };
    count(document.title, Field::Title);
    for section in &document.sections {
        count(section.heading, Field::Heading);
        count(&section.prose, Field::Body);
        count(&section.code, Field::Body);
    }
    words
}

/// Divides the range of grams evenly. A shard is a run of numbers: its own, and then for each gram the step
/// from the last gram, the count of its pages, and for each page 8 × the pages skipped + the level.
pub fn shards(runs: &[Postings]) -> Vec<String> {
    let lists = || runs.iter().flat_map(|run| &run.0);
    let total: usize = lists().map(|(_, list)| list.len()).sum();
    let mut shards = vec![Vec::new(); total.div_ceil(SHARD_POSTINGS).next_power_of_two()];
    for (&gram, list) in lists() {
        let shard = (u64::from(gram) * shards.len() as u64) >> 32;
        shards[shard as usize].push((gram, list.as_slice()));
    }
    shards.into_par_iter().enumerate().map(|(number, lists)| encode(number, lists)).collect()
}

fn encode(number: usize, mut lists: Vec<(u32, &[Posting])>) -> String {
    // The sort is stable, so one gram's lists stay in the order of their runs.
    lists.sort_by_key(|(gram, _)| *gram);
    let mut text = String::new();
    // This keeps two empty shards from getting one name.
    push_number(&mut text, number as u64);
    let mut last_gram = 0;
    for lists in lists.chunk_by(|a, b| a.0 == b.0) {
        let gram = lists[0].0;
        push_number(&mut text, (gram - last_gram).into());
        push_number(&mut text, lists.iter().map(|(_, list)| list.len() as u64).sum());
        last_gram = gram;
        let mut next_page = 0;
        for posting in lists.iter().flat_map(|(_, list)| *list) {
            push_number(&mut text, u64::from(posting.page - next_page) * 8 + posting.tally.level());
            next_page = posting.page + 1;
        }
    }
    text
}

/// In base 32, lowest digit first. The last digit counts from `]` and the others from `(`: none needs escaping.
fn push_number(text: &mut String, mut number: u64) {
    while number >= 32 {
        text.push(char::from(b'(' + (number % 32) as u8));
        number /= 32;
    }
    text.push(char::from(b']' + number as u8));
}
