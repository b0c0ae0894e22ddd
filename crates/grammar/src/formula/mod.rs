//! The closed relations in a formula: the pairs with only values and named things on both sides.

pub(crate) mod boards;
mod cases;
pub mod counts;
pub(crate) mod marks;
mod statements;
pub(crate) mod tidy;

use crate::{Span, is_in};
pub use boards::NEEDS_RULESET;
pub use marks::FAMILY;
use marks::{group_length, has_lost_braces, is_game, is_ours, nesting};
use statements::{Chain, chain, statements};
pub use tidy::tokens;
use upstar_calculator::{
    expression::{Expr, KEYWORDS, Node, parse_tokens},
    names::{CONSTANTS, Names},
};
use upstar_solver::{
    ParseError,
    syntax::{Bracket, Kind, Mode, Relation, Token},
};

/// Signs of relations that the gate has no meaning for.
const UNREAD: &str = r"≈ ∼ ≃ ≪ ≫ ≺ ≻ ≲ ≳ \approx \sim \simeq \nsim \ll \gg \lll \ggg \prec \succ \preceq \succeq \lesssim \gtrsim \doteq \asymp \lessgtr \gtrless \lneq \gneq";

#[derive(Clone, Debug, Default)]
pub struct Formula {
    pub pairs: Vec<Pair>,
    pub has_relation: bool,
    /// Whether every relation in it is in one of the pairs. If not, no pair counts as a claim.
    pub is_whole: bool,
    /// Whether it has notation that only games use, and whether it has a free variable.
    pub is_game: bool,
    pub is_open: bool,
    /// Whether it has game notation or one of the essay's names.
    pub is_ours: bool,
    /// Whether it has a capital letter, such as the G that usually stands for a game.
    pub has_capital: bool,
    /// Whether words or a sign such as ⇒ stand between its relations, and so may say how they are meant.
    pub has_words: bool,
    /// Whether it has a family that the text defined, whose letter may have another meaning here.
    pub has_family: bool,
}

/// Two closed sides and the relation between them.
#[derive(Clone, Debug)]
pub struct Pair {
    pub span: Span,
    /// The claim, or why it cannot be read.
    pub claim: Result<Expr, ParseError>,
    /// Whether it may be ordinary mathematics, such as a large power, which need not have an answer here.
    pub is_ordinary: bool,
}

impl Formula {
    /// The formula as one claim, if all of it was read.
    pub fn claim(&self) -> Option<Expr> {
        let mut pairs = self.pairs.iter().map(|pair| pair.claim.clone().ok()).collect::<Option<Vec<_>>>()?;
        let span = pairs.first().filter(|_| self.is_whole)?.span.start..pairs.last()?.span.end;
        Some(if pairs.len() == 1 { pairs.remove(0) } else { Expr { node: Node::Logic(true, pairs), span } })
    }
}

/// Reads `tokens`, which have been tidied and are those of `text[span]`.
pub(crate) fn read(names: &dyn Names, text: &str, span: &Span, tokens: &[Token], mode: Mode) -> Formula {
    let tokens = &cases::as_conditionals(text, tokens);
    let has_call = tokens.windows(2).any(|pair| is_call(pair, names));
    let reader = Reader { names, text, is_game: is_game(tokens), has_call, mode };
    let mut formula = Formula {
        is_whole: true,
        is_game: reader.is_game,
        is_open: reader.is_open(tokens),
        is_ours: is_ours(names, tokens),
        has_capital: reader.free(tokens).iter().any(|name| name.starts_with(char::is_uppercase)),
        has_family: tokens
            .iter()
            .any(|token| matches!(&token.kind, Kind::Name(name) if name.ends_with(FAMILY))),
        has_words: tokens
            .iter()
            .any(|token| marks::connective(text, token).is_some_and(|words| words != ",")),
        ..Formula::default()
    };
    reader.relations(tokens, 0, &mut formula);
    let is_read = formula.pairs.iter().any(|pair| pair.claim.is_err());
    if mode == Mode::Tex
        && formula.has_relation
        && !formula.is_open
        && !is_read
        && has_lost_braces(&text[span.clone()])
    {
        let fault = ParseError::new(span.clone(), "TeX does not show bare braces, so this is not a game");
        let claim = Err(fault.hint("write `\\{0 \\mid \\ast\\}`, with one backslash before each brace"));
        formula.pairs.push(Pair { span: span.clone(), claim, is_ordinary: false });
    }
    formula
}

