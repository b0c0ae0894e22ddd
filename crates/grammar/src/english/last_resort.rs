//! Edition 1's way with a sentence that the grammar cannot read.
//!
//! Such a sentence once built if nothing in it looked like a claim, so it still must. It may pass,
//! marked as not checked, only if each word that states a value, a count or an outcome lies in one
//! of the grammar's own phrases, and that phrase is true. The lists here can only refuse: nothing
//! is ever checked through them, and edition 2 does not use them.

use super::{
    chart::{BOUNDARIES, Chart, MAX_WORDS, places},
    claim_words::{asserts, claim_words},
    doubts::{NEGATIONS, Surroundings},
    figure::Figure,
    reader::{Reader, Reading},
    sentence::Sentence,
};
use crate::{
    Span,
    words::{Sort, Word, span_of},
};

/// With one of these, a paragraph straight after a figure reads as its caption.
const STRAY: &str =
    "worth value wins loses win positive negative fuzzy infinitesimal small hot cold weight temperature mean";

/// What the grammar can make of an unread sentence.
#[derive(Debug, Default)]
pub struct LastResort {
    pub phrases: Vec<Phrase>,
    /// A word that states something, and is in no phrase.
    pub loose: Option<Span>,
}

/// Words that must be true in at least one of their readings.
#[derive(Debug)]
pub struct Phrase {
    pub span: Span,
    pub readings: Vec<Reading>,
    /// A word outside it that may change what it says.
    pub hedge: Option<String>,
    /// Whether it has a word that states a value, a count or an outcome. If not, it is a whole clause.
    pub has_claim_word: bool,
}

impl Reader {
    /// A word of an earlier, unread sentence that may have changed what `sentence` is about.
    pub fn doubt(&self, sentence: &Sentence) -> Option<String> {
        self.doubts.over(&sentence.words, &self.figure)
    }

    /// Whether an unread `sentence` is nothing but phrases and the small words between them, as a link's once could be.
    pub fn is_only_phrases(&self, sentence: &Sentence) -> bool {
        let found = self.clone().last_resort(sentence);
        let is_taken =
            |word: &Word| found.phrases.iter().any(|phrase| phrase.span.contains(&word.span.start));
        !found.phrases.is_empty()
            && sentence.words.iter().all(|word| {
                is_taken(word) || super::table::TABLE.words.contains_key(&word.text) && !word.is(NEGATIONS)
            })
    }

    /// Where `sentence`, which is in body text, opens with a value or an outcome of the figure as a caption would.
    pub fn stray_claim(&mut self, sentence: &Sentence) -> Option<Span> {
        let words = &sentence.words;
        let around = Surroundings { words, is_free: vec![true; words.len()], figure: &self.figure.clone() };
        let is_own = |word: &Word| {
            matches!(word.sort, Sort::Plain | Sort::Value(_))
                || matches!(word.sort, Sort::Name(_)) && word.text.len() > 1
        };
        if around.hedge().or(around.shift(0..words.len())).is_some() {
            return None;
        }
        let first = self.read(sentence).ok().filter(|_| sentence.words.iter().all(is_own))?.remove(0);
        let states = |claim: &&super::Claim| {
            let inside = |word: &&Word| claim.span.contains(&word.span.start);
            claim.is_shown.is_none() && sentence.words.iter().filter(inside).any(|word| word.is(STRAY))
        };
        first.iter().find(states).map(|claim| claim.span.clone())
    }

    /// Clears the doubts, after a sentence that was read and named its own subject.
    pub fn settle(&mut self) {
        self.doubts.settle();
        self.has_claimed = true;
    }

