//! From an expression to its object.

use super::scope::{Meaning, Scope};
use crate::expression::{Expr, Family, Node};
use crate::names::nearest;
use crate::{
    fault::{Fault, Result},
    object::{Number, Object, bounded},
    solver::{HasSolver, Solver, negative, shortened},
};
use std::{ops::ControlFlow, sync::Arc};
use upstar_solver::{
    Limits, Outcome, Player, Value,
    syntax::{Literal, Relation, Written},
};

/// Levels of expression, counting those inside the essay's own functions.
pub(super) const MAX_DEPTH: usize = 40_000;

pub struct Evaluator {
    pub solver: Solver,
    pub scope: Scope,
    /// The variables of the families and functions being evaluated, innermost last.
    pub locals: Vec<(Arc<str>, Object)>,
    pub(super) depth: usize,
    pub(super) calls: super::memo::Calls,
    /// It is there while a figure is being made.
    pub(crate) sources: Option<crate::object::Sources>,
}

impl HasSolver for Evaluator {
    fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }
}

pub(super) fn constant(name: &str) -> Option<Object> {
    Some(match name {
        "true" | "false" => Object::Truth(name == "true"),
        "left" | "Left" => Object::Player(Player::Left),
        "right" | "Right" => Object::Player(Player::Right),
        "L" => Object::Outcome(Outcome::Left),
        "R" => Object::Outcome(Outcome::Right),
        "N" => Object::Outcome(Outcome::Next),
        "P" => Object::Outcome(Outcome::Previous),
        "far_star" => Object::FarStar(Value::ZERO.into()),
        _ => return None,
    })
}

/// What to do with each member of a family: carry on, or stop.
pub type Visit<'a> = &'a mut dyn FnMut(&mut Evaluator, &Expr) -> Result<ControlFlow<()>>;

impl Evaluator {
    /// A calculator with no names, which may do `limits.work` in all.
    pub fn new(limits: Limits) -> Evaluator {
        let solver = Solver::new(limits);
        Evaluator {
            solver,
            scope: Scope::default(),
            locals: Vec::new(),
            depth: 0,
            calls: Default::default(),
            sources: None,
        }
    }

    pub fn evaluate(&mut self, expr: &Expr) -> Result<Object> {
        self.deeper(|evaluator| evaluator.node(expr)).map_err(|fault| fault.within(&expr.span))
    }

    pub(super) fn deeper<T>(&mut self, level: impl FnOnce(&mut Evaluator) -> Result<T>) -> Result<T> {
        self.solver.store.spend(1)?;
        if self.depth == MAX_DEPTH {
            return Err(Fault::past_limit("this is nested past the limit of 40,000 levels")
                .hint("a function cannot call itself without end"));
        }
        self.depth += 1;
        let result = stacker::maybe_grow(1 << 20, 16 << 20, || level(self));
        self.depth -= 1;
        result
    }

    /// Evaluates `expr` and converts the result, with any fault placed at `expr`.
    pub fn evaluate_as<T>(
        &mut self,
        expr: &Expr,
        convert: fn(&mut Solver, &Object) -> Result<T>,
    ) -> Result<T> {
        let object = self.evaluate(expr)?;
        convert(&mut self.solver, &object).map_err(|fault| fault.within(&expr.span))
    }

    pub fn holds(&mut self, expr: &Expr) -> Result<bool> {
        self.evaluate_as(expr, |_, object| object.truth())
    }

