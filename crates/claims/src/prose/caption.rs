//! Captions: every sentence is read whole and checked against the figure, or is not read at all.

use super::{
    judge::Judge,
    sentences::{Agreement, Trials, unread},
    topic::Topic,
};
use crate::{
    fault::{Fault, Span, Verdict},
    solver::shortened,
};
use upstar_grammar::{
    english::{self, Reader, Sentence, Stop},
    words::{LinkKind, Sort, Word, span_of},
};

/// Judges one paragraph of a caption, and returns the stretches that were read as clauses.
pub(super) fn judge(judge: &mut Judge, topic: &Topic, reader: &mut Reader, words: &[Word]) -> Vec<Span> {
    let (mut read, mut follows_unread) = (Vec::new(), false);
    for sentence in &english::sentences(words) {
        let span = span_of(&sentence.words);
        if let Err(error) = judge.evaluator.solver.store.spend(std::mem::take(&mut reader.work) as u64 / 8) {
            judge.refuse(&span, error.into());
            break;
        }
        let known = judge.out.errors.len();
        let stopped = match reader.read(sentence) {
            Ok(readings) => {
                let clauses: Vec<Span> = readings[0].iter().map(|claim| claim.span.clone()).collect();
                let trials = Trials::run(judge, topic, readings, false);
                if trials.agreement() == Agreement::False && follows_unread {
                    let message = format!("the gate cannot tell what `{}` is said of", judge.said(&span));
                    let note = "it is not true of the figure, but may be meant of something in the unread words before it";
                    let mut fault = Fault::unreadable(message).note(note);
                    advise(judge, topic, sentence, None, &mut fault);
                    judge.refuse(&span, fault);
                    continue;
                }
                trials.record(judge, topic, &span, None);
                read.extend(clauses);
                None
            }
            Err(stop) => Some(stop),
        };
        if let Some(stop) = stopped {
            let mut fault = unread(judge, &stop);
            follows_unread = true;
            advise(judge, topic, sentence, Some(stop.why), &mut fault);
            // A formula that cannot be read is recorded as a claim of its own, with an error that says more.
            let has_fault = |word: &Word| match &word.sort {
                Sort::Formula(formula, _) => {
                    formula.pairs.iter().any(|pair| pair.claim.is_err()) && !formula.has_capital
                }
                sort => matches!(sort, Sort::Computed(Err(_))),
            };
            if sentence.words.iter().any(has_fault) {
                judge.out.errors.push(*fault);
            } else {
                judge.refuse(&span, fault);
            }
        }
        // A move that cannot be made here may be one that led to this position.
        let has_move = sentence.words.iter().any(|word| matches!(word.sort, Sort::Move(_)));
        for fault in &mut judge.out.errors[known..] {
            let is_elsewhere = has_move && fault.verdict == Verdict::Undefined;
            if fault.verdict == Verdict::Unreadable || fault.remark.is_some() || is_elsewhere {
                fault.remark = Some(sentence.span.clone());
            }
        }
        for word in &sentence.words {
            if let Sort::Link(link, inner) = &word.sort
                && link.kind == LinkKind::Remark
            {
                read.extend(remark(judge, topic, reader, inner));
            }
        }
    }
    read
}

/// A remark that can be read as a claim about the figure is checked all the same.
fn remark(judge: &mut Judge, topic: &Topic, reader: &mut Reader, words: &[Word]) -> Vec<Span> {
    let mut read = Vec::new();
    for mut readings in reader.read_remark(words) {
        // A relation in a remark may be a general fact.
        readings.iter_mut().flatten().for_each(|claim| claim.is_shown = None);
        let clauses: Vec<Span> = readings[0].iter().map(|claim| claim.span.clone()).collect();
        let trials = Trials::run(judge, topic, readings, false);
        if [Agreement::True, Agreement::False].contains(&trials.agreement()) {
            trials.record(judge, topic, &span_of(words), None);
            read.extend(clauses);
        }
    }
    read
}

/// Gives `fault` text to paste.
fn advise(judge: &mut Judge, topic: &Topic, sentence: &Sentence, stop: Option<Stop>, fault: &mut Fault) {
    let truths = super::sentences::true_sentences(judge, topic);
    if !truths.is_empty() {
        fault.notes.push(format!("these are true of the figure, and can be pasted: {}", truths.join(" ")));
    }
    let is_plain = sentence
        .words
        .iter()
        .all(|word| matches!(word.sort, Sort::Plain | Sort::Move(_)) || !word.text.is_empty());
    let said = if is_plain {
        shortened(&judge.text[sentence.span.clone()].replace('\n', " "), 200)
    } else {
        "…".into()
    };
    let ways = format!(
        "check your own words with `[{said}](? 'EXPR')`, or mark them as commentary with `[{said}](?remark)`"
    );
    fault.hint = Some(match stop {
        Some(Stop::LeadingRemark) => "make the remark a sentence of its own, or put it after the claim".into(),
        Some(Stop::AfterChange) => "put the change in the claim, as in `After b1c1, Right wins`, or put the remark last".into(),
        Some(Stop::Letter) => "one letter stands for the figure, and the letters of a sum for its terms; name any other in a `let` fence".into(),
        Some(Stop::MisereValue) => "say who wins, as in `Under misère play, the first player wins`".into(),
        Some(Stop::TooLong) => "cut it into shorter sentences".into(),
        Some(Stop::NoSubject) if topic.subject().is_some() => format!("say which, as in \"each\", \"both\" or \"the second\"; or {ways}"),
        _ if topic.subject().is_none() => format!("this figure is not of a game, so link each claim to its subject; or {ways}"),
        _ => format!("reword it; or {ways}"),
    });
}