/// Whether the formula at `span` has "mod 3" or the like just after it, or earlier in its sentence. A relation between
/// numbers is then a congruence.
pub fn has_modulus(text: &str, span: &Span) -> bool {
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(200))..span.start];
    let sentence = before.rsplit(['.', ';']).next().unwrap_or_default().to_lowercase();
    sentence.split_whitespace().any(|word| is_in(word, "mod modulo")) || opens_with_modulus(&text[span.end..])
}

/// Whether `text` opens with "(mod 3)" or the like, in words or in TeX.
fn opens_with_modulus(text: &str) -> bool {
    let text = text[..text.floor_char_boundary(60)].split(['.', ';']).next().unwrap_or_default();
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    let first =
        words.find(|word| !word.is_empty() && !is_in(word, "text mathrm operatorname left quad qquad"));
    first.is_some_and(|word| is_in(word, "mod modulo pmod bmod"))
}

fn is_call(pair: &[Token], names: &dyn Names) -> bool {
    matches!(pair, [Token { kind: Kind::Name(name), .. }, Token { kind: Kind::Open(Bracket::Round), .. }, ..]
        if names.is_builtin(name) || names.is_bound(name))
}

struct Reader<'a> {
    names: &'a dyn Names,
    text: &'a str,
    is_game: bool,
    has_call: bool,
    mode: Mode,
}

