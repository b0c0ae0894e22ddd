//! The verdict on a sentence, which may have several readings, or none.

use super::{
    ambiguity::{NAME_IT, ambiguity},
    judge::{Judge, Question, Trial},
    topic::Topic,
};
use upstar_calculator::{
    expression::Expr,
    fault::{Fault, Result, Span, Verdict},
    object::Object,
    solver::{HasSolver, shortened, who_wins},
};
use upstar_grammar::english::{Claim, Reading, Stop, Unread};

/// The readings of one sentence, each with the trial of each of its clauses.
pub(super) struct Trials(Vec<(Reading, Vec<Trial>)>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Agreement {
    True,
    False,
    /// No reading is true, and some has no answer.
    Undecided,
    Mixed,
}

fn is_true(trials: &[Trial]) -> bool {
    trials.iter().all(Trial::is_true)
}

/// Whether each clause holds, up to the first that has no answer: one after that may not be about what it seems to be.
/// A clause that may be meant loosely is never false.
fn answers<'a>(reading: &'a Reading, trials: &'a [Trial]) -> impl Iterator<Item = bool> + 'a {
    (reading.iter().zip(trials)).map_while(|(claim, trial)| {
        trial.holds.as_ref().ok().copied().filter(|&holds| holds || !claim.is_loose)
    })
}

fn is_false((reading, trials): &(Reading, Vec<Trial>)) -> bool {
    answers(reading, trials).any(|holds| !holds)
}

impl Trials {
    /// If `is_begun`, the subject was evaluated for this claim, and the referee's view of that stands.
    pub fn run(judge: &mut Judge, topic: &Topic, readings: Vec<Reading>, is_begun: bool) -> Trials {
        let mut known: Vec<(Claim, Trial)> = Vec::new();
        let abstained = is_begun && judge.evaluator.solver.opinion.take_abstention();
        let mut trial = |claim: &Claim| {
            if let Some((_, trial)) = known.iter().find(|(other, _)| other == claim) {
                return trial.clone();
            }
            let trial = try_clause(judge, topic, claim, abstained);
            known.push((claim.clone(), trial.clone()));
            trial
        };
        let tried = |reading: Reading| {
            let trials = reading.iter().map(&mut trial).collect();
            (reading, trials)
        };
        Trials(readings.into_iter().map(tried).collect())
    }

    pub fn agreement(&self) -> Agreement {
        match self.0.iter().filter(|(_, trials)| is_true(trials)).count() {
            all if all == self.0.len() => Agreement::True,
            0 if self.0.iter().all(is_false) => Agreement::False,
            0 => Agreement::Undecided,
            _ => Agreement::Mixed,
        }
    }

    /// Whether some clause of some reading is not true, loosely meant or not.
    pub fn has_false(&self) -> bool {
        self.0.iter().flat_map(|own| &own.1).any(|trial| matches!(trial.holds, Ok(false)))
    }

    /// The stretches of the clauses of the reading that is shown.
    pub fn clauses(&self) -> Vec<Span> {
        self.0[0].0.iter().map(|claim| claim.span.clone()).collect()
    }

    /// Records the clauses of one reading, or refuses a sentence whose readings differ.
    /// `link` is the link whose words these are.
    pub fn record(mut self, judge: &mut Judge, topic: &Topic, span: &Span, link: Option<&Span>) {
        if self.agreement() == Agreement::Mixed {
            let fault = ambiguity(judge, topic, span, &self.0);
            return judge.refuse(link.unwrap_or(span), fault);
        }
        let undecided = self.0.iter().position(|own| !is_true(&own.1) && !is_false(own));
        let (reading, trials) = self.0.swap_remove(undecided.unwrap_or(0));
        let answered = answers(&reading, &trials).count();
        for (claim, trial) in reading.iter().zip(trials).take(answered + 1) {
            let span = link.filter(|_| reading.len() == 1).unwrap_or(&claim.span).clone();
            let question = judge.question(&claim.asserts.expr, &claim.span, Some(topic));
            let statements = claim.givens.iter().chain([&claim.asserts]).collect();
            judge.record(Question { span, statements, is_loose: claim.is_loose, ..question }, trial);
        }
    }
}

/// A clause is neither true nor false if what it takes for granted is false.
fn try_clause(judge: &mut Judge, topic: &Topic, claim: &Claim, abstained: bool) -> Trial {
    match try_givens(judge, topic, claim) {
        Ok(()) if claim.denies_narrowly => Trial::failed(
            Fault::unreadable(format!(
                "`{}` denies or counts something that has more than one sense",
                judge.said(&claim.span)
            ))
            .hint("say what is so, or give your words an expression to check: `[words](? 'EXPR')`"),
        ),
        Ok(()) => attempt(judge, topic, claim, &claim.asserts.expr, abstained),
        Err(fault) => Trial::failed(fault),
    }
}

/// Fails unless `claim` is about a position that the gate can name, and all that it takes for granted is true.
fn try_givens(judge: &mut Judge, topic: &Topic, claim: &Claim) -> Result<()> {
    let words = judge.said(&claim.span);
    if claim.has_unknown() {
        return Err(Fault::unreadable(format!("the gate cannot tell which position `{words}` is about"))
            .hint(NAME_IT));
    }
    for given in &claim.givens {
        if !attempt(judge, topic, claim, &given.expr, false).holds? {
            let granted = shortened(&judge.reading(Some(topic), &[given], &mut Vec::new()), 200);
            return Err(Fault::undefined(format!("`{words}` is not about this figure"))
                .note(format!("it takes for granted: {granted}"))
                .hint("mend the figure or the words; for a general fact, write `Recall that …`"));
        }
    }
    Ok(())
}

/// Evaluates `expr`, which is a part of `claim`.
fn attempt(judge: &mut Judge, topic: &Topic, claim: &Claim, expr: &Expr, abstained: bool) -> Trial {
    judge.evaluator.solver.begin();
    if abstained {
        judge.evaluator.solver.opinion.abstain();
    }
    let mut trial = judge.try_claim(expr, Some(topic));
    if let Some(fault) = trial.holds.as_mut().err().filter(|fault| fault.verdict != Verdict::OverBudget) {
        fault.message = format!("`{}` has no answer here: {}", judge.said(&claim.span), fault.message);
    }
    trial
}

/// The fault in words that were not read.
pub(super) fn unread(judge: &Judge, unread: &Unread) -> Box<Fault> {
    let word = shortened(&judge.said(&unread.at), 60);
    let message = match unread.why {
        Stop::UnknownWord => format!("the gate does not know the word `{word}`"),
        Stop::Misplaced => format!("the gate cannot read `{word}` here"),
        Stop::Unfinished => format!("the sentence ends at `{word}`, before the gate has read a claim"),
        Stop::LeadingRemark => "a remark cannot lead a claim, because it could change what is claimed".into(),
        Stop::Letter => format!("the gate cannot tell which game the letter in `{word}` stands for"),
        Stop::NoSubject => format!("the gate cannot tell what `{word}` is said of"),
        Stop::MisereValue => format!("`{word}` asks about a value, and misère play has only outcomes"),
        Stop::TooLong => "this sentence is too long, or can be read in too many ways".into(),
    };
    let mut fault = Fault::unreadable(message).at(&unread.at);
    if let (Stop::UnknownWord, Some(claiming)) = (unread.why, &unread.claim_word) {
        fault
            .notes
            .push(format!("a title may have any words, but `{}` makes this a claim", judge.said(claiming)));
    }
    fault
}

/// Sentences that are true of the figure, if they are quickly found.
pub(super) fn true_sentences(judge: &mut Judge, topic: &Topic) -> Vec<String> {
    let Some(subject) = topic.subject().map(|subject| &subject.object) else { return Vec::new() };
    judge.evaluator.solver.aside(2_000_000, |solver| {
        let values = subject.one_or_many().iter().take(9).map(|game| {
            let value = solver.value(game).ok()?;
            solver.store.print_within(value, upstar_solver::Notation::Unicode, 80).ok()
        });
        let values = values.collect::<Option<Vec<_>>>().filter(|values| values.len() < 9).unwrap_or_default();
        let worth = match (&values[..], subject) {
            ([only], _) if subject.is_game() => Some(format!("Worth {only}.")),
            ([most @ .., last], Object::List(..)) if !most.is_empty() => {
                Some(format!("They are worth {} and {last}.", most.join(", ")))
            }
            _ => None,
        };
        let outcome = solver.form(subject).and_then(|game| solver.outcome(&game)).ok();
        worth
            .into_iter()
            .chain(outcome.map(|outcome| format!("{}.", who_wins(outcome).replace("the", "The"))))
            .collect()
    })
}
