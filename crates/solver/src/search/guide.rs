//! Move ordering that learns as it searches.
//!
//! The guide gives each local pattern a weight, and estimates from their sum how likely the player
//! to move is to win. Every solved node corrects the weights (logistic regression, one sample at a
//! time), so a long search soon tries a winning move first, with no table prepared beforehand.
//! It uses only IEEE arithmetic, so a search on one thread takes the same course on every machine.

use super::feature::FEATURES;
use super::{Field, Node};
use crate::{Result, Store};

/// After the patterns come weights for the lead of the small parts, and for having the move.
const LEADS: usize = 256;
const SIZES: usize = 128;

// These were tuned together on checkerboards from 5×5 to 3×9.
/// Log-odds for a spare move in the field, and for an eighth of an up in the small parts.
const PER_MOVE: f32 = 0.3;
const PER_LEAD: f32 = 0.15;
/// What one more stone to search costs, in the same units.
const PER_SIZE: f32 = 0.6;
/// Learning rates: from every solved node, and from a first choice that failed.
const RATE: f32 = 0.0005;
const CORRECTION: f32 = 0.003;

#[derive(Clone)]
pub(super) struct Guide(Vec<f32>);

impl Default for Guide {
    fn default() -> Guide {
        Guide(vec![0.0; FEATURES + LEADS + SIZES])
    }
}

impl Guide {
    /// Log-odds that the player to move wins, and the size of the field.
    #[inline]
    fn estimate<F: Field>(&self, store: &Store, node: &Node<F>) -> (f32, u32) {
        let mut sum = node.field.lead() * PER_MOVE;
        let size = node.field.features(|(pattern, side)| sum += side.view(self.0[pattern % FEATURES]));
        let lead = node.player.view(store.lead(node.rest));
        let [by_lead, by_size] = extras(lead, size).map(|index| self.0[index]);
        (node.player.view(sum) + lead as f32 * PER_LEAD + by_lead + by_size, size)
    }

    /// How unpromising a move to `node` is: likely wins come first, and small ones before large.
    #[inline]
    pub fn rank<F: Field>(&self, store: &mut Store, node: &Node<F>) -> Result<f32> {
        if F::IS_HOT {
            let mover = !node.player;
            return Ok(-(node.field.promise(store, mover)? + store.rough_mean(mover.view(node.rest))?) as f32);
        }
        let (odds, size) = self.estimate(store, node);
        Ok(odds + size as f32 * PER_SIZE)
    }

    pub fn learn<F: Field>(&mut self, store: &Store, node: &Node<F>, wins: bool) {
        if F::IS_HOT {
            return;
        }
        let odds = self.estimate(store, node).0;
        let expected = odds / (4.0 + odds * odds).sqrt();
        self.nudge(store, node, (if wins { 1.0 } else { -1.0 } - expected) * RATE);
    }

    /// Notes that the move to `winning` should have been tried before the move to `tried`.
    pub fn prefer<F: Field>(&mut self, store: &Store, winning: &Node<F>, tried: &Node<F>) {
        if !F::IS_HOT {
            self.nudge(store, tried, CORRECTION);
            self.nudge(store, winning, -CORRECTION);
        }
    }

    fn nudge<F: Field>(&mut self, store: &Store, node: &Node<F>, step: f32) {
        let for_left = node.player.view(step);
        let size = node.field.features(|(pattern, side)| self.0[pattern % FEATURES] += side.view(for_left));
        for index in extras(node.player.view(store.lead(node.rest)), size) {
            self.0[index] += step;
        }
    }
}

fn extras(lead: i32, size: u32) -> [usize; 2] {
    let lead = (lead + LEADS as i32 / 2).clamp(0, LEADS as i32 - 1) as usize;
    [FEATURES + lead, FEATURES + LEADS + size as usize % SIZES]
}