    pub(super) fn node(&mut self, expr: &Expr) -> Result<Object> {
        Ok(match &expr.node {
            Node::Written(written) => self.written(written)?,
            Node::Name(name) => self.look_up(name)?,
            Node::Text(text) => Object::Text(text.as_str().into(), None),
            Node::List(items) => {
                Object::list(items.iter().map(|item| self.evaluate(item)).collect::<Result<Vec<_>>>()?)?
            }
            Node::Family(family) => {
                let mut items = Vec::new();
                let _ = self.each_member(family, 0, &mut |evaluator, body| {
                    items.push(evaluator.evaluate(body)?);
                    evaluator.solver.make_room(1, items.len()).map(ControlFlow::Continue)
                })?;
                Object::list(items)?
            }
            Node::Constant(name) => constant(name).map_or_else(|| self.look_up(name), Ok)?,
            Node::Call(name, arguments) => self.call(name, arguments, &expr.span)?,
            Node::Builtin(name, arguments) => self.call_builtin(name, arguments, &expr.span)?,
            Node::If(parts) => {
                let holds = self.holds(&parts[0])?;
                self.evaluate(&parts[if holds { 1 } else { 2 }])?
            }
            Node::Index(pair) => {
                let (list, index) = (self.evaluate(&pair[0])?, self.evaluate(&pair[1])?);
                self.solver.index(&list, &index)?
            }
            Node::Negative(inner) => negative(self.evaluate(inner)?)?,
            Node::Sum(terms) => {
                let mut objects = Vec::new();
                for (subtracted, term) in terms {
                    let object = self.evaluate(term)?;
                    objects.push(if *subtracted {
                        negative(object).map_err(|f| f.at(&term.span))?
                    } else {
                        object
                    });
                }
                let sum = self.solver.sum(&objects)?;
                if is_one_value(terms) { self.solver.value(&sum)?.into() } else { sum }
            }
            Node::Product(factors) => {
                let mut product = self.evaluate(&factors[0].1)?;
                for (divides, factor) in &factors[1..] {
                    let factor = self.evaluate(factor)?;
                    product = if *divides {
                        self.solver.quotient(&product, &factor)?
                    } else {
                        self.solver.times(&product, &factor)?
                    };
                }
                product
            }
            Node::Range(ends) => {
                let (first, last) = (
                    self.evaluate_as(&ends[0], Solver::integer)?,
                    self.evaluate_as(&ends[1], Solver::integer)?,
                );
                let length = usize::try_from(i128::from(last) - i128::from(first) + 1).unwrap_or(0);
                self.solver.make_room(length, length)?;
                Object::list((first..=last).map(|n| Object::Number(i128::from(n).into())))?
            }
            Node::Chain(sides, relations) => {
                let sides = sides.iter().map(|side| self.evaluate(side)).collect::<Result<Vec<_>>>()?;
                let mut holds = true;
                for (pair, &relation) in sides.windows(2).zip(relations) {
                    holds = holds && self.solver.relate(&pair[0], relation, &pair[1])?;
                }
                Object::Truth(holds)
            }
            Node::In(pair) => {
                let (item, list, mut found) = (self.evaluate(&pair[0])?, self.evaluate(&pair[1])?, false);
                for other in list.items()? {
                    found = found || self.solver.relate(&item, Relation::Equal, other)?;
                }
                Object::Truth(found)
            }
            Node::Not(inner) => Object::Truth(!self.holds(inner)?),
            Node::Logic(is_and, parts) => {
                let mut truth = *is_and;
                for part in parts {
                    truth = if truth == *is_and { self.holds(part)? } else { truth };
                }
                Object::Truth(truth)
            }
        })
    }

