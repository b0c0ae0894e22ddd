//! Settling a position without searching it, from a game that is no better for one player.
//!
//! - *One hand tied:* a player who gives up some of her moves is no better off. A ruleset picks the
//!   moves so that the board falls into parts small enough to evaluate. Their sum is her *floor*.
//! - *Mean value:* means add, and Left's stop is at least the mean. So she wins moving first if the
//!   means add to more than 0, and the sum need not be made.

use crate::{Error, Result, Store, Value};
use smallvec::SmallVec;

/// Parts of a move in which means are counted.
pub(crate) const UNIT: i32 = 64;
/// Stands for a mean that is unknown or huge. No sum that holds it is ever positive.
pub(crate) const HOPELESS: i32 = -(1 << 20);
/// Having the move seldom makes up for a mean further below 0 than this.
const TEMPO: i32 = UNIT / 4;
/// A sum of more hot games than this costs more than the search that it would save.
const MOST_TERMS: usize = 7;

/// The terms of a floor, from the side of the player whose floor it is.
pub(crate) type Terms = SmallVec<[Value; 8]>;

/// Whether the player whose floor it is has the move.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    First,
    Second,
}

impl Store {
    /// The mean of `value` in [`UNIT`]s, rounded down.
    pub(crate) fn rough_mean(&mut self, value: Value) -> Result<i32> {
        let (numerator, denominator) = match self.mean(value) {
            Err(Error::Magnitude) => return Ok(HOPELESS),
            mean => mean?.fraction(),
        };
        let units = numerator.checked_mul(UNIT.into()).map(|units| units.div_euclid(denominator));
        Ok(units.filter(|units| units.unsigned_abs() < 1 << 13).map_or(HOPELESS, |units| units as i32))
    }

    /// Whether Left surely wins the sum of `terms`, whose means add to at least `mean`.
    #[inline]
    pub(crate) fn floor_wins(
        &mut self,
        mean: i32,
        turn: Turn,
        terms: impl FnOnce(&mut Store) -> Result<Terms>,
    ) -> Result<bool> {
        match turn {
            Turn::First if mean > 0 => return Ok(true),
            Turn::First if mean < -TEMPO => return Ok(false),
            Turn::Second if mean < 0 => return Ok(false),
            _ => {}
        }
        let terms = terms(self)?;
        if terms.len() > MOST_TERMS {
            return Ok(false);
        }
        // Two halves are smaller than their sum, and more often known already.
        let mut add = |terms: &[Value]| terms.iter().try_fold(Value::ZERO, |sum, &term| self.add(sum, term));
        let (low, high) = terms.split_at(terms.len() / 2);
        let (sum, rest) = (add(low)?, -add(high)?);
        Ok(if turn == Turn::First { !self.le(sum, rest)? } else { self.le(rest, sum)? })
    }
}
