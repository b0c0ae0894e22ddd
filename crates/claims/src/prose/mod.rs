//! Judging the claims in a run of text. `upstar-grammar` finds them and says what they mean.

mod ambiguity;
mod backdrop;
mod caption;
mod cases;
mod computed;
mod context;
mod domains;
mod families;
mod findings;
mod judge;
mod links;
mod misleading;
mod run;
mod search;
mod sentences;
mod statement;
pub(crate) mod table;
mod text;
mod theorem;
mod topic;
mod wordings;

pub use cases::Range;
pub(crate) use context::Context;
pub use findings::{Basis, Claim, Evidence, Findings, Inset, Prose, Setting, Shown, Tested};
pub(crate) use run::{asks, foresee, hear, judge, reads_as_caption, test, true_of};
