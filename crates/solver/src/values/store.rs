//! The arena of canonical forms.

use super::limits::Budget;
use super::value::Value;
use super::{Simple, notes::Notes, order_cache::OrderCache, profile::Profile};
use crate::{Dyadic, Error, Limits, Player, Result};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use std::{
    any::{Any, TypeId},
    hash::BuildHasher,
    ops::Range,
};

/// One player's options.
pub(crate) type Options = SmallVec<[Value; 12]>;

/// Marks a node whose options are not listed yet, or a value that is not simple.
const NONE: u32 = u32::MAX;

/// What comparison reads: half a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Node {
    pub profile: Profile,
    start: u32,
    counts: [u16; 2],
}

#[derive(Clone, Copy)]
struct Detail {
    stops: [Value; 2],
    simple: u32,
}

/// The values themselves. Numbers list no options here: by the Number Avoidance Theorem,
/// comparison and addition with a game that is not a number never need them.
#[derive(Clone, Default)]
pub(super) struct Arena {
    pub nodes: Vec<Node>,
    pub options: Vec<Value>,
    details: Vec<Detail>,
    simples: Vec<Simple>,
    by_simple: FxHashMap<Simple, Value>,
    by_options: HashTable<(Value, u32)>,
}

/// Owns values and remembers what has been computed about them. Every question goes through one.
pub struct Store {
    pub(super) arena: Arena,
    pub(super) order: OrderCache,
    pub(super) sums: FxHashMap<(Value, Value), Value>,
    pub(super) notes: Notes,
    pub(crate) budget: Budget,
    memos: FxHashMap<TypeId, Box<dyn Any + Send>>,
}

impl Default for Store {
    fn default() -> Store {
        Store::new()
    }
}

impl Store {
    /// An empty store with the default limits.
    pub fn new() -> Store {
        Store::with_limits(Limits::default())
    }

    /// An empty store.
    pub fn with_limits(limits: Limits) -> Store {
        let mut store = Store::around(Arena::default(), Budget::default());
        store.budget.limits = limits;
        store.number(Dyadic::ZERO);
        store
    }

    fn around(arena: Arena, budget: Budget) -> Store {
        let (order, sums, notes, memos) = Default::default();
        Store { arena, order, sums, notes, budget, memos }
    }

    /// A store for another thread, in which this one's handles are good.
    pub(crate) fn fork(&self) -> Store {
        let mut fork = Store::around(self.arena.clone(), self.budget.clone());
        fork.order.fit(fork.arena.nodes.len());
        fork
    }

    /// A bound on the handles given out so far.
    pub(crate) fn handle_count(&self) -> u32 {
        2 * self.arena.nodes.len() as u32
    }

    /// The value of a number.
    pub fn number(&mut self, number: Dyadic) -> Value {
        self.simple(number.into())
    }

    /// The value `number + ups·↑ + ∗nimber`. Refuses counts past 2^31.
    pub fn number_up_star(&mut self, number: Dyadic, ups: i64, nimber: u64) -> Result<Value> {
        Ok(self.simple(Simple::new(number, ups.into(), nimber.into())?))
    }

    /// The number that `value` is, if it is one.
    pub fn as_number(&self, value: Value) -> Option<Dyadic> {
        self.as_simple(value).filter(|simple| simple.is_number()).map(|simple| simple.number)
    }

    /// Lends `task` the memo table of type `M`, which it may use while it also uses the store.
    pub(crate) fn with_memo<M: Any + Send + Default, T>(
        &mut self,
        task: impl FnOnce(&mut Store, &mut M) -> T,
    ) -> T {
        let kept = self.memos.remove(&TypeId::of::<M>()).and_then(|memo| memo.downcast().ok());
        let mut memo: Box<M> = kept.unwrap_or_default();
        let result = task(self, &mut memo);
        self.memos.insert(TypeId::of::<M>(), memo);
        result
    }

    #[inline]
    pub(super) fn profile(&self, value: Value) -> &Profile {
        &self.arena.nodes[value.index()].profile
    }

    #[inline]
    pub(crate) fn as_simple(&self, value: Value) -> Option<Simple> {
        self.arena.simples.get(self.arena.details[value.index()].simple as usize).copied()
    }

    /// The number at which play stops when `player` starts, as a value.
    #[inline]
    pub(super) fn stop_value(&self, value: Value, player: Player) -> Value {
        self.arena.details[value.index()].stops[player]
    }

    /// Where each player's options lie in `arena.options`. Numbers list none.
    #[inline]
    pub(super) fn spans(&mut self, value: Value) -> Result<[Range<usize>; 2]> {
        if self.arena.nodes[value.index()].start == NONE {
            self.list_simple(value)?;
        }
        let Node { start, counts, .. } = self.arena.nodes[value.index()];
        let middle = start as usize + usize::from(counts[0]);
        Ok([start as usize..middle, middle..middle + usize::from(counts[1])])
    }

