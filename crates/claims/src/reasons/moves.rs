//! Who wins a game or a difference, and by which moves.

use super::{found::Reasons, words::move_in};
use upstar_calculator::{
    fault::Result,
    object::Object,
    solver::{Solver, who_wins},
};
use upstar_solver::{Outcome, Player, Step};

/// First moves whose answers are spelt out.
const ANSWERS: usize = 3;

/// The game `sides[0] − sides[1]`, with what to call each side.
#[derive(Clone)]
pub(super) struct Difference {
    pub sides: [Object; 2],
    pub names: [String; 2],
}

/// A move in a difference.
struct Choice {
    words: String,
    /// The move on a board, and the side that the board is on.
    step: Option<(usize, Step)>,
    after: [Object; 2],
}

fn options(solver: &mut Solver, sides: &[Object; 2], player: Player) -> Result<Vec<Choice>> {
    let mut options = Vec::new();
    for (side, mover) in [player, !player].into_iter().enumerate() {
        let mut offer = |words, step, moved| {
            let mut after = sides.clone();
            after[side] = moved;
            options.extend(options.iter().all(|own: &Choice| own.words != words).then_some(Choice {
                words,
                step,
                after,
            }));
        };
        if let Object::Position(position) = &sides[side] {
            let steps = position.moves(mover);
            solver.store.spend((steps.len() * position.size()) as u64)?;
            for (&step, name) in steps.iter().zip(position.names(&steps)) {
                let words = move_in(position, &name) + ["", " in the subtracted position"][side];
                offer(words, Some((side, step)), Object::Position(position.play(step)));
            }
        } else {
            let form = solver.form(&sides[side])?;
            for option in solver.store.form_options(&form, mover)?.into_iter().map(Object::Game) {
                let place = ["", " in the subtracted game"][side];
                // A name has work of its own, which many names must not multiply.
                let (before, name) = (solver.store.spent(), solver.brief(&option));
                solver.store.spend(solver.store.spent() - before)?;
                offer(format!("moving to {name}{place}"), None, option);
            }
        }
    }
    Ok(options)
}

fn winning(solver: &mut Solver, sides: &[Object; 2], player: Player) -> Result<Option<Choice>> {
    for option in options(solver, sides, player)? {
        let after = solver.difference(&option.after[0], &option.after[1])?;
        if !solver.wins_first(&after, !player)? {
            return Ok(Some(option));
        }
    }
    Ok(None)
}

/// Says why `player` loses `game` moving first: what answers her moves.
fn answers(solver: &mut Solver, sides: &[Object; 2], player: Player) -> Result<String> {
    let (options, mut answers) = (options(solver, sides, player)?, Vec::new());
    let count = options.len();
    for Choice { words, after, .. } in options.into_iter().take(if count > ANSWERS { 1 } else { ANSWERS }) {
        let answer = winning(solver, &after, !player)?;
        answers.extend(answer.map(|answer| format!("{words} is answered by {}", answer.words)));
    }
    Ok(match count {
        0 => format!("{player}, moving first, has no move"),
        1..=ANSWERS => format!("{player}, moving first, loses: {}", answers.join("; ")),
        _ => {
            format!("{player}, moving first, loses with each of {count} moves; for one, {}", answers.concat())
        }
    })
}

impl Reasons<'_> {
    /// How each player fares in `game` moving first.
    pub(super) fn first_moves(&mut self, solver: &mut Solver, game: &Object) -> Result<()> {
        let outcome = solver.form(game).and_then(|form| solver.outcome(&form))?;
        let note = format!("in {}, {}", self.name(solver, game), who_wins(outcome));
        self.play(solver, &[game.clone(), Object::count(0)], note)
    }

    /// Who wins the difference, and how.
    pub(super) fn difference(&mut self, solver: &mut Solver, game: &Difference) -> Result<()> {
        let [(a, left), (b, right)] = [0, 1].map(|side| (&game.sides[side], &game.names[side]));
        let outcome = solver.difference(a, b).and_then(|difference| solver.outcome(&difference))?;
        let sign = [">", "<", "‖", "="][outcome as usize];
        let values = [a, b].map(|side| solver.brief(side));
        self.found = Some(if values[0] == values[1] {
            format!("both sides are worth {}", values[0])
        } else {
            format!("{} {sign} {}", values[0], values[1])
        });
        let name = match right.as_str() {
            "0" => left.clone(),
            _ if right.contains([' ', '+'])
                && (!right.starts_with('`') || b.position().is_ok_and(|own| own.traits().len() > 1))
                || right.starts_with(['−', '-', '±']) =>
            {
                format!("{left} − ({right})")
            }
            _ => format!("{left} − {right}"),
        };
        let rule = match outcome {
            _ if right == "0" => "",
            Outcome::Previous => ", which is what makes two games equal",
            Outcome::Next => ", so neither is greater",
            Outcome::Left => ", so the first is the greater",
            Outcome::Right => ", so the second is the greater",
        };
        self.play(
            solver,
            &game.sides,
            format!(
                "in {}{name}, {}{rule}",
                if right == "0" { "" } else { "the difference " },
                who_wins(outcome)
            ),
        )
    }

    /// Gives `verdict`, and then how each player fares in the difference of `sides`.
    fn play(&mut self, solver: &mut Solver, sides: &[Object; 2], verdict: String) -> Result<()> {
        if self.notes.contains(&verdict) {
            return Ok(());
        }
        self.notes.push(verdict);
        sides.iter().for_each(|side| self.mark(side, &[]));
        for player in Player::BOTH {
            let Some(option) = winning(solver, sides, player)? else {
                self.notes.push(answers(solver, sides, player)?);
                continue;
            };
            self.notes.push(format!("{player}, moving first, wins by {}", option.words));
            option.step.into_iter().for_each(|(side, step)| self.mark(&sides[side], &[step]));
        }
        Ok(())
    }
}
