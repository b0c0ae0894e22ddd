//! Who wins a game or a difference, and by which moves.

use super::Reasons;
use upstar_calculator::{
    fault::Result,
    object::Object,
    solver::{Solver, who_wins},
};
use upstar_solver::{Player, Step};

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

fn options(solver: &mut Solver, game: &Difference, player: Player) -> Result<Vec<Choice>> {
    let mut options = Vec::new();
    for (side, mover) in [player, !player].into_iter().enumerate() {
        let mut offer = |words, step, moved| {
            let mut after = game.sides.clone();
            after[side] = moved;
            options.push(Choice { words, step, after });
        };
        if let Object::Position(position) = &game.sides[side] {
            let steps = position.moves(mover);
            solver.store.spend((steps.len() * position.size()) as u64)?;
            for (&step, name) in steps.iter().zip(position.names(&steps)) {
                let words = name + ["", " in the subtracted position"][side];
                offer(words, Some((side, step)), Object::Position(position.play(step)));
            }
        } else {
            let form = solver.form(&game.sides[side])?;
            for option in solver.store.form_options(&form, mover)?.into_iter().map(Object::Game) {
                let place = ["", "the subtracted "][side];
                offer(
                    format!("moving {place}{} to {}", game.names[side], solver.brief(&option)),
                    None,
                    option,
                );
            }
        }
    }
    Ok(options)
}

fn winning(solver: &mut Solver, game: &Difference, player: Player) -> Result<Option<Choice>> {
    for option in options(solver, game, player)? {
        let after = solver.difference(&option.after[0], &option.after[1])?;
        if !solver.wins_first(&after, !player)? {
            return Ok(Some(option));
        }
    }
    Ok(None)
}

/// Says why `player` loses `game` moving first: what answers her moves.
fn answers(solver: &mut Solver, game: &Difference, player: Player) -> Result<String> {
    let (options, mut answers) = (options(solver, game, player)?, Vec::new());
    let count = options.len();
    for Choice { words, after, .. } in options.into_iter().take(if count > ANSWERS { 1 } else { ANSWERS }) {
        let names = after.each_ref().map(|side| solver.brief(side));
        let answer = winning(solver, &Difference { sides: after, names }, !player)?;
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

impl Reasons {
    /// How each player fares in `game` moving first.
    pub(super) fn first_moves(&mut self, solver: &mut Solver, game: &Object) -> Result<()> {
        let names = [self.name(solver, game), String::new()];
        self.play(solver, &Difference { sides: [game.clone(), Object::count(0)], names }, "wins")
    }

    /// Who wins the difference, and how.
    pub(super) fn difference(&mut self, solver: &mut Solver, game: &Difference) -> Result<()> {
        let [(a, left), (b, right)] = [0, 1].map(|side| (&game.sides[side], &game.names[side]));
        let outcome = solver.difference(a, b).and_then(|difference| solver.outcome(&difference))?;
        let sign = [">", "<", "‖", "="][outcome as usize];
        self.found = Some(format!("{} {sign} {}", solver.brief(a), solver.brief(b)));
        let name = match right.as_str() {
            "0" => left.clone(),
            _ if right.contains([' ', '+']) || right.starts_with(['−', '-', '±']) => {
                format!("{left} − ({right})")
            }
            _ => format!("{left} − {right}"),
        };
        self.notes.push(format!("in {name}, {}", who_wins(outcome)));
        self.play(solver, game, "wins it")
    }

    fn play(&mut self, solver: &mut Solver, game: &Difference, wins: &str) -> Result<()> {
        // The moves are named by their coordinates.
        let shown = game.sides.each_ref().map(|side| self.show(side));
        for &picture in shown.iter().flatten() {
            self.pictures[picture].boards.iter_mut().for_each(|board| board.coordinates = true);
        }
        for player in Player::BOTH {
            let Some(option) = winning(solver, game, player)? else {
                self.notes.push(answers(solver, game, player)?);
                continue;
            };
            self.notes.push(format!("{player}, moving first, {wins} by {}", option.words));
            if let Some((side, step)) = option.step
                && let Some(picture) = shown[side]
            {
                let board = &mut self.pictures[picture].boards[step.board];
                if !board.moves.contains(&(step.player, step.spots)) {
                    board.moves.push((step.player, step.spots));
                }
            }
        }
        Ok(())
    }
}
