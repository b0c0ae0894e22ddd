//! One way in which a rule can match, and the symmetries of a set of them.

use std::collections::BTreeSet;

/// Squares along one side of a board, and so in one match of a rule.
pub(super) const MAX_SIDE: usize = 64;

/// What is on a square: an index into `x`, `o`, `#`, `.`.
pub(super) type Kind = u8;
pub(super) const EMPTY: Kind = 3;
/// A square that has been cut away from a part. No rule matches it.
pub(super) const VOID: Kind = 4;

/// A line of squares, in a direction that goes forward in reading order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
    pub length: usize,
    /// Rows and columns from one square to the next.
    pub step: [isize; 2],
    /// What each square must hold, or `None` for anything; and what it is given, or `None` to leave it.
    pub squares: Vec<[Option<Kind>; 2]>,
}

impl Pattern {
    pub fn new(mut step: [isize; 2], mut squares: Vec<[Option<Kind>; 2]>) -> Pattern {
        if step < [0, 0] {
            step = step.map(|along| -along);
            squares.reverse();
        }
        squares.iter_mut().filter(|[before, after]| before == after).for_each(|square| square[1] = None);
        Pattern { length: squares.len(), step: if squares.len() == 1 { [0, 1] } else { step }, squares }
    }
}

/// A way of turning a board over that keeps its game, or gives its negative.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    /// Rows and columns are reversed first, and then exchanged.
    pub flips: [bool; 2],
    pub transposes: bool,
    pub swaps_colours: bool,
    pub negates: bool,
}

impl Symmetry {
    fn image(self, pattern: &Pattern) -> Pattern {
        let mut step =
            [0, 1].map(|axis| if self.flips[axis] { -pattern.step[axis] } else { pattern.step[axis] });
        step.rotate_left(self.transposes.into());
        let recolour = |kind: Kind| if kind < 2 && self.swaps_colours { 1 - kind } else { kind };
        Pattern::new(
            step,
            pattern.squares.iter().map(|square| square.map(|kind| kind.map(recolour))).collect(),
        )
    }
}

/// The symmetries, other than doing nothing, that take the players' patterns to their own or to each other's.
pub(super) fn symmetries(patterns: &[Vec<Pattern>; 2]) -> Vec<Symmetry> {
    let sets = patterns.each_ref().map(BTreeSet::from_iter);
    let keeps = |symmetry: &Symmetry| {
        (0..2).all(|side| {
            patterns[side]
                .iter()
                .all(|own| sets[side ^ usize::from(symmetry.negates)].contains(&symmetry.image(own)))
        })
    };
    let with_sign = |bits: u8| {
        let [rows, columns, transposes, swaps_colours] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        [false, true]
            .map(|negates| Symmetry { flips: [rows, columns], transposes, swaps_colours, negates })
            .into_iter()
            .find(keeps)
    };
    let has_stones = patterns
        .iter()
        .flatten()
        .flat_map(|pattern| pattern.squares.as_flattened())
        .any(|kind| matches!(kind, Some(0 | 1)));
    (1..if has_stones { 16 } else { 8 }).filter_map(with_sign).collect()
}
