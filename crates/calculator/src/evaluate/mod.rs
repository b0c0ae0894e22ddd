//! From an expression to an object.

mod calls;
mod evaluator;
mod memo;
mod scope;
mod sources;

pub use evaluator::{Evaluator, broken};
pub use scope::{Function, Meaning, Scope};
