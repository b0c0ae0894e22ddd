//! One word, and the marks that its text may have.

use crate::{Span, formula::Formula, is_in};
use upstar_calculator::expression::Expr;
use upstar_solver::{ParseError, syntax::Mode};

/// A stretch of text that is not plain words.
#[derive(Clone, Debug)]
pub enum Mark {
    Math,
    Code,
    Computed,
    Link(Link),
    /// Markup that may change how the words beside it read.
    Opaque,
}

/// A link whose address starts with `?`.
#[derive(Clone, Debug)]
pub struct Link {
    pub kind: LinkKind,
    /// What the reader sees, and the marks among it.
    pub words: Span,
    pub inner: Vec<(Span, Mark)>,
    pub target: Span,
    pub title: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// The words are said of a subject.
    Subject,
    /// An expression is checked in their place.
    Paraphrase,
    Cited,
    /// They are a relation that is false.
    Denial,
    Remark,
}

#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case and with no accents, with contractions written out and brackets as `[` and `]`. Empty for notation.
    pub text: String,
    pub sort: Sort,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Sort {
    Plain,
    /// Closed notation with no relation in it, or an English number.
    Value(Expr),
    Computed(Result<Expr, ParseError>),
    /// Notation with a relation in it, and whether it is set as mathematics.
    Formula(Formula, Mode),
    /// One of the essay's names, or a letter that stands for a game.
    Name(String),
    /// A board's text.
    Board(String),
    Move(String),
    /// A subtraction set or an octal code, after the name of its game.
    Rule(Expr),
    /// A link, and its own words.
    Link(Link, Vec<Word>),
    /// Notation that cannot be read, and whether it is that of a value.
    Unread(bool),
    Opaque,
}

impl Word {
    pub fn plain(&self) -> &str {
        &self.text
    }

    /// Whether this is one of the words in `list`, which has a space between each two.
    pub fn is(&self, list: &str) -> bool {
        is_in(&self.text, list)
    }

    /// Whether this is a number in words, such as "three quarters".
    pub fn is_spelt_number(&self) -> bool {
        matches!(self.sort, Sort::Value(_)) && self.text.starts_with(char::is_alphabetic)
    }

    pub fn is_link(&self, kind: LinkKind) -> bool {
        matches!(&self.sort, Sort::Link(link, _) if link.kind == kind)
    }
}

/// From the first of `words` to the last.
pub fn span_of(words: &[Word]) -> Span {
    words.first().zip(words.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}
