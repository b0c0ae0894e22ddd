//! Sentences, and what can be told of one before it is parsed.

use super::{chart::is_whole, figure::Figure, load::TABLE};
use crate::{
    Span,
    words::{LinkKind, Sort, Word, span_of},
};

/// The words up to a full stop or a question mark.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub words: Vec<Word>,
    /// With its stop.
    pub span: Span,
    pub is_question: bool,
}

impl Sentence {
    /// Whether it says only that play is misère.
    pub fn is_misere_note(&self) -> bool {
        let figure = Figure::default();
        is_whole(&self.words, &figure, "Misere_play") || is_remark_of(&self.words[0], &figure, "Misere_note")
    }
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
        let stop = rest.iter().position(|word| word.is(". ?")).unwrap_or(rest.len());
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

/// Whether `word` is a remark whose words are of the category `name`.
pub(super) fn is_remark_of(word: &Word, figure: &Figure, name: &str) -> bool {
    word.is_link(LinkKind::Remark) && is_link_of(word, figure, name)
}

/// The same, for a link of any kind.
pub(super) fn is_link_of(word: &Word, figure: &Figure, name: &str) -> bool {
    matches!(&word.sort, Sort::Link(_, inner) if is_whole(inner, figure, name))
}

/// Whether the rules have each of `words`. Few sentences of an essay pass this, and it is far quicker than a parse.
pub fn may_be_read(words: &[Word]) -> bool {
    words.iter().all(|word| !matches!(word.sort, Sort::Plain) || TABLE.words.contains_key(&word.text))
}

/// Whether `word` leaves the name of a ruleset after it as it is, as "In" does and "Fibonacci" does not.
pub fn can_lead_ruleset(word: &str) -> bool {
    let is_known = |part: &str| TABLE.words.contains_key(&part.to_lowercase());
    word.split('-').all(is_known)
        && !upstar_solver::Traits::built_in().any(|(name, _)| name.eq_ignore_ascii_case(word))
}
