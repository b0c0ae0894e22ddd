//! A [floor](crate::search::Terms) under a Domineering board, from strips two squares thick.
//!
//! The board is read in lines along the opponent's dominoes, so that cutting between lines costs him
//! nothing. What is left of each line either stands alone, or is joined to the runs that it touches in
//! the next. The player gives up every other move.

use super::counts::keys;
use crate::{
    Cell, Dyadic, Part, Result, Store, Value,
    evaluate::Game,
    rulesets::{
        domineering::{Domineering, LONGEST_STRIP},
        grid::Grid,
    },
    search::{HOPELESS, Terms, UNIT},
};
use rustc_hash::FxHashMap;

/// Lines up to this long index a plain array.
const SHORT: u32 = 9;

/// A line and the runs that it touches, and what that leaves of the next line.
#[derive(Clone, Copy)]
struct Strip {
    value: Value,
    mean: i32,
    /// Whether the value is an integer, and so equals the mean.
    is_whole: bool,
    left: u64,
    /// How many of the opponent's dominoes fit in all of the next line, and in what is left of it.
    room: [u8; 2],
}

/// A way to cut a board, in one word so that the greater has the greater mean. Below the mean is a bit
/// for each line that is joined to the one before.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cut(i64);

impl Cut {
    /// The most lines in a board.
    const LINES: usize = 36;

    pub fn mean(self) -> i32 {
        (self.0 >> Cut::LINES) as i32
    }

    fn plus(self, mean: i32) -> Cut {
        Cut(self.0 + (i64::from(mean) << Cut::LINES))
    }
}

/// The best cuts of the lines read so far: with all of the last `line` left, and with only `left` of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Cutting {
    read: usize,
    whole: Cut,
    line: u64,
    partial: Cut,
    left: u64,
    /// The better of the two, if that line is joined to no other.
    pub closed: Cut,
}

#[derive(Default)]
pub(crate) struct Strips {
    /// One more than a place in `found`, or 0.
    short: Vec<u32>,
    long: FxHashMap<[u64; 2], u32>,
    found: Vec<Strip>,
}

impl Strips {
    /// Goes on to the line `next`, which like the others has at most `length` squares.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        store: &mut Store,
        from: Cutting,
        next: u64,
        length: u32,
    ) -> Result<Cutting> {
        let a = self.get(store, from.line, next, length)?;
        let b = self.get(store, from.left, next, length)?;
        let (by_whole, by_partial) = (from.whole.plus(a.mean), from.partial.plus(b.mean));
        let (left, room) =
            std::hint::select_unpredictable(by_whole > by_partial, (a.left, a.room), (b.left, b.room));
        let (whole, partial) =
            (from.closed, Cut(by_whole.max(by_partial).0 | 1 << from.read.min(Cut::LINES - 1)));
        let closed = whole.plus(-UNIT * i32::from(room[0])).max(partial.plus(-UNIT * i32::from(room[1])));
        Ok(Cutting { read: from.read + 1, whole, line: next, partial, left, closed })
    }

    /// A good cut for the player whose dominoes cross `lines`, the first of which have been read.
    #[inline]
    pub(super) fn cut(
        &mut self,
        store: &mut Store,
        mut from: Cutting,
        (lines, length): (&[u64], u32),
    ) -> Result<Cut> {
        if lines.len() > Cut::LINES {
            return Ok(Cut(0).plus(HOPELESS));
        }
        for &next in &lines[from.read..] {
            from = self.read(store, from, next, length)?;
        }
        Ok(from.closed)
    }

    /// The values of the pieces into which `cut` cuts `lines`, and last that of `rest`.
    #[inline]
    pub(super) fn terms(
        &mut self,
        store: &mut Store,
        (lines, length): (&[u64], u32),
        cut: Cut,
        rest: Value,
    ) -> Result<Terms> {
        let (mut terms, mut lost, mut left) = (Terms::new(), 0, 0);
        for (index, &next) in lines.iter().enumerate() {
            if cut.0 >> index & 1 == 1 {
                let strip = self.get(store, left, next, length)?;
                match strip.is_whole {
                    true => lost -= strip.mean / UNIT,
                    false => terms.push(strip.value),
                }
                left = strip.left;
            } else {
                lost += dominoes(std::mem::replace(&mut left, next));
            }
        }
        let lost = store.number(Dyadic::integer(-lost - dominoes(left)));
        terms.push(store.add(rest, lost)?);
        Ok(terms)
    }

    #[inline(always)]
    fn get(&mut self, store: &mut Store, line: u64, next: u64, length: u32) -> Result<Strip> {
        let place = match length <= SHORT {
            true => self.short.get((line << SHORT | next) as usize),
            false => self.long.get(&[line, next]),
        };
        match place.and_then(|&place| self.found.get((place as usize).wrapping_sub(1))) {
            Some(&strip) => Ok(strip),
            None => self.find(store, line, next, length),
        }
    }

    #[cold]
    fn find(&mut self, store: &mut Store, line: u64, next: u64, length: u32) -> Result<Strip> {
        let mut used = next & line;
        for _ in 0..length {
            used = (used | used << 1 | used >> 1) & next;
        }
        let cell = |word: u64, at: u32| if word >> at & 1 == 1 { Cell::Empty } else { Cell::Blocked };
        let cells =
            [line, used].into_iter().flat_map(|word| (0..length).map(move |at| cell(word, at))).collect();
        let (left, room) = (next ^ used, [next, next ^ used].map(|line| dominoes(line) as u8));
        let mut strip = Strip { value: Value::ZERO, mean: HOPELESS, is_whole: false, left, room };
        let mut parts = Vec::<Part<Domineering>>::new();
        Domineering(Grid { width: length as usize, cells }).parts(|part| parts.push(part));
        if parts.iter().all(|part| part.game.0.cells.len() <= LONGEST_STRIP) {
            for part in parts {
                let value = part.signed(store.evaluate(&part.game)?);
                strip.value = store.add(strip.value, value)?;
            }
            strip.mean = store.rough_mean(strip.value)?;
            strip.is_whole = store.as_number(strip.value).is_some_and(Dyadic::is_integer);
        }
        self.found.push(strip);
        store.budget.bytes += 96;
        if length > SHORT {
            self.long.insert([line, next], self.found.len() as u32);
        } else {
            if self.short.is_empty() {
                self.short = vec![0; 1 << (2 * SHORT)];
                store.budget.bytes += 4 << (2 * SHORT);
            }
            self.short[(line << SHORT | next) as usize] = self.found.len() as u32;
        }
        Ok(strip)
    }
}

/// How many dominoes fit along a line: half of each run, rounded down.
#[inline]
fn dominoes(line: u64) -> i32 {
    keys(line.into()).count_ones() as i32
}
