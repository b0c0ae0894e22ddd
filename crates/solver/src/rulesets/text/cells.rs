//! A board's letters and counts, and its limit.

use crate::{Cell, ParseError};
use std::ops::Range;

/// Squares, vertices or edges on one board: far more than can be drawn.
pub(crate) const MAX_SQUARES: usize = 100_000;

/// Each kind of square, with the characters that spell it. The first is the one printed.
pub(crate) type Alphabet = &'static [(Cell, &'static str)];

pub(super) fn cell(letter: char, span: Range<usize>, alphabet: Alphabet) -> Result<Cell, ParseError> {
    alphabet.iter().find(|(_, letters)| letters.contains(letter)).map(|(cell, _)| *cell).ok_or_else(|| {
        let cells: Vec<Cell> = alphabet.iter().map(|(cell, _)| *cell).collect();
        let letters: Vec<String> = spell(&cells, alphabet).chars().map(|c| format!("`{c}`")).collect();
        ParseError::new(span, format!("`{}` is not a square of this game", letter.escape_debug())).hint(
            format!("its squares are {}, with `|` between rows and `^3` for a repeat", letters.join(", ")),
        )
    })
}

pub(super) fn too_large(span: Range<usize>) -> ParseError {
    ParseError::limit(span, "this board is past the limit of 100,000 squares")
}

/// A whole number of at most `most`, written at `at`.
pub(crate) fn count(digits: &str, at: usize, most: usize) -> Result<usize, ParseError> {
    let span = at..at + digits.len();
    if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
        return Err(ParseError::new(span, "expected a whole number that is not negative"));
    }
    let past = || ParseError::limit(span, format!("this number is past the limit of {most}"));
    digits.parse().ok().filter(|&n| n <= most).ok_or_else(past)
}

pub(crate) fn spell(cells: &[Cell], alphabet: Alphabet) -> String {
    let letter = |cell: &Cell| alphabet.iter().find(|(kind, _)| kind == cell)?.1.chars().next();
    cells.iter().map(|cell| letter(cell).unwrap_or('?')).collect()
}
