//! Expressions as trees. Runs of one operator are lists, so a long expression is never a deep one.

mod parse;
mod print;
mod tree;

pub use parse::fuzzy_order;
pub use parse::{KEYWORDS, OPTIONS, parse, parse_tokens};
pub use print::{Definitions, Source, print, relation_sign, with_counts};
pub use tree::{Argument, Expr, Family, Node};
