//! What a store has worked out about its values.

use super::heat::Heat;
use crate::{Dyadic, Value};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Facts about values that few questions need, found on demand.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) shapes: FxHashMap<Value, Shape>,
    pub(super) ordered: FxHashMap<Value, Arc<[Vec<Value>; 2]>>,
    pub weights: FxHashMap<Value, Value>,
    pub heats: FxHashMap<Value, Arc<Heat>>,
    pub cooled: FxHashMap<(Value, Dyadic), Value>,
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) birthday: u64,
    pub all_small: bool,
    /// No subposition is a larger nimber than this.
    pub top_nimber: u32,
}
