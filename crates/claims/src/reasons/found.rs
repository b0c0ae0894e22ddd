//! Why a claim holds, or why it does not.

use super::{
    pictures,
    say::{About, Speaker},
    words::code,
};
use upstar_calculator::{Evaluator, expression::Expr, object::Object, solver::Solver};
use upstar_figures::Panel;
use upstar_solver::{Position, Step};

/// The pictures for one claim.
pub(super) const PICTURES: usize = 8;

#[derive(Default)]
pub(crate) struct Reasons<'a> {
    pub(super) about: About<'a>,
    /// What the solver found, where the claim compares two things.
    pub found: Option<String>,
    pub notes: Vec<String>,
    /// The positions that the notes are about, with the moves that they name.
    pub pictures: Vec<Panel>,
    pub(super) shown: Vec<Position>,
    /// The expressions for positions that stand in the notes, and their pictures.
    pub named: Vec<(String, Panel)>,
}

impl Reasons<'_> {
    pub(super) fn note(&mut self, note: String) {
        self.notes.extend((!self.notes.contains(&note)).then_some(note));
    }

    /// `expr` in words, with each position called by its picture.
    pub(super) fn say(&mut self, evaluator: &mut Evaluator, expr: &Expr) -> String {
        let mut speaker = Speaker::new(evaluator, self.about, &mut self.named);
        speaker.draws = true;
        speaker.say(expr)
    }

    /// What a note calls `object`.
    pub fn name(&mut self, solver: &mut Solver, object: &Object) -> String {
        match object {
            Object::Position(position) => {
                pictures::name(position, &mut self.named).unwrap_or_else(|| code(&position.to_string()))
            }
            Object::Text(text, _) => {
                super::words::move_words(text, self.about.has_edges).unwrap_or_else(|| code(text))
            }
            Object::List(items, _) => {
                let mut names = Vec::from_iter(items.iter().take(16).map(|item| match item {
                    Object::List(..) => format!("({})", self.name(solver, item)),
                    _ => self.name(solver, item),
                }));
                names.extend((items.len() > 16).then(|| {
                    format!("{} more", upstar_calculator::solver::grouped(items.len() as i128 - 16))
                }));
                super::words::listed(&names)
            }
            _ => solver.brief(object).replace("far_star", "far star"),
        }
    }

    /// The place of `game` among the pictures, if it has one or there is room.
    pub(super) fn show(&mut self, game: &Object) -> Option<usize> {
        let position = game.position().ok()?;
        if self.pictures.len() < PICTURES && !self.shown.contains(position) {
            self.pictures.push(pictures::picture(position)?);
            self.shown.push(position.clone());
        }
        self.shown.iter().position(|other| other == position)
    }

    /// Shows `game` with the names of its squares, and with `steps` marked.
    pub(super) fn mark(&mut self, game: &Object, steps: &[Step]) {
        let Some(picture) = self.show(game) else { return };
        let boards = &mut self.pictures[picture].boards;
        boards.iter_mut().for_each(|board| board.coordinates = true);
        for step in steps {
            let moves = &mut boards[step.board].moves;
            moves.extend((!moves.contains(&(step.player, step.spots))).then_some((step.player, step.spots)));
        }
    }
}
