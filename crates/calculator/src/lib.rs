//! The expression language: parse, evaluate, make a scene. It knows no English.
//!
//! An [`Evaluator`] holds one essay's names, values and budget. This crate is a part of Upstar, and changes freely.
//!
//! ```
//! # use upstar_calculator::{Evaluator, expression::parse};
//! # use upstar_solver::syntax::Mode;
//! let mut calculator = Evaluator::new(Default::default());
//! calculator.define(r#"row = clobber("xxo")"#).unwrap();
//! assert!(calculator.holds(&parse("row + row = ^^", Mode::Plain).unwrap()).unwrap());
//! ```

#![allow(missing_docs)]

mod call;
mod definitions;
mod evaluate;
pub mod expression;
pub mod fault;
mod figures;
mod functions;
pub mod names;
pub mod object;
pub mod solver;

pub use evaluate::{Evaluator, Function, Meaning, Scope, broken};
pub use figures::PLAY_WORK;
pub use functions::{drawn_parts, signatures};
