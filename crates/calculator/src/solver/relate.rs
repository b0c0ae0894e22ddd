//! Values, outcomes and relations, each replayed by the referee when it is small enough.

use super::Solver;
use crate::{
    fault::{Fault, Result},
    object::Object,
};
use upstar_solver::{Form, Outcome, Player, Store, Value, syntax::Relation};

/// Work by the solver, with all its shortcuts, beyond which the referee has no chance and is not asked.
const HOPELESS: u64 = 150_000;

impl Solver {
    /// Stops the build unless the referee agrees that `player` does or does not win `game` moving first.
    fn confirm(&mut self, game: &Form, player: Player, wins: bool) -> Result<()> {
        let replay = if self.opinion.effort == 0 {
            None
        } else {
            self.store.referee(game, player, &mut self.opinion.effort)?
        };
        match replay {
            Some(second) if second != wins => {
                return Err(Fault::ours(
                    "the solver and the referee disagree, so neither can be trusted here",
                )
                .note(format!("they differ on whether {player} wins moving first")));
            }
            Some(_) => self.opinion.replayed = true,
            None => (self.opinion.effort, self.opinion.abstained) = (0, true),
        }
        Ok(())
    }

    /// Runs `solve`, and excuses the referee if it was costly.
    fn unless_hopeless<T>(
        &mut self,
        solve: impl FnOnce(&mut Store) -> upstar_solver::Result<T>,
    ) -> Result<T> {
        let (before, answer) = (self.store.spent(), solve(&mut self.store)?);
        if self.store.spent() - before > HOPELESS {
            self.opinion.effort = 0;
        }
        Ok(answer)
    }

    pub fn confirm_value(&mut self, game: &Form, value: Value) -> Result<()> {
        let difference = Form::sum(vec![game.clone(), (-value).into()])?;
        Player::BOTH.into_iter().try_for_each(|player| self.confirm(&difference, player, false))
    }

    pub fn value(&mut self, object: &Object) -> Result<Value> {
        let form = self.form(object)?;
        if let Some(value) = form.as_value() {
            return Ok(value);
        }
        let value = self.unless_hopeless(|store| store.value(&form))?;
        self.confirm_value(&form, value)?;
        Ok(value)
    }

    pub fn wins_first(&mut self, game: &Form, player: Player) -> Result<bool> {
        let wins = self.unless_hopeless(|store| store.wins_first(game, player))?;
        self.confirm(game, player, wins)?;
        Ok(wins)
    }

    pub fn outcome(&mut self, game: &Form) -> Result<Outcome> {
        Ok(Outcome::from_first_wins([
            self.wins_first(game, Player::Left)?,
            self.wins_first(game, Player::Right)?,
        ]))
    }

    /// The game `a − b`, with a remote enough nimber standing for far star.
    pub fn difference(&mut self, a: &Object, b: &Object) -> Result<Form> {
        let mut plain =
            |side: &Object| if let Object::FarStar(form) = side { Ok(form.clone()) } else { self.form(side) };
        let difference = Form::sum(vec![plain(a)?, -plain(b)?])?;
        if matches!(a, Object::FarStar(_)) == matches!(b, Object::FarStar(_)) {
            return Ok(difference);
        }
        let value = self.store.value(&difference)?;
        Ok(Form::sum(vec![difference, self.store.remote_star(value)?.into()])?)
    }

    pub fn relate(&mut self, a: &Object, relation: Relation, b: &Object) -> Result<bool> {
        use Object::*;
        self.store.spend(2)?;
        let is_equality = matches!(relation, Relation::Equal | Relation::Unequal | Relation::Identical);
        let same = match (a, b) {
            (Number(x), Number(y)) => return decide(relation, |player| Ok([x > y, x < y][player])),
            (Position(a), Position(b)) if relation == Relation::Identical => a == b,
            _ if relation == Relation::Identical && a.is_game() && b.is_game() => {
                let (a, b) = (self.form(a)?, self.form(b)?);
                self.store.same_form(&a, &b)?
            }
            _ if [a, b].iter().all(|side| side.is_game() || matches!(side, FarStar(_))) => {
                // A share such as 1/3 is no short game, but it can be compared with a number.
                if let (Number(share), other) | (other, Number(share)) = (a, b)
                    && crate::object::dyadic(*share).is_err()
                {
                    self.number(other)?;
                    let (a, b) = (Number(self.number(a)?), Number(self.number(b)?));
                    return self.relate(&a, relation, &b);
                }
                let difference = self.difference(a, b)?;
                return decide(relation, |player| self.wins_first(&difference, player));
            }
            (Truth(a), Truth(b)) if is_equality => a == b,
            (Outcome(a), Outcome(b)) if is_equality => a == b,
            (Player(a), Player(b)) if is_equality => a == b,
            (Text(a, _), Text(b, _)) if is_equality => a == b,
            (List(a, _), List(b, _)) if is_equality => {
                let itemwise = if relation == Relation::Identical { relation } else { Relation::Equal };
                let mut same = a.len() == b.len();
                for (a, b) in a.iter().zip(b.iter()) {
                    same = same && self.relate(a, itemwise, b)?;
                }
                same
            }
            _ => {
                return Err(Fault::unreadable(format!(
                    "{} cannot be compared in this way with {}",
                    a.kind(),
                    b.kind()
                )));
            }
        };
        Ok(same != (relation == Relation::Unequal))
    }
}

/// Whether `G relation H`, given who wins `G − H` moving first. It asks no more than it must.
fn decide(relation: Relation, mut wins: impl FnMut(Player) -> Result<bool>) -> Result<bool> {
    use Relation::*;
    let (left, right) = match relation {
        Equal | Identical | Unequal => (Some(false), Some(false)),
        Less | NotLess => (Some(false), Some(true)),
        Greater | NotGreater => (Some(true), Some(false)),
        AtMost | NotAtMost => (Some(false), None),
        AtLeast | NotAtLeast => (None, Some(false)),
        Confused | Comparable => (Some(true), Some(true)),
    };
    let mut matches = true;
    for (player, wanted) in [(Player::Left, left), (Player::Right, right)] {
        matches = matches && wanted.map_or(Ok(true), |wanted| wins(player).map(|wins| wins == wanted))?;
    }
    Ok(matches != matches!(relation, Unequal | NotLess | NotGreater | NotAtMost | NotAtLeast | Comparable))
}
