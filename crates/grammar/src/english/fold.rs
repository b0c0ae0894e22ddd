//! What can be settled about an expression without solving anything.

use super::figure::{FIGURE, Figure, MOVERS};
use crate::formula::counts::{is_bound, letters_in};
use upstar_calculator::expression::{Expr, Node};
use upstar_solver::syntax::{Literal, Relation, Written};

pub(super) fn constant(name: &str) -> Expr {
    Node::Constant(name.into()).unplaced()
}

pub(super) fn is_constant(expr: &Expr, name: &str) -> bool {
    matches!(&expr.node, Node::Constant(own) if own == name)
}

pub(super) fn truth(holds: bool) -> Expr {
    constant(if holds { "true" } else { "false" })
}

fn has_figure(expr: &Expr) -> bool {
    expr.has(&|node| matches!(node, Node::Constant(name) if name == FIGURE))
}

/// The position or the turn of a state. Both are unknown if the state is.
pub(super) fn part(state: &Expr, place: usize) -> Expr {
    if let Node::List(parts) = &state.node { parts[place].clone() } else { constant("unknown") }
}

/// `node`, whose operands are folded already, with its constants worked out.
pub(super) fn folded(node: Node) -> Expr {
    let is_plain = |side: &Expr| {
        matches!(&side.node, Node::Constant(name) if crate::is_in(name, "left right L R N P"))
            || side.node.as_integer().is_some()
    };
    let items = |expr: &Expr| if let Node::List(items) = &expr.node { Some(items.clone()) } else { None };
    match node {
        Node::Not(inner) => match inner.node {
            Node::Not(plain) => *plain,
            Node::Constant(name) if name == "true" || name == "false" => truth(name == "false"),
            _ => Node::Not(inner).unplaced(),
        },
        Node::Logic(is_and, parts) => {
            let mut flat = Vec::new();
            for part in parts {
                match part.node {
                    Node::Logic(own, inner) if own == is_and => flat.extend(inner),
                    _ if part == truth(!is_and) => return part,
                    _ if part == truth(is_and) || flat.contains(&part) => {}
                    _ => flat.push(part),
                }
            }
            if flat.len() > 1 {
                Node::Logic(is_and, flat).unplaced()
            } else {
                flat.pop().unwrap_or(truth(is_and))
            }
        }
        Node::Chain(sides, relations) if relations == [Relation::Equal] && sides.iter().all(is_plain) => {
            truth(sides[0] == sides[1])
        }
        Node::Sum(terms)
            if let Some(lists) = terms.iter().map(|term| items(&term.1)).collect::<Option<Vec<_>>>() =>
        {
            Node::List(lists.concat()).unplaced()
        }
        Node::Sum(terms)
            if let Some(sum) = terms.iter().try_fold(0_i128, |sum, (is_less, term)| {
                sum.checked_add(
                    term.node.as_integer().filter(|n| n.abs() < 1000)? * if *is_less { -1 } else { 1 },
                )
            }) =>
        {
            Node::integer(sum).unplaced()
        }
        Node::Range(ends)
            if let [Some(first @ 0..9), Some(last @ -1..9)] =
                [0, 1].map(|end| ends[end].node.as_integer()) =>
        {
            Node::List((first..=last).map(|number| Node::integer(number).unplaced()).collect()).unplaced()
        }
        node => node.unplaced(),
    }
}

/// Whether `claim` denies or counts one of `parts`, so that it may be true only because that part was read narrowly.
pub(super) fn denies(claim: &Expr, parts: &[Expr], is_turned: bool) -> bool {
    let is_claim =
        |part: &Expr| part == claim || matches!(&part.node, Node::Logic(true, each) if each.contains(claim));
    let (is_turned, inside) = match (&claim.node, claim.as_call()) {
        _ if is_turned && parts.iter().any(is_claim) => return true,
        // That there is some is no count.
        (Node::Chain(sides, signs), _)
            if signs == &[Relation::Greater] && sides[1].node.as_integer() == Some(0) =>
        {
            (is_turned, sides[0].operands())
        }
        (Node::Not(_), _) | (_, Some(("count" | "len", _))) => (true, claim.operands()),
        (_, Some(("all" | "any" | "holds", _)) | None) => (is_turned, claim.operands()),
        _ => return false,
    };
    inside.into_iter().any(|own| denies(own, parts, is_turned))
}

