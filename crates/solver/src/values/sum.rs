//! The disjunctive sum: `G + H = {G^L + H, G + H^L | G^R + H, G + H^R}`.

use super::{Options, entry_bytes};
use crate::{Player, Result, Store, Value};

impl Store {
    /// The value of `a + b`.
    #[inline]
    pub fn add(&mut self, a: Value, b: Value) -> Result<Value> {
        match (a, b) {
            (Value::ZERO, other) | (other, Value::ZERO) => Ok(other),
            _ if a == -b => Ok(Value::ZERO),
            _ => self.add_memoised(a, b),
        }
    }

    fn add_memoised(&mut self, a: Value, b: Value) -> Result<Value> {
        let (a, b) = if a.0 < b.0 { (a, b) } else { (b, a) };
        // `a + b` and `-a - b` share an entry.
        let side = if ((-a).0, (-b).0) < (a.0, b.0) { Player::Right } else { Player::Left };
        let key = (side.view(a), side.view(b));
        if let Some(&sum) = self.sums.get(&key) {
            return Ok(side.view(sum));
        }
        let sum = match (self.as_simple(a), self.as_simple(b)) {
            (Some(a), Some(b)) => self.simple(a.plus(b)?),
            _ => self.deeper(12, |store| store.add_by_options(a, b))?,
        };
        self.sums.insert(key, side.view(sum));
        self.budget.bytes += entry_bytes::<[Value; 3]>();
        Ok(sum)
    }

    /// A number lists no options, which makes this the Number Translation Theorem for them.
    fn add_by_options(&mut self, a: Value, b: Value) -> Result<Value> {
        let mut sides = [Options::new(), Options::new()];
        for (moved, other) in [(a, b), (b, a)] {
            for (player, span) in Player::BOTH.into_iter().zip(self.spans(moved)?) {
                self.spend(span.len() as u64)?;
                for index in span {
                    let option = self.add(self.arena.options[index], other)?;
                    self.offer(&mut sides[player], player, option)?;
                }
            }
        }
        self.reduce(sides)
    }

    /// The sum of `count` copies of `value`, or of its negative if `count` is negative.
    pub fn times(&mut self, count: i64, value: Value) -> Result<Value> {
        if count == 0 {
            return Ok(Value::ZERO);
        }
        let half = self.times(count / 2, value)?;
        let even = self.add(half, half)?;
        match count % 2 {
            0 => Ok(even),
            1 => self.add(even, value),
            _ => self.add(even, -value),
        }
    }

    /// The value whose options are `map` of `value`'s, which must not be a number.
    pub(super) fn map_options(
        &mut self,
        value: Value,
        mut map: impl FnMut(&mut Store, Player, Value) -> Result<Value>,
    ) -> Result<[Options; 2]> {
        let mut sides = [Options::new(), Options::new()];
        for player in Player::BOTH {
            for option in self.raw_options(value, player)? {
                let mapped = self.deeper(2, |store| map(store, player, option))?;
                self.offer(&mut sides[player], player, mapped)?;
            }
        }
        Ok(sides)
    }
}
