//! From text to words, numbers, values and relations, with spelling and typography evened out.
//!
//! Only hyphens, quotation marks and spaces are dropped. Any other sign is a word, and so needs a rule.

mod counts;
mod extent;
mod numbers;
mod shapes;
mod word;

use crate::{
    Span,
    formula::{
        self,
        boards::{self, is_board},
        counts::is_count,
        has_modulus,
        marks::{connective, group_length, is_punctuation, nesting},
        tidy::{class, tidied, tokens},
    },
};
use counts::Congruence;
use extent::{HYPHENS, INVISIBLE, is_move, is_square_pair, notation_length, starts_with_game, word_length};
use shapes::{cut_at_commas, graph_name, is_family_size, is_index, leading_relation};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use upstar_calculator::{
    expression::{Expr, Node, parse_tokens},
    names::Names,
};
use upstar_solver::syntax::{Bracket, Kind, Mode, Relation, Token, lex};
pub use word::{Link, LinkKind, Mark, Sort, Word, span_of};

/// The stop of one of these ends no sentence.
const ABBREVIATIONS: &str = "i.e. e.g. cf. vs. fig. resp. temp. wt.";
const BEFORE_A_NUMBER: &str = "p. pp. ch. vol. no. sec. thm.";

const OPENERS: &str = "([\"“‘";

/// The words of `text[span]`, which has `marks` in it.
pub fn read(names: &dyn Names, text: &str, span: Span, marks: &[(Span, Mark)]) -> Vec<Word> {
    let mut scanner = Scanner { names, text, words: Vec::new() };
    let mut at = span.start;
    for (span, mark) in marks {
        scanner.plain(at..span.start);
        match mark {
            Mark::Math => scanner.notation(span.clone(), Mode::Tex),
            Mark::Code => scanner.code(span.clone()),
            Mark::Computed => {
                let tokens = tokens(text, span, Mode::Plain);
                let mut expr = parse_tokens(&tokens);
                expr.as_mut()
                    .err()
                    .filter(|_| tokens.is_empty())
                    .into_iter()
                    .for_each(|error| error.span = span.clone());
                scanner.push(Sort::Computed(expr), span.clone());
            }
            Mark::Link(link) => scanner.push(
                Sort::Link(link.clone(), read(names, text, link.words.clone(), &link.inner)),
                span.clone(),
            ),
            Mark::Opaque => scanner.push(Sort::Opaque, span.clone()),
        }
        at = span.end;
    }
    scanner.plain(at..span.end);
    numbers::numbers(scanner.words)
}

/// `text` in lower case and with no accents, as the rules spell their words.
pub fn folded(text: &str) -> String {
    text.to_lowercase().nfd().filter(|&c| !is_combining_mark(c)).collect()
}

struct Scanner<'a> {
    names: &'a dyn Names,
    text: &'a str,
    words: Vec<Word>,
}

