//! The verdict on a sentence, which may have several readings, or none.

use super::{
    judge::{Judge, Trial},
    topic::Topic,
};
use crate::{
    fault::{Fault, Span, Verdict},
    object::Object,
    solver::{HasSolver, shortened, who_wins},
};
use rustc_hash::FxHashMap;
use upstar_grammar::english::{Reading, Stop, Unread, say};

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
    trials.iter().all(|trial| matches!(trial.holds, Ok(true)))
}

/// A clause after one that has no answer may not be about what it seems to be.
fn is_false(trials: &[Trial]) -> bool {
    trials.iter().map_while(|trial| trial.holds.as_ref().ok()).any(|holds| !holds)
}

impl Trials {
    /// If `is_begun`, the subject was evaluated for this claim, and the referee's view of that stands.
    pub fn run(judge: &mut Judge, topic: &Topic, readings: Vec<Reading>, is_begun: bool) -> Trials {
        let mut known: FxHashMap<String, Trial> = FxHashMap::default();
        let abstained = is_begun && judge.evaluator.solver.opinion.take_abstention();
        let mut try_all = |reading: Reading| {
            let trial = |claim: &upstar_grammar::english::Claim| {
                let run = || {
                    judge.evaluator.solver.begin();
                    if abstained {
                        judge.evaluator.solver.opinion.abstain();
                    }
                    judge.try_claim(&claim.expr, Some(topic))
                };
                known.entry(format!("{:?}", claim.expr)).or_insert_with(run).clone()
            };
            let trials = reading.iter().map(trial).collect();
            (reading, trials)
        };
        Trials(readings.into_iter().map(&mut try_all).collect())
    }

    pub fn agreement(&self) -> Agreement {
        match self.0.iter().filter(|(_, trials)| is_true(trials)).count() {
            all if all == self.0.len() => Agreement::True,
            0 if self.0.iter().all(|(_, trials)| is_false(trials)) => Agreement::False,
            0 => Agreement::Undecided,
            _ => Agreement::Mixed,
        }
    }

    /// Records the clauses of one reading, or refuses a sentence whose readings differ.
    /// `link` is the link whose words these are.
    pub fn record(mut self, judge: &mut Judge, topic: &Topic, span: &Span, link: Option<&Span>) {
        if self.agreement() == Agreement::Mixed {
            let fault = self.ambiguity(judge, span);
            return judge.refuse(link.unwrap_or(span), fault);
        }
        let undecided = self.0.iter().position(|(_, trials)| !is_true(trials) && !is_false(trials));
        let (reading, trials) = self.0.swap_remove(undecided.unwrap_or(0));
        for (claim, trial) in reading.iter().zip(trials) {
            let place = link.filter(|_| reading.len() == 1).unwrap_or(&claim.span);
            if claim.has_unknown()
                && trial.holds.as_ref().is_err_and(|fault| fault.verdict == Verdict::Undefined)
            {
                let message =
                    format!("the gate cannot tell which position `{}` is about", judge.said(&claim.span));
                let hint =
                    "name the board or the move that you mean, as in `After b1c1, …` or `In the first, …`";
                return judge.refuse(place, Fault::unreadable(message).hint(hint));
            }
            if let (Ok(true), Some(tests)) = (&trial.holds, &claim.is_shown) {
                let [is_shown, is_plain] =
                    tests.each_ref().map(|test| matches!(judge.try_claim(test, Some(topic)).holds, Ok(true)));
                if !is_shown || !is_plain {
                    let message = format!("`{}` is not about this figure", judge.said(&claim.span));
                    let mut fault = Fault::new(
                        if is_shown { Verdict::Unreadable } else { Verdict::False },
                        message,
                    )
                    .note(
                        "a relation that stands alone must have the game shown, or a part of it, on one side",
                    )
                    .hint("mend the figure or the relation; for a general fact, write `Recall that …`");
                    fault.found = true_sentences(judge, topic).into_iter().next();
                    fault.remark = Some(span.clone());
                    judge.refuse(place, fault);
                    continue;
                }
            }
            let question = judge.question(&claim.expr, &claim.span, Some(topic));
            judge.record(super::judge::Question { span: place.clone(), ..question }, trial);
        }
    }

    fn ambiguity(&self, judge: &Judge, span: &Span) -> Box<Fault> {
        let mut fault = Fault::unreadable(format!(
            "`{}` can be read in two ways, and only one is true",
            judge.said(span)
        ));
        let holding = self.0.iter().find(|(_, trials)| is_true(trials));
        let failing = self.0.iter().find(|(_, trials)| !is_true(trials));
        for ((own, other), label) in
            holding.zip(failing).into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).zip(["true", "not true"])
        {
            let shared: Vec<String> = other.0.iter().map(|claim| say(&claim.expr)).collect();
            let said: Vec<String> =
                own.0.iter().map(|claim| say(&claim.expr)).filter(|said| !shared.contains(said)).collect();
            fault.notes.push(format!(
                "{label}: {}",
                shortened(
                    &if said.is_empty() {
                        "its words are meant loosely, which the gate cannot check".into()
                    } else {
                        said.join("; ")
                    },
                    300
                )
            ));
        }
        fault.hint("name the game or the player that you mean, or say it in two sentences").at(span)
    }
}

/// The fault in words that were not read.
pub(super) fn unread(judge: &Judge, unread: &Unread) -> Box<Fault> {
    let word = shortened(&judge.said(&unread.at), 60);
    let message = match unread.why {
        Stop::UnknownWord => format!("the gate does not know the word `{word}`"),
        Stop::Misplaced => format!("the gate cannot read `{word}` here"),
        Stop::Unfinished => {
            format!("the sentence ends at `{word}`, before it has claimed anything that the gate can read")
        }
        Stop::LeadingRemark => "a remark cannot lead a claim, because it could change what is claimed".into(),
        Stop::AfterChange => {
            "the remark before this changes the position, so the gate cannot tell which is meant".into()
        }
        Stop::Letter => format!("the gate cannot tell which game the letter in `{word}` stands for"),
        Stop::NoSubject => format!("the gate cannot tell what `{word}` is said of"),
        Stop::MisereValue => format!("`{word}` asks about a value, and misère play has only outcomes"),
        Stop::TooLong => "this sentence is too long, or can be read in too many ways".into(),
    };
    let mut fault = Fault::unreadable(message).at(&unread.at);
    if let Some((first, last)) = unread.understood.first().zip(unread.understood.last()) {
        let said: Vec<String> = unread.understood.iter().map(|claim| say(&claim.expr)).collect();
        let words = judge.said(&(first.span.start..last.span.end));
        fault.notes.push(format!("so far it understood `{words}` as: {}", shortened(&said.join("; "), 300)));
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
