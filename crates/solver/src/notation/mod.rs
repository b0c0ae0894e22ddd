//! Values as text, in ASCII, Unicode and TeX.

mod cursor;
mod lex;
mod print;
mod read;
mod symbols;
mod token;

/// A way of writing values. [`Store::parse`](crate::Store::parse) reads all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `{0,*|v}`
    Ascii,
    /// `{0,∗|↓}`
    Unicode,
    /// `\{0,\ast\mid\downarrow\}`
    Tex,
}

/// The tokens of values, which Upstar's expression language extends. Not a stable interface.
pub mod syntax {
    pub use super::cursor::{Cursor, Literal, Operands, Written};
    pub use super::lex::{Mode, RAISED, lex};
    pub use super::token::{Bracket, Kind, Relation, Token};
}
