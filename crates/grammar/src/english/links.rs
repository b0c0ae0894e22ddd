//! Reading a whole sentence with its links and remarks, as it is written and as the page shows it.

use super::{
    claim::{Claim, Reading},
    reader::{Read, Reader, Stop, Unlinked, Unread},
    sentence::{Sentence, is_remark_of, sentences},
    threads::{Thread, at_stop, distinct},
};
use crate::words::{LinkKind, Sort, Word};

impl Reader {
    /// Every reading of `sentence`.
    pub fn read(&mut self, sentence: &Sentence) -> Result<Read, Unread> {
        let (words, opening) = (&sentence.words[..], self.opening.take());
        let has_claims = words.iter().any(|word| !word.is_link(LinkKind::Remark) && !word.is(", : ; — [ ]"));
        if let Some(remark) =
            words.iter().find(|word| has_claims && is_remark_of(word, &self.carrier.figure, "Condition"))
        {
            return Err(Unread { why: Stop::LeadingRemark, at: remark.span.clone(), claim_word: None });
        }
        let result = self.read_with_links(sentence, opening.as_deref());
        let threads = self.carrier.after_asides(self.threads.clone(), words, sentence.is_question);
        self.threads = distinct(threads.iter().map(at_stop));
        // A title that is a command may turn to another position, and so may a remark that leads to the next paragraph.
        let title = result.as_ref().ok().and_then(|read| read.title.as_ref());
        let title = title.map(|title| &words[..words.partition_point(|word| word.span.start < title.end)]);
        if title.is_some_and(|title| self.is("Command", title))
            || !has_claims && words[words.len() - 1].is(", : —")
        {
            self.threads = self.carrier.after_nothing(&self.threads, "Supposed");
        }
        self.opening = opening.filter(|_| self.is("Label", words));
        result
    }

    /// The readings of those sentences of a remark or a paraphrase that can be read. They leave nothing behind.
    pub fn read_aside(&mut self, words: &[Word]) -> Vec<Vec<Reading>> {
        let mut aside = self.clone();
        aside.opening = None;
        // A number after a stop belongs to an abbreviation, as in "ch. 5".
        let is_cited =
            |at: usize, sentence: &Sentence| at > 0 && matches!(sentence.words[0].sort, Sort::Value(_));
        let sentences = sentences(words).into_iter().enumerate().filter(|(at, one)| !is_cited(*at, one));
        let read = sentences.filter_map(|(_, sentence)| Some(aside.read(&sentence).ok()?.readings)).collect();
        self.carrier.work = aside.carrier.work;
        read
    }

    /// Reads `sentence` with each link as one word, and with the link's own words in its place.
    fn read_with_links(&mut self, sentence: &Sentence, opening: Option<&str>) -> Result<Read, Unread> {
        let (words, is_question) = (&sentence.words[..], sentence.is_question);
        let links = Vec::from_iter(words.iter().filter_map(|word| match &word.sort {
            Sort::Link(link, inner) if link.kind == LinkKind::Subject => Some((link, &inner[..])),
            _ => None,
        }));
        // A remark that runs on from a clause may be the end of it, as in "worth ↑ [plus a star]".
        let runs_on =
            words.windows(2).any(|pair| pair[1].is_link(LinkKind::Remark) && !pair[0].is(", : ; — [ ]"));
        if links.is_empty() && !runs_on {
            return self.read_words(words, is_question, opening);
        }
        let (before, shown) = (self.clone(), opened(words, LinkKind::Subject));
        let mut read = match self.read_words(words, is_question, opening) {
            // A link that is only a part of its clause is read with the words round it.
            Err(_) if !links.is_empty() => return self.read_words(&shown, is_question, None),
            result => result?,
        };
        if runs_on {
            read.readings.extend(before.readings(&opened(words, LinkKind::Remark), is_question, None));
        }
        if links.iter().any(|(link, _)| !link.target.is_empty()) {
            let links = Vec::from_iter(links.iter().map(|own| own.1));
            read.unlinked = Some(before.unlinked(&shown, &links, is_question, opening));
        } else if !links.is_empty() {
            // A link with no subject of its own may take one from the words before it.
            read.readings.extend(before.readings(&shown, is_question, opening));
        }
        Ok(read)
    }

    /// `shown` are the words of a sentence as the page shows them, and `links` those of each of its links.
    fn unlinked(
        &self,
        shown: &[Word],
        links: &[&[Word]],
        is_question: bool,
        opening: Option<&str>,
    ) -> Unlinked {
        // Whatever else "it" may be after another link or a remark, a reader may take it for the figure.
        let mut afresh = self.clone();
        afresh.threads = distinct(self.threads.iter().map(Thread::setting));
        let tries =
            [(self, shown, opening), (&afresh, shown, opening), (&afresh, links[links.len() - 1], None)];
        let found = tries.into_iter().find_map(|(reader, words, opening)| {
            let mut found = reader.readings(words, is_question, opening);
            found.retain(|reading| !reading.iter().any(Claim::has_unknown));
            (!found.is_empty()).then_some(found)
        });
        // A description may fit the figure too, which only a reading can show.
        let category = if found.is_some() { "Self_described" } else { "Self_named" };
        let is_self_named = links.iter().all(|own| self.is(category, own));
        Unlinked { readings: found.unwrap_or_default(), is_self_named }
    }

    /// The readings of `words`, which leave nothing behind.
    fn readings(&self, words: &[Word], is_question: bool, opening: Option<&str>) -> Vec<Reading> {
        self.clone().read_words(words, is_question, opening).map_or(Vec::new(), |read| read.readings)
    }
}

/// `words`, with the words of each link of this `kind` in its place.
pub fn opened(words: &[Word], kind: LinkKind) -> Vec<Word> {
    let own = |word: &Word| match &word.sort {
        Sort::Link(link, inner) if link.kind == kind => inner.clone(),
        _ => vec![word.clone()],
    };
    words.iter().flat_map(own).collect()
}
