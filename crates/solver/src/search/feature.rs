//! What the guide learns from.

use crate::Player;

/// The patterns that a field may report are numbered below this.
pub(crate) const FEATURES: usize = 1 << 15;

/// A pattern, and the player from whose side it is seen.
pub(crate) type Feature = (usize, Player);
