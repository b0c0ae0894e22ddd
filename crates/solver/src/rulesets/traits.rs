//! What each ruleset is, for a program that has to speak of it.

use super::rules;
use crate::{Position, board::Board};
use Trait::*;

/// What a ruleset is called, and what it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    /// Its name in a sentence. The rulesets that are one game on different boards share it.
    pub title: &'static str,
    /// What is true of it.
    pub has: &'static [Trait],
}

/// One thing that can be true of a ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// Both players have the same moves.
    Impartial,
    /// Its board is squares in rows and columns.
    Grid,
    /// Its board is vertices and edges.
    Graph,
    /// Its board is heaps of counters.
    Heaps,
    /// The order of its heaps matters.
    Ordered,
    /// Its heaps are rows of pins.
    Pins,
    /// Its pieces are stones.
    Stones,
    /// Its pieces are queens.
    Queens,
    /// Its pieces are toads and frogs.
    Animals,
    /// Its pieces are painted squares.
    Paint,
    /// Its pieces are edges that stand on the ground.
    Edges,
    /// Its pieces are dominoes that stand in a row. One that is neither player's is a blocked square.
    Standing,
    /// Each piece belongs to a player, so to swap the colours is to negate the game.
    Coloured,
    /// Left plays upright and Right flat, so a quarter turn negates the game.
    Upright,
    /// A move takes a piece onto an opposing one, which is removed.
    Captures,
    /// A move covers two squares.
    Covers,
    /// A move cuts a cake.
    Cake,
    /// A move eats squares from a bar. The bar's last square is a blocked one.
    Bar,
    /// A move can be named from either end.
    TwoWay,
}

impl Trait {
    /// Every trait.
    pub const ALL: [Trait; 19] = [
        Impartial, Grid, Graph, Heaps, Ordered, Pins, Stones, Queens, Animals, Paint, Edges, Standing,
        Coloured, Upright, Captures, Covers, Cake, Bar, TwoWay,
    ];

    /// The trait whose name this is, in any letter case.
    pub fn named(name: &str) -> Option<Trait> {
        Trait::ALL.into_iter().find(|own| format!("{own:?}").eq_ignore_ascii_case(name))
    }
}

const BUILT_IN: [(&str, &str, &[Trait]); 23] = [
    ("amazons", "Amazons", &[Grid, Queens, Coloured]),
    ("chomp", "Chomp", &[Grid, Bar, Impartial]),
    ("clobber", "Clobber", &[Grid, Stones, Coloured, Captures]),
    ("clobber_cycle", "Clobber", &[Graph, Stones, Coloured, Captures]),
    ("clobber_graph", "Clobber", &[Graph, Stones, Coloured, Captures]),
    ("col", "Col", &[Grid, Paint, Coloured]),
    ("cram", "Cram", &[Grid, Covers, TwoWay, Impartial]),
    ("cutcake", "Cutcake", &[Grid, Cake, Upright, TwoWay]),
    ("domineering", "Domineering", &[Grid, Covers, Upright, TwoWay]),
    ("end_nim", "End-Nim", &[Heaps, Ordered]),
    ("fission", "Fission", &[Grid, Stones, Upright]),
    ("grundys_game", "Grundy's game", &[Heaps, Impartial]),
    ("hackenbush", "Hackenbush", &[Edges, Coloured, TwoWay]),
    ("kayles", "Kayles", &[Heaps, Pins, Impartial]),
    ("konane", "Konane", &[Grid, Stones, Coloured]),
    ("nim", "Nim", &[Heaps, Impartial]),
    ("nogo", "NoGo", &[Grid, Stones, Coloured]),
    ("octal", "octal", &[Heaps, Impartial]),
    ("snort", "Snort", &[Grid, Paint, Coloured]),
    ("subtraction", "subtraction", &[Heaps, Impartial]),
    ("toads_and_frogs", "Toads and Frogs", &[Grid, Animals]),
    ("toppling_dominoes", "Toppling Dominoes", &[Grid, Standing, Coloured]),
    ("wythoff", "Wythoff's game", &[Heaps, Impartial]),
];

impl Traits {
    /// Those of each built-in ruleset, with its name.
    pub fn built_in() -> impl Iterator<Item = (&'static str, Traits)> {
        BUILT_IN.into_iter().map(|(name, title, has)| (name, Traits { title, has }))
    }

    fn of(board: &Board) -> Traits {
        let title = board.name();
        match rules::own_is_impartial(board) {
            Some(true) => Traits { title, has: &[Grid, Stones, Impartial] },
            Some(false) => Traits { title, has: &[Grid, Stones] },
            None => Traits::built_in()
                .find(|(name, _)| *name == title)
                .map_or(Traits { title, has: &[] }, |own| own.1),
        }
    }
}

impl Position {
    /// The traits of each board in the sum.
    #[doc(hidden)]
    pub fn traits(&self) -> Vec<Traits> {
        self.terms.iter().map(|term| Traits::of(&term.game)).collect()
    }
}
