//! A whole number under a Domineering board, from counting the moves that one player is sure of.
//!
//! The method is Bullock's (2002), with the opponent's moves counted in another way. The player's dominoes cross the
//! rows and his lie along them, so each of his covers one *key*: the second, fourth, … square of a run. He has no more
//! moves than there are keys that she does not take from him.
//!
//! She marks out areas, of which no move of his can touch two. Each is worth the moves that she makes there and the
//! keys that he loses. She takes the best that is left at each turn, and so gets at least every second one. Besides those
//! she has her safe dominoes, which he cannot touch.

/// The free squares in rows, with a blank after each row and in the top bit.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub free: u128,
    /// The step from one row to the next.
    pub step: u32,
}

/// The moves that the player can spare and still win: moving second, and moving first with one more.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub second: i32,
    pub first: i32,
}

/// The first squares of as many of the dominoes at `places` as fit at once.
#[inline(always)]
pub(super) fn disjoint(mut places: u128, step: u32) -> u128 {
    let mut taken = 0;
    while places != 0 {
        let first = places & !(places << step);
        (taken, places) = (taken | first, places & !(first | first << step));
    }
    taken
}

/// The second, fourth, … square of each run.
#[inline(always)]
pub(super) fn keys(free: u128) -> u128 {
    const EVEN: u128 = u128::MAX / 3;
    let from_even = free & !(free + (free & !(free << 1) & EVEN));
    from_even & !EVEN | (free ^ from_even) & EVEN
}

#[inline(always)]
fn widened(squares: u128) -> u128 {
    squares | squares << 1 | squares >> 1
}

#[inline(always)]
fn count(squares: u128) -> i32 {
    squares.count_ones() as i32
}

impl Rows {
    /// The same board after a half turn, in which the runs are counted from their other ends.
    #[inline]
    pub fn turned(self) -> Rows {
        Rows { free: self.free.reverse_bits() >> 1, ..self }
    }

    #[inline]
    pub fn lead(self) -> Lead {
        // The mask tells the compiler that the step is small.
        let (free, step) = (self.free, self.step & 63);
        let (behind, ahead) = (free << 1, free >> 1);
        let alone = free & !behind & !ahead;
        let safe = disjoint(alone & alone >> step, step);

        // Worth 4: four squares against a wall. Her domino takes two keys, and makes a safe one beside it.
        let walls = !(behind | behind >> step) | !(ahead | ahead >> step) >> 1;
        let pairs = free & ahead;
        let (mut places, mut blocks) = (pairs & pairs >> step & walls, 0);
        while places != 0 {
            let top = (places & places.wrapping_neg()) * 3;
            blocks |= top | top << step;
            let near = widened(blocks) & free;
            let near = near | near >> step;
            places &= !(near | near >> 1);
        }
        let rest = free & !(safe | safe << step | blocks);
        let (keys, mut open) = (keys(rest), rest & !widened(blocks));

        // Worth 3: a domino on two keys. No two keys are side by side.
        let doubles = disjoint(open & keys & (open & keys) >> step, step);
        open &= !widened(doubles | doubles << step);

        // Worth 2: one on one key. Worth 1: a key that a safe domino can be moved onto, or a domino on no key.
        let singles = mark(&mut open, keys | keys >> step, step);
        let above = open & keys & safe >> step;
        let spare = above | open & keys & (safe & !(above << step)) << step << step;
        open &= !widened(spare);
        let plain = mark(&mut open, u128::MAX, step);

        // An area that is worth n counts once among those worth at least 1, 2, … and n.
        let fours = count(blocks) / 4;
        let threes = fours + count(doubles);
        let twos = threes + singles;
        let ones = twos + count(spare) + plain;
        let sure = count(safe) - count(keys) - 2 * fours;
        let second = fours / 2 + threes / 2 + twos / 2 + ones / 2;
        Lead { second: sure + second, first: sure + fours + threes + twos + ones - second }
    }
}

/// Takes from `open` dominoes that start at the `wanted` squares and are not side by side, and counts them.
#[inline(always)]
fn mark(open: &mut u128, wanted: u128, step: u32) -> i32 {
    let mut marked = 0;
    loop {
        let places = *open & *open >> step & wanted;
        if places == 0 {
            return marked;
        }
        let top = places & places.wrapping_neg();
        (*open, marked) = (*open & !widened(top | top << step), marked + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dyadic, Position, Store};

    /// Holds the lead on the board whose squares are the bits of `code` to its value, and says whether it is the best one.
    fn is_sharp(store: &mut Store, [height, width]: [u32; 2], code: u64) -> bool {
        let is_free = |row: u32, column: u32| code >> (row * width + column) & 1 == 1;
        let line =
            |row| String::from_iter((0..width).map(|column| if is_free(row, column) { '.' } else { '#' }));
        let text = Vec::from_iter((0..height).map(line)).join("|");
        let value = store.value(&Position::parse("domineering", &text).unwrap()).unwrap();
        let squares = (0..height * width).filter(|at| is_free(at / width, at % width));
        let rows = Rows { free: squares.map(|at| 1 << (at + at / width)).sum(), step: width + 1 };
        let leads = [rows, rows.turned()].map(|rows| {
            let Lead { second, first } = rows.lead();
            let [low, high, next] =
                [second, first - 1, second + 1].map(|lead| store.number(Dyadic::integer(lead)));
            assert!(store.le(low, value).unwrap() && !store.le(value, high).unwrap(), "{text}");
            !store.le(next, value).unwrap()
        });
        leads.contains(&true)
    }

    #[test]
    fn a_lead_is_never_more_than_the_value_allows_and_is_mostly_all_of_it() {
        let store = &mut Store::default();
        let sharp = (0..1 << 16).filter(|&code| is_sharp(store, [4, 4], code)).count();
        assert!(sharp > 1 << 15, "{sharp}");
        let mut seed = 1_u64;
        let mut random = || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            seed >> 24
        };
        for sides in [[5, 6], [7, 4], [3, 9]].repeat(500) {
            is_sharp(store, sides, random() | random() & random());
        }
    }
}
