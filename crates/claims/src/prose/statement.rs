//! Reading one sentence of a theorem.

use super::{judge::Judge, sentences::unread};
use upstar_calculator::{
    expression::Node,
    fault::{Fault, Result, Span},
    names::Names,
};
use upstar_grammar::{
    english::{self, Parts, Reader, Sentence},
    formula::counts::{is_bound, letters_of},
    words::{LinkKind, Sort, Word},
};

/// The readings of `sentence`. A link is judged apart, and in an `is_ranged` statement it may have letters.
pub(super) fn read(
    judge: &mut Judge,
    reader: &mut Reader,
    sentence: &Sentence,
    is_ranged: bool,
) -> Result<Vec<(english::Claim, Parts)>> {
    let (words, scope) = (&sentence.words[..], &judge.evaluator.scope);
    for word in words {
        let Sort::Link(link, _) = &word.sort else { continue };
        let parts = [&link.target, &link.title].map(|part| letters_of(&judge.text[part.clone()], |_| true));
        match link.kind {
            LinkKind::Cited => return Err(Fault::unreadable("it is cited").hint("state it with no link")),
            LinkKind::Remark => return Err(Fault::unreadable("it has a remark")),
            _ if !is_ranged && parts.concat().iter().any(|letter| scope.variables().contains(letter)) => {
                return Err(Fault::unreadable("it has a link with a letter in its subject"));
            }
            _ => {}
        }
    }
    let opened = english::opened(words, LinkKind::Subject);
    let readings = reader.phrase(scope, "Statement", words).or_else(|stop| match opened.is_empty() {
        true => Err(stop),
        false => reader.phrase(scope, "Statement", &opened),
    });
    let readings = readings.or_else(|stop| match with_bound_first(scope.variables(), words, &stop.at) {
        Some(words) => reader.phrase(scope, "Statement", &words).map_err(|_| stop),
        None => Err(stop),
    });
    let readings = readings.map_err(|stop| unread(judge, &stop))?;
    let parted = readings.into_iter().map(|claim| Parts::of(&claim).map(|parts| (claim, parts)));
    parted
        .collect::<Option<_>>()
        .filter(|_| !sentence.is_question)
        .ok_or_else(|| Fault::unreadable("the gate cannot tell what this sentence is about"))
}

/// `words` less the names in brackets that may open them, as in "(Sprague and Grundy.)".
pub(super) fn without_credit<'w>(text: &str, words: &'w [Word]) -> &'w [Word] {
    let is_name = |word: &Word| {
        let is_proper =
            matches!(word.sort, Sort::Plain) && text[word.span.clone()].starts_with(char::is_uppercase);
        word.is("and , . 's") || is_proper && !english::may_be_read(std::slice::from_ref(word))
    };
    match words.iter().position(|word| word.is("]")) {
        Some(close) if words[0].is("[") && words[1..close].iter().all(is_name) => &words[close + 1..],
        _ => words,
    }
}

/// "For n ≥ 2, a row of n squares …" for "a row of n ≥ 2 squares …", if the word `at` is such a bound.
fn with_bound_first(letters: &[String], words: &[Word], at: &Span) -> Option<Vec<Word>> {
    let at = words.iter().position(|word| word.span == *at)?;
    let Sort::Formula(formula, _) = &words[at].sort else { return None };
    let bound = formula.claim().filter(|claim| is_bound(letters, claim))?;
    let Node::Name(letter) = &bound.operands().first()?.node else { return None };
    let word = |text: &str, sort| Word { text: text.into(), sort, span: words[0].span.clone() };
    let lead = [
        word("for", Sort::Plain),
        Word { span: words[0].span.clone(), ..words[at].clone() },
        word(",", Sort::Plain),
    ];
    let letter = Word { text: String::new(), sort: Sort::Name(letter.clone()), span: words[at].span.clone() };
    Some([&lead, &words[..at], &[letter], &words[at + 1..]].concat())
}
