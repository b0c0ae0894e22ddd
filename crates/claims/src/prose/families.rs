//! Families of boards that the text defines, by a formula or in a sentence.

use super::{
    backdrop::{Backdrop, calls},
    cases::blank,
    findings::Inset,
    judge::{Judge, marks},
};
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
    formula::{
        FAMILY,
        counts::{letters_in, letters_of},
    },
    words::{self, Mark, Sort, Word},
};
use upstar_solver::syntax::Relation;

/// Words before a formula that bring its letter in, and those after it.
const BEFORE: [&str; 6] = ["let", "write", "define", "put", "set", "denote by"];
const AFTER: [&str; 6] = ["be ", "denote", "stand", "is the ", "is a ", "is an "];
/// What may follow a formula that is all of its definition.
const ENDINGS: [&str; 7] = [".", ";", "be ", "is ", "has ", "and ", "for all "];

/// The most bytes on either side of a formula that are read, to find the sentence that defines it.
const LONGEST: usize = 1_000;

/// Defines each family that the text of `judge` gives boards to. One that it may bring in anew loses its old meaning.
pub(super) fn define(judge: &mut Judge, backdrop: &mut Backdrop) {
    let (text, insets) = (judge.text, judge.insets);
    for name in backdrop.end_families(text) {
        judge.evaluator.scope.set(&name, None);
    }
    for (span, _) in insets.iter().filter(|inset| matches!(inset.1, Inset::Math)) {
        let tex = text[span.clone()].trim_start();
        let Some(letter) = tex.get(..1).filter(|letter| {
            letter.starts_with(char::is_alphabetic)
                && tex[1..].starts_with(['(', '_'])
                && !judge.evaluator.scope.is_bound(letter)
        }) else {
            continue;
        };
        let (name, before, after) =
            (format!("{letter}{FAMILY}"), text[..span.start].trim_end(), text[span.end..].trim_start());
        let before = before[before.floor_char_boundary(before.len().saturating_sub(12))..].to_lowercase();
        let is_brought_in = BEFORE.iter().any(|words| before.ends_with(words));
        let letters = Vec::from_iter(letters_of(&tex[1..], |_| true).into_iter().filter(|own| own != letter));
        let unknown =
            Function { parameters: Vec::new(), body: Node::integer(0).unplaced(), is_recursive: true };
        let place = backdrop.families.iter().position(|own| own.0 == name);
        let formula = place.map(|place| backdrop.families.remove(place));
        let old = judge.evaluator.scope.set(&name, Some(Meaning::Function(Arc::new(unknown))));
        // G_1 and H_1 may be any games later on, so only a formula makes a family of those.
        let relation = (!letters.is_empty()).then(|| {
            judge.in_case(&blank(&letters), false, |judge| {
                by_formula(judge, backdrop, span).or_else(|| {
                    (is_brought_in && !"GH".contains(letter))
                        .then(|| in_words(judge, backdrop, span, &letters))?
                })
            })
        });
        let defined = relation.flatten().and_then(|relation| Some((function(&name, &relation)?, relation)));
        let is_anew = is_brought_in
            || !letters.is_empty()
                && (tex.contains("tt") || AFTER.iter().any(|words| after.starts_with(words)));
        if defined.is_none() && !is_anew {
            judge.evaluator.scope.set(&name, old);
            backdrop.families.extend(formula);
            continue;
        }
        for (dependant, _) in backdrop.families.extract_if(.., |own| calls(&own.1, &name, None)) {
            judge.evaluator.scope.set(&dependant, None);
        }
        backdrop.families.extend(defined.as_ref().map(|own| (name.clone(), own.1.clone())));
        judge.evaluator.scope.set(&name, defined.map(|own| Meaning::Function(Arc::new(own.0))));
    }
}

/// The formula at `span`, if it is like `B(m, n) = \texttt{x}^m\texttt{o}^n`.
fn by_formula(judge: &Judge, backdrop: &Backdrop, span: &Span) -> Option<Expr> {
    let (scope, rest) = (&judge.evaluator.scope, judge.text[span.end..].trim_start_matches([' ', ',']));
    // After anything else it may be only one case of a definition, or a part of one.
    let is_ended = rest.is_empty()
        || judge.text[span.clone()].trim_end().ends_with('.')
        || ENDINGS.iter().any(|words| rest.starts_with(words));
    if scope.ruleset.is_none() || !is_ended {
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

/// The sentence that has `span` in it. Only the text up to the second stop on either side is read.
fn sentence_at(judge: &Judge, span: &Span) -> Option<english::Sentence> {
    let (text, insets) = (judge.text, judge.insets);
    let from = text.ceil_char_boundary(span.start.saturating_sub(LONGEST));
    let to = text.floor_char_boundary(span.end + LONGEST);
    let from = text[from..span.start].rmatch_indices(". ").nth(1).map_or(from, |stop| from + stop.0);
    let to = text[span.end..to].match_indices(". ").nth(1).map_or(to, |stop| span.end + stop.0);
    // No inset is cut in two.
    let (before, rest) = insets.split_at(insets.partition_point(|own| own.0.start < from));
    let (inside, after) = rest.split_at(rest.partition_point(|own| own.0.end <= to));
    let stretch = before.last().map_or(from, |own| own.0.end.max(from))
        ..after.first().map_or(to, |own| own.0.start.min(to));
    let words = words::read(&judge.evaluator.scope, text, stretch, &marks(text, inside));
    english::sentences(&words).into_iter().find(|own| own.span.end > span.start)
}

/// What the sentence round `span` says, if it is like "Let $D_n$ be the $2 \times n$ Domineering board".
fn in_words(judge: &mut Judge, backdrop: &Backdrop, span: &Span, letters: &[String]) -> Option<Expr> {
    let sentence = sentence_at(judge, span)?;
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
