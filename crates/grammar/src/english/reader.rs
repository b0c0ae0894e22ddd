//! Reading a caption sentence by sentence, and a sentence clause by clause.

use super::{
    MAX_WORK,
    chart::{Chart, MAX_WORDS, Memories, Parse, places},
    figure::Figure,
    letters::{Letters, WithLetters},
    meaning::{Composer, HERE, Meaning, Parameters, as_truth, folded},
    sentence::{
        Sentence, changes_the_position, cuts_in_lists, names_a_measure, sentences, sets_a_condition,
        speaks_of_later,
    },
    special::{
        Granted, MISERE_VALUE, conjunction, is_unknown, lift, misere, terms, without_singles, witnesses,
    },
    table::TABLE,
};
use crate::{
    Span,
    expression::{Expr, Node},
    names::Names,
    words::{self, LinkKind, Mark, Sort, Word, span_of},
};
use std::sync::Arc;

/// Readings of one sentence. Past this it is unread, since no one could be shown them all.
const MAX_READINGS: usize = 64;

/// One clause's claim.
#[derive(Clone, Debug)]
pub struct Claim {
    pub span: Span,
    pub expr: Expr,
    /// For a value or a relation that stands alone: that a side of it is shown, and that this is no accident.
    pub is_shown: Option<[Expr; 2]>,
}

impl Claim {
    /// Whether it may turn on a game or a move that the grammar cannot name.
    pub fn has_unknown(&self) -> bool {
        self.expr.has(&is_unknown)
    }
}

/// One way to read a sentence.
pub type Reading = Vec<Claim>;

#[derive(Clone, Debug)]
pub struct Unread {
    pub why: Stop,
    /// The word where reading stopped.
    pub at: Span,
    /// The clauses before it.
    pub understood: Reading,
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
    /// A remark before this sentence may have changed the position.
    AfterChange,
    /// A letter stands for no one game.
    Letter,
    /// The words parse, but it is not clear what they are about.
    NoSubject,
    MisereValue,
    TooLong,
}

/// The state of one way of reading, between two clauses.
#[derive(Clone)]
struct Thread {
    pub claims: Reading,
    pub memories: Memories,
    /// Whether this sentence has turned to another position, or to misère play.
    has_turned: bool,
}

/// Reads the caption of one figure.
#[derive(Clone)]
pub struct Reader {
    figure: Figure,
    letters: Letters,
    variables: Vec<String>,
    threads: Vec<Thread>,
    /// Steps taken, for the caller to charge and clear.
    pub work: usize,
    asked_value: bool,
    /// Whether a remark has told of a change to the position.
    is_changed: bool,
    /// Whether a remark in the last sentence named a measure.
    is_measured: bool,
}

