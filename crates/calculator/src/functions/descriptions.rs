//! What a board is and looks like, for the words that describe it. Each asks the board's ruleset what it has.

use super::shapes;
use crate::{
    call::{Builtin, Call},
    fault::{Fault, Result},
    names::nearest,
    object::Object,
    solver::Solver,
};
use upstar_solver::{Cell, Picture, Player, Position, Trait, Traits};

pub(super) const ALL: &[Builtin] = &[
    ("rulesets(position)", |_, call| distinct(call.get(0, Object::position)?.ruleset_names())),
    ("is_position(game)", |_, call| Ok(Object::Truth(call.objects[0].position().is_ok()))),
    ("ruleset_titles(position)", |c, call| {
        distinct(boards(c, call)?.iter().map(|board| board.traits.title).collect())
    }),
    ("has_trait(position, trait)", |c, call| {
        let wanted = call.get(1, named_trait)?;
        Ok(Object::Truth(boards(c, call)?.iter().all(|board| board.has(wanted))))
    }),
    ("is_impartial(position)", |c, call| {
        // Where every piece is green, both players have the same moves whatever the ruleset.
        let is_green = |board: &Board| {
            (board.has(Trait::Edges) || board.has(Trait::Standing))
                && board.pieces().all(|owner| owner.is_none())
        };
        Ok(Object::Truth(boards(c, call)?.iter().all(|board| board.has(Trait::Impartial) || is_green(board))))
    }),
    ("shapes(position, part)", |c, call| match &boards(c, call)?[..] {
        [Board { picture: Picture::Graph { cells, .. }, .. }] if cells.contains(&Cell::Empty) => {
            Err(Fault::undefined(
                "this graph has an empty vertex, so it has one shape and its stones have another",
            ))
        }
        [only] if shapes::is_broken_line(&only.outline()) => {
            Err(Fault::undefined("this line has a hole, so it may be one line or several"))
        }
        [only] => {
            let names = shapes::of(&only.outline(), call.get(1, Object::text)? == "pieces");
            Object::list(names.into_iter().map(|name| name.to_string().into()))
        }
        _ => Object::list([]),
    }),
    ("extent(position)", |c, call| match &boards(c, call)?[..] {
        [only] if let Some(sides) = shapes::extent(&only.outline()) => Object::list(sides.map(Object::count)),
        _ => Err(Fault::undefined("only one board of squares has rows and columns")),
    }),
    ("size(position)", |c, call| {
        let size = |board: &Board| match board.outline() {
            Picture::Grid { cells, .. } | Picture::Graph { cells, .. } => {
                cells.iter().filter(|&&cell| cell != Cell::Blocked).count()
            }
            Picture::Pieces { pieces, .. } => pieces.iter().map(|piece| piece[2] * piece[3]).sum(),
            picture => picture.count(None),
        };
        Ok(Object::count(boards(c, call)?.iter().map(size).sum()))
    }),
    ("drawn_parts(position)", |c, call| Ok(Object::count(drawn_parts(c, call.get(0, Object::position)?)?))),
    ("regions(position)", |c, call| {
        let position = call.get(0, Object::position)?;
        let live = c.store.components(position)?.len();
        let unclear = Fault::undefined("this board has more parts as it is drawn than as it is played")
            .hint("count its `components`, which are the independent parts in which someone can move");
        (drawn_parts(c, position)? <= live).then(|| Object::count(live)).ok_or(unclear)
    }),
    ("edges(position)", |c, call| {
        let edges = |board: &Board| match &board.picture {
            Picture::Graph { edges, .. } => Ok(edges.len()),
            Picture::Bush(edges) => Ok(edges.len()),
            _ => Err(Fault::undefined("only a graph or a Hackenbush drawing has edges")),
        };
        boards(c, call)?.iter().map(edges).sum::<Result<usize>>().map(Object::count)
    }),
    ("pieces(position, trait[, colour])", |c, call| {
        let (kind, mut boards) = (call.get(1, named_trait)?, boards(c, call)?);
        let colour =
            call.optional(2, |colour| colour.player().map(Some).or_else(|_| colour.text().map(|_| None)))?;
        boards.retain(|board| board.has(kind));
        if boards.is_empty() || colour.is_some() && kind == Trait::Heaps {
            return Err(Fault::undefined("this game has no such pieces"));
        }
        let count = |board: &Board| match (&board.picture, colour) {
            (Picture::Heaps(heaps), _) => heaps.iter().sum(),
            _ => board.pieces().filter(|owner| colour.is_none_or(|colour| colour == *owner)).count(),
        };
        Ok(Object::count(boards.iter().map(count).sum()))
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

/// One board of a position.
struct Board {
    picture: Picture,
    is_negated: bool,
    traits: Traits,
}

impl Board {
    fn has(&self, wanted: Trait) -> bool {
        self.traits.has.contains(&wanted)
    }

    /// The owner of each spot that holds a piece, and `None` for a green piece.
    fn spots(&self) -> Vec<Option<Option<Player>>> {
        let drawn = |owner: Option<Player>| owner.map(|owner| if self.is_negated { !owner } else { owner });
        let holds =
            |cell: &Cell| cell.owner().is_some() || *cell == Cell::Blocked && self.has(Trait::Standing);
        match &self.picture {
            Picture::Grid { cells, .. } | Picture::Graph { cells, .. } => {
                cells.iter().map(|cell| holds(cell).then(|| drawn(cell.owner()))).collect()
            }
            Picture::Bush(edges) => edges.iter().map(|edge| Some(drawn(edge.1))).collect(),
            Picture::Heaps(heaps) => vec![None; heaps.len()],
            Picture::Pieces { pieces, .. } => {
                vec![None; pieces.iter().map(|piece| piece[2] * piece[3]).sum()]
            }
        }
    }

    fn pieces(&self) -> impl Iterator<Item = Option<Player>> {
        self.spots().into_iter().flatten()
    }

    /// The picture with only what is no part of the board blocked: not a bar's last square, nor a green domino.
    fn outline(&self) -> Picture {
        let mut picture = self.picture.clone();
        if let Picture::Grid { width, cells } = &mut picture {
            let corner = cells.len() - *width;
            let own = if self.has(Trait::Standing) {
                0..cells.len()
            } else {
                corner..corner + usize::from(self.has(Trait::Bar))
            };
            cells[own].iter_mut().filter(|cell| **cell == Cell::Blocked).for_each(|cell| *cell = Cell::Empty);
        }
        picture
    }
}

fn boards(solver: &mut Solver, call: &Call) -> Result<Vec<Board>> {
    boards_of(solver, call.get(0, Object::position)?)
}

fn boards_of(solver: &mut Solver, position: &Position) -> Result<Vec<Board>> {
    solver.store.spend(position.size() as u64)?;
    let boards = position.pictures().into_iter().zip(position.traits());
    Ok(boards.map(|(part, traits)| Board { picture: part.game, is_negated: part.negated, traits }).collect())
}

/// How many separate parts a reader sees in `position`, whether or not anyone can move in them.
pub fn drawn_parts(solver: &mut Solver, position: &Position) -> Result<usize> {
    let count = |board: &Board| {
        let is_seen = |cell: &Cell| {
            if board.has(Trait::Captures) { cell.owner().is_some() } else { *cell != Cell::Blocked }
        };
        shapes::parts(&board.outline(), is_seen)
    };
    Ok(boards_of(solver, position)?.iter().map(count).sum())
}

fn distinct(mut names: Vec<&str>) -> Result<Object> {
    names.sort_unstable();
    names.dedup();
    Object::list(names.into_iter().map(|name| name.to_string().into()))
}

fn named_trait(name: &Object) -> Result<Trait> {
    Trait::named(name.text()?).ok_or_else(|| Fault::unreadable("no ruleset has such a trait"))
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
    for (number, board) in boards(solver, call)?.into_iter().enumerate() {
        let spots = board.spots();
        let lies = shapes::places(&board.outline(), spots.len(), place)?;
        for (spot, piece) in spots.into_iter().enumerate() {
            let is_chosen = match (&call.objects[1], place) {
                (Object::Player(player), _) => piece == Some(Some(*player)),
                (_, "green") => piece == Some(None),
                (_, "empty") => piece.is_none() && lies[spot],
                _ => lies[spot],
            };
            solver.store.spend(if is_chosen { 8 + spot as u64 / 64 } else { 0 })?;
            names.extend(is_chosen.then(|| spot_name(position, number, &board.picture, spot)));
        }
    }
    Object::list(names)
}
