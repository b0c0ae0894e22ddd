//! One thread's depth-first search.

use super::{
    Field, Node,
    guide::Guide,
    shared::{Names, Team},
    table::{self, Key, Table},
};
use crate::{Error, Journal, Part, Store, Value, evaluate::Memo, journal::State};
use std::sync::Arc;

/// Nodes below one that make it worth a line in the journal.
const COSTLY: u64 = 5_000;

/// Why a search unwinds before it has an answer. What it has solved stays in the table.
pub(super) enum Halt {
    Refused(Error),
    /// The table should grow, or another thread has finished.
    Pause,
    /// Another thread has solved a node on this one's path.
    Overtaken,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Refused(error)
    }
}

/// What a thread keeps from one search to the next, apart from its store.
pub(super) struct Kit<F: Field> {
    pub guide: Guide,
    pub pieces: Memo<F::Piece>,
    pub names: Names,
}

impl<F: Field> Default for Kit<F> {
    fn default() -> Kit<F> {
        Kit { guide: Guide::default(), pieces: Memo::default(), names: Names::default() }
    }
}

#[derive(Clone)]
struct Child<F> {
    node: Node<F>,
    name: u32,
    hash: u64,
    rank: f32,
}

impl<F> Child<F> {
    fn key(&self) -> Key<'_, F> {
        Key { field: &self.node.field, rest: self.name, player: self.node.player, hash: self.hash }
    }
}

/// A whole number that is in the same order as `rank`.
#[inline]
fn in_order(rank: f32) -> i32 {
    let bits = rank.to_bits() as i32;
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

pub(super) struct Worker<'a, F: Field> {
    table: &'a Table<F>,
    team: Option<&'a Team>,
    kit: &'a mut Kit<F>,
    /// The children of every node on the path, in one stack.
    children: Vec<Child<F>>,
    /// The places in `children` of the nodes on the path.
    path: Vec<usize>,
    journal: Option<Arc<Journal>>,
    /// How much of the path the journal has as begun.
    recorded: usize,
    pub nodes: u64,
    quota: u64,
}

impl<'a, F: Field> Worker<'a, F> {
    pub fn new(table: &'a Table<F>, team: Option<&'a Team>, kit: &'a mut Kit<F>, quota: u64) -> Self {
        Worker {
            table,
            team,
            kit,
            children: Vec::new(),
            path: Vec::new(),
            journal: None,
            recorded: 0,
            nodes: 0,
            quota,
        }
    }

    /// Whether the player to move wins `root`, or `None` on a pause.
    pub fn run(&mut self, store: &mut Store, root: &Node<F>) -> Result<Option<bool>, Error> {
        self.journal = store.budget.limits.journal.clone();
        loop {
            self.children.clear();
            self.path.clear();
            self.recorded = 0;
            self.push(store, root.clone())?;
            match self.solve(store, 0) {
                Ok(wins) => return Ok(Some(wins)),
                Err(Halt::Refused(error)) => return Err(error),
                Err(Halt::Pause) => return Ok(None),
                Err(Halt::Overtaken) => {}
            }
        }
    }

    #[inline]
    fn push(&mut self, store: &mut Store, node: Node<F>) -> Result<(), Error> {
        let name = match self.team {
            Some(team) => team.name(store, &mut self.kit.names, node.rest)?,
            None => node.rest.0,
        };
        let hash = table::hash(&node.field, name, node.player);
        self.table.fetch_tags(hash);
        self.children.push(Child { node, name, hash, rank: 0.0 });
        Ok(())
    }

    /// Whether the player to move wins the node at `place` in `children`.
    fn solve(&mut self, store: &mut Store, place: usize) -> Result<bool, Halt> {
        let child = self.children[place].clone();
        if let Some(wins) = self.table.get(&child.key()) {
            return Ok(wins);
        }
        if let Some(State::Solved(wins)) =
            self.journal.as_ref().and_then(|journal| child.node.look_up(store, journal))
        {
            return Ok(wins);
        }
        self.look_up_from_work()?;
        let (Node { field, rest, player }, start, before) = (&child.node, self.children.len(), self.nodes);
        self.nodes += 1;
        self.table.fetch_entries(child.hash);
        self.path.push(place);
        let _claim = self.team.map(|team| team.claim(child.hash));
        let wins = match field.delegate(store, *rest, *player) {
            Some(wins) => wins?,
            None => store.deeper(10, |store| self.try_moves(store, &child.node))?,
        };
        self.path.pop();
        self.recorded = self.recorded.min(self.path.len());
        if let Some(journal) = self.journal.as_ref().filter(|_| self.nodes - before >= COSTLY) {
            for &place in &self.path[std::mem::replace(&mut self.recorded, self.path.len())..] {
                self.children[place].node.record(store, journal, State::Begun);
            }
            child.node.record(store, journal, State::Solved(wins));
        }
        self.children.truncate(start);
        self.table.insert(&child.key(), wins, self.nodes - before);
        self.kit.guide.learn(store, &child.node, wins);
        Ok(wins)
    }

