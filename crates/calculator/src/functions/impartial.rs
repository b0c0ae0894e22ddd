//! Nim arithmetic, periods, and misère play.

use super::{moves::sorted_names, values::nim_value};
use crate::{
    call::{Builtin, Call},
    fault::{Fault, Result},
    object::{Object, bounded},
    solver::Solver,
};
use std::collections::BTreeSet;
use upstar_solver::{Dyadic, Outcome, Player, Position};

pub(super) const ALL: &[Builtin] = &[
    ("mex(list, …)", |c, call| {
        let present: BTreeSet<u64> = naturals(c, call.spread())?.into_iter().collect();
        Ok(Object::count(present.iter().zip(0..).take_while(|&(&value, least)| value == least).count()))
    }),
    ("nim_sum(list, …)", |c, call| {
        naturals(c, call.spread()).and_then(|terms| like(c, call, terms.into_iter().fold(0, |a, b| a ^ b)))
    }),
    ("nim_product(list, …)", |c, call| {
        c.store.spend(200 * call.spread().len() as u64)?;
        naturals(c, call.spread())
            .and_then(|factors| like(c, call, factors.into_iter().fold(1, |a, b| nim_product(a, b, 32))))
    }),
    ("periodicity(code)", |c, call| {
        Object::list(call.get(0, |code| c.periodicity(code))?.map(Object::count))
    }),
    ("misere_outcome(position)", |c, call| {
        let position = call.get(0, misere_position)?;
        let left = c.store.misere_wins_first(position, Player::Left)?;
        Ok(Object::Outcome(Outcome::from_first_wins([
            left,
            c.store.misere_wins_first(position, Player::Right)?,
        ])))
    }),
    ("misere_wins_first(position, player)", |c, call| {
        Ok(Object::Truth(
            c.store.misere_wins_first(call.get(0, misere_position)?, call.get(1, Object::player)?)?,
        ))
    }),
    ("misere_winning_moves(position, player)", |c, call| {
        let (position, player, mut winning) =
            (call.get(0, misere_position)?, call.get(1, Object::player)?, Vec::new());
        for step in c.steps(position, player)? {
            winning.extend((!c.store.misere_wins_first(&position.play(step), !player)?).then_some(step));
        }
        sorted_names(position, &winning)
    }),
];

fn misere_position(game: &Object) -> Result<&Position> {
    match game {
        Object::Game(_) | Object::Number(_) => Err(Fault::undefined(
            "misère play is of positions, and this is a value",
        )
        .hint("games with one value can differ in misère play, so give the board, as in `nim(2)` for ∗2")),
        _ => game.position(),
    }
}

/// Each item as a count, or as the nim-value of a nimber.
fn naturals(solver: &mut Solver, items: &[Object]) -> Result<Vec<u64>> {
    solver.make_room(items.len(), 0)?;
    let natural = |item: &Object| {
        if let Object::Number(_) = item { solver.natural(item) } else { nim_value(solver, item) }
    };
    items.iter().map(natural).map(|count| Ok(count? as u64)).collect()
}

/// `count` as a number, or as a nimber if some of the arguments were games.
fn like(solver: &mut Solver, call: &Call, count: u64) -> Result<Object> {
    match call.spread().iter().all(|item| matches!(item, Object::Number(_))) {
        true => bounded(Some(i128::from(count).into())).map(Object::Number),
        false => Ok(solver.store.number_up_star(Dyadic::ZERO, 0, count)?.into()),
    }
}

/// Conway's product of numbers below 2^(2·`half`), where X = 2^`half` has X ⊗ X = X ⊕ X/2.
fn nim_product(a: u64, b: u64, half: u32) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let [[a_high, a_low], [b_high, b_low]] = [a, b].map(|n| [n >> half, n & ((1 << half) - 1)]);
    let times = |a, b| nim_product(a, b, half / 2);
    let low = times(a_low, b_low);
    (times(a_high ^ a_low, b_high ^ b_low) ^ low) << half
        ^ low
        ^ times(times(a_high, b_high), 1 << (half - 1))
}
