//! The built-in functions. A new one is a line in one of the tables in this folder.

mod descriptions;
mod families;
mod impartial;
mod lists;
mod moves;
mod operators;
mod positions;
mod shapes;
mod values;

pub use descriptions::drawn_parts;

use crate::{call::Builtin, figures};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;
use upstar_solver::Position;

/// Functions that take their argument unevaluated, to stop early or to catch a refusal.
pub(crate) const LAZY: [&str; 5] = ["all", "any", "count", "first", "defined"];

/// Functions whose answers the referee replays, or that only generate moves or arrange lists.
const REFEREED: &str = "value outcome wins_first winning_moves tiny miny times nimber play moves after checkerboard \
    rows cycles grids heap_rows groups len sum mod floor ceil game impartial only mover movers move_name rulesets";

pub(crate) struct Entry {
    pub builtin: Builtin,
    pub arity: (usize, usize),
    pub is_refereed: bool,
}

pub(crate) static TABLE: LazyLock<FxHashMap<&str, Entry>> = LazyLock::new(|| {
    let all = [
        values::ALL,
        positions::ALL,
        moves::ALL,
        operators::ALL,
        impartial::ALL,
        descriptions::ALL,
        lists::ALL,
        families::ALL,
        figures::ALL,
    ]
    .concat();
    let entry = |builtin @ (signature, _): Builtin| {
        let (name, arguments) = signature.split_once('(').unwrap_or_default();
        let count = |text: &str| text.split(',').filter(|word| word.contains(char::is_alphabetic)).count();
        let most = if arguments.contains('…') { usize::MAX } else { count(arguments) };
        let arity = (count(arguments.split('[').next().unwrap_or_default()), most);
        (name, Entry { builtin, arity, is_refereed: REFEREED.split(' ').any(|other| other == name) })
    };
    all.into_iter().map(entry).collect()
});

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    TABLE.keys().copied().chain(LAZY).chain(Position::rulesets())
}

pub(crate) fn exists(name: &str) -> bool {
    TABLE.contains_key(name) || LAZY.into_iter().chain(Position::rulesets()).any(|other| other == name)
}

/// The signatures of the built-in functions, in order.
pub fn signatures() -> Vec<&'static str> {
    let mut signatures: Vec<_> = TABLE.values().map(|entry| entry.builtin.0).chain(LAZY).collect();
    signatures.sort_unstable();
    signatures
}
