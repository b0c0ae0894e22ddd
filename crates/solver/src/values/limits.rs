//! What a store may use, and the count of what it has used.

use crate::{Error, Journal, Result};
use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering},
};

/// What a [`Store`] may use. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Units of work, each roughly one comparison of two values. The default is some seconds.
    pub work: u64,
    /// Bytes, by the store's own estimate. A search fits its table in what is left.
    pub memory: usize,
    /// Threads that a long search may use. The default is the caller's alone.
    pub threads: usize,
    /// A counter to which work is added as it is done, for showing progress.
    pub meter: Option<Arc<AtomicU64>>,
    /// Where a search records its costly results, and finds those of an earlier run.
    pub journal: Option<Arc<Journal>>,
    /// Once this is set, all work is refused with [`Error::Work`].
    pub stop: Option<Arc<AtomicBool>>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { work: 120_000_000, memory: 1 << 30, threads: 1, meter: None, journal: None, stop: None }
    }
}

/// The most bytes that a hash table takes for each entry. That is when it doubles, seven eighths full, and holds both sizes.
pub(crate) const fn entry_bytes<T>() -> usize {
    (size_of::<T>() + 1) * 24 / 7
}

/// Work between looks at the limits.
pub(super) const STRIDE: u64 = 1 << 14;

#[derive(Clone, Default)]
pub(crate) struct Budget {
    pub limits: Limits,
    /// Bytes held, by estimate.
    pub bytes: usize,
    pub(super) spent: u64,
    pub(super) metered: u64,
    pub(super) next_look: u64,
    pub(super) depth: u32,
}

impl Budget {
    /// Counts work that other threads did, and metered.
    pub fn absorb(&mut self, work: u64) {
        self.spent = self.spent.saturating_add(work);
        self.metered = self.metered.saturating_add(work);
    }

    #[cold]
    pub(super) fn look(&mut self) -> Result<()> {
        if let Some(meter) = &self.limits.meter {
            meter.fetch_add(self.spent - self.metered, Ordering::Relaxed);
        }
        self.metered = self.spent;
        if self.spent > self.limits.work
            || self.limits.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
        {
            return Err(Error::Work);
        }
        if self.bytes > self.limits.memory {
            return Err(Error::Memory);
        }
        self.next_look = self.limits.work.min(self.spent.saturating_add(STRIDE));
        Ok(())
    }
}
