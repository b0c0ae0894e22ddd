//! Reading a caption sentence by sentence, and a sentence clause by clause.

use super::{
    chart::{Chart, MAX_WORDS, MAX_WORK, Parse, is_whole, places},
    compose::{self, Choices, Composer, Referent, State},
    figure::Figure,
    fold::{constant, is_constant},
    letters::{Letters, WithLetters},
    load::TABLE,
    sentence::{Sentence, is_remark_of, sentences},
    table::{Flag, Lifetime},
    title,
};
use crate::{
    Span,
    words::{self, LinkKind, Mark, Sort, Word, span_of},
};
use std::rc::Rc;
use upstar_calculator::{
    expression::{Expr, Node},
    names::Names,
};

/// Ways to read one sentence. Past this it is unread, since no one could be shown them all.
const MAX_READINGS: usize = 128;

/// Something that can be true or false.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub expr: Expr,
    /// The same with the lexicon's entries still in it, each of which has a plain phrase.
    pub typed: Expr,
    /// Whether it is of misère play, where that matters.
    pub is_misere: bool,
}

/// What one clause says.
#[derive(Clone, Debug)]
pub struct Claim {
    pub span: Span,
    pub asserts: Statement,
    /// What it takes for granted. If one of these is false, the clause is neither true nor false.
    pub givens: Vec<Statement>,
    /// Whether it may be meant loosely, so that it must not be called false.
    pub is_loose: bool,
}

impl Claim {
    /// Whether it is about a position that the grammar cannot name.
    pub fn has_unknown(&self) -> bool {
        let is_unknown = |node: &Node| matches!(node, Node::Constant(name) if name == "unknown");
        self.givens.iter().chain([&self.asserts]).any(|own| own.expr.has(&is_unknown))
    }
}

/// Two claims are the same wherever they stand.
impl PartialEq for Claim {
    fn eq(&self, other: &Claim) -> bool {
        self.asserts.expr == other.asserts.expr
            && self.givens == other.givens
            && self.is_loose == other.is_loose
    }
}

/// One way to read a sentence.
pub type Reading = Vec<Claim>;

/// A sentence that was read whole.
#[derive(Clone, Debug)]
pub struct Read {
    /// The words at its start that only name the figure.
    pub title: Option<Span>,
    /// At least one. The first is the one to show.
    pub readings: Vec<Reading>,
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

/// The state of one way of reading, between two clauses.
#[derive(Clone, Default, PartialEq)]
struct Thread {
    claims: Reading,
    referents: Vec<Referent>,
    /// The kinds of referent that this sentence has mentioned.
    fresh: Vec<usize>,
}

/// Reads the caption of one figure.
#[derive(Clone, Default)]
pub struct Reader {
    figure: Figure,
    letters: Letters,
    variables: Vec<String>,
    threads: Vec<Thread>,
    /// The paragraph that is being read, while a title may still come.
    opening: Option<String>,
    /// Steps taken, for the caller to charge and clear.
    pub work: usize,
    asked_value: bool,
}

impl Reader {
    /// A reader of claims about `figure`. Those of a caption `may_have_title`.
    pub fn new(figure: Figure, may_have_title: bool) -> Reader {
        let mut reader = Reader { figure, opening: may_have_title.then(String::new), ..Reader::default() };
        reader.threads = reader.after_nothing(&[Thread::default()], "Start");
        reader
    }

    /// The words of one paragraph of the caption, with its letters given their games.
    pub fn words(&mut self, names: &dyn Names, text: &str, span: Span, marks: &[(Span, Mark)]) -> Vec<Word> {
        let words = words::read(&WithLetters(names), text, span, marks);
        // Only that word, or their letters, say which of its parts are counted.
        self.figure.has_dead_part &=
            !self.figure.is_lettered && !words.iter().any(|word| word.is("component components"));
        self.letters.learn(&words, &self.figure, names);
        self.opening.iter_mut().for_each(|opening| *opening = text.into());
        self.variables = variables(names);
        words
    }

