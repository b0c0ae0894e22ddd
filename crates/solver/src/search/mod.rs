//! Who wins, found without building a large canonical form.
//!
//! A node is (the large parts, one value for the sum of all small parts, the player to move).
//! Every shortcut rests on a theorem:
//!
//! - a part may be replaced by its canonical form, or by any image under a symmetry, because equal
//!   games can stand for each other in any sum;
//! - `G` and `−G` cancel, because `G − G = 0`;
//! - a node shares an entry with its negative, because Left wins `G` exactly when Right wins `−G`;
//! - a player who wins with one hand tied wins (see [`floor`]).
//!
//! Move ordering is guesswork (see [`guide`]), and affects only the time taken.

mod feature;
mod field;
mod floor;
mod guide;
mod shared;
mod sum;
mod table;
mod team;
mod worker;

pub(crate) use feature::{FEATURES, Feature};
use field::Node;
pub(crate) use field::{Field, Judged};
pub(crate) use floor::{HOPELESS, Terms, Turn, UNIT};
pub(crate) use sum::Sum;
