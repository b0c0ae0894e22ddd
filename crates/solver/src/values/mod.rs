//! Canonical forms and their arithmetic.
//!
//! A game is `{G^L | G^R}`. `G ≤ H` unless some `H ≤ G^L` or some `H^R ≤ G`. Every short game
//! equals exactly one form with no dominated and no reversible option, its canonical form, and
//! the store keeps each of those once: two values are equal exactly when their handles are.
//! Theorems are named as in Siegel, *Combinatorial Game Theory* (2013), chapter II.

mod atomic;
mod budget;
mod canonical;
mod dyadic;
mod heat;
mod limits;
mod measures;
mod notes;
mod order;
mod order_cache;
mod profile;
mod simple;
mod store;
mod sum;
mod thermograph;
mod uptimal;
mod value;

pub use dyadic::Dyadic;
pub use limits::Limits;
pub(crate) use limits::entry_bytes;
pub(crate) use simple::Simple;
pub(crate) use store::Options;
pub use store::Store;
pub use thermograph::Thermograph;
pub use uptimal::Uptimal;
pub use value::Value;
