//! The tokens of the notation.

use std::ops::Range;

/// A kind of bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Bracket {
    Round,
    Square,
    Brace,
    Angle,
}

/// A relation between two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
    NotLess,
    NotGreater,
    NotAtMost,
    NotAtLeast,
    Confused,
    Comparable,
    Identical,
}

/// What a token is.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum Kind {
    Integer(i128),
    /// A decimal, or a fraction written as one sign.
    Fraction(i128, i128),
    Star(i128),
    /// A run of arrows, and whether it was a caret with a count, as in `^3`.
    Ups(i128, bool),
    Name(String),
    Text(String),
    Open(Bracket),
    Close(Bracket),
    Bars(usize),
    Comma,
    Colon,
    Plus,
    Minus,
    /// `±`, and whether it was typed as `+-`.
    Switch(bool),
    /// Tiny, or miny if false.
    Tiny(bool),
    Slash,
    Times,
    Range,
    /// `<`, `>` and `=` come one at a time, since `>=` may be the end of a game and then `=`.
    Relation(Relation),
    /// `⊕`.
    NimPlus,
    /// What follows is raised. In TeX, and for `²`, it comes in round brackets.
    Superscript,
    /// What follows, in round brackets, is lowered.
    Subscript,
    /// A TeX command that is not notation. Its arguments follow in round brackets.
    Command(String),
    /// TeX's `&`.
    Align,
    /// TeX's `\\`.
    Row,
    /// A wide space or a connective between two formulas.
    Gap,
    /// Words set as text inside a formula.
    Words(String),
    /// Something that is not notation, and why.
    Unknown(&'static str),
    /// Something too large to read, and why.
    PastLimit(&'static str),
}

/// A token and its bytes.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}
