//! The walls of a thermograph, as they are kept.

use crate::Dyadic;

/// A straight piece of a wall, which runs from tax `from` up to the next piece or for ever.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) from: Dyadic,
    pub(super) stop: Dyadic,
    pub(super) slope: i64,
}

pub(super) type Wall = Vec<Piece>;

pub(super) struct Heat {
    pub(super) walls: [Wall; 2],
    pub(super) mean: Dyadic,
    pub(super) temperature: Dyadic,
}
