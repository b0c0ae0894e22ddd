//! One lexer for all three notations. It never fails: what it cannot read is a token too.

use super::symbols::{self, Command};
use super::token::{Bracket, Kind, Relation, Token};
use std::ops::Range;

/// How the text is displayed to its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// As it is typed. TeX's commands are understood too.
    Plain,
    /// Typeset by TeX: `^` is a superscript, `v` a letter, and bare braces are invisible.
    Tex,
}

const TOO_LARGE: Kind = Kind::PastLimit("this number is past the limit of 2^62");
/// The digits of a power, from 0.
pub const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// The tokens of `text`.
pub fn lex(text: &str, mode: Mode) -> Vec<Token> {
    let mut lexer = Lexer { text, mode, at: 0, depth: 0, tokens: Vec::new() };
    lexer.run();
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    mode: Mode,
    at: usize,
    depth: usize,
    tokens: Vec<Token>,
}

impl<'a> Lexer<'a> {
    fn run(&mut self) {
        while let Some(c) = self.rest().chars().next() {
            let start = self.at;
            self.at += c.len_utf8();
            if let Some(kind) = self.token(c, start) {
                let is_arrow = matches!(kind, Kind::Ups(-1 | 1, false));
                self.push(kind, start);
                if is_arrow && self.mode == Mode::Plain {
                    self.power();
                }
            }
        }
    }

    /// After an arrow, emits `[2]` as TeX's `^{[2]}` would be, and `<2>` as `^{2}`.
    fn power(&mut self) {
        let (start, rest) = (self.at, self.rest().as_bytes());
        let length = 2 + rest.iter().skip(1).take_while(|b| b.is_ascii_alphanumeric()).count();
        let inside = match (rest.first(), rest.get(length - 1)) {
            _ if length == 2 => return,
            (Some(b'['), Some(b']')) => start..start + length,
            (Some(b'<'), Some(b'>')) => start + 1..start + length - 1,
            _ => return,
        };
        self.push(Kind::Superscript, start);
        self.at += length;
        self.bracketed(inside);
    }

    fn push(&mut self, kind: Kind, start: usize) {
        let span = start..self.at;
        match (self.tokens.last_mut(), kind) {
            (Some(Token { kind: Kind::Bars(count), span: last }), Kind::Bars(more))
                if self.mode == Mode::Tex || last.end == start =>
            {
                (*count, last.end) = (*count + more, span.end);
            }
            // `{\ast}2` and `\ast\!2` are typed to keep TeX from spacing the star as a product.
            (Some(Token { kind: Kind::Star(count @ 1), span: last }), Kind::Integer(nimber))
                if self.mode == Mode::Tex
                    && !self.text[last.clone()].contains('1')
                    && self.text.get(last.end..start).is_some_and(|gap| {
                        gap.contains(['{', '}', '!']) && gap.chars().all(|c| "{}\\! ".contains(c))
                    }) =>
            {
                (*count, last.end) = (nimber, span.end);
            }
            (_, kind) => self.tokens.push(Token { kind, span }),
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    /// The digits here, if any, as `wrap` of their number.
    fn counted(&mut self, wrap: impl Fn(i128) -> Kind) -> Option<Kind> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().map_or(TOO_LARGE, wrap))
    }

