//! What can be read off a canonical form: stops, birthday, and its options in a fixed order.

use super::Simple;
use super::notes::Shape;
use crate::{Dyadic, Player, Result, Store, Value};
use std::{cmp::Ordering, sync::Arc};

impl Store {
    /// The number reached when `player` starts and both play well until the game is a number.
    pub fn stop(&self, value: Value, player: Player) -> Dyadic {
        self.as_number(self.stop_value(value, player)).unwrap_or_default()
    }

    /// Whether `value` lies between every negative and every positive number. Zero does.
    pub fn is_infinitesimal(&self, value: Value) -> bool {
        Player::BOTH.iter().all(|&player| self.stop_value(value, player) == Value::ZERO)
    }

    /// Whether the canonical form is all-small. For a position, see [`Store::audit`].
    pub fn is_all_small(&mut self, value: Value) -> Result<bool> {
        Ok(self.shape(value)?.all_small)
    }

    /// The height of the canonical form's game tree.
    pub fn birthday(&mut self, value: Value) -> Result<u64> {
        Ok(self.shape(value)?.birthday)
    }

    /// `player`'s options in the canonical form, simplest first, in the same order in every store.
    ///
    /// Refuses a nimber with more than 65,535 options.
    pub fn options(&mut self, value: Value, player: Player) -> Result<Vec<Value>> {
        Ok(self.ordered(value)?[player].clone())
    }

    pub(super) fn shape(&mut self, value: Value) -> Result<Shape> {
        if let Some(simple) = self.as_simple(value) {
            let all_small = simple.number == Dyadic::ZERO;
            return Ok(Shape { birthday: simple.birthday(), all_small, top_nimber: simple.nimber | 1 });
        }
        if let Some(&shape) = self.notes.shapes.get(&value) {
            return Ok(shape);
        }
        // Only a number can lack options on one side, so the options decide all-smallness.
        let mut shape = Shape { birthday: 0, all_small: true, top_nimber: 0 };
        for index in self.spans(value)?.into_iter().flatten() {
            let option = self.deeper(2, |store| store.shape(store.arena.options[index]))?;
            shape.birthday = shape.birthday.max(option.birthday + 1);
            shape.all_small &= option.all_small;
            shape.top_nimber = shape.top_nimber.max(option.top_nimber);
        }
        self.notes.shapes.insert(value, shape);
        self.budget.bytes += 48;
        Ok(shape)
    }

    fn ordered(&mut self, value: Value) -> Result<Arc<[Vec<Value>; 2]>> {
        if let Some(sides) = self.notes.ordered.get(&value) {
            return Ok(sides.clone());
        }
        let mut sides = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            sides[player] = self.raw_options(value, player)?.to_vec();
            for &option in &sides[player] {
                if self.as_simple(option).is_none() {
                    self.shape(option)?;
                    self.deeper(8, |store| store.ordered(option))?;
                }
            }
            sides[player].sort_by(|&a, &b| self.structural_order(a, b));
        }
        self.budget.bytes += 160;
        Ok(self.notes.ordered.entry(value).or_insert(Arc::new(sides)).clone())
    }

    /// Orders values by their structure alone. Those not simple must be in `notes` already.
    fn structural_order(&self, mut a: Value, mut b: Value) -> Ordering {
        let key = |s: Simple| (-s.number, s.ups.abs(), -s.ups, s.nimber);
        loop {
            let [x, y] = match (self.as_simple(a), self.as_simple(b)) {
                (Some(a), Some(b)) => return key(a).cmp(&key(b)),
                (None, None) => [a, b].map(|value| &self.notes.ordered[&value]),
                (a, b) => return a.is_none().cmp(&b.is_none()),
            };
            let size = |value, sides: &[Vec<Value>; 2]| {
                (self.notes.shapes[&value].birthday, sides[0].len(), sides[1].len())
            };
            let order = size(a, x).cmp(&size(b, y));
            match x.iter().flatten().zip(y.iter().flatten()).find(|(a, b)| a != b) {
                Some(pair) if order.is_eq() => (a, b) = (*pair.0, *pair.1),
                _ => return order,
            }
        }
    }
}
