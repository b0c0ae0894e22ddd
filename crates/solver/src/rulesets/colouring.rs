//! What Col and Snort share: players paint empty squares, and paint bars someone from the
//! squares beside it.

use super::{grid::Grid, text::Alphabet};
use crate::{Cell, Move, ParseError, Part, Picture, Player, Ruleset};
use std::{hash::Hash, marker::PhantomData};

const PAINT: Alphabet = &[
    (Cell::Paint(Player::Left), "xX●"),
    (Cell::Paint(Player::Right), "oO○"),
    (Cell::Empty, ".·"),
    (Cell::Blocked, "#■█"),
];

pub(super) trait Rule: Clone + Eq + Hash + Send + Sync + 'static {
    const NAME: &'static str;

    /// Who may not paint beside a square in `painter`'s colour.
    fn barred(painter: Player) -> Player;
}

/// In a part, a stone marks an unpainted square that only its owner may paint.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Colouring<R>(Grid, PhantomData<R>);

impl<R: Rule> Colouring<R> {
    fn may_paint(&self, player: Player, index: usize) -> bool {
        let bars = |other: usize| matches!(self.0.cells[other], Cell::Paint(p) if R::barred(p) == player);
        [Cell::Empty, Cell::Stone(player)].contains(&self.0.cells[index])
            && !self.0.neighbours(index).any(bars)
    }

    /// The same game with no paint: each square says only who may still paint it.
    fn reserved(&self) -> Grid {
        let cell = |index| match Player::BOTH.map(|player| self.may_paint(player, index)) {
            [true, true] => Cell::Empty,
            [false, false] => Cell::Blocked,
            [_, right] => Cell::Stone(Player::Left.swapped(right)),
        };
        Grid { width: self.0.width, cells: (0..self.0.cells.len()).map(cell).collect() }
    }
}

impl<R: Rule> Ruleset for Colouring<R> {
    const NAME: &'static str = R::NAME;

    fn parse(text: &str) -> Result<Self, ParseError> {
        Ok(Colouring(Grid::parse_or_size(text, PAINT)?, PhantomData))
    }

    fn text(&self) -> String {
        self.0.text(PAINT)
    }

    fn moves(&self, player: Player) -> Vec<Move> {
        let open = (0..self.0.cells.len()).filter(|&index| self.may_paint(player, index));
        open.map(|index| Move { player, from: index, to: index }).collect()
    }

    fn play(&self, chosen: Move) -> Self {
        let mut after = self.clone();
        after.0.cells[chosen.to] = Cell::Paint(chosen.player);
        after
    }

    fn picture(&self) -> Picture {
        self.0.picture()
    }

    fn size(&self) -> usize {
        4 * self.0.cells.len()
    }

    fn regions(&self) -> Option<Vec<Vec<usize>>> {
        Some(self.reserved().regions(|cell| cell != Cell::Blocked))
    }

    fn only(&self, region: &[usize]) -> Self {
        let erase = |cell| if matches!(cell, Cell::Paint(_)) { cell } else { Cell::Blocked };
        Colouring(self.0.only(region, erase), PhantomData)
    }

    fn split(&self) -> Vec<Part<Self>> {
        let grid = self.reserved();
        let part = |region: &Vec<usize>| grid.cropped(region, Cell::Blocked).normalised();
        let regions = grid.regions(|cell| cell != Cell::Blocked);
        regions.iter().map(|region| part(region).map(|grid| Colouring(grid, PhantomData))).collect()
    }

    fn is_small(&self) -> bool {
        self.0.width == 1 || self.0.cells.iter().filter(|&&cell| cell != Cell::Blocked).count() <= 10
    }
}
