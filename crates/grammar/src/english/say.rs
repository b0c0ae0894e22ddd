//! An expression in plain words, so that a misreading is seen at once.

use super::{
    figure::{FIGURE, MOVERS, MOVES},
    special::is_unknown,
};
use crate::expression::{Expr, Family, Node};
use upstar_solver::syntax::Relation;

/// What each function gives. `{0}` is its first argument, and `{1}` its second.
const FUNCTIONS: &[(&str, &str)] = &[
    ("value", "the canonical form of {0}"),
    ("outcome", "the outcome of {0}"),
    ("misere_outcome", "the misère outcome of {0}"),
    ("wins_first", "{1} wins {0} moving first"),
    ("all_small", "{0} is all-small"),
    ("is_number", "{0} is a number"),
    ("infinitesimal", "{0} is infinitesimal"),
    ("defined", "{0} is defined"),
    ("atomic_weight", "the atomic weight of {0}"),
    ("nim_value", "the nim-value of {0}"),
    ("left_stop", "the left stop of {0}"),
    ("right_stop", "the right stop of {0}"),
    ("left_options", "Left's canonical options in {0}"),
    ("right_options", "Right's canonical options in {0}"),
    ("cool", "{0} cooled by {1}"),
    ("times", "{0} times {1}"),
    ("moves", "{1}'s moves in {0}"),
    ("winning_moves", "{1}'s winning moves in {0}"),
    ("best_moves", "{1}'s best moves in {0}"),
    ("after", "{1}'s options in {0}"),
    ("play", "the position after {1} in {0}"),
    ("move_name", "{1}"),
    ("movers", "the players who can play {1}"),
    ("touches", "the squares of {1}"),
    ("squares", "the {1} squares"),
    ("played_in", "{1} is played in {2}"),
    ("stones", "the number of pieces in {0}"),
    ("empties", "the number of empty squares in {0}"),
    ("edges", "the number of edges in {0}"),
    ("shape", "the rows and columns of {0}"),
    ("len", "the number of {0}"),
    ("only", "the one of {0}"),
    ("board_like", "the board {1}"),
];

/// `claim` as a sentence, with no capital and no stop.
pub fn say(claim: &Expr) -> String {
    let one = |expr: &Expr| match expr.node {
        Node::Logic(..) | Node::If(_) => format!("({})", say(expr)),
        _ => say(expr),
    };
    let list =
        |items: Vec<&Expr>, between: &str| items.into_iter().map(one).collect::<Vec<_>>().join(between);
    match &claim.node {
        _ if is_unknown(&claim.node) => "something that the gate cannot name".into(),
        Node::Constant(name) => match name.as_str() {
            FIGURE => "the figure",
            MOVES => "the moves shown",
            MOVERS => "the players of the moves shown",
            "left" => "Left",
            "right" => "Right",
            other => other,
        }
        .into(),
        Node::Name(name) | Node::Text(name) => name.clone(),
        Node::Logic(is_and, parts) => list(
            parts
                .iter()
                .filter(|part| !if *is_and { is_guard(part) } else { is_unknown(&part.node) })
                .collect(),
            if *is_and { ", and " } else { ", or " },
        ),
        Node::Not(inner) => {
            let said = one(inner);
            match (&inner.node, inner.as_call()) {
                (_, Some(("wins_first", _))) => said.replacen(" wins ", " loses ", 1),
                (_, Some(("all_small" | "is_number" | "infinitesimal" | "defined", _))) => {
                    said.replacen(" is ", " is not ", 1)
                }
                _ => format!("it is false that {said}"),
            }
        }
        Node::Chain(sides, relations) => {
            let pair = |(pair, relation): (&[Expr], &Relation)| comparison(&pair[0], *relation, &pair[1]);
            sides.windows(2).zip(relations).map(pair).collect::<Vec<_>>().join(", and ")
        }
        Node::In(pair) => match pair[1].as_call() {
            Some(("shapes", [(_, game)])) => format!("{} has the shape \"{}\"", one(game), one(&pair[0])),
            _ => format!("{} is among {}", one(&pair[0]), one(&pair[1])),
        },
        Node::Index(pair) => {
            let whole = match pair[0].as_call() {
                Some(("boards", _)) => "term".into(),
                Some(("components", _)) => "component".into(),
                _ if matches!(&pair[0].node, Node::Constant(name) if name == FIGURE) => "game".into(),
                _ => format!("of {}", one(&pair[0])),
            };
            match pair[1].node.as_integer() {
                Some(-1) => format!("the last {whole}"),
                Some(index @ 0..6) => format!(
                    "the {} {whole}",
                    ["first", "second", "third", "fourth", "fifth", "sixth"][index as usize]
                ),
                _ => format!("{}[{}]", one(&pair[0]), one(&pair[1])),
            }
        }
        Node::List(items) if items.is_empty() => "none".into(),
        Node::List(items) => format!("[{}]", list(items.iter().collect(), ", ")),
        Node::Negative(inner) => format!("the negative of {}", one(inner)),
        Node::Sum(terms) => {
            let term = |(index, (subtracted, term)): (usize, &(bool, Expr))| {
                format!(
                    "{}{}",
                    if *subtracted {
                        " minus "
                    } else if index > 0 {
                        " plus "
                    } else {
                        ""
                    },
                    one(term)
                )
            };
            terms.iter().enumerate().map(term).collect()
        }
        Node::If(parts) => {
            format!("if {} then {}, and otherwise {}", one(&parts[0]), one(&parts[1]), one(&parts[2]))
        }
        Node::Family(family) => format!("{} for each {}", one(&family.body), range(family)),
        Node::Call(name, arguments) | Node::Builtin(name, arguments) => {
            let said: Vec<String> = arguments.iter().map(|argument| one(&argument.1)).collect();
            match (name.as_str(), arguments.first().map(|argument| &argument.1.node), &said[..]) {
                ("all", Some(Node::Family(family)), _) => {
                    match (&family.body.node, family.clauses[0].1.as_call()) {
                        (Node::In(pair), Some(("rulesets", [(_, game)])))
                            if let Node::List(rulesets) = &pair[1].node =>
                        {
                            // Clobber on a cycle or a graph is Clobber.
                            let mut names: Vec<String> = rulesets.iter().map(&one).collect();
                            names.dedup_by(|name, earlier| name.starts_with(earlier.as_str()));
                            format!("{} is a game of {}", one(game), names.join(" or "))
                        }
                        _ => format!("for each {}, {}", range(family), one(&family.body)),
                    }
                }
                ("any", Some(Node::Family(family)), _) => {
                    format!("for some {}, {}", range(family), one(&family.body))
                }
                ("count", Some(Node::Family(family)), _) => {
                    format!("the number of {} for which {}", range(family), one(&family.body))
                }
                ("only", Some(Node::Family(family)), _) if matches!(family.body.node, Node::Name(_)) => {
                    format!("(the one {})", range(family))
                }
                ("stones", _, [game, player]) => format!("the number of {player}'s pieces in {game}"),
                _ => match FUNCTIONS.iter().find(|function| function.0 == name) {
                    Some((_, words)) => {
                        said.iter().enumerate().fold(words.to_string(), |words, (index, argument)| {
                            words.replace(&format!("{{{index}}}"), argument)
                        })
                    }
                    None => format!("the {} of {}", name.replace('_', " "), said.join(" and ")),
                },
            }
        }
        _ => claim.to_string().split_inclusive([' ', ',', '|', '{', '}', '(', ')']).map(with_signs).collect(),
    }
}

