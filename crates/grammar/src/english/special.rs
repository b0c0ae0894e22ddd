//! The forms in a rule's meaning that act on the expression itself, and settling a clause's claim.

use super::{
    figure::{FIGURE, Figure},
    meaning::{HERE, as_truth, folded, truth},
};
use crate::{
    expression::{Expr, Family, Node},
    names::is_in,
};
use upstar_solver::syntax::Relation;

/// Stands for a question about a value under misère play, which has no answer.
pub(super) const MISERE_VALUE: &str = "$misere";

/// The call of `name`, which is one of the forms in `rules/README.md` or else a built-in function.
pub(super) fn form(name: &str, mut arguments: Vec<Expr>, figure: &Figure) -> Node {
    match (name, &mut arguments[..]) {
        ("at", [position, claim]) => {
            claim.rewrite(&mut |expr| {
                if matches!(&expr.node, Node::Constant(name) if name == HERE) {
                    *expr = position.clone();
                }
            });
            claim.node.clone()
        }
        ("given", [fact, term]) if as_truth(fact) == Some(true) => term.node.clone(),
        ("is", [a, b]) => truth(a.to_string() == b.to_string()),
        ("figure_has", [Expr { node: Node::Text(fact), .. }]) => truth(figure.has(fact) == Some(true)),
        ("first_side", [relation]) => sides(relation).first().map_or(truth(false), |side| side.node.clone()),
        ("for_player", [claim, player]) => for_player(claim.clone(), &player.to_string()),
        ("misere", [claim]) => misere(claim.clone()).node,
        _ => Node::builtin(name, arguments),
    }
}

/// Whether `node` is what the rules call `Unknown`.
pub(super) fn is_unknown(node: &Node) -> bool {
    let is_empty = |list: &Expr| matches!(&list.node, Node::List(items) if items.is_empty());
    matches!(node, Node::Builtin(name, arguments) if name == "only" && arguments.iter().all(|(_, list)| is_empty(list)))
}

/// `claim` less its marks that a noun names a single board; `None` if one is said of the figure, which is then a sum.
pub(super) fn without_singles(mut claim: Expr) -> Option<Expr> {
    let mut is_of_sum = false;
    claim.rewrite(&mut |expr| {
        expr.node = match expr.as_call() {
            Some(("single", [(_, game)])) => {
                is_of_sum |= matches!(&game.node, Node::Constant(name) if name == FIGURE);
                truth(true)
            }
            _ => folded(std::mem::replace(&mut expr.node, truth(true))),
        }
    });
    (!is_of_sum).then_some(claim)
}

/// `claim`, which is about one player, said of the other; a claim with no answer if it is not.
fn for_player(mut claim: Expr, player: &str) -> Node {
    let [own, other] =
        if player == "left" { [["left", "L"], ["right", "R"]] } else { [["right", "R"], ["left", "L"]] };
    let has = |names: [&str; 2]| {
        claim.has(&|node| matches!(node, Node::Constant(name) if names.contains(&name.as_str())))
    };
    if has(own) || !has(other) || claim.has(&|node| matches!(node, Node::Negative(_))) {
        return Node::builtin("only", [Node::List(Vec::new()).unplaced()]);
    }
    claim.rewrite(&mut |expr| {
        if let Node::Constant(name) = &mut expr.node {
            other.iter().position(|other| other == name).into_iter().for_each(|at| *name = own[at].into());
        }
    });
    claim.node
}

/// The sides of a relation, or a value alone.
fn sides(expr: &Expr) -> Vec<&Expr> {
    match &expr.node {
        Node::Logic(_, parts) => parts.iter().flat_map(sides).collect(),
        Node::Chain(sides, _) => sides.iter().collect(),
        _ => vec![expr],
    }
}

/// `claim` under misère play: outcomes change, descriptions stay, and values have no meaning.
pub(super) fn misere(mut claim: Expr) -> Expr {
    const UNCHANGED: &str = "given all any count len only sum rulesets shapes shape stones empties size edges heaps sorted \
        moves movers move_name play after boards components touches squares board_like misere_outcome";
    let is_position = |expr: &Expr| match &expr.node {
        Node::Constant(name) => name == HERE || name == FIGURE,
        Node::Written(_) => expr.node.as_integer().is_none(),
        node => {
            matches!(node, Node::Name(_) | Node::Index(_) | Node::Negative(_))
                || matches!(expr.as_call(), Some(("play" | "only" | "sum" | "given", _)))
        }
    };
    let constant = |name: &str| Node::Constant(name.into()).unplaced();
    claim.rewrite(&mut |expr| {
        let arguments = || expr.operands().into_iter().cloned();
        expr.node = match (&expr.node, expr.as_call()) {
            (_, Some(("outcome", _))) => Node::builtin("misere_outcome", arguments()),
            (_, Some(("winning_moves", _))) => Node::builtin("misere_winning_moves", arguments()),
            (_, Some(("wins_first", _))) => {
                let is_left = Node::Chain(
                    vec![arguments().next_back().unwrap_or(constant("left")), constant("left")],
                    vec![Relation::Equal],
                );
                let own = Node::If(Box::new([is_left.unplaced(), constant("L"), constant("R")])).unplaced();
                let outcome = Node::builtin("misere_outcome", arguments().take(1)).unplaced();
                Node::In(Box::new([outcome, Node::List(vec![constant("N"), own]).unplaced()]))
            }
            (_, Some((name, _))) if !is_in(name, UNCHANGED) && name != "misere_winning_moves" => {
                Node::Constant(MISERE_VALUE.into())
            }
            (Node::Chain(sides, relations), _)
                if relations != &[Relation::Identical] && sides.iter().any(is_position) =>
            {
                Node::Constant(MISERE_VALUE.into())
            }
            (Node::In(pair), _)
                if matches!(pair[1].as_call(), Some(("after" | "boards" | "components", _))) =>
            {
                Node::Constant(MISERE_VALUE.into())
            }
            _ => return,
        };
    });
    claim
}

