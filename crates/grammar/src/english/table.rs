//! The lexicon and the rules, as they are held once they are loaded.

use super::pattern::Pattern;
use rustc_hash::FxHashMap;
use upstar_calculator::expression::Expr;

/// What a meaning is. A `Number` is a `Value`, and a `Value` is a `Game`.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Type {
    /// One of those that `basics.txt` declares, or `A` for any.
    Named(&'static str),
    List(Box<Type>),
    Optional(Box<Type>),
    Function(Vec<Type>, Box<Type>),
    /// That of `unknown` and `impossible`, which fit anywhere.
    Never,
}

#[derive(Clone, Debug)]
pub(super) struct Signature {
    pub parameters: Vec<(&'static str, Type)>,
    pub result: Type,
}

impl Signature {
    pub fn as_type(&self) -> Type {
        match &self.parameters[..] {
            [] => self.result.clone(),
            all => Type::Function(all.iter().map(|own| own.1.clone()).collect(), self.result.clone().into()),
        }
    }
}

/// An expression, and what else its words do.
#[derive(Debug)]
pub(super) struct Meaning {
    pub body: Expr,
    /// The referents that they mention, by the number of each one's kind.
    pub mentions: Vec<(usize, Expr)>,
    /// What they take for granted, even under a negation.
    pub givens: Vec<Expr>,
}

/// A function of the calculator's, a form of the composer's, a definition or an entry of the lexicon.
#[derive(Debug)]
pub(super) struct Function {
    pub signature: Signature,
    pub meaning: Option<Meaning>,
    /// How to say it, with `{0}` for its first argument. A definition that has a phrase stays in a statement.
    pub phrase: Option<String>,
}

/// What a rule says of its whole clause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flag {
    /// It tells of a player's choices, so it is not about the result of a move that was only described.
    Menu,
    /// It sets a scene of its own, from any of those that are open.
    Anew,
    /// It may be meant loosely, so it is refused but never called false.
    Loose,
    /// Inside a negation or a count it may have another sense or another scope, so it is refused there.
    Affirmed,
    /// It may be said in passing, so what it leaves for the next clause stands beside what the last one left.
    Passing,
    /// It is there only to keep the gate from guessing, so it is never the only reading.
    Rival,
    Misere,
    Normal,
}

#[derive(Debug)]
pub(super) struct Rule {
    pub pattern: Pattern,
    /// `None` in a class of words.
    pub meaning: Option<Meaning>,
    pub flags: Vec<Flag>,
    /// Whether it hides the other rules of its category that match the same words.
    pub is_specific: bool,
    /// The name and the category of each part that may be left out.
    pub optional: Vec<(&'static str, Option<usize>)>,
    /// Its text, as it is in the lexicon. `None` for a rule of syntax.
    pub entry: Option<&'static str>,
}

#[derive(Debug)]
pub(super) struct Category {
    pub name: &'static str,
    /// `None` for a class of words.
    pub signature: Option<Signature>,
    /// What it means where it is left out.
    pub default: Option<Meaning>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Lifetime {
    Clause,
    /// Until the next clause, even past a full stop.
    NextClause,
    Sentence,
    Caption,
}

/// A kind of referent.
#[derive(Debug)]
pub(super) struct Kind {
    pub name: &'static str,
    pub holds: Type,
    pub lifetime: Lifetime,
}

#[derive(Debug, Default)]
pub(super) struct Table {
    pub categories: Vec<Category>,
    pub numbers: FxHashMap<&'static str, usize>,
    /// By name, one for each number of arguments.
    pub functions: FxHashMap<&'static str, Vec<Function>>,
    pub kinds: Vec<Kind>,
    pub words: FxHashMap<String, u32>,
}

impl Table {
    pub fn category(&self, name: &str) -> usize {
        *self.numbers.get(name).unwrap_or_else(|| panic!("the rules have no category `{name}`"))
    }

    pub fn function(&self, name: &str, arguments: usize) -> Option<&Function> {
        self.functions.get(name)?.iter().find(|function| function.signature.parameters.len() == arguments)
    }

    pub fn kind(&self, name: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.name == name)
    }
}
