//! A sentence of a theorem, taken apart into hypotheses and conclusions.

use super::{
    claim::Claim,
    fold::{folded, is_constant},
};
use upstar_calculator::expression::{Expr, Node};

/// A conclusion, and the hypotheses that choose its cases, outermost first.
#[derive(Clone, Debug, PartialEq)]
pub struct Implication {
    pub hypotheses: Vec<Expr>,
    pub conclusion: Expr,
}

/// One reading of a sentence.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts {
    /// What it supposes for the rest of the theorem.
    pub supposed: Vec<Expr>,
    pub implications: Vec<Implication>,
    /// Each letter that it brings in, and what that stands for: `any`, `games`, `numbers`, `whole numbers` or `positions`.
    pub sorts: Vec<(String, String)>,
}

impl Parts {
    /// `None` if a hypothesis stands where it cannot be told from a conclusion, as under a negation.
    pub fn of(claim: &Claim) -> Option<Parts> {
        let mut parts = Parts::default();
        parts.add(&claim.asserts.expr, &[])?;
        Some(parts).filter(|_| !claim.has_unknown())
    }

    fn add(&mut self, expr: &Expr, outer: &[Expr]) -> Option<()> {
        let (marked, plain): (Vec<_>, Vec<_>) =
            conjuncts(expr).into_iter().partition(|part| part.has(&is_mark));
        if !plain.is_empty() {
            let conclusion = folded(Node::Logic(true, plain.into_iter().cloned().collect()));
            self.implications.push(Implication { hypotheses: outer.into(), conclusion });
        }
        for part in marked {
            match part.as_call()? {
                ("supposed", [(_, hypothesis)]) => {
                    let own = self.hypothesis(hypothesis)?;
                    self.supposed.extend(own);
                }
                ("implies", [(_, hypothesis), (_, conclusion)]) => {
                    let own = self.hypothesis(hypothesis)?;
                    self.add(conclusion, &[outer, own.as_slice()].concat())?
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// What is left of `expr` once the sorts of its letters are noted.
    fn hypothesis(&mut self, expr: &Expr) -> Option<Option<Expr>> {
        let mut rest = Vec::new();
        for part in conjuncts(expr) {
            match part.as_call() {
                Some((
                    "ranges",
                    [(_, Expr { node: Node::Name(letter), .. }), (_, Expr { node: Node::Text(sort), .. })],
                )) => self.sorts.push((letter.clone(), sort.clone())),
                _ if part.has(&is_mark) => return None,
                _ => rest.push(part.clone()),
            }
        }
        Some(Some(folded(Node::Logic(true, rest))).filter(|rest| !is_constant(rest, "true")))
    }
}

/// Whether `node` is a part of a theorem that only this module can take apart, and has no value.
pub fn is_mark(node: &Node) -> bool {
    matches!(node, Node::Builtin(name, _) if crate::is_in(name, "implies supposed ranges"))
}

/// The parts of `expr` that must all hold.
pub fn conjuncts(expr: &Expr) -> Vec<&Expr> {
    match &expr.node {
        Node::Logic(true, parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![expr],
    }
}

/// Whether `expr` says nothing, as a link does that is judged apart.
pub fn is_true(expr: &Expr) -> bool {
    is_constant(expr, "true")
}
