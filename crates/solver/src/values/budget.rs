//! Limits count work and bytes, never seconds, so a refusal is the same on every machine.

use crate::{Error, Result, Store};

/// Far beyond any game that the work limit lets through, and a few megabytes of stack.
const MAX_DEPTH: u32 = 20_000;

impl Store {
    /// Counts `work` against the budget, for callers whose own loops should share it.
    ///
    /// Refuses once the work or the memory limit is passed.
    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<()> {
        self.budget.spent = self.budget.spent.saturating_add(work);
        if self.budget.spent > self.budget.next_look { self.budget.look() } else { Ok(()) }
    }

    /// The work done so far.
    pub fn spent(&self) -> u64 {
        self.budget.spent
    }

    /// Allows `work` more units from now, in place of whatever was left.
    pub fn allow(&mut self, work: u64) {
        self.budget.spent = self.budget.spent.min(self.budget.limits.work);
        self.budget.metered = self.budget.metered.min(self.budget.spent);
        self.budget.limits.work = self.budget.spent.saturating_add(work);
        self.budget.next_look = 0;
    }

    /// The work still allowed.
    pub fn remaining(&self) -> u64 {
        self.budget.limits.work.saturating_sub(self.budget.spent)
    }

    /// Runs one level of a recursion: counts its work, bounds the depth, and grows the stack.
    #[inline]
    pub(crate) fn deeper<T, E: From<Error>>(
        &mut self,
        work: u64,
        level: impl FnOnce(&mut Store) -> Result<T, E>,
    ) -> Result<T, E> {
        self.spend(work)?;
        self.budget.depth += 1;
        let result =
            if self.budget.depth.is_multiple_of(32) { self.on_more_stack(level) } else { level(self) };
        self.budget.depth -= 1;
        result
    }

    #[cold]
    fn on_more_stack<T, E: From<Error>>(
        &mut self,
        level: impl FnOnce(&mut Store) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.budget.depth > MAX_DEPTH {
            return Err(Error::Depth.into());
        }
        stacker::maybe_grow(512 << 10, 8 << 20, || level(self))
    }
}
