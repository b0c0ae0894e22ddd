//! The built-in rulesets. A new one is a file here, a line in [`ALL`], and a line in `traits.rs`.

mod amazons;
mod bitboards;
mod chomp;
mod clobber;
mod clobber_graph;
mod col;
mod colouring;
mod cutcake;
mod domineering;
mod end_nim;
mod grid;
mod hackenbush;
mod heaps;
mod nim;
mod nogo;
mod rules;
mod snort;
mod text;
mod toads_and_frogs;
mod toppling_dominoes;
mod traits;

use crate::{ParseError, Position, Ruleset};
pub(crate) use bitboards::{Free, Packed, Row, Squares, Stones, Strip};
pub use rules::{Loop, Rules};
pub use traits::{Trait, Traits};

type Entry = (&'static str, fn(&str) -> Result<Position, ParseError>);

const ALL: &[Entry] = &[
    entry::<clobber::Clobber>(),
    entry::<clobber_graph::Cycle>(),
    entry::<clobber_graph::Graph>(),
    entry::<col::Col>(),
    entry::<cutcake::Cutcake>(),
    entry::<domineering::Domineering>(),
    entry::<end_nim::EndNim>(),
    entry::<hackenbush::Hackenbush>(),
    entry::<nim::Nim>(),
    entry::<snort::Snort>(),
    entry::<toads_and_frogs::ToadsAndFrogs>(),
    entry::<amazons::Amazons>(),
    entry::<chomp::Chomp>(),
    ("cram", |text| rules::CRAM.board(text)),
    ("fission", |text| rules::FISSION.board(text)),
    ("grundys_game", heaps::grundys_game),
    ("kayles", heaps::kayles),
    ("konane", |text| rules::KONANE.board(text)),
    entry::<nogo::NoGo>(),
    ("octal", heaps::octal),
    ("subtraction", heaps::subtraction),
    entry::<toppling_dominoes::TopplingDominoes>(),
    ("wythoff", heaps::wythoff),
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

const fn entry<R: Ruleset>() -> Entry {
    (R::NAME, |text| R::parse(text).map(Position::new))
}

/// The connected sets of `members`, each in increasing order, in the order of their least members.
pub(crate) fn connected<I: IntoIterator<Item = usize>>(
    count: usize,
    is_member: impl Fn(usize) -> bool,
    neighbours: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    let mut unseen: Vec<bool> = (0..count).map(is_member).collect();
    let mut sets = Vec::new();
    for start in 0..count {
        if !std::mem::take(&mut unseen[start]) {
            continue;
        }
        let (mut set, mut next) = (vec![start], 0);
        while let Some(&member) = set.get(next) {
            set.extend(neighbours(member).into_iter().filter(|&other| std::mem::take(&mut unseen[other])));
            next += 1;
        }
        set.sort_unstable();
        sets.push(set);
    }
    sets
}
