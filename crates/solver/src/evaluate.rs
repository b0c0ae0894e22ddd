//! The value of a board: the sum of its parts' values, each found once from its options.

use crate::{
    Part, Player, Result, Ruleset, Store, Value,
    values::{Options, entry_bytes},
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::hash::Hash;

/// What the engines need of a game. Every ruleset is one, and so are the bitboards.
pub(crate) trait Game: Clone + Eq + Hash + Send + Sync + 'static {
    fn options(&self, player: Player) -> impl Iterator<Item = Self>;

    /// See [`Ruleset::split`].
    fn parts(&self, each: impl FnMut(Part<Self>));

    /// See [`Ruleset::is_small`].
    fn is_small(&self) -> bool;

    fn heap_bytes(&self) -> usize {
        0
    }

    /// See [`Ruleset::shortcut`].
    fn shortcut(&self, _store: &mut Store) -> Option<Result<Value>> {
        None
    }

    /// The work of making and splitting one option.
    fn cost(&self) -> u64 {
        3 + self.heap_bytes() as u64 / 3
    }
}

impl<R: Ruleset> Game for R {
    fn options(&self, player: Player) -> impl Iterator<Item = R> {
        self.moves(player).into_iter().map(|chosen| self.play(chosen))
    }
    fn parts(&self, each: impl FnMut(Part<R>)) {
        self.split().into_iter().for_each(each);
    }
    fn is_small(&self) -> bool {
        Ruleset::is_small(self)
    }
    fn heap_bytes(&self) -> usize {
        16 + self.size()
    }
    fn shortcut(&self, store: &mut Store) -> Option<Result<Value>> {
        Ruleset::shortcut(self, store)
    }
}

/// The values of the normalised parts seen so far.
pub(crate) type Memo<G> = FxHashMap<G, Value>;

impl Store {
    pub(crate) fn evaluate<G: Game>(&mut self, game: &G) -> Result<Value> {
        self.with_memo(|store, memo| store.whole_value(memo, game))
    }

    #[inline]
    fn whole_value<G: Game>(&mut self, memo: &mut Memo<G>, game: &G) -> Result<Value> {
        self.spend(game.cost())?;
        let mut parts = SmallVec::<[Part<G>; 4]>::new();
        game.parts(|part| parts.push(part));
        self.sum_of_parts(memo, &parts)
    }

    #[inline]
    pub(crate) fn sum_of_parts<G: Game>(&mut self, memo: &mut Memo<G>, parts: &[Part<G>]) -> Result<Value> {
        let mut sum = Value::ZERO;
        for part in parts {
            let value = match memo.get(&part.game) {
                Some(&value) => value,
                None => self.part_value(memo, &part.game)?,
            };
            sum = self.add(sum, part.signed(value))?;
        }
        Ok(sum)
    }

    fn part_value<G: Game>(&mut self, memo: &mut Memo<G>, game: &G) -> Result<Value> {
        // Each level of the recursion holds an option, its parts and its own frames.
        let held = 1024 + 6 * game.heap_bytes();
        self.budget.bytes += held;
        let value = self.deeper(12, |store| {
            if let Some(known) = game.shortcut(store) {
                return known;
            }
            let mut sides = [Options::new(), Options::new()];
            for player in Player::BOTH {
                let options = game.options(player);
                // A long list of moves is held for as long as the recursion below it lasts.
                store.spend(options.size_hint().0 as u64 / 64 * 512)?;
                for option in options {
                    let value = store.whole_value(memo, &option)?;
                    store.offer(&mut sides[player], player, value)?;
                }
            }
            store.reduce(sides)
        });
        self.budget.bytes -= held;
        let value = value?;
        memo.insert(game.clone(), value);
        self.budget.bytes += entry_bytes::<(G, Value)>() + game.heap_bytes();
        Ok(value)
    }
}
