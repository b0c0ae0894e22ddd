//! The all-small audit. It walks real, unnormalised positions and counts moves.
//!
//! It never computes a value, so an audit and a value are two computations that can be held
//! against each other. A sum is all-small exactly when each term is (play the others out), so
//! the independent regions of a board are walked one at a time.

use crate::{Error, Form, Player, Position, Result, Step, Store, blind::Blind, form::Kind};
use rustc_hash::FxHashSet;

/// What an audit found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// How many positions it visited.
    pub positions: usize,
    /// Why the game is not all-small, if it is not.
    pub offence: Option<Offence>,
}

/// A position in which exactly one player can move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Offence {
    /// The moves that reach it, by either player in any order.
    pub path: Vec<(Player, String)>,
    /// The position.
    pub position: Position,
    /// The player who can move there.
    pub mover: Player,
}

/// Each position found, with the index of its parent and the move from there.
type Tree = Vec<(Position, Option<(usize, Step)>)>;

impl Store {
    /// Checks that wherever play leads from `position`, both players can move or neither can.
    ///
    /// ```
    /// # use upstar_solver::{Player, Position, Store};
    /// let strip = Position::parse("toads_and_frogs", "T.F").unwrap();
    /// let offence = Store::new().audit(&strip).unwrap().offence.unwrap();
    /// assert_eq!(offence.path, [(Player::Left, "a1b1".to_string())]);
    /// assert_eq!(offence.mover, Player::Right);
    /// ```
    pub fn audit(&mut self, position: &Position) -> Result<Audit> {
        audit(&mut Blind::new(self), position)
    }

    /// How many positions play can reach from `position`, itself included.
    pub fn reachable(&mut self, position: &Position) -> Result<usize> {
        Ok(walk(&mut Blind::new(self), position, false)?.0.len())
    }

    /// The audit of a form as written: a subposition in which only one player can move, and who.
    pub fn audit_form(&mut self, form: &Form) -> Result<Option<(Form, Player)>> {
        let inner: Vec<Form> = match &form.kind {
            Kind::Position(position) => {
                let offence = self.audit(position)?.offence;
                let side = Player::Left.swapped(form.negated);
                let found = |o: Offence| (side.view(Form::from(&o.position)), o.mover.swapped(form.negated));
                return Ok(offence.map(found));
            }
            // A canonical form can be vast, and all that can be wrong with it is a number inside.
            Kind::Value(value) if self.is_all_small(*value)? => return Ok(None),
            Kind::Sum(terms) => {
                terms.iter().map(|term| Player::Left.swapped(form.negated).view(term.clone())).collect()
            }
            Kind::Value(_) | Kind::Options(_) => {
                let left = self.form_options(form, Player::Left)?;
                let right = self.form_options(form, Player::Right)?;
                if left.is_empty() != right.is_empty() {
                    return Ok(Some((form.clone(), Player::Left.swapped(left.is_empty()))));
                }
                [left, right].concat()
            }
        };
        for option in inner {
            if let Some(found) = self.deeper(4, |store| store.audit_form(&option))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

fn audit(store: &mut Blind, position: &Position) -> Result<Audit> {
    let mut positions = 0;
    for component in store.components(position)? {
        let (tree, lopsided) = walk(store, &component.position, true)?;
        positions += tree.len();
        if lopsided.is_some() {
            // The offence is shown in the whole position, where the author can follow it.
            let (tree, lopsided) = walk(store, position, true)?;
            let offence = lopsided.map(|(index, mover)| offence(&tree, index, mover));
            return Ok(Audit { positions, offence });
        }
    }
    Ok(Audit { positions: positions.max(1), offence: None })
}

/// Walks breadth first; if `auditing`, only as far as a position where one player is stuck.
fn walk(store: &mut Blind, start: &Position, auditing: bool) -> Result<(Tree, Option<(usize, Player)>)> {
    let room = store.memory() / (2 * start.size() + 256);
    let mut tree: Tree = vec![(start.clone(), None)];
    let mut seen = FxHashSet::default();
    for index in 0.. {
        let Some((position, _)) = tree.get(index).cloned() else { break };
        let moves = Player::BOTH.map(|player| position.moves(player));
        if auditing && moves[0].is_empty() != moves[1].is_empty() {
            return Ok((tree, Some((index, Player::Left.swapped(moves[0].is_empty())))));
        }
        store.spend(position.size() as u64 / 3)?;
        for step in moves.into_iter().flatten() {
            store.spend(4 + position.size() as u64 / 8)?;
            let next = position.play(step);
            if seen.insert(next.clone()) {
                tree.push((next, Some((index, step))));
            }
            if tree.len() > room {
                return Err(Error::Memory);
            }
        }
    }
    Ok((tree, None))
}

fn offence(tree: &Tree, index: usize, mover: Player) -> Offence {
    let mut path = Vec::new();
    let mut link = tree[index].1;
    while let Some((parent, step)) = link {
        path.push((step.player, tree[parent].0.names(&[step]).remove(0)));
        link = tree[parent].1;
    }
    path.reverse();
    Offence { path, position: tree[index].0.clone(), mover }
}
