//! Reading English: a caption becomes expressions, whole or not at all.
//!
//! The rules are in `rules/*.txt`. [`chart`] finds every parse of a sentence, [`meaning`] makes
//! each into an expression, and a [`Reader`] carries what one clause leaves for the next.

pub mod body;
mod chart;
mod claim_words;
mod doubts;
mod figure;
mod last_resort;
mod letters;
mod meaning;
mod reader;
mod say;
mod sentence;
mod special;
mod table;

pub use claim_words::{asserts, claim_words};
pub use figure::{FIGURE, Figure, Layout, MOVERS, MOVES};
pub use last_resort::{LastResort, Phrase};
pub use reader::{Claim, Reader, Reading, Stop, Unread};
pub use say::say;
pub use sentence::{Sentence, sentences};

/// Steps for one sentence: a hundred times what a long one takes.
const MAX_WORK: usize = 3_000_000;