    /// `player`'s options in the canonical form, a number's included, in no fixed order.
    pub(crate) fn raw_options(&mut self, value: Value, player: Player) -> Result<Options> {
        if let Some(number) = self.as_number(value) {
            let option = player.view(number).left_option();
            return Ok(option.map(|x| self.number(player.view(x))).into_iter().collect());
        }
        let span = self.spans(value)?[player].clone();
        Ok(Options::from_slice(&self.arena.options[span]))
    }

    #[cold]
    fn list_simple(&mut self, value: Value) -> Result<()> {
        let simple = self.as_simple(value).unwrap_or_default();
        let mut sides = [Options::new(), Options::new()];
        for player in Player::BOTH {
            let options = player.view(simple).left_options();
            u16::try_from(options.len()).map_err(|_| Error::Size)?;
            self.spend(4 * options.len() as u64)?;
            sides[player] = options.map(|option| self.simple(player.view(option))).collect();
        }
        self.list(value, &sides);
        Ok(())
    }

    fn list(&mut self, value: Value, [left, right]: &[Options; 2]) {
        let node = &mut self.arena.nodes[value.index()];
        node.start = self.arena.options.len() as u32;
        node.counts = [left.len() as u16, right.len() as u16];
        self.arena.options.extend_from_slice(left);
        self.arena.options.extend_from_slice(right);
        self.budget.bytes += 6 * (left.len() + right.len());
    }

    /// Appends a value and its negative, with no options yet.
    fn push_pair(&mut self, profile: Profile, detail: Detail, own_negative: bool) -> Value {
        let Arena { nodes, details, .. } = &mut self.arena;
        let value = Value((nodes.len() as u32) << 1 | u32::from(own_negative));
        let node = |profile| Node { profile, start: NONE, counts: [0; 2] };
        nodes.extend([node(profile), node(profile.negated())]);
        let stops = [-detail.stops[1], -detail.stops[0]];
        details.extend([detail, Detail { stops, simple: detail.simple.saturating_add(1) }]);
        self.budget.bytes += 160 + self.order.fit(nodes.len());
        value
    }

    pub(crate) fn simple(&mut self, simple: Simple) -> Value {
        if let Some(&value) = self.arena.by_simple.get(&simple) {
            return value;
        }
        let own_negative = simple == -simple;
        let stop = match simple.is_number() {
            true => Value((self.arena.nodes.len() as u32) << 1 | u32::from(own_negative)),
            false => self.number(simple.number),
        };
        let detail = Detail { stops: [stop; 2], simple: self.arena.simples.len() as u32 };
        let value = self.push_pair(Profile::of_simple(simple), detail, own_negative);
        self.arena.simples.extend([simple, -simple]);
        self.arena.by_simple.extend([(simple, value), (-simple, -value)]);
        self.budget.bytes += 256;
        if simple.is_number() {
            self.arena.nodes[value.index()].start = 0;
            self.arena.nodes[(-value).index()].start = 0;
        }
        value
    }

    /// The value already stored with exactly these options, sorted by handle.
    pub(super) fn find(&self, sides: &[Options; 2]) -> Option<Value> {
        let (hash, Arena { nodes, options, by_options, .. }) = (hash(sides), &self.arena);
        let found = by_options.find(spread(hash), |&(value, stored)| {
            stored == hash && {
                let Node { start, counts, .. } = nodes[value.index()];
                let (left, right) = options[start as usize..].split_at(counts[0].into());
                *left == *sides[0] && right[..counts[1].into()] == *sides[1]
            }
        });
        found.map(|&(value, _)| value)
    }

    /// Stores a new canonical form that is not simple, its options sorted by handle.
    pub(super) fn insert(
        &mut self,
        sides: [Options; 2],
        profile: Profile,
        stops: [Value; 2],
    ) -> Result<Value> {
        if sides.iter().any(|side| side.len() > u16::MAX.into()) {
            return Err(Error::Size);
        }
        if self.arena.nodes.len() >= 1 << 29 || self.arena.options.len() >= 1 << 31 {
            return Err(Error::Memory);
        }
        let negative = Player::BOTH.map(|player| {
            let mut side: Options = sides[!player].iter().map(|&option| -option).collect();
            side.sort_unstable_by_key(|option| option.0);
            side
        });
        let own_negative = negative == sides;
        let value = self.push_pair(profile, Detail { stops, simple: NONE }, own_negative);
        for (value, sides) in &[(value, &sides), (-value, &negative)][usize::from(own_negative)..] {
            self.list(*value, sides);
            let hash = hash(sides);
            self.arena.by_options.insert_unique(spread(hash), (*value, hash), |e| spread(e.1));
        }
        Ok(value)
    }
}

fn hash([left, right]: &[Options; 2]) -> u32 {
    FxBuildHasher.hash_one((&left[..], &right[..])) as u32
}

/// The table reads both the top and the bottom bits of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