    fn look_up_from_work(&self) -> Result<(), Halt> {
        if self.nodes >= self.quota || self.team.is_some_and(Team::is_paused) {
            return Err(Halt::Pause);
        }
        let is_solved = |&place: &usize| self.table.get(&self.children[place].key()).is_some();
        if self.team.is_some() && self.nodes % 64 == 63 && self.path.iter().any(is_solved) {
            return Err(Halt::Overtaken);
        }
        Ok(())
    }

    fn try_moves(&mut self, store: &mut Store, node: &Node<F>) -> Result<bool, Halt> {
        let Some(skipped) = node.field.sift(store, node.player, node.rest)? else { return Ok(true) };
        let (start, favourite) = (self.children.len(), node.field.favourite(node.player, skipped));
        if favourite != 0 && (self.expand(store, node, !favourite)? || self.try_children(store, start)?) {
            return Ok(true);
        }
        self.children.truncate(start);
        if self.expand(store, node, skipped | favourite)? {
            return Ok(true);
        }
        if node.rest != Value::ZERO {
            for rest in store.raw_options(node.rest, node.player)? {
                store.spend(3 + node.field.heap_bytes() as u64 / 4)?;
                self.push(store, Node { field: node.field.clone(), rest, player: !node.player })?;
            }
        }
        Ok(self.probe_and_sort(store, start)? || self.try_children(store, start)?)
    }

    /// Pushes the children in the field that need searching. True if a move is known to win.
    fn expand(&mut self, store: &mut Store, node: &Node<F>, skipped: u128) -> Result<bool, Error> {
        let opponent = !node.player;
        let cost = 3 + node.field.heap_bytes() as u64 / 4;
        let (mut won, mut count) = (false, 0);
        node.field.children(node.player, skipped, |large, small| {
            if won {
                return Ok(());
            }
            // Hundreds of moves on a huge board are all kept at once, and each is slower for leaving the cache.
            count += 1;
            store.spend(if cost > 250 && count > 64 { 16 * cost } else { cost })?;
            let broken_off = store.sum_of_parts(&mut self.kit.pieces, small)?;
            match large {
                None => won = store.le(opponent.view(node.rest), opponent.view(-broken_off))?,
                Some(large) => {
                    let rest = large.signed(store.add(node.rest, broken_off)?);
                    let Part { game: field, negated } = large;
                    self.push(store, Node { field, rest, player: opponent.swapped(negated) })?;
                }
            }
            Ok(())
        })?;
        Ok(won)
    }

    /// Looks every child up before searching any. True if one is a known loss for the opponent.
    fn probe_and_sort(&mut self, store: &mut Store, start: usize) -> Result<bool, Error> {
        for child in &mut self.children[start..] {
            child.rank = self.table.may_hold(child.hash).into();
        }
        let mut index = start;
        while let Some(child) = self.children.get(index) {
            match if child.rank == 0.0 { None } else { self.table.get(&child.key()) } {
                Some(false) => return Ok(true),
                Some(true) => drop(self.children.swap_remove(index)),
                None => index += 1,
            }
        }
        if let children @ [_, _, ..] = &mut self.children[start..] {
            for child in &mut *children {
                child.rank = self.kit.guide.rank(store, &child.node)?;
            }
            if let Some(journal) = self.journal.as_ref().filter(|journal| !journal.is_empty()) {
                for child in &mut *children {
                    match child.node.look_up(store, journal) {
                        Some(State::Solved(false)) => return Ok(true),
                        Some(_) => child.rank = f32::MIN,
                        None => {}
                    }
                }
            }
            // Only the keys are sorted, so the sort is compiled once for all kinds of field.
            children.sort_by_cached_key(|child| in_order(child.rank));
        }
        Ok(false)
    }

    /// After the first child, one that another thread is searching waits until last (ABDADA).
    fn try_children(&mut self, store: &mut Store, start: usize) -> Result<bool, Halt> {
        let mut deferred = Vec::new();
        for place in start..self.children.len() {
            if place > start && self.team.is_some_and(|team| team.is_claimed(self.children[place].hash)) {
                deferred.push(place);
            } else if !self.solve(store, place)? {
                if place > start {
                    self.kit.guide.prefer(store, &self.children[place].node, &self.children[start].node);
                }
                return Ok(true);
            }
        }
        for place in deferred {
            if !self.solve(store, place)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
