//! The boards that an essay has drawn.

use rustc_hash::FxHashSet;
use upstar_figures::Panel;
use upstar_solver::Position;

/// A position that a figure showed, and what the gate found out about it.
#[derive(Clone, Debug)]
pub struct Drawn {
    /// The expression that builds it.
    pub source: String,
    /// Its boards.
    pub panel: Panel,
    /// Its value and its birthday, if the value is short and quickly found.
    pub value: Option<(String, u64)>,
    /// Whether it is all-small; `None` if it is too large to audit unasked.
    pub all_small: Option<bool>,
}

/// The boards drawn so far, and what is left of the budget for auditing them.
#[derive(Default)]
pub struct Audits {
    pub drawn: Vec<Drawn>,
    pub audited: FxHashSet<Position>,
    pub positions_walked: usize,
    pub(super) budget: u64,
}

impl Audits {
    pub fn new(budget: u64) -> Audits {
        Audits { budget, ..Audits::default() }
    }
}
