//! Boards that are spelt in a line of text, as `xxo` and `(\texttt{xo})^n` are.

use super::marks::group_length;
use upstar_calculator::{expression::with_counts, names::Names};
use upstar_solver::syntax::{Bracket, Kind, Token};

/// What to do about a board in a relation, when nothing says what game it is of.
pub const NEEDS_RULESET: &str = "say which game it is of, as in `ruleset: clobber` in the front matter";

/// Whether `code` has only the letters of some kind of board, and counts that repeat them.
pub(crate) fn is_board(code: &str) -> bool {
    let is_count =
        |count: &str| !count.chars().all(char::is_alphabetic) || count.len() == 1 && !"xo".contains(count);
    let code = with_counts(code, |count| is_count(count).then(String::new));
    let plain = code
        .replace(|c: char| "()^".contains(c) || code.contains('^') && (c.is_ascii_digit() || c == ' '), "");
    !plain.is_empty()
        && ["xo.|", "TF.", "BRG", ".#|"].iter().any(|letters| plain.chars().all(|c| letters.contains(c)))
}

/// `board` with a sign between the number and the letter of a count such as `2n`.
pub(crate) fn with_products(board: &str) -> String {
    with_counts(board, |count| {
        let at = count
            .find(char::is_alphabetic)
            .filter(|&at| count[..at].ends_with(|c: char| c.is_ascii_digit()))?;
        Some(format!("({}·{})", &count[..at], &count[at..]))
    })
}

/// The board in typewriter type that opens `tokens`, and how many of them it takes.
pub(super) fn leading(names: &dyn Names, text: &str, tokens: &[Token]) -> Option<(String, usize)> {
    let source = |token: &Token| &text[token.span.clone()];
    let (mut board, mut at) = (String::new(), 0);
    while let Some(token) = tokens.get(at) {
        let length = match &token.kind {
            Kind::Words(words)
                if source(token).contains("tt")
                    && is_board(words)
                    && (words.len() == 1 || !names.is_bound(words)) =>
            {
                let is_repeated =
                    words.len() > 1 && tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Superscript);
                // A count after several letters may be meant of the last or of all.
                board += Some(words).filter(|_| !is_repeated)?;
                1
            }
            Kind::Open(Bracket::Round)
                if let [
                    _,
                    Token { kind: Kind::Words(_), .. },
                    Token { kind: Kind::Close(_), .. },
                    Token { kind: Kind::Superscript, .. },
                    ..,
                ] = &tokens[at..]
                    && let Some((inner, _)) = leading(names, text, &tokens[at + 1..at + 2]) =>
            {
                board += &format!("({inner})");
                3
            }
            Kind::Superscript if at > 0 => {
                let length = group_length(&tokens[at + 1..])?;
                board += &format!("^({})", String::from_iter(tokens[at + 2..at + length].iter().map(source)));
                length + 1
            }
            _ => break,
        };
        at += length;
    }
    (at > 0 && !board.contains('"')).then(|| (with_products(&board), at))
}