    /// Every reading of `sentence`.
    pub fn read(&mut self, sentence: &Sentence) -> Result<Read, Unread> {
        let (words, opening) = (&sentence.words[..], self.opening.take());
        let has_claims = words.iter().any(|word| !word.is_link(LinkKind::Remark) && !word.is(", : ; — [ ]"));
        if let Some(remark) =
            words.iter().find(|word| has_claims && is_remark_of(word, &self.figure, "Condition"))
        {
            return Err(Unread { why: Stop::LeadingRemark, at: remark.span.clone(), claim_word: None });
        }
        // A remark that runs on from a clause may be the end of it, as in "worth ↑ [plus a star]".
        let runs_on =
            words.windows(2).any(|pair| pair[1].is_link(LinkKind::Remark) && !pair[0].is(", : ; — [ ]"));
        let mut whole = runs_on.then(|| self.clone());
        let mut result = self.read_words(words, sentence.is_question, opening.as_deref());
        // A link that is only a part of its clause is read with the words round it too.
        if result.is_err() && words.iter().any(|word| word.is_link(LinkKind::Subject)) {
            result = self.read_words(&opened(words, LinkKind::Subject), sentence.is_question, None);
        }
        if let (Ok(read), Some(whole)) = (&mut result, &mut whole) {
            let others = whole.read_words(&opened(words, LinkKind::Remark), sentence.is_question, None);
            read.readings.extend(others.into_iter().flat_map(|other| other.readings));
        }
        // A remark may turn to a position or a measure that the gate knows nothing of.
        for (category, effect) in [("Supposition", "Supposed"), ("Measuring", "Measured_aside")] {
            if words.iter().any(|word| is_remark_of(word, &self.figure, category)) {
                self.threads = self.after_nothing(&self.threads.clone(), effect);
            }
        }
        // So may a title that is a command.
        if let Ok(Read { title: Some(title), .. }) = &result
            && is_whole(
                &words[..words.partition_point(|word| word.span.start < title.end)],
                &self.figure,
                "Command",
            )
        {
            self.threads = self.after_nothing(&self.threads.clone(), "Supposed");
        }
        self.opening = opening.filter(|_| is_whole(words, &self.figure, "Label"));
        result
    }

    /// The readings of those sentences of a remark or a paraphrase that can be read. They leave nothing behind.
    pub fn read_aside(&mut self, words: &[Word]) -> Vec<Vec<Reading>> {
        let mut aside = Reader { opening: None, ..self.clone() };
        // A number after a stop belongs to an abbreviation, as in "ch. 5".
        let is_cited =
            |at: usize, sentence: &Sentence| at > 0 && matches!(sentence.words[0].sort, Sort::Value(_));
        let sentences = sentences(words).into_iter().enumerate().filter(|(at, one)| !is_cited(*at, one));
        let read = sentences.filter_map(|(_, sentence)| Some(aside.read(&sentence).ok()?.readings)).collect();
        self.work = aside.work;
        read
    }

    /// The value, or list of values, that `words` name and do nothing else.
    pub fn values(&mut self, words: &[Word]) -> Option<Vec<Expr>> {
        let words = &words[..words.len() - usize::from(words.last()?.is("."))];
        let (figure, letters) = (self.figure.clone(), self.letters.clone());
        let mut chart = Chart::new(words.get(..MAX_WORDS).map_or(Some(words), |_| None)?, &figure, &letters);
        let parses = (chart.after("Listing", 1) >> words.len() == 1)
            .then(|| chart.parses("Listing", 0, words.len()))?;
        let [only] = &self.advance(&Thread::default(), &parses, 0..0, false)[..] else { return None };
        Some(only.claims.first()?.asserts.expr.operands().into_iter().cloned().collect())
    }

    /// Every reading of all of `words` as one phrase of the category `name`. There is at least one word.
    pub fn phrase(&mut self, names: &dyn Names, name: &str, words: &[Word]) -> Result<Vec<Claim>, Unread> {
        let (span, too_long) =
            (span_of(words), Unread { why: Stop::TooLong, at: span_of(words), claim_word: None });
        let (figure, letters, started) = (self.figure.clone(), Letters::default(), self.work);
        let mut chart = Chart::new(
            words.get(..=MAX_WORDS).map_or(Ok(words), |_| Err(too_long.clone()))?,
            &figure,
            &letters,
        );
        if chart.after(name, 1) >> words.len() != 1 {
            self.work += chart.work;
            return Err(self.why_unread(&chart, words, None));
        }
        (self.variables, self.asked_value) = (variables(names), false);
        let (parses, before) = (chart.parses(name, 0, words.len()), self.threads.clone());
        let threads =
            distinct(before.iter().flat_map(|thread| self.advance(thread, &parses, span.clone(), false)));
        self.work += chart.work;
        if threads.len() > MAX_READINGS || self.work - started > MAX_WORK {
            return Err(too_long);
        } else if threads.is_empty() {
            return Err(self.why_unread(&chart, words, Some(0..words.len())));
        }
        let nothing = || {
            let asserts = Statement { expr: constant("true"), typed: constant("true"), is_misere: false };
            Claim { span: span.clone(), asserts, givens: Vec::new(), is_loose: false }
        };
        let readings =
            distinct(threads.iter().map(|thread| thread.claims.first().cloned().unwrap_or_else(nothing)));
        self.threads = distinct(threads.into_iter().map(at_stop));
        Ok(readings)
    }

