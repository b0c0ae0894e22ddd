//! The letters that a caption uses for its figure, or for the parts of it.

use super::{
    figure::{FIGURE, Figure, Layout},
    fold::constant,
};
use crate::words::{LinkKind, Sort, Word};
use upstar_calculator::{
    expression::{Expr, Node},
    names::Names,
};
use upstar_solver::Trait;

/// The essay's names, and every letter that could stand for a game.
pub(super) struct WithLetters<'a>(pub &'a dyn Names);

fn is_letter(name: &str) -> bool {
    match name.as_bytes() {
        [letter] => letter.is_ascii_uppercase() && !b"LRNPI".contains(letter),
        [letter, b'_', index] => b"ABGHXY".contains(letter) && index.is_ascii_digit(),
        _ => false,
    }
}

impl Names for WithLetters<'_> {
    fn is_bound(&self, name: &str) -> bool {
        self.0.is_bound(name) || self.is_letter(name)
    }

    fn is_family(&self, name: &str) -> bool {
        self.0.is_family(name)
    }

    /// H₂ is no letter if the essay has a family H.
    fn is_letter(&self, name: &str) -> bool {
        is_letter(name) && !self.0.is_family(&name[..1])
    }

    fn variables(&self) -> &[String] {
        self.0.variables()
    }

    fn ruleset(&self) -> Option<&str> {
        self.0.ruleset()
    }

    fn is_builtin(&self, name: &str) -> bool {
        self.0.is_builtin(name)
    }

    fn has_short_measures(&self) -> bool {
        true
    }

    fn nearest(&self, name: &str) -> Option<String> {
        self.0.nearest(name)
    }
}

/// Each letter met so far, with the game that it stands for if that is clear.
#[derive(Clone, Default)]
pub(super) struct Letters(Vec<(String, Option<Expr>)>);

fn expressions(word: &Word) -> Vec<Expr> {
    match &word.sort {
        Sort::Name(name) => vec![Node::Name(name.clone()).unplaced()],
        Sort::Value(value) => vec![value.clone()],
        Sort::Formula(formula, _) => {
            formula.pairs.iter().filter_map(|pair| pair.claim.clone().ok()).collect()
        }
        Sort::Link(_, words) => words.iter().flat_map(expressions).collect(),
        _ => Vec::new(),
    }
}

fn in_order<'e>(expr: &'e Expr, out: &mut Vec<&'e Expr>) {
    out.push(expr);
    expr.operands().into_iter().for_each(|operand| in_order(operand, out));
}

/// Whether `terms` are subtracted just where `figure` draws a minus sign.
fn has_signs_of(figure: &Figure, terms: &[(bool, Expr)]) -> bool {
    let subtracted = Vec::from_iter(terms.iter().map(|term| term.0));
    subtracted == figure.negated || !subtracted.contains(&true) && !figure.has_negated()
}

/// The letter that `expr` is, if the essay has not bound it.
fn free_letter(names: &dyn Names, expr: &Expr) -> Option<String> {
    match &expr.node {
        Node::Name(name) if is_letter(name) && !names.is_bound(name) => Some(name.clone()),
        _ => None,
    }
}

/// An item of the figure, or of what the function `list` makes of it.
fn part(list: Option<&str>, index: usize) -> Expr {
    let list = list.map_or(constant(FIGURE), |list| Node::builtin(list, [constant(FIGURE)]).unplaced());
    Node::Index(Box::new([list, Node::integer(index as i128).unplaced()])).unplaced()
}