    /// Goes over the sentence last read again, taking the longest phrase at each word.
    pub fn last_resort(&mut self, sentence: &Sentence) -> LastResort {
        let (words, mut found, mut at) = (&sentence.words[..], LastResort::default(), 0);
        let figure = Figure { is_last_resort: true, ..self.figure.clone() };
        let (letters, doubt) = (self.letters.clone(), self.doubt(sentence));
        let mut stretches = Vec::new();
        self.threads = self.earlier.clone();
        while at < words.len() && self.work < 100 * super::MAX_WORK {
            let from = at.saturating_sub(1);
            let mut chart =
                Chart::new(&words[from..words.len().min(from + MAX_WORDS / 3)], &figure, &letters);
            let mut length = 1;
            for end in places(chart.after("Phrase", 1 << (at - from))).collect::<Vec<_>>().into_iter().rev() {
                let mut after = Vec::new();
                for thread in self.threads.clone() {
                    for parse in chart.parses("Phrase", at - from, end, &thread.memories).iter() {
                        after.extend(self.advance(&thread, parse, span_of(&words[at..from + end])));
                    }
                }
                if !after.is_empty() && from + end > at {
                    length = from + end - at;
                    stretches.push((at..at + length, self.finish(after)));
                    self.threads.truncate(8);
                    break;
                }
            }
            self.work += chart.work;
            at += length;
        }
        let claims = claim_words(words);
        let states = |at: usize| match &words[at].sort {
            Sort::Formula(..) if letters.are_in(&words[at]) => true,
            // `G + H` names a game, and says nothing of it.
            Sort::Value(value) if letters.are_in(&words[at]) => {
                value.to_string().contains(['*', '^', 'v', '{'])
            }
            // "Who wins?" is left to the reader.
            _ if sentence.is_question && words[..at].last().is_some_and(|word| word.is("who")) => false,
            _ => claims[at],
        };
        // A clause that states no value, count or outcome may still hedge one that does.
        let (mut is_free, mut is_unread) = (vec![true; words.len()], vec![true; words.len()]);
        for (stretch, readings) in &stretches {
            is_unread[stretch.clone()].fill(false);
            is_free[stretch.clone()]
                .fill(!stretch.clone().any(states) && !readings.iter().all(Vec::is_empty));
        }
        let around = Surroundings { words, is_free, figure: &figure };
        let hedge = around.hedge().or(doubt).or(sentence.is_question.then(|| "?".into()));
        for (stretch, mut readings) in stretches {
            let has_claim_word = stretch.clone().any(states);
            let is_clause = around.clause_start(stretch.start) == stretch.start
                && words.get(stretch.end).is_none_or(|word| word.is(BOUNDARIES));
            // Values, colours or classes alone may be a piece of a longer list, and "one" may be a pronoun.
            let is_item = |word: &Word| {
                matches!(word.sort, Sort::Value(_)) || word.is(", and blue red green black white l r n p")
            };
            let is_plain = is_clause
                && !words[stretch.start].is("one")
                && !words[stretch.clone()].iter().all(is_item)
                && asserts(&words[stretch.clone()])
                && stretch.len() > 1
                && hedge.is_none()
                && around.shift(0..words.len()).is_none();
            // Words that may be meant loosely pass, unless they state a value or an outcome.
            let is_loose = readings.iter().any(Vec::is_empty);
            readings.retain(|claims| !claims.is_empty());
            if !readings.is_empty() && (has_claim_word || is_plain && !is_loose) {
                let hedge = hedge.clone().or(around.obstacle(&stretch)).filter(|_| has_claim_word);
                found.phrases.push(Phrase {
                    span: span_of(&words[stretch]),
                    readings,
                    hedge,
                    has_claim_word,
                });
            }
        }
        let claimed_at =
            if self.has_claimed { Some(0) } else { found.phrases.first().map(|phrase| phrase.span.start) };
        self.has_claimed = claimed_at.is_some();
        let is_answer = matches!(words, [only] if only.is("left right"));
        let is_loose = |&at: &usize| {
            is_answer
                || is_unread[at]
                    && (states(at)
                        || claimed_at.is_some_and(|start| start <= words[at].span.start)
                            && around.is_borrower(at))
        };
        found.loose = (0..words.len()).find(is_loose).map(|at| words[at].span.clone());
        self.doubts = around.doubts(&self.doubts);
        found
    }
}
