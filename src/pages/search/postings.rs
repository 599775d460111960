//! Builds the index's table. Takes the documents, and returns shards that list, for each gram, the pages that
//! hold it and how prominently. One such gram and page is a posting.

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::document::Document;
use super::fold::fold;
use super::grams;

/// A shard holds between half of this and this many postings, at a little over a byte each.
const SHARD_POSTINGS: usize = 12_000;
/// About how many different words a page has.
const USUAL_WORDS: usize = 400;
/// About how many new grams a new word brings to a page.
const GRAMS_PER_WORD: usize = 8;

/// The grams of one page, each with its level.
pub type Grams = Vec<(u32, u8)>;

/// A gram, its page and its level in one number, which sorts in that order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Posting(u64);

impl Posting {
    fn new(gram: u32, page: usize, level: u8) -> Self {
        Self(u64::from(gram) << 32 | (page as u64) << 3 | u64::from(level))
    }

    fn gram(self) -> u64 {
        self.0 >> 32
    }

    /// 8 × the page + the level.
    fn page_and_level(self) -> u64 {
        self.0 & u64::from(u32::MAX)
    }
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

    /// How prominent it is, from 0 to 7. The scale is coarse, so that an edit leaves most shards as they
    /// were.
    fn level(self) -> u8 {
        match self.field {
            Field::Title => 7,
            Field::Heading => 6,
            Field::Body => self.count.ilog2().min(5) as u8,
        }
    }
}

pub fn grams_of(document: &Document) -> Grams {
    let words = words(document);
    let mut tallies = FxHashMap::with_capacity_and_hasher(words.len() * GRAMS_PER_WORD, FxBuildHasher);
    let mut folded = Vec::new();
    for (word, tally) in words {
        fold(word, &mut folded);
        grams::each(&folded, |gram| Tally::add(tallies.entry(gram).or_default(), tally));
    }
    tallies.into_iter().map(|(gram, tally)| (gram, tally.level())).collect()
}

/// Most words repeat, and counting them first saves cutting each repeat into grams.
fn words<'a>(document: &'a Document) -> FxHashMap<&'a str, Tally> {
    let mut words = FxHashMap::<&str, Tally>::with_capacity_and_hasher(USUAL_WORDS, FxBuildHasher);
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
        // Count it like a title, so that the browser reads this page early, however many others use the name.
        for definition in section.definitions.iter().filter(|definition| !definition.local) {
            count(&definition.name, Field::Title);
        }
    }
    words
}

/// Splits the table into shards, each for an equal range of gram hashes.
///
/// A shard is a run of numbers, starting with its own. Each gram then has its difference from the previous
/// gram, the count of its pages, and for each page 8 × the pages skipped + the level.
pub fn shards(pages: Vec<Grams>) -> Vec<String> {
    let total: usize = pages.iter().map(Vec::len).sum();
    let count = total.div_ceil(SHARD_POSTINGS).next_power_of_two();
    let mut shards = (0..count).map(|_| Vec::with_capacity(total / count * 5 / 4)).collect::<Vec<_>>();
    for (page, grams) in pages.into_iter().enumerate() {
        for (gram, level) in grams {
            shards[((u64::from(gram) * count as u64) >> 32) as usize].push(Posting::new(gram, page, level));
        }
    }
    shards.into_par_iter().enumerate().map(|(number, postings)| encode(number, postings)).collect()
}

fn encode(number: usize, mut postings: Vec<Posting>) -> String {
    postings.sort_unstable();
    let mut text = String::new();
    // Shards are named by their hash, so without this two empty ones would get the same name.
    push_number(&mut text, number as u64);
    let mut last_gram = 0;
    for list in postings.chunk_by(|a, b| a.gram() == b.gram()) {
        push_number(&mut text, list[0].gram() - last_gram);
        push_number(&mut text, list.len() as u64);
        last_gram = list[0].gram();
        let mut next_page = 0;
        for posting in list {
            push_number(&mut text, posting.page_and_level() - next_page * 8);
            next_page = posting.page_and_level() / 8 + 1;
        }
    }
    text
}

/// Writes a number in base 32, lowest digit first. The last digit counts up from `]` and the others from `(`,
/// so no separator is needed, and nothing has to be escaped in JSON.
fn push_number(text: &mut String, mut number: u64) {
    while number >= 32 {
        text.push(char::from(b'(' + (number % 32) as u8));
        number /= 32;
    }
    text.push(char::from(b']' + number as u8));
}
