//! A formula's tokens, put as the expression language has them.

use super::{
    boards,
    counts::is_small,
    marks::{FAMILY, group_length, is_ours, nesting},
};
use crate::Span;
use upstar_calculator::names::Names;
use upstar_solver::syntax::{Bracket, Kind, Mode, Relation, Token, lex};

/// The tokens of `ascii`, all placed at `span`.
pub(crate) fn spelled(ascii: &str, span: &Span) -> Vec<Token> {
    lex(ascii, Mode::Plain).into_iter().map(|token| Token { kind: token.kind, span: span.clone() }).collect()
}

/// The tokens of `text[span]`, placed in `text`.
pub fn tokens(text: &str, span: &Span, mode: Mode) -> Vec<Token> {
    let placed = |Token { kind, span: at }| Token { kind, span: span.start + at.start..span.start + at.end };
    lex(&text[span.clone()], mode).into_iter().map(placed).collect()
}

/// The name that a letter and its subscript make, as `G_1`, and how many tokens they take.
pub(crate) fn subscripted(text: &str, tokens: &[Token]) -> Option<(String, usize)> {
    let [name, low, _, index, close, ..] = tokens else { return None };
    match (&name.kind, &low.kind, &index.kind, &close.kind) {
        (Kind::Name(name), Kind::Subscript, Kind::Integer(_) | Kind::Name(_), Kind::Close(_)) => {
            Some((format!("{name}_{}", &text[index.span.clone()]), 5))
        }
        _ => None,
    }
}