impl Reader {
    pub fn new(figure: Figure) -> Reader {
        let initial = |memory: &'static super::table::Memory| {
            Some(Meaning::Template(memory.initial.as_ref()?, Parameters::Declared(&[]), Arc::default()))
        };
        let thread = Thread {
            claims: Vec::new(),
            memories: TABLE.memories.iter().map(initial).collect(),
            has_turned: false,
        };
        let (letters, variables, work, asked_value, is_changed) = Default::default();
        Reader {
            figure,
            letters,
            variables,
            threads: vec![thread],
            work,
            asked_value,
            is_changed,
            is_measured: false,
        }
    }

    /// The words of one paragraph of the caption, with its letters given their games.
    pub fn words(&mut self, names: &dyn Names, text: &str, span: Span, marks: &[(Span, Mark)]) -> Vec<Word> {
        let words = words::read(&WithLetters(names), text, span, marks);
        self.letters.learn(&words, &self.figure, names);
        self.variables =
            "pqrstuwxyz".chars().map(String::from).filter(|name| !names.is_bound(name)).collect();
        words
    }

    /// Every reading of `sentence`.
    pub fn read(&mut self, sentence: &Sentence) -> Result<Vec<Reading>, Unread> {
        let has_claims =
            sentence.words.iter().any(|word| !word.is_link(LinkKind::Remark) && !word.is(", : — [ ]"));
        if let Some(remark) = sentence.words.iter().find(|word| has_claims && sets_a_condition(word)) {
            return Err(Unread { why: Stop::LeadingRemark, at: remark.span.clone(), understood: Vec::new() });
        }
        if has_claims
            && self.is_changed
            && !sentence.words.iter().any(|word| word.is("drawn shown figure diagram"))
        {
            return Err(Unread {
                why: Stop::AfterChange,
                at: span_of(&sentence.words),
                understood: Vec::new(),
            });
        }
        self.is_changed = sentence.words.iter().any(changes_the_position);
        let was_measured =
            std::mem::replace(&mut self.is_measured, sentence.words.iter().any(names_a_measure));
        // A sentence that may mean something else altogether also gets a reading that claims nothing, so
        // that it is never called false.
        let mut is_doubtful = was_measured && sentence.words[0].is("it that");
        let is_inlined = |word: &Word| word.is_link(LinkKind::Subject);
        // A list of values is not cut into two clauses unless there is no other way to read the sentence.
        let mut read = |words: &[Word]| {
            let cuts = cuts_in_lists(words);
            let result = self.read_words(words, sentence.is_question, cuts);
            if result.is_err() && cuts != 0 {
                is_doubtful = true;
                self.read_words(words, sentence.is_question, 0)
            } else {
                result
            }
        };
        let mut result = read(&sentence.words);
        // A link that is only a part of its clause is read with the words round it too.
        if result.is_err() && sentence.words.iter().any(is_inlined) {
            let opened = |word: &Word| match &word.sort {
                Sort::Link(_, inner) if is_inlined(word) => inner.clone(),
                _ => vec![word.clone()],
            };
            result = read(&sentence.words.iter().flat_map(opened).collect::<Vec<_>>());
        }
        result.map(|readings| readings.into_iter().chain(is_doubtful.then(Vec::new)).collect())
    }

    /// The readings of those sentences of a remark that can be read. They leave nothing behind.
    pub fn read_remark(&mut self, words: &[Word]) -> Vec<Vec<Reading>> {
        let mut aside = self.clone();
        // A number after a stop belongs to an abbreviation, as in "ch. 5".
        let is_cited =
            |at: usize, sentence: &Sentence| at > 0 && matches!(sentence.words[0].sort, Sort::Value(_));
        let sentences = sentences(words).into_iter().enumerate().filter(|(at, one)| !is_cited(*at, one));
        let read = sentences.filter_map(|(_, sentence)| aside.read(&sentence).ok()).collect();
        self.work = aside.work;
        read
    }

    /// The value, or list of values, that `words` name and do nothing else.
    pub fn values(&mut self, words: &[Word]) -> Option<Vec<Expr>> {
        let words = &words[..words.len() - usize::from(words.last()?.is("."))];
        let (figure, letters) = (self.figure.clone(), self.letters.clone());
        let mut chart = Chart::new(words.get(..MAX_WORDS).map_or(Some(words), |_| None)?, &figure, &letters);
        let parses = (chart.after("Listing", 1) >> words.len() == 1)
            .then(|| chart.parses("Listing", 0, words.len(), &self.threads[0].memories))?;
        let list = self.composer().apply(&parses.first()?.meaning, &[]);
        Some(list.operands().into_iter().cloned().collect())
    }

    /// No clause may end at one of the `barred` places.
    fn read_words(
        &mut self,
        words: &[Word],
        is_question: bool,
        barred: u128,
    ) -> Result<Vec<Reading>, Unread> {
        let unread = |why, at: &[Word], understood| Unread { why, at: span_of(at), understood };
        if words.len() > MAX_WORDS {
            return Err(unread(Stop::TooLong, words, Vec::new()));
        }
        let (figure, letters, end, started) =
            (self.figure.clone(), self.letters.clone(), words.len(), self.work);
        let mut chart = Chart::new(words, &figure, &letters);
        if chart.after(if is_question { "Question" } else { "Aside" }, 1) >> end == 1 {
            return Ok(vec![Vec::new()]);
        }
        // The threads that stand at each place, ready for a clause; and the clauses that lead to a whole parse.
        let (mut ready, mut finished) = (vec![Vec::new(); end + 1], Vec::new());
        let opening = if is_question { 0 } else { chart.after("Opening", 1) };
        places(opening).for_each(|start| ready[start] = self.threads.clone());
        let useful = useful_clauses(&mut chart, opening, end);
        let (mut best, mut stuck) = ((0, Vec::new()), None);
        self.asked_value = false;
        for start in 0..end {
            let threads = self.distinct(std::mem::take(&mut ready[start]));
            for (category, joint) in
                [("Clause", "Joint"), ("Setting", "Pause")].into_iter().filter(|_| !threads.is_empty())
            {
                for stop in places(chart.after(category, 1 << start) & !barred).filter(|&stop| stop > start) {
                    let (next, is_last) = (
                        chart.after(joint, 1 << stop),
                        category == "Clause" && chart.after("Closing", 1 << stop) >> end == 1,
                    );
                    if !(is_last || next & useful != 0 || useful == 0 && next != 0) {
                        continue;
                    }
                    let mut after = Vec::new();
                    let is_later = speaks_of_later(&words[start.saturating_sub(2)..stop]);
                    let is_clear =
                        |thread: &&Thread| !is_later || thread.memories[TABLE.memory("played")].is_none();
                    for thread in threads.iter().filter(is_clear) {
                        for parse in chart.parses(category, start, stop, &thread.memories).iter() {
                            after.extend(self.advance(thread, parse, span_of(&words[start..stop])));
                        }
                    }
                    match after.first() {
                        Some(thread) if stop > best.0 && category == "Clause" => {
                            best = (stop, thread.claims.clone())
                        }
                        None => stuck = stuck.or(Some(start..stop)),
                        _ => {}
                    }
                    places(next).for_each(|next| ready[next].extend_from_slice(&after));
                    finished.extend(after.into_iter().filter(|_| is_last));
                }
            }
            if self.work - started + chart.work > MAX_WORK
                || ready.iter().any(|threads| threads.len() > 16 * MAX_READINGS)
            {
                self.work += chart.work;
                return Err(unread(Stop::TooLong, words, Vec::new()));
            }
        }
        self.work += chart.work;
        let finished = self.distinct(finished);
        if finished.len() > MAX_READINGS {
            return Err(unread(Stop::TooLong, words, Vec::new()));
        }
        if !finished.is_empty() {
            return Ok(self.finish(finished));
        }
        let at = chart.furthest.min(end - 1);
        let remark = words[..at]
            .iter()
            .rposition(|word| word.is_link(LinkKind::Remark))
            .filter(|&remark| remark + 2 >= at);
        let (why, at) = match (stuck.filter(|_| useful != 0), remark) {
            (Some(clause), _) => (if self.asked_value { Stop::MisereValue } else { Stop::NoSubject }, clause),
            (_, Some(remark)) => (Stop::LeadingRemark, remark..remark + 1),
            _ if words[at].is_link(LinkKind::Remark) && at + 1 < end => (Stop::LeadingRemark, at..at + 1),
            _ if chart.furthest == end => (Stop::Unfinished, at..end),
            _ if letters.is_unclear(&words[at]) => (Stop::Letter, at..at + 1),
            _ if matches!(words[at].sort, Sort::Plain) && !TABLE.words.contains_key(&words[at].text) => {
                (Stop::UnknownWord, at..at + 1)
            }
            _ => (Stop::Misplaced, at..at + 1),
        };
        Err(unread(why, &words[at], best.1))
    }

    /// The different readings of `threads`, whose memories are kept for the next sentence.
    fn finish(&mut self, threads: Vec<Thread>) -> Vec<Reading> {
        let (mut readings, mut next): (Vec<Reading>, _) = (Vec::new(), Vec::new());
        for Thread { claims, memories, has_turned } in threads {
            if readings.iter().all(|other| key(other) != key(&claims)) {
                readings.push(claims);
            }
            // The next sentence may stay with a changed position, or go back to the figure.
            if has_turned && self.figure.is_one() {
                let mut back = Reader::new(self.figure.clone()).threads.remove(0);
                back.memories[TABLE.memory("who")] = memories[TABLE.memory("who")].clone();
                next.push(back);
            }
            next.push(Thread { claims: Vec::new(), memories, has_turned: false });
        }
        self.threads = self.distinct(next);
        // The reading that claims most, in the most clauses, is the one that is shown.
        readings.sort_by_cached_key(|reading| std::cmp::Reverse((key(reading).len(), reading.len())));
        readings
    }

    fn composer(&self) -> Composer<'_> {
        Composer { figure: &self.figure, variables: &self.variables, depth: 0, work: 0 }
    }

    /// What the definition `name` in the rules makes of `arguments`.
    fn defined(&mut self, name: &str, arguments: &[Meaning]) -> Expr {
        let (parameters, body) = &TABLE.definitions[name];
        let mut composer = self.composer();
        let expr = composer
            .apply(&Meaning::Template(body, Parameters::Declared(parameters), Arc::default()), arguments);
        self.work += 8 * composer.work;
        expr
    }

    /// `thread` after one more clause; `None` if that clause has no subject.
    fn advance(&mut self, thread: &Thread, parse: &Parse, span: Span) -> Option<Thread> {
        let (here, convention) = (TABLE.memory("here"), TABLE.memory("convention"));
        let has =
            |expr: &Expr, name: &str| expr.has(&|node| matches!(node, Node::Constant(own) if own == name));
        // "The whole sum", "this position" and "under normal play" undo a setting for their own clause too.
        let forgets = |name: &str| {
            parse.writes.iter().any(|(memory, meaning)| *memory == TABLE.memory(name) && meaning.is_none())
        };
        let returns = forgets("here") && (forgets("in_part") || forgets("altered"));
        let mut expr = self.defined("itself", std::slice::from_ref(&parse.meaning));
        if has(&expr, HERE) {
            expr = match thread.memories[here].as_ref().filter(|_| !returns) {
                Some(here) => self.defined("settled", &[here.clone(), parse.meaning.clone()]),
                None if self.figure.is_one() => {
                    self.defined("of_figure", std::slice::from_ref(&parse.meaning))
                }
                None => return None,
            };
        }
        let mut expr = without_singles(expr)?;
        if thread.memories[convention].is_some() && !forgets("convention") {
            expr = misere(expr);
        }
        self.asked_value |= has(&expr, MISERE_VALUE);
        if has(&expr, MISERE_VALUE) || has(&expr, HERE) {
            return None;
        }
        let mut granted = Granted::default();
        lift(&mut expr, &mut granted);
        expr.node = folded(expr.node);
        let mut expr = conjunction(granted.facts.into_iter().chain([expr]));
        expr.rewrite(&mut |node| node.span = span.clone());
        let is_shown = self.is_shown(&granted.stated, &thread.memories[here]);
        let mut next = thread.clone();
        if as_truth(&expr) != Some(true) || is_shown.is_some() {
            next.claims.push(Claim { span, expr, is_shown });
        }
        for (memory, kind) in next.memories.iter_mut().zip(&TABLE.memories) {
            memory.take_if(|_| kind.is_brief);
        }
        next.memories[TABLE.memory("said")] = Some(parse.meaning.clone());
        for (memory, meaning) in &parse.writes {
            next.memories[*memory] = meaning.clone();
            next.has_turned |= [here, convention].contains(memory);
        }
        Some(next)
    }

    fn is_shown(&mut self, stated: &[Expr], here: &Option<Meaning>) -> Option<[Expr; 2]> {
        let term = |expr: Expr| Meaning::Term(Arc::new(expr));
        let [loose, mut strict] = [false, true].map(|is_strict| {
            let each = |games: Vec<Expr>| {
                let shown = games.into_iter().map(|game| match here {
                    Some(here) => self.defined("is_shown_here", &[term(game), here.clone()]),
                    None => self.defined("is_shown", &[term(game)]),
                });
                folded(Node::Logic(false, shown.collect())).unplaced()
            };
            stated.iter().filter_map(|stated| witnesses(stated, is_strict)).map(each).collect::<Vec<Expr>>()
        });
        let boards = self.figure.rulesets.len();
        if let Some(terms) = stated
            .first()
            .filter(|_| here.is_none() && self.figure.has("sum") == Some(true))
            .and_then(|stated| terms(stated, boards))
        {
            strict.push(self.defined("are_terms", &[term(Node::List(terms).unplaced())]));
        }
        (!loose.is_empty()).then(|| [conjunction(loose), conjunction(strict)])
    }

    /// `threads` less those that claim and remember the same as an earlier one.
    fn distinct(&mut self, mut threads: Vec<Thread>) -> Vec<Thread> {
        if threads.len() > 1 {
            let (mut seen, mut composer) = (rustc_hash::FxHashSet::default(), self.composer());
            threads.retain(|thread| {
                let memories = thread
                    .memories
                    .iter()
                    .skip(1)
                    .map(|memory| memory.as_ref().map(|memory| composer.apply(memory, &[]).to_string()));
                seen.insert((key(&thread.claims), memories.collect::<Vec<_>>(), thread.has_turned))
            });
            self.work += 8 * composer.work;
        }
        threads
    }
}