impl Scanner<'_> {
    fn push(&mut self, sort: Sort, span: Span) {
        self.words.push(Word { text: String::new(), sort, span });
    }

    fn say(&mut self, word: &str, span: &Span) {
        self.words.push(Word { text: word.to_string(), sort: Sort::Plain, span: span.clone() });
    }

    fn plain(&mut self, span: Span) {
        let mut at = span.start;
        while let Some(c) = self.text[at..span.end].chars().next() {
            let (rest, before) = (&self.text[at..span.end], self.text[..at].chars().next_back());
            // A sign that touches a formula, a computed value or a link belongs to it.
            let stands_apart =
                before.is_none_or(|c| c.is_whitespace() || OPENERS.contains(c)) || self.words.is_empty();
            if ["-", "−", "–"].contains(&rest) && span.end < self.text.len() && stands_apart {
                return self.say("minus", &(at..span.end));
            }
            let word = word_length(rest);
            let named = rest.chars().take(20).take_while(|&c| {
                c.is_ascii_alphanumeric() || ":-'’".contains(c) || c == '/' && rest.starts_with('h')
            });
            let named = String::from_iter(named);
            let named = named.trim_end_matches([':', '-']);
            let starts =
                |short: &&str| rest.get(..short.len()).is_some_and(|start| start.eq_ignore_ascii_case(short));
            let is_numbered = |short: &&str| {
                c != 'P' && rest[short.len()..].trim_start().starts_with(|c: char| c.is_ascii_digit())
            };
            let abbreviation = (ABBREVIATIONS.split(' ').find(starts))
                .or_else(|| BEFORE_A_NUMBER.split(' ').find(starts).filter(is_numbered));
            if let Some(short) = abbreviation {
                self.say(short, &(at..at + short.len()));
                at += short.len();
                continue;
            }
            // A board's text, or a move with a dash or an arrow between its squares.
            let token = rest[..rest.floor_char_boundary(120)]
                .split([' ', '\n', ',', ';', ':', ')'])
                .next()
                .unwrap_or_default()
                .trim_end_matches('.');
            let joined = token.replace(['-', '–', '→', '×'], "");
            let is_row = token.len() < 100
                && token.contains('.')
                && token.starts_with(char::is_alphabetic)
                && is_board(token);
            if before.is_none_or(|c| !c.is_alphanumeric())
                && (is_row || joined.len() < token.len() && is_square_pair(&joined) && !is_move(token))
            {
                self.push(
                    if is_row { Sort::Board(token.into()) } else { Sort::Move(joined) },
                    at..at + token.len(),
                );
                at += token.len();
                continue;
            }
            if named.len() > word && is_move(&named.replace('’', "'")) {
                self.word(at..at + named.len());
                at += named.len();
                continue;
            }
            let notation = if self.is_english(rest, word) { 0 } else { notation_length(rest, before) };
            let here = at..at + notation.max(word).max(c.len_utf8());
            let after = self.text[here.end..].chars().next();
            let is_spaced = |c: Option<char>| c.is_none_or(char::is_whitespace);
            match c {
                _ if notation > word => self.notation(here.clone(), Mode::Plain),
                _ if word > 0 => self.word(here.clone()),
                '!' if after.is_some_and(|c| "<>≤≥".contains(c)) => self.push(Sort::Opaque, here.clone()),
                '!' => self.say(".", &here),
                '(' => self.say("[", &here),
                ')' => self.say("]", &here),
                '&' => self.say("and", &here),
                '→' | '⟶' => self.say("to", &here),
                '✓' | '✔' | '✅' => self.say("yes", &here),
                '✗' | '✘' | '❌' => self.say("no", &here),
                '~' | '¬' | '%' => self.push(Sort::Opaque, here.clone()),
                _ if HYPHENS.contains(c) && stands_apart => {
                    // Between spaces it is a dash, unless it follows a game's letter.
                    let last = self.words.last().map_or("", |word| &self.text[word.span.clone()]);
                    let is_dash =
                        is_spaced(before) && is_spaced(after) && !(last.len() == 1 && starts_with_game(last));
                    self.say(if is_dash { "—" } else { "minus" }, &here)
                }
                _ if c.is_whitespace()
                    || [HYPHENS, INVISIBLE, "\"'“”‘’"].iter().any(|set| set.contains(c)) => {}
                _ => self.say(&c.to_string(), &here),
            }
            at = here.end;
        }
    }

    /// Whether the first `length` bytes of `text` are a word that is no operand, as in "worth −1".
    fn is_english(&self, text: &str, length: usize) -> bool {
        let (word, rest) = text.split_at(length);
        let is_variable =
            length == 1 && word != "a" && (word.starts_with(char::is_lowercase) || !"AILRNP".contains(word));
        let is_value = matches!(lex(word, Mode::Plain)[..], [Token { kind: Kind::Ups(..), .. }]);
        let is_marked =
            rest.starts_with(['^', '_']) || rest.starts_with('(') && !word.starts_with(char::is_uppercase);
        length > 0 && !is_variable && !is_value && !is_marked && !self.names.is_bound(word)
    }

    fn word(&mut self, span: Span) {
        let source = &self.text[span.clone()];
        // Ligatures from a PDF, and script or bold letters, become plain ones.
        let typed: String = source.chars().filter(|&c| !INVISIBLE.contains(c)).nfkc().collect();
        let word = folded(&typed).replace(['’', 'ʼ', '‘'], "'");
        if matches!(lex(source, Mode::Plain)[..], [Token { kind: Kind::Ups(..), .. }]) {
            return self.notation(span, Mode::Plain);
        }
        let stem = typed.trim_end_matches("'s").trim_end_matches("’s");
        let sort = match word.as_str() {
            _ if self.names.is_bound(stem) => Sort::Name(stem.to_string()),
            _ if stem.len() > 1 && self.names.is_bound(&stem.to_lowercase()) => {
                Sort::Name(stem.to_lowercase())
            }
            _ if is_move(&word) => Sort::Move(word.clone()),
            _ if word.len() > 1 && word != "ox" && word.chars().all(|c| "xo".contains(c)) => {
                Sort::Board(word.clone())
            }
            _ if typed.len() > 1
                && ["BRG", "TF"].iter().any(|set| typed.chars().all(|c| set.contains(c))) =>
            {
                Sort::Board(typed.clone())
            }
            _ => Sort::Plain,
        };
        let (first, second) = match word.as_str() {
            "cannot" | "can't" => ("can", "not"),
            "won't" => ("will", "not"),
            "it's" | "that's" | "there's" | "here's" => (&word[..word.len() - 2], "is"),
            "they're" | "you're" | "we're" => (&word[..word.len() - 3], "are"),
            "you'll" | "she'll" | "he'll" | "they'll" => (&word[..word.len() - 3], "will"),
            "she's" | "he's" => (&word[..word.len() - 2], "is"),
            _ => match (word.strip_suffix("n't"), word.strip_suffix("'s")) {
                (Some(verb), _) => (verb, "not"),
                (_, Some(owner)) => (owner, "'s"),
                _ => (word.as_str(), ""),
            },
        };
        self.words.push(Word { text: first.to_string(), sort, span: span.clone() });
        if !second.is_empty() {
            self.say(second, &span);
        }
    }

    fn code(&mut self, span: Span) {
        let code = self.text[span.clone()].trim();
        if is_board(code) && !self.names.is_bound(code) {
            self.push(Sort::Board(boards::with_products(code)), span);
        } else if code.chars().all(|c| c.is_alphanumeric() || " -".contains(c)) && !self.names.is_bound(code)
            || is_move(code)
        {
            self.plain(span);
        } else {
            self.notation(span, Mode::Plain);
        }
    }

    fn notation(&mut self, span: Span, mode: Mode) {
        let source = self.text[span.clone()].trim();
        let bare = ["\\mathtt", "\\texttt", "\\mathrm", "\\text", "\\,", "{", "}", " "]
            .iter()
            .fold(source.to_string(), |s, mark| s.replace(mark, ""));
        if let Some(rule) = counts::rule(&self.words, source) {
            return self.push(Sort::Rule(rule), span);
        }
        // "G = xxo" names a board.
        if let Some((name, board)) = bare.split_once('=').filter(|(name, board)| {
            self.names.is_bound(name) && board.len() > 1 && is_board(board) && !self.names.is_bound(board)
        }) {
            self.push(Sort::Name(name.into()), span.clone());
            self.say("equals", &span);
            return self.push(Sort::Board(board.into()), span);
        }
        if is_board(&bare)
            && bare.len() > 1
            && bare.contains(char::is_alphabetic)
            && !self.names.is_bound(&bare)
        {
            return self.push(Sort::Board(bare), span);
        }
        let arrowed = bare
            .split_once("\\to")
            .map(|(from, to)| [from, to].join(if to.starts_with(char::is_numeric) { "-" } else { "" }));
        let is_edge =
            |name: &String| name.split('-').all(|end| end.parse::<u32>().is_ok()) || is_square_pair(name);
        if let Some(name) =
            arrowed.filter(is_edge).or((is_move(&bare) && !self.names.is_bound(&bare)).then_some(bare))
        {
            return self.push(Sort::Move(name), span);
        }
        let mut tokens = tidied(self.names, self.text, &tokens(self.text, &span, mode));
        let mut stop = None;
        while let Some(last) = tokens.pop_if(|last| is_punctuation(self.text, last)) {
            stop = Some(last).filter(|last| !matches!(last.kind, Kind::Gap | Kind::Row)).or(stop);
        }
        match self.names.variables() {
            [] => self.piece(&tokens, span, mode, true),
            _ => self.statements(&tokens, span, mode),
        }
        if let Some(stop) = stop {
            self.say(&self.text[stop.span.clone()], &stop.span);
        }
    }

    /// Adds the words of a theorem's formula, which may have its hypotheses too, as in `A \text{ for } n \ge 1`.
    fn statements(&mut self, tokens: &[Token], span: Span, mode: Mode) {
        let (text, mut depth) = (self.text, 0);
        let is_cut = |at: &usize| {
            depth += nesting(&tokens[*at]);
            depth == 0 && connective(text, &tokens[*at]).is_some()
        };
        let Some(cut) = (0..tokens.len())
            .find(is_cut)
            .filter(|_| tokens.len() > 1 && !text[span.clone()].contains("\\begin"))
        else {
            return self.piece(tokens, span, mode, true);
        };
        let (own, has_comma) = (tokens[cut].span.clone(), cut > 0 && tokens[cut - 1].kind == Kind::Comma);
        self.piece(&tokens[..cut - usize::from(has_comma)], span.start..own.start, mode, true);
        for word in connective(text, &tokens[cut]).unwrap_or_default().replace(',', " , ").split_whitespace()
        {
            if word != ","
                || self.words.last().is_some_and(|last| !last.is(",") && !matches!(last.sort, Sort::Plain))
            {
                self.say(&word.to_lowercase(), &own);
            }
        }
        self.statements(&tokens[cut + 1..], own.end.min(span.end)..span.end, mode);
    }

    /// Adds the words of some notation. If `may_part`, it can be a list, or open with words.
    fn piece(&mut self, tokens: &[Token], span: Span, mode: Mode, may_part: bool) {
        if may_part
            && !self.names.variables().is_empty()
            && let Some(Congruence { count, residues, modulus }) = counts::congruence(tokens)
        {
            if let Some(count) = count {
                self.piece(count, span.clone(), mode, false);
                ["congruent", "to"].into_iter().for_each(|word| self.say(word, &span));
            }
            self.list(residues, span.clone(), mode);
            if let Some(modulus) = modulus {
                self.say("mod", &span);
                self.piece(modulus, span, mode, false);
            }
            return;
        }
        let source = self.text[span.clone()].trim();
        if let Some((words, length)) = leading_relation(self.names, source, tokens).filter(|_| may_part) {
            let end = tokens[length - 1].span.end;
            words.split(' ').for_each(|word| self.say(word, &(span.start..end)));
            return self.list(&tokens[length..], end..span.end, mode);
        }
        let formula = formula::read(self.names, self.text, &span, tokens, mode);
        let kinds: Vec<&Kind> = tokens.iter().take(9).map(|token| &token.kind).collect();
        let number = |scanner: &mut Self, n: i128| {
            scanner.push(Sort::Value(Node::integer(n).unplaced()), span.clone())
        };
        let is_tuple = group_length(tokens) == Some(tokens.len())
            && kinds[0] == &Kind::Open(Bracket::Round)
            && source.contains(',');
        match kinds[..] {
            [] => {}
            [
                &Kind::Integer(first),
                Kind::Relation(Relation::AtMost),
                Kind::Name(name),
                Kind::Relation(Relation::AtMost),
                &Kind::Integer(last),
            ] if is_index(self.names, name) => {
                ["n", "equals"].into_iter().for_each(|word| self.say(word, &span));
                number(self, first);
                self.say("to", &span);
                number(self, last);
            }
            _ if formula.has_relation && !formula.is_ours && has_modulus(self.text, &span) => {
                self.push(Sort::Unread(false), span)
            }
            _ if formula.has_relation => self.push(Sort::Formula(formula, mode), span),
            _ if let Some([rows, columns]) = self.sides(tokens) => {
                self.push(Sort::Value(rows), span.clone());
                self.say("by", &span);
                self.push(Sort::Value(columns), span);
            }
            [rows, Kind::Times, columns] if is_family_size(self.names, rows, columns) => {
                let side = |scanner: &mut Self, side: &Kind| match side {
                    &Kind::Integer(length) => number(scanner, length),
                    _ => scanner.say("n", &span),
                };
                side(self, rows);
                self.say("by", &span);
                side(self, columns);
            }
            [Kind::Name(name)] if name.ends_with("dots") => self.say("…", &span),
            [Kind::Name(name)] if self.names.is_bound(name) => {
                let text = if class(tokens, true).is_some() { name.to_lowercase() } else { String::new() };
                self.words.push(Word { text, sort: Sort::Name(name.clone()), span })
            }
            _ if let Some((class, _)) = class(tokens, true).filter(|found| found.1 == tokens.len()) => {
                self.say(["l", "r", "p", "n"][class], &span)
            }
            [Kind::Name(name)] if is_index(self.names, name) => self.say("n", &span),
            [Kind::Name(name)] if name != "far_star" && name != "v" => self.say(&name.to_lowercase(), &span),
            [Kind::Words(_)] => self.plain(
                span.start + source.find('{').unwrap_or(0) + 1
                    ..span.start + source.rfind('}').unwrap_or(source.len()),
            ),
            _ if let Some((family, sizes)) = graph_name(self.text, tokens) => {
                self.say(family, &span);
                sizes.into_iter().for_each(|size| number(self, size));
            }
            _ if is_tuple && may_part => {
                self.say("[", &span);
                self.list(&tokens[1..tokens.len() - 1], span.clone(), mode);
                self.say("]", &span);
            }
            _ if may_part && cut_at_commas(tokens).len() > 1 => self.list(tokens, span, mode),
            _ => match parse_tokens(tokens) {
                Ok(value) if !formula.is_open => {
                    // An edge is named as a difference is written.
                    let edge = matches!(kinds[..], [Kind::Integer(_), Kind::Minus, Kind::Integer(_)])
                        && !source.contains(' ');
                    let text =
                        if edge { source.replace(|c| HYPHENS.contains(c), "-") } else { String::new() };
                    self.words.push(Word { text, sort: Sort::Value(value), span })
                }
                _ => self.push(
                    Sort::Unread(formula.is_game || !formula.is_open && !source.contains(char::is_uppercase)),
                    span,
                ),
            },
        }
    }

    /// The sides of a board, as in `2 \times 3` and `2 \times n`.
    fn sides(&self, tokens: &[Token]) -> Option<[Expr; 2]> {
        let is_plain =
            matches!(tokens, [Token { kind: Kind::Integer(_), .. }, _, Token { kind: Kind::Integer(_), .. }]);
        let is_cross = |token: &Token| {
            token.kind == Kind::Times
                && (is_plain || ["×", "\\times"].contains(&self.text[token.span.clone()].trim()))
        };
        let (rows, columns) = tokens.split_at(tokens.iter().position(is_cross)?);
        let count = |side| parse_tokens(side).ok().filter(|side| is_count(self.names.variables(), side));
        Some([count(rows)?, count(&columns[1..])?])
    }

    fn list(&mut self, tokens: &[Token], span: Span, mode: Mode) {
        let items = cut_at_commas(tokens);
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.say(",", &span);
            }
            let own = item.first().zip(item.last()).map(|(first, last)| first.span.start..last.span.end);
            self.piece(item, own.filter(|_| items.len() > 1).unwrap_or(span.clone()), mode, false);
        }
    }
}
