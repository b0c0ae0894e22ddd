//! The solver at work on objects: one essay's store and budget, its referee, and its audits.

mod arithmetic;
mod audit;
mod boards;
mod drawn;
mod opinion;
mod relate;
mod spell;
mod state;

pub use arithmetic::negative;
pub use audit::boards_of;
pub use drawn::{Audits, Drawn};
pub use opinion::Opinion;
pub use spell::{grouped, shortened, who_wins};
pub use state::{HasSolver, Solver};
