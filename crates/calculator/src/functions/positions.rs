//! Building positions, and functions of them.

use crate::{
    call::{Builtin, Call},
    fault::{Fault, Result},
    object::Object,
    solver::Solver,
};
use upstar_solver::{Cell, Picture, Player};

pub(super) const ALL: &[Builtin] = &[
    ("checkerboard(rows, columns)", |c, call| {
        let (rows, columns) = (call.get(0, |n| c.natural(n))?, call.get(1, |n| c.natural(n))?);
        // Past the limit on squares, one row too many is enough to be refused.
        let row = |row: usize| {
            [
                format!("(xo)^{}x^{}", columns / 2, columns % 2),
                format!("(ox)^{}o^{}", columns / 2, columns % 2),
            ][row % 2]
                .clone()
        };
        let text = (0..rows.min(100_001)).map(row).collect::<Vec<_>>().join("|");
        c.parse_board("clobber", &text)
            .map(Object::Position)
            .map_err(|fault| fault.at(&call.arguments[0].1.span))
    }),
    ("components(position)", |c, call| {
        let components = c.store.components(call.get(0, Object::position)?)?;
        Object::list(components.into_iter().map(|component| Object::Position(component.position)))
    }),
    ("component(position, square)", component),
    ("stones(position[, player])", |_, call| {
        let (pictures, owner) =
            (call.get(0, Object::position)?.pictures(), call.optional(1, Object::player)?);
        let count =
            |p: &upstar_solver::Part<Picture>| p.game.count(owner.map(|o| if p.negated { !o } else { o }));
        Ok(Object::count(pictures.iter().map(count).sum()))
    }),
    ("empties(position)", |_, call| {
        let empty = |picture: &Picture| match picture {
            Picture::Grid { cells, .. } | Picture::Graph { cells, .. } => {
                cells.iter().filter(|&&cell| cell == Cell::Empty).count()
            }
            _ => 0,
        };
        Ok(Object::count(call.get(0, Object::position)?.pictures().iter().map(|p| empty(&p.game)).sum()))
    }),
    ("shape(position)", |_, call| match &call.get(0, Object::position)?.pictures()[..] {
        [only] if let Some(sides) = frame(&only.game) => Object::list(sides.map(Object::count)),
        [_] => Err(Fault::undefined("only a rectangular board has rows and columns")),
        _ => Err(Fault::undefined("a sum has no rows and columns")),
    }),
    ("heaps(position)", |_, call| {
        let sizes = |picture| {
            if let Picture::Heaps(sizes) = picture {
                Ok(sizes)
            } else {
                Err(Fault::undefined("this position has no heaps"))
            }
        };
        let all: Result<Vec<_>> =
            call.get(0, Object::position)?.pictures().into_iter().map(|p| sizes(p.game)).collect();
        Object::list(all?.concat().into_iter().map(Object::count))
    }),
    ("boards(position)", |_, call| {
        Object::list(call.get(0, Object::position)?.boards().into_iter().map(Object::Position))
    }),
    ("reachable(position)", |c, call| Ok(Object::count(c.store.reachable(call.get(0, Object::position)?)?))),
    ("reducibility(position)", |c, call| {
        Ok(Object::count(c.store.reduce_solitaire(call.get(0, Object::position)?)?.stones))
    }),
    ("solitaire(position)", |c, call| {
        let position = call.get(0, Object::position)?;
        Object::list(position.names(&c.store.reduce_solitaire(position)?.steps).into_iter().map(Object::from))
    }),
    ("half_turn(position, move)", |c, call| {
        let position = call.get(0, Object::position)?;
        let step = call.get(1, |name| c.step(position, name.text()?, Player::Left))?;
        let picture = &position.pictures()[0].game;
        let [from, to] = match (position.ruleset_names().as_slice(), picture) {
            (["clobber_cycle"], Picture::Graph { cells, .. }) if cells.len() % 2 == 0 => {
                step.spots.map(|spot| (spot + cells.len() / 2) % cells.len())
            }
            (["clobber"], Picture::Grid { cells, .. }) => step.spots.map(|spot| cells.len() - 1 - spot),
            _ => return Err(Fault::undefined("only a Clobber grid or an even cycle has a half turn")),
        };
        Ok(picture.move_name(from, to).into())
    }),
];

fn component(solver: &mut Solver, call: &Call) -> Result<Object> {
    let (position, name) = (call.get(0, Object::position)?, call.get(1, Object::text)?);
    let pictures = position.pictures();
    let is_named = |board: usize, spot: usize| {
        let own = pictures[board].game.spot_name(spot);
        name == format!("{}:{own}", board + 1) || name == own && pictures.len() == 1
    };
    let components = solver.store.components(position)?;
    let found = components.into_iter().find(|c| c.spots.iter().any(|&spot| is_named(c.board, spot)));
    found.map(|component| Object::Position(component.position)).ok_or_else(|| {
        Fault::undefined(format!("`{name}` is in no component where anyone can move"))
            .at(&call.arguments[1].1.span)
    })
}

/// The rows and columns of `picture`, if it is of one board of squares.
fn frame(picture: &Picture) -> Option<[usize; 2]> {
    match picture {
        Picture::Grid { width, cells } => Some([cells.len() / width, *width]),
        Picture::Pieces { pieces, .. } if pieces.len() == 1 => Some([pieces[0][2], pieces[0][3]]),
        _ => None,
    }
}
