//! Notation for whole numbers that is read as words: a congruence, and the set or code that makes a game.

use super::word::Word;
use crate::formula::marks::group_length;
use upstar_calculator::expression::{Expr, Node};
use upstar_solver::syntax::{Kind, Relation, Token};

/// The rule in `source`, if it is `{1,3,4}` after "subtraction" or `0.07` after "octal". The words `before` it say which.
pub(super) fn rule(before: &[Word], source: &str) -> Option<Expr> {
    let sentence = before.iter().rev().take(40).take_while(|word| !word.is(". ?"));
    let game = sentence.map(Word::plain).find(|word| ["subtraction", "octal"].contains(word))?;
    let bare = source.replace("\\mathbf", "").replace("\\,", "").replace(['\\', '{', '}', ' '], "");
    if game == "octal" {
        let digits = bare.trim_start_matches('0').strip_prefix('.')?;
        let is_code = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(8));
        return is_code.then(|| Node::Text(format!("0.{digits}")).unplaced());
    }
    let set = source.split_once('=').filter(|(name, _)| name.trim().len() == 1).map_or(source, |own| own.1);
    let items =
        bare.splitn(2, '=').last().filter(|_| set.trim().trim_start_matches('\\').starts_with('{'))?;
    let sizes = items.split(',').map(|size| Some(Node::integer(size.parse::<u16>().ok()?.into()).unplaced()));
    Some(Node::List(sizes.collect::<Option<_>>()?).unplaced())
}

/// The parts of `n \equiv 0, 2 \pmod 7`. A formula may have only its start or its end.
pub(super) struct Congruence<'t> {
    pub count: Option<&'t [Token]>,
    pub residues: &'t [Token],
    pub modulus: Option<&'t [Token]>,
}

pub(super) fn congruence(tokens: &[Token]) -> Option<Congruence<'_>> {
    let sign = tokens.iter().position(|token| token.kind == Kind::Relation(Relation::Identical));
    let is_modulus = |token: &Token| matches!(&token.kind, Kind::Command(name) if name == "pmod" || name.ends_with("mod") && sign.is_some());
    let end = tokens.iter().position(is_modulus).unwrap_or(tokens.len());
    let is_of_count =
        matches!(&tokens.first()?.kind, Kind::Name(name) if name.starts_with(char::is_lowercase));
    if sign > Some(end) || end == tokens.len() && !(sign == Some(1) && is_of_count) {
        return None;
    }
    let modulus = tokens.get(end + 1..).map(|modulus| {
        let brackets = usize::from(group_length(modulus) == Some(modulus.len()));
        &modulus[brackets..modulus.len() - brackets]
    });
    let residues = &tokens[sign.map_or(0, |sign| sign + 1)..end];
    Some(Congruence { count: sign.map(|sign| &tokens[..sign]), residues, modulus })
}
