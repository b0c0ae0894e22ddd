//! What a preview keeps of an essay that passed, so that a save which changes only its words is quick.
//!
//! Verdicts and costs follow from the definitions and the claims, in their order. So the essay is read
//! again with the old checker, figures and judgements, and the result stands only if its fences and its
//! claims are those that passed before. Anything else is checked afresh, as a build would check it.

use std::collections::HashMap;
use upstar_claims::{Checker, Figure, Findings};

/// Work below which a fresh check is as quick, and no checker is worth its memory.
pub(super) const WORTH_KEEPING: u64 = 200_000;

/// The findings of one check, to be used by the next.
#[derive(Default)]
pub(crate) struct Notes {
    /// Whether the checker has every definition already.
    pub is_warm: bool,
    /// By the figure's anchor.
    pub figures: HashMap<String, Figure>,
    /// The anchor of the figure last shown.
    pub shown: String,
    /// Whether its caption is one run, which no other refers back to.
    pub has_one_run: bool,
    /// By a run's words and all that stands round them.
    pub judged: HashMap<String, Findings>,
}

pub(crate) struct Memory {
    pub checker: Checker,
    pub notes: Notes,
    /// The fences and the settings, as text.
    pub definitions: String,
}
