//! Whether play under some rules must end.

use super::{
    pattern::{Kind, Pattern},
    ruled::Ruled,
};
use crate::{Move, Player, Result, Ruleset, Store};
use rustc_hash::FxHashMap;

/// A line of play that comes back to a position that it has been through.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loop {
    /// The moves that reach that position, each with its player.
    pub lead: Vec<(Player, String)>,
    /// The moves that bring it back.
    pub round: Vec<(Player, String)>,
}

/// A sum over the squares that hold some kinds: of 1, or of their rows or their columns, with a sign.
type Measure = (u8, Option<usize>, isize);

/// The most that a match of `pattern` can add to `measure`; `None` if that depends on where it is.
fn gain(pattern: &Pattern, (kinds, axis, sign): Measure) -> Option<isize> {
    let weight = |kind: Kind| isize::from(kinds >> kind & 1);
    let (mut most, mut count) = (0, 0);
    for (along, square) in (0..).zip(&pattern.squares) {
        let place = sign * axis.map_or(1, |axis| along * pattern.step[axis]);
        match *square {
            [Some(before), Some(after)] => {
                (most, count) =
                    (most + place * (weight(after) - weight(before)), count + weight(after) - weight(before))
            }
            [None, Some(_)] if axis.is_some() => return None,
            [None, Some(after)] => {
                most += (0..4).map(|before| place * (weight(after) - weight(before))).max()?
            }
            _ => {}
        }
    }
    (axis.is_none() || count == 0).then_some(most)
}

/// Rules that lower a measure which no rule raises can be used only so often, so they can be set
/// aside. If that leaves none, play ends on every board.
pub(super) fn always_ends(patterns: &[Vec<Pattern>; 2]) -> bool {
    let mut left: Vec<&Pattern> = patterns.iter().flatten().collect();
    let measures = (1..15).flat_map(|kinds| {
        [None, Some(0), Some(1)].into_iter().flat_map(move |axis| [(kinds, axis, 1), (kinds, axis, -1)])
    });
    loop {
        let before = left.len();
        for measure in measures.clone() {
            if left.iter().all(|pattern| gain(pattern, measure).is_some_and(|gain| gain <= 0)) {
                left.retain(|pattern| gain(pattern, measure) == Some(0));
            }
        }
        if left.len() == before {
            return left.is_empty();
        }
    }
}

/// Walks every position that play can reach from `start`, with the players moving in any order.
pub(super) fn find(store: &mut Store, start: &Ruled) -> Result<Option<Loop>> {
    let moves = |board: &Ruled| [board.moves(Player::Right), board.moves(Player::Left)].concat();
    // Each position's place on the path, while it is on it.
    let mut seen: FxHashMap<Ruled, Option<usize>> = FxHashMap::from_iter([(start.clone(), Some(0))]);
    let mut path: Vec<(Ruled, Vec<Move>, Option<Move>)> = vec![(start.clone(), moves(start), None)];
    while let Some((board, untried, last)) = path.last_mut() {
        let Some(chosen) = untried.pop() else {
            seen.insert(board.clone(), None);
            path.pop();
            continue;
        };
        let after = board.play(chosen);
        *last = Some(chosen);
        store.spend(4)?;
        match seen.get(&after) {
            Some(&Some(place)) => {
                let name = |(board, _, chosen): &(Ruled, _, Option<Move>)| {
                    Some((chosen.as_ref()?.player, board.move_names(&[(*chosen)?])?.pop()?))
                };
                let [lead, round] = [&path[..place], &path[place..]]
                    .map(|steps| steps.iter().take(100).filter_map(name).collect());
                return Ok(Some(Loop { lead, round }));
            }
            Some(None) => {}
            None => {
                // This pays for the memory too.
                store.spend(30 + after.size() as u64)?;
                seen.insert(after.clone(), Some(path.len()));
                path.push((after.clone(), moves(&after), None));
            }
        }
    }
    Ok(None)
}
