//! The handle of a value.

use std::ops::Neg;

/// A canonical form, as a handle that means something only to the [`Store`] that made it.
///
/// Equal games have equal handles, and `-value` is the negative.
// A value and its negative sit side by side in the arena, so negation flips one bit of the
// index. The lowest bit of the handle marks a value that is its own negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(crate) u32);

impl Value {
    /// The game `{|}`, in every store.
    pub const ZERO: Value = Value(1);

    pub(crate) fn index(self) -> usize {
        (self.0 >> 1) as usize
    }
}

impl Neg for Value {
    type Output = Value;
    fn neg(self) -> Value {
        Value(self.0 ^ ((!self.0 & 1) << 1))
    }
}
