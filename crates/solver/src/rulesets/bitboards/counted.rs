//! Settling a Domineering position, or some of its moves, by [counts](super::counts).

use super::counts::{Lead, Rows};
use crate::{Dyadic, Player, Result, Store, Value};

/// A lead that falls short by more than this is seldom made up by one move, so the moves are not tried. The first is the
/// mover's, and the second her opponent's.
const REACH: [i32; 2] = [1, 2];

/// A board as one player sees it, and the lead that she needs on it.
pub(super) struct Side {
    /// As it stands, and after a half turn.
    rows: [Rows; 2],
    /// The least whole numbers that, with the rest of the game, she wins moving second and moving first.
    needs: [i32; 2],
}

impl Side {
    /// `rest` is from her side.
    pub fn new(store: &mut Store, rows: Rows, rest: Value) -> Result<Side> {
        let needs = if rest == Value::ZERO { [0, 1] } else { store.handicaps(rest)? };
        Ok(Side { rows: [rows, rows.turned()], needs })
    }

    /// How far she is from a sure win, with the move or without, once the squares `at` and `at + step` are covered.
    #[inline]
    fn shortfall(&self, domino: Option<[u32; 2]>, has_move: bool) -> i32 {
        let short = |turned: bool| {
            let covered = domino
                .map_or(0, |[at, step]| (1 | 1 << (step & 63)) << if turned { 126 - at - step } else { at });
            let rows = self.rows[usize::from(turned)];
            let (Lead { second, first }, [to_wait, to_move]) =
                (Rows { free: rows.free ^ covered, ..rows }.lead(), self.needs);
            if has_move { (to_wait + 1 - first).min(to_move - second) } else { to_wait - second }
        };
        match short(false) {
            1 => short(true).min(1),
            short => short,
        }
    }
}

/// As `Field::sift`. Each of the `moves` is a domino's first square, as the mover sees it and as her opponent does.
#[inline]
pub(super) fn sift(
    store: &mut Store,
    [mover, opponent]: [Side; 2],
    moves: impl Iterator<Item = [u32; 2]> + Clone,
) -> Result<Option<u128>> {
    let short = mover.shortfall(None, true);
    let mut wins = short <= 0;
    for [at, _] in moves.clone().filter(|_| short <= REACH[0]) {
        if wins {
            break;
        }
        store.spend(2)?;
        wins = mover.shortfall(Some([at, mover.rows[0].step]), false) <= 0;
    }
    if wins {
        return Ok(None);
    }
    let (short, mut losing) = (opponent.shortfall(None, false), 0);
    for (order, [_, at]) in moves.enumerate().filter(|_| short <= REACH[1]) {
        store.spend(2)?;
        losing |= u128::from(short <= 0 || opponent.shortfall(Some([at, 1]), true) <= 0) << order;
    }
    Ok(Some(losing))
}

impl Store {
    /// The least whole numbers with which Left wins `value` moving second, and moving first. No board has a lead of 1,000.
    fn handicaps(&mut self, value: Value) -> Result<[i32; 2]> {
        let whole = |stop: Dyadic| {
            let (numerator, denominator) = stop.fraction();
            numerator.div_euclid(denominator).clamp(-1000, 1000) as i32
        };
        let [right, left] = [Player::Right, Player::Left].map(|player| whole(self.stop(value, player)));
        let [low, high] = [right, left].map(|stop| self.number(Dyadic::integer(stop)));
        Ok([i32::from(!self.le(low, value)?) - right, i32::from(self.le(value, high)?) - left])
    }
}