    fn token(&mut self, c: char, start: usize) -> Option<Kind> {
        let tex = self.mode == Mode::Tex;
        Some(match c {
            _ if c.is_whitespace() || c == '\u{200b}' => return None,
            '{' | '}' | '~' if tex => return None,
            '%' if tex => {
                self.take_while(|c| c != '\n');
                return None;
            }
            '^' | '_' if tex => {
                self.push(if c == '^' { Kind::Superscript } else { Kind::Subscript }, start);
                let argument = self.argument();
                self.bracketed(argument);
                return None;
            }
            '^' if matches!(self.tokens.last(), Some(Token { kind: Kind::Ups(..), .. })) => Kind::Superscript,
            _ if RAISED.contains(c) => return self.raised(start),
            '0'..='9' => self.number(start),
            '*' | '∗' | '⁎' | '⋆' | '✱' | '＊' => self.counted(Kind::Star).unwrap_or(Kind::Star(1)),
            '^' => match self.take_while(|c| c == '^').len() {
                0 => self.counted(|n| Kind::Ups(n, true)).unwrap_or(Kind::Ups(1, false)),
                more => Kind::Ups(more as i128 + 1, false),
            },
            '↑' | '↓' => {
                let sign = if c == '↑' { 1 } else { -1 };
                self.counted(|n| Kind::Ups(sign * n, false)).unwrap_or(Kind::Ups(sign, false))
            }
            '+' if self.eat("-") || self.eat("−") => Kind::Switch(true),
            '+' | '-' | '−' if self.eat("_") => return self.tiny(c == '+', start),
            '⧾' | '⧿' => {
                self.eat("_");
                return self.tiny(c == '⧾', start);
            }
            '.' if self.eat(".") => Kind::Range,
            '=' if self.eat(":") => Kind::Relation(Relation::Equal),
            ':' if self.eat("=") => Kind::Relation(Relation::Equal),
            '!' if !tex && self.eat("=") => Kind::Relation(Relation::Unequal),
            '"' | '“' | '”' | '„' if !tex => self.string(&['"', '”', '“']),
            '\'' | '‘' | '’' if !tex => self.string(&['\'', '’']),
            '\\' => return self.command(start),
            _ if c.is_alphabetic() => self.name(start),
            _ => symbols::character(c),
        })
    }