/// What a reading claims, however it is cut into clauses.
fn key(reading: &Reading) -> Vec<String> {
    let parts = |expr: &Expr| match &expr.node {
        Node::Logic(true, parts) => parts.iter().map(|part| format!("{:?}", Unplaced(part))).collect(),
        _ => vec![format!("{:?}", Unplaced(expr))],
    };
    let all = reading.iter().flat_map(|claim| claim.is_shown.iter().flatten().chain([&claim.expr]));
    let mut key: Vec<String> = all.flat_map(parts).collect();
    key.sort_unstable();
    key.dedup();
    key
}

/// Shows an expression whole, however long, and with no places.
struct Unplaced<'a>(&'a Expr);

impl std::fmt::Debug for Unplaced<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut expr = self.0.clone();
        expr.rewrite(&mut |node| node.span = 0..0);
        write!(f, "{expr:?}")
    }
}

/// The places from which clauses can lead to the end; none if no `opening` does.
fn useful_clauses(chart: &mut Chart, opening: u128, end: usize) -> u128 {
    let mut next = vec![(0, false); end + 1];
    let mut reached = opening;
    for (start, next) in next[..end].iter_mut().enumerate() {
        if reached >> start & 1 == 1 {
            let (clauses, settings) = (chart.after("Clause", 1 << start), chart.after("Setting", 1 << start));
            *next = (
                chart.after("Joint", clauses) | chart.after("Pause", settings),
                chart.after("Closing", clauses) >> end == 1,
            );
            reached |= next.0;
        }
    }
    (0..end)
        .rev()
        .fold(0, |useful, start| useful | u128::from(next[start].1 || next[start].0 & useful != 0) << start)
}
