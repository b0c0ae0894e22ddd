//! Hides from the Markdown parser what it would misread: formulas, claim targets, and the bars
//! and stars of games. Each byte is replaced by one byte, so every offset stays true.

mod comments;
mod formulas;
mod masked;
mod scanner;

pub(super) use masked::{Masked, SPELLING, unmasked, without_quote_marks};

use super::{
    layout::Layout,
    spelling::{self, Spelling},
};
use crate::excerpt::Span;
use masked::TIE;
use scanner::{REACH, Scanner};
use std::collections::{BTreeMap, HashMap};

pub(super) fn mask(text: &str, span: Span, layout: &Layout) -> Masked {
    let body = &text[span.clone()];
    let masked = Masked {
        text: String::new(),
        start: span.start,
        formulas: HashMap::new(),
        claims: HashMap::new(),
        spellings: BTreeMap::new(),
        faults: Vec::new(),
    };
    let mut scanner = Scanner {
        text,
        body,
        bytes: body.as_bytes().to_vec(),
        masked,
        layout,
        effort: 50 * body.len() + 100 * REACH,
    };
    let mut at = 0;
    while at < body.len() {
        at = layout
            .code_from(at)
            .filter(|code| code.start == at)
            .map_or_else(|| scanner.step(at), |code| code.end);
    }
    Masked { text: String::from_utf8_lossy(&scanner.bytes).into_owned(), ..scanner.masked }
}