    fn number(&mut self, start: usize) -> Kind {
        self.at = start;
        let mut digits = self.take_while(|c| c.is_ascii_digit()).to_string();
        // TeX groups thousands as `9{,}840` or `9\,840`.
        while let Some(group) = ["{,}", "\\,"].iter().find_map(|comma| self.rest().strip_prefix(comma))
            && group.bytes().take_while(u8::is_ascii_digit).count() == 3
        {
            digits += &group[..3];
            self.at = self.text.len() - group.len() + 3;
        }
        if !self.rest().strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            return digits.parse().map_or(TOO_LARGE, Kind::Integer);
        }
        self.at += 1;
        let places = self.take_while(|c| c.is_ascii_digit());
        match (
            (digits + places).parse(),
            u32::try_from(places.len()).ok().and_then(|n| 10_i128.checked_pow(n)),
        ) {
            (Ok(numerator), Some(denominator)) => Kind::Fraction(numerator, denominator),
            _ => TOO_LARGE,
        }
    }

    /// Emits digits such as `²` as TeX's `^{2}` would be.
    fn raised(&mut self, start: usize) -> Option<Kind> {
        self.at = start;
        let digit = |c| RAISED.chars().position(|raised| raised == c).map(|digit| digit.to_string());
        let digits: String = self.take_while(|c| RAISED.contains(c)).chars().filter_map(digit).collect();
        for kind in
            [Kind::Superscript, Kind::Open(Bracket::Round), digits.parse().map_or(TOO_LARGE, Kind::Integer)]
        {
            self.push(kind, start);
        }
        Some(Kind::Close(Bracket::Round))
    }

    fn name(&mut self, start: usize) -> Kind {
        let plain = self.mode == Mode::Plain;
        self.take_while(|c| c.is_alphabetic() || plain && (c.is_ascii_digit() || c == '_'));
        let name = &self.text[start..self.at];
        let downs = name.len() - name.trim_start_matches('v').len();
        match &name[downs..] {
            "" if plain => Kind::Ups(-(downs as i128), false),
            count if plain && downs == 1 && count.bytes().all(|b| b.is_ascii_digit()) => {
                count.parse().map_or(TOO_LARGE, |n: i128| Kind::Ups(-n, false))
            }
            _ => Kind::Name(name.to_string()),
        }
    }

    fn string(&mut self, closers: &[char]) -> Kind {
        let text = self.take_while(|c| !closers.contains(&c));
        let Some(closer) = self.rest().chars().next() else {
            return Kind::Unknown("this quotation is never closed");
        };
        self.at += closer.len_utf8();
        Kind::Text(text.to_string())
    }

    /// Emits tiny or miny and then its subscript.
    fn tiny(&mut self, positive: bool, start: usize) -> Option<Kind> {
        self.push(Kind::Tiny(positive), start);
        let digits = self.take_while(|c| ('₀'..='₉').contains(&c));
        if !digits.is_empty() {
            let ascii: String =
                digits.chars().map(|c| char::from(b'0' + (c as u32 - '₀' as u32) as u8)).collect();
            return Some(ascii.parse().map_or(TOO_LARGE, Kind::Integer));
        }
        if self.mode == Mode::Tex || self.rest().starts_with('{') {
            let argument = self.argument();
            self.bracketed(argument);
        }
        None
    }

    /// The bytes of a TeX argument: a group's contents, a command, or one character.
    fn argument(&mut self) -> Range<usize> {
        self.take_while(char::is_whitespace);
        let start = self.at;
        if !self.eat("{") {
            if !self.eat("\\") || self.take_while(|c| c.is_ascii_alphabetic()).is_empty() {
                self.at += self.rest().chars().next().map_or(0, char::len_utf8);
            }
            return start..self.at;
        }
        let (mut depth, mut escaped) = (1, false);
        let inside = self.rest().find(|c| {
            depth += if escaped { 0 } else { i32::from(c == '{') - i32::from(c == '}') };
            escaped = !escaped && c == '\\';
            depth == 0
        });
        let end = inside.map_or(self.text.len(), |length| self.at + length);
        self.at = self.text.len().min(end + 1);
        start + 1..end
    }

    fn nested(&mut self, range: Range<usize>) {
        if self.depth == 32 {
            return self.push(Kind::PastLimit("this is nested past the limit of 32 commands"), range.start);
        }
        let (text, tokens) = (&self.text[..range.end], std::mem::take(&mut self.tokens));
        let mut inner = Lexer { text, mode: self.mode, at: range.start, depth: self.depth + 1, tokens };
        inner.run();
        self.tokens = inner.tokens;
    }

    fn bracketed(&mut self, range: Range<usize>) {
        self.tokens.push(Token { kind: Kind::Open(Bracket::Round), span: range.start..range.start });
        self.nested(range);
        self.push(Kind::Close(Bracket::Round), self.at);
    }

    fn command(&mut self, start: usize) -> Option<Kind> {
        self.at = start;
        let name = self.argument();
        match symbols::command(&self.text[name.start + 1..name.end]) {
            Command::Other => {
                self.push(Kind::Command(self.text[name.start + 1..name.end].to_string()), start);
                while self.rest().starts_with('{') {
                    let argument = self.argument();
                    self.bracketed(argument);
                }
                None
            }
            Command::Tag => {
                self.eat("*");
                let label = self.argument();
                self.push(Kind::Gap, start);
                if let [before, formula, _] = self.text[label.clone()].splitn(3, '$').collect::<Vec<_>>()[..]
                {
                    let from = label.start + before.len() + 1;
                    self.nested(from..from + formula.len());
                    self.push(Kind::Gap, from + formula.len());
                }
                None
            }
            Command::Token(Kind::Star(_)) => {
                let after = self.at;
                let inside = self.rest().trim_start().strip_prefix('{').and_then(|rest| rest.split_once('}'));
                if let Some((Ok(count), rest)) = inside.map(|(digits, rest)| (digits.parse::<u64>(), rest)) {
                    self.at = self.text.len() - rest.len();
                    return Some(Kind::Star(count.into()));
                }
                self.take_while(char::is_whitespace);
                self.counted(Kind::Star).or_else(|| {
                    self.at = after;
                    Some(Kind::Star(1))
                })
            }
            Command::Token(Kind::Row) => {
                // The space to leave, as in `\\[2pt]`.
                let space = self.rest().strip_prefix('[').and_then(|rest| rest.split_once(']'));
                let is_length = |(inside, _): &(&str, _)| inside.ends_with(|c: char| c.is_ascii_lowercase());
                self.at += space.filter(is_length).map_or(0, |(inside, _)| inside.len() + 2);
                Some(Kind::Row)
            }
            Command::Token(kind) => Some(kind),
            Command::Invisible => {
                // `\left.` and `\right.` show nothing.
                if ["\\left", "\\right"].contains(&&self.text[name]) {
                    self.eat(".");
                }
                None
            }
            Command::Wrapper { skipped } => {
                // A sign with a question mark over it asserts nothing.
                let text = self.text;
                if (0..skipped).any(|_| text[self.argument()].contains('?')) {
                    self.argument();
                    return Some(Kind::Gap);
                }
                let inner = self.argument();
                self.nested(inner);
                None
            }
            Command::Setting(kind) => {
                let setting = self.argument();
                let setting = &self.text[setting];
                // A matrix is no game, so it stands in a formula as any unknown does.
                if setting.ends_with("matrix") {
                    return Some(Kind::Name(setting.to_string()));
                }
                let has_columns = ["array", "darray", "alignat", "alignat*", "alignedat"].contains(&setting);
                if has_columns && self.text[name].ends_with("begin") {
                    self.argument();
                }
                kind
            }
            Command::Words => {
                let inner = self.argument();
                let words = self.text[inner.clone()].trim();
                if words.matches('$').count() > 1 {
                    let (mut from, text) = (inner.start, self.text);
                    for (index, piece) in text[inner].split('$').enumerate() {
                        let end = from + piece.len();
                        match index % 2 {
                            1 => self.nested(from..end),
                            _ if index == 0 => self
                                .tokens
                                .push(Token { kind: Kind::Words(piece.trim().into()), span: start..end + 1 }),
                            _ => self
                                .tokens
                                .push(Token { kind: Kind::Gap, span: from - 1..self.at.min(end + 1) }),
                        }
                        from = end + 1;
                    }
                    return None;
                }
                if words.chars().any(char::is_alphabetic) {
                    return Some(Kind::Words(words.replace("\\_", "_")));
                }
                self.nested(inner);
                None
            }
            Command::Labelled => {
                let inner = self.argument();
                self.nested(inner);
                if self.eat("_") || self.eat("^") {
                    self.argument();
                }
                None
            }
            Command::Fraction => self.fraction(start),
            Command::Not => {
                let inner = self.argument();
                let negated = match lex(&self.text[inner], self.mode)[..] {
                    [Token { kind: Kind::Relation(relation), .. }] => symbols::negation(relation),
                    [Token { kind: Kind::Bars(2), .. }] => Some(Relation::Comparable),
                    _ => None,
                };
                Some(negated.map_or(Kind::Unknown("`\\not` must come before a relation"), Kind::Relation))
            }
        }
    }

    fn fraction(&mut self, start: usize) -> Option<Kind> {
        let (above, below) = (self.argument(), self.argument());
        let whole = |range: &Range<usize>| self.text[range.clone()].trim().parse::<u64>().map(i128::from);
        if let (Ok(numerator), Ok(denominator)) = (whole(&above), whole(&below)) {
            return Some(Kind::Fraction(numerator, denominator));
        }
        self.tokens.push(Token { kind: Kind::Open(Bracket::Round), span: start..start });
        self.bracketed(above);
        self.push(Kind::Slash, self.at);
        self.bracketed(below);
        self.push(Kind::Close(Bracket::Round), self.at);
        None
    }
}
