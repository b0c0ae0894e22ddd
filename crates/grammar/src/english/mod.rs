//! Reading English: a caption becomes statements, whole or not at all.
//!
//! The lexicon and the rules are in `rules/`. [`load`] reads them and [`types`] checks them. [`chart`] finds every
//! parse of a clause, [`compose`] makes each into its statements, [`threads`] carries the referents from one clause
//! to the next, and a [`Reader`] takes a caption through them.

pub mod body;
mod chart;
mod claim;
mod compose;
mod figure;
mod fold;
mod letters;
pub mod lexicon;
mod links;
mod load;
mod pattern;
mod reader;
mod sentence;
mod statement;
mod table;
mod threads;
mod title;
mod types;

pub use claim::{Claim, Reading, Statement};
pub use figure::{BOARDS, FIGURE, Figure, Layout, MOVERS, MOVES, RANGES};
pub use fold::UNNAMED;
pub use lexicon::phrase_of;
pub use links::opened;
pub use reader::{Read, Reader, Stop, Unlinked, Unread};
pub use sentence::{Sentence, can_lead_ruleset, may_be_read, sentences};
pub use statement::{Implication, Parts, conjuncts, is_mark, is_true};
