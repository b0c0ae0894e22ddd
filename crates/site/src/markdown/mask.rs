//! Hides from the Markdown parser what it would misread: formulas, claim targets, and the bars
//! and stars of games. Each byte is replaced by one byte, so every offset stays true.

use super::{
    Excerpt, Trap,
    lines::{Line, Lines},
    writing::{self, Spelling},
};
use crate::source::Span;
use std::collections::HashMap;

/// Each character that may be hidden in text, and the control character that stands for it.
const STAND_INS: [(char, char); 5] =
    [('|', '\u{2}'), ('*', '\u{3}'), ('$', '\u{4}'), ('_', '\u{5}'), ('<', '\u{6}')];

/// Stands for each byte of a comment within a line.
const NOTHING: u8 = 7;
/// Stands for LaTeX's `~`, a space at which no line breaks.
const TIE: u8 = 8;

/// How far ahead the end of a formula, target or game is sought, which keeps the scan linear.
const REACH: usize = 25_000;

pub(super) struct Masked {
    pub text: String,
    start: usize,
    /// Each formula's TeX, by where its opening delimiter is.
    pub formulas: HashMap<usize, Span>,
    /// Each claim's target and title, by where the link ends.
    pub claims: HashMap<usize, [Span; 2]>,
    /// Each spelling of mathematical writing, by where it starts.
    pub spellings: HashMap<usize, (Spelling, Span)>,
    /// The lines that were left alone as code.
    code: Vec<Span>,
}

impl Masked {
    pub fn slice(&self, span: &Span) -> &str {
        &self.text[span.start - self.start..span.end - self.start]
    }

    pub fn is_in_code(&self, offset: usize) -> bool {
        self.code
            .get(self.code.partition_point(|line| line.end <= offset))
            .is_some_and(|line| line.contains(&offset))
    }
}

pub(super) fn unmasked(text: &str) -> String {
    text.chars()
        .filter(|&c| c != NOTHING as char)
        .map(|c| if c == TIE as char { '\u{a0}' } else { c })
        .map(|c| STAND_INS.iter().find(|pair| pair.1 == c).map_or(c, |pair| pair.0))
        .collect()
}

/// `text[span]`, less the `>` with which its later lines continue a block quote.
pub(super) fn without_quote_marks(text: &str, span: &Span) -> Excerpt {
    let (mut excerpt, mut at) = (Excerpt::default(), span.start);
    let depth = || {
        let first = text[..span.start].rsplit('\n').next().unwrap_or_default();
        first
            .chars()
            .take_while(|c| "> \t-*+.)".contains(*c) || c.is_ascii_digit())
            .filter(|&c| c == '>')
            .count()
    };
    for line in text[span.clone()].split_inclusive('\n') {
        let marks = if at == span.start { 0 } else { depth() };
        let kept = (0..marks)
            .fold(line, |rest, _| rest.trim_start_matches([' ', '\t']).strip_prefix('>').unwrap_or(rest));
        excerpt.append(&Excerpt::of(kept, at + line.len() - kept.len()..at + line.len()));
        at += line.len();
    }
    if span.is_empty() { Excerpt::of("", span.clone()) } else { excerpt }
}

pub(super) fn mask(text: &str, span: Span, traps: &mut Vec<Trap>) -> Masked {
    let body = &text[span.clone()];
    let masked = Masked {
        text: String::new(),
        start: span.start,
        formulas: HashMap::new(),
        claims: HashMap::new(),
        spellings: HashMap::new(),
        code: Vec::new(),
    };
    let mut scanner = Scanner {
        text,
        body,
        bytes: body.as_bytes().to_vec(),
        masked,
        traps,
        lines: Lines::default(),
        effort: 50 * body.len() + 100 * REACH,
    };
    let mut at = 0;
    scanner.lines.read(body);
    while at < body.len() {
        let end = if scanner.lines.last == Line::Code { scanner.skip_code(at) } else { scanner.step(at) };
        // A line that a formula has taken in is no line to the parser.
        for newline in (at..end).filter(|&byte| scanner.bytes[byte] == b'\n') {
            scanner.lines.read(&body[newline + 1..]);
        }
        at = end;
    }
    Masked { text: String::from_utf8_lossy(&scanner.bytes).into_owned(), ..scanner.masked }
}

struct Scanner<'a> {
    text: &'a str,
    /// The part of `text` that is masked.
    body: &'a str,
    bytes: Vec<u8>,
    masked: Masked,
    traps: &'a mut Vec<Trap>,
    lines: Lines,
    /// Bytes that may still be looked ahead, so that no file makes the scan quadratic.
    effort: usize,
}

