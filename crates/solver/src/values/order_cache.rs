//! The comparisons that a store has made lately.

/// A flat, lossy table of answers to `≤`. Each word holds the exact pair and the answer.
#[derive(Default)]
pub(super) struct OrderCache(Vec<u64>);

impl OrderCache {
    /// Keeps the table in proportion to the number of values, up to 32 MB, and says by how many bytes it grew.
    pub fn fit(&mut self, values: usize) -> usize {
        let wanted = (values * 4).next_power_of_two().clamp(1 << 10, 1 << 22);
        let more = wanted.saturating_sub(self.0.len());
        if more > 0 {
            // A slot is the low bits of a hash, so two copies keep every entry where it is sought.
            self.0.resize(self.0.len().max(1), 0);
            while self.0.len() < wanted {
                self.0.extend_from_within(..);
            }
        }
        8 * more
    }

    #[inline]
    pub(super) fn slot(&mut self, key: u64) -> &mut u64 {
        let index = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (self.0.len() - 1);
        &mut self.0[index]
    }
}