/// A call whose arguments have been composed. `misere` is `Some` when a statement is being expanded, and the call
/// is then `None` if it needs a value in misère play.
pub(super) fn settled(name: &str, mut arguments: Vec<Expr>, misere: Option<bool>) -> Option<Expr> {
    let list = |items: Vec<Expr>| Node::List(items).unplaced();
    Some(match (name, &mut arguments[..]) {
        (_, []) => constant(name),
        ("state", _) => list(arguments),
        ("game_of", [state]) => part(state, 0),
        ("has", [optional]) => truth(!is_constant(optional, "nothing")),
        ("is", [a, b]) => truth(a == b),
        ("is_move_made", [game]) => truth(match &game.node {
            Node::Constant(name) => name != FIGURE,
            Node::Index(pair) => matches!(pair[0].node, Node::Family(_)),
            _ => true,
        }),
        ("has_figure", [expr]) => truth(has_figure(expr)),
        ("has_name", [expr]) => truth(expr.has(&|node| matches!(node, Node::Name(_)))),
        ("first_side", [relation]) => sides(relation).first().copied()?.clone(),
        ("games_in", [relation]) => list(games_in(relation)),
        ("names_in", [expr]) => list(names_in(expr)),
        ("terms_in", [relation]) => list(terms_in(relation)),
        ("numbers_in", [written]) => numbers_in(written)?,
        ("nimbers_in", [claim]) => list(nimbers_in(claim).unwrap_or_default()),
        ("worth" | "of_values", [inner]) if misere.is_some() => {
            (misere == Some(false)).then(|| inner.clone())?
        }
        ("form", [game]) if misere.is_some() => Node::builtin("value", [game.clone()]).unplaced(),
        ("is_written", [_, _]) if misere.is_some() => {
            Node::Chain(arguments, vec![Relation::Identical]).unplaced()
        }
        ("as_bracket", [pair]) => pair.clone(),
        ("outcome" | "wins_first" | "winning_moves", _) if misere == Some(true) => {
            Node::builtin(&format!("misere_{name}"), arguments).unplaced()
        }
        ("all" | "any", [Expr { node: Node::List(parts), .. }]) if !parts.is_empty() || name == "any" => {
            folded(Node::Logic(name == "all", std::mem::take(parts)))
        }
        ("len", [Expr { node: Node::List(items), .. }]) => Node::integer(items.len() as i128).unplaced(),
        ("distinct", [Expr { node: Node::List(items), .. }])
            if misere.is_none() && items.iter().all(|own| own.node.as_integer().is_some()) =>
        {
            let is_first = |at: &usize| !items[..*at].contains(&items[*at]);
            list((0..items.len()).filter(is_first).map(|at| items[at].clone()).collect())
        }
        ("defined", [inner]) if is_constant(inner, "true") || inner.node.as_integer().is_some() => {
            truth(true)
        }
        _ => Node::builtin(name, arguments).unplaced(),
    })
}

/// The names of the games that a theorem speaks of with no letter.
pub const UNNAMED: [&str; 2] = ["game", "other"];

/// As [`settled`], for the forms that need to know the figure, or the letters or the ruleset of some text. `None` for any other.
pub(super) fn settled_by_figure(figure: &Figure, name: &str, arguments: &[Expr]) -> Option<Option<Expr>> {
    let named = |name: &str| Node::Name(name.into()).unplaced();
    Some(Some(match (name, arguments) {
        ("board", [text]) => return Some(figure.board(text.clone())),
        ("repeated", [Expr { node: Node::Text(piece), .. }, count]) => {
            let text = match count.node.as_integer() {
                Some(few @ 1..=20) => piece.repeat(few as usize),
                _ => format!("{piece}^({count})"),
            };
            Node::Text(text).unplaced()
        }
        ("joined", [Expr { node: Node::Text(first), .. }, Expr { node: Node::Text(rest), .. }]) => {
            Node::Text(format!("{first}{rest}")).unplaced()
        }
        ("mover_at", [place]) => {
            match place.node.as_integer().and_then(|at| figure.movers.get(at as usize)) {
                Some(player) => constant(&player.to_string().to_lowercase()),
                None => Node::Index(Box::new([constant(MOVERS), place.clone()])).unplaced(),
            }
        }
        ("places_in", [expr]) => places_in(figure, expr),
        ("own_ruleset", _) => Node::Text(figure.ruleset.as_ref().map_or("", |own| own.1).into()).unplaced(),
        ("some_game", _) => named(UNNAMED[0]),
        ("other_game", _) => named(UNNAMED[1]),
        ("count_of", [count]) => count.clone(),
        ("is_count", [expr]) => truth(figure.is_count(expr)),
        ("is_bound", [relation]) => truth(is_bound(&figure.letters, relation)),
        ("letters_in", [expr]) => {
            Node::List(letters_in(&figure.letters, expr).into_iter().map(named).collect()).unplaced()
        }
        // Only a relation between one game and values that are written out is plainly about that game.
        ("subject_of", [stated]) => {
            let is_written = |side: &&Expr| !side.has(&|node| matches!(node, Node::Name(_) | Node::Call(..)));
            match sides(stated)[..] {
                _ if figure.is_count(stated) => constant("nothing"),
                [first, ref rest @ ..]
                    if rest.iter().all(is_written) && games_in(first).first() == Some(first) =>
                {
                    first.clone()
                }
                _ => constant("unknown"),
            }
        }
        _ => return None,
    }))
}

