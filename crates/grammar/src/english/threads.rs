//! Carrying each way of reading, with its referents, from one clause to the next.

use super::{
    chart::{Chart, MAX_WORK, Parse, is_whole},
    claim::{Claim, Reading, Statement},
    compose::{self, Choices, Composer, Referent, State},
    figure::Figure,
    fold::{constant, denies, truth},
    letters::Letters,
    load::TABLE,
    sentence::is_link_of,
    table::{Flag, Lifetime},
};
use crate::{
    Span,
    words::{Sort, Word},
};
use std::rc::Rc;
use upstar_calculator::expression::{Expr, Node};

/// Ways to read one sentence. Past this it is unread, since no one could be shown them all.
pub(super) const MAX_READINGS: usize = 128;

/// Each class of words in a link or a question, and the category that says what it does to the referents.
const ASIDES: [(&str, &str); 6] = [
    ("Seeking", "Seeking_aside"),
    ("Of_a_player", "Player_aside"),
    ("Supposition", "Supposed"),
    ("Changing", "Changed_aside"),
    ("Measuring", "Measured_aside"),
    ("Singling_out", "Part_aside"),
];

/// The state of one way of reading, between two clauses.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Thread {
    pub claims: Reading,
    referents: Vec<Referent>,
    /// The kinds of referent that this sentence has mentioned.
    fresh: Vec<usize>,
}

/// What all the threads of one caption share.
#[derive(Clone, Default)]
pub(super) struct Carrier {
    pub figure: Figure,
    /// Names for the variables of families, which are none of the author's.
    pub variables: Vec<String>,
    pub work: usize,
    /// Whether some reading has asked misère play for a value.
    pub asked_value: bool,
}

impl Carrier {
    /// `threads` after the rules of the category `name`, which take no words.
    pub fn after_nothing(&mut self, threads: &[Thread], name: &str) -> Vec<Thread> {
        let (figure, letters) = (self.figure.clone(), Letters::default());
        let parses = Chart::new(&[], &figure, &letters).parses(name, 0, 0);
        let mut next = Vec::new();
        for thread in threads {
            // They are no clause, so what the last clause has left is still there, and they set no scene for an "and".
            let is_brief = |own: &&Referent| TABLE.kinds[own.kind].lifetime <= Lifetime::NextClause;
            for mut after in self.advance(thread, &parses, 0..0, false) {
                after.referents.extend(thread.referents.iter().filter(is_brief).cloned());
                next.push(Thread { fresh: thread.fresh.clone(), ..after });
            }
        }
        distinct(next)
    }

    /// `threads` after the remarks and other links among `words`, and after `words` themselves if they are a question.
    /// Any of these may turn to a position, a measure or a part that the caption's reader knows nothing of.
    pub fn after_asides(
        &mut self,
        mut threads: Vec<Thread>,
        words: &[Word],
        is_question: bool,
    ) -> Vec<Thread> {
        if !is_question && !words.iter().any(|word| matches!(word.sort, Sort::Link(..))) {
            return threads;
        }
        let figure = self.figure.clone();
        // One that is set off by commas or brackets is about the clause beside it.
        let is_clause = |at: usize| {
            let is_of = |category| is_link_of(&words[at], &figure, category);
            matches!(words[at].sort, Sort::Link(..))
                && (words[..at].last().is_none_or(|before| before.is("; and but")) || is_of("Going_on"))
                && !is_of("Lead")
        };
        let has_clause = (0..words.len()).any(is_clause);
        threads = self.after_nothing(&threads, "Unread_aside");
        if has_clause {
            threads = self.after_nothing(&threads, "Any_aside");
        }
        let has = |category| words.iter().any(|word| is_link_of(word, &figure, category));
        if (is_question || has_clause) && !is_whole(words, &figure, "Asking_value") && !has("Asking_value") {
            threads = self.after_nothing(&threads, "Task_aside");
        }
        for (category, effect) in ASIDES {
            if has(category) || is_question && is_whole(words, &figure, category) {
                threads = self.after_nothing(&threads, effect);
            }
        }
        threads
    }

    /// `threads` after one more clause. One in which the clause has no reading borrows that of another, since to drop it
    /// would drop what it has claimed so far.
    pub fn advance_all(
        &mut self,
        threads: &[Thread],
        parses: &[Rc<Parse>],
        span: Span,
        is_tight: bool,
    ) -> Vec<Thread> {
        let mut next =
            Vec::from_iter(threads.iter().map(|own| self.advance(own, parses, span.clone(), is_tight)));
        if let Some(lender) = next.iter().position(|own| !own.is_empty()) {
            let mut borrowed = next[lender][0].clone();
            let claims = borrowed.claims.split_off(threads[lender].claims.len());
            for (thread, own) in threads.iter().zip(&mut next).filter(|own| own.1.is_empty()) {
                own.push(Thread { claims: [&thread.claims[..], &claims].concat(), ..borrowed.clone() });
            }
        }
        distinct(next.into_iter().flatten())
    }

