//! All that the grammar is told of a figure.

/// The name by which an expression knows what the figure is of: a game, or a list of them.
pub const FIGURE: &str = "$figure";
/// The names of the moves that it marks with arrows, or that it plays in turn.
pub const MOVES: &str = "$moves";
/// Who makes each of those moves.
pub const MOVERS: &str = "$movers";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// A table or a chart, which is of no game.
    #[default]
    Other,
    /// One game, which may be a sum.
    Board,
    Playable,
    /// One game above its options, to this depth.
    Tree(usize),
    Thermograph,
    Gallery,
    Sequence,
}

#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub layout: Layout,
    /// The ruleset of each board. There are none if it shows only values.
    pub rulesets: Vec<String>,
    /// The games of a gallery or a sequence, the terms of a sum, or the components of one board.
    pub parts: usize,
    /// Whether its components have letters.
    pub is_lettered: bool,
    /// Whether it is a sum in which a board is subtracted, so that a board is not its term.
    pub is_difference: bool,
    /// Whether its parts, in their order, go from top to bottom; and whether they do not go from left to right.
    pub is_stacked: bool,
    pub is_scattered: bool,
    /// How many moves it marks.
    pub arrows: usize,
}

impl Figure {
    pub(super) fn is_several(&self) -> bool {
        matches!(self.layout, Layout::Gallery | Layout::Sequence)
    }

    pub(super) fn is_one(&self) -> bool {
        !self.is_several() && self.layout != Layout::Other
    }

    /// Whether the fact that a rule calls `@name` holds; `None` if it is not about the figure.
    pub(super) fn has(&self, name: &str) -> Option<bool> {
        let all = |list: &str| {
            !self.rulesets.is_empty() && self.rulesets.iter().all(|own| crate::names::is_in(own, list))
        };
        let is_sum = self.is_one() && self.rulesets.len() > 1;
        Some(match name {
            "one" => self.is_one(),
            "several" => self.is_several(),
            "sum" => is_sum,
            "split" => self.is_one() && self.parts > 1 && !self.is_difference,
            "parted" => self.parts > 1 && !self.is_difference,
            "stacked" => self.is_stacked,
            "across" => !self.is_scattered,
            "pair" => self.parts == 2 && !self.is_difference,
            "odd" => self.parts % 2 == 1,
            "lettered" => self.is_lettered,
            "marked" => self.arrows > 0,
            "written" => self.rulesets.is_empty(),
            "gallery" => self.layout == Layout::Gallery,
            "sequence" => self.layout == Layout::Sequence,
            "playable" => self.layout == Layout::Playable,
            "thermograph" => self.layout == Layout::Thermograph,
            "tree" => matches!(self.layout, Layout::Tree(_)),
            // Swapping the colours negates the first of these, and a quarter turn the second.
            "coloured" => all(
                "clobber clobber_cycle clobber_graph col snort hackenbush amazons konane nogo toppling_dominoes",
            ),
            "upright" => all("domineering cutcake fission"),
            "heaps" => all("nim end_nim octal kayles subtraction grundys_game wythoff"),
            "toppling" => all("toppling_dominoes"),
            "impartial" => all("nim octal kayles subtraction grundys_game wythoff chomp cram"),
            "graph" => all("clobber_cycle clobber_graph"),
            "painted" => all("col snort"),
            _ => return None,
        })
    }
}
