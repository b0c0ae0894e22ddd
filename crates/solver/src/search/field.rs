//! What a search needs of a game.

use super::feature::Feature;
use super::floor::Terms;
use crate::{Journal, Notation, Part, Player, Result, Store, Value, evaluate::Game, journal::State};
use std::hash::Hash;

/// What the search can tell of a game without playing it.
pub(crate) trait Judged {
    /// Reports the local patterns, and returns a count of what is in play.
    fn features(&self, each: impl FnMut(Feature)) -> u32;

    /// Whether the game is hot. Its moves are then ordered by their promise, which did better than patterns.
    const IS_HOT: bool = false;

    /// A guess at how near `player` is to proving a win in this hot game, in [`UNIT`]s of a move.
    fn promise(&self, _store: &mut Store, _player: Player) -> Result<i32> {
        Ok(0)
    }

    /// A first guess at Left's advantage, in spare moves.
    fn lead(&self) -> f32 {
        0.0
    }

    /// A [floor](floor) under this game, from `player`'s side.
    fn floor(&self, _store: &mut Store, _player: Player) -> Result<Option<Terms>> {
        Ok(None)
    }
}

/// The large parts of a position, in a shape that is quick to play in and to use as a key.
pub(crate) trait Field: Judged + Clone + Eq + Hash + Send + Sync + 'static {
    /// The type of the small parts that break off.
    type Piece: Game;

    /// Asks the floors about `player`'s moves here, with `rest` beside. `None` if she wins; otherwise the
    /// moves to skip, as bits in the order of `children`.
    fn sift(&self, _store: &mut Store, _player: Player, _rest: Value) -> Result<Option<u128>> {
        Ok(Some(0))
    }

    /// The bit of a move that is not `skipped` and is so likely to win that the others can wait to be made, or 0.
    fn favourite(&self, _player: Player, _skipped: u128) -> u128 {
        0
    }

    /// For each of `player`'s moves but the `skipped`: what remains large, normalised, and the small parts.
    fn children(
        &self,
        player: Player,
        skipped: u128,
        each: impl FnMut(Option<Part<Self>>, &[Part<Self::Piece>]) -> Result<()>,
    ) -> Result<()>;

    /// A number for this kind of field, and then all that it holds, if it can go in a [`Journal`].
    fn words(&self) -> Option<[u64; 3]> {
        None
    }

    fn heap_bytes(&self) -> usize {
        0
    }

    /// The answer from a faster kind of field, if this one fits in one.
    fn delegate(&self, _store: &mut Store, _rest: Value, _player: Player) -> Option<Result<bool>> {
        None
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Node<F> {
    pub(super) field: F,
    pub(super) rest: Value,
    pub(super) player: Player,
}

impl<F: Field> Node<F> {
    pub(super) fn look_up(&self, store: &mut Store, journal: &Journal) -> Option<State> {
        journal.get(self.field.words()?, || self.rest_as_text(store))
    }

    pub(super) fn record(&self, store: &mut Store, journal: &Journal, state: State) {
        if let Some(field) = self.field.words()
            && let Some(rest) = self.rest_as_text(store)
        {
            journal.record(field, &rest, state);
        }
    }

    pub(super) fn rest_as_text(&self, store: &mut Store) -> Option<String> {
        Some(format!("{}:{}", self.player, store.print_within(self.rest, Notation::Ascii, 4000).ok()?))
    }
}
