//! Every board drawn is audited, and the audit is held against its value.

use super::drawn::Drawn;
use super::{HasSolver, Solver};
use crate::fault::{Fault, Result};
use upstar_figures::{Board, Panel};
use upstar_solver::{Notation, Picture, Position, Value};

/// The work for one drawn board's audit, and for its value: some tens of thousands of positions.
const ALLOWANCE: u64 = 1_500_000;

/// The boards of `position`, unmarked, laid out as those of `origin` are.
pub fn boards_of(position: &Position, origin: &Position, coordinates: Option<bool>) -> Vec<Board> {
    let pictures = position.pictures().into_iter().zip(origin.pictures()).zip(position.ruleset_names());
    let board = |((picture, origin), ruleset): (
        (upstar_solver::Part<Picture>, upstar_solver::Part<Picture>),
        _,
    )| {
        let is_large =
            matches!(&picture.game, Picture::Grid { width, cells } if *width > 2 && cells.len() / width > 2);
        let (coordinates, negated) =
            (coordinates.unwrap_or(is_large && ruleset == "clobber"), picture.negated);
        Board {
            ruleset,
            picture: picture.game,
            origin: origin.game,
            negated,
            coordinates,
            moves: Vec::new(),
            shades: Vec::new(),
        }
    };
    pictures.map(board).collect()
}

impl Solver {
    pub fn audit_drawn(&mut self, position: &Position) -> Result<()> {
        if !self.audits.audited.insert(position.clone()) {
            return Ok(());
        }
        let audit = self.on_audit_budget(|solver| Ok(solver.store.audit(position)?));
        self.audits.positions_walked += audit.as_ref().map_or(0, |audit| audit.positions);
        let all_small = audit.map(|audit| audit.offence.is_none());
        let found = self.on_audit_budget(|solver| {
            let value = solver.store.value(position)?;
            Ok((value, solver.store.is_all_small(value)? && solver.store.is_infinitesimal(value)))
        });
        if all_small == Some(true) && found.is_some_and(|(_, is_small)| !is_small) {
            return Err(Fault::ours("this position is all-small, but the value found for it is not"));
        }
        let value = found.and_then(|(value, _)| self.on_audit_budget(|solver| solver.catalogue(value)));
        let panel = Panel { boards: boards_of(position, position, Some(false)), ..Panel::default() };
        self.audits.drawn.push(Drawn { source: position.to_string(), panel, value, all_small });
        Ok(())
    }

    fn catalogue(&mut self, value: Value) -> Result<(String, u64)> {
        let unicode = self.store.print_within(value, Notation::Unicode, 80)?;
        Ok((unicode, self.store.birthday(value)?))
    }

    /// Drawing a board claims nothing, so these audits have a budget apart, and may give up.
    fn on_audit_budget<T>(&mut self, task: impl FnOnce(&mut Solver) -> Result<T>) -> Option<T> {
        let (before, allowance) = (self.store.spent(), ALLOWANCE.min(self.audits.budget.max(ALLOWANCE / 50)));
        let result = self.aside(allowance, task).ok();
        self.audits.budget = self.audits.budget.saturating_sub(self.store.spent().saturating_sub(before));
        result
    }
}
