//! A board with its rules.

use super::{Rules, pattern::Kind};
use smallvec::SmallVec;

/// A move is `from` the first square of its match, and `to` is the number of its pattern.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Ruled {
    pub rules: Rules,
    pub width: usize,
    pub cells: SmallVec<[Kind; 32]>,
}