fn range(family: &Family) -> String {
    let clause = |(name, expr): &(Option<String>, Expr)| match name {
        Some(name) => format!("{name} in {}", say(expr)),
        None => format!("such that {}", say(expr)),
    };
    family
        .clauses
        .iter()
        .map(clause)
        .collect::<Vec<_>>()
        .join(" and ")
        .replace(" and such that", " such that")
}

fn comparison(a: &Expr, relation: Relation, b: &Expr) -> String {
    if let (Some(("outcome", [(_, game)])), Relation::Equal, Node::Constant(class)) =
        (a.as_call(), relation, &b.node)
    {
        let winner = match class.as_str() {
            "L" => return format!("Left wins {}, whoever starts", say(game)),
            "R" => return format!("Right wins {}, whoever starts", say(game)),
            "N" => "first",
            _ => "second",
        };
        return format!("the {winner} player wins {}", say(game));
    }
    let words = match relation {
        Relation::Equal
            if a.as_call().is_some_and(|call| call.0 != "play") || matches!(b.node, Node::List(_)) =>
        {
            "is"
        }
        Relation::Equal => "equals",
        Relation::Unequal => "is not",
        Relation::Less => "is less than",
        Relation::Greater => "is greater than",
        Relation::AtMost => "is at most",
        Relation::AtLeast => "is at least",
        Relation::NotLess => "is not less than",
        Relation::NotGreater => "is not greater than",
        Relation::NotAtMost => "is greater than or confused with",
        Relation::NotAtLeast => "is less than or confused with",
        Relation::Confused => "is confused with",
        Relation::Comparable => "is comparable with",
        Relation::Identical => "is identical to",
    };
    format!("{} {words} {}", say(a), say(b))
}

/// One piece of an expression, with its ASCII signs as they are printed. A name keeps its `v`s.
fn with_signs(piece: &str) -> String {
    if piece.contains(|c: char| c.is_ascii_alphabetic() && c != 'v') {
        return piece.to_string();
    }
    let signs = [("^^", "⇑"), ("vv", "⇓"), ("^", "↑"), ("v", "↓"), ("*", "∗"), ("+-", "±")];
    signs.iter().fold(piece.to_string(), |text, (ascii, sign)| text.replace(ascii, sign))
}

/// The rules ask that "each" and "none" be of something, which goes without saying.
fn is_guard(part: &Expr) -> bool {
    part.to_string() == format!("{FIGURE} != []")
}
