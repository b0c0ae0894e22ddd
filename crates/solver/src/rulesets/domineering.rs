//! Domineering (Göran Andersson).
//!
//! A move covers two free squares with a domino: Left's stand upright and Right's lie flat.
//! `.` is free and `#` is covered.

use super::{Packed, Squares, grid::Grid, text::Alphabet};
use crate::{Cell, Move, ParseError, Part, Picture, Player, Result, Ruleset, Store, Value, board::Board};

const SQUARES: Alphabet = &[(Cell::Empty, ".·□"), (Cell::Blocked, "#■█")];

/// The most squares in a strip that is evaluated to bound a board.
pub(super) const LONGEST_STRIP: usize = 22;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Domineering(pub Grid);

impl Domineering {
    /// The grid of `board`, if it is of this ruleset.
    pub fn grid_of(board: &Board) -> Option<Grid> {
        board.downcast::<Domineering>().map(|board| board.0.clone())
    }
}

impl Ruleset for Domineering {
    const NAME: &str = "domineering";

    fn parse(text: &str) -> Result<Domineering, ParseError> {
        Grid::parse_or_size(text, SQUARES).map(Domineering)
    }

    fn text(&self) -> String {
        self.0.text(SQUARES)
    }

    /// A domino is named from its lower or its left square.
    fn moves(&self, player: Player) -> Vec<Move> {
        let Grid { width, cells } = &self.0;
        let other_end = |from: usize| match player {
            Player::Left => from.checked_sub(*width),
            Player::Right => Some(from + 1).filter(|to| to % width != 0),
        };
        let dominoes = (0..cells.len()).filter_map(|from| Some(Move { player, from, to: other_end(from)? }));
        dominoes.filter(|m| [cells[m.from], cells[m.to]] == [Cell::Empty; 2]).collect()
    }

    fn play(&self, chosen: Move) -> Domineering {
        let mut after = self.clone();
        after.0.cells[chosen.from] = Cell::Blocked;
        after.0.cells[chosen.to] = Cell::Blocked;
        after
    }

    fn picture(&self) -> Picture {
        self.0.picture()
    }

    fn size(&self) -> usize {
        self.0.cells.len()
    }

    fn regions(&self) -> Option<Vec<Vec<usize>>> {
        Some(self.0.regions(|cell| cell == Cell::Empty).into_iter().filter(|r| r.len() > 1).collect())
    }

    fn only(&self, region: &[usize]) -> Domineering {
        Domineering(self.0.only(region, |_| Cell::Blocked))
    }

    /// Transposing swaps the players' dominoes, so it negates.
    fn split(&self) -> Vec<Part<Domineering>> {
        let part = |region: &Vec<usize>| {
            let grid = self.0.cropped(region, Cell::Blocked);
            Part::least(grid.least_reflection(), grid.transposed().least_reflection()).map(Domineering)
        };
        self.regions().iter().flatten().map(part).collect()
    }

    fn splits_exactly(&self) -> bool {
        true
    }

    fn is_small(&self) -> bool {
        self.0.width == 1 || self.0.cells.iter().filter(|&&cell| cell == Cell::Empty).count() <= 12
    }

    /// The board is cut into strips, each two of `player`'s squares thick.
    fn handicap(&self, player: Player) -> Option<Vec<Part<Domineering>>> {
        let negated = player == Player::Right;
        let Grid { width, cells } = if negated { self.0.transposed() } else { self.0.clone() };
        let strips = cells.chunks(2 * width).map(|cells| Domineering(Grid { width, cells: cells.into() }));
        (2 * width <= LONGEST_STRIP).then(|| strips.map(|game| Part { game, negated }).collect())
    }

    fn shortcut(&self, store: &mut Store) -> Option<Result<Value>> {
        (Squares::<8>::evaluate(&self.0, store))
            .or_else(|| Squares::<4>::evaluate(&self.0, store))
            .or_else(|| Squares::<2>::evaluate(&self.0, store))
    }
}
