//! The masked text, and what was hidden in it.

use crate::{
    excerpt::{Excerpt, Span},
    fault::Fault,
    markdown::spelling::Spelling,
};
use std::collections::{BTreeMap, HashMap};

/// Each character that may be hidden in text, and the control character that stands for it.
pub(super) const STAND_INS: [(char, char); 6] =
    [('|', '\u{2}'), ('*', '\u{3}'), ('$', '\u{4}'), ('_', '\u{5}'), ('<', '\u{6}'), (':', '\u{e}')];

/// Stands for each byte of a comment within a line.
pub(super) const NOTHING: u8 = 7;
/// Stands for LaTeX's `~`, a space at which no line breaks.
pub(super) const TIE: u8 = 8;

/// Stands for each byte of a reference, an address or attributes.
pub(crate) const SPELLING: u8 = 15;

pub(crate) struct Masked {
    pub text: String,
    pub(super) start: usize,
    /// Each formula's TeX, by where its opening delimiter is.
    pub formulas: HashMap<usize, Span>,
    /// Each claim's target and title, by where the link ends.
    pub claims: HashMap<usize, [Span; 2]>,
    /// Each spelling of mathematical writing, by where it starts.
    pub spellings: BTreeMap<usize, (Spelling, Span)>,
    pub faults: Vec<Fault>,
}

impl Masked {
    pub fn slice(&self, span: &Span) -> &str {
        &self.text[span.start - self.start..span.end - self.start]
    }
}

pub(crate) fn unmasked(text: &str) -> String {
    text.chars()
        .filter(|&c| c != NOTHING as char)
        .map(|c| if c == TIE as char { '\u{a0}' } else { c })
        .map(|c| STAND_INS.iter().find(|pair| pair.1 == c).map_or(c, |pair| pair.0))
        .collect()
}

/// `text[span]`, less the `>` with which its later lines continue a block quote.
pub(crate) fn without_quote_marks(text: &str, span: &Span) -> Excerpt {
    let (mut excerpt, mut at) = (Excerpt::default(), span.start);
    let depth = || {
        let first = text[..span.start].rsplit('\n').next().unwrap_or_default();
        first
            .chars()
            .take_while(|c| "> \t-*+.)".contains(*c) || c.is_ascii_digit())
            .filter(|&c| c == '>')
            .count()
    };
    for line in text[span.clone()].split_inclusive('\n') {
        let marks = if at == span.start { 0 } else { depth() };
        let kept = (0..marks)
            .fold(line, |rest, _| rest.trim_start_matches([' ', '\t']).strip_prefix('>').unwrap_or(rest));
        excerpt.append(&Excerpt::of(kept, at + line.len() - kept.len()..at + line.len()));
        at += line.len();
    }
    if span.is_empty() { Excerpt::of("", span.clone()) } else { excerpt }
}
