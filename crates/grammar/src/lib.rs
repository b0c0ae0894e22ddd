//! From English and formulas to statements. Nothing here solves anything.
//!
//! This crate is a part of Upstar, and changes freely.

#![allow(missing_docs)]

pub mod english;
pub mod formula;
pub mod words;

/// Bytes of the text that was read.
type Span = std::ops::Range<usize>;

/// Whether `word` is in `list`, which has a space between each two of its words.
fn is_in(word: &str, list: &str) -> bool {
    !word.is_empty() && list.as_bytes().split(|&byte| byte == b' ').any(|other| other == word.as_bytes())
}
