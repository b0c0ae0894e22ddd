//! The referee's view of the claim that is being judged.

use rustc_hash::FxHashSet;

/// Moves that the referee may try for one claim: about a fiftieth of a second.
const EFFORT: usize = 60_000;

/// The referee's part in the claim being judged.
#[derive(Default)]
pub struct Opinion {
    pub(super) effort: usize,
    pub(super) replayed: bool,
    pub(super) abstained: bool,
    /// Names whose definitions the referee did not follow all the way.
    pub(super) unvouched: FxHashSet<String>,
}

impl Opinion {
    pub fn begin(&mut self) {
        (self.effort, self.replayed, self.abstained) = (EFFORT, false, false);
    }

    /// Notes that the claim rests on something that the referee has not replayed.
    pub fn abstain(&mut self) {
        self.abstained = true;
    }

    pub fn remember(&mut self, name: &str) {
        self.unvouched.extend(self.abstained.then(|| name.to_string()));
    }

    pub fn recall(&mut self, name: &str) {
        self.abstained |= self.unvouched.contains(name);
    }

    /// Whether the referee has abstained since this was last asked.
    pub fn take_abstention(&mut self) -> bool {
        std::mem::take(&mut self.abstained)
    }

    /// Whether the referee replayed everything that the claim rests on.
    pub fn confirms(&self) -> bool {
        self.replayed && !self.abstained
    }
}