    /// Whether all of `words` are of the category `name`.
    pub fn is(&self, name: &str, words: &[Word]) -> bool {
        is_whole(words, &self.figure, name)
    }

    /// `threads` after the rules of the category `name`, which take no words.
    fn after_nothing(&mut self, threads: &[Thread], name: &str) -> Vec<Thread> {
        let (figure, letters) = (self.figure.clone(), Letters::default());
        let parses = Chart::new(&[], &figure, &letters).parses(name, 0, 0);
        distinct(threads.iter().flat_map(|thread| self.advance(thread, &parses, 0..0, false)).map(at_stop))
    }

    /// `text` is the paragraph of `words`, if they may open with a title.
    fn read_words(&mut self, words: &[Word], is_question: bool, text: Option<&str>) -> Result<Read, Unread> {
        if words.len() > MAX_WORDS {
            return Err(Unread { why: Stop::TooLong, at: span_of(words), claim_word: None });
        }
        let (figure, letters, end) = (self.figure.clone(), self.letters.clone(), words.len());
        let mut chart = Chart::new(words, &figure, &letters);
        let result = match chart.after(if is_question { "Question" } else { "Aside" }, 1) >> end == 1 {
            true => Ok((None, self.threads.clone())),
            false => {
                let opening = if is_question { 0 } else { chart.after("Opening", 1) };
                self.clauses(&mut chart, words, opening, self.threads.clone()).map(|threads| (None, threads))
            }
        };
        // A title runs to the first claim, so it is the fewest words after which the rest can be read.
        let titled = |stop: usize| {
            let opening = if stop == end { 1 << end } else { chart.after("After_title", 1 << stop) };
            let checked =
                title::checked_in(&mut chart, words, stop, is_question, text.filter(|_| opening != 0)?)?;
            let mut threads = self.threads.clone();
            for part in checked {
                let (parses, span) = (chart.parses("Titled", part.start, part.end), span_of(&words[part]));
                threads = distinct(
                    threads.iter().flat_map(|thread| self.advance(thread, &parses, span.clone(), false)),
                );
            }
            let threads =
                if stop == end { threads } else { self.clauses(&mut chart, words, opening, threads).ok()? };
            (!threads.is_empty()).then(|| (Some(span_of(&words[..stop])), threads))
        };
        let result = result.or_else(|unread| (1..=end).find_map(titled).ok_or(unread));
        self.work += chart.work;
        let titleless =
            |unread| Unread { claim_word: text.and_then(|_| title::claim_word(&mut chart, words)), ..unread };
        let (title, threads) = result.map_err(titleless)?;
        let mut readings = distinct(threads.iter().map(|thread| thread.claims.clone()));
        // The reading with the most clauses is the one that is shown.
        readings.sort_by_key(|reading| std::cmp::Reverse(reading.len()));
        self.threads = distinct(threads.into_iter().map(at_stop));
        Ok(Read { title, readings })
    }

