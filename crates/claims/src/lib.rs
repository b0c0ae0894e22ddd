//! Evaluates Upstar's expressions, and gives claims their verdicts and the reasons for them.
//!
//! A [`Checker`] holds one essay's names and values. It knows nothing of Markdown or files: every
//! span is in the text that it was handed. It is a part of Upstar, and its interface follows
//! Upstar's needs.
//!
//! ```
//! # use upstar_claims::Checker;
//! let mut checker = Checker::new(Default::default());
//! checker.define(r#"row = clobber("xxo")"#).unwrap();
//! assert_eq!(checker.answer("row + row").unwrap().value.unwrap(), "^^");
//! ```

mod call;
mod checker;
mod controls;
mod evaluate;
mod fault;
mod figures;
mod functions;
mod object;
mod prose;
mod reasons;
mod replies;
mod solver;

pub use checker::{Answer, Checker};
pub use fault::{Fault, Verdict};
pub use object::Figure;
pub use prose::{Basis, Claim, Evidence, Findings, Inset, Prose, Setting, Shown};
pub use replies::PlayTable;
pub use solver::Drawn;
pub use upstar_grammar::names::nearest;
pub use upstar_solver::{Journal, Limits};
