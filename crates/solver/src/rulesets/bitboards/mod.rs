//! Boards packed into machine words, for the rulesets where speed decides what can be claimed.
//!
//! These are the same games as `clobber.rs`, `domineering.rs` and the others, which remain
//! the definition: the audit and the referee play only those, and the tests hold the two against
//! each other.

mod counted;
mod counts;
mod cram;
mod free;
mod packed;
mod plane;
mod queens;
mod row;
mod squares;
mod stones;
mod strip;
mod strips;

pub(crate) use packed::Packed;
use packed::bits;
pub(crate) use {
    cram::Cram, free::Free, queens::Queens, row::Row, squares::Squares, stones::Stones, strip::Strip,
};
