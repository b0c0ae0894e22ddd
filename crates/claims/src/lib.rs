//! Gives claims their verdicts and the reasons for them.
//!
//! A [`Checker`] holds one essay's names and values. It knows nothing of Markdown or files: every
//! span is in the text that it was handed. It is a part of Upstar, and its interface follows
//! Upstar's needs.
//!
//! ```
//! # use upstar_claims::Checker;
//! let mut checker = Checker::new(Default::default());
//! checker.calculator.define(r#"row = clobber("xxo")"#).unwrap();
//! assert_eq!(checker.answer("row + row").unwrap().value.unwrap(), "^^");
//! ```

mod checker;
mod controls;
mod prose;
mod reasons;

pub use checker::{Answer, Checker};
pub use prose::{Basis, Claim, Evidence, Findings, Inset, Prose, Range, Setting, Shown, Tested};
pub use upstar_calculator::{
    fault::{Fault, Verdict, Wording},
    names::nearest,
    object::Figure,
    solver::{Drawn, grouped},
};
pub use upstar_grammar::formula::has_modulus;
pub use upstar_solver::{Journal, Limits};
