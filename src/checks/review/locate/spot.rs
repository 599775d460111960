//! Describes where some lines stand in their file. Takes a source and a range of lines, and returns the
//! symbol and the blocks around them.

use crate::base::cache::Cache;
use crate::base::text::LineRange;
use crate::base::text::diff::{is_in_word, words};
use crate::sources::files::{Fingerprint, Liveness, Source};
use crate::sources::symbols::{Kind, Symbol};

const MOST_BLOCKS: usize = 6;
/// In a language without symbols, a block that starts with one of these is taken for a definition.
pub const DEFINING_WORDS: [&str; 10] =
    ["def", "defp", "fn", "fun", "func", "function", "proc", "sub", "class", "module"];
pub const CONTROL_WORDS: [&str; 12] =
    ["if", "else", "elif", "elsif", "unless", "for", "foreach", "while", "switch", "match", "case", "catch"];

pub struct Spot<'a> {
    pub source: &'a Source,
    pub range: LineRange,
    /// `range` without the comments and empty lines at its ends.
    pub code: LineRange,
    /// The innermost symbol that holds the lines, or `""` at the top level. `None` if the file's symbols are
    /// unknown.
    pub symbol: Option<&'a str>,
    /// The lines are all of that symbol's code.
    pub is_whole: bool,
    /// The lines of the innermost symbol that holds more than these lines, or else of the file. Neighbours
    /// come from in here.
    pub container: LineRange,
    /// The lines are statements of a function, so their order matters.
    pub is_statement: bool,
    pub is_live: bool,
    /// The first line of each block around the lines, innermost first.
    pub blocks: Vec<usize>,
    /// How many of `blocks` lie inside the symbol. The rest need no record, since the symbol's name implies
    /// them.
    pub inner_blocks: usize,
    liveness: &'a [Liveness],
}

impl<'a> Spot<'a> {
    pub fn new(source: &'a Source, range: LineRange, cache: &Cache) -> Self {
        let liveness = source.liveness(cache);
        let trimmed = |is_kept: fn(Liveness) -> bool| {
            let mut kept = range.numbers().filter(|number| is_kept(liveness[number - 1]));
            let first = kept.next()?;
            Some(LineRange::new(first, kept.next_back().unwrap_or(first)))
        };
        let code = trimmed(is_code).or_else(|| trimmed(|it| it != Liveness::Blank)).unwrap_or(range);
        let symbols = source.symbols(cache);
        let around = holders(symbols.unwrap_or_default(), code);
        let is_all_of = |symbol: &&Symbol| {
            symbol.lines.last == code.last
                && !liveness[symbol.lines.first - 1..code.first - 1].iter().copied().any(is_code)
        };
        let whole = around.first().copied().filter(is_all_of);
        let container = around.iter().find(|symbol| !is_all_of(symbol));
        let is_function = |symbol: &Symbol| matches!(symbol.kind, Kind::Function | Kind::Method);
        let blocks: Vec<_> = source.nesting().enclosing(code.first).take(MOST_BLOCKS + 1).collect();
        // The outermost block inside a symbol is the symbol's own first line.
        let inside = |symbol: &&Symbol| {
            blocks.iter().filter(|it| symbol.lines.contains(**it)).count().saturating_sub(1)
        };
        // A name that is defined once under `#if` and again under `#else` does not say which one is meant.
        let is_variant = whole.is_some_and(|whole| {
            blocks.first().is_some_and(|&it| source.text.line(it).starts_with('#'))
                && symbols.unwrap_or_default().iter().filter(|it| it.name == whole.name).nth(1).is_some()
        });
        Self {
            source,
            range,
            code,
            symbol: symbols.map(|_| around.first().map_or("", |symbol| &*symbol.name)),
            is_whole: whole.is_some(),
            container: container.map_or(LineRange::new(1, source.text.line_count()), |it| it.lines),
            is_statement: container.is_some_and(|it| is_function(it)) && !whole.is_some_and(is_function),
            is_live: range.numbers().any(|number| liveness[number - 1] == Liveness::Live),
            inner_blocks: around.first().map_or(blocks.len(), inside).clamp(is_variant.into(), MOST_BLOCKS),
            blocks,
            liveness,
        }
    }

    /// Comments come and go, so they do not count as neighbours of code that runs.
    pub fn counts_as_neighbour(&self, number: usize) -> bool {
        let line = self.liveness[number - 1];
        !self.is_live || line == Liveness::Live || line == Liveness::Literal
    }
}

pub fn is_code(line: Liveness) -> bool {
    !matches!(line, Liveness::Blank | Liveness::Comment)
}

/// The symbols that hold all of the lines, innermost first.
pub fn holders(symbols: &[Symbol], lines: LineRange) -> Vec<&Symbol> {
    let mut found = Vec::new();
    for symbol in symbols[..symbols.partition_point(|it| it.lines.first <= lines.first)].iter().rev() {
        found.extend((symbol.lines.last >= lines.last).then_some(symbol));
        if symbol.depth == 0 {
            break;
        }
    }
    found
}

/// Hashes the first line of a block so that new layout makes no difference, nor do new parameters of a
/// definition. The lowest bit is 0 if the line looks like a definition; see `is_definition`.
pub fn block_hash(line: &str) -> Fingerprint {
    let line = line.split(" //").next().unwrap_or(line);
    let names = |text| words(text).map(|(_, word)| word).filter(|word| word.starts_with(is_in_word));
    let is_control = names(line).next().is_some_and(|first| CONTROL_WORDS.contains(&first));
    // A definition's name ends at its `(`. But in `it("waits", () => {` the string is what names the block.
    let name_end =
        line.find('(').filter(|at| !is_control && !line[at + 1..].trim_start().starts_with(['"', '\'', '`']));
    let is_definition = name_end.is_some() || names(line).take(2).any(|word| DEFINING_WORDS.contains(&word));
    let hash = Fingerprint::of(&names(&line[..name_end.unwrap_or(line.len())]).collect::<Vec<_>>().join(" "));
    Fingerprint(hash.0 & !1 | u32::from(!is_definition))
}

/// The hash of the block that opens on a line, however its condition is wrapped. Then the hash of that line alone,
/// which is what a lock of version 2 has.
pub fn block_hashes(source: &Source, number: usize, cache: &Cache) -> [Fingerprint; 2] {
    let own = block_hash(source.text.line(number));
    [source.conditions(cache).wrapped_head(number).map_or(own, block_hash), own]
}

pub fn is_definition(block: Fingerprint) -> bool {
    block.0 & 1 == 0
}

/// The symbol and the blocks around a line, as one text that is the same wherever they move.
pub fn place_of_line(source: &Source, line: usize, cache: &Cache) -> String {
    let spot = Spot::new(source, LineRange::new(line, line), cache);
    let blocks = spot.blocks.iter().map(|&number| format!(" {}", block_hash(source.text.line(number))));
    spot.symbol.map(String::from).into_iter().chain(blocks).collect()
}
