//! A sentence with links in it, as it is written and as the page shows it.

use super::{Read, Reader, Unread};
use crate::{
    english::{
        claim::{Claim, Reading},
        sentence::Sentence,
        threads::{Thread, distinct},
    },
    words::{LinkKind, Sort, Word},
};

/// A sentence as it is to one who does not see the subjects of its links.
#[derive(Clone, Debug)]
pub struct Unlinked {
    pub readings: Vec<Reading>,
    /// Whether the words of those links say which game they are about.
    pub is_self_named: bool,
}

impl Reader {
    /// Reads `sentence` with each link as one word, and with the link's own words in its place.
    pub(super) fn read_with_links(
        &mut self,
        sentence: &Sentence,
        opening: Option<&str>,
    ) -> Result<Read, Unread> {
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
        let afresh = Reader { threads: distinct(self.threads.iter().map(Thread::setting)), ..self.clone() };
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