impl<'a> Scanner<'a> {
    fn placed(&self, span: Span) -> Span {
        self.masked.start + span.start..self.masked.start + span.end
    }

    fn trap(&mut self, span: Span, message: &str, hint: &str) {
        self.traps.push(Trap::new(self.placed(span), message, hint));
    }

    fn hide(&mut self, span: Span, which: &str) {
        for (byte, at) in self.bytes[span.clone()].iter_mut().zip(span) {
            // Markdown reads `\*` aright, and drops the backslash.
            let is_escaped = *byte == b'*' && self.body.as_bytes()[..at].ends_with(b"\\");
            let found =
                STAND_INS.iter().find(|(c, _)| *c as u8 == *byte && which.contains(*c) && !is_escaped);
            *byte = found.map_or(*byte, |pair| pair.1 as u8);
        }
    }

    /// The offset at which `is_end` first holds of the text from there, looking on from `from` in this paragraph.
    fn seek(
        &mut self,
        from: usize,
        across_blanks: bool,
        mut is_end: impl FnMut(&'a str) -> bool,
    ) -> Option<usize> {
        let (body, in_table) = (self.body, self.lines.last == Line::Row);
        let mut chars = body[from..].char_indices().take(REACH);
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

    fn skip_code(&mut self, at: usize) -> usize {
        let end = self.body[at..].find('\n').map_or(self.body.len(), |length| at + length + 1);
        self.masked.code.push(self.placed(at..end));
        end
    }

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
            [b']', b'(', ..] => self.seek(at, false, |r| r.starts_with([')', ' ', '\n'])),
            [b'<', b'!', b'-', b'-', ..] => self.seek(at, true, |r| r.starts_with("-->")),
            [b'{' | b'<', ..] => self.game(at),
            _ if rest.starts_with('⟨') => self.game(at),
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

    /// Masks a spelling of mathematical writing, and refuses one of another tool's.
    fn spelling(&mut self, at: usize) -> Option<usize> {
        let (spelling, span) = writing::at(self.body, at)?;
        let (placed, typed) = (self.placed(span.clone()), &self.body[span.clone()]);
        let first: String = typed.lines().next()?.chars().take(40).collect();
        if let Spelling::Foreign(hint) = spelling {
            let message = format!("`{first}` would be published as it is typed");
            self.traps.push(Trap::new(placed, message, hint).or_text(self.text));
            return None;
        }
        let bytes = &mut self.bytes[span.clone()];
        match spelling {
            Spelling::Block => {
                bytes.fill(b'_');
                self.lines.last = Line::Closed;
            }
            Spelling::Comment => {
                let is_line = |text: Option<&str>| text.is_none_or(|text| text.trim().is_empty());
                let fills_lines = is_line(self.body[..at].rsplit('\n').next())
                    && is_line(self.body[span.end..].split('\n').next());
                bytes.fill(if fills_lines { b' ' } else { NOTHING });
                if fills_lines {
                    self.lines.last = Line::Closed;
                }
            }
            _ => {
                bytes.fill(b'x');
                (bytes[0], bytes[span.len() - 1]) = (b'`', b'`');
            }
        }
        self.masked.spellings.insert(placed.start, (spelling, placed));
        Some(span.end)
    }

    fn code(&mut self, at: usize) -> usize {
        let ticks = |text: &str| text.bytes().take_while(|&byte| byte == b'`').count();
        let (length, body) = (ticks(&self.body[at..]), self.body);
        let is_close = |rest: &str| ticks(rest) == length && !body[..body.len() - rest.len()].ends_with('`');
        let end = self.seek(at + length, false, is_close).unwrap_or(at);
        self.hide(at..end, "|");
        end + length
    }

    fn formula(&mut self, tex: Span, delimiter: &[u8]) -> usize {
        let whole = tex.start - delimiter.len()..tex.end + delimiter.len();
        self.bytes[tex.clone()].fill(b'x');
        self.bytes[whole.start..tex.start].copy_from_slice(delimiter);
        self.bytes[tex.end..whole.end]
            .iter_mut()
            .zip(delimiter.iter().rev())
            .for_each(|(byte, mark)| *byte = *mark);
        self.masked.formulas.insert(self.masked.start + whole.start, self.placed(tex));
        whole.end
    }

    fn bracketed_formula(&mut self, at: usize, close: &str, delimiter: &[u8]) -> Option<usize> {
        let end = self.seek(at + 2, false, |rest| rest.starts_with(close));
        let is_tex = |&end: &usize| {
            let inside = self.body[at + 2..end].trim();
            let is_short = inside.split(|c: char| !c.is_alphabetic()).all(|word| word.len() <= 3);
            let stands_alone = self.body[at + 2..].starts_with(char::is_whitespace) || close == "\\)";
            is_mathematical(inside)
                || is_short && stands_alone && !inside.is_empty()
                || close == "\\)" && !self.body[at..end].contains(' ') && end > at + 2
        };
        Some(end.filter(is_tex).map_or(at + 2, |end| self.formula(at + 2..end, delimiter)))
    }

    /// `\begin{align} … \end{align}` with no dollars round it, as LaTeX has it.
    fn environment(&mut self, at: usize) -> Option<usize> {
        let name = self.body[at + 7..].split('}').next().filter(|name| name.len() < 20)?;
        let kinds = ["align", "aligned", "alignat", "equation", "gather"];
        let close = kinds.contains(&name.trim_end_matches('*')).then(|| format!("\\end{{{name}}}"))?;
        let end = self.seek(at, true, |rest| rest.starts_with(&close))? + close.len();
        self.formula(at + 2..end - 2, b"$$");
        self.masked.formulas.insert(self.masked.start + at, self.placed(at..end));
        Some(end)
    }

    fn display(&mut self, at: usize) -> usize {
        let end =
            self.seek(at + 2, true, |rest| ["$$", "```", "](?"].iter().any(|mark| rest.starts_with(mark)));
        if let Some(end) = end.filter(|&end| end > at + 2 && self.body[end..].starts_with("$$")) {
            return self.formula(at + 2..end, b"$$");
        }
        self.trap(
            at..at + 2,
            "this `$$` is never closed",
            "end the formula with `$$`, or write `\\$` for a dollar sign",
        );
        self.hide(at..at + 2, "$");
        at + 2
    }

    /// A dollar opens a formula unless it reads as money, as in "$5 or $10".
    fn inline(&mut self, at: usize) -> Option<usize> {
        // Inside `\text{…}` a dollar opens a formula of its own.
        let mut depth = 0;
        let end = self.seek(at + 1, false, |rest| {
            depth += i32::from(
                rest.starts_with("\\text")
                    && depth == 0
                    && rest
                        .split('}')
                        .next()
                        .is_some_and(|text| text.len() < 200 && text.matches('$').count() == 2),
            );
            depth -= i32::from(depth > 0 && rest.starts_with('}'));
            rest.starts_with('$') && depth == 0 || rest.starts_with('`') || rest.starts_with("](?")
        });
        let tex = &self.body[at + 1..end.unwrap_or(at + 1)];
        if let Some(end) = end.filter(|&end| self.body[end..].starts_with('$')) {
            let is_tight = tex.trim().len() == tex.len()
                && !self.body[end + 1..].starts_with(|c: char| c.is_ascii_digit());
            let is_padded = tex.starts_with(' ') && tex.ends_with(' ') && tex.trim().chars().count() == 1;
            if is_tight
                || is_padded
                || is_mathematical(tex) && !self.body[end + 1..].starts_with(|c: char| c.is_ascii_digit())
                || tex.contains('\\')
            {
                return Some(self.formula(at + 1..end, b"$"));
            }
        }
        let stop =
            self.seek(at + 1, false, |rest| rest.starts_with(['$', '\n', '`'])).unwrap_or(self.body.len());
        let after = &self.body[at + 1..stop];
        if is_mathematical(after)
            && (after.contains('\\') || !after.trim_start().starts_with(|c: char| c.is_ascii_digit()))
        {
            self.trap(
                at..at + 1,
                "this `$` opens a formula that is never closed",
                "end it with `$`, or write `\\$` for a dollar sign",
            );
        }
        self.hide(at..at + 1, "$");
        None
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
        let is_comparison =
            inside.starts_with("< ") && inside.contains(" | ") && self.lines.last == Line::Row;
        if depth == 0 && inside.contains(['|', '‖']) && is_notation && !is_comparison {
            self.hide(at..end, "|*_<");
            return Some(end);
        }
        None
    }
}

fn is_mathematical(text: &str) -> bool {
    let has_command =
        text.split('\\').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '{'));
    let is_wordless = text.split(|c: char| !c.is_alphabetic()).all(|word| word.len() <= 3);
    has_command || is_wordless && text.contains(|c| "=<>^_+↑↓⇑⇓∗≠≤≥‖".contains(c))
}
