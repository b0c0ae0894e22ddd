//! A statement in plain words, so that a misreading is seen at once. Each function brings its own phrase.

use super::{
    figure::{FIGURE, MOVERS, MOVES},
    load::TABLE,
};
use upstar_calculator::expression::{Expr, Family, Node};
use upstar_solver::syntax::Relation;

/// `claim` as a sentence, with no capital and no stop.
pub fn say(claim: &Expr) -> String {
    let one = |expr: &Expr| match expr.node {
        Node::Logic(..) | Node::If(_) => format!("({})", say(expr)),
        _ => say(expr),
    };
    let list = |between: &str| claim.operands().into_iter().map(one).collect::<Vec<_>>().join(between);
    match &claim.node {
        Node::Constant(name) => match name.as_str() {
            FIGURE => "the figure",
            MOVES => "the moves shown",
            MOVERS => "the players of the moves shown",
            "unknown" => "a position that the gate cannot name",
            "far_star" => "far star",
            "left" => "Left",
            "right" => "Right",
            other => other,
        }
        .into(),
        Node::Name(name) | Node::Text(name) => name.clone(),
        Node::Logic(is_and, _) => list(if *is_and { ", and " } else { ", or " }),
        Node::Not(inner) => denied(inner).unwrap_or_else(|| format!("it is false that {}", one(inner))),
        Node::Chain(sides, relations) => {
            let pair = |(pair, relation): (&[Expr], &Relation)| comparison(&pair[0], *relation, &pair[1]);
            sides.windows(2).zip(relations).map(pair).collect::<Vec<_>>().join(", and ")
        }
        Node::In(pair) => format!("{} is among {}", one(&pair[0]), one(&pair[1])),
        Node::Index(pair) => item(&pair[0], &pair[1]),
        Node::List(items) if items.is_empty() => "none".into(),
        Node::List(_) => format!("[{}]", list(", ")),
        Node::Negative(inner) if !matches!(inner.node, Node::Written(_)) => {
            format!("the negative of {}", one(inner))
        }
        Node::Sum(terms) => {
            let term = |(subtracted, term): &(bool, Expr)| {
                format!(" {} {}", if *subtracted { "minus" } else { "plus" }, one(term))
            };
            String::from_iter(terms.iter().map(term)).trim_start_matches(" plus").trim().into()
        }
        Node::If(parts) => {
            format!("if {} then {}, and otherwise {}", one(&parts[0]), one(&parts[1]), one(&parts[2]))
        }
        Node::Family(family) if matches!(family.body.node, Node::Name(_)) => {
            format!("each {}", range(family))
        }
        Node::Family(family) => format!("{} for each {}", one(&family.body), range(family)),
        Node::Call(name, arguments) | Node::Builtin(name, arguments) => match (name.as_str(), &arguments[..])
        {
            ("all", [(_, Expr { node: Node::Family(own), .. })]) => {
                format!("for each {}, {}", range(own), one(&own.body))
            }
            ("any", [(_, Expr { node: Node::Family(own), .. })]) => {
                format!("for some {}, {}", range(own), one(&own.body))
            }
            ("count", [(_, Expr { node: Node::Family(own), .. })]) => {
                format!("the number of {} for which {}", range(own), one(&own.body))
            }
            _ => match phrase(claim) {
                Some(phrase) => filled(phrase, claim),
                None => format!("the {} of {}", name.replace('_', " "), list(" and ")),
            },
        },
        _ => claim.to_string().split_inclusive([' ', ',', '|', '{', '}', '(', ')']).map(with_signs).collect(),
    }
}

fn phrase(call: &Expr) -> Option<&'static str> {
    let (name, arguments) = call.as_call()?;
    TABLE.function(name, arguments.len())?.phrase.as_deref()
}

fn filled(phrase: &str, call: &Expr) -> String {
    let arguments = call.operands();
    let piece = |piece: &str| match piece
        .split_once('}')
        .and_then(|(place, rest)| Some((arguments.get(place.parse::<usize>().ok()?)?, rest)))
    {
        Some((argument, rest)) => say(argument) + rest,
        None => piece.to_string(),
    };
    phrase.split('{').map(piece).collect()
}

/// The negation of `claim` in its own words, if its verb allows that.
fn denied(claim: &Expr) -> Option<String> {
    let phrase = phrase(claim)?;
    let (verb, denial) = [("} is ", "} is not "), (" moving first", " moving first")]
        .into_iter()
        .find(|own| phrase.contains(own.0))?;
    Some(filled(&phrase.replacen(verb, denial, 1).replacen(" wins ", " loses ", 1), claim))
}

fn item(list: &Expr, place: &Expr) -> String {
    let whole = match (list.as_call(), &list.node) {
        (Some(("boards", _)), _) => "term".into(),
        (Some(("components", _)), _) => "component".into(),
        (_, Node::Constant(name)) if name == FIGURE => "game".into(),
        (_, Node::Constant(name)) if name == MOVES => "move shown".into(),
        _ => format!("of {}", say(list)),
    };
    let ordinals = ["first", "second", "third", "fourth", "fifth", "sixth"];
    match place.node.as_integer() {
        Some(place @ 0..6) => format!("the {} {whole}", ordinals[place as usize]),
        _ if place.to_string() == "-1" => format!("the last {whole}"),
        _ => format!("the {whole} whose place, from 0, is {}", say(place)),
    }
}

fn range(family: &Family) -> String {
    let clause = |(name, expr): &(Option<String>, Expr)| match name {
        Some(name) => format!("{name} in {}", say(expr)),
        None => format!("such that {}", say(expr)),
    };
    Vec::from_iter(family.clauses.iter().map(clause)).join(" and ").replace(" and such that", " such that")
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
    let is_measure = a.as_call().is_some_and(|call| call.0 != "worth") || matches!(b.node, Node::List(_));
    let words = match relation {
        Relation::Equal if is_measure => "is",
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
