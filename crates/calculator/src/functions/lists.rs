//! Functions of lists and of numbers.

use crate::{
    call::{Builtin, Call},
    fault::{Fault, Result},
    object::{Number, Object, bounded},
    solver::Solver,
};
use num_traits::CheckedMul;
use rustc_hash::FxHashMap;
use upstar_solver::{Notation, Value, syntax::Relation};

pub(super) const ALL: &[Builtin] = &[
    ("len(list)", |_, call| Ok(Object::count(call.get(0, Object::items)?.len()))),
    ("only(list)", |_, call| match call.get(0, Object::items)? {
        [only] => Ok(only.clone()),
        [] => Err(Fault::undefined("nothing fits the description")),
        items => {
            Err(Fault::undefined(format!("{} things fit the description, where one is meant", items.len())))
        }
    }),
    ("sorted(numbers)", |c, call| {
        let numbers =
            call.get(0, |list| list.items()?.iter().map(|item| c.number(item)).collect::<Result<Vec<_>>>());
        let mut numbers = numbers?;
        c.make_room(numbers.len(), numbers.len())?;
        numbers.sort_unstable();
        Object::list(numbers.into_iter().map(Object::Number))
    }),
    ("power(number, whole)", |c, call| {
        let (base, exponent) = (call.get(0, |n| c.number(n))?, call.get(1, |n| c.integer(n))?);
        if base == Number::ZERO && exponent < 0 {
            return Err(Fault::undefined("this divides by zero"));
        }
        // Past 64 factors only 0, 1 and −1 are still in range, and for those the parity decides.
        let factors = exponent.unsigned_abs().min(64 + exponent.unsigned_abs() % 2);
        let power = (0..factors).try_fold(Number::ONE, |power, _| bounded(power.checked_mul(&base)))?;
        Ok(Object::Number(if exponent < 0 { power.recip() } else { power }))
    }),
    ("distinct(list)", |c, call| Object::list(counted(c, call)?.into_iter().map(|(item, _)| item))),
    ("tally(list)", |c, call| {
        let mut counts = counted(c, call)?;
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        Object::list(
            counts
                .into_iter()
                .map(|(item, n)| Object::list([item, Object::count(n)]))
                .collect::<Result<Vec<_>>>()?,
        )
    }),
    ("sum(list, …)", |c, call| {
        c.store.spend(call.spread().len() as u64).map_err(Into::into).and_then(|()| c.sum(call.spread()))
    }),
    ("min(list, …)", |c, call| extreme(c, call.spread(), Relation::AtMost)),
    ("max(list, …)", |c, call| extreme(c, call.spread(), Relation::AtLeast)),
    ("floor(number)", |c, call| Ok(Object::Number(call.get(0, |n| c.number(n))?.floor()))),
    ("ceil(number)", |c, call| Ok(Object::Number(call.get(0, |n| c.number(n))?.ceil()))),
    ("mod(whole, divisor)", |c, call| {
        let rest = call.get(0, |n| c.integer(n))?.checked_rem_euclid(call.get(1, |n| c.integer(n))?);
        Ok(Object::Number(i128::from(rest.ok_or_else(|| Fault::undefined("this divides by zero"))?).into()))
    }),
];

/// Items are the same when `=` says so, which for games is by value.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Number(Number),
    Value(Value),
    List(Vec<Identity>),
    Other(String),
}

fn identity(solver: &mut Solver, item: &Object) -> Result<Identity> {
    solver.store.spend(2)?;
    Ok(match item {
        Object::Number(number) => Identity::Number(*number),
        Object::Game(_) | Object::Position(_) => {
            let value = solver.value(item)?;
            solver.as_number(&value.into())?.map_or(Identity::Value(value), Identity::Number)
        }
        Object::List(items, _) => {
            Identity::List(items.iter().map(|item| identity(solver, item)).collect::<Result<_>>()?)
        }
        _ => Identity::Other(solver.spell(item, Notation::Ascii)?),
    })
}

/// Each different item with how often it occurs, in order of first appearance.
fn counted(solver: &mut Solver, call: &Call) -> Result<Vec<(Object, usize)>> {
    let (mut places, mut counts) = (FxHashMap::default(), Vec::new());
    for item in call.get(0, Object::items)? {
        let place = *places.entry(identity(solver, item)?).or_insert(counts.len());
        if place == counts.len() {
            counts.push((item.clone(), 0));
        }
        counts[place].1 += 1;
    }
    Ok(counts)
}

/// The item that stands in `relation` to all the others. Games are only partly ordered.
fn extreme(solver: &mut Solver, items: &[Object], relation: Relation) -> Result<Object> {
    let mut best =
        items.first().ok_or_else(|| Fault::undefined("an empty list has no least or greatest item"))?;
    for item in items {
        best = if solver.relate(item, relation, best)? { item } else { best };
    }
    for item in items {
        if !solver.relate(best, relation, item)? {
            let (best, item) = (solver.brief(best), solver.brief(item));
            return Err(Fault::undefined(format!(
                "no item is least or greatest: {best} is confused with {item}"
            )));
        }
    }
    Ok(best.clone())
}
