//! Running a search: in rounds between which the table grows, and on several threads once it is long.

use super::shared::{Names, Team};
use super::{
    Field, Node,
    table::Table,
    worker::{Kit, Worker},
};
use crate::{Player, Result, Store, Value};
use std::sync::atomic::Ordering::Relaxed;

/// Nodes after which a search is worth more threads.
const LONG: u64 = 20_000;

/// What is kept between searches of one kind of field.
struct Kept<F: Field> {
    table: Table<F>,
    /// Entries written to the table, and the bytes that it is charged.
    written: u64,
    bytes: usize,
    kit: Kit<F>,
}

impl<F: Field> Default for Kept<F> {
    fn default() -> Kept<F> {
        Kept { table: Table::default(), written: 0, bytes: 0, kit: Kit::default() }
    }
}

impl<F: Field> Kept<F> {
    /// The entries that may be written before the table should grow. Most results are cheap to find again,
    /// so a large table is overwritten many times first.
    fn allowance(&self) -> u64 {
        let capacity = self.table.capacity() as u64;
        if capacity < 1 << 22 { capacity / 2 } else { capacity * 4 }
    }

    /// Grows the table if it is time, and says how many nodes may be searched before the next look.
    fn make_room(&mut self, store: &mut Store, root: &F) -> u64 {
        while self.allowance() < self.written + 256 {
            let more = self.table.capacity() * (Table::<F>::ENTRY_BYTES + root.heap_bytes());
            let others = store.budget.bytes - self.bytes;
            // An eighth of the memory stays free for the values that the search has yet to make.
            if self.bytes + more > store.budget.limits.memory.saturating_sub(others) / 8 * 7 {
                return u64::MAX;
            }
            self.table.double();
            self.bytes += more;
            store.budget.bytes += more;
        }
        self.allowance() - self.written + 256
    }
}

impl Store {
    /// Whether `player` wins `field + rest` moving first.
    pub(crate) fn search_field<F: Field>(&mut self, field: F, rest: Value, player: Player) -> Result<bool> {
        let root = Node { field, rest, player };
        self.with_memo(|store, kept: &mut Kept<F>| {
            let (start, alone) = (kept.written, store.budget.limits.threads <= 1);
            while alone || kept.written - start < LONG {
                let quota = kept.make_room(store, &root.field).min(if alone { u64::MAX } else { LONG });
                let mut worker = Worker::new(&kept.table, None, &mut kept.kit, quota);
                let answer = worker.run(store, &root);
                kept.written += worker.nodes;
                if let Some(wins) = answer? {
                    return Ok(wins);
                }
            }
            store.search_together(kept, &root)
        })
    }

    /// Each thread has a store of its own and searches the whole tree; they share the table.
    fn search_together<F: Field>(&mut self, kept: &mut Kept<F>, root: &Node<F>) -> Result<bool> {
        let threads = self.budget.limits.threads;
        let team = Team::new(self.handle_count());
        let (spent, bytes) = (self.spent(), self.budget.bytes);
        let member = |_| {
            let mut store = self.fork();
            store.budget.limits.threads = 1;
            store.allow(self.remaining() / threads as u64);
            let (guide, pieces) = (kept.kit.guide.clone(), kept.kit.pieces.clone());
            (store, Kit::<F> { guide, pieces, names: Names::default() })
        };
        let mut members: Vec<_> = (0..threads).map(member).collect();
        let answer = loop {
            let grown: usize = members.iter().map(|(store, _)| store.budget.bytes - bytes).sum();
            self.budget.bytes += grown;
            let quota = kept.make_room(self, &root.field) / threads as u64 + 1;
            self.budget.bytes -= grown;
            team.paused.store(false, Relaxed);
            let (table, team) = (&kept.table, &team);
            let results: Vec<_> = std::thread::scope(|scope| {
                let start = |(store, kit): &mut (Store, Kit<F>)| {
                    let mut worker = Worker::new(table, Some(team), kit, quota);
                    let answer = worker.run(store, root);
                    team.paused.store(true, Relaxed);
                    (answer, worker.nodes)
                };
                let running: Vec<_> = members.iter_mut().map(|m| scope.spawn(move || start(m))).collect();
                running
                    .into_iter()
                    .map(|t| t.join().unwrap_or_else(|p| std::panic::resume_unwind(p)))
                    .collect()
            });
            kept.written += results.iter().map(|(_, nodes)| nodes).sum::<u64>();
            let answers = results.into_iter().filter_map(|(answer, _)| answer.transpose());
            if let Some(answer) = answers.min_by_key(Result::is_err) {
                break answer;
            }
        };
        // The team's own names for values mean nothing to a later search.
        kept.written = kept.table.retain(|rest| rest < team.common);
        self.budget.absorb(members.iter().map(|(store, _)| store.spent() - spent).sum());
        answer
    }
}