    /// `threads` after the clauses that run from one of the places `opening` to the end.
    fn clauses(
        &mut self,
        chart: &mut Chart,
        words: &[Word],
        opening: u128,
        threads: Vec<Thread>,
    ) -> Result<Vec<Thread>, Unread> {
        let (end, started, barred) = (words.len(), self.work, chart.inside_lists);
        let unread = |why, at: Span| Unread { why, at: span_of(&words[at]), claim_word: None };
        // The threads that stand at each place, ready for a clause.
        let (mut ready, mut finished, mut stuck) = (vec![Vec::new(); end + 1], Vec::new(), None);
        places(opening).for_each(|start| ready[start] = threads.clone());
        let useful = useful_starts(chart, opening, barred, end);
        self.asked_value = false;
        for start in places(useful) {
            let threads = distinct(std::mem::take(&mut ready[start]));
            if threads.len() > MAX_READINGS || self.work - started + chart.work > MAX_WORK {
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
                let after = distinct(
                    threads.iter().flat_map(|thread| self.advance(thread, &parses, span.clone(), is_tight)),
                );
                stuck = after.is_empty().then_some(start..stop).or(stuck);
                places(next).for_each(|next| ready[next].extend_from_slice(&after));
                finished.extend(after.into_iter().filter(|_| is_last));
            }
        }
        let finished = distinct(finished);
        if finished.len() > MAX_READINGS || self.work - started + chart.work > MAX_WORK {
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
                unread(if self.asked_value { Stop::MisereValue } else { Stop::NoSubject }, clause)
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

    /// `thread` after one more clause, in each of its readings.
    fn advance(&mut self, thread: &Thread, parses: &[Rc<Parse>], span: Span, is_tight: bool) -> Vec<Thread> {
        let candidates = |name: &str, is_tight: bool| {
            let kind = TABLE.kind(name).expect("`basics.txt` declares it");
            let most = if is_tight && thread.fresh.contains(&kind) { 1 } else { usize::MAX };
            Vec::from_iter(
                thread.referents.iter().filter(|own| own.kind == kind).map(|own| &own.expr).take(most),
            )
        };
        let mut threads = Vec::new();
        for parse in parses {
            let mut scenes = candidates("Scene", is_tight && !parse.has(Flag::Anew));
            scenes.extend(
                candidates("Nearby", false)
                    .into_iter()
                    .filter(|_| !parse.has(Flag::Menu) && !parse.has(Flag::Anew)),
            );
            let conventions = match [Flag::Misere, Flag::Normal].map(|flag| parse.has(flag)) {
                [true, true] => vec![false, true],
                [false, false] if !thread.referents.is_empty() => Vec::from_iter(
                    candidates("Misere", is_tight).into_iter().map(|own| is_constant(own, "true")),
                ),
                [is_misere, _] => vec![is_misere],
            };
            let mut choices = Choices::default();
            while threads.len() <= 16 * MAX_READINGS {
                let (figure, variables, referents) =
                    (&self.figure, &self.variables[..], &thread.referents[..]);
                let mut composer = Composer {
                    figure,
                    referents,
                    scenes: &scenes,
                    choices: &mut choices,
                    variables,
                    state: State::default(),
                };
                let (statement, state) = (composer.statement(parse), composer.state);
                self.work += state.work;
                for (statement, &is_misere) in
                    statement.iter().flat_map(|own| conventions.iter().map(move |way| (own, way)))
                {
                    let mut expand = |statement| self.expand(statement, is_misere, &span);
                    let parts =
                        expand(statement).zip(state.givens.iter().map(expand).collect::<Option<Vec<_>>>());
                    self.asked_value |= parts.is_none();
                    let Some((asserts, givens)) = parts else { continue };
                    let claim =
                        Claim { span: span.clone(), asserts, givens, is_loose: parse.has(Flag::Loose) };
                    threads.push(thread.after(claim, &state.mentions));
                }
                if !choices.advance() {
                    break;
                }
            }
        }
        if threads.len() > 16 * MAX_READINGS {
            self.work += MAX_WORK;
        }
        distinct(threads)
    }

    fn expand(&mut self, statement: &Expr, is_misere: bool, span: &Span) -> Option<Statement> {
        let (figure, variables, choices) = (&self.figure, &self.variables[..], &mut Choices::default());
        let mut composer =
            Composer { figure, referents: &[], scenes: &[], choices, variables, state: State::default() };
        let mut expr = composer.expanded(statement, is_misere)?;
        self.work += composer.state.work;
        expr.rewrite(&mut |node| node.span = span.clone());
        let is_misere =
            expr.has(&|node| matches!(node, Node::Builtin(name, _) if name.starts_with("misere_")));
        Some(Statement { expr, typed: statement.clone(), is_misere })
    }
}

impl Thread {
    fn after(&self, claim: Claim, mentions: &[Referent]) -> Thread {
        let mut next = self.clone();
        if claim.asserts.expr != constant("true") || !claim.givens.is_empty() {
            next.claims.push(claim);
        }
        next.referents = compose::after(&self.referents, mentions);
        next.fresh.extend(mentions.iter().map(|mention| mention.kind));
        next.fresh.sort_unstable();
        next.fresh.dedup();
        next
    }
}

/// Names for the variables of families, which are none of the author's.
fn variables(names: &dyn Names) -> Vec<String> {
    "pqrstuwxyz".chars().map(String::from).filter(|name| !names.is_bound(name)).collect()
}

/// `words`, with the words of each link of this `kind` in its place.
pub fn opened(words: &[Word], kind: LinkKind) -> Vec<Word> {
    let own = |word: &Word| match &word.sort {
        Sort::Link(link, inner) if link.kind == kind => inner.clone(),
        _ => vec![word.clone()],
    };
    words.iter().flat_map(own).collect()
}

/// `thread` at the end of a sentence.
fn at_stop(mut thread: Thread) -> Thread {
    thread.referents.retain(|own| TABLE.kinds[own.kind].lifetime == Lifetime::Caption);
    Thread { referents: thread.referents, ..Thread::default() }
}

/// The different `items`, up to a few more than can be read.
fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() <= MAX_READINGS && !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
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
