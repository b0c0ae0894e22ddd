//! The nim-values of heaps, each the least that none of its options has.

use super::sparse::Sparse;
use crate::{ParseError, Result, Store};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What can be done to a heap.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Law {
    /// Digit k is for taking k counters, and its bits allow leaving no heap, one, or two.
    Octal(Arc<[u8]>),
    Subtraction(Arc<[usize]>),
    /// Split a heap into two that are unequal.
    Grundy,
    /// Take from one of two heaps, or equally from both.
    Wythoff,
}

#[derive(Default)]
struct Tables(FxHashMap<Law, Table>);

#[derive(Default)]
struct Table {
    values: Vec<u32>,
    /// For each value, one more than the last heap that had it among its options. No nim-sum of two values reaches its end.
    seen: Vec<u32>,
    sparse: Option<Sparse>,
}

impl Law {
    pub fn octal(source: &str) -> Result<Law, ParseError> {
        let (whole, places) = source.trim().split_once(['.', '·']).unwrap_or(("none", ""));
        let digits: Option<Vec<u8>> =
            places.chars().map(|digit| digit.to_digit(8).map(|digit| digit as u8)).collect();
        match (whole, digits) {
            ("" | "0" | "4", Some(digits)) if digits.len() <= 100 => {
                Ok(Law::Octal([vec![4 * u8::from(whole == "4")], digits].concat().into()))
            }
            _ => Err(ParseError::new(0..source.len(), "this is not the code of an octal game")
                .hint("it is `0.` or `4.` and then up to 100 digits from 0 to 7, as in \"0.77\"")),
        }
    }

    /// Each amount that can be taken from `heap`: what is then left, and how that may lie, as an octal digit.
    fn takings(&self, heap: usize) -> impl Iterator<Item = (usize, u8)> {
        let taking = move |index: usize| match self {
            Law::Octal(digits) => Some((heap.checked_sub(index)?, *digits.get(index)?)),
            Law::Subtraction(amounts) => Some((heap.checked_sub(*amounts.get(index)?)?, 3)),
            Law::Grundy | Law::Wythoff => (index == 0).then_some((heap, 4)),
        };
        (0..).map_while(taking)
    }

    /// The sizes that the smaller heap can have, when `left` counters lie as `digit` allows. 0 stands for none.
    fn smaller(&self, left: usize, digit: u8) -> std::ops::Range<usize> {
        let is_whole = digit & if left == 0 { 1 } else { 2 } != 0;
        let most =
            if digit & 4 == 0 { 0 } else { left.saturating_sub(usize::from(*self == Law::Grundy)) / 2 };
        usize::from(!is_whole)..most + 1
    }

    pub fn results(&self, heap: usize) -> Vec<[usize; 2]> {
        let each = |(left, digit)| self.smaller(left, digit).map(move |smaller| [smaller, left - smaller]);
        self.takings(heap).flat_map(each).collect()
    }

    pub fn has_move(&self, heap: usize) -> bool {
        self.takings(heap).any(|(left, digit)| !self.smaller(left, digit).is_empty())
    }
}

impl Table {
    /// Adds the value of the next heap. `splits` is room to work in.
    #[inline]
    fn grow(&mut self, store: &mut Store, law: &Law, splits: &mut Vec<[usize; 2]>) -> Result<()> {
        let Table { values, seen, sparse } = self;
        let (heap, mut tried) = (values.len(), 0);
        let stamp = heap as u32 + 1;
        seen.resize(seen.len().max(2), 0);
        splits.clear();
        for (left, digit) in law.takings(heap) {
            let smaller = law.smaller(left, digit);
            if smaller.contains(&0) {
                seen[values[left] as usize] = stamp;
            }
            splits.extend((smaller.end > 1).then_some([left, smaller.end - 1]));
            tried += 4;
        }
        if heap >= 256 && heap.is_power_of_two() && !splits.is_empty() {
            *sparse = Sparse::choose(values, seen.len() - 1);
        }
        let value = match sparse {
            Some(sparse) => {
                let (value, more) = sparse.next(values, splits, seen, stamp);
                tried += more;
                sparse.note(heap, value);
                value
            }
            None => {
                for &[left, most] in &*splits {
                    values[1..=most]
                        .iter()
                        .zip(values[left - most..left].iter().rev())
                        .for_each(|(a, b)| seen[(a ^ b) as usize] = stamp);
                    tried += most;
                }
                seen.iter().position(|&mark| mark != stamp).unwrap_or(0) as u32
            }
        };
        seen.resize(seen.len().max((value as usize + 1).next_power_of_two() + 1), 0);
        values.push(value);
        store.budget.bytes += 12;
        store.spend(1 + (tried as u64 + u64::from(value)) / 24)
    }
}

