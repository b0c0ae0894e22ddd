//! Checks the type of every meaning, when the rules are loaded.

use super::{
    figure::Fact,
    table::{Meaning, Table, Type},
};
use upstar_calculator::expression::{Expr, Family, Node};
use upstar_solver::syntax::Relation;

type Checked<T> = Result<T, String>;
pub(super) type Scope = Vec<(String, Type)>;

const CLAIM: Type = Type::Named("Claim");
const NUMBER: Type = Type::Named("Number");
const VALUE: Type = Type::Named("Value");
const GAME: Type = Type::Named("Game");
const ANY: Type = Type::Named("A");
const NAMES: &str = "Claim Number Value Game Player Move Outcome Form Bracket Text State A";

/// Reads `Game`, `[Game]`, `Player?` or `Player Move -> Claim`.
pub(super) fn parse(text: &'static str) -> Checked<Type> {
    let text = text.trim();
    if let Some((parameters, result)) = text.split_once("->") {
        Ok(Type::Function(
            parameters.split_whitespace().map(parse).collect::<Checked<_>>()?,
            parse(result)?.into(),
        ))
    } else if let Some(inner) = text.strip_suffix('?') {
        Ok(Type::Optional(parse(inner)?.into()))
    } else if let Some(inner) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Ok(Type::List(parse(inner)?.into()))
    } else {
        crate::is_in(text, NAMES).then_some(Type::Named(text)).ok_or(format!("there is no type `{text}`"))
    }
}

/// Whether a `found` can stand where a `wanted` is needed.
fn fits(found: &Type, wanted: &Type) -> bool {
    match (found, wanted) {
        (Type::Never, _) => true,
        (Type::List(found), Type::List(wanted)) | (Type::Optional(found), Type::Optional(wanted)) => {
            fits(found, wanted)
        }
        (_, Type::Optional(wanted)) => fits(found, wanted),
        (Type::Function(takes, gives), Type::Function(given, wanted)) => {
            takes.len() == given.len()
                && given.iter().zip(takes).all(|(a, b)| fits(a, b))
                && fits(gives, wanted)
        }
        _ => {
            found == wanted
                || *found == NUMBER && *wanted == VALUE
                || [NUMBER, VALUE].contains(found) && *wanted == GAME
        }
    }
}

fn join(a: Type, b: Type) -> Checked<Type> {
    let optional = |inner: &Type| Type::Optional(inner.clone().into());
    let candidates = [a.clone(), b.clone(), optional(&a), optional(&b)];
    candidates
        .into_iter()
        .find(|both| fits(&a, both) && fits(&b, both))
        .ok_or(format!("{a:?} is not like {b:?}"))
}

/// `generic` with `any` for its `A`.
fn instance(generic: &Type, any: &Type) -> Type {
    match generic {
        Type::List(inner) => Type::List(instance(inner, any).into()),
        Type::Optional(inner) => Type::Optional(instance(inner, any).into()),
        _ if *generic == ANY => any.clone(),
        _ => generic.clone(),
    }
}

/// The part of `found` that stands where `generic` has its `A`.
fn part_for_any(generic: &Type, found: Type) -> Option<Type> {
    match (generic, found) {
        (Type::List(inner), Type::List(found)) | (Type::Optional(inner), Type::Optional(found)) => {
            part_for_any(inner, *found)
        }
        (Type::Optional(inner), found) => part_for_any(inner, found),
        (_, found) => (*generic == ANY).then_some(found),
    }
}

pub(super) struct Checker<'a> {
    pub table: &'a Table,
    pub scope: Scope,
}

