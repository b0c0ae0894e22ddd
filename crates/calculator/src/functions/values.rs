//! Functions of a game's value.

use crate::{
    call::{Builtin, Call},
    fault::{Fault, Result},
    object::{Object, dyadic},
    solver::Solver,
};
use upstar_solver::{Dyadic, Form, Player, Value};

pub(super) const ALL: &[Builtin] = &[
    ("value(game)", |c, call| Ok(value(c, call)?.into())),
    ("outcome(game)", |c, call| {
        if let outcome @ Object::Outcome(_) = &call.objects[0] {
            return Ok(outcome.clone());
        }
        let game = call.get(0, |game| c.form(game))?;
        c.outcome(&game).map(Object::Outcome)
    }),
    ("wins_first(game, player)", |c, call| {
        let game = call.get(0, |game| c.form(game))?;
        c.wins_first(&game, call.get(1, Object::player)?).map(Object::Truth)
    }),
    ("all_small(game)", |c, call| call.get(0, |game| is_all_small(c, game)).map(Object::Truth)),
    ("is_number(game)", |c, call| Ok(Object::Truth(call.get(0, |game| c.as_number(game))?.is_some()))),
    ("infinitesimal(game)", |c, call| {
        value(c, call).map(|value| Object::Truth(c.store.is_infinitesimal(value)))
    }),
    ("birthday(game)", |c, call| {
        let value = value(c, call)?;
        Ok(Object::Number(i128::from(c.store.birthday(value)?).into()))
    }),
    ("left_options(game)", |c, call| options(c, call, Player::Left)),
    ("right_options(game)", |c, call| options(c, call, Player::Right)),
    ("left_stop(game)", |c, call| value(c, call).map(|value| c.store.stop(value, Player::Left).into())),
    ("right_stop(game)", |c, call| value(c, call).map(|value| c.store.stop(value, Player::Right).into())),
    ("mean(game)", |c, call| value(c, call).and_then(|value| Ok(c.store.thermograph(value)?.mean.into()))),
    ("temperature(game)", |c, call| {
        value(c, call).and_then(|value| Ok(c.store.thermograph(value)?.temperature.into()))
    }),
    ("cool(game, tax)", |c, call| {
        let (value, tax) = (value(c, call)?, call.get(1, |tax| dyadic(c.number(tax)?))?);
        Ok(c.store.cool(value, tax)?.into())
    }),
    ("atomic_weight(game)", |c, call| {
        let value = all_small_value(c, call)?;
        Ok(c.store.atomic_weight(value)?.into())
    }),
    ("bracket(game)", |c, call| {
        let value = all_small_value(c, call)?;
        Object::list(c.store.bracket(value)?.map(|ups| Object::Number(i128::from(ups).into())))
    }),
    ("nim_value(game)", |c, call| call.get(0, |game| nim_value(c, game)).map(Object::count)),
    ("game(lefts, rights)", |c, call| Ok(Object::Game(Form::braces(side(c, call, 0)?, side(c, call, 1)?)?))),
    ("impartial(options)", |c, call| {
        side(c, call, 0).and_then(|side| Ok(Object::Game(Form::braces(side.clone(), side)?)))
    }),
    ("tiny(game)", |c, call| Ok(Object::Game(call.get(0, |game| c.form(game))?.tiny()?))),
    ("miny(game)", |c, call| Ok(Object::Game(-call.get(0, |game| c.form(game))?.tiny()?))),
    ("nimber(count)", |c, call| {
        let count = call.get(0, |count| c.natural(count))?;
        Ok(c.store.number_up_star(Dyadic::ZERO, 0, count as u64)?.into())
    }),
    ("times(count, game)", |c, call| c.times(&call.objects[0], &call.objects[1])),
];

fn value(solver: &mut Solver, call: &Call) -> Result<Value> {
    call.get(0, |game| solver.value(game))
}

fn all_small_value(solver: &mut Solver, call: &Call) -> Result<Value> {
    let value = value(solver, call)?;
    if solver.store.is_all_small(value)? {
        return Ok(value);
    }
    let fault: Box<Fault> = upstar_solver::Error::NotAllSmall.into();
    Err(fault.note(format!("the value here is {}", solver.brief(&value.into()))))
}

fn options(solver: &mut Solver, call: &Call, player: Player) -> Result<Object> {
    let value = value(solver, call)?;
    let options = solver.store.options(value, player)?;
    solver.make_room(options.len(), options.len())?;
    Object::list(options.into_iter().map(Object::from))
}

fn side(solver: &mut Solver, call: &Call, index: usize) -> Result<Vec<Form>> {
    call.get(index, |list| {
        solver.make_room(list.items()?.len(), 0)?;
        list.items()?.iter().map(|option| solver.form(option)).collect()
    })
}

/// The nimber ∗n is born on day n.
pub(super) fn nim_value(solver: &mut Solver, game: &Object) -> Result<usize> {
    let value = solver.value(game)?;
    let day = if value == -value { solver.store.birthday(value)? } else { 0 };
    if day >= 1 << 31 || solver.store.number_up_star(Dyadic::ZERO, 0, day)? != value {
        return Err(Fault::undefined(format!(
            "only a nimber has a nim-value, and this is {}",
            solver.brief(game)
        )));
    }
    Ok(day as usize)
}

/// Walks a position's game tree, or a form as it is written.
fn is_all_small(solver: &mut Solver, game: &Object) -> Result<bool> {
    if let Object::Position(position) = game {
        let audit = solver.store.audit(position)?;
        solver.audits.positions_walked +=
            if solver.audits.audited.contains(position) { 0 } else { audit.positions };
        return Ok(audit.offence.is_none());
    }
    let form = solver.form(game)?;
    Ok(solver.store.audit_form(&form)?.is_none())
}