    /// Calls `visit` on the family's body with its variables bound to each member in turn.
    pub fn each_member(&mut self, family: &Family, clause: usize, visit: Visit) -> Result<ControlFlow<()>> {
        let Some((name, expr)) = family.clauses.get(clause) else {
            if let Some(sources) = &mut self.sources {
                let own = family.clauses.iter().filter(|own| own.0.is_some()).count();
                sources.note_member(&self.locals[self.locals.len() - own..]);
            }
            return visit(self, &family.body);
        };
        let Some(name) = name else {
            let passes = self.holds(expr)?;
            return if passes {
                self.deeper(|c| c.each_member(family, clause + 1, visit))
            } else {
                Ok(ControlFlow::Continue(()))
            };
        };
        let (list, name) = (self.evaluate(expr)?, Arc::<str>::from(name.as_str()));
        for item in list.items().map_err(|fault| fault.at(&expr.span))? {
            self.locals.push((name.clone(), item.clone()));
            let flow = self.deeper(|evaluator| evaluator.each_member(family, clause + 1, visit));
            self.locals.pop();
            let at_member = |fault: Box<Fault>| match self.solver.spell(item, upstar_solver::Notation::Ascii)
            {
                Ok(member) if fault.notes.len() < 4 => {
                    fault.note(format!("at {name} = {}", shortened(&member, 120)))
                }
                _ => fault,
            };
            if flow.map_err(at_member)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub fn look_up(&mut self, name: &str) -> Result<Object> {
        if let Some((_, object)) = self.locals.iter().rev().find(|(local, _)| **local == *name) {
            return Ok(object.clone());
        }
        self.solver.opinion.recall(name);
        match self.scope.get(name) {
            Some(Meaning::Thing(object, _)) => {
                self.sources.iter_mut().for_each(|sources| sources.note_boards(object));
                Ok(object.clone())
            }
            Some(Meaning::Function(_) | Meaning::Rules) => Err(Fault::unreadable(format!("`{name}` is a function, and needs arguments"))),
            Some(Meaning::Broken) => Err(broken(name)),
            None => constant(name).ok_or_else(|| {
                let known = self.scope.names().chain(["left", "right", "far_star"]);
                let hint = match nearest(name, known) {
                    Some(other) => format!("did you mean `{other}`?"),
                    None if name.chars().all(|c| "xo".contains(c)) => format!("a row of stones is `clobber(\"{name}\")`"),
                    None => format!("name a board after its ruleset, as in ```clobber {name}, or write `{name} = …` in a `let` fence"),
                };
                Fault::unreadable(format!("nothing is named `{name}`")).hint(hint)
            }),
        }
    }

    pub(super) fn written(&mut self, written: &Written<Expr>) -> Result<Object> {
        let mut forms = |exprs: &[Expr]| {
            exprs.iter().map(|e| self.evaluate_as(e, Solver::form)).collect::<Result<Vec<_>>>()
        };
        let written = match written {
            Written::Literal(Literal { numerator, denominator, ups: 0, nimber: 0 }) => {
                return Ok(Object::Number(bounded(Some(Number::new(*numerator, *denominator)))?));
            }
            Written::Literal(literal) => Written::Literal(*literal),
            Written::Braces([left, right]) => Written::Braces([forms(left)?, forms(right)?]),
            Written::Switch(options) => Written::Switch(forms(options)?),
            Written::Tiny(is_tiny, inner) => {
                Written::Tiny(*is_tiny, Box::new(self.evaluate_as(inner, Solver::form)?))
            }
        };
        Ok(Object::Game(self.solver.store.written(written)?))
    }
}

pub fn broken(name: &str) -> Box<Fault> {
    let mut fault = Fault::undefined(format!("`{name}` has a fault where it is defined"));
    fault.is_echo = true;
    fault
}

/// Whether a sum is how one value prints, such as `2+^3` or `4·↑+∗`, and so names a canonical form.
pub(super) fn is_one_value(terms: &[(bool, Expr)]) -> bool {
    let literal =
        |expr: &Expr| if let Node::Written(Written::Literal(l)) = expr.node { Some(l) } else { None };
    let kind = |(subtracted, term): &(bool, Expr)| match (&term.node, literal(term)) {
        _ if *subtracted => '?',
        (_, Some(Literal { ups: 0, nimber: 0, .. })) => 'n',
        (_, Some(Literal { numerator: 0, ups: 0, .. })) => '*',
        (_, Some(Literal { numerator: 0, ups: ..-2 | 3.., nimber, .. })) => {
            ['^', '#'][usize::from(nimber > 0)]
        }
        (Node::Product(factors), _) => match factors.iter().map(|f| literal(&f.1)).collect::<Vec<_>>()[..] {
            [
                Some(Literal { numerator: 3.., .. }),
                Some(Literal { numerator: 0, ups: -1 | 1, nimber: 0, .. }),
            ] => '^',
            _ => '?',
        },
        _ => '?',
    };
    terms.len() <= 3
        && ["n^", "n#", "^*", "n^*"].contains(&terms.iter().map(kind).collect::<String>().as_str())
}
