//! Misère play, in which whoever cannot move wins.
//!
//! Games that are equal in normal play need not be alike here, so no part is ever replaced by its
//! value. A board is split only where its ruleset says that the parts have the very same moves.

use crate::{Part, Player, Position, Result, Store, board::Board, values::entry_bytes};
use rustc_hash::FxHashMap;

/// Boards in the order of their hashes, and who is to move.
type Turn = (Vec<Part<Board>>, Player);

#[derive(Default)]
struct Known(FxHashMap<Turn, bool>);

fn add(parts: &mut Vec<Part<Board>>, term: Part<Board>) {
    let split = if term.game.splits_exactly() { term.game.split() } else { vec![Part::plain(term.game)] };
    for Part { game, negated } in split {
        if Player::BOTH.into_iter().any(|player| !game.moves(player).is_empty()) {
            let (part, order) = (Part { game, negated: negated != term.negated }, |part: &Part<Board>| {
                (part.game.digest(), part.negated)
            });
            parts.insert(parts.partition_point(|other| order(other) < order(&part)), part);
        }
    }
}

impl Store {
    /// Whether `player` wins `position` moving first, if whoever cannot move wins.
    pub fn misere_wins_first(&mut self, position: &Position, player: Player) -> Result<bool> {
        let mut parts = Vec::new();
        self.spend((position.size() * (1 + position.size() / 1000)) as u64)?;
        position.terms.iter().for_each(|term| add(&mut parts, term.clone()));
        self.with_memo(|store, known| store.misere_search(known, (parts, player)))
    }

    fn misere_search(&mut self, known: &mut Known, turn: Turn) -> Result<bool> {
        if let Some(&wins) = known.0.get(&turn) {
            return Ok(wins);
        }
        let ((parts, player), mut is_stuck) = (&turn, true);
        let size: usize = parts.iter().map(|part| 24 + part.game.size()).sum();
        let wins = self.deeper(12, |store| {
            for (index, moved) in
                parts.iter().enumerate().filter(|&(index, part)| index == 0 || parts[index - 1] != *part)
            {
                let moves = moved.game.moves(player.swapped(moved.negated));
                store.spend(moves.len() as u64)?;
                for chosen in moves {
                    store.spend(16 + size as u64 / 2)?;
                    let mut after = [&parts[..index], &parts[index + 1..]].concat();
                    add(&mut after, Part { game: moved.game.play(chosen), negated: moved.negated });
                    is_stuck = false;
                    if !store.misere_search(known, (after, !*player))? {
                        return Ok(true);
                    }
                }
            }
            Ok::<_, crate::Error>(is_stuck)
        })?;
        self.budget.bytes += entry_bytes::<(Turn, bool)>() + 160 + 2 * size;
        known.0.insert(turn, wins);
        Ok(wins)
    }
}
