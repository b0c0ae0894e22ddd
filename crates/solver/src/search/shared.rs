//! What the threads of one search share.

use crate::{Player, Result, Store, Value, values::Simple};
use rustc_hash::FxHashMap;
use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

/// One thread's names for the values that it made after the team formed, by their index.
#[derive(Default)]
pub(super) struct Names(Vec<u32>);

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Structure {
    Simple(Simple),
    Options([Vec<u32>; 2]),
}

/// What threads share besides the table.
pub(super) struct Team {
    pub(super) paused: AtomicBool,
    /// Hashes of the nodes being searched. A clash only changes the order of moves.
    pub(super) claims: Vec<AtomicU64>,
    /// Handles below this are the same in every store, and are their own names.
    pub(super) common: u32,
    pub(super) names: Mutex<FxHashMap<Structure, u32>>,
}

pub(super) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl Team {
    pub(super) fn new(common: u32) -> Team {
        let claims = (0..1 << 15).map(|_| AtomicU64::new(0)).collect();
        Team { paused: AtomicBool::new(false), claims, common, names: Mutex::default() }
    }

    pub fn is_paused(&self) -> bool {
        self.paused.load(Relaxed)
    }

    pub(super) fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.claims[hash as usize & (self.claims.len() - 1)]
    }

    pub fn claim(&self, hash: u64) -> Claim<'_> {
        self.slot(hash).store(hash, Relaxed);
        Claim(self.slot(hash))
    }

    pub fn is_claimed(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    /// A number that stands for `value` in every thread: canonical forms with the same options are equal.
    #[inline]
    pub fn name(&self, store: &mut Store, known: &mut Names, value: Value) -> Result<u32> {
        match known.0.get(value.index()) {
            _ if value.0 < self.common => Ok(value.0),
            Some(&name) if name != 0 => Ok(name),
            _ => store.deeper(8, |store| self.christen(store, known, value)),
        }
    }

    pub(super) fn christen(&self, store: &mut Store, known: &mut Names, value: Value) -> Result<u32> {
        let structure = match store.as_simple(value) {
            Some(simple) => Structure::Simple(simple),
            None => {
                let mut sides = [Vec::new(), Vec::new()];
                for player in Player::BOTH {
                    for option in store.raw_options(value, player)? {
                        sides[player].push(self.name(store, known, option)?);
                    }
                    sides[player].sort_unstable();
                }
                Structure::Options(sides)
            }
        };
        let mut names = self.names.lock().unwrap_or_else(PoisonError::into_inner);
        let next = self.common + names.len() as u32;
        let name = *names.entry(structure).or_insert(next);
        known.0.resize(known.0.len().max(value.index() + 1), 0);
        known.0[value.index()] = name;
        store.budget.bytes += 96;
        Ok(name)
    }
}
