//! Notation for whole numbers that is read as words: a congruence, and the set or code that makes a game.

use super::Scanner;
use crate::{Span, formula::marks::group_length};
use upstar_calculator::expression::{Expr, Node};
use upstar_solver::syntax::{Kind, Mode, Relation, Token};

impl Scanner<'_> {
    /// The rule in `source`, if it is `{1,3,4}` after "subtraction" or `0.07` after "octal", in one sentence.
    pub(super) fn rule(&self, source: &str) -> Option<Expr> {
        let follows = |name: &str| {
            self.words.iter().rev().take(40).take_while(|word| !word.is(". ?")).any(|word| word.is(name))
        };
        let bare = source.replace("\\mathbf", "").replace("\\,", "").replace(['\\', '{', '}', ' '], "");
        if follows("octal") {
            let digits = bare.trim_start_matches('0').strip_prefix('.')?;
            let is_code = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(8));
            return is_code.then(|| Node::Text(format!("0.{digits}")).unplaced());
        }
        let set =
            source.split_once('=').filter(|(name, _)| name.trim().len() == 1).map_or(source, |own| own.1);
        let is_set = set.trim().trim_start_matches('\\').starts_with('{') && follows("subtraction");
        let items = bare.splitn(2, '=').last().filter(|_| is_set)?;
        let sizes =
            items.split(',').map(|size| Some(Node::integer(size.parse::<u16>().ok()?.into()).unplaced()));
        Some(Node::List(sizes.collect::<Option<_>>()?).unplaced())
    }

    /// Adds the words of `n \equiv 0, 2 \pmod 7`, or of either half of that, if `tokens` are such.
    pub(super) fn congruence(&mut self, tokens: &[Token], span: &Span, mode: Mode) -> Option<()> {
        let sign = tokens.iter().position(|token| token.kind == Kind::Relation(Relation::Identical));
        let is_modulus = |token: &Token| matches!(&token.kind, Kind::Command(name) if name == "pmod" || name.ends_with("mod") && sign.is_some());
        let end = tokens.iter().position(is_modulus).unwrap_or(tokens.len());
        let is_of_count =
            matches!(tokens.first()?.kind, Kind::Name(ref name) if name.starts_with(char::is_lowercase));
        if sign > Some(end) || end == tokens.len() && !(sign == Some(1) && is_of_count) {
            return None;
        }
        if let Some(sign) = sign {
            self.piece(&tokens[..sign], span.clone(), mode, false);
            ["congruent", "to"].into_iter().for_each(|word| self.say(word, span));
        }
        self.list(&tokens[sign.map_or(0, |sign| sign + 1)..end], span.clone(), mode);
        if let Some(modulus) = tokens.get(end + 1..) {
            self.say("mod", span);
            let brackets = usize::from(group_length(modulus) == Some(modulus.len()));
            self.piece(&modulus[brackets..modulus.len() - brackets], span.clone(), mode, false);
        }
        Some(())
    }
}
