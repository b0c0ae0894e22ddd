//! Families of boards that the text defines, by a formula or in a sentence.

use super::{backdrop::Backdrop, cases::blank, findings::Inset, judge::Judge};
use std::sync::Arc;
use upstar_calculator::{
    Function, Meaning,
    expression::{Expr, Node},
    fault::Span,
    names::Names,
    object::Object,
    solver::HasSolver,
};
use upstar_grammar::{
    english::{self, Reader},
    formula::counts::{letters_in, letters_of},
    words::{self, Mark, Sort, Word},
};
use upstar_solver::syntax::Relation;

/// Defines each family that the text of `judge` gives boards to. One that it brings in anew loses its old meaning.
pub(super) fn define(judge: &mut Judge, backdrop: &mut Backdrop) {
    let (text, insets) = (judge.text, judge.insets);
    for (span, _) in insets.iter().filter(|inset| matches!(inset.1, Inset::Math)) {
        let tex = text[span.clone()].trim_start();
        let Some(name) = tex.get(..1).filter(|name| {
            name.starts_with(char::is_alphabetic)
                && !"LRNP".contains(name)
                && tex[1..].starts_with(['(', '_'])
        }) else {
            continue;
        };
        let before = text[..span.start].trim_end().rsplit(' ').next().unwrap_or_default().to_lowercase();
        let is_brought_in = ["let", "write", "define"].contains(&before.as_str())
            || text[..span.start].trim_end().ends_with("enote by");
        let letters = Vec::from_iter(letters_of(&tex[1..], |_| true).into_iter().filter(|own| own != name));
        if is_brought_in
            && !letters.is_empty()
            && backdrop.families.extract_if(.., |own| own.0 == name).count() > 0
        {
            judge.evaluator.scope.set(name, None);
        }
        if judge.evaluator.scope.is_bound(name) || letters.is_empty() {
            continue;
        }
        let unknown =
            Function { parameters: Vec::new(), body: Node::integer(0).unplaced(), is_recursive: true };
        judge.evaluator.scope.set(name, Some(Meaning::Function(Arc::new(unknown))));
        let relation = judge.in_case(&blank(&letters), false, |judge| {
            by_formula(judge, backdrop, span)
                .or_else(|| is_brought_in.then(|| in_words(judge, backdrop, span, &letters))?)
        });
        let function = relation.as_ref().and_then(|relation| function(name, relation));
        backdrop
            .families
            .extend(relation.filter(|_| function.is_some()).map(|own| (name.into(), own.to_string())));
        judge.evaluator.scope.set(name, function.map(|function| Meaning::Function(Arc::new(function))));
    }
}

/// The formula at `span`, if it is like `B(m, n) = \texttt{x}^m\texttt{o}^n`.
fn by_formula(judge: &Judge, backdrop: &Backdrop, span: &Span) -> Option<Expr> {
    let (scope, rest) = (&judge.evaluator.scope, judge.text[span.end..].trim_start_matches([' ', ',']));
    // With a condition after it, it is only one case of a definition.
    if scope.ruleset.is_none() || rest.starts_with("if ") || rest.starts_with("when ") {
        return None;
    }
    let words = words::read(scope, judge.text, span.clone(), &[(span.clone(), Mark::Math)]);
    let [Word { sort: Sort::Formula(formula, _), .. }, stops @ ..] = &words[..] else { return None };
    let relation = formula.claim().filter(|_| stops.iter().all(|word| word.is(". , ;")))?;
    let Node::Chain(sides, signs) = &relation.node else { return None };
    let maker = sides.last()?.as_call()?.0;
    let is_board = scope.ruleset() == Some(maker) || backdrop.families.iter().any(|own| own.0 == maker);
    (is_board && signs == &[Relation::Equal]).then_some(relation)
}

/// What the sentence round `span` says, if it is like "Let $D_n$ be the $2 \times n$ Domineering board".
fn in_words(judge: &mut Judge, backdrop: &Backdrop, span: &Span, letters: &[String]) -> Option<Expr> {
    let sentence = english::sentences(&judge.words()).into_iter().find(|own| own.span.end > span.start)?;
    let description = backdrop.describe(judge.evaluator, &judge.text[sentence.span.clone()], &sentence.words);
    let readings =
        Reader::new(description, false).phrase(&judge.evaluator.scope, "Defining", &sentence.words);
    // A reading counts if its nouns fit one board of the family.
    let sample = Vec::from_iter(letters.iter().map(|letter| (letter.clone(), Object::count(3))));
    let fits = |reading: &english::Claim| {
        judge.in_case(&sample, false, |judge| {
            let mut holds =
                |fact: &Expr| judge.evaluator.aside(100_000, |own| own.holds(fact)).unwrap_or(false);
            reading.givens.iter().all(|given| holds(&given.expr))
        })
    };
    let mut relations = Vec::from_iter(readings.ok()?.into_iter().filter(fits).map(|own| own.asserts.expr));
    relations.dedup();
    relations.pop().filter(|_| relations.is_empty())
}

/// The function that `relation` makes of `name`, if it has each of its letters on both sides and no other of the name.
fn function(name: &str, relation: &Expr) -> Option<Function> {
    let [call, body] = relation.operands()[..] else { return None };
    let parameter = |expr: &Expr| if let Node::Name(name) = &expr.node { Some(name.clone()) } else { None };
    let parameters = call.operands().into_iter().map(parameter).collect::<Option<Vec<_>>>()?;
    let is_definition = call.as_call()?.0 == name
        && !body.has(&|node| matches!(node, Node::Call(own, _) if own == name))
        && letters_in(&parameters, body).len() == parameters.len();
    is_definition.then(|| Function { parameters, body: body.clone(), is_recursive: false })
}
