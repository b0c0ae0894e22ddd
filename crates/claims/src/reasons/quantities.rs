//! Where a count, a measure or a list comes from.

use super::{
    found::{PICTURES, Reasons},
    say::is_notation,
    words::{counted, described, listed, move_in},
};
use std::ops::ControlFlow;
use upstar_calculator::{
    Evaluator,
    expression::{Expr, Family, Node},
    fault::Result,
    object::Object,
    solver::{grouped, who_wins},
};
use upstar_grammar::english::{MOVERS, MOVES};
use upstar_solver::Player;

/// The functions whose answers can be seen in a picture, and those that are found from a game's value.
const SEEN: &str = "pieces stones empties size edges heaps shape extent shapes squares rulesets ruleset_titles has_trait is_impartial";
const OF_VALUE: &str = "temperature mean left_stop right_stop atomic_weight birthday bracket nim_value cool freeze reduced left_options right_options";
/// Moves that can be marked on one board and still be told apart.
const ARROWS: usize = 4;

impl Reasons<'_> {
    /// Says what `expr` comes to, and from what.
    pub(super) fn quantity(&mut self, evaluator: &mut Evaluator, expr: &Expr) -> Result<()> {
        let expr = self.about.resolved(expr);
        let (name, arguments) = (expr.as_call().map_or("", |call| call.0), expr.operands());
        let is_authors =
            matches!(expr.node, Node::Call(..)) && evaluator.scope.functions().any(|own| own == name);
        let is = |names: &str| names.split(' ').any(|own| own == name) && !is_authors;
        match &arguments[..] {
            _ if is_notation(expr) && !expr.has(&|node| matches!(node, Node::Name(_)))
                || matches!(expr.node, Node::Text(_)) => {}
            [test, yes, no] if matches!(expr.node, Node::If(_)) => {
                let branch = if evaluator.holds(test)? { yes } else { no };
                self.quantity(evaluator, branch)?
            }
            [game, ..] if is("outcome wins_first") => {
                let game = evaluator.evaluate(game)?;
                if game.is_game() {
                    self.first_moves(&mut evaluator.solver, &game)?;
                }
            }
            [game, ..] if is("misere_outcome misere_wins_first") => {
                for player in ["left", "right"] {
                    let moves = Node::builtin(
                        "misere_winning_moves",
                        [(*game).clone(), Node::Constant(player.into()).unplaced()],
                    );
                    self.quantity(evaluator, &moves.unplaced())?;
                }
            }
            [game, player] if is("moves winning_moves best_moves misere_winning_moves") => {
                let (game, player, names) = (
                    evaluator.evaluate(game)?,
                    evaluator.evaluate(player)?.player()?,
                    evaluator.evaluate(expr)?,
                );
                self.moves(evaluator, &game, player, name, &names)?
            }
            [game, ..] if is(SEEN) => {
                let game = evaluator.evaluate(game)?;
                let name = self.name(&mut evaluator.solver, &game);
                self.show(&game);
                self.note(format!("as its picture shows, {name} is {}", described(game.position()?)));
            }
            [game, ..] if is(OF_VALUE) => {
                let game = evaluator.evaluate(game)?;
                self.worth(evaluator, &game)?;
                if is("temperature mean left_stop right_stop") {
                    let value = evaluator.solver.value(&game)?;
                    let [left, right] = Player::BOTH.map(|player| {
                        evaluator.solver.brief(&evaluator.solver.store.stop(value, player).into())
                    });
                    self.note(format!("play stops at {left} if Left starts, and at {right} if Right does"));
                }
                let found = evaluator.evaluate(expr)?;
                let found = Vec::from_iter(
                    found.one_or_many().iter().map(|own| self.name(&mut evaluator.solver, own)),
                );
                match (name, &found[..]) {
                    ("bracket", [low, high]) => self.note(format!(
                        "that is at least {low} ups and at most {high}, and no closer bounds hold"
                    )),
                    ("atomic_weight", [weight])
                        if !weight.contains(|c: char| !c.is_ascii_digit() && c != '−') =>
                    {
                        self.note(format!(
                            "take away {weight} ups and add far star, and what is left lies between ↓ and ↑"
                        ))
                    }
                    _ => self.result(evaluator, expr)?,
                }
            }
            [game] if is("reducibility") => {
                let game = evaluator.evaluate(game)?;
                let (position, name) = (game.position()?, self.name(&mut evaluator.solver, &game));
                let best = evaluator.solver.store.reduce_solitaire(position)?;
                let moves =
                    Vec::from_iter(position.names(&best.steps).iter().map(|own| move_in(position, own)));
                self.mark(&game, &[]);
                let way = if moves.is_empty() {
                    "no move can be made, which".into()
                } else {
                    format!("playing {}", listed(&moves))
                };
                self.note(format!(
                    "in {name}, {way} leaves {}, and no order of moves leaves fewer",
                    counted(best.stones, "stone")
                ));
            }
            [Expr { node: Node::Constant(list), .. }, _] if list == MOVES || list == MOVERS => {
                let [names, players] = [MOVES, MOVERS].map(|name| evaluator.look_up(name));
                let (names, players) = (names?, players?);
                let one = |(name, player): (&Object, &Object)| {
                    format!(
                        "{} for {}",
                        self.name(&mut evaluator.solver, name),
                        player.player().map_or(String::new(), |own| own.to_string())
                    )
                };
                let shown = Vec::from_iter(names.items()?.iter().zip(players.items()?).take(12).map(one));
                self.note(format!("the figure shows {}", shown.join(", then ")));
            }
            [list] if is("len") => self.members(evaluator, list, true)?,
            [Expr { node: Node::Family(family), .. }] if is("count") => self.count(evaluator, family)?,
            [inner, ..]
                if is("defined only distinct sorted value sum min max first tally nim_sum")
                    || matches!(expr.node, Node::Index(_)) && inner.as_call().is_some() =>
            {
                match evaluator.evaluate(expr)? {
                    Object::Truth(false) if is("defined") => {
                        let why = evaluator.evaluate(inner).err().map(|fault| fault.message);
                        self.notes.extend(why);
                    }
                    game @ Object::Position(_) => self.worth(evaluator, &game)?,
                    _ => {
                        self.quantity(evaluator, inner)?;
                        if !is("defined only distinct sorted value") && !matches!(expr.node, Node::Index(_)) {
                            self.result(evaluator, expr)?
                        }
                    }
                }
            }
            _ => match evaluator.evaluate(expr)? {
                Object::List(..) => self.members(evaluator, expr, false)?,
                game @ Object::Position(_) => self.worth(evaluator, &game)?,
                Object::Truth(_) => {}
                _ if matches!(expr.node, Node::Constant(_) | Node::Name(_)) => {}
                _ => self.result(evaluator, expr)?,
            },
        }
        Ok(())
    }

    pub(super) fn result(&mut self, evaluator: &mut Evaluator, expr: &Expr) -> Result<()> {
        let object = evaluator.evaluate(expr)?;
        let (words, found) = (self.say(evaluator, expr), self.name(&mut evaluator.solver, &object));
        if words != found {
            self.note(format!("{words} comes to {found}"));
        }
        Ok(())
    }

    /// Says what `game` is worth, if it is a position.
    pub(super) fn worth(&mut self, evaluator: &mut Evaluator, game: &Object) -> Result<()> {
        if let Object::Position(_) = game {
            let value = evaluator.solver.value(game)?;
            let note = format!(
                "{} is worth {}",
                self.name(&mut evaluator.solver, game),
                evaluator.solver.brief(&value.into())
            );
            self.note(note);
        }
        Ok(())
    }

    /// Lists and marks the moves called `names`, which are what the function `kind` gives `player` in `game`.
    fn moves(
        &mut self,
        evaluator: &mut Evaluator,
        game: &Object,
        player: Player,
        kind: &str,
        names: &Object,
    ) -> Result<()> {
        let (position, names) =
            (game.position()?, names.items()?.iter().map(Object::text).collect::<Result<Vec<_>>>()?);
        let marked = names
            .iter()
            .filter(|_| names.len() <= ARROWS)
            .map(|name| evaluator.solver.step(position, name, player));
        let steps = marked.collect::<Result<Vec<_>>>()?;
        self.mark(game, &steps);
        let noun = kind.trim_start_matches("misere_").trim_end_matches('s').replace('_', " ");
        let mut words = Vec::from_iter(names.iter().take(12).map(|name| move_in(position, name)));
        words.extend((names.len() > 12).then(|| "others".into()));
        let (play, list) = (
            if kind.starts_with("misere") { " under misère play" } else { "" },
            if words.is_empty() { String::new() } else { format!(": {}", listed(&words)) },
        );
        let note = format!(
            "in {}{play}, {player} has {}{list}",
            self.name(&mut evaluator.solver, game),
            counted(names.len(), &noun)
        );
        self.note(note);
        Ok(())
    }

    /// Says what the members of `list` are, and if it `is_counted` how many.
    pub(super) fn members(&mut self, evaluator: &mut Evaluator, list: &Expr, is_counted: bool) -> Result<()> {
        let list = self.about.resolved(list);
        if matches!(list.as_call(), Some((name, _)) if name.ends_with("moves") || name == "squares" || name == "heaps")
        {
            return self.quantity(evaluator, list);
        }
        let all = evaluator.evaluate(list)?;
        let items = all.items()?;
        match &list.node {
            Node::List(items)
                if items.iter().all(|item| {
                    item.as_call().is_none_or(|call| call.0 == "move_name")
                        && !matches!(item.node, Node::Name(_) | Node::Index(_))
                }) => {}
            Node::List(items) => {
                items.iter().take(PICTURES).try_for_each(|item| self.quantity(evaluator, item))?
            }
            // The sizes of some heaps are in the picture.
            Node::Family(family) if matches!(family.clauses[0].1.as_call(), Some(("heaps", _))) => {
                self.quantity(evaluator, &family.clauses[0].1)?
            }
            Node::Family(family) if !is_counted && !matches!(family.body.node, Node::Name(_)) => {
                let (outer, mut left) = (evaluator.locals.len(), 2 * PICTURES);
                let _ = evaluator.each_member(family, 0, &mut |evaluator, body| {
                    let (label, object) = (self.label(evaluator, outer), evaluator.evaluate(body)?);
                    let found = match &object {
                        Object::Position(_) => evaluator.solver.value(&object).map(|value| {
                            format!(
                                "{}, worth {}",
                                self.name(&mut evaluator.solver, &object),
                                evaluator.solver.brief(&value.into())
                            )
                        })?,
                        Object::Outcome(outcome) => who_wins(*outcome).into(),
                        _ => self.name(&mut evaluator.solver, &object),
                    };
                    self.notes.push(format!("for {label}: {found}"));
                    left -= 1;
                    Ok(if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
                })?;
            }
            _ if (1..=PICTURES).contains(&items.len())
                && items.iter().all(|item| item.position().is_ok()) =>
            {
                items.iter().try_for_each(|game| self.worth(evaluator, game))?
            }
            _ => {
                let first = Object::list(
                    items
                        .iter()
                        .take(if items.iter().any(|item| item.position().is_ok()) { 5 } else { 16 })
                        .cloned(),
                )?;
                let names = self.name(&mut evaluator.solver, &first);
                self.note(match items.len() {
                    0 => "there are none".into(),
                    1 => format!("there is one: {names}"),
                    all if all == first.items()?.len() => format!("there are {all}: {names}"),
                    all => format!("there are {}, and the first are {names}", grouped(all as i128)),
                });
            }
        }
        Ok(())
    }

    /// Says how many members of `family` count, of how many, and which come first.
    fn count(&mut self, evaluator: &mut Evaluator, family: &Family) -> Result<()> {
        let (outer, mut tried, mut count, mut first) = (evaluator.locals.len(), 0, 0, Vec::new());
        let _ = evaluator.each_member(family, 0, &mut |evaluator, body| {
            tried += 1;
            if !matches!(evaluator.evaluate(body)?, Object::Truth(false)) {
                count += 1;
                first.extend((count <= 5).then(|| self.label(evaluator, outer)));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if tried <= PICTURES as i128 {
            self.members(evaluator, &family.clauses[0].1, false).ok();
        }
        let which = if count == 0 {
            String::new()
        } else {
            format!("{} {}", if count > 5 { ", of which the first are" } else { ":" }, listed(&first))
        };
        self.note(format!(
            "each of {} was tried, and {} counted{which}",
            grouped(tried),
            if count == 0 { "none".into() } else { grouped(count) }
        ));
        Ok(())
    }

    /// What the variables after the `outer` ones stand for. A number is given with its letter.
    pub(super) fn label(&mut self, evaluator: &mut Evaluator, outer: usize) -> String {
        let one = |(letter, member): &(std::sync::Arc<str>, Object)| match member {
            Object::Number(_)
                if letter.len() == 1
                    && self.about.origin.is_some()
                        | (self.about.layout == upstar_grammar::english::Layout::Other) =>
            {
                format!("{letter} = {}", evaluator.solver.brief(member))
            }
            _ => self.name(&mut evaluator.solver, member),
        };
        Vec::from_iter(evaluator.locals[outer..].to_vec().iter().map(one)).join(", ")
    }
}
