//! What kind of notation a run of tokens has.

use upstar_calculator::names::Names;
use upstar_solver::syntax::{Bracket, Kind, Token};

/// A family that the text defines is named by its letter and this, so that the letter alone stays free.
pub const FAMILY: char = '…';

pub(crate) fn is_punctuation(text: &str, token: &Token) -> bool {
    match token.kind {
        Kind::Comma | Kind::Colon | Kind::Gap | Kind::Row => true,
        _ => [".", ";", "?"].contains(&&text[token.span.clone()]),
    }
}

/// The words that `token` stands for, if it is words or comes between two statements. A wide space is a comma.
pub(crate) fn connective<'t>(text: &'t str, token: &'t Token) -> Option<&'t str> {
    let source = text.get(token.span.clone()).unwrap_or_default();
    match &token.kind {
        Kind::Words(words) => Some(words),
        Kind::Gap if source.starts_with("\\begin") || source.starts_with("\\end") => None,
        Kind::Gap if source.contains("quad") => Some(","),
        Kind::Gap if source.ends_with("ightarrow") => Some("implies"),
        Kind::Gap if source == "\\land" || source == "\\wedge" => Some("and"),
        Kind::Gap => Some(source.trim_matches(['\\', '$', '}'])),
        _ => None,
    }
}

/// How a token changes the depth of brackets.
pub(crate) fn nesting(token: &Token) -> i32 {
    i32::from(matches!(token.kind, Kind::Open(_))) - i32::from(matches!(token.kind, Kind::Close(_)))
}

/// How many tokens the brackets that open `tokens` take, both included.
pub(crate) fn group_length(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let close = tokens.iter().position(|token| {
        depth += nesting(token);
        depth <= 0
    });
    close.filter(|&close| close > 0).map(|close| close + 1)
}

/// Whether `tokens` have notation that only games use.
pub(crate) fn is_game(tokens: &[Token]) -> bool {
    let kind = |index: usize| tokens.get(index).map(|token| &token.kind);
    let is_bracketed = tokens.iter().any(|t| matches!(t.kind, Kind::Open(Bracket::Brace | Bracket::Angle)));
    let is_script = |index: usize| matches!(kind(index), Some(Kind::Superscript | Kind::Subscript));
    (0..tokens.len()).any(|index| match (kind(index.wrapping_sub(1)), &tokens[index].kind, kind(index + 1)) {
        (Some(Kind::Unknown(_) | Kind::PastLimit(_) | Kind::Command(_)), Kind::Star(_), _)
        | (Some(Kind::Integer(_)), Kind::Star(_), Some(Kind::Integer(_))) => false,
        (_, Kind::Star(_), _) => !is_script(index.wrapping_sub(2)),
        (_, Kind::Ups(..) | Kind::Tiny(_), _) => true,
        (_, Kind::Bars(_), _) => is_bracketed,
        _ => false,
    })
}

/// Whether `tokens` have game notation, or one of the essay's names.
pub(crate) fn is_ours(names: &dyn Names, tokens: &[Token]) -> bool {
    is_game(tokens)
        || tokens.iter().any(|token| matches!(&token.kind, Kind::Name(name) if names.is_bound(name) || names.ruleset() == Some(name)))
}

/// Whether `tex` has a bar in braces that TeX will not show, as `{0|1}` has.
pub(crate) fn has_lost_braces(tex: &str) -> bool {
    // For each open group, whether it is no command's argument; `None` for braces that are shown.
    let (mut groups, mut at) = (Vec::new(), 0);
    while let Some(c) = tex[at..].chars().next() {
        let (before, rest) = (tex[..at].trim_end(), &tex[at..]);
        let is_bar = c == '|' || ["\\mid", "\\vert"].iter().any(|bar| rest.starts_with(bar));
        at += c.len_utf8();
        match c {
            _ if is_bar && groups.last() == Some(&Some(true)) && !before.ends_with('{') => return true,
            '\\' if rest.starts_with("\\{") => groups.push(None),
            '\\' if rest.starts_with("\\}") => _ = groups.pop(),
            '{' => {
                let command = before.trim_end_matches(|c: char| c.is_ascii_alphabetic());
                let is_argument = command.len() < before.len() && command.ends_with('\\');
                groups.push(Some(!is_argument && !before.ends_with(['}', '^', '_'])));
            }
            '}' => _ = groups.pop(),
            _ => {}
        }
        if c == '\\' && rest[1..].starts_with(['{', '}', '\\', '|']) {
            at += 1;
        }
    }
    false
}
