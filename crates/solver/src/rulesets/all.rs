//! The list of the built-in rulesets.

use crate::{ParseError, Position, Ruleset};

pub(super) type Entry = (&'static str, fn(&str) -> Result<Position, ParseError>);

pub(super) const ALL: &[Entry] = &[
    entry::<super::clobber::Clobber>(),
    entry::<super::clobber_graph::Cycle>(),
    entry::<super::clobber_graph::Graph>(),
    entry::<super::col::Col>(),
    entry::<super::cutcake::Cutcake>(),
    entry::<super::domineering::Domineering>(),
    entry::<super::end_nim::EndNim>(),
    entry::<super::hackenbush::Hackenbush>(),
    entry::<super::nim::Nim>(),
    entry::<super::snort::Snort>(),
    entry::<super::toads_and_frogs::ToadsAndFrogs>(),
    entry::<super::amazons::Amazons>(),
    entry::<super::chomp::Chomp>(),
    ("cram", |text| super::rules::CRAM.board(text)),
    ("fission", |text| super::rules::FISSION.board(text)),
    ("grundys_game", super::heaps::grundys_game),
    ("kayles", super::heaps::kayles),
    ("konane", |text| super::rules::KONANE.board(text)),
    entry::<super::nogo::NoGo>(),
    ("octal", super::heaps::octal),
    ("subtraction", super::heaps::subtraction),
    entry::<super::toppling_dominoes::TopplingDominoes>(),
    ("wythoff", super::heaps::wythoff),
];

impl Position {
    /// Reads a board of one of the [built-in rulesets](Position::rulesets).
    ///
    /// Refuses an unknown ruleset, a malformed board, and one of more than 100,000 squares.
    pub fn parse(ruleset: &str, text: &str) -> Result<Position, ParseError> {
        let unknown = || ParseError::new(0..0, format!("there is no ruleset named `{ruleset}`"));
        let (_, parse) = ALL.iter().find(|(name, _)| *name == ruleset).ok_or_else(unknown)?;
        parse(text)
    }

    /// The names of the built-in rulesets.
    pub fn rulesets() -> impl Iterator<Item = &'static str> {
        ALL.iter().map(|(name, _)| *name)
    }
}

pub(super) const fn entry<R: Ruleset>() -> Entry {
    (R::NAME, |text| R::parse(text).map(Position::new))
}