    /// `thread` after one more clause, in each of its readings.
    pub fn advance(
        &mut self,
        thread: &Thread,
        parses: &[Rc<Parse>],
        span: Span,
        is_tight: bool,
    ) -> Vec<Thread> {
        let candidates = |name: &str, is_tight: bool| {
            let kind = TABLE.kind(name).expect("`basics.txt` declares it");
            let most = if is_tight && thread.fresh.contains(&kind) { 1 } else { usize::MAX };
            Vec::from_iter(
                thread.referents.iter().filter(|own| own.kind == kind).map(|own| &own.expr).take(most),
            )
        };
        let (mut threads, mut has_plain) = (Vec::new(), false);
        for parse in parses {
            let mut scenes = candidates("Scene", is_tight && !parse.has(Flag::Anew));
            scenes.extend(
                candidates("Nearby", false)
                    .into_iter()
                    .filter(|_| !parse.has(Flag::Menu) && !parse.has(Flag::Anew)),
            );
            let conventions = match [Flag::Misere, Flag::Normal].map(|flag| parse.has(flag)) {
                [true, true] => vec![false, true],
                [false, false] if !thread.referents.is_empty() => {
                    let ways = |own: &Expr| [true, false].map(|way| (*own != truth(!way)).then_some(way));
                    Vec::from_iter(candidates("Misere", is_tight).into_iter().flat_map(ways).flatten())
                }
                [is_misere, _] => vec![is_misere],
            };
            let (mut choices, is_passing) = (Choices::default(), parse.has(Flag::Passing));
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
                let denies_narrowly = !state.affirmed.is_empty()
                    && statement.as_ref().is_some_and(|own| denies(own, &state.affirmed, false));
                let is_rival = |own: &&Referent| {
                    is_passing
                        && TABLE.kinds[own.kind].lifetime == Lifetime::Clause
                        && state.mentions.iter().any(|new| new.kind == own.kind)
                };
                let mentions =
                    Vec::from_iter(state.mentions.iter().chain(referents.iter().filter(is_rival)).cloned());
                for (statement, &is_misere) in
                    statement.iter().flat_map(|own| conventions.iter().map(move |way| (own, way)))
                {
                    // Who wins by a value, or which move is best, is not settled for misère play by normal play.
                    let mut expand = |statement| {
                        self.expand(statement, is_misere, &span).or_else(|| {
                            let normal = self.expand(statement, false, &span)?;
                            (conventions.len() > 1 && normal.is_of_play())
                                .then(|| self.expand(&constant("unknown"), false, &span))?
                        })
                    };
                    let parts =
                        expand(statement).zip(state.givens.iter().map(expand).collect::<Option<Vec<_>>>());
                    self.asked_value |= parts.is_none();
                    let Some((asserts, givens)) = parts else { continue };
                    let is_loose = parse.has(Flag::Loose);
                    let claim = Claim { span: span.clone(), asserts, givens, is_loose, denies_narrowly };
                    has_plain = has_plain || !parse.has(Flag::Rival);
                    threads.push(thread.after(claim, &mentions));
                }
                if !choices.advance() {
                    break;
                }
            }
        }
        if !has_plain && !threads.is_empty() {
            threads = vec![thread.after(Claim::plain(&span, "unknown"), &[])];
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
    /// The same with only its positions and its convention of play.
    pub fn setting(&self) -> Thread {
        let is_kept = |own: &&Referent| ["Scene", "Misere"].contains(&TABLE.kinds[own.kind].name);
        Thread { referents: self.referents.iter().filter(is_kept).cloned().collect(), ..Thread::default() }
    }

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

/// `thread` at the end of a sentence.
pub(super) fn at_stop(thread: &Thread) -> Thread {
    let lasts =
        |own: &&Referent| matches!(TABLE.kinds[own.kind].lifetime, Lifetime::Caption | Lifetime::NextClause);
    Thread { referents: thread.referents.iter().filter(lasts).cloned().collect(), ..Thread::default() }
}

/// The different `items`, up to a few more than can be read.
pub(super) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() <= MAX_READINGS && !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
