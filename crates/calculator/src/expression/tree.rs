//! The tree of an expression.

use crate::fault::Span;
use upstar_solver::syntax::{Literal, Relation, Written};

/// An expression and its place.
#[derive(Clone, Debug)]
pub struct Expr {
    pub node: Node,
    pub span: Span,
}

/// Two expressions are the same wherever they stand.
impl PartialEq for Expr {
    fn eq(&self, other: &Expr) -> bool {
        self.node == other.node
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Written(Written<Expr>),
    /// A name as an author typed it. The author's own meaning for it comes first.
    Name(String),
    /// A name in its built-in meaning, whatever the author has bound.
    Constant(String),
    Text(String),
    List(Vec<Expr>),
    Family(Box<Family>),
    /// A call as an author typed it. The author's own function comes first.
    Call(String, Vec<Argument>),
    /// A call of a built-in function, whatever the author has bound.
    Builtin(String, Vec<Argument>),
    Index(Box<[Expr; 2]>),
    Negative(Box<Expr>),
    /// Each term with whether it is subtracted.
    Sum(Vec<(bool, Expr)>),
    /// Each factor with whether it divides.
    Product(Vec<(bool, Expr)>),
    Range(Box<[Expr; 2]>),
    Chain(Vec<Expr>, Vec<Relation>),
    In(Box<[Expr; 2]>),
    Not(Box<Expr>),
    /// `and` if true, `or` if false.
    Logic(bool, Vec<Expr>),
    /// A condition and its two branches.
    If(Box<[Expr; 3]>),
}

/// A value, with its option's name if it has one.
pub type Argument = (Option<String>, Expr);

/// `body for name in list if condition …`
#[derive(Clone, Debug, PartialEq)]
pub struct Family {
    pub body: Expr,
    /// A `for` with its name, or an `if` with none.
    pub clauses: Vec<(Option<String>, Expr)>,
}

impl Node {
    /// This node with no place of its own.
    pub fn unplaced(self) -> Expr {
        Expr { node: self, span: 0..0 }
    }

    pub fn integer(number: i128) -> Node {
        Node::Written(Written::Literal(Literal { numerator: number, denominator: 1, ups: 0, nimber: 0 }))
    }

    pub fn builtin(name: &str, arguments: impl IntoIterator<Item = Expr>) -> Node {
        Node::Builtin(name.into(), arguments.into_iter().map(|argument| (None, argument)).collect())
    }

    /// The whole number that this is written as, if it is one.
    pub fn as_integer(&self) -> Option<i128> {
        match self {
            Node::Written(Written::Literal(Literal { numerator, denominator: 1, ups: 0, nimber: 0 })) => {
                Some(*numerator)
            }
            _ => None,
        }
    }
}

/// The operands of a node, by `iter` or by `iter_mut`.
macro_rules! operands {
    ($node:expr, $iter:ident, $($mut:tt)?) => {
        match $node {
            Node::Written(Written::Literal(_)) | Node::Name(_) | Node::Constant(_) | Node::Text(_) => Vec::new(),
            Node::Written(Written::Braces(sides)) => sides.$iter().flatten().collect(),
            Node::Written(Written::Switch(items)) | Node::List(items) | Node::Chain(items, _) | Node::Logic(_, items) => {
                items.$iter().collect()
            }
            Node::Written(Written::Tiny(_, inner)) | Node::Negative(inner) | Node::Not(inner) => vec![&$($mut)? **inner],
            Node::Family(family) => {
                family.clauses.$iter().map(|clause| &$($mut)? clause.1).chain([&$($mut)? family.body]).collect()
            }
            Node::Call(_, arguments) | Node::Builtin(_, arguments) => arguments.$iter().map(|a| &$($mut)? a.1).collect(),
            Node::Index(pair) | Node::Range(pair) | Node::In(pair) => pair.$iter().collect(),
            Node::Sum(terms) | Node::Product(terms) => terms.$iter().map(|term| &$($mut)? term.1).collect(),
            Node::If(parts) => parts.$iter().collect(),
        }
    };
}

impl Expr {
    /// The expressions directly inside this one.
    pub fn operands(&self) -> Vec<&Expr> {
        operands!(&self.node, iter,)
    }

    pub fn operands_mut(&mut self) -> Vec<&mut Expr> {
        operands!(&mut self.node, iter_mut, mut)
    }

    /// Whether `test` holds of this node or of any inside it.
    pub fn has(&self, test: &impl Fn(&Node) -> bool) -> bool {
        test(&self.node) || self.operands().into_iter().any(|operand| operand.has(test))
    }

    /// Calls `change` on every node, the innermost first.
    pub fn rewrite(&mut self, change: &mut impl FnMut(&mut Expr)) {
        self.operands_mut().into_iter().for_each(|operand| operand.rewrite(change));
        change(self);
    }

    /// The function and arguments of a call, whether an author or the grammar wrote it.
    pub fn as_call(&self) -> Option<(&str, &[Argument])> {
        match &self.node {
            Node::Call(name, arguments) | Node::Builtin(name, arguments) => Some((name, arguments)),
            _ => None,
        }
    }
}
