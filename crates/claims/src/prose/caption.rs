//! Captions: every sentence is read whole and checked against the figure, or is not read at all.

use super::{
    judge::Judge,
    misleading,
    sentences::{Agreement, Trials, true_sentences, unread},
    topic::Topic,
    wordings,
};
use upstar_calculator::{
    fault::{Fault, Span, Verdict},
    solver::HasSolver,
};
use upstar_grammar::{
    english::{self, Read, Reader, Stop},
    words::{LinkKind, Sort, Word, span_of},
};

/// Judges one paragraph of a caption, and returns the stretches that were read as clauses.
pub(super) fn judge(judge: &mut Judge, topic: &Topic, reader: &mut Reader, words: &[Word]) -> Vec<Span> {
    let (mut read, mut follows_unread) = (Vec::new(), false);
    let drawn = topic.as_drawn(judge.solver());
    for sentence in &english::sentences(words) {
        let span = span_of(&sentence.words);
        if let Err(error) = judge.evaluator.solver.store.spend(reader.take_work() / 8) {
            judge.refuse(&span, error.into());
            break;
        }
        let (known, before) = (judge.out.errors.len(), reader.clone());
        match reader.read(sentence) {
            Ok(Read { title, readings, unlinked }) => {
                let as_drawn = drawn
                    .as_ref()
                    .map(|drawn| Trials::run(judge, drawn, readings.clone(), false).agreement());
                let trials = Trials::run(judge, topic, readings, false);
                let agreement = trials.agreement();
                if let Some(fault) = doubt(&judge.said(&span), agreement, as_drawn, follows_unread) {
                    judge.refuse(&span, fault);
                    continue;
                }
                judge.out.title = title.or(judge.out.title.take());
                read.extend(trials.clauses());
                trials.record(judge, topic, &span, None);
                match agreement {
                    Agreement::True if let Some(unlinked) = unlinked => {
                        misleading::refuse(judge, topic, sentence, unlinked)
                    }
                    Agreement::True | Agreement::Mixed => {}
                    _ => wordings::offer(judge, topic, &before, sentence, known),
                }
            }
            Err(stop) => {
                let mut fault = unread(judge, &stop);
                follows_unread = true;
                advise(judge, topic, stop.why, &mut fault);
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
        }
        // Words with no answer here may be meant of another position, such as the one that led to this.
        for fault in &mut judge.out.errors[known..] {
            let is_open =
                [Verdict::Unreadable, Verdict::Undefined].contains(&fault.verdict) && !fault.is_ours();
            fault.remark = is_open.then(|| sentence.span.clone());
        }
        for word in &sentence.words {
            if let Sort::Link(link, inner) = &word.sort
                && [LinkKind::Remark, LinkKind::Paraphrase].contains(&link.kind)
            {
                read.extend(aside(judge, topic, reader, inner, link.kind));
            }
        }
    }
    read
}

/// Why the `agreement` of a sentence's readings is not its verdict. `as_drawn` is that for the canonical form of a written game.
fn doubt(
    said: &str,
    agreement: Agreement,
    as_drawn: Option<Agreement>,
    follows_unread: bool,
) -> Option<Box<Fault>> {
    if as_drawn.is_some_and(|own| (own == Agreement::True) != (agreement == Agreement::True)) {
        let message = format!(
            "`{said}` depends on how the game is written, and the figure shows only its canonical form"
        );
        return Some(
            Fault::unreadable(message)
                .hint("draw it with `tree(…)`, or write the canonical form in the fence"),
        );
    }
    (agreement == Agreement::False && follows_unread).then(|| {
        Fault::unreadable(format!("the gate cannot tell what `{said}` is said of"))
            .note("it is not true of the figure, but may be meant of something in the unread words before it")
    })
}

/// The words of a remark or a paraphrase are checked all the same, if they can be read as a claim about the figure.
fn aside(judge: &mut Judge, topic: &Topic, reader: &mut Reader, words: &[Word], kind: LinkKind) -> Vec<Span> {
    let mut read = Vec::new();
    for readings in reader.read_aside(words) {
        let trials = Trials::run(judge, topic, readings, false);
        // A paraphrase has its entry in the ledger already.
        if trials.agreement() == Agreement::False
            || trials.agreement() == Agreement::True && kind == LinkKind::Remark
        {
            read.extend(trials.clauses());
            trials.record(judge, topic, &span_of(words), None);
        }
    }
    read
}

/// Says what to do about a sentence that was not read.
fn advise(judge: &mut Judge, topic: &Topic, stop: Stop, fault: &mut Fault) {
    let truths = true_sentences(judge, topic);
    fault
        .notes
        .extend((!truths.is_empty()).then(|| format!("these are true of the figure: {}", truths.join(" "))));
    let hint = match stop {
        Stop::LeadingRemark => "make the remark a sentence of its own, or put it after the claim",
        Stop::Letter => {
            "one letter stands for the figure, and the letters of a sum for its terms; name any other in a `let` fence"
        }
        Stop::MisereValue => "say who wins, as in `Under misère play, the first player wins`",
        Stop::TooLong => "cut it into shorter sentences",
        _ if topic.subject().is_none() => {
            "this figure is not of a game, so link each claim to its subject: `[words](?subject)`"
        }
        Stop::NoSubject => "say which, as in \"each\", \"both\" or \"the second\"",
        _ => "reword it, or give your words an expression to check: `[words](? 'EXPR')`",
    };
    fault.hint = Some(hint.into());
}