/// What each of the `new` letters stands for, if that is clear from the `nodes` of the notation that has them.
fn games_of(new: &[String], nodes: &[&Expr], figure: &Figure, names: &dyn Names) -> Vec<Option<Expr>> {
    let letter = |expr: &Expr| free_letter(names, expr);
    let parts =
        (!figure.is_several()).then_some(if figure.rulesets.len() > 1 { "boards" } else { "components" });
    // The first sum that has a term for each part, and no letter twice.
    let sum = nodes.iter().position(|node| match &node.node {
        Node::Sum(terms) if terms.len() == figure.parts && figure.is_one() => new
            .iter()
            .all(|name| terms.iter().filter(|term| letter(&term.1).as_ref() == Some(name)).count() == 1),
        _ => false,
    });
    let first_use = nodes.iter().position(|node| letter(node).is_some_and(|name| new.contains(&name)));
    let sum = sum.filter(|&sum| new.len() > 1 || Some(sum) < first_use && figure.rulesets.len() > 1);
    // Under a sum, the G of "G + G" or "2·G" is a term and not the whole.
    let is_term = nodes.iter().any(|node| {
        matches!(node.node, Node::Sum(_) | Node::Product(_))
            && node.operands().into_iter().any(|own| letter(own).is_some())
    });
    // G₁ and G₃ are not two games that stand side by side.
    let follows = |a: &String, b: &String| match (a.as_bytes(), b.as_bytes()) {
        ([a, _, i], [b, _, j]) if a == b => i + 1 == *j,
        _ => a < b,
    };
    let is_in_turn = new.is_sorted_by(follows);
    // Beside a G that the essay has bound, H is some other game.
    let is_beside_name = nodes
        .iter()
        .any(|node| matches!(&node.node, Node::Name(name) if is_letter(name) && names.is_bound(name)));
    let game = |(index, name): (usize, &String)| match sum.map(|sum| &nodes[sum].node) {
        _ if figure.is_lettered && name.as_str() < "G" => None,
        // In a line of play G may be any of its positions, and by a thermograph T may be the temperature.
        _ if figure.layout == Layout::Sequence
            || figure.layout == Layout::Thermograph && "TM".contains(name) =>
        {
            None
        }
        // G₂ alone may be a part, an option, G cooled by 2, or a heap of 2.
        _ if name.len() > 1
            && new.len() == 1
            && (figure.parts > 1 || figure.layout != Layout::Board || figure.has(Trait::Heaps)) =>
        {
            None
        }
        // G₁ may be meant for the essay's G1.
        _ if name.len() > 1
            && [name.replace('_', ""), name.replace('_', "").to_lowercase()]
                .iter()
                .any(|own| names.is_bound(own)) =>
        {
            None
        }
        // In H + G the first letter may be meant of the second term.
        Some(Node::Sum(terms)) if !is_in_turn || !has_signs_of(figure, terms) => None,
        Some(Node::Sum(terms)) => {
            terms.iter().position(|term| letter(&term.1).as_ref() == Some(name)).map(|at| {
                if terms[at].0 {
                    Node::Negative(Box::new(part(parts, at))).unplaced()
                } else {
                    part(parts, at)
                }
            })
        }
        _ if new.len() == 1 && figure.is_one() => {
            // Under a minus sign, G may be the board without it.
            let is_whole = (figure.rulesets.len() < 2 || !is_term) && !figure.has_negated();
            (is_whole && !is_beside_name).then(|| constant(FIGURE))
        }
        _ if new.len() == figure.parts && is_in_turn && !figure.has_negated() => Some(part(parts, index)),
        _ => None,
    };
    new.iter().enumerate().map(game).collect()
}

impl Letters {
    /// Learns the letters of `words` that the essay has not bound.
    pub fn learn(&mut self, words: &[Word], figure: &Figure, names: &dyn Names) {
        // "A row" and "a T-shaped region" have no such letter, and a remark binds none.
        let counts = |at: &usize| {
            !words[*at].is("a")
                && !words.get(at + 1).is_some_and(|next| next.is("shape shaped tromino tetromino pentomino"))
                && !words[*at].is_link(LinkKind::Remark)
        };
        let letter = |expr: &Expr| free_letter(names, expr);
        if figure.is_lettered && figure.is_one() && self.0.is_empty() {
            let lettered =
                ('A'..='K').map(String::from).zip(0..figure.parts).filter(|(name, _)| !names.is_bound(name));
            self.0.extend(lettered.map(|(name, index)| (name, Some(part(Some("components"), index)))));
        }
        let is_first = self.0.iter().all(|(name, _)| figure.is_lettered && name.as_str() < "G");
        let (mut new, mut others): (Vec<String>, Vec<String>) = Default::default();
        let (exprs, mut nodes) = (Vec::from_iter(words.iter().map(expressions)), Vec::new());
        for (at, own) in exprs.iter().enumerate() {
            let mut met = Vec::new();
            own.iter().for_each(|expr| in_order(expr, &mut met));
            if counts(&at) {
                nodes.extend(&met);
            }
            for name in met.into_iter().filter_map(letter) {
                let is_known = self.0.iter().any(|known| known.0 == name)
                    || new.contains(&name)
                    || others.contains(&name);
                match counts(&at) {
                    _ if is_known => {}
                    true => new.push(name),
                    false => others.extend((name != "A").then_some(name)),
                }
            }
        }
        // A remark that follows a letter, or has it, may give it to a part or an option.
        let has_new = |at: usize| {
            exprs[at]
                .iter()
                .any(|own| own.has(&|node| matches!(node, Node::Name(name) if new.contains(name))))
        };
        let is_gloss =
            |at: usize| words[at].is_link(LinkKind::Remark) && (has_new(at) || has_new(at.saturating_sub(2)));
        let is_glossed =
            (figure.parts > 1 || figure.layout != Layout::Board) && (1..words.len()).any(is_gloss);
        let games = if is_first && !is_glossed {
            games_of(&new, &nodes, figure, names)
        } else {
            vec![None; new.len()]
        };
        self.0.extend(new.into_iter().zip(games));
        // Any other letter, such as one that a remark brings in, stands for nothing.
        self.0.extend(others.into_iter().map(|name| (name, None)));
    }

    /// `expr` with its letters replaced by their games; `None` if one stands for nothing.
    pub fn replaced(&self, mut expr: Expr) -> Option<Expr> {
        let mut is_clear = true;
        expr.rewrite(&mut |expr| {
            if let Node::Name(name) = &expr.node
                && let Some((_, game)) = self.0.iter().find(|known| known.0 == *name)
            {
                is_clear &= game.is_some();
                expr.node = game.as_ref().map_or(expr.node.clone(), |game| game.node.clone());
            }
        });
        is_clear.then_some(expr)
    }

    /// Whether `word` has a letter that stands for nothing.
    pub fn is_unclear(&self, word: &Word) -> bool {
        word.text != "a" && expressions(word).into_iter().any(|expr| self.replaced(expr).is_none())
    }
}
