//! Functions of a position's moves.

use crate::{
    call::{Builtin, Call, move_names},
    fault::{Fault, Result},
    object::Object,
    solver::Solver,
};
use rustc_hash::FxHashSet;
use std::cmp::Ordering;
use upstar_solver::{Picture, Player, Position, Step};

pub(super) const ALL: &[Builtin] = &[
    ("play(position, moves[, player])", |c, call| {
        let mut position = call.get(0, Object::position)?.clone();
        let player = call.optional(2, Object::player)?;
        for (name, owner) in call.get(1, move_names)? {
            let step = call.get(1, |_| c.step(&position, &name, player.or(owner).unwrap_or(Player::Left)))?;
            if let Some(player) = player.filter(|&player| player != step.player) {
                return Err(Fault::undefined(format!("`{name}` is not one of {player}'s moves")));
            }
            position = position.play_and_keep(step);
        }
        Ok(Object::Position(position))
    }),
    ("moves(position, player)", |c, call| {
        let (position, player) = (call.get(0, Object::position)?, call.get(1, Object::player)?);
        let steps = c.steps(position, player)?;
        sorted_names(position, &steps)
    }),
    ("winning_moves(position, player)", |c, call| {
        let (position, player) = (call.get(0, Object::position)?, call.get(1, Object::player)?);
        let mut winning = Vec::new();
        for step in c.steps(position, player)? {
            winning.extend((!c.wins_first(&(&position.play(step)).into(), !player)?).then_some(step));
        }
        sorted_names(position, &winning)
    }),
    ("after(game, player[, count])", |c, call| {
        if let [game @ (Object::Game(_) | Object::Number(_)), player] = &call.objects[..] {
            let form = c.form(game)?;
            return Object::list(
                c.store.form_options(&form, player.player()?)?.into_iter().map(Object::Game),
            );
        }
        let (mut level, player) =
            (vec![call.get(0, Object::position)?.clone()], call.get(1, Object::player)?);
        for _ in 0..call.optional(2, |count| c.natural(count))?.unwrap_or(1) {
            let (mut seen, mut next) = (FxHashSet::default(), Vec::new());
            for position in &level {
                next.extend(
                    c.steps(position, player)?
                        .into_iter()
                        .map(|s| position.play(s))
                        .filter(|p| seen.insert(p.clone())),
                );
            }
            level = next;
            if level.is_empty() {
                break;
            }
        }
        Object::list(level.into_iter().map(Object::Position))
    }),
    ("best_moves(position, player)", best_moves),
    ("movers(position, move)", |c, call| {
        let (position, name) = (call.get(0, Object::position)?, call.get(1, Object::text)?);
        let mut players = Vec::new();
        for player in Player::BOTH {
            players.extend(
                c.find_step(position, name, player)?
                    .filter(|step| step.player == player)
                    .map(|_| Object::Player(player)),
            );
        }
        Object::list(players)
    }),
    // Who can make a move, with `player` taken if both can or neither can.
    ("mover(position, move, player)", |c, call| {
        let (name, player) = (call.get(1, Object::text)?, call.get(2, Object::player)?);
        let step = c.find_step(call.get(0, Object::position)?, name, player)?;
        Ok(Object::Player(step.map_or(player, |step| step.player)))
    }),
    ("move_name(position, move)", |c, call| {
        let (position, name) = (call.get(0, Object::position)?, call.get(1, Object::text)?);
        let step = c.find_step(position, name, Player::Left)?;
        Ok(step.map_or(name.to_string(), |step| position.names(&[step]).remove(0)).into())
    }),
    ("touches(position, move)", |c, call| {
        let (position, step) = named_step(c, call)?;
        let picture = position.pictures().swap_remove(step.board).game;
        let mut spots = step.spots.to_vec();
        // One move can take from two heaps, and its name has each.
        if let Picture::Heaps(heaps) = &picture {
            let name = position.names(&[step]).remove(0);
            let named = name.split('-').next().unwrap_or_default().split('h').skip(1);
            spots = named
                .filter_map(|heap| Some(heap.parse::<usize>().ok()? - 1))
                .filter(|&heap| heap < heaps.len())
                .collect();
        }
        spots.dedup();
        Object::list(
            spots
                .into_iter()
                .map(|spot| super::descriptions::spot_name(position, step.board, &picture, spot)),
        )
    }),
    ("played_in(position, move, part)", |c, call| {
        let ((position, step), part) = (named_step(c, call)?, call.get(2, Object::position)?);
        let has_step = |component: &upstar_solver::Component| {
            component.board == step.board
                && (component.spots.is_empty() || component.spots.contains(&step.spots[0]))
        };
        let components = c.store.components(position)?;
        Ok(Object::Truth(
            position.boards()[step.board] == *part
                || components.iter().any(|own| has_step(own) && own.position == *part),
        ))
    }),
];

fn named_step<'a>(solver: &mut Solver, call: &'a Call) -> Result<(&'a Position, Step)> {
    let position = call.get(0, Object::position)?;
    Ok((position, call.get(1, |name| solver.step(position, name.text()?, Player::Left))?))
}

/// The moves that no other dominates, among the winning ones if there are any.
fn best_moves(solver: &mut Solver, call: &Call) -> Result<Object> {
    let (position, player) = (call.get(0, Object::position)?, call.get(1, Object::player)?);
    let mut options = Vec::new();
    for step in solver.steps(position, player)? {
        let value = solver.value(&Object::Position(position.play(step)))?;
        options.push((step, value, !solver.store.wins_first(value, !player)?));
    }
    let (can_win, mut best) = (options.iter().any(|option| option.2), Vec::new());
    let better = if player == Player::Left { Ordering::Greater } else { Ordering::Less };
    for &(step, value, _) in options.iter().filter(|option| option.2 == can_win) {
        let orders = options.iter().map(|other| solver.store.compare(other.1, value));
        best.extend(
            (!orders.collect::<upstar_solver::Result<Vec<_>>>()?.contains(&Some(better))).then_some(step),
        );
    }
    sorted_names(position, &best)
}

pub(super) fn sorted_names(position: &Position, steps: &[Step]) -> Result<Object> {
    let mut named = Vec::from_iter(position.names(steps).into_iter().zip(steps));
    named.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Object::list(named.into_iter().map(|(name, step)| Object::Text(name.into(), Some(step.player))))
}
