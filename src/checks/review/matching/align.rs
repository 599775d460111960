//! Lines up two lists, as a diff does. Takes their lengths and a score for each possible pair. Returns, for
//! each item of the first list, its partners in all the alignments with the best total.

/// What an item of the first list is paired with.
#[derive(Debug, Default, PartialEq)]
pub struct Partners {
    /// Indexes into the second list. Each is the item's partner in one of the best alignments.
    pub indexes: Vec<usize>,
    /// One of the best alignments leaves the item without a partner.
    pub may_be_alone: bool,
}

/// Like a diff, but it reports ties and does not break them. A score of 0 forbids a pair.
pub fn align(rows: usize, columns: usize, score: impl Fn(usize, usize) -> u32) -> Vec<Partners> {
    let at = |row: usize, column: usize| row * (columns + 1) + column;
    // `before` has the best total for the items before a row and a column, and `after` for those from there
    // on.
    let mut before = vec![0; at(rows, columns) + 1];
    let mut after = before.clone();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let paired = before[at(row, column)] + score(row, column);
        before[at(row + 1, column + 1)] =
            paired.max(before[at(row, column + 1)]).max(before[at(row + 1, column)]);
        let (row, column) = (rows - 1 - row, columns - 1 - column);
        let paired = after[at(row + 1, column + 1)] + score(row, column);
        after[at(row, column)] = paired.max(after[at(row, column + 1)]).max(after[at(row + 1, column)]);
    }
    let partners = |row| {
        let is_best = |column: &usize| {
            let score = score(row, *column);
            score > 0 && before[at(row, *column)] + score + after[at(row + 1, column + 1)] == after[0]
        };
        let may_be_alone = (0..=columns).any(|it| before[at(row, it)] + after[at(row + 1, it)] == after[0]);
        Partners { indexes: (0..columns).filter(is_best).collect(), may_be_alone }
    };
    (0..rows).map(partners).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn aligned(first: &str, second: &str) -> Vec<(Vec<usize>, bool)> {
        let score = |row: usize, column: usize| u32::from(first.as_bytes()[row] == second.as_bytes()[column]);
        align(first.len(), second.len(), score).into_iter().map(|it| (it.indexes, it.may_be_alone)).collect()
    }

    #[test]
    fn order_settles_what_it_can_and_a_tie_is_reported() {
        assert_eq!(aligned("aba", "ba"), [(vec![], true), (vec![0], false), (vec![1], false)]);
        assert_eq!(aligned("aa", "a"), [(vec![0], true), (vec![0], true)]);
        assert_eq!(aligned("a", "aa"), [(vec![0, 1], false)]);
    }
}
