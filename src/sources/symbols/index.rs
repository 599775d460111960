//! An index of symbols by the end of their names. Takes `tick`, and returns `Clock.tick` and `Timer.tick`
//! without looking at all the others.
//!
//! The index is the symbols' positions, sorted by their names read backwards. Its nth entry is stored in the
//! nth symbol's `index_entry`, so that an outline stays a plain list.

use super::Symbol;

pub fn build(symbols: &mut [Symbol]) {
    let mut positions: Vec<_> = (0..symbols.len()).collect();
    positions.sort_by(|&a, &b| backwards(&symbols[a].name).cmp(backwards(&symbols[b].name)));
    symbols.iter_mut().zip(positions).for_each(|(symbol, position)| symbol.index_entry = position);
}

/// Those whose last whole segments are `tail`, in the order of the file.
pub fn ending_with<'a>(symbols: &'a [Symbol], tail: &str) -> Vec<&'a Symbol> {
    let key = |holder: &Symbol| backwards(&symbols[holder.index_entry].name).take(tail.len() + 1);
    let first = symbols.partition_point(|holder| key(holder).lt(backwards(tail)));
    let holders = symbols[first..].iter().take_while(|holder| key(holder).eq(backwards(tail)));
    let mut positions: Vec<_> = holders.map(|holder| holder.index_entry).collect();
    positions.sort_unstable();
    positions.into_iter().map(|position| &symbols[position]).collect()
}

/// A name's bytes in reverse, and then a dot, so that `tick` does not match `Clock.untick`.
fn backwards(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().rev().chain([b'.'])
}