/// `tokens` with names set as text made names, thousands joined, and `2x3` a product.
pub(crate) fn tidied(names: &dyn Names, text: &str, tokens: &[Token]) -> Vec<Token> {
    let (mut tidy, mut depth, mut index): (Vec<Token>, i32, _) = (Vec::new(), 0, 0);
    let is_bare = !tokens.iter().any(|token| matches!(token.kind, Kind::Bars(_)));
    let is_letter = |name: &str| name.len() == 1 && names.is_bound(name) && !names.is_family(name);
    while let Some(Token { kind, span }) = tokens.get(index).cloned() {
        if let Some((ruleset, (board, length))) =
            names.ruleset().zip(boards::leading(names, text, &tokens[index..]))
        {
            index += length;
            tidy.extend(spelled(
                &format!("{ruleset}(\"{board}\")"),
                &(span.start..tokens[index - 1].span.end),
            ));
            continue;
        }
        if let Some((name, length)) =
            subscripted(text, &tokens[index..]).filter(|found| names.is_bound(&found.0))
        {
            index += length;
            tidy.push(Token { kind: Kind::Name(name), span: span.start..tokens[index - 1].span.end });
            continue;
        }
        index += 1;
        let next = tokens.get(index);
        // The tall brace beside a system of relations is never closed.
        if kind == Kind::Open(Bracket::Brace)
            && next
                .is_some_and(|next| next.kind == Kind::Gap && text[next.span.clone()].starts_with("\\begin"))
        {
            continue;
        }
        depth += nesting(&tokens[index - 1]);
        let opens = |bracket| next.is_some_and(|next| next.kind == Kind::Open(bracket));
        let has_index = opens(Bracket::Round) || next.is_some_and(|next| next.kind == Kind::Subscript);
        match (kind, &mut tidy[..]) {
            (Kind::Name(name), _) if has_index && names.is_family(&format!("{name}{FAMILY}")) => {
                tidy.push(Token { kind: Kind::Name(format!("{name}{FAMILY}")), span })
            }
            (Kind::Words(name) | Kind::Command(name), _)
                if crate::is_in(&name, "mex max min") && opens(Bracket::Brace) && !names.is_bound(&name) =>
            {
                let Some(length) = group_length(&tokens[index..]) else { continue };
                tidy.extend(spelled(&format!("{name}(["), &span));
                tidy.extend_from_slice(&tokens[index + 1..index + length - 1]);
                index += length;
                tidy.extend(spelled("])", &tokens[index - 1].span));
            }
            (Kind::Command(name), _)
                if crate::is_in(&name, "max min")
                    && opens(Bracket::Round)
                    && !names.variables().is_empty() =>
            {
                tidy.push(Token { kind: Kind::Name(name), span })
            }
            // Only after one letter is it plain what `\bmod` divides, and `m = n \bmod 2` may be a congruence.
            (Kind::Command(name), [before @ .., Token { kind: Kind::Name(letter), .. }])
                if name == "bmod"
                    && is_small(names.variables(), letter)
                    && before.last().is_none_or(|last| {
                        matches!(last.kind, Kind::Relation(Relation::Equal) | Kind::Open(_))
                    })
                    && !matches!(before, [.., Token { kind: Kind::Name(_), .. }, _])
                    && next.is_some()
                    && tokens.get(index + 1).is_none_or(|after| after.kind != Kind::Superscript) =>
            {
                let (letter, length) = (letter.clone(), group_length(&tokens[index..]).unwrap_or(1));
                let start = tidy.pop().map_or(span.start, |letter| letter.span.start);
                tidy.extend(spelled(&format!("mod({letter},"), &(start..span.end)));
                tidy.extend_from_slice(&tokens[index..index + length]);
                index += length;
                tidy.extend(spelled(")", &tokens[index - 1].span));
            }
            // Two small letters side by side are a product.
            (Kind::Name(name), _)
                if name.len() == 2
                    && !names.is_bound(&name)
                    && name.chars().all(|letter| is_small(names.variables(), &letter.to_string())) =>
            {
                tidy.extend(spelled(&format!("({}·{})", &name[..1], &name[1..]), &span))
            }
            (Kind::Words(name), _)
                if names.is_bound(&name)
                    || opens(Bracket::Round) && names.is_builtin(&name)
                    || name.len() == 1 =>
            {
                tidy.push(Token { kind: Kind::Name(name), span });
            }
            (
                Kind::Integer(low),
                [.., Token { kind: Kind::Integer(high), span: whole }, Token { kind: Kind::Comma, .. }],
            ) if depth == 0
                && is_bare
                && span.len() == 3
                && whole.end + 1 == span.start
                && *high < 1 << 62 =>
            {
                (*high, whole.end) = (*high * 1000 + low, span.end);
                tidy.pop();
            }
            (Kind::Name(name), [Token { kind: Kind::Integer(_), .. }])
                if name.starts_with('x') && text[span.start + 1..span.end].parse::<u32>().is_ok() =>
            {
                tidy.extend(spelled(&name.replace('x', "×"), &span));
            }
            (Kind::Name(name), [before @ .., Token { kind: Kind::Integer(_), .. }])
                if (names.is_letter(&name) || is_letter(&name)) && is_operand_due(before) =>
            {
                tidy.extend(spelled(&format!("·{name}"), &span));
            }
            // `\ast n` and `\ast(m \oplus n)` are nimbers.
            (Kind::Star(1), before) if is_operand_due(before) && opens(Bracket::Round) => {
                tidy.extend(spelled("nimber", &span))
            }
            (Kind::Star(1), before)
                if is_operand_due(before)
                    && let Some(Token { kind: Kind::Name(name), span: own }) = next
                    && is_letter(name)
                    && name.starts_with(char::is_lowercase) =>
            {
                tidy.extend(spelled(&format!("nimber({name})"), &(span.start..own.end)));
                index += 1;
            }
            (Kind::Command(name), _) if ["lfloor", "lceil"].contains(&name.as_str()) => {
                tidy.extend(spelled(&format!("{}(", &name[1..]), &span))
            }
            (Kind::Command(name), _) if ["rfloor", "rceil"].contains(&name.as_str()) => {
                tidy.extend(spelled(")", &span))
            }
            // The index of a family is its argument, and is in brackets already.
            (Kind::Subscript, [.., Token { kind: Kind::Name(name), .. }]) if names.is_family(name) => {}
            // `\mathord{+}_2` is tiny-two.
            (Kind::Subscript, [.., sign @ Token { kind: Kind::Plus | Kind::Minus, .. }]) => {
                sign.kind = Kind::Tiny(sign.kind == Kind::Plus);
            }
            // An empty side of a game.
            (Kind::Command(name), [.., Token { kind: Kind::Open(_) | Kind::Bars(_), .. }])
                if !is_bare && ["emptyset", "varnothing"].contains(&name.as_str()) => {}
            (kind, _) => tidy.push(Token { kind, span }),
        }
    }
    let has = |source: &str| tidy.iter().any(|token| &text[token.span.clone()] == source);
    if is_ours(names, &tidy) || has("o") && has("\\mathcal") { translated(names, text, &tidy) } else { tidy }
}

