//! Why a claim is true or false, in terms that a reader can check by hand. Errors and pages share these reasons.

mod found;
mod moves;
mod truth;

pub(crate) use found::Reasons;
use moves::Difference;
use std::ops::ControlFlow;
pub(crate) use truth::what_is_true;
use upstar_calculator::{
    Evaluator,
    expression::{Expr, Family, Node, relation_sign},
    fault::Result,
    object::Object,
    solver::{HasSolver, Solver, boards_of, grouped, shortened, who_wins},
};
use upstar_figures::Panel;
use upstar_grammar::english::say;
use upstar_solver::{Notation, Picture, Player, syntax::Relation};

/// Work for the reasons why a claim holds. A costly claim goes without some of them.
const SUPPORT: u64 = 150_000;
/// The pictures for one claim, and the members of a family that get reasons of their own.
const PICTURES: usize = 8;
const MEMBERS: usize = 4;

/// Explains `expr`, which is false. The store remembers the answers, so this repeats little work.
pub(crate) fn refute(evaluator: &mut Evaluator, expr: &Expr) -> Reasons {
    let mut reasons = Reasons::default();
    // A reason that is too dear to finish is cut short: the verdict stands without it.
    evaluator.aside(evaluator.solver.budget / 4, |evaluator| reasons.explain(evaluator, expr, false)).ok();
    reasons
}

/// Explains `claim`, which holds of `subject`.
pub(crate) fn support(evaluator: &mut Evaluator, claim: &Expr, subject: Option<&Object>) -> Reasons {
    let mut reasons = Reasons::default();
    evaluator.aside(SUPPORT, |evaluator| reasons.explain(evaluator, claim, true)).ok();
    if let Some(subject) = subject {
        reasons.name(&mut evaluator.solver, subject);
        if reasons.pictures.is_empty() {
            subject.one_or_many().iter().take(PICTURES).for_each(|game| _ = reasons.show(game));
        }
    }
    reasons
}

impl Reasons {
    fn explain(&mut self, evaluator: &mut Evaluator, expr: &Expr, truth: bool) -> Result<()> {
        match &expr.node {
            Node::Not(inner) => self.explain(evaluator, inner, !truth)?,
            // A true "and" or a false "or" needs every part. Otherwise one part settles it.
            Node::Logic(is_and, parts) => {
                // A description comes before what is said of it, so the last parts matter most.
                let (start, mut parts) = (self.notes.len(), Vec::from_iter(parts));
                if *is_and == truth {
                    parts.reverse();
                }
                for part in parts {
                    if evaluator.holds(part)? == truth {
                        self.explain(evaluator, part, truth)?;
                        if *is_and != truth || self.notes.len() > start + 1 {
                            break;
                        }
                    }
                }
            }
            Node::Chain(sides, relations) => {
                for (pair, &relation) in sides.windows(2).zip(relations) {
                    let objects = [evaluator.evaluate(&pair[0])?, evaluator.evaluate(&pair[1])?];
                    if evaluator.solver.relate(&objects[0], relation, &objects[1])? == truth {
                        self.pair(evaluator, [&pair[0], &pair[1]], objects, relation, truth)?;
                        if !truth || self.notes.len() > MEMBERS {
                            break;
                        }
                    }
                }
            }
            Node::In(pair) => {
                let list = evaluator.evaluate(&pair[1])?;
                self.notes.push(format!("the list is {}", evaluator.solver.brief(&list)));
            }
            _ => match expr.as_call() {
                Some((name @ ("all" | "any"), [(_, Expr { node: Node::Family(family), .. })])) => {
                    self.family(evaluator, family, truth, truth == (name == "any"))?
                }
                Some(("any", _)) if !truth => self.notes.push("it holds for no member of the family".into()),
                Some(("all_small", [(_, game)])) => {
                    let game = evaluator.evaluate(game)?;
                    self.audit(&mut evaluator.solver, &game)?;
                }
                Some(("is_number" | "infinitesimal", [(_, game)])) => {
                    let value = evaluator.evaluate_as(game, Solver::value)?;
                    let [left, right] = Player::BOTH.map(|player| evaluator.solver.store.stop(value, player));
                    let value = evaluator.solver.brief(&value.into());
                    self.notes.push(format!("its value is {value}, with stops {left} and {right}"));
                }
                _ => self.measure(evaluator, expr)?,
            },
        }
        Ok(())
    }

