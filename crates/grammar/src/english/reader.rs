//! Reading the words of a sentence clause by clause, with the referents that its caption has left.

use super::{
    chart::{Chart, MAX_WORDS, MAX_WORK, is_whole, places},
    claim::{Claim, Reading},
    figure::Figure,
    letters::{Letters, WithLetters},
    load::TABLE,
    threads::{Carrier, MAX_READINGS, Thread, at_stop, distinct},
    title,
};
use crate::{
    Span,
    words::{self, LinkKind, Mark, Sort, Word, span_of},
};
use upstar_calculator::{expression::Expr, names::Names};

/// A sentence that was read whole.
#[derive(Clone, Debug)]
pub struct Read {
    /// The words at its start that only name the figure.
    pub title: Option<Span>,
    /// At least one. The first is the one to show.
    pub readings: Vec<Reading>,
    /// It is there if some clause is a link with a subject of its own.
    pub unlinked: Option<Unlinked>,
}

/// A sentence as it is to one who does not see the subjects of its links.
#[derive(Clone, Debug)]
pub struct Unlinked {
    pub readings: Vec<Reading>,
    /// Whether the words of those links say which game they are about.
    pub is_self_named: bool,
}

#[derive(Clone, Debug)]
pub struct Unread {
    pub why: Stop,
    /// The word where reading stopped.
    pub at: Span,
    /// The word that keeps the sentence from being a title, if it is where one may stand.
    pub claim_word: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// No rule has this word at all.
    UnknownWord,
    /// No rule takes this word here.
    Misplaced,
    /// The words end before a clause does.
    Unfinished,
    /// A remark stands where it could change a claim.
    LeadingRemark,
    /// A letter stands for no one game.
    Letter,
    /// The words parse, but it is not clear what they are about.
    NoSubject,
    MisereValue,
    TooLong,
}

/// Reads the caption of one figure.
#[derive(Clone, Default)]
pub struct Reader {
    pub(super) carrier: Carrier,
    letters: Letters,
    pub(super) threads: Vec<Thread>,
    /// The threads as they stood after each clause of the caption so far, for its footnotes.
    passed: Vec<Thread>,
    /// The paragraph that is being read, while a title may still come.
    pub(super) opening: Option<String>,
}

impl Reader {
    /// A reader of claims about `figure`. A caption, unlike a link, may open with a title.
    pub fn new(figure: Figure, is_captioned: bool) -> Reader {
        let mut carrier = Carrier { figure: Figure { is_captioned, ..figure }, ..Carrier::default() };
        let threads = carrier.after_nothing(&[Thread::default()], "Start");
        Reader { carrier, threads, opening: is_captioned.then(String::new), ..Reader::default() }
    }

