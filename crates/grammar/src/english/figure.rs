//! All that the grammar is told of a figure.

use crate::formula::counts::is_count;
use upstar_calculator::expression::{Expr, Node};
use upstar_solver::{Player, Trait, Traits};

/// The name by which an expression knows what the figure is of: a game, or a list of them.
pub const FIGURE: &str = "$figure";
/// The names of the moves that it marks with arrows, or that it plays in turn.
pub const MOVES: &str = "$moves";
/// Who makes each of those moves.
pub const MOVERS: &str = "$movers";
/// The boards that a table or a chart is made from.
pub const BOARDS: &str = "$boards";
/// A list for each of its letters, of the whole numbers that the letter takes.
pub const RANGES: &str = "$ranges";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Nothing is known of what the words are about.
    #[default]
    Other,
    /// A table or a chart, which is of no one game.
    Chart,
    /// No figure at all, so that the words must name their subject.
    Text,
    /// One game, which may be a sum.
    Board,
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
    pub rulesets: Vec<Traits>,
    /// The games of a gallery or a sequence, the terms of a sum, or the components of one board.
    pub parts: usize,
    /// Whether the words are its caption, and not those of a link.
    pub is_captioned: bool,
    /// Whether its components have letters.
    pub is_lettered: bool,
    /// Whether each board is drawn after a minus sign, so that its colours are not those of its game.
    pub negated: Vec<bool>,
    /// Whether some term of its sum, or some game of its gallery or sequence, is not one component.
    pub is_nested: bool,
    /// Whether it has a part in which no one can move. That is seen, and is no component.
    pub has_dead_part: bool,
    /// Whether the words speak of its board, and of its stones. The two may differ in shape.
    pub names_board: bool,
    pub names_stones: bool,
    /// Whether its parts, in their order, go from top to bottom; and whether they do not go from left to right.
    pub is_stacked: bool,
    pub is_scattered: bool,
    /// Whether it is a gallery of three or more that takes several lines.
    pub is_wrapped: bool,
    /// Whether it was made by playing a move.
    pub is_played: bool,
    /// Whether a reader can play it.
    pub is_playable: bool,
    /// Whether it is a tree that leaves out no position.
    pub is_whole_tree: bool,
    /// Whether it is a table or a chart in which some letter runs over whole numbers.
    pub is_ranged: bool,
    /// Who makes each of the moves that it marks or plays.
    pub movers: Vec<Player>,
    /// Whether it is a table with no row for some of what it was made from.
    pub is_thinned: bool,
    /// How many moves it marks.
    pub arrows: usize,
    /// Whether play may be misère, though the words do not say so.
    pub may_be_misere: bool,
    /// In text: the function that makes a board, with the title of its ruleset; and whether the words name that.
    pub ruleset: Option<(String, &'static str)>,
    pub is_ruleset_named: bool,
    /// In text: the subtraction set or the octal code that the function takes first.
    pub rule: Option<Expr>,
    /// In text: the letters that stand for any of several cases.
    pub letters: Vec<String>,
}

/// What a rule can ask of a figure.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fact {
    Test(fn(&Figure) -> bool),
    /// Some board's ruleset has the trait.
    Has(Trait),
}

impl Fact {
    pub fn named(name: &str) -> Option<Fact> {
        Some(Fact::Test(match name {
            "one" => Figure::is_one,
            "several" => Figure::is_several,
            "sum" => |figure| figure.is_one() && figure.rulesets.len() > 1,
            "summed" => |figure| figure.rulesets.len() > figure.parts,
            "parted" => Figure::is_parted,
            "pair" => |figure| figure.is_parted() && figure.parts == 2,
            "odd" => |figure| figure.parts % 2 == 1,
            "difference" => Figure::is_difference,
            "negated" => Figure::has_negated,
            "mixed" => |figure| figure.rulesets.windows(2).any(|pair| pair[0].title != pair[1].title),
            "split_term" => |figure| figure.is_nested && figure.is_one(),
            "nested" => |figure| figure.is_nested,
            "board_named" => |figure| figure.names_board,
            "stones_named" => |figure| figure.names_stones,
            "stacked" => |figure| figure.is_stacked,
            "wrapped" => |figure| figure.is_wrapped,
            "across" => |figure| !figure.is_scattered,
            "in_order" => {
                |figure| !figure.is_one() || !figure.is_scattered || figure.is_stacked || figure.is_lettered
            }
            "played" => |figure| figure.is_played,
            "playable" => |figure| figure.is_playable,
            "marked" => |figure| figure.arrows > 0,
            "written" => |figure| figure.rulesets.is_empty(),
            "caption" => |figure| figure.is_captioned,
            "text" => |figure| figure.layout == Layout::Text,
            "misere" => |figure| figure.may_be_misere,
            "named_ruleset" => |figure| figure.is_ruleset_named,
            "chart" => |figure| figure.layout == Layout::Chart,
            "ranged" => |figure| figure.is_ranged,
            "thinned" => |figure| figure.is_thinned,
            "gallery" => |figure| figure.layout == Layout::Gallery,
            "sequence" => |figure| figure.layout == Layout::Sequence,
            "thermograph" => |figure| figure.layout == Layout::Thermograph,
            "tree" => |figure| matches!(figure.layout, Layout::Tree(_)),
            "whole_tree" => |figure| figure.is_whole_tree,
            "all_impartial" => |figure| {
                !figure.rulesets.is_empty()
                    && figure.rulesets.iter().all(|own| own.has.contains(&Trait::Impartial))
            },
            _ => return Trait::named(name).map(Fact::Has),
        }))
    }

    pub fn holds(self, figure: &Figure) -> bool {
        match self {
            Fact::Test(test) => test(figure),
            Fact::Has(wanted) => figure.has(wanted),
        }
    }
}

impl Figure {
    /// In text: the board that its ruleset makes of a text or of a list of sizes.
    pub fn board(&self, of: Expr) -> Option<Expr> {
        let arguments = self.rule.iter().cloned().chain([of]).map(|argument| (None, argument));
        Some(Node::Call(self.ruleset.as_ref()?.0.clone(), arguments.collect()).unplaced())
    }

    pub(super) fn is_several(&self) -> bool {
        matches!(self.layout, Layout::Gallery | Layout::Sequence)
    }

    fn is_parted(&self) -> bool {
        // Under a tree, "each" and "they" may be its options.
        self.parts > 1
            && !self.is_difference()
            && !self.has_dead_part
            && !matches!(self.layout, Layout::Tree(_))
    }

    fn is_difference(&self) -> bool {
        self.is_one() && self.rulesets.len() > 1 && self.has_negated()
    }

    pub(super) fn has_negated(&self) -> bool {
        self.negated.contains(&true)
    }

    /// Whether the ruleset of some board has the trait.
    pub(super) fn has(&self, wanted: Trait) -> bool {
        self.rulesets.iter().any(|own| own.has.contains(&wanted))
    }

    pub(super) fn is_one(&self) -> bool {
        !self.is_several() && !matches!(self.layout, Layout::Other | Layout::Chart | Layout::Text)
    }

    /// Whether `expr` has only whole numbers and small letters that stand for them.
    pub(super) fn is_count(&self, expr: &Expr) -> bool {
        is_count(&self.letters, expr)
    }
}
