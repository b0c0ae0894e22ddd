//! What a board looks like, for the words that describe it.

use super::shapes;
use crate::{
    call::{Builtin, Call},
    fault::{Fault, Result},
    object::Object,
    solver::Solver,
};
use upstar_grammar::names::nearest;
use upstar_solver::{Cell, Part, Picture, Player, Position};

pub(super) const ALL: &[Builtin] = &[
    ("rulesets(position)", |_, call| {
        let mut names = call.get(0, Object::position)?.ruleset_names();
        names.sort_unstable();
        names.dedup();
        Object::list(names.into_iter().map(|name| name.to_string().into()))
    }),
    ("shapes(position)", |c, call| match &pictures(c, call)?[..] {
        [only] => Object::list(shapes::of(&only.game).into_iter().map(|name| name.to_string().into())),
        _ => Object::list([]),
    }),
    ("size(position)", |c, call| {
        let size = |part: &Part<Picture>| match &part.game {
            Picture::Grid { cells, .. } | Picture::Graph { cells, .. } => {
                cells.iter().filter(|&&cell| cell != Cell::Blocked).count()
            }
            Picture::Pieces { pieces, .. } => pieces.iter().map(|piece| piece[2] * piece[3]).sum(),
            picture => picture.count(None),
        };
        Ok(Object::count(pictures(c, call)?.iter().map(size).sum()))
    }),
    ("edges(position)", |c, call| {
        let edges = |part: &Part<Picture>| match &part.game {
            Picture::Graph { edges, .. } => Ok(edges.len()),
            Picture::Bush(edges) => Ok(edges.len()),
            _ => Err(Fault::undefined("only a graph or a Hackenbush drawing has edges")),
        };
        pictures(c, call)?.iter().map(edges).sum::<Result<usize>>().map(Object::count)
    }),
    ("board_like(position, text[, n])", |c, call| {
        let (position, text) = (call.get(0, Object::position)?, call.get(1, Object::text)?);
        let text = call
            .optional(2, |n| c.natural(n))?
            .map_or(text.to_string(), |n| text.replace("^n", &format!("^{n}")));
        let board = c
            .parse_board(position.ruleset_names()[0], &text)
            .map_err(|fault| Fault::undefined(fault.message));
        board.map(Object::Position)
    }),
    ("squares(position, place)", squares),
];

const PLACES: [&str; 15] = [
    "all",
    "empty",
    "green",
    "top",
    "bottom",
    "left",
    "right",
    "corner",
    "end",
    "centre",
    "centre row",
    "centre column",
    "inner",
    "outer row",
    "outer column",
];

fn pictures(solver: &mut Solver, call: &Call) -> Result<Vec<Part<Picture>>> {
    let position = call.get(0, Object::position)?;
    solver.store.spend(position.size() as u64)?;
    Ok(position.pictures())
}

/// A spot's name, with its board's number if it is in a sum.
pub(super) fn spot_name(position: &Position, board: usize, picture: &Picture, spot: usize) -> Object {
    let name = picture.spot_name(spot);
    if position.ruleset_names().len() == 1 { name } else { format!("{}:{name}", board + 1) }.into()
}

/// The spots that a player owns, or that lie at one of the [`PLACES`].
fn squares(solver: &mut Solver, call: &Call) -> Result<Object> {
    let (position, mut names) = (call.get(0, Object::position)?, Vec::new());
    let place = if let Object::Player(_) = call.objects[1] { "" } else { call.get(1, Object::text)? };
    if !place.is_empty() && !PLACES.contains(&place) {
        let hint = nearest(place, PLACES).map_or(format!("the places are {}", PLACES.join(", ")), |other| {
            format!("did you mean `{other}`?")
        });
        return Err(Fault::unreadable(format!("a board has no place called `{place}`")).hint(hint));
    }
    for (board, Part { game, negated }) in pictures(solver, call)?.into_iter().enumerate() {
        let owners: Vec<Option<Player>> = match &game {
            Picture::Grid { cells, .. } | Picture::Graph { cells, .. } => {
                cells.iter().map(|cell| cell.owner()).collect()
            }
            Picture::Bush(edges) => edges.iter().map(|edge| edge.1).collect(),
            Picture::Heaps(heaps) => vec![None; heaps.len()],
            Picture::Pieces { pieces, .. } => {
                vec![None; pieces.iter().map(|piece| piece[2] * piece[3]).sum()]
            }
        };
        let lies = shapes::places(&game, owners.len(), place)?;
        for (spot, owner) in owners.iter().enumerate() {
            let is_chosen = match call.objects[1] {
                Object::Player(player) => *owner == Some(if negated { !player } else { player }),
                _ if ["empty", "green"].contains(&place) => owner.is_none() && lies[spot],
                _ => lies[spot],
            };
            solver.store.spend(if is_chosen { 8 + spot as u64 / 64 } else { 0 })?;
            names.extend(is_chosen.then(|| spot_name(position, board, &game, spot)));
        }
    }
    Object::list(names)
}
