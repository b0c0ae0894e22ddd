//! Adding, multiplying and indexing, and how one kind of thing stands for another.

use super::Solver;
use crate::{
    fault::{Fault, Result},
    object::{MAX_ITEMS, Number, Object, bounded, dyadic},
};
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul};
use upstar_solver::Form;

impl Solver {
    pub fn form(&mut self, object: &Object) -> Result<Form> {
        match object {
            Object::Number(number) => Ok(self.store.number(dyadic(*number)?).into()),
            Object::Game(form) => Ok(form.clone()),
            Object::Position(position) => Ok(position.into()),
            _ => Err(object.mismatch("a game")),
        }
    }

    /// The number that `object` is or is worth, if any.
    pub fn as_number(&mut self, object: &Object) -> Result<Option<Number>> {
        if let Object::Number(number) = object {
            return Ok(Some(*number));
        }
        let value = self.value(object)?;
        Ok(self.store.as_number(value).map(|number| number.fraction().into()))
    }

    pub fn number(&mut self, object: &Object) -> Result<Number> {
        if !object.is_game() {
            return Err(object.mismatch("a number"));
        }
        let number = self.as_number(object)?;
        number
            .ok_or_else(|| Fault::undefined(format!("expected a number, but this is {}", self.brief(object))))
    }

    pub fn integer(&mut self, object: &Object) -> Result<i64> {
        let number = self.number(object)?;
        let whole = number.is_integer().then(|| i64::try_from(number.to_integer()).ok()).flatten();
        whole.ok_or_else(|| Fault::undefined(format!("expected a whole number, but this is {number}")))
    }

    pub fn natural(&mut self, object: &Object) -> Result<usize> {
        let whole = self.integer(object)?;
        usize::try_from(whole).map_err(|_| Fault::undefined(format!("expected a count, but this is {whole}")))
    }

    /// Pays for `new` items of a list that will have `total`.
    pub fn make_room(&mut self, new: usize, total: usize) -> Result<()> {
        if total > MAX_ITEMS {
            return Err(Fault::past_limit("this list is past the limit of 5,000,000 items"));
        }
        Ok(self.store.spend(8 * new as u64)?)
    }

    /// Numbers add to a number, positions to a position, and lists join.
    pub fn sum(&mut self, terms: &[Object]) -> Result<Object> {
        let all = |is_kind: fn(&Object) -> bool| terms.iter().all(is_kind);
        if all(|term| matches!(term, Object::Number(_))) {
            let add = |sum: Number, term| bounded(sum.checked_add(&self.number(term)?));
            return terms.iter().try_fold(Number::ZERO, add).map(Object::Number);
        }
        if all(|term| matches!(term, Object::List(..))) {
            let length = terms.iter().map(|term| term.one_or_many().len()).sum();
            self.make_room(length, length)?;
            return Object::list(terms.iter().flat_map(Object::one_or_many).cloned());
        }
        if all(|term| matches!(term, Object::Position(_))) {
            let positions = || terms.iter().flat_map(Object::position);
            self.store.spend(positions().map(|position| position.size() as u64).sum())?;
            return Ok(positions().cloned().reduce(|a, b| a + b).map_or(Object::count(0), Object::Position));
        }
        let (mut forms, mut far_stars) = (Vec::new(), 0);
        for term in terms {
            far_stars += usize::from(matches!(term, Object::FarStar(_)));
            forms.push(if let Object::FarStar(form) = term { form.clone() } else { self.form(term)? });
        }
        match far_stars {
            0 => Ok(Object::Game(Form::sum(forms)?)),
            1 => Ok(Object::FarStar(Form::sum(forms)?)),
            _ => Err(Fault::undefined("far star can be added only once")),
        }
    }

    pub fn times(&mut self, count: &Object, game: &Object) -> Result<Object> {
        if let Object::Number(factor) = game {
            return match self.as_number(count)? {
                Some(number) => Ok(Object::Number(bounded(number.checked_mul(factor))?)),
                None => self.times(game, count),
            };
        }
        match (self.integer(count)?, game) {
            // A few copies stay a sum, which can be drawn, played in and refereed.
            (count @ 1..=64, Object::Position(_)) => self.sum(&vec![game.clone(); count as usize]),
            (count, _) => {
                let value = self.value(game)?;
                let multiple = self.store.times(count, value)?;
                if (2..=16).contains(&count.abs()) {
                    let copy = if count < 0 { -value } else { value };
                    self.confirm_value(
                        &Form::sum(vec![copy.into(); count.unsigned_abs() as usize])?,
                        multiple,
                    )?;
                } else if count.abs() > 16 {
                    self.opinion.abstain();
                }
                Ok(multiple.into())
            }
        }
    }

    pub fn quotient(&mut self, above: &Object, below: &Object) -> Result<Object> {
        let (above, below) = (self.number(above)?, self.number(below)?);
        if below == Number::ZERO {
            return Err(Fault::undefined("this divides by zero"));
        }
        Ok(Object::Number(bounded(above.checked_div(&below))?))
    }

    pub fn index(&mut self, list: &Object, index: &Object) -> Result<Object> {
        let items = list.items()?;
        if let Object::List(indices, _) = index {
            self.make_room(indices.len(), indices.len())?;
            return Object::list(
                indices.iter().map(|index| self.index(list, index)).collect::<Result<Vec<_>>>()?,
            );
        }
        let index = self.integer(index)?;
        let place = usize::try_from(if index < 0 { index + items.len() as i64 } else { index });
        place.ok().and_then(|place| items.get(place).cloned()).ok_or_else(|| {
            Fault::undefined(format!("a list of {} has no item {index}", items.len()))
                .hint("the first item is `[0]` and the last `[-1]`")
        })
    }
}

pub fn negative(object: Object) -> Result<Object> {
    Ok(match object {
        Object::Number(number) => Object::Number(-number),
        Object::Game(form) => Object::Game(-form),
        Object::FarStar(form) => Object::FarStar(-form),
        Object::Position(position) => Object::Position(-position),
        other => return Err(other.mismatch("a game")),
    })
}