/// What a clause takes for granted, and the values and relations that it states with no subject.
#[derive(Default)]
pub(super) struct Granted {
    pub facts: Vec<Expr>,
    pub stated: Vec<Expr>,
}

/// Takes every `given` and `stated` out of `expr`, so that no negation reaches a description.
/// One that depends on a family's variable stays inside the family.
pub(super) fn lift(expr: &mut Expr, out: &mut Granted) {
    if let Node::Builtin(name, arguments) = &mut expr.node
        && let ("given" | "stated", [(_, fact), (_, term)]) = (name.as_str(), &mut arguments[..])
    {
        lift(fact, out);
        if name == "given" { &mut out.facts } else { &mut out.stated }.push(fact.clone());
        lift(term, out);
        *expr = term.clone();
        return;
    }
    let is_test = matches!(expr.as_call(), Some(("all" | "any" | "count", _)));
    for operand in expr.operands_mut() {
        match &mut operand.node {
            Node::Family(family) => lift_from_family(family, is_test, out),
            _ => lift(operand, out),
        }
        operand.node = folded(std::mem::replace(&mut operand.node, truth(true)));
    }
}

fn lift_from_family(family: &mut Family, is_test: bool, out: &mut Granted) {
    for at in 0..=family.clauses.len() {
        let variables: Vec<String> =
            family.clauses[..at].iter().filter_map(|clause| clause.0.clone()).collect();
        let is_local =
            |fact: &Expr| fact.has(&|node| matches!(node, Node::Name(name) if variables.contains(name)));
        let (is_claim, expr) = family
            .clauses
            .get_mut(at)
            .map_or((is_test, &mut family.body), |(name, expr)| (name.is_none(), expr));
        let mut inner = Granted::default();
        lift(expr, &mut inner);
        let (local, others): (Vec<Expr>, Vec<Expr>) = inner.facts.into_iter().partition(is_local);
        out.facts.extend(others);
        out.stated.extend(inner.stated);
        if is_claim {
            expr.node = conjunction(local.into_iter().chain([expr.clone()])).node;
        } else if !local.is_empty() {
            let not = |claim: Expr| Node::Not(Box::new(claim)).unplaced();
            let fails = Family { body: not(conjunction(local)), clauses: family.clauses[..at].to_vec() };
            out.facts.push(not(Node::builtin("any", [Node::Family(Box::new(fails)).unplaced()]).unplaced()));
        }
    }
}

pub(super) fn conjunction(parts: impl IntoIterator<Item = Expr>) -> Expr {
    folded(Node::Logic(true, parts.into_iter().collect())).unplaced()
}

/// The games of which one must be shown for `stated` to be about the figure; `None` if it names the figure.
/// If `is_strict`, the 0 that a game is only compared with does not count.
pub(super) fn witnesses(stated: &Expr, is_strict: bool) -> Option<Vec<Expr>> {
    if stated.has(&|node| matches!(node, Node::Constant(name) if name.starts_with('$'))) {
        return None;
    }
    let compares =
        stated.has(&|node| matches!(node, Node::Chain(_, relations) if relations != &[Relation::Equal]));
    let counts = |side: &&Expr| !(is_strict && compares && side.node.as_integer() == Some(0));
    let mut games: Vec<Expr> = Vec::new();
    for side in sides(stated).into_iter().filter(counts) {
        let mut pending = vec![side];
        while let Some(expr) = pending.pop() {
            // A relation between measures is about the games measured.
            let is_game = matches!(expr.node, Node::Name(_))
                || std::ptr::eq(expr, side) && expr.as_call().is_none_or(|call| !is_in(call.0, MEASURES));
            games.extend(is_game.then(|| expr.clone()));
            match expr.as_call() {
                Some((name, [(_, game), ..])) if is_in(name, MEASURES) => games.push(game.clone()),
                _ => pending.extend(expr.operands()),
            }
        }
    }
    Some(games)
}

const MEASURES: &str =
    "outcome atomic_weight mean temperature left_stop right_stop birthday bracket nim_value";

/// The terms of the first side of `stated` that is a sum of `count` of them.
pub(super) fn terms(stated: &Expr, count: usize) -> Option<Vec<Expr>> {
    let signed = |(subtracted, term): &(bool, Expr)| {
        if *subtracted { Node::Negative(Box::new(term.clone())).unplaced() } else { term.clone() }
    };
    sides(stated).into_iter().take(1).find_map(|side| match &side.node {
        Node::Sum(terms) if terms.len() == count => Some(terms.iter().map(signed).collect()),
        _ => None,
    })
}