/// Runs `read` on the nim-values of the heaps up to at least `heap`.
fn with_table<T>(store: &mut Store, law: &Law, heap: usize, read: impl FnOnce(&[u32]) -> T) -> Result<T> {
    store.with_memo(|store, tables: &mut Tables| {
        let (table, mut splits) = (tables.0.entry(law.clone()).or_default(), Vec::new());
        while table.values.len() <= heap {
            table.grow(store, law, &mut splits)?;
        }
        Ok(read(&table.values))
    })
}

/// The nim-value of one heap, or of the two in Wythoff's game.
pub(super) fn nim_value(store: &mut Store, law: &Law, sizes: &[usize]) -> Result<u32> {
    let &[a, b] = sizes else { return with_table(store, law, sizes[0], |table| table[sizes[0]]) };
    // The values so far in each row, column and diagonal, as sets of bits. None passes a + b.
    let words = (a + b) / 64 + 1;
    store.spend(
        ((a + 1) as u64 * (b + 1) as u64)
            .saturating_mul(1 + words as u64 / 16)
            .saturating_add(((a + b) * words) as u64),
    )?;
    let (mut lines, mut value) = (vec![0_u64; 2 * (a + b + 2) * words], 0);
    for (row, column) in (0..=a).flat_map(|row| (0..=b).map(move |column| (row, column))) {
        let starts = [row, a + 1 + column, a + b + 2 + row + b - column].map(|line| line * words);
        let taken = |word: usize| starts.iter().fold(0, |taken, start| taken | lines[start + word]);
        let word = (0..words).find(|&word| taken(word) != !0).unwrap_or(0);
        value = 64 * word + taken(word).trailing_ones() as usize;
        starts.iter().for_each(|start| lines[start + word] |= 1 << (value % 64));
    }
    Ok(value as u32)
}

/// Each period from 1 up, with how many of the last `values` equal those one period before. This is the Z-algorithm.
fn repeats(values: &[u32]) -> impl Iterator<Item = [usize; 2]> {
    let (last, mut lengths) = (values.len() - 1, vec![0_u32]);
    // The period whose match reaches furthest back, and how far.
    let (mut best, mut reach) = (0, 0);
    (1..=last).map(move |period| {
        let mut length =
            if period < reach { (lengths[period - best] as usize).min(reach - period) } else { 0 };
        while period + length <= last && values[last - length] == values[last - period - length] {
            length += 1;
        }
        if period + length > reach {
            (best, reach) = (period, period + length);
        }
        lengths.push(length as u32);
        [period, length]
    })
}

/// Guy and Smith: if no move takes more than k, and G(n + p) = G(n) from n₀ ≥ 1 up to 2n₀ + p + k, then it always does.
pub(super) fn periodicity(store: &mut Store, law: &Law) -> Result<[usize; 2]> {
    let (most, mut last) = (if let Law::Octal(digits) = law { digits.len() - 1 } else { 0 }, 32);
    loop {
        let mut next = last + last / 4;
        let found = with_table(store, law, last, |table| {
            repeats(&table[..=last]).take(last / 2 - 1).find_map(|[period, length]| {
                let start = last + 1 - period - length;
                let needed = 2 * start.max(1) + 2 * period + most;
                // A long match is likely to go on, and then no more values are found than prove it.
                next = if length > 1000 { next.min(needed) } else { next };
                (needed <= last).then_some([start, period])
            })
        })?;
        store.spend(last as u64 / 16)?;
        if let Some(found) = found {
            return Ok(found);
        }
        last = next.max(last + 1);
    }
}
