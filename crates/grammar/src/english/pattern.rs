//! The words that a rule matches.

use super::figure::Fact;

#[derive(Clone, Debug)]
pub(super) enum Pattern {
    /// Any one of these words, by their numbers.
    Words(Vec<u32>),
    /// One word of a sort, and the name of its meaning.
    Token(Token, &'static str),
    Category(usize, &'static str),
    /// No words, if the test comes out so.
    Guard(Guard, bool),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeat(Box<Pattern>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Numeral,
    Value,
    Relation,
    Name,
    Noun,
    Letter,
    Board,
    Move,
    Ruleset,
    Rule,
    Member,
    Year,
    Link,
    Remark,
    Any,
}

/// Each sort of word, with its name and the type of its meaning if it has one.
pub(super) const TOKENS: [(Token, &str, Option<&str>); 15] = [
    (Token::Numeral, "numeral", Some("Number")),
    (Token::Value, "notation", Some("Value")),
    (Token::Relation, "relation", Some("Claim")),
    (Token::Name, "name", Some("Game")),
    (Token::Noun, "noun", Some("Game")),
    (Token::Letter, "letter", Some("Value")),
    (Token::Board, "text", Some("Text")),
    (Token::Move, "move", Some("Move")),
    (Token::Ruleset, "ruleset", Some("Text")),
    (Token::Rule, "rule", None),
    (Token::Member, "member", Some("Game")),
    (Token::Year, "year", None),
    (Token::Link, "link", None),
    (Token::Remark, "remark", None),
    (Token::Any, "any", None),
];

impl Token {
    pub fn type_name(self) -> Option<&'static str> {
        TOKENS.iter().find(|own| own.0 == self)?.2
    }
}

#[derive(Clone, Debug)]
pub(super) enum Guard {
    Figure(Fact),
    /// No word comes before, or only one that opens a bracket or ends a label.
    Start,
    /// No word comes before.
    First,
    /// One of these words comes somewhere before.
    After(&'static str),
    /// The words end here, or a mark or a conjunction follows.
    Pause,
    Plural,
    /// The next word ends as a verb in the singular does.
    Singular,
    /// It is between two items of a list.
    Listing,
    /// The remark just before this place gives only a source or a label.
    Lead,
    /// The last word is one of these, or the next words are.
    Behind(&'static str),
    Before(&'static str),
}

/// What a pattern needs from the table that it is read into.
pub(super) trait Vocabulary {
    fn word(&mut self, word: String) -> u32;
    fn category(&self, name: &str) -> Option<usize>;
}

/// Reads `text`. It is a `Choice` if it has a `|` outside any brackets.
pub(super) fn parse(text: &'static str, vocabulary: &mut impl Vocabulary) -> Result<Pattern, String> {
    let mut pieces = Vec::new();
    for mut piece in text.split_whitespace() {
        while let Some(rest) = piece.strip_prefix('(') {
            pieces.push("(");
            piece = rest;
        }
        let (word, marks) = piece.split_at(piece.trim_end_matches([')', '?', '*']).len());
        pieces.extend(
            [word].into_iter().filter(|word| !word.is_empty()).chain(marks.split_inclusive(|_| true)),
        );
    }
    pieces.reverse();
    let pattern = choice(&mut pieces, vocabulary)?;
    if pieces.is_empty() { Ok(pattern) } else { Err("a bracket is never opened".into()) }
}

fn choice(pieces: &mut Vec<&'static str>, vocabulary: &mut impl Vocabulary) -> Result<Pattern, String> {
    let (mut choices, mut parts) = (Vec::new(), Vec::new());
    while let Some(piece) = pieces.pop_if(|piece| *piece != ")") {
        let part = match piece {
            "|" => {
                choices.push(Pattern::Sequence(std::mem::take(&mut parts)));
                continue;
            }
            "(" => {
                let inner = choice(pieces, vocabulary)?;
                pieces.pop().ok_or("a bracket is never closed")?;
                inner
            }
            "?" => Pattern::Choice(vec![
                parts.pop().ok_or("nothing is optional")?,
                Pattern::Sequence(Vec::new()),
            ]),
            "*" => Pattern::Repeat(parts.pop().ok_or("nothing repeats")?.into()),
            _ => atom(piece, vocabulary)?,
        };
        parts.push(part);
    }
    choices.push(Pattern::Sequence(parts));
    Ok(if choices.len() == 1 { choices.remove(0) } else { Pattern::Choice(choices) })
}

fn atom(piece: &'static str, vocabulary: &mut impl Vocabulary) -> Result<Pattern, String> {
    // A digit tells two parts of one kind apart.
    let stem = |name: &'static str| name.trim_end_matches(|c: char| c.is_ascii_digit());
    if let Some(name) = piece.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
        let token =
            TOKENS.iter().find(|own| own.1 == stem(name)).ok_or(format!("there is no sort `{name}`"))?;
        Ok(Pattern::Token(token.0, name))
    } else if let Some(test) = piece.strip_prefix('@') {
        let name = test.trim_start_matches('!');
        let guard = match name.split_once(':').unwrap_or((name, "")) {
            ("start", _) => Guard::Start,
            ("first", _) => Guard::First,
            ("after", words) => Guard::After(words),
            ("listing", _) => Guard::Listing,
            ("pause", _) => Guard::Pause,
            ("plural", _) => Guard::Plural,
            ("singular", _) => Guard::Singular,
            ("lead", _) => Guard::Lead,
            ("behind", words) => Guard::Behind(words),
            ("before", words) => Guard::Before(words),
            _ => Guard::Figure(Fact::named(name).ok_or(format!("there is no guard `@{name}`"))?),
        };
        Ok(Pattern::Guard(guard, name == test))
    } else if piece.starts_with(char::is_uppercase) {
        Ok(Pattern::Category(
            vocabulary.category(stem(piece)).ok_or(format!("there is no category `{piece}`"))?,
            piece,
        ))
    } else {
        Ok(Pattern::Words(piece.split('/').flat_map(inflected).map(|word| vocabulary.word(word)).collect()))
    }
}

/// `move~` is the word with or without `s`, and `move~~` has `ing` too.
pub(super) fn inflected(word: &str) -> Vec<String> {
    let stem = word.trim_end_matches('~');
    let plural = format!("{stem}{}", if stem.ends_with("sh") || stem.ends_with("ch") { "es" } else { "s" });
    let forms = [stem.to_string(), plural, format!("{}ing", stem.strip_suffix('e').unwrap_or(stem))];
    forms.into_iter().take(1 + word.len() - stem.len()).collect()
}

impl Pattern {
    /// Calls `visit` on each token and category, with whether it may be left out and whether it may repeat.
    pub fn parts<'a>(
        &'a self,
        is_optional: bool,
        repeats: bool,
        visit: &mut impl FnMut(&'a Pattern, bool, bool),
    ) {
        match self {
            Pattern::Token(..) | Pattern::Category(..) => visit(self, is_optional, repeats),
            Pattern::Sequence(parts) => parts.iter().for_each(|part| part.parts(is_optional, repeats, visit)),
            Pattern::Choice(parts) => parts.iter().for_each(|part| part.parts(true, repeats, visit)),
            Pattern::Repeat(inner) => inner.parts(true, true, visit),
            Pattern::Words(_) | Pattern::Guard(..) => {}
        }
    }
}
