//! Sentences, and what can be told of one before it is parsed.

use super::chart::MAX_WORDS;
use crate::{
    Span,
    words::{LinkKind, Sort, Word, span_of},
};

/// These tell of a change to the position.
const CHANGES: &str = "if after once suppose imagine moved moving plays played playing clobbers clobbered clobbering \
    takes take taking captures capture capturing cuts cut cutting jumps leaves leave leaving becomes become becoming gives giving \
    yields reaches add adds added adding plus minus remove removes removed removing delete deleting erase swap swaps swapped \
    swapping flip flipped flipping reverse reversed reversing negate negated negating change changed changing replace replaced \
    replacing extend extended extending append appending double doubled doubling repeat repeated rotate rotated turn turned \
    turning transpose transposed recolour recolor cool cooled cooling subtract subtracting exchange exchanged exchanging";

/// The words up to a full stop, a question mark or a semicolon.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub words: Vec<Word>,
    /// With its stop.
    pub span: Span,
    pub is_question: bool,
}

/// `words` cut into sentences. A link's own stop or comma counts as standing after it.
pub fn sentences(words: &[Word]) -> Vec<Sentence> {
    let mut flat = Vec::new();
    for word in words {
        let (mut word, mut after) = (word.clone(), Vec::new());
        if let Sort::Link(_, inner) = &mut word.sort {
            let is_closed = matches!(&inner[..], [.., stop, close] if stop.is(". ?") && close.is("]"));
            after.extend(if is_closed {
                Some(inner[inner.len() - 2].clone())
            } else {
                inner.pop_if(|last| last.is(". ? ; , :"))
            });
            after.iter_mut().for_each(|stop| stop.span = word.span.end..word.span.end);
        }
        flat.extend([word].into_iter().chain(after));
    }
    let (mut sentences, mut rest) = (Vec::new(), &flat[..]);
    while !rest.is_empty() {
        let stop = rest.iter().position(|word| word.is(". ? ;")).unwrap_or(rest.len());
        let end = rest.len().min(stop + 1) + usize::from(rest.get(stop + 1).is_some_and(|word| word.is("]")));
        let is_question = rest.get(stop).is_some_and(|word| word.is("?"));
        sentences.extend((stop > 0).then(|| Sentence {
            words: rest[..stop].to_vec(),
            span: span_of(&rest[..end]),
            is_question,
        }));
        rest = &rest[end..];
    }
    sentences
}

/// Whether `word` is a remark that says who starts or how the game is won, and so changes a claim beside it.
pub(super) fn sets_a_condition(word: &Word) -> bool {
    let Sort::Link(link, inner) = &word.sort else { return false };
    let has = |list: &str| inner.iter().any(|word| word.is(list));
    let opens =
        |list: &str| inner.iter().find(|word| !word.is(", — [ but only")).is_some_and(|word| word.is(list));
    link.kind == LinkKind::Remark
        && (opens("in under with") && has("misère misere")
            || opens("if unless when except provided moving going playing")
                && has("starts begins first second"))
}

/// Whether `word` is a remark that supposes another position, or plays on from this one.
pub(super) fn changes_the_position(word: &Word) -> bool {
    let Sort::Link(link, inner) = &word.sort else { return false };
    let is_change = |word: &Word| word.is(CHANGES) && !word.is("if") || matches!(word.sort, Sort::Move(_));
    let opens = |list: &str| inner.first().is_some_and(|word| word.is(list));
    link.kind == LinkKind::Remark
        && (opens("suppose imagine assume") || opens("now next then") && inner.iter().any(is_change))
}

/// Whether `words`, coming after a move, may be about the position that it leaves.
pub(super) fn speaks_of_later(words: &[Word]) -> bool {
    let pairs = [
        ["so", "that"],
        ["move moves stone stones counter counters", "left"],
        ["is", "over"],
        ["next", "player"],
        ["go goes", "on"],
    ];
    words.iter().any(|word| word.is("now because"))
        || matches!(words, [.., player, verb] if player.is("left right") && verb.is("loses"))
        || words
            .windows(2)
            .any(|two| pairs.iter().any(|[first, second]| two[0].is(first) && two[1].is(second)))
}

/// Whether `word` is a remark that names a measure, which a later "it" may mean.
pub(super) fn names_a_measure(word: &Word) -> bool {
    let is_measure = |word: &Word| word.is("temperature mean weight stop birthday sum bracket reducibility");
    matches!(&word.sort, Sort::Link(link, inner) if link.kind == LinkKind::Remark && inner.iter().any(is_measure))
}

/// The places after a value where a comma or "and" leads to another.
pub(super) fn cuts_in_lists(words: &[Word]) -> u128 {
    let is_item = |word: &Word| {
        matches!(word.sort, Sort::Value(_) | Sort::Move(_) | Sort::Computed(_))
            || word.is("up down star l r n p positive negative fuzzy")
    };
    let leads_on = |rest: &[Word]| {
        rest.iter().position(|word| !word.is(", and")).is_some_and(|next| next > 0 && is_item(&rest[next]))
    };
    (1..words.len().min(MAX_WORDS))
        .filter(|&at| is_item(&words[at - 1]) && leads_on(&words[at..]))
        .fold(0, |cuts, at| cuts | 1 << at)
}