    /// The steps taken since the last call, for the caller to charge.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.carrier.work) as u64
    }

    /// Makes ready for a footnote, which may go on from any clause so far.
    pub fn open_note(&mut self) {
        let passed = distinct(self.threads.iter().chain(&self.passed).map(at_stop));
        let objects = self.carrier.after_nothing(&passed, "Noted");
        self.threads = distinct(passed.iter().chain(&objects).map(at_stop));
    }

    /// Makes ready for an item of a list, which may turn from the game that was being spoken of.
    pub fn open_item(&mut self) {
        self.threads = self.carrier.after_nothing(&self.threads, "Any_aside");
    }

    /// The words of one paragraph of the caption, with its letters given their games.
    pub fn words(&mut self, names: &dyn Names, text: &str, span: Span, marks: &[(Span, Mark)]) -> Vec<Word> {
        let mut words = words::read(&WithLetters(names), text, span, marks);
        // An A with no noun after it is a letter.
        for at in 0..words.len() {
            if &text[words[at].span.clone()] == "A"
                && words.get(at + 1).is_none_or(|next| next.is(". , ; : ] and or is has"))
            {
                words[at].text = "A".into();
            }
        }
        let (figure, has) = (&mut self.carrier.figure, |list| words.iter().any(|word| word.is(list)));
        // Only that word says which of its parts are counted, or their letters if no other word is used for them.
        let is_lettered = figure.is_lettered && !has("group groups region regions part parts row rows");
        figure.has_dead_part &= !is_lettered && !has("component components");
        (figure.names_board, figure.names_stones) =
            (has("board boards grid grids squares graph graphs on"), has("group groups stones component"));
        self.letters.learn(&words, &self.carrier.figure, names);
        self.opening.iter_mut().for_each(|opening| *opening = text.into());
        self.carrier.variables = variables(names);
        words
    }

    /// The value, or list of values, that `words` name and do nothing else.
    pub fn values(&mut self, words: &[Word]) -> Option<Vec<Expr>> {
        let words = &words[..words.len() - usize::from(words.last()?.is("."))];
        let (figure, letters) = (self.carrier.figure.clone(), self.letters.clone());
        let mut chart = Chart::new(words.get(..MAX_WORDS).map_or(Some(words), |_| None)?, &figure, &letters);
        let parses = (chart.after("Listing", 1) >> words.len() == 1)
            .then(|| chart.parses("Listing", 0, words.len()))?;
        let [only] = &self.carrier.advance(&Thread::default(), &parses, 0..0, false)[..] else { return None };
        Some(only.claims.first()?.asserts.expr.operands().into_iter().cloned().collect())
    }

    /// Every reading of all of `words` as one phrase of the category `name`. There is at least one word.
    pub fn phrase(&mut self, names: &dyn Names, name: &str, words: &[Word]) -> Result<Vec<Claim>, Unread> {
        let (span, too_long) =
            (span_of(words), Unread { why: Stop::TooLong, at: span_of(words), claim_word: None });
        let (figure, letters, started) = (self.carrier.figure.clone(), Letters::default(), self.carrier.work);
        let mut chart = Chart::new(
            words.get(..=MAX_WORDS).map_or(Ok(words), |_| Err(too_long.clone()))?,
            &figure,
            &letters,
        );
        if chart.after(name, 1) >> words.len() != 1 {
            self.carrier.work += chart.work;
            return Err(self.why_unread(&chart, words, None));
        }
        (self.carrier.variables, self.carrier.asked_value) = (variables(names), false);
        let parses = chart.parses(name, 0, words.len());
        let threads = self.carrier.advance_all(&self.threads, &parses, span.clone(), false);
        self.carrier.work += chart.work;
        if threads.len() > MAX_READINGS || self.carrier.work - started > MAX_WORK {
            return Err(too_long);
        } else if threads.is_empty() {
            return Err(self.why_unread(&chart, words, Some(0..words.len())));
        }
        let nothing = || Claim::plain(&span, "true");
        let readings =
            distinct(threads.iter().map(|thread| thread.claims.first().cloned().unwrap_or_else(nothing)));
        self.threads = distinct(threads.iter().map(at_stop));
        Ok(readings)
    }

    /// Whether all of `words` are of the category `name`.
    pub fn is(&self, name: &str, words: &[Word]) -> bool {
        is_whole(words, &self.carrier.figure, name)
    }

    /// `text` is the paragraph of `words`, if they may open with a title.
    pub(super) fn read_words(
        &mut self,
        words: &[Word],
        is_question: bool,
        text: Option<&str>,
    ) -> Result<Read, Unread> {
        if words.len() > MAX_WORDS {
            return Err(Unread { why: Stop::TooLong, at: span_of(words), claim_word: None });
        }
        let (figure, letters, end) = (self.carrier.figure.clone(), self.letters.clone(), words.len());
        let mut chart = Chart::new(words, &figure, &letters);
        let result = match chart.after(if is_question { "Question" } else { "Aside" }, 1) >> end == 1 {
            true => Ok((None, self.presumed(&mut chart, words))),
            false => {
                let opening = if is_question { 0 } else { chart.after("Opening", 1) };
                self.clauses(&mut chart, words, opening, self.threads.clone()).map(|threads| (None, threads))
            }
        };
        let foreign = if result.is_err() && text.is_some() { title::foreign(&mut chart, end) } else { 0 };
        // A title runs to the first claim, so it is the fewest words after which the rest can be read.
        let titled = |stop: usize| {
            let opening = if stop == end { 1 << end } else { chart.after("After_title", 1 << stop) };
            let checked = title::checked_in(
                &mut chart,
                words,
                stop,
                is_question,
                text.filter(|_| opening != 0)?,
                foreign,
            )?;
            let mut threads = self.threads.clone();
            for (name, part) in checked {
                let (parses, span) = (chart.parses(name, part.start, part.end), span_of(&words[part]));
                threads = self.carrier.advance_all(&threads, &parses, span, false);
            }
            let threads =
                if stop == end { threads } else { self.clauses(&mut chart, words, opening, threads).ok()? };
            (!threads.is_empty()).then(|| (Some(span_of(&words[..stop])), threads))
        };
        let result = result.or_else(|unread| (1..=end).find_map(titled).ok_or(unread));
        self.carrier.work += chart.work;
        let titleless = |unread| Unread {
            claim_word: text.and_then(|_| title::claim_word(&mut chart, words, foreign)),
            ..unread
        };
        let (title, threads) = result.map_err(titleless)?;
        let mut readings = distinct(threads.iter().map(|thread| thread.claims.clone()));
        // The reading with the most clauses is the one that is shown.
        readings.sort_by_key(|reading| std::cmp::Reverse(reading.len()));
        self.threads = distinct(threads.iter().map(at_stop));
        Ok(Read { title, readings, unlinked: None })
    }

    /// The threads after a sentence that claims nothing, but may end in words that take something for granted.
    fn presumed(&mut self, chart: &mut Chart, words: &[Word]) -> Vec<Thread> {
        let end = words.len();
        let Some(start) = (0..end).find(|&at| chart.after("Presumed", 1 << at) >> end == 1) else {
            return self.threads.clone();
        };
        let parses = chart.parses("Presumed", start, end);
        self.carrier.advance_all(&self.threads, &parses, span_of(&words[start..]), false)
    }

    /// `threads` after the clauses that run from one of the places `opening` to the end.
    fn clauses(
        &mut self,
        chart: &mut Chart,
        words: &[Word],
        opening: u128,
        threads: Vec<Thread>,
    ) -> Result<Vec<Thread>, Unread> {
        let (end, started, barred) = (words.len(), self.carrier.work, chart.inside_lists);
        let unread = |why, at: Span| Unread { why, at: span_of(&words[at]), claim_word: None };
        // The threads that stand at each place, ready for a clause.
        let (mut ready, mut finished, mut stuck) = (vec![Vec::new(); end + 1], Vec::new(), None);
        places(opening).for_each(|start| ready[start] = threads.clone());
        let useful = useful_starts(chart, opening, barred, end);
        self.carrier.asked_value = false;
        for start in places(useful) {
            let threads = distinct(std::mem::take(&mut ready[start]));
            if threads.len() > MAX_READINGS || self.carrier.work - started + chart.work > MAX_WORK {
                return Err(unread(Stop::TooLong, 0..end));
            }
            // A bare "and" keeps to the scene that the clause before it has set.
            let is_tight =
                matches!(&words[..start], [.., before, joint] if joint.is("and") && !before.is(", ;"));
            for stop in places(chart.after("Clause", 1 << start) & !barred)
                .filter(|&stop| stop > start && !threads.is_empty())
            {
                let (next, is_last) =
                    (chart.after("Joint", 1 << stop) & useful, chart.after("Closing", 1 << stop) >> end == 1);
                if !is_last && next == 0 {
                    continue;
                }
                let (parses, span) = (chart.parses("Clause", start, stop), span_of(&words[start..stop]));
                let after = self.carrier.advance_all(&threads, &parses, span, is_tight);
                if self.carrier.figure.is_captioned {
                    self.passed = distinct(self.passed.drain(..).chain(after.iter().map(at_stop)));
                }
                stuck = after.is_empty().then_some(start..stop).or(stuck);
                for next in places(next) {
                    ready[next].extend(self.carrier.after_asides(after.clone(), &words[start..next], false));
                }
                finished.extend(after.into_iter().filter(|_| is_last));
            }
        }
        let finished = distinct(finished);
        if finished.len() > MAX_READINGS || self.carrier.work - started + chart.work > MAX_WORK {
            return Err(unread(Stop::TooLong, 0..end));
        } else if !finished.is_empty() {
            return Ok(finished);
        }
        Err(self.why_unread(chart, words, stuck))
    }

    /// Why `words` were not read. `stuck` is a stretch of them that parses, and has no meaning here.
    fn why_unread(&self, chart: &Chart, words: &[Word], stuck: Option<Span>) -> Unread {
        let (end, unread) =
            (words.len(), |why, at: Span| Unread { why, at: span_of(&words[at]), claim_word: None });
        let at = chart.furthest.min(end - 1);
        let remark = words[..end - 1].iter().take(at + 1).rposition(|word| word.is_link(LinkKind::Remark));
        match (stuck, remark.filter(|&remark| remark + 2 >= at)) {
            (Some(clause), _) => {
                unread(if self.carrier.asked_value { Stop::MisereValue } else { Stop::NoSubject }, clause)
            }
            (_, Some(remark)) => unread(Stop::LeadingRemark, remark..remark + 1),
            _ if chart.furthest == end => unread(Stop::Unfinished, at..end),
            _ if self.letters.is_unclear(&words[at]) => unread(Stop::Letter, at..at + 1),
            _ if matches!(words[at].sort, Sort::Plain) && !TABLE.words.contains_key(&words[at].text) => {
                unread(Stop::UnknownWord, at..at + 1)
            }
            _ => unread(Stop::Misplaced, at..at + 1),
        }
    }
}

/// Names for the variables of families, which are none of the author's.
fn variables(names: &dyn Names) -> Vec<String> {
    "pqrstuwxyz".chars().map(String::from).filter(|name| !names.is_bound(name)).collect()
}

/// The places that clauses can reach from `opening`, and from which they can reach the end.
fn useful_starts(chart: &mut Chart, opening: u128, barred: u128, end: usize) -> u128 {
    let (mut next, mut reached) = (vec![(0, false); end], opening);
    for (start, next) in next.iter_mut().enumerate() {
        if reached >> start & 1 == 1 {
            let stops = chart.after("Clause", 1 << start) & !barred;
            *next = (chart.after("Joint", stops), chart.after("Closing", stops) >> end == 1);
            reached |= next.0;
        }
    }
    (0..end)
        .rev()
        .fold(0, |useful, start| useful | u128::from(next[start].1 || next[start].0 & useful != 0) << start)
}
