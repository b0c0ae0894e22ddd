//! What a clause says.

use super::fold::constant;
use crate::Span;
use upstar_calculator::expression::{Expr, Node};

/// Something that can be true or false.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub expr: Expr,
    /// The same with the lexicon's entries still in it, each of which has a plain phrase.
    pub typed: Expr,
    /// Whether it is of misère play, where that matters.
    pub is_misere: bool,
}

impl Statement {
    /// Whether it says who wins, or how.
    pub(super) fn is_of_play(&self) -> bool {
        const OF_PLAY: &str = "outcome wins_first winning_moves best_moves";
        self.expr.has(&|node| matches!(node, Node::Builtin(name, _) if crate::is_in(name, OF_PLAY)))
    }

    pub fn has_unknown(&self) -> bool {
        self.expr.has(&|node| matches!(node, Node::Constant(name) if name == "unknown"))
    }
}

/// What one clause says.
#[derive(Clone, Debug)]
pub struct Claim {
    pub span: Span,
    pub asserts: Statement,
    /// What it takes for granted. If one of these is false, the clause is neither true nor false.
    pub givens: Vec<Statement>,
    /// Whether it may be meant loosely, so that it must not be called false.
    pub is_loose: bool,
    /// Whether it denies or counts words that are read only where they are affirmed, so that it must be refused.
    pub denies_narrowly: bool,
}

impl Claim {
    /// The claim that is only the constant `name`.
    pub(super) fn plain(span: &Span, name: &str) -> Claim {
        let asserts = Statement { expr: constant(name), typed: constant(name), is_misere: false };
        Claim { span: span.clone(), asserts, givens: Vec::new(), is_loose: false, denies_narrowly: false }
    }

    /// Whether it is about a position that the grammar cannot name.
    pub fn has_unknown(&self) -> bool {
        self.givens.iter().chain([&self.asserts]).any(Statement::has_unknown)
    }
}

/// Two claims are the same wherever they stand.
impl PartialEq for Claim {
    fn eq(&self, other: &Claim) -> bool {
        self.asserts.expr == other.asserts.expr
            && self.givens == other.givens
            && (self.is_loose, self.denies_narrowly) == (other.is_loose, other.denies_narrowly)
    }
}

/// One way to read a sentence.
pub type Reading = Vec<Claim>;
