//! Reading English: a caption becomes expressions, whole or not at all.
//!
//! The rules are in `rules/*.txt`. [`chart`] finds every parse of a sentence, [`meaning`] makes
//! each into an expression, and a [`Reader`] carries what one clause leaves for the next.

pub mod body;
mod chart;
mod figure;
mod letters;
mod meaning;
mod reader;
mod say;
mod sentence;
mod special;
mod table;

pub use figure::{FIGURE, Figure, Layout, MOVERS, MOVES};
pub use reader::{Claim, Reader, Reading, Stop, Unread};
pub use say::say;
pub use sentence::{Sentence, sentences};

/// Steps for one sentence: a hundred times what a long one takes.
const MAX_WORK: usize = 3_000_000;
