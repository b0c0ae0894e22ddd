//! Reading boards as people type and paste them.

mod cells;
mod diagram;
mod repeats;

use crate::{Cell, ParseError, Player};
pub(super) use cells::{Alphabet, MAX_SQUARES, count, spell};
use cells::{cell, too_large};
use std::ops::Range;

/// Stones of both colours, holes and empty squares.
pub(super) const SQUARES: Alphabet = &[
    (Cell::Stone(Player::Left), "xX●"),
    (Cell::Stone(Player::Right), "oO○"),
    (Cell::Blocked, "#■█"),
    (Cell::Empty, ".·□"),
];

/// The rows of a board, from the top: at least one, and all of one length.
pub(super) fn rows(source: &str, alphabet: Alphabet) -> Result<Vec<Vec<Cell>>, ParseError> {
    let rows = match diagram::read(source, alphabet)? {
        Some(rows) => rows,
        None => plain_rows(source, alphabet)?,
    };
    if rows.iter().all(Vec::is_empty) {
        return Err(
            ParseError::new(0..source.len(), "this board has no squares").hint("`.` is an empty square")
        );
    }
    if rows.len() * rows[0].len() > MAX_SQUARES {
        return Err(too_large(0..source.len()));
    }
    Ok(rows)
}

fn plain_rows(source: &str, alphabet: Alphabet) -> Result<Vec<Vec<Cell>>, ParseError> {
    // `x . o` is plainly spaced out, but `x o` could as well have an empty square in the middle.
    let spaced_out = source.contains(['.', '·']) && source.split_whitespace().all(|w| w.chars().count() == 1);
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for (at, line) in pieces(source, |c| matches!(c, '|' | ';' | '\n')) {
        let row = repeats::expand(line, at, spaced_out, |c, span| cell(c, span, alphabet))?;
        let span = at..at + line.len();
        if (rows.len() + 1) * row.len() > MAX_SQUARES {
            return Err(too_large(span));
        }
        if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            let message =
                format!("this row has length {}, but the first has length {}", row.len(), first.len());
            return Err(ParseError::new(span, message).hint("fill short rows with `.`"));
        }
        rows.push(row);
    }
    Ok(rows)
}

/// One row, such as the stones of a cycle.
pub(super) fn row(source: &str, alphabet: Alphabet) -> Result<Vec<Cell>, ParseError> {
    match <[_; 1]>::try_from(rows(source, alphabet)?) {
        Ok([row]) => Ok(row),
        Err(_) => Err(ParseError::new(0..source.len(), "this game is played on a single row")),
    }
}

/// A word such as `BRG` or `(BR)^3`, with `letter` reading each character.
pub(super) fn word<T: Clone>(
    source: &str,
    letter: impl Fn(char, Range<usize>) -> Result<T, ParseError>,
) -> Result<Vec<T>, ParseError> {
    repeats::expand(source, 0, true, letter)
}

/// The trimmed, non-empty stretches between separators, each with its offset.
pub(super) fn pieces(
    source: &str,
    is_separator: impl Fn(char) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    let offset = move |piece: &str| piece.as_ptr() as usize - source.as_ptr() as usize;
    source.split(is_separator).map(str::trim).filter(|p| !p.is_empty()).map(move |p| (offset(p), p))
}

/// Heap sizes, separated by commas or spaces.
pub(super) fn heaps(source: &str) -> Result<Vec<usize>, ParseError> {
    // Listing the moves takes memory in proportion to the counters.
    const MAX_COUNTERS: usize = 10_000_000;
    let sizes = pieces(source, |c| c == ',' || c.is_whitespace()).map(|(at, n)| count(n, at, MAX_COUNTERS));
    let sizes: Vec<usize> = sizes.collect::<Result<_, _>>()?;
    if sizes.len() > MAX_SQUARES || sizes.iter().sum::<usize>() > MAX_COUNTERS {
        return Err(ParseError::limit(
            0..source.len(),
            "this is past the limit of 100,000 heaps or 10,000,000 counters",
        ));
    }
    Ok(sizes)
}

pub(super) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

/// The two vertices of an edge such as `0-1`, written at `at`, each below `vertices`.
pub(super) fn edge(source: &str, at: usize, vertices: usize) -> Result<[usize; 2], ParseError> {
    let malformed = || {
        ParseError::new(at..at + source.len(), "expected an edge, such as `0-1`")
            .hint("put commas between edges")
    };
    let (a, b) =
        source.split_once(['-', '–', '−']).filter(|(_, b)| !b.trim().contains(' ')).ok_or_else(malformed)?;
    let (a, b) = (a.trim_end(), b.trim_start());
    let ends = [count(a, at, MAX_SQUARES)?, count(b, at + source.len() - b.len(), MAX_SQUARES)?];
    match ends.iter().find(|&&end| end >= vertices) {
        Some(end) => Err(ParseError::new(at..at + source.len(), format!("there is no vertex {end}"))
            .hint("vertices are numbered from 0")),
        None => Ok(ends),
    }
}
