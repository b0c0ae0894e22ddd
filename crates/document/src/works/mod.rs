//! The works that an essay may cite: read from BibTeX, and formatted by a style of the Citation Style Language.

mod bibtex;
mod item;
mod list;
mod plain;

pub use bibtex::Bibliography;
pub(crate) use list::{Cited, list};
pub use list::{Piece, Style, Work};