    /// One member settles a false "all" or a true "any". Otherwise every member counts, and the first few are explained.
    fn family(
        &mut self,
        evaluator: &mut Evaluator,
        family: &Family,
        truth: bool,
        needs_one: bool,
    ) -> Result<()> {
        let (outer, start, mut count) = (evaluator.locals.len(), self.notes.len(), 0);
        let _ = evaluator.each_member(family, 0, &mut |evaluator, body| {
            count += 1;
            if if needs_one {
                evaluator.holds(body)? != truth
            } else {
                count > MEMBERS || self.notes.len() > 3 * MEMBERS
            } {
                return Ok(ControlFlow::Continue(()));
            }
            let (mut at, members, first) = (Vec::new(), evaluator.locals[outer..].to_vec(), self.notes.len());
            for (name, member) in &members {
                self.name(&mut evaluator.solver, member);
                at.push((name, shortened(&evaluator.solver.spell(member, Notation::Ascii)?, 120)));
            }
            if needs_one {
                let at =
                    Vec::from_iter(at.iter().map(|(name, member)| format!("{name} = {member}"))).join(", ");
                self.notes.push(format!("it {} at {at}", if truth { "holds" } else { "fails" }));
                return self.explain(evaluator, body, truth).map(ControlFlow::Break);
            }
            self.explain(evaluator, body, truth)?;
            let label =
                Vec::from_iter(members.iter().map(|(_, member)| self.name(&mut evaluator.solver, member)))
                    .join(", ");
            if let Some(note) = self.notes.get_mut(first).filter(|note| !note.contains(&label)) {
                *note = format!("for {label}, {note}");
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if !needs_one && count > 1 {
            let more =
                if count > MEMBERS && self.notes.len() > start { ", and the first few follow" } else { "" };
            self.notes.insert(start, format!("each of the {} was checked{more}", grouped(count as i128)));
        }
        Ok(())
    }

    /// If `expr` asks who wins a game, how they do. If it counts a list, the list.
    fn measure(&mut self, evaluator: &mut Evaluator, expr: &Expr) -> Result<()> {
        match expr.as_call() {
            Some(("outcome" | "wins_first", [(_, game), ..])) => {
                let game = evaluator.evaluate(game)?;
                self.first_moves(&mut evaluator.solver, &game)?;
            }
            Some(("len", [(_, list)])) if matches!(list.as_call(), Some(("moves" | "winning_moves", _))) => {
                let moves = evaluator.evaluate(list)?;
                let listed = evaluator.solver.brief(&moves);
                let listed = if moves.items()?.is_empty() { "none" } else { listed.trim_matches(['[', ']']) };
                self.notes.push(format!("{}: {listed}", say(list)));
            }
            _ => {}
        }
        Ok(())
    }

    fn pair(
        &mut self,
        evaluator: &mut Evaluator,
        exprs: [&Expr; 2],
        sides: [Object; 2],
        relation: Relation,
        truth: bool,
    ) -> Result<()> {
        let (solver, [a, b]) = (&mut evaluator.solver, &sides);
        let (first, second) = (solver.brief(a), solver.brief(b));
        let is_bare = |side: &Object| {
            matches!(side, Object::Number(_))
                || matches!(side, Object::Game(form) if form.as_value().is_some())
        };
        let is_plain = matches!((a, b), (Object::Number(_), Object::Number(_)))
            || truth && first == second && is_bare(a) && is_bare(b);
        if a.is_game() && b.is_game() && !is_plain && relation != Relation::Identical {
            // A game that was written out keeps its spelling, or both sides of an equation would look alike.
            let names = [0, 1].map(|side| match &sides[side] {
                Object::Game(form)
                    if truth && form.as_value().is_none() && exprs[side].as_call().is_none() =>
                {
                    shortened(&say(exprs[side]), 60)
                }
                other => self.name(solver, other),
            });
            return self.difference(solver, &Difference { sides, names });
        }
        match (a, b) {
            (Object::Outcome(_), _) => {}
            (Object::Position(_), Object::Position(_)) => {
                let [a, b] = [a, b].map(|side| self.name(solver, side));
                self.notes.push(format!("the boards are {a} and {b}"));
            }
            _ if truth && (first == second || second == "[]") => {}
            _ => self
                .notes
                .push(format!("it comes down to whether {first} {} {second}", relation_sign(relation).0)),
        }
        self.found = Some(if let Object::Outcome(outcome) = a {
            format!("{first} ({})", who_wins(*outcome))
        } else {
            first
        });
        self.measure(evaluator, exprs[0])
    }

    fn audit(&mut self, solver: &mut Solver, game: &Object) -> Result<()> {
        const PASSES: &str = "wherever play leads, both players can move or neither can";
        let Object::Position(position) = game else {
            let form = solver.form(game)?;
            let note = solver.store.audit_form(&form)?.map_or(PASSES.to_string(), |(place, mover)| {
                format!(
                    "its game tree has a position, worth {}, where only {mover} can move",
                    solver.brief(&Object::Game(place))
                )
            });
            self.notes.push(note);
            return Ok(());
        };
        self.show(game);
        let audit = solver.store.audit(position)?;
        let Some(offence) = audit.offence else {
            let count = if audit.positions == 1 {
                "its one position".into()
            } else {
                format!("all {} positions", grouped(audit.positions as i128))
            };
            self.notes.push(format!("the audit walked {count}: {PASSES}"));
            return Ok(());
        };
        let moves = Vec::from_iter(offence.path.iter().map(|(player, name)| format!("{player} {name}")));
        let (place, mover) = (self.name(solver, &Object::Position(offence.position)), offence.mover);
        self.notes.push(match moves.is_empty() {
            true => format!("in {place} only {mover} can move"),
            false => format!("{} reaches {place}, where only {mover} can move", moves.join(", then ")),
        });
        Ok(())
    }

    /// What a note calls `game`: the expression for a position, which a page may replace by its picture.
    fn name(&mut self, solver: &mut Solver, game: &Object) -> String {
        let Object::Position(position) = game else { return solver.brief(game) };
        let name = shortened(&position.to_string(), 120);
        // A name that was cut short may be that of another position too.
        if name == position.to_string() && self.named.iter().all(|(other, _)| *other != name) {
            self.named.extend(picture(game).map(|panel| (name.clone(), panel)));
        }
        name
    }

    /// The place of `game` among the pictures, if it has one or there is room.
    fn show(&mut self, game: &Object) -> Option<usize> {
        let position = game.position().ok()?;
        if self.pictures.len() < PICTURES && !self.shown.contains(position) {
            self.pictures.push(picture(game)?);
            self.shown.push(position.clone());
        }
        self.shown.iter().position(|other| other == position)
    }
}

/// The picture of `game`, if it is a position small enough to stand beside a sentence.
pub(crate) fn picture(game: &Object) -> Option<Panel> {
    let position = game.position().ok().filter(|position| position.size() < 260)?;
    let is_small = |picture: &Picture| match picture {
        Picture::Pieces { pieces, .. } => pieces.iter().all(|piece| piece[2].max(piece[3]) <= 16),
        other => other.count(None) < 80,
    };
    (position.pictures().iter().all(|part| is_small(&part.game)))
        .then(|| Panel { boards: boards_of(position, position, None), ..Panel::default() })
}