impl Scanner<'_> {
    /// Masks whatever starts at `at`, and returns where it ends.
    fn step(&mut self, at: usize) -> usize {
        if let Some(end) = self.spelling(at) {
            return end;
        }
        let rest = &self.body[at..];
        let next = at + rest.chars().next().map_or(1, char::len_utf8);
        let end = match rest.as_bytes() {
            [b'\\', b'(', ..] => self.bracketed_formula(at, "\\)", b"$x"),
            [b'\\', b'[', ..] => self.bracketed_formula(at, "\\]", b"$$"),
            _ if rest.starts_with("\\begin{") => self.environment(at),
            [b'\\', c, ..] if c.is_ascii_punctuation() => Some(at + 2),
            [b'`', ..] => Some(self.code(at)),
            [b'~', b'[' | b'@' | b'\\' | b'$' | b'0'..=b'9' | b'A'..=b'Z', ..] => {
                let is_pair = rest[1..].trim_start_matches(char::is_alphanumeric).starts_with('~');
                if !is_pair && self.body[..at].ends_with(|c: char| c.is_alphabetic() || ".,".contains(c)) {
                    self.bytes[at] = TIE;
                }
                None
            }
            [b'$', b'$', ..] => Some(self.display(at)),
            [b'$', b'`', ..] => self
                .seek(at + 2, false, |rest| rest.starts_with("`$"))
                .map(|end| self.formula(at + 2..end, b"$x")),
            [b'$', ..] => self.inline(at),
            [b']', b'(', ..] if rest[2..].trim_start().trim_start_matches('<').starts_with('?') => {
                self.claim(at)
            }
            [b']', b'(', ..] => self
                .seek(at, false, |r| r.starts_with([')', ' ', '\n']))
                .map(|end| self.title(end, |after| after.starts_with(')')).unwrap_or(end)),
            [b'<', b'!', b'-', b'-', ..] => self.html_comment(at),
            [b'%', b'%', ..] => Some(self.percent_comment(at)),
            // `[@key]: words` defines no link.
            [b']', b':', ..]
                if self.masked.spellings.range(..self.masked.start + at).next_back().is_some_and(
                    |(&start, (spelling, _))| {
                        *spelling == Spelling::Reference
                            && !self.text[start..self.masked.start + at].contains(['[', ']', '\n'])
                    },
                ) =>
            {
                self.hide(at + 1..at + 2, ":");
                None
            }
            [b']', b':', b' ', ..] if self.is_link_definition(at) => self
                .seek(at + 3, false, |r| r.starts_with([' ', '\n']))
                .and_then(|end| self.title(end, |after| after.is_empty() || after.starts_with('\n'))),
            [b'{' | b'<', ..] => self.game(at),
            _ if rest.starts_with('⟨') => self.game(at),
            // The star of ↑* opens no emphasis, though it may close some.
            [b'*', ..] if self.body[..at].ends_with(['↑', '↓', '⇑', '⇓', '^']) => {
                self.hide(at..next, if may_be_in_emphasis(&self.body[..at]) { "" } else { "*" });
                None
            }
            [b'*', after @ ..] => {
                // A star that stands as a value, before punctuation or as in "worth *2", opens no emphasis.
                let before = &self.body[..at];
                let is_due = ["worth", " is", "value", "=", "+", ">", "<"]
                    .iter()
                    .any(|word| before.trim_end().ends_with(word));
                let is_value = matches!(after, [b',' | b'.' | b';' | b')', ..])
                    || matches!(after, [b'0'..=b'9', b' ', b'+' | b'-' | b'=', ..])
                    || is_due && matches!(after, [b'0'..=b'9', b' ' | b',' | b'.' | b'\n', ..]);
                let is_emphasis = self
                    .seek(next, false, |r| r.starts_with('*'))
                    .is_some_and(|end| self.body[..end].ends_with(char::is_alphabetic));
                self.hide(at..next, if is_value && before.ends_with(' ') && !is_emphasis { "*" } else { "" });
                None
            }
            _ => None,
        };
        end.unwrap_or(next).max(next)
    }

    /// Makes a rule of a `:::` line, and one word of any other spelling.
    fn spelling(&mut self, at: usize) -> Option<usize> {
        let (spelling, length) = spelling::at(self.body, at)?;
        self.bytes[at..at + length].fill(if spelling == Spelling::Block { b'_' } else { SPELLING });
        self.masked.spellings.insert(self.masked.start + at, (spelling, self.placed(at..at + length)));
        Some(at + length)
    }

    /// Whether the `]` at `at` closes a bracket that opens its line, and is not a footnote's.
    fn is_link_definition(&self, at: usize) -> bool {
        let line = spelling::last_line(&self.body[..at], 1_000);
        line.starts_with('[') && !line.starts_with("[^")
    }

    /// Where the link's title that follows `at` ends. It is plain text, so nothing in it is masked.
    fn title(&mut self, at: usize, may_follow: fn(&str) -> bool) -> Option<usize> {
        let rest = self.body[at..].trim_start_matches(' ');
        let quote = rest.chars().next().filter(|c| "\"'".contains(*c))?;
        self.seek(self.body.len() - rest.len() + 1, false, |rest| {
            rest.strip_prefix(quote).is_some_and(|after| may_follow(after.trim_start_matches(' ')))
        })
    }

    fn code(&mut self, at: usize) -> usize {
        let ticks = |text: &str| text.bytes().take_while(|&byte| byte == b'`').count();
        let (length, body) = (ticks(&self.body[at..]), self.body);
        let is_close = |rest: &str| ticks(rest) == length && !body[..body.len() - rest.len()].ends_with('`');
        let end = self.seek(at + length, false, is_close).unwrap_or(at);
        self.hide(at..end, "|");
        end + length
    }

    /// `](?target "title")`, where the target may have spaces, quotes and brackets.
    fn claim(&mut self, at: usize) -> Option<usize> {
        let start = at + self.body[at..].find('?')? + 1;
        let (mut depth, mut closers, mut last, mut title) = (0, "", ' ', None);
        let length = self.body.len();
        let end = self.seek(start, false, |rest| {
            let c = rest.chars().next().unwrap_or(' ');
            match c {
                // A quote closes the title only at the link's end, so that "Grossman's" can be in one.
                _ if closers.contains(c)
                    && (depth > 0
                        || title.is_none()
                        || rest[c.len_utf8()..].trim_start().starts_with(')')) =>
                {
                    closers = ""
                }
                _ if !closers.is_empty() => {}
                '"' | '“' | '\'' | '‘' => {
                    closers = if "\"“".contains(c) { "\"”" } else { "'’" };
                    title = (depth == 0 && last.is_whitespace()).then_some(length - rest.len());
                }
                '(' | '[' => depth += 1,
                ')' | ']' if depth > 0 => depth -= 1,
                ')' => return true,
                _ => {}
            }
            last = c;
            false
        });
        let Some(end) = end else {
            self.trap(
                at + 1..start,
                "this claim's target is never closed",
                "check its brackets and quotes, and end it with `)`",
            );
            return None;
        };
        let quoted = title.map_or(end..end, |open| {
            let mut inner = self.body[open..end].trim_end().chars();
            let (first, _) = (inner.next().map_or(1, char::len_utf8), inner.next_back());
            open + first..open + first + inner.as_str().len()
        });
        let mut target = start..start + self.body[start..title.unwrap_or(end)].trim_end().len();
        target.end -=
            usize::from(self.body[at..start].contains('<') && self.body[target.clone()].ends_with('>'));
        self.bytes[at + 2..end].fill(b'?');
        self.masked.claims.insert(self.masked.start + end + 1, [self.placed(target), self.placed(quoted)]);
        Some(end + 1)
    }

    /// In `{*|*}` and `<0|*>` the stars are no emphasis, and the bar ends no table cell.
    fn game(&mut self, at: usize) -> Option<usize> {
        let mut depth = 0;
        let end = self.seek(at, false, |rest| {
            depth +=
                i32::from(rest.starts_with(['{', '<', '⟨'])) - i32::from(rest.starts_with(['}', '>', '⟩']));
            depth <= 0 || rest.starts_with(['$', '`', '\n', '"'])
        })?;
        let inside = &self.body[at..end];
        let is_notation = inside
            .split(|c: char| !c.is_alphabetic())
            .all(|word| word.len() <= 2 || ["tiny", "miny"].contains(&word));
        let is_comparison = inside.starts_with("< ") && inside.contains(" | ") && self.layout.is_in_table(at);
        if depth == 0 && inside.contains(['|', '‖']) && is_notation && !is_comparison {
            self.hide(at..end, "|*_<");
            return Some(end);
        }
        None
    }
}

/// Whether the last star in the paragraph that ends with `before` could have opened emphasis.
fn may_be_in_emphasis(before: &str) -> bool {
    let near = &before[before.floor_char_boundary(before.len().saturating_sub(2_000))..];
    near.rsplit("\n\n").next().and_then(|own| own.rsplit_once('*')).is_some_and(|(head, tail)| {
        !head.trim_end_matches('*').ends_with(|c: char| c.is_alphanumeric() || "↑↓⇑⇓^.".contains(c))
            && !tail.starts_with([' ', '\n', ',', '.', ';', ')'])
    })
}
