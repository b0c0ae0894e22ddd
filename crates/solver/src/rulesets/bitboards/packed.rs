//! What the bitboards have in common.

use super::super::grid::Grid;
use crate::{Part, Result, Store, Value, evaluate::Game};

/// A bitboard that some connected boards fit into.
pub(crate) trait Packed: Game {
    /// The bitboard of `grid`, if it fits.
    fn from_grid(grid: &Grid) -> Option<Part<Self>>;

    /// One bitboard for the sum of `parts`, if they fit.
    fn join(parts: &[Part<Self>]) -> Option<Part<Self>> {
        if let [only] = parts { Some(only.clone()) } else { None }
    }

    fn evaluate(grid: &Grid, store: &mut Store) -> Option<Result<Value>> {
        let packed = Self::from_grid(grid)?;
        Some(store.evaluate(&packed.game).map(|value| packed.signed(value)))
    }
}

/// Each set bit of `word`, alone.
#[inline]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let bit = word & word.wrapping_neg();
        word ^= bit;
        (bit != 0).then_some(bit)
    })
}
