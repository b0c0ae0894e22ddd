//! The calls that have been answered, and those that are open.

use crate::object::{Number, Object};
use rustc_hash::FxHashMap;
use upstar_solver::{Position, Value};

/// What recursive functions have answered, and the calls that are under way.
#[derive(Default)]
pub(super) struct Calls {
    /// With whether the referee abstained. A call under way has no answer yet.
    pub(super) answers: FxHashMap<Question, Option<(Object, bool)>>,
    pub(super) chain: Vec<(String, Vec<Object>)>,
}

/// An argument, as far as a function can tell it from others.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Number(Number),
    Value(Value),
    Position(Position),
    List(Vec<Key>),
    Other(String),
}

/// A function's name and its arguments.
pub(super) type Question = (String, Vec<Key>);
