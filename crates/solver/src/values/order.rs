//! The partial order on values.

use crate::{Player, Result, Store, Value};

impl Store {
    /// Whether `a ≤ b`.
    #[inline]
    pub(crate) fn le(&mut self, a: Value, b: Value) -> Result<bool> {
        match self.profile(a).le(self.profile(b)) {
            Some(answer) => Ok(answer),
            None if a == b => Ok(true),
            None => self.le_by_options(a, b),
        }
    }

    /// Whether `player` likes `b` at least as much as `a`.
    #[inline]
    pub(super) fn le_for(&mut self, player: Player, a: Value, b: Value) -> Result<bool> {
        if player == Player::Left { self.le(a, b) } else { self.le(b, a) }
    }

    fn le_by_options(&mut self, a: Value, b: Value) -> Result<bool> {
        let pair = |a: Value, b: Value| u64::from(a.0) << 33 | u64::from(b.0) << 1;
        let key = pair(a, b).min(pair(-b, -a));
        let cached = *self.order.slot(key);
        if cached & !1 == key {
            return Ok(cached & 1 == 1);
        }
        let answer = match (self.as_simple(a), self.as_simple(b)) {
            (Some(a), Some(b)) => a.le(b),
            _ => self.deeper(3, |store| store.le_by_definition(a, b))?,
        };
        *self.order.slot(key) = key | u64::from(answer);
        Ok(answer)
    }

    #[inline]
    fn le_by_definition(&mut self, a: Value, b: Value) -> Result<bool> {
        let ([left, _], [_, right]) = (self.spans(a)?, self.spans(b)?);
        self.spend((left.len() + right.len()) as u64 / 8)?;
        // One counter-example settles it, so look for one that the profiles show before recursing.
        let (options, low, high) = (&self.arena.options, self.profile(a), self.profile(b));
        let shown = |x: Value, y: Value, answer| x == y || answer == Some(true);
        if options[left.clone()].iter().any(|&o| shown(b, o, high.le(self.profile(o))))
            || options[right.clone()].iter().any(|&o| shown(o, a, self.profile(o).le(low)))
        {
            return Ok(false);
        }
        for index in left {
            if self.le(b, self.arena.options[index])? {
                return Ok(false);
            }
        }
        for index in right {
            if self.le(self.arena.options[index], a)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `player` wins `value` moving first.
    pub(crate) fn value_wins_first(&self, value: Value, player: Player) -> bool {
        self.profile(value).wins_first(player)
    }

    /// A guess at Left's advantage in `value`, in eighths of an up.
    pub(crate) fn lead(&self, value: Value) -> i32 {
        self.profile(value).lead()
    }
}
