//! What a built-in function is, and what it is given.

use crate::expression::Argument;
use crate::{
    fault::{Result, Span},
    object::Object,
    solver::Solver,
};
use upstar_solver::Player;

/// A function's signature as the manual gives it, and its body. In the signature, `[…]` marks
/// optional arguments and `…` any number more.
pub(crate) type Builtin = (&'static str, fn(&mut Solver, &Call) -> Result<Object>);

/// A call's evaluated arguments.
pub(crate) struct Call<'a> {
    pub objects: Vec<Object>,
    pub arguments: Vec<&'a Argument>,
    pub options: Vec<(&'a str, Object, &'a Span)>,
}

impl Call<'_> {
    /// Converts the argument at `index`, with any fault placed at it.
    pub fn get<'s, T>(&'s self, index: usize, convert: impl FnOnce(&'s Object) -> Result<T>) -> Result<T> {
        convert(&self.objects[index]).map_err(|fault| fault.within(&self.arguments[index].1.span))
    }

    pub fn optional<'s, T>(
        &'s self,
        index: usize,
        convert: impl FnOnce(&'s Object) -> Result<T>,
    ) -> Result<Option<T>> {
        (index < self.objects.len()).then(|| self.get(index, convert)).transpose()
    }

    /// The items of a lone list, or else all the arguments.
    pub fn spread(&self) -> &[Object] {
        if let [Object::List(items, _)] = &self.objects[..] { items } else { &self.objects }
    }
}

/// A move's name, with its player if that is known.
pub(crate) type Named = (String, Option<Player>);

/// The moves in `"c2c3 c4c3"`, or in a list of such.
pub(crate) fn move_names(moves: &Object) -> Result<Vec<Named>> {
    let mut named = Vec::new();
    for item in moves.one_or_many() {
        let player = if let Object::Text(_, player) = item { *player } else { None };
        let words =
            item.text()?.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        named.extend(words.map(|word| (word.to_lowercase(), player)));
    }
    Ok(named)
}