/// The places of the parts that `expr` names. That of an author's name is not known.
fn places_in(figure: &Figure, expr: &Expr) -> Expr {
    let mut places = Vec::new();
    expr.clone().rewrite(&mut |own| match &own.node {
        Node::Index(pair) => places.push(pair[1].clone()),
        Node::Name(_) if figure.parts > 1 => places.push(constant("unknown")),
        _ => {}
    });
    Node::List(places).unplaced()
}

/// The whole numbers that "1–3" or "1, 2, 3" stands for.
fn numbers_in(written: &Expr) -> Option<Expr> {
    let items = Vec::from_iter(written.operands().into_iter().cloned());
    match &written.node {
        _ if items.iter().any(|own| own.node.as_integer().is_none()) => None,
        Node::Sum(terms) if matches!(terms[..], [(false, _), (true, _)]) => {
            Some(Node::Range(Box::new(items.try_into().ok()?)).unplaced())
        }
        Node::List(_) => Some(written.clone()),
        _ => None,
    }
}

/// The sides of a relation, or a game itself.
fn sides(stated: &Expr) -> Vec<&Expr> {
    match &stated.node {
        Node::Chain(sides, _) => sides.iter().collect(),
        Node::Logic(_, parts) => parts.iter().flat_map(sides).collect(),
        _ => vec![stated],
    }
}

/// The games that a relation may be about. The 0 that a game is compared with is not one of them.
fn games_in(stated: &Expr) -> Vec<Expr> {
    const MEASURES: &str =
        "outcome atomic_weight mean temperature left_stop right_stop birthday bracket nim_value";
    let compares =
        stated.has(&|node| matches!(node, Node::Chain(_, relations) if relations != &[Relation::Equal]));
    let mut games: Vec<Expr> = Vec::new();
    for side in sides(stated).into_iter().filter(|side| !compares || side.node.as_integer() != Some(0)) {
        let mut pending = vec![side];
        while let Some(expr) = pending.pop() {
            match expr.as_call() {
                // A relation between measures is about the games measured.
                Some((name, [(_, game), ..])) if crate::is_in(name, MEASURES) => games.push(game.clone()),
                _ => {
                    games.extend(
                        (std::ptr::eq(expr, side) || matches!(expr.node, Node::Name(_)))
                            .then(|| expr.clone()),
                    );
                    pending.extend(expr.operands());
                }
            }
        }
    }
    games
}

/// The games that `expr` has by the essay's names for them, such as G and S₈.
fn names_in(expr: &Expr) -> Vec<Expr> {
    match &expr.node {
        Node::Name(_) => vec![expr.clone()],
        node if is_member(node) => vec![expr.clone()],
        _ => expr.operands().into_iter().flat_map(names_in).collect(),
    }
}

/// Whether `node` is one of a family that has a letter for its name.
pub(super) fn is_member(node: &Node) -> bool {
    matches!(node, Node::Call(name, _) if name.trim_end_matches(crate::formula::FAMILY).len() == 1)
}

/// The terms of the first nim-sum or sum of nimbers that is written out in `expr`, as nimbers.
fn nimbers_in(expr: &Expr) -> Option<Vec<Expr>> {
    let is_nimber = |term: &Expr| {
        matches!(
            term.node,
            Node::Written(Written::Literal(Literal { numerator: 0, ups: 0, nimber: 1.., .. }))
        )
    };
    let terms = expr.operands().into_iter();
    let nimbers: Option<Vec<Expr>> = match &expr.node {
        Node::Builtin(name, _) if name == "nim_sum" => terms
            .map(|term| term.node.as_integer().map(|_| Node::builtin("nimber", [term.clone()]).unplaced()))
            .collect(),
        Node::Sum(_) => terms.map(|term| is_nimber(term).then(|| term.clone())).collect(),
        _ => None,
    };
    nimbers.or_else(|| expr.operands().into_iter().find_map(nimbers_in))
}

/// The terms of a relation's first side, if that is a sum. In G + H = ↑ + ∗ they are those that are written out.
fn terms_in(stated: &Expr) -> Vec<Expr> {
    let signed = |(subtracted, term): &(bool, Expr)| {
        if *subtracted { Node::Negative(Box::new(term.clone())).unplaced() } else { term.clone() }
    };
    let sides = sides(stated);
    let is_written_out = |side: &&&Expr| {
        matches!((&side.node, &sides[0].node), (Node::Sum(own), Node::Sum(first)) if own.len() == first.len())
            && !has_figure(side)
    };
    match sides.iter().find(is_written_out).or(sides.first()).map(|side| &side.node) {
        // "Two ups and a star" has three terms.
        Some(Node::Sum(terms))
            if terms.iter().any(|term| term.1.as_call().is_some_and(|call| call.0 == "times")) =>
        {
            Vec::new()
        }
        Some(Node::Sum(terms)) => terms.iter().map(signed).collect(),
        _ => Vec::new(),
    }
}
