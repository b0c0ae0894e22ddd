//! Notation that stands for words: a list, a graph's name, a size with a letter in it, and a relation with no left side.

use crate::formula::{marks::nesting, tidy::subscripted};
use upstar_calculator::names::Names;
use upstar_solver::syntax::{Cursor, Kind, Relation, Token};

pub(super) fn cut_at_commas(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut depth, has_bar) = (0, tokens.iter().any(|token| matches!(token.kind, Kind::Bars(_))));
    let is_cut = |token: &Token| {
        depth += nesting(token);
        depth += i32::from(has_bar && token.kind == Kind::Relation(Relation::Less));
        depth == 0 && token.kind == Kind::Comma
    };
    tokens.split(is_cut).collect()
}

/// `C_5`, `P_4`, `K_3` or `K_{1,3}`, as a word and its numbers.
pub(super) fn graph_name(text: &str, tokens: &[Token]) -> Option<(&'static str, Vec<i128>)> {
    let (letter, sizes) = match (subscripted(text, tokens), tokens) {
        (Some((name, length)), _) if length == tokens.len() => {
            name.split_once('_').map(|(a, b)| (a.to_string(), b.to_string()))?
        }
        (_, [name, Token { kind: Kind::Subscript, .. }, _, a, _, b, _]) => {
            (text[name.span.clone()].to_string(), text[a.span.start..b.span.end].to_string())
        }
        _ => return None,
    };
    let family = ["c_", "p_", "k_"][["C", "P", "K"].iter().position(|name| *name == letter)?];
    Some((family, sizes.split(',').map(|size| size.trim().parse().ok()).collect::<Option<_>>()?))
}

/// Whether these are the sides of a family of boards with one letter, as in 2×n and n×n.
pub(super) fn is_family_size(names: &dyn Names, rows: &Kind, columns: &Kind) -> bool {
    let is_letter = |side: &Kind| matches!(side, Kind::Name(name) if name == "m" && !names.is_bound(name) || is_index(names, name));
    match (rows, columns) {
        (Kind::Integer(_), side) | (side, Kind::Integer(_)) => is_letter(side),
        _ => rows == columns && is_letter(rows),
    }
}

/// Whether `name` numbers the boards of a family, as in "2×n, for n = 1, 2, 3".
pub(super) fn is_index(names: &dyn Names, name: &str) -> bool {
    ["n", "k"].contains(&name) && !names.is_bound(name)
}

/// In "its value is > 0" and "t = 2" the first signs stand for words: these, and how many tokens they take.
pub(super) fn leading_relation(
    names: &dyn Names,
    source: &str,
    tokens: &[Token],
) -> Option<(&'static str, usize)> {
    let mut cursor = Cursor::new(tokens);
    let kinds: Vec<&Kind> = tokens.iter().take(2).map(|token| &token.kind).collect();
    let words = match kinds[..] {
        [Kind::Name(name), Kind::Relation(Relation::Equal)] if name == "t" && !names.is_bound(name) => {
            return Some(("t equals", 2));
        }
        [Kind::Name(name), Kind::Relation(Relation::Equal)] if is_index(names, name) => {
            return Some(("n equals", 2));
        }
        [Kind::Command(sign), _] if sign == "in" => return Some(("in", 1)),
        _ => match cursor.relation()? {
            Relation::Equal => "equals",
            Relation::Identical => "equivalent to",
            Relation::Unequal => "not equal to",
            Relation::Less if !source.contains('>') => "less than",
            Relation::Greater => "greater than",
            Relation::AtMost => "at most",
            Relation::AtLeast => "at least",
            Relation::Confused => "confused with",
            _ => return None,
        },
    };
    let length = cursor.at;
    (cursor.relation().is_none() || source.contains('|')).then_some((words, length))
}
