//! Why a claim holds, or why it does not.

use upstar_figures::Panel;
use upstar_solver::Position;

#[derive(Default)]
pub(crate) struct Reasons {
    /// What the solver found, where the claim compares two things.
    pub found: Option<String>,
    pub notes: Vec<String>,
    /// The positions that the notes are about, with the winning moves that they name.
    pub pictures: Vec<Panel>,
    pub(super) shown: Vec<Position>,
    /// The expressions for positions that stand in the notes, and their pictures.
    pub named: Vec<(String, Panel)>,
}
