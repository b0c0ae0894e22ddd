//! Cooling, mean and temperature.
//!
//! Cooling by `t` taxes each move by `t`. The walls of the thermograph are the stops of the cooled
//! game as `t` rises from 0. They meet at the temperature, above which the game is its mean.

use super::heat::{Heat, Piece, Wall};
use crate::{Dyadic, Error, Player, Result, Store, Value};
use std::sync::Arc;

/// How a value's stops close in as it is cooled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thermograph {
    /// The corners of Left's and Right's walls as `(tax, stop)`, from tax 0 to where they meet.
    pub walls: [Vec<(Dyadic, Dyadic)>; 2],
    /// The value of the mast.
    pub mean: Dyadic,
    /// Where the walls meet. For a number it is minus one over the denominator.
    pub temperature: Dyadic,
}

impl Store {
    /// The exact thermograph of `value`, with its mean and temperature.
    pub fn thermograph(&mut self, value: Value) -> Result<Thermograph> {
        let heat = self.heat(value)?;
        let walls = heat.walls.each_ref().map(|wall| wall.iter().map(|p| (p.from, p.stop)).collect());
        Ok(Thermograph { walls, mean: heat.mean, temperature: heat.temperature })
    }

    pub(crate) fn mean(&mut self, value: Value) -> Result<Dyadic> {
        match self.notes.heats.get(&value) {
            Some(heat) => Ok(heat.mean),
            None => self.heat(value).map(|heat| heat.mean),
        }
    }

    /// `value` cooled by `tax`. Refuses a negative tax.
    pub fn cool(&mut self, value: Value, tax: Dyadic) -> Result<Value> {
        if tax < Dyadic::ZERO {
            return Err(Error::NegativeCooling);
        }
        let heat = self.heat(value)?;
        if tax > heat.temperature {
            return Ok(self.number(heat.mean));
        }
        if let Some(&cooled) = self.notes.cooled.get(&(value, tax)) {
            return Ok(cooled);
        }
        if tax == Dyadic::ZERO {
            return Ok(value);
        }
        let sides = self.map_options(value, |store, player, option| {
            let (cooled, paid) = (store.cool(option, tax)?, store.number(player.view(-tax)));
            store.add(cooled, paid)
        })?;
        let cooled = self.reduce(sides)?;
        self.notes.cooled.insert((value, tax), cooled);
        self.budget.bytes += 96;
        Ok(cooled)
    }

    fn heat(&mut self, value: Value) -> Result<Arc<Heat>> {
        if let Some(heat) = self.notes.heats.get(&value) {
            return Ok(heat.clone());
        }
        let [left, right] = Player::BOTH.map(|player| self.stop(value, player));
        let heat = if left == right {
            let temperature = self.as_number(value).map_or(Dyadic::ZERO, |number| -number.grain());
            let mast = vec![Piece { from: Dyadic::ZERO, stop: left, slope: 0 }];
            Heat { walls: [mast.clone(), mast], mean: left, temperature }
        } else {
            let scaffolds = [self.scaffold(value)?, negated(&self.scaffold(-value)?)];
            let temperature = meeting(&scaffolds[0], &scaffolds[1])?;
            let mast = Piece { slope: 0, ..at(&scaffolds[0], temperature)? };
            let walls = scaffolds.map(|scaffold| {
                scaffold.into_iter().filter(|p| p.from < temperature).chain([mast]).collect()
            });
            Heat { walls, mean: mast.stop, temperature }
        };
        self.budget.bytes += 512;
        Ok(self.notes.heats.entry(value).or_insert(Arc::new(heat)).clone())
    }

    /// The best that Left gets by moving: the highest right wall among her options, less the tax.
    fn scaffold(&mut self, value: Value) -> Result<Wall> {
        let mut best = Wall::new();
        for option in self.raw_options(value, Player::Left)? {
            let heat = self.deeper(40, |store| store.heat(option))?;
            let wall = &heat.walls[Player::Right];
            best = if best.is_empty() { wall.clone() } else { higher(&best, wall)? };
        }
        let taxed = |p: &Piece| Ok(Piece { stop: p.stop.plus(-p.from)?, slope: p.slope - 1, ..*p });
        best.iter().map(taxed).collect()
    }
}

fn negated(wall: &Wall) -> Wall {
    wall.iter().map(|p| Piece { stop: -p.stop, slope: -p.slope, ..*p }).collect()
}

/// The piece of `wall` that starts at `tax`.
fn at(wall: &Wall, tax: Dyadic) -> Result<Piece> {
    let piece = wall[wall.partition_point(|piece| piece.from <= tax) - 1];
    let rise = tax.plus(-piece.from)?.times(piece.slope)?;
    Ok(Piece { from: tax, stop: piece.stop.plus(rise)?, slope: piece.slope })
}

/// Both walls at each tax where either bends or their lines cross, in order.
fn corners(a: &Wall, b: &Wall) -> Result<Vec<[Piece; 2]>> {
    let mut taxes: Vec<Dyadic> = a.iter().chain(b).map(|piece| piece.from).collect();
    for tax in taxes.clone() {
        let (p, q) = (at(a, tax)?, at(b, tax)?);
        let closing = q.slope - p.slope;
        let gap = p.stop.plus(-q.stop)?.times(closing.signum())?;
        if gap > Dyadic::ZERO {
            taxes.push(tax.plus(if closing.abs() == 2 { gap.half()? } else { gap })?);
        }
    }
    taxes.sort();
    taxes.into_iter().map(|tax| Ok([at(a, tax)?, at(b, tax)?])).collect()
}

fn higher(a: &Wall, b: &Wall) -> Result<Wall> {
    let top = |[p, q]: [Piece; 2]| if (p.stop, p.slope) > (q.stop, q.slope) { p } else { q };
    let mut wall: Wall = corners(a, b)?.into_iter().map(top).collect();
    wall.dedup_by_key(|piece| piece.slope);
    Ok(wall)
}

/// The least tax at which Left's scaffold, which ends falling, meets Right's, which ends rising.
fn meeting(left: &Wall, right: &Wall) -> Result<Dyadic> {
    let met = corners(left, right)?.into_iter().find(|[p, q]| p.stop <= q.stop);
    Ok(met.map_or(Dyadic::ZERO, |[p, _]| p.from))
}
