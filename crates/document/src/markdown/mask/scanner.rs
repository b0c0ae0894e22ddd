//! Looks ahead in the text, within a budget, and hides what it is told to.

use super::masked::{Masked, STAND_INS};
use crate::{excerpt::Span, fault::Fault, markdown::layout::Layout};

/// How far ahead the end of a formula, target or game is sought, which keeps the scan linear.
pub(super) const REACH: usize = 25_000;

pub(super) struct Scanner<'a> {
    pub text: &'a str,
    /// The part of `text` that is masked.
    pub body: &'a str,
    pub bytes: Vec<u8>,
    pub masked: Masked,
    pub layout: &'a Layout,
    /// Bytes that may still be looked ahead, so that no file makes the scan quadratic.
    pub effort: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn placed(&self, span: Span) -> Span {
        self.masked.start + span.start..self.masked.start + span.end
    }

    pub(super) fn trap(&mut self, span: Span, message: &str, hint: &str) {
        self.masked.faults.push(Fault::new(self.placed(span), message, hint));
    }

    pub(super) fn hide(&mut self, span: Span, which: &str) {
        for (byte, at) in self.bytes[span.clone()].iter_mut().zip(span) {
            // Markdown reads `\*` and `\|` aright outside code, and drops the backslash.
            let is_escaped = which != "|" && self.body.as_bytes()[..at].ends_with(b"\\");
            let found =
                STAND_INS.iter().find(|(c, _)| *c as u8 == *byte && which.contains(*c) && !is_escaped);
            *byte = found.map_or(*byte, |pair| pair.1 as u8);
        }
    }

    /// The offset at which `is_end` first holds of the text from there, looking on from `from` in this paragraph.
    pub(super) fn seek(
        &mut self,
        from: usize,
        across_blanks: bool,
        mut is_end: impl FnMut(&'a str) -> bool,
    ) -> Option<usize> {
        let (body, in_table) = (self.body, self.layout.is_in_table(from));
        let code =
            self.layout.code_from(from).filter(|_| !across_blanks).map_or(body.len(), |code| code.start);
        let mut chars = body[from..code].char_indices();
        while let Some((length, c)) = chars.next() {
            let rest = &body[from + length..];
            if self.effort == 1 {
                self.trap(
                    from..from,
                    "this file is past the limit for marks that are never closed",
                    "close each `$`, `{` and `](?`",
                );
            }
            self.effort = self.effort.checked_sub(1)?;
            if length > REACH {
                let opening = ["$$", "$", "\\(", "\\["]
                    .into_iter()
                    .find(|mark| body[..from].ends_with(mark) && is_mathematical(&body[from..from + length]));
                let fault = opening.map(|mark| {
                    Fault::new(
                        self.placed(from - mark.len()..from),
                        "this formula is past the limit of 20,000 characters",
                        "cut it up, or write `\\$` for a dollar sign",
                    )
                });
                self.masked.faults.extend(fault);
                return None;
            }
            if is_end(rest) {
                return Some(from + length);
            }
            let is_blank = || rest[1..].trim_start_matches([' ', '\t', '>']).starts_with('\n');
            if c == '\n' && (in_table || !across_blanks && is_blank()) {
                return None;
            }
            if c == '\\' && !rest[1..].starts_with('`') {
                chars.next();
            }
        }
        None
    }

    /// The offset of the next `mark` from `from`, however far off it is.
    pub(super) fn find(&mut self, from: usize, mark: &str) -> Option<usize> {
        let found = self.body[from..].find(mark).filter(|_| self.effort > 0);
        self.effort = self.effort.saturating_sub(found.unwrap_or(self.body.len() - from));
        found.map(|length| from + length)
    }
}

pub(super) fn is_mathematical(text: &str) -> bool {
    let has_command =
        text.split('\\').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '{'));
    let is_wordless = text.split(|c: char| !c.is_alphabetic()).all(|word| word.len() <= 3);
    has_command || is_wordless && text.contains(|c| "=<>^_+↑↓⇑⇓∗≠≤≥‖".contains(c))
}