impl Reader<'_> {
    /// Adds the relations of `tokens`, which stand inside `depth` pairs of brackets.
    fn relations(&self, tokens: &[Token], depth: usize, formula: &mut Formula) {
        let statements = statements(self.names, self.text, tokens);
        let chains: Vec<Chain> = statements.iter().map(|(statement, _)| chain(statement)).collect();
        for (index, (sides, relations)) in chains.iter().enumerate() {
            formula.has_relation |= !relations.is_empty();
            if let Some(fault) = self.unread_relation(sides) {
                formula.has_relation = true;
                formula.pairs.push(Pair { span: fault.span.clone(), claim: Err(fault), is_ordinary: false });
                continue;
            }
            // With a modulus after it, a relation between numbers is a congruence.
            if statements.get(index + 1).is_some_and(|(next, _)| self.is_modulus(next))
                && !is_ours(self.names, &statements[index].0)
            {
                formula.is_whole = false;
                continue;
            }
            if relations.is_empty() && depth < 8 {
                self.wrapped(sides[0], depth, formula);
            }
            // In `∗, ↑ > 0` the relation may be meant for both, and in `0,5 < 1` the comma is a point.
            let is_bare = |other: usize| chains[other].1.is_empty() && !self.is_open(&statements[other].0);
            let mut is_listed = [
                index > 0 && statements[index].1 && is_bare(index - 1),
                statements.get(index + 1).is_some_and(|s| s.1) && is_bare(index + 1),
            ];
            // A list of names alone, as in `m, n ≥ 1`, shares its relation.
            let list = (0..index).rev().take_while(|&other| statements[other + 1].1 && is_bare(other));
            if let ([last, bound], [relation]) = (&sides[..], &relations[..])
                && let Some(end) = bound.last().filter(|_| !is_listed[1] && !self.is_open(bound))
                && let list = Vec::from_iter(list.map(|other| chains[other].0[0]))
                && list.iter().chain([last]).all(|side| self.is_name(side))
            {
                is_listed[0] = false;
                for name in list.into_iter().rev() {
                    let span = name[0].span.start..end.span.end;
                    let claim = self.pair([name, bound], *relation, &span, false);
                    formula.pairs.extend(claim.map(|claim| Pair { span, claim, is_ordinary: false }));
                }
            }
            for (at, &relation) in relations.iter().enumerate() {
                let pair = [sides[at], sides[at + 1]];
                let in_list = is_listed[0] && at == 0 || is_listed[1] && at + 1 == relations.len();
                let span = pair[0].first().zip(pair[1].last()).map(|(a, b)| a.span.start..b.span.end);
                let Some((claim, span)) =
                    span.and_then(|span| Some((self.pair(pair, relation, &span, in_list)?, span)))
                else {
                    formula.is_whole = false;
                    continue;
                };
                let is_algebra = |token: &Token| {
                    matches!(token.kind, Kind::Superscript | Kind::NimPlus | Kind::Command(_) | Kind::Colon)
                };
                let is_ordinary =
                    !formula.is_ours && (depth > 0 || pair.into_iter().flatten().any(is_algebra));
                formula.pairs.push(Pair { span, claim, is_ordinary });
            }
        }
    }

    /// Adds the relations that stand in brackets, or in a command's argument, in a statement with none of its own.
    fn wrapped(&self, statement: &[Token], depth: usize, formula: &mut Formula) {
        let mut at = 0;
        while at < statement.len() {
            let length = group_length(&statement[at..]).unwrap_or(1);
            let inner = statement.get(at + 1..at + length - 1).unwrap_or_default();
            let before = statement[..at].last().map(|token| &token.kind);
            // A line through a relation denies it, and a set's or a function's condition asserts nothing.
            let asserts = match before {
                _ if matches!(statement[at].kind, Kind::Open(Bracket::Brace | Bracket::Angle)) => false,
                Some(Kind::Command(name)) => !name.ends_with("cancel") && !is_in(name, "sout neg lnot"),
                Some(Kind::Name(_) | Kind::Words(_) | Kind::Subscript) => false,
                _ => true,
            };
            if asserts
                && !inner.is_empty()
                && !self.is_open(statement)
                && (formula.is_ours
                    || depth + at == 0
                    || before.is_some_and(|kind| matches!(kind, Kind::Command(_))))
            {
                self.relations(inner, depth + 1, formula);
            }
            at += length;
        }
    }

    /// The free variables in `tokens`.
    fn free<'t>(&self, tokens: &'t [Token]) -> Vec<&'t str> {
        let free = |index: usize| match &tokens[index].kind {
            Kind::Name(name) if self.names.is_bound(name) => {
                // With a script or a prime, it is another name.
                let is_mark = |next: &&Token| {
                    matches!(
                        next.kind,
                        Kind::Unknown(_)
                            | Kind::PastLimit(_)
                            | Kind::Command(_)
                            | Kind::Subscript
                            | Kind::Superscript
                    )
                };
                let is_power = |next: &&Token| {
                    next.kind == Kind::Superscript && counts::is_small(self.names.variables(), name)
                };
                tokens.get(index + 1).filter(is_mark).filter(|next| !is_power(next)).map(|_| name.as_str())
            }
            Kind::Name(name) if name == "far_star" || is_call(&tokens[index..], self.names) => None,
            Kind::Name(name)
                if self.has_call
                    && CONSTANTS
                        .iter()
                        .chain(&KEYWORDS)
                        .chain(&["then", "else"])
                        .any(|word| word == name) =>
            {
                None
            }
            Kind::Name(name) | Kind::Words(name) => Some(name.as_str()),
            _ => None,
        };
        (0..tokens.len()).filter_map(free).collect()
    }

    /// Whether `tokens` are "(mod 3)", however they are typed.
    fn is_modulus(&self, tokens: &[Token]) -> bool {
        tokens.first().is_some_and(|first| opens_with_modulus(&self.text[first.span.start..]))
            && !tokens.iter().any(|token| matches!(token.kind, Kind::Relation(_)))
    }

    fn is_name(&self, tokens: &[Token]) -> bool {
        matches!(tokens, [Token { kind: Kind::Name(name), .. }] if self.names.is_bound(name))
    }

    fn is_open(&self, tokens: &[Token]) -> bool {
        !self.free(tokens).is_empty()
    }

    /// A closed relation between games, such as `↑ ≈ 0`, whose sign the gate has no meaning for.
    fn unread_relation(&self, sides: &[&[Token]]) -> Option<ParseError> {
        let closed =
            sides.iter().filter(|side| side.len() > 2 && is_ours(self.names, side) && !self.is_open(side));
        let mut inner = closed.flat_map(|side| &side[1..side.len() - 1]);
        let is_unread = |source: &str| source.starts_with("\\not") || is_in(source, UNREAD);
        let sign = inner.find(|token| {
            matches!(token.kind, Kind::Unknown(_) | Kind::PastLimit(_) | Kind::Command(_))
                && is_unread(&self.text[token.span.clone()])
        })?;
        let message = format!("the gate cannot check `{}`", &self.text[sign.span.clone()]);
        let hint = "use =, ≠, <, ≤ or ‖, or cite it: `[$…$](?cited \"source\")`";
        Some(ParseError::new(sign.span.clone(), message).hint(hint))
    }

    /// The claim that a pair makes, or `None` if it is open or is ordinary mathematics that is not ours to read.
    fn pair(
        &self,
        sides: [&[Token]; 2],
        relation: Relation,
        span: &Span,
        in_list: bool,
    ) -> Option<Result<Expr, ParseError>> {
        let all = || sides.into_iter().flatten();
        let is_ours = sides.into_iter().any(|side| is_ours(self.names, side)) || self.mode == Mode::Plain;
        let refusal = |message: &str, hint: &str| {
            is_ours.then(|| Err(ParseError::new(span.clone(), message).hint(hint)))
        };
        match sides.map(|side| self.free(side)).concat()[..] {
            [] => {}
            ref free
                if free.iter().all(|name| name.chars().all(|c| c == 'v'))
                    && sides.into_iter().any(is_game) =>
            {
                return refusal(
                    "in TeX, `v` is a letter and not a value",
                    "write `\\downarrow`, or another letter for a variable",
                );
            }
            ref free if free.len() == all().filter(|token| matches!(token.kind, Kind::Words(_))).count() => {
                let hint = match boards::is_board(free[0]) {
                    true => boards::NEEDS_RULESET,
                    false => {
                        "a function is one of the language's, such as `\\operatorname{temperature}`; a false relation takes `(?false)`"
                    }
                };
                return refusal(&format!("the gate cannot read `{}` in this relation", free[0]), hint)
                    .filter(|_| self.mode == Mode::Tex);
            }
            [name] if name.len() > 2 && !self.names.is_bound(name) => {
                let meant = self.names.nearest(name)?;
                return refusal(&format!("nothing is named `{name}`"), &format!("did you mean `{meant}`?"));
            }
            _ => return None,
        }
        if in_list {
            return refusal(
                "this relation may or may not be meant for the whole list",
                "write each relation out in full",
            );
        }
        // With no other game notation, `1:2` is a ratio and `\{0, 1\}` a set.
        let is_ordinary = |token: &Token| matches!(token.kind, Kind::Colon | Kind::Open(Bracket::Brace));
        if relation == Relation::Identical && !is_ours || !self.is_game && !is_ours && all().any(is_ordinary)
        {
            return None;
        }
        let lost_braces = self.mode == Mode::Tex
            && all().any(|t| matches!(t.kind, Kind::Bars(_)))
            && !all().any(|t| nesting(t) != 0);
        match sides.into_iter().map(parse_tokens).collect::<Result<Vec<_>, _>>() {
            Ok(sides) => Some(Ok(Expr { node: Node::Chain(sides, vec![relation]), span: span.clone() })),
            Err(_) if lost_braces => {
                refusal("TeX does not show bare braces, so this is not a game", "write `\\{0 \\mid \\ast\\}`")
            }
            Err(error) => is_ours.then_some(Err(error)),
        }
    }
}