/// Whether a new term can start after `tokens`.
fn is_operand_due(tokens: &[Token]) -> bool {
    use Kind::*;
    tokens.last().is_none_or(|last| {
        matches!(
            last.kind,
            Relation(_) | Plus | Minus | Times | NimPlus | Open(_) | Bars(_) | Comma | Align | Row | Gap
        )
    })
}

/// The letter of the outcome class that opens `tokens`, in script or plain, and how many tokens it takes.
pub(crate) fn class(tokens: &[Token], is_plain_enough: bool) -> Option<(usize, usize)> {
    let letter = |token: &Token| {
        let Kind::Name(name) = &token.kind else { return None };
        ["Lℒ𝓛", "Rℛ𝓡", "P𝒫𝓟", "N𝒩𝓝"]
            .iter()
            .position(|forms| name.chars().count() == 1 && forms.contains(name.as_str()))
    };
    match tokens {
        [Token { kind: Kind::Command(style), .. }, rest @ ..]
            if ["mathcal", "mathscr", "cal"].contains(&style.as_str()) =>
        {
            match rest {
                [open, name, close, ..] if nesting(open) > 0 && nesting(close) < 0 => {
                    Some((letter(name)?, 4))
                }
                _ => Some((letter(rest.first()?)?, 2)),
            }
        }
        [name, ..] if is_plain_enough || name.span.len() > 1 => Some((letter(name)?, 1)),
        _ => None,
    }
}

/// `tokens` with the literature's `o(G)`, `aw(G)` and `G ∈ 𝓛` put as the language has them.
fn translated(names: &dyn Names, text: &str, mut tokens: &[Token]) -> Vec<Token> {
    let (mut out, mut has_outcome) = (Vec::new(), false);
    while let [first, rest @ ..] = tokens {
        let is_call = rest.first().is_some_and(|next| &text[next.span.clone()] == "(");
        let function = match &first.kind {
            Kind::Name(name) | Kind::Words(name) if is_call && !names.is_bound(name) => name,
            _ => "",
        };
        let member = match &first.kind {
            Kind::Command(sign) if sign == "in" => class(rest, true).zip(Some(["> 0", "< 0", "= 0", "‖ 0"])),
            Kind::Command(sign) if sign == "notin" => {
                class(rest, true).zip(Some(["≯ 0", "≮ 0", "≠ 0", "∦ 0"]))
            }
            _ => None,
        };
        // Where letters stand for numbers too, `g(n)` may be any function.
        let is_of_game = matches!(rest.get(1), Some(Token { kind: Kind::Name(name), .. }) if name.starts_with(char::is_uppercase));
        let is_short = names.has_short_measures() && (is_of_game || names.variables().is_empty());
        let (ascii, length) = match (function, class(tokens, false), member) {
            ("t" | "temp", ..) if is_short => ("temperature", 1),
            ("m", ..) if is_short => ("mean", 1),
            ("b", ..) if is_short => ("birthday", 1),
            ("g", ..) if is_short => ("nim_value", 1),
            ("aw", ..) => ("atomic_weight", 1),
            ("o", ..) => ("outcome", 1),
            ("LS", ..) => ("left_stop", 1),
            ("RS", ..) => ("right_stop", 1),
            ("L", ..) if is_short && is_of_game => ("left_stop", 1),
            ("R", ..) if is_short && is_of_game => ("right_stop", 1),
            (_, Some((class, length)), _) if has_outcome => (["L", "R", "P", "N"][class], length),
            (.., Some(((class, length), signs))) => (signs[class], length + 1),
            _ => {
                out.push(first.clone());
                tokens = rest;
                continue;
            }
        };
        has_outcome |= function == "o";
        out.extend(spelled(ascii, &(first.span.start..tokens[length - 1].span.end)));
        tokens = &tokens[length..];
    }
    out
}