impl Checker<'_> {
    pub fn meaning(&mut self, meaning: &Meaning, wanted: &Type) -> Checked<()> {
        for (kind, referent) in &meaning.mentions {
            let holds = &self.table.kinds[*kind].holds;
            self.check(referent, holds)
                .or_else(|_| self.check(referent, &Type::Optional(holds.clone().into())))?;
        }
        meaning.givens.iter().try_for_each(|given| self.check(given, &CLAIM))?;
        self.check(&meaning.body, wanted)
    }

    /// Runs `task` with more names in scope.
    fn with<T>(&mut self, names: Scope, task: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let outer = self.scope.len();
        self.scope.extend(names);
        let result = task(self);
        self.scope.truncate(outer);
        result
    }

    fn check(&mut self, expr: &Expr, wanted: &Type) -> Checked<()> {
        if let (Some(("fn", [names @ .., (_, body)])), Type::Function(takes, gives)) =
            (expr.as_call(), wanted)
            && names.len() == takes.len()
        {
            let names = names.iter().map(|(_, name)| name.to_string()).zip(takes.iter().cloned());
            return self.with(names.collect(), |checker| checker.check(body, gives));
        }
        let found = self.infer(expr)?;
        fits(&found, wanted).then_some(()).ok_or(format!("`{expr}` is {found:?}, not {wanted:?}"))
    }

    fn look_up(&self, name: &str) -> Checked<Type> {
        let own = self.scope.iter().rev().find(|own| own.0 == name).map(|own| own.1.clone());
        own.or_else(|| Some(self.table.function(name, 0)?.signature.result.clone()))
            .ok_or(format!("nothing is named `{name}`"))
    }

    fn all_of<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Checked<Type> {
        exprs.into_iter().try_fold(Type::Never, |so_far, expr| join(so_far, self.infer(expr)?))
    }

    fn item_of(&mut self, list: &Expr) -> Checked<Type> {
        match self.infer(list)? {
            Type::List(item) => Ok(*item),
            other => Err(format!("`{list}` is {other:?}, not a list")),
        }
    }

    fn infer(&mut self, expr: &Expr) -> Checked<Type> {
        let operands = expr.operands();
        Ok(match &expr.node {
            Node::Name(name) | Node::Constant(name) => self.look_up(name)?,
            Node::Text(_) => Type::Named("Text"),
            Node::Written(_) => {
                operands.iter().try_for_each(|operand| self.check(operand, &VALUE))?;
                if expr.node.as_integer().is_some() { NUMBER } else { VALUE }
            }
            Node::List(_) | Node::Range(_) => Type::List(self.all_of(operands)?.into()),
            Node::Negative(_) | Node::Sum(_) | Node::Product(_) => self.all_of(operands)?,
            Node::Family(family) => self.family(family, 0)?,
            Node::Index(pair) => self.check(&pair[1], &NUMBER).and(self.item_of(&pair[0]))?,
            Node::Not(_) | Node::Logic(..) => {
                operands.iter().try_for_each(|operand| self.check(operand, &CLAIM))?;
                CLAIM
            }
            Node::In(pair) => comparable(join(self.infer(&pair[0])?, self.item_of(&pair[1])?)?, expr)?,
            Node::Chain(_, relations) if relations == &[Relation::Identical] => {
                self.all_of(operands).and(Ok(CLAIM))?
            }
            Node::Chain(..) => comparable(self.all_of(operands)?, expr)?,
            Node::If(parts) => {
                self.check(&parts[0], &CLAIM)?;
                // Only where `has(x)` holds is an optional `x` there.
                let mut known = Scope::new();
                if let Some(("has", [(_, Expr { node: Node::Name(name) | Node::Builtin(name, _), .. })])) =
                    parts[0].as_call()
                    && let Ok(Type::Optional(inner)) = self.look_up(name)
                {
                    known.push((name.clone(), *inner));
                }
                join(self.with(known, |checker| checker.infer(&parts[1]))?, self.infer(&parts[2])?)?
            }
            Node::Call(name, _) | Node::Builtin(name, _) => self.call(name, &operands)?,
        })
    }

    fn family(&mut self, family: &Family, clause: usize) -> Checked<Type> {
        let names = match family.clauses.get(clause) {
            None => return Ok(Type::List(self.infer(&family.body)?.into())),
            Some((Some(name), list)) => vec![(name.clone(), self.item_of(list)?)],
            Some((None, test)) => self.check(test, &CLAIM).map(|()| Scope::new())?,
        };
        self.with(names, |checker| checker.family(family, clause + 1))
    }

    fn call(&mut self, name: &str, arguments: &[&Expr]) -> Checked<Type> {
        let (callee, arguments) = match (name, arguments) {
            ("recent" | "recalls" | "uses", [kind, rest @ ..]) => {
                let kind =
                    self.table.kind(&kind.to_string()).ok_or(format!("`{kind}` is no kind of referent"))?;
                let holds = self.table.kinds[kind].holds.clone();
                match (name, rest) {
                    ("recent", _) => (holds, rest),
                    ("uses", [_]) => (Type::Function(vec![holds], CLAIM.into()), rest),
                    _ => (CLAIM, rest),
                }
            }
            ("figure_is", [Expr { node: Node::Text(fact), .. }]) => {
                return Fact::named(fact).map(|_| CLAIM).ok_or(format!("a figure cannot be `{fact}`"));
            }
            ("has", [optional]) => return self.infer(optional).and(Ok(CLAIM)),
            _ if self.scope.iter().any(|own| own.0 == name) => (self.look_up(name)?, arguments),
            _ => {
                let function = self.table.function(name, arguments.len());
                (
                    function
                        .ok_or(format!("no `{name}` takes {} arguments", arguments.len()))?
                        .signature
                        .as_type(),
                    arguments,
                )
            }
        };
        let Type::Function(takes, gives) = callee else {
            return arguments
                .is_empty()
                .then(|| instance(&callee, &Type::Never))
                .ok_or(format!("`{name}` is no function"));
        };
        if takes.len() != arguments.len() {
            return Err(format!("`{name}` takes {} arguments", takes.len()));
        }
        let mut any = Type::Never;
        for (wanted, argument) in
            takes.iter().zip(arguments).filter(|(wanted, _)| instance(wanted, &CLAIM) != **wanted)
        {
            any = join(any, part_for_any(wanted, self.infer(argument)?).unwrap_or(Type::Never))?;
        }
        takes
            .iter()
            .zip(arguments)
            .try_for_each(|(wanted, argument)| self.check(argument, &instance(wanted, &any)))?;
        Ok(instance(&gives, &any))
    }
}

/// Games are compared by value, so only through `worth`, which misère play does not have.
fn comparable(sides: Type, expr: &Expr) -> Checked<Type> {
    let is_refused = matches!(sides, Type::Optional(_) | Type::Function(..))
        || [GAME, Type::List(GAME.into())].contains(&sides);
    if is_refused { Err(format!("`{expr}` compares {sides:?}")) } else { Ok(CLAIM) }
}
