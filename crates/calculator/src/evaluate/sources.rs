//! Noting what a figure is made from, so that the title of a table or a chart can be checked.

use crate::object::{Object, Sources};
use std::sync::Arc;
use upstar_solver::Position;

/// Boards after these are not kept, so that a title is quick to check.
const MAX_BOARDS: usize = 10_000;

fn positions(object: &Object) -> impl Iterator<Item = &Position> {
    object.one_or_many().iter().map_while(|own| own.position().ok())
}

impl Sources {
    pub(super) fn note_boards(&mut self, object: &Object) {
        let room = MAX_BOARDS.saturating_sub(self.boards.len());
        self.boards.extend(positions(object).flat_map(Position::boards).take(room));
    }

    /// The function `name` has `made` something from `arguments`.
    pub(super) fn note_call(&mut self, name: &str, arguments: &[Object], made: &Object) {
        self.is_misere |= name.starts_with("misere_");
        self.is_played |= name == "play";
        if arguments.iter().all(|own| positions(own).next().is_none()) {
            self.note_boards(made);
        }
    }

    /// One member of a family has these `variables`.
    pub(super) fn note_member(&mut self, variables: &[(Arc<str>, Object)]) {
        for (name, object) in variables {
            if let Object::Number(number) = object
                && number.is_integer()
            {
                self.ranges.entry(name.clone()).or_default().insert(number.to_integer());
            }
        }
    }
}
